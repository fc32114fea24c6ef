"""Writes the templates beside this file: blank games with no id. Run it after any change to a workbook."""

from pathlib import Path
from typing import Any

from bistand_sheet.fbi.book import FBI_BOOK
from bistand_sheet.fbi.model import blank
from bistand_sheet.game.setting_up import new_game
from bistand_sheet.spreadsheet.game_file import GameFile
from bistand_sheet.storage.contents import Contents
from bistand_sheet.storage.format import Version
from bistand_sheet.workbook.book import BISTAND_BOOK

TEMPLATES: dict[str, tuple[GameFile[Any], Contents]] = {
    "behovsindeks.xlsx": (BISTAND_BOOK, new_game(blank=True)),
    "fbi.xlsx": (FBI_BOOK, blank()),
}


def template(name: str) -> bytes:
    book, contents = TEMPLATES[name]
    contents = contents.laid_out(salt="template")
    return book.render(Version(b"", contents), contents, game="", changes=[])


if __name__ == "__main__":
    for name in TEMPLATES:
        Path(__file__).with_name(name).write_bytes(template(name))
