"""Formats 1 and 2 of both games, turned into today's as they are read. No other module knows how they differ.

A stored game keeps its ratings, payouts and winner. `docs/format.md` lists the differences.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import Any

from bistand_sheet.limits import MAX_COUNTRIES
from bistand_sheet.rules.entries import DOLLARS, Action
from bistand_sheet.rules.replay import Replay
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.spreadsheet import typed_cells
from bistand_sheet.spreadsheet.cell_reader import CellReader
from bistand_sheet.spreadsheet.setupsheet import DICE, SHEET, SetupSheet, labelled_rules
from bistand_sheet.storage.contents import FORMAT, ROW, Contents, Fields, Op, Row
from bistand_sheet.workbook import dice
from bistand_sheet.workbook.layout import COUNTRIES, SETUP
from bistand_sheet.workbook.replayed import NOT_CHOSEN, ReplayedGame
from bistand_sheet.workbook.setup import Seating

NEW_RULE = "debt_at_finish"
SHORT_NAME = "Talte ikke: navnet var forkortet"


def read_rules(setup: SetupSheet, file: CellReader, contents: Contents) -> None:
    """Read the house rules of an old file again. They go by their English keys, and in format 2 by either name."""
    if contents.format == FORMAT:
        return
    rows = file.cells(SHEET, range(1, 3))
    keys = [key for key in setup.rules if key != NEW_RULE]
    found = labelled_rules(rows, {key: key for key in keys})
    if contents.format == 2:
        found = labelled_rules(rows, {key: setup.rules[key].title for key in keys}) | found
    for key in setup.rules:
        contents.cells.pop(f"rule.{key}", None)
        contents.places.pop(f"rule.{key}", None)
    setup.read_rules(rows, found, contents)
    if contents.format == 1:
        contents.cells.pop(DICE, None)
        contents.cells |= {f"rule.{key}": rows[row][2] for key, row in found.items() if 2 in rows[row]}


def upgrade_record(record: dict[str, Any]) -> dict[str, Any]:
    """A record of the journal, as today's. Its operations are left to `upgrade_bistand` and `upgrade_fbi`."""
    if record["format"] >= FORMAT:
        return record
    if "written" in record:  # it does not say which version that made
        return record | {"seen": ["", record["game"]]}
    record["is_over"] = any(op["op"] == "memo" and op["set"].get("phase") == "over" for op in record["ops"])
    if record["summary"] == "Fra arket":
        record["summary"] = ""
    if record["summary"] == "a new game":  # in format 1 a rematch keeps the id
        record["follows"] = record["game"]
    return record


def upgrade_fbi(setup: SetupSheet, stored: Contents, waiting: Sequence[Op]) -> tuple[Contents, list[Op]]:
    """As `Model.upgraded`."""
    contents, dropped = _caught_up(setup, stored, waiting)
    if contents.format < FORMAT:  # it did not note which rows it had seen
        contents.memo |= {ROW + row.id: "?" for row in contents.rows if row.fields}
    contents.format = FORMAT
    return contents, dropped


def upgrade_bistand(stored: Contents, waiting: Sequence[Op], was_unfinished: bool = False) -> tuple[Contents, list[Op]]:
    """As `Model.upgraded`."""
    contents, dropped = _caught_up(SETUP, stored, waiting)
    if contents.format == FORMAT:
        return contents, dropped
    contents.cells[f"rule.{NEW_RULE}"] = "stands"  # which is how every old game was played
    if contents.format == 1:
        _void_short_names(contents)
        _convert_memo(contents)
    contents.memo |= contents.memo.pop("told", {})
    _store_rolls(contents)
    _keep_debts_only_if_finished(contents, was_unfinished)
    contents.format = FORMAT
    return contents, dropped


def _caught_up(setup: SetupSheet, stored: Contents, waiting: Sequence[Op]) -> tuple[Contents, list[Op]]:
    """In format 1 an edit applies to whatever its row holds, and a replacement does not state its format."""
    contents, dropped = stored.copy(), []
    for op in waiting:
        contents.typed_too.clear()
        if not contents.apply({"format": 1} | contents.stamped(op) | op):
            dropped.append(op)
    if contents.format == 1:
        _make_marks_plain(contents)
        _clear_norwegian_choices(setup, contents)
    return contents, dropped


