"""Reading a workbook's cells straight from its XML.

Nothing else in the file is looked at, so no style, pivot, merge or other sheet can stop it or slow it down.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from string import ascii_uppercase, digits
from typing import NamedTuple
from xml.etree.ElementTree import Element

from bistand_sheet.spreadsheet import typed_cells
from bistand_sheet.spreadsheet.engine import column_letter
from bistand_sheet.spreadsheet.package import LAST_COLUMN, MAIN, RESTORE, open_package
from bistand_sheet.storage.contents import Value
from bistand_sheet.text.errors import FileTrouble, GameError
from bistand_sheet.text.messages import tr

_ROW, _CELL, _VALUE, _FORMULA, _INLINE, _SHARED, _RUN, _TEXT = (
    f"{{{MAIN}}}{name}" for name in ("row", "c", "v", "f", "is", "si", "r", "t")
)


class RowLimit(NamedTuple):
    """At most `rows` rows of a sheet may have something in `columns`."""

    sheet: str
    columns: range
    rows: int
    what: str


class Cell(NamedTuple):
    """The value of a formula is its cached result, or None if it has none."""

    value: Value
    formula: str = ""


def address(sheet: str, row: int, column: int) -> str:
    return f"{sheet}!{column_letter(column)}{row}"


@cache
def _column_number(letters: str) -> int:
    return 26 * _column_number(letters[:-1]) + ascii_uppercase.index(letters[-1].upper()) + 1 if letters else 0


def over_limit(name: str, what: str) -> FileTrouble:
    cause = tr("{file} is over the limit of {limit}.", file=name, limit=what)
    return FileTrouble(cause, tr("Remove some in the workbook, and save it."))


@contextmanager
def diagnosed(name: str) -> Iterator[None]:
    """A damaged file makes the zip and XML readers raise almost anything."""
    try:
        yield
    except GameError:
        raise
    except Exception as error:
        raise FileTrouble(tr("{file} is damaged.", file=name), RESTORE) from error


class Opened:
    """One file. The constructor reads only the list of sheets, so that checks can come before the work."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self.package = open_package(data, name)
        self.parts = self.package.sheets
        self._sheets: dict[str, dict[int, dict[int, Cell]]] = {}
        self._widths: dict[str, int] = {}  # how many columns of each have been read
        self._strings: list[str] = []
        self._more_strings = self._shared_strings()

    def expect_sheets(self, sheets: Sequence[str]) -> None:
        for sheet in sheets:
            if sheet not in self.parts:
                raise FileTrouble(
                    tr("{file} has no sheet called {sheet}.", file=self.name, sheet=sheet),
                    tr("If it was renamed, give it that name back."),
                    RESTORE,
                )

    def expect_headers(self, sheet: str, row: int, found: Mapping[int, Value], headers: Sequence[str]) -> None:
        for column, header in enumerate(headers, 1):
            if typed_cells.key(found.get(column)) != header.lower():
                facts = {"file": self.name, "cell": address(sheet, row, column), "header": header}
                if now := typed_cells.text(found.get(column)):
                    cause = tr("{file}: {cell} must hold the header '{header}', but holds '{now}'.", now=now, **facts)
                else:
                    cause = tr("{file}: {cell} must hold the header '{header}', but holds nothing.", **facts)
                cure = tr("Put the header back, and keep your own columns to the right of ours.")
                raise FileTrouble(cause, cure, RESTORE)

    def check_size(self, limit: RowLimit) -> None:
        """A large sheet has its rows counted before they are held."""
        if self.package.is_large(self.parts[limit.sheet]):
            used = 0
            for _, cells in self.rows(limit.sheet, limit.columns[-1]):
                used += any(cells[column].value not in (None, "") for column in limit.columns if column in cells)
                if used > limit.rows:
                    raise over_limit(self.name, limit.what)

    def cells(
        self, sheet: str, columns: range, rows: range | None = None, skip_formulas_with: str = ""
    ) -> dict[int, dict[int, Value]]:
        """The cells that hold something, by row and column. A formula with no result reads as its text."""
        if self._widths.get(sheet, 0) < columns[-1]:
            self._widths[sheet] = columns[-1]
            self._sheets[sheet] = dict(sorted(self.rows(sheet, columns[-1]), key=lambda row: row[0]))
        found: dict[int, dict[int, Value]] = {}
        skipped = skip_formulas_with.lower()
        for row, cells in self._sheets[sheet].items():
            if rows and row not in rows:
                continue
            for column, (value, formula) in cells.items():
                if column in columns and value != "" and not (skipped and skipped in formula.lower()):
                    found.setdefault(row, {})[column] = formula if value is None else value
        return found

    def rows(self, sheet: str, width: int = LAST_COLUMN) -> Iterator[tuple[int, dict[int, Cell]]]:
        """Each row that holds something, with its number and its cells by column."""
        number, part = 0, self.parts[sheet]
        shared: dict[str | None, str] = {}  # a run of like formulas has its text in the first cell only
        for row in self.package.elements(part) if self.package.is_large(part) else self.package.root(part).iter(_ROW):
            if row.tag != _ROW:
                continue
            number = int(float(row.get("r", number + 1)))
            cells, column = {}, 0
            for cell in row:
                place = cell.get("r")
                column = _column_number(place.rstrip(digits)) if place else column + 1
                if column > width or len(cell) == 0 or cell.tag != _CELL:
                    continue
                value, formula = self._value(cell), cell.find(_FORMULA)
                if formula is not None:
                    if formula.text:
                        shared[formula.get("si")] = formula.text
                    cells[column] = Cell(value, f"={shared.get(formula.get('si'), '')}")
                elif value is not None and value != "":
                    cells[column] = Cell(value)
            row.clear()
            if cells:
                yield number, cells

    def _value(self, cell: Element) -> Value:
        """As a formula sees it, so a date is a number."""
        kind, text = cell.get("t"), cell.findtext(_VALUE)
        if kind == "inlineStr" and (inline := cell.find(_INLINE)) is not None:
            return _text(inline)
        if kind in ("str", "inlineStr"):
            return text or ""
        if not text:
            return None
        match kind:
            case "s":
                return self._string(int(text))
            case "b":
                return text in ("1", "true")
            case "e":
                return typed_cells.ERROR
            case "d":
                from openpyxl.utils.datetime import from_ISO8601, to_excel

                return float(to_excel(from_ISO8601(text)))  # type: ignore[no-untyped-call]
        return int(text) if text.lstrip("-").isdigit() else float(text)

    def _string(self, index: int) -> str:
        """The table is read only as far as it is needed, since a large sheet of the user's fills it too."""
        while len(self._strings) <= index:
            self._strings.append(next(self._more_strings))
        return self._strings[index]

    def _shared_strings(self) -> Iterator[str]:
        for item in self.package.elements(self.package.part_of_kind("sharedStrings") or ""):
            if item.tag == _SHARED:
                yield _text(item).replace("_x005F_", "_")
                item.clear()


def _text(item: Element) -> str:
    return (item.findtext(_TEXT) or "") + "".join(run.findtext(_TEXT) or "" for run in item.findall(_RUN))
