"""Drawing a game over the file that it was read from, with as much of the rest as can be carried over."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from openpyxl import Workbook

from bistand_sheet.games import TITLES
from bistand_sheet.spreadsheet import comparing, engine, loading, moving, saving, stamp
from bistand_sheet.spreadsheet.canvas import Book
from bistand_sheet.spreadsheet.opening import Opened
from bistand_sheet.storage.contents import Contents
from bistand_sheet.storage.format import Rewritten, Version
from bistand_sheet.text.messages import Message, all_of, tr

HIDDEN = (engine.SHEET, stamp.DATA_SHEET)


class Drawer(NamedTuple):
    """How one game's workbook is drawn."""

    kind: str
    sheets: Sequence[str]
    charts: int
    draw: Callable[[Book, Contents], None]


def rewrite(drawer: Drawer, old: Version, new: Version, name: str) -> Rewritten:
    """`new` has all but its data."""
    if not old.data or old.is_bare:
        return _alone(drawer, new)
    written = _carried_over(drawer, old, new)
    if written is None:
        written = _alone(drawer, new)
        cause = tr("The rest of {file} could not be carried over, so it now holds the game alone.", file=name)
        written.notices.append(Message(cause))
    elif old.is_ours and comparing.has_every_part(old.data, written.version.data):
        return written
    drawn = None if old.old else partial(_drawn, drawer, old.contents)
    ours = comparing.Ours(drawer.sheets, HIDDEN, drawer.charts, drawn)
    if lost := comparing.losses(Opened(old.data, name), Opened(written.version.data, name), ours):
        written.notices.append(Message(tr("{file} could not keep this: {things}.", file=name, things=all_of(lost))))
    return written


def _carried_over(drawer: Drawer, old: Version, new: Version) -> Rewritten | None:
    for without in loading.SACRIFICES:
        try:
            book = Book(loading.load(old.data, HIDDEN, without), old.contents)
            moving.follow_entries(book, old.contents, new.contents)
            return _saved(drawer, book, new, loading.external_links(old.data))
        except MemoryError:
            raise  # it says nothing about the workbook
        except Exception:  # a sound workbook can make openpyxl raise almost anything, both ways
            continue
    return None


def _alone(drawer: Drawer, new: Version) -> Rewritten:
    return _saved(drawer, Book(_empty(drawer)), replace(new, is_bare=True), {})


def _saved(drawer: Drawer, book: Book, new: Version, verbatim: dict[str, bytes]) -> Rewritten:
    drawer.draw(book, new.contents)
    for title in HIDDEN:
        book.sheet(title).sheet_state = "hidden"
    facts = stamp.Stamp(new.game, new.changes, new.contents.memo, saving.SEAL, new.is_bare)
    stamp.draw(book.sheet(stamp.DATA_SHEET), drawer.kind, facts)
    data, seal = saving.save(book, stamp.DATA_SHEET, verbatim)
    return Rewritten(replace(new, data=data, seal=seal, is_ours=True), [])


def _drawn(drawer: Drawer, contents: Contents) -> Workbook:
    book = Book(_empty(drawer))
    drawer.draw(book, contents.laid_out(salt=""))
    return book.workbook


def _empty(drawer: Drawer) -> Workbook:
    workbook = Workbook()
    workbook.worksheets[0].title = drawer.sheets[0]
    for title in (*drawer.sheets[1:], *HIDDEN):
        workbook.create_sheet(title)
    workbook.properties.title, workbook.properties.creator = TITLES[drawer.kind].name, "bistand-sheet"
    return workbook
