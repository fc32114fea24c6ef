"""A sheet as XML, with the result of each formula, so that previews and pandas show numbers."""

from collections.abc import Iterator, Mapping
from html import escape
from io import BytesIO
from itertools import chain
from typing import Any
from uuid import uuid4

from openpyxl.cell._writer import write_cell
from openpyxl.comments.comment_sheet import CommentRecord
from openpyxl.worksheet._writer import WorksheetWriter

from bistand_sheet.spreadsheet.engine import column_letter
from bistand_sheet.spreadsheet.escapes import escaped
from bistand_sheet.storage.contents import Value


class SheetWriter(WorksheetWriter):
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
        value, place = cell._value, f"{column_letter(cell.column)}{cell.row}"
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
