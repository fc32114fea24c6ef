"""Countries and start ratings from a table, with an account of what was read and what was left."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from bistand_sheet.game import Game
from bistand_sheet.importing.files import is_plain_xlsx, read_grids
from bistand_sheet.importing.grid import Grid, Row
from bistand_sheet.importing.lists import left_out, left_to_dice, not_read, the_table
from bistand_sheet.rules.setup import Ratings
from bistand_sheet.spreadsheet.setupsheet import DICE_LABEL
from bistand_sheet.spreadsheet.setupsheet import SHEET as SETUP_SHEET
from bistand_sheet.spreadsheet.stamp import DATA_SHEET
from bistand_sheet.storage.files import read_whole, reading
from bistand_sheet.text.errors import FileTrouble
from bistand_sheet.text.messages import all_of, joined, tr, tr_n


def read_index(path: Path, notify: Callable[[str], None]) -> dict[str, Ratings]:
    """Each country with its four ratings, None where the table has none."""
    with reading(path):
        data = read_whole(path)
    if data is None:
        raise FileTrouble(tr("There is no file {file}.", file=path), tr("Check the name after --from."))
    grids = [grid for grid in read_grids(data, path) if grid.rows]
    is_game = any(grid.sheet == DATA_SHEET for grid in grids)
    if is_game and is_plain_xlsx(data, path.name):
        state = Game.open(path, notify=notify).state()
        index, place = dict(state.start_ratings), path.name
        flawed = [problem for problem in state.problems if problem.cell.startswith(f"{SETUP_SHEET}!")]
        left = [joined([problem.cell, " (", problem.message, ")"], "") for problem in flawed]
    else:
        layout, found = the_table(list(_first_step(grids)) if is_game else grids, path.name)
        index, place = dict(found.values()), layout.grid.name
        left = [] if is_game else left_out(layout, found, grids)
    notify(
        tr_n(
            "Read {count} country from {place}: {names}.",
            "Read {count} countries from {place}: {names}.",
            count=len(index),
            place=place,
            names=all_of(index),
        )
    )
    if is_game:
        notify(tr("Only the game's start ratings were taken, and not its house rules, players or log."))
    for notice in not_read(left) + left_to_dice(index):
        notify(notice)
    return index


def _first_step(grids: list[Grid]) -> Iterator[Grid]:
    """Of a game that was saved in another format: its set-up sheet, down to the title of step 2."""
    for grid in (grid for grid in grids if grid.sheet == SETUP_SHEET):
        end = min((number for number, row in grid.rows.items() if re.match(r"2\. ", row.get(1, ""))), default=0)
        has_dice = any(row.get(1) == DICE_LABEL for row in grid.rows.values())
        rows = {number: _start_cells(row, has_dice) for number, row in grid.rows.items() if number < end}
        yield replace(grid, rows=rows)


def _start_cells(row: Row, has_dice: bool) -> Row:
    """Columns A to E. Where a rating is empty, G to J show what the lucky number gave."""
    rolled = {column - 5: text for column, text in row.items() if has_dice and 7 <= column <= 10}
    return rolled | {column: text for column, text in row.items() if column <= 5}
