"""From the bytes of a text file or a workbook to grids. The contents tell the kind, as a suffix may be anything."""

import re
import warnings
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from io import BytesIO
from multiprocessing import get_context
from pathlib import Path
from zipfile import ZipFile

from openpyxl.reader.excel import ExcelReader
from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

from bistand_sheet.importing.grid import Grid, numbered
from bistand_sheet.importing.lines import MAX_TEXT, text_grid
from bistand_sheet.spreadsheet.package import ZIP, check_unpacked_size, is_strict, is_workbook
from bistand_sheet.text.decoding import decode
from bistand_sheet.text.errors import FileTrouble, GameError
from bistand_sheet.text.messages import tr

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
            grids.append(Grid(name, sheet.title, sheet.sheet_state != "visible").fill(numbered(sheet.values)))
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
            grids.append(grid.fill(numbered(sheet.iter_rows(), first_column=sheet.start[1] + 1)))
    return grids


def _text_grid(data: bytes, name: str) -> Grid:
    if len(data) > MAX_TEXT:
        raise FileTrouble(tr("{file} is over the limit of 1 MB for text.", file=name), tr("Keep only the table."))
    text = decode(data)
    if text is None or text.startswith(("%PDF", "{\\rtf")):
        raise FileTrouble(tr("{file} is neither plain text nor a spreadsheet.", file=name), SAVE_AS)
    if re.match(r'\s*(<[!?a-zA-Z]|\[\s*["{]|\{\s*")', text):
        raise FileTrouble(tr("{file} is a web page, XML or JSON, not a table.", file=name), SAVE_AS)
    return text_grid(text, name)
