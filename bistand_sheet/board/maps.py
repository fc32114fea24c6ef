"""What the map's templates need besides the chart: each country's colour, and fitting a list by tapping."""

from bisect import bisect
from collections.abc import Iterable, Mapping
from math import ceil
from typing import NamedTuple

from bistand_sheet.board.fields import Fields
from bistand_sheet.game import setting_up
from bistand_sheet.game.model import Bistand, BistandDraft
from bistand_sheet.importing.lists import read_list
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.prices import payout
from bistand_sheet.rules.setup import CATEGORIES, Ratings
from bistand_sheet.text.errors import GameError, NotUnderstood
from bistand_sheet.text.messages import tr
from bistand_sheet.world.chart import name_of, shapes
from bistand_sheet.world.names import code_of


def looks(state: Bistand, category: str | None) -> dict[str, str]:
    """Each country's classes: the band of its need, in one category or on average, and its player's colour."""
    seats = {player.focus: f" owned seat-{seat}" for seat, player in enumerate(state.players.values())}
    found = {}
    for country, ratings in state.ratings.items():
        need = (ratings[category] if category else state.average(country)) or 0
        whole = ceil(need) if need < 1 else int(need)  # only no need at all is white
        found[country] = f"pays-{payout(whole)}{seats.get(country, '')}"
    return found


def cards_played(state: Bistand) -> dict[str, int]:
    plays = state.entries(Action.PLAY)
    return {country: sum(play.country == country for play in plays) for country in state.ratings}


def aid(cards: Mapping[str, int]) -> dict[str, str]:
    """Each country's class after the game: no card, one, a few, or many."""
    return {name: f"aid-{bisect((1, 2, 4), count)}" for name, count in cards.items()}


class Fitted(NamedTuple):
    countries: list[str]
    text: str  # for the field
    said: list[str]


def as_text(countries: Mapping[str, Ratings]) -> str:
    """What `read_list` reads back: a list of names, or a table if any has a rating."""
    if all(rating is None for ratings in countries.values() for rating in ratings.values()):
        return ("\n" if any("," in name for name in countries) else ", ").join(countries)
    rows = [["Land", *CATEGORIES.values()]]
    for name, ratings in countries.items():
        rows.append([name, *("" if ratings.get(key) is None else str(ratings[key]) for key in CATEGORIES)])
    return "\n".join("\t".join(row) for row in rows)


def fit(text: str, offered: list[str], tapped: str, language: str) -> Fitted:
    """The typed list, with the country whose code is `tapped` put in or taken out. A faulty list is left alone."""
    try:
        countries, notices = read_list(text, offered) if text.strip() else ({}, [])
    except GameError as error:
        return Fitted([], text, [error.message])
    if tapped not in shapes().marks:
        return Fitted(list(countries), text, notices)
    if name := _named(tapped, countries):
        del countries[name]
        said = tr("{country} is taken away.", country=name)
    else:
        name = name_of(tapped, language)
        was_sorted = list(countries) == sorted(countries, key=str.casefold)
        countries[name] = {}
        if was_sorted:
            countries = {name: countries[name] for name in sorted(countries, key=str.casefold)}
        said = tr("{country} is put in.", country=name)
    return Fitted(list(countries), as_text(countries), [said, *notices])


def tap(draft: BistandDraft, form: Fields) -> None:
    """The same, in a game that is under way."""
    if form["code"] not in shapes().marks:
        raise NotUnderstood(tr("There is no country '{text}'.", text=form["code"]))
    if name := _named(form["code"], draft.model.ratings):
        setting_up.remove_country(draft, name)
    else:
        setting_up.add_country(draft, name_of(form["code"], form["names"]))


def _named(code: str, countries: Iterable[str]) -> str | None:
    return next((name for name in countries if code_of(name) == code), None)
