"""Making out what a banker types in a hurry: names, amounts and house rules. A typo is never guessed."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from bistand_sheet.errors import NotUnderstood, Refused
from bistand_sheet.house_rules import Settings
from bistand_sheet.limits import MAX_NAME
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.wording import argument, listed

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
_LONG = str.maketrans({"æ": "ae", "ø": "oe", "å": "aa"})
_BARE = str.maketrans({"æ": "a", "ø": "o", "đ": "d", "ŋ": "n", "ŧ": "t", "ł": "l", "’": "'", "-": " "})


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def same(one: str, other: str) -> bool:
    return tidy(one).casefold() == tidy(other).casefold()


@lru_cache(maxsize=1024)
def spellings(name: str) -> frozenset[str]:
    """The ways to type a name on any keyboard, in lower case."""
    plain = unicodedata.normalize("NFKC", tidy(name)).casefold()
    bare = (unicodedata.normalize("NFD", each.translate(_BARE)) for each in (plain, plain.translate(_LONG)))
    return frozenset("".join(letter for letter in each if not unicodedata.combining(letter)) for each in bare)


def candidates(text: str, names: Iterable[str], also: Mapping[str, Iterable[str]] = {}) -> list[str]:
    """The names that fit best: exactly, else in another spelling, else by their start."""
    names, typed = list(names), spellings(text)
    ways = {name: {way for each in (name, *also.get(name, ())) for way in spellings(each)} for name in names}
    tests: tuple[Callable[[str], object], ...] = (
        lambda name: same(name, text),
        lambda name: typed & spellings(name),
        lambda name: typed & ways[name],
        lambda name: any(way.startswith(start) for way in ways[name] for start in typed if start.strip()),
    )
    return next((found for test in tests if (found := list(filter(test, names)))), [])


def match(text: str, names: Iterable[str], what: str, cure: str = "", also: Mapping[str, Iterable[str]] = {}) -> str:
    """The one name that `text` stands for. `what` and `cure` are for the error."""
    names = list(names)
    found = candidates(text, names, also)
    if len(found) == 1:
        return found[0]
    if found:
        raise NotUnderstood(f"'{text}' could be {listed(found, 'or')}. Type more of the name.")
    from difflib import get_close_matches

    ways = {way: name for name in names for each in (name, *also.get(name, ())) for way in spellings(each)}
    typed = min(spellings(text))
    near = get_close_matches(typed, ways, cutoff=0.7) + [way for way in ways if typed and typed in way]
    if near:
        advice = f"Did you mean {listed(list(dict.fromkeys(ways[way] for way in near))[:3], 'or')}?"
    else:
        advice = f"Choose {listed(names, 'or')}." if 0 < len(names) <= 8 else ""
    raise NotUnderstood(" ".join(filter(None, (f"There is no {what} '{text}'.", advice, cure))))


def country(text: str, countries: Iterable[str]) -> str:
    return match(text, countries, "country", "`bistand-sheet show` lists them.", ENGLISH)


CATEGORY_NAMES = {key: (title, *ENGLISH[key]) for key, title in CATEGORIES.items()}


def category(text: str) -> str:
    return match(text, CATEGORIES, "category", also=CATEGORY_NAMES)


def player(text: str, players: Iterable[str]) -> str:
    return match(text, players, "player", f"`bistand-sheet player {argument(text)}` adds one.")


def house_rules(typed: Mapping[str, int | str], settings: Settings) -> dict[str, int | str]:
    values: dict[str, int | str] = {}
    for word, text in typed.items():
        key = match(word.replace("-", "_"), settings, "house rule")
        setting = settings[key]
        values[key] = match(str(text), setting.choices, key) if setting.choices else number(text, "value")
        if not setting.allows(values[key]):
            raise Refused(f"{key} cannot be {values[key]}. Choose {setting.wanted}.")
    return values


def clean(text: str, what: str, longest: int) -> str:
    """Text as it may be stored in a cell."""
    for letter in text:
        # Some of these break an xlsx file, and others a terminal.
        if unicodedata.category(letter) in ("Cc", "Cs") or letter in "\ufffe\uffff":
            raise NotUnderstood(f"The {what} has a control character (U+{ord(letter):04X}). Type it without.")
    if code := re.search("_x[0-9A-Fa-f]{4}_", text):
        raise NotUnderstood(f"Excel would take '{code[0]}' in the {what} for a code. Type it without.")
    text = tidy(text)
    if len(text) > longest:
        raise Refused(f"The {what} has {len(text)} characters, and the limit is {longest}. Shorten it.")
    return text


def new_name(text: str, taken: Iterable[str] = ()) -> str:
    """A name for a new player or country."""
    name = clean(text, "name", MAX_NAME)
    if not name:
        raise NotUnderstood("The name is empty. Type one.")
    if re.match(r"\d\. ", name):
        raise NotUnderstood(f"'{name}' looks like the title of a step in Oppsett. Leave out the number.")
    for other in taken:
        if same(other, name):
            raise Refused(f"The name {other} is taken, in any letter case. Choose another.")
    return name


def number(text: str | int, what: str = "amount") -> int:
    """A whole number, with any sign, and any of the usual marks between thousands."""
    typed = tidy(str(text)).replace("\u2212", "-")
    if not re.fullmatch(r"[-+]?([0-9]{1,15}|[1-9][0-9]{0,2}([ .,])[0-9]{3}(\2[0-9]{3}){0,3})", typed):
        raise NotUnderstood(f"The {what} '{text}' is not a whole number. Type digits, such as 2 or 2000.")
    return int(re.sub("[ .,]", "", typed))


def assignments(pairs: Iterable[str]) -> dict[str, str]:
    """House rules typed as `KEY=VALUE`."""
    found = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            raise NotUnderstood(f"'{pair}' has no value. Type KEY=VALUE, with no spaces around the sign.")
        found[key] = value
    return found
