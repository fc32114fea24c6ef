"""Loading a whole workbook into openpyxl, to write it back, around what openpyxl trips over."""

import re
import warnings
from collections.abc import Collection
from io import BytesIO
from typing import IO, Any

from openpyxl import Workbook
from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import range_boundaries
from openpyxl.workbook.properties import CalcProperties
from openpyxl.workbook.views import BookView
from openpyxl.worksheet.cell_range import CellRange, MultiCellRange
from openpyxl.xml.constants import ARC_STYLE

from bistand_sheet.spreadsheet.xlsx_zip import LAST_COLUMN, LAST_ROW, MAIN, XlsxZip, links_part, unescaped

# What to leave behind, by the kind of its link from a sheet, when a workbook cannot be carried over with more.
SACRIFICES = (b"", b"pivotTable", b"pivotTable|drawing")
_PIVOT_CACHES = re.compile(rb"<((?:\w+:)?pivotCaches)>.*?</\1>", re.DOTALL)
_EXTENSIONS = re.compile(rb"<((?:\w+:)?extLst)\b[^>]*(?<!/)>.*?</\1>|<(?:\w+:)?extLst\b[^>]*/>", re.DOTALL)
_MERGE = re.compile(rb"""<(?:\w+:)?mergeCell\s+ref=["']([^"']*)["']\s*(?:/>|></(?:\w+:)?mergeCell>)""")
_WIDE_LINK = re.compile(rb'(<(?:\w+:)?hyperlink\b[^>]*?\sref="[^":]*):[^"]*')
_WHOLE_LINES = re.compile(rb'(?<=[" ])(\d+:\d+|[A-Z]+:[A-Z]+)(?=[" ])')
_RANGES = re.compile(rb'\s(?:sq)?ref="[^"]*"')


def load(data: bytes, empty: Collection[str], without: bytes = b"", values_only: bool = False) -> Workbook:
    """The sheets in `empty` are not read, nor are parts of the kinds in `without`. It may raise anything."""
    mended = _Mended(data, empty, without)
    reader: Any = ExcelReader(BytesIO(data), data_only=values_only, rich_text=True)
    reader.archive = reader.valid_files = mended
    with warnings.catch_warnings(action="ignore"):  # of what it drops, which the kept version still has
        reader.read()
    workbook: Workbook = reader.wb
    for title, merged in mended.merged.items():
        workbook[title].merged_cells = MultiCellRange(merged)
    for sheet in reader.wb.worksheets:
        for cell in sheet._cells.values():
            if cell.data_type == "s" and isinstance(cell._value, str):
                cell._value = unescaped(cell._value)
    workbook.calculation = workbook.calculation or CalcProperties()
    workbook.views = workbook.views or [BookView()]
    return workbook


def external_links(data: bytes) -> dict[str, bytes]:
    """The links to other workbooks, under the names that openpyxl will give them. Its own copies are unsound."""
    package, parts = XlsxZip(BytesIO(data)), {}
    for number, (_, part) in enumerate(package.listed("externalReference"), 1):
        name = f"xl/externalLinks/externalLink{number}.xml"
        parts[name], parts[links_part(name)] = package.read(part), package.read(links_part(part))
    return parts


class _Mended(XlsxZip):
    """The zip as openpyxl gets to see it."""

    def __init__(self, data: bytes, empty: Collection[str], without: bytes) -> None:
        super().__init__(BytesIO(data))
        self.source, self.empty, self.without = XlsxZip(BytesIO(data)), empty, without
        self.titles = {part: title for title, part in self.source.sheets.items()}
        self.styles, self.strings = self.source.part_of_kind("styles"), self.source.part_of_kind("sharedStrings")
        self.merged: dict[str, str] = {}

    def open(self, name: Any, *args: Any, **kwargs: Any) -> IO[bytes]:
        part = self.styles if name == ARC_STYLE and self.styles else self.getinfo(name).filename
        if self.titles.get(part) in self.empty:
            return BytesIO(f'<worksheet xmlns="{MAIN}"/>'.encode())
        if part in self.titles:
            return BytesIO(self._sheet(self.titles[part], b"".join(self.source.chunks(part))))
        xml = self.source.read(part)
        if part == self.styles:
            xml = _EXTENSIONS.sub(b"", xml)
        elif part == self.strings:
            xml = _with_escapes_hidden(xml)
        elif self.without:
            xml = re.sub(rb'<Relationship\b[^>]*/(?:%s)"[^>]*/>' % self.without, b"", _PIVOT_CACHES.sub(b"", xml))
        return BytesIO(xml)

    def _sheet(self, title: str, xml: bytes) -> bytes:
        """openpyxl makes an object for each cell of a merge or a link, and knows no whole rows or columns."""
        head, end, tail = xml.rpartition(b"sheetData")
        tail = _RANGES.sub(lambda ranges: _WHOLE_LINES.sub(_in_full, ranges[0]), tail)
        if merged := _MERGE.findall(tail):
            self.merged[title] = b" ".join(merged).decode()
        return _with_escapes_hidden(head) + end + _WIDE_LINK.sub(rb"\1", _MERGE.sub(b"", tail))


def _with_escapes_hidden(xml: bytes) -> bytes:
    """openpyxl deletes each `x005F_`, which changes the text. With a small f it means the same, and is left alone."""
    return xml.replace(b"_x005F_", b"_x005f_")


def _in_full(lines: re.Match[bytes]) -> bytes:
    """Whole rows or columns, such as `1:1`, by their corners."""
    left, top, right, bottom = range_boundaries(lines[0].decode())
    return CellRange(None, left or 1, top or 1, right or LAST_COLUMN, bottom or LAST_ROW).coord.encode()
