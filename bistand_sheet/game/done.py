"""The kinds of thing that a plan can have done, for the answer to tell."""

from typing import Literal, NamedTuple

from bistand_sheet.storage.planning import Backup, Started, TakenBack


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


SetUp = Rated | Rolled | PlayerSet | CountrySet | StarterSet | RulesSet
Done = Entered | Corrected | SetUp | Backup | Started | TakenBack | None
"""None is a sync."""
