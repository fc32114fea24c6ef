"""What both games' workbooks have in common: how one is loaded and rendered, and its log replayed."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from bistand_sheet.spreadsheet import stamp
from bistand_sheet.spreadsheet.logsheet import LogSheet
from bistand_sheet.spreadsheet.opening import Opened, diagnosed
from bistand_sheet.spreadsheet.setupsheet import SetupSheet, Step
from bistand_sheet.storage.contents import FORMAT, Contents, Fields
from bistand_sheet.storage.model import Line, Model, Version

if TYPE_CHECKING:
    from bistand_sheet.spreadsheet.canvas import Book


class GameFile(Model):
    KEY: ClassVar[str]  # its word in `Spilldata`
    SHEETS: ClassVar[Sequence[str]]
    LOG: ClassVar[LogSheet]
    SETUP: ClassVar[SetupSheet]
    SEATS: ClassVar[Step]  # the step of the set-up that names the players

    player_slots: dict[str, int]
    house_rules: dict[str, Any]

    @classmethod
    def load(cls, data: bytes, name: str) -> Version:
        with diagnosed(name):
            file = Opened(data, name)
            found = stamp.read(file, cls.KEY, cls.SHEETS)
            contents = Contents(memo=found.memo, format=found.format)
            cls.read(file, contents)
            is_sealed = found.seal == file.package.seal(but=file.parts[stamp.DATA_SHEET])
            version = Version(data, contents, found.game, found.changes, is_sealed, is_sealed and found.bare)
            if contents.format < FORMAT:
                version.old, (version.contents, _) = contents, cls.upgraded(contents, [])
            return version

    @classmethod
    def read(cls, file: Opened, contents: Contents) -> None:
        """Fill in the contents from the sheets."""
        cls.LOG.read(file, contents)
        cls.SETUP.read(file, contents)

    def render(self, over: Version, game: str, changes: list[str], name: str) -> tuple[Version, list[str]]:
        from bistand_sheet.spreadsheet import rewriting  # it needs openpyxl, which reading does without

        return rewriting.rewrite(self, over, Version(b"", self.contents, game, changes), name)

    def draw(self, book: "Book") -> None:
        raise NotImplementedError

    def player(self, text: str) -> str:
        """The player that a typed name stands for."""
        raise NotImplementedError

    def replayed(
        self, line: type[Line[Any, Any]], entry_of: Callable[[Fields], Any], enter: Callable[..., Any], undone: Any
    ) -> list[Any]:
        """Each entry of the log with its result: what `enter` gives, or else `undone`."""
        lines = []
        for nr, (at, row, is_undone) in enumerate(self.LOG.entries(self.contents), 1):
            entry = entry_of(row.fields)
            lines.append(line(row.id, at, nr, entry, is_undone, undone if is_undone else enter(entry), row.fields))
        return lines
