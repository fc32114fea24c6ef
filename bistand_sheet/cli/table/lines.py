"""What a line that is typed at the table stands for.

The words are first read in their usual order. If they do not fit that, any other order will do, as long as the line
has only one meaning.
"""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from bistand_sheet.cli import vocabulary
from bistand_sheet.cli.app import root
from bistand_sheet.game.moves import EVERYTHING
from bistand_sheet.rules import naming
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.text import matching
from bistand_sheet.text.errors import NotUnderstood
from bistand_sheet.text.messages import PROGRAM, Command, one_of, tr

LEAVING = ("quit", "exit", "q")
PAUSING = ("pause", "lagre", "slutt", "avslutt")
INITIALS = tuple(key[0] for key in CATEGORIES)
MOST_WORDS = 12  # in a line whose order is searched


class Role(NamedTuple):
    """What a word can be in a command. One with a `flag` is an option, and is never needed."""

    kind: str
    needed: bool = True
    flag: str = ""


COUNTRY, CATEGORY, PLAYER, NUMBER = map(Role, ("country", "category", "player", "number"))
ROLES = {
    "play": (COUNTRY, CATEGORY, Role("player", needed=False)),
    "adjust": (COUNTRY, CATEGORY, NUMBER),
    "award": (PLAYER, NUMBER),
    "count": (PLAYER, NUMBER),
    "loan": (PLAYER, NUMBER),
    "repay": (PLAYER, Role("amount")),
    "home": (PLAYER,),
    "out": (PLAYER,),
    "show": (Role("country", needed=False),),
    "undo": (Role("number", needed=False),),
    "redo": (Role("number", needed=False),),
    "log": (Role("number", False, "--last"), Role("player", False, "--player")),
    "fix": (
        NUMBER,
        *(Role(kind, False, f"--{kind}") for kind in ("player", "country", "category")),
        Role("number", False, "--value"),
    ),
}
Meaning = tuple[tuple[Role, str], ...]


class Names(NamedTuple):
    """Those of the game at the table."""

    countries: Sequence[str] = ()
    players: Sequence[str] = ()

    def fitting(self, kind: str, words: Sequence[str]) -> list[str]:
        """What these words can stand for. Several make one only as a whole name, or as a number such as 5 000."""
        text = " ".join(words)
        find = matching.candidates if len(words) == 1 else matching.spelt_out
        match kind:
            case "country":
                return find(text, self.countries, naming.ENGLISH)
            case "category":
                return [naming.CATEGORY_WORDS[key] for key in find(text, CATEGORIES, naming.CATEGORY_NAMES)]
            case "player":
                return find(text, self.players)
            case "amount" if text.lower() in EVERYTHING:
                return [text]
        return [text] if matching.is_number(text) else []

    def is_unknown(self, word: str) -> bool:
        return not any(self.fitting(kind, [word]) for kind in ("country", "category", "player", "amount"))


def split(line: str) -> list[str]:
    """Words, with quotes only around whole ones, so that d'Ivoire and C:\\spill need no care."""
    return ["".join(word) for word in re.findall(r""""([^"]*)"|'([^']*)'(?!\S)|(\S+)""", line)]


def command_of(word: str) -> str | None:
    """The command that a word is, in English or in Norwegian."""
    if word.lower() in (*root().commands, *LEAVING, *PAUSING, "help"):
        return word.lower()
    return vocabulary.COMMANDS.get(
        vocabulary.norwegian(word, vocabulary.COMMANDS) or "", "help" if word == "?" else None
    )


def command_line(line: str, names: Names) -> list[str]:
    """The command line that a typed line stands for, or `help`, or a word of LEAVING or PAUSING."""
    words = split(line)
    words = words[1:] if words[:1] == [PROGRAM] else words
    if not words or words[0].startswith("#"):
        return []
    if [word.lower() for word in words] == ["omkamp"]:
        return ["new", "--again"]
    if len(words) > 3 and words[-2].lower() == "før":
        words[-2] = "--before"
    end = next((at for at, word in enumerate(words) if re.match(r"--?[^\W\d]", word)), len(words))
    options = [
        vocabulary.OPTIONS.get(vocabulary.norwegian(word, vocabulary.OPTIONS) or "", word) for word in words[end:]
    ]
    return [*_read(words[:end], names), *options] if end else ["help"] if words == ["--help"] else words


