"""Finding the table in a sheet: its header, and which column holds what."""

import re
from typing import NamedTuple

from bistand_sheet.importing.grid import Grid, few, shown
from bistand_sheet.importing.headers import COUNTRY, TOTAL, meaning, weight
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.text.messages import tr

USE_HEADER = tr("Use the columns Land, Ernæring, Helse, Infrastruktur and Utdanning, or one name on each line.")


class Layout(NamedTuple):
    grid: Grid
    header: int  # its row, or 0 for a bare list of names
    names: int
    categories: dict[int, str]


def _heaviest(grid: Grid) -> tuple[int, int]:
    return max((weight(row.values()) for row in grid.rows.values()), default=(0, 0))


def evidence(grid: Grid) -> int:
    """How much a sheet looks like an index: 3 with categories, 2 with a header over names, 1 with any list."""
    _, columns = max(_heaviest(grid), _heaviest(grid.transposed()))
    return min(columns + 1, 3) if columns else int(sum(map(len, grid.rows.values())) > 1)


def find_layout(grid: Grid) -> Layout:
    """The header is the first of the rows, or else of the columns, that name most of our columns."""
    names_on_one_line = len(grid.rows) == 1 and evidence(grid) < 3
    if names_on_one_line or _heaviest(grid.transposed()) > _heaviest(grid):
        grid = grid.transposed()
    header = max(grid.rows, key=lambda number: weight(grid.rows[number].values()))
    if not any(weight(grid.rows[header].values())):
        return _bare_list(grid)
    columns: dict[str, int] = {}
    for column, text in grid.rows[header].items():
        if (kind := meaning(text)) in columns:
            both = few([grid.column(columns[kind]), grid.column(column)])
            cause = tr("Both {columns} are headed {title}.", columns=both, title=CATEGORIES.get(kind, "Land"))
            raise grid.refusal(grid.row(header), cause, tr("Rename or remove one of them."))
        if kind and kind != TOTAL:
            columns[kind] = column
    categories = {column: kind for kind, column in columns.items() if kind != COUNTRY}
    return Layout(grid, header, columns.get(COUNTRY) or _names_column(grid, header, categories), categories)


def _bare_list(grid: Grid) -> Layout:
    names = min(min(row) for row in grid.rows.values())
    for number, row in grid.rows.items():
        for column, text in row.items():
            if column != names:
                cause = tr("No header says what {text} is.", text=shown(text))
                raise grid.refusal(grid.cell(number, column), cause, USE_HEADER)
            if re.search(r"([\s,;:|/]+\d+){2}\W*$", text[-80:]):
                cause = tr("Each line is one cell, with both the name and the numbers: {text}.", text=shown(text))
                raise grid.refusal(grid.cell(number, column), cause, USE_HEADER)
    return Layout(grid, 0, names, {})


def _names_column(grid: Grid, header: int, categories: dict[int, str]) -> int:
    """The only column of words, the only one with Land a row further up, or the only one before the ratings."""
    rows = [row for number, row in grid.rows.items() if number > header][:3]
    worded = {column for row in rows for column, text in row.items() if re.search(r"[^\W\d]", text)} - set(categories)
    headed = {column for column, text in grid.rows.get(header - 1, {}).items() if meaning(text) == COUNTRY}
    for found in (worded, worded & headed, {column for column in worded if column < min(categories)}):
        if len(found) == 1:
            return found.pop()
    cause = tr("This is the header, but it does not say which column has the countries.")
    raise grid.refusal(grid.row(header), cause, tr("Write Land over them."))
