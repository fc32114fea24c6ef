"""Looking at the game. None of these writes the workbook."""

import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import Annotated

from rich.console import Console
from rich.live import Live
from rich.table import Table

from bistand_sheet.answers import data, reference, standing
from bistand_sheet.cli import views
from bistand_sheet.cli.app import LOOK, argument, command, option
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.session import Session
from bistand_sheet.game.model import Bistand, BistandGame
from bistand_sheet.rules import naming
from bistand_sheet.rules.setup import CATEGORY_WORDS, HouseRules
from bistand_sheet.text.errors import NotUnderstood
from bistand_sheet.text.messages import Command, joined, tr

POLL_SECONDS = 0.25
PAGE_SECONDS = 6


@command(LOOK, "show Somalia")
def show(
    session: Session,
    name: Annotated[str | None, argument("[COUNTRY|CATEGORY]", "Say what a card pays there.")] = None,
    watch: Annotated[bool, option("--watch", "Fill the screen, and follow the game.")] = False,
) -> Answer | None:
    """Show the need index and the standings."""
    if watch:
        if name or session.at_table:
            cure = tr("Run {command} in a window of its own.", command=Command("show", "--watch"))
            raise NotUnderstood(tr("The live index takes a whole screen, and no country or category."), cure)
        _follow(session)
        return None
    state = session.look()
    if name is None:
        return Answer(data.of_state(state), session.where(), views.overview(session.voice, state))
    if not naming.countries(name, state.ratings) and naming.is_like_a_category(name):
        category = naming.category(name)
        facts = data.of_state(state) | {"category": category}
        return Answer(facts, session.where(), views.by_need(session.voice, state, category))
    country = naming.country(name, state.ratings)
    pays = {category: state.pays(country, category) for category in state.ratings[country]}
    lines = [joined((CATEGORY_WORDS[key], standing.what_a_card_pays(pays[key])), ": ") for key in pays]
    facts = data.of_state(state) | {"country": country, "pays": pays}
    return Answer(facts, lines + session.where(), views.index(session.voice, state, [country]))


@command(LOOK, "log --last 5")
def log(
    session: Session,
    last: Annotated[int | None, option("--last N", "Only the last N entries.")] = None,
    player: Annotated[str | None, option("--player PLAYER", "Only this player's entries.")] = None,
) -> Answer:
    """List the entries, in the order of play."""
    if last is not None and last < 1:
        raise NotUnderstood(tr("{count} entries cannot be listed.", count=last), tr("Ask for 1 or more."))
    state = session.look()
    entries = state.log
    if player is not None:
        player = naming.player(player, state.players)
        entries = tuple(entry for entry in entries if entry.player == player)
    entries = entries[-last:] if last else entries
    return log_answer(session, [data.of_entry(entry) for entry in entries], views.log(session.voice, entries))


def log_answer(session: Session, entries: list[data.Data], table: Table) -> Answer:
    if not entries:
        return Answer({"entries": []}, [tr("There are no entries to list."), *session.where()])
    return Answer({"entries": entries}, session.where(), table)


@command(LOOK, "score")
def score(session: Session) -> Answer:
    """Rank the players, and name the winner."""
    state = session.look()
    if not state.players:
        return Answer(data.of_score(state), [standing.NO_PLAYERS])
    warnings = standing.score_warnings(state)
    if session.json:
        session.notify(*warnings)
    lines = filter(None, [standing.winner(state), *warnings, *standing.end_near(state), *session.where()])
    return Answer(data.of_score(state), list(lines), views.standings(session.voice, state, ranked=True))


@command(LOOK, "prices")
def prices(session: Session) -> Answer:
    """List what cards and fares cost, the loan limits and the start cash."""
    rules = session.look().rules if session.has_game else HouseRules()
    return Answer(reference.price_data(rules), session.where(), views.prices(session.voice, rules))


def _follow(session: Session) -> None:
    """`show --watch`: show the game again each time that the journal or the workbook changes it."""
    console = Console(markup=False, highlight=False, emoji=False)
    session.game().state()  # a file that is no game ends it here
    game = BistandGame(session.file, Bistand, notify=lambda notice: None)  # the banker's window gives the notices
    states = _states_of(game)
    with suppress(KeyboardInterrupt):
        if session.json or not console.is_terminal:
            for facts, alike in groupby((state for state, _ in states), data.of_state):
                session.answer(Answer(facts, view=views.overview(session.voice, next(alike))))
            return
        with Live(console=console, screen=True, auto_refresh=False) as live:
            moments = ((*each, *console.size, int(time.monotonic() / PAGE_SECONDS)) for each in states)
            for moment, _ in groupby(moments):  # drawn only when something has changed
                live.update(views.whole_screen(session.voice, *moment), refresh=True)


def _states_of(game: BistandGame) -> Iterator[tuple[Bistand, str]]:
    """The last good state, and any trouble since."""
    state = game.state()
    while True:
        snapshot = game.snapshot
        state = snapshot.state or state
        if snapshot.unreadable:
            yield state, tr("The workbook cannot be read just now, so what was typed in it is unseen.")
        else:
            yield state, snapshot.trouble.message if snapshot.trouble else ""
        time.sleep(POLL_SECONDS)
