"""Drawing our part of each sheet anew, around whatever else the user keeps there."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, Cell
from openpyxl.formatting.formatting import ConditionalFormattingList
from openpyxl.formatting.rule import Rule
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.styles.cell_style import StyleArray
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.styles.numbers import NumberFormat
from openpyxl.utils import get_column_letter
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.views import SheetViewList

from bistand_sheet.spreadsheet import setupsheet, styles
from bistand_sheet.spreadsheet.engine import Engine
from bistand_sheet.spreadsheet.styles import Highlight, Style
from bistand_sheet.spreadsheet.xlsx_zip import LAST_ROW
from bistand_sheet.storage.contents import Contents, Value


class Book:
    """A workbook that is being drawn. A game sets `engine` before it draws a formula."""

    def __init__(self, workbook: Workbook, found: Contents | None = None) -> None:
        self.workbook = workbook
        self.found = found or Contents()  # what was read from the sheets that are drawn over
        self.engine = Engine()
        self.known = defaultdict[str, dict[Any, Value]](dict)  # Python's values for columns of Motor, by row from 1
        self.results: dict[str, dict[str, Value]] = {}  # each formula's value, by sheet and cell
        self._styles: dict[tuple[Style, bool], StyleArray] = {}
        self._parts: dict[tuple[str, object], int] = {}

    def sheet(self, title: str) -> Any:
        """It is made anew if it was deleted or renamed. No two titles may differ only in their capitals."""
        if title not in self.workbook:
            for other in self.workbook:
                if other.title.lower() == title.lower():
                    other.title += " 2"
            self.workbook.create_sheet(title)
        return self.workbook[title]

    def know(self, row: int, **columns: Value) -> None:
        """What Motor will compute in this row. A cell that shows it gets it as its cached value."""
        for name, value in columns.items():
            self.known[name][row] = value

    def define(self, name: str, formula: str) -> None:
        """Drop-downs and colour rules reach other sheets by name, or Excel re-saves them in a form we lose."""
        self.workbook.defined_names[name] = DefinedName(name, attr_text=self.engine.outside(formula))

    def open_on(self, title: str, may_stay: bool) -> None:
        """If it may, it stays on the sheet that the user was on, unless that is the set-up."""
        active = self.workbook.active
        if may_stay and active is not None and active.sheet_state == "visible" and active.title != setupsheet.SHEET:
            title = active.title
        self.workbook.active = self.workbook[title]
        for sheet in self.workbook.worksheets:
            sheet.sheet_view.tabSelected = sheet.title == title

    def look(self, style: Style, quote: bool = False) -> StyleArray:
        """openpyxl is slow to make and look up a font, fill, border or alignment, so each is done once."""
        if (style, quote) not in self._styles:
            indent = 0 if style.align == "center" else style.indent
            look: Any = StyleArray()
            look.fontId = self._part("_fonts", _font, style.size, style.bold, style.color)
            look.fillId = self._part("_fills", _fill, style.fill)
            look.borderId = self._part("_borders", _box, style.box)
            look.alignmentId = self._part("_alignments", _alignment, style.align, style.wrap, style.shrink, indent)
            cell: Any = Cell(self.workbook.worksheets[0], 1, 1, style_array=look)
            cell.number_format, cell.quotePrefix = style.number, quote
            self._styles[style, quote] = cell._style
        return self._styles[style, quote]

    def _part(self, kind: str, make: Callable[..., object], *facts: object) -> int:
        if (kind, facts) not in self._parts:
            self._parts[kind, facts] = getattr(self.workbook, kind).add(make(*facts))
        return self._parts[kind, facts]


def _font(size: int, bold: bool, color: str) -> Font:
    return Font(name="Calibri", size=size, bold=bold, color=f"FF{color}")


def _alignment(align: Any, wrap: bool, shrink: bool, indent: int) -> Alignment:
    return Alignment(align, "center", wrapText=wrap or None, shrinkToFit=shrink or None, indent=indent)


def _fill(color: str | None) -> PatternFill:
    return PatternFill("solid", f"FF{color}", f"FF{color}") if color else PatternFill()


def _box(color: str | None) -> Border:
    side = Side("thin", f"FF{color}") if color else Side()
    return Border(left=side, right=side, top=side, bottom=side)


def clear(sheet: Any, area: CellRange) -> None:
    """Empty a range but for its comments and links."""
    rows, columns = range(area.min_row, area.max_row + 1), range(area.min_col, area.max_col + 1)
    for (row, column), cell in list(sheet._cells.items()):
        if row in rows and column in columns:
            if cell.comment or cell.hyperlink:
                cell.value, cell._style = None, StyleArray()
            else:
                del sheet._cells[row, column]
    clear_rules(sheet, area)


def clear_rules(sheet: Any, area: CellRange) -> None:
    """Drop the merges, checks and colour rules that touch a range."""
    for merged in list(sheet.merged_cells.ranges):
        if not area.isdisjoint(merged):
            sheet.merged_cells.remove(merged)
    checks = sheet.data_validations
    checks.dataValidation = [c for c in checks.dataValidation if all(map(area.isdisjoint, c.sqref.ranges))]
    formats, sheet.conditional_formatting = sheet.conditional_formatting, ConditionalFormattingList()
    for formatted in formats:
        if all(map(area.isdisjoint, formatted.sqref.ranges)):
            for rule in formatted.rules:
                rule.priority = 0  # so that it gets a new one, which none of ours has
                sheet.conditional_formatting.add(str(formatted.sqref), rule)


class Canvas:
    """Our range of one sheet: a column for each width (0 hides it), down to `rows`. It starts out cleared."""

    def __init__(self, book: Book, title: str, widths: Sequence[float], rows: int = LAST_ROW) -> None:
        self.book = book
        self.sheet = book.sheet(title)
        self.results = book.results[title] = {}
        self.shrinking: dict[tuple[int, int], tuple[str, Style]] = {}  # what shrinks to fit, by row and column
        clear(self.sheet, CellRange(min_col=1, min_row=1, max_col=len(widths), max_row=rows))
        self._set_widths(widths)
        zoom = self.sheet.sheet_view.zoomScale
        self.sheet.views = SheetViewList()
        self.sheet.sheet_view.showGridLines, self.sheet.sheet_view.zoomScale = False, zoom

    def _set_widths(self, widths: Sequence[float]) -> None:
        columns = self.sheet.column_dimensions
        for letter in [letter for letter, group in columns.items() if (group.min or 0) <= len(widths)]:
            del columns[letter]  # one entry can cover several columns
        for number, width in enumerate(widths, 1):
            column = columns[get_column_letter(number)]
            column.width, column.hidden = width or 10, not width

    def put(self, row: int, column: int, value: Value, style: Style = styles.PLAIN, span: int = 1) -> None:
        self.put_down(row, column, [value], style)
        self.merge(row, column, style, columns=span)

    def put_down(self, top: int, column: int, values: Iterable[Value], style: Style) -> None:
        """Write values, one below the other. Text stays text, whatever it starts with."""
        look = self.book.look(style)
        for row, value in enumerate(values, top):
            cell = self.sheet._get_cell(row, column)
            cell._style = look
            if value and style.shrink:
                self.shrinking[row, column] = str(value), style
            if isinstance(value, str):
                cell._value, cell.data_type = ILLEGAL_CHARACTERS_RE.sub("", value), "s"
                if not value[:1].isalpha():
                    cell._style = self.book.look(style, quote=True)
            elif value is not None:
                cell.value = value

    def show(self, row: int, column: int, source: str, style: Style, span: int = 1, rows: int = 1) -> None:
        """Show a column of Motor that has one row."""
        self.formula_down(row, column, f"{{{source}}}", 1, style, self.book.known.get(source))
        self.merge(row, column, style, rows, span)

    def formula(self, row: int, column: int, formula: str, result: Value, style: Style, span: int = 1) -> None:
        self.formula_down(row, column, formula, 1, style, {1: result})
        self.merge(row, column, style, columns=span)

    def formula_down(
        self, top: int, column: int, formula: str, rows: int, style: Style, results: Mapping[int, Value] | None = None
    ) -> None:
        """Write a formula in each of these rows. `{n}` is the cell's row.

        `results` are the cached values, from 1 at the top. Advice has none, and is computed when the file opens.
        """
        look, letter, parts = self.book.look(style), get_column_letter(column), formula.split("{n}")
        parts = [self.book.engine.outside(part) for part in parts]
        for number, row in enumerate(range(top, top + rows), 1):
            cell = self.sheet._get_cell(row, column)
            cell._value, cell.data_type, cell._style = "=" + str(row).join(parts), "f", look
            if results is not None:
                result = self.results[f"{letter}{row}"] = results.get(number)
                if result and style.shrink:
                    self.shrinking[row, column] = str(result), style

    def merge(self, row: int, column: int, style: Style, rows: int = 1, columns: int = 1) -> None:
        if rows == columns == 1:
            return
        area = CellRange(min_col=column, min_row=row, max_col=column + columns - 1, max_row=row + rows - 1)
        for place in list(area.cells)[1:]:
            self.sheet.cell(*place)._style = self.book.look(style)
        self.sheet.merged_cells.add(area)

    def headers(self, row: int, titles: Sequence[str], left: Sequence[int], height: float) -> None:
        for column, title in enumerate(titles, 1):
            self.put(row, column, title, styles.LEFT_HEADER if column in left else styles.HEADER)
        self.height(row, height)

    def select(self, cell: str) -> None:
        selection = self.sheet.sheet_view.selection[0]
        selection.activeCell = selection.sqref = cell

    def height(self, row: int, points: float) -> None:
        self.sheet.row_dimensions[row].height = points

    def highlight(self, cells: str, condition: str, look: Highlight) -> None:
        """Of the rules for the same cells, only the first that holds is used."""
        font = Font(color=f"FF{look.color}", b=look.bold, i=look.italic, strike=look.strike) if look.color else None
        style = DifferentialStyle(
            font=font,
            numFmt=NumberFormat(300, look.number) if look.number else None,
            fill=_fill(look.fill) if look.fill else None,
            border=_box(look.box) if look.box else None,
        )
        rule = Rule("expression", formula=[condition], dxf=style, stopIfTrue=True)
        self.sheet.conditional_formatting.add(cells, rule)

    def drop_down(self, cells: str, name: str) -> None:
        """Offer a list, but let anything be typed: `Kontroll` is the judge, and explains itself."""
        self.sheet.add_data_validation(DataValidation("list", name, sqref=cells, allow_blank=True))

    def whole_numbers(self, cells: str, lowest: int, highest: int) -> None:
        self.demand(cells, f"Skriv et helt tall fra {lowest} til {highest}.", "whole", str(lowest), str(highest))

    def computed(self, cells: str, instead: str) -> None:
        """Stop typing over formulas, without protecting the sheet against sorting and new rows."""
        self.demand(cells, f"Denne ruten fyller regnearket ut selv. {instead}", "custom", "1=0")

    def demand(self, cells: str, message: str, *rule: Any, style: Any = None) -> None:
        check = DataValidation(*rule)
        check.sqref, check.error, check.errorStyle = cells, message, style
        check.allow_blank = check.showErrorMessage = True
        self.sheet.add_data_validation(check)
