"""`fbi.xlsx`, as the storage sees it."""

from dataclasses import replace
from typing import TYPE_CHECKING

from bistand_sheet.fbi.model import CAREER, LOG, SETUP, Model
from bistand_sheet.spreadsheet import logsheet, setupsheet
from bistand_sheet.spreadsheet.game_file import GameFile
from bistand_sheet.storage.contents import Contents
from bistand_sheet.text.messages import tr

if TYPE_CHECKING:
    from bistand_sheet.spreadsheet.canvas import Book


def draw(book: "Book", contents: Contents) -> None:
    from bistand_sheet.fbi import drawing  # an answer does not wait for this import

    drawing.draw(book, Model(contents))


def upgrade(old: Contents) -> tuple[Contents, list[str]]:
    return SETUP.cleared(replace(old, rows=LOG.with_plain_marks(old)), SETUP.norwegian_choices(old))


def entries(contents: Contents) -> list[str]:
    return [tr("{words} (undone)", words=line.words) if line.undone else line.words for line in Model(contents).lines]


FBI_BOOK = GameFile(
    "fbi",
    (CAREER, logsheet.SHEET, setupsheet.SHEET),
    (LOG.limit, SETUP.limit),
    (LOG.read, SETUP.read),
    draw,
    entries=entries,
    upgrade=upgrade,
)
