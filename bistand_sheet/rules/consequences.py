"""What a change leads to that the banker should agree to first."""

from typing import NamedTuple

from bistand_sheet.rules.replay import Phase, Replay, Status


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
    overcount: int | None  # what the counts come to, if they have risen past what the box has
    # These are no reason to ask, but belong to a question that is asked:
    holdings: tuple[Holding, ...] = ()  # those that change
    repaid: tuple[tuple[str, int], ...] = ()  # by player, as the game ends
    debts_left: tuple[tuple[str, int], ...] = ()  # likewise


def consequences(before: Replay, after: Replay, by_a_card: bool) -> Consequences | None:
    """None if there is nothing to ask. A card is on the table already, so it asks only if a debt rises."""
    begins_end_phase = before.cause is None and after.cause is not None
    rises = tuple(Rise(player, debt, after.rules.surcharged(debt)) for player, debt in after.surcharged_debts.items())
    put_out = tuple(player for player in _out(after) if player in before.accounts and player not in _out(before))
    found = Consequences(
        begins_end_phase=begins_end_phase,
        ends_game=before.phase is not Phase.OVER and after.phase is Phase.OVER,
        rises=tuple(rise for rise in rises if begins_end_phase and rise.surcharged > rise.debt),
        put_out=put_out,
        out_for_debt=tuple(player for player in put_out if player in (after.last_debtor, *after.out_at_finish)),
        overcount=_counted(after) if _counted(after) > max(_counted(before), after.rules.certificates) else None,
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
    in_both = [player for player in after.accounts if player in before.accounts]
    holdings = [
        Holding(each, before.accounts[each].certificates, after.accounts[each].certificates) for each in in_both
    ]
    return tuple(holding for holding in holdings if holding.before != holding.after)


def _out(replay: Replay) -> list[str]:
    return [player for player, account in replay.accounts.items() if account.status is Status.OUT]


def _counted(replay: Replay) -> int:
    return sum(account.certificates for account in replay.accounts.values() if account.counted)
