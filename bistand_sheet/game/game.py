"""A game in a file: joins the rules, the workbook and the storage."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Self

from bistand_sheet.game import moves, setting_up, settling, taking_over
from bistand_sheet.game.moves import Plan
from bistand_sheet.game.setting_up import Countries
from bistand_sheet.game.state import Outcome, State, state_of
from bistand_sheet.rules.entries import Action
from bistand_sheet.storage.contents import Op
from bistand_sheet.storage.store import Draft, Store, to_stderr
from bistand_sheet.workbook.book import BISTAND_BOOK
from bistand_sheet.workbook.position import Position

DEFAULT_FILE = "behovsindeks.xlsx"


class Game:
    """A game of Bistandsspillet. Get one from `Game.create` or `Game.open`.

    Names and amounts are understood as in the terminal. A change is safe in the journal when its method
    returns; one that raises a `GameError` has changed nothing.
    """

    def __init__(self, store: Store) -> None:
        self._store = store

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
        seats = players.items() if isinstance(players, Mapping) else [(name, None) for name in players]
        store.start(setting_up.new_game(seats, countries, rules, Random(seed), blank), force)
        return cls(store)

    @classmethod
    def open(cls, path: str | os.PathLike[str] = DEFAULT_FILE, *, notify: Callable[[str], None] = to_stderr) -> Self:
        """Open a game. `notify` gets the notices, such as that a change waits for the file."""
        store = Store(Path(path), BISTAND_BOOK, notify)
        store.read()
        return cls(store)

    @property
    def path(self) -> Path:
        return self._store.path

    def state(self) -> State:
        """The game as it stands now. This never writes."""
        snapshot = self._store.read()
        position = Position(snapshot.contents)
        unsettled = settling.transfers(settling.told(snapshot, position), settling.payouts(position))
        if steps := taking_over.take_over(position)[0]:
            position = Position(position.contents.after(steps)[0])
        return state_of(position, len(snapshot.waiting), unsettled)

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

    def set_starter(self, name: str) -> Outcome:
        return self._change(lambda at: setting_up.set_starter(at, name))

    def set_rules(self, rules: Mapping[str, int | str]) -> Outcome:
        return self._change(lambda at: setting_up.set_rules(at, rules))

    # Entries

    def play(self, country: str, category: str, player: str | None = None) -> Outcome:
        return self._change(lambda at: moves.enter(at, Action.PLAY, player, country, category))

    def adjust(self, country: str, category: str, value: int | str) -> Outcome:
        """`9` sets a rating; `"+2"` and `-2` change it."""
        return self._change(lambda at: moves.adjust(at, country, category, value))

    def award(self, player: str, certificates: int | str) -> Outcome:
        return self._enter(Action.AWARD, player, certificates)

    def count(self, player: str, certificates: int | str) -> Outcome:
        return self._enter(Action.COUNT, player, certificates)

    def loan(self, player: str, amount: int | str) -> Outcome:
        return self._enter(Action.LOAN, player, amount)

    def repay(self, player: str, amount: int | str = "all") -> Outcome:
        return self._enter(Action.REPAY, player, amount)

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
        return self._change(lambda at: moves.undo(at, entry, {row.id for row in self._store.read().contents.rows}))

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

    def sync(self) -> Outcome:
        """Take over what was typed in the workbook, and write what is waiting."""
        return self._change(lambda at: Plan("sync"), always_write=True)

    def _enter(
        self, action: Action, player: str | None = None, value: int | str | None = None, note: str = ""
    ) -> Outcome:
        return self._change(lambda at: moves.enter(at, action, player, value=value, note=note))

    def _change(self, decide: Callable[[Position], Plan], always_write: bool = False) -> Outcome:
        with self._store.change(always_write) as draft:
            before = Position(draft.contents)
            told, phase = settling.told(draft.snapshot, before), settling.told_phase(before)
            steps, notices = taking_over.take_over(before)
            before = _after(draft, before, steps)
            plan = decide(before)
            after = _after(draft, before, plan.ops)
            moves.judge(before, after, plan)
            true = settling.payouts(before if plan.afresh or plan.pays else after)
            draft.do(*settling.tell(after))
            draft.summary = plan.summary
        for notice in notices:
            self._store.notify(notice)
        state = state_of(after, self._store.waiting, {})
        return Outcome(
            state=state,
            entry=next((state.log[line.nr - 1] for line in after.lines if line.id == plan.row), None),
            transfers=settling.transfers(told, true),
            previous_phase=phase,
        )


def _after(draft: Draft, position: Position, steps: Sequence[Op]) -> Position:
    if not steps:
        return position
    draft.do(*steps)
    return Position(draft.contents)
