"""Writes the templates beside this file: blank games with no id. Run it after any change to a workbook."""

from pathlib import Path

from bistand_sheet.fbi.model import Fbi
from bistand_sheet.fbi.moves import planned
from bistand_sheet.game.model import Bistand
from bistand_sheet.game.setting_up import new_game
from bistand_sheet.storage.model import Version

TEMPLATES = {"behovsindeks.xlsx": (Bistand, new_game(blank=True)), "fbi.xlsx": (Fbi, planned([], {}))}


def template(name: str) -> bytes:
    kind, contents = TEMPLATES[name]
    contents = contents.laid_out(salt="template")
    version, _ = kind(contents).render(Version(b"", contents), game="", changes=[], name=name)
    return version.data


if __name__ == "__main__":
    for name in TEMPLATES:
        Path(__file__).with_name(name).write_bytes(template(name))
