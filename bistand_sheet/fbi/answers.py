"""An FBI game and its changes, as sentences and as JSON."""

from typing import Any

from bistand_sheet.answers import changes
from bistand_sheet.fbi.game import Did, FbiOutcome, GameEnds
from bistand_sheet.fbi.model import SETTINGS, Line, Model
from bistand_sheet.fbi.moves import RankSet
from bistand_sheet.fbi.rules import Action, Ladder
from bistand_sheet.game import done
from bistand_sheet.storage.planning import Backup, Started, TakenBack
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
    entry = line.entry
    return {
        "entry": line.nr,
        "action": ACTIONS[entry.action] if entry.action else None,
        "player": entry.player,
        "points": entry.points,
        "cases": entry.cases,
        "before": line.result.before,
        "after": line.result.after,
        "undone": line.undone,
        "problem": model.problem(line).message if line.result.fault else None,
    }


def change_data(outcome: FbiOutcome) -> Data:
    model, line = outcome.state.model, outcome.line
    facts: Data = {"entry": line.nr, "player": line.entry.player} if line else {}
    match outcome.done:
        case done.Entered() if line and line.entry.action is Action.SOLVE:
            facts |= {"before": line.result.before, "after": line.result.after}
            facts["promotion"] = promotion(model.ladder, line)
        case done.Corrected():
            facts["moves"] = {name: {"before": was, "after": now} for name, (was, now) in _moved(outcome).items()}
        case done.RulesSet():
            facts["rules"] = rules_data(model.ladder)
        case done.PlayerSet(was, name):
            facts["player"] = name or was
    return facts | score_data(model)


def promotion(ladder: Ladder, line: Line) -> str | None:
    """The rank that a solved case gave, if it is a new one."""
    before, after = (ladder.rank(step or 0) for step in (line.result.before, line.result.after))
    return after.name if after != before else None


# What a change did


def sentences(outcome: FbiOutcome) -> list[str]:
    """The whole answer. The first line is what must be done at the table, if anything must."""
    return _all_that_changed(outcome) + what_next(outcome.state.ladder)


def on_screen(outcome: FbiOutcome) -> tuple[list[str], list[str]]:
    """The answer as a headline, and the rest. What comes next is left to the page."""
    headline, *rest = _all_that_changed(outcome) or [changes.synced(outcome.state.waiting)]
    if _has_new_winners(outcome):
        rest.append(the_win(outcome.state.ladder))
    return [headline], rest


def so_far(ladder: Ladder, last: Line | None) -> tuple[list[str], list[str]]:
    """As `on_screen`, when no change has been made here."""
    if last:
        return _entered(ladder, last)[:1], []
    return [tr("Ready to play")], [tr("When a case is solved, click the agent and then the points.")]


def _all_that_changed(outcome: FbiOutcome) -> list[str]:
    if isinstance(outcome.done, Started):
        return _what_was_done(outcome)
    return _on_the_ladder(outcome) + _what_was_done(outcome) + _announcements(outcome)


def _moved(outcome: FbiOutcome) -> dict[str, tuple[int, int]]:
    """The step before and after, of each agent that has moved."""
    before, after = outcome.before.ladder.steps, outcome.state.ladder.steps
    return {name: (before[name], step) for name, step in after.items() if before.get(name, step) != step}


def _on_the_ladder(outcome: FbiOutcome) -> list[str]:
    """How a correction moves each agent. A new entry tells that itself."""
    if isinstance(outcome.done, done.Entered):
        return []
    before, after = outcome.before.ladder, outcome.state.ladder
    lines = [line for name, (was, now) in _moved(outcome).items() for line in _moves(after, name, was, now)]
    for name in after.steps:
        if name in before.steps and name in after.hands and _stepping_back(before, name) != _stepping_back(after, name):
            lines += handed_in(after, name)
    return lines


def _stepping_back(ladder: Ladder, name: str) -> tuple[int, int | None]:
    return ladder.penalty(name), ladder.unsolved(name)


def _moves(ladder: Ladder, agent: str, before: int, after: int) -> list[str]:
    lines = [tr("{agent} moves from step {before} to step {after}", agent=agent, before=before, after=after)]
    rank = ladder.rank(after)
    if rank == ladder.rank(before) or before > ladder.top:
        return lines
    if after < before:
        return [*lines, tr("{agent} is {rank} again.", agent=agent, rank=rank.name)]
    if rank.note:
        return [*lines, tr("{agent} is promoted to {rank}: {note}", agent=agent, rank=rank.name, note=rank.note)]
    return [*lines, tr("{agent} is promoted to {rank}.", agent=agent, rank=rank.name)]


