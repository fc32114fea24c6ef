"""The warning that the end phase is near, so that loans can be repaid in time."""

from collections.abc import Mapping
from typing import NamedTuple

from bistand_sheet.rules.replay import Cause, Phase, Replay
from bistand_sheet.rules.setup import Ratings

NEAR_NEED, NEAR_CERTIFICATES, NEAR_CARDS = 3, 15, 3


class Nearing(NamedTuple):
    """What is running out, and how much is left of it. For a country, that is the sum of its ratings."""

    cause: Cause
    left: int
    country: str | None = None


def needs(countries: Mapping[str, Ratings]) -> dict[str, int]:
    """The sum of the ratings of each country that has all four."""
    rated = {name: ratings.values() for name, ratings in countries.items() if None not in ratings.values()}
    return {name: sum(filter(None, ratings)) for name, ratings in rated.items()}


def nearing(replay: Replay) -> list[Nearing]:
    if replay.phase is not Phase.PLAYING:
        return []
    signs = [Nearing(Cause.COUNTRY, need, name) for name, need in needs(replay.ratings).items() if need <= NEAR_NEED]
    if replay.certificates_left <= NEAR_CERTIFICATES:
        signs.append(Nearing(Cause.CERTIFICATES, replay.certificates_left))
    if (cards := sum(replay.cards_left.values())) <= NEAR_CARDS:
        signs.append(Nearing(Cause.CARDS, cards))
    return signs
