"""Where one game is kept: its workbook, and in a folder beside it the journal, the backups and the lock."""

import os
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from bistand_sheet.storage import files
from bistand_sheet.storage.backups import Backups
from bistand_sheet.storage.format import Format, Version
from bistand_sheet.storage.journal import Journal
from bistand_sheet.text.errors import FileTrouble
from bistand_sheet.text.messages import Command, tr

FOLDER = ".bistand-sheet"


class Signature(NamedTuple):
    """Cheap to get, and differs when one of the files has changed."""

    workbook: object
    journal: object


class Place:
    def __init__(self, path: Path, format: Format[Any]) -> None:
        with files.reading(path):  # the current folder may be gone
            self.path = Path(os.path.realpath(path))
        self.name = self.path.name
        self.format = format
        self.folder = self.path.parent / FOLDER
        self.journal = Journal(self.folder / f"{self.name}.journal")
        self.backups = Backups(self.folder / f"{self.name}.backups")
        self.loaded: Version | None = None  # the last one, so that the same bytes are never parsed twice

    def lock(self) -> AbstractContextManager[None]:
        return files.locked(self.folder / f"{self.name}.lock")

    def signature(self) -> Signature:
        return Signature(_stat(self.path), _stat(self.journal.path))

    def workbook(self) -> Version:
        """The version that is in the file now."""
        data = files.read_whole(self.path)
        if data is None:
            back = tr("{restore} brings back the one that was there.", restore=Command("restore"))
            raise FileTrouble(
                tr("There is no game at {file}.", file=self.path),
                tr("Check the name, or start one with {new}.", new=self.format.start_command),
                back if self.backups.newest_first() else "",
            )
        self.loaded = self.load(data, self.name)
        return self.loaded

    def load(self, data: bytes, name: str) -> Version:
        loaded = self.loaded
        return loaded if loaded and loaded.data == data else self.format.load(data, name)


def _stat(path: Path) -> object:
    with suppress(OSError):
        facts = path.stat()
        return facts.st_ino, facts.st_mtime_ns, facts.st_size
    return None
