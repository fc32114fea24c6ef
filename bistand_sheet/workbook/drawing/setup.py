"""The sheet `Oppsett`, with the dice, and beside the blue cells the game as it begins, which is what prints."""

from dataclasses import replace

from bistand_sheet.limits import MAX_COUNTRIES
from bistand_sheet.rules.setup import CATEGORIES, DEFAULT_COUNTRIES
from bistand_sheet.spreadsheet import drawing, moving, paper, styles
from bistand_sheet.spreadsheet.canvas import Book, Canvas
from bistand_sheet.spreadsheet.setupsheet import CHECK_COLUMN, DICE, DICE_LABEL, DICE_ROW, GUESS, SHEET
from bistand_sheet.spreadsheet.typed_cells import quoted
from bistand_sheet.workbook.drawing import colours
from bistand_sheet.workbook.layout import COUNTRIES, PLAYERS, SETUP
from bistand_sheet.workbook.replayed import ReplayedGame

WIDTHS = (16, 8, 6, 11, 9.5)  # of columns G to K
LEFT = CHECK_COLUMN + 1
TITLE = "Slik begynner spillet"
DICE_HINT = "Skriv et tall, så triller regnearket de tomme rutene. Samme tall gir samme spill."
DICE_QUESTION = (
    "Dere har begynt å spille. Med et nytt Lykketall får landene nye behov, og kortene i Logg gir andre poeng. "
    "Vil du likevel skrive det?"
)
NAME = replace(styles.PLAIN, bold=True, shrink=True)
RATING = replace(styles.CENTRED, bold=True)
HEADER = replace(styles.HEADER, size=10)
WORD = replace(styles.CENTRED, shrink=True, box=styles.LINE)


def draw(book: Book, model: ReplayedGame) -> None:
    moving.claim(book, SHEET, LEFT, CHECK_COLUMN + len(WIDTHS), SETUP.bottom)
    canvas = drawing.setup(book, SETUP, model.contents, WIDTHS)
    canvas.height(DICE_ROW, 32)
    canvas.put(DICE_ROW, 1, DICE_LABEL, styles.HEADING)
    canvas.put(DICE_ROW, 2, model.contents.cells.get(DICE), replace(styles.TYPED_NUMBER, size=16, bold=True))
    canvas.put(DICE_ROW, 3, DICE_HINT, styles.HINT, span=3)
    canvas.show(DICE_ROW, CHECK_COLUMN, "dice_check", drawing.SETUP_CHECK)
    canvas.highlight(f"A{DICE_ROW}:F{DICE_ROW}", f'$F${DICE_ROW}<>""', styles.LONG_ALARM)
    canvas.demand(f"B{DICE_ROW}", DICE_QUESTION, "custom", "AntallLinjer=0", style="warning")
    canvas.select(f"B{DICE_ROW}")
    book.define(DICE_LABEL, f"{SHEET}!$B${DICE_ROW}")
    _draw_start_ratings(canvas)
    _draw_players(canvas)
    _draw_rules(canvas, model)
    canvas.computed(f"G{DICE_ROW}:K{SETUP.bottom}", drawing.TYPE_IN_BLUE)
    used, players = max(model.country_slots.values(), default=0), SETUP.rows[PLAYERS.key]
    last, zoom = (SETUP.rows[f"country.{used}"], 100) if used > len(DEFAULT_COUNTRIES) else (players - 1, 145)
    paper.page(canvas, f"G{DICE_ROW}:K{last} G{players}:K{SETUP.bottom}", zoom=zoom)


def _draw_start_ratings(canvas: Canvas) -> None:
    """Each country's name, with the ratings that were typed or rolled beside it."""
    top = SETUP.rows[COUNTRIES.key]
    canvas.show(DICE_ROW, LEFT, "whose", styles.HINT, len(WIDTHS))
    _label(canvas, top, LEFT, TITLE, styles.HEADING, len(WIDTHS))
    columns = [("Land", "country_name", NAME), *((title, f"start_{key}", RATING) for key, title in CATEGORIES.items())]
    for column, (header, source, style) in enumerate(columns, LEFT):
        _label(canvas, top + 1, column, header, replace(HEADER, align=style.align))
        formula = drawing.of_this_row(COUNTRIES, source)
        canvas.formula_down(top + 2, column, formula, MAX_COUNTRIES, style, canvas.book.known[source])
    bottom = top + 1 + MAX_COUNTRIES
    canvas.highlight(f"G{top + 2}:G{bottom}", f'$G{top + 2}<>""', styles.Highlight(styles.PANEL, box=styles.WHITE))
    colours.bands(canvas, f"H{top + 2}:K{bottom}")
    canvas.highlight(f"H{top + 2}:K{bottom}", f'$G{top + 2}<>""', styles.Highlight(box=styles.LINE))


def _draw_players(canvas: Canvas) -> None:
    """With each country and city in full."""
    top = SETUP.rows[PLAYERS.key]
    columns = (("player_name", 0, 1), ("focus_name", 1, 2), ("city_name", 3, 1), ("starts", 4, 1))
    _label(canvas, top, LEFT, PLAYERS.title, styles.HEADING, len(WIDTHS))
    for field, (source, across, span) in zip(PLAYERS.fields, columns, strict=True):
        _label(canvas, top + 1, LEFT + across, field.header, HEADER, span)
        drawing.seats(canvas, top + 2, LEFT + across, source, WORD, span)


def _draw_rules(canvas: Canvas, model: ReplayedGame) -> None:
    """The value that counts, also where the blue cell is empty or cannot be used."""
    top = SETUP.rows["rule"]
    _label(canvas, top, LEFT, "Husregler", styles.HEADING, len(WIDTHS))
    _label(canvas, top + 1, LEFT, f"Dette gjelder ({GUESS} står ikke i regelheftet)", HEADER, len(WIDTHS))
    for key, setting in SETUP.rules.items():
        row, formula, value = SETUP.rows[f"rule.{key}"], f"{{{key}}}", model.house_rules[key]
        if setting.choices:
            (choice, first), (_, second) = setting.choices.items()
            formula, value = f'IF({formula}="{choice}","{first}","{second}")', setting.choices[value]
        words = setting.norwegian + drawing.BESIDE_A_RULE[setting.source]
        _label(canvas, row, LEFT, words, styles.Style(size=10, wrap=True, box=styles.LINE), len(WIDTHS) - 1)
        canvas.formula(row, LEFT + len(WIDTHS) - 1, formula, value, replace(WORD, bold=True, number="#,##0"))


def _label(canvas: Canvas, row: int, column: int, words: str, style: styles.Style, span: int = 1) -> None:
    """As a formula on Motor, which is how `moving.claim` knows our cells from the user's."""
    canvas.formula(row, column, f'IF({{country_title}}>0,{quoted(words)},"")', words, style, span)
