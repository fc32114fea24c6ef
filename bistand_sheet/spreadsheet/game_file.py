"""What both games' workbooks have in common: how one is loaded and rendered, and its log replayed.

The hidden sheet `Spilldata` says which game a workbook is, and what it holds besides its cells.
"""

import json
import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from bistand_sheet.spreadsheet import typed_cells
from bistand_sheet.spreadsheet.cell_reader import CellReader, diagnosed
from bistand_sheet.spreadsheet.logsheet import LogSheet
from bistand_sheet.spreadsheet.setupsheet import SetupSheet, Step
from bistand_sheet.spreadsheet.xlsx_zip import SAVE_AS
from bistand_sheet.storage.contents import FORMAT, Contents, Fields
from bistand_sheet.storage.journal import UPGRADE
from bistand_sheet.storage.model import Line, Model, Version
from bistand_sheet.text.errors import FileTrouble, NewerFormat, WrongGame
from bistand_sheet.text.messages import Command, tr

if TYPE_CHECKING:
    from bistand_sheet.spreadsheet.canvas import Book

DATA_SHEET = "Spilldata"
TITLES = {"bistand": "Bistandsspillet", "fbi": "FBI the boardgame"}
_OTHER_TYPES = re.compile(rb"(macroEnabled|template)\.main")  # such as .xlsm, which a write would spoil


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
            file = CellReader(data, name)
            version = _read_stamp(file, data, cls.KEY, cls.SHEETS)
            contents = version.contents
            cls.read(file, contents)
            if contents.format < FORMAT:
                version.old, (version.contents, _) = contents, cls.upgraded(contents, [])
            return version

    @classmethod
    def read(cls, file: CellReader, contents: Contents) -> None:
        """Fill in the contents from the sheets."""
        cls.LOG.read(file, contents)
        cls.SETUP.read(file, contents)

    def render(self, over: Version, game: str, changes: list[str], name: str) -> tuple[Version, list[str]]:
        from bistand_sheet.spreadsheet import xlsx_writer  # it needs openpyxl, which reading does without

        return xlsx_writer.rewrite(self, over, Version(b"", self.contents, game, changes), name)

    def draw(self, book: "Book") -> None:
        raise NotImplementedError

    def player(self, text: str) -> str:
        """The player that a typed name stands for."""
        raise NotImplementedError

    def replayed(
        self, entry_of: Callable[[Fields], Any], enter: Callable[[Any, Fields], Any], nothing: Any
    ) -> list[Any]:
        """Each entry of the log with its result. That is what `enter` gives, or `nothing` if it is undone."""
        lines: list[Line[Any, Any]] = []
        for at, (id, fields) in enumerate(self.contents.rows):
            if self.LOG.is_entry(fields):
                entry, is_undone = entry_of(fields), typed_cells.marked(fields.get("undone"))
                result = nothing if is_undone else enter(entry, fields)
                lines.append(Line(id, at, len(lines) + 1, entry, is_undone, result, fields))
        return lines


def _read_stamp(file: CellReader, data: bytes, kind: str, sheets: Sequence[str]) -> Version:
    """Check that this is a workbook of our game and format, and return all but its cells."""
    alike = [sheet for sheet in sheets if any(title.startswith(sheet) for title in file.parts)]
    if DATA_SHEET not in file.parts and len(alike) < 3:
        new = Command("new", "--from")
        cure = tr("Name another file with --file, or take its countries into a new game with {new}.", new=new)
        raise FileTrouble(tr("{file} is someone else's workbook, not a game.", file=file.name), cure)
    if _OTHER_TYPES.search(file.archive.read("[Content_Types].xml")):
        raise FileTrouble(tr("{file} is saved with macros, or as a template.", file=file.name), SAVE_AS)
    rows = [(row.get(1), row.get(2)) for row in file.cells(DATA_SHEET, range(1, 3)).values()]
    facts: dict[Any, Any] = dict(rows)
    if (format := int(facts["format"])) > FORMAT:
        raise NewerFormat(tr("{file} has the newer format {found}.", file=file.name, found=format), UPGRADE)
    if facts["spill"] != kind:
        found, wanted = TITLES[facts["spill"]], TITLES[kind]
        cause = tr("{file} is a game of {found}, not of {wanted}.", file=file.name, found=found, wanted=wanted)
        cure = tr("Use the commands without `fbi`.") if kind == "fbi" else tr("Use {fbi}.", fbi=Command("fbi"))
        raise WrongGame(cause, cure)
    stored = json.loads("".join(str(value) for label, value in rows if label == "data"))
    if not (are_texts(stored["changes"]) and are_texts(stored["memo"].get("undone", []))):
        raise ValueError("an id is no text")
    contents = Contents(memo=stored["memo"], format=format)
    is_sealed = facts.get("seal") == file.archive.seal(but=file.parts[DATA_SHEET])
    is_bare = is_sealed and bool(facts.get("bare"))
    return Version(data, contents, str(facts.get("id") or ""), stored["changes"], is_sealed, is_bare)


def are_texts(fact: object) -> bool:
    return isinstance(fact, list) and all(isinstance(each, str) for each in fact)
