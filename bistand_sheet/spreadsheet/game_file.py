"""Joins a game's sheets to the storage: one object that loads and renders its workbook."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic

from bistand_sheet.games import TITLES
from bistand_sheet.spreadsheet import stamp, typed_cells
from bistand_sheet.spreadsheet.opening import Opened, diagnosed
from bistand_sheet.storage.contents import FORMAT, Contents, Op
from bistand_sheet.storage.format import EarlierGame, ModelT, Rewritten, Version
from bistand_sheet.text.messages import Command

if TYPE_CHECKING:
    from bistand_sheet.spreadsheet.canvas import Book


@dataclass(frozen=True)
class GameFile(Generic[ModelT]):
    kind: str
    sheets: Sequence[str]
    readers: Sequence[Callable[[Opened, Contents], None]]  # each fills in its sheet's part
    model: Callable[[Contents], ModelT]
    draw: Callable[["Book", ModelT], None]
    upgrade: Callable[[Contents, Sequence[Op]], tuple[Contents, list[Op]]]
    # To know a game again in a file with no id, such as a copy of its template.
    fingerprint: Callable[[Contents], Any]
    continues: Callable[[Contents, EarlierGame], bool]
    charts: int = 0  # how many are ours

    @property
    def start_command(self) -> Command:
        return TITLES[self.kind].start_command

    def load(self, data: bytes, name: str) -> Version:
        with diagnosed(name):
            file = Opened(data, name)
            found = stamp.read(file, self.kind, self.sheets)
            contents = Contents(memo=found.memo, format=found.format)
            for read in self.readers:
                read(file, contents)
            is_ours = found.seal == file.package.seal(but=file.parts[stamp.DATA_SHEET])
            old = None
            if contents.format < FORMAT:
                old, (contents, _) = contents, self.upgrade(contents, [])
            return Version(data, contents, found.game, found.changes, found.seal, is_ours, is_ours and found.bare, old)

    def rewrite(self, over: Version, model: ModelT, game: str, changes: list[str], name: str) -> Rewritten:
        from bistand_sheet.spreadsheet import rewriting  # it needs openpyxl, which reading does without

        def draw(book: "Book", contents: Contents) -> None:
            self.draw(book, model if contents is model.contents else self.model(contents))

        drawer = rewriting.Drawer(self.kind, self.sheets, self.charts, draw)
        return rewriting.rewrite(drawer, over, Version(b"", model.contents, game, changes), name)

    def render(self, over: Version, contents: Contents, game: str, changes: list[str]) -> bytes:
        return self.rewrite(over, self.model(contents), game, changes, "").version.data

    def describe(self, part: Contents, whole: Contents) -> list[str]:
        """Rows in the words of the log, and a cell such as `country.3.helse` as `Bangladesh helse 7`."""
        words = self.model(Contents(whole.cells, part.rows)).entries if part.rows else []
        for key, value in [*part.cells.items(), *part.overtyped.items()]:
            slot, _, field = key.rpartition(".")
            where = [] if field == "name" else [whole.cells.get(f"{slot}.name"), field]
            words.append(" ".join(filter(None, map(typed_cells.text, [*where, value]))))
        return words
