"""The whole game in formulas, on the hidden sheet `Motor`."""

from bistand_sheet.limits import MAX_COUNTRIES, MAX_PLAYERS
from bistand_sheet.rules.setup import CITIES
from bistand_sheet.spreadsheet import shared_motor
from bistand_sheet.spreadsheet.canvas import Book
from bistand_sheet.spreadsheet.engine import Table, constants
from bistand_sheet.workbook import norwegian
from bistand_sheet.workbook.layout import COUNTRIES
from bistand_sheet.workbook.motor import advice, countries, players, replay
from bistand_sheet.workbook.replayed import ReplayedGame


def install(book: Book, game: ReplayedGame, *more: Table) -> None:
    """Give the workbook its engine, and the names that lists and colours go by."""
    tables = [
        Table(len(game.contents.rows), [*replay.COLUMNS, *advice.COLUMNS]),
        Table(MAX_COUNTRIES, [*countries.START, *countries.SHOWN, *countries.FOUND, advice.NAME_ENDS]),
        Table(MAX_PLAYERS, players.COLUMNS),
        Table(1, [*replay.DIRECTORIES, *countries.DICE]),
        Table(1, [*advice.FOR_KONTROLL, *advice.FIGURES, *advice.GUIDE]),
        constants(city=CITIES),
        constants(status_words=list(norwegian.STATUSES.values())),
    ]
    shared_motor.install(book, game, norwegian.FAULTS, *tables, *replay.LOOKUPS, *more)
    book.define("Landliste", shared_motor.list_formula(COUNTRIES))
    book.define("Kategoriliste", "{category_title.all}")
    book.define("Byliste", "{city.all}")
    book.define("Behovstall", replay.ratings("now"))
    book.define("Ledere", "{leads.all}")
    book.define("Advarsel", "{warning}")
    book.define("UtenKortlogg", "{by_hand}")
