"""From what the banker typed to a change of the log: new entries and corrections."""

from collections.abc import Iterable

from bistand_sheet.game.correcting import Corrections
from bistand_sheet.game.done import Corrected, Entered
from bistand_sheet.game.setting_up import start_rating
from bistand_sheet.limits import MAX_NOTE
from bistand_sheet.rules import naming
from bistand_sheet.rules.entries import NEEDS_RATING, VALUE_RANGE, Action, Fault
from bistand_sheet.rules.replay import Replay
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.storage import contents as ops
from bistand_sheet.storage.contents import Value
from bistand_sheet.storage.planning import Plan, Planner, planner
from bistand_sheet.text import matching
from bistand_sheet.text.errors import NotUnderstood, Refused
from bistand_sheet.text.messages import Command, tr
from bistand_sheet.workbook.model import Line, Model

EVERYTHING = ("all", "alt")
_CORRECTIONS = Corrections()
undo, redo = _CORRECTIONS.undo, _CORRECTIONS.redo


def _fields(model: Model, player: str | None, country: str | None, category: str | None) -> dict[str, Value]:
    fields: dict[str, Value] = {}
    if country is not None:
        fields["country"] = naming.country(country, model.setup.countries)
    if category is not None:
        fields["category"] = CATEGORIES[naming.category(category)]
    if player is not None:
        fields["player"] = naming.player(player, model.setup.players) if player else None
    return fields


def _enter(
    model: Model,
    action: Action,
    player: str | None = None,
    country: str | None = None,
    category: str | None = None,
    value: int | str | None = None,
    note: str = "",
    before: int | None = None,
) -> Plan:
    fields = {"action": action.value, **_fields(model, player, country, category)}
    following = None if before is None else _CORRECTIONS.line(model.lines, before)
    if action is Action.REPAY and str(value).lower() in EVERYTHING:
        value = max(1, _debt(model, fields["player"], following))  # with no debt, 1 gets the right refusal
    if value is not None:
        fields["value"] = matching.number(value)
    op = ops.append({**fields, "note": matching.clean(note, MAX_NOTE)}, following.id if following else None)
    return Plan("", Entered(late=following is not None), [op], op["row"])


enter = planner(_enter)


def bell(repaying: Iterable[str]) -> list[Planner[Model]]:
    """A finish, after these players have repaid all. The house rule `debt_at_finish` deals with other debtors."""
    return [*(enter(Action.REPAY, player, value=EVERYTHING[0]) for player in repaying), enter(Action.FINISH)]


def _debt(model: Model, player: Value, following: Line | None) -> int:
    """What a player owes in front of an entry, or else now."""
    replay = Replay(model.setup)
    for line in model.lines[: following.nr - 1 if following else None]:
        if line.counts:
            replay.enter(line.entry)
    return replay.accounts[str(player)].debt if player else 0


def _is_change(value: int | str) -> bool:
    return str(value).strip().startswith(("+", "-", "\u2212"))


@planner
def adjust(model: Model, country: str, category: str, value: int | str, before: int | None = None) -> Plan:
    country, category = naming.country(country, model.setup.countries), naming.category(category)
    if _is_change(value) or model.setup.countries[country][category] is not None:
        action = Action.ADJUST if _is_change(value) else Action.SET
        return _enter(model, action, None, country, category, value, before=before)
    return start_rating(model, country, category, matching.rating(value))


@planner
def fix(
    model: Model,
    nr: int,
    player: str | None = None,
    country: str | None = None,
    category: str | None = None,
    value: int | str | None = None,
) -> Plan:
    line = _CORRECTIONS.standing_line(model.lines, nr)
    action = line.entry.action
    fields = _fields(model, player, country, category)
    if action and action not in NEEDS_RATING and (country or category):
        unplaced = tr("Entry {nr} is {action}, which has no country or category.", nr=nr, action=action)
        raise NotUnderstood(unplaced, tr("Undo it instead."))
    if value is not None:
        if action not in VALUE_RANGE:
            award = Command("award", line.entry.player or tr("PLAYER"), "N")
            raise NotUnderstood(
                tr("Entry {nr} has no value.", nr=nr), tr("To pay more or less, use {award}.", award=award)
            )
        fields["value"] = matching.number(value)
        if action is Action.SET and _is_change(value):
            fields["action"] = Action.ADJUST.value
    if not fields:
        example = tr("For example: {example}.", example=Command("fix", nr, "--player", tr("NAME")))
        raise NotUnderstood(
            tr("Say what to change in entry {nr}: the player, country, category or value.", nr=nr), example
        )
    return Plan("Rett", Corrected("fix"), [ops.edit(line.id, fields)], line.id)


def judge(before: Model, after: Model, plan: Plan) -> None:
    """Refuse a change whose own entry is illegal, or that would void another."""
    counted = {line.id: line for line in before.lines if line.counts}
    void = [line for line in after.lines if line.result.fault]
    for line in void:
        if line.id == plan.row:
            _, cause, cures = after.reason(line)
            raise Refused(cause, *cures)
    for line in void:
        if as_it_was := counted.get(line.id):
            cause = after.reason(line).cause
            if line.result.fault is Fault.OVER and after.replay.last_debtor:
                cause = tr(
                    "{player} would be out for an unpaid loan, and the game over.", player=after.replay.last_debtor
                )
            raise _CORRECTIONS.would_void(as_it_was, cause)
