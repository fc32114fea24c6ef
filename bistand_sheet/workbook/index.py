"""The sheet `Behovsindeks`: the ratings, large and in colour, with a panel and a chart beside them."""

from dataclasses import replace

from openpyxl.styles.numbers import NumberFormat

from bistand_sheet.limits import MAX_COUNTRIES, MAX_RATING
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.prices import BANDS
from bistand_sheet.rules.replay import Phase
from bistand_sheet.rules.setup import CATEGORIES, DEFAULT_COUNTRIES, average
from bistand_sheet.sheets import logsheet, setupsheet
from bistand_sheet.storage.contents import Contents, Value
from bistand_sheet.workbook import chart, norwegian
from bistand_sheet.workbook.layout import COUNTRIES, INDEX, INDEX_FIELDS, INDEX_HEADERS
from bistand_sheet.workbook.motor_log import ratings
from bistand_sheet.workbook.position import Position
from bistand_sheet.xlsx import engine, styles
from bistand_sheet.xlsx.canvas import Book, Canvas
from bistand_sheet.xlsx.opening import Opened
from bistand_sheet.xlsx.styles import Style

# Fill and ink for each payout band. They darken step by step, so that they need no colour vision.
BAND_COLOURS = (
    ("FFFFFF", "8A949B"),
    ("FFF4CF", styles.INK),
    ("FDCB6E", styles.INK),
    ("EC8532", styles.INK),
    ("8C2D04", styles.WHITE),
)
WIDTHS = (17, 11, 11, 13.5, 11.5, 14.5, 12, 1.5, 11, 15, 1)
BOTTOM = MAX_COUNTRIES + 1
PANEL = 9  # its first column

NAME = Style(size=13, bold=True, shrink=True)
RATING = Style(size=15, bold=True, align="center")
AVERAGE = replace(RATING, color=styles.NAVY, number="0.00")
OWNER = Style(size=12, bold=True, color=styles.NAVY, shrink=True)
LABEL = Style(size=10, color=styles.GREY, fill=styles.PANEL, align="center")
FACT = Style(size=14, bold=True, color=styles.NAVY, fill=styles.PANEL, align="center", shrink=True)


def read(file: Opened, contents: Contents) -> None:
    """Find what was typed over the formulas."""
    rows = file.cells(INDEX, range(1, len(INDEX_HEADERS) + 1), range(1, BOTTOM + 1), f"{engine.SHEET}!")
    file.expect_headers(INDEX, 1, rows.pop(1, {}), INDEX_HEADERS)
    for row, cells in rows.items():
        for column, field in enumerate(INDEX_FIELDS, 1):
            if column in cells:
                contents.overtyped[COUNTRIES.cell(row - 1, field)] = cells[column]


def draw(book: Book, position: Position) -> None:
    canvas = Canvas(book, INDEX, WIDTHS, BOTTOM)
    canvas.headers(1, (*INDEX_HEADERS, "Satsing"), left=(1, 7), height=22)
    _draw_countries(canvas, position)
    _colour(canvas)
    _draw_panel(canvas, position)
    used = max(position.country_slots.values(), default=0)
    rows = max(used, len(DEFAULT_COUNTRIES))
    chart.draw(canvas, position, len(WIDTHS), used or rows, rows)
    canvas.sheet.freeze_panes = "A2"
    canvas.page(f"A1:P{rows + 1}", landscape=rows < 40)


def _draw_countries(canvas: Canvas, position: Position) -> None:
    names = {slot: name for name, slot in position.country_slots.items()}
    owners = {player.focus: name for name, player in position.setup.players.items()}
    for slot in range(1, MAX_COUNTRIES + 1):
        row, name = slot + 1, names.get(slot, "")
        now = position.replay.ratings.get(name, {})
        canvas.height(row, 18)
        canvas.formula(row, 1, _here("{country_name.all}"), name, NAME)
        for column, key in enumerate(CATEGORIES, 2):
            canvas.formula(row, column, _here(ratings("now"), ",COLUMN()-1"), now.get(key), RATING)
        canvas.formula(row, 6, _here("{average.all}"), average(position.shown.get(name, {})), AVERAGE)
        canvas.formula(row, 7, _here("{owner.all}"), owners.get(name), OWNER)
        # What is typed stays until a command has taken it over, or the user has mended it.
        for column, field in enumerate(INDEX_FIELDS, 1):
            if (value := position.contents.overtyped.get(COUNTRIES.cell(slot, field))) is not None:
                canvas.put(row, column, value, NAME if field == "name" else RATING)
                del canvas.results[canvas.sheet.cell(row, column).coordinate]
    canvas.whole_numbers(f"B2:E{BOTTOM}", 0, MAX_RATING)
    canvas.computed(f"A2:A{BOTTOM} F2:G{BOTTOM}", "Land og spillere skrives i Oppsett.")


def _here(cells: str, column: str = "") -> str:
    return f'IFERROR(INDEX({cells},ROW()-1{column}),"")'


