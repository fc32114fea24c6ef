"""The question that the game is about: did aid go where the need was greatest?"""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import Any, NamedTuple

from bistand_sheet.game.state import State
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.setup import CATEGORIES

Data = dict[str, Any]  # a part of a report's JSON

FEWEST_CARDS = 10  # for a verdict
MARGIN = 0.1  # by which the cards' share must differ from an even spread's


class Need(NamedTuple):
    """One country's need in one category, in one game."""

    country: str
    category: str
    start: int
    great_from: int | None  # the game's lowest rating that counts as a great need
    cards: int
    well_aimed: int  # the cards that were played while the need was great


def needs(state: State) -> list[Need]:
    starts = {
        (country, key): rating
        for country, ratings in state.start_ratings.items()
        for key, rating in ratings.items()
        if rating is not None
    }
    great_from = _great_from(sorted(starts.values()))
    plays = [entry for entry in state.log if entry.counts and entry.action is Action.PLAY]
    cards = Counter((play.country, play.category) for play in plays)
    aimed = Counter((play.country, play.category) for play in plays if _is_great(play.before, great_from))
    return [Need(*place, start, great_from, cards[place], aimed[place]) for place, start in starts.items()]


def _great_from(ratings: Sequence[int]) -> int | None:
    """The lowest rating of the top quarter of these sorted ratings, or None if all are the same."""
    top_quarter = ratings[len(ratings) * 3 // 4 :]
    return next((rating for rating in top_quarter if rating > ratings[0]), None)


def _is_great(rating: int | None, great_from: int | None) -> bool:
    return rating is not None and great_from is not None and rating >= great_from


def aim(needs: Sequence[Need]) -> Data:
    """The JSON for the needs of one game, or of several."""
    cards, well_aimed = sum(need.cards for need in needs), sum(need.well_aimed for need in needs)
    limits = {need.great_from for need in needs}
    share = well_aimed / cards if cards else None
    even = fmean(_is_great(need.start, need.great_from) for need in needs) if needs else None
    countries: dict[str, list[Need]] = {}
    for need in needs:
        countries.setdefault(need.country, []).append(need)
    neediest_first = sorted(countries, key=lambda name: -fmean(need.start for need in countries[name]))
    return {
        "great_from": limits.pop() if len(limits) == 1 else None,
        "cards": cards,
        "well_aimed": well_aimed,
        "share": share,
        "even_share": even,
        "verdict": _verdict(share, even) if cards >= FEWEST_CARDS else None,
        "categories": _by_category(needs),
        "countries": {name: _country(countries[name]) for name in neediest_first},
    }


def aim_of_all(states: Iterable[State]) -> Data:
    """The JSON for several games together. One where no card has been played is left out."""
    games = [needs(state) for state in states]
    played = [game for game in games if any(need.cards for need in game)]
    return aim([need for game in played for need in game])


def best_aimed_first(games: Iterable[Data]) -> list[Data]:
    """The games of a report. Those where no card has been played come last."""
    return sorted(games, key=lambda game: (game["need"]["share"] or 0, game["cards"] > 0), reverse=True)


def _verdict(share: float | None, even: float | None) -> str | None:
    if share is None or not even:
        return None
    if round(abs(share - even), 9) <= MARGIN:  # in floats, 0.4 - 0.3 is more than 0.1
        return "chance"
    return "yes" if share > even else "no"


def _country(needs: Sequence[Need]) -> Data:
    return _summed(needs) | {"categories": _by_category(needs)}


def _by_category(needs: Sequence[Need]) -> dict[str, Data]:
    return {key: _summed([need for need in needs if need.category == key]) for key in CATEGORIES}


def _summed(needs: Sequence[Need]) -> Data:
    return {
        "need": fmean(need.start for need in needs) if needs else None,
        "cards": sum(need.cards for need in needs),
        "well_aimed": sum(need.well_aimed for need in needs),
    }
