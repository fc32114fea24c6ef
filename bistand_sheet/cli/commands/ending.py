"""The end: the end phase, getting home, and the count."""

from typing import Annotated

import typer

from bistand_sheet.cli.app import END, command
from bistand_sheet.cli.arguments import Player
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.questions import choose
from bistand_sheet.cli.session import Session
from bistand_sheet.game import moves
from bistand_sheet.rules.entries import Action
from bistand_sheet.text.errors import Declined
from bistand_sheet.text.messages import tr

DEBTORS_CHOICES = {
    "repay": ("betal", "betaler"),
    "out": ("ute", "konkurs"),
    "stand": ("la stå", "stå"),
    "cancel": ("avbryt", "angre", "nei"),
}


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
    choices = _ask_the_debtors(session) if session.confirm else {}
    return session.change(*moves.bell(choices))


def _ask_the_debtors(session: Session) -> dict[str, str]:
    """A loan must not be free because the time ran out."""
    state = session.game().state()
    if not state._may_finish:
        return {}
    choices = {}
    for player, debt in state._debtors.items():
        session.say(tr("{player} owes {debt:,} dollars.", player=player, debt=debt), bold=True)
        question = tr("Type repay if it is paid now, out if the player is out, or stand to let it stand:")
        choices[player] = choose(session, question, DEBTORS_CHOICES)
        if choices[player] == "cancel":
            raise Declined
    return choices


@command(END, "count Trine 20", negative=True)
def count(
    session: Session,
    player: Player,
    number: Annotated[str, typer.Argument(metavar="N", help="The certificates on the table.")],
) -> Answer:
    """Replace a player's tally with a count of the real certificates."""
    return session.change(moves.enter(Action.COUNT, player, value=number))
