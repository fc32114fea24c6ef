"""The games that a workbook can hold, by their word in `Spilldata`."""

from typing import NamedTuple

from bistand_sheet.text.messages import Command, tr


class Title(NamedTuple):
    name: str
    start_command: Command
    commands: str  # a cure for having tried those of the other game


TITLES = {
    "bistand": Title("Bistandsspillet", Command("new"), tr("Use the commands without `fbi`.")),
    "fbi": Title("FBI the boardgame", Command("fbi", "new"), tr("Use {fbi}.", fbi=Command("fbi"))),
}
