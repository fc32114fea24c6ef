"""Asking the banker, until the answer makes sense. Ctrl-C and Ctrl-D stop the command."""

from collections.abc import Callable
from typing import TypeVar

from bistand_sheet.cli.output import harmless, say
from bistand_sheet.cli.session import Session
from bistand_sheet.text import matching
from bistand_sheet.text.errors import NotUnderstood, Refused
from bistand_sheet.text.messages import Voice, joined, tr

T = TypeVar("T")


def ask(session: Session, question: str, understand: Callable[[str], T]) -> T:
    while True:
        try:
            return understand(input(f"{harmless(session.voice(question))} ").strip())
        except (NotUnderstood, Refused) as error:
            say(Voice(session.language, command=None)(error.message))  # no command can be typed here


def confirm(session: Session, question: str, default: bool) -> bool:
    def understand(text: str) -> bool:
        if not text:
            return default
        also, shown = {"yes": ["ja"], "no": ["nei"]}, {"yes": tr("yes"), "no": tr("no")}
        return matching.match(text, also, tr("'{text}' is no answer.", text=text), also=also, shown=shown) == "yes"

    return ask(session, joined((question, tr("[Y/n]") if default else tr("[y/N]"))), understand)
