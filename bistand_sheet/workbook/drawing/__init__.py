"""Drawing a game into its workbook, with a module for each sheet.

Numbers and names get a cached value, for viewers that compute nothing. Advice is left to the formulas.
"""

from bistand_sheet.limits import MAX_COUNTRIES
from bistand_sheet.rules.setup import average
from bistand_sheet.spreadsheet import setupsheet
from bistand_sheet.spreadsheet.canvas import Book
from bistand_sheet.spreadsheet.game_file import DATA_SHEET
from bistand_sheet.workbook import motor, overtyping
from bistand_sheet.workbook.drawing import common, index, log, quick, setup, standings
from bistand_sheet.workbook.layout import INDEX
from bistand_sheet.workbook.replayed import ReplayedGame


def draw(book: Book, model: ReplayedGame) -> None:
    rated = None not in map(average, model.setup.countries.values())
    # While a game is being set up, its countries may move freely.
    names = _note_names(book, model) if rated else [""] * MAX_COUNTRIES
    motor.install(book, model, names, *log.tables())
    for sheet in (index, log, standings, setup, quick):
        sheet.draw(book, model)
    if model.ratings != model.replay.ratings:
        book.results.clear()  # a typed rating may be a card that the log lacks, so the formulas show ? for some figures
    book.open_on(INDEX if rated else setupsheet.SHEET, may_stay=rated)


def _note_names(book: Book, model: ReplayedGame) -> list[str]:
    """The country in each row of the index, for `overtyping.read`."""
    sheet, names = book.sheet(DATA_SHEET), []
    for slot, name in enumerate(common.countries(model), 1):
        names.append(overtyping.stood_beside(model.contents, slot) or name)
        if names[-1]:
            sheet.cell(slot, overtyping.NAMES_COLUMN, names[-1]).data_type = "s"
    return names
