"""Finding the table in a sheet: its header, and which column holds what."""

import re
from dataclasses import dataclass

from bistand_sheet.errors import NotUnderstood
from bistand_sheet.importing.grids import Grid, Row
from bistand_sheet.importing.headers import COUNTRY, TOTAL, meaning
from bistand_sheet.limits import MAX_RATING
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.wording import listed

HEADER = f"Land, {', '.join(CATEGORIES.values())}"


@dataclass(frozen=True)
class Layout:
    grid: Grid
    header: int  # its row, or 0 for a bare list of names
    names: int
    categories: dict[int, str]

    @property
    def body(self) -> dict[int, Row]:
        return {number: row for number, row in self.grid.rows.items() if number > self.header}


def rating(text: str) -> int | None:
    """`7`, or `7,0` from a cell that shows decimals. `7.000` may be thousands, and is not one."""
    found = re.fullmatch(r"\+?([0-9]{1,3})([.,]00?)?", text)
    return int(found[1]) if found and int(found[1]) <= MAX_RATING else None


def shown(text: str) -> str:
    return f"'{text}'" if len(text) <= 40 else f"'{text[:37]}...'"


def weight(row: Row) -> int:
    """How much a row looks like a header. One category alone is more likely a title."""
    kinds = {meaning(text) for text in row.values()} - {None, TOTAL}
    return len(kinds) if len(kinds) > 1 or COUNTRY in kinds else 0


def evidence(grid: Grid) -> int:
    """How much a sheet looks like an index: 3 with categories, 2 with a header over names, 1 with any list."""
    heaviest = max(_header(each)[0] for each in (grid, grid.transposed()))
    return min(heaviest + 1, 3) if heaviest else int(sum(map(len, grid.rows.values())) > 1)


def _header(grid: Grid) -> tuple[int, int]:
    """The weight and the number of the first row that looks most like a header."""
    number = max(grid.rows, key=lambda number: weight(grid.rows[number]), default=0)
    return weight(grid.rows.get(number, {})), number


def find_layout(grid: Grid) -> Layout:
    turned = grid.transposed()
    if _header(turned)[0] > _header(grid)[0] or (len(grid.rows) == 1 and _header(grid)[0] < 2):
        grid = turned
    heaviest, header = _header(grid)
    if not heaviest:
        return _bare_list(grid)
    columns: dict[str, int] = {}
    for column, text in grid.rows[header].items():
        kind = meaning(text)
        if kind in columns:
            raise NotUnderstood(
                f"{grid.row(header)}: both {grid.column(columns[kind])} and {grid.column(column)} "
                f"are headed {CATEGORIES.get(kind, 'Land')}. Rename or remove one of them."
            )
        if kind and kind != TOTAL:
            columns[kind] = column
    names = columns.pop(COUNTRY, None)
    categories = {column: kind for kind, column in columns.items()}
    layout = Layout(grid, header, names or _names_column(grid, header, categories), categories)
    _check_unknown_columns(layout)
    return layout


def _bare_list(grid: Grid) -> Layout:
    names = min(min(row) for row in grid.rows.values())
    for number, row in grid.rows.items():
        for column, text in row.items():
            if column != names or re.search(r"([\s,;:|/]+\d+){2}\W*$", text[-80:]):
                raise NotUnderstood(
                    f"{grid.cell(number, column)}: no header says what {shown(text)} is. "
                    f"Put a header over the columns ({HEADER}), or keep one name on each line."
                )
    return Layout(grid, 0, names, {})


def _first_rows(grid: Grid, header: int) -> list[Row]:
    return [row for number, row in grid.rows.items() if number > header][:3]


def _names_column(grid: Grid, header: int, categories: dict[int, str]) -> int:
    """With no header over the names: the only column of words, or the only one before the ratings."""
    rows = _first_rows(grid, header)
    others = sorted({column for row in rows for column in row} - set(categories))
    worded = [column for column in others if any(re.search(r"[^\W\d]", row.get(column, "")) for row in rows)]
    for found in (worded, [column for column in worded if column < min(categories)]):
        if len(found) == 1:
            return found[0]
    doubt = f"the names could be in {listed(map(grid.column, worded), 'or')}" if worded else "no names follow it"
    raise NotUnderstood(f"{grid.row(header)} is the header, but {doubt}. Write Land over the countries.")


def _check_unknown_columns(layout: Layout) -> None:
    """Ratings under a misspelt header must not be rolled anew."""
    grid, titles = layout.grid, layout.grid.rows[layout.header]
    missing = [title for key, title in CATEGORIES.items() if key not in layout.categories.values()]
    for row in _first_rows(grid, layout.header) if missing else ():
        for column, text in row.items():
            title = titles.get(column, "")
            numbering = column < layout.names and not any(each < layout.names for each in layout.categories)
            if column != layout.names and rating(text) is not None and not meaning(title) and not numbering:
                raise NotUnderstood(
                    f"{grid.cell(layout.header, column)}: {shown(title) if title else 'an empty header'} stands over "
                    f"ratings, but is no category. Write {listed(missing, 'or')} there, or remove the numbers."
                )
