"""The game's names and words: what a typed one stands for, and how a sentence says it."""

from collections.abc import Iterable
from functools import lru_cache

from bistand_sheet.rules.entries import Entry
from bistand_sheet.rules.setup import CATEGORIES, CITIES
from bistand_sheet.text.matching import match
from bistand_sheet.text.messages import Command, bilingual, joined, tr

ENGLISH = {
    "ernaering": ("Nutrition",),
    "helse": ("Health",),
    "infrastruktur": ("Infrastructure",),
    "utdanning": ("Education",),
    "Brasil": ("Brazil",),
    "DR Kongo": ("DR Congo", "Kongo", "Congo"),
    "Etiopia": ("Ethiopia",),
    "Madagaskar": ("Madagascar",),
    "Mosambik": ("Mozambique",),
    "Sør-Sudan": ("South Sudan",),
}


def _as_a_name(text: str) -> str:
    return text.title() if text.islower() else text


def country(text: str, countries: Iterable[str]) -> str:
    name = _as_a_name(text)
    cure = tr(
        "If the board has it, {add} adds it, and {rename} puts it in place of one of ours.",
        add=Command("country", name),
        rename=Command("country", tr("OLD"), "--rename", name),
    )
    return match(text, countries, tr("There is no country '{text}'.", text=text), cure, also=ENGLISH)


CATEGORY_NAMES = {key: (title, title[0], *ENGLISH[key]) for key, title in CATEGORIES.items()}
# Each category as a sentence names it.
CATEGORY_WORDS = {key: bilingual(key, title.lower()) for key, title in CATEGORIES.items()}


def category(text: str) -> str:
    unknown = tr("There is no category '{text}'.", text=text)
    return match(text, CATEGORIES, unknown, also=CATEGORY_NAMES, shown=CATEGORY_WORDS)


def player(text: str, players: Iterable[str]) -> str:
    cure = tr("{add} adds one.", add=Command("player", _as_a_name(text)))
    return match(text, players, tr("There is no player '{text}'.", text=text), cure)


def city(text: str) -> str:
    return match(text, CITIES, tr("There is no start city '{text}'.", text=text))


def category_word(category: str | None) -> str:
    return CATEGORY_WORDS.get(category or "", category or "")


@lru_cache(maxsize=4096)  # each change words every entry of the log again
def entry_words(entry: Entry) -> str:
    """`Bistand Brasil helse Trine`. As a plain string it is the same in any language, and may be stored."""
    return joined((entry.action or "?", entry.country, category_word(entry.category), entry.player, entry.value))
