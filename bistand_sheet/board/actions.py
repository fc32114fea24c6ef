"""From the fields of Bistandsspillet's forms to the plans of a change."""

from random import Random

from bistand_sheet.answers import prompts
from bistand_sheet.board.definition import Form
from bistand_sheet.board.fields import Fields, blaming
from bistand_sheet.game import moves, setting_up
from bistand_sheet.game.state import State
from bistand_sheet.house_rules import understand_rules
from bistand_sheet.importing.lists import read_list
from bistand_sheet.limits import MAX_PLAYERS
from bistand_sheet.rules import naming
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.setup import SETTINGS
from bistand_sheet.storage.contents import Contents
from bistand_sheet.storage.planning import Planner
from bistand_sheet.text import matching
from bistand_sheet.workbook.layout import PLAYERS
from bistand_sheet.workbook.model import Model

Plans = list[Planner[Model]]


def new_game(last: State | None, form: Fields) -> Contents:
    seats: dict[str, str] = {}
    for seat in map(str, range(MAX_PLAYERS)):
        if name := form[f"player-{seat}"].strip():
            with blaming(f"player-{seat}"):
                seats[seat] = matching.new_name(name, seats.values())
    rules = {key: form[key] for key in SETTINGS if form[key].strip()}
    for key, value in rules.items():
        with blaming(key):
            understand_rules({key: value}, SETTINGS)
    with blaming("countries"):
        countries, _ = read_list(form["countries"], last.ratings if last else ())
        players = [(name, None) for name in seats.values()]
        contents = setting_up.new_game(players, countries, rules, blank=form["dice"] == "real")
    if seats:
        starter = seats.get(form["starter"]) or Random().choice(list(seats.values()))
        for slot, name in enumerate(seats.values(), 1):
            contents.cells.pop(PLAYERS.cell(slot, "starts"), None)
            if name == starter:
                contents.cells[PLAYERS.cell(slot, "starts")] = "x"
    if last:
        form.confirm(prompts.before_a_new_game())
    return contents


def _dice(state: State, form: Fields) -> Plans:
    plans = []
    for country, ratings in state.start_ratings.items():
        for category, rating in ratings.items():
            field = f"{category}-{country}"
            if rating is None and form[field].strip():
                with blaming(field):
                    plans.append(moves.adjust(country, category, matching.rating(form[field])))
    return [*plans, setting_up.roll(Random())] if form["roll"] else plans


def _seat(state: State, form: Fields) -> Plans:
    name = naming.player(form["player"], state.players)  # or else `player` would add one
    return [setting_up.player(name, focus=form.get("focus"), city=form.get("city"), rename=form.get("name"))]


def _adjust(state: State, form: Fields) -> Plans:
    number = form.number("value")
    with blaming("value"):
        value = {"up": f"{number:+}", "down": f"-{abs(number)}"}.get(form["how"]) or matching.rating(number)
    return [moves.adjust(form["country"], form["category"], value)]


def _award(state: State, form: Fields) -> Plans:
    number = form.number("value")
    return [moves.enter(Action.AWARD, form["player"], value=-abs(number) if form["how"] == "down" else number)]


def _fix(state: State, form: Fields) -> Plans:
    changed = {name: form.get(name) for name in ("player", "country", "category", "value")}
    return [moves.fix(form.number("entry"), **changed)]


def _card(form: Fields, before: int | None = None) -> Plans:
    return [moves.enter(Action.PLAY, form["player"], form["country"], form["category"], before=before)]


FORMS: dict[str, Form[State, Model]] = {
    "play": lambda state, form: _card(form),
    "forgotten": lambda state, form: _card(form, before=form.number("entry")),
    "adjust": _adjust,
    "award": _award,
    "loan": lambda state, form: [moves.enter(Action.LOAN, form["player"], value=form["value"])],
    "repay": lambda state, form: [moves.enter(Action.REPAY, form["player"], value=form["value"])],
    "repay-all": lambda state, form: [moves.enter(Action.REPAY, form["player"], value="all")],
    "count": lambda state, form: [moves.enter(Action.COUNT, form["player"], value=form["value"])],
    "endphase": lambda state, form: [moves.enter(Action.ENDPHASE)],
    "home": lambda state, form: [moves.enter(Action.HOME, form["player"])],
    "out": lambda state, form: [moves.enter(Action.OUT, form["player"])],
    "finish": lambda state, form: [moves.enter(Action.FINISH)],
    "undo": lambda state, form: [moves.undo(form.number("entry"))],
    "redo": lambda state, form: [moves.redo(form.number("entry"))],
    "fix": _fix,
    "dice": _dice,
    "rules": lambda state, form: [setting_up.set_rules({key: form[key] for key in SETTINGS if key in form})],
    "join": lambda state, form: [setting_up.player(matching.new_name(form["name"], state.players))],
    "seat": _seat,
    "starter": lambda state, form: [setting_up.set_starter(form["player"])],
    "remove-player": lambda state, form: [setting_up.remove_player(form["player"])],
    "add-country": lambda state, form: [setting_up.country(form["name"], dice=Random())],
    "rename-country": lambda state, form: [setting_up.country(form["country"], rename=form["name"])],
    "remove-country": lambda state, form: [setting_up.remove_country(form["country"])],
}
