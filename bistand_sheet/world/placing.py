"""Finds a place on the map for each name: near its mark, and covering no other name and no mark.

Each name in turn takes its cheapest spot. One that came too late for a good spot then gets the first choice among its
neighbours, and the outcome is kept if it costs less in all.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import dist, inf
from typing import NamedTuple

Point = tuple[float, float]

CLEARANCE = 8  # from a mark's centre to any name
GAP = 3  # between two names
DISTANCES = (0, 8, 18, 30, 45, 65, 90, 125, 170)
STEPS = (0, -0.4, 0.4, -0.75, 0.75, -1, 1)
DIRECTIONS = [(x, y) for x, y in product(STEPS, STEPS) if 1 in (abs(x), abs(y))]
BEST_SPOTS, MOST_TRIES, GOOD_ENOUGH = 12, 120, 15
# What is to be avoided, as the length of line that is just as bad.
OVERLAP, LINE_UNDER_A_NAME, LINES_CROSS, LINE_OVER_A_MARK, BESIDE_ANOTHER_MARK = 10_000, 250, 50, 30, 12


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def overlaps(self, other: "Box") -> bool:
        left, top, right, bottom = other
        return self.left < right and left < self.right and self.top < bottom and top < self.bottom

    def nearest(self, point: Point) -> Point:
        return min(max(point[0], self.left), self.right), min(max(point[1], self.top), self.bottom)


class Wish(NamedTuple):
    mark: Point
    width: float
    height: float


class Spot(NamedTuple):
    """A name's box, and the line to it from its mark."""

    own_cost: float  # wherever the other names are
    box: Box
    mark: Point
    end: Point
    reach: Box  # around all of it


def place(wishes: Sequence[Wish], frame: Box, taken: Box) -> list[Spot]:
    """A spot for each wish, inside `frame` and outside `taken`."""
    marks = [wish.mark for wish in wishes]
    choices = [sorted(_spots(wish, marks, frame, taken)) for wish in wishes]
    everyone = range(len(wishes))
    chosen: dict[int, Spot] = {}
    for at in sorted(everyone, key=lambda at: -sum(dist(marks[at], mark) < 70 for mark in marks)):  # crowded first
        chosen[at] = _cheapest(choices[at], chosen.values())
    tries = 0
    for rank, at in [*product(range(BEST_SPOTS), everyone)] * 2:
        spot = choices[at][rank]
        if tries == MOST_TRIES or _cost([at], chosen) < spot.own_cost + GOOD_ENOUGH:
            continue
        tries += 1
        in_the_way = [other for other in everyone if other != at and _clash(spot, chosen[other])]
        tried = {other: chosen[other] for other in everyone if other not in in_the_way} | {at: spot}
        for other in in_the_way:
            tried[other] = _cheapest(choices[other], tried.values())
        if _cost([at, *in_the_way], tried) < _cost([at, *in_the_way], chosen):
            chosen = tried
    return [chosen[at] for at in everyone]


def _spots(wish: Wish, marks: Sequence[Point], frame: Box, taken: Box) -> Iterator[Spot]:
    (x, y), width, height = wish
    for distance, (east, south) in product(DISTANCES, DIRECTIONS):
        left = x + east * (width / 2 + CLEARANCE + distance) - width / 2
        top = y + south * (height / 2 + CLEARANCE + distance) - height / 2
        box = Box(left, top, left + width, top + height)
        is_inside = frame.left <= left and frame.top <= top and box.right <= frame.right and box.bottom <= frame.bottom
        if is_inside and not box.overlaps(taken):
            reach = Box(min(x, left), min(y, top), max(x, box.right), max(y, box.bottom)).grown(CLEARANCE)
            spot = Spot(0, box, wish.mark, box.grown(-CLEARANCE).nearest(wish.mark), reach)
            yield spot._replace(own_cost=_own_cost(spot, marks))


def _cheapest(choices: Sequence[Spot], others: Iterable[Spot]) -> Spot:
    """Of a name's spots, beside these other names."""
    best, lowest = choices[0], inf
    nearest_first = sorted(others, key=lambda other: dist(other.end, best.mark))
    for spot in choices:
        cost = spot.own_cost
        for other in nearest_first:
            if cost >= lowest:
                break
            cost += _clash(spot, other)
        if cost < lowest:
            best, lowest = spot, cost
    return best


def _cost(names: Sequence[int], chosen: dict[int, Spot]) -> float:
    """Of these names' spots, with each clash counted once."""
    others, cost = dict(chosen), 0.0
    for at in names:
        spot = others.pop(at)
        cost += spot.own_cost + sum(_clash(spot, other) for other in others.values())
    return cost


def _clash(one: Spot, other: Spot) -> float:
    if not one.reach.overlaps(other.reach):
        return 0
    if one.box.grown(GAP).overlaps(other.box):
        return OVERLAP
    hidden = _runs_through(one, other.box) + _runs_through(other, one.box)
    return hidden * LINE_UNDER_A_NAME + _crosses(one, other.mark, other.end) * LINES_CROSS


def _own_cost(spot: Spot, marks: Sequence[Point]) -> float:
    """Its line, and what it does to the other marks. A name should not seem to belong to one of those."""
    left, top, right, bottom = spot.reach.grown(CLEARANCE)
    cost = dist(spot.mark, spot.end)
    for x, y in marks:
        if left < x < right and top < y < bottom and (x, y) != spot.mark:
            away = dist((x, y), spot.box.nearest((x, y)))
            if away < CLEARANCE - 1:
                return OVERLAP / 2
            cost += (away < 2 * CLEARANCE) * BESIDE_ANOTHER_MARK
            cost += _runs_through(spot, Box(x, y, x, y).grown(CLEARANCE)) * LINE_OVER_A_MARK
    return cost


def _runs_through(spot: Spot, box: Box) -> bool:
    """Whether the spot's line cuts one of the box's diagonals."""
    left, top, right, bottom = box
    return _crosses(spot, (left, top), (right, bottom)) or _crosses(spot, (left, bottom), (right, top))


def _crosses(spot: Spot, start: Point, end: Point) -> bool:
    parts_the_other = _turn(spot.mark, spot.end, start) * _turn(spot.mark, spot.end, end) < 0
    return parts_the_other and _turn(start, end, spot.mark) * _turn(start, end, spot.end) < 0


def _turn(start: Point, end: Point, point: Point) -> float:
    """Its sign says on which side of the line the point lies."""
    return (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])
