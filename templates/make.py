"""Writes behovsindeks.xlsx beside this file: a blank game with no id. Run it after any change to the workbook."""

from pathlib import Path

from bistand_sheet.game.setting_up import new_game
from bistand_sheet.storage.format import Version
from bistand_sheet.workbook.book import BISTAND_BOOK

TEMPLATE = Path(__file__).with_name("behovsindeks.xlsx")


def blank_game() -> bytes:
    contents = new_game(blank=True).laid_out(salt="template")
    return BISTAND_BOOK.render(Version(b"", contents), contents, game="", changes=[])


if __name__ == "__main__":
    TEMPLATE.write_bytes(blank_game())
