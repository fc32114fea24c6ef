"""The question that the game is about, in figures and in sentences: did aid go where the need was greatest?

The share of cards that met a great need is set beside the share of start ratings that were great. It is a rule of
thumb, and no test of significance: great needs get fewer as they are met, so a long game scores lower.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from bistand_sheet.answers.data import Data
from bistand_sheet.game.model import Bistand
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.text.messages import joined, spaced, tr, tr_n

FEWEST_CARDS = 10  # for a verdict
MARGIN = 0.1  # by which the cards' share must differ from an even spread's
QUESTION = tr("Did aid go where the need was greatest?")
HEADERS = (tr("Cards played"), tr("Countries with no help"), tr("Dollars borrowed"))  # over `row`
VERDICTS = {
    "yes": tr("Yes."),
    "chance": tr("No more than by chance."),
    "no": tr("No, it went elsewhere."),
    None: tr("It is too early to tell."),
}


class Need(NamedTuple):
    """One country's need in one category, in one game."""

    country: str
    category: str
    start: int
    great_from: int | None  # the game's lowest rating that counts as a great need
    cards: int
    well_aimed: int  # the cards that were played while the need was great


def figures(state: Bistand) -> Data:
    """A game's figures, as every report has them in its JSON. They name no player."""
    plays = state.entries(Action.PLAY)
    helped = {play.country for play in plays}
    return {
        "phase": state.phase,
        "cards": len(plays),
        "paid_out": state.rules.certificates - state.certificates_left,
        "borrowed": sum(loan.value or 0 for loan in state.entries(Action.LOAN)),
        "not_helped": [name for name in state.ratings if name not in helped],
        "need": aim([state]),
    }


def row(game: Data) -> tuple[object, ...]:
    """Those of a game's figures that a class writes on the blackboard."""
    return game["cards"], len(game["not_helped"]), spaced(game["borrowed"])


def aim(states: Iterable[Bistand]) -> Data:
    """How well the cards of these games met the need."""
    needs = [need for state in states for need in _needs(state)]
    cards, well_aimed = sum(need.cards for need in needs), sum(need.well_aimed for need in needs)
    limits = {need.great_from for need in needs}
    share = well_aimed / cards if cards else None
    even = fmean(_is_great(need.start, need.great_from) for need in needs) if needs else None
    countries: dict[str, list[Need]] = {}
    for need in needs:
        countries.setdefault(need.country, []).append(need)
    sums: Data = {name: _summed(own) | {"categories": _by_category(own)} for name, own in countries.items()}
    return {
        "great_from": limits.pop() if len(limits) == 1 else None,
        "cards": cards,
        "well_aimed": well_aimed,
        "share": share,
        "even_share": even,
        "verdict": _against_chance(well_aimed / cards - even) if cards >= FEWEST_CARDS and even else None,
        "categories": _by_category(needs),
        "countries": {name: sums[name] for name in sorted(sums, key=lambda name: -sums[name]["need"])},
    }


def _needs(state: Bistand) -> list[Need]:
    """A need is great from the lowest start rating of the top quarter, unless all are the same."""
    starts = {
        (country, key): rating
        for country, ratings in state.start_ratings.items()
        for key, rating in ratings.items()
        if rating is not None
    }
    ordered = sorted(starts.values())
    great_from = next((rating for rating in ordered[len(ordered) * 3 // 4 :] if rating > ordered[0]), None)
    plays = state.entries(Action.PLAY)
    cards = Counter((play.country, play.category) for play in plays)
    aimed = Counter((play.country, play.category) for play in plays if _is_great(play.before, great_from))
    return [Need(*where, start, great_from, cards[where], aimed[where]) for where, start in starts.items()]


def _is_great(rating: int | None, great_from: int | None) -> bool:
    return rating is not None and great_from is not None and rating >= great_from


def _against_chance(lead: float) -> str:
    if round(abs(lead), 9) <= MARGIN:  # in floats, 0.4 - 0.3 is more than 0.1
        return "chance"
    return "yes" if lead > 0 else "no"


def _by_category(needs: Sequence[Need]) -> dict[str, Data]:
    return {key: _summed([need for need in needs if need.category == key]) for key in CATEGORIES}


def _summed(needs: Sequence[Need]) -> Data:
    return {
        "need": fmean(need.start for need in needs) if needs else None,
        "cards": sum(need.cards for need in needs),
        "well_aimed": sum(need.well_aimed for need in needs),
    }


def percent(share: float | None) -> str:
    """A half goes up, as in the PDF."""
    return "–" if share is None else f"{int(share * 100 + 0.5)} %"


def verdict(need: Data) -> list[str]:
    """The answer to QUESTION, and then how it was found."""
    if not need["cards"]:
        return [tr("No card has been played.")]
    if not need["even_share"]:
        return [tr("The need was the same everywhere.")]
    aimed = tr_n(
        "{aimed} of {count} card ({share}) met a great need.",
        "{aimed} of {count} cards ({share}) met a great need.",
        count=need["cards"],
        aimed=need["well_aimed"],
        share=percent(need["share"]),
    )
    by_chance = tr("Had the cards been played at random, about {share} would have.", share=percent(need["even_share"]))
    return [joined([VERDICTS[need["verdict"]], aimed]), by_chance, great_need(need)]


def great_need(need: Data) -> str:
    """What counts as a great need. Games with different start ratings can have different limits."""
    if need["great_from"] is None:
        return tr("A great need is a rating in the top quarter of a game's start ratings.")
    return tr("A great need is a rating of {rating} or more when the card was played.", rating=need["great_from"])
