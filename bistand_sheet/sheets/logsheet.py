"""The sheet `Logg`: a header, then rows that are typed, each with a hidden id that sorts with it.

No formula points at a single cell of it, and its own formulas go by ROW(). That is why rows may be
deleted, inserted, cut and sorted.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from openpyxl.utils import get_column_letter

from bistand_sheet.limits import MAX_ENTRIES
from bistand_sheet.storage.contents import SPARE_ROWS, Contents, Row, Value, derived_id
from bistand_sheet.xlsx import styles, twins
from bistand_sheet.xlsx.canvas import Book, Canvas
from bistand_sheet.xlsx.engine import FIRST_ROW, Column
from bistand_sheet.xlsx.opening import Opened, RowLimit, address, over_limit
from bistand_sheet.xlsx.styles import Style

SHEET = "Logg"
OK, UNDONE = "OK", "Angret"
MARK = '"x"'  # a drop-down with one choice
BAD_ROW = "Rad {} i Logg teller ikke. "
BEYOND = "Loggen har linjer nedenfor de blå radene. De teller ikke i arket: flytt dem opp."
BLANK_PRINT_ROWS = 100  # an empty log may be filled with no write to follow, so it prints room for a game
LONGEST = 2 * MAX_ENTRIES  # with more rows than this down to the last entry, the empty ones are closed up


@dataclass(frozen=True)
class Input:
    field: str
    header: str
    width: float
    style: Style = styles.TYPED_TEXT
    choices: str = ""  # the defined name of its drop-down


@dataclass(frozen=True)
class Computed:
    """`source` is the column of Motor that it shows."""

    source: str
    header: str
    width: float
    style: Style = styles.CENTRED


class LogSheet:
    """Its columns: Nr, the game's own, Angret, Notat, the id, the game's results, and Kontroll."""

    def __init__(self, entry: Sequence[Input], results: Sequence[Computed]) -> None:
        self.entry_fields = [column.field for column in entry]
        self.columns: list[Input | Computed] = [
            Computed("shown_nr", "Nr", 5.5, replace(styles.CENTRED, color=styles.GREY)),
            *entry,
            Input("undone", "Angret", 8, replace(styles.TYPED_TEXT, align="center"), MARK),
            Input("note", "Notat", 13),
            Input("id", "Id", 0, styles.PLAIN),
            *results,
            Computed("check", "Kontroll", 48, replace(styles.CHECK, wrap=False, shrink=True)),
        ]
        self.numbers = {c.field: n for n, c in enumerate(self.columns, 1) if isinstance(c, Input)}
        self.limit = RowLimit(SHEET, range(2, 2 + len(entry)), MAX_ENTRIES + 1, f"{MAX_ENTRIES} entries")

    def is_entry(self, row: Row) -> bool:
        return bool(row.fields) and any(twins.text(row.fields.get(field)) for field in self.entry_fields)

    def entries(self, contents: Contents) -> Iterator[tuple[int, Row, bool]]:
        """Each entry's index among the rows, its row, and whether it is undone."""
        for at, row in enumerate(contents.rows):
            if self.is_entry(row):
                yield at, row, bool(twins.text(row.fields.get("undone")))

    def address(self, contents: Contents, index: int, field: str) -> str:
        return address(SHEET, contents.places.get(contents.rows[index].id, index + 2), self.numbers[field])

    # Formulas for a table of Motor that has a row for each row here

    def typed_columns(self) -> list[Column]:
        """`typed_FIELD` for each typed cell, and `live` for an entry that is not undone."""
        cells = {field: f"INDEX({self._column(field)},ROW()-{FIRST_ROW - 2})" for field in self.numbers}
        anything = "&".join(f"{{typed_{field}}}" for field in self.entry_fields)
        return [
            *(Column(f"typed_{field}", twins.key_formula(cells[field])) for field in self.entry_fields),
            Column("nr", f'{{nr.prev}}+IF({anything}="",0,1)', start="0"),
            Column("shown_nr", 'IF({nr}={nr.prev},"",{nr})'),
            Column("live", f'IF({{shown_nr}}="",0,IF({twins.text_formula(cells["undone"])}="",1,0))'),
        ]

    def fault_columns(self, conditions: Sequence[str]) -> list[Column]:
        """`fault` is the number of the first condition that holds, and `done` the `action` of a row that counts."""
        faults = [("{live}=0", 0), *((condition, n) for n, condition in enumerate(conditions, 1))]
        return [
            Column("fault", twins.first_formula(faults, 0)),
            Column("first_fault", "IF(AND({first_fault.prev}=0,{fault}>0),{n},{first_fault.prev})", start="0"),
            Column("done", "IF({fault}=0,{live}*{action},0)"),
        ]

    def check_column(self, remarks: Sequence[tuple[str, str]]) -> Column:
        """`Kontroll`, from the game's `fault_words` and its remarks on rows that count."""
        cases = [
            ('{shown_nr}=""', '""'),
            ("{live}=0", twins.quoted(UNDONE)),
            ("{fault}>0", "INDEX({fault_words.all},{fault})"),
        ]
        return Column("check", twins.first_formula([*cases, *remarks], twins.quoted(OK)))

    def warnings(self, rows: int) -> list[tuple[str, str]]:
        """Conditions and texts for a warning on the first sheet: a row that is void, or below those of Motor."""
        first, last = self._column(self.entry_fields[0]), self._column(self.entry_fields[-1])
        everything = f"{first.split(':')[0]}:{last.split(':')[1]}"
        void = "{first_fault.last}"
        before, after = map(twins.quoted, BAD_ROW.split("{}"))
        return [
            (f"{void}>0", f"{before}&({void}+1)&{after}&INDEX({{check.all}},{void})"),
            (f"COUNTA({everything})>COUNTA(INDEX({first},1):INDEX({last},{rows + 1}))", twins.quoted(BEYOND)),
        ]

    def _column(self, field: str) -> str:
        letter = get_column_letter(self.numbers[field])
        return f"{SHEET}!${letter}:${letter}"

    # Reading

    def read(self, file: Opened, contents: Contents) -> None:
        header = file.cells(SHEET, range(1, len(self.columns) + 1), rows=range(1, 2)).get(1, {})
        file.expect_headers(SHEET, 1, header, [column.header for column in self.columns])
        found: dict[int, Row] = {}
        for number, cells in file.cells(SHEET, range(2, self.numbers["id"] + 1)).items():
            fields = {field: cells[column] for field, column in self.numbers.items() if column in cells}
            if number > 1:
                found[number] = Row(str(fields.pop("id", "")), fields)
        used = [number for number, row in found.items() if row.fields]
        if sum(self.is_entry(found[number]) for number in used) > MAX_ENTRIES or len(used) > LONGEST:
            raise over_limit(file.name, self.limit.what)
        last = max(used, default=1)
        numbers = used if last > LONGEST else range(2, max(last + SPARE_ROWS, min(max(found, default=0), LONGEST)) + 1)
        contents.rows = _with_unique_ids([found.get(number, Row("", {})) for number in numbers])
        if last > LONGEST:
            contents.places |= {row.id: number for row, number in zip(contents.rows, used, strict=True)}

    # Drawing

    def draw(self, book: Book, contents: Contents, results: Mapping[str, Mapping[str, Value]]) -> None:
        """`results` has, for each entry's id, the value of each computed column by its source."""
        canvas = Canvas(book, SHEET, [column.width for column in self.columns])
        left = [n for n, column in enumerate(self.columns, 1) if column.style.align == "left"]
        canvas.headers(1, [column.header for column in self.columns], left)
        rows, used = contents.rows, contents.used_rows
        bottom = len(rows) + 1
        for number, column in enumerate(self.columns, 1):
            letter = get_column_letter(number)
            if isinstance(column, Computed):
                source = book.engine.outside(f"{{{column.source}.all}}")
                for at, row in enumerate(rows, 2):
                    # The 0* term makes each formula unlike its neighbours. LibreOffice computes equal ones
                    # as a group, and stops updating the group when a row is dragged out of it.
                    formula = f'IFERROR(INDEX({source},ROW()-1+0*{at}),"")'
                    canvas.formula(at, number, formula, results.get(row.id, {}).get(column.source), column.style)
                canvas.computed(f"{letter}2:{letter}{bottom}", "Skriv i de blå cellene.")
                continue
            for at, row in enumerate(rows, 2):
                value = row.id if column.field == "id" else row.fields.get(column.field)
                canvas.put(at, number, value, column.style)
            if column.choices:
                canvas.drop_down(f"{letter}2:{letter}{bottom}", column.choices)

        check = get_column_letter(len(self.columns))
        cells = f"A2:{check}{bottom}"
        canvas.highlight(cells, f'${check}2="{UNDONE}"', styles.highlight(ink=styles.GREY, strike=True))
        canvas.highlight(cells, f'LEFT(${check}2,4)="Obs:"', styles.highlight(styles.GOLD, styles.INK))
        canvas.highlight(cells, f'AND(${check}2<>"",LEFT(${check}2,2)<>"{OK}")', styles.alarm())

        sheet = canvas.sheet
        sheet.freeze_panes = "A2"
        sheet.sheet_view.pane.topLeftCell = f"A{max(2, used - 14)}"
        sheet.sheet_view.selection[0].activeCell = sheet.sheet_view.selection[0].sqref = f"B{used + 2}"
        canvas.page(f"A1:{check}{(used or BLANK_PRINT_ROWS) + 1}", landscape=True, pages_tall=0)
        sheet.print_title_rows = "1:1"


def bad_row(index: int, why: str) -> str:
    """The result of the first of `LogSheet.warnings`."""
    return BAD_ROW.format(index + 2) + why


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
