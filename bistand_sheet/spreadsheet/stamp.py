"""The hidden sheet `Spilldata`: which game a workbook is, and what it holds besides its cells."""

import json
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from bistand_sheet.spreadsheet.opening import Opened
from bistand_sheet.spreadsheet.package import SAVE_AS
from bistand_sheet.storage.contents import FORMAT, Value
from bistand_sheet.storage.journal import UPGRADE
from bistand_sheet.text.errors import FileTrouble, NewerFormat, WrongGame
from bistand_sheet.text.messages import Command, tr

DATA_SHEET = "Spilldata"
TITLES = {"bistand": "Bistandsspillet", "fbi": "FBI the boardgame"}
CHUNK = 8000  # a cell holds at most 32 767 characters
_OTHER_TYPES = re.compile(rb"(macroEnabled|template)\.main")  # such as .xlsm, which a write would spoil


class Stamp(NamedTuple):
    game: str
    changes: list[str]
    memo: dict[str, Any]
    seal: str
    bare: bool  # when it was sealed, the workbook held nothing but the game
    format: int = FORMAT


def read(file: Opened, kind: str, sheets: Sequence[str]) -> Stamp:
    """Check that this is a workbook of our game and format, and return its stamp."""
    alike = [sheet for sheet in sheets if any(title.startswith(sheet) for title in file.parts)]
    if DATA_SHEET not in file.parts and len(alike) < 3:
        raise FileTrouble(
            tr("{file} is someone else's workbook, not a game.", file=file.name),
            tr(
                "Name another file with --file, or take its countries into a new game with {new}.",
                new=Command("new", "--from"),
            ),
        )
    if _OTHER_TYPES.search(file.package.read("[Content_Types].xml")):
        raise FileTrouble(tr("{file} is saved with macros, or as a template.", file=file.name), SAVE_AS)
    rows = [(row.get(1), row.get(2)) for row in file.cells(DATA_SHEET, range(1, 3)).values()]
    facts: dict[Any, Any] = dict(rows)
    if (format := int(facts["format"])) > FORMAT:
        cause = tr(
            "{file} has the newer format {found}, and this bistand-sheet knows only format {known}.",
            file=file.name,
            found=format,
            known=FORMAT,
        )
        raise NewerFormat(cause, UPGRADE)
    if facts["spill"] != kind:
        found, wanted = TITLES[facts["spill"]], TITLES[kind]
        cause = tr("{file} is a game of {found}, not of {wanted}.", file=file.name, found=found, wanted=wanted)
        cure = tr("Use the commands without `fbi`.") if kind == "fbi" else tr("Use {fbi}.", fbi=Command("fbi"))
        raise WrongGame(cause, cure)
    data = json.loads("".join(str(value) for label, value in rows if label == "data"))
    if not (are_texts(data["changes"]) and are_texts(data["memo"].get("undone", []))):
        raise ValueError("an id is no text")
    game, seal = (str(facts.get(label) or "") for label in ("id", "seal"))
    return Stamp(game, list(data["changes"]), dict(data["memo"]), seal, bool(facts.get("bare")), format)


def are_texts(fact: object) -> bool:
    return isinstance(fact, list) and all(isinstance(each, str) for each in fact)


def draw(sheet: Any, kind: str, stamp: Stamp) -> None:
    text = json.dumps({"changes": stamp.changes, "memo": stamp.memo}, separators=(",", ":"))
    rows: list[tuple[str, Value]] = [("spill", kind), ("format", stamp.format), ("id", stamp.game)]
    rows += [("seal", stamp.seal), ("bare", int(stamp.bare))]
    rows += [("data", text[at : at + CHUNK]) for at in range(0, len(text), CHUNK)]
    for row, (label, value) in enumerate(rows, 1):
        sheet.cell(row, 1, label)
        sheet.cell(row, 2, value).data_type = "s" if isinstance(value, str) else "n"
