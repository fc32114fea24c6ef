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
from bistand_sheet.rules.prices import BANDS
from bistand_sheet.rules.setup import CATEGORIES, DEFAULT_COUNTRIES
from bistand_sheet.spreadsheet import drawing, moving, paper, styles
from bistand_sheet.spreadsheet.canvas import Book, Canvas, clear, clear_rules
from bistand_sheet.spreadsheet.logsheet import Computed
from bistand_sheet.spreadsheet.styles import Highlight, Style
from bistand_sheet.workbook.drawing import colours
from bistand_sheet.workbook.layout import COUNTRIES, INDEX, INDEX_FIELDS, INDEX_HEADERS
from bistand_sheet.workbook.motor.replay import ratings
from bistand_sheet.workbook.replayed import ReplayedGame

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
PLAYERS = (
    Computed("player_name", "Spiller", 11.5, replace(NAME, size=12)),
    Computed("points_apart", "Poeng", 11, replace(RATING, color=styles.NAVY)),
    Computed("shown_debt", "Skylder", 11, Style(size=12, align="center", number='#,##0;;"–"')),
)
WIDTHS = (15, 10, 9, 13, 11.5, 14, 11.5, 1, *(column.width for column in PLAYERS))


def draw(book: Book, model: ReplayedGame) -> None:
    _move_inserted_columns(book)
    canvas = Canvas(book, INDEX, WIDTHS, BOTTOM)
    canvas.headers(1, (*INDEX_HEADERS, OWNER_HEADER), left=(1, OWNER_COLUMN), height=22)
    _draw_countries(canvas, model)
    _draw_facts(canvas)
    _draw_players(canvas)
    _draw_legend(canvas)
    canvas.computed(f"I1:K{BOTTOM}", "Skriv i Logg eller Oppsett.")
    used = max(model.country_slots.values(), default=0)
    rows = max(used, len(DEFAULT_COUNTRIES))
    _draw_chart(canvas, used or rows, rows)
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
    needs = ((f"now_{key}", RATING) for key in CATEGORIES)
    columns = [("country_name", NAME), *needs, ("average", AVERAGE), ("owner", OWNER)]
    for column, (source, style) in enumerate(columns, 1):
        # Every rating has the same formula, so that one can be copied over another.
        cell = f"{ratings('now')},ROW()-1,COLUMN()-1" if style is RATING else f"{{{source}.all}},ROW()-1"
        canvas.formula_down(2, column, f'IFERROR(INDEX({cell}),"")', MAX_COUNTRIES, style, canvas.book.known[source])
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
    colours.bands(canvas, cells, typed=f"{drawing.COMPUTED},NOT(UtenKortlogg),B2<>INDEX(Behovstall,ROW()-1,COLUMN()-1)")
    canvas.highlight(cells, '$A2<>""', Highlight(box=styles.LINE))
    colours.averages(canvas, "F", 2, BOTTOM)


def _draw_facts(canvas: Canvas) -> None:
    canvas.show(1, PANEL, "phase", replace(styles.HEADER, size=14), PANEL_WIDTH)
    colours.phase(canvas, "I1:K1", "$I$1")
    canvas.show(2, PANEL, "guide", GUIDE, PANEL_WIDTH, rows=4)
    colours.guide(canvas, "I2:K5", "$I$1")
    canvas.put(FIGURES_ROW, PANEL, "Sertifikater", LABEL)
    canvas.show(FIGURES_ROW + 1, PANEL, "shown_left", replace(FACT, size=26), rows=2)
    canvas.put(FIGURES_ROW + 3, PANEL, "igjen", LABEL)
    canvas.put(FIGURES_ROW, PANEL + 1, "Bistandskort igjen", LABEL, span=2)
    canvas.show(FIGURES_ROW + 1, PANEL + 1, "shown_cards", replace(FACT, size=26), span=2, rows=2)
    canvas.show(FIGURES_ROW + 3, PANEL + 1, "shown_kinds", LABEL, span=2)
    canvas.show(LAST_CARD_ROW, PANEL, "last_payout", replace(FACT, fill=None), PANEL_WIDTH)
    canvas.show(LAST_CARD_ROW + 1, PANEL, "last_played", replace(LABEL, size=11, fill=None), PANEL_WIDTH)


def _draw_players(canvas: Canvas) -> None:
    drawing.players(canvas, PLAYERS_ROW - 1, PANEL, PLAYERS)
    end = PLAYERS_ROW + MAX_PLAYERS
    cells = f"I{PLAYERS_ROW}:K{end - 1}"
    canvas.highlight(cells, f"INDEX(Ledere,ROW()-{PLAYERS_ROW - 1})=1", Highlight(styles.GOLD, box=styles.LINE))
    canvas.highlight(cells, f'$I{PLAYERS_ROW}<>""', Highlight(box=styles.LINE))
    canvas.show(end, PANEL, "banner", replace(styles.HEADER, shrink=True), PANEL_WIDTH)


def _draw_legend(canvas: Canvas) -> None:
    keys = [
        (f"{band.label} gir {band.certificates}" if band.lowest else "0: ingen kort", band.fill, band.ink)
        for band in reversed(BANDS)
    ]
    for at, (words, fill, ink) in enumerate([*keys, ("Lavest snitt", styles.NAVY, styles.WHITE)]):
        down, across = divmod(at, PANEL_WIDTH)
        style = Style(size=10, bold=True, color=ink, fill=fill, align="center", box=styles.LINE, shrink=True)
        canvas.put(LEGEND_ROW + down, PANEL + across, words, style)


def _draw_chart(canvas: Canvas, countries: int, rows: int) -> None:
    """A chart loses its look when it is read back, so each write makes it anew."""
    left, names, means = len(WIDTHS), canvas.book.known["country_name"], canvas.book.known["average"]
    labels = StrData(countries, [StrVal(slot - 1, name) for slot, name in names.items()])
    values = NumData("0.00", countries, [NumVal(slot - 1, v=mean) for slot, mean in means.items() if mean is not None])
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
