"""Every change under one file name, a JSON object a line. docs/format.md lists the records."""

import json
import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from bistand_sheet.storage.contents import FORMAT, Op
from bistand_sheet.storage.files import sync_folder
from bistand_sheet.storage.model import Version
from bistand_sheet.text.errors import NewerFormat
from bistand_sheet.text.messages import tr

UPGRADE = tr("Upgrade bistand-sheet to open it.")
Record = dict[str, Any]


class Change(NamedTuple):
    id: str
    game: str
    ops: list[Op]
    summary: str = ""  # of the banker's move. A change with none only takes note of something
    follows: str = ""  # the game that this change ended, if it put another in its place
    is_over: bool = False  # the game, afterwards
    seen: Sequence[str] = ()  # the checksum of the version that it was made on, and that version's game
    format: int = FORMAT
    time: str = ""

    @property
    def replaces(self) -> bool:
        return any(op["op"] == "replace" for op in self.ops)


@dataclass
class History:
    """What a journal comes to."""

    changes: list[Change] = field(default_factory=list)
    last_game: str = ""
    played: dict[str, str] = field(default_factory=dict)  # the time of each game's last move, or of its start
    # Changes, by their ids:
    known: set[str] = field(default_factory=set)  # part of a game here, also if they were made in a copy
    written: set[str] = field(default_factory=set)
    aside: set[str] = field(default_factory=set)  # left out for good, as a file was taken as it is
    # Versions, by their checksums:
    games: dict[str, str] = field(default_factory=dict)  # the game of each that we have met
    ours: set[str] = field(default_factory=set)  # written here
    current: set[str] = field(default_factory=set)  # the last that we met. During a write, also the next one
    # For a move's row, the typed row that says the same in the last save:
    pairs: dict[str, str] = field(default_factory=dict)

    def game_of(self, version: Version) -> str:
        """Its own id, unless we have met it as another game, such as a copy of the template."""
        return self.games.get(version.checksum, version.game)

    def missing_from(self, game: str, listed: Sequence[str]) -> tuple[str, list[Change]]:
        """For a workbook of this game that lists these changes: the game it has become, and the changes it lacks."""
        held = set(listed)
        # What came before a replacement that the workbook holds is done with, listed or not.
        replaced = [at for at, change in enumerate(self.changes) if change.id in held and change.replaces]
        missing, passed = [], {game}
        for change in self.changes[max(replaced, default=0) :]:
            is_restored = change.game in passed and change.replaces  # also after some other game has been here
            leads_on = game in (change.game, change.follows) or is_restored
            if game and leads_on and not (change.id in held or change.id in self.aside):
                game = change.game
                passed.add(game)
                missing.append(change)
        return game, missing

    def take_in(self, record: Record) -> None:
        if "ops" in record:
            change = Change(**{name: record[name] for name in Change._fields if name in record})
            self.changes.append(change)
            self.known.add(change.id)
            if change.summary and not change.replaces:
                self.played[change.game] = change.time
        self.played.setdefault(record["game"], record.get("time", ""))
        if seen := record.get("seen"):
            if seen[0] not in self.current:
                self.pairs = {}  # another window may have typed something else in the same prepared row
            self.games[seen[0]], self.current = seen[1], {seen[0]}
        if "writing" in record:
            self.games[record["writing"]] = record["game"]
            self.ours.add(record["writing"])
            self.current.add(record["writing"])
        self.written.update(record.get("written", ()))
        self.known.update(record.get("holds", ()))
        self.aside.difference_update(record.get("holds", ()))
        self.known.difference_update(record.get("aside", ()))
        self.aside.update(record.get("aside", ()))
        self.pairs.update(record.get("pairs", {}))
        self.last_game = record["game"]


class Journal:
    def __init__(self, path: Path, upgraded: Callable[[Record], Record]) -> None:
        self.path = path
        self._parse = cache(lambda line: upgraded(json.loads(line)))  # a table reads them again often

    def read(self) -> History:
        history = History()
        try:
            lines = self.path.read_bytes().split(b"\n")
        except (FileNotFoundError, NotADirectoryError):
            return history
        for line in lines:
            with suppress(ValueError, KeyError, TypeError):  # a torn record was never answered for
                record = self._parse(line)
                if record["format"] > FORMAT:
                    raise NewerFormat(tr("{file} is from a newer bistand-sheet.", file=self.path), UPGRADE)
                history.take_in(record)
        return history

    def add(self, record: Mapping[str, Any]) -> None:
        with self.adding(record):
            pass

    @contextmanager
    def adding(self, record: Mapping[str, Any]) -> Iterator[None]:
        """The record is on the disk when the block begins, and is removed again if the system refuses the block."""
        time = datetime.now().astimezone().isoformat(timespec="seconds")
        filled = {key: value for key, value in record.items() if value or key in ("ops", "written")}
        # The newline comes first, so that a torn record cannot swallow the next.
        data = b"\n" + json.dumps(filled | {"format": FORMAT, "time": time}).encode()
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
            try:
                yield
            except OSError:
                file.truncate(size)
                raise
