"""What a line that is typed at the table stands for."""

import re
from difflib import get_close_matches

from bistand_sheet import matching
from bistand_sheet.cli.app import root

LEAVING = ("quit", "exit", "q")
NORWEGIAN = {"hjelp": "help", "angre": "undo", "lån": "loan", "hjemme": "home", "ute": "out", "sluttfase": "endphase"}


def split(line: str) -> list[str]:
    """Words, with quotes only around whole ones, so that d'Ivoire and C:\\spill need no care."""
    return ["".join(word) for word in re.findall(r""""([^"]*)"|'([^']*)'(?!\S)|(\S+)""", line)]


def command_line(line: str, countries: list[str]) -> list[str]:
    """What a line stands for: a command, or else a card."""
    words = split(line)
    words = words[1:] if words[:1] == ["bistand-sheet"] else words
    if not words or words[0].startswith("#"):
        return []
    first, commands = NORWEGIAN.get(words[0].lower(), words[0].lower()), root().commands
    if first in ("loan", "repay") and len(words) > 3 and all(word.isdigit() for word in words[2:]):
        words[2:] = [" ".join(words[2:])]  # 5 000, as the answers write it
    if first in ("help", "?"):
        return [*words[1:], "--help"]
    if first in commands or first in LEAVING or first.startswith("-"):
        return [first, *(_joined(words[1:], countries) if first in ("play", "adjust", "show") else words[1:])]
    if not matching.candidates(first, countries, matching.ENGLISH) and (
        len(words) == 1 or get_close_matches(first, commands, cutoff=0.75)
    ):
        return words  # no card, so it gets the message for an unknown command
    return ["play", *_joined(words, countries)]


def _joined(words: list[str], countries: list[str]) -> list[str]:
    """A country of several words, typed in full, needs no quotes."""
    for length in range(len(words), 1, -1):
        name = " ".join(words[:length])
        if any(matching.spellings(name) & matching.spellings(country) for country in countries):
            return [name, *words[length:]]
    return words
