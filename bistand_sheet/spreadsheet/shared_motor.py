"""The formulas that both games need: those that read `Logg`, those that read `Oppsett`, and their warnings."""

from collections.abc import Mapping, Sequence
from typing import Any

from bistand_sheet.house_rules import Setting
from bistand_sheet.limits import MAX_NAME
from bistand_sheet.spreadsheet import logsheet, setupsheet, typed_cells
from bistand_sheet.spreadsheet.canvas import Book
from bistand_sheet.spreadsheet.engine import FIRST_ROW, Column, Engine, Formula, Table, column_letter, constants
from bistand_sheet.spreadsheet.game_file import GameFile
from bistand_sheet.spreadsheet.logsheet import Computed, LogSheet
from bistand_sheet.spreadsheet.setupsheet import SetupSheet, Step
from bistand_sheet.spreadsheet.typed_cells import first_formula, first_sentence, quoted, sentence_formula

# Logg. Its table has a row for each row of the sheet

OK, UNDONE, MISSING = "OK", "Angret", "Skriv også"  # how Kontroll begins, unless it is a NOTE or the row is wrong
FAULT_WORDS = "INDEX({fault_words.all},{fault})"
VOID = "Linje {void_nr} i Logg (rad {void_row}) teller ikke. {void_why}"
BEYOND = "Noen har skrevet nedenfor de blå radene i Logg. Flytt det opp, ellers teller det ikke."
BARE = "Rad {bare_row} i Logg teller, men viser ikke svaret. Kopier de hvite rutene dit fra en annen rad."


def _whole_column(number: int, sheet: str = logsheet.SHEET) -> str:
    return f"{sheet}!${column_letter(number)}:${column_letter(number)}"


def _cell(column: int) -> str:
    return f"INDEX({_whole_column(column)},ROW()-{FIRST_ROW - 2})"


def typed_columns(log: LogSheet, *more: str) -> list[Column]:
    """`typed_FIELD` for each typed cell, and `live` for an entry that is not undone."""
    anything = "&".join(f"{{typed_{field}}}" for field in log.entry_fields)
    fields = (*log.entry_fields, "undone", *more)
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


def check_columns(log: LogSheet, counting: str, cure: str = FAULT_WORDS) -> list[Column]:
    """`check` is Kontroll, and a `bare` row is one that does not show its results.

    A row that counts gets `counting`. One that breaks a rule gets `cure`.
    """
    cases = [
        ('{shown_nr}=""', '""'),
        ("{live}=0", quoted(UNDONE)),
        ("{half_typed}=1", "INDEX({missing_words.all},{fault})"),
        ("{fault}>0", cure),
    ]
    results = [(n, column) for n, column in enumerate(log.columns[1:], 2) if isinstance(column, Computed)]
    shown = "&".join(_cell(number) for number, _ in results)
    true = "&".join(f"{{{column.source}}}" for _, column in results)
    return [
        Column("check", first_formula(cases, counting)),
        Column("bare", f"IF({{done}}=0,0,IFERROR(IF({shown}={true},0,1),1))"),
    ]


# Oppsett. These mirror `Findings` in `setupsheet.py`

LABELS = f"{setupsheet.SHEET}!$A:$A"
FLAWED = "Noe er feil i arket Oppsett. Den røde raden der sier hva du skal gjøre."
CROWDED = "Noen navn står for langt nede i Oppsett. Slett de tomme radene over dem."


def text_at(column: int, row: str, sheet: str = setupsheet.SHEET) -> str:
    return typed_cells.text_formula(f"INDEX({_whole_column(column, sheet)},{row})")


def _following(sheet: SetupSheet, step: Step) -> str:
    """The row of the next step's title."""
    return f"{{{sheet.steps[sheet.steps.index(step) + 1].key}_title}}"


def name_columns(sheet: SetupSheet, step: Step) -> list[Column]:
    """For a table with a row for each slot: each typed cell as text, the name if it can be used, and a directory."""
    s = step.key
    typed, name, row = f"{{{s}_typed_name}}", f"{{{s}_name}}", f"{{{s}_title}}+1+{{n}}"
    anything = "&".join(f"{{{s}_typed_{field.key}}}" for field in step.fields)
    flaws = (
        (f'{anything}=""', '""'),
        (f'{typed}=""', quoted(setupsheet.NO_NAME)),
        (f"LEN({typed})>{MAX_NAME}", quoted(setupsheet.LONG_NAME)),
        (typed_cells.listed_formula(f"LOWER({typed})", f"{{{s}_list.prev}}"), quoted(setupsheet.REPEATED)),
    )
    listing = typed_cells.listing_formula(f"LOWER({name})", "{n}")
    return [
        Column(f"{s}_row", f"IF({row}<{_following(sheet, step)},{row},0)"),
        *(
            Column(f"{s}_typed_{field.key}", f'IF({{{s}_row}}=0,"",{text_at(number, f"{{{s}_row}}")})')
            for number, field in enumerate(step.fields, 1)
        ),
        Column(f"{s}_flaw", first_formula(flaws, '""')),
        Column(f"{s}_name", f'IF({{{s}_flaw}}="",{typed},"")'),
        Column(f"{s}_list", f'{{{s}_list.prev}}&IF({name}="","",{listing})', start='""'),
        Column(f"{s}_used", f'IF({name}="",1,{{n}})'),
        *(_note_columns(step) if step.in_log else ()),
    ]


