"""The career ladder and the final score, with no I/O."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum, auto
from typing import NamedTuple

from bistand_sheet.text.messages import joined, tr, tr_n

FIRST_RANK, TOP_RANK = "Special Agent", "Senior Executive Special Agent"
DEFAULT_TOP, HIGHEST_TOP = 20, 60
MIN_AGENTS = 2
MAX_POINTS = 999  # of a case, or of a whole hand


class Action(StrEnum):
    SOLVE = "Løst"
    HAND = "Hånd"


class Fault(IntEnum):
    """Python and the formulas both try these in this order."""

    ACTION = auto()
    PLAYER = auto()
    POINTS = auto()
    CASES = auto()
    ENDED = auto()


class Entry(NamedTuple):
    """`points` are a case's, or the sum of a hand of `cases` unsolved ones."""

    action: Action | None
    player: str | None
    points: int | None
    cases: int | None = None

    @property
    def words(self) -> str:
        return joined(self[:3])

    @property
    def sentence(self) -> str:
        points = tr_n("{count} point", "{count} points", count=self.points or 0)
        if self.action is Action.SOLVE:
            return tr("{agent} solved a case for {points}.", agent=self.player, points=points)
        if not self.cases:
            return tr("{agent} had no cases left.", agent=self.player)
        return tr("{agent} had cases for {points} left.", agent=self.player, points=points)


class Rank(NamedTuple):
    step: int
    name: str
    note: str = ""


class Result(NamedTuple):
    fault: Fault | None = None
    before: int | None = None
    after: int | None = None
    lapsed: bool = False  # a hand that was entered for an ending that is no longer there


@dataclass(frozen=True)
class Agent:
    step: int
    rank: Rank
    penalty: int
    points: int
    unsolved: int | None  # None until the hand is entered
    in_hand: int | None  # the points on those cases
    stands_on: int  # the step, and at the end the points
    place: int = 0


class Ladder:
    """A game so far. `enter` moves it on by one entry."""

    def __init__(self, agents: Iterable[str], ranks: Sequence[Rank], top: int, halves: str) -> None:
        self.ranks, self.top, self.halves = ranks, top, halves
        self.steps = dict.fromkeys(agents, 0)
        self.hands: dict[str, Entry] = {}

    @property
    def at_the_top(self) -> list[str]:
        return [name for name, step in self.steps.items() if step == self.top]

    @property
    def ended(self) -> bool:
        return self.top in self.steps.values()

    @property
    def missing_hands(self) -> list[str]:
        return [name for name in self.steps if name not in self.hands]

    @property
    def final(self) -> bool:
        return self.ended and not self.missing_hands

    def enter(self, entry: Entry, is_early: bool = False) -> Result:
        """Before the end a hand counts only if it `is_early` on purpose. Any other was for a false ending."""
        action, player, points, cases = entry
        if action is None:
            return Result(Fault.ACTION)
        if player is None or player not in self.steps:
            return Result(Fault.PLAYER)
        if points is None or not 0 <= points <= MAX_POINTS:
            return Result(Fault.POINTS)
        if action is Action.HAND:
            if cases is None or not 0 <= cases <= MAX_POINTS or (points and not cases):
                return Result(Fault.CASES)
            if not (self.ended or is_early):
                return Result(lapsed=True)
            self.hands[player] = entry
            return Result()
        if self.ended:
            return Result(Fault.ENDED)
        before = self.steps[player]
        self.steps[player] = min(self.top, before + points)
        return Result(None, before, self.steps[player])

    def rank(self, step: int) -> Rank:
        if step >= self.top:
            return Rank(self.top, TOP_RANK)
        reached = [rank for rank in self.ranks if rank.step <= step]
        return max(reached, key=lambda rank: rank.step, default=Rank(0, FIRST_RANK))

    def spans(self) -> list[tuple[Rank, int]]:
        """The ranks from the top down, each with its number of steps."""
        return list(Counter(self.rank(step) for step in range(self.top, -1, -1)).items())

    def agents(self) -> dict[str, Agent]:
        agents = {}
        for name, step in self.steps.items():
            _, _, in_hand, unsolved = self.hands.get(name, Entry(None, name, None))
            half = (in_hand or 0) / 2
            penalty = math.ceil(half) if self.halves == "up" else math.floor(half)
            points = max(0, step - penalty)
            stands_on = points if self.ended else step
            agents[name] = Agent(step, self.rank(step), penalty, points, unsolved, in_hand, stands_on)
        places = _places(agents, lambda agent: agent.points)
        return {name: replace(agent, place=places[name]) for name, agent in agents.items()}

    def standings(self) -> list[tuple[str, Agent]]:
        """The agents, the best placed first."""
        return sorted(self.agents().items(), key=lambda named: named[1].place)

    @property
    def winners(self) -> list[str]:
        return [name for name, agent in self.agents().items() if agent.place == 1]

    @property
    def other_winners(self) -> list[str]:
        """Those who would win if ranks were compared instead of steps. It is empty if they are the same agents.

        It is also empty until the score is final, and unless the players have typed the ranks of their board.
        """
        has_own_ranks = any(0 < rank.step < self.top for rank in self.ranks)
        if not (self.final and has_own_ranks):
            return []
        places = _places(self.agents(), lambda agent: self.rank(agent.points).step)
        by_rank = [name for name, place in places.items() if place == 1]
        return [] if by_rank == self.winners else by_rank


def _places(agents: Mapping[str, Agent], height: Callable[[Agent], int]) -> dict[str, int]:
    """The highest comes first, and of those who are equally high, the one with fewest unsolved cases."""
    order = {name: (height(agent), -(agent.unsolved or 0)) for name, agent in agents.items()}
    return {name: 1 + sum(other > own for other in order.values()) for name, own in order.items()}
