"""Mistakes: undo, redo and fix."""

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated

import typer

from bistand_sheet.cli import answers, arguments
from bistand_sheet.cli.app import CORRECT, command
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.session import Session
from bistand_sheet.rules.entries import Action
from bistand_sheet.wording import spaced

if TYPE_CHECKING:
    from bistand_sheet.game import Game
    from bistand_sheet.game.state import Outcome, State

Entry = Annotated[int | None, typer.Argument(metavar="[ENTRY]", help="The entry's Nr in the log.")]


def _cash(state: "State") -> Counter[str | None]:
    """What the bank has lent each player, less what it has got back."""
    cash: Counter[str | None] = Counter()
    for entry in state.log:
        if entry.counts and entry.action in (Action.LOAN, Action.REPAY):
            cash[entry.player] += (entry.value or 0) * (1 if entry.action is Action.LOAN else -1)
    return cash


def _corrected(session: Session, correct: Callable[["Game"], "Outcome"], verb: str) -> Answer:
    session.main_store().office.save()
    before = _cash(session.game().state())
    outcome = correct(session.game())
    entry, state, cash = outcome.entry, outcome.state, _cash(outcome.state)
    cash.subtract(before)
    assert entry
    lines = [
        f"{player} {'gets' if due > 0 else 'must give back'} {spaced(abs(due))} dollars"
        for player, due in sorted(cash.items(), key=lambda owed: owed[1])
        if due
    ]
    lines.append(f"Entry {entry.nr} {verb}: {answers.entry_words(entry)}")
    if (ratings := state.ratings.get(entry.country or "")) and entry.category in ratings:
        average = answers.mean(state.average(entry.country or ""))
        lines.append(f"{entry.country} {entry.category} is {ratings[entry.category or '']}, average {average}")
    elif entry.value and (player := state.players.get(entry.player or "")):
        lines.append(f"{entry.player}: certificates {player.certificates}, debt {spaced(player.debt)}")
    return answers.changed(session, outcome, lines)


@command(CORRECT, "undo 12")
def undo(session: Session, entry: Entry = None) -> Answer:
    """Take an entry out of the game: the last one, unless you say which."""
    return _corrected(session, lambda game: game.undo(entry), "is undone")


@command(CORRECT, "redo")
def redo(session: Session, entry: Entry = None) -> Answer:
    """Bring an entry back: the one last undone, unless you say which."""
    return _corrected(session, lambda game: game.redo(entry), "is back")


@command(CORRECT, "fix 12 --player Trine")
def fix(
    session: Session,
    entry: Annotated[int, typer.Argument(metavar="ENTRY", help="The entry's Nr in the log.")],
    player: Annotated[
        str | None, typer.Option(metavar="P", help="The right player.", autocompletion=arguments.players)
    ] = None,
    country: Annotated[
        str | None, typer.Option(metavar="C", help="The right country.", autocompletion=arguments.countries)
    ] = None,
    category: Annotated[
        str | None, typer.Option(metavar="C", help="The right category.", autocompletion=arguments.categories)
    ] = None,
    value: Annotated[str | None, typer.Option(metavar="V", help="The right rating, number or amount.")] = None,
) -> Answer:
    """Change an entry, which keeps its place in the order of play."""
    return _corrected(
        session, lambda game: game.fix(entry, player=player, country=country, category=category, value=value), "is now"
    )
