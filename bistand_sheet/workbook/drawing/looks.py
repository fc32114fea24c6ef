"""The colour rules that several sheets share. Each takes a range, and its rules speak of the range's first cell."""

from bistand_sheet.rules.prices import BANDS
from bistand_sheet.rules.replay import Phase
from bistand_sheet.spreadsheet import styles
from bistand_sheet.spreadsheet.canvas import Canvas
from bistand_sheet.spreadsheet.styles import Highlight
from bistand_sheet.workbook import norwegian
from bistand_sheet.workbook.colours import BAND_COLOURS

HIGHEST_FIRST = list(zip(BANDS, BAND_COLOURS, strict=True))[::-1]


def _first(cells: str) -> str:
    return cells.split(":")[0]


def bands(canvas: Canvas, cells: str, typed: str = "") -> None:
    """Colour ratings by their payout, with a ! where the condition `typed` holds."""
    for band, (fill, ink) in HIGHEST_FIRST:
        within = f"ISNUMBER({_first(cells)}),{_first(cells)}>={band.lowest}"
        if typed:
            look = Highlight(fill, ink, styles.INK, bold=True, italic=True, number='0"!"')
            canvas.highlight(cells, f"AND({within},{typed})", look)
        canvas.highlight(cells, f"AND({within})", Highlight(fill, ink, styles.WHITE))


def averages(canvas: Canvas, column: str, top: int, bottom: int) -> None:
    cells, first = f"{column}{top}:{column}{bottom}", f"{column}{top}"
    lowest = f"IF(ISNUMBER({first}),{first}=MIN(${column}${top}:${column}${bottom}))"
    canvas.highlight(cells, lowest, styles.DARK)
    canvas.highlight(cells, f"ISNUMBER({first})", Highlight(styles.PANEL, box=styles.WHITE))


def phase(canvas: Canvas, cells: str, cell: str) -> None:
    canvas.highlight(cells, f'{cell}="{norwegian.PHASE_NEAR}"', Highlight(*BAND_COLOURS[2], bold=True))
    canvas.highlight(cells, f'{cell}<>"{norwegian.PHASES[Phase.PLAYING]}"', Highlight(*BAND_COLOURS[-1], bold=True))


def guide(canvas: Canvas, cells: str, phase_cell: str) -> None:
    canvas.highlight(cells, 'Advarsel<>""', styles.LONG_ALARM)
    canvas.highlight(cells, f'{phase_cell}<>"{norwegian.PHASES[Phase.PLAYING]}"', styles.NOTICE)
