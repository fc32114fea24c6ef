"""One change of any kind: take over what was typed, do the plan, judge it, and settle up."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bistand_sheet.game import moves, settling, taking_over
from bistand_sheet.game.plans import Backup, Done, Entered, Plan
from bistand_sheet.game.state import Outcome, state_of
from bistand_sheet.rules.nearing import nearing
from bistand_sheet.rules.replay import Phase
from bistand_sheet.storage import restoring
from bistand_sheet.storage.contents import Op, remember
from bistand_sheet.storage.store import Draft, Snapshot
from bistand_sheet.workbook.position import Line, Position


class Change:
    """`position` is the game to decide on. `make` or `restore` gives the outcome."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self.snapshot = draft, draft.snapshot
        self.position = Position(draft.contents)
        self.found = self.position.lines  # without the rows that are made of typed ratings
        self._told = draft.contents.memo
        self._ledger = settling.recall(self.position, draft.snapshot.saved.contents)
        steps, self.notices = taking_over.take_over(self.position)
        self._do(steps)

    def make(self, plan: Plan) -> Outcome:
        before = self.position
        self._do(plan.ops)
        moves.judge(before, self.position, plan)
        line = next((line for line in self.position.lines if line.id == plan.row), None)
        self._draft.summary = " ".join(filter(None, (plan.summary, line and line.words)))
        return self._finish(plan.done, line)

    def restore(self, choice: restoring.Choice, backup: Backup) -> Outcome:
        same_game = restoring.put_back(self._draft, choice)
        self.position = Position(self._draft.contents)
        if not same_game:  # what is on the table now has nothing to do with it
            self._told = self._draft.contents.memo
            self._ledger = settling.recall(self.position, self._draft.contents)
        return self._finish(backup, None)

    def _do(self, steps: Sequence[Op]) -> None:
        if steps:
            self._draft.do(*steps)
            self.position = Position(self._draft.contents)

    def _finish(self, done: Done, line: Line | None) -> Outcome:
        position, ledger, told = self.position, self._ledger, self._told
        seats = position.player_slots
        ledger.follow(seats, renamed={*seats.values()} == {*ledger.seats.values()} and {*seats} != {*ledger.seats})
        settlement = settling.settle(ledger, position, line if isinstance(done, Entered) else None)
        self._remember(ledger.as_memo() | _announced(position))
        state = state_of(position)
        return Outcome(
            state=state,
            entry=state.log[line.nr - 1] if line else None,
            transfers=settlement.certificates,
            previous_phase=Phase(told.get("phase", Phase.PLAYING)),
            cash=settlement.dollars,
            _done=done,
            _counts_stand=settlement.counts_stand,
            _was_near="near" in told,
            _previous_winners=tuple(told.get("winners", state.winners)),
        )

    def _remember(self, told: dict[str, Any]) -> None:
        memo = self._draft.contents.memo
        news = {key: told.get(key) for key in memo | told if key != "undone" and memo.get(key) != told.get(key)}
        if news:
            self._draft.do(remember(news))


def _announced(position: Position) -> dict[str, Any]:
    """What an answer leaves the banker knowing about the end."""
    phase = position.replay.phase
    if phase is Phase.PLAYING:
        return {"near": True} if nearing(position.replay) else {}
    return {"phase": phase.value} | ({"winners": list(position.score.winners)} if phase is Phase.OVER else {})


def preview(snapshot: Snapshot) -> Outcome:
    """What a sync would say now. Nothing is recorded."""
    outcome = Change(Draft(snapshot, snapshot.contents)).make(Plan(""))
    state = replace(
        outcome.state,
        waiting=len(snapshot.waiting),
        unsettled=outcome.transfers,
        _unsettled_cash=outcome.cash,
        _unreadable=snapshot.unreadable,
    )
    return replace(outcome, state=state)