def _what_was_done(outcome: FbiOutcome) -> list[str]:
    if len(outcome.did) > 1:  # only the form with the hands makes several plans
        return [tr("The unsolved cases are saved.")]
    return [line for did in outcome.did for line in _one_plan(did, outcome.state.ladder)]


def _one_plan(did: Did, ladder: Ladder) -> list[str]:
    line = did.line
    match did.what:
        case done.Entered() if line:
            return _entered(ladder, line)
        case done.Corrected(how) if line:
            return [changes.corrected(how, line.nr, line.words)]
        case done.PlayerSet(None, name):
            return [tr("{agent} joins the game.", agent=name)]
        case done.PlayerSet(was, None):
            return [tr("{name} is removed.", name=was)]
        case done.PlayerSet(was, name):
            return [tr("{old} is now {new}.", old=was, new=name)]
        case RankSet(name, None):
            return [tr("{name} is removed.", name=name)]
        case RankSet(name, step):
            return [tr("{rank} begins on step {step}.", rank=name, step=step)]
        case done.RulesSet(keys):
            return [changes.rule_is(key, SETTINGS[key], rules_data(ladder)[key]) for key in keys]
        case Backup() as backup:
            return [changes.restored(backup)]
        case Started():
            return [tr("A new game has begun.")]
        case TakenBack(taken, is_undone):
            return [_taken_back(taken, is_undone)]
    return []


def _entered(ladder: Ladder, line: Line) -> list[str]:
    agent = line.entry.player or ""
    if line.entry.action is Action.HAND:
        return handed_in(ladder, agent)
    return _moves(ladder, agent, line.result.before or 0, line.result.after or 0)


def _taken_back(taken: FbiOutcome, is_undone: bool) -> str:
    what = _what_was_done(taken)[0]
    if isinstance(taken.done, done.Entered) and len(taken.did) == 1 and taken.line:
        what = taken.line.words
    return changes.taken_back(what, is_undone)


def _announcements(outcome: FbiOutcome) -> list[str]:
    """What the change means for the end of the game."""
    before, after = outcome.before, outcome.state.model
    if before.ladder.ended and not after.ladder.ended:
        return [tr("Nobody is at the top now, so the game goes on.")]
    lines = []
    if _seats(before, before.ladder.at_the_top) != _seats(after, after.ladder.at_the_top):
        lines += [tr("{agent} has reached the top, and the game ends.", agent=name) for name in after.ladder.at_the_top]
    if after.ladder.ended and not before.ladder.ended and after.ladder.hands:
        lines.append(tr("The unsolved cases that were entered earlier still count, unless you enter them again."))
    return [*lines, tr("That changes the result.")] if _has_new_winners(outcome) else lines


def _has_new_winners(outcome: FbiOutcome) -> bool:
    before, after = outcome.before, outcome.state.model
    both_final = before.ladder.final and after.ladder.final
    return both_final and _seats(before, before.ladder.winners) != _seats(after, after.ladder.winners)


def _seats(model: Model, agents: list[str]) -> list[int]:
    """An agent with a new name has the same seat."""
    return [model.slots[name] for name in agents]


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


# The end


def question(ends: GameEnds) -> list[str]:
    """The question, and then what a yes leads to."""
    return [
        tr("End the game?"),
        tr("That puts {agents} at the top of the ladder.", agents=all_of(ends.agents)),
        tr("No more cases can be solved, and everyone steps back for the cases that they have left."),
    ]


def phase(ladder: Ladder) -> str:
    if ladder.final:
        return tr("The game is over")
    if ladder.ended:
        return tr("Count the cases that you have left")
    return tr("The first to reach step {top} ends the game", top=ladder.top)


def points(count: int) -> str:
    return tr_n("{count} point", "{count} points", count=count)


def hand(cases: int, in_all: int) -> str:
    if not cases:
        return tr("no cases")
    return tr_n("{count} case, {points}", "{count} cases, {points}", count=cases, points=points(in_all))


def stepping_back(ladder: Ladder) -> str:
    if ladder.halves == "up":
        return tr("Everyone steps back by half the points on their unsolved cases, rounded up.")
    return tr("Everyone steps back by half the points on their unsolved cases, rounded down.")


def what_next(ladder: Ladder) -> list[str]:
    if ladder.final:
        return [the_win(ladder), *by_rank(ladder)]
    if not ladder.ended:
        return []
    missing = ladder.missing_hands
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
    facts = {"agents": all_of(winners), "points": points(best)}
    if sum(agent.points == best for agent in agents.values()) > len(winners):
        return tr_n(
            "{agents} wins with {points}, on fewest unsolved cases.",
            "{agents} share the win with {points}, on fewest unsolved cases.",
            count=len(winners),
            **facts,
        )
    return tr_n("{agents} wins with {points}.", "{agents} share the win with {points}.", count=len(winners), **facts)
