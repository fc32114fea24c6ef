"""The sheet `Oppsett`, with the dice, and the start ratings that the game begins with."""

from dataclasses import replace

from bistand_sheet.limits import MAX_COUNTRIES
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.spreadsheet import drawing, moving, styles
from bistand_sheet.spreadsheet.canvas import Book, Canvas
from bistand_sheet.spreadsheet.setupsheet import CHECK_COLUMN, DICE, DICE_LABEL, DICE_ROW, SHEET
from bistand_sheet.spreadsheet.typed_cells import quoted
from bistand_sheet.workbook.drawing import common
from bistand_sheet.workbook.layout import COUNTRIES, SETUP
from bistand_sheet.workbook.replayed import ReplayedGame

WIDTHS = (14, 6, 6.5, 6.5, 6)  # of columns G to K
TITLE = "Slik begynner spillet"
HEADERS = ("Ern.", "Helse", "Infra.", "Utd.")
DICE_HINT = "Skriv et tall, så triller regnearket de tomme rutene. Samme tall gir samme spill."
DICE_QUESTION = (
    "Dere har begynt å spille. Med et nytt Lykketall får landene nye behov, og kortene i Logg gir andre poeng. "
    "Vil du likevel skrive det?"
)
NAME = replace(styles.PLAIN, bold=True, shrink=True)
RATING = replace(styles.CENTRED, bold=True)


def draw(book: Book, model: ReplayedGame) -> None:
    moving.claim(book, SHEET, CHECK_COLUMN + 1, CHECK_COLUMN + len(WIDTHS), SETUP.bottom)
    canvas = drawing.setup(book, SETUP, model.contents, WIDTHS)
    canvas.height(DICE_ROW, 32)
    canvas.put(DICE_ROW, 1, DICE_LABEL, styles.HEADING)
    canvas.put(DICE_ROW, 2, model.contents.cells.get(DICE), replace(styles.TYPED_NUMBER, size=16, bold=True))
    canvas.put(DICE_ROW, 3, DICE_HINT, styles.HINT, span=3)
    canvas.advice(DICE_ROW, CHECK_COLUMN, "{dice_check}", drawing.SETUP_CHECK)
    canvas.highlight(f"A{DICE_ROW}:F{DICE_ROW}", f'$F${DICE_ROW}<>""', styles.LONG_ALARM)
    canvas.ask_first(f"B{DICE_ROW}", DICE_QUESTION, unless="AntallLinjer=0")
    canvas.select(f"B{DICE_ROW}")
    book.define(DICE_LABEL, f"{SHEET}!$B${DICE_ROW}")
    _draw_start_ratings(canvas, model)


def _draw_start_ratings(canvas: Canvas, model: ReplayedGame) -> None:
    """Each country's name, with the ratings that were typed or rolled beside it."""
    top, left = SETUP.rows[COUNTRIES.key], CHECK_COLUMN + 1
    names = common.countries(model)
    ratings = [model.setup.countries.get(name, {}) for name in names]
    _label(canvas, top, left, TITLE, styles.HEADING, len(WIDTHS))
    _label(canvas, top + 1, left, "Land", styles.LEFT_HEADER)
    canvas.formula_down(top + 2, left, drawing.of_this_row(COUNTRIES, "country_name"), names, NAME)
    for column, (key, header) in enumerate(zip(CATEGORIES, HEADERS, strict=True), left + 1):
        _label(canvas, top + 1, column, header, styles.HEADER)
        formula = drawing.of_this_row(COUNTRIES, f"start_{key}")
        canvas.formula_down(top + 2, column, formula, (each.get(key) for each in ratings), RATING)
    bottom = top + 1 + MAX_COUNTRIES
    canvas.computed(f"G{top}:K{bottom}", drawing.TYPE_IN_BLUE)
    canvas.highlight(f"G{top + 2}:G{bottom}", f'$G{top + 2}<>""', styles.Highlight(styles.PANEL, box=styles.WHITE))
    common.bands(canvas, f"H{top + 2}:K{bottom}")


def _label(canvas: Canvas, row: int, column: int, words: str, style: styles.Style, span: int = 1) -> None:
    """As a formula on Motor, which is how `moving.claim` knows our cells from the user's."""
    canvas.formula(row, column, f'IF({{country_title}}>0,{quoted(words)},"")', words, style, span)
