"""Every change to one file name, a JSON object a line. It is only ever appended to."""

import json
import os
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from bistand_sheet.storage.contents import FORMAT, Op
from bistand_sheet.storage.files import sync_folder
from bistand_sheet.text.errors import NewerFormat
from bistand_sheet.text.messages import tr

UPGRADE = tr("Upgrade bistand-sheet to open it.")


class Change(NamedTuple):
    id: str
    game: str
    summary: str
    ops: list[Op]
    follows: str = ""  # the game that this change ended, if it put another in its place
    format: int = FORMAT

    @property
    def replaces(self) -> bool:
        return any(op["op"] == "replace" for op in self.ops)


class Adoption(NamedTuple):
    """The note that a file with no id, such as a copy of the template, was taken to be a certain game."""

    checksum: str
    game: str
    fingerprint: Any  # what a later save of the file can be known by


@dataclass
class History:
    changes: list[Change] = field(default_factory=list)
    written: set[str] = field(default_factory=set)  # changes that were in the workbook once
    last_game: str = ""
    last_time: str = ""
    adopted: dict[str, str] = field(default_factory=dict)  # the game of each file with no id, by its checksum
    adopted_game: str = ""  # the last of those games
    fingerprints: list[Any] = field(default_factory=list)  # of that game's files
    unwritten: Adoption | None = None  # the last adoption, until a write has given the file an id

    @property
    def idle_hours(self) -> float:
        return (datetime.now().astimezone() - datetime.fromisoformat(self.last_time)).total_seconds() / 3600

    def missing_from(self, game: str, listed: list[str]) -> tuple[str, list[Change]]:
        """For a workbook of this game that lists these changes: the game it has become, and the changes it lacks."""
        held = set(listed)
        # What came before a replacement that the workbook holds is done with, listed or not.
        replaced = [at for at, change in enumerate(self.changes) if change.id in held and change.replaces]
        missing = []
        for change in self.changes[max(replaced, default=0) :]:
            if game and game in (change.game, change.follows) and change.id not in held:
                game = change.game
                missing.append(change)
        return game, missing

    def take_in(self, record: dict[str, Any]) -> None:
        game, time = record["game"], record["time"]
        is_first = game != self.last_game
        if "written" in record:
            self.written.update(record["written"])
        else:
            follows = record.get("follows", "")
            self.changes.append(Change(record["id"], game, record["summary"], record["ops"], follows, record["format"]))
        if "seen" in record:
            self.unwritten = Adoption(*record["seen"])
            self.adopted[self.unwritten.checksum] = self.unwritten.game
            self._adopt(self.unwritten.game, [self.unwritten.fingerprint])
        elif "marks" in record:  # format 1 has fingerprints on every change, whether its file had an id or not
            self._adopt(game, record["marks"])
            self.unwritten = Adoption("", game, None) if is_first else self.unwritten
        if "written" in record:
            self.unwritten = None
        self.last_game, self.last_time = game, time

    def _adopt(self, game: str, fingerprints: list[Any]) -> None:
        if game != self.adopted_game:
            self.adopted_game, self.fingerprints = game, []
        self.fingerprints += [each for each in fingerprints if each not in self.fingerprints]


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
                    raise NewerFormat(tr("{file} is from a newer bistand-sheet.", file=self.path), UPGRADE)
                history.take_in(record)
        return history

    def add(self, change: Change, adoption: Adoption | None = None) -> None:
        self._append(change._asdict(), adoption)

    def note_written(self, game: str, changes: list[str], adoption: Adoption | None = None) -> None:
        self._append({"game": game, "written": changes}, adoption)

    def _append(self, record: dict[str, Any], adoption: Adoption | None) -> None:
        record |= {"seen": adoption} if adoption else {}
        time = datetime.now().astimezone().isoformat(timespec="seconds")
        # The newline comes first, so that a torn record cannot swallow the next.
        data = b"\n" + json.dumps({"format": FORMAT, "time": time, **record}).encode()
        with self.path.open("ab", buffering=0) as file:
            size = file.tell()
            try:
                while data:
                    data = data[file.write(data) :]
                os.fsync(file.fileno())
            except (OSError, KeyboardInterrupt):
                file.truncate(size)  # the change will be refused, so it must not count later
                raise
        if size == 0:
            sync_folder(self.path.parent)
