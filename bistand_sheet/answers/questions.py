"""What the banker must agree to before a large step: a question, and then what a yes leads to."""

from collections.abc import Iterator

from bistand_sheet.answers import standing
from bistand_sheet.game.model import Bistand, BistandDraft
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.replay import Status
from bistand_sheet.text.messages import all_of, tr

BEFORE_A_NEW_GAME = [tr("Start a new game?"), tr("This one is kept, and you find it under Earlier games.")]
BEFORE_GOING_BACK = [tr("Bring this one back?"), tr("The game as it stands now is kept, and you find it on this page.")]


def question(draft: BistandDraft) -> list[str]:
    """Empty if there is nothing to ask. A card is on the table already, so it asks only if a debt rises."""
    before, after = draft.before, draft.model
    ends_game = after.is_over and not before.is_over
    begins_end_phase = before.cause is None and after.cause is not None
    rises = list(_rises(after)) if begins_end_phase else []
    is_a_card = all(done.is_entry and after.line(done.row).entry.action is Action.PLAY for done in draft.done)
    put_out = [name for name in _out(after) if name in before.players and name not in _out(before)]
    is_overcounted = _held(after) > after.rules.certificates and _counted_in(after) > _counted_in(before)
    if draft.replaces or (is_a_card and not rises) or not (ends_game or begins_end_phase or put_out or is_overcounted):
        return []

    if ends_game:
        lines = [tr("End the game?")]
    elif begins_end_phase:
        lines = [tr("Begin the end phase?")]
    elif put_out:
        lines = [tr("Put {player} out of the game?", player=all_of(put_out))]
    else:
        lines = [tr("Is the count right?")]
    lines += rises if is_a_card else [*_new_holdings(before, after), *rises]
    if ends_game:
        lines += _loans_at_the_end(before, after)
    if put_out and (ends_game or begins_end_phase):
        lines.append(tr("This puts {players} out of the game.", players=all_of(put_out)))
    for_debt = (after.last_debtor, *after.replay.out_at_finish)
    lines += [tr("{player} has not repaid the loan.", player=name) for name in put_out if name in for_debt]
    if put_out:
        lines.append(tr("A player who is out gets no points."))
    if is_overcounted:
        count = _held(after)
        lines.append(tr("The players would hold {count} certificates, which is more than the box has.", count=count))
    if ends_game:
        lines.append(tr("The points are added up, and no more cards can be played."))
    elif begins_end_phase:
        lines += [standing.GO_HOME, tr("There are no new loans in the end phase.")]
    return lines


def _rises(state: Bistand) -> Iterator[str]:
    for name, debt in state.replay.surcharged_debts.items():
        if (more := state.rules.surcharged(debt)) > debt:
            yield tr("The debt of {player} rises from {debt:,} to {more:,}.", player=name, debt=debt, more=more)


def _new_holdings(before: Bistand, after: Bistand) -> Iterator[str]:
    for name, player in after.players.items():
        was, now = before.players.get(name, player).certificates, player.certificates
        if was != now:
            yield tr("{player} goes from {before} to {after} certificates.", player=name, before=was, after=now)


def _loans_at_the_end(before: Bistand, after: Bistand) -> Iterator[str]:
    for name, debt in before.debtors.items():
        if name in after.players and not after.players[name].debt:
            yield tr("{player} repays {debt:,} dollars.", player=name, debt=debt)
    for name, debt in after.debtors.items():
        yield tr("{player} still owes {debt:,} dollars, and loses no points for that.", player=name, debt=debt)


def _out(state: Bistand) -> list[str]:
    return [name for name, player in state.players.items() if player.status is Status.OUT]


def _held(state: Bistand) -> int:
    return sum(player.certificates for player in state.players.values())


def _counted_in(state: Bistand) -> int:
    """The certificates that counts have added to the game. No other entry changes this."""
    return _held(state) + state.unassigned + state.certificates_left - state.rules.certificates
