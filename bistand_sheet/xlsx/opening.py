"""Opening a game's workbook, and reading what was typed in it."""

import json
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, time, timedelta
from functools import cached_property
from io import BytesIO
from typing import Any, NamedTuple

from openpyxl import Workbook
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import get_column_letter
from openpyxl.utils.datetime import to_excel
from openpyxl.worksheet._reader import WorkSheetParser

from bistand_sheet.errors import FileTrouble, GameError, NewerFormat, WrongGame
from bistand_sheet.storage.contents import FORMAT, Value
from bistand_sheet.xlsx import engine, twins
from bistand_sheet.xlsx.package import RESTORE, losses, open_package

DATA_SHEET = "Spilldata"
GAMES = {
    "bistand": ("Bistandsspillet", "the commands without `fbi`"),
    "fbi": ("FBI the boardgame", "`bistand-sheet fbi`"),
}
LARGE_PART = 3 * 2**20  # a sheet above this has its rows counted before it is loaded


class RowLimit(NamedTuple):
    """At most `rows` rows of a sheet may have something in `columns`."""

    sheet: str
    columns: range
    rows: int
    what: str


class Stamp(NamedTuple):
    """What the hidden data sheet holds."""

    game: str
    changes: list[str]
    memo: dict[str, Any]
    format: int = FORMAT


def address(sheet: str, row: int, column: int) -> str:
    return f"{sheet}!{get_column_letter(column)}{row}"


def over_limit(name: str, what: str) -> FileTrouble:
    return FileTrouble(f"{name} is over the limit of {what}. Remove some in the workbook, and save it.")


@contextmanager
def diagnosed(name: str) -> Iterator[None]:
    """A damaged file makes openpyxl raise almost anything."""
    try:
        with warnings.catch_warnings(action="ignore"):  # `losses` names what it warns of
            yield
    except GameError:
        raise
    except Exception as error:
        raise FileTrouble(f"{name} is damaged ({type(error).__name__}). {RESTORE}") from error


class Opened:
    """One file. The constructor reads only the list of sheets, so that checks can come before the work."""

    def __init__(self, data: bytes, name: str, values_only: bool = False) -> None:
        self.data, self.name = data, name
        self.package = open_package(data, name)
        self._reader: Any = ExcelReader(BytesIO(data), data_only=values_only, rich_text=True)
        self._reader.archive = self.package
        self._reader.read_manifest()
        self._reader.read_workbook()
        self.parts = {sheet.name: part.target for sheet, part in self._reader.parser.find_sheets()}

    def stamp(self, kind: str, sheets: Sequence[str]) -> Stamp:
        """Check that this is a whole workbook of our game and format, and return its stamp."""
        if DATA_SHEET not in self.parts and sum(sheet in self.parts for sheet in sheets) < 3:
            raise FileTrouble(
                f"{self.name} is someone else's workbook, not a game. Name another file with --file, "
                "or take its countries into a new game with `bistand-sheet new --from`."
            )
        self._expect_sheets([DATA_SHEET])
        rows = [(row.get(1), row.get(2)) for row in self._stream(DATA_SHEET)]
        facts: dict[Any, Any] = dict(rows)
        if int(facts["format"]) > FORMAT:
            raise NewerFormat(
                f"{self.name} has the newer format {facts['format']}, and this bistand-sheet knows only "
                f"format {FORMAT}. Upgrade bistand-sheet to open it."
            )
        if facts["spill"] != kind:
            title, commands = GAMES[facts["spill"]]
            raise WrongGame(f"{self.name} is a game of {title}, not of {GAMES[kind][0]}. Use {commands}.")
        self._expect_sheets([*sheets, engine.SHEET])
        data = json.loads("".join(str(value) for label, value in rows if label == "data"))
        return Stamp(str(facts.get("id") or ""), list(data["changes"]), dict(data["memo"]), int(facts["format"]))

    def _expect_sheets(self, sheets: Sequence[str]) -> None:
        for sheet in sheets:
            if sheet not in self.parts:
                raise FileTrouble(
                    f"{self.name} has no sheet called {sheet}. If it was renamed, give it that name back. "
                    f"If it was removed, {RESTORE}"
                )

    def check_size(self, limit: RowLimit) -> None:
        if self.package.getinfo(self.parts[limit.sheet]).file_size > LARGE_PART:
            used = 0
            for row in self._stream(limit.sheet):
                used += any(row.get(column) not in (None, "") for column in limit.columns)
                if used > limit.rows:
                    raise over_limit(self.name, limit.what)

    def _stream(self, sheet: str) -> Iterator[dict[int, Any]]:
        with self.package.open(self.parts[sheet]) as source:
            for _, cells in WorkSheetParser(source, self._strings, data_only=True).parse():
                yield {cell["column"]: cell["value"] for cell in cells}

    @cached_property
    def _strings(self) -> Any:
        self._reader.read_strings()
        self._reader.read_strings = lambda: None  # or `read` would parse them again
        return self._reader.shared_strings

    @cached_property
    def workbook(self) -> Workbook:
        """Everything but the two hidden sheets, which every write makes anew."""
        self.package.skipped = frozenset(self.parts[sheet] for sheet in (engine.SHEET, DATA_SHEET))
        self._reader.read()
        workbook: Workbook = self._reader.wb
        return workbook

    def losses(self, sheets: Sequence[str], charts: int) -> list[str]:
        self.package.skipped = frozenset([self.parts[engine.SHEET]])
        return losses(self.package, (self.parts[sheet] for sheet in sheets), charts)

    def cells(
        self, sheet: str, columns: range, rows: range | None = None, skip_formulas_with: str = ""
    ) -> dict[int, dict[int, Value]]:
        """The cells that hold something, by row and column. It never walks down to `max_row`."""
        found: dict[int, dict[int, Value]] = {}
        for (row, column), cell in self.workbook[sheet]._cells.items():
            if cell.value is None or column not in columns or (rows and row not in rows):
                continue
            if cell.data_type == "f":
                formula = str(getattr(cell.value, "text", cell.value))
                if skip_formulas_with and skip_formulas_with.lower() in formula.lower():
                    continue
                result = self._results[sheet].cell(row, column)
                computed = result.value is not None or result.data_type in ("s", "str")
                value = _plain(result) if computed else formula
            else:
                value = _plain(cell)
            if value is not None and value != "":
                found.setdefault(row, {})[column] = value
        return dict(sorted(found.items()))

    @cached_property
    def _results(self) -> Workbook:
        """A second load, for the rare file where someone typed a formula of their own in our cells."""
        return Opened(self.data, self.name, values_only=True).workbook

    def expect_headers(self, sheet: str, row: int, found: Mapping[int, Value], headers: Sequence[str]) -> None:
        for column, header in enumerate(headers, 1):
            if twins.key(found.get(column)) != header.lower():
                now = f"'{twins.text(found[column])}'" if column in found else "nothing"
                raise FileTrouble(
                    f"{self.name}: {address(sheet, row, column)} must hold the header '{header}', but holds "
                    f"{now}. Put the header back, and keep your own columns to the right of ours. Or {RESTORE}"
                )


def _plain(cell: Any) -> Value:
    """A cell's value as a formula sees it."""
    value = cell.value
    if cell.data_type == "e":
        return twins.ERROR
    if isinstance(value, date | time | timedelta):
        return float(to_excel(value))  # type: ignore[no-untyped-call]
    return value if value is None or isinstance(value, int | float) else str(value)
