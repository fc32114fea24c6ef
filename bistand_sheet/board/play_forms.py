"""Bistandsspillet's forms that write in the log: from their fields to the plans of one change."""

from bistand_sheet.answers import prompts, reference
from bistand_sheet.board.definition import Form
from bistand_sheet.board.fields import BadField, Fields, blaming
from bistand_sheet.game import moves
from bistand_sheet.game.state import State
from bistand_sheet.rules import naming
from bistand_sheet.rules.entries import VALUE_RANGE, Action
from bistand_sheet.storage.planning import Planner
from bistand_sheet.text import matching
from bistand_sheet.text.messages import Message, joined, tr
from bistand_sheet.workbook.model import Model

Plans = list[Planner[Model]]


def _card(form: Fields, before: int | None = None) -> Plans:
    return [moves.enter(Action.PLAY, form["player"], form["country"], form["category"], before=before)]


def _adjust(state: State, form: Fields) -> Plans:
    value: int | str
    match form["how"]:
        case "up":
            value = f"+{form.amount('value')}"
        case "down":
            value = f"-{form.amount('value')}"
        case _:
            with blaming("value"):
                value = matching.rating(form["value"])
    return [moves.adjust(form["country"], form["category"], value)]


def _award(state: State, form: Fields) -> Plans:
    count = form.amount("value")
    return [moves.enter(Action.AWARD, form["player"], value=-count if form["how"] == "down" else count)]


def _fix(state: State, form: Fields) -> Plans:
    changed = {name: form.get(name) for name in ("player", "country", "category", "value")}
    return [moves.fix(form.number("entry"), **changed)]


# Loans


def _loan(state: State, form: Fields) -> Plans:
    """A refusal gives both limits, so that the next try does not run into the other."""
    player, dollars = naming.player(form["player"], state.players), form.amount("value")
    least, most = state._allowed[player].borrow or (0, 0)
    if not least <= dollars <= most and state._lends and state.players[player].place:
        is_guess = any(reference.is_guess(state.rules, key) for key in ("loan_ceiling", "loan_step"))
        guessed = tr("The rulebook lacks the limits, so they are our guess.") if is_guess else ""
        cause = joined((prompts.may_borrow(state, player), guessed))
        raise BadField("value", Message(cause, tr("You can change that under Set-up.")))
    return [moves.enter(Action.LOAN, player, value=dollars)]


def _repay_all(state: State, form: Fields) -> Plans:
    player = naming.player(form["player"], state.players)
    debt = state.players[player].debt
    if form["value"].strip() and form.number("value") != debt:
        cause = tr(
            "You have typed {typed:,}, but {player} owes {debt:,}.",
            typed=form.number("value"),
            player=player,
            debt=debt,
        )
        raise BadField(
            "value", Message(cause, tr("Click Repay to pay what you typed, or empty the field to pay it all."))
        )
    return [moves.enter(Action.REPAY, player, value="all")]


# The end. Its page is one form, so that no button leaves a typed count behind.


def _counts(state: State, form: Fields) -> Plans:
    plans, (lowest, highest) = [], VALUE_RANGE[Action.COUNT]
    for player in state.players:
        field = f"count-{player}"
        if not form[field].strip():
            continue
        if not lowest <= form.number(field) <= highest:
            raise BadField(field, tr("Type a whole number from 0 to {highest:,}.", highest=highest))
        plans.append(moves.enter(Action.COUNT, player, value=form.number(field)))
    return plans


def _after_the_counts(action: Action, value: str | None = None) -> Form[State, Model]:
    return lambda state, form: [*_counts(state, form), moves.enter(action, form.get("player"), value=value)]


def _finish(state: State, form: Fields) -> Plans:
    choices = {player: form[f"debt-{player}"] for player in state._debtors}
    for player, choice in choices.items():
        if choice not in ("repay", state.rules.debt_at_finish):
            raise BadField(f"debt-{player}", tr("First choose what happens to the loan of {player}.", player=player))
    repaying = [player for player, choice in choices.items() if choice == "repay"]
    return [*_counts(state, form), *moves.bell(repaying)]


FORMS: dict[str, Form[State, Model]] = {
    "play": lambda state, form: _card(form),
    "forgotten": lambda state, form: _card(form, before=form.number("entry")),
    "adjust": _adjust,
    "award": _award,
    "undo": lambda state, form: [moves.undo(form.number("entry"))],
    "redo": lambda state, form: [moves.redo(form.number("entry"))],
    "fix": _fix,
    "loan": _loan,
    "repay": lambda state, form: [moves.enter(Action.REPAY, form["player"], value=form.amount("value"))],
    "repay-all": _repay_all,
    "counts": _counts,
    "clear-debt": _after_the_counts(Action.REPAY, "all"),
    "endphase": _after_the_counts(Action.ENDPHASE),
    "home": _after_the_counts(Action.HOME),
    "out": _after_the_counts(Action.OUT),
    "finish": _finish,
}
