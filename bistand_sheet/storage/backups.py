"""Copies of the workbook: the last few versions, and some that are kept for good."""

import re
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from bistand_sheet.storage.files import write_whole

RECENT = 10
Kind = Literal["recent", "kept", "damaged"]


class BackupFile(NamedTuple):
    number: int
    kind: str
    path: Path

    @property
    def time(self) -> datetime:
        return datetime.fromtimestamp(self.path.stat().st_mtime)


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

    def add(self, data: bytes, kind: Kind) -> Path:
        if there := self.holding(data, kind):
            return there
        backups = self.newest_first()
        self.folder.mkdir(exist_ok=True)
        path = self.folder / f"{backups[0].number + 1 if backups else 1:05}-{kind}.xlsx"
        write_whole(path, data)
        with suppress(OSError):
            for old in self.newest_first("recent")[RECENT:]:
                old.path.unlink()
        return path
