"""An FBI game and its changes, as sentences and as JSON."""

from typing import Any

from bistand_sheet.fbi.model import Line, Model
from bistand_sheet.fbi.rules import Action, Ladder
from bistand_sheet.text.messages import Command, Message, all_of, bilingual, tr, tr_n

Data = dict[str, Any]

ACTIONS = {Action.SOLVE: bilingual("solve", "løst"), Action.HAND: bilingual("hand", "hånd")}


def score_data(model: Model) -> Data:
    ladder = model.ladder
    players = {
        name: {"step": a.step, "penalty": a.penalty, "points": a.points, "unsolved": a.unsolved, "rank": a.rank.name}
        for name, a in ladder.agents().items()
    }
    return {"final": ladder.final, "ended": ladder.ended, "winners": ladder.winners, "players": players}


def rules_data(ladder: Ladder) -> Data:
    return {"top": ladder.top, "halves": ladder.halves}


def entry_data(model: Model, line: Line) -> Data:
    action, player, points, cases = line.entry
    return {
        "entry": line.nr,
        "action": ACTIONS[action] if action else None,
        "player": player,
        "points": points,
        "cases": cases,
        "before": line.result.before,
        "after": line.result.after,
        "undone": line.undone,
        "problem": model.problem(line).message if line.result.fault else None,
    }


def promotion(ladder: Ladder, line: Line) -> str | None:
    """The rank that a solved case gave, if it is a new one."""
    before, after = (ladder.rank(step or 0) for step in (line.result.before, line.result.after))
    return after.name if after != before else None


def solved(ladder: Ladder, line: Line) -> list[str]:
    agent, (_, before, after) = line.entry.player, line.result
    lines = [tr("{agent} moves from step {before} to step {after}", agent=agent, before=before, after=after)]
    if rank := promotion(ladder, line):
        note = ladder.rank(after or 0).note
        with_note = tr("{agent} is promoted to {rank}: {note}", agent=agent, rank=rank, note=note)
        lines.append(with_note if note else tr("{agent} is promoted to {rank}.", agent=agent, rank=rank))
    return [*lines, *at_the_top(ladder)]


def at_the_top(ladder: Ladder) -> list[str]:
    first = [name for name, step in ladder.steps.items() if step == ladder.top]
    return [tr("{agent} has reached the top, and the game ends.", agent=name) for name in first]


def handed_in(ladder: Ladder, name: str) -> list[str]:
    agent = ladder.agents()[name]
    line = tr_n(
        "{agent} steps back {steps} for {count} unsolved case, to {points}",
        "{agent} steps back {steps} for {count} unsolved cases, to {points}",
        count=agent.unsolved or 0,
        agent=name,
        steps=agent.penalty,
        points=agent.points,
    )
    if not agent.unsolved:
        line = tr("{agent} has no unsolved cases, and stays on step {step}", agent=name, step=agent.step)
    early = tr("The game has not ended. This hand will count then, unless you enter it again.")
    return [line] if ladder.ended else [line, early]


def what_next(model: Model) -> list[str]:
    ladder = model.ladder
    if ladder.final:
        return [the_win(ladder), *by_rank(ladder)]
    if not ladder.ended:
        return []
    missing = [name for name in ladder.steps if name not in ladder.hands]
    cause = tr_n(
        "The hand of {agents} is missing.",
        "The hands of {agents} are missing.",
        count=len(missing),
        agents=all_of(missing),
    )
    hand = Command("fbi", "hand", missing[0], tr("POINTS"))
    return [Message(cause, tr("{hand} enters one, with the points of each unsolved case, or 0.", hand=hand))]


def by_rank(ladder: Ladder) -> list[str]:
    if not ladder.other_winners:
        return []
    others = all_of(ladder.other_winners)
    return [tr("We compare steps. The rulebook can also mean ranks, and then {agents} would win.", agents=others)]


def the_win(ladder: Ladder) -> str:
    agents, winners = ladder.agents(), ladder.winners
    best = agents[winners[0]].points
    facts = {"agents": all_of(winners), "points": tr_n("{count} point", "{count} points", count=best)}
    if sum(agent.points == best for agent in agents.values()) > len(winners):
        return tr_n(
            "{agents} wins with {points}, on fewest unsolved cases.",
            "{agents} share the win with {points}, on fewest unsolved cases.",
            count=len(winners),
            **facts,
        )
    return tr_n("{agents} wins with {points}.", "{agents} share the win with {points}.", count=len(winners), **facts)
