"""The certificate race, as the standings after each entry and in words."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from bistand_sheet.game.model import Bistand
from bistand_sheet.text.messages import all_of, joined, tr, tr_n

Tallies = Mapping[str, Sequence[int]]


def tallies(state: Bistand) -> tuple[list[int], dict[str, list[int]]]:
    """The start and each entry that changed someone's certificates, and what each player held after those."""
    held = dict.fromkeys(state.players, 0)
    steps = {0: held}
    for entry in state.log:
        if entry.counts and entry.player and entry.held != held[entry.player]:
            held = held | {entry.player: entry.held}
            steps[entry.nr] = held
    return list(steps), {name: [step[name] for step in steps.values()] for name in held}


def _leaders(tallies: Tallies, step: int) -> list[str]:
    most = max(held[step] for held in tallies.values())
    return [name for name, held in tallies.items() if held[step] == most]


def story(entries: Sequence[int], tallies: Tallies) -> str:
    """Who has most certificates, and since when. Drawing level is no change of the lead."""
    leaders = [_leaders(tallies, step) for step in range(len(entries))]
    alone = [names for names in leaders if len(names) == 1]
    changes = sum(one != other for one, other in pairwise(alone))
    since = len(leaders) - 1
    while since > 1 and leaders[since - 1] == leaders[-1]:
        since -= 1
    lead = tr_n(
        "{players} has had most certificates since entry {entry}.",
        "{players} have been level since entry {entry}.",
        count=len(leaders[-1]),
        players=all_of(leaders[-1]),
        entry=entries[since],
    )
    changed = tr_n("The lead changed hands {count} time.", "The lead changed hands {count} times.", count=changes)
    return joined([lead, changed if changes else tr("The lead never changed hands.")])
