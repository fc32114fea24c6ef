"""The formulas that read `Oppsett`. They mirror `Findings` in `setupsheet.py`."""

from bistand_sheet.limits import MAX_NAME
from bistand_sheet.spreadsheet import typed_cells
from bistand_sheet.spreadsheet.engine import Column, Table, column_letter
from bistand_sheet.spreadsheet.setupsheet import (
    BAD_RULE,
    COMPLETED,
    LONG_NAME,
    NO_NAME,
    REPEATED,
    RULE_ROWS,
    SHEET,
    SetupSheet,
    Step,
)
from bistand_sheet.spreadsheet.typed_cells import first_formula, quoted, sentence_formula

LABELS = f"{SHEET}!$A:$A"
FLAWED = "Noe er feil i arket Oppsett. Den røde raden der sier hva du skal gjøre."
CROWDED = "Noen navn står for langt nede i Oppsett. Slett de tomme radene over dem."


def text_at(column: int, row: str) -> str:
    letter = column_letter(column)
    return typed_cells.text_formula(f"INDEX({SHEET}!${letter}:${letter},{row})")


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
        (f'{typed}=""', quoted(NO_NAME.norwegian)),
        (f"LEN({typed})>{MAX_NAME}", quoted(LONG_NAME.norwegian)),
        (typed_cells.listed_formula(f"LOWER({typed})", f"{{{s}_list.prev}}"), quoted(REPEATED.norwegian)),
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
    note = sentence_formula(COMPLETED, short=name, long=f"INDEX({{{step.key}_name.all}},{longer})")
    return [
        Column(f"{step.key}_longer", f'IF({name}="",0,{found})'),
        Column(f"{step.key}_note", f'IF({longer}=0,"",{note})'),
    ]


def names_of(name: str, condition: str) -> Column:
    """For the players' table: a column that ends in the names for which the condition holds, each after a comma."""
    return Column(name, f'{{{name}.prev}}&IF({condition},", "&{{player_name}},"")', start='""')


def list_formula(step: Step) -> str:
    """The names of a step down to the last one, for a drop-down."""
    return f"OFFSET({{{step.key}_name.all}},0,0,MAX({{{step.key}_used.all}}),1)"


def tables(sheet: SetupSheet) -> list[Table]:
    """The house rules, and a one-row table with each rule by its key and the row of each step's title."""
    below = f"INDEX({LABELS},{{rule_title}}):INDEX({LABELS},{{rule_title}}+{RULE_ROWS})"
    found = f"MATCH({{rule_name}},{below},0)"
    settings = sheet.rules.values()
    # Two choices, or the two ends of a range.
    ends = [setting.choices or (setting.lowest, setting.highest) for setting in settings]
    words = [setting.norwegian_choices or ("-", "-") for setting in settings]
    allowed = [
        (
            "ISNUMBER({rule_default})",
            'IF(AND({rule_whole}>={rule_one},{rule_whole}<={rule_other}),{rule_whole},"")',
        ),
        ("OR({rule_typed}={rule_one},{rule_typed}={rule_one_word})", "{rule_one}"),
        ("OR({rule_typed}={rule_other},{rule_typed}={rule_other_word})", "{rule_other}"),
    ]
    rules = [
        Column("rule_name", [setting.title for setting in settings]),
        Column("rule_default", [setting.default for setting in settings]),
        Column("rule_one", [pair[0] for pair in ends]),
        Column("rule_other", [pair[1] for pair in ends]),
        Column("rule_one_word", [pair[0] for pair in words]),
        Column("rule_other_word", [pair[1] for pair in words]),
        Column("rule_row", f"IFERROR({{rule_title}}-1+{found},0)"),
        Column("rule_typed", f'IF({{rule_row}}=0,"",LOWER({text_at(2, "{rule_row}")}))'),
        Column("rule_whole", typed_cells.whole_formula("{rule_typed}")),
        Column("rule_set", first_formula(allowed, '""')),
        Column("rule_value", 'IF({rule_set}="",{rule_default},{rule_set})'),
        Column("rule_check", f'IF(AND({{rule_typed}}<>"",{{rule_set}}=""),{quoted(BAD_RULE)},"")'),
    ]
    single = [
        *(Column(f"{key}_title", f'MATCH("{title}",{LABELS},0)') for key, title in sheet.titles.items()),
        *(Column(key, f"INDEX({{rule_value.all}},{n})") for n, key in enumerate(sheet.rules, 1)),
    ]
    return [Table(len(sheet.rules), rules), Table(1, single)]


def warnings(sheet: SetupSheet) -> list[tuple[str, str]]:
    """Conditions and texts. Each step needs a `STEP_check` column, and the dice a `dice_check`."""
    checks = [f'SUMPRODUCT(--({{{step.key}_check.all}}<>""))' for step in sheet.steps]
    if sheet.dice:
        checks.append("LEN({dice_check})")
    unread = ",".join(
        f"COUNTA(INDEX({LABELS},MAX({{{step.key}_row.all}},{{{step.key}_title}}+1)+1)"
        f":INDEX({LABELS},{_following(sheet, step)}))>1"
        for step in sheet.steps[:-1]
    )
    return [(f"{'+'.join(checks)}>0", quoted(FLAWED)), (f"OR({unread})", quoted(CROWDED))]
