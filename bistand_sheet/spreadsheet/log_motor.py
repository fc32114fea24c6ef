"""The formulas that any game's log needs, for a table of `Motor` with a row for each row of `Logg`."""

from collections.abc import Mapping, Sequence

from bistand_sheet.spreadsheet import typed_cells
from bistand_sheet.spreadsheet.engine import FIRST_ROW, Column, Table, column_letter, constants
from bistand_sheet.spreadsheet.logsheet import SHEET, Computed, LogSheet
from bistand_sheet.spreadsheet.typed_cells import first_formula, quoted, sentence_formula

OK, UNDONE, MISSING = "OK", "Angret", "Skriv også"  # how Kontroll begins, unless it is a NOTE or the row is wrong
VOID = "Linje {void_nr} i Logg (rad {void_row}) teller ikke. {void_why}"
BEYOND = "Noen har skrevet nedenfor de blå radene i Logg. Flytt det opp, ellers teller det ikke."
BARE = "Rad {bare_row} i Logg teller, men viser ikke svaret. Kopier de hvite rutene dit fra en annen rad."


def _whole_column(number: int) -> str:
    return f"{SHEET}!${column_letter(number)}:${column_letter(number)}"


def _cell(column: int) -> str:
    return f"INDEX({_whole_column(column)},ROW()-{FIRST_ROW - 2})"


def typed_columns(log: LogSheet) -> list[Column]:
    """`typed_FIELD` for each typed cell, and `live` for an entry that is not undone."""
    anything = "&".join(f"{{typed_{field}}}" for field in log.entry_fields)
    fields = (*log.entry_fields, "undone")
    return [
        *(Column(f"typed_{field}", typed_cells.key_formula(_cell(log.numbers[field]))) for field in fields),
        Column("nr", f'{{nr.prev}}+IF({anything}="",0,1)', start="0"),
        Column("shown_nr", 'IF({nr}={nr.prev},"",{nr})'),
        Column("live", f'IF({{shown_nr}}="",0,IF({typed_cells.marked_formula("{typed_undone}")},0,1))'),
    ]


def fault_columns(log: LogSheet, conditions: Sequence[str]) -> list[Column]:
    """`fault` is the number of the first condition that holds, and `done` the `action` of a row that counts."""
    faults = [("{live}=0", 0), *((condition, number) for number, condition in enumerate(conditions, 1))]
    empty = ",".join(f'AND({{fault}}={fault:d},{{typed_{field}}}="")' for fault, (field, _) in log.missing.items())
    return [
        Column("fault", first_formula(faults, 0)),
        Column("half_typed", f"IF({{fault}}=0,0,IF(OR({empty}),1,0))"),
        # The last row is no cause for a warning while it is being typed.
        Column("void", "IF({fault}=0,0,IF(AND({half_typed}=1,{nr}={nr.last}),0,1))"),
        Column("done", "IF({fault}=0,{live}*{action},0)"),
    ]


def check_columns(log: LogSheet, counting: str, cures: Sequence[tuple[str, str]] = ()) -> list[Column]:
    """`check` is Kontroll, and a `bare` row is one that does not show its results.

    A row that counts gets `counting`. Another gets the first of `cures` whose condition holds, or its fault's words.
    """
    cases = [
        ('{shown_nr}=""', '""'),
        ("{live}=0", quoted(UNDONE)),
        ("{half_typed}=1", "INDEX({missing_words.all},{fault})"),
        *cures,
        ("{fault}>0", "INDEX({fault_words.all},{fault})"),
    ]
    results = [(n, column) for n, column in enumerate(log.columns[1:], 2) if isinstance(column, Computed)]
    shown = "&".join(_cell(number) for number, _ in results)
    true = "&".join(f"{{{column.source}}}" for _, column in results)
    return [
        Column("check", first_formula(cases, counting)),
        Column("bare", f"IF({{done}}=0,0,IFERROR(IF({shown}={true},0,1),1))"),
    ]


def tables(log: LogSheet, faults: Mapping[int, str]) -> list[Table]:
    """The words for each fault, and what the warnings name."""
    numbers = sorted(faults)
    return [
        constants(
            fault_words=[faults[fault] for fault in numbers],
            missing_words=[log.missing[fault][1] if fault in log.missing else "-" for fault in numbers],
        ),
        Table(
            1,
            [
                Column("void_row", "IFERROR(MATCH(1,{void.all},0)+1,0)"),
                Column("void_nr", "IF({void_row}=0,0,INDEX({nr.all},{void_row}-1))"),
                Column("void_why", 'IF({void_row}=0,"",INDEX({check.all},{void_row}-1))'),
                Column("bare_row", "IFERROR(MATCH(1,{bare.all},0)+1,0)"),
            ],
        ),
    ]


def warnings(log: LogSheet, rows: int) -> list[tuple[str, str]]:
    """Conditions and texts: a row that is void, below those of Motor, or without its formulas."""
    first, last = log.numbers[log.entry_fields[0]], log.numbers[log.entry_fields[-1]]
    everything = f"{SHEET}!${column_letter(first)}:${column_letter(last)}"
    reached = f"INDEX({_whole_column(first)},1):INDEX({_whole_column(last)},{rows + 1})"
    return [
        ("{void_row}>0", sentence_formula(VOID)),
        (f"COUNTA({everything})>COUNTA({reached})", quoted(BEYOND)),
        ("{bare_row}>0", sentence_formula(BARE)),
    ]
