"""A change that is yet to be checked against the rules, and the kinds of thing that one can have done."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Literal, NamedTuple

from bistand_sheet.storage.contents import Op


class Entered(NamedTuple):
    late: bool  # it was put before other entries


class Corrected(NamedTuple):
    how: Literal["undo", "redo", "fix"]


class Rated(NamedTuple):
    """A start rating was typed."""

    country: str
    category: str


class Rolled(NamedTuple):
    ratings: int


class PlayerSet(NamedTuple):
    """`was` is None for one who joins, and `name` for one who is removed."""

    was: str | None
    name: str | None


class CountrySet(NamedTuple):
    """`was` is None for one that is added, and `name` for one that is removed."""

    was: str | None
    name: str | None


class StarterSet(NamedTuple):
    name: str


class RulesSet(NamedTuple):
    keys: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Backup:
    """An earlier state of a workbook. As what a change did, it has been restored."""

    number: int
    time: datetime
    entries: int
    last_entry: str | None
    kept: bool  # for good
    path: Path


Done = Entered | Corrected | Rated | Rolled | PlayerSet | CountrySet | StarterSet | RulesSet | Backup | None
"""None is a sync."""


class Plan(NamedTuple):
    summary: str  # for the journal, in the workbook's own language
    done: Done = None
    ops: Sequence[Op] = ()
    row: str | None = None  # the entry that it makes or corrects
