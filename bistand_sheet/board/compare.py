"""The workbooks that a teacher compares, as `report --class` does. They are held only until the board is closed."""

from contextlib import suppress
from functools import cached_property
from itertools import chain, count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bistand_sheet.answers import standing
from bistand_sheet.answers.data import Data
from bistand_sheet.board.fields import Fields, key_of
from bistand_sheet.game.model import Bistand
from bistand_sheet.limits import MAX_NAME, MAX_TABLES
from bistand_sheet.printing.printout import Printout
from bistand_sheet.reports import figures, summary
from bistand_sheet.text.errors import FileTrouble, Refused
from bistand_sheet.text.messages import Voice, joined, tr


class Table(NamedTuple):
    key: str
    state: Bistand


class Tables:
    def __init__(self) -> None:
        self._files: dict[str, Path] = {}  # by their names
        self._names: dict[str, str] = {}  # that the teacher has given, by the table's key
        self._games: dict[str, Bistand] | None = None  # read when they are first shown
        self._notices: list[str] = []

    @cached_property
    def _folder(self) -> TemporaryDirectory[str]:
        return TemporaryDirectory()

    def add(self, name: str, data: bytes, coming: int) -> None:
        """`coming` is this file and those that were chosen after it, so that too many are refused at the first."""
        if len(self._files) + coming > MAX_TABLES:
            cause = tr("At most {limit} workbooks can be compared at once.", limit=MAX_TABLES)
            raise Refused(cause, tr("Choose fewer, or start the comparison again."))
        path = Path(self._folder.name, Path(name).name)
        others = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
        free = next(each for each in chain([path], others) if each.name not in self._files or each.read_bytes() == data)
        free.write_bytes(data)
        self._files[free.name], self._games = free, None

    def change(self, form: Fields) -> None:
        """Name a table, take it out, or with no table start again."""
        if "name" in form:
            self._names[form["table"]] = " ".join(form["name"].split())[:MAX_NAME]
            return
        for name in [name for name in self._files if form["table"] in ("", key_of(name))]:
            self._files.pop(name).unlink()
            self._names.pop(key_of(name), None)
        self._games = None

    def _read(self) -> dict[str, Bistand]:
        if self._games is None:
            self._games, self._notices = {}, []
            with suppress(FileTrouble):  # that none of them counts. Each is named
                self._games = figures.games_that_count(self._files, lambda notice, file: self._notices.append(notice))
        return self._games

    def by_name(self) -> dict[str, Table]:
        """A table is called as its file until it is given a name, unless the file is called after a player."""
        players = [player.casefold() for state in self._read().values() for player in state.players]
        tables: dict[str, Table] = {}
        for number, (file, state) in enumerate(self._read().items(), 1):
            stem = Path(file).stem
            names_a_child = any(player in stem.casefold() for player in players)
            name = self._names.get(key_of(file)) or (f"Bord {number}" if names_a_child else stem)
            while name in tables:
                name += f" ({number})"
            tables[name] = Table(key_of(file), state)
        return tables

    def notices(self, language: str) -> list[str]:
        """Without the cures that name a command, as those are for one's own game."""
        problems = {name: len(table.state.problems) for name, table in self.by_name().items()}
        flawed = [joined([name, standing.problems(number)], ": ") for name, number in problems.items() if number]
        return [*map(Voice(language, command=None), self._notices + flawed)]

    def report(self) -> Data:
        return figures.of_class({name: table.state for name, table in self.by_name().items()})

    def printout(self) -> Printout:
        return summary.class_on_paper(self.report())
