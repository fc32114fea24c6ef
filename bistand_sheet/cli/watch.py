"""`show --watch`: the index and standings on a whole screen, following the journal and the workbook."""

import time
from collections.abc import Iterator
from contextlib import suppress
from math import ceil

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.table import Table
from rich.text import Text

from bistand_sheet.answers import changes, data, standing
from bistand_sheet.cli import views
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.session import Session
from bistand_sheet.game.deciding import BISTAND, BistandGame
from bistand_sheet.game.state import State
from bistand_sheet.rules.replay import Status
from bistand_sheet.storage.open_game import OpenGame
from bistand_sheet.text.messages import Voice, joined, tr

POLL_SECONDS = 0.25
PAGE_SECONDS = 6
PANEL_WIDTH = 34


def follow(session: Session) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    game = OpenGame(session.file, BISTAND, notify=lambda notice: None)  # the banker's window gives the notices
    states = states_of(game)
    next(states)  # a file that is no game ends it here
    with suppress(KeyboardInterrupt):
        if session.json or not console.is_terminal:
            _list_each_state(session, states)
        else:
            _keep_drawing(console, session.voice, states)


def _list_each_state(session: Session, states: Iterator[tuple[State, str]]) -> None:
    shown = None
    for state, _ in states:
        if state != shown:
            shown = state
            session.answer(Answer(data.of_state(state), view=views.overview(session.voice, state)))


def _keep_drawing(console: Console, voice: Voice, states: Iterator[tuple[State, str]]) -> None:
    with Live(console=console, screen=True, auto_refresh=False) as live:
        drawn = None
        for state, trouble in states:
            turn = int(time.monotonic() / PAGE_SECONDS)
            view = (state, trouble, console.width, console.height, turn)
            if view != drawn:
                drawn = view
                live.update(screen(voice, *view), refresh=True)


def states_of(game: BistandGame) -> Iterator[tuple[State, str]]:
    """The last good state, and any trouble since."""
    state = game.state()
    while True:
        snapshot = game.snapshot
        state = snapshot.state or state
        if snapshot.unreadable:
            yield state, tr("The workbook cannot be read just now, so what was typed in it is unseen.")
        else:
            yield state, snapshot.trouble
        time.sleep(POLL_SECONDS)


def screen(voice: Voice, state: State, trouble: str, width: int, height: int, turn: int = 0) -> RenderableType:
    """The countries go in as many columns as fit. If that is too few, `turn` counts through their pages."""
    countries, rows = list(state.ratings), max(1, height - 2)
    panel = [_panel(voice, state, height - 1)] if width >= views.NARROW_INDEX + PANEL_WIDTH else []
    room = width - PANEL_WIDTH * len(panel)
    parts = [countries[at : at + rows] for at in range(0, len(countries), rows)] or [[]]
    columns = max(1, min(len(parts), room // views.NARROW_INDEX))
    pages = ceil(len(parts) / columns)
    page = turn % pages
    grid = Table.grid(padding=(0, 1))
    on_this_page = parts[page * columns : (page + 1) * columns]
    indexes = (views.index(voice, state, part, room // columns - 1) for part in on_this_page)
    grid.add_row(*indexes, *panel)
    paging = [tr("page {page} of {pages}", page=page + 1, pages=pages)] if pages > 1 else []
    line = views.plain(voice, trouble or joined([standing.status(state), *paging], " · "), "bold reverse")
    line.no_wrap = True
    return Group(line, grid)


def _panel(voice: Voice, state: State, height: int) -> RenderableType:
    """As many of its parts as there is room for, in this order."""
    news = standing.standing_news(state)
    if state.end_near:
        news = news[:1]  # the debts stand by the players
    last = next((entry for entry in reversed(state.log) if entry.counts), None)
    parts = [
        _players(voice, state),
        [views.plain(voice, line, "bold") for line in news],
        [views.plain(voice, line) for line in (changes.entry_lines(last, state) if last else ())],
        [Text("").join(views.bands())],
    ]
    console, lines = Console(), list[Text]()
    for part in parts:
        wrapped = [line for text in part for line in text.wrap(console, PANEL_WIDTH - 1)]
        if wrapped and len(lines) + len(wrapped) <= height:
            lines += [*wrapped, Text()]
    return Text("\n").join(lines[:-1])


def _players(voice: Voice, state: State) -> list[Text]:
    lines = []
    for name, player in standing.best_first(state):
        points = standing.points(player)
        heading = views.plain(voice, name, "bold")
        heading.truncate(PANEL_WIDTH - 2 - len(points), overflow="ellipsis", pad=True)
        facts = (
            tr("owes {debt}", debt=standing.debt(state, name)) if player.debt else None,
            None if player.status is Status.AWAY else standing.STATUSES[player.status],
            player.focus,
        )
        below = views.plain(voice, joined((" ", joined(facts, ", ")), ""), "dim")
        below.truncate(PANEL_WIDTH - 1, overflow="ellipsis")
        lines.append(heading.append(f" {points}"))
        if any(facts):
            lines.append(below)
    return lines
