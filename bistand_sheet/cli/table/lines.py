"""From a line that is typed at the table to a command line, or to the reason why it has none. No guess is acted on."""

import re

from bistand_sheet.cli import help, vocabulary
from bistand_sheet.cli.table.meanings import CATEGORY, SLOTS, SMALL_WORDS, Meaning, Names, Slot, best_meanings, fitting
from bistand_sheet.rules import naming
from bistand_sheet.rules.setup import CATEGORY_WORDS
from bistand_sheet.text import matching
from bistand_sheet.text.errors import NotUnderstood
from bistand_sheet.text.messages import PROGRAM, Command, all_of, joined, one_of, tr

COMMANDS = [command for command in vocabulary.COMMANDS if command not in ("solve", "hand")]  # those follow `fbi`
SYNONYMS = {"?": "help", "exit": "quit", "q": "quit"}
MOST_WORDS = 10  # in a line whose order is searched
SEE_HELP = help.see_help((), at_table=True)
# Each kind of slot, in a sentence and in an example.
WANTED = {
    **dict.fromkeys(("country", "country or category"), (tr("a country"), tr("COUNTRY"))),
    "category": (tr("a category"), tr("CATEGORY")),
    "player": (tr("a player"), tr("PLAYER")),
    **dict.fromkeys(("number", "entry"), (tr("a number"), "N")),
    **dict.fromkeys(("dollars", "dollars or all"), (tr("an amount"), tr("AMOUNT"))),
}


def split(line: str) -> list[str]:
    """Words, with quotes only around whole ones, so that d'Ivoire and C:\\spill need no care."""
    return ["".join(word) for word in re.findall(r""""([^"]*)"|'([^']*)'(?!\S)|(\S+)""", line)]


def whole_command(typed: str) -> str | None:
    """The command's word that this is, in English or in Norwegian."""
    return vocabulary.whole(SYNONYMS.get(typed.lower(), typed), COMMANDS)


def command_line(line: str, names: Names) -> list[str]:
    """The English command line that a typed line stands for. It may also be one of the prompt's own commands."""
    words = [word for word in split(line) if word != "--"]
    if words[:1] == [PROGRAM]:
        del words[0]
    if not words or words[0].startswith("#"):
        return []
    if len(words) > 3 and words[-2].lower() == "før":
        words[-2] = "--before"
    end = next((at for at, word in enumerate(words) if vocabulary.is_option(word)), len(words))
    words, options = words[:end], vocabulary.options_in_english(words[end:])
    if not words:
        return ["help"] if vocabulary.asks_for_help(options) else options
    if len(words) == 2 and words[0].lower() == "vis" and vocabulary.whole(words[1], ("score", "log", "prices")):
        del words[0]
    first = whole_command(words[0])
    is_as_in_the_shell = vocabulary.asks_for_help(options) or vocabulary.argument_places(options)
    if first and (vocabulary.command_of(first) not in SLOTS or is_as_in_the_shell):
        return _as_typed(first, [*words[1:], *options])
    return [*_move(_without_the_sentence(words, names), names), *options]


def _as_typed(word: str, rest: list[str]) -> list[str]:
    command = vocabulary.command_of(word)
    end = next((at for at, each in enumerate(rest) if vocabulary.is_option(each)), len(rest))
    if command == "country" and end:
        return [command, " ".join(rest[:end]), *rest[end:]]
    if command == "player" and end > 2:  # a child leaves out the dashes: `spiller nora satsing india`
        option = vocabulary.option_in_english(f"--{rest[1]}")
        if option in vocabulary.OPTIONS:
            return [command, rest[0], option, " ".join(rest[2:end]), *rest[end:]]
    return [command, *vocabulary.what_follows(word, rest)]


def _without_the_sentence(words: list[str], names: Names) -> list[str]:
    """In the rulebook's `Petter spiller ut ernæring i Somalia`, `ut` and `i` are no categories."""
    lower = [word.lower() for word in words]
    verb = next((at for at, word in enumerate(lower) if word in ("spiller", "spill")), len(words))
    has_ut = lower[verb + 1 : verb + 2] == ["ut"]
    dropped = {verb + 1} if has_ut else set()
    if has_ut or "spiller" in lower:
        countries = [at for at, word in enumerate(words) if fitting(Slot("country"), (word,), names)]
        dropped.update([at - 1 for at in countries if at - 1 > verb and lower[at - 1] == "i"][-1:])
    return [word for at, word in enumerate(words) if at not in dropped and lower[at] != "spiller"]


