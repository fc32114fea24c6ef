"""How a sheet prints: on A4, one page wide, under its name, and with no type below 9 points."""

from dataclasses import replace
from math import ceil

from openpyxl.utils import get_column_letter
from openpyxl.worksheet.cell_range import CellRange, MultiCellRange
from openpyxl.worksheet.page import PageMargins
from openpyxl.worksheet.properties import PageSetupProperties

from bistand_sheet.spreadsheet.canvas import Canvas

SMALLEST = 10  # points in the sheet, so that a page may be reduced by a tenth
COLUMN_UNIT, INDENT, LINE = 5.4, 8, 13.5  # in points
SHORT_SIDE, LONG_SIDE = 510, 745  # what an enlarged sheet may fill. Programs differ a little in their widths
WIDER, MOST_WIDENED = 7, 3  # what a column with a long text grows by, and how many columns may
# Calibri's widths, for each point of its size. Other capitals are near 0.6, and the rest near 0.51.
LETTERS = dict.fromkeys("ijlI .,:", 0.25) | dict.fromkeys("frst-", 0.36) | dict.fromkeys("mwæMWÆ", 0.85)
LINE_FILL = 0.8  # a line that breaks between words is not full


def page(canvas: Canvas, areas: str, landscape: bool = False, zoom: int = 100, wider: int = WIDER) -> None:
    """Each of the `areas` begins a page. It is enlarged to at most `zoom` percent, unless a text needs more lines."""
    sheet = canvas.sheet
    if _make_room(canvas, MultiCellRange(areas), wider):
        zoom = 100
    first = CellRange(areas.split()[0])
    room = LONG_SIDE if landscape else SHORT_SIDE
    zoom = min(zoom, int(100 * room / _width(canvas, first.min_col, first.size["columns"])))
    sheet.print_area = areas.split()
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=zoom <= 100)
    setup = sheet.page_setup
    setup.paperSize, setup.orientation = sheet.PAPERSIZE_A4, "landscape" if landscape else "portrait"
    setup.scale, setup.fitToWidth, setup.fitToHeight = zoom, 1, 0
    sheet.page_margins = PageMargins(0.4, 0.4, 0.85, 0.4, 0.4, 0.2)
    sheet.print_options.horizontalCentered = True
    if not sheet.oddHeader:
        sheet.oddHeader.center.text, sheet.oddHeader.center.size = "&A", 18
        sheet.oddHeader.center.font = "Calibri,Bold"


def _width(canvas: Canvas, first: int, columns: int) -> float:
    letters = map(get_column_letter, range(first, first + columns))
    return COLUMN_UNIT * float(sum(canvas.sheet.column_dimensions[letter].width for letter in letters))


def _make_room(canvas: Canvas, printed: MultiCellRange, wider: int) -> bool:
    """A text that would shrink below `SMALLEST` gets a wider column, and then more lines. Whether any got lines."""
    sheet = canvas.sheet
    spans = {(area.min_row, area.min_col): area.size["columns"] for area in sheet.merged_cells.ranges}
    has_grown, widened = False, set[int]()

    def lines(row: int, column: int) -> float:
        text, style = canvas.shrinking[row, column]
        room = _width(canvas, column, spans.get((row, column), 1))
        indent = 0 if style.align == "center" else style.indent * INDENT
        width = sum(LETTERS.get(letter, 0.6 if letter.isupper() else 0.51) for letter in text)
        return width * SMALLEST / (room - indent)

    for (row, column), (_, style) in canvas.shrinking.items():
        if lines(row, column) <= 1 or (cell := sheet.cell(row, column)).coordinate not in printed:
            continue
        if column not in widened and (row, column) not in spans and len(widened) < MOST_WIDENED:
            widened.add(column)
            sheet.column_dimensions[cell.column_letter].width += wider
        if lines(row, column) > 1:
            has_grown = True
            cell._style = canvas.book.look(replace(style, size=SMALLEST, shrink=False, wrap=True), cell.quotePrefix)
            needed = LINE * ceil(lines(row, column) / LINE_FILL)
            canvas.height(row, max(needed, sheet.row_dimensions[row].height or 0))
    return has_grown
