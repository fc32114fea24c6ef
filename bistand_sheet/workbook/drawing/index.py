"""The sheet `Behovsindeks`: the ratings, large and in colour, with a panel and a chart beside them."""

from dataclasses import replace
from typing import Any

from openpyxl.chart import BarChart
from openpyxl.chart.data_source import AxDataSource, NumData, NumDataSource, NumRef, NumVal, StrData, StrRef, StrVal
from openpyxl.chart.series import Series, SeriesLabel
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.chart.text import RichText
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor
from openpyxl.drawing.text import CharacterProperties, Paragraph, ParagraphProperties
from openpyxl.worksheet.cell_range import CellRange

from bistand_sheet.limits import MAX_COUNTRIES, MAX_PLAYERS, MAX_RATING
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.prices import BANDS
from bistand_sheet.rules.setup import CATEGORIES, DEFAULT_COUNTRIES, average
from bistand_sheet.spreadsheet import drawing, moving, paper, styles
from bistand_sheet.spreadsheet.canvas import Book, Canvas, clear, clear_rules
from bistand_sheet.spreadsheet.styles import Highlight, Style
from bistand_sheet.storage.contents import Value
from bistand_sheet.workbook import norwegian
from bistand_sheet.workbook.drawing import common
from bistand_sheet.workbook.layout import COUNTRIES, INDEX, INDEX_FIELDS, INDEX_HEADERS
from bistand_sheet.workbook.motor.replay import ratings
from bistand_sheet.workbook.replayed import ReplayedGame

WIDTHS = (15, 10, 9, 13, 11.5, 14, 11.5, 1, 11.5, 11, 11)
BOTTOM = MAX_COUNTRIES + 1
OWNER_COLUMN, OWNER_HEADER = len(INDEX_HEADERS) + 1, "Satsing"
PANEL, PANEL_WIDTH = 9, 3
FIGURES_ROW, LAST_CARD_ROW, PLAYERS_ROW, LEGEND_ROW = 6, 10, 13, 21
CHART_TITLE = "Gjennomsnittlig behov"
CHART_COLUMNS = 5
CHART_GAP = 90_000  # to the panel, in EMU

NAME = Style(size=13, bold=True, shrink=True)
RATING = Style(size=14, bold=True, align="center")
AVERAGE = replace(RATING, color=styles.NAVY, number="0.00")
OWNER = Style(size=12, bold=True, color=styles.NAVY, shrink=True)
LABEL = Style(size=10, color=styles.GREY, fill=styles.PANEL, align="center", shrink=True)
FACT = Style(size=13, bold=True, color=styles.NAVY, fill=styles.PANEL, align="center", shrink=True)
GUIDE = Style(size=10, align="center", wrap=True, box=styles.LINE)
PAID, CARD = replace(FACT, fill=None), replace(LABEL, size=11, fill=None)


def draw(book: Book, model: ReplayedGame) -> None:
    _move_inserted_columns(book)
    canvas = Canvas(book, INDEX, WIDTHS, BOTTOM)
    canvas.headers(1, (*INDEX_HEADERS, OWNER_HEADER), left=(1, OWNER_COLUMN), height=22)
    _draw_countries(canvas, model)
    _draw_facts(canvas, model)
    _draw_last_card(canvas, model)
    _draw_players(canvas, model)
    _draw_legend(canvas)
    canvas.computed(f"I1:K{BOTTOM}", "Skriv i Logg eller Oppsett.")
    used = max(model.country_slots.values(), default=0)
    rows = max(used, len(DEFAULT_COUNTRIES))
    _draw_chart(canvas, model, used or rows, rows)
    canvas.sheet.freeze_panes = "A2"
    paper.page(canvas, f"A1:K{rows + 1}", landscape=True, zoom=115 if rows == len(DEFAULT_COUNTRIES) else 100)
    canvas.sheet.print_title_rows = "1:1"


def _move_inserted_columns(book: Book) -> None:
    """What the user has put between the averages and the panel goes to the right of the chart."""
    sheet = book.sheet(INDEX)
    filled = {place: cell for place, cell in sheet._cells.items() if cell.value is not None}
    cells = {(row, column): cell for (row, column), cell in filled.items() if column >= OWNER_COLUMN}
    top = {column: cell for (row, column), cell in sorted(cells.items()) if row == 1}
    # Where our column of owners and our panel are now. Anything else to the left of the panel is the user's.
    owners = next((column for column, cell in top.items() if cell.value == OWNER_HEADER), OWNER_COLUMN)
    panel = next((column for column, cell in top.items() if column > owners and moving.is_ours(cell)), PANEL)
    theirs = sorted({column for row, column in cells if column < panel and column != owners and row <= BOTTOM})
    if panel > PANEL:
        for column in (owners, *range(panel, panel + PANEL_WIDTH)):
            clear(sheet, CellRange(min_col=column, min_row=1, max_col=column, max_row=BOTTOM))
    if theirs:
        free = max(len(WIDTHS) + CHART_COLUMNS, *(column for _, column in cells)) + 2
        places = {column: free + at for at, column in enumerate(theirs)}
        clear_rules(sheet, CellRange(min_col=OWNER_COLUMN, min_row=1, max_col=panel - 1, max_row=BOTTOM))
        moving.move(book, INDEX, lambda row, column: (row, places.get(column, column)))


