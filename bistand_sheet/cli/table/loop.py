"""Reading lines and running them, from a terminal or a pipe."""

import re
import sys
from collections.abc import Iterator
from difflib import get_close_matches

from bistand_sheet import names
from bistand_sheet.cli.app import root, run
from bistand_sheet.cli.output import say
from bistand_sheet.cli.session import Session
from bistand_sheet.cli.table.keeper import Keeper

LEAVING = ("quit", "exit", "q")
NORWEGIAN = {"hjelp": "help", "angre": "undo", "lån": "loan", "hjemme": "home", "ute": "out", "sluttfase": "endphase"}
INTERRUPTED = 130


def sit_down(session: Session) -> None:
    store = session.main_store()
    if store.path.exists():
        store.read()  # a file that is no game ends it here, with its diagnosis
    session.at_table = True
    if session.can_ask and not store.path.exists():
        from bistand_sheet.cli.table.guide import set_up

        set_up(session)
    with Keeper(session) as keeper:
        if session.can_ask:
            from bistand_sheet.cli.table.prompt import typed_lines

            say(f"At the table with {store.path}.", bold=True)
            say("A card is COUNTRY CATEGORY PLAYER, as in `som er tri`. Tab completes; `help` and `quit` work.")
        for line in typed_lines(session, keeper) if session.can_ask else _piped_lines():
            words = command_line(line, list(keeper.state.ratings) if keeper.state else [])
            if words and words[0] in LEAVING:
                break
            if words == ["--help"] and not session.json:
                say(short_help())
            elif words:
                if run(words, session) == INTERRUPTED:
                    if not session.can_ask:
                        break
                    session.fail("\nStopped. `bistand-sheet log` shows what counts.")
                keeper.poke()


def short_help() -> str:
    sections: dict[str, list[str]] = {}
    for name, command in root().commands.items():
        if name != "table":
            sections.setdefault(command.rich_help_panel, []).append(name)
    lines = [f"{section + ':':16}{', '.join(commands)}" for section, commands in sections.items()]
    return "\n".join([*lines, "A card is COUNTRY CATEGORY PLAYER. `help COMMAND` tells more, and `quit` leaves."])


def _piped_lines() -> Iterator[str]:
    for line in sys.stdin:
        yield line.removeprefix("\ufeff")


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
    if not names.candidates(first, countries, names.ENGLISH) and (
        len(words) == 1 or get_close_matches(first, commands, cutoff=0.75)
    ):
        return words  # no card, so it gets the message for an unknown command
    return ["play", *_joined(words, countries)]


def _joined(words: list[str], countries: list[str]) -> list[str]:
    """A country of several words, typed in full, needs no quotes."""
    for length in range(len(words), 1, -1):
        name = " ".join(words[:length])
        if any(names.spellings(name) & names.spellings(country) for country in countries):
            return [name, *words[length:]]
    return words
