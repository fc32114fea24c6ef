"""Finds a place on the map for each name: near its mark, and covering no other name and no mark.

Each name in turn takes its cheapest spot. One that came too late for a good spot then gets the first choice among its
neighbours, and the outcome is kept if it costs less in all.
"""

from collections.abc import Iterator, Sequence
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

    box: Box
    mark: Point
    end: Point
    reach: Box  # around all of it


Choice = tuple[float, Spot]  # with what the spot costs by itself


def place(wishes: Sequence[Wish], frame: Box, taken: Box) -> list[Spot]:
    """A spot for each wish, inside `frame` and outside `taken`."""
    marks = [wish.mark for wish in wishes]
    choices = [sorted((_own_cost(spot, marks), spot) for spot in _spots(wish, frame, taken)) for wish in wishes]
    everyone = range(len(wishes))
    crowded_first = sorted(everyone, key=lambda at: -sum(dist(marks[at], mark) < 70 for mark in marks))
    chosen = _put(crowded_first, choices, {})
    tries = 0
    for rank, at in [*product(range(BEST_SPOTS), everyone)] * 2:
        choice = choices[at][rank]
        if tries == MOST_TRIES or _cost([at], chosen) < choice[0] + GOOD_ENOUGH:
            continue
        tries += 1
        in_the_way = [other for other in everyone if other != at and _clash(choice[1], chosen[other][1])]
        staying = {other: chosen[other] for other in everyone if other not in in_the_way}
        tried = _put(in_the_way, choices, staying | {at: choice})
        if _cost([at, *in_the_way], tried) < _cost([at, *in_the_way], chosen):
            chosen = tried
    return [chosen[at][1] for at in everyone]


def are_apart(spots: Sequence[Spot]) -> bool:
    return not any(spot.box.overlaps(other.box) for at, spot in enumerate(spots) for other in spots[:at])


def _spots(wish: Wish, frame: Box, taken: Box) -> Iterator[Spot]:
    (x, y), width, height = wish
    for distance, (east, south) in product(DISTANCES, DIRECTIONS):
        left = x + east * (width / 2 + CLEARANCE + distance) - width / 2
        top = y + south * (height / 2 + CLEARANCE + distance) - height / 2
        box = Box(left, top, left + width, top + height)
        is_inside = frame.left <= left and frame.top <= top and box.right <= frame.right and box.bottom <= frame.bottom
        if is_inside and not box.overlaps(taken):
            reach = Box(min(x, left), min(y, top), max(x, box.right), max(y, box.bottom)).grown(CLEARANCE)
            yield Spot(box, wish.mark, box.grown(-CLEARANCE).nearest(wish.mark), reach)


def _put(order: Sequence[int], choices: Sequence[Sequence[Choice]], chosen: dict[int, Choice]) -> dict[int, Choice]:
    """Adds each name in turn, at its cheapest spot."""
    for at in order:
        mark, lowest = choices[at][0][1].mark, inf
        others = sorted((spot for _, spot in chosen.values()), key=lambda other: dist(other.end, mark))
        for own_cost, spot in choices[at]:
            if own_cost >= lowest:
                break
            cost = own_cost
            for other in others:
                cost += _clash(spot, other)
                if cost >= lowest:
                    break
            if cost < lowest:
                chosen[at], lowest = (own_cost, spot), cost
    return chosen


def _cost(names: Sequence[int], chosen: dict[int, Choice]) -> float:
    """Of these names' spots, with each clash counted once."""
    others, cost = dict(chosen), 0.0
    for at in names:
        own_cost, spot = others.pop(at)
        cost += own_cost + sum(_clash(spot, other) for _, other in others.values())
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
