"""The files of one game: its workbook, and in a folder beside it the journal, the backups and the lock.

The methods that change a file are called with the lock held.
"""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from bistand_sheet.storage import files
from bistand_sheet.storage.backups import Backups
from bistand_sheet.storage.contents import new_id, whole_memo
from bistand_sheet.storage.journal import Change, History, Journal
from bistand_sheet.storage.model import Model, Version, checksum
from bistand_sheet.storage.which_game import Found, caught_up, identify
from bistand_sheet.text import system_errors
from bistand_sheet.text.errors import FileTrouble
from bistand_sheet.text.messages import Command, Message, tr

FOLDER = ".bistand-sheet"
Notify = Callable[[str], None]


class Signature(NamedTuple):
    """Cheap to get, and differs when one of the files has changed."""

    workbook: object
    journal: object


class Store:
    def __init__(self, path: Path, kind: type[Model], notify: Notify) -> None:
        with files.reading(path):  # the current folder may be gone
            self.path = Path(os.path.realpath(path))
        self.name, self.kind, self.notify = self.path.name, kind, notify
        self.folder = self.path.parent / FOLDER
        self.journal = Journal(self.folder / f"{self.name}.journal", kind.upgraded_record)
        self.backups = Backups(self.folder / f"{self.name}.backups")
        self.loaded: Version | None = None  # the last one, so that the same bytes are never parsed twice
        self.load_backup = lru_cache(100)(kind.load)  # the board lists them again and again

    def lock(self) -> AbstractContextManager[None]:
        return files.locked(self.folder / f"{self.name}.lock")

    def signature(self) -> Signature:
        return Signature(_stat(self.path), _stat(self.journal.path))

    # Reading

    def read(self, put_back: bool | None = None) -> Found:
        with files.reading(self.path):
            # The journal first: a write in between then only adds to what the workbook lists.
            history = self.journal.read()
            try:
                version = self.workbook()
            except OSError as error:
                if backup := self.last_known(history):
                    return replace(backup, unreadable=system_errors.explained(error).cause)
                raise
            return identify(self.kind, version, history, self.name, put_back)

    def workbook(self) -> Version:
        """The version that is in the file now."""
        data = files.read_whole(self.path)
        if data is None:
            back = tr("{restore} brings back the one that was there.", restore=Command("restore"))
            raise FileTrouble(
                tr("There is no game at {file}.", file=self.path),
                tr("Check the name, or start one with {new}.", new=self.kind.command("new")),
                back if self.backups.newest_first() else "",
            )
        loaded = self.loaded
        if not loaded or loaded.data != data:
            loaded = self.loaded = self.kind.load(data, self.name)
        return loaded

    def last_known(self, history: History) -> Found | None:
        """The journal's last game, by the backup of the last version that we met, or else the newest sound one."""
        backups = []
        for path in self.backups.newest_first("recent", "kept"):
            with suppress(OSError):
                backups.append((path.read_bytes(), path.name))
        for data, name in sorted(backups, key=lambda backup: checksum(backup[0]) not in history.current):
            with suppress(FileTrouble):
                version = self.load_backup(data, name)
                found = caught_up(self.kind, version, history.game_of(version), history)
                if history.last_game in ("", found.game):
                    return found
        return None

    def render(self, found: Found, known: Model | None = None) -> tuple[Version, list[str]]:
        """The next version, and any notices. This is the slow part of a write, and needs no lock."""
        changes = found.version.changes + [change.id for change in found.waiting]
        model = self.kind.of(found.contents, known).with_contents(found.contents.laid_out(salt=new_id()))
        return model.render(found.version, found.game or new_id(), changes, self.name)

    # Keeping

    def keep_version(self, found: Found) -> None:
        """Back up the version that is about to be changed: for good, unless we wrote it here."""
        version = found.version
        if version.checksum in found.history.ours:
            self.backups.add(version.data, "recent")
        elif version.data and not (found.unreadable or self.backups.holding(version.data, "kept")):
            kept = self.backups.add(version.data, "kept")
            if not version.is_sealed:
                cause = tr("What was saved in {file} is kept as {backup}.", file=self.name, backup=kept)
                self.notify(Message(cause, tr("If anything is missing now, it is in that copy.")))

    def keep_game(self, found: Found) -> None:
        """Keep a game for good, with what waits. It is always sealed, which tells it from a save by hand."""
        is_whole = found.version.is_sealed and found.version.game == found.game and not found.waiting
        self.backups.add((found.version if is_whole else self.render(found)[0]).data, "kept")

    def keep_last_game(self, found: Found) -> None:
        """If another game, or an earlier version, has taken the place of the journal's last one."""
        history = found.history
        is_left = found.aside or history.last_game not in ("", found.game)
        if is_left and (last := self.last_known(history)):
            self.keep_game(last)

    # Journalling

    def record(self, found: Found, change: Change) -> Found:
        """Make a change last. Returns the game with it, but for its contents."""
        with suppress(OSError):  # a full disk must not stop the game. The version is not written over until it is kept
            self.keep_version(found)
        self.keep_last_game(found)
        if change.replaces:
            self.keep_game(found)
        file_game = found.file_game or change.follows or change.game
        if not found.game and not change.follows:
            change = change._replace(follows=found.version.game)  # a window may still have the file's own id
        if not found.waiting and found.contents.memo != found.version.contents.memo:  # it is taken as it is
            change = change._replace(ops=[whole_memo(found.contents.memo), *change.ops])
        self.note_foreign_changes(found, file_game)
        self.journal.add(change._asdict() | self.findings(found, file_game))
        return replace(found, game=change.game, file_game=file_game, waiting=[*found.waiting, change], aside=[])

    def findings(self, found: Found, file_game: str) -> dict[str, Any]:
        """What a record says of the version that it was made on."""
        is_in_the_file = found.version.data and not found.unreadable
        return {
            "seen": [found.version.checksum, file_game] if is_in_the_file else [],
            "aside": [change.id for change in found.aside],
            "pairs": found.pairs,
        }

    def note_foreign_changes(self, found: Found, game: str) -> None:
        """Changes that were made in a copy cannot be put back, but what they have handed over can be settled."""
        if foreign := [change for change in found.version.changes if change not in found.history.known]:
            change = Change(foreign[-1], game, [whole_memo(found.contents.memo)])
            self.journal.add(change._asdict() | {"holds": foreign})


def _stat(path: Path) -> object:
    with suppress(OSError):
        facts = path.stat()
        return facts.st_ino, facts.st_mtime_ns, facts.st_size
    return None
