"""From what the banker typed to a change of the log: new entries and corrections."""

from collections.abc import Sequence
from typing import NamedTuple

from bistand_sheet import matching
from bistand_sheet.errors import NotUnderstood, Refused
from bistand_sheet.limits import MAX_NOTE, MAX_RATING
from bistand_sheet.rules.entries import NEEDS_RATING, VALUE_RANGE, Action, Fault
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.storage import contents as ops
from bistand_sheet.storage.contents import Op, Value
from bistand_sheet.wording import argument, count
from bistand_sheet.workbook.layout import COUNTRIES
from bistand_sheet.workbook.position import Line, Position


class Plan(NamedTuple):
    """A change that is yet to be checked against the rules."""

    summary: str
    ops: Sequence[Op] = ()
    row: str | None = None  # the entry that it makes or corrects
    pays: bool = False  # its own entry's payout is the answer, not a difference
    afresh: bool = False  # the names in the log change, so its payouts cannot be compared


def _fields(position: Position, player: str | None, country: str | None, category: str | None) -> dict[str, Value]:
    fields: dict[str, Value] = {}
    if country is not None:
        fields["country"] = matching.country(country, position.setup.countries)
    if category is not None:
        fields["category"] = CATEGORIES[matching.category(category)]
    if player is not None:
        fields["player"] = matching.player(player, position.setup.players) if player else None
    return fields


def enter(
    position: Position,
    action: Action,
    player: str | None = None,
    country: str | None = None,
    category: str | None = None,
    value: int | str | None = None,
    note: str = "",
) -> Plan:
    fields = {"action": action.value, **_fields(position, player, country, category)}
    if action is Action.REPAY and str(value).lower() in ("all", "alt"):
        # With no debt, any amount gets the right refusal.
        value = position.replay.accounts[str(fields["player"])].debt or 1 if fields["player"] else 1
    if value is not None:
        fields["value"] = matching.number(value)
    summary = " ".join(str(field) for field in fields.values() if field is not None)
    op = ops.append({**fields, "note": matching.clean(note, MAX_NOTE)})
    return Plan(summary, [op], op["row"], pays=True)


def _is_change(value: int | str) -> bool:
    return str(value).strip().startswith(("+", "-", "\u2212"))


def adjust(position: Position, country: str, category: str, value: int | str) -> Plan:
    country, category = matching.country(country, position.setup.countries), matching.category(category)
    if _is_change(value) or position.setup.countries[country][category] is not None:
        return enter(position, Action.ADJUST if _is_change(value) else Action.SET, None, country, category, value)
    rating = matching.number(value)
    if rating > MAX_RATING:
        raise Refused(f"A rating is at most {MAX_RATING}. Type a smaller one.")
    slot = position.country_slots[country]
    name = COUNTRIES.cell(slot)
    cells = {name: position.contents.cells[name], COUNTRIES.cell(slot, category): rating}
    return Plan(f"start rating {country} {category} {rating}", [ops.set_cells(position.contents, cells)])


def _line(position: Position, nr: int) -> Line:
    if not 1 <= nr <= len(position.lines):
        entries = count(len(position.lines), "entry", "entries")
        raise NotUnderstood(f"There is no entry {nr}: the log has {entries}. `bistand-sheet log` lists them.")
    return position.lines[nr - 1]


def undo(position: Position, nr: int | None, known: set[str]) -> Plan:
    # A typed rating that this very change has taken over is not what the banker did last.
    live = [line for line in position.lines if line.counts and line.id in known]
    if nr is None and not live:
        raise Refused("There is nothing to undo. `bistand-sheet log` lists the entries.")
    line = live[-1] if nr is None else _line(position, nr)
    if line.undone:
        raise Refused(f"Entry {line.nr} is undone already. `bistand-sheet redo {line.nr}` brings it back.")
    still_undone = {other.id for other in position.lines if other.undone}
    order = [row for row in position.contents.memo.get("undone", ()) if row in still_undone]
    steps = [ops.edit(line.id, {"undone": "x"}), ops.remember({"undone": [*order, line.id]})]
    return Plan(f"undo {line.words}", steps, line.id)


def redo(position: Position, nr: int | None) -> Plan:
    undone = {line.id: line for line in position.lines if line.undone}
    if nr is None and not undone:
        raise Refused("There is nothing to redo: no entry is undone. `bistand-sheet log` lists them.")
    order = [*undone, *(row for row in position.contents.memo.get("undone", ()) if row in undone)]
    line = undone[order[-1]] if nr is None else _line(position, nr)
    if not line.undone:
        raise Refused(f"Entry {line.nr} is not undone. `bistand-sheet log` shows which are.")
    return Plan(f"redo {line.words}", [ops.edit(line.id, {"undone": None})], line.id)


def fix(
    position: Position, nr: int, player: str | None, country: str | None, category: str | None, value: int | str | None
) -> Plan:
    line = _line(position, nr)
    action = line.entry.action
    if line.undone:
        raise Refused(f"Entry {nr} is undone. Bring it back first, with `bistand-sheet redo {nr}`.")
    fields = _fields(position, player, country, category)
    if action and action not in NEEDS_RATING and (country or category):
        raise NotUnderstood(f"Entry {nr} is {action}, which has no country or category. Undo it instead.")
    if value is not None:
        if action not in VALUE_RANGE:
            who = argument(line.entry.player or "PLAYER")
            raise NotUnderstood(f"Entry {nr} has no value. To pay more or less, use `bistand-sheet award {who} N`.")
        fields["value"] = matching.number(value)
        if action is Action.SET and _is_change(value):
            fields["action"] = Action.ADJUST.value
    if not fields:
        raise NotUnderstood(f"Say what to change in entry {nr}: --player, --country, --category or --value.")
    return Plan(f"fix {line.words}", [ops.edit(line.id, fields)], line.id)


def judge(before: Position, after: Position, plan: Plan) -> None:
    """Refuse a change whose own entry is illegal, or that would void another."""
    counted = {line.id for line in before.lines if line.counts}
    void = [line for line in after.lines if line.result.fault]
    for line in void:
        if line.id == plan.row:
            _, cause, cure = after.reason(line)
            raise Refused(f"{cause} {cure}".strip())
    for line in void:
        if line.id in counted:
            cause = after.reason(line).cause
            if line.result.fault is Fault.OVER and after.replay.last_debtor:
                cause = f"{after.replay.last_debtor} would be out for an unpaid loan, and the game over."
            raise Refused(
                f"That would void entry {line.nr} ({line.words}): {cause} "
                f"Change that entry first, or `bistand-sheet undo {line.nr}`."
            )
