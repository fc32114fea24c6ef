"""An FBI game and its changes, as sentences, as JSON and on paper."""

from bistand_sheet.answers import changes, data, standing
from bistand_sheet.answers.data import Data
from bistand_sheet.fbi.model import Fbi, FbiDraft, FbiEffect, Line
from bistand_sheet.fbi.rules import DEFAULT_TOP, Action, Ladder, Rank
from bistand_sheet.printing.printout import Printout
from bistand_sheet.storage.contents import Contents
from bistand_sheet.text.messages import Command, Message, all_of, bilingual, joined, tr, tr_n

ACTIONS = {Action.SOLVE: bilingual("solve", "løst"), Action.HAND: bilingual("hand", "hånd")}


def score_data(model: Fbi) -> Data:
    ladder = model.ladder
    players = {
        name: {"step": a.step, "penalty": a.penalty, "points": a.points, "unsolved": a.unsolved, "rank": a.rank.name}
        for name, a in model.players.items()
    }
    return {"final": ladder.final, "ended": ladder.ended, "winners": ladder.winners, "players": players}


def entry_data(model: Fbi, line: Line) -> Data:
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
        "lapsed": line.result.lapsed,
        "problem": model.problem(line).message if line.result.fault else None,
    }


def change_data(effect: FbiEffect) -> Data:
    game, line = effect.state, effect.entry
    facts: Data = {"entry": line.nr, "player": line.entry.player} if line else dict(effect.last.facts)
    if effect.last.is_entry and line.entry.action is Action.SOLVE:
        facts |= {"before": line.result.before, "after": line.result.after, "promotion": promotion(game.ladder, line)}
    elif effect.last.kind == "corrected":
        facts["moves"] = {name: {"before": was, "after": now} for name, (was, now) in _moved(effect).items()}
    return (facts or data.of_file(game.waiting, game.problems)) | score_data(game)


def promotion(ladder: Ladder, line: Line) -> str | None:
    """The rank that a solved case gave, if it is a new one."""
    before, after = (ladder.rank(step or 0) for step in (line.result.before, line.result.after))
    return after.name if after != before else None


# What a change did


def sentences(effect: FbiEffect) -> list[str]:
    """The whole answer. The first line is what must be done at the table, if anything must."""
    return _all_that_changed(effect) + what_next(effect.state.ladder)


def on_screen(effect: FbiEffect) -> tuple[list[str], list[str]]:
    """The answer as a headline, and the rest."""
    headline, *rest = _all_that_changed(effect)
    if effect.state.ladder.hands and not effect.state.ladder.final:
        rest += what_next(effect.state.ladder)
    if _has_new_winners(effect):
        rest.append(the_win(effect.state.ladder))
    return [headline], rest


def so_far(ladder: Ladder, last: Line | None) -> tuple[list[str], list[str]]:
    """As `on_screen`, when no change has been made here."""
    if last:
        return _entered(ladder, last)[:1], []
    return [tr("Ready to play")], [tr("When a case is solved, click the agent and then the points.")]


def _all_that_changed(effect: FbiEffect) -> list[str]:
    if effect.last.kind == "started":
        return _what_was_done(effect)
    return _on_the_ladder(effect) + _what_was_done(effect) + _announcements(effect)


def _moved(effect: FbiEffect) -> dict[str, tuple[int, int]]:
    """The step before and after, of each agent that has moved."""
    before, after = effect.before.ladder.steps, effect.state.ladder.steps
    return {name: (before[name], step) for name, step in after.items() if before.get(name, step) != step}


def _on_the_ladder(effect: FbiEffect) -> list[str]:
    """How a correction moves each agent. A new entry tells that itself."""
    if effect.last.is_entry:
        return []
    after = effect.state.ladder
    lines = [line for name, (was, now) in _moved(effect).items() for line in _moves(after, name, was, now)]
    for name, agent in effect.state.players.items():
        was = effect.before.players.get(name, agent)
        if name in after.hands and (was.penalty, was.unsolved) != (agent.penalty, agent.unsolved):
            lines += handed_in(after, name)
    return lines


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


def _what_was_done(effect: FbiEffect) -> list[str]:
    if len(effect.entered) > 1:
        return [tr("The unsolved cases are saved.")]
    lines = [line for entry in effect.entered for line in _entered(effect.state.ladder, entry)]
    return lines + [line for done in effect.done for line in done.lines] or [changes.synced(effect.state.waiting)]


