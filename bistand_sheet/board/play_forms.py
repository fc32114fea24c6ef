"""Bistandsspillet's forms that write in the log."""

from bistand_sheet.answers import prompts, reference
from bistand_sheet.board.definition import Form
from bistand_sheet.board.fields import BadField, Fields, blaming
from bistand_sheet.game import moves
from bistand_sheet.game.model import Bistand, BistandDraft
from bistand_sheet.limits import MAX_AMOUNT
from bistand_sheet.rules.entries import Action
from bistand_sheet.text import matching
from bistand_sheet.text.messages import Message, joined, tr


def _card(draft: BistandDraft, form: Fields, before: int | None = None) -> None:
    moves.enter(draft, Action.PLAY, form["player"], form["country"], form["category"], before=before)


def _adjust(draft: BistandDraft, form: Fields) -> None:
    value: int | str
    match form["how"]:
        case "up":
            value = f"+{form.amount('value')}"
        case "down":
            value = f"-{form.amount('value')}"
        case _:
            with blaming("value"):
                value = matching.rating(form["value"])
    moves.adjust(draft, form["country"], form["category"], value)


def _award(draft: BistandDraft, form: Fields) -> None:
    count = form.amount("value")
    moves.enter(draft, Action.AWARD, form["player"], value=-count if form["how"] == "down" else count)


def _fix(draft: BistandDraft, form: Fields) -> None:
    changed = {name: form.get(name) for name in ("player", "country", "category", "value")}
    moves.fix(draft, form.number("entry"), **changed)


# Loans


def _loan(draft: BistandDraft, form: Fields) -> None:
    """A refusal gives both limits, so that the next try does not run into the other."""
    state = draft.model
    player, dollars = state.player(form["player"]), form.amount("value")
    least, most = state.allowed[player].borrow or (0, 0)
    if not least <= dollars <= most and state.lends and state.players[player].place:
        is_guess = any(reference.is_guess(state.rules, key) for key in ("loan_ceiling", "loan_step"))
        guessed = tr("The rulebook lacks the limits, so they are our guess.") if is_guess else ""
        cause = joined((prompts.may_borrow(state, player), guessed))
        raise BadField("value", Message(cause, tr("You can change that under Set-up.")))
    moves.enter(draft, Action.LOAN, player, value=dollars)


def _repay_all(draft: BistandDraft, form: Fields) -> None:
    player = draft.model.player(form["player"])
    debt = draft.model.players[player].debt
    if form["value"].strip() and (typed := form.number("value")) != debt:
        cause = tr("You have typed {typed:,}, but {player} owes {debt:,}.", typed=typed, player=player, debt=debt)
        cure = tr("Click Repay to pay what you typed, or empty the field to pay it all.")
        raise BadField("value", Message(cause, cure))
    moves.enter(draft, Action.REPAY, player, value="all")


# The end. Its page is one form, so that no button leaves a typed count behind.


def _counts(draft: BistandDraft, form: Fields) -> None:
    for player in draft.model.players:
        if (count := form.up_to(MAX_AMOUNT, f"count-{player}")) is not None:
            moves.enter(draft, Action.COUNT, player, value=count)


def _after_the_counts(action: Action, value: str | None = None) -> Form[Bistand]:
    def both(draft: BistandDraft, form: Fields) -> None:
        _counts(draft, form)
        moves.enter(draft, action, form.get("player"), value=value)

    return both


def _finish(draft: BistandDraft, form: Fields) -> None:
    choices = {player: form[f"debt-{player}"] for player in draft.model.debtors}
    for player, choice in choices.items():
        if choice not in ("repay", draft.model.rules.debt_at_finish):
            raise BadField(f"debt-{player}", tr("First choose what happens to the loan of {player}.", player=player))
    _counts(draft, form)
    moves.bell(draft, [player for player, choice in choices.items() if choice == "repay"])


FORMS: dict[str, Form[Bistand]] = {
    "play": _card,
    "forgotten": lambda draft, form: _card(draft, form, before=form.number("entry")),
    "adjust": _adjust,
    "award": _award,
    "fix": _fix,
    "loan": _loan,
    "repay": lambda draft, form: moves.enter(draft, Action.REPAY, form["player"], value=form.amount("value")),
    "repay-all": _repay_all,
    "counts": _counts,
    "clear-debt": _after_the_counts(Action.REPAY, "all"),
    "endphase": _after_the_counts(Action.ENDPHASE),
    "home": _after_the_counts(Action.HOME),
    "out": _after_the_counts(Action.OUT),
    "finish": _finish,
}
