"""Copies of the workbook: the last few that were written, and some that are kept for good."""

import re
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from bistand_sheet.storage.files import write_whole

RECENT = 10
Kind = Literal["recent", "kept", "damaged"]


class Backup(NamedTuple):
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

    def newest_first(self, *kinds: Kind) -> list[Backup]:
        found = [
            Backup(int(match[1]), match[2], path)
            for path in self.folder.glob("*.xlsx")
            if (match := re.fullmatch(r"(\d+)-(\w+)", path.stem)) and (not kinds or match[2] in kinds)
        ]
        return sorted(found, reverse=True)

    def add(self, data: bytes, kind: Kind) -> Path:
        backups = self.newest_first()
        same_kind = [backup.path for backup in backups if backup.kind == kind]
        if same_kind and same_kind[0].read_bytes() == data:
            return same_kind[0]
        self.folder.mkdir(exist_ok=True)
        path = self.folder / f"{backups[0].number + 1 if backups else 1:05}-{kind}.xlsx"
        write_whole(path, data)
        if kind == "recent":
            for old in same_kind[RECENT - 1 :]:
                old.unlink()
        return path
