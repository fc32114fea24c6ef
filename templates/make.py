"""Writes behovsindeks.xlsx beside this file: a blank game with no id. Run it after any change to the workbook."""

from pathlib import Path

from bistand_sheet.preparing import new_game
from bistand_sheet.storage.store import Saved
from bistand_sheet.workbook.format import FORMAT

TEMPLATE = Path(__file__).with_name("behovsindeks.xlsx")


def blank_game() -> bytes:
    contents = new_game(blank=True).laid_out(salt="template")
    return FORMAT.render(Saved(b"", contents), contents, game="", changes=[])


if __name__ == "__main__":
    TEMPLATE.write_bytes(blank_game())
