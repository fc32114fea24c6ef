"""The public `Game`: a thin skin on an open game, which writes the workbook after each change."""

import os
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Self

from bistand_sheet.game import moves, setting_up
from bistand_sheet.game.deciding import BISTAND, BistandGame
from bistand_sheet.game.setting_up import Countries
from bistand_sheet.game.state import Outcome, State
from bistand_sheet.rules.entries import Action
from bistand_sheet.storage.open_game import OpenGame
from bistand_sheet.storage.planning import Backup, Planner, from_the_sheet
from bistand_sheet.text.errors import NotUnderstood
from bistand_sheet.text.messages import tr
from bistand_sheet.workbook.model import Model

DEFAULT_FILE = "behovsindeks.xlsx"


def to_stderr(notice: str) -> None:
    print(notice, file=sys.stderr)


def written(game: BistandGame, outcome: Outcome, always: bool = False) -> Outcome:
    """Write the workbook, and have the outcome tell how many changes still wait."""
    return replace(outcome, state=replace(outcome.state, waiting=game.write(always)))


class Game:
    """A game of Bistandsspillet. Get one from `Game.create` or `Game.open`.

    Names and amounts are understood as in the terminal. A change is safe in the journal when its method
    returns; one that raises a `GameError` has changed nothing.
    """

    def __init__(self, game: BistandGame) -> None:
        self._game = game

    @classmethod
    def create(
        cls,
        path: str | os.PathLike[str] = DEFAULT_FILE,
        *,
        players: Iterable[str] | Mapping[str, str | None] = (),
        countries: Countries | None = None,
        rules: Mapping[str, int | str] = {},
        seed: int | None = None,
        blank: bool = False,
        lucky: int | None = None,
        force: bool = False,
        notify: Callable[[str], None] = to_stderr,
    ) -> Self:
        """Start a game. Missing ratings are rolled unless `blank`, and with `lucky` as that Lykketall rolls them.

        `force` replaces a game that is there.
        """
        game = OpenGame(Path(path), BISTAND, notify)
        if isinstance(players, str) or isinstance(countries, str):
            raise NotUnderstood(tr("Players and countries are lists of names, not one string."))
        seats = players.items() if isinstance(players, Mapping) else [(name, None) for name in players]
        game.start(setting_up.new_game(seats, countries, rules, seed, blank, lucky), force)
        if game.due:
            game.write()
        return cls(game)

    @classmethod
    def open(cls, path: str | os.PathLike[str] = DEFAULT_FILE, *, notify: Callable[[str], None] = to_stderr) -> Self:
        """Open a game. `notify` gets the notices, such as that a change waits for the file."""
        game = OpenGame(Path(path), BISTAND, notify)
        game.state()
        return cls(game)

    @property
    def path(self) -> Path:
        return self._game.path

    def state(self) -> State:
        """The game as it stands now. This never writes."""
        return self._game.state()

    def backups(self) -> list[Backup]:
        """The earlier states that can be restored, newest first."""
        return self._game.backups()

    # Set-up

    def roll(self, seed: int | None = None) -> Outcome:
        """Roll the start ratings that are still empty."""
        return self._change(setting_up.roll(Random(seed)))

    def player(
        self, name: str, *, focus: str | None = None, city: str | None = None, rename: str | None = None
    ) -> Outcome:
        """Add a player, or change one."""
        return self._change(setting_up.player(name, focus, city, rename))

    def remove_player(self, name: str) -> Outcome:
        return self._change(setting_up.remove_player(name))

    def country(self, name: str, *, blank: bool = False, rename: str | None = None) -> Outcome:
        """Add a country, with rolled ratings unless `blank`, or rename one."""
        return self._change(setting_up.country(name, rename, None if blank else Random()))

    def remove_country(self, name: str) -> Outcome:
        return self._change(setting_up.remove_country(name))

    def set_starter(self, name: str) -> Outcome:
        return self._change(setting_up.set_starter(name))

    def set_rules(self, rules: Mapping[str, int | str]) -> Outcome:
        return self._change(setting_up.set_rules(rules))

    # Entries. `before` is the number of the entry that a forgotten one goes in front of.

    def play(self, country: str, category: str, player: str | None = None, *, before: int | None = None) -> Outcome:
        return self._change(moves.enter(Action.PLAY, player, country, category, before=before))

    def adjust(self, country: str, category: str, value: int | str, *, before: int | None = None) -> Outcome:
        """`9` sets a rating; `"+2"` and `-2` change it."""
        return self._change(moves.adjust(country, category, value, before))

    def award(self, player: str, certificates: int | str, *, before: int | None = None) -> Outcome:
        return self._enter(Action.AWARD, player, certificates, before=before)

    def count(self, player: str, certificates: int | str) -> Outcome:
        return self._enter(Action.COUNT, player, certificates)

    def loan(self, player: str, amount: int | str, *, before: int | None = None) -> Outcome:
        return self._enter(Action.LOAN, player, amount, before=before)

    def repay(self, player: str, amount: int | str = "all", *, before: int | None = None) -> Outcome:
        return self._enter(Action.REPAY, player, amount, before=before)

    def endphase(self) -> Outcome:
        return self._enter(Action.ENDPHASE)

    def home(self, player: str) -> Outcome:
        return self._enter(Action.HOME, player)

    def out(self, player: str, reason: str = "") -> Outcome:
        return self._enter(Action.OUT, player, note=reason)

    def finish(self) -> Outcome:
        return self._enter(Action.FINISH)

    # Corrections

    def undo(self, entry: int | None = None) -> Outcome:
        return self._change(moves.undo(entry))

    def redo(self, entry: int | None = None) -> Outcome:
        return self._change(moves.redo(entry))

    def fix(
        self,
        entry: int,
        *,
        player: str | None = None,
        country: str | None = None,
        category: str | None = None,
        value: int | str | None = None,
    ) -> Outcome:
        """Change an entry where it stands. An empty `player` makes it nobody's."""
        return self._change(moves.fix(entry, player, country, category, value))

    def restore(self, number: int) -> Outcome:
        """Go back to one of `backups`. The game that it replaces is kept as a backup."""
        return written(self._game, self._game.restore(number))

    def sync(self) -> Outcome:
        """Take over what was typed in the workbook, and write what is waiting."""
        return written(self._game, self._game.apply([from_the_sheet]), always=True)

    def _enter(
        self,
        action: Action,
        player: str | None = None,
        value: int | str | None = None,
        note: str = "",
        before: int | None = None,
    ) -> Outcome:
        return self._change(moves.enter(action, player, value=value, note=note, before=before))

    def _change(self, planner: Planner[Model]) -> Outcome:
        return written(self._game, self._game.apply([planner]))
