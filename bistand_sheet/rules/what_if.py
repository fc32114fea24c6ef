"""What may be done now, and what a change leads to that the banker should agree to first.

Each answer is found by trying it on the replay, so no rule is written twice.
"""

from typing import NamedTuple

from bistand_sheet.rules.entries import Action, Entry, Fault
from bistand_sheet.rules.prices import payout
from bistand_sheet.rules.replay import Phase, Replay, Status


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


class Rise(NamedTuple):
    player: str
    debt: int
    surcharged: int


class Holding(NamedTuple):
    player: str
    before: int  # certificates
    after: int


class Consequences(NamedTuple):
    begins_end_phase: bool
    ends_game: bool
    rises: tuple[Rise, ...]
    put_out: tuple[str, ...]
    out_for_debt: tuple[str, ...]  # those of them who are out for an unpaid loan
    overcount: int | None  # what the players hold, if a count has raised it past what the box has
    # These are no reason to ask, but belong to a question that is asked:
    holdings: tuple[Holding, ...] = ()  # those that change
    repaid: tuple[tuple[str, int], ...] = ()  # by player, as the game ends
    debts_left: tuple[tuple[str, int], ...] = ()  # likewise


def consequences(before: Replay, after: Replay, by_a_card: bool) -> Consequences | None:
    """None if there is nothing to ask. A card is on the table already, so it asks only if a debt rises."""
    begins_end_phase = before.cause is None and after.cause is not None
    rises = tuple(Rise(player, debt, after.rules.surcharged(debt)) for player, debt in after.surcharged_debts.items())
    put_out = tuple(player for player in _out(after) if player in before.accounts and player not in _out(before))
    is_overcounted = _held(after) > after.rules.certificates and _surplus(after) > _surplus(before)
    found = Consequences(
        begins_end_phase=begins_end_phase,
        ends_game=before.phase is not Phase.OVER and after.phase is Phase.OVER,
        rises=tuple(rise for rise in rises if begins_end_phase and rise.surcharged > rise.debt),
        put_out=put_out,
        out_for_debt=tuple(player for player in put_out if player in (after.last_debtor, *after.out_at_finish)),
        overcount=_held(after) if is_overcounted else None,
    )
    if by_a_card:
        return found if found.rises else None
    if not any(found):
        return None
    if found.ends_game:
        clear = [player for player, account in after.accounts.items() if not account.debt]
        repaid = tuple((player, debt) for player, debt in before.debtors.items() if player in clear)
        found = found._replace(repaid=repaid, debts_left=tuple(after.debtors.items()))
    return found._replace(holdings=_changed_holdings(before, after))


def _changed_holdings(before: Replay, after: Replay) -> tuple[Holding, ...]:
    held = {player: account.certificates for player, account in before.accounts.items()}
    now = {player: account.certificates for player, account in after.accounts.items() if player in held}
    return tuple(Holding(player, held[player], now[player]) for player in now if now[player] != held[player])


def _out(replay: Replay) -> list[str]:
    return [player for player, account in replay.accounts.items() if account.status is Status.OUT]


def _held(replay: Replay) -> int:
    return sum(account.certificates for account in replay.accounts.values())


def _surplus(replay: Replay) -> int:
    """The certificates that counts have added to the game. No other entry changes this."""
    return _held(replay) + replay.unassigned + replay.certificates_left - replay.rules.certificates
