"""What the storage needs of a game. Each game has one subclass of `Model`."""

import hashlib
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from bistand_sheet.storage.contents import ROW, Contents, Fields, Op, Problem, Row
from bistand_sheet.text.messages import Command, Message

if TYPE_CHECKING:
    from bistand_sheet.storage.draft import Draft

EntryT = TypeVar("EntryT")
ResultT = TypeVar("ResultT")


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


@dataclass
class Version:
    """The workbook file as it was at one time, and what was read from it."""

    data: bytes
    contents: Contents
    game: str = ""  # the game's id. A copy of the template has none
    changes: list[str] = field(default_factory=list)  # the ids of those that it holds
    is_sealed: bool = False  # no other program has saved it since a bistand-sheet wrote it
    is_bare: bool = False  # nor before, so it holds nothing but the game
    old: Contents | None = None  # as an earlier release stored them. `contents` are always of today's format

    @cached_property
    def checksum(self) -> str:
        return checksum(self.data)


class Line(NamedTuple, Generic[EntryT, ResultT]):
    """An entry with its place in the log, and what it did."""

    id: str
    at: int  # among all rows, empty ones too
    nr: int
    entry: EntryT
    undone: bool
    result: ResultT
    fields: Fields

    @property
    def fault(self) -> Any:
        return self.result.fault  # type: ignore[attr-defined]

    @property
    def counts(self) -> bool:
        return not self.undone and self.fault is None

    @property
    def words(self) -> str:
        return self.entry.words  # type: ignore[attr-defined,no-any-return]


class Model:
    """A game's contents, with the log replayed. Making one is the costly part of a move."""

    GROUP: ClassVar[tuple[str, ...]] = ()  # the word in front of the game's commands

    lines: Sequence[Line[Any, Any]]
    waiting = 0  # how many changes are not yet in the workbook

    def __init__(self, contents: Contents) -> None:
        self.contents = contents

    # The file

    @classmethod
    def load(cls, data: bytes, name: str) -> Version:
        raise NotImplementedError

    def render(self, over: Version, game: str, changes: list[str], name: str) -> tuple[Version, list[str]]:
        """The next version, with what can be carried over from the last, and any notices."""
        raise NotImplementedError

    @classmethod
    def upgraded(
        cls, stored: Contents, waiting: Sequence[Op], was_unfinished: bool = False
    ) -> tuple[Contents, list[Op]]:
        """Apply what earlier releases journalled to the contents that they stored. Also returns what does not fit.

        `was_unfinished` tells that this release has played on in the game, so any finish was typed since.
        """
        raise NotImplementedError

    @classmethod
    def upgraded_record(cls, record: dict[str, Any]) -> dict[str, Any]:
        """A journal's record of any format, as today's."""
        raise NotImplementedError

    # The rules

    @property
    def is_over(self) -> bool:
        raise NotImplementedError

    @property
    def problems(self) -> tuple[Problem, ...]:
        raise NotImplementedError

    def refusal(self, line: Line[Any, Any]) -> Message:
        """Why an entry does not count."""
        raise NotImplementedError

    def why_void(self, line: Line[Any, Any]) -> str:
        """Why an entry would stop counting, after a change to another."""
        raise NotImplementedError

    def is_an_ending(self, line: Line[Any, Any]) -> bool:
        """Whether an entry is the last word on the game or a player, so that a move after it may not count."""
        raise NotImplementedError

    def take_over(self, draft: "Draft[Any]") -> None:
        """Before any move: make what was typed in the workbook plain and lasting."""

    def settle(self, draft: "Draft[Any]") -> Any:
        """After the moves: note in the memo what the banker is told, and return what is news."""
        draft.remember({ROW + line.id: line.words for line in self.lines if not line.fault})

    # The same for any game

    @classmethod
    def command(cls, *words: object) -> Command:
        return Command(*cls.GROUP, *words)

    @classmethod
    def of(cls, contents: Contents, known: Self | None) -> Self:
        """The model of these contents. If `known` has the same cells, nothing is replayed."""
        if known is None or not known.contents.has_the_cells_of(contents):
            return cls(contents)
        return known.with_contents(contents)

    def with_contents(self, contents: Contents) -> Self:
        """For contents that differ from these only in their memo and their empty rows."""
        model = copy(self)
        model.contents = contents
        return model

    @cached_property
    def digest(self) -> str:
        return self.contents.digest()

    @property
    def log(self) -> Sequence[Any]:
        """The entries, as the game's answers want them."""
        return self.lines

    def line(self, row: str) -> Line[Any, Any]:
        (found,) = [line for line in self.lines if line.id == row]
        return found

    def entry(self, row: str) -> Any:
        return self.log[self.line(row).nr - 1]

    @classmethod
    def entry_in(cls, fields: Fields, contents: Contents) -> object:
        """What a row would say in a game with that set-up, or None if it is no entry."""
        lines = cls(Contents(contents.cells, [Row("", fields)])).lines
        return lines[0].entry if lines else None


ModelT = TypeVar("ModelT", bound=Model)
