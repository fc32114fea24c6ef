"""Drawing a game into its workbook, with a module for each sheet.

Numbers and names get a cached value, for viewers that compute nothing. Advice is left to the formulas.
"""

from bistand_sheet.rules.setup import average
from bistand_sheet.spreadsheet import setupsheet
from bistand_sheet.spreadsheet.canvas import Book
from bistand_sheet.spreadsheet.game_file import DATA_SHEET
from bistand_sheet.workbook import motor, overtyping
from bistand_sheet.workbook.drawing import figures, index, log, quick, setup, standings
from bistand_sheet.workbook.layout import INDEX
from bistand_sheet.workbook.replayed import ReplayedGame


def draw(book: Book, model: ReplayedGame) -> None:
    rated = None not in map(average, model.setup.countries.values())
    if rated:  # while a game is being set up, its countries may move freely
        for slot, name in overtyping.names_to_note(model.contents, model.country_slots).items():
            book.sheet(DATA_SHEET).cell(slot, overtyping.NAMES_COLUMN, name).data_type = "s"
    motor.install(book, model, *log.TABLES)
    figures.tell(book, model)
    for sheet in (index, log, setup):
        sheet.draw(book, model)
    standings.draw(book)
    quick.draw(book)
    if model.ratings != model.replay.ratings:
        book.results.clear()  # a typed rating may be a card that the log lacks, so the formulas show ? for some figures
    book.open_on(INDEX if rated else setupsheet.SHEET, may_stay=rated)