def _make_marks_plain(contents: Contents) -> None:
    """In format 1 any text in Angret is a mark, also 0."""
    for at, row in enumerate(contents.rows):
        mark = row.fields.get("undone")
        if mark is not False and typed_cells.text(mark) and not typed_cells.marked(mark):
            contents.rows[at] = Row(row.id, {**row.fields, "undone": "x"})


def _clear_norwegian_choices(setup: SetupSheet, contents: Contents) -> None:
    """In format 1 they mean nothing."""
    for key, setting in setup.rules.items():
        if typed_cells.key(contents.cells.get(f"rule.{key}")) in setting.choices.values():
            del contents.cells[f"rule.{key}"]


class _FullNamesOnly(ReplayedGame):
    def meanings(self, fields: Fields) -> dict[str, str | None]:
        meanings = super().meanings(fields).items()
        return {field: None if typed_cells.is_short(fields.get(field), meant) else meant for field, meant in meanings}


def _void_short_names(contents: Contents) -> None:
    """In format 1 a name counts only in full. A cell or row that would begin to count is cleared or struck out."""
    for cell in Seating(contents).short:
        del contents.cells[cell]
    then, now = _FullNamesOnly(contents), ReplayedGame(contents)
    replay = Replay(then.setup)
    for was, line in zip(then.lines, now.lines, strict=True):
        if was.counts:
            replay.enter(was.entry)
        elif not was.undone and not replay.refusal(line.entry):
            contents.rows[line.at] = Row(line.id, {"note": SHORT_NAME, **line.fields, "undone": "x"})


def _convert_memo(contents: Contents) -> None:
    """Format 1 has `[player, certificates, words]` for each row. It has no dollars, so the log's are taken as told."""
    told = {row: fact for row, fact in contents.memo.items() if _is_told_row(fact)}
    contents.memo = {key: fact for key, fact in contents.memo.items() if key not in told}
    if "told" in contents.memo or not told:
        return
    model = ReplayedGame(contents)
    lines = {line.id: line for line in model.lines}
    certificates, dollars = Counter[str](), Counter[str]()
    for row in sorted(told, key=lambda row: lines[row].nr if row in lines else 0):
        player, paid, words = told[row]
        certificates[player or ""] += paid
        contents.memo[f"row:{row}"] = words
        if line := lines.get(row):
            if line.counts and line.entry.action in DOLLARS:
                dollars[line.entry.player or ""] += DOLLARS[line.entry.action] * (line.entry.value or 0)
            if line.entry.action is Action.COUNT:
                contents.memo[f"count:{row}"] = dict(certificates)
    accounts = {"certificates": dict(certificates), "dollars": dict(dollars), "payouts": dict(certificates)}
    contents.memo["told"] = {"seats": model.player_slots, **accounts}


def _is_told_row(fact: Any) -> bool:
    match fact:
        case [str() | None, int(), str()]:
            return True
    return False


def _store_rolls(contents: Contents) -> None:
    """In format 2 Lykketall rolls row by row. Those rolls are typed in, and the number is cleared."""
    seating = Seating(contents)
    if seating.lucky is None:
        return
    places = product(range(1, MAX_COUNTRIES + 1), CATEGORIES)
    for (slot, category), roll in zip(places, dice.throws(dice.seed(seating.lucky)), strict=False):
        if COUNTRIES.cell(slot, category) in seating.rolled:
            contents.cells[COUNTRIES.cell(slot, category)] = roll
    del contents.cells[DICE]


def _keep_debts_only_if_finished(contents: Contents, was_unfinished: bool) -> None:
    """A game that was finished with a debt keeps `stands`. Any other gets today's default."""
    by_default = contents.copy()
    by_default.cells[f"rule.{NEW_RULE}"] = "out"
    if was_unfinished or ReplayedGame(by_default).replay.accounts == ReplayedGame(contents).replay.accounts:
        contents.cells = by_default.cells
    else:
        contents.memo[NOT_CHOSEN] = NEW_RULE
