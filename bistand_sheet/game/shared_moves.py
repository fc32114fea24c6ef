"""The moves that are the same in either game: a new entry, undo and redo, the players and the house rules."""

from collections.abc import Mapping
from typing import Any

from bistand_sheet.house_rules import understand_rules
from bistand_sheet.limits import MAX_PLAYERS
from bistand_sheet.spreadsheet.game_file import GameFile
from bistand_sheet.storage import contents as ops
from bistand_sheet.storage.contents import ROW, Contents, Fields, Value
from bistand_sheet.storage.draft import Draft
from bistand_sheet.storage.model import Line
from bistand_sheet.text import matching
from bistand_sheet.text.errors import NotUnderstood, Refused
from bistand_sheet.text.messages import Message, joined, spaced, tr, tr_n
from bistand_sheet.workbook.replayed import NOT_CHOSEN

# The log


def _see_log(game: GameFile) -> str:
    return tr("{log} lists the entries.", log=game.command("log"))


def line(game: GameFile, nr: int) -> Line[Any, Any]:
    if not 1 <= nr <= len(game.lines):
        missing = tr_n(
            "There is no entry {nr}: the log has {count} entry.",
            "There is no entry {nr}: the log has {count} entries.",
            count=len(game.lines),
            nr=nr,
        )
        raise NotUnderstood(missing, _see_log(game))
    return game.lines[nr - 1]


def standing_line(game: GameFile, nr: int) -> Line[Any, Any]:
    """The entry with this number, which must not be undone."""
    found = line(game, nr)
    if found.undone:
        cure = tr("{redo} brings it back.", redo=game.command("redo", nr))
        raise Refused(tr("Entry {nr} is undone.", nr=nr), cure)
    return found


def add_entry(draft: Draft[Any], fields: Fields, before: int | None = None) -> None:
    """Last in the log, or in front of the entry with the number `before`."""
    typed = _last_typed(draft)
    if typed and typed.entry == draft.model.entry_in(fields, draft.contents):
        if fields.get("note") and "note" not in typed.fields:
            draft.note(ops.edit(typed.id, {"note": fields["note"]}))
        draft.note(ops.append(fields) | {"row": typed.id})  # for a version of the file that lacks the typed row
        once = tr("That was typed in Logg already, so it counts once.")
        cures = tr("Hand over any payout only once."), tr("If it should count twice, enter it again.")
        draft.tell(typed.words, Message(once, *cures), kind="typed", row=typed.id)
        return
    op = ops.append(fields, None if before is None else line(draft.model, before).id)
    draft.do(op, row=op["row"])
    words = draft.model.line(op["row"]).words
    if before is None:
        draft.tell(words, kind="entered", row=op["row"])
    else:
        draft.tell(words, tr("The entries after it have moved down by one number."), kind="late", row=op["row"])


def _last_typed(draft: Draft[Any]) -> Line[Any, Any] | None:
    """The last entry that was typed in the workbook, if the banker has heard nothing of it here."""
    if draft.shows_typed_rows or draft.done:
        return None
    as_read = draft.as_read
    typed = [line for line in as_read.lines if line.counts and ROW + line.id not in as_read.contents.memo]
    return typed[-1] if typed else None


def undo(draft: Draft[Any], nr: int | None = None) -> None:
    if nr is None:
        # Of the log as it was read: typed ratings that are being taken over are not what the banker did last.
        nr = max((line.nr for line in draft.as_read.lines if line.counts), default=None)
    if nr is None:
        raise Refused(tr("There is nothing to undo."), _see_log(draft.model))
    row = standing_line(draft.model, nr).id
    draft.do(*ops.strike_out(draft.contents, row), row=row)
    draft.tell_correction("Angre", row)


