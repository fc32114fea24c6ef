"""Bistandsspillet's forms: the moves, the end, and setting up."""

from collections.abc import Mapping
from random import Random

from bistand_sheet.answers import questions
from bistand_sheet.board import maps
from bistand_sheet.board.definition import Form
from bistand_sheet.board.fields import BadField, Fields, blaming, for_each
from bistand_sheet.game import moves, setting_up, shared_moves
from bistand_sheet.game.model import Bistand, BistandDraft
from bistand_sheet.importing.lists import read_list
from bistand_sheet.limits import MAX_AMOUNT
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.setup import DEFAULT_COUNTRIES, DICE_SUMS, SETTINGS, SHORT_GAME, Ratings
from bistand_sheet.storage.contents import Contents
from bistand_sheet.text import matching
from bistand_sheet.text.messages import joined, tr, tr_n

WAYS = ("up", "down")


def _card(draft: BistandDraft, form: Fields, before: int | None = None) -> None:
    moves.enter(draft, Action.PLAY, form["player"], form["country"], form["category"], before=before)


def _adjust(draft: BistandDraft, form: Fields) -> None:
    with blaming("value"):
        value = f"{form.signed('value'):+}" if form["how"] in WAYS else matching.rating(form["value"])
    moves.adjust(draft, form["country"], form["category"], value)
    if draft.done[-1].kind == "rated":
        _two_dice(form, "value")


def _fix(draft: BistandDraft, form: Fields) -> None:
    value = form.signed("value") if form["how"] in WAYS else form.get("value")
    moves.fix(draft, form.number("entry"), form.get("player"), form.get("country"), form.get("category"), value)


# Loans


def _loan(draft: BistandDraft, form: Fields) -> None:
    with blaming("value"):
        moves.enter(draft, Action.LOAN, form["player"], value=form.amount("value"))


def _repay_all(draft: BistandDraft, form: Fields) -> None:
    player = draft.model.player(form["player"])
    debt = draft.model.players[player].debt
    if form["value"].strip() and (typed := form.number("value")) != debt:
        cause = tr("You have typed {typed:,}, but {player} owes {debt:,}.", typed=typed, player=player, debt=debt)
        cure = tr("Click Repay to pay what you typed, or empty the field to pay it all.")
        raise BadField("value", cause, cure)
    moves.enter(draft, Action.REPAY, player, value="all")


# The end. Its page is one form, so that no button leaves a typed count behind.


def _counts(draft: BistandDraft, form: Fields) -> None:
    def enter(player: str) -> None:
        if (count := form.up_to(MAX_AMOUNT, f"count-{player}")) is not None:
            moves.enter(draft, Action.COUNT, player, value=count)

    for_each(draft.model.players, enter)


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


# Setting up: the first page, the dice, and the Set-up tab


def _as_typed(form: Fields, offered: list[str], may_roll: bool) -> tuple[Contents, Mapping[str, Ratings], list[str]]:
    """The game that the first page describes, its list of countries, and what is to be said about that list."""
    names = form.names()
    rules = dict(SHORT_GAME if form["short"] else {}) | form.rules(SETTINGS, may_be_empty=True)
    with blaming("lucky"):
        lucky = setting_up.lucky_number(form["lucky"]) if form["lucky"].strip() else None
    if lucky is not None and form["dice"] == "real":
        cause = tr("The lucky number rolls the dice for you.")
        raise BadField("lucky", cause, tr("Empty this field if you want to roll real dice."))
    seats = [(name, None) for name in names.values()]
    starter = _starter(form, names)
    blank = form["dice"] == "real" or (lucky is None and not may_roll)
    with blaming("countries"):
        countries, notices = read_list(form["countries"], offered)
        contents = setting_up.new_game(seats, countries, rules, blank=blank, lucky=lucky, starter=starter)
    return contents, countries, notices


def planned(form: Fields) -> Bistand:
    """With nothing left to chance, as the game that is started would get other rolls and another starter."""
    contents = _as_typed(form, list(DEFAULT_COUNTRIES), may_roll=False)[0]
    if not form["starter"]:
        contents.cells = {cell: value for cell, value in contents.cells.items() if not cell.endswith(".starts")}
    return Bistand(contents)


def new_game(last: Bistand | None, form: Fields) -> Contents:
    offered = list(last.ratings if last else DEFAULT_COUNTRIES)
    contents, countries, notices = _as_typed(form, offered, may_roll=True)
    question = questions.BEFORE_A_NEW_GAME if last else []
    has_ratings = any(rating is not None for each in countries.values() for rating in each.values())
    if has_ratings:
        notices = [tr("The start ratings are taken from your list."), *notices]
    if list(countries) != offered or notices:
        title = tr_n("Start with this country?", "Start with these {count} countries?", count=len(countries))
        question = [title, joined(countries, " · "), *notices, *question[1:]]
    form.confirm(question)
    return contents


def _starter(form: Fields, names: Mapping[str, str]) -> str | None:
    if not form["starter"]:
        return Random().choice(list(names.values())) if names else None
    if form["starter"] not in names:
        raise BadField(f"player-{form['starter']}", tr("Type the name of the player who starts."))
    return names[form["starter"]]


def _dice(draft: BistandDraft, form: Fields) -> None:
    state = draft.model
    boxes = {f"{key}-{country}": (country, key) for country, ratings in state.ratings.items() for key in ratings}

    def rate(field: str) -> None:
        country, category = boxes[field]
        typed, saved = form[field].strip(), state.start_ratings[country][category]
        if typed == ("" if saved is None else str(saved)):
            return
        if not state.may_rate(country, category):
            raise BadField(field, tr("A start rating cannot be changed after the first card."))
        setting_up.rate(draft, country, category, _two_dice(form, field) if typed else None)

    for_each((field for field in boxes if field in form), rate)
    if form["roll"]:
        setting_up.roll(draft, Random())


def _two_dice(form: Fields, field: str) -> int:
    if not (matching.is_number(form[field]) and form.number(field) in DICE_SUMS):
        raise BadField(field, tr("Two dice give 2 to 12."))
    return form.number(field)


def _seat(draft: BistandDraft, form: Fields) -> None:
    name = draft.model.player(form["player"])  # or else `player` would add one
    setting_up.player(draft, name, focus=form.get("focus"), city=form.get("city"), rename=form.get("name"))


FORMS: dict[str, Form[Bistand]] = {
    "play": _card,
    "forgotten": lambda draft, form: _card(draft, form, before=form.number("entry")),
    "adjust": _adjust,
    "award": lambda draft, form: moves.enter(draft, Action.AWARD, form["player"], value=form.signed("value")),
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
    "dice": _dice,
    "rules": lambda draft, form: shared_moves.set_rules(draft, form.rules(SETTINGS)),
    "join": lambda draft, form: setting_up.player(draft, matching.new_name(form["name"], draft.model.players)),
    "seat": _seat,
    "no-focus": lambda draft, form: setting_up.decline_focus(draft, form["player"]),
    "starter": lambda draft, form: setting_up.set_starter(draft, form["player"]),
    "remove-player": lambda draft, form: setting_up.remove_player(draft, form["player"]),
    "tap-country": maps.tap,
    "add-country": lambda draft, form: setting_up.add_country(draft, form["name"]),
    "rename-country": lambda draft, form: setting_up.country(draft, form["country"], rename=form["name"]),
    "remove-country": lambda draft, form: setting_up.remove_country(draft, form["country"]),
}
