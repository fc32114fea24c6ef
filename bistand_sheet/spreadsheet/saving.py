"""From a drawn workbook to bytes, with what openpyxl leaves out put in."""

import re
from collections.abc import Mapping
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED

from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.writer.excel import ExcelWriter

from bistand_sheet.spreadsheet import engine
from bistand_sheet.spreadsheet.canvas import Book
from bistand_sheet.spreadsheet.package import MAIN, Package
from bistand_sheet.spreadsheet.sheet_writer import SheetWriter

SEAL = "the seal goes here"
FONT_ORDER = "b i strike condense extend outline shadow u vertAlign sz color name family charset scheme"


def save(book: Book, sealed: str, verbatim: Mapping[str, bytes]) -> tuple[bytes, str]:
    """The file, and its seal. That goes where the sheet `sealed` holds `SEAL`. `verbatim` replaces whole parts."""
    book.workbook.calculation.fullCalcOnLoad, book.workbook.calculation.calcMode = True, "auto"
    packed = BytesIO()
    with _Archive(packed, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        archive.verbatim = verbatim
        writer = _Writer(book, archive, sealed)
        writer.write_data()
        part, xml = writer.held_back
        seal = archive.seal(but=part)
        archive.writestr(part, xml.replace(SEAL, seal, 1))
    return packed.getvalue(), seal


class _Archive(Package):
    verbatim: Mapping[str, bytes]

    def writestr(self, zinfo_or_arcname: Any, data: Any, *args: Any, **kwargs: Any) -> None:
        if zinfo_or_arcname == "xl/styles.xml":
            data = re.sub("<font>(.*?)</font>", _ordered_font, data.decode())
        super().writestr(zinfo_or_arcname, self.verbatim.get(zinfo_or_arcname, data), *args, **kwargs)


class _Writer(ExcelWriter):
    held_back: tuple[str, str]

    def __init__(self, book: Book, archive: Package, sealed: str) -> None:
        super().__init__(book.workbook, archive)
        self.book, self.archive, self.sealed = book, archive, sealed

    def write_worksheet(self, ws: Any) -> None:
        ws._drawing = SpreadsheetDrawing()
        ws._drawing.charts, ws._drawing.images = ws._charts, ws._images
        writer: Any = SheetWriter(ws, self.book.results.get(ws.title, {}))
        xml = writer.xml()
        ws._rels = writer._rels
        xml = re.sub(r"<t>(?=\s|[^<]*\s</t>)", '<t xml:space="preserve">', xml)  # openpyxl forgets it in rich text
        if ws.title == engine.SHEET:
            self._write_engine(ws.path[1:])
        elif ws.title == self.sealed:
            self.held_back = ws.path[1:], xml
        else:
            self.archive.writestr(ws.path[1:], xml)
        self.manifest.append(ws)

    def _write_engine(self, name: str) -> None:
        """Row by row, as it is most of the workbook."""
        with self.archive.open(name, "w") as part:
            part.write(f'<worksheet xmlns="{MAIN}"><sheetData>'.encode())
            for row in self.book.engine.rows():
                part.write(row.encode())
            part.write(b"</sheetData></worksheet>")


def _ordered_font(font: re.Match[str]) -> str:
    """The Open XML SDK rejects the order that openpyxl writes."""
    parts = {part[1]: part[0] for part in re.finditer(r"<(\w+)[^>]*/>", font[1])}
    return f"<font>{''.join(parts.get(name, '') for name in FONT_ORDER.split())}</font>"
