"""What the words of a line can stand for. The first of these that fits is taken:

1. A card or a move in its usual order: `som e tri`, `lån tri 500`.
2. A command that may be followed by any word at all: `spiller Vis`.
3. A card or a move in any order, and then also without the small words of a sentence: `trine er hjemme`.
4. Any other command: `skriv ut`.
5. The same with only the start of a Norwegian command: `trine hjem`, `sti`.
"""

from collections.abc import Callable, Collection, Iterable
from functools import partial

from bistand_sheet.cli import vocabulary
from bistand_sheet.cli.table.roles import ROLES, Meaning, Names, Reading, is_in_the_usual_order, meanings

COMMANDS = [command for command in vocabulary.COMMANDS if command not in ("solve", "hand")]  # those follow `fbi`
SYNONYMS = {"?": "help", "exit": "quit", "q": "quit"}
TAKE_ANY_WORD = ("player", "country", "help", "leave", "pause")
LOOKING = ("show", "log", "score", "prices", "rules", "report", "help")
FOR_THE_SHELL = ("--", "")  # they do nothing in a move
# Words of a spoken sentence, as in `Åse spiller helse i Uganda`.
FILLERS = ("spiller", "er", "i", "på", "tilbake")
MONEY = ("dollar", "kr", "kroner")  # the same, in a loan or a repayment

CommandLine = list[str]


def whole_command(typed: str) -> str | None:
    """The command's word that this is, in English or in Norwegian."""
    return vocabulary.whole(SYNONYMS.get(typed.lower(), typed), COMMANDS)


def command_lines(words: list[str], names: Names) -> list[CommandLine]:
    """All that the words can stand for."""
    first = whole_command(words[0])
    command = vocabulary.command_of(first or "")
    is_english = command == words[0].lower()
    plain = [word for word in words if word not in FOR_THE_SHELL]
    usual = [] if is_english else [Reading("play", plain)]
    if first and command in ROLES:
        usual.append(Reading(first, plain[1:]))
    for reading in usual:
        found = complete(each for each in meanings(reading, names) if is_in_the_usual_order(each))
        if len(found) == 1:
            return found
    if first and (command in TAKE_ANY_WORD or (is_english and command not in ROLES)):
        return [_as_typed(first, words[1:])]
    for wording in wordings(plain):
        if found := complete(every_meaning(by_whole_verbs(wording), names)):
            return found
    if first and command not in ROLES:
        return [_as_typed(first, words[1:])]
    if command == "show" and len(words) > 1 and vocabulary.whole(words[1], LOOKING):  # `vis stilling`
        return command_lines(words[1:], names)
    return _by_starts(words, names)


def wordings(words: list[str]) -> list[list[str]]:
    """The words as they are, and without the small ones."""
    is_money = any(vocabulary.whole(word, ("loan", "repay")) for word in words)
    fillers = FILLERS + MONEY if is_money else FILLERS
    bare = [word for word in words if word.lower() not in fillers]
    return [words, bare] if bare and bare != words else [words]


def by_whole_verbs(words: list[str]) -> list[Reading]:
    """As a card, and with each word that is a move as the verb."""
    verbs = {at: vocabulary.whole(word, ROLES) for at, word in enumerate(words)}
    return [Reading("play", words), *(Reading(verb, without(words, at)) for at, verb in verbs.items() if verb)]


def by_started_verbs(words: list[str], is_taken: Callable[[str, str], bool]) -> list[Reading]:
    """With each start of a move as the verb, if `is_taken` says so of what was typed and the whole word."""
    return [
        Reading(verb, without(words, at))
        for at, typed in enumerate(words)
        for verb in started(typed, ROLES)
        if is_taken(typed, verb)
    ]


def without(words: list[str], at: int) -> list[str]:
    return words[:at] + words[at + 1 :]


def every_meaning(readings: Iterable[Reading], names: Names, stray: str | None = None) -> list[Meaning]:
    return [meaning for reading in readings for meaning in meanings(reading, names, stray)]


def complete(found: Iterable[Meaning]) -> list[CommandLine]:
    """The command lines of those that lack nothing, each once."""
    lines = {tuple(meaning.command_line()) for meaning in found if not meaning.missing}
    # A fix that changes nothing is the last resort: `rett 1 500` is not about entry 1 500.
    useful = {line for line in lines if line[0] != "fix" or len(line) > 2}
    return [list(line) for line in sorted(useful or lines)]


def could_be_a_card(words: list[str], stray: str, names: Names) -> bool:
    """Whether it would be one, if the game had the name `stray`."""
    return bool(complete(meanings(Reading("play", words), names, stray)))


def _as_typed(word: str, rest: list[str]) -> CommandLine:
    command = vocabulary.command_of(word)
    if command == "country" and rest:
        return [command, " ".join(rest)]
    if command == "player" and len(rest) > 1:  # a child leaves out the dashes: `spiller nora satsing india`
        name, choice, *value = rest
        if (option := vocabulary.option_in_english(f"--{choice}")) in vocabulary.OPTIONS:
            return [command, name, option, *([" ".join(value)] if value else [])]
    return [command, *vocabulary.what_follows(word, rest)]


def started(typed: str, among: Collection[str]) -> list[str]:
    """A whole word is no start: `lån` is not on its way to `land`."""
    return [] if whole_command(typed) or typed.lower() in FILLERS else vocabulary.started(typed, among)


def _by_starts(words: list[str], names: Names) -> list[CommandLine]:
    first, *rest = words
    # A move drops out if the other words do not suit it. Any other command takes any words, so it must be alone.
    starts = [
        word
        for word in started(first, COMMANDS)
        if vocabulary.command_of(word) not in ROLES or meanings(Reading(word, rest), names)
    ]
    if len(starts) == 1 and vocabulary.command_of(starts[0]) not in ROLES:
        is_meant = _may_stand_for(words, names, first, starts[0]) and not could_be_a_card(words, first, names)
        return [_as_typed(starts[0], rest)] if is_meant else []
    if len(starts) > 1 and not rest:
        return []
    for wording in wordings(words):
        readings = by_started_verbs(wording, partial(_may_stand_for, wording, names))
        if found := complete(every_meaning(readings, names)):
            return found
    return []


def _may_stand_for(words: list[str], names: Names, typed: str, verb: str) -> bool:
    """A line of names that was not finished must change nothing: `emma ut` lacks a country, and `ang` is Angola."""
    if vocabulary.command_of(verb) in LOOKING and len(words) == 1:
        return True
    return not vocabulary.is_too_short(typed, verb) and not every_meaning(by_whole_verbs(words), names)
