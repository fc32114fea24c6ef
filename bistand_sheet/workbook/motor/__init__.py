"""The whole game in formulas, on the hidden sheet `Motor`."""

from collections.abc import Sequence

from bistand_sheet.spreadsheet import setup_motor
from bistand_sheet.spreadsheet.canvas import Book
from bistand_sheet.spreadsheet.engine import Engine, Table
from bistand_sheet.workbook.layout import COUNTRIES, PLAYERS, SETUP
from bistand_sheet.workbook.motor import checks, countries, players, replay, summary


def install(book: Book, rows: int, noted_names: Sequence[str], *more: Table) -> None:
    """Give the workbook its engine for a log of this many rows, and the names that lists and colours go by."""
    book.engine = Engine(
        Table(rows, [*replay.COLUMNS, *checks.COLUMNS]),
        *replay.LOOKUPS,
        *checks.LOOKUPS,
        *countries.tables(noted_names),
        *players.TABLES,
        *setup_motor.tables(SETUP),
        summary.table(rows),
        *more,
    )
    book.define("Landliste", setup_motor.list_formula(COUNTRIES))
    book.define("Spillerliste", setup_motor.list_formula(PLAYERS))
    book.define("Handlingsliste", "{action_title.all}")
    book.define("Kategoriliste", "{category_title.all}")
    book.define("Byliste", "{city.all}")
    book.define("Behovstall", replay.ratings("now"))
    book.define("Advarsel", "{warning}")
    book.define("UtenKortlogg", "{by_hand}")
