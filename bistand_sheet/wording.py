"""Small pieces of English that many messages share."""

import re
from collections.abc import Iterable


def count(number: int, one: str, many: str = "") -> str:
    """`1 entry`, `2 entries`."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(words: Iterable[str], last: str = "and") -> str:
    """`Alf, Rikke and Ronny`."""
    *first, final = list(words) or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def spaced(amount: int) -> str:
    """`20 000`."""
    return f"{amount:,}".replace(",", " ")


def argument(text: str) -> str:
    """A name as it must be typed in a command that a message suggests."""
    if re.fullmatch(r"[\w./:-]+", text):
        return text
    return f"'{text}'" if re.search(r'["$`!]', text) else f'"{text}"'
