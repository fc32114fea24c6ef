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

# By the house rule `debt_at_finish`: the question to a debtor at the bell, and the answer of one who does not repay.
AT_THE_BELL = {
    "out": (tr("Type repay if it is paid now, or out if not:"), {"out": ("ute", "konkurs")}),
    "stands": (tr("Type repay if it is paid now, or stand to let it stand:"), {"stand": ("la stå", "stå")}),
}


@command(END, "endphase")
def endphase(session: Session) -> Answer:
    """Begin the end phase, when the pile of aid cards is empty."""
    return session.change(moves.enter, Action.ENDPHASE)


@command(END, "home Trine")
def home(session: Session, player: Player) -> Answer:
    """A player has reached an I-land in the end phase."""
    return session.change(moves.enter, Action.HOME, player)


@command(END, "out Petter --reason konkurs")
def out(
    session: Session, player: Player, reason: Annotated[str, typer.Option(metavar="TEXT", help="For the log.")] = ""
) -> Answer:
    """Disqualify a player who is bankrupt or stranded."""
    return session.change(moves.enter, Action.OUT, player, note=reason)


@command(END, "finish")
def finish(session: Session) -> Answer:
    """End the game now. A player who has not repaid a loan is out, unless the house rules let it stand."""
    return session.change(moves.bell, _who_repays(session) if session.can_ask else [])


def _who_repays(session: Session) -> list[str]:
    state = session.game().state()
    if state.is_over:
        return []
    question, not_repaying = AT_THE_BELL[state.rules.debt_at_finish]
    answers = {"repay": ("betal", "betaler"), **not_repaying, "cancel": ("avbryt", "angre", "nei")}
    repaying = []
    for player, debt in state.debtors.items():
        session.say(tr("{player} owes {debt:,} dollars.", player=player, debt=debt), bold=True)
        answer = choose(session, question, answers)
        if answer == "cancel":
            raise Declined
        if answer == "repay":
            repaying.append(player)
    return repaying


@command(END, "count Trine 20", negative=True)
def count(
    session: Session,
    player: Player,
    number: Annotated[str, typer.Argument(metavar="N", help="The certificates on the table.")],
) -> Answer:
    """Replace a player's tally with a count of the real certificates."""
    return session.change(moves.enter, Action.COUNT, player, value=number)
