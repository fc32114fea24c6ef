"""Drawing a game over the file that it was read from, and making bytes of that with what openpyxl leaves out."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from html import escape
from io import BytesIO
from itertools import chain
from typing import Any
from uuid import uuid4
from zipfile import ZIP_DEFLATED

from openpyxl import Workbook
from openpyxl.cell._writer import write_cell
from openpyxl.comments.comment_sheet import CommentRecord
from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter

from bistand_sheet.spreadsheet import engine, moving, openpyxl_loader
from bistand_sheet.spreadsheet.canvas import Book
from bistand_sheet.spreadsheet.game_file import DATA_SHEET, TITLES, GameFile
from bistand_sheet.spreadsheet.xlsx_zip import MAIN, XlsxZip, escaped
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
        writer: Any = _SheetWriter(ws, self.book.results.get(ws.title, {}))
        name, pieces = ws.path[1:], map(_keeping_spaces, writer.pieces())
        if ws.title == DATA_SHEET:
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


class _SheetWriter(WorksheetWriter):
    """Plain cells are written as text, which is several times quicker.

    openpyxl writes the rest, with a placeholder for each run of plain cells.
    """

    def __init__(self, sheet: Any, results: Mapping[str, Value]) -> None:
        super().__init__(sheet, BytesIO())
        self.sheet, self.results = sheet, results
        self.placeholder = uuid4().hex
        self.runs: list[list[str]] = []
        self.looks: dict[int, str] = {}

    def pieces(self) -> Iterator[str]:
        """The sheet's XML, cut between cells.

        It is made in memory, where openpyxl uses a temporary file that a full disk or a kill would leave half made.
        """
        self.write()
        first, *rest = self.read().decode().split(self.placeholder)
        return chain([first], ("".join(run) + after for run, after in zip(self.runs, rest, strict=True)))

    def write_row(self, xf: Any, row: Any, row_idx: int) -> None:
        in_run = False
        with xf.element("row", {"r": str(row_idx), **dict(self.sheet.row_dimensions.get(row_idx, {}))}):
            for cell in row:
                if cell._comment is not None:
                    self.sheet._comments.append(CommentRecord.from_cell(cell))
                text = self._plain(cell)
                if text is None:
                    write_cell(xf, self.sheet, cell, cell.has_style)
                else:
                    if not in_run:
                        xf.write(self.placeholder)
                        self.runs.append([])
                    self.runs[-1].append(text)
                    if cell.hyperlink:
                        self.sheet._hyperlinks.append(cell.hyperlink)
                in_run = text is not None

    def _plain(self, cell: Any) -> str | None:
        """The XML of an empty cell, a text or a formula. None for any other."""
        value, place = cell._value, f"{engine.column_letter(cell.column)}{cell.row}"
        if id(cell._style) not in self.looks:  # our cells share their styles
            self.looks[id(cell._style)] = f' s="{cell.style_id}"' if cell.has_style else ""
        start = f'<c r="{place}"{self.looks[id(cell._style)]}'
        if value is None:
            return f"{start}/>"
        if not isinstance(value, str) or cell.data_type not in ("s", "f"):
            return None
        if cell.data_type == "s":
            return f'{start} t="inlineStr"><is><t>{escape(escaped(value), quote=False)}</t></is></c>'
        formula = f"<f>{escape(value[1:], quote=False)}</f>"
        if place not in self.results:
            return f"{start}>{formula}<v/></c>"
        result = self.results[place]
        if isinstance(result, int | float):
            return f"{start}>{formula}<v>{result}</v></c>"
        return f'{start} t="str">{formula}<v>{escape(escaped(result or ""), quote=False)}</v></c>'


def _keeping_spaces(xml: str) -> str:
    """openpyxl forgets this in rich text."""
    return re.sub(r"<t>(?=\s|[^<]*\s</t>)", '<t xml:space="preserve">', xml)


def _ordered_font(font: re.Match[str]) -> str:
    """The Open XML SDK rejects the order that openpyxl writes."""
    parts = {part[1]: part[0] for part in re.finditer(r"<(\w+)[^>]*/>", font[1])}
    return f"<font>{''.join(parts.get(name, '') for name in FONT_ORDER.split())}</font>"
