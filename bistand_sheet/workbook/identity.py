"""Knowing a game again in a file that has no id, such as a copy of the template."""

from typing import Any

from bistand_sheet.rules.replay import Phase
from bistand_sheet.storage.contents import Contents, derived_id
from bistand_sheet.storage.format import EarlierGame
from bistand_sheet.workbook.model import Model
from bistand_sheet.workbook.setup import understand

MOST_CORRECTED = 4  # start ratings, which is also what a corrected name of a country comes to
LUCKY_HOURS = 12

Fingerprint = dict[str, Any]


def fingerprint(contents: Contents) -> Fingerprint:
    setup = understand(contents).setup
    ratings = {name: list(ratings.values()) for name, ratings in setup.countries.items()}
    return {"ratings": ratings, "players": sorted(name.lower() for name in setup.players)}


def continues(contents: Contents, earlier: EarlierGame) -> bool:
    if earlier.is_unwritten and not (earlier.last_fingerprint and _rated(earlier.last_fingerprint)):
        return True  # it was begun on a blank file, and no write has yet been able to give that an id
    seating, now = understand(contents), fingerprint(contents)
    if derived_id(seating.setup.countries) in earlier.fingerprints:  # the fingerprint of format 1
        return True
    alike = [then for then in earlier.fingerprints if isinstance(then, dict) and _has_ratings_of(now, then)]
    if not (alike and seating.rolled):
        return bool(alike)
    # People reuse a lucky number. Changes that still wait are given up only on two signs of that.
    signs = (
        Model(earlier.contents).replay.phase is Phase.OVER,
        all(then["players"] != now["players"] for then in alike),
        earlier.idle_hours > LUCKY_HOURS,
    )
    return sum(signs) < (2 if earlier.is_unwritten else 1)


def _rated(fingerprint: Fingerprint) -> set[tuple[str, int, int]]:
    rows = fingerprint["ratings"].items()
    return {(name, at, rating) for name, ratings in rows for at, rating in enumerate(ratings) if rating is not None}


def _has_ratings_of(now: Fingerprint, then: Fingerprint) -> bool:
    """All of them, but for a few corrections. It may have more."""
    old = _rated(then)
    return bool(old) and len(old - _rated(now)) <= min(MOST_CORRECTED, len(old) // 4)
