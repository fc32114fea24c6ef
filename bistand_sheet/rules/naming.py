"""The game's names and words: what a typed one stands for."""

from collections.abc import Collection, Iterable

from bistand_sheet.rules.setup import CATEGORIES, CATEGORY_WORDS, CITIES, ENGLISH
from bistand_sheet.text.matching import candidates, match, slips, starting
from bistand_sheet.text.messages import Command, tr
from bistand_sheet.world.names import CONGO, code_of, usual_names

CATEGORY_NAMES = {key: (title, title[0], ENGLISH[key]) for key, title in CATEGORIES.items()}
GLOSSES = {"mat": "ernaering", "skole": "utdanning"}  # as the printouts explain them


def _as_a_name(text: str) -> str:
    return text.title() if text.islower() else text


def how_to_add_country(text: str) -> str:
    return tr(
        "If the board has it, {add} adds it, and {rename} puts it in place of one of ours.",
        add=Command("country", _as_a_name(text)),
        rename=Command("country", tr("OLD"), "--rename", _as_a_name(text)),
    )


def how_to_add_player(text: str) -> str:
    return tr("{add} adds one.", add=Command("player", _as_a_name(text)))


def other_names(text: str, countries: Collection[str]) -> dict[str, tuple[str, ...]]:
    """The names to try `text` on, beside the game's own. The world's are read only if none of those fits."""
    if candidates(text, countries):
        return {}
    if code := code_of(text):  # Dominica is not the start of the Dominican Republic
        return {name: (text,) for name in countries if code_of(name) == code}
    return {name: usual_names(name) + (CONGO if code_of(name) in ("CD", "CG") else ()) for name in countries}


def countries(text: str, names: Collection[str]) -> list[str]:
    """Those of the game's `names` that `text` can stand for."""
    return candidates(text, names, other_names(text, names))


def country(text: str, countries: Collection[str]) -> str:
    unknown = tr("There is no country '{text}'.", text=text)
    return match(text, countries, unknown, how_to_add_country(text), also=other_names(text, countries))


def categories(text: str) -> list[str]:
    """Those that `text` can stand for. A gloss needs three letters, so that `ma` and `s` stay the starts of names."""
    glosses = starting(text, GLOSSES) if len(text.strip()) >= 3 else []
    return [GLOSSES[word] for word in glosses] or candidates(text, CATEGORIES, CATEGORY_NAMES)


def is_like_a_category(text: str) -> bool:
    return bool(categories(text) or slips(text, CATEGORIES, CATEGORY_NAMES))


def category(text: str) -> str:
    if len(found := categories(text)) == 1:
        return found[0]
    unknown = tr("There is no category '{text}'.", text=text)
    return match(text, CATEGORIES, unknown, also=CATEGORY_NAMES, shown=CATEGORY_WORDS)


def player(text: str, players: Iterable[str]) -> str:
    return match(text, players, tr("There is no player '{text}'.", text=text), how_to_add_player(text))


def city(text: str) -> str:
    return match(text, CITIES, tr("There is no start city '{text}'.", text=text))
