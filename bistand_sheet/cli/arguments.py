"""The arguments that several commands take, with their completion in the shell."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from bistand_sheet.cli.session import Session
from bistand_sheet.rules.setup import CATEGORIES, CITIES, DEFAULT_COUNTRIES
from bistand_sheet.text import matching
from bistand_sheet.text.errors import GameError
from bistand_sheet.text.messages import Command, Message, tr


def _completer(
    choices: Callable[[Session], Iterable[str]], otherwise: Iterable[str] = ()
) -> Callable[[typer.Context, str], list[str]]:
    def complete(ctx: typer.Context, incomplete: str) -> list[str]:
        session, found = Session(), otherwise
        file = ctx.params.get("file") or os.environ.get("BISTAND_FILE")
        session.named = Path(file) if file else None
        with suppress(GameError):
            found = choices(session)
        return [spelling for name in found if (spelling := _spelt_as(incomplete, name))]

    return complete


def _spelt_as(typed: str, name: str) -> str | None:
    """The shell keeps only what starts with the very letters that were typed."""
    for spelling in (name, name.lower(), *sorted(matching.spellings(name))):
        word = spelling.replace(" ", "-")  # a hyphen matches a space, and needs no quotes
        if word.startswith(typed):
            return word
    return None


countries = _completer(lambda session: session.game().state().ratings, DEFAULT_COUNTRIES)
categories = _completer(lambda session: CATEGORIES)
players = _completer(lambda session: session.game().state().players)
agents = _completer(lambda session: session.either_game().state().model.slots)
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
Entry = Annotated[int | None, typer.Argument(metavar="[ENTRY]", help="The entry's Nr in the log.")]
Force = Annotated[bool, typer.Option("--force", help="Replace the game that is there, and keep a backup.")]


def point_out_commas(session: Session, new: Sequence[str], players: Sequence[str]) -> None:
    """`--player "Ola, Kari"` is one player, which is seldom what was meant. `new` is the command that took it."""
    lists = [name for name in players if "," in name.strip(", ")]
    if lists:
        names = [name.strip() for each in players for name in each.split(",") if name.strip()]
        again = Command(*new, "--force", *(word for name in names for word in ("--player", name)))
        cure = tr("If they are several, start again with {new}.", new=again)
        session.notify(Message(tr("'{name}' is one player.", name=lists[0]), cure))