def _draw_countries(canvas: Canvas, model: ReplayedGame) -> None:
    names = common.countries(model)
    canvas.formula_down(2, 1, _here("{country_name.all}"), names, NAME)
    for column, key in enumerate(CATEGORIES, 2):
        logged = (model.replay.ratings.get(name, {}).get(key) for name in names)
        canvas.formula_down(2, column, _here(ratings("now"), ",COLUMN()-1"), logged, RATING)
    canvas.formula_down(2, 6, _here("{average.all}"), (average(model.ratings.get(name, {})) for name in names), AVERAGE)
    canvas.formula_down(2, OWNER_COLUMN, _here("{owner.all}"), map(model.owners.get, names), OWNER)
    for slot in range(1, MAX_COUNTRIES + 1):
        canvas.height(slot + 1, 18)
        # What is typed stays until a command has taken it over, or the user has mended it.
        for column, field in enumerate(INDEX_FIELDS, 1):
            if (value := model.contents.overtyped.get(COUNTRIES.cell(slot, field))) is not None:
                canvas.put(slot + 1, column, value, NAME if field == "name" else RATING)
                del canvas.results[canvas.sheet.cell(slot + 1, column).coordinate]
    cells = f"B2:E{BOTTOM}"
    canvas.whole_numbers(cells, 0, MAX_RATING)
    canvas.computed(f"A2:A{BOTTOM} F2:G{BOTTOM}", "Skriv land og spillere i Oppsett.")
    canvas.highlight(cells, 'AND(B2<>"",NOT(ISNUMBER(B2)))', styles.ALARM)
    common.bands(canvas, cells, typed=f"{drawing.COMPUTED},NOT(UtenKortlogg),B2<>INDEX(Behovstall,ROW()-1,COLUMN()-1)")
    canvas.highlight(cells, '$A2<>""', Highlight(box=styles.LINE))
    common.averages(canvas, "F", 2, BOTTOM)


def _here(cells: str, column: str = "") -> str:
    return f'IFERROR(INDEX({cells},ROW()-1{column}),"")'


def _fact(canvas: Canvas, row: int, formula: str, result: Value, style: Style) -> None:
    """A formula across the panel."""
    canvas.formula(row, PANEL, formula, result, style, PANEL_WIDTH)


def _draw_facts(canvas: Canvas, model: ReplayedGame) -> None:
    _fact(canvas, 1, "{phase}", common.phase_title(model), replace(styles.HEADER, size=14))
    common.phase(canvas, "I1:K1", "$I$1")
    canvas.advice(2, PANEL, "{guide}", GUIDE)
    canvas.merge(2, PANEL, GUIDE, rows=4, columns=PANEL_WIDTH)
    common.guide(canvas, "I2:K5", "$I$1")
    figure, cards = replace(FACT, size=26), model.replay.cards_left
    kinds = "   ".join(f"{CATEGORIES[key][0]} {left}" for key, left in cards.items())
    canvas.put(FIGURES_ROW, PANEL, "Sertifikater", LABEL)
    canvas.formula(FIGURES_ROW + 1, PANEL, "{shown_left}", model.replay.certificates_left, figure)
    canvas.merge(FIGURES_ROW + 1, PANEL, figure, rows=2)
    canvas.put(FIGURES_ROW + 3, PANEL, "igjen", LABEL)
    canvas.put(FIGURES_ROW, PANEL + 1, "Bistandskort igjen", LABEL, span=2)
    canvas.formula(FIGURES_ROW + 1, PANEL + 1, "{shown_cards}", sum(cards.values()), figure)
    canvas.merge(FIGURES_ROW + 1, PANEL + 1, figure, rows=2, columns=2)
    canvas.formula(FIGURES_ROW + 3, PANEL + 1, "{shown_kinds}", kinds, LABEL, span=2)


def _draw_last_card(canvas: Canvas, model: ReplayedGame) -> None:
    def last(column: str) -> str:
        return f"INDEX({{{column}.all}},{{last_card.last}})"

    paid = card = ""
    if plays := [line for line in model.lines if line.counts and line.entry.action is Action.PLAY]:
        entry, result = plays[-1].entry, plays[-1].result
        paid = f"{entry.player or norwegian.NOBODY}: +{result.certificates}"
        card = f"{entry.country}, {CATEGORIES[entry.category or ''].lower()} {result.before} → {result.after}"
    paid_formula = f'{last("who")}&": +"&{last("paid")}'
    where = f"INDEX({{country_name.all}},{last('country')})"
    what = f"LOWER(INDEX({{category_title.all}},{last('card')}))"
    card_formula = f'{where}&", "&{what}&" "&{last("before")}&" → "&{last("after")}'
    _fact(canvas, LAST_CARD_ROW, f'IF({{last_card.last}}=0,"",{paid_formula})', paid, PAID)
    _fact(canvas, LAST_CARD_ROW + 1, f'IF({{last_card.last}}=0,"",{card_formula})', card, CARD)


