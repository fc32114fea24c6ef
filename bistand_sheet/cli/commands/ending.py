"""The end: the end phase, getting home, and the count."""

from typing import Annotated

import typer

from bistand_sheet.cli.app import END, command
from bistand_sheet.cli.arguments import Player
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.session import Session
from bistand_sheet.game import moves
from bistand_sheet.rules.entries import Action


@command(END, "endphase")
def endphase(session: Session) -> Answer:
    """Begin the end phase, when the pile of aid cards is empty."""
    return session.change(moves.enter(Action.ENDPHASE))


@command(END, "home Trine")
def home(session: Session, player: Player) -> Answer:
    """A player has reached an I-land in the end phase."""
    return session.change(moves.enter(Action.HOME, player))


@command(END, "out Petter --reason konkurs")
def out(
    session: Session, player: Player, reason: Annotated[str, typer.Option(metavar="TEXT", help="For the log.")] = ""
) -> Answer:
    """Disqualify a player who is bankrupt or stranded."""
    return session.change(moves.enter(Action.OUT, player, note=reason))


@command(END, "finish")
def finish(session: Session) -> Answer:
    """End the game as it stands."""
    return session.change(moves.enter(Action.FINISH))


@command(END, "count Trine 20", negative=True)
def count(
    session: Session,
    player: Player,
    number: Annotated[str, typer.Argument(metavar="N", help="The certificates on the table.")],
) -> Answer:
    """Replace a player's tally with a count of the real certificates."""
    return session.change(moves.enter(Action.COUNT, player, value=number))
