"""The colour rules that several sheets have.

A colour rule takes a range, and speaks of its first cell. None may turn on where `Motor` has not been computed.
"""

from bistand_sheet.rules.prices import BANDS
from bistand_sheet.rules.replay import Phase
from bistand_sheet.spreadsheet import styles
from bistand_sheet.spreadsheet.canvas import Canvas
from bistand_sheet.spreadsheet.styles import Highlight
from bistand_sheet.workbook import norwegian


def _first(cells: str) -> str:
    return cells.split(":")[0]


def bands(canvas: Canvas, cells: str, typed: str = "") -> None:
    """Colour ratings by their payout, with a ! where the condition `typed` holds."""
    for band in reversed(BANDS):
        within = f"ISNUMBER({_first(cells)}),{_first(cells)}>={band.lowest}"
        if typed:
            look = Highlight(band.fill, band.ink, styles.INK, bold=True, italic=True, number='0"!"')
            canvas.highlight(cells, f"AND({within},{typed})", look)
        canvas.highlight(cells, f"AND({within})", Highlight(band.fill, band.ink, styles.WHITE))


def averages(canvas: Canvas, column: str, top: int, bottom: int) -> None:
    cells, first = f"{column}{top}:{column}{bottom}", f"{column}{top}"
    lowest = f"IF(ISNUMBER({first}),{first}=MIN(${column}${top}:${column}${bottom}))"
    canvas.highlight(cells, lowest, styles.DARK)
    canvas.highlight(cells, f"ISNUMBER({first})", Highlight(styles.PANEL, box=styles.WHITE))


def phase(canvas: Canvas, cells: str, cell: str) -> None:
    amber, red = BANDS[2], BANDS[-1]
    canvas.highlight(cells, f'{cell}="{norwegian.PHASE_NEAR}"', Highlight(amber.fill, amber.ink, bold=True))
    canvas.highlight(cells, _has_news(cell), Highlight(red.fill, red.ink, bold=True))


def guide(canvas: Canvas, cells: str, phase_cell: str) -> None:
    canvas.highlight(cells, 'Advarsel<>""', styles.LONG_ALARM)
    canvas.highlight(cells, _has_news(phase_cell), styles.NOTICE)


def _has_news(phase_cell: str) -> str:
    return f'AND({phase_cell}<>"",{phase_cell}<>"{norwegian.PHASES[Phase.PLAYING]}")'
