"""Countries and start ratings from a table, with an account of what was read and what was left."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from bistand_sheet.game import Game
from bistand_sheet.importing.countries import Found, read_countries
from bistand_sheet.importing.files import is_plain_xlsx, read_grids
from bistand_sheet.importing.grid import Grid, Row, few, shown
from bistand_sheet.importing.layouts import USE_HEADER, Layout, evidence, find_layout
from bistand_sheet.rules.setup import CATEGORIES, Ratings
from bistand_sheet.spreadsheet.setupsheet import DICE_LABEL
from bistand_sheet.spreadsheet.setupsheet import SHEET as SETUP_SHEET
from bistand_sheet.spreadsheet.stamp import DATA_SHEET
from bistand_sheet.storage.files import read_whole, reading
from bistand_sheet.text.errors import FileTrouble, NotUnderstood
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
        layout, found = _the_table(list(_first_step(grids)) if is_game else grids, path.name)
        index, place = dict(found.values()), layout.grid.name
        left = [] if is_game else [few(parts) for parts in _left(layout, found, grids) if parts]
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
    if left:
        notify(tr("Not read: {places}.", places=joined(left, "; ")))
    if empty := list(_empty(index)):
        notify(tr("Left to the dice, as the file has no number: {ratings}.", ratings=few(empty)))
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


def _the_table(grids: list[Grid], name: str) -> tuple[Layout, Found]:
    """The sheet that looks most like an index. Two that look alike must agree."""
    ranks = [(evidence(grid), not grid.hidden) for grid in grids]
    layouts = [find_layout(grid) for grid, rank in zip(grids, ranks, strict=True) if grid.rows and rank == max(ranks)]
    tables = [(layout, found) for layout in layouts if (found := read_countries(layout))]
    if not tables:
        raise NotUnderstood(tr("{file} has no countries.", file=name), USE_HEADER)
    if any(dict(found.values()) != dict(tables[0][1].values()) for _, found in tables):
        sheets = few([shown(layout.grid.sheet) for layout, _ in tables])
        cause = tr("{file} has different tables in the sheets {sheets}.", file=name, sheets=sheets)
        raise NotUnderstood(cause, tr("Hide all but the one to use."))
    return tables[0]


def _left(layout: Layout, found: Found, grids: list[Grid]) -> Iterator[list[str]]:
    """The rows, the columns and the sheets that were not read."""
    grid, titles = layout.grid, layout.grid.rows.get(layout.header, {})
    rows = {number: row for number, row in grid.rows.items() if number != layout.header and number not in found}
    yield [joined([grid.row(number), f"({shown(row[min(row)])})"]) for number, row in rows.items()]
    columns = sorted(set(titles).union(*(grid.rows[number] for number in found)) - {layout.names, *layout.categories})
    yield [joined([grid.column(each), f"({shown(titles[each])})" if each in titles else ""]) for each in columns]
    yield [tr("everything from row {number} down", number=grid.cut_at)] if grid.cut_at else []
    yield [tr("sheet {sheet}", sheet=shown(other.sheet)) for other in grids if other.sheet != grid.sheet]


def _empty(index: Mapping[str, Ratings]) -> Iterator[str]:
    """The missing ratings: whole categories, whole countries and single ones."""
    whole = [key for key in CATEGORIES if all(ratings[key] is None for ratings in index.values())]
    yield from (CATEGORIES[key] for key in whole)
    for name, ratings in index.items():
        if missing := [CATEGORIES[key] for key in CATEGORIES if ratings[key] is None and key not in whole]:
            yield name if len(missing) + len(whole) == len(CATEGORIES) else f"{name} ({', '.join(missing)})"
