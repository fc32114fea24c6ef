"""Which of several workbooks a report counts, and what it calls them."""

import os
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from bistand_sheet.game.model import Bistand, BistandGame
from bistand_sheet.rules.entries import Action
from bistand_sheet.text.errors import FileTrouble
from bistand_sheet.text.messages import joined, tr


class _Played(NamedTuple):
    id: str  # empty if the game has been played in the sheet alone
    state: Bistand

    @property
    def moves(self) -> list[tuple[object, ...]]:
        return [(entry.action, entry.player, entry.country, entry.category, entry.value) for entry in self.state.log]


def by_label(named: Iterable[Path]) -> dict[str, Path]:
    """Each file once, under its name, or its path if another has that name. Excel's lock files are passed over."""
    paths = {os.path.realpath(path): path for path in named if not path.name.startswith("~$")}.values()
    names = [path.name for path in paths]
    return {path.name if names.count(path.name) == 1 else path.as_posix(): path for path in paths}


def games_that_count(files: Mapping[str, Path], notify: Callable[[str, Path], None]) -> dict[str, Bistand]:
    """Each played game once, by its file's label. `notify` is told of each file that is left out, and why."""

    def tell(label: str, notice: str) -> None:
        notify(notice if notice.startswith(label) else joined([label, notice], ": "), files[label])

    played: dict[str, _Played] = {}
    for label, path in files.items():
        try:
            game = BistandGame(path, Bistand, partial(tell, label))
            state = game.state()
        except FileTrouble as error:
            tell(label, joined([tr("{file} is left out.", file=label), error.message]))
            continue
        if any(entry.counts and (entry.player or entry.action is Action.PLAY) for entry in state.log):
            played[label] = _Played(game.snapshot.game, state)
        else:
            tell(label, tr("{file} is left out, as nobody has played in it.", file=label))

    def lateness(label: str) -> tuple[int, int, int]:
        """A log only grows, and gets entries undone. Of two that are alike, the copy has the longer name."""
        log = played[label].state.log
        return len(log), sum(entry.undone for entry in log), -len(label)

    kept: list[str] = []
    for label in sorted(played, key=lateness, reverse=True):
        if later := next((other for other in kept if _begins(played[label], played[other])), None):
            tell(label, tr("{file} is left out, as {other} has the same game.", file=label, other=later))
        else:
            kept.append(label)
    if not kept:
        cause = tr("None of the files has a game of Bistandsspillet that has been played.")
        raise FileTrouble(cause, tr("Go to the folder that has the workbooks."))
    return {label: played[label].state for label in played if label in kept}


def _begins(one: _Played, other: _Played) -> bool:
    """Whether `one` is a copy of `other`, as it is or as it was. The id alone would merge the tables of a class."""
    same_start = one.id == other.id if one.id and other.id else one.state.start_ratings == other.state.start_ratings
    return same_start and one.moves == other.moves[: len(one.moves)]
