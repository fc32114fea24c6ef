"""`fbi.xlsx`, as the storage sees it."""

from dataclasses import replace
from typing import TYPE_CHECKING

from bistand_sheet.fbi.identity import continues, fingerprint
from bistand_sheet.fbi.model import CAREER, LOG, SETUP, Model
from bistand_sheet.spreadsheet import logsheet, setupsheet
from bistand_sheet.spreadsheet.game_file import GameFile
from bistand_sheet.storage.contents import Contents

if TYPE_CHECKING:
    from bistand_sheet.spreadsheet.canvas import Book


def draw(book: "Book", model: Model) -> None:
    from bistand_sheet.fbi import drawing  # an answer does not wait for this import

    drawing.draw(book, model)


def upgrade(old: Contents) -> tuple[Contents, list[str]]:
    return SETUP.cleared(replace(old, rows=LOG.with_plain_marks(old)), SETUP.norwegian_choices(old))


FBI_BOOK = GameFile(
    "fbi",
    (CAREER, logsheet.SHEET, setupsheet.SHEET),
    (LOG.limit, SETUP.limit),
    (LOG.read, SETUP.read),
    Model,
    draw,
    upgrade=upgrade,
    fingerprint=fingerprint,
    continues=continues,
)
