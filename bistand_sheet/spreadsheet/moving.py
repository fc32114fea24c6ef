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
from bistand_sheet.spreadsheet.canvas import Book, clear_rules
from bistand_sheet.spreadsheet.opening import some_cells
from bistand_sheet.spreadsheet.package import LAST_COLUMN, LAST_ROW
from bistand_sheet.storage.contents import Contents
from bistand_sheet.text.messages import Message, tr

Where = Callable[[int], int]
"""The new number of each column."""
Place = tuple[int, int]  # a row and a column

_RANGE = re.compile(r"\$?[A-Z]{1,3}\$?\d+(:\$?[A-Z]{1,3}\$?\d+)?|\$?[A-Z]{1,3}:\$?[A-Z]{1,3}")


def is_ours(cell: Any) -> bool:
    return cell.data_type == "f" and f"{engine.SHEET}!" in str(cell.value)


def follow_entries(book: Book, old: Contents, new: Contents) -> None:
    """Take the notes, links and own cells in each row of the log to where its entry now stands, or else name them."""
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
    else:
        places = some_cells([(logsheet.SHEET, row, column) for row, column in moving])
        cause = tr("Entries have moved, but what you had put beside them is still in {cells}.", cells=places)
        book.notices.append(Message(cause, tr("See that it stands where it should.")))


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
    if in_the_way := [column for column in taken if first <= column <= last]:
        width = last - first + 1
        move_columns(book, title, lambda column: column + width if column >= first else column, min(in_the_way))


def move_columns(book: Book, title: str, where: Where, named: int) -> None:
    """Move columns to free places, and tell the user where the column `named` went."""
    sheet = book.sheet(title)
    cells = sheet._cells
    for cell in [cells.pop(place) for place in list(cells) if where(place[1]) != place[1]]:
        cell.column = where(cell.column)
        _put(cells, cell)
        if isinstance(cell.value, ArrayFormula):
            cell.value.ref = _moved_ranges(cell.value.ref, where)
    for corners in _corners(sheet):
        shift = where(corners[0].col + 1) - corners[0].col - 1
        for corner in corners:
            corner.col += shift
    _move_widths(sheet, where)
    _move_ranges(sheet, where)
    _follow(book, title, where)
    book.notices.append(
        tr(
            "The game needs column {old} of {sheet}, so your own cells there have moved to column {new}.",
            sheet=title,
            old=get_column_letter(named),
            new=get_column_letter(where(named)),
        )
    )


def _ruled_areas(sheet: Any) -> list[CellRange]:
    """The ranges of a sheet's merges, checks and colour rules."""
    rules = (*sheet.data_validations.dataValidation, *sheet.conditional_formatting)
    return [*sheet.merged_cells.ranges, *(area for rule in rules for area in rule.sqref.ranges)]


def _corners(sheet: Any) -> list[list[Any]]:
    """For each picture and chart that is tied to cells, the corners that are."""
    anchors = (drawing.anchor for drawing in (*sheet._images, *sheet._charts))
    corners = ([getattr(anchor, end) for end in ("_from", "to") if hasattr(anchor, end)] for anchor in anchors)
    return [each for each in corners if each]


def _move_widths(sheet: Any, where: Where) -> None:
    columns = sheet.column_dimensions
    moving = [letter for letter, group in columns.items() if group.min and where(group.min) != group.min]
    for group in [copy(columns.pop(letter)) for letter in moving]:
        group.min, group.max = where(group.min), min(max(where(group.min), where(group.max)), LAST_COLUMN)
        group.index = get_column_letter(group.min)
        columns[group.index] = group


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
    return re.sub("[A-Z]+", lambda letter: get_column_letter(where(column_index_from_string(letter[0]))), str(ranges))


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
