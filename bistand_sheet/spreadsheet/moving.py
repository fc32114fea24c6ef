"""Moving the user's cells: out of our way, with everything that points at them, or along with an entry."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from copy import copy
from typing import Any

from openpyxl.formatting.formatting import ConditionalFormattingList
from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError
from openpyxl.utils import column_index_from_string, get_column_letter
from openpyxl.worksheet.cell_range import CellRange, MultiCellRange
from openpyxl.worksheet.formula import ArrayFormula

from bistand_sheet.spreadsheet import engine, logsheet, typed_cells
from bistand_sheet.spreadsheet.canvas import Book, clear, clear_rules
from bistand_sheet.spreadsheet.xlsx_zip import LAST_COLUMN, LAST_ROW
from bistand_sheet.storage.contents import Contents

Place = tuple[int, int]  # a row and a column
Where = Callable[[int, int], Place]  # the new place of each cell

_CELL = re.compile(r"([A-Z]+)(\$?)(\d*)")
_RANGE = re.compile(r"\$?[A-Z]{1,3}\$?\d+(:\$?[A-Z]{1,3}\$?\d+)?|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}")


def is_ours(cell: Any) -> bool:
    return cell.data_type == "f" and f"{engine.SHEET}!" in str(cell.value)


def follow_entries(book: Book, old: Contents, new: Contents) -> None:
    """Take the notes, links and own cells in each row of the log to where its entry now stands, if all can."""
    was, now = logsheet.row_numbers(old), logsheet.row_numbers(new)
    moves = {row: now.get(id) for id, row in was.items() if now.get(id) != row}
    if not moves:
        return
    cells = book.sheet(logsheet.SHEET)._cells
    width = min((column for (row, column), cell in cells.items() if row == 1 and _is_last_header(cell)), default=0)
    theirs = {place: cell for place, cell in cells.items() if _is_theirs(cell, width)}
    moving = sorted(place for place in theirs if place[0] in moves)
    if all(_can_follow(place, theirs, moves, width) for place in moving):
        for cell in [cells.pop(place) for place in moving]:
            cell.row = moves[cell.row]
            _put(cells, cell)


def _is_last_header(cell: Any) -> bool:
    return typed_cells.key(str(cell.value)) == logsheet.CHECK.lower()


def _is_theirs(cell: Any, width: int) -> bool:
    """The log has `width` columns."""
    in_own_column = cell.column > width and cell.value is not None and not is_ours(cell)
    return bool(in_own_column or cell.comment or cell.hyperlink)


def _can_follow(place: Place, theirs: Mapping[Place, Any], moves: Mapping[int, int | None], width: int) -> bool:
    """Its entry is still there, nothing is in its way, and it is no formula, which may be about its row or not."""
    row, column = place
    to = moves[row]
    if to is None or (column > width and theirs[place].data_type == "f"):
        return False
    return to in moves or (to, column) not in theirs


def _put(cells: dict[Place, Any], cell: Any) -> None:
    """A cell that has been given another row or column."""
    cells[cell.row, cell.column] = cell
    if cell.hyperlink:
        cell.hyperlink.ref = cell.coordinate


def claim(book: Book, title: str, first: int, last: int, rows: int = LAST_ROW) -> None:
    """Make room in columns where we keep only formulas. If the user has anything there, columns are inserted."""
    sheet = book.sheet(title)
    ours = [place for place, cell in sheet._cells.items() if is_ours(cell)]
    if not ours:
        return  # it was saved with values only, and what stands there is what our formulas showed
    drawn_before = [place for place in ours if place[1] >= first]
    for place in drawn_before:
        del sheet._cells[place]
    taken = [column for (row, column), cell in sheet._cells.items() if cell.value is not None and row <= rows]
    if drawn_before:  # the merges, checks and colour rules there are ours, and must not go along
        clear_rules(sheet, CellRange(min_col=first, min_row=1, max_col=last, max_row=rows))
    else:
        taken += [corners[0].col + 1 for corners in _corners(sheet)]
        taken += [area.min_col for area in _ruled_areas(sheet) if area.min_row <= rows]
    if any(first <= column <= last for column in taken):
        move_columns(book, title, lambda column: column + last - first + 1 if column >= first else column)


def move_columns(book: Book, title: str, to: Callable[[int], int]) -> None:
    """Move columns to free places."""
    _move(book, title, lambda row, column: (row, to(column)))
    columns = book.sheet(title).column_dimensions
    moving = [letter for letter, group in columns.items() if group.min and to(group.min) != group.min]
    for group in [copy(columns.pop(letter)) for letter in moving]:
        group.min, group.max = to(group.min), min(max(to(group.min), to(group.max)), LAST_COLUMN)
        group.index = get_column_letter(group.min)
        columns[group.index] = group


def move_what_is_below(book: Book, title: str, width: int, was: int, now: int) -> None:
    """Our last row goes from `was` to `now`, and the user's cells below it follow."""
    if was > now:
        clear(book.sheet(title), CellRange(min_col=1, min_row=now + 1, max_col=width, max_row=was))

    def where(row: int, column: int) -> Place:
        return (min(row + now - was, LAST_ROW) if row > was and column <= width else row), column

    if was != now:
        _move(book, title, where)


