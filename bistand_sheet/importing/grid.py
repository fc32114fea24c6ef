"""A sheet of text cells, and how a message points at a place in it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from openpyxl.utils import get_column_letter
from openpyxl.utils.escape import unescape

from bistand_sheet.spreadsheet.package import LAST_COLUMN
from bistand_sheet.text.errors import NotUnderstood
from bistand_sheet.text.messages import all_of, joined, tr

MAX_CELLS = 20_000  # of one sheet; an index has a few hundred

Row = dict[int, str]


@dataclass
class Grid:
    """The cells that hold something, by row and column from 1. A far-away cell costs no more than another."""

    file: str
    sheet: str = ""
    hidden: bool = False
    rows: dict[int, Row] = field(default_factory=dict)
    lengths: dict[int, int] = field(default_factory=dict)  # of each row of a text file, with its empty cells
    cut_at: int | None = None  # the first row that there was no room for
    turned: bool = False

    def fill(self, rows: Iterable[Iterable[object]], first_column: int = 1) -> "Grid":
        room = MAX_CELLS
        for number, values in enumerate(rows, 1):
            filled = ((column, value) for column, value in enumerate(values, first_column) if value not in (None, ""))
            if row := {column: text for column, value in filled if (text := _text(value))}:
                if (room := room - len(row)) < 0:
                    self.cut_at = number
                    break
                self.rows[number] = row
        return self

    def transposed(self) -> "Grid":
        columns: dict[int, Row] = {}
        for number, row in self.rows.items():
            for column, text in row.items():
                columns.setdefault(column, {})[number] = text
        return replace(self, rows=dict(sorted(columns.items())), lengths={}, turned=True)

    @property
    def name(self) -> str:
        return tr("{file}, sheet {sheet}", file=self.file, sheet=shown(self.sheet)) if self.sheet else self.file

    def row(self, number: int) -> str:
        """Its name in the user's file, where it is a column if the grid is turned."""
        return _column(number) if self.turned else _row(number)

    def column(self, number: int) -> str:
        return _row(number) if self.turned else _column(number)

    def cell(self, row: int, column: int) -> str:
        return joined([_row(column), _column(row)] if self.turned else [_row(row), _column(column)], ", ")

    def refusal(self, place: str, cause: str, *cures: str) -> NotUnderstood:
        return NotUnderstood(joined([joined([self.name, place], ", "), cause], ": "), *cures)


def shown(text: str) -> str:
    return f"'{text}'" if len(text) <= 40 else f"'{text[:37]}...'"


def few(parts: Sequence[str], most: int = 6) -> str:
    return all_of([*parts[:most], tr("{count} more", count=len(parts) - most)] if len(parts) > most + 1 else parts)


def _row(number: int) -> str:
    return tr("row {number}", number=number)


def _column(number: int) -> str:
    return tr("column {letter}", letter=get_column_letter(number) if number <= LAST_COLUMN else number)


def _text(value: object) -> str:
    text = f"{value:.15g}" if isinstance(value, float) else unescape(str(value))  # as a spreadsheet shows it
    return re.sub("[\ufeff\u200b\u00ad]", "", re.sub(r"[\t\r\n]", " ", text)).strip(" \u00a0")