def _entered(ladder: Ladder, line: Line) -> list[str]:
    agent = line.entry.player or ""
    if line.entry.action is Action.HAND:
        return handed_in(ladder, agent)
    return _moves(ladder, agent, line.result.before or 0, line.result.after or 0)


def _announcements(effect: FbiEffect) -> list[str]:
    """What the change means for the end of the game."""
    before, after = effect.before, effect.state
    if before.ladder.ended and not after.ladder.ended:
        again = (
            [tr("Enter the unsolved cases again when it ends.")] if before.ladder.hands != after.ladder.hands else []
        )
        return [tr("Nobody is at the top now, so the game goes on."), *again]
    lines = []
    if _seats(before, before.ladder.at_the_top) != _seats(after, after.ladder.at_the_top):
        lines += [tr("{agent} has reached the top, and the game ends.", agent=name) for name in after.ladder.at_the_top]
    if after.ladder.ended and not before.ladder.ended and after.ladder.hands:
        lines.append(tr("The unsolved cases that were entered earlier still count, unless you enter them again."))
    return [*lines, tr("That changes the result.")] if _has_new_winners(effect) else lines


def _has_new_winners(effect: FbiEffect) -> bool:
    before, after = effect.before, effect.state
    both_final = before.ladder.final and after.ladder.final
    return both_final and _seats(before, before.ladder.winners) != _seats(after, after.ladder.winners)


def _seats(model: Fbi, agents: list[str]) -> list[int]:
    """An agent with a new name has the same seat."""
    return [model.player_slots[name] for name in agents]


def handed_in(ladder: Ladder, name: str) -> list[str]:
    agent = ladder.agents()[name]
    facts: Data = vars(agent) | {"agent": name, "steps": agent.penalty, "count": agent.unsolved or 0}
    line = tr_n(
        "{agent} steps back {steps} for {count} unsolved case, to {points}",
        "{agent} steps back {steps} for {count} unsolved cases, to {points}",
        **facts,
    )
    if not agent.unsolved:
        line = tr("{agent} has no unsolved cases, and stays on step {step}", **facts)
    early = tr("The game has not ended. This hand will count then, unless you enter it again.")
    return [line] if ladder.ended else [line, early]


# The end


def question(draft: FbiDraft) -> list[str]:
    """What the banker must agree to first, if anything: the question, and then what a yes leads to."""
    if draft.before.is_over or not draft.model.is_over or draft.replaces:
        return []
    return [
        tr("End the game?"),
        tr("That puts {agents} at the top of the ladder.", agents=all_of(draft.model.ladder.at_the_top)),
        tr("No more cases can be solved, and everyone steps back for the cases that they have left."),
    ]


def phase(ladder: Ladder) -> str:
    if ladder.final:
        return tr("The game is over")
    if ladder.ended:
        return tr("Count the cases that you have left")
    return tr("The first to reach step {top} ends the game", top=ladder.top)


def hand(cases: int, in_all: int) -> str:
    if not cases:
        return tr("no cases")
    return tr_n("{count} case, {points}", "{count} cases, {points}", count=cases, points=standing.n_points(in_all))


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
    who = all_of(missing)
    cause = tr_n(
        "The hand of {agents} is missing.", "The hands of {agents} are missing.", count=len(missing), agents=who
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
    is_a_tie = sum(agent.points == best for agent in agents.values()) > len(winners)
    return joined(
        (standing.the_win(winners, best), tr("The tie is decided on fewest unsolved cases.") if is_a_tie else "")
    )


def printout(game: Fbi | None, workbook: str = "") -> Printout:
    """The rules in short, and the ladder. With no game it has empty lines. `workbook` is a name for the footer."""
    ladder = (game or Fbi(Contents())).ladder
    ranks = {rank.step: rank for rank, _ in ladder.spans()}
    steps = [ranks.get(step, Rank(step, ""))._asdict() for step in range(ladder.top, -1, -1)]
    facts = {"agents": list(ladder.steps), "up": ladder.halves == "up", "guessed": ladder.top == DEFAULT_TOP}
    return Printout("fbi/page.typ", {"workbook": workbook, "steps": steps, **facts})
