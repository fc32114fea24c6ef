"""Having a spreadsheet program compute our formulas."""

import shutil
import subprocess
from pathlib import Path

import pytest
from openpyxl.utils.cell import coordinate_to_tuple
from python_calamine import CalamineWorkbook

from bistand_sheet.game.model import Bistand
from bistand_sheet.workbook.layout import COUNTRIES
from tests.conftest import need
from tests.sheets import libreoffice, rendered, without_caches


def gnumeric(paths, folder):
    """Have Gnumeric compute each file and save it in a new folder."""
    ssconvert = need(shutil.which("ssconvert"), "Gnumeric")
    Path(folder).mkdir(exist_ok=True)
    saved = [Path(folder, Path(path).name) for path in paths]
    for path, result in zip(paths, saved, strict=True):
        subprocess.run([ssconvert, "--recalc", path, result], check=True, capture_output=True, timeout=300)
    return saved


def any_program(paths, folder):
    """Whichever is installed. Gnumeric is the quicker."""
    need(shutil.which("ssconvert") or shutil.which("soffice"), "Gnumeric or LibreOffice")
    return (gnumeric if shutil.which("ssconvert") else libreoffice)(paths, folder)


each_program = pytest.mark.parametrize("program", [libreoffice, gnumeric])


def written(contents):
    return rendered(Bistand, contents, "kgame", [])


def uncomputed(contents, path):
    """A file with these contents and no cached values. A short log is much quicker to compute."""
    contents = contents.laid_out("test")
    slots = max(COUNTRIES.used(contents), default=0)  # the panel beside the log needs a row for each
    del contents.rows[contents.used_rows + max(25, slots + 1) :]
    Path(path).write_bytes(without_caches(written(contents)))
    return Path(path)


class Shown:
    """What the cells of a saved file show: `Shown(path)["Logg", "M2"]`."""

    def __init__(self, path):
        with CalamineWorkbook.from_path(path) as book:
            names = [name for name in book.sheet_names if name != "Motor"]
            self.sheets = {
                name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
                for name in names
            }

    def __getitem__(self, place):
        rows, (row, column) = self.sheets[place[0]], coordinate_to_tuple(place[1])
        return rows[row - 1][column - 1] if row <= len(rows) and column <= len(rows[0]) else ""

    @property
    def guide(self):
        assert self["Behovsindeks", "I2"] == self["Logg", "P1"]
        return self["Logg", "P1"]
