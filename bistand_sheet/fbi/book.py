"""`fbi.xlsx`, as the storage sees it."""

from functools import partial
from typing import TYPE_CHECKING

from bistand_sheet.fbi.identity import continues, fingerprint
from bistand_sheet.fbi.model import CAREER, LOG, SETUP, Model
from bistand_sheet.spreadsheet import logsheet, setupsheet
from bistand_sheet.spreadsheet.game_file import GameFile
from bistand_sheet.workbook import old_formats

if TYPE_CHECKING:
    from bistand_sheet.spreadsheet.canvas import Book


def draw(book: "Book", model: Model) -> None:
    from bistand_sheet.fbi import drawing  # an answer does not wait for this import

    drawing.draw(book, model)


FBI_BOOK = GameFile(
    "fbi",
    (CAREER, logsheet.SHEET, setupsheet.SHEET),
    (LOG.read, SETUP.read, partial(old_formats.read_rules, SETUP)),
    Model,
    draw,
    upgrade=partial(old_formats.upgrade_fbi, SETUP),
    fingerprint=fingerprint,
    continues=continues,
)
