"""A workbook file as the storage sees it, and what it needs to be told about a game's files."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple, Protocol

from bistand_sheet.storage.contents import Contents, Op
from bistand_sheet.storage.journal import Change, History
from bistand_sheet.text.messages import Command


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


@dataclass
class Saved:
    """One version of a workbook file."""

    data: bytes
    contents: Contents
    game: str = ""
    changes: list[str] = field(default_factory=list)
    is_ours: bool = False  # no other program has saved it since we wrote it
    is_bare: bool = False  # nor before, so it holds nothing but the game

    @cached_property
    def checksum(self) -> str:
        return checksum(self.data)


class Rewritten(NamedTuple):
    """A new version, with what there is to say about the old one, which must then be kept."""

    saved: Saved
    notices: list[str]


class Earlier(NamedTuple):
    """The last game that was played from a file with no id."""

    marks: list[Any]  # of each such file
    waits: bool  # it has changes that no write has landed
    last_mark: Any  # of the file that those were decided on
    idle_hours: float
    contents: Contents


class Format(Protocol):
    """How one game's contents go to and from a file."""

    @property
    def kind(self) -> str: ...

    @property
    def start_command(self) -> Command: ...

    def load(self, data: bytes, name: str) -> Saved: ...

    def rewrite(self, over: Saved, contents: Contents, game: str, changes: list[str], name: str) -> Rewritten: ...

    def up_to_date(self, contents: Contents) -> tuple[Contents, list[str]]:
        """Contents of any format as they must be in today's, and notices of what that took."""

    def mark(self, contents: Contents) -> Any:
        """What a file with no id can be known again by, as JSON."""

    def continues(self, contents: Contents, earlier: Earlier) -> bool:
        """Whether a file with no id is a copy of that game."""

    def entries(self, contents: Contents) -> list[str]:
        """A few words on each entry of the log."""

    def describe(self, part: Contents, whole: Contents) -> list[str]:
        """A few words on each of some cells and rows."""


class Snapshot(NamedTuple):
    """A game: a file, and the journalled changes that it lacks."""

    saved: Saved
    game: str  # empty for a file with no id that begins a new game
    waiting: list[Change]
    contents: Contents  # with what is waiting
    history: History
    origin: str = ""  # the game that the file itself is of, which a waiting change may have ended
    dropped: tuple[Op, ...] = ()  # waiting operations that do not fit
    unreadable: bool = False  # the workbook could not be read, so `saved` is a backup

    @property
    def put_back(self) -> list[Change]:
        """Changes that were in the workbook once."""
        return [change for change in self.waiting if change.id in self.history.written]

    def overtaken(self) -> tuple[Contents, Contents] | None:
        """If a waiting change replaces the game: what the file holds that it did not know of, and the whole."""
        ops = [op for change in self.waiting for op in change.ops]
        for at, op in enumerate(ops):
            if op["op"] == "replace":
                whole, _ = self.saved.contents.after(ops[:at])
                return whole.beyond(op.get("replaced", whole.traces())), whole
        return None


def caught_up(saved: Saved, origin: str, history: History) -> Snapshot:
    game, waiting = history.missing_from(origin, saved.changes)
    contents, dropped = saved.contents.after(op for change in waiting for op in change.ops)
    return Snapshot(saved, game, waiting, contents, history, origin, tuple(dropped))
