"""Mistakes: undo, redo and fix."""

from typing import Annotated

import typer

from bistand_sheet.cli import arguments
from bistand_sheet.cli.app import CORRECT, command
from bistand_sheet.cli.arguments import Entry
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.session import Session
from bistand_sheet.game import moves


@command(CORRECT, "undo 12")
def undo(session: Session, entry: Entry = None) -> Answer:
    """Take an entry out of the game: the last one, unless you say which."""
    if entry is None and session.confirm:
        # At the prompt, a finish can have made several entries: its repayments, and who is out.
        last = session.game().snapshot.outcome
        if last and len(last._entered) > 1:
            return session.changed(session.game().take_back(confirm=session.confirm))
    return session.change(moves.undo(entry))


@command(CORRECT, "redo")
def redo(session: Session, entry: Entry = None) -> Answer:
    """Bring an entry back: the one last undone, unless you say which."""
    return session.change(moves.redo(entry))


@command(CORRECT, "fix 12 --player Trine")
def fix(
    session: Session,
    entry: Annotated[int, typer.Argument(metavar="ENTRY", help="The entry's Nr in the log.")],
    player: Annotated[
        str | None,
        typer.Option("--player", metavar="PLAYER", help="The right player.", autocompletion=arguments.players),
    ] = None,
    country: Annotated[
        str | None,
        typer.Option("--country", metavar="COUNTRY", help="The right country.", autocompletion=arguments.countries),
    ] = None,
    category: Annotated[
        str | None,
        typer.Option("--category", metavar="CATEGORY", help="The right category.", autocompletion=arguments.categories),
    ] = None,
    value: Annotated[
        str | None,
        typer.Option(
            "--value", metavar="VALUE", help="The right number or amount. In a Juster entry it is added to the rating."
        ),
    ] = None,
) -> Answer:
    """Change an entry, which keeps its place in the order of play."""
    return session.change(moves.fix(entry, player, country, category, value))
