"""Why a line has no meaning: which word was not understood, and what was probably meant. No guess is acted on."""

from collections.abc import Callable, Iterable, Iterator

from bistand_sheet.cli import help, vocabulary
from bistand_sheet.cli.table import readings
from bistand_sheet.cli.table.readings import CommandLine
from bistand_sheet.cli.table.roles import CATEGORY, INITIALS, MOST_WORDS, ROLES, Meaning, Names, Reading, Role
from bistand_sheet.rules import naming
from bistand_sheet.text import matching
from bistand_sheet.text.errors import GameError, NotUnderstood
from bistand_sheet.text.messages import Command, all_of, joined, one_of, tr

SEE_HELP = help.see_help((), at_table=True)
LONGEST_NAME = 3  # in words, of those that are searched for a typo
CERTIFICATE_DIGITS = 2  # a longer number is taken for dollars, as the smallest banknote is 100
WANTED = {
    "country": (tr("a country"), tr("COUNTRY")),
    "category": (tr("a category"), tr("CATEGORY")),
    "player": (tr("a player"), tr("PLAYER")),
    "number": (tr("a number"), "N"),
    **dict.fromkeys(("amount", "dollars"), (tr("an amount"), tr("AMOUNT"))),
}


def explain(words: list[str], names: Names) -> CommandLine:
    """Raise the reason. Where one word can only be a name that the game lacks, the command is left to refuse it."""
    if len(words) > MOST_WORDS:
        raise NotUnderstood(tr("That line has too many words."), SEE_HELP)
    if len(words) == 1 and words[0].lower() in ("ja", "yes"):  # to our "Did you mean …?"
        raise NotUnderstood(tr("I do not act on a guess."), tr("Type the whole line again, with the right word."))
    unknown = _unknown_places(words, names)
    if not unknown:
        raise _why_known_words_fail(words, names)
    if typo := _typo(words, unknown, names):
        raise typo
    if len(unknown) == 1 and (line := _with_a_new_name(words, words[unknown[0]], names)):
        return line
    typed = [words[at] for at in unknown]
    if len(typed) == 1 and (starts := readings.started(typed[0], readings.COMMANDS)):
        unfinished = [each for each in _meanings(words, names) if each.missing and each.values]
        raise _what_is_missing(unfinished) if unfinished else help.unfinished_word(typed[0], starts, SEE_HELP)
    if moves := _with_a_verb([word for word in words if word not in typed], names):
        raise _not_understood(typed, moves, one_of)
    known, also = _every_word(names)
    # Nothing else in the line bears these out, and a short word is a slip from too many.
    near = [word for each in typed if len(each) > 3 for word in matching.slips(each, known, also)[:1]]
    raise _not_understood(typed, near, all_of)


def _meanings(words: list[str], names: Names, stray: str | None = None) -> list[Meaning]:
    """With any verb that the line has or starts, or else as a card. Some of them may lack a word."""
    for wording in readings.wordings(words):
        card, *moves = readings.by_whole_verbs(wording)
        moves += readings.by_started_verbs(wording, lambda typed, verb: typed != stray and not names.has(typed))
        if found := readings.every_meaning(moves or [card], names, stray):
            return found
    return []


def _unknown_places(words: list[str], names: Names) -> list[int]:
    """Where a word is no name, number or command. The start of a command is blamed only if nothing else is."""
    known = {at for at, word in enumerate(words) if readings.whole_command(word) or word.lower() in readings.FILLERS}
    for start, end in _stretches(words):
        if names.has(*words[start:end]):
            known.update(range(start, end))
    bare = readings.wordings(words)[-1]
    unknown = [at for at, word in enumerate(words) if at not in known and word in bare]
    return [at for at in unknown if not readings.started(words[at], ROLES)] or unknown


def _stretches(words: list[str]) -> Iterator[tuple[int, int]]:
    for length in range(1, LONGEST_NAME + 1):
        for start in range(len(words) - length + 1):
            yield start, start + length


def _every_word(names: Names) -> tuple[list[str], dict[str, tuple[str, ...]]]:
    """The words that a line can have, as a message says them, and other ways to type each."""
    categories = {naming.CATEGORY_WORDS[key]: others for key, others in naming.CATEGORY_NAMES.items()}
    commands = [word for command in readings.COMMANDS for word in (command, *vocabulary.COMMANDS[command])]
    known = [*names.countries, *names.players, *categories, "all", "alt", *commands]
    return known, {**naming.ENGLISH, **categories}


