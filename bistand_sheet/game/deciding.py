"""How any change to Bistandsspillet is decided: take over what was typed, carry out the plans, and settle up."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bistand_sheet.game import moves, settling, taking_over
from bistand_sheet.game.done import Entered
from bistand_sheet.game.state import Did, Outcome, State, state_of
from bistand_sheet.rules.consequences import Consequences, consequences
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.replay import Phase
from bistand_sheet.storage.contents import remember
from bistand_sheet.storage.open_game import GameType, OpenGame
from bistand_sheet.storage.planning import Draft, Planner, Started
from bistand_sheet.workbook.book import BISTAND_BOOK
from bistand_sheet.workbook.memo import NOT_CHOSEN
from bistand_sheet.workbook.model import Line, Model


def decide(draft: Draft[Model], planners: Sequence[Planner[Model]]) -> Outcome:
    """With no planners it is a preview: what a sync would answer now."""
    told = draft.contents.memo
    ledger = settling.recall(draft.model, draft.reading.version.contents)
    taken_over, draft.notices = taking_over.take_over(draft.model)
    draft.do(*taken_over)
    draft.carry_out(planners, moves.judge)
    if draft.other_game:  # what is on the table now has nothing to do with it
        told = draft.contents.memo
        ledger = settling.recall(draft.model, draft.contents)

    model = draft.model
    lines = _lines_by_id(model)
    entered = [lines[plan.row] for plan in draft.plans if plan.row and isinstance(plan.done, Entered)]
    settlement = settling.settle(ledger, model, entered)
    if not any(isinstance(plan.done, Started) for plan in draft.plans):
        _remember(draft, ledger.as_memo() | _announced(model))

    state = replace(state_of(model), waiting=draft.waiting)
    if not planners:
        state = replace(state, unsettled=settlement.certificates, _unsettled_cash=settlement.dollars)
    did = tuple(
        Did(plan.done, state.log[lines[plan.row].nr - 1] if plan.row else None, plan.row in settlement.held_back)
        for plan in draft.plans
    )
    return Outcome(
        state=state,
        entry=did[-1].entry if did else None,
        transfers=settlement.certificates,
        previous_phase=Phase(told.get("phase", Phase.PLAYING)),
        cash=settlement.dollars,
        _did=did,
        _took_over=bool(taken_over),
        _counts_stand=settlement.counts_stand,
        _bonus_moved=_seats_with_bonus(draft.before) != _seats_with_bonus(model),
        _was_near="near" in told,
        _previous_winners=tuple(told.get("winners", state.winners)),
    )


def question(draft: Draft[Model]) -> Consequences | None:
    """All that the banker should agree to before the change is made."""
    if any(plan.replaces for plan in draft.plans):
        return None
    lines = _lines_by_id(draft.model)
    by_a_card = all(
        plan.row and isinstance(plan.done, Entered) and lines[plan.row].entry.action is Action.PLAY
        for plan in draft.plans
    )
    return consequences(draft.before.replay, draft.model.replay, by_a_card)


def _seats_with_bonus(model: Model) -> set[int]:
    return {model.player_slots[name] for name, player in model.score.players.items() if player.bonus}


def _lines_by_id(model: Model) -> dict[str, Line]:
    return {line.id: line for line in model.lines}


def _remember(draft: Draft[Model], told: dict[str, Any]) -> None:
    """Make the memo say this. The order of what is undone, and an upgrade's note, are not ours to change."""
    memo = draft.contents.memo
    ours = (key for key in memo | told if key not in ("undone", NOT_CHOSEN))
    news = {key: told.get(key) for key in ours if memo.get(key) != told.get(key)}
    if news:
        draft.do(remember(news))


def _announced(model: Model) -> dict[str, Any]:
    """What an answer leaves the banker knowing about the end."""
    phase = model.replay.phase
    if phase is Phase.PLAYING:
        return {"near": True} if model.replay.nearing else {}
    if phase is Phase.OVER:
        return {"phase": phase.value, "winners": list(model.score.winners)}
    return {"phase": phase.value}


BISTAND = GameType(BISTAND_BOOK, decide, lambda outcome: outcome.state, question)
BistandGame = OpenGame[Model, State, Outcome]
