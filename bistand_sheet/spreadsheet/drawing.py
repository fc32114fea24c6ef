"""Drawing what both games have: `Logg`, `Oppsett`, and a table with a row for each player."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from bistand_sheet.limits import MAX_PLAYERS
from bistand_sheet.spreadsheet import logsheet, moving, paper, setupsheet, styles, typed_cells
from bistand_sheet.spreadsheet.canvas import Book, Canvas
from bistand_sheet.spreadsheet.engine import column_letter
from bistand_sheet.spreadsheet.logsheet import Computed, LogSheet
from bistand_sheet.spreadsheet.setupsheet import CHECK_COLUMN, GUESS, NOTE, SetupSheet, Step
from bistand_sheet.spreadsheet.shared_motor import MISSING, OK, UNDONE
from bistand_sheet.spreadsheet.styles import Highlight, Style
from bistand_sheet.storage.contents import Contents

BLANK_PRINT_ROWS = 50  # a page. An empty log may be filled with no write to follow
MORE_ROWS = "Mangler det linjer? Merk radene i regnearket, og skriv ut utvalget."
ROWS_IN_VIEW = 23  # down to the last entry, on a small laptop
LOG_ROW_HEIGHT = 13.5
WINNER_ROW = MAX_PLAYERS + 3
SETUP_WIDTHS = (16, 17, 11, 13.5, 11.5, 38)
FEWEST_SHOWN = 9  # rows of a step, before any are folded away
RULE_LETTERS = 42  # on a line of what a house rule means
SETUP_CHECK = replace(styles.CHECK, wrap=False, shrink=True)
BULLET = "• "  # before a hint in a column that is typed in, or the spreadsheet would complete `ta` to `Tallene viser…`
TYPE_IN_BLUE = "Skriv i de blå rutene."
COMPUTED = "ISNUMBER(AntallLinjer)"  # for a colour rule. In Protected View and in previews, Motor is empty
BESIDE_A_RULE = {"rulebook": "", "ruling": " (slik vi forstår reglene)", "guess": f" {GUESS}"}
# The 0* term makes each formula unlike its neighbours. LibreOffice computes equal ones as a group, and stops
# updating the group when a row is dragged out of it.
LOG_ROW = "ROW()+0*{n}"


def seats(canvas: Canvas, top: int, column: int, source: str, style: Style, span: int = 1, order: str = "") -> None:
    """Show a column of Motor that has a row for each seat.

    `order` is a column of Motor with the seat for each row. Without it, the rows are in seat order.
    """
    known = canvas.book.known
    for number in range(1, MAX_PLAYERS + 1):
        seat = f"INDEX({{{order}.all}},{number})" if order else number
        formula = f'IF(INDEX({{player_name.all}},{seat})="","",INDEX({{{source}.all}},{seat}))'
        result = known[source].get(known[order].get(number, 0) if order else number)
        canvas.formula(top + number - 1, column, formula, result, style, span)


def players(canvas: Canvas, top: int, left: int, columns: Sequence[Computed], order: str = "") -> None:
    """A row of headers, and a row for each seat."""
    for at, column in enumerate(columns, left):
        canvas.put(top, at, column.header, replace(styles.HEADER, align=column.style.align))
        seats(canvas, top + 1, at, column.source, column.style, order=order)


def score(canvas: Canvas, columns: Sequence[Computed], banner_size: int, order: str = "") -> None:
    """The players at the top of a sheet, and below them who leads. The last column is the place."""
    players(canvas, 1, 1, columns, order)
    points, place = column_letter([column.header for column in columns].index("Poeng") + 1), column_letter(len(columns))
    cells = f"A2:{place}{MAX_PLAYERS + 1}"
    canvas.highlight(cells, f"AND(${place}2=1,${points}2>0)", Highlight(styles.GOLD, box=styles.LINE))
    canvas.highlight(cells, 'OR($A2<>"",$A$2="")', Highlight(box=styles.LINE))  # with no players, it is a form
    banner = replace(styles.LEFT_HEADER, size=banner_size, shrink=True)
    canvas.show(WINNER_ROW, 1, "lead", replace(banner, bold=False))
    canvas.show(WINNER_ROW, 2, "winners", banner, span=len(columns) - 1)
    canvas.sheet.freeze_panes = "A2"


def log(book: Book, sheet: LogSheet, contents: Contents, beside: Sequence[float] = ()) -> Canvas:
    """`beside` are the widths of the game's own columns."""
    canvas = Canvas(book, logsheet.SHEET, [*(column.width for column in sheet.columns), *beside])
    rows, used = contents.rows, contents.used_rows
    bottom = len(rows) + 1
    for number, column in enumerate(sheet.columns, 1):
        canvas.put(1, number, column.header, replace(styles.HEADER, size=10, align=column.style.align, indent=0))
        cells = f"{column_letter(number)}2:{column_letter(number)}{bottom}"
        if isinstance(column, Computed):
            formula = f'IFERROR(INDEX({{{column.source}.all}},{LOG_ROW}-1),"")'
            results = None if column.header == logsheet.CHECK else book.known[column.source]
            canvas.formula_down(2, number, formula, len(rows), column.style, results)
            canvas.computed(cells, TYPE_IN_BLUE)
        else:
            typed = (row.id if column.field == "id" else row.fields.get(column.field) for row in rows)
            canvas.put_down(2, number, typed, column.style)
            if column.choices:
                canvas.drop_down(cells, column.choices)
    book.define("AntallLinjer", "{nr.last}")
    _colour_log(canvas, sheet, bottom)
    _show_every_row(canvas)
    canvas.height(1, 24)
    canvas.sheet.freeze_panes = "A2"
    canvas.sheet.sheet_view.pane.topLeftCell = f"A{max(2, contents.next_row + 2 - ROWS_IN_VIEW)}"
    canvas.select(f"B{contents.next_row + 2}")
    before_kontroll = column_letter(len(sheet.columns) - 1)
    paper.page(canvas, f"A1:{before_kontroll}{(used or BLANK_PRINT_ROWS) + 1}")
    canvas.sheet.oddFooter.center.text = canvas.sheet.oddFooter.center.text or MORE_ROWS
    canvas.sheet.print_title_rows = "1:1"
    return canvas


