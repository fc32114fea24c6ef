"""The public API: `Game`, a thin skin on an open game that writes the workbook after each change, and its answers."""

import os
import sys
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from pathlib import Path
from random import Random
from typing import Any, Self

from bistand_sheet.game import moves, setting_up, shared_moves
from bistand_sheet.game.model import Bistand, BistandEffect, BistandGame, LogEntry
from bistand_sheet.game.setting_up import Countries
from bistand_sheet.game.settling import Transfers
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.replay import Cause, Phase
from bistand_sheet.rules.score import Standing
from bistand_sheet.rules.setup import HouseRules, Ratings, average
from bistand_sheet.storage.contents import Problem
from bistand_sheet.storage.restoring import Backup, Shelf
from bistand_sheet.text.errors import NotUnderstood, WhichGame
from bistand_sheet.text.messages import tr

DEFAULT_FILE = "behovsindeks.xlsx"


@dataclass(frozen=True, kw_only=True)
class State:
    """A game as it stands. docs/scripting.md describes the fields."""

    phase: Phase
    end_near: bool
    cause: Cause | None
    helped: str | None
    last_debtor: str | None
    rules: HouseRules
    lucky: int | None
    start_ratings: Mapping[str, Ratings]
    ratings: Mapping[str, Ratings]
    players: Mapping[str, Standing]
    starter: str | None
    winners: tuple[str, ...]
    other_winners: tuple[str, ...]
    certificates_left: int
    unassigned: int
    uncertain: bool
    cards_left: Mapping[str, int]
    log: tuple[LogEntry, ...]
    problems: tuple[Problem, ...]
    waiting: int
    unsettled: Transfers
    _model: Bistand = field(compare=False, repr=False)

    def average(self, country: str) -> float | None:
        return average(self.ratings[country])

    def pays(self, country: str, category: str) -> int | None:
        """What a card would pay there now, or None if it cannot be played."""
        return self._model.pays(country, category)


@dataclass(frozen=True)
class Outcome:
    """What a change did. `entry` is the one that it made or corrected."""

    state: State
    entry: LogEntry | None
    transfers: Transfers  # payouts that differ from what the banker was told
    cash: Mapping[str, int]  # as `transfers`, in dollars
    previous_phase: Phase


def _state(game: Bistand, waiting: int, unsettled: Transfers) -> State:
    facts: dict[str, Any] = {"waiting": waiting, "unsettled": unsettled, "_model": game}
    return State(**{each.name: getattr(game, each.name) for each in fields(State) if each.name not in facts} | facts)


def to_stderr(notice: str) -> None:
    print(notice, file=sys.stderr)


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
        game = BistandGame(Path(path), Bistand, notify)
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
        game = BistandGame(Path(path), Bistand, notify)
        with suppress(WhichGame):  # `sync` answers it
            game.state()
        return cls(game)

    @property
    def path(self) -> Path:
        return self._game.path

    def state(self) -> State:
        """The game as it stands now. This never writes."""
        preview = self._game.preview()
        return _state(preview.state, preview.state.waiting, preview.news.transfers)

    def backups(self) -> list[Backup]:
        """The earlier states that can be restored, newest first."""
        return Shelf(self._game).backups()

    # Set-up

    def roll(self, seed: int | None = None) -> Outcome:
        """Roll the start ratings that are still empty."""
        return self._change(setting_up.roll, Random(seed))

    def player(
        self, name: str, *, focus: str | None = None, city: str | None = None, rename: str | None = None
    ) -> Outcome:
        """Add a player, or change one."""
        return self._change(setting_up.player, name, focus, city, rename)

    def remove_player(self, name: str) -> Outcome:
        return self._change(setting_up.remove_player, name)

    def country(self, name: str, *, blank: bool = False, rename: str | None = None) -> Outcome:
        """Add a country, with rolled ratings unless `blank`, or rename one."""
        return self._change(setting_up.country, name, rename, None if blank else Random())

    def remove_country(self, name: str) -> Outcome:
        return self._change(setting_up.remove_country, name)

    def set_starter(self, name: str) -> Outcome:
        return self._change(setting_up.set_starter, name)

    def set_rules(self, rules: Mapping[str, int | str]) -> Outcome:
        return self._change(shared_moves.set_rules, rules)

    # Entries. `before` is the number of the entry that a forgotten one goes in front of.

    def play(self, country: str, category: str, player: str | None = None, *, before: int | None = None) -> Outcome:
        return self._change(moves.enter, Action.PLAY, player, country, category, before=before)

    def adjust(self, country: str, category: str, value: int | str, *, before: int | None = None) -> Outcome:
        """`9` sets a rating; `"+2"` and `-2` change it."""
        return self._change(moves.adjust, country, category, value, before)

    def award(self, player: str, certificates: int | str, *, before: int | None = None) -> Outcome:
        return self._change(moves.enter, Action.AWARD, player, value=certificates, before=before)

    def count(self, player: str, certificates: int | str) -> Outcome:
        return self._change(moves.enter, Action.COUNT, player, value=certificates)

    def loan(self, player: str, amount: int | str, *, before: int | None = None) -> Outcome:
        return self._change(moves.enter, Action.LOAN, player, value=amount, before=before)

    def repay(self, player: str, amount: int | str = "all", *, before: int | None = None) -> Outcome:
        return self._change(moves.enter, Action.REPAY, player, value=amount, before=before)

    def endphase(self) -> Outcome:
        return self._change(moves.enter, Action.ENDPHASE)

    def home(self, player: str) -> Outcome:
        return self._change(moves.enter, Action.HOME, player)

    def out(self, player: str, reason: str = "") -> Outcome:
        return self._change(moves.enter, Action.OUT, player, note=reason)

    def finish(self) -> Outcome:
        return self._change(moves.enter, Action.FINISH)

    # Corrections

    def undo(self, entry: int | None = None) -> Outcome:
        return self._change(shared_moves.undo, entry)

    def redo(self, entry: int | None = None) -> Outcome:
        return self._change(shared_moves.redo, entry)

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
        return self._change(moves.fix, entry, player, country, category, value)

    def restore(self, number: int) -> Outcome:
        """Go back to one of `backups`. The game that it replaces is kept as a backup."""
        return self._written(Shelf(self._game).restore(number))

    def sync(self, put_back: bool | None = None) -> Outcome:
        """Take over what was typed in the workbook, and write what is waiting.

        If it is not certain that moves which the file lacks belong in it, `put_back` says whether they do.
        """
        if put_back is not None:
            self._game.answer(put_back)
        return self._written(self._game.acknowledge(), always=True)

    def _change(self, move: Callable[..., None], *arguments: object, **named: object) -> Outcome:
        return self._written(self._game.apply(lambda draft: move(draft, *arguments, **named)))

    def _written(self, effect: BistandEffect, always: bool = False) -> Outcome:
        news, state = effect.news, _state(effect.state, self._game.write(always), {})
        return Outcome(state, effect.entry, news.transfers, news.cash, news.previous_phase)
