"""The bar chart of the averages. A chart loses its look when it is read back, so each write makes it anew."""

from typing import Any

from openpyxl.chart import BarChart
from openpyxl.chart.data_source import AxDataSource, NumData, NumDataSource, NumRef, NumVal, StrData, StrRef, StrVal
from openpyxl.chart.series import Series, SeriesLabel
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.chart.text import RichText
from openpyxl.drawing.line import LineProperties
from openpyxl.drawing.spreadsheet_drawing import AnchorMarker, TwoCellAnchor
from openpyxl.drawing.text import CharacterProperties, Paragraph, ParagraphProperties

from bistand_sheet.rules.setup import average
from bistand_sheet.spreadsheet import styles
from bistand_sheet.spreadsheet.canvas import Canvas
from bistand_sheet.workbook.layout import INDEX
from bistand_sheet.workbook.replayed import ReplayedGame

TITLE = "Gjennomsnittlig behov"
COLUMNS = 5
GAP = 90_000  # to the panel, in EMU


def draw(canvas: Canvas, model: ReplayedGame, left: int, countries: int, rows: int) -> None:
    names = {slot - 1: name for name, slot in model.country_slots.items()}
    means = {at: mean for at, name in names.items() if (mean := average(model.ratings[name])) is not None}
    labels = StrData(countries, [StrVal(at, name) for at, name in names.items()])
    values = NumData("0.00", countries, [NumVal(at, v=mean) for at, mean in means.items()])
    series = Series(
        tx=SeriesLabel(v=TITLE),
        cat=AxDataSource(strRef=StrRef(f"{INDEX}!$A$2:$A${countries + 1}", strCache=labels)),
        val=NumDataSource(NumRef(f"{INDEX}!$F$2:$F${countries + 1}", numCache=values)),
        spPr=GraphicalProperties(solidFill=styles.NAVY),
        invertIfNegative=False,
    )
    chart: Any = BarChart(barDir="bar", varyColors=False, ser=[series], gapWidth=45)
    chart.legend, chart.roundedCorners = None, False
    chart.title = TITLE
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
    chart.anchor = TwoCellAnchor(_from=AnchorMarker(left, GAP, row=1), to=AnchorMarker(left + COLUMNS, row=rows + 1))

    sheet = canvas.sheet
    sheet._charts = [other for other in sheet._charts if not _is_ours(other, left)] + [chart]


def _letters(size: int, bold: bool = False) -> CharacterProperties:
    return CharacterProperties(sz=size * 100, b=bold, solidFill=styles.INK)


def _is_ours(chart: Any, left: int) -> bool:
    """By its title, or by its place if the title was changed."""
    text = chart.title.tx.rich if chart.title and chart.title.tx else None
    title = "".join(run.t or "" for paragraph in text.p for run in paragraph.r) if text else ""
    corner = getattr(chart.anchor, "_from", None)
    return title == TITLE or bool(corner and (corner.col, corner.row) == (left, 1))
