"""How a typed cell is understood. Each function here has a formula that does exactly the same."""

import re
from collections.abc import Iterable
from functools import lru_cache

from bistand_sheet.storage.contents import Value

ERROR = "#FEIL"  # stands for any error value, such as #N/A
NO_NUMBER = -(10**9)  # what a formula gets for a cell that holds no whole number: outside every range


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


def position_formula(wanted: str, keys: str, numbers: str) -> str:
    """The number beside a key, or 0. MATCH would take `*`, `?` and `~` in a name for patterns."""
    return f'IF({wanted}="",0,SUMPRODUCT(EXACT({keys},{wanted})*{numbers}))'


def quoted(words: str) -> str:
    """Text as a formula writes it."""
    return '"' + words.replace('"', '""') + '"'


def first_formula(cases: Iterable[tuple[str, object]], otherwise: object) -> str:
    """The result of the first condition that holds."""
    opened = [f"IF({condition},{result}," for condition, result in cases]
    return f"{''.join(opened)}{otherwise}{')' * len(opened)}"
