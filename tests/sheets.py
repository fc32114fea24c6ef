"""Doing to a workbook what a user and an office program do."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from unittest import mock
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook, load_workbook
from python_calamine import CalamineWorkbook

from bistand_sheet.spreadsheet.canvas import Book
from bistand_sheet.spreadsheet.cell_reader import CellReader
from bistand_sheet.spreadsheet.openpyxl_loader import load
from bistand_sheet.storage.model import Version
from tests.conftest import ROOT, need

FILE = Path("behovsindeks.xlsx")
JOURNAL = Path(".bistand-sheet", f"{FILE}.journal")
TEMPLATE = ROOT / "templates" / "behovsindeks.xlsx"
LOG_COLUMNS = {"player": 2, "action": 3, "country": 4, "category": 5, "value": 6, "undone": 7, "note": 8}


def rewrite(data, change):
    """A workbook's bytes with `change(name, content)` applied to each part. None drops the part."""
    out = BytesIO()
    with ZipFile(BytesIO(data)) as source, ZipFile(out, "w", ZIP_DEFLATED, compresslevel=1) as target:
        for name in source.namelist():
            if (content := change(name, source.read(name))) is not None:
                target.writestr(name, content)
    return out.getvalue()


def patch(changes, path=FILE):
    """Change the file's XML. Each part gets a pair of texts, to find and to put in its place, or is added whole."""

    def change(name, xml):
        if name not in changes:
            return xml
        old, new = (text.encode() for text in changes[name])
        assert old in xml, (name, old)
        return xml.replace(old, new, 1)

    data = BytesIO(rewrite(Path(path).read_bytes(), change))
    with ZipFile(data, "a") as package:
        for name in changes.keys() - package.namelist():
            package.writestr(name, changes[name])
    Path(path).write_bytes(data.getvalue())


def rendered(kind, contents, game="kgame", changes=()):
    """A workbook with these contents."""
    return kind(contents).render(Version(b"", contents), game, list(changes), "test")[0].data


def kept_backups():
    return [path.read_bytes() for path in sorted(Path().rglob("*-kept.xlsx"))]


def logged(path=FILE):
    """The countries in the file's own log."""
    rows = CellReader(Path(path).read_bytes(), "test").cells("Logg", range(4, 5))
    return [cells[4] for row, cells in rows.items() if row > 1]


def without_caches(data):
    return rewrite(data, lambda name, xml: re.sub(rb"</f><v>[^<]*</v>", b"</f>", xml))


def quick_load(data):
    """The workbook with Motor left empty, which our next write fills again. It is several times quicker."""
    empty = b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"/>'
    motor = CellReader(data, "test").parts["Motor"]
    return load_workbook(BytesIO(rewrite(data, lambda name, xml: empty if name == motor else xml)))


@contextmanager
def editing(path=FILE, whole=False):
    """Open the workbook, and save it after the block. `whole` keeps Motor, for LibreOffice to compute."""
    book = load_workbook(path) if whole else quick_load(Path(path).read_bytes())
    yield book
    book.save(path)


def type_cell(cell, value):
    """As typed into a cell that is formatted as text."""
    cell.value = value
    if isinstance(value, str):
        cell.data_type = "s"


def type_row(book, row, **fields):
    for field, value in fields.items():
        type_cell(book["Logg"].cell(row, LOG_COLUMNS[field]), value)


def find(sheet, text):
    """The row whose first cell holds this text."""
    return next(cell.row for cell in sheet["A"] if cell.value == text)


def values(path):
    """The visible sheets as a viewer shows them, by the cached values."""
    return load(Path(path).read_bytes(), ("Motor", "Spilldata"), values_only=True)


def libreoffice(paths, folder, to="xlsx"):
    """Have LibreOffice open each file and save it in a new folder."""
    soffice = need(shutil.which("soffice"), "LibreOffice")
    out = Path(folder).absolute()
    profile = f"-env:UserInstallation={(out / 'profile').as_uri()}"
    command = [soffice, profile, "--headless", "--convert-to", to, "--outdir", out, *paths]
    subprocess.run(command, check=True, capture_output=True, timeout=1200)
    return [out / Path(path).with_suffix(f".{to}").name for path in paths]


def motor(computed):
    """Each column of Motor by its name, as a spreadsheet program has computed it."""
    with CalamineWorkbook.from_path(computed) as book:
        rows = book.get_sheet_by_name("Motor", load_merged_cells=False).to_python(skip_empty_area=False)
    return {name: cells for name, _, *cells in zip(*rows, strict=True)}


def model_of(format, typed):
    return format(format.load(Path(typed).read_bytes(), "test").contents.laid_out("test"))


def differences(format, typed, computed):
    """Where a spreadsheet program's results for a file are not Python's: in a cached value, or in what is refused."""
    book, model = Book(Workbook()), model_of(format, typed)
    model.draw(book)
    theirs, columns = values(computed), motor(computed)
    pairs = [
        (sheet, cell, ours, theirs[sheet][cell].value)
        for sheet, cells in book.results.items()
        for cell, ours in cells.items()
    ]
    pairs += [("Motor", f"fault {line.nr}", line.result.fault or 0, columns["fault"][line.at]) for line in model.lines]
    checks = [name for name in columns if name.endswith("_check")]
    red_rows = sum(bool(cell) for name in checks for cell in columns[name])
    pairs.append(("Motor", "red rows of Oppsett", len(flawed_rows(model)), red_rows))
    return [(Path(typed).name, *pair) for pair in pairs if shown(pair[2]) != shown(pair[3])]


def flawed_rows(model):
    """The numbers of the rows of Oppsett that have a problem."""
    return {re.sub(r"\D", "", problem.cell) for problem in model.findings.problems}


def shown(value):
    return "" if value is None else value


@contextmanager
def open_in_excel(path=FILE, lock=None):
    """As Excel on Windows does: it leaves a lock file, and the system refuses to replace the workbook."""
    real, lock = os.replace, Path(path).with_name(lock or f"~${Path(path).name}")

    def replace(source, target):
        if Path(target).resolve() == Path(path).resolve():
            raise PermissionError(13, "Access is denied")
        real(source, target)

    lock.touch()
    try:
        with mock.patch("os.replace", replace):
            yield
    finally:
        lock.unlink()