def _read(words: list[str], names: Names) -> list[str]:
    first, command = words[0], command_of(words[0])
    is_command = command == first.lower() and first.lower() in root().commands
    readings = [] if is_command else [("play", words)]
    readings += [(first, words[1:])] if command in ROLES else []
    for verb, rest in readings:
        if len(usual := set(_meanings(ROLES[str(command_of(verb))], rest, names, in_order=True))) == 1:
            return _written(verb, usual.pop())
    if command and command not in ROLES:
        return _as_typed(command, words[1:])

    readings = _readings(words)
    has_verb = len(readings) > 1
    if found := _in_any_order(readings, names) or _in_any_order(_readings(_without_fillers(words)), names):
        if len(found) == 1:
            return found[0]
        meanings = one_of(Command(*each) for each in found[:4])
        raise NotUnderstood(tr("That line can mean {meanings}.", meanings=meanings), tr("Type more of the names."))
    if not has_verb:
        _refuse_if_only_a_verb_is_missing(words, names)
        if _is_mistyped_command(words, names):
            return words
    # With one word that is no name, the command itself can say which kind of name it is not.
    strays = [word for word in words if names.is_unknown(word) and command_of(word) not in ROLES]
    readings = readings[1:] if has_verb else readings
    if len(strays) == 1 and len(found := _in_any_order(readings, names, strays[0])) == 1:
        return found[0]
    verb, rest = readings[0]
    return [str(command_of(verb)), *rest]


def _readings(words: list[str]) -> list[tuple[str, list[str]]]:
    """As a card, and with each word that is a command as the verb."""
    verbs = [at for at, word in enumerate(words) if command_of(word) in ROLES]
    return [("play", words), *((words[at], words[:at] + words[at + 1 :]) for at in verbs)]


def _refuse_if_only_a_verb_is_missing(words: list[str], names: Names) -> None:
    """Or else `haiti helse +2` is told that no player is called +2."""
    if found := _in_any_order([(verb, words) for verb in ("juster", "loan", "repay", "award")], names):
        meanings = one_of(Command(*each) for each in found[:4])
        raise NotUnderstood(tr("The line does not say what to do."), tr("Did you mean {names}?", names=meanings))


def _without_fillers(words: list[str]) -> list[str]:
    is_money = any(command_of(word) in ("loan", "repay") for word in words)
    fillers = vocabulary.FILLERS + (vocabulary.MONEY if is_money else ())
    return [word for word in words if word.lower() not in fillers]


def _as_typed(command: str, rest: list[str]) -> list[str]:
    if command == "help" and rest:
        return [command_of(rest[0]) or rest[0], *rest[1:], "--help"]
    return [command, " ".join(rest)] if command == "country" and rest else [command, *rest]


def _is_mistyped_command(words: list[str], names: Names) -> bool:
    if not names.is_unknown(words[0]):
        return False
    return len(words) == 1 or bool(
        get_close_matches(words[0].lower(), [*root().commands, *vocabulary.COMMANDS], cutoff=0.75)
    )


def _in_any_order(readings: list[tuple[str, list[str]]], names: Names, stray: str | None = None) -> list[list[str]]:
    found = {
        tuple(_written(verb, meaning))
        for verb, rest in readings
        for meaning in _meanings(ROLES[str(command_of(verb))], rest, names, in_order=False, stray=stray)
    }
    return [list(words) for words in sorted(found)]


def _meanings(
    roles: Sequence[Role], words: Sequence[str], names: Names, in_order: bool, stray: str | None = None
) -> Iterator[Meaning]:
    """Each way to give every word a role. The `stray` word takes any."""
    if not words and not any(role.needed for role in roles):
        yield ()
    for at, role in enumerate(roles if len(words) <= MOST_WORDS else ()):
        if in_order and any(skipped.needed for skipped in roles[:at]):
            return
        if role.flag and role.kind != "category" and words and words[0].lower() in INITIALS:
            continue
        others = roles[at + 1 :] if in_order else (*roles[:at], *roles[at + 1 :])
        for length in range(1, len(words) + 1):
            is_stray = length == 1 and words[0] == stray
            for value in words[:1] if is_stray else names.fitting(role.kind, words[:length]):
                for rest in _meanings(others, words[length:], names, in_order, stray):
                    yield ((role, value), *rest)


def _written(verb: str, meaning: Meaning) -> list[str]:
    command, values = str(command_of(verb)), dict(meaning)
    if command == "adjust":
        values[NUMBER] = _signed(verb.lower(), values[NUMBER])
    given = [role for role in ROLES[command] if role in values]
    return [command, *(word for role in given for word in (role.flag, values[role]) if word)]


def _signed(verb: str, number: str) -> str:
    """`juster` always adds, and `sett` always sets."""
    if verb == "sett":
        return str(matching.rating(number))
    return f"{matching.number(number):+}" if verb == "juster" else number