def _colour(canvas: Canvas) -> None:
    cells = f"B2:E{BOTTOM}"
    canvas.highlight(cells, 'AND(B2<>"",NOT(ISNUMBER(B2)))', styles.alarm())
    for band, (fill, ink) in reversed(list(zip(BANDS, BAND_COLOURS, strict=True))):
        within = f"ISNUMBER(B2),B2>={band.lowest}"
        overtyped = styles.highlight(fill, ink, styles.INK, italic=True, bold=True)
        overtyped.numFmt = NumberFormat(300, '0"*"')
        canvas.highlight(cells, f"AND({within},B2<>INDEX(Behovstall,ROW()-1,COLUMN()-1))", overtyped)
        canvas.highlight(cells, f"AND({within})", styles.highlight(fill, ink, styles.WHITE))
    canvas.highlight(cells, '$A2<>""', styles.highlight(line=styles.LINE))
    averages = f"F2:F{BOTTOM}"
    lowest = f"AND(ISNUMBER(F2),F2=MIN($F$2:$F${BOTTOM}))"
    canvas.highlight(averages, lowest, styles.highlight(styles.NAVY, styles.WHITE))
    canvas.highlight(averages, '$A2<>""', styles.highlight(styles.PANEL, line=styles.WHITE))


def _draw_panel(canvas: Canvas, position: Position) -> None:
    replay = position.replay

    def fact(row: int, formula: str, result: Value, style: Style = FACT, rows: int = 1) -> None:
        canvas.formula(row, PANEL, formula, result, style)
        canvas.merge(row, PANEL, style, rows, columns=2)

    fact(1, "{phase}", norwegian.PHASES[replay.phase], replace(styles.HEADER, size=14))
    canvas.highlight("I1:J1", f'$I$1<>"{norwegian.PHASES[Phase.PLAYING]}"', styles.highlight(*BAND_COLOURS[-1]))
    canvas.put(2, PANEL, "Sertifikater igjen", LABEL, span=2)
    fact(3, "{left.last}", replay.certificates_left, replace(FACT, size=30), rows=2)

    def last(column: str) -> str:
        return f"INDEX({{{column}.all}},{{last_card.last}})"

    plays = [line for line in position.lines if line.counts and line.entry.action is Action.PLAY]
    paid = card = "–"
    if plays:
        entry, result = plays[-1].entry, plays[-1].result
        paid = f"{entry.player or 'Uten spiller'}: +{result.certificates}"
        card = f"{entry.country}, {CATEGORIES[entry.category or ''].lower()} {result.before} → {result.after}"
    who = f'IF({last("player")}=0,"Uten spiller",INDEX({{player_name.all}},{last("player")}))'
    where = f'INDEX({{country_name.all}},{last("country")})&", "'
    what = f'LOWER(INDEX({{category_title.all}},{last("card")}))&" "&{last("before")}&" → "&{last("after")}'
    canvas.put(5, PANEL, "Siste bistand", LABEL, span=2)
    fact(6, f'IF({{last_card.last}}=0,"–",{who}&": +"&{last("paid")})', paid)
    fact(7, f'IF({{last_card.last}}=0,"–",{where}&{what})', card, replace(FACT, size=11, bold=False))
    fact(8, "{lead}", norwegian.WINNER if replay.phase is Phase.OVER else norwegian.LEADER, LABEL)
    fact(9, 'IF({winners}="","–",{winners})', ", ".join(position.score.winners) or "–")

    for column, title in enumerate(("Behov", "Sertifikater"), PANEL):
        canvas.put(11, column, title, styles.HEADER)
    for row, (band, (fill, ink)) in enumerate(reversed(list(zip(BANDS, BAND_COLOURS, strict=True))), 12):
        style = Style(size=13, bold=True, color=ink, fill=fill, align="center", box=styles.LINE)
        canvas.put(row, PANEL, band.label, style)
        canvas.put(
            row, PANEL + 1, band.certificates or "kan ikke spilles", style if band.lowest else replace(style, size=10)
        )
    canvas.put(17, PANEL, "Mørkeblått snitt er lavest.", replace(LABEL, fill=None), span=2)

    fact(19, "{warning}", _warning(position), Style(align="center", wrap=True), rows=5)
    canvas.highlight("I19:J23", '$I$19<>""', styles.alarm())


def _warning(position: Position) -> str:
    for line in position.lines:
        if line.result.fault:
            return logsheet.bad_row(line.at, norwegian.FAULTS[line.result.fault])
    warnings = (
        (position.findings.problems, setupsheet.FLAWED),
        (any(cell.problem for cell in position.overtyped), norwegian.ODD_CELL),
        (position.shown != position.replay.ratings, norwegian.OVERTYPED),
        (None in map(average, position.shown.values()), norwegian.UNRATED),
    )
    return next((warning for applies, warning in warnings if applies), "")
