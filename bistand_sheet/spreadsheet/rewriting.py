"""Drawing a game over the file that it was read from, with as much of the rest as can be carried over."""

from dataclasses import replace

from openpyxl import Workbook

from bistand_sheet.spreadsheet import engine, loading, moving, saving, stamp
from bistand_sheet.spreadsheet.canvas import Book
from bistand_sheet.spreadsheet.game_file import GameFile
from bistand_sheet.storage.model import Version
from bistand_sheet.text.messages import Message, tr

HIDDEN = (engine.SHEET, stamp.DATA_SHEET)


def rewrite(game: GameFile, old: Version, new: Version, name: str) -> tuple[Version, list[str]]:
    """`new` has all but its data. Also returns any notices."""
    if not old.data or old.is_bare:
        return _alone(game, new), []
    for without in loading.SACRIFICES:
        try:
            book = Book(loading.load(old.data, HIDDEN, without), old.contents)
            moving.follow_entries(book, old.contents, new.contents)
            return _saved(game, book, new, loading.external_links(old.data)), []
        except MemoryError:
            raise  # it says nothing about the workbook
        except Exception:  # a sound workbook can make openpyxl raise almost anything, both ways
            continue
    cause = tr("The rest of {file} could not be carried over, so it now holds the game alone.", file=name)
    return _alone(game, new), [Message(cause)]


def _alone(game: GameFile, new: Version) -> Version:
    workbook = Workbook()
    workbook.worksheets[0].title = game.SHEETS[0]
    for title in (*game.SHEETS[1:], *HIDDEN):
        workbook.create_sheet(title)
    workbook.properties.title, workbook.properties.creator = stamp.TITLES[game.KEY], "bistand-sheet"
    return _saved(game, Book(workbook), replace(new, is_bare=True), {})


def _saved(game: GameFile, book: Book, new: Version, verbatim: dict[str, bytes]) -> Version:
    game.draw(book)
    for title in HIDDEN:
        book.sheet(title).sheet_state = "hidden"
    facts = stamp.Stamp(new.game, new.changes, new.contents.memo, saving.SEAL, new.is_bare)
    stamp.draw(book.sheet(stamp.DATA_SHEET), game.KEY, facts)
    return replace(new, data=saving.save(book, stamp.DATA_SHEET, verbatim), is_sealed=True)
