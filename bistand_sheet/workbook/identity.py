"""Knowing a game again in a file that has no id, such as a copy of the template."""

from typing import Any

from bistand_sheet.rules.replay import Phase
from bistand_sheet.storage.contents import Contents, derived_id
from bistand_sheet.storage.format import EarlierGame
from bistand_sheet.workbook.model import Model
from bistand_sheet.workbook.setup import understand

MOST_CORRECTED = 4  # start ratings, which is also what a corrected name of a country comes to
LONG_PAUSE = 12  # hours

Fingerprint = dict[str, Any]


def fingerprint(contents: Contents) -> Fingerprint:
    setup = understand(contents).setup
    ratings = {name: list(ratings.values()) for name, ratings in setup.countries.items()}
    return {"ratings": ratings, "players": sorted(name.lower() for name in setup.players)}


def continues(contents: Contents, earlier: EarlierGame) -> bool:
    had_ratings = earlier.last_fingerprint and _rated(earlier.last_fingerprint)
    if earlier.is_unwritten and not had_ratings:
        return True  # it was begun on a blank file, and no write has yet been able to give that an id
    seating, now = understand(contents), fingerprint(contents)
    if derived_id(seating.setup.countries) in earlier.fingerprints:  # the fingerprint of format 1
        return True
    alike = [then for then in earlier.fingerprints if isinstance(then, dict) and _has_ratings_of(now, then)]
    if not alike:
        return False
    if not seating.rolled:
        return True
    # People reuse a lucky number, so the same ratings are not enough.
    has_other_players = all(then["players"] != now["players"] for then in alike)
    return not looks_new(earlier, Model(earlier.contents).replay.phase is Phase.OVER, has_other_players)


def looks_new(earlier: EarlierGame, *signs: bool) -> bool:
    """Whether these signs and a long pause show a new game. Changes that still wait are given up only on two."""
    needed = 2 if earlier.is_unwritten else 1
    return sum(signs) + (earlier.idle_hours > LONG_PAUSE) >= needed


def _rated(fingerprint: Fingerprint) -> set[tuple[str, int, int]]:
    """Each start rating, with its country and the number of its category."""
    rows = fingerprint["ratings"].items()
    return {(name, at, rating) for name, ratings in rows for at, rating in enumerate(ratings) if rating is not None}


def _has_ratings_of(now: Fingerprint, then: Fingerprint) -> bool:
    """Whether `now` has every start rating that `then` had, but for a few corrections. It may have more."""
    old = _rated(then)
    return bool(old) and len(old - _rated(now)) <= min(MOST_CORRECTED, len(old) // 4)
