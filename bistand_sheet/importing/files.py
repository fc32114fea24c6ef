"""From the bytes of a text file or a workbook to grids. The contents tell the kind, as a suffix may be anything."""

import csv
import re
import warnings
from collections.abc import Iterable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from io import BytesIO, StringIO
from multiprocessing import get_context
from pathlib import Path
from zipfile import ZipFile

from openpyxl.reader.excel import ExcelReader
from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

from bistand_sheet.importing.grid import Grid
from bistand_sheet.importing.headers import meaning
from bistand_sheet.spreadsheet.package import ZIP, check_unpacked_size, is_strict, is_workbook
from bistand_sheet.text.csv_guard import unguarded
from bistand_sheet.text.decoding import decode
from bistand_sheet.text.errors import FileTrouble, GameError
from bistand_sheet.text.messages import tr

SEPARATORS = "\t;,|"
SAVE_AS = tr("Save the table as CSV or .xlsx, and name that file.")


def read_grids(data: bytes, path: Path) -> list[Grid]:
    if not is_workbook(data):
        return [_text_grid(data, path.name)]
    try:
        if is_plain_xlsx(data, path.name):
            return _xlsx_grids(data, path.name)
        # calamine fills the whole rectangle of a sheet, and ends its process if there is no memory for that.
        with ProcessPoolExecutor(1, get_context("spawn")) as apart:
            return apart.submit(_other_grids, data, path).result()
    except GameError:
        raise
    except PasswordError:
        raise FileTrouble(tr("{file} has a password.", file=path.name), tr("Save it without one.")) from None
    except Exception as error:  # a damaged file raises almost anything
        if isinstance(error, BrokenExecutor) or "Cell limit" in str(error):
            raise FileTrouble(tr("{file} has a cell very far from the rest.", file=path.name), SAVE_AS) from None
        raise FileTrouble(tr("{file} is damaged, or is no spreadsheet.", file=path.name), SAVE_AS) from error


def is_plain_xlsx(data: bytes, name: str) -> bool:
    if not data.startswith(ZIP):
        return False
    package = ZipFile(BytesIO(data))
    check_unpacked_size(package, name)
    return "xl/workbook.xml" in package.namelist() and not is_strict(package)


def _xlsx_grids(data: bytes, name: str) -> list[Grid]:
    """openpyxl streams the cells, and does not show #REF! as empty. The styles, where it may fail, are not read."""
    reader, grids = ExcelReader(BytesIO(data), read_only=True, data_only=True, keep_links=False), []
    with warnings.catch_warnings(action="ignore"):
        for step in (reader.read_manifest, reader.read_strings, reader.read_workbook, reader.read_worksheets):
            step()
        for sheet in reader.wb.worksheets:
            sheet.reset_dimensions()  # the size that a file states may be wrong
            grids.append(Grid(name, sheet.title, sheet.sheet_state != "visible").fill(sheet.values))
    return grids


def _other_grids(data: bytes, path: Path) -> list[Grid]:
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(data))
    except CalamineError:
        book = CalamineWorkbook.from_path(path)  # only when it goes by the suffix does it say what is wrong
    grids = []
    for about in book.sheets_metadata:
        if (sheet := book.get_sheet_by_name(about.name)).start:
            grid = Grid(path.name, about.name, about.visible != SheetVisibleEnum.Visible)
            grids.append(grid.fill(sheet.iter_rows(), first_column=sheet.start[1] + 1))
    return grids


def _text_grid(data: bytes, name: str) -> Grid:
    if len(data) > 2**20:
        raise FileTrouble(tr("{file} is over the limit of 1 MB for text.", file=name), tr("Keep only the table."))
    text = decode(data)
    if text is None or text.startswith(("%PDF", "{\\rtf")):
        raise FileTrouble(tr("{file} is neither plain text nor a spreadsheet.", file=name), SAVE_AS)
    if re.match(r'\s*(<[!?a-zA-Z]|\[\s*["{]|\{\s*")', text):
        raise FileTrouble(tr("{file} is a web page, XML or JSON, not a table.", file=name), SAVE_AS)
    lines, grid, sound = list(StringIO(text, newline=None)), Grid(name), list[list[str]]()
    try:
        rows = list(_split(lines, separator := _separator(lines)))
        if any("\n" in cell.rstrip() for row in rows for cell in row):  # a stray quotation mark swallows lines
            for row in _split(lines, separator, strict=True):
                if any(re.search(r"\n.*([\t;,|] *\d+){3}", cell[:500]) for cell in row):  # as two of them do
                    raise csv.Error
                sound.append(row)
    except csv.Error:
        cause = tr("A quotation mark makes one cell of several lines.")
        raise grid.refusal(grid.row(len(sound) + 1), cause, tr('Remove the " that stands alone.')) from None
    grid.lengths = {number: len(row) for number, row in enumerate(rows, 1)}
    return grid.fill([unguarded(cell) for cell in row] for row in rows)


def _separator(lines: list[str]) -> str:
    """The one that brings out most headers. Without headers, one that every line has; else it is a list."""
    lines = [line[:2000] for line in lines if line.strip()][:100]

    def headers(separator: str) -> int:
        return max((len(set(map(meaning, row)) - {None}) for row in _split(lines, separator)), default=0)

    best = max(SEPARATORS + " ", key=headers)
    if headers(best) > (1 if best == " " else headers("")):
        return best
    return next((each for each in SEPARATORS if all(each in line for line in lines)), "")


def _split(lines: list[str], separator: str, strict: bool = False) -> Iterable[list[str]]:
    if separator == " ":
        return map(_split_at_spaces, lines)
    return csv.reader(lines, delimiter=separator or "\t", skipinitialspace=True, strict=strict)


def _split_at_spaces(line: str) -> list[str]:
    """A header is a word to a column. A name may have spaces of its own, so it runs up to the first rating."""
    if len(set(map(meaning, line.split())) - {None}) > 1:
        return line.split()
    name, *rest = re.split(r"\s(?=\d|-\s)", line.strip(), maxsplit=1)
    return [name, *"".join(rest).split()]
