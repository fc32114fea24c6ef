"""Joins a game's sheets to the storage: one object that loads and renders its workbook."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from openpyxl import Workbook

from bistand_sheet.errors import FileTrouble
from bistand_sheet.storage.contents import FORMAT, Contents
from bistand_sheet.storage.store import Saved
from bistand_sheet.xlsx.canvas import Book
from bistand_sheet.xlsx.opening import GAMES, Opened, RowLimit, Stamp, diagnosed
from bistand_sheet.xlsx.saving import save


@dataclass(frozen=True)
class GameFile:
    kind: str
    start_command: str
    sheets: Sequence[str]
    limits: Sequence[RowLimit]
    readers: Sequence[Callable[[Opened, Contents], None]]  # each fills in its sheet's part
    draw: Callable[[Book, Contents], None]
    fingerprint: Callable[[Contents], str]
    entries: Callable[[Contents], list[str]]
    charts: int = 0  # how many are ours
    # Makes contents of an older format mean the same by today's rules, and says what that took.
    upgrade: Callable[[Contents], tuple[Contents, list[str]]] = lambda contents: (contents, [])

    def up_to_date(self, contents: Contents) -> tuple[Contents, list[str]]:
        if contents.format == FORMAT:
            return contents, []
        upgraded, notices = self.upgrade(contents.copy())
        upgraded.format = FORMAT
        return upgraded, notices

    def load(self, data: bytes, name: str) -> Saved:
        with diagnosed(name):
            file = Opened(data, name)
            stamp = file.stamp(self.kind, self.sheets)
            for limit in self.limits:
                file.check_size(limit)
            losses = file.losses(self.sheets, self.charts)
            contents = Contents(memo=stamp.memo, format=stamp.format)
            for read in self.readers:
                read(file, contents)
            return Saved(data, contents, stamp.game, stamp.changes, losses, file.workbook)

    def render(self, over: Saved, contents: Contents, game: str, changes: list[str]) -> bytes:
        return self.rewrite(over, contents, game, changes)[0]

    def rewrite(self, over: Saved, contents: Contents, game: str, changes: list[str]) -> tuple[bytes, list[str]]:
        workbook, over.parsed = over.parsed, None
        if not isinstance(workbook, Workbook):
            workbook = self._reopen(over.data) if over.data else self._empty()
        book = Book(workbook, over.contents.format)
        self.draw(book, contents)
        try:
            return save(book, self.kind, Stamp(game, changes, contents.memo)), book.notices
        except (ValueError, TypeError, KeyError, AttributeError, IndexError) as error:
            raise FileTrouble(
                f"Something in the workbook cannot be written back ({error}). Move your own sheets to another file."
            ) from error

    def _reopen(self, data: bytes) -> Workbook:
        with diagnosed("The workbook"):
            return Opened(data, "The workbook").workbook

    def _empty(self) -> Workbook:
        workbook = Workbook()
        workbook.worksheets[0].title = self.sheets[0]
        for title in self.sheets[1:]:
            workbook.create_sheet(title)
        workbook.properties.title, workbook.properties.creator = GAMES[self.kind][0], "bistand-sheet"
        return workbook
