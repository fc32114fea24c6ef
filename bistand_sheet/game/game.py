"""A game in a file: joins the rules, the workbook and the storage."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Self

from bistand_sheet.game import moves, setting_up
from bistand_sheet.game.change import Change, preview
from bistand_sheet.game.plans import Plan
from bistand_sheet.game.setting_up import Countries
from bistand_sheet.game.state import Outcome, State
from bistand_sheet.game.stored import StoredGame, described
from bistand_sheet.rules.entries import Action
from bistand_sheet.storage import restoring
from bistand_sheet.storage.store import Store, to_stderr
from bistand_sheet.text.errors import NotUnderstood
from bistand_sheet.text.messages import tr
from bistand_sheet.workbook.book import BISTAND_BOOK
from bistand_sheet.workbook.model import Model

DEFAULT_FILE = "behovsindeks.xlsx"


class Game(StoredGame):
    """A game of Bistandsspillet. Get one from `Game.create` or `Game.open`.

    Names and amounts are understood as in the terminal. A change is safe in the journal when its method
    returns; one that raises a `GameError` has changed nothing.
    """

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
        force: bool = False,
        notify: Callable[[str], None] = to_stderr,
    ) -> Self:
        """Start a game. Missing ratings are rolled unless `blank`; `force` replaces a game that is there."""
        store = Store(Path(path), BISTAND_BOOK, notify)
        if isinstance(players, str) or isinstance(countries, str):
            raise NotUnderstood(tr("Players and countries are lists of names, not one string."))
        seats = players.items() if isinstance(players, Mapping) else [(name, None) for name in players]
        store.start(setting_up.new_game(seats, countries, rules, Random(seed), blank), force)
        return cls(store)

    @classmethod
    def open(cls, path: str | os.PathLike[str] = DEFAULT_FILE, *, notify: Callable[[str], None] = to_stderr) -> Self:
        """Open a game. `notify` gets the notices, such as that a change waits for the file."""
        store = Store(Path(path), BISTAND_BOOK, notify)
        store.read()
        return cls(store)

    def state(self) -> State:
        """The game as it stands now. This never writes."""
        return preview(self._store.read()).state

    # Set-up

    def roll(self, seed: int | None = None) -> Outcome:
        """Roll the start ratings that are still empty."""
        return self._change(lambda at: setting_up.roll(at, Random(seed)))

    def player(
        self, name: str, *, focus: str | None = None, city: str | None = None, rename: str | None = None
    ) -> Outcome:
        """Add a player, or change one."""
        return self._change(lambda at: setting_up.player(at, name, focus, city, rename))

    def remove_player(self, name: str) -> Outcome:
        return self._change(lambda at: setting_up.remove_player(at, name))

    def country(self, name: str, *, blank: bool = False, rename: str | None = None) -> Outcome:
        """Add a country, with rolled ratings unless `blank`, or rename one."""
        return self._change(lambda at: setting_up.country(at, name, rename, None if blank else Random()))

    def remove_country(self, name: str) -> Outcome:
        return self._change(lambda at: setting_up.remove_country(at, name))

    def set_starter(self, name: str) -> Outcome:
        return self._change(lambda at: setting_up.set_starter(at, name))

    def set_rules(self, rules: Mapping[str, int | str]) -> Outcome:
        return self._change(lambda at: setting_up.set_rules(at, rules))

    # Entries. `before` is the number of the entry that a forgotten one goes in front of.

    def play(self, country: str, category: str, player: str | None = None, *, before: int | None = None) -> Outcome:
        return self._change(lambda at: moves.enter(at, Action.PLAY, player, country, category, before=before))

    def adjust(self, country: str, category: str, value: int | str, *, before: int | None = None) -> Outcome:
        """`9` sets a rating; `"+2"` and `-2` change it."""
        return self._change(lambda at: moves.adjust(at, country, category, value, before))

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
        with self._changing() as change:
            outcome = change.make(moves.undo(change.model, entry, change.found))
        return self._as_written(outcome)

    def redo(self, entry: int | None = None) -> Outcome:
        return self._change(lambda at: moves.redo(at, entry))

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
        return self._change(lambda at: moves.fix(at, entry, player, country, category, value))

    def restore(self, number: int) -> Outcome:
        """Go back to one of `backups`. The game that it replaces is kept as a backup."""
        choice = restoring.choose(self._store, number)
        with self._changing() as change:
            outcome = change.restore(choice, described(choice, number))
        return self._as_written(outcome)

    def sync(self) -> Outcome:
        """Take over what was typed in the workbook, and write what is waiting."""
        return self._change(lambda at: Plan("Fra arket"), always_write=True)

    def _enter(
        self,
        action: Action,
        player: str | None = None,
        value: int | str | None = None,
        note: str = "",
        before: int | None = None,
    ) -> Outcome:
        return self._change(lambda at: moves.enter(at, action, player, value=value, note=note, before=before))

    def _change(self, decide: Callable[[Model], Plan], always_write: bool = False) -> Outcome:
        with self._changing(always_write) as change:
            outcome = change.make(decide(change.model))
        return self._as_written(outcome)

    @contextmanager
    def _changing(self, always_write: bool = False) -> Iterator[Change]:
        with self._store.change(always_write) as draft:
            change = Change(draft)
            yield change
        for notice in change.notices:
            self._store.notify(notice)

    def _as_written(self, outcome: Outcome) -> Outcome:
        return replace(outcome, state=replace(outcome.state, waiting=self._store.waiting))
