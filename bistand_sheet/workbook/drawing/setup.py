"""The sheet `Oppsett`, with the dice, and beside the blue cells the game as it begins, which is what prints."""

from dataclasses import replace

from bistand_sheet.limits import MAX_COUNTRIES
from bistand_sheet.rules.setup import CATEGORIES, DEFAULT_COUNTRIES
from bistand_sheet.spreadsheet import drawing, moving, paper, styles
from bistand_sheet.spreadsheet.canvas import Book, Canvas
from bistand_sheet.spreadsheet.setupsheet import CHECK_COLUMN, DICE, DICE_LABEL, DICE_ROW, GUESS, SHEET
from bistand_sheet.spreadsheet.typed_cells import quoted
from bistand_sheet.workbook.drawing import common
from bistand_sheet.workbook.layout import COUNTRIES, PLAYERS, SETUP
from bistand_sheet.workbook.replayed import ReplayedGame

WIDTHS = (16, 8, 6, 11, 9.5)  # of columns G to K
LEFT = CHECK_COLUMN + 1
TITLE = "Slik begynner spillet"
WHOSE = "Regelheftet nevner bare landene Brasil, India, Somalia og Sudan."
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
    canvas.advice(DICE_ROW, CHECK_COLUMN, "{dice_check}", drawing.SETUP_CHECK)
    canvas.highlight(f"A{DICE_ROW}:F{DICE_ROW}", f'$F${DICE_ROW}<>""', styles.LONG_ALARM)
    canvas.ask_first(f"B{DICE_ROW}", DICE_QUESTION, unless="AntallLinjer=0")
    canvas.select(f"B{DICE_ROW}")
    book.define(DICE_LABEL, f"{SHEET}!$B${DICE_ROW}")
    _draw_start_ratings(canvas, model)
    _draw_players(canvas, model)
    _draw_rules(canvas, model)
    canvas.computed(f"G{DICE_ROW}:K{SETUP.bottom}", drawing.TYPE_IN_BLUE)
    used, players = max(model.country_slots.values(), default=0), SETUP.rows[PLAYERS.key]
    last, zoom = (SETUP.rows[f"country.{used}"], 100) if used > len(DEFAULT_COUNTRIES) else (players - 1, 145)
    paper.page(canvas, f"G{DICE_ROW}:K{last} G{players}:K{SETUP.bottom}", zoom=zoom)


def _draw_start_ratings(canvas: Canvas, model: ReplayedGame) -> None:
    """Each country's name, with the ratings that were typed or rolled beside it."""
    top, names = SETUP.rows[COUNTRIES.key], common.countries(model)
    ratings = [model.setup.countries.get(name, {}) for name in names]
    lucky = f'IF({{rolling}}=1,"{DICE_LABEL}: "&{{dice_typed}}&". ","")'
    canvas.advice(DICE_ROW, LEFT, f"{lucky}&{quoted(WHOSE)}", styles.HINT, len(WIDTHS))
    _label(canvas, top, LEFT, TITLE, styles.HEADING, len(WIDTHS))
    _label(canvas, top + 1, LEFT, "Land", replace(HEADER, align="left"))
    canvas.formula_down(top + 2, LEFT, drawing.of_this_row(COUNTRIES, "country_name"), names, NAME)
    for column, (key, header) in enumerate(CATEGORIES.items(), LEFT + 1):
        _label(canvas, top + 1, column, header, HEADER)
        formula = drawing.of_this_row(COUNTRIES, f"start_{key}")
        canvas.formula_down(top + 2, column, formula, (each.get(key) for each in ratings), RATING)
    bottom = top + 1 + MAX_COUNTRIES
    canvas.highlight(f"G{top + 2}:G{bottom}", f'$G{top + 2}<>""', styles.Highlight(styles.PANEL, box=styles.WHITE))
    common.bands(canvas, f"H{top + 2}:K{bottom}")
    canvas.highlight(f"H{top + 2}:K{bottom}", f'$G{top + 2}<>""', styles.Highlight(box=styles.LINE))


def _draw_players(canvas: Canvas, model: ReplayedGame) -> None:
    """With each country and city in full."""
    top, setup = SETUP.rows[PLAYERS.key], model.setup
    seats = {
        model.player_slots[name]: (name, player.focus, player.city, "x" if name == setup.starter else "")
        for name, player in setup.players.items()
    }
    columns = (("player_name", 0, 1), ("focus_name", 1, 2), ("city_name", 3, 1), ("starts", 4, 1))
    _label(canvas, top, LEFT, PLAYERS.title, styles.HEADING, len(WIDTHS))
    for at, (source, across, span) in enumerate(columns):
        _label(canvas, top + 1, LEFT + across, PLAYERS.fields[at].header, HEADER, span)
        for slot in range(1, PLAYERS.slots + 1):
            result = seats[slot][at] if slot in seats else ""
            formula = f'IF(INDEX({{player_name.all}},{slot})="","",INDEX({{{source}.all}},{slot}))'
            canvas.formula(top + 1 + slot, LEFT + across, formula, result, WORD, span)


def _draw_rules(canvas: Canvas, model: ReplayedGame) -> None:
    """The value that counts, also where the blue cell is empty or cannot be used."""
    top = SETUP.rows["rule"]
    _label(canvas, top, LEFT, "Husregler", styles.HEADING, len(WIDTHS))
    _label(canvas, top + 1, LEFT, f"Dette gjelder ({GUESS} står ikke i regelheftet)", HEADER, len(WIDTHS))
    for key, setting in SETUP.rules.items():
        row, formula, value = SETUP.rows[f"rule.{key}"], f"{{{key}}}", vars(model.setup.rules)[key]
        if setting.choices:
            (choice, first), (_, second) = setting.choices.items()
            formula, value = f'IF({formula}="{choice}","{first}","{second}")', setting.choices[value]
        words = setting.norwegian + drawing.BESIDE_A_RULE[setting.source]
        _label(canvas, row, LEFT, words, styles.Style(size=10, wrap=True, box=styles.LINE), len(WIDTHS) - 1)
        canvas.formula(row, LEFT + len(WIDTHS) - 1, formula, value, replace(WORD, bold=True, number="#,##0"))


def _label(canvas: Canvas, row: int, column: int, words: str, style: styles.Style, span: int = 1) -> None:
    """As a formula on Motor, which is how `moving.claim` knows our cells from the user's."""
    canvas.formula(row, column, f'IF({{country_title}}>0,{quoted(words)},"")', words, style, span)
