"""A game's countries on the world map, for screen and paper alike. The map is 1000 units wide."""

import json
import textwrap
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from bistand_sheet.world.names import DATA, code_of, every_name
from bistand_sheet.world.placing import Box, Point, Wish, place

FONT_SIZE = 18
PADDING = 5  # around a name
ICON = 22  # before a landmark's name
LONGEST_LINE = 15  # in letters
MOST_NAMED = 30  # with more countries, each gets a number
KEY = Box(290, 440, 790, 530)  # open sea, which is kept free for the map's key
LANDMARKS = {"IS": "fundraising", "NZ": "fundraising", "NL": "prison"}
# In bold type, as a share of the font's size. Another capital takes 0.7, and another letter 0.55.
LETTER_WIDTHS = dict.fromkeys("ijlI .,'’-()", 0.31) | dict.fromkeys("frt", 0.4) | dict.fromkeys("mwæMWÆ&", 0.9)


class Shapes(NamedTuple):
    size: tuple[int, int]
    cities: dict[str, Point]
    marks: dict[str, Point]  # by ISO code
    silhouette: str  # an SVG path
    outlines: dict[str, str]  # the same, by ISO code. A small island has none


class Label(NamedTuple):
    name: str
    kind: str  # "country", "city", or one of LANDMARKS
    code: str
    lines: list[str]  # the name as it is shown, or the country's number
    mark: Point
    box: Box
    end: Point  # of the line from the mark


class Chart(NamedTuple):
    countries: list[Label]
    landmarks: list[Label]
    unknown: list[str]  # the countries that the map does not have
    is_numbered: bool


@cache
def shapes() -> Shapes:
    return Shapes(**json.loads(DATA.read_bytes().splitlines()[1]))


def name_of(code: str, language: str) -> str:
    return every_name()[code][0 if language == "nb" else 1]


def chart(countries: Iterable[str], language: str = "nb", badge: int = 0) -> Chart:
    """`badge` is the room to keep for a figure before each country's name."""
    return _chart(tuple(countries), language, badge)


@lru_cache(maxsize=16)
def _chart(countries: tuple[str, ...], language: str, badge: int, is_numbered: bool = False) -> Chart:
    """The countries get numbers if there are too many, or no room for their names."""
    codes = {name: code for name in countries if (code := code_of(name))}
    is_numbered = is_numbered or len(codes) > MOST_NAMED
    world, rows = shapes(), []
    for number, (name, code) in enumerate(codes.items(), 1):
        lines = [str(number)] if is_numbered else textwrap.wrap(name, LONGEST_LINE, break_long_words=False)
        rows.append((name, "country", code, lines, _wish(world.marks[code], lines, 0 if is_numbered else badge)))
    for name, mark in world.cities.items():
        rows.append((name, "city", "", [name], _wish(mark, [name], 0)))
    for code, kind in LANDMARKS.items():
        name = name_of(code, language)
        rows.append((name, kind, code, [name], _wish(world.marks[code], [name], ICON)))
    spots = place([row[-1] for row in rows], Box(0, 0, *world.size).grown(-2), KEY)
    if not is_numbered and any(one.box.overlaps(other.box) for one, other in combinations(spots, 2)):
        return _chart(countries, language, badge, is_numbered=True)
    labels = [Label(*row[:-1], spot.mark, spot.box, spot.end) for row, spot in zip(rows, spots, strict=True)]
    unknown = [name for name in countries if name not in codes]
    return Chart(labels[: len(codes)], labels[len(codes) :], unknown, is_numbered)


def _wish(mark: Point, lines: list[str], badge: int) -> Wish:
    ems = max(sum(LETTER_WIDTHS.get(letter, 0.7 if letter.isupper() else 0.55) for letter in line) for line in lines)
    height = len(lines) * FONT_SIZE + 2 * PADDING - 2
    return Wish((mark[0], mark[1]), max(height, badge + ems * FONT_SIZE + 2 * PADDING), height)
