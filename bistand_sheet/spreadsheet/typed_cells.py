"""How a typed cell is understood. A function and its formula do exactly the same."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from string import Formatter

from bistand_sheet.storage.contents import Value
from bistand_sheet.text.messages import NORWEGIAN

ERROR = "#FEIL"  # stands for any error value, such as #N/A
NO_NUMBER = -(10**9)  # what a formula gets for a cell that holds no whole number: outside every range
NO_MARKS = ("", "0", "false", "usann")  # an unticked box is FALSE, which each program turns into its own text


@lru_cache(maxsize=4096, typed=True)  # each replay reads the same few words again
def text(value: Value) -> str:
    """The cell as text, without stray spaces and control characters."""
    if value is None:
        return ""
    if not isinstance(value, str):
        return format(value, ".15g")
    return re.sub(" +", " ", re.sub("[\x00-\x1f]", "", value).replace("\u00a0", " ")).strip(" ")


def text_formula(cell: str) -> str:
    return f'IFERROR(TRIM(CLEAN(SUBSTITUTE({cell}&"","\u00a0"," "))),"{ERROR}")'


@lru_cache(maxsize=4096, typed=True)
def note(value: Value) -> str:
    """The cell as text, with its lines. No formula reads a note."""
    lines = value.replace("\t", " ").splitlines() if isinstance(value, str) else [value]
    return "\n".join(filter(None, map(text, lines)))


@lru_cache(maxsize=4096, typed=True)
def key(value: Value) -> str:
    """The cell as names and words are compared."""
    return text(value).lower()


def key_formula(cell: str) -> str:
    return f"LOWER({text_formula(cell)})"


@lru_cache(maxsize=4096, typed=True)
def whole(value: Value) -> int | None:
    """The cell as a whole number, also when it is stored as text such as `2 000` or `+2`."""
    digits = text(value).replace(" ", "")
    return int(digits) if re.fullmatch(r"\+?0|[-+]?[1-9][0-9]{0,14}", digits) else None


def whole_formula(cleaned: str) -> str:
    """`cleaned` is a cell that holds a `text_formula`."""
    # VALUE depends on the locale, so only what comes back letter for letter is accepted.
    digits = f'SUBSTITUTE({cleaned}," ","")'
    number = f"INT(VALUE({digits}))"
    same = f'OR({number}&""={digits},"+"&ABS({number})={digits})'
    return f'IF({cleaned}="",{NO_NUMBER},IFERROR(IF({same},{number},{NO_NUMBER}),{NO_NUMBER}))'


def marked(value: Value) -> bool:
    return key(value) not in NO_MARKS


def marked_formula(cleaned: str) -> str:
    """`cleaned` is a cell that holds a `key_formula`."""
    blanks = [*map(quoted, NO_MARKS), 'LOWER(FALSE&"")']
    return f"NOT(OR({','.join(f'{cleaned}={blank}' for blank in blanks)}))"


def is_short(value: Value, meaning: str | None) -> bool:
    """Whether the cell holds only the start of what it stands for."""
    return meaning is not None and len(key(value)) < len(meaning.lower())


class Words:
    """Names that a cell may hold, in any letter case. A start that fits only one is enough.

    `spellings` are other words for them, in small letters, which count only in full.
    """

    def __init__(self, names: Iterable[str], **spellings: str) -> None:
        self.starts = {name.lower(): name for name in names}
        self.in_full = self.starts | spellings

    def find(self, value: Value) -> str | None:
        wanted = key(value)
        if not wanted or wanted in self.in_full:
            return self.in_full.get(wanted)
        fitting = [name for word, name in self.starts.items() if word.startswith(wanted)]
        return fitting[0] if len(fitting) == 1 else None


# The formulas look a key up in a directory: one text with a number, a line feed, a word and a tab for each word.
# Only FIND compares letter for letter in every program. MATCH and COUNTIF take * ? ~ for patterns, Excel's = may
# take æ for ae, and Gnumeric cannot run EXACT over a range. Ten is added to give every number two digits.


def listing_formula(word: str, number: str | int) -> str:
    """One word of a directory."""
    return f"({number}+10)&CHAR(10)&{word}&CHAR(9)"


def directory_formula(words: Mapping[str, str]) -> str:
    """Each word gets the number of its meaning. The meanings are numbered as they first come."""
    meanings = list(dict.fromkeys(words.values()))
    return "&".join(listing_formula(quoted(word), meanings.index(meaning) + 1) for word, meaning in words.items())


def listed_formula(wanted: str, words: str) -> str:
    return f"ISNUMBER(FIND(CHAR(10)&{wanted}&CHAR(9),{words}))"


def pick_formula(wanted: str, words: str, starts: str = "") -> str:
    """The number of what `Words.find` would find in these directories, or 0."""
    start = f"CHAR(10)&{wanted}"
    exact = f"MID({words},FIND({start}&CHAR(9),{words})-2,2)"
    only_one = f'LEN({starts})-LEN(SUBSTITUTE({starts},{start},""))=LEN({wanted})+1'
    short = f"IF({only_one},MID({starts},FIND({start},{starts})-2,2),10)" if starts else "10"
    return f'IF({wanted}="",0,VALUE(IFERROR({exact},{short}))-10)'


def longer_formula(word: str, words: str) -> str:
    """The number of the first other word in a directory that begins with this one, or 0."""
    others = f"SUBSTITUTE({words},CHAR(10)&{word}&CHAR(9),CHAR(9))"
    return f"IFERROR(VALUE(MID({others},FIND(CHAR(10)&{word},{others})-2,2))-10,0)"


def sentence_formula(sentence: str, **formulas: str) -> str:
    """As `sentence.format`. A place with no formula is the column of that name."""
    parts = []
    for words, place, _, _ in Formatter().parse(sentence):
        if words:
            parts.append(quoted(words))
        if place:
            parts.append(formulas.get(place, f"{{{place}}}"))
    return "&".join(parts) or '""'


def quoted(words: str) -> str:
    """Text as a formula writes it. A sentence from the catalogue is said in Norwegian."""
    return '"' + NORWEGIAN(words).replace('"', '""') + '"'


def first_formula(cases: Iterable[tuple[str, object]], otherwise: object) -> str:
    """The result of the first condition that holds."""
    opened = [f"IF({condition},{result}," for condition, result in cases]
    return f"{''.join(opened)}{otherwise}{')' * len(opened)}"


def first_sentence(cases: Iterable[tuple[str, str]], otherwise: str = "", **formulas: str) -> str:
    """The sentence of the first condition that holds. Its places are as in `sentence_formula`."""
    said = [(condition, sentence_formula(sentence, **formulas)) for condition, sentence in cases]
    return first_formula(said, sentence_formula(otherwise, **formulas))
