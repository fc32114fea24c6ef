"""One change of any kind: take over what was typed, do the plan, judge it, and settle up."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bistand_sheet.game import moves, settling, taking_over
from bistand_sheet.game.plans import Backup, Done, Entered, Plan
from bistand_sheet.game.state import Outcome, state_of
from bistand_sheet.rules.replay import Phase
from bistand_sheet.storage import restoring
from bistand_sheet.storage.contents import Op, remember
from bistand_sheet.storage.store import Draft, Snapshot
from bistand_sheet.workbook.model import Line, Model


class Change:
    """`model` is the game to decide on. `make` or `restore` gives the outcome."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self.snapshot = draft, draft.snapshot
        self.model = Model(draft.contents)
        self.found = self.model.lines  # without the rows that are made of typed ratings
        self._told = draft.contents.memo
        self._ledger = settling.recall(self.model, draft.snapshot.saved.contents)
        steps, self.notices = taking_over.take_over(self.model)
        self._do(steps)

    def make(self, plan: Plan) -> Outcome:
        before = self.model
        self._do(plan.ops)
        moves.judge(before, self.model, plan)
        line = next((line for line in self.model.lines if line.id == plan.row), None)
        self._draft.summary = " ".join(filter(None, (plan.summary, line and line.words)))
        return self._finish(plan.done, line)

    def restore(self, choice: restoring.Choice, backup: Backup) -> Outcome:
        same_game = restoring.put_back(self._draft, choice)
        self.model = Model(self._draft.contents)
        if not same_game:  # what is on the table now has nothing to do with it
            self._told = self._draft.contents.memo
            self._ledger = settling.recall(self.model, self._draft.contents)
        return self._finish(backup, None)

    def _do(self, steps: Sequence[Op]) -> None:
        if steps:
            self._draft.do(*steps)
            self.model = Model(self._draft.contents)

    def _finish(self, done: Done, line: Line | None) -> Outcome:
        model, ledger, told = self.model, self._ledger, self._told
        seats = model.player_slots
        ledger.follow(seats, renamed={*seats.values()} == {*ledger.seats.values()} and {*seats} != {*ledger.seats})
        settlement = settling.settle(ledger, model, line if isinstance(done, Entered) else None)
        self._remember(ledger.as_memo() | _announced(model))
        state = state_of(model)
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


def _announced(model: Model) -> dict[str, Any]:
    """What an answer leaves the banker knowing about the end."""
    phase = model.replay.phase
    if phase is Phase.PLAYING:
        return {"near": True} if model.replay.nearing else {}
    return {"phase": phase.value} | ({"winners": list(model.score.winners)} if phase is Phase.OVER else {})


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
