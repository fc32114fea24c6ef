"""From what the banker typed to a change of the log: new entries and corrections."""

from collections.abc import Iterable

from bistand_sheet.game import shared_moves
from bistand_sheet.game.model import Bistand, BistandDraft
from bistand_sheet.game.setting_up import rate
from bistand_sheet.limits import MAX_NOTE
from bistand_sheet.rules import naming
from bistand_sheet.rules.entries import NEEDS_RATING, VALUE_RANGE, Action
from bistand_sheet.rules.replay import Replay
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.storage.contents import Value
from bistand_sheet.text import matching
from bistand_sheet.text.errors import NotUnderstood
from bistand_sheet.text.messages import Command, tr

EVERYTHING = ("all", "alt")


def _fields(model: Bistand, player: str | None, country: str | None, category: str | None) -> dict[str, Value]:
    fields: dict[str, Value] = {}
    if country is not None:
        fields["country"] = naming.country(country, model.setup.countries)
    if category is not None:
        fields["category"] = CATEGORIES[naming.category(category)]
    if player is not None:
        fields["player"] = naming.player(player, model.setup.players) if player else None
    return fields


def enter(
    draft: BistandDraft,
    action: Action,
    player: str | None = None,
    country: str | None = None,
    category: str | None = None,
    value: int | str | None = None,
    note: str = "",
    before: int | None = None,
) -> None:
    fields = {"action": action.value, **_fields(draft.model, player, country, category)}
    if action is Action.REPAY and str(value).lower() in EVERYTHING:
        value = max(1, _debt(draft.model, fields["player"], before))  # with no debt, 1 gets the right refusal
    if value is not None:
        fields["value"] = matching.number(value)
    shared_moves.add_entry(draft, {**fields, "note": matching.clean(note, MAX_NOTE)}, before)


def bell(draft: BistandDraft, repaying: Iterable[str]) -> None:
    """A finish, after these players have repaid all. The house rule `debt_at_finish` deals with other debtors."""
    for player in repaying:
        enter(draft, Action.REPAY, player, value=EVERYTHING[0])
    enter(draft, Action.FINISH)


def _debt(model: Bistand, player: Value, before: int | None) -> int:
    """What a player owes in front of the entry with that number, or else now."""
    replay = Replay(model.setup)
    for line in model.lines[: None if before is None else before - 1]:
        if line.counts:
            replay.enter(line.entry)
    return replay.accounts[str(player)].debt if player else 0


def _is_change(value: int | str) -> bool:
    return str(value).strip().startswith(("+", "-", "\u2212"))


def adjust(draft: BistandDraft, country: str, category: str, value: int | str, before: int | None = None) -> None:
    countries = draft.model.start_ratings
    country, category = naming.country(country, countries), naming.category(category)
    if _is_change(value) or countries[country][category] is not None:
        action = Action.ADJUST if _is_change(value) else Action.SET
        enter(draft, action, None, country, category, value, before=before)
    else:
        rate(draft, country, category, matching.rating(value))


def fix(
    draft: BistandDraft,
    nr: int,
    player: str | None = None,
    country: str | None = None,
    category: str | None = None,
    value: int | str | None = None,
) -> None:
    line = shared_moves.standing_line(draft.model, nr)
    action = line.entry.action
    fields = _fields(draft.model, player, country, category)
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
    shared_moves.fix_entry(draft, line.id, fields)
