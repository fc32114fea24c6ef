"""The workbook of Bistandsspillet, as the storage sees it."""

from typing import TYPE_CHECKING

from bistand_sheet.spreadsheet.game_file import GameFile
from bistand_sheet.storage.contents import Contents
from bistand_sheet.text.messages import tr
from bistand_sheet.workbook import overtyping
from bistand_sheet.workbook.identity import continues, mark
from bistand_sheet.workbook.layout import LOG, SETUP, SHEETS
from bistand_sheet.workbook.model import Model
from bistand_sheet.workbook.upgrading import upgrade

if TYPE_CHECKING:
    from bistand_sheet.spreadsheet.canvas import Book


def draw(book: "Book", contents: Contents) -> None:
    from bistand_sheet.workbook import drawing  # an answer does not wait for this import

    drawing.draw(book, Model(contents))


def entries(contents: Contents) -> list[str]:
    return [tr("{words} (undone)", words=line.words) if line.undone else line.words for line in Model(contents).lines]


BISTAND_BOOK = GameFile(
    "bistand",
    SHEETS,
    (LOG.limit, SETUP.limit),
    (LOG.read, SETUP.read, overtyping.read),
    draw,
    entries,
    charts=1,
    mark=mark,
    continues=continues,
    upgrade=upgrade,
)