def _colour_log(canvas: Canvas, sheet: LogSheet, bottom: int) -> None:
    letter = column_letter(len(sheet.columns))
    cells, check = f"A2:{letter}{bottom}", f"${letter}2"
    typed = "&".join(f"${column_letter(sheet.numbers[field])}2" for field in sheet.entry_fields)

    def begins(words: str) -> str:
        return f'LEFT({check},{len(words)})="{words}"'

    canvas.highlight(cells, f'AND({COMPUTED},{check}="",TRIM({typed})<>"")', styles.NOTICE)  # its formulas are gone
    canvas.highlight(cells, f'{check}="{UNDONE}"', Highlight(color=styles.GREY, strike=True))
    canvas.highlight(cells, begins(MISSING), Highlight(color=styles.TYPED_INK, italic=True))
    canvas.highlight(cells, f'AND({check}<>"",NOT(OR({begins(OK)},{begins(NOTE)})))', styles.LONG_ALARM)
    canvas.highlight(cells, begins(NOTE), styles.NOTICE)
    canvas.highlight(cells, begins(f"{OK} – SLUTT"), styles.DARK)


def _show_every_row(canvas: Canvas) -> None:
    """A filter that was set before would hide the new rows."""
    sheet = canvas.sheet
    sheet.row_dimensions.clear()
    sheet.sheet_format.defaultRowHeight, sheet.sheet_format.customHeight = LOG_ROW_HEIGHT, True
    sheet.sheet_properties.filterMode = None
    for buttons in (sheet.auto_filter, *(table.autoFilter for table in sheet.tables.values())):
        if buttons is not None:
            buttons.filterColumn = []


