"""The terminal's two languages: which one it speaks, and the Norwegian words for commands and options.

Those words are taken in either language, at the prompt and in the shell.
"""

import locale
import os
import re
import sys
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from bistand_sheet.text import matching
from bistand_sheet.text.errors import NotUnderstood
from bistand_sheet.text.messages import LANGUAGES, bilingual, tr

# The first word for a command is the one that a Norwegian message suggests.
COMMANDS = {
    "new": ("ny", "nytt", "omkamp"),
    "roll": ("trill",),
    "player": ("spiller",),
    "country": ("land",),
    "rules": ("regler",),
    "table": ("bord",),
    "play": ("bistand", "spill"),
    "adjust": ("sett", "juster"),
    "award": ("tildel",),
    "loan": ("lån", "låner"),
    "repay": ("betal", "betaler", "nedbetaling"),
    "board": ("tavle",),
    "endphase": ("sluttfase",),
    "home": ("hjemme",),
    "out": ("ute", "konkurs", "strandet"),
    "finish": ("ferdig",),
    "count": ("opptelling",),
    "undo": ("angre",),
    "redo": ("hent", "gjenta"),
    "fix": ("rett",),
    "show": ("vis",),
    "log": ("logg",),
    "score": ("stilling", "poeng"),
    "prices": ("priser",),
    "print": ("skriv", "utskrift"),
    "report": ("rapport",),
    "export": ("eksporter",),
    "open": ("åpne",),
    "check": ("sjekk",),
    "sync": ("oppdater",),
    "restore": ("gjenopprett",),
    "fbi": ("fbi",),
    "solve": ("løs",),
    "hand": ("hånd",),
    "help": ("hjelp",),
    # Only the prompt has these two. `avslutt` could mean both `ferdig` and `stopp`, so it only names them.
    "quit": ("stopp", "slutt"),
    "pause": ("pause", "lagre", "avslutt"),
}
WITH_A_VALUE = {
    "--before": "--før",
    "--category": "--kategori",
    "--city": "--by",
    "--country": "--land",
    "--file": "--fil",
    "--focus": "--satsing",
    "--from": "--fra",
    "--lang": "--språk",
    "--last": "--siste",
    "--lucky": "--lykketall",
    "--out": "--til",
    "--player": "--spiller",
    "--points": "--poeng",
    "--reason": "--grunn",
    "--rename": "--navn",
    "--rule": "--regel",
    "--seed": "--terningkode",
    "--value": "--verdi",
    "--what": "--hva",
}
OPTIONS = WITH_A_VALUE | {
    "--again": "--omkamp",
    "--as-it-is": "--som-den-er",
    "--blank": "--tom",
    "--class": "--klasse",
    "--force": "--erstatt",
    "--help": "--hjelp",
    "--no-open": "--bare-lenke",
    "--put-back": "--legg-tilbake",
    "--remove": "--fjern",
    "--semicolons": "--semikolon",
    "--short": "--kort",
    "--version": "--versjon",
    "--watch": "--følg",
}
# What may follow a command's word, and adds nothing to it.
SECOND_WORDS = {"skriv": "ut", "hent": "tilbake", "betal": "tilbake", "nytt": "spill"}
# A typo must never lead to one of these, and neither must a start of one or two letters.
DRASTIC = ("endphase", "finish", "out", "new")

_ENGLISH = {word: command for command, words in COMMANDS.items() for word in words}
_NORWEGIAN = {command: words[0] for command, words in COMMANDS.items()} | OPTIONS | {"print": "skriv ut"}


def command_of(word: str) -> str:
    """The command of a word that `whole` or `started` has given."""
    return _ENGLISH.get(word, word)


def whole(typed: str, among: Collection[str]) -> str | None:
    """The word for one of these commands that was typed, in any letter case, and also without å or ø."""
    if typed.lower() in among:
        return typed.lower()
    spellings = matching.spellings(typed)
    return next((word for word in _words_for(among) if spellings & matching.spellings(word)), None)


def started(typed: str, among: Collection[str]) -> list[str]:
    """The Norwegian words for these commands that start so."""
    words = matching.starting(typed, _words_for(among))
    # `betal` and `betaler` are one word, but `sett` and `juster` are not.
    return [word for word in words if not any(_is_longer_form(word, other) for other in words)]


def is_too_short(typed: str, word: str) -> bool:
    return command_of(word) in DRASTIC and len(typed) < 3


