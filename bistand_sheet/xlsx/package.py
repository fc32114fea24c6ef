"""A look at the file as a zip, before any sheet is parsed: is it a workbook, and what would a write drop?"""

import re
from collections.abc import Iterable
from io import BytesIO
from typing import IO, Any
from zipfile import BadZipFile, ZipFile

from bistand_sheet.errors import FileTrouble
from bistand_sheet.limits import MAX_UNPACKED_MB

RESTORE = "`bistand-sheet restore` lists its backups."
SAVE_AS = "Open it, and save it as an ordinary Excel Workbook (.xlsx)."
ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_EMPTY_SHEET = b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"/>'

# What openpyxl cannot carry over, by the name of the part that holds it.
_LOST_PARTS = {
    r"xl/richData/|xl/cellimages": "pictures in cells",
    r"xl/media/.*\.(emf|wmf|svg)$": "vector pictures",
    r"xl/vbaProject": "macros",
    r"xl/threadedComments/": "comment threads",
    r"xl/(slicers|timelines)/": "slicers",
    r"xl/(ctrlProps|activeX)/": "form controls",
    r"xl/embeddings/": "embedded files",
    r"xl/diagrams/": "SmartArt",
    r"xl/(connections\.xml|queryTables/)": "data connections",
    r"xl/charts/chartEx": "newer kinds of chart",
}


class Package(ZipFile):
    """A workbook's zip, in which the sheets in `skipped` read as empty."""

    skipped: frozenset[str] = frozenset()

    def open(self, name: Any, *args: Any, **kwargs: Any) -> IO[bytes]:
        return BytesIO(_EMPTY_SHEET) if name in self.skipped else super().open(name, *args, **kwargs)


def is_workbook(data: bytes) -> bool:
    """By its first four bytes: any zip, or the container of .xls and of encrypted files."""
    return data.startswith((ZIP, _OLE))


def is_strict(package: ZipFile) -> bool:
    return b"purl.oclc.org/ooxml" in package.read("_rels/.rels")


def check_unpacked_size(package: ZipFile, name: str) -> None:
    # zipfile never unpacks more than a part says it has, so the sum can be trusted.
    if sum(part.file_size for part in package.infolist()) > MAX_UNPACKED_MB * 2**20:
        raise FileTrouble(f"{name} is over the limit of {MAX_UNPACKED_MB} MB unpacked. Remove large sheets from it.")


def open_package(data: bytes, name: str) -> Package:
    if not data:
        raise FileTrouble(f"{name} is empty (0 bytes). {RESTORE} Or delete it, and start a new game.")
    if data.startswith(_OLE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise FileTrouble(f"{name} is encrypted with a password. Open it, and save it without one.")
        raise FileTrouble(f"{name} is in the old Excel 97-2003 format (.xls). {SAVE_AS}")
    try:
        package = Package(BytesIO(data))
    except BadZipFile:
        if data.startswith(b"PK"):
            raise FileTrouble(f"{name} is cut short or damaged. {RESTORE}") from None
        raise FileTrouble(
            f"{name} is not an xlsx workbook. If it is a table of countries, use `bistand-sheet new --from`. "
            f"If it was a game, {RESTORE}"
        ) from None
    check_unpacked_size(package, name)
    if "_rels/.rels" not in package.namelist():
        kind = "an OpenDocument file (.ods)" if "mimetype" in package.namelist() else "not an xlsx workbook"
        raise FileTrouble(f"{name} is {kind}. {SAVE_AS}")
    if is_strict(package):
        raise FileTrouble(f"{name} is saved as Strict Open XML. {SAVE_AS}")
    return package


def losses(package: ZipFile, our_sheets: Iterable[str] = (), our_charts: int = 0) -> list[str]:
    """What the file holds that a write would drop, besides the sheet parts and charts that we rebuild."""
    found, ours = [], set(our_sheets)
    for part in package.namelist():
        found += [loss for pattern, loss in _LOST_PARTS.items() if re.match(pattern, part)]
        if re.fullmatch(r"xl/drawings/[^/]+\.xml", part):
            if re.search(rb"<(\w+:)?(sp|cxnSp|grpSp)[ >]", package.read(part)):
                found.append("text boxes or shapes")
        elif re.fullmatch(r"xl/worksheets/[^/]+\.xml", part):
            _, _, tail = package.read(part).rpartition(b"sheetData>")
            if b"sparklineGroup" in tail:
                found.append("sparklines")
            if part not in ours and re.search(rb"<x14:(dataValidation|conditionalFormatting)", tail):
                found.append("drop-downs or colour rules of a newer kind")
    charts = [part for part in package.namelist() if re.fullmatch(r"xl/charts/chart\d+\.xml", part)]
    # A chart is kept, but not all of its look. openpyxl writes no `c:`, so that is said only once.
    if len(charts) > our_charts and any(b"<c:chartSpace" in package.read(chart) for chart in charts):
        found.append("own charts' formatting")
    return list(dict.fromkeys(found))
