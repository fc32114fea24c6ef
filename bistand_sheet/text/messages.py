"""Sentences, errors and notices as data, and the voice in which a front end says them.

Each is also a plain English string, which is what the API and JSON give. Write whole sentences:

    tr("{player} owes {debt:,}.", player="Trine", debt=5000)
    tr_n("{count} change waits.", "{count} changes wait.", count=2)
    Message(tr("There is nothing to undo."), tr("{log} lists the entries.", log=Command("log")))
"""

import gettext
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any, Self

PROGRAM = "bistand-sheet"
LANGUAGES = {"nb": "nb", "nn": "nb", "no": "nb", "en": "en"}  # the one that we speak, by the one that is asked for
LOCALE = Path(__file__).with_name("locale")


class Phrase(str):
    """An English string that a `Voice` can say again, in its own way."""

    commands: tuple["Command", ...] = ()
    _say: Callable[["Voice"], str]

    @classmethod
    def _made(cls, say: Callable[["Voice"], str], parts: Iterable[object]) -> Self:
        phrase = str.__new__(cls, say(ENGLISH))
        phrase._say = say
        phrase.commands = tuple(command for part in parts if isinstance(part, Phrase) for command in part.commands)
        return phrase

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        """A copy or a pickle is the English alone."""
        return str, (str(self),)


class Command(Phrase):
    """A command that a message suggests. The front end adds what makes it work as typed, such as the file."""

    words: tuple[object, ...]

    def __new__(cls, *words: object) -> Self:
        def say(voice: Voice) -> str:
            return f"`{(voice.command or shell_line)([voice(word) for word in words])}`"

        command = cls._made(say, ())
        command.words, command.commands = words, (command,)
        return command


class Message(Phrase):
    """An error or a notice: its cause, which names no command, and any cures."""

    cause: str
    cures: tuple[str, ...]

    def __new__(cls, cause: str, *cures: str) -> Self:
        if isinstance(cause, Message):
            return cls(cause.cause, *cause.cures, *cures)
        cures = tuple(filter(None, cures))
        message = cls._made(lambda voice: " ".join(map(voice, (cause, *filter(voice.can_say, cures)))), cures)
        message.cause, message.cures = cause, cures
        return message


def tr(sentence: str, /, **values: object) -> str:
    """A sentence for the catalogue. Among numbers, `{debt:,}` is 20 000 and `{average:.2f}` is 6.25 or 6,25."""
    return Phrase._made(lambda voice: voice.fill(voice.catalogue.gettext(sentence), values), values.values())


def tr_n(one: str, many: str, /, *, count: int, **values: object) -> str:
    """A sentence whose form follows `count`."""
    values["count"] = count
    return Phrase._made(lambda voice: voice.fill(voice.catalogue.ngettext(one, many, count), values), values.values())


def translated(sentence: str) -> str:
    """As `tr`, for a command's help, which the catalogue gets from Typer."""
    return Phrase._made(lambda voice: voice.catalogue.gettext(sentence) if sentence else "", ())


def bilingual(english: str, norwegian: str) -> str:
    """A word whose Norwegian is the workbook's, and so is not for the catalogue to choose."""
    return Phrase._made(lambda voice: norwegian if voice.language == "nb" else english, ())


def joined(parts: Iterable[object], between: str = " ") -> str:
    """Parts side by side, each said by itself."""
    kept = [part for part in parts if part not in (None, "")]
    return Phrase._made(lambda voice: between.join(map(voice, kept)), kept)


def all_of(words: Iterable[object]) -> str:
    """`Alf, Rikke and Ronny`."""
    *first, last = list(words) or [""]
    return tr("{first} and {last}", first=joined(first, ", "), last=last) if first else joined([last])


def one_of(words: Iterable[object]) -> str:
    """`Alf, Rikke or Ronny`."""
    *first, last = list(words) or [""]
    return tr("{first} or {last}", first=joined(first, ", "), last=last) if first else joined([last])


def some_of(words: Sequence[str], most: int = 6) -> str:
    """`a; b; c; and 4 more`."""
    more = tr("and {count} more", count=len(words) - most) if len(words) > most else ""
    return joined([*words[:most], more], "; ")


def spaced(amount: int) -> str:
    """`20 000`, in either language."""
    return f"{amount:,}".replace(",", " ")


def two_decimals(number: float | None) -> str:
    return "–" if number is None else Phrase._made(lambda voice: voice.format_field(number, ".2f"), ())


def quoted(word: str) -> str:
    """A word as it must be typed in a shell."""
    if re.fullmatch(r"[\w./:=+-]+", word):
        return word
    return f"'{word}'" if re.search(r'["$`!]', word) else f'"{word}"'


def shell_line(words: Sequence[str]) -> str:
    return " ".join([PROGRAM, *map(quoted, words)])


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == "en":
        return gettext.NullTranslations()
    return gettext.translation("messages", LOCALE, [language], fallback=True)


@dataclass(frozen=True)
class Voice(Formatter):
    """A language, and a way to write a command's words. Where none can be typed, cures that name one are left out."""

    language: str = "en"
    command: Callable[[Sequence[str]], str] | None = shell_line

    def __call__(self, text: object) -> str:
        """Say a phrase. Anything else, such as a name, is said as it is."""
        return text._say(self) if isinstance(text, Phrase) else str(text)

    @property
    def catalogue(self) -> gettext.NullTranslations:
        return _catalogue(self.language)

    def can_say(self, text: str) -> bool:
        return self.command is not None or not (isinstance(text, Phrase) and text.commands)

    def fill(self, sentence: str, values: dict[str, object]) -> str:
        return self.vformat(sentence, (), values)

    def format_field(self, value: Any, format_spec: str) -> str:
        if not format_spec:
            return self(value)
        number = format(value, format_spec).replace(",", " ")
        return number.replace(".", ",") if self.language == "nb" else number


ENGLISH = Voice()
NORWEGIAN = Voice("nb", command=None)  # for the sentences that the workbook and paper share with the screen
