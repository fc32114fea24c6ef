"""The names of the world's countries. They are the data's first line, so that no shape is read for them."""

import json
from functools import cache
from pathlib import Path

from bistand_sheet.text.matching import spellings

DATA = Path(__file__).with_name("world.jsonl")


@cache
def every_name() -> dict[str, list[str]]:
    """By ISO code: the Norwegian name, the English one, and then any variants."""
    with DATA.open(encoding="utf-8") as lines:
        return dict(json.loads(lines.readline()))


@cache
def _codes() -> dict[str, str]:
    return {way: code for code, names in every_name().items() for name in names for way in spellings(name)}


def code_of(name: str) -> str | None:
    """The ISO code of the country with this name, in either language and on any keyboard."""
    return next((_codes()[way] for way in sorted(spellings(name)) if way in _codes()), None)