def _words_for(commands: Collection[str]) -> list[str]:
    return [word for word, command in _ENGLISH.items() if command in commands]


def _is_longer_form(word: str, other: str) -> bool:
    return word != other and word.startswith(other) and command_of(word) == command_of(other)


def is_option(word: str) -> bool:
    """-2 is a number."""
    return bool(re.match(r"--?[^\W\d]", word))


def asks_for_help(words: Sequence[str]) -> bool:
    return "--help" in words or "-h" in words


def option_in_english(word: str) -> str:
    """Any other word is left as it is."""
    if not word.startswith("--"):
        return word
    flag, equals, value = word.partition("=")
    for english, norwegian in OPTIONS.items():
        if matching.spellings(flag) & matching.spellings(norwegian):
            return english + equals + value
    return word


def value_places(words: Sequence[str]) -> set[int]:
    """Where the values of options are. They are the user's own text, as in `--reason --tom`."""
    places = set()
    for at, word in enumerate(words):
        if at not in places and option_in_english(word) in (*WITH_A_VALUE, "-f"):
            places.add(at + 1)
    return places


def options_in_english(words: Sequence[str]) -> list[str]:
    values = value_places(words)
    return [word if at in values else option_in_english(word) for at, word in enumerate(words)]


def argument_places(words: Sequence[str]) -> list[int]:
    """Where words are neither options nor their values."""
    values = value_places(words)
    return [at for at, word in enumerate(words) if not is_option(word) and word != "--" and at not in values]


def what_follows(word: str, rest: Sequence[str]) -> list[str]:
    """The words after a command's word, as its English word needs them."""
    rest = list(rest)
    if rest and rest[0].lower() == SECOND_WORDS.get(word):
        return rest[1:]
    if word == "omkamp":
        return ["--again", *rest]
    if word in ("sett", "juster") and len(places := argument_places(rest)) == 3:
        value = rest[places[-1]]
        # `sett` always sets, and `juster` always adds.
        rest[places[-1]] = str(matching.rating(value)) if word == "sett" else f"{matching.number(value):+}"
    return rest


def shown(english: str) -> str:
    """A command's or an option's word, in the language that is spoken."""
    return bilingual(english, _NORWEGIAN.get(english, english))


def in_norwegian(words: Sequence[str]) -> list[str]:
    """A command line as a Norwegian types it."""
    verb, *rest = words
    if verb in ("help", "fbi") and rest:
        return [_NORWEGIAN[verb], *in_norwegian(rest)]
    if verb == "new" and rest[:1] == ["--again"]:
        verb, rest = "omkamp", rest[1:]
    adds = verb == "adjust" and any(re.match(r"[-+]\d", word) for word in rest)
    first = "juster" if adds else _NORWEGIAN.get(verb, verb)
    return [*first.split(), *(OPTIONS.get(word, word) for word in rest)]


# Which language is spoken


def language_named(name: str) -> str:
    """The language that `--lang` names."""
    if _code(name) not in LANGUAGES:
        raise NotUnderstood(tr("There is no language '{text}'.", text=name), tr("Choose nb or en."))
    return LANGUAGES[_code(name)]


def default_language() -> str:
    """That of BISTAND_LANG, or else the system's. Of a list, such as `se_NO:nb_NO`, the first that we speak."""
    wanted = (os.environ.get("BISTAND_LANG") or _of_the_system()).split(":")
    return next((LANGUAGES[_code(name)] for name in wanted if _code(name) in LANGUAGES), "en")


def _of_the_system() -> str:
    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    named = next(filter(None, settings), "")
    # Windows and macOS keep the language elsewhere, and their shells often set one of these for the encoding alone.
    if _code(named.lstrip(":")) in ("", "c", "posix") or (sys.platform == "darwin" and _code(named) == "en"):
        return _of_the_desktop()
    return named


def _of_the_desktop() -> str:
    if sys.platform == "win32":
        import ctypes

        return locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if sys.platform == "darwin":
        import plistlib

        with suppress(OSError, ValueError, LookupError):
            preferences = Path("~/Library/Preferences/.GlobalPreferences.plist").expanduser().read_bytes()
            return ":".join(plistlib.loads(preferences)["AppleLanguages"])
    return ""


def _code(name: str) -> str:
    """`nb` of `nb_NO.UTF-8`."""
    return re.split(r"[-_.:@]", name.strip().lower())[0]
