"""The workbook of Bistandsspillet, as the storage sees it."""

from functools import partial
from typing import TYPE_CHECKING

from bistand_sheet.spreadsheet.game_file import GameFile
from bistand_sheet.workbook import memo, old_formats, overtyping
from bistand_sheet.workbook.identity import continues, fingerprint
from bistand_sheet.workbook.layout import LOG, SETUP, SHEETS
from bistand_sheet.workbook.model import Model

if TYPE_CHECKING:
    from bistand_sheet.spreadsheet.canvas import Book


def draw(book: "Book", model: Model) -> None:
    from bistand_sheet.workbook import drawing  # an answer does not wait for this import

    drawing.draw(book, model)


BISTAND_BOOK = GameFile(
    "bistand",
    SHEETS,
    (LOG.read, SETUP.read, partial(old_formats.read_rules, SETUP), overtyping.read, memo.check),
    Model,
    draw,
    charts=1,
    fingerprint=fingerprint,
    continues=continues,
    upgrade=old_formats.upgrade_bistand,
)
