"""FBI as an open game: how a change is decided, and what it comes to."""

from collections.abc import Sequence
from typing import NamedTuple

from bistand_sheet.fbi import moves
from bistand_sheet.fbi.book import FBI_BOOK
from bistand_sheet.fbi.model import Line, Model
from bistand_sheet.fbi.rules import Agent, Ladder
from bistand_sheet.game.done import Done
from bistand_sheet.storage.contents import Problem
from bistand_sheet.storage.open_game import GameType, OpenGame
from bistand_sheet.storage.planning import Draft, Planner


class FbiState(NamedTuple):
    model: Model
    waiting: int

    @property
    def problems(self) -> list[Problem]:
        return self.model.problems

    @property
    def ladder(self) -> Ladder:
        return self.model.ladder

    @property
    def players(self) -> dict[str, Agent]:
        return self.ladder.agents()

    @property
    def log(self) -> list[Line]:
        return self.model.lines


class Did(NamedTuple):
    what: Done | moves.RankSet
    line: Line | None  # the entry that it made or corrected


class FbiOutcome(NamedTuple):
    state: FbiState
    before: Model
    did: tuple[Did, ...]  # one for each plan of the change

    @property
    def done(self) -> Done | moves.RankSet:
        return self.did[-1].what if self.did else None

    @property
    def line(self) -> Line | None:
        return self.did[-1].line if self.did else None


class GameEnds(NamedTuple):
    """The one thing that the banker is asked about."""

    agents: list[str]  # who would be at the top


def decide(draft: Draft[Model], planners: Sequence[Planner[Model]]) -> FbiOutcome:
    draft.carry_out(planners, moves.judge)
    lines = {line.id: line for line in draft.model.lines}
    did = tuple(Did(plan.done, lines[plan.row] if plan.row else None) for plan in draft.plans)
    return FbiOutcome(FbiState(draft.model, draft.waiting), draft.before, did)


def question(draft: Draft[Model]) -> GameEnds | None:
    if draft.before.ladder.ended or any(plan.replaces for plan in draft.plans):
        return None
    ladder = draft.model.ladder
    return GameEnds(ladder.at_the_top) if ladder.ended else None


FBI = GameType(FBI_BOOK, decide, lambda outcome: outcome.state, question)
FbiGame = OpenGame[Model, FbiState, FbiOutcome]
