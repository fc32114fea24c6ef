"""The names of the world's countries. They are the data's first line, so that no shape is read for them."""

import json
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from bistand_sheet.text.matching import spellings

DATA = Path(__file__).with_name("world.jsonl")
CONGO = ("Kongo", "Congo")  # is either of two countries, and so has no code
_SMALL_WORDS = {"the", "of", "and", "den", "og"}


@cache
def every_name() -> dict[str, list[str]]:
    """By ISO code: the Norwegian name, the English one, and then any variants."""
    with DATA.open(encoding="utf-8") as lines:
        return dict(json.loads(lines.readline()))


def _keys(name: str) -> list[str]:
    """Its words in alphabetical order, so that `Korea, South` is `South Korea`."""
    ways = (sorted(re.findall(r"[^\s,.()]+", way)) for way in sorted(spellings(name)))
    return [" ".join(word for word in words if word not in _SMALL_WORDS) for words in ways]


@cache
def _codes() -> dict[str, str]:
    return {key: code for code, names in every_name().items() for name in names for key in _keys(name)}


def code_of(name: str) -> str | None:
    """The ISO code of the country with this name, in either language and on any keyboard."""
    return next((_codes()[key] for key in _keys(name) if key in _codes()), None)


def usual_names(name: str) -> tuple[str, ...]:
    """The Norwegian and the English name of the country, or none if it is made up."""
    if code := code_of(name):
        return tuple(every_name()[code][:2])
    return CONGO if name.title() in CONGO else ()


def same_country(name: str, others: Iterable[str]) -> str | None:
    """The one of `others` that is the same real country, as `Brasil` is for `Brazil`."""
    usual = usual_names(name)
    return next((other for other in others if usual and usual_names(other) == usual), None)
