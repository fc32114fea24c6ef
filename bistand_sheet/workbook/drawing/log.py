"""The sheet `Logg`, with the phase and the guide in its header, and a panel that slides along with the last entry."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice, repeat

from bistand_sheet.limits import MAX_COUNTRIES, MAX_PLAYERS
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.setup import CATEGORIES, average
from bistand_sheet.spreadsheet import drawing, logsheet, moving, styles
from bistand_sheet.spreadsheet.canvas import Book, Canvas
from bistand_sheet.spreadsheet.drawing import LOG_ROW, ROWS_IN_VIEW
from bistand_sheet.spreadsheet.engine import Column, Formula, Table
from bistand_sheet.spreadsheet.styles import Style
from bistand_sheet.storage.contents import Value
from bistand_sheet.workbook.drawing import common
from bistand_sheet.workbook.layout import LOG
from bistand_sheet.workbook.replayed import Line, ReplayedGame

NAME = Style(size=10, shrink=True, indent=0)
NUMBER = Style(size=10, bold=True, align="center")
# Columns O to T are the index, and V and W the standings. N and U are gaps.
WIDTHS = (0.8, 10.5, 3.2, 3.2, 3.2, 3.2, 5.2, 0.8, 9.5, 6)
GAP = len(LOG.columns) + 1
PANEL = {  # by column of Logg: the column of Motor, and its style
    GAP + 1: ("side_name", NAME),
    **{column: (f"side_{key}", NUMBER) for column, key in enumerate(CATEGORIES, GAP + 2)},
    GAP + 6: ("side_average", replace(NUMBER, bold=False, number="0.00")),
    GAP + 8: ("side_label", NAME),
    GAP + 9: ("side_figure", replace(NUMBER, number="#,##0", shrink=True)),
}
HEADERS = ("Land", *(title[0] for title in CATEGORIES.values()), "Snitt")
POINTS, DEBTS, LEFT = ("Stilling", "Poeng"), ("Lån", "Dollar"), ("Banken", "Igjen")
SEATS = range(1, MAX_PLAYERS + 1)


def _standings(players: Sequence[tuple[Value, Value, Value]], left: Value, cards: Value) -> list[tuple[Value, Value]]:
    """The rows of the standings, from each seat's name, points and debt. It serves formulas and values alike."""
    return [
        POINTS,
        *((name, points) for name, points, _ in players),
        ("", ""),
        DEBTS,
        *((name, debt) for name, _, debt in players),
        ("", ""),
        LEFT,
        ("Sertifikater", left),
        ("Kort", cards),
    ]


def tables() -> list[Table]:
    """The panel's columns, each under an empty cell that the rows above it show, and the row where it starts."""

    def of(source: str, slot: int) -> Formula:
        return Formula(f"INDEX({{{source}.all}},{slot})")

    def seated(source: str, seat: int) -> Formula:
        return Formula(f'IF({of("player_name", seat)}="","",{of(source, seat)})')

    def column(name: str, cells: Sequence[Value]) -> Column:
        empty = Formula('""')  # a cell with nothing in it would show as 0
        return Column(name, [empty, *(cell if isinstance(cell, str) and cell else empty for cell in cells)])

    sources = ("country_name", *(f"shown_{key}" for key in CATEGORIES), "average")
    index = [
        [header, *(of(source, slot) for slot in range(1, MAX_COUNTRIES + 1))]
        for header, source in zip(HEADERS, sources, strict=True)
    ]
    players = [(of("player_name", seat), seated("points_apart", seat), seated("debt", seat)) for seat in SEATS]
    standings = zip(*_standings(players, Formula("{shown_left}"), Formula("{shown_cards}")), strict=True)
    columns = [column(name, cells) for (name, _), cells in zip(PANEL.values(), [*index, *standings], strict=True)]
    last_entry = "IF({nr.last}=0,0,MATCH({nr.last},{nr.all},0))"
    above = Column("rows_above", f"MAX(0,{last_entry}-{ROWS_IN_VIEW})")
    return [*(Table(len(each.cells), [each]) for each in columns), Table(1, [above])]


def draw(book: Book, model: ReplayedGame) -> None:
    moving.claim(book, logsheet.SHEET, GAP, GAP + len(WIDTHS) - 1)
    results = {line.id: _results(line) for line in model.lines}
    canvas = drawing.log(book, LOG, model.contents, results, WIDTHS)
    canvas.height(1, 50)
    canvas.formula(1, GAP + 1, "{phase}", common.phase_title(model), replace(styles.HEADER, size=10, wrap=True))
    guide = Style(size=9, fill=styles.PANEL, wrap=True, align="center")
    canvas.advice(1, GAP + 2, "{guide}", guide, span=len(WIDTHS) - 2)
    common.phase(canvas, "O1", "$O$1")
    common.guide(canvas, "P1:W1", "$O$1")
    _draw_panel(canvas, model)


def _results(line: Line) -> dict[str, Value]:
    pays = line.counts and line.entry.action in (Action.PLAY, Action.AWARD)
    return {
        "shown_nr": line.nr,
        "shown_before": line.result.before,
        "after": line.result.after,
        "shown_paid": line.result.certificates if pays else None,
    }


def _draw_panel(canvas: Canvas, model: ReplayedGame) -> None:
    rows = len(model.contents.rows)
    above = max(0, model.lines[-1].at + 1 - ROWS_IN_VIEW) if model.lines else 0
    for (column, (source, style)), cells in zip(PANEL.items(), _panel_values(model), strict=True):
        formula = f'IFERROR(INDEX({{{source}.all}},MAX(1,{LOG_ROW}-{{rows_above}})),"")'
        padded = chain(repeat(None, above), cells, repeat(None))
        canvas.formula_down(2, column, formula, islice(padded, rows), style)
    bottom = rows + 1
    canvas.computed(f"N1:W{bottom}", drawing.TYPE_IN_BLUE)
    canvas.highlight(f"O2:T{bottom}", f'$T2="{HEADERS[-1]}"', styles.DARK)
    common.bands(canvas, f"P2:S{bottom}")
    common.averages(canvas, "T", 2, bottom)
    titles = ",".join(f'$W2="{title}"' for _, title in (POINTS, DEBTS, LEFT))
    canvas.highlight(f"V2:W{bottom}", f"OR({titles})", styles.DARK)
    canvas.highlight(f"V2:W{bottom}", '$V2<>""', styles.Highlight(styles.PANEL, box=styles.WHITE))


def _panel_values(model: ReplayedGame) -> list[tuple[Value, ...]]:
    """Each column of the panel, from its header down."""
    index: list[tuple[Value, ...]] = [HEADERS]
    for name in common.countries(model):
        ratings = model.ratings.get(name, {})
        index.append((name, *map(ratings.get, CATEGORIES), average(ratings)))
    seated = common.seats(model)
    players = [seated.get(seat, (None, None, None)) for seat in SEATS]
    standings = _standings(players, model.replay.certificates_left, sum(model.replay.cards_left.values()))
    return [*zip(*index, strict=True), *zip(*standings, strict=True)]
