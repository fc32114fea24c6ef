"""From what the banker typed to a change: a new game, entries, corrections, agents and house rules."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bistand_sheet.fbi.model import AGENTS, RANKS, SETTINGS, SETUP, Model, blank
from bistand_sheet.fbi.rules import MAX_POINTS, MIN_AGENTS, Action, Rank
from bistand_sheet.game.correcting import Corrections
from bistand_sheet.game.done import Corrected, Entered, PlayerSet, RulesSet
from bistand_sheet.house_rules import understand_rules
from bistand_sheet.limits import MAX_NOTE
from bistand_sheet.storage import contents as ops
from bistand_sheet.storage.contents import Contents, Value
from bistand_sheet.storage.planning import Plan, planner
from bistand_sheet.text import matching
from bistand_sheet.text.errors import NotUnderstood, Refused
from bistand_sheet.text.messages import Command, tr

LOG = Corrections("fbi")
undo, redo = LOG.undo, LOG.redo
TWO_TO_SIX = tr("The game takes {fewest} to {most} agents.", fewest=MIN_AGENTS, most=AGENTS.slots)


class RankSet(NamedTuple):
    """What a plan did. `step` is None for a rank that is removed."""

    name: str
    step: int | None


def new_game(agents: Sequence[str], rules: Mapping[str, int | str], ranks_of: Model | None = None) -> Contents:
    if not MIN_AGENTS <= len(agents) <= AGENTS.slots:
        example = Command("fbi", "new", "--player", "Alf", "--player", "Rikke")
        raise Refused(TWO_TO_SIX, tr("For example: {example}.", example=example))
    contents = blank()
    if ranks_of:
        contents.cells = {key: value for key, value in ranks_of.contents.cells.items() if key.startswith(RANKS.key)}
    contents.cells |= SETUP.rule_cells(understand_rules(rules, SETTINGS), with_defaults=True)
    for slot, name in enumerate(agents, 1):
        contents.cells[AGENTS.cell(slot)] = matching.new_name(name, agents[: slot - 1])
    return contents


def rematch(last: Model) -> Contents:
    """The same agents, ranks and house rules."""
    return Contents(dict(last.contents.cells))


def _agent(model: Model, text: str) -> str:
    return matching.match(text, model.slots, tr("There is no agent '{text}'.", text=text))


# Entries


def _enter(model: Model, action: Action, agent: str, **numbers: int) -> Plan:
    op = ops.append({"player": _agent(model, agent), "action": action.value, **numbers})
    return Plan("", Entered(late=False), [op], op["row"])


@planner
def solve(model: Model, agent: str, points: str) -> Plan:
    return _enter(model, Action.SOLVE, agent, points=matching.number(points))


@planner
def hand(model: Model, agent: str, cases: Sequence[str]) -> Plan:
    """`cases` has the points of each unsolved case. A lone 0 is an empty hand."""
    points = [matching.number(case) for case in cases]
    if min(points, default=0) < 0:
        raise NotUnderstood(tr("A case has no negative points."), tr("Type the points as they stand on the cards."))
    if points == [0]:
        points = []
    return _enter(model, Action.HAND, agent, points=sum(points), cases=len(points))


def hand_number(text: str, if_empty: str) -> int:
    """The number of cases in a hand, or their points."""
    if not text.strip():
        raise NotUnderstood(if_empty)
    number = matching.number(text)
    if not 0 <= number <= MAX_POINTS:
        raise Refused(tr("Type a whole number from 0 to {highest:,}.", highest=MAX_POINTS))
    return number


@planner
def counted_hand(model: Model, agent: str, cases: int, points: int) -> Plan:
    return _enter(model, Action.HAND, agent, points=points, cases=cases)


@planner
def fix(model: Model, nr: int, agent: str | None = None, points: str | None = None) -> Plan:
    line = LOG.standing_line(model.lines, nr)
    fields: dict[str, Value] = {}
    if agent is not None:
        fields["player"] = _agent(model, agent)
    if points is not None:
        if line.entry.action is Action.HAND:
            again = Command("fbi", "hand", line.entry.player or tr("PLAYER"), tr("POINTS..."))
            cause = tr("Entry {nr} is a hand, and a hand is corrected by entering it again.", nr=nr)
            raise NotUnderstood(cause, tr("For example: {example}.", example=again))
        fields["points"] = matching.number(points)
    if not fields:
        example = Command("fbi", "fix", nr, "--points", "N")
        cause = tr("Say what to change in entry {nr}: the agent or the points.", nr=nr)
        raise NotUnderstood(cause, tr("For example: {example}.", example=example))
    return Plan("Rett", Corrected("fix"), [ops.edit(line.id, fields)], line.id)


# Set-up


@planner
def add_agent(model: Model, name: str) -> Plan:
    name = matching.new_name(name, model.slots)
    if model.ladder.ended:
        raise Refused(tr("{agent} cannot join, as the game has ended.", agent=name))
    slot = AGENTS.free_slot(model.contents)
    if slot is None:
        raise Refused(TWO_TO_SIX, tr("{remove} frees a seat.", remove=Command("fbi", "player", tr("NAME"), "--remove")))
    return Plan(f"Ny agent {name}", PlayerSet(None, name), [ops.set_cells(model.contents, {AGENTS.cell(slot): name})])


@planner
def rename_agent(model: Model, name: str, new_name: str) -> Plan:
    old = _agent(model, name)
    new = matching.new_name(new_name, (other for other in model.slots if other != old))
    op = ops.set_cells(model.contents, {AGENTS.cell(model.slots[old]): new}, ("player", old, new))
    return Plan(f"{old} heter {new}", PlayerSet(old, new), [op])


@planner
def remove_agent(model: Model, name: str) -> Plan:
    name = _agent(model, name)
    if len(model.slots) <= MIN_AGENTS:
        raise Refused(TWO_TO_SIX, tr("Add another agent first, or change the name."))
    for line in model.lines:
        if line.counts and line.entry.player == name:
            cause = tr("{name} is in entry {nr} ({entry}).", name=name, nr=line.nr, entry=line.words)
            raise Refused(cause, tr("Undo or fix such entries first."))
    op = ops.set_cells(model.contents, {AGENTS.cell(model.slots[name]): None})
    return Plan(f"Fjern {name}", PlayerSet(name, None), [op])


def rank_name(model: Model, slot: int | None, text: str) -> str:
    """`slot` is the rank's own, or None for a new one."""
    return matching.new_name(text, (rank.name for other, rank in model.ranks.items() if other != slot))


