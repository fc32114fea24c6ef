"""Copies of the workbook: the last few versions, and some that are kept for good."""

import json
import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from bistand_sheet.storage.files import write_whole
from bistand_sheet.storage.format import checksum
from bistand_sheet.text.messages import Voice, bilingual

RECENT = 10
Kind = Literal["recent", "kept", "damaged"]


class Label(NamedTuple):
    """What the list of backups needs to know of one, so that it need not open them all."""

    kind: str  # of game
    digest: str
    entries: list[str]


class BackupFile(NamedTuple):
    number: int
    kind: str
    path: Path

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(self.path.stat().st_mtime)

    def label(self) -> Label | None:
        """None if it has none, or has been changed since it got one."""
        with suppress(OSError, ValueError, TypeError):
            file, kind, digest, earlier, last = json.loads(self.path.with_suffix(".json").read_bytes())
            if file == checksum(self.path.read_bytes()):
                return Label(kind, digest, [*earlier, *(bilingual(*words) for words in last)])
        return None


class Backups:
    """Adding needs the game's lock, because backups are numbered."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def newest_first(self, *kinds: Kind) -> list[BackupFile]:
        found = [
            BackupFile(int(match[1]), match[2], path)
            for path in self.folder.glob("*.xlsx")
            if (match := re.fullmatch(r"(\d+)-(\w+)", path.stem)) and (not kinds or match[2] in kinds)
        ]
        return sorted(found, reverse=True)

    def holding(self, data: bytes, kind: Kind) -> Path | None:
        """A backup that is this very file. Of the recent ones only the newest will do, as their order tells."""
        backups = self.newest_first(kind)
        for backup in backups[:1] if kind == "recent" else backups:
            if backup.path.stat().st_size == len(data) and backup.path.read_bytes() == data:
                return backup.path
        return None

    def keep(self, backup: BackupFile) -> Path:
        """Keep a copy of a recent one for good."""
        data = backup.path.read_bytes()
        return self.holding(data, "kept") or self.add(data, "kept", backup.label())

    def add(self, data: bytes, kind: Kind, label: Label | None = None) -> Path:
        backups = self.newest_first()
        self.folder.mkdir(exist_ok=True)
        path = self.folder / f"{backups[0].number + 1 if backups else 1:05}-{kind}.xlsx"
        write_whole(path, data)
        with suppress(OSError):
            if label:
                last = [(words, Voice("nb")(words)) for words in label.entries[-1:]]  # the one that the list shows
                facts = [checksum(data), label.kind, label.digest, label.entries[:-1], last]
                path.with_suffix(".json").write_text(json.dumps(facts), "ascii")
            for old in self.newest_first("recent")[RECENT:]:
                old.path.with_suffix(".json").unlink(missing_ok=True)
                old.path.unlink()
        return path