def setup(book: Book, sheet: SetupSheet, contents: Contents, beside: Sequence[float] = ()) -> Canvas:
    """`beside` are the widths of the game's own columns."""
    last = max((row for key, row in book.found.places.items() if key.startswith("rule.")), default=sheet.bottom)
    moving.move_what_is_below(book, setupsheet.SHEET, CHECK_COLUMN, last, sheet.bottom)
    canvas = Canvas(book, setupsheet.SHEET, [*SETUP_WIDTHS, *beside], sheet.bottom)
    canvas.put(1, 1, setupsheet.SHEET, styles.TITLE)
    canvas.put(1, 2, BULLET + sheet.intro, replace(styles.HINT, size=11), span=CHECK_COLUMN - 1)
    for row in range(1, sheet.bottom + 1):
        canvas.sheet.row_dimensions.pop(row, None)
    canvas.height(1, 32)
    canvas.height(2, 6)
    for step in sheet.steps:
        top = sheet.rows[step.key]
        canvas.put(top, 1, sheet.titles[step.key], styles.HEADING)
        canvas.put(top, 2, BULLET + step.hint, styles.HINT, span=CHECK_COLUMN - 1)
        canvas.height(top, 44)
        headers = [field.header for field in step.fields] + [""] * (CHECK_COLUMN - 1 - len(step.fields))
        left = [n for n, field in enumerate(step.fields, 1) if not field.numbers and field.key != "value"]
        canvas.headers(top + 1, [*headers, "Kontroll"], [*left, CHECK_COLUMN], height=20)
        if step.key == "rule":
            _draw_rules(canvas, sheet, contents)
        else:
            _draw_slots(canvas, step, top + 2, contents)
        _draw_checks(canvas, step, top + 2)
    return canvas


def of_this_row(step: Step, source: str) -> str:
    """A formula for a row of Oppsett: its cell in a column of Motor."""
    return f'IFERROR(INDEX({{{source}.all}},MATCH(ROW(),{{{step.key}_row.all}},0)),"")'


def _draw_checks(canvas: Canvas, step: Step, first: int) -> None:
    formula = of_this_row(step, f"{step.key}_check")
    if step.in_log:
        formula = f'IF({formula}="",{of_this_row(step, f"{step.key}_note")},{formula})'
    canvas.formula_down(first, CHECK_COLUMN, formula, step.slots, SETUP_CHECK)
    cells = f"A{first}:F{first + step.slots - 1}"
    canvas.highlight(cells, f'LEFT($F{first},{len(NOTE)})="{NOTE}"', styles.NOTICE)
    canvas.highlight(cells, f'$F{first}<>""', styles.LONG_ALARM)


def _draw_slots(canvas: Canvas, step: Step, first: int, contents: Contents) -> None:
    for column, field in enumerate(step.fields, 1):
        style = styles.TYPED_NUMBER if field.numbers else styles.TYPED_TEXT
        for slot in range(1, step.slots + 1):
            canvas.put(first + slot - 1, column, contents.cells.get(step.cell(slot, field.key)), style, field.span)
        cells = f"{column_letter(column)}{first}:{column_letter(column)}{first + step.slots - 1}"
        if field.choices:
            canvas.drop_down(cells, field.choices)
        elif field.numbers:
            canvas.whole_numbers(cells, *field.numbers)
    # Spare rows are folded away, to keep the next step in sight.
    shown = max([FEWEST_SHOWN, *(slot + 2 for slot in step.used(contents))])
    for slot in range(shown + 1, step.slots + 1):
        folded = canvas.sheet.row_dimensions[first + slot - 1]
        folded.hidden, folded.outlineLevel = True, 1
        canvas.sheet.row_dimensions[first + step.slots].collapsed = True
        canvas.sheet.sheet_format.outlineLevelRow = 1


def _draw_rules(canvas: Canvas, sheet: SetupSheet, contents: Contents) -> None:
    for key, setting in sheet.rules.items():
        row, value = sheet.rows[f"rule.{key}"], contents.cells.get(f"rule.{key}")
        if setting.choices:
            canvas.drop_down(f"B{row}", typed_cells.quoted(",".join(setting.choices.values())))
        words = setting.norwegian + BESIDE_A_RULE[setting.source]
        canvas.put(row, 1, setting.title)
        canvas.put(row, 2, setting.choices.get(str(value), value), styles.TYPED_NUMBER)
        canvas.put(row, 3, words, styles.HINT, span=3)
        lines = ceil(len(words) / RULE_LETTERS)
        canvas.height(row, 16 if lines == 1 else 14 * lines)
