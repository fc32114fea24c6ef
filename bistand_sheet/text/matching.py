"""Making out what a banker types in a hurry: names and amounts. A typo is never guessed."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import lru_cache

from bistand_sheet.limits import MAX_NAME, MAX_RATING
from bistand_sheet.text.errors import NotUnderstood, Refused
from bistand_sheet.text.messages import one_of, tr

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
    return frozenset({_bare(plain), _bare(plain.translate(_LONG))})


def _bare(text: str) -> str:
    """Without accents."""
    letters = unicodedata.normalize("NFD", text.translate(_BARE))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _ways(name: str, also: Mapping[str, Iterable[str]]) -> set[str]:
    return {way for each in (name, *also.get(name, ())) for way in spellings(each)}


def spelt_out(text: str, names: Iterable[str], also: Mapping[str, Iterable[str]] = {}) -> list[str]:
    """The names that `text` is the whole of: exactly, else in another spelling, else by another name."""
    names, typed = list(names), spellings(text)
    return (
        [name for name in names if same(name, text)]
        or [name for name in names if typed & spellings(name)]
        or [name for name in names if typed & _ways(name, also)]
    )


def starting(text: str, names: Iterable[str], also: Mapping[str, Iterable[str]] = {}) -> list[str]:
    """The names that start with `text`."""
    starts = tuple(start for start in spellings(text) if start.strip())
    return [name for name in names if any(way.startswith(starts) for way in _ways(name, also))]


def candidates(text: str, names: Iterable[str], also: Mapping[str, Iterable[str]] = {}) -> list[str]:
    """The names that fit best: in full, or else by their start."""
    names = list(names)
    return spelt_out(text, names, also) or starting(text, names, also)


def near_misses(
    text: str, names: Iterable[str], also: Mapping[str, Iterable[str]] = {}, likeness: float = 0.7
) -> list[str]:
    """Up to three names that `text` may be a typo of, the likeliest first."""
    ways = {way: name for name in names for way in sorted(_ways(name, also))}
    near = get_close_matches(min(sorted(spellings(text)), key=len), ways, n=10, cutoff=likeness)
    return list(dict.fromkeys(ways[way] for way in near))[:3]


def slips(text: str, names: Iterable[str], also: Mapping[str, Iterable[str]] = {}) -> list[str]:
    """The names that have all but about one letter in common with `text`."""
    letters = max(3, len(text))
    return near_misses(text, names, also, likeness=(letters - 1) / letters)


def match(
    text: str,
    names: Iterable[str],
    unknown: str,
    *cures: str,
    also: Mapping[str, Iterable[str]] = {},
    shown: Mapping[str, str] = {},
) -> str:
    """The one name that `text` stands for, or the error `unknown`. `also` has other names for each.

    The `cures` are for a name that is missing, so a plain typo does not get them.
    """
    names = list(names)

    def offered(some: Iterable[str]) -> str:
        return one_of(shown.get(name, name) for name in some)

    found = candidates(text, names, also)
    if len(found) == 1:
        return found[0]
    if found:
        raise NotUnderstood(
            tr("'{text}' could be {names}.", text=text, names=offered(found)), tr("Type more of the name.")
        )
    if near := slips(text, names, also):
        raise NotUnderstood(unknown, tr("Did you mean {names}?", names=offered(near)))
    if near := near_misses(text, names, also):
        raise NotUnderstood(unknown, tr("Did you mean {names}?", names=offered(near)), *cures)
    choose = tr("Choose {names}.", names=offered(names)) if 0 < len(names) <= 8 else ""
    raise NotUnderstood(unknown, choose, *cures)


def clean(text: str, longest: int) -> str:
    """A name or a note as it may be stored in a cell."""
    for letter in text:
        # Some of these break an xlsx file, and others a terminal.
        if unicodedata.category(letter) in ("Cc", "Cs") or letter in "\ufffe\uffff":
            cause = tr("The text has a control character (U+{code:04X}).", code=ord(letter))
            raise NotUnderstood(cause, tr("Type it without."))
    text = tidy(text)
    if len(text) > longest:
        too_long = tr("That is {length} characters, and the limit is {limit}.", length=len(text), limit=longest)
        raise Refused(too_long, tr("Shorten it."))
    return text


def new_name(text: str, taken: Iterable[str] = ()) -> str:
    """A name for a new player or country."""
    name = clean(text, MAX_NAME)
    if not name:
        raise NotUnderstood(tr("The name is empty."), tr("Type one."))
    if re.match(r"\d\. ", name):
        like_a_title = tr("'{name}' looks like the title of a step in Oppsett.", name=name)
        raise NotUnderstood(like_a_title, tr("Leave out the number."))
    for other in taken:
        if same(other, name):
            raise Refused(tr("The name {name} is taken, in any letter case.", name=other), tr("Choose another."))
    return name


def is_number(text: str | int) -> bool:
    """Whether it is a whole number, with any sign, and any of the usual marks between thousands."""
    plain, grouped = "[0-9]{1,15}", r"[1-9][0-9]{0,2}(?P<mark>[ .,])[0-9]{3}((?P=mark)[0-9]{3}){0,3}"
    return bool(re.fullmatch(f"[-+\u2212]?({plain}|{grouped})", tidy(str(text))))


def number(text: str | int) -> int:
    if not is_number(text):
        raise NotUnderstood(tr("'{text}' is not a whole number.", text=text), tr("Type digits, such as 2 or 2000."))
    return int(re.sub("[ .,]", "", tidy(str(text))).replace("\u2212", "-"))


def rating(text: str | int) -> int:
    if not 0 <= number(text) <= MAX_RATING:
        raise Refused(
            tr("{text} is not a rating.", text=text), tr("A rating goes from 0 to {limit}.", limit=MAX_RATING)
        )
    return number(text)


def assignments(pairs: Iterable[str]) -> dict[str, str]:
    """House rules typed as `KEY=VALUE`."""
    found = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not equals:
            cure = tr("Type KEY=VALUE, with no spaces around the sign.")
            raise NotUnderstood(tr("'{text}' has no value.", text=pair), cure)
        found[key] = value
    return found
