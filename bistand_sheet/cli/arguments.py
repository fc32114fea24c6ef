"""The arguments that several commands take, with their completion in the shell."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bistand_sheet import names
from bistand_sheet.cli.session import Session
from bistand_sheet.errors import GameError
from bistand_sheet.rules.setup import CATEGORIES, CITIES, DEFAULT_COUNTRIES

if TYPE_CHECKING:
    from bistand_sheet.state import State


def _completer(
    choices: Callable[["State"], Iterable[str]] | None, otherwise: Iterable[str] = ()
) -> Callable[[typer.Context, str], list[str]]:
    def complete(ctx: typer.Context, incomplete: str) -> list[str]:
        found = otherwise
        if choices:
            file = ctx.params.get("file") or os.environ.get("BISTAND_FILE")
            with suppress(GameError):
                found = choices(Session().game(Path(file) if file else None).state())
        # The shell keeps only what starts with the very letters that were typed.
        spelt = (next(filter(lambda way: way.startswith(incomplete), _ways(name)), "") for name in found)
        return list(filter(None, spelt))

    return complete


def _ways(name: str) -> list[str]:
    # A hyphen matches a space, and needs no quotes.
    return [way.replace(" ", "-") for way in (name, name.lower(), *sorted(names.spellings(name)))]


countries = _completer(lambda state: state.ratings, DEFAULT_COUNTRIES)
categories = _completer(None, CATEGORIES)
players = _completer(lambda state: state.players)
cities = _completer(None, CITIES)

Country = Annotated[str, typer.Argument(metavar="COUNTRY", help="A country, or its start.", autocompletion=countries)]
Category = Annotated[
    str,
    typer.Argument(metavar="CATEGORY", help="ernaering, helse, infrastruktur or utdanning.", autocompletion=categories),
]
Player = Annotated[str, typer.Argument(metavar="PLAYER", help="A player, or the name's start.", autocompletion=players)]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Makes the dice fall the same way each time.")]
Rules = Annotated[list[str] | None, typer.Option("--rule", metavar="KEY=VALUE", help="A house rule. Repeat for more.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the game that is there, and keep a backup.")]
