"""Takes the pictures of the workbooks in docs/images from a real LibreOffice window, in bokmål, under Xvfb.

Run it from the top of the checkout: python -m docs.make_pictures
"""

import shutil
import tempfile
import time
from pathlib import Path

from PIL import ImageGrab

from bistand_sheet.cli.running import run
from bistand_sheet.cli.session import Session
from examples.finished_game import begin, play_cards
from tests.sheets import TEMPLATE, editing, find
from tests.window import window

IMAGES = Path(__file__).parent / "images"
SHEET_AND_TABS = (0, 108, 1320, 746)  # of a laptop's screen of 1366 by 768


def photograph(path: Path, keys_by_sheet: dict[str, str]) -> None:
    with window(path, bokmaal=True) as office:
        office.fill_screen()
        for sheet, keys in keys_by_sheet.items():
            office.do(f"controller.ActiveSheet = sheet({sheet!r})")
            if keys:
                office.press(keys)
            time.sleep(3 + len(keys) / 5)  # for the keys to be taken and the window painted
            ImageGrab.grab(SHEET_AND_TABS, xdisplay=office.display).save(IMAGES / f"{sheet.lower()}.png", optimize=True)


def main(folder: Path) -> None:
    photograph(
        Path(shutil.copy(TEMPLATE, folder / "mal.xlsx")), {"Oppsett": "2026<Return><Down><Down><Down>12<Return>"}
    )

    game = begin(str(folder / "behovsindeks.xlsx"))
    play_cards(game, until_left=50)
    game.adjust("Haiti", "helse", "+3")
    game.loan("Ronny", 2000)
    game.undo(9)
    play_cards(game, until_left=24)
    typed = "ri<Tab><Tab>ug<Tab>h<Return>al<Tab>l<Tab><Tab><Tab>18000<Return>me<Tab><Tab>nep<Tab>"
    photograph(game.path, {"Behovsindeks": "", "Stilling": "", "Hurtigindeks": "", "Logg": typed})

    fbi = folder / "fbi.xlsx"
    for line in ("new --player Rikke --player Alf --player Ronny", "solve Rikke 7", "solve Alf 12", "solve Ronny 4"):
        run(["fbi", *line.split(), "-f", str(fbi)], Session())
    with editing(fbi) as book:
        row = find(book["Oppsett"], "Special Agent") + 1
        for column, value in enumerate(("Din egen grad", 10, "Fordeler og ulemper fra brettet"), 1):
            book["Oppsett"].cell(row, column, value)
    run(["sync", "-f", str(fbi)], Session())
    photograph(fbi, {"Karriere": ""})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
