"""`show --watch`: the index and standings on a whole screen, following the journal and the workbook."""

import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from math import ceil

from rich.console import Console, Group, RenderableType
from rich.layout import Layout
from rich.live import Live
from rich.table import Column, Table
from rich.text import Text

from bistand_sheet.answers import changes, data, standing
from bistand_sheet.cli import views
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.session import Session
from bistand_sheet.game.model import Bistand, BistandGame
from bistand_sheet.rules.replay import Status
from bistand_sheet.text.messages import Voice, joined, tr

POLL_SECONDS = 0.25
PAGE_SECONDS = 6
PANEL_WIDTH = 34


def follow(session: Session) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    session.game().state()  # a file that is no game ends it here
    game = BistandGame(session.file, Bistand, notify=lambda notice: None)  # the banker's window gives the notices
    states = states_of(game)
    with suppress(KeyboardInterrupt):
        if session.json or not console.is_terminal:
            for facts, alike in groupby((state for state, _ in states), data.of_state):
                session.answer(Answer(facts, view=views.overview(session.voice, next(alike))))
            return
        with Live(console=console, screen=True, auto_refresh=False) as live:
            moments = ((*each, *console.size, int(time.monotonic() / PAGE_SECONDS)) for each in states)
            for moment, _ in groupby(moments):  # drawn only when something has changed
                live.update(screen(session.voice, *moment), refresh=True)


def states_of(game: BistandGame) -> Iterator[tuple[Bistand, str]]:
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


def screen(voice: Voice, state: Bistand, trouble: str, width: int, height: int, turn: int = 0) -> RenderableType:
    """The index, and the players beside it. If the countries do not fit, `turn` counts through their pages."""
    countries, room = list(state.ratings), max(views.COLUMN_WIDTH, width - PANEL_WIDTH)
    on_a_page = max(1, height - 2) * (room // views.COLUMN_WIDTH)
    pages = max(1, ceil(len(countries) / on_a_page))
    page = turn % pages
    paging = tr("page {page} of {pages}", page=page + 1, pages=pages) if pages > 1 else None
    status = views.plain(voice, trouble or joined([standing.status(state), paging], " · "), "bold reverse")
    status.no_wrap = True
    index = views.index_in_columns(voice, state, countries[page * on_a_page : (page + 1) * on_a_page], room)
    whole, below = Layout(), Layout()
    below.split_row(Layout(index, size=room), Layout(_panel(voice, state)))
    whole.split_column(Layout(status, size=1), below)
    return whole


def _panel(voice: Voice, state: Bistand) -> RenderableType:
    """The players, the news and the last entry. What there is no room for is cut off at the bottom."""
    players = Table.grid(Column(no_wrap=True, ratio=1), Column(justify="right"), padding=(0, 1), expand=True)
    for name, player in standing.best_first(state):
        players.add_row(views.plain(voice, name, "bold"), standing.points(player))
        facts = (
            tr("owes {debt}", debt=standing.debt(state, name)) if player.debt else None,
            None if player.status is Status.AWAY else standing.STATUSES[player.status],
            player.focus,
        )
        if any(facts):
            players.add_row(views.plain(voice, joined((" ", joined(facts, ", ")), ""), "dim"))
    news = standing.standing_news(state)
    if state.end_near:
        news = news[:1]  # the debts stand by the players
    last = next((entry for entry in reversed(state.log) if entry.counts), None)
    return Group(
        players,
        Text(),
        *(views.plain(voice, line, "bold") for line in news),
        *(views.plain(voice, line) for line in (changes.entry_lines(last, state) if last else ())),
        Text(),
        Text("").join(views.bands()),
    )
