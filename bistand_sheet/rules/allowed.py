"""What may be done now. Each answer is found by trying an entry on the replay, so no rule is written twice."""

from typing import NamedTuple

from bistand_sheet.rules.entries import Action, Entry, Fault
from bistand_sheet.rules.prices import payout
from bistand_sheet.rules.replay import Replay


class Allowed(NamedTuple):
    """What one player may do."""

    play: bool
    award: bool  # get certificates from an action card
    recount: bool
    borrow: tuple[int, int] | None  # the least and the most
    repay: bool
    home: bool
    out: bool


def allowed(replay: Replay, player: str) -> Allowed:
    def may(action: Action, value: int | None = None) -> bool:
        return replay.refusal(Entry(action, player, value=value)) is None

    least, most = replay.rules.loan_limits(replay.accounts[player].debt)
    cards = (Entry(Action.PLAY, player, country, key) for country, ratings in replay.ratings.items() for key in ratings)
    return Allowed(
        play=any(replay.refusal(card) is None for card in cards),
        award=may(Action.AWARD, 1),
        recount=may(Action.COUNT, 0),
        borrow=(least, most) if may(Action.LOAN, least) else None,
        repay=may(Action.REPAY, 1),
        home=may(Action.HOME),
        out=may(Action.OUT),
    )


def may_declare(replay: Replay, action: Action) -> bool:
    """For the entries that name nobody: the end phase, and the finish."""
    return replay.refusal(Entry(action)) is None


def lends(replay: Replay) -> bool:
    """Whether someone may borrow, or could if the limits were other."""
    refusals = (replay.refusal(Entry(Action.LOAN, player, value=1)) for player in replay.accounts)
    return any(refusal is None or refusal[0] in (Fault.CEILING, Fault.STEP) for refusal in refusals)


def card_pays(replay: Replay, country: str, category: str) -> int | None:
    """What a card would pay there, or None if it cannot be played."""
    if replay.refusal(Entry(Action.PLAY, None, country, category)):
        return None
    return replay.from_the_bank(payout(replay.ratings[country][category] or 0))
