"""`show --watch`: the index and standings on a whole screen, following the journal and the workbook."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import suppress

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.table import Table

from bistand_sheet.cli import answers, views
from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.session import Session
from bistand_sheet.errors import FileTrouble
from bistand_sheet.game.state import State
from bistand_sheet.rules.replay import Phase, Status
from bistand_sheet.wording import spaced

POLL_SECONDS = 0.25
PAGE_SECONDS = 6
PANEL_WIDTH = 26


def follow(session: Session) -> None:
    console = Console(markup=False, highlight=False, emoji=False)
    states = _states(session)
    state, _ = next(states)
    with suppress(KeyboardInterrupt):
        if session.json or not console.is_terminal:
            shown = None
            for state, _ in states:
                if shown != (shown := state):
                    session.answer(Answer(answers.state_data(state), view=views.overview(state)))
        with Live(console=console, screen=True, auto_refresh=False) as live:
            drawn = None
            for state, trouble in states:
                view = (state, trouble, *console.size, int(time.monotonic() / PAGE_SECONDS))
                if drawn != (drawn := view):
                    live.update(screen(*view), refresh=True)


def _states(session: Session) -> Iterator[tuple[State, str]]:
    """The last good state, and any trouble since. A file is often unreadable for a moment while it is saved."""
    store, game = session.main_store(), session.game()
    store.notify = deque[str](maxlen=1).append  # the banker's window gives the notices
    seen, state, trouble = store.version(), game.state(), ""
    while True:
        yield state, trouble
        time.sleep(POLL_SECONDS)
        if seen != (seen := store.version()):
            try:
                state, trouble = game.state(), ""
            except FileTrouble as error:
                trouble = str(error)


def screen(state: State, trouble: str, width: int, height: int, turn: int = 0) -> RenderableType:
    """The countries go in as many columns as fit. If that is too few, `turn` counts through their pages."""
    countries, rows = list(state.ratings), max(1, height - 2)
    panel = [_panel(state)] if width >= views.NARROW_INDEX + PANEL_WIDTH else []
    room = width - PANEL_WIDTH * len(panel)
    parts = [countries[at : at + rows] for at in range(0, len(countries), rows)] or [[]]
    columns = max(1, min(len(parts), room // views.NARROW_INDEX))
    pages = -(-len(parts) // columns)
    page = turn % pages
    grid = Table.grid(padding=(0, 2))
    grid.add_row(*(views.index(state, part, room // columns - 2) for part in parts[page * columns :][:columns]), *panel)
    line = views.plain(trouble or views.status(state) + f" · page {page + 1} of {pages}" * (pages > 1), "bold reverse")
    line.no_wrap = True
    return Group(line, grid)


def _panel(state: State) -> RenderableType:
    rows: list[tuple[object, object]] = []
    for name, player in views.best_first(state):
        rows.append((views.plain(name, "bold"), player.points))
        status = "" if player.status is Status.AWAY else player.status
        if facts := ", ".join(filter(None, (player.focus, status))):
            rows.append((views.plain(f" {facts}", "dim"), ""))
        if player.debt:
            rows.append((views.plain(f" owes {spaced(player.debt)}", "dim"), ""))
    lines: list[str] = []
    if last := next((entry for entry in reversed(state.log) if entry.counts), None):
        lines += ["", *answers.entry_lines(last, state)[:2]]
    if state.phase is Phase.OVER:
        lines += ["", answers.winner_line(state)]
    panel = Table.grid()
    panel.add_column(max_width=PANEL_WIDTH - 2)
    players = [views.table(("Player", ">Points"), rows, widest=PANEL_WIDTH - 9)] if rows else []
    parts: list[RenderableType] = [*players, *map(views.plain, [*lines, ""]), views.legend(between="\n")]
    for part in parts:
        panel.add_row(part)
    return panel
