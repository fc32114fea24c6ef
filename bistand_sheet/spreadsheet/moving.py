"""Moving the user's cells: out of our way, with the formulas that point at them, or along with an entry."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError
from openpyxl.utils import column_index_from_string, get_column_letter
from openpyxl.worksheet.cell_range import CellRange, MultiCellRange
from openpyxl.worksheet.formula import ArrayFormula

from bistand_sheet.spreadsheet import engine, logsheet
from bistand_sheet.spreadsheet.canvas import Book, clear, clear_rules
from bistand_sheet.spreadsheet.logsheet import LogSheet
from bistand_sheet.spreadsheet.xlsx_zip import LAST_ROW
from bistand_sheet.storage.contents import Contents

Position = tuple[int, int]  # a row and a column
Where = Callable[[int, int], Position]  # the new place of each cell

_CELL = re.compile(r"([A-Z]+)(\$?)(\d*)")
_RANGE = re.compile(r"\$?[A-Z]{1,3}\$?\d+(:\$?[A-Z]{1,3}\$?\d+)?|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}")


def is_ours(cell: Any) -> bool:
    return cell.data_type == "f" and f"{engine.SHEET}!" in str(cell.value)


def follow_entries(book: Book, log: LogSheet, new: Contents) -> None:
    """Take the notes, links and own cells in each row of the log to where its entry now stands, if all can."""
    was, now = logsheet.row_numbers(book.found), logsheet.row_numbers(new)
    moves = {row: now.get(id) for id, row in was.items() if now.get(id) != row}
    if not moves:
        return
    cells, width = book.sheet(logsheet.SHEET)._cells, len(log.columns)
    theirs = {place: cell for place, cell in cells.items() if _is_theirs(cell, width)}
    moving = sorted(place for place in theirs if place[0] in moves)
    if all(_can_follow(place, theirs, moves, width) for place in moving):
        for cell in [cells.pop(place) for place in moving]:
            _put(cells, cell, moves[cell.row], cell.column)


def _is_theirs(cell: Any, width: int) -> bool:
    """The log has `width` columns."""
    in_own_column = cell.column > width and cell.value is not None and not is_ours(cell)
    return bool(in_own_column or cell.comment or cell.hyperlink)


def _can_follow(place: Position, theirs: Mapping[Position, Any], moves: Mapping[int, int | None], width: int) -> bool:
    """Its entry is still there, nothing is in its way, and it is no formula, which may be about its row or not."""
    row, column = place
    to = moves[row]
    if to is None or (column > width and theirs[place].data_type == "f"):
        return False
    return to in moves or (to, column) not in theirs


def _put(cells: dict[Position, Any], cell: Any, row: Any, column: int) -> None:
    cells[row, column], cell.row, cell.column = cell, row, column
    if cell.hyperlink:
        cell.hyperlink.ref = cell.coordinate


def claim(book: Book, title: str, first: int, last: int, rows: int = LAST_ROW) -> None:
    """Make room in columns where we keep only formulas. If the user has cells there, columns are inserted."""
    sheet = book.sheet(title)
    if not any(map(is_ours, sheet._cells.values())):
        return  # it was saved with values only, and what stands there is what our formulas showed
    sheet._cells = {place: cell for place, cell in sheet._cells.items() if place[1] < first or not is_ours(cell)}
    filled = (place for place, cell in sheet._cells.items() if cell.value is not None)
    if any(first <= column <= last and row <= rows for row, column in filled):
        clear_rules(sheet, CellRange(min_col=first, min_row=1, max_col=last, max_row=rows))
        move(book, title, lambda row, column: (row, column + last - first + 1 if column >= first else column))


def move_what_is_below(book: Book, title: str, width: int, was: int, now: int) -> None:
    """Our last row goes from `was` to `now`, and the user's cells below it follow."""
    if was > now:
        clear(book.sheet(title), CellRange(min_col=1, min_row=now + 1, max_col=width, max_row=was))

    def where(row: int, column: int) -> Position:
        return (min(row + now - was, LAST_ROW) if row > was and column <= width else row), column

    if was != now:
        move(book, title, where)


def move(book: Book, title: str, where: Where) -> None:
    """Move cells, merges and tables to free places, and mend the formulas and names that point at them."""
    sheet = book.sheet(title)
    for cell in [sheet._cells.pop(place) for place in list(sheet._cells) if where(*place) != place]:
        _put(sheet._cells, cell, *where(cell.row, cell.column))
        if isinstance(cell.value, ArrayFormula):
            cell.value.ref = _moved_ranges(cell.value.ref, where)
    sheet.merged_cells = MultiCellRange(_moved_ranges(sheet.merged_cells, where))
    for table in sheet.tables.values():
        for part in filter(None, (table, table.autoFilter)):
            part.ref = _moved_ranges(part.ref, where)
    _mend_formulas(book, title, where)


def _moved_ranges(ranges: object, where: Where) -> str:
    def moved(cell: re.Match[str]) -> str:
        letters, pin, number = cell.groups()
        row, column = where(int(number or 0), column_index_from_string(letters))
        return f"{get_column_letter(column)}{pin}{row or ''}"

    return _CELL.sub(moved, str(ranges))


def _mend_formulas(book: Book, title: str, where: Where) -> None:
    def mended(formula: str, home: str = "") -> str:
        with suppress(TokenizerError):
            parsed: Any = Tokenizer("=" + formula.removeprefix("="))
            for token in parsed.items:
                sheet, bang, cells = token.value.rpartition("!")
                if token.subtype == Token.RANGE and (sheet.strip("'") or home) == title and _RANGE.fullmatch(cells):
                    token.value = sheet + bang + _moved_ranges(cells, where)
            text: str = parsed.render()
            return text if formula.startswith("=") else text[1:]
        return formula

    for name in book.workbook.defined_names.values():
        name.attr_text = mended(name.attr_text or "")
    for sheet in map(book.sheet, (each.title for each in book.workbook.worksheets)):
        for cell in sheet._cells.values():
            if isinstance(cell.value, ArrayFormula):
                cell.value.text = mended(cell.value.text or "", sheet.title)
            elif cell.data_type == "f" and isinstance(cell.value, str) and not is_ours(cell):
                cell.value = mended(cell.value, sheet.title)