def _typo(words: list[str], unknown: list[int], names: Names) -> NotUnderstood | None:
    """The error for a word that is one slip from another, with which the line would have a meaning."""
    known, also = _every_word(names)
    for start, end in _stretches(words):
        if not any(start <= at < end for at in unknown):
            continue
        typed = " ".join(words[start:end])
        near = matching.slips(typed, known, also)
        meant = [word for word in near if _mends(words, start, end, word, names)]
        if not meant and len(words) > 1:
            near = matching.slips(typed, known, also, of_a_start=True)
            if readings.could_be_a_card(words, typed, names):  # in `ola som e`, Ola is a player and not `pla`
                near = [word for word in near if not readings.whole_command(word)]
            meant = [word for word in near if _mends(words, start, end, word, names) in ROLES]
        if meant:
            return _not_understood([typed], meant, one_of)
    return None


def _mends(words: list[str], start: int, end: int, word: str, names: Names) -> str | None:
    """The command that the line is, with `word` in the place of that stretch."""
    try:
        found = readings.command_lines([*words[:start], word, *words[end:]], names)
    except GameError:  # as for `sett` with a number below 0
        return None
    if not found:
        return None
    command = found[0][0]
    # What is not a move takes any words, so that they fit shows nothing.
    is_doubtful = command not in ROLES and (start > 0 or readings.could_be_a_card(words, words[0], names))
    return None if is_doubtful else command


def _not_understood(typed: list[str], meant: list[str], listed: Callable[[Iterable[object]], str]) -> NotUnderstood:
    harmless: dict[str, str] = {}  # one word for each command
    for word in meant:
        command = vocabulary.command_of(word)
        if command not in vocabulary.DRASTIC:
            harmless.setdefault(command, vocabulary.shown(word) if word in readings.COMMANDS else word)
    advice = tr("Did you mean {names}?", names=listed(list(harmless.values())[:3])) if harmless else SEE_HELP
    return NotUnderstood(tr("I do not understand {words}.", words=all_of(map(help.in_quotes, typed))), advice)


def _with_a_new_name(words: list[str], stray: str, names: Names) -> CommandLine | None:
    """The command line, if there is just one role that the unknown word can have."""
    found = _meanings(words, names, stray)
    if any(word.lower() in INITIALS for word in words):  # `h` is helse sooner than Haiti
        found = [each for each in found if each.values.get(CATEGORY) != stray] or found
    lines = readings.complete(found)
    return lines[0] if len(lines) == 1 else None


def _with_a_verb(words: list[str], names: Names) -> list[str]:
    """The moves that words such as `emma 500` can be."""
    numbers = [word for word in words if word.isdecimal()]
    moves = [Reading(verb, words) for verb in ("juster", "loan", "repay")]
    if len(numbers) == 1 and len(numbers[0]) <= CERTIFICATE_DIGITS:  # and they can go either way
        given_back = [f"-{word}" if word in numbers else word for word in words]
        moves = [Reading("juster", words), Reading("award", words), Reading("award", given_back)]
    elif not numbers:
        moves.append(Reading("award", words))
    lines = [line for move in moves for line in readings.complete(readings.every_meaning([move], names))]
    return [Command(*line) for line in lines[:4]]


def _why_known_words_fail(words: list[str], names: Names) -> NotUnderstood:
    if unfinished := [each for each in _meanings(words, names) if each.missing]:
        return _what_is_missing(unfinished)
    if moves := _with_a_verb(words, names):
        return NotUnderstood(tr("The line does not say what to do."), help.did_you_mean(moves))
    if typo := _typo(words, list(range(len(words))), names):  # a slip may have made a name's start: `ån` is Angola
        return typo
    for at, word in reversed(list(enumerate(words))):
        rest = readings.without(words, at)
        stands_alone = readings.whole_command(word) and not vocabulary.whole(word, ROLES)
        if rest and word.lower() not in readings.FILLERS and (stands_alone or readings.command_lines(rest, names)):
            return NotUnderstood(tr("'{text}' does not fit in that line.", text=word), SEE_HELP)
    return NotUnderstood(tr("The line does not say what to do."), SEE_HELP)


def _what_is_missing(unfinished: list[Meaning]) -> NotUnderstood:
    """By the likeliest of them: one with a category, as `h` is helse sooner than Haiti."""
    meaning = max(unfinished, key=lambda each: CATEGORY in each.values)
    agreed = [each for each in unfinished if each.values.keys() == meaning.values.keys()]

    def word(role: Role) -> str:
        """A start that fits several names is not guessed."""
        values = {each.values.get(role) for each in agreed}
        return meaning.values[role] if role in meaning.values and len(values) == 1 else WANTED[role.kind][1]

    roles = [role for role in ROLES[meaning.command] if role.needed or role in meaning.values]
    words = [part for role in roles for part in (role.flag, word(role)) if part]
    lacking = tr("The line lacks {what}.", what=all_of(WANTED[role.kind][0] for role in meaning.missing))
    example = joined(words) if meaning.command == "play" else joined([meaning.verb, *words])
    return NotUnderstood(lacking, tr("Type `{line}`.", line=example))
