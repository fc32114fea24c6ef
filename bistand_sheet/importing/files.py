"""From the bytes of a text file or a workbook to grids. The contents tell the kind, as a suffix may be anything."""

import re
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from io import BytesIO
from multiprocessing import get_context
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

from bistand_sheet.importing.grid import Grid, numbered
from bistand_sheet.importing.lines import MAX_TEXT, text_grid
from bistand_sheet.spreadsheet.escapes import unescaped
from bistand_sheet.spreadsheet.opening import Cell, Opened
from bistand_sheet.spreadsheet.package import ZIP, Package, check_unpacked_size, is_strict, is_workbook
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
    package = Package(BytesIO(data))
    check_unpacked_size(package, name)
    return "_rels/.rels" in package and not is_strict(package) and package.main.lower().endswith(".xml")


def _xlsx_grids(data: bytes, name: str) -> list[Grid]:
    """Our own reader streams the cells, and unlike calamine it does not show #REF! as empty."""
    file, grids = Opened(data, name), []
    for sheet, part in file.package.listed("sheet"):
        if part:
            title = sheet.get("name", "")
            grid = Grid(name, unescaped(title), hidden=sheet.get("state", "visible") != "visible")
            grids.append(grid.fill((number, _as_shown(file, cells)) for number, cells in file.rows(title)))
    return grids


def _as_shown(file: Opened, cells: dict[int, Cell]) -> list[tuple[int, object]]:
    return [(column, cell.error or file.shown(cell)) for column, cell in cells.items()]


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
