"""Drawing a game into its workbook, with a module for each sheet."""

from bistand_sheet.limits import MAX_COUNTRIES
from bistand_sheet.rules.setup import average
from bistand_sheet.sheets import setupsheet
from bistand_sheet.sheets.stamp import DATA_SHEET
from bistand_sheet.storage.contents import Contents
from bistand_sheet.workbook import motor, overtyping
from bistand_sheet.workbook.drawing import index, log, quick, setup, standings
from bistand_sheet.workbook.layout import INDEX
from bistand_sheet.workbook.position import Position
from bistand_sheet.workbook.view import View
from bistand_sheet.xlsx.canvas import Book


def draw(book: Book, contents: Contents) -> None:
    view = View(Position(contents))
    rated = None not in map(average, view.position.setup.countries.values())
    # While a game is being set up, its countries may move freely.
    names = _note_names(book, view) if rated else [""] * MAX_COUNTRIES
    motor.install(book, len(contents.rows), names, *log.tables())
    for sheet in (index, log, standings, setup):
        sheet.draw(book, view)
    quick.draw(book, view.position.setup.rules)
    if rated:
        book.open_on(INDEX, rather_than=setupsheet.SHEET)
    else:
        book.show_first(setupsheet.SHEET)


def _note_names(book: Book, view: View) -> list[str]:
    """The country in each row of the index, for `overtyping.read`."""
    sheet, names = book.sheet(DATA_SHEET), []
    for slot in range(1, MAX_COUNTRIES + 1):
        names.append(overtyping.stood_beside(view.position.contents, slot) or view.countries.get(slot, ""))
        if names[-1]:
            sheet.cell(slot, overtyping.NAMES_COLUMN, names[-1]).data_type = "s"
    return names
