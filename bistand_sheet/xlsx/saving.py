"""From a drawn workbook to bytes, with what openpyxl leaves out put in."""

import json
import re
from collections.abc import Mapping
from html import escape
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter

from bistand_sheet.storage.contents import Value
from bistand_sheet.xlsx import engine
from bistand_sheet.xlsx.canvas import Book
from bistand_sheet.xlsx.opening import DATA_SHEET, Stamp

CHUNK = 8000  # a cell holds at most 32 767 characters
FONT_ORDER = "b i strike condense extend outline shadow u vertAlign sz color name family charset scheme"


def save(book: Book, kind: str, stamp: Stamp) -> bytes:
    workbook = book.workbook
    motor, data = book.sheet(engine.SHEET), book.sheet(DATA_SHEET)
    motor.sheet_state = data.sheet_state = "hidden"
    text = json.dumps({"changes": stamp.changes, "memo": stamp.memo}, separators=(",", ":"))
    rows = [("spill", kind), ("format", stamp.format), ("id", stamp.game)]
    rows += [("data", text[at : at + CHUNK]) for at in range(0, len(text), CHUNK)]
    for row, (label, value) in enumerate(rows, 1):
        data.cell(row, 1, label)
        data.cell(row, 2, value).data_type = "s" if isinstance(value, str) else "n"
    workbook.calculation.fullCalcOnLoad, workbook.calculation.calcMode = True, "auto"

    packed = BytesIO()
    _Writer(book, _Archive(packed, "w", ZIP_DEFLATED, compresslevel=3)).save()
    return packed.getvalue()


class _Archive(ZipFile):
    def writestr(self, zinfo_or_arcname: Any, data: Any, *args: Any, **kwargs: Any) -> None:
        if zinfo_or_arcname == "xl/styles.xml":
            data = re.sub("<font>(.*?)</font>", _ordered_font, data.decode())
        super().writestr(zinfo_or_arcname, data, *args, **kwargs)


class _Writer(ExcelWriter):
    def __init__(self, book: Book, archive: ZipFile) -> None:
        super().__init__(book.workbook, archive)
        self.book, self.archive = book, archive

    def write_worksheet(self, ws: Any) -> None:
        """In memory, where openpyxl uses a temporary file that a full disk or a kill would leave half made."""
        ws._drawing = SpreadsheetDrawing()
        ws._drawing.charts, ws._drawing.images = ws._charts, ws._images
        writer: Any = WorksheetWriter(ws, BytesIO())
        writer.write()
        ws._rels, xml = writer._rels, writer.read().decode()
        if ws.title == engine.SHEET:
            xml = _motor(self.book.engine)
        elif ws.title in self.book.results:
            xml = _with_results(xml, self.book.results[ws.title])
        self.archive.writestr(ws.path[1:], xml)
        self.manifest.append(ws)


def _motor(tables: engine.Engine) -> str:
    return (
        '<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">'
        f"<sheetData>{tables.sheet_data()}</sheetData></worksheet>"
    )


def _with_results(xml: str, results: Mapping[str, Value]) -> str:
    """Give each formula its cached value, so that previews and pandas show numbers."""

    def cached(cell: re.Match[str]) -> str:
        if cell[1] not in results:
            return cell[0]
        result = results[cell[1]]
        if isinstance(result, int | float):
            return f'<c r="{cell[1]}"{cell[2]}>{cell[3]}<v>{result}</v>'
        return f'<c r="{cell[1]}"{cell[2]} t="str">{cell[3]}<v>{escape(result or "", quote=False)}</v>'

    return re.sub(r'<c r="(\w+)"([^>]*)>(<f>[^<]*</f>)(?:<v ?/>|<v></v>)', cached, xml)


def _ordered_font(font: re.Match[str]) -> str:
    """The Open XML SDK rejects the order that openpyxl writes."""
    parts = {part[1]: part[0] for part in re.finditer(r"<(\w+)[^>]*/>", font[1])}
    return f"<font>{''.join(parts.get(name, '') for name in FONT_ORDER.split())}</font>"
