"""The certificate race as a chart in ASCII, which any console can show, and in words."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import pairwise

from bistand_sheet.wording import count, listed

HEIGHT, WIDTH = 10, 66
SHARED = "*"

Tallies = Mapping[str, Sequence[int]]


def marks(players: Sequence[str]) -> dict[str, str]:
    """Initials if they tell the players apart, or else the number of the seat."""
    initials = [name[0].upper() for name in players]
    if len(set(initials)) < len(players) or not all(len(each) == 1 and "A" <= each <= "Z" for each in initials):
        initials = [str(seat) for seat in range(1, len(players) + 1)]
    return dict(zip(players, initials, strict=True))


def chart(entries: Sequence[int], tallies: Tallies) -> list[str]:
    """A line of marks for each player: certificates upwards, and the log's entries to the right."""
    most = max(max(tally) for tally in tallies.values())
    step = -(-most // HEIGHT)  # certificates to a line, so that the scale is whole
    rows = [[" "] * WIDTH for _ in range(_line(most, step) + 1)]
    letters = marks(list(tallies))
    for column in range(WIDTH):
        at = bisect_right(entries, (2 * column * entries[-1] + WIDTH - 1) // (2 * (WIDTH - 1))) - 1
        for name, tally in tallies.items():
            row = rows[_line(tally[at], step)]
            row[column] = letters[name] if row[column] == " " else SHARED
    digits = len(str(step * (len(rows) - 1)))
    lines = [f"{step * number:>{digits}} |{''.join(row)}".rstrip() for number, row in enumerate(rows)]
    return [*reversed(lines), f"{'':>{digits}} +{'-' * WIDTH}", f"{'':>{digits}}  start{f'entry {entries[-1]}':>61}"]


def _line(certificates: int, step: int) -> int:
    return (certificates + step // 2) // step


def legend(tallies: Tallies) -> str:
    letters = marks(list(tallies))
    ranked = sorted(tallies, key=lambda name: -tallies[name][-1])
    return ", ".join([*(f"{letters[name]} = {name} ({tallies[name][-1]})" for name in ranked), f"{SHARED} = several"])


def story(entries: Sequence[int], tallies: Tallies) -> str:
    """Who has most certificates, and since when. Drawing level is no change of the lead."""
    leaders = [
        [name for name, held in zip(tallies, step, strict=True) if held == max(step)]
        for step in zip(*tallies.values(), strict=True)
    ]
    changes = sum(one != other for one, other in pairwise(each for each in leaders if len(each) == 1))
    since = next((at + 1 for at in reversed(range(len(leaders))) if leaders[at] != leaders[-1]), 1)
    has = "has had most certificates" if len(leaders[-1]) == 1 else "have been level"
    changed = f"changed hands {count(changes, 'time')}" if changes else "never changed hands"
    return f"{listed(leaders[-1])} {has} since entry {entries[since]}. The lead {changed}."
