"""Every change to one file name, a JSON object a line. It is only ever appended to."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from bistand_sheet.errors import NewerFormat
from bistand_sheet.storage.contents import FORMAT, Op
from bistand_sheet.storage.files import sync_folder


class Change(NamedTuple):
    id: str
    game: str
    summary: str
    ops: list[Op]
    marks: list[str]  # fingerprints of the set-up, by which a file with no game id is known again


@dataclass
class History:
    changes: list[Change] = field(default_factory=list)
    written: set[str] = field(default_factory=set)  # changes that were in the workbook once
    written_games: set[str] = field(default_factory=set)
    last_game: str = ""


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._parse = cache(json.loads)  # a table reads the same lines for every command

    def read(self) -> History:
        history = History()
        try:
            lines = self.path.read_bytes().split(b"\n")
        except (FileNotFoundError, NotADirectoryError):
            return history
        for line in lines:
            # A torn record is one that the banker was never answered for.
            with suppress(ValueError, KeyError, TypeError):
                record = self._parse(line)
                if record["format"] > FORMAT:
                    raise NewerFormat(f"{self.path} is from a newer bistand-sheet. Upgrade to go on.")
                if "written" in record:
                    history.written.update(record["written"])
                    history.written_games.add(record["game"])
                else:
                    history.changes.append(Change(*(record[key] for key in Change._fields)))
                history.last_game = record["game"]
        return history

    def add(self, change: Change) -> None:
        self._append(change._asdict())

    def note_written(self, game: str, changes: list[str]) -> None:
        self._append({"game": game, "written": changes})

    def _append(self, record: dict[str, Any]) -> None:
        time = datetime.now().astimezone().isoformat(timespec="seconds")
        # The newline comes first, so that a torn record cannot swallow the next.
        data = b"\n" + json.dumps({"format": FORMAT, "time": time, **record}).encode()
        with self.path.open("ab", buffering=0) as file:
            size = file.tell()
            try:
                while data:
                    data = data[file.write(data) :]
                os.fsync(file.fileno())
            except OSError:
                file.truncate(size)  # the change will be refused, so it must not count later
                raise
        if size == 0:
            sync_folder(self.path.parent)
