"""Reading a workbook's cells straight from its XML.

Little else in the file is looked at, so no style, pivot, merge or other sheet can stop it or slow it down.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, time
from functools import cache, cached_property
from itertools import islice
from string import ascii_letters, ascii_uppercase, digits
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, ParseError
from xml.parsers.expat import errors

from bistand_sheet.spreadsheet import typed_cells
from bistand_sheet.spreadsheet.engine import column_letter
from bistand_sheet.spreadsheet.xlsx_zip import LAST_COLUMN, LAST_ROW, MAIN, RESTORE, open_zip, unescaped
from bistand_sheet.storage.contents import Value
from bistand_sheet.text.errors import FileTrouble, GameError
from bistand_sheet.text.messages import tr

MAX_ROWS = 20_000  # of one of our sheets, with anything at all in our columns

_ROW, _CELL, _VALUE, _FORMULA, _INLINE, _SHARED, _RUN, _TEXT = (
    f"{{{MAIN}}}{name}" for name in ("row", "c", "v", "f", "is", "si", "r", "t")
)


class Cell(NamedTuple):
    """The value of a formula is its cached result, or None if it has none."""

    value: Value
    formula: str = ""
    style: str = ""  # of a number, which it may make a date
    error: str = ""  # such as #N/A, where the value is `typed_cells.ERROR`


ValueRows = dict[int, dict[int, Value]]  # by row and column
_NO_VALUE, _NO_TEXT = Cell(None), Cell("")
_TRUE = ("1", "true")


def address(sheet: str, row: int, column: int) -> str:
    return f"{sheet}!{column_letter(column)}{row}"


@cache
def _column_number(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = 26 * number + ascii_uppercase.index(letter) + 1
    return _within(number, LAST_COLUMN)


def _within(number: int, last: int) -> int:
    if not 1 <= number <= last:
        raise ValueError("a cell lies outside the sheet")
    return number


def rows_of(sheet: str, count: int) -> str:
    """A limit, in words."""
    return tr("{count} filled rows in {sheet}", count=count, sheet=sheet)


def over_limit(name: str, what: str) -> FileTrouble:
    cause = tr("{file} is over the limit of {limit}.", file=name, limit=what)
    return FileTrouble(cause, tr("Remove some in the workbook, and save it."))


@contextmanager
def diagnosed(name: str) -> Iterator[None]:
    """A damaged file makes the zip and XML readers raise almost anything."""
    try:
        yield
    except (GameError, MemoryError):
        raise
    except Exception as error:
        if isinstance(error, ParseError) and errors.XML_ERROR_NO_MEMORY in str(error):
            raise MemoryError from error
        raise FileTrouble(tr("{file} is damaged.", file=name), RESTORE) from error


class CellReader:
    """One file. The constructor reads only the list of sheets, so that checks can come before the work."""

    def __init__(self, data: bytes, name: str) -> None:
        self.name = name
        self.archive = open_zip(data, name)
        self.parts = self.archive.sheets
        self._strings: list[str] = []
        self._more_strings = self._shared_strings()

    def _missing(self, sheet: str) -> FileTrouble:
        cause = tr("{file} has no sheet called {sheet}.", file=self.name, sheet=sheet)
        if renamed := [title for title in self.parts if title.lower().startswith(sheet.lower())]:
            facts = {"title": renamed[0], "sheet": sheet}
            cure = tr("Rename '{title}' to {sheet}, and give any other sheet its name back too.", **facts)
            return FileTrouble(cause, cure)
        return FileTrouble(cause, tr("If it was renamed, give it that name back."), RESTORE)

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

    def cells(self, sheet: str, columns: range, skip_formulas_with: str = "", dates_in: int = 0) -> ValueRows:
        """The cells that hold something. A formula with no result reads as its text.

        A date is a number, but in the column `dates_in`, where it is `shown`.
        """
        if sheet not in self.parts:
            raise self._missing(sheet)
        rows = list(islice(self.rows(sheet, columns[-1]), MAX_ROWS + 1))
        if len(rows) > MAX_ROWS:
            raise over_limit(self.name, rows_of(sheet, MAX_ROWS))
        found: ValueRows = {}
        skipped = skip_formulas_with.lower()
        for row, cells in sorted(rows, key=lambda row: row[0]):
            for column, cell in cells.items():
                value = self.shown(cell) if column == dates_in else cell.value
                if column in columns and value != "" and not (skipped and skipped in cell.formula.lower()):
                    found.setdefault(row, {})[column] = cell.formula if value is None else value
        return found

    def has_formulas(self, sheet: str) -> bool:
        return any(cell.formula for _, cells in self.rows(sheet) for cell in cells.values())

    # Few games hold a date, so openpyxl, which is slow to load, is imported only where one is met.

    def shown(self, cell: Cell) -> Value:
        """The value, but a date or a time as a Norwegian types it: `12.03.2026`, `20:15`, or both."""
        if cell.style and cell.style in self._date_styles and isinstance(cell.value, int | float):
            from openpyxl.utils.datetime import from_excel

            with suppress(OverflowError, ValueError):  # a number that no calendar has
                moment = from_excel(cell.value, self._epoch)
                clock = f"{moment:%H:%M:%S}".removesuffix(":00")
                return clock if isinstance(moment, time) else f"{moment:%d.%m.%Y} {clock}".removesuffix(" 00:00")
        return cell.value

    @cached_property
    def _date_styles(self) -> set[str]:
        from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format

        try:
            styles = self.archive.root(self.archive.part_of_kind("styles") or "")
        except (KeyError, ParseError):  # missing or broken styles must not stop a game
            return set()
        codes: dict[Any, Any] = {str(number): code for number, code in BUILTIN_FORMATS.items()}
        codes |= {each.get("numFmtId"): each.get("formatCode") for each in styles.iterfind("{*}numFmts/{*}numFmt")}
        formats = (codes.get(style.get("numFmtId")) for style in styles.iterfind("{*}cellXfs/{*}xf"))
        return {str(number) for number, code in enumerate(formats) if is_date_format(code)}

    @cached_property
    def _epoch(self) -> datetime:
        from_1904 = any(facts.get("date1904") in _TRUE for facts, _ in self.archive.listed("workbookPr"))
        return datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)

    def rows(self, sheet: str, width: int = LAST_COLUMN) -> Iterator[tuple[int, dict[int, Cell]]]:
        """Each row that holds something, with its number and its cells by column."""
        number, part = 0, self.parts[sheet]
        shared: dict[str | None, str] = {}  # a run of like formulas has its text in the first cell only
        for row in self.archive.elements(part) if self.archive.is_large(part) else self.archive.root(part).iter(_ROW):
            if row.tag != _ROW:
                continue
            number = _row_number(row, number)
            cells, column = {}, 0
            for cell in row:
                place = cell.get("r")
                column = _column_number(place.rstrip(digits)) if place else column + 1
                if column > width or len(cell) == 0 or cell.tag != _CELL:
                    continue
                read, formula = self._cell(cell), cell.find(_FORMULA)
                if formula is not None:
                    if formula.text:
                        shared[formula.get("si")] = formula.text
                    cells[column] = Cell(read.value, f"={shared.get(formula.get('si'), '')}", read.style, read.error)
                elif read.value is not None and read.value != "":
                    cells[column] = read
            row.clear()
            if cells:
                yield _within(number, LAST_ROW), cells

    def _cell(self, cell: Element) -> Cell:
        """Its value as a formula sees it, so a date is a number."""
        kind, text = cell.get("t"), cell.findtext(_VALUE)
        if kind == "inlineStr" and (inline := cell.find(_INLINE)) is not None:
            return Cell(_text(inline))
        if kind in ("str", "inlineStr"):
            return Cell(unescaped(text)) if text else _NO_TEXT
        if not (text := (text or "").strip()):
            return _NO_VALUE
        match kind:
            case "s":
                return Cell(self._string(int(text)))
            case "b":
                return Cell(text in _TRUE)
            case "e":
                return Cell(typed_cells.ERROR, error=text)
            case "d":
                from openpyxl.utils.datetime import from_ISO8601, to_excel

                text = str(to_excel(from_ISO8601(text), self._epoch))  # type: ignore[no-untyped-call]
        return Cell(_number(text), style=cell.get("s", ""))

    def _string(self, index: int) -> str:
        """The table is read only as far as it is needed, since a large sheet of the user's fills it too."""
        if index < 0:
            raise IndexError(index)
        while len(self._strings) <= index:
            self._strings.append(next(self._more_strings))
        return self._strings[index]

    def _shared_strings(self) -> Iterator[str]:
        for item in self.archive.elements(self.archive.part_of_kind("sharedStrings") or ""):
            if item.tag == _SHARED:
                yield _text(item)
                item.clear()


def _row_number(row: Element, previous: int) -> int:
    """If neither the row nor its cells say, it follows the one before."""
    if number := row.get("r"):
        return int(float(number))
    places = (place for cell in row if (place := cell.get("r")))
    return int(next(places, "").lstrip(ascii_letters) or previous + 1)


def _number(text: str) -> Value:
    number = float(text)
    if not math.isfinite(number):
        return typed_cells.ERROR
    return int(text) if text.lstrip("-").isdigit() else number


def _text(item: Element) -> str:
    """Of a plain or a rich text, without its phonetic hints."""
    runs = (item, *item.findall(_RUN))
    return unescaped("".join(run.findtext(_TEXT) or "" for run in runs))
