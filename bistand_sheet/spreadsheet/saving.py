"""From a drawn workbook to bytes, with what openpyxl leaves out put in."""

import json
import re
from collections.abc import Mapping
from html import escape
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl.writer.excel import ExcelWriter

from bistand_sheet.spreadsheet import engine
from bistand_sheet.spreadsheet.canvas import Book
from bistand_sheet.spreadsheet.opening import DATA_SHEET, FORMAT, Stamp
from bistand_sheet.storage.contents import Value

CHUNK = 8000  # a cell holds at most 32 767 characters
FONT_ORDER = "b i strike condense extend outline shadow u vertAlign sz color name family charset scheme"


def save(book: Book, kind: str, stamp: Stamp) -> bytes:
    workbook = book.workbook
    motor, data = book.sheet(engine.SHEET), book.sheet(DATA_SHEET)
    motor.sheet_state = data.sheet_state = "hidden"
    text = json.dumps({"changes": stamp.changes, "memo": stamp.memo}, separators=(",", ":"))
    rows = [("spill", kind), ("format", FORMAT), ("id", stamp.game)]
    rows += [("data", text[at : at + CHUNK]) for at in range(0, len(text), CHUNK)]
    for row, (label, value) in enumerate(rows, 1):
        data.cell(row, 1, label)
        data.cell(row, 2, value).data_type = "s" if isinstance(value, str) else "n"
    workbook.calculation.fullCalcOnLoad, workbook.calculation.calcMode = True, "auto"

    plain, packed = BytesIO(), BytesIO()
    ExcelWriter(workbook, ZipFile(plain, "w")).save()
    results = {workbook[title].path[1:]: cells for title, cells in book.results.items()}
    with ZipFile(plain) as source, ZipFile(packed, "w", ZIP_DEFLATED, compresslevel=3) as target:
        for part in source.namelist():
            content: bytes | str = source.read(part)
            if part in results:
                content = _with_results(source.read(part).decode(), results[part])
            elif part == motor.path[1:]:
                content = _motor(book.engine)
            elif part == "xl/styles.xml":
                content = re.sub("<font>(.*?)</font>", _ordered_font, source.read(part).decode())
            target.writestr(part, content)
    return packed.getvalue()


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
