"""Drawing a game into its workbook, with a module for each sheet."""

from bistand_sheet.limits import MAX_COUNTRIES
from bistand_sheet.rules.setup import average
from bistand_sheet.spreadsheet import setupsheet
from bistand_sheet.spreadsheet.canvas import Book
from bistand_sheet.spreadsheet.stamp import DATA_SHEET
from bistand_sheet.workbook import motor, overtyping
from bistand_sheet.workbook.cached_values import CachedValues
from bistand_sheet.workbook.drawing import index, log, quick, setup, standings
from bistand_sheet.workbook.layout import INDEX
from bistand_sheet.workbook.model import Model


def draw(book: Book, model: Model) -> None:
    cached = CachedValues(model)
    rated = None not in map(average, cached.model.setup.countries.values())
    # While a game is being set up, its countries may move freely.
    names = _note_names(book, cached) if rated else [""] * MAX_COUNTRIES
    motor.install(book, len(model.contents.rows), names, *log.tables())
    for sheet in (index, log, standings, setup):
        sheet.draw(book, cached)
    quick.draw(book, cached.model.setup.rules)
    if rated:
        book.open_on(INDEX, rather_than=setupsheet.SHEET)
    else:
        book.show_first(setupsheet.SHEET)


def _note_names(book: Book, cached: CachedValues) -> list[str]:
    """The country in each row of the index, for `overtyping.read`."""
    sheet, names = book.sheet(DATA_SHEET), []
    for slot in range(1, MAX_COUNTRIES + 1):
        names.append(overtyping.stood_beside(cached.model.contents, slot) or cached.countries.get(slot, ""))
        if names[-1]:
            sheet.cell(slot, overtyping.NAMES_COLUMN, names[-1]).data_type = "s"
    return names