def redo(draft: Draft[Any], nr: int | None = None) -> None:
    game = draft.model
    undone = {line.id: line for line in game.lines if line.undone}
    if nr is None and not undone:
        raise Refused(tr("There is nothing to redo: no entry is undone."), _see_log(game))
    order = [*undone, *(row for row in draft.contents.memo.get("undone", ()) if row in undone)]
    chosen = undone[order[-1]] if nr is None else line(game, nr)
    if not chosen.undone:
        raise Refused(tr("Entry {nr} is not undone.", nr=chosen.nr), _see_log(game))
    draft.do(ops.edit(chosen.id, {"undone": None}), row=chosen.id)
    draft.tell_correction("Gjenta", chosen.id)


def fix_entry(draft: Draft[Any], row: str, fields: Fields) -> None:
    draft.do(ops.edit(row, fields), row=row)
    draft.tell_correction("Rett", row)


# The set-up


def set_in_row(contents: Contents, cell: str, value: Value) -> ops.Op:
    """The row's name is among the cells, so that a waiting change cannot land on another country or player."""
    name = cell.rpartition(".")[0] + ".name"
    return ops.set_cells(contents, {name: contents.cells[name], cell: value})


def join(draft: Draft[Any], name: str) -> str:
    """Seat a new player after the others. Returns the name as it is stored."""
    game = draft.model
    name = matching.new_name(name, game.player_slots)
    used = game.SEATS.used(draft.contents)
    free = [slot for slot in range(1, MAX_PLAYERS + 1) if slot not in used]
    if not free:
        cure = tr("{remove} frees a seat.", remove=game.command("player", tr("NAME"), "--remove"))
        raise Refused(tr("The limit is {limit} players.", limit=MAX_PLAYERS), cure)
    slot = next((slot for slot in free if slot > max(used, default=0)), free[0])
    draft.do(ops.set_cells(draft.contents, {game.SEATS.cell(slot): name}))
    draft.tell(f"Ny spiller {name}", tr("{player} joins.", player=name), player=name)
    return name


def rename_player(draft: Draft[Any], name: str, new_name: str) -> str:
    """In the log too. Returns the new name as it is stored."""
    game = draft.model
    old = game.player(name)
    new = matching.new_name(new_name, (other for other in game.player_slots if other != old))
    draft.do(ops.set_cells(draft.contents, {game.SEATS.cell(game.player_slots[old]): new}, ("player", old, new)))
    draft.tell(f"{old} heter {new}", tr("{old} is now {new}.", old=old, new=new), player=new)
    return new


def remove_player(draft: Draft[Any], name: str, *cures: str) -> None:
    game = draft.model
    name = game.player(name)
    refuse_if_in_the_log(game, "player", name, *cures)
    cells = (game.SEATS.cell(game.player_slots[name], field.key) for field in game.SEATS.fields)
    draft.do(ops.set_cells(draft.contents, dict.fromkeys(cells)))
    draft.tell(f"Fjern {name}", tr("{name} is removed.", name=name), removed=name, player=name)


def refuse_if_in_the_log(game: GameFile, field: str, name: str, *cures: str) -> None:
    for each in game.lines:
        if each.counts and getattr(each.entry, field) == name:
            cause = tr("{name} is in entry {nr} ({entry}).", name=name, nr=each.nr, entry=each.words)
            raise Refused(cause, tr("Undo or fix such entries first."), *cures)


def set_rules(draft: Draft[Any], rules: Mapping[str, int | str]) -> None:
    sheet = draft.model.SETUP
    values = understand_rules(rules, sheet.rules)
    draft.do(*(ops.set_cells(draft.contents, sheet.rule_cells({key: value})) for key, value in values.items()))
    if draft.contents.memo.get(NOT_CHOSEN) in values:
        draft.note(ops.remember({NOT_CHOSEN: None}))
    for key, value in values.items():
        setting = sheet.rules[key]
        shown = spaced(value) if isinstance(value, int) else setting.labels[value]
        draft.tell(f"{setting.title}={value}", joined((setting.label, shown), ": "), rules=draft.model.house_rules)