def _draw_players(canvas: Canvas, model: ReplayedGame) -> None:
    for column, title in enumerate(("Spiller", "Poeng", "Skylder"), PANEL):
        canvas.put(PLAYERS_ROW - 1, column, title, styles.LEFT_HEADER if column == PANEL else styles.HEADER)
    debt = Style(size=12, align="center", number='#,##0;;"–"')
    columns = (
        ("player_name", replace(NAME, size=12)),
        ("points_apart", replace(RATING, color=styles.NAVY)),
        ("debt", debt),
    )
    drawing.players(canvas, columns, common.seats(model), PLAYERS_ROW, PANEL)
    end = PLAYERS_ROW + MAX_PLAYERS
    cells = f"I{PLAYERS_ROW}:K{end - 1}"
    canvas.highlight(cells, f"INDEX(Ledere,ROW()-{PLAYERS_ROW - 1})=1", Highlight(styles.GOLD, box=styles.LINE))
    canvas.highlight(cells, f'$I{PLAYERS_ROW}<>""', Highlight(box=styles.LINE))
    banner = f"{common.lead(model)}: {', '.join(model.score.winners)}" if model.score.winners else ""
    _fact(canvas, end, 'IF({winners}="","",{lead}&": "&{winners})', banner, replace(styles.HEADER, shrink=True))


def _draw_legend(canvas: Canvas) -> None:
    keys = [
        (f"{band.label} gir {band.certificates}" if band.lowest else "0: ingen kort", band.fill, band.ink)
        for band in reversed(BANDS)
    ]
    for at, (words, fill, ink) in enumerate([*keys, ("Lavest snitt", styles.NAVY, styles.WHITE)]):
        down, across = divmod(at, PANEL_WIDTH)
        style = Style(size=10, bold=True, color=ink, fill=fill, align="center", box=styles.LINE, shrink=True)
        canvas.put(LEGEND_ROW + down, PANEL + across, words, style)


def _draw_chart(canvas: Canvas, model: ReplayedGame, countries: int, rows: int) -> None:
    """A chart loses its look when it is read back, so each write makes it anew."""
    left = len(WIDTHS)
    names = {slot - 1: name for name, slot in model.country_slots.items()}
    means = {at: mean for at, name in names.items() if (mean := average(model.ratings[name])) is not None}
    labels = StrData(countries, [StrVal(at, name) for at, name in names.items()])
    values = NumData("0.00", countries, [NumVal(at, v=mean) for at, mean in means.items()])
    series = Series(
        tx=SeriesLabel(v=CHART_TITLE),
        cat=AxDataSource(strRef=StrRef(f"{INDEX}!$A$2:$A${countries + 1}", strCache=labels)),
        val=NumDataSource(NumRef(f"{INDEX}!$F$2:$F${countries + 1}", numCache=values)),
        spPr=GraphicalProperties(solidFill=styles.NAVY),
        invertIfNegative=False,
    )
    chart: Any = BarChart(barDir="bar", varyColors=False, ser=[series], gapWidth=45)
    chart.legend, chart.roundedCorners = None, False
    chart.title = CHART_TITLE
    chart.title.overlay = False
    chart.title.tx.rich.p[0].r[0].rPr = _letters(12, bold=True)
    chart.graphical_properties = GraphicalProperties(ln=LineProperties(noFill=True))
    for axis in (chart.x_axis, chart.y_axis):
        axis.delete = False
        axis.txPr = RichText(p=[Paragraph(ParagraphProperties(defRPr=_letters(10)), endParaRPr=_letters(10))])
    chart.x_axis.scaling.orientation, chart.x_axis.tickLblSkip = "maxMin", 1
    chart.y_axis.scaling.min, chart.y_axis.crosses, chart.y_axis.number_format = 0, "max", "0"
    chart.y_axis.numFmt.sourceLinked = False
    chart.y_axis.majorGridlines.spPr = GraphicalProperties(ln=LineProperties(solidFill=styles.LINE))
    chart.anchor = TwoCellAnchor(
        _from=AnchorMarker(left, CHART_GAP, row=1), to=AnchorMarker(left + CHART_COLUMNS, row=rows + 1)
    )

    sheet = canvas.sheet
    sheet._charts = [other for other in sheet._charts if not _is_ours(other, left)] + [chart]


def _letters(size: int, bold: bool = False) -> CharacterProperties:
    return CharacterProperties(sz=size * 100, b=bold, solidFill=styles.INK)


def _is_ours(chart: Any, left: int) -> bool:
    """By its title, or by its place if the title was changed."""
    text = chart.title.tx.rich if chart.title and chart.title.tx else None
    title = "".join(run.t or "" for paragraph in text.p for run in paragraph.r) if text else ""
    corner = getattr(chart.anchor, "_from", None)
    return title == CHART_TITLE or bool(corner and (corner.col, corner.row) == (left, 1))
