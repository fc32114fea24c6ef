"""The arguments that several commands take, with their completion in the shell."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from bistand_sheet.cli.session import Session
from bistand_sheet.rules.setup import CATEGORIES, CITIES, DEFAULT_COUNTRIES
from bistand_sheet.text import matching
from bistand_sheet.text.errors import GameError


def _completer(
    choices: Callable[[Session], Iterable[str]], otherwise: Iterable[str] = ()
) -> Callable[[typer.Context, str], list[str]]:
    def complete(ctx: typer.Context, incomplete: str) -> list[str]:
        session, found = Session(), otherwise
        file = ctx.params.get("file") or os.environ.get("BISTAND_FILE")
        session.named = Path(file) if file else None
        with suppress(GameError):
            found = choices(session)
        # The shell keeps only what starts with the very letters that were typed.
        spelt = (next((way for way in _ways(name) if way.startswith(incomplete)), "") for name in found)
        return list(filter(None, spelt))

    return complete


def _ways(name: str) -> list[str]:
    # A hyphen matches a space, and needs no quotes.
    return [way.replace(" ", "-") for way in (name, name.lower(), *sorted(matching.spellings(name)))]


countries = _completer(lambda session: session.game().state().ratings, DEFAULT_COUNTRIES)
categories = _completer(lambda session: CATEGORIES)
players = _completer(lambda session: session.game().state().players)
agents = _completer(lambda session: session.fbi_game().state().model.slots)
cities = _completer(lambda session: CITIES)

Country = Annotated[str, typer.Argument(metavar="COUNTRY", help="A country, or its start.", autocompletion=countries)]
Category = Annotated[
    str,
    typer.Argument(metavar="CATEGORY", help="ernaering, helse, infrastruktur or utdanning.", autocompletion=categories),
]
Player = Annotated[str, typer.Argument(metavar="PLAYER", help="A player, or the name's start.", autocompletion=players)]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Makes the dice fall the same way each time.")]
Rules = Annotated[list[str] | None, typer.Option("--rule", metavar="KEY=VALUE", help="A house rule. Repeat for more.")]
Before = Annotated[int | None, typer.Option(metavar="ENTRY", help="A forgotten entry: put it in front of this Nr.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the game that is there, and keep a backup.")]
