"""The sheet `Logg`: a header, then rows that are typed, each with a hidden id that sorts with it.

No formula points at a single cell of it, and its own formulas go by ROW(). That is why rows may be
deleted, inserted, cut and sorted.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from bistand_sheet.limits import MAX_ENTRIES
from bistand_sheet.spreadsheet import styles, typed_cells
from bistand_sheet.spreadsheet.cell_reader import CellReader, address, over_limit, rows_of
from bistand_sheet.spreadsheet.styles import Style
from bistand_sheet.storage.contents import SPARE_ROWS, Contents, Fields, Row, Value, derived_id
from bistand_sheet.text.messages import tr

SHEET = "Logg"
CHECK = "Kontroll"  # the header of its last column
MARK = '"x"'  # a drop-down with one choice
LONGEST = 2 * MAX_ENTRIES  # with more rows than this down to the last entry, the empty ones are closed up
TOO_MANY = tr("{count} entries", count=MAX_ENTRIES)

TEXT = replace(styles.TYPED_TEXT, size=10, indent=0)
NUMBER = replace(styles.TYPED_NUMBER, size=10)
RESULT = replace(styles.CENTRED, size=10)


@dataclass(frozen=True)
class Input:
    field: str
    header: str
    width: float
    style: Style = TEXT
    choices: str = ""  # the defined name of its drop-down


@dataclass(frozen=True)
class Computed:
    """`source` is the column of Motor that it shows."""

    source: str
    header: str
    width: float
    style: Style = RESULT


class LogSheet:
    """Its columns: Nr, the game's own, Angret, Notat, the id, the game's results, and Kontroll.

    `missing` has the faults that an empty cell gives: the cell's field, and what Kontroll then asks for.
    """

    def __init__(
        self, entry: Sequence[Input], results: Sequence[Computed], missing: Mapping[int, tuple[str, str]]
    ) -> None:
        self.missing = missing
        self.entry_fields = [column.field for column in entry]
        self.columns: list[Input | Computed] = [
            Computed("shown_nr", "Nr", 4, replace(RESULT, color=styles.GREY)),
            *entry,
            Input("undone", "Angret", 6.5, replace(TEXT, align="center"), MARK),
            Input("note", "Notat", 6),
            Input("id", "Id", 0, styles.PLAIN),
            *results,
            Computed("check", CHECK, 34.5, replace(styles.CHECK, size=9, wrap=False, shrink=True, indent=0)),
        ]
        self.numbers = {c.field: n for n, c in enumerate(self.columns, 1) if isinstance(c, Input)}

    def is_entry(self, fields: Fields) -> bool:
        return bool(fields) and any(typed_cells.text(fields.get(field)) for field in self.entry_fields)

    def address(self, contents: Contents, index: int, field: str) -> str:
        return address(SHEET, contents.places.get(contents.rows[index].id, index + 2), self.numbers[field])

    def read(self, file: CellReader, contents: Contents) -> None:
        rows = file.cells(SHEET, range(1, len(self.columns) + 1), dates_in=self.numbers["note"])
        file.expect_headers(SHEET, 1, rows.pop(1, {}), [column.header for column in self.columns])
        found = {number: self._row(cells) for number, cells in rows.items()}
        used = [number for number, row in found.items() if row.fields]
        if sum(self.is_entry(found[number].fields) for number in used) > MAX_ENTRIES:
            raise over_limit(file.name, TOO_MANY)
        if len(used) > LONGEST:
            raise over_limit(file.name, rows_of(SHEET, LONGEST))
        last = max(used, default=1)
        numbers = used if last > LONGEST else range(2, max(last + SPARE_ROWS, min(max(found, default=0), LONGEST)) + 1)
        contents.rows = _with_unique_ids([found.get(number, Row("", {})) for number in numbers])
        if last > LONGEST:
            contents.places |= {row.id: number for row, number in zip(contents.rows, used, strict=True)}

    def _row(self, cells: Mapping[int, Value]) -> Row:
        """A row that has only spaces and an unticked box is empty."""
        fields = {field: cells[column] for field, column in self.numbers.items() if column in cells}
        id = str(fields.pop("id", ""))
        marked = typed_cells.marked(fields.get("undone"))
        is_used = marked or any(typed_cells.text(fields[field]) for field in fields if field != "undone")
        return Row(id, fields if is_used else {})


def row_numbers(contents: Contents) -> dict[str, int]:
    """Where on the sheet each row that holds something stands, by its id."""
    return {row.id: contents.places.get(row.id, at + 2) for at, row in enumerate(contents.rows) if row.fields}


def _with_unique_ids(rows: list[Row]) -> list[Row]:
    """Give a new row, or a copied one, an id of its own. Each reading of a file gives the same ids."""
    taken = {row.id for row in rows}
    # Of two rows with one id, an entry keeps it rather than an empty row.
    owners = {row.id: at for at, row in sorted(enumerate(rows), key=lambda r: (bool(r[1].fields), -r[0]))}
    for at, row in enumerate(rows):
        if not row.id or owners[row.id] != at:
            id = derived_id(row.fields or at)
            while id in taken:
                id = derived_id(id)
            taken.add(id)
            rows[at] = Row(id, row.fields)
    return rows
