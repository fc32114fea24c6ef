"""The career ladder and the final score, with no I/O."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum, StrEnum, auto
from typing import NamedTuple

FIRST_RANK, TOP_RANK = "Special Agent", "Senior Executive Special Agent"
DEFAULT_TOP, HIGHEST_TOP = 20, 60
HALVES = ("down", "up")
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


class Rank(NamedTuple):
    step: int
    name: str
    note: str = ""


class Result(NamedTuple):
    fault: Fault | None = None
    before: int | None = None
    after: int | None = None


@dataclass(frozen=True)
class Agent:
    step: int
    rank: Rank
    penalty: int
    points: int
    unsolved: int | None  # None until the hand is entered
    place: int


class Ladder:
    """A game so far. `enter` moves it on by one entry."""

    def __init__(self, agents: Iterable[str], ranks: Sequence[Rank], top: int, halves: str) -> None:
        self.ranks, self.top, self.halves = ranks, top, halves
        self.steps = dict.fromkeys(agents, 0)
        self.hands: dict[str, Entry] = {}

    @property
    def ended(self) -> bool:
        return self.top in self.steps.values()

    @property
    def final(self) -> bool:
        return self.ended and len(self.hands) == len(self.steps)

    def enter(self, entry: Entry) -> Result:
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

    def agents(self) -> dict[str, Agent]:
        hands = {name: self.hands.get(name, Entry(None, name, 0)) for name in self.steps}
        penalties = {name: ((hand.points or 0) + (self.halves == "up")) // 2 for name, hand in hands.items()}
        points = {name: max(0, step - penalties[name]) for name, step in self.steps.items()}
        order = {name: (points[name], -(hands[name].cases or 0)) for name in self.steps}
        return {
            name: Agent(
                step=step,
                rank=self.rank(step),
                penalty=penalties[name],
                points=points[name],
                unsolved=hands[name].cases,
                place=1 + sum(other > order[name] for other in order.values()),
            )
            for name, step in self.steps.items()
        }
