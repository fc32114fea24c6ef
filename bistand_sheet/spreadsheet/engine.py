"""The hidden sheet `Motor`: tables of named columns, side by side.

A formula names columns in braces, so that it reads like the rule that it keeps:

    {debt}          the cell in this row, or the only cell of a one-row table
    {debt.prev}     the row before; before the first row, the column's `start`
    {debt.above}    from the start to the row before; `.upto` includes this row
    {debt.all}      every row; `.last` is the last row, and `.3` the third
    {debt1:debt6}   several columns, with any of the above
    {n}             this row's number, from 1
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
from string import ascii_uppercase

from bistand_sheet.spreadsheet.xlsx_zip import MAIN, xml_text

SHEET = "Motor"
FIRST_ROW = 3  # row 1 has the names, and row 2 the start values
_NAME = re.compile(r"\{(\w+)(?::(\w+))?(?:\.(\w+))?\}")


@cache
def column_letter(number: int) -> str:
    """As openpyxl's, which would import all of openpyxl."""
    rest, last = divmod(number - 1, len(ascii_uppercase))
    return (column_letter(rest) if rest else "") + ascii_uppercase[last]


class Formula(str):
    """A formula where a constant is expected."""


@dataclass(frozen=True)
class Column:
    """`cells` is one formula for every row, or a constant or `Formula` for each."""

    name: str
    cells: str | Sequence[str | int]
    start: str | None = None


@dataclass(frozen=True)
class Table:
    rows: int
    columns: Sequence[Column]


def constants(**columns: Sequence[str | int]) -> Table:
    """A table of fixed values, with a keyword for each column."""
    return Table(max(map(len, columns.values())), [Column(name, cells) for name, cells in columns.items()])


class Engine:
    def __init__(self, *tables: Table) -> None:
        self.columns = [(column, table.rows) for table in tables for column in table.columns]
        self.places = {
            column.name: (column_letter(number), rows) for number, (column, rows) in enumerate(self.columns, 1)
        }
        assert len(self.places) == len(self.columns), "two columns have the same name"

    def outside(self, formula: str) -> str:
        """A formula for another sheet."""
        return _NAME.sub(lambda name: f"{SHEET}!{self._reference(name)}", formula)

    def _reference(self, name: re.Match[str]) -> str:
        """`{0}` stands for this row, `{1}` for the one before, and `{2}` for its number."""
        if name[1] == "n":
            return "{2}"
        first, rows = self.places[name[1]]
        if name[3] and name[3].isdigit():
            return f"${first}${FIRST_ROW + int(name[3]) - 1}"
        last, _ = self.places[name[2] or name[1]]
        fixed = rows == 1 or name[3] in ("all", "last")
        bottom = f"${FIRST_ROW + rows - 1}"
        top, bottom = {
            None: (bottom, bottom) if fixed else ("{0}", "{0}"),
            "prev": ("{1}", "{1}"),
            "above": (f"${FIRST_ROW - 1}", "{1}"),
            "upto": (f"${FIRST_ROW - 1}", "{0}"),
            "all": (f"${FIRST_ROW}", bottom),
            "last": (bottom, bottom),
        }[name[3]]
        pin = "$" if fixed else ""
        corner, opposite = f"{pin}{first}{top}", f"{pin}{last}{bottom}"
        return corner if corner == opposite else f"{corner}:{opposite}"

    def xml(self) -> Iterator[str]:
        """The sheet, a row at a time. Filling in text patterns is far quicker than making cell objects."""
        yield f'<worksheet xmlns="{MAIN}"><sheetData>'
        columns = [self._cells(column, count) for column, count in self.columns]
        for row, cells in enumerate(zip_longest(*columns, fillvalue=""), 1):
            yield f'<row r="{row}">{"".join(cells)}</row>'
        yield "</sheetData></worksheet>"

    def _cells(self, column: Column, count: int) -> Iterator[str]:
        """A column from the top."""
        letter, _ = self.places[column.name]
        yield constant_xml(f"{letter}1", column.name)
        yield "" if column.start is None else self._cell(letter, 2, Formula(column.start))
        if isinstance(column.cells, str):
            # Each cell spells it out. With shared formulas, LibreOffice leaves totals stale when a log row is deleted.
            pattern = self._pattern(column.cells)
            for n, row in enumerate(range(FIRST_ROW, FIRST_ROW + count), 1):
                yield f'<c r="{letter}{row}"><f>{pattern.format(row, row - 1, n)}</f></c>'
        else:
            for row, value in enumerate(column.cells, FIRST_ROW):
                yield self._cell(letter, row, value)

    def _cell(self, letter: str, row: int, value: str | int) -> str:
        if isinstance(value, Formula):
            return f'<c r="{letter}{row}"><f>{self._pattern(value).format(row)}</f></c>'
        return constant_xml(f"{letter}{row}", value)

    def _pattern(self, formula: str) -> str:
        return xml_text(_NAME.sub(self._reference, formula))


def constant_xml(cell: str, value: str | float, attributes: str = "") -> str:
    if isinstance(value, str):
        space = ' xml:space="preserve"' if value != value.strip() else ""  # or Excel trims it
        return f'<c r="{cell}"{attributes} t="inlineStr"><is><t{space}>{xml_text(value)}</t></is></c>'
    return f'<c r="{cell}"{attributes}><v>{value}</v></c>'
