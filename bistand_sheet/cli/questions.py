"""Asking the banker, until the answer makes sense. Ctrl-C and Ctrl-D stop the command."""

from collections.abc import Callable
from typing import TypeVar

from bistand_sheet import matching
from bistand_sheet.cli.output import harmless, say
from bistand_sheet.errors import NotUnderstood, Refused

T = TypeVar("T")


def ask(question: str, understand: Callable[[str], T]) -> T:
    while True:
        try:
            return understand(input(f"{harmless(question)} ").strip())
        except (NotUnderstood, Refused) as error:
            # What a message suggests typing is a command, and this is a question.
            say(
                " ".join(
                    part
                    for part in str(error).replace(". ", ".\n").replace("? ", "?\n").splitlines()
                    if "`" not in part
                )
            )


def confirm(question: str) -> bool:
    choices = {"yes": ("ja",), "no": ("nei",)}
    return (
        ask(
            f"{question} [Y/n]",
            lambda text: matching.match(text or "yes", choices, f"There is no answer '{text}'.", also=choices),
        )
        == "yes"
    )
