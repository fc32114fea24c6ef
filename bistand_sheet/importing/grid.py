"""A sheet of text cells, and how a message points at a place in it."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace

from bistand_sheet.spreadsheet.engine import column_letter
from bistand_sheet.text.errors import NotUnderstood
from bistand_sheet.text.messages import all_of, joined, tr
from bistand_sheet.world.names import usual_names

MAX_CELLS = 20_000  # of one sheet; an index has a few hundred
PASTED = tr("The list")
BULLET = r"\d+[.)]|[-*•·◦▪–\uf0a7\uf0b7]"  # the last two are Word's
LEADING_BULLET = re.compile(rf"^(({BULLET}) +|\d+[.)](?=[^\W\d]))")

# Soft hyphens, spaces with no width and marks of writing direction, which come along from web pages.
_UNSEEN = re.compile("[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")

Cells = dict[int, str]  # of one row, by column
NumberedRows = Iterable[tuple[int, Iterable[tuple[int, object]]]]  # each with its number, each value with its column


@dataclass
class Grid:
    """The cells that hold something, by row and column from 1. A far-away cell costs no more than another."""

    file: str  # its name, or PASTED
    sheet: str = ""
    hidden: bool = False
    rows: dict[int, Cells] = field(default_factory=dict)
    lengths: dict[int, int] = field(default_factory=dict)  # of each row of a text file, with its empty cells
    cut_at: int | None = None  # the first row that there was no room for
    turned: bool = False
    is_list: bool = False  # what stands side by side in it is more names, and no columns
    lines: dict[int, int] = field(default_factory=dict)  # of a list of names: the line that each row came from
    known: Collection[str] = ()  # names that are countries as they stand

    def fill(self, rows: NumberedRows) -> "Grid":
        room = MAX_CELLS
        for number, values in rows:
            filled = ((column, value) for column, value in values if value not in (None, ""))
            if row := {column: text for column, value in filled if (text := _text(value))}:
                room -= len(row)
                if room < 0:
                    self.cut_at = number
                    break
                self.rows[number] = row
        return self

    def is_country(self, text: str) -> bool:
        """Whether it is a real one, or one of the last game. Any other text may be a made-up one."""
        return text in self.known or bool(usual_names(unmarked(text)))

    def transposed(self) -> "Grid":
        columns: dict[int, Cells] = {}
        for number, row in self.rows.items():
            for column, text in row.items():
                columns.setdefault(column, {})[number] = text
        return replace(self, rows=dict(sorted(columns.items())), lengths={}, turned=True)

    @property
    def name(self) -> str:
        return tr("{file}, sheet {sheet}", file=self.file, sheet=shown(self.sheet)) if self.sheet else self.file

    def row(self, number: int) -> str:
        """Its name in the user's file, where it is a column if the grid is turned."""
        number = self.lines.get(number, number)
        return tr("line {number}", number=number) if self.is_list else _named(number, is_column=self.turned)

    def column(self, number: int) -> str:
        return _named(number, is_column=not self.turned)

    def cell(self, row: int, column: int) -> str:
        parts = [self.row(row), "" if self.lines or self.is_list else self.column(column)]
        return joined(reversed(parts) if self.turned else parts, ", ")

    def refusal(self, place: str, cause: str, *cures: str) -> NotUnderstood:
        return NotUnderstood(joined([joined([self.name, place], ", "), cause], ": "), *cures)


def numbered(rows: Iterable[Iterable[object]], first_column: int = 1) -> NumberedRows:
    """A rectangle of values as `Grid.fill` takes it."""
    return enumerate((enumerate(row, first_column) for row in rows), 1)


def unmarked(text: str) -> str:
    """A name without its bullet and its footnote marks, as in `2. Niger[a]`."""
    name = re.sub(r"( ?\[[\w ]{1,8}\]){1,9}$", "", LEADING_BULLET.sub("", text).rstrip(",;"))
    bare = name.rstrip("*†‡⁰¹²³⁴⁵⁶⁷⁸⁹ ")
    return bare if usual_names(bare) else name


def shown(text: str) -> str:
    return f"'{text}'" if len(text) <= 40 else f"'{text[:37]}...'"


def few(parts: Sequence[str], most: int = 6) -> str:
    return all_of([*parts[:most], tr("{count} more", count=len(parts) - most)] if len(parts) > most + 1 else parts)


def _named(number: int, is_column: bool) -> str:
    return tr("column {letter}", letter=column_letter(number)) if is_column else tr("row {number}", number=number)


def _text(value: object) -> str:
    text = f"{value:.15g}" if isinstance(value, float) else str(value)  # as a spreadsheet shows it
    return _UNSEEN.sub("", re.sub(r"[\t\r\n]", " ", text)).strip(" \u00a0")
