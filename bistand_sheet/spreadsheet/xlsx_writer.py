"""Drawing a game over the file that it was read from, and making bytes of that with what openpyxl leaves out."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from html import escape
from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED

from openpyxl import Workbook
from openpyxl.cell._writer import write_cell
from openpyxl.comments.comment_sheet import CommentRecord
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter
from openpyxl.xml.functions import Element, xmlfile

from bistand_sheet.spreadsheet import engine, moving, openpyxl_loader
from bistand_sheet.spreadsheet.canvas import Book
from bistand_sheet.spreadsheet.game_file import DATA_SHEET, TITLES, GameFile
from bistand_sheet.spreadsheet.xlsx_zip import XlsxZip, xml_text
from bistand_sheet.storage.contents import FORMAT, Value
from bistand_sheet.storage.model import Version
from bistand_sheet.text.messages import Message, tr

HIDDEN = (engine.SHEET, DATA_SHEET)
SEAL = "the seal goes here"
CHUNK = 8000  # a cell holds at most 32 767 characters
FONT_ORDER = "b i strike condense extend outline shadow u vertAlign sz color name family charset scheme"


def rewrite(game: GameFile, old: Version, new: Version, name: str) -> tuple[Version, list[str]]:
    """As much of the old file is carried over as can be. `new` has all but its data. Also returns any notices."""
    if not old.data or old.is_bare:
        return _alone(game, new), []
    for without in openpyxl_loader.SACRIFICES:
        try:
            book = Book(openpyxl_loader.load(old.data, HIDDEN, without), old.contents)
            moving.follow_entries(book, game.LOG, new.contents)
            return _saved(game, book, new, openpyxl_loader.external_links(old.data)), []
        except MemoryError:
            raise  # it says nothing about the workbook
        except Exception:  # a sound workbook can make openpyxl raise almost anything, both ways
            continue
    cause = tr("The rest of {file} could not be carried over, so it now holds the game alone.", file=name)
    return _alone(game, new), [Message(cause)]


def _alone(game: GameFile, new: Version) -> Version:
    workbook = Workbook()
    workbook.worksheets[0].title = game.SHEETS[0]
    for title in (*game.SHEETS[1:], *HIDDEN):
        workbook.create_sheet(title)
    workbook.properties.title, workbook.properties.creator = TITLES[game.KEY], "bistand-sheet"
    return _saved(game, Book(workbook), replace(new, is_bare=True), {})


def _saved(game: GameFile, book: Book, new: Version, verbatim: Mapping[str, bytes]) -> Version:
    """`verbatim` replaces whole parts of the zip."""
    game.draw(book)
    _draw_stamp(book.sheet(DATA_SHEET), game.KEY, new)
    for title in HIDDEN:
        book.sheet(title).sheet_state = "hidden"
    book.workbook.calculation.fullCalcOnLoad, book.workbook.calculation.calcMode = True, "auto"
    packed = BytesIO()
    with _Archive(packed, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        archive.verbatim = verbatim
        writer = _Writer(book, archive)
        writer.write_data()
        part, xml = writer.held_back
        archive.writestr(part, xml.replace(SEAL, archive.seal(but=part), 1))
    return replace(new, data=packed.getvalue(), is_sealed=True)


def _draw_stamp(sheet: Any, kind: str, version: Version) -> None:
    text = json.dumps({"changes": version.changes, "memo": version.contents.memo}, separators=(",", ":"))
    facts = {"spill": kind, "format": FORMAT, "id": version.game, "seal": SEAL, "bare": int(version.is_bare)}
    chunks = [("data", text[at : at + CHUNK]) for at in range(0, len(text), CHUNK)]
    for row, (label, value) in enumerate([*facts.items(), *chunks], 1):
        sheet.cell(row, 1, label)
        sheet.cell(row, 2, value).data_type = "s" if isinstance(value, str) else "n"


class _Archive(XlsxZip):
    verbatim: Mapping[str, bytes]

    def writestr(self, zinfo_or_arcname: Any, data: Any, *args: Any, **kwargs: Any) -> None:
        if zinfo_or_arcname == "xl/styles.xml":
            data = re.sub("<font>(.*?)</font>", _ordered_font, data.decode())
        super().writestr(zinfo_or_arcname, self.verbatim.get(zinfo_or_arcname, data), *args, **kwargs)


class _Writer(ExcelWriter):
    held_back: tuple[str, str]  # the part that gets the seal of all the others, and its XML

    def __init__(self, book: Book, archive: XlsxZip) -> None:
        super().__init__(book.workbook, archive)
        self.book, self.archive = book, archive

    def write_worksheet(self, ws: Any) -> None:
        ws._drawing = SpreadsheetDrawing()
        ws._drawing.charts, ws._drawing.images = ws._charts, ws._images
        if ws.title == DATA_SHEET:
            self.held_back = ws.path[1:], "".join(_sheet_xml(ws, {}))
        else:
            is_motor = ws.title == engine.SHEET
            pieces = self.book.engine.xml() if is_motor else _sheet_xml(ws, self.book.results.get(ws.title, {}))
            with self.archive.open(ws.path[1:], "w") as part:
                part.writelines(map(str.encode, pieces))
        self.manifest.append(ws)


def _sheet_xml(sheet: Any, results: Mapping[str, Value]) -> list[str]:
    """The rows are written as text, which is several times quicker, and openpyxl writes what is around them.

    That is done in memory, where openpyxl uses a temporary file that a full disk or a kill would leave half made.
    """
    writer: Any = WorksheetWriter(sheet, BytesIO())
    rows, looks = [], {}
    for number, cells in writer.rows():
        attributes = "".join(f' {name}="{value}"' for name, value in sheet.row_dimensions.get(number, ()))
        row = f'<row r="{number}"{attributes}>'
        for cell in cells:
            if cell._comment is not None:
                sheet._comments.append(CommentRecord.from_cell(cell))
            if id(cell._style) not in looks:  # our cells share their styles
                looks[id(cell._style)] = f' s="{cell.style_id}"' if cell.has_style else ""
            row += _cell_xml(cell, looks[id(cell._style)], results)
        rows.append(row + "</row>")
    writer.write_top()
    writer.xf.send(Element("sheetData"))
    writer.write_tail()
    sheet._rels = writer._rels
    head, tail = re.split("<sheetData ?/>", writer.read().decode())
    return [head, "<sheetData>", *rows, "</sheetData>", tail]


def _cell_xml(cell: Any, look: str, results: Mapping[str, Value]) -> str:
    """`look` is the attribute for its style. What is not plain, such as a date or rich text, is left to openpyxl."""
    value, place = cell._value, f"{engine.column_letter(cell.column)}{cell.row}"
    if not isinstance(value, str | int | float | None) or cell.data_type not in ("s", "n", "f"):
        with xmlfile(xml := BytesIO()) as stream:
            write_cell(stream, cell.parent, cell, cell.has_style)
        return xml.getvalue().decode().replace("<t>", '<t xml:space="preserve">')  # which it forgets in rich text
    if cell.hyperlink:
        cell.parent._hyperlinks.append(cell.hyperlink)
    if value is None:
        return f'<c r="{place}"{look}/>'
    if cell.data_type != "f":
        return engine.constant_xml(place, value, look)
    start, formula = f'<c r="{place}"{look}', f"<f>{escape(cell._value[1:], quote=False)}</f>"
    if place not in results:
        return f"{start}>{formula}<v/></c>"
    if isinstance(result := results[place], int | float):
        return f"{start}>{formula}<v>{result}</v></c>"
    return f'{start} t="str">{formula}<v>{xml_text(result or "")}</v></c>'


def _ordered_font(font: re.Match[str]) -> str:
    """The Open XML SDK rejects the order that openpyxl writes."""
    parts = {part[1]: part[0] for part in re.finditer(r"<(\w+)[^>]*/>", font[1])}
    return f"<font>{''.join(parts.get(name, '') for name in FONT_ORDER.split())}</font>"
