"""Copies of the workbook: the last few versions, and some that are kept for good."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Literal, get_args

from bistand_sheet.storage.files import write_whole

RECENT = 10
Kind = Literal["recent", "kept", "damaged"]


class Backups:
    """Adding needs the game's lock, because backups are numbered."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def newest_first(self, *kinds: Kind) -> list[Path]:
        name = re.compile(rf"\d+-({'|'.join(kinds or get_args(Kind))})")
        return sorted((path for path in self.folder.glob("*.xlsx") if name.fullmatch(path.stem)), key=_number)[::-1]

    def holding(self, data: bytes, kind: Kind) -> Path | None:
        """A backup that is this very file. Of the recent ones only the newest will do, as their order tells."""
        backups = self.newest_first(kind)[: 1 if kind == "recent" else None]
        return next((path for path in backups if path.stat().st_size == len(data) and path.read_bytes() == data), None)

    def add(self, data: bytes, kind: Kind) -> Path:
        if there := self.holding(data, kind):
            return there
        self.folder.mkdir(exist_ok=True)
        path = self.folder / f"{max(map(_number, self.newest_first()), default=0) + 1:05}-{kind}.xlsx"
        write_whole(path, data)
        with suppress(OSError):
            for old in self.newest_first("recent")[RECENT:]:
                old.unlink()
        return path


def _number(backup: Path) -> int:
    return int(backup.stem.partition("-")[0])
