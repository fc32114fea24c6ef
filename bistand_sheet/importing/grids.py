"""From the bytes of a text file or a workbook to sheets of text cells."""

import csv
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from io import BytesIO, StringIO
from pathlib import Path
from zipfile import ZipFile

import chardet
from openpyxl import load_workbook
from openpyxl.utils import get_column_letter
from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

from bistand_sheet.csv_guard import unguarded
from bistand_sheet.errors import FileTrouble, GameError, NotUnderstood
from bistand_sheet.importing.headers import meaning
from bistand_sheet.xlsx.package import ZIP, check_unpacked_size, is_strict, is_workbook

MAX_CELLS = 20_000  # of one sheet; an index has a few hundred
MAX_TEXT = 2**20
# With more to choose from, a short Norwegian file is sometimes taken for Baltic or Mac text.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32", "cp1252")
SEPARATORS = "\t;,|"
SAVE_AS = "Save the table as CSV or .xlsx, and name that file."

Row = dict[int, str]


@dataclass
class Grid:
    """The cells that hold something, by row and column from 1. A far-away cell costs no more than another."""

    sheet: str = ""
    hidden: bool = False
    rows: dict[int, Row] = field(default_factory=dict)
    separator: str = ""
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

    def row(self, number: int) -> str:
        """Its name in the user's file, where it is a column if the grid is turned."""
        return _column(number) if self.turned else f"row {number}"

    def column(self, number: int) -> str:
        return f"row {number}" if self.turned else _column(number)

    def cell(self, row: int, column: int) -> str:
        return ", ".join(sorted((self.row(row), self.column(column)), reverse=True))


def _column(number: int) -> str:
    return f"column {get_column_letter(number) if number <= 16384 else number}"  # a text file has no last column


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return re.sub("[\ufeff\u200b\u00ad]", "", re.sub(r"[\t\r\n]", " ", str(value))).strip(" \u00a0")


def read_grids(data: bytes, path: Path) -> list[Grid]:
    """The kind of file is told from its contents, as the suffix may be anything."""
    name = path.name
    if not is_workbook(data):
        return [_text_grid(data, name)]
    with _diagnosed(name):
        return _xlsx_grids(data) if data.startswith(ZIP) and _is_plain_xlsx(data, name) else _other_grids(data, path)


@contextmanager
def _diagnosed(name: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # of formatting, which is not read
            yield
    except (GameError, KeyboardInterrupt):
        raise
    except PasswordError:
        raise FileTrouble(f"{name} is encrypted with a password. Open it, and save it without one.") from None
    except BaseException as error:  # a damaged file raises almost anything, and a panic in calamine is no Exception
        if "Cell limit" in str(error):
            raise FileTrouble(f"{name} has a cell very far from the rest. Ctrl+End finds it: delete it.") from None
        raise FileTrouble(f"{name} is damaged, or is no spreadsheet. {SAVE_AS}") from error


def _is_plain_xlsx(data: bytes, name: str) -> bool:
    package = ZipFile(BytesIO(data))
    check_unpacked_size(package, name)
    return "xl/workbook.xml" in package.namelist() and not is_strict(package)


def _xlsx_grids(data: bytes) -> list[Grid]:
    """openpyxl streams the cells, where calamine would fill the whole rectangle and show #REF! as empty."""
    grids = []
    for sheet in load_workbook(BytesIO(data), read_only=True, data_only=True).worksheets:
        sheet.reset_dimensions()  # the size that a file states may be wrong
        grids.append(Grid(sheet.title, sheet.sheet_state != "visible").fill(sheet.iter_rows(values_only=True)))
    return grids


def _other_grids(data: bytes, path: Path) -> list[Grid]:
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(data))
    except CalamineError:
        book = CalamineWorkbook.from_path(path)  # only when it goes by the suffix does it say what is wrong
    grids = []
    for about in book.sheets_metadata:
        grid, sheet = Grid(about.name, about.visible != SheetVisibleEnum.Visible), book.get_sheet_by_name(about.name)
        # Its rows start at the top of the sheet, but at the first column in use.
        grids.append(grid.fill(sheet.iter_rows(), sheet.start[1] + 1) if sheet.start else grid)
    return grids


def _text_grid(data: bytes, name: str) -> Grid:
    if len(data) > MAX_TEXT:
        raise FileTrouble(f"{name} is over the limit of 1 MB for a text file. Keep only the table of countries.")
    encoding = chardet.detect(data, include_encodings=ENCODINGS, max_bytes=MAX_TEXT)["encoding"]
    if encoding is None or data.startswith((b"%PDF", b"{\\rtf")):
        raise FileTrouble(f"{name} is neither plain text nor a spreadsheet. {SAVE_AS}")
    text = data.decode(encoding, "replace")
    if re.match(r'\s*(<[!?a-zA-Z]|\[\s*["{]|\{\s*")', text):
        raise FileTrouble(f"{name} is a web page, XML or JSON, not a table. {SAVE_AS}")
    lines = list(StringIO(text, newline=None))
    try:
        separator = _separator(lines)
        rows = list(_split(lines, separator))
    except csv.Error:
        raise NotUnderstood(f"{name} has a cell that never ends. Look for a stray quotation mark.") from None
    grid = Grid(separator=separator, lengths={number: len(row) for number, row in enumerate(rows, 1)})
    return grid.fill([unguarded(cell) for cell in row] for row in rows)


def _separator(lines: list[str]) -> str:
    """The one that brings out most headers. Without headers, one that every line has; else it is a list."""
    lines = [line[:2000] for line in lines if line.strip()][:100]

    def headers(separator: str) -> int:
        return max((len({meaning(cell) for cell in row} - {None}) for row in _split(lines, separator)), default=0)

    best = max(SEPARATORS + " ", key=headers)
    if headers(best) > (1 if best == " " else headers("")):
        return best
    return next((each for each in SEPARATORS if all(each in line for line in lines)), "")


def _split(lines: list[str], separator: str) -> Iterable[list[str]]:
    if separator == " ":
        return map(_split_at_spaces, lines)
    return csv.reader(lines, delimiter=separator or "\t", skipinitialspace=True)


def _split_at_spaces(line: str) -> list[str]:
    """A header is a word to a column. A name may have spaces of its own, so it runs up to the first rating."""
    if len({meaning(word) for word in line.split()} - {None}) > 1:
        return line.split()
    name, *rest = re.split(r"\s(?=\d|-\s)", line.strip(), maxsplit=1)
    return [name, *"".join(rest).split()]