def _move(book: Book, title: str, where: Where) -> None:
    sheet = book.sheet(title)
    cells = sheet._cells
    for cell in [cells.pop(place) for place in list(cells) if where(*place) != place]:
        cell.row, cell.column = where(cell.row, cell.column)
        _put(cells, cell)
        if isinstance(cell.value, ArrayFormula):
            cell.value.ref = _moved_ranges(cell.value.ref, where)
    for corners in _corners(sheet):
        top, left = corners[0].row + 1, corners[0].col + 1
        row, column = where(top, left)
        for corner in corners:
            corner.row, corner.col = corner.row + row - top, corner.col + column - left
    _move_ranges(sheet, where)
    _follow(book, title, where)


def _ruled_areas(sheet: Any) -> list[CellRange]:
    """The ranges of a sheet's merges, checks and colour rules."""
    rules = (*sheet.data_validations.dataValidation, *sheet.conditional_formatting)
    return [*sheet.merged_cells.ranges, *(area for rule in rules for area in rule.sqref.ranges)]


def _corners(sheet: Any) -> list[list[Any]]:
    """For each picture and chart that is tied to cells, the corners that are."""
    anchors = (drawing.anchor for drawing in (*sheet._images, *sheet._charts))
    corners = ([getattr(anchor, end) for end in ("_from", "to") if hasattr(anchor, end)] for anchor in anchors)
    return [each for each in corners if each]


def _move_ranges(sheet: Any, where: Where) -> None:
    sheet.merged_cells = MultiCellRange(_moved_ranges(sheet.merged_cells, where))
    for check in sheet.data_validations.dataValidation:
        check.sqref = _moved_ranges(check.sqref, where)
    for table in sheet.tables.values():
        for part in filter(None, (table, table.autoFilter)):
            part.ref = _moved_ranges(part.ref, where)
    formats, sheet.conditional_formatting = sheet.conditional_formatting, ConditionalFormattingList()
    for formatted in formats:
        for rule in formatted.rules:
            sheet.conditional_formatting.add(_moved_ranges(formatted.sqref, where), rule)


def _moved_ranges(ranges: object, where: Where) -> str:
    def moved(cell: re.Match[str]) -> str:
        letters, pin, number = cell.groups()
        row, column = where(int(number or 0), column_index_from_string(letters))
        return f"{get_column_letter(column)}{pin}{row or ''}"

    return _CELL.sub(moved, str(ranges))


def _follow(book: Book, title: str, where: Where) -> None:
    """Mend every formula that points at the sheet."""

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
        for check in sheet.data_validations.dataValidation:
            check.formula1 = check.formula1 and mended(check.formula1, sheet.title)
        for rule in (rule for formatted in sheet.conditional_formatting for rule in formatted.rules):
            rule.formula = [mended(formula, sheet.title) for formula in rule.formula]
        for series in (series for chart in sheet._charts for series in chart.series):
            for source in filter(None, (series.tx, series.cat, series.val, series.xVal, series.yVal)):
                for reference in filter(None, (getattr(source, kind, None) for kind in ("numRef", "strRef"))):
                    reference.f = mended(reference.f)
