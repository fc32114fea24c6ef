"""Takes the pictures of the workbooks in docs/images from a real LibreOffice window under Xvfb.

Run it from the top of the checkout: python -m docs.make_pictures
"""

import tempfile
import time
from pathlib import Path

from PIL import ImageGrab

from bistand_sheet.cli import Session
from bistand_sheet.cli.app import run
from examples.finished_game import begin, play_cards
from tests.sheets import editing, find
from tests.window import window

IMAGES = Path(__file__).parent / "images"
SHEET_AND_TABS = (0, 108, 1320, 746)  # of a laptop's screen of 1366 by 768


def photograph(path: Path, sheets: list[str], typing: str = "") -> None:
    with window(path) as office:
        office.do(f"controller.Frame.ContainerWindow.setPosSize(0, 0, 1366, 768, 15)\n{typing}")
        for sheet in sheets:
            office.do(f"controller.ActiveSheet = sheet({sheet!r})")
            time.sleep(2)  # for the window to be painted
            ImageGrab.grab(SHEET_AND_TABS, xdisplay=office.display).save(IMAGES / f"{sheet.lower()}.png", optimize=True)


def main(folder: Path) -> None:
    game = begin(str(folder / "behovsindeks.xlsx"))
    play_cards(game, until_left=36)
    game.adjust("Haiti", "helse", "+3")
    game.undo(9)
    photograph(game.path, ["Behovsindeks", "Stilling", "Oppsett", "Hurtigindeks"])
    too_much = f"cells('Logg', 'B{len(game.state().log) + 2}').String = 'Alf'\n"
    too_much += "cells('Logg', 'C{0}:F{0}').DataArray = (('Lån', '', '', 18000),)".format(len(game.state().log) + 2)
    Path(folder, ".~lock.behovsindeks.xlsx#").unlink()
    photograph(game.path, ["Logg"], too_much)

    fbi = folder / "fbi.xlsx"
    for line in ("new --player Rikke --player Alf --player Ronny", "solve Rikke 7", "solve Alf 12", "solve Ronny 4"):
        run(["fbi", *line.split(), "-f", str(fbi)], Session())
    with editing(fbi) as book:
        row = find(book["Oppsett"], "Special Agent") + 1
        for column, value in enumerate(("Din egen grad", 10, "Fordeler og ulemper fra brettet"), 1):
            book["Oppsett"].cell(row, column, value)
    run(["sync", "-f", str(fbi)], Session())
    photograph(fbi, ["Karriere"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
