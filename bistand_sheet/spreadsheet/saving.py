"""From a drawn workbook to bytes, with what openpyxl leaves out put in."""

import re
from collections.abc import Iterable, Mapping
from io import BytesIO
from itertools import chain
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
        name, pieces = ws.path[1:], map(_keeping_spaces, writer.pieces())
        if ws.title == self.sealed:
            self.held_back = name, "".join(pieces)
        elif ws.title == engine.SHEET:
            start, end = f'<worksheet xmlns="{MAIN}"><sheetData>', "</sheetData></worksheet>"
            self._write_part(name, chain([start], self.book.engine.rows(), [end]))
        else:
            self._write_part(name, pieces)
        ws._rels = writer._rels
        self.manifest.append(ws)

    def _write_part(self, name: str, pieces: Iterable[str]) -> None:
        """Piece by piece, so that a long game's sheet is never in memory whole."""
        with self.archive.open(name, "w") as part:
            for piece in pieces:
                part.write(piece.encode())


def _keeping_spaces(xml: str) -> str:
    """openpyxl forgets this in rich text."""
    return re.sub(r"<t>(?=\s|[^<]*\s</t>)", '<t xml:space="preserve">', xml)


def _ordered_font(font: re.Match[str]) -> str:
    """The Open XML SDK rejects the order that openpyxl writes."""
    parts = {part[1]: part[0] for part in re.finditer(r"<(\w+)[^>]*/>", font[1])}
    return f"<font>{''.join(parts.get(name, '') for name in FONT_ORDER.split())}</font>"
