"""A version of a workbook as the storage sees it, and what the storage must be told about a game's files."""

import hashlib
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from bistand_sheet.storage.contents import Contents, Fields, Op
from bistand_sheet.text.messages import Command, tr


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


@dataclass
class Version:
    """The workbook file as it was at one time, and what was read from it."""

    data: bytes
    contents: Contents
    game: str = ""  # the game's id. A copy of the template has none
    changes: list[str] = field(default_factory=list)  # the ids of those that it holds
    seal: str = ""  # tells which of our writes it comes from, also after another program has saved it
    is_ours: bool = False  # no other program has saved it since we wrote it
    is_bare: bool = False  # nor before, so it holds nothing but the game
    old: Contents | None = None  # as an earlier release stored them. `contents` are always of today's format

    @cached_property
    def checksum(self) -> str:
        return checksum(self.data)


class Rewritten(NamedTuple):
    """A new version. With any notice, it lacks something of the old one."""

    version: Version
    notices: list[str]


@dataclass(frozen=True, kw_only=True)
class EarlierGame:
    """The last game that was played from a file with no id."""

    fingerprints: list[Any]  # of each such file
    is_unwritten: bool  # no write has given it an id yet
    last_fingerprint: Any  # of the file that its waiting changes were decided on
    idle_hours: float
    contents: Contents


class Judged(Protocol):
    @property
    def fault(self) -> object: ...


EntryT = TypeVar("EntryT")
ResultT = TypeVar("ResultT", bound=Judged)


class LogLine(NamedTuple, Generic[EntryT, ResultT]):
    """An entry with its place in the log. Each game has its own kind, which puts it in words."""

    id: str
    at: int  # among all rows, empty ones too
    nr: int
    entry: EntryT
    undone: bool
    result: ResultT
    fields: Fields

    @property
    def counts(self) -> bool:
        return not self.undone and self.result.fault is None

    @property
    def words(self) -> str:
        raise NotImplementedError


class Replayed:
    """The base of each game's model: its contents, with the log replayed. Making one is the costly part of a move."""

    contents: Contents
    lines: Sequence[LogLine[Any, Any]]

    @cached_property
    def digest(self) -> str:
        return self.contents.digest()

    @property
    def entries(self) -> list[str]:
        """A few words on each entry of the log."""
        return [tr("{words} (undone)", words=line.words) if line.undone else line.words for line in self.lines]

    def carried_to(self, contents: Contents) -> Self:
        """The model of contents that differ from these only in their memo and their empty rows, with no new replay."""
        carried = copy(self)
        carried.contents = contents
        return carried


ModelT = TypeVar("ModelT", bound=Replayed)


class Format(Protocol[ModelT]):
    """How one game's contents go to and from a file."""

    @property
    def kind(self) -> str: ...

    @property
    def start_command(self) -> Command: ...

    def load(self, data: bytes, name: str) -> Version: ...

    def model(self, contents: Contents) -> ModelT: ...

    def rewrite(self, over: Version, model: ModelT, game: str, changes: list[str], name: str) -> Rewritten: ...

    @property
    def upgrade(self) -> Callable[[Contents, Sequence[Op]], tuple[Contents, list[Op]]]:
        """Applies what earlier releases journalled to stored contents. Gives today's contents, and the misfits."""

    def fingerprint(self, contents: Contents) -> Any:
        """What a file with no id can be known again by, as JSON."""

    def continues(self, contents: Contents, earlier: EarlierGame) -> bool:
        """Whether a file with no id is a copy of that game."""

    def describe(self, part: Contents, whole: Contents) -> list[str]:
        """A few words on each of some cells and rows."""


def model_of(format: Format[ModelT], contents: Contents, known: ModelT | None) -> ModelT:
    """The model of these contents. If `known` has the same cells, nothing is replayed."""
    if known is None or not known.contents.has_the_cells_of(contents):
        return format.model(contents)
    return known if known.contents is contents else known.carried_to(contents)
