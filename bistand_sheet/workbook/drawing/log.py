"""The sheet `Logg`, with the phase and the guide in its header, and a panel that slides along with the last entry."""

from dataclasses import replace

from bistand_sheet.limits import MAX_COUNTRIES, MAX_PLAYERS
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.spreadsheet import drawing, logsheet, moving, styles
from bistand_sheet.spreadsheet.canvas import Book, Canvas
from bistand_sheet.spreadsheet.drawing import LOG_ROW, ROWS_IN_VIEW
from bistand_sheet.spreadsheet.engine import Column, Formula, Table, constants
from bistand_sheet.spreadsheet.styles import Style
from bistand_sheet.spreadsheet.typed_cells import quoted
from bistand_sheet.workbook.drawing import colours
from bistand_sheet.workbook.layout import LOG
from bistand_sheet.workbook.replayed import ReplayedGame

NAME = Style(size=10, shrink=True, indent=0)
NUMBER = Style(size=10, bold=True, align="center")
FIGURE = replace(NUMBER, number="#,##0", shrink=True)
# Columns O to T are the index, and V and W the standings. N and U are gaps.
WIDTHS = (0.8, 10.5, 3.2, 3.2, 3.2, 3.2, 5.2, 0.8, 9.5, 6)
GAP = len(LOG.columns) + 1

Cell = str | tuple[str, int]  # words, or a column of Motor and a row in it


def _down(source: str, rows: int = MAX_PLAYERS) -> list[Cell]:
    return [(source, row) for row in range(1, rows + 1)]


_NAMES, _LEFT = _down("player_name"), [("shown_left", 1), ("shown_cards", 1)]
PANEL: dict[int, tuple[Style, list[Cell]]] = {  # by column of Logg
    GAP + 1: (NAME, ["Land", *_down("country_name", MAX_COUNTRIES)]),
    **{
        column: (NUMBER, [title[0], *_down(f"shown_{key}", MAX_COUNTRIES)])
        for column, (key, title) in enumerate(CATEGORIES.items(), GAP + 2)
    },
    GAP + 6: (replace(NUMBER, bold=False, number="0.00"), ["Snitt", *_down("average", MAX_COUNTRIES)]),
    GAP + 8: (NAME, ["Stilling", *_NAMES, "", "Lån", *_NAMES, "", "Banken", "Sertifikater", "Kort"]),
    GAP + 9: (FIGURE, ["Poeng", *_down("points_apart"), "", "Dollar", *_down("shown_debt"), "", "Igjen", *_LEFT]),
}


def _formula(cell: Cell) -> Formula:
    return Formula(quoted(cell) if isinstance(cell, str) else f"{{{cell[0]}.{cell[1]}}}")


# Motor has each of the panel's columns, under an empty text that the rows above the panel show.
TABLES = [
    *(constants(**{f"panel{column}": list(map(_formula, ["", *cells]))}) for column, (_, cells) in PANEL.items()),
    Table(1, [Column("rows_above", f"MAX(0,IF({{nr.last}}=0,0,MATCH({{nr.last}},{{nr.all}},0))-{ROWS_IN_VIEW})")]),
]


def draw(book: Book, model: ReplayedGame) -> None:
    moving.claim(book, logsheet.SHEET, GAP, GAP + len(WIDTHS) - 1)
    canvas = drawing.log(book, LOG, model.contents, WIDTHS)
    canvas.height(1, 50)
    canvas.show(1, GAP + 1, "phase", replace(styles.HEADER, size=10, wrap=True))
    canvas.show(1, GAP + 2, "guide", Style(size=9, fill=styles.PANEL, wrap=True, align="center"), len(WIDTHS) - 2)
    colours.phase(canvas, "O1", "$O$1")
    colours.guide(canvas, "P1:W1", "$O$1")
    _draw_panel(canvas, model)


def _draw_panel(canvas: Canvas, model: ReplayedGame) -> None:
    rows, known = len(model.contents.rows), canvas.book.known
    above = max(0, model.lines[-1].at + 1 - ROWS_IN_VIEW) if model.lines else 0
    for column, (style, cells) in PANEL.items():
        formula = f'IFERROR(INDEX({{panel{column}.all}},MAX(1,{LOG_ROW}-{{rows_above}})),"")'
        results = [cell if isinstance(cell, str) else known[cell[0]].get(cell[1]) for cell in cells]
        canvas.formula_down(2, column, formula, rows, style, dict(enumerate(results, above + 1)))
    bottom = rows + 1
    canvas.computed(f"N1:W{bottom}", drawing.TYPE_IN_BLUE)
    canvas.highlight(f"O2:T{bottom}", '$T2="Snitt"', styles.DARK)
    colours.bands(canvas, f"P2:S{bottom}")
    colours.averages(canvas, "T", 2, bottom)
    canvas.highlight(f"V2:W{bottom}", 'OR($W2="Poeng",$W2="Dollar",$W2="Igjen")', styles.DARK)
    canvas.highlight(f"V2:W{bottom}", '$V2<>""', styles.Highlight(styles.PANEL, box=styles.WHITE))
