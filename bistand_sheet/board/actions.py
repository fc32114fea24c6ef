"""From a form's fields to a call on the game."""

import re
from collections.abc import Callable, Container
from random import Random

from bistand_sheet.answers import prompts
from bistand_sheet.board.fields import Fields, blaming
from bistand_sheet.game.asking import AskingGame, WouldEnd
from bistand_sheet.game.state import Outcome
from bistand_sheet.house_rules import understand_rules
from bistand_sheet.limits import MAX_PLAYERS
from bistand_sheet.rules import naming
from bistand_sheet.rules.setup import SETTINGS
from bistand_sheet.text import matching

Action = Callable[[AskingGame, Fields], Outcome | None]


def _careful(action: Action) -> Action:
    """It asks before it begins the end phase or ends the game."""
    return lambda game, form: action(game if form["sure"] else game.asking(), form)


def _start(game: AskingGame, form: Fields) -> None:
    seats: dict[str, str] = {}
    for seat in map(str, range(MAX_PLAYERS)):
        if name := form[f"player-{seat}"].strip():
            with blaming(f"player-{seat}"):
                seats[seat] = matching.new_name(name, seats.values())
    rules = {key: form[key] for key in SETTINGS if form[key].strip()}
    for key, value in rules.items():
        with blaming(key):
            understand_rules({key: value}, SETTINGS)
    countries = _countries(form["countries"], game.state().ratings if form["revision"] else ())
    players, blank = [(name, None) for name in seats.values()], form["dice"] == "real"
    with blaming("countries"):
        if form["revision"]:
            form.confirm(prompts.before_a_new_game())
            game.rematch(players, countries, rules, blank=blank)
        else:
            game.start(players, countries, rules, blank=blank)
    if seats:
        _go_on(game).set_starter(seats.get(form["starter"]) or Random().choice(list(seats.values())))


def _countries(text: str, known: Container[str]) -> list[str]:
    """On lines of their own or with commas between. A name that the game has already may hold a comma."""
    names = (name for line in text.splitlines() for name in ([line] if line in known else re.split("[,;\t]", line)))
    return [name for name in names if name.strip()]


def _go_on(game: AskingGame) -> AskingGame:
    """For the next of several changes that one form makes."""
    return game.at(game.look()[1])


def _rematch(game: AskingGame, form: Fields) -> None:
    form.confirm(prompts.before_a_new_game())
    game.rematch()


def _dice(game: AskingGame, form: Fields) -> None:
    typed = []
    for country, ratings in game.state().start_ratings.items():
        for category, rating in ratings.items():
            field = f"{category}-{country}"
            if rating is None and form[field].strip():
                with blaming(field):
                    typed.append((country, category, matching.rating(form[field])))
    for country, category, rating in typed:
        game.adjust(country, category, rating)
        game = _go_on(game)
    if form["roll"]:
        game.roll()


def _join(game: AskingGame, form: Fields) -> Outcome:
    return game.player(matching.new_name(form["name"], game.state().players))


def _seat(game: AskingGame, form: Fields) -> Outcome:
    name = naming.player(form["player"], game.state().players)  # or else `player` would add one
    return game.player(name, focus=form.get("focus"), city=form.get("city"), rename=form.get("name"))


def _play(game: AskingGame, form: Fields) -> Outcome:
    """A card is on the table already, so it asks first only if it would raise a loan."""
    card = (form["country"], form["category"], form["player"])
    if not form["sure"]:
        try:
            return game.asking().play(*card)
        except WouldEnd as end:
            if end.after._debtors != end.before._debtors:
                raise
    return game.play(*card)


def _adjust(game: AskingGame, form: Fields) -> Outcome:
    number = form.number("value")
    with blaming("value"):
        value = {"up": f"{number:+}", "down": f"-{abs(number)}"}.get(form["how"]) or matching.rating(number)
    return game.adjust(form["country"], form["category"], value)


def _award(game: AskingGame, form: Fields) -> Outcome:
    number = form.number("value")
    return game.award(form["player"], -abs(number) if form["how"] == "down" else number)


def _out(game: AskingGame, form: Fields) -> Outcome:
    form.confirm(prompts.before_out(form["player"]))
    return game.out(form["player"])


def _fix(game: AskingGame, form: Fields) -> Outcome:
    changed = {name: form.get(name) for name in ("player", "country", "category", "value")}
    return game.fix(form.number("entry"), **changed)


def _forgotten(game: AskingGame, form: Fields) -> Outcome:
    return game.play(form["country"], form["category"], form["player"], before=form.number("entry"))


_MAY_END: dict[str, Action] = {
    "adjust": _adjust,
    "award": _award,
    "endphase": lambda game, form: game.endphase(),
    "home": lambda game, form: game.home(form["player"]),
    "out": _out,
    "finish": lambda game, form: game.finish(),
    "undo": lambda game, form: game.undo(form.number("entry")),
    "redo": lambda game, form: game.redo(form.number("entry")),
    "fix": _fix,
    "forgotten": _forgotten,
    "rules": lambda game, form: game.set_rules({key: form[key] for key in SETTINGS if key in form}),
    "remove-player": lambda game, form: game.remove_player(form["player"]),
}
ACTIONS: dict[str, Action] = {name: _careful(action) for name, action in _MAY_END.items()} | {
    "play": _play,
    "loan": lambda game, form: game.loan(form["player"], form["value"]),
    "repay": lambda game, form: game.repay(form["player"], form["value"]),
    "repay-all": lambda game, form: game.repay(form["player"]),
    "count": lambda game, form: game.count(form["player"], form["value"]),
    "start": _start,
    "rematch": _rematch,
    "dice": _dice,
    "join": _join,
    "seat": _seat,
    "starter": lambda game, form: game.set_starter(form["player"]),
    "add-country": lambda game, form: game.country(form["name"]),
    "rename-country": lambda game, form: game.country(form["country"], rename=form["name"]),
    "remove-country": lambda game, form: game.remove_country(form["country"]),
}
