"""`new --from`: the countries and start ratings in a file. Its contents tell its kind, as a suffix may be anything."""

import re
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from io import BytesIO
from multiprocessing import get_context
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

from bistand_sheet.answers import standing
from bistand_sheet.game.game import Game
from bistand_sheet.importing.countries import left_to_dice, read_table
from bistand_sheet.importing.grid import Grid, numbered
from bistand_sheet.importing.lists import MAX_TEXT, text_grid
from bistand_sheet.rules.setup import Ratings
from bistand_sheet.spreadsheet import setupsheet
from bistand_sheet.spreadsheet.cell_reader import CellReader
from bistand_sheet.spreadsheet.game_file import DATA_SHEET
from bistand_sheet.spreadsheet.xlsx_zip import ZIP, XlsxZip, check_unpacked_size, is_strict, is_workbook, unescaped
from bistand_sheet.storage.files import read_whole, reading
from bistand_sheet.text.decoding import decode
from bistand_sheet.text.errors import FileTrouble, GameError
from bistand_sheet.text.messages import all_of, tr, tr_n

SAVE_AS = tr("Save the table as CSV or .xlsx, and name that file.")


def read_index(path: Path, notify: Callable[[str], None]) -> dict[str, Ratings]:
    """Each country with its four ratings, None where the table has none."""
    with reading(path):
        data = read_whole(path)
    if data is None:
        raise FileTrouble(tr("There is no file {file}.", file=path), tr("Check the name after --from."))
    grids = [grid for grid in _grids(data, path) if grid.rows]
    only_ratings = tr("Only the game's start ratings were taken, and not its house rules, players or log.")
    if not any(grid.sheet == DATA_SHEET for grid in grids):
        index, notices, place = read_table(grids, path.name)
    elif _is_plain_xlsx(data, path.name):
        state = Game.open(path, notify=notify).state()
        flaws = [standing.problem(each) for each in state.problems if each.cell.startswith(f"{setupsheet.SHEET}!")]
        index, notices, place = dict(state.start_ratings), [only_ratings, *flaws], path.name
    else:
        index, _, place = read_table([_first_step(grid) for grid in grids if grid.sheet == setupsheet.SHEET], path.name)
        notices = [only_ratings]
    read = tr_n(
        "Read {count} country from {place}: {names}.",
        "Read {count} countries from {place}: {names}.",
        count=len(index),
        place=place,
        names=all_of(index),
    )
    for notice in (read, *notices, *left_to_dice(index)):
        notify(notice)
    return index


def _first_step(setup: Grid) -> Grid:
    """Columns A to E of a game's set-up sheet, down to step 2. G to J show what the lucky number gave."""
    step = Grid(setup.file, setup.sheet)
    has_dice = any(row.get(1) == setupsheet.DICE_LABEL for row in setup.rows.values())
    for number, row in setup.rows.items():
        if re.match(r"2\. ", row.get(1, "")):
            break
        rolled = {column - 5: text for column, text in row.items() if has_dice and 7 <= column <= 10}
        step.rows[number] = rolled | {column: text for column, text in row.items() if column <= 5}
    return step


def _grids(data: bytes, path: Path) -> list[Grid]:
    if not is_workbook(data):
        return [_text_grid(data, path.name)]
    try:
        if _is_plain_xlsx(data, path.name):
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


def _is_plain_xlsx(data: bytes, name: str) -> bool:
    if not data.startswith(ZIP):
        return False
    package = XlsxZip(BytesIO(data))
    check_unpacked_size(package, name)
    return "_rels/.rels" in package and not is_strict(package) and package.main.lower().endswith(".xml")


def _xlsx_grids(data: bytes, name: str) -> list[Grid]:
    """Our own reader streams the cells, and unlike calamine it does not show #REF! as empty."""
    file, grids = CellReader(data, name), []
    for sheet, part in file.archive.listed("sheet"):
        if part:
            title = sheet.get("name", "")
            rows = (
                (number, [(column, cell.error or file.shown(cell)) for column, cell in cells.items()])
                for number, cells in file.rows(title)
            )
            grids.append(Grid(name, unescaped(title), sheet.get("state", "visible") != "visible").fill(rows))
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
    if text is None or re.match(r'%PDF|\{\\rtf|\s*(<[!?a-zA-Z]|\[\s*["{]|\{\s*")', text):  # also HTML, XML and JSON
        raise FileTrouble(tr("{file} is neither plain text nor a spreadsheet.", file=name), SAVE_AS)
    return text_grid(text, name)
