"""Looking at the game. None of these writes the workbook."""

from typing import TYPE_CHECKING, Annotated

import typer

from bistand_sheet import matching
from bistand_sheet.cli import answers, arguments
from bistand_sheet.cli.app import LOOK, command
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.session import Session
from bistand_sheet.errors import NotUnderstood
from bistand_sheet.rules.replay import Phase
from bistand_sheet.wording import count

if TYPE_CHECKING:
    from bistand_sheet.game.state import State


def _state(session: Session) -> "State":
    state = session.game().state()
    answers.looked(session, state)
    return state


@command(LOOK, "show Somalia")
def show(
    session: Session,
    country: Annotated[
        str | None,
        typer.Argument(metavar="[COUNTRY]", help="Say what each card pays here.", autocompletion=arguments.countries),
    ] = None,
    watch: Annotated[bool, typer.Option("--watch", help="Fill the screen, and follow the game.")] = False,
) -> Answer | None:
    """Show the need index and the standings."""
    from bistand_sheet.cli import views

    if watch:
        if country or session.at_table:
            raise NotUnderstood("Run `bistand-sheet show --watch` with no country, in a window of its own.")
        from bistand_sheet.cli.watch import follow

        follow(session)
        return None
    state = _state(session)
    if country is None:
        return Answer(answers.state_data(state), session.where(session.file), views.overview(state))
    country = matching.country(country, state.ratings)
    pays = {category: state.pays(country, category) for category in state.ratings[country]}
    lines = [
        f"{category}: {'no card can be played' if paid is None else 'a card pays ' + count(paid, 'certificate')}"
        for category, paid in pays.items()
    ]
    data = answers.state_data(state) | {"country": country, "pays": pays}
    return Answer(data, lines + session.where(session.file), views.index(state, [country]))


@command(LOOK, "log")
def log(session: Session) -> Answer:
    """List the entries, in the order of play."""
    from bistand_sheet.cli import views

    state = _state(session)
    data = {"entries": [answers.entry_data(entry) for entry in state.log]}
    lines = [] if state.log else ["The log is empty. `bistand-sheet play COUNTRY CATEGORY` plays a card."]
    return Answer(data, lines + session.where(session.file), views.log(state) if state.log else None)


@command(LOOK, "score")
def score(session: Session) -> Answer:
    """Rank the players, and name the winner."""
    from bistand_sheet.cli import views

    state = _state(session)
    data = {
        "final": state.phase is Phase.OVER,
        "winners": state.winners,
        "players": {
            name: {"certificates": p.certificates, "bonus": p.bonus, "points": p.points, "status": p.status}
            for name, p in state.players.items()
        },
        "other_winners": state.other_winners,
        "unassigned": state.unassigned,
    }
    if not state.players:
        return Answer(data, ["This game has no players. `bistand-sheet player NAME` adds one."])
    warnings = answers.score_warnings(state)
    for warning in warnings if session.json else ():
        session.notify(warning)
    lines = filter(None, [answers.winner_line(state), *warnings, *session.where(session.file)])
    return Answer(data, list(lines), views.standings(state, ranked=True))
