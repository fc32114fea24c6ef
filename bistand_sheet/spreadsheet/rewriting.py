"""Drawing a game over the file that it was read from, with as much of the rest as can be carried over."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from openpyxl import Workbook

from bistand_sheet.spreadsheet import comparing, engine, loading, saving, stamp
from bistand_sheet.spreadsheet.canvas import Book
from bistand_sheet.spreadsheet.opening import Opened
from bistand_sheet.storage.contents import FORMAT, Contents
from bistand_sheet.storage.saved import Rewritten, Saved
from bistand_sheet.text.messages import Message, all_of, tr

if TYPE_CHECKING:
    from bistand_sheet.spreadsheet.game_file import GameFile

HIDDEN = (engine.SHEET, stamp.DATA_SHEET)


def rewrite(file: "GameFile", old: Saved, new: Saved, name: str) -> Rewritten:
    """`new` has all but its data."""
    if not old.data or old.is_bare:
        return _alone(file, new)
    written = _carried_over(file, old, new)
    if written is None:
        written = _alone(file, new)
        cause = tr("The rest of {file} could not be carried over, so it now holds the game alone.", file=name)
        written.notices.append(Message(cause))
    elif old.is_ours:
        return written
    drawn = partial(_drawn, file, old.contents) if old.contents.format == FORMAT else None
    ours = comparing.Ours(file.sheets, HIDDEN, file.charts, drawn)
    if lost := comparing.losses(Opened(old.data, name), Opened(written.saved.data, name), ours):
        written.notices.append(Message(tr("{file} could not keep this: {things}.", file=name, things=all_of(lost))))
    return written


def _carried_over(file: "GameFile", old: Saved, new: Saved) -> Rewritten | None:
    for without in loading.SACRIFICES:
        with suppress(Exception):  # a sound workbook can make openpyxl raise almost anything, both ways
            book = Book(loading.load(old.data, HIDDEN, without), old.contents.format)
            return _saved(file, book, new, loading.external_links(old.data))
    return None


def _alone(file: "GameFile", new: Saved) -> Rewritten:
    return _saved(file, Book(_empty(file)), replace(new, is_bare=True), {})


def _saved(file: "GameFile", book: Book, new: Saved, verbatim: dict[str, bytes]) -> Rewritten:
    file.draw(book, new.contents)
    for title in HIDDEN:
        book.sheet(title).sheet_state = "hidden"
    facts = stamp.Stamp(new.game, new.changes, new.contents.memo, saving.SEAL, new.is_bare)
    stamp.draw(book.sheet(stamp.DATA_SHEET), file.kind, facts)
    return Rewritten(replace(new, data=saving.save(book, stamp.DATA_SHEET, verbatim), is_ours=True), book.notices)


def _drawn(file: "GameFile", contents: Contents) -> Workbook:
    book = Book(_empty(file))
    file.draw(book, contents.laid_out(salt=""))
    return book.workbook


def _empty(file: "GameFile") -> Workbook:
    workbook = Workbook()
    workbook.worksheets[0].title = file.sheets[0]
    for title in (*file.sheets[1:], *HIDDEN):
        workbook.create_sheet(title)
    workbook.properties.title, workbook.properties.creator = stamp.KINDS[file.kind].title, "bistand-sheet"
    return workbook