def _note_columns(step: Step) -> list[Column]:
    """The slot of the first other name that begins with this one, and what is said of it."""
    name, longer = f"{{{step.key}_name}}", f"{{{step.key}_longer}}"
    found = typed_cells.longer_formula(f"LOWER({name})", f"{{{step.key}_list.last}}")
    note = sentence_formula(setupsheet.COMPLETED, short=name, long=f"INDEX({{{step.key}_name.all}},{longer})")
    return [
        Column(f"{step.key}_longer", f'IF({name}="",0,{found})'),
        Column(f"{step.key}_note", f'IF({longer}=0,"",{note})'),
    ]


def names_of(name: str, condition: str, words: str = "{player_name}") -> Column:
    """For the players' table: a column that ends in the names for which the condition holds, each after a comma."""
    return Column(name, f'{{{name}.prev}}&IF({condition},", "&{words},"")', start='""')


def list_formula(step: Step) -> str:
    """The names of a step down to the last one, for a drop-down."""
    return f"OFFSET({{{step.key}_name.all}},0,0,MAX({{{step.key}_used.all}}),1)"


def _allowed(setting: Setting) -> Formula:
    """What is typed for a house rule, if it can be used. A choice may be typed in either language."""
    cases = [
        (f'OR({{rule_typed}}="{choice}",{{rule_typed}}="{word}")', f'"{choice}"')
        for choice, word in setting.choices.items()
    ]
    in_range = f"AND({{rule_whole}}>={setting.lowest},{{rule_whole}}<={setting.highest})"
    return Formula(first_formula(cases or [(in_range, "{rule_whole}")], '""'))


def _rule_tables(sheet: SetupSheet) -> list[Table]:
    """The house rules, and a one-row table with each rule by its key and the row of each step's title."""
    below = f"INDEX({LABELS},{{rule_title}}):INDEX({LABELS},{{rule_title}}+{setupsheet.RULE_ROWS})"
    found = f"MATCH({{rule_name}},{below},0)"
    settings = sheet.rules.values()
    rules = [
        Column("rule_name", [setting.title for setting in settings]),
        Column("rule_default", [setting.default for setting in settings]),
        Column("rule_row", f"IFERROR({{rule_title}}-1+{found},0)"),
        Column("rule_typed", f'IF({{rule_row}}=0,"",LOWER({text_at(2, "{rule_row}")}))'),
        Column("rule_whole", typed_cells.whole_formula("{rule_typed}")),
        Column("rule_set", list(map(_allowed, settings))),
        Column("rule_value", 'IF({rule_set}="",{rule_default},{rule_set})'),
        Column("rule_check", f'IF(AND({{rule_typed}}<>"",{{rule_set}}=""),{quoted(setupsheet.BAD_RULE)},"")'),
    ]
    single = [
        *(Column(f"{key}_title", f'MATCH("{title}",{LABELS},0)') for key, title in sheet.titles.items()),
        *(Column(key, f"{{rule_value.{n}}}") for n, key in enumerate(sheet.rules, 1)),
    ]
    return [Table(len(sheet.rules), rules), Table(1, single)]


# Both together


def _warnings(log: LogSheet, sheet: SetupSheet, rows: int) -> list[tuple[str, str]]:
    """Conditions and sentences. Each step needs a `STEP_check` column, and the dice a `dice_check`."""
    first, last = log.numbers[log.entry_fields[0]], log.numbers[log.entry_fields[-1]]
    everything = f"{logsheet.SHEET}!${column_letter(first)}:${column_letter(last)}"
    reached = f"INDEX({_whole_column(first)},1):INDEX({_whole_column(last)},{rows + 1})"
    checks = [f'SUMPRODUCT(--({{{step.key}_check.all}}<>""))' for step in sheet.steps]
    if sheet.dice:
        checks.append("LEN({dice_check})")
    unread = ",".join(
        f"COUNTA(INDEX({LABELS},MAX({{{step.key}_row.all}},{{{step.key}_title}}+1)+1)"
        f":INDEX({LABELS},{_following(sheet, step)}))>1"
        for step in sheet.steps[:-1]
    )
    return [
        ("{void_row}>0", VOID),
        (f"COUNTA({everything})>COUNTA({reached})", BEYOND),
        ("{bare_row}>0", BARE),
        (f"{'+'.join(checks)}>0", FLAWED),
        (f"OR({unread})", CROWDED),
    ]


def install(book: Book, game: GameFile, faults: Mapping[Any, str], *tables: Table) -> None:
    """Give the workbook its engine. The game's `tables` must have `action_title` and `own_warning`."""
    log, numbers = game.LOG, sorted(faults)
    words = constants(
        fault_words=[faults[fault] for fault in numbers],
        missing_words=[log.missing[fault][1] if fault in log.missing else "-" for fault in numbers],
    )
    warning = [
        Column("void_row", "IFERROR(MATCH(1,{void.all},0)+1,0)"),
        Column("void_nr", "IF({void_row}=0,0,INDEX({nr.all},{void_row}-1))"),
        Column("void_why", 'IF({void_row}=0,"",INDEX({check.all},{void_row}-1))'),
        Column("bare_row", "IFERROR(MATCH(1,{bare.all},0)+1,0)"),
        Column("warning", first_sentence(_warnings(log, game.SETUP, len(game.contents.rows)), "{own_warning}")),
    ]
    book.engine = Engine(*tables, *_rule_tables(game.SETUP), words, Table(1, warning))
    book.know(1, **game.house_rules)
    book.define("Spillerliste", list_formula(game.SEATS))
    book.define("Handlingsliste", "{action_title.all}")