def rank_step(model: Model, slot: int | None, text: str) -> int:
    step, top = matching.number(text), model.ladder.top
    if not 0 <= step < top:
        raise Refused(tr("A rank begins below the top, on a step from 0 to {highest}.", highest=top - 1))
    for other, rank in model.ranks.items():
        if rank.step == step and other != slot:
            raise Refused(tr("{rank} begins on step {step}.", rank=rank.name, step=step), tr("Choose another."))
    return step


@planner
def set_rank(model: Model, slot: int | None, name: str, step: str, note: str) -> Plan:
    """Change the rank in a slot, or with None add one."""
    slot = RANKS.free_slot(model.contents) if slot is None else _rank_slot(model, slot)
    if slot is None:
        raise Refused(tr("The limit is {limit} ranks.", limit=RANKS.slots))
    rank = Rank(rank_step(model, slot, step), rank_name(model, slot, name), matching.clean(note, MAX_NOTE))
    cells = {RANKS.cell(slot, field): None if value == "" else value for field, value in rank._asdict().items()}
    return Plan(f"Grad {rank.name} {rank.step}", RankSet(rank.name, rank.step), [ops.set_cells(model.contents, cells)])


@planner
def remove_rank(model: Model, slot: int) -> Plan:
    name = model.typed_ranks[_rank_slot(model, slot)]["name"]
    cells = dict.fromkeys(RANKS.cell(slot, field.key) for field in RANKS.fields)
    return Plan(f"Fjern {name}", RankSet(name, None), [ops.set_cells(model.contents, cells)])


def _rank_slot(model: Model, slot: int) -> int:
    if slot not in model.typed_ranks:
        raise NotUnderstood(tr("There is no such rank."))
    return slot


@planner
def set_rules(model: Model, rules: Mapping[str, int | str]) -> Plan:
    values = understand_rules(rules, SETTINGS)
    summary = "Husregler " + " ".join(f"{SETTINGS[key].title}={value}" for key, value in values.items())
    return Plan(summary, RulesSet(tuple(values)), [ops.set_cells(model.contents, SETUP.rule_cells(values))])


def judge(before: Model, after: Model, plan: Plan) -> None:
    """Refuse a change whose own entry is illegal, or that would void another."""
    void = {line.id: line for line in after.lines if line.result.fault}
    if plan.row in void:
        raise Refused(after.problem(void[plan.row]).message)
    for line in before.lines:
        if line.counts and line.id in void:
            raise LOG.would_void(line, tr("The game would have ended before it."))
