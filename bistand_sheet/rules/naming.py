"""The game's names and words: what a typed one stands for, and how a sentence says it."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from bistand_sheet.rules.entries import Action, Entry
from bistand_sheet.rules.setup import CATEGORIES, CITIES
from bistand_sheet.text.matching import candidates, match, slips, starting
from bistand_sheet.text.messages import Command, bilingual, joined, tr, tr_n
from bistand_sheet.world.names import CONGO, code_of, usual_names

ENGLISH = {"ernaering": "Nutrition", "helse": "Health", "infrastruktur": "Infrastructure", "utdanning": "Education"}
CATEGORY_NAMES = {key: (title, title[0], ENGLISH[key]) for key, title in CATEGORIES.items()}
# Each category as a sentence names it.
CATEGORY_WORDS = {key: bilingual(key, title.lower()) for key, title in CATEGORIES.items()}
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


def category_word(category: str | None) -> str:
    return CATEGORY_WORDS.get(category or "", category or "")


@lru_cache(maxsize=4096)  # each change words every entry of the log again
def entry_words(entry: Entry) -> str:
    """`Bistand Brasil helse Trine`. As a plain string it is the same in any language, and may be stored."""
    return joined((entry.action or "?", entry.country, category_word(entry.category), entry.player, entry.value))


def entry_sentence(entry: Entry) -> str:
    """`Trine played helse in Brasil.`"""
    value = entry.value or 0
    facts = entry._asdict() | {"category": category_word(entry.category), "size": abs(value)}
    facts["certificates"] = tr_n("{count} certificate", "{count} certificates", count=abs(value))
    said = {
        Action.PLAY: tr("{player} played {category} in {country}.", **facts),
        Action.SET: tr("{country} {category} was set to {value}.", **facts),
        Action.ADJUST: tr("{country} {category} was raised by {size}.", **facts),
        Action.AWARD: tr("{player} got {certificates} from an action card.", **facts),
        Action.COUNT: tr("{player} counted {certificates}.", **facts),
        Action.LOAN: tr("{player} borrowed {size:,} dollars.", **facts),
        Action.REPAY: tr("{player} repaid {size:,} dollars.", **facts),
        Action.HOME: tr("{player} came home.", **facts),
        Action.OUT: tr("{player} went out.", **facts),
        Action.ENDPHASE: tr("The banker began the end phase."),
        Action.FINISH: tr("The banker finished the game."),
    }
    if value < 0:
        said[Action.ADJUST] = tr("{country} {category} was lowered by {size}.", **facts)
        said[Action.AWARD] = tr("{player} lost {certificates} to an action card.", **facts)
    if not entry.player:
        said[Action.PLAY] = tr("Someone played {category} in {country}.", **facts)
    return said[entry.action] if entry.action else entry_words(entry)
