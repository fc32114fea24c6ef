"""FBI's own moves: a new game, cases and hands, agents and ranks."""

from collections.abc import Mapping, Sequence

from bistand_sheet.fbi.model import AGENTS, EARLY, RANKS, SETTINGS, SETUP, Fbi, FbiDraft
from bistand_sheet.fbi.rules import FIRST_RANK, MIN_AGENTS, Action, Rank
from bistand_sheet.game import shared_moves
from bistand_sheet.house_rules import understand_rules
from bistand_sheet.limits import MAX_NOTE
from bistand_sheet.storage import contents as ops
from bistand_sheet.storage.contents import Contents, Value
from bistand_sheet.text import matching
from bistand_sheet.text.errors import NotUnderstood, Refused
from bistand_sheet.text.messages import Command, tr

TWO_TO_SIX = tr("The game takes {fewest} to {most} agents.", fewest=MIN_AGENTS, most=AGENTS.slots)


def new_game(agents: Sequence[str], rules: Mapping[str, int | str], ranks_of: Fbi | None = None) -> Contents:
    if not MIN_AGENTS <= len(agents) <= AGENTS.slots:
        example = Command("fbi", "new", "--player", "Alf", "--player", "Rikke")
        raise Refused(TWO_TO_SIX, tr("For example: {example}.", example=example))
    return planned(agents, rules, ranks_of)


def planned(agents: Sequence[str], rules: Mapping[str, int | str], ranks_of: Fbi | None = None) -> Contents:
    """A new game, with however few agents."""
    contents = Contents({RANKS.cell(1): FIRST_RANK, RANKS.cell(1, "step"): 0})
    if ranks_of:
        contents.cells = {key: value for key, value in ranks_of.contents.cells.items() if key.startswith(RANKS.key)}
    contents.cells |= SETUP.rule_cells(understand_rules(rules, SETTINGS), with_defaults=True)
    for slot, name in enumerate(agents, 1):
        contents.cells[AGENTS.cell(slot)] = matching.new_name(name, agents[: slot - 1])
    return contents


def rematch(last: Fbi) -> Contents:
    """The same agents, ranks and house rules."""
    return Contents(dict(last.contents.cells))


def enter(draft: FbiDraft, action: Action, agent: str, **numbers: int) -> None:
    note = EARLY if action is Action.HAND and not draft.model.is_over else None
    shared_moves.add_entry(
        draft, {"player": draft.model.player(agent), "action": action.value, **numbers, "note": note}
    )


def solve(draft: FbiDraft, agent: str, points: str) -> None:
    enter(draft, Action.SOLVE, agent, points=matching.number(points))


def hand(draft: FbiDraft, agent: str, cases: Sequence[str]) -> None:
    """`cases` has the points of each unsolved case. A lone 0 is an empty hand."""
    points = [matching.number(case) for case in cases]
    if min(points, default=0) < 0:
        raise NotUnderstood(tr("A case has no negative points."), tr("Type the points as they stand on the cards."))
    enter(draft, Action.HAND, agent, points=sum(points), cases=0 if points == [0] else len(points))


def fix(draft: FbiDraft, nr: int, agent: str | None = None, points: str | None = None) -> None:
    line = shared_moves.standing_line(draft.model, nr)
    fields: dict[str, Value] = {}
    if agent is not None:
        fields["player"] = draft.model.player(agent)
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
    shared_moves.fix_entry(draft, line.id, fields)


def add_agent(draft: FbiDraft, name: str) -> None:
    if draft.model.is_over:
        raise Refused(tr("{agent} cannot join, as the game has ended.", agent=name))
    shared_moves.join(draft, name)


def remove_agent(draft: FbiDraft, name: str) -> None:
    name = draft.model.player(name)
    if len(draft.model.players) <= MIN_AGENTS:
        raise Refused(TWO_TO_SIX, tr("Add another agent first, or change the name."))
    shared_moves.remove_player(draft, name)


def rank_name(game: Fbi, slot: int, text: str) -> str:
    return matching.new_name(text, (rank.name for other, rank in game.ranks.items() if other != slot))


def rank_step(game: Fbi, slot: int, text: str) -> int:
    step, top = matching.number(text), game.ladder.top
    if not 0 <= step < top:
        raise Refused(tr("A rank begins below the top, on a step from 0 to {highest}.", highest=top - 1))
    for other, rank in game.ranks.items():
        if rank.step == step and other != slot:
            raise Refused(tr("{rank} begins on step {step}.", rank=rank.name, step=step), tr("Choose another."))
    return step


def rank_slot(game: Fbi, slot: int | None) -> int:
    """A rank's own, or with None a free one."""
    if slot is not None and slot not in game.typed_ranks:
        raise NotUnderstood(tr("There is no such rank."))
    if found := slot or RANKS.free_slot(game.contents):
        return found
    raise Refused(tr("The limit is {limit} ranks.", limit=RANKS.slots))


def set_rank(draft: FbiDraft, slot: int, name: str, step: int, note: str) -> None:
    rank = Rank(step, name, matching.clean(note, MAX_NOTE))
    cells = {RANKS.cell(slot, field): None if value == "" else value for field, value in rank._asdict().items()}
    draft.do(ops.set_cells(draft.contents, cells))
    draft.tell(f"Grad {name} {step}", tr("{rank} begins on step {step}.", rank=name, step=step))


def remove_rank(draft: FbiDraft, slot: int) -> None:
    name = draft.model.typed_ranks[rank_slot(draft.model, slot)]["name"]
    draft.do(ops.set_cells(draft.contents, dict.fromkeys(RANKS.cell(slot, field.key) for field in RANKS.fields)))
    draft.tell(f"Fjern {name}", tr("{name} is removed.", name=name))
