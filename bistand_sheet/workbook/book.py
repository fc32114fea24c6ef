"""The workbook of Bistandsspillet, as the storage sees it."""

from typing import TYPE_CHECKING

from bistand_sheet.spreadsheet.game_file import GameFile
from bistand_sheet.workbook import memo, overtyping
from bistand_sheet.workbook.identity import continues, fingerprint
from bistand_sheet.workbook.layout import LOG, SETUP, SHEETS
from bistand_sheet.workbook.model import Model
from bistand_sheet.workbook.upgrading import upgrade

if TYPE_CHECKING:
    from bistand_sheet.spreadsheet.canvas import Book


def draw(book: "Book", model: Model) -> None:
    from bistand_sheet.workbook import drawing  # an answer does not wait for this import

    drawing.draw(book, model)


BISTAND_BOOK = GameFile(
    "bistand",
    SHEETS,
    (LOG.limit, SETUP.limit),
    (LOG.read, SETUP.read, overtyping.read, memo.check),
    Model,
    draw,
    charts=1,
    fingerprint=fingerprint,
    continues=continues,
    upgrade=upgrade,
)
