"""The sheet `Oppsett`, with the dice, and the start ratings that the game begins with."""

from dataclasses import replace

from bistand_sheet.limits import MAX_COUNTRIES
from bistand_sheet.rules.setup import CATEGORIES, average
from bistand_sheet.spreadsheet import drawing, moving, styles
from bistand_sheet.spreadsheet.canvas import Book, Canvas
from bistand_sheet.spreadsheet.setupsheet import CHECK_COLUMN, DICE, DICE_LABEL, DICE_ROW, SHEET
from bistand_sheet.spreadsheet.typed_cells import quoted
from bistand_sheet.workbook.cached_values import CachedValues
from bistand_sheet.workbook.drawing import looks
from bistand_sheet.workbook.layout import COUNTRIES, SETUP

WIDTHS = (6.5, 6.5, 6.5, 6.5, 8)  # of columns G to K
TITLE = "Slik begynner spillet"
HEADERS = ("Ern.", "Helse", "Infra.", "Utd.", "Snitt")
DICE_HINT = (
    "Skriv et tall, så triller arket alle tomme startverdier. Når spillet har begynt, må tallet og landene stå i ro."
)
RATING = replace(styles.CENTRED, bold=True)


def draw(book: Book, cached: CachedValues) -> None:
    contents, checks = cached.model.contents, cached.model.findings.checks
    moving.claim(book, SHEET, CHECK_COLUMN + 1, CHECK_COLUMN + len(WIDTHS), SETUP.bottom)
    canvas = drawing.setup(book, SETUP, contents, checks, WIDTHS)
    canvas.height(DICE_ROW, 32)
    canvas.put(DICE_ROW, 1, DICE_LABEL, styles.HEADING)
    canvas.put(DICE_ROW, 2, contents.cells.get(DICE), replace(styles.TYPED_NUMBER, size=16, bold=True))
    canvas.put(DICE_ROW, 3, DICE_HINT, styles.HINT, span=3)
    canvas.formula(DICE_ROW, CHECK_COLUMN, "{dice_check}", checks.get(DICE), drawing.SETUP_CHECK)
    canvas.highlight(f"A{DICE_ROW}:F{DICE_ROW}", f'$F${DICE_ROW}<>""', styles.ALARM)
    canvas.select(f"B{DICE_ROW}")
    book.define(DICE_LABEL, f"{SHEET}!$B${DICE_ROW}")
    _draw_start_ratings(canvas, cached)


def _draw_start_ratings(canvas: Canvas, cached: CachedValues) -> None:
    top, first = SETUP.rows[COUNTRIES.key], CHECK_COLUMN + 1
    _label(canvas, top, first, TITLE, styles.HEADING, len(WIDTHS))
    slots = range(1, MAX_COUNTRIES + 1)
    ratings = [cached.model.setup.countries.get(cached.countries.get(slot, ""), {}) for slot in slots]
    for column, header in enumerate(HEADERS, first):
        _label(canvas, top + 1, column, header, styles.HEADER)
    for column, key in enumerate(CATEGORIES, first):
        formula = drawing.of_this_row(COUNTRIES, f"start_{key}")
        canvas.formula_down(top + 2, column, formula, (each.get(key) for each in ratings), RATING)
    formula, style = drawing.of_this_row(COUNTRIES, "start_average"), replace(RATING, number="0.00")
    canvas.formula_down(top + 2, first + len(CATEGORIES), formula, map(average, ratings), style)
    bottom = top + 1 + MAX_COUNTRIES
    canvas.computed(f"G{top}:K{bottom}", "Skriv i de blå rutene.")
    looks.bands(canvas, f"G{top + 2}:J{bottom}")
    looks.averages(canvas, "K", top + 2, bottom)


def _label(canvas: Canvas, row: int, column: int, words: str, style: styles.Style, span: int = 1) -> None:
    """As a formula on Motor, which is how `moving.claim` knows our cells from the user's."""
    canvas.formula(row, column, f'IF({{country_title}}>0,{quoted(words)},"")', words, style, span)
