"""Getting text onto any terminal, as text."""

import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO

if TYPE_CHECKING:
    from rich.console import RenderableType


class OutputLost(Exception):
    """Standard output is closed or full."""


@dataclass
class Answer:
    """What a command has to say: `data` with --json, and otherwise the view and then the lines."""

    data: dict[str, Any]
    lines: list[str] = field(default_factory=list)
    view: "RenderableType | None" = None
    status: int = 0


def prepare_streams() -> None:
    """A stream that lacks a letter, as cp1252 lacks the arrow, gets a question mark."""
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:  # closed before we started
            setattr(sys, name, Path(os.devnull).open("r+"))  # noqa: SIM115
        getattr(sys, name).reconfigure(errors="replace")


def harmless(text: str) -> str:
    """Text from a file must not be able to steer the terminal."""
    return re.sub("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", "?", text)


def wrapped(text: str, margin: int = 0) -> list[str]:
    """The lines of a text in this terminal. No word, `command`, amount or hint at a key is cut in two."""
    width = max(1, shutil.get_terminal_size().columns - margin)
    wrapper = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False)
    glued = re.sub(r"`[^`\n]*`|\d \d{3}\b|\d %|\(Enter: [^)\n]*\)", lambda found: found[0].replace(" ", "\0"), text)
    return [line.replace("\0", " ") for paragraph in glued.split("\n") for line in wrapper.wrap(paragraph) or [""]]


def say(text: str, bold: bool = False, error: bool = False, wrap: bool = True) -> None:
    stream = sys.stderr if error else sys.stdout
    text = harmless(text)
    if wrap and stream.isatty():
        text = "\n".join(wrapped(text))
    # The classic Windows console would print the escape codes.
    if bold and stream.isatty() and not os.environ.get("NO_COLOR") and sys.platform != "win32":
        text = f"\x1b[1m{text}\x1b[0m"
    with _guarded(stream):
        print(text, file=stream, flush=True)


def display(view: "RenderableType") -> None:
    from rich.console import Console

    with _guarded(sys.stdout):
        Console(markup=False, highlight=False, emoji=False).print(view)


@contextmanager
def _guarded(stream: TextIO) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        # What is left in the stream would fail again at the exit, and change its status.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if stream is sys.stdout:
            raise OutputLost from error