def _move(words: list[str], names: Names) -> list[str]:
    if len(words) > MOST_WORDS:
        raise NotUnderstood(tr("That line has too many words."), SEE_HELP)
    found = best_meanings(words, names)
    if found[0].is_whole:
        lines = sorted({meaning.command_line() for meaning in found})
        if len(lines) > 1:
            meanings = one_of(Command(*line) for line in lines[:4])
            raise NotUnderstood(tr("That line can mean {meanings}.", meanings=meanings), tr("Type more of each word."))
        return list(lines[0])
    likeliest = max(found, key=lambda meaning: CATEGORY in meaning.values)  # `h` is helse sooner than Haiti
    if not likeliest.left_over:
        raise _what_is_missing(likeliest, found)
    is_no_card = likeliest.left_over[0] == words[0] and len(likeliest.values) < 2
    if is_no_card and vocabulary.started(words[0], COMMANDS):  # `sti`, `rap`
        word = help.only_start(words[0], COMMANDS, SEE_HELP)
        if vocabulary.command_of(word) not in SLOTS:
            return _as_typed(word, words[1:])
    raise _why_left_over(likeliest, words, names)


# Refusals


def _what_is_missing(meaning: Meaning, found: list[Meaning]) -> NotUnderstood:
    words = [] if meaning.command == "play" else [meaning.verb]
    for slot in SLOTS[meaning.command]:
        values = {each.values[slot] for each in found if slot in each.values}
        if slot in meaning.values and len(values) == 1:
            words += [slot.flag, meaning.values[slot]]
        elif slot in meaning.values or slot.needed:  # a start that fits several names is not guessed
            words += [slot.flag, WANTED[slot.kind][1]]
    lacking = tr("The line lacks {what}.", what=all_of(WANTED[slot.kind][0] for slot in meaning.missing))
    return NotUnderstood(lacking, tr("Type `{line}`.", line=joined(words)))


def _why_left_over(meaning: Meaning, words: list[str], names: Names) -> NotUnderstood:
    unknown = [word for word in meaning.left_over if not _is_known(word, names)]
    cause = tr("I do not understand {words}.", words=all_of(map(help.in_quotes, unknown)))
    if near := [meant for word in unknown for meant in _near(word, words, names)]:
        harmless = [word for word in near if vocabulary.command_of(word) not in vocabulary.DRASTIC]
        advice = tr("Did you mean {names}?", names=(one_of if len(unknown) == 1 else all_of)(harmless))
        return NotUnderstood(cause, advice if harmless else SEE_HELP)
    if moves := _with_a_verb([word for word in words if word not in unknown], names):
        return NotUnderstood(cause if unknown else tr("The line does not say what to do."), help.did_you_mean(moves))
    if not unknown:
        return NotUnderstood(tr("'{text}' does not fit in that line.", text=meaning.left_over[-1]), SEE_HELP)
    return NotUnderstood(cause, _how_to_add(unknown[0], meaning, words) or SEE_HELP)


def _is_known(word: str, names: Names) -> bool:
    fits = any(fitting(Slot(kind), (word,), names) for kind in WANTED)
    return fits or word.lower() in SMALL_WORDS or bool(whole_command(word))


def _near(typed: str, words: list[str], names: Names) -> list[str]:
    """The words that `typed` may be a slip for: those that would make the line whole, or else the nearest."""
    categories = {CATEGORY_WORDS[key]: others for key, others in naming.CATEGORY_NAMES.items()}
    every_name = [*names.countries, *names.players, *categories]
    commands = [word for command in COMMANDS for word in (command, *vocabulary.COMMANDS[command])]
    known = [*every_name, *naming.GLOSSES, "all", "alt", *commands]
    also = {**naming.other_names(typed, names.countries), **categories}
    with_starts = {name: (*also.get(name, ()), name[: len(typed)]) for name in every_name}

    def mends(meant: str) -> bool:
        if meant in commands and vocabulary.command_of(meant) not in SLOTS:
            return typed == words[0] and len(words) <= 2
        return best_meanings([meant if word == typed else word for word in words], names)[0].is_whole

    whole = matching.slips(typed, known, also)
    mending = list(filter(mends, whole)) or list(filter(mends, matching.slips(typed, every_name, with_starts)))
    if mending or len(typed) <= 3:  # a short word is a slip from too many
        return mending
    return (whole or matching.near_misses(typed, known, also))[:1]


def _with_a_verb(words: list[str], names: Names) -> list[str]:
    """The moves that words such as `emma 500` can be. A number of three digits is dollars, as no banknote is less."""
    is_money = any(word.isdecimal() and len(word) > 2 for word in words)
    verbs = ("loan", "repay") if is_money else ("juster", "award")
    found = [meaning for verb in verbs for meaning in best_meanings([verb, *words], names) if meaning.is_whole]
    return [Command(*meaning.command_line()) for meaning in found[:4]]


def _how_to_add(name: str, meaning: Meaning, words: list[str]) -> str:
    """Only for a move that lacks nothing but that name. A sentence such as `hvor er mali` is none."""
    empty = [slot.kind for slot in SLOTS[meaning.command] if slot not in meaning.values]
    is_a_sentence = any(word.lower() in SMALL_WORDS and word.lower() != "i" for word in words)
    if len(meaning.left_over) > 1 or is_a_sentence or not name.isalpha():
        return ""
    if empty == ["player"]:
        return naming.how_to_add_player(name)
    lacks_a_country = empty in (["country"], ["country or category"], ["country", "player"])
    return naming.how_to_add_country(name) if lacks_a_country else ""
