"""Looking at the game. None of these writes the workbook."""

from typing import Annotated

import typer

from bistand_sheet.answers import data, reference, standing
from bistand_sheet.cli import arguments, views
from bistand_sheet.cli.app import LOOK, command
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.session import Session
from bistand_sheet.cli.watch import follow
from bistand_sheet.rules import naming
from bistand_sheet.rules.setup import HouseRules
from bistand_sheet.text.errors import NotUnderstood
from bistand_sheet.text.messages import Command, Message, tr, tr_n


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
    if watch:
        if country or session.at_table:
            cure = tr("Run {command} in a window of its own.", command=Command("show", "--watch"))
            raise NotUnderstood(tr("The live index takes a whole screen, and no country."), cure)

        follow(session)
        return None
    state = session.look()
    if country is None:
        return Answer(data.of_state(state), session.where(), views.overview(session.voice, state))
    country = naming.country(country, state.ratings)
    pays = {category: state.pays(country, category) for category in state.ratings[country]}
    lines = [_pays(naming.CATEGORY_WORDS[category], paid) for category, paid in pays.items()]
    facts = data.of_state(state) | {"country": country, "pays": pays}
    return Answer(facts, lines + session.where(), views.index(session.voice, state, [country]))


def _pays(category: str, paid: int | None) -> str:
    if paid is None:
        return tr("{category}: no card can be played", category=category)
    return tr_n(
        "{category}: a card pays {count} certificate",
        "{category}: a card pays {count} certificates",
        count=paid,
        category=category,
    )


@command(LOOK, "log --last 5")
def log(
    session: Session,
    last: Annotated[int | None, typer.Option(metavar="N", help="Only the last N entries.")] = None,
    player: Annotated[
        str | None,
        typer.Option(
            "--player", metavar="PLAYER", help="Only this player's entries.", autocompletion=arguments.players
        ),
    ] = None,
) -> Answer:
    """List the entries, in the order of play."""
    if last is not None and last < 1:
        raise NotUnderstood(tr("{count} entries cannot be listed.", count=last), tr("Ask for 1 or more."))
    state = session.look()
    entries = state.log
    empty: str = Message(
        tr("The log is empty."), tr("{play} plays a card.", play=Command("play", tr("COUNTRY"), tr("CATEGORY")))
    )
    if player is not None:
        player = naming.player(player, state.players)
        entries = tuple(entry for entry in entries if entry.player == player)
        empty = tr("{player} has no entries.", player=player)
    entries = entries[-last:] if last else entries
    facts = {"entries": [data.of_entry(entry) for entry in entries]}
    if not entries:
        return Answer(facts, [empty, *session.where()])
    return Answer(facts, session.where(), views.log(session.voice, entries))


@command(LOOK, "score")
def score(session: Session) -> Answer:
    """Rank the players, and name the winner."""
    state = session.look()
    if not state.players:
        cure = tr("{add} adds one.", add=Command("player", tr("NAME")))
        return Answer(data.of_score(state), [Message(tr("This game has no players."), cure)])
    warnings = standing.score_warnings(state)
    if session.json:
        for warning in warnings:
            session.notify(warning)
    lines = filter(None, [standing.winner(state), *warnings, *standing.end_near(state), *session.where()])
    return Answer(data.of_score(state), list(lines), views.standings(session.voice, state, ranked=True))


@command(LOOK, "prices")
def prices(session: Session) -> Answer:
    """List what cards and fares cost, the loan limits and the start cash."""
    rules = session.look().rules if session.named or session.file.exists() else HouseRules()
    return Answer(reference.price_data(rules), session.where(), views.prices(session.voice, rules))
