"""What a change did, in sentences. The first is what the banker must do."""

from collections.abc import Mapping
from itertools import starmap

from bistand_sheet.answers import standing
from bistand_sheet.answers.standing import n_certificates
from bistand_sheet.game.model import Bistand, BistandEffect, LogEntry
from bistand_sheet.game.settling import Transfers
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.replay import Phase, Status
from bistand_sheet.rules.setup import category_word
from bistand_sheet.storage.draft import Done
from bistand_sheet.text.messages import Command, Message, all_of, joined, tr, two_decimals


def sentences(effect: BistandEffect) -> list[str]:
    """The whole answer."""
    if effect.last.is_entry:
        return what_was_done(effect) + settling_up(effect) + announcements(effect)
    return settling_up(effect) + what_was_done(effect) + announcements(effect)


def news_from_the_sheet(effect: BistandEffect) -> list[str]:
    """The answer to an edit in the workbook, which nobody has asked for."""
    return [*map(_after_edits, settling_up(effect)), *announcements(effect)]


def unsettled(preview: BistandEffect) -> list[str]:
    cure = tr("{sync} marks that as done.", sync=Command("sync"))
    lines = hand_overs(preview.news.transfers, preview.news.cash)
    return [Message(joined((_after_edits(line), "."), ""), cure) for line in lines]


def _after_edits(line: str) -> str:
    return tr("After changes in the workbook: {line}", line=line)


# Settling up


def settling_up(effect: BistandEffect) -> list[str]:
    """What must change hands, besides a new entry's own certificates or dollars."""
    lines = hand_overs(effect.news.transfers, effect.news.cash)
    if effect.last.kind in ("entered", "typed"):
        lines = [_after_edits(line) for line in lines]
    for player in effect.news.counts_stand:
        stands = tr("The count of {player} stands, so this moves no certificates to or from {player}.", player=player)
        lines.append(Message(stands, tr("{count} counts again.", count=Command("count", player, "N"))))
    return lines


def hand_overs(certificates: Transfers, dollars: Mapping[str, int]) -> list[str]:
    """What comes back to the bank goes first."""
    in_order = sorted(certificates.items(), key=lambda transfer: (transfer[0] is None, transfer[1] > 0))
    cash = sorted(dollars.items(), key=lambda transfer: transfer[1])
    return [*starmap(_certificates, in_order), *starmap(_dollars, cash)]


def _certificates(player: str | None, due: int) -> str:
    if player is None and due > 0:
        return tr("Unassigned, from cards with no player: {count} more", count=due)
    if player is None:
        return tr("Unassigned, from cards with no player: {count} fewer", count=-due)
    if due < 0:
        return tr("{player} must give back {certificates}", player=player, certificates=n_certificates(-due))
    return tr("{player} gets {certificates}", player=player, certificates=n_certificates(due))


def _dollars(player: str, due: int) -> str:
    if due < 0:
        return tr("{player} must give back {dollars:,} dollars", player=player, dollars=-due)
    return tr("{player} gets {dollars:,} dollars", player=player, dollars=due)


# The change itself


def what_was_done(effect: BistandEffect) -> list[str]:
    state, moves, lines = effect.state, effect.done, []
    if (rated := sum(done.kind == "rated" for done in moves)) > 1:
        lines.append(tr("{count} start ratings are saved.", count=rated))
        moves = [done for done in moves if done.kind != "rated"]
    for done in moves:
        lines += _entered(done, state, done.row in effect.news.held_back) if done.is_entry else done.lines
    if len(moves) == 1 and effect.entry and not effect.last.is_entry:
        lines += _now(effect.entry, state)
    return lines or [synced(state.waiting)]


def synced(waiting: int) -> str:
    return standing.not_written(waiting) if waiting else tr("The workbook is up to date.")


def _entered(done: Done, state: Bistand, held_back: bool) -> list[str]:
    entry: LogEntry = state.entry(done.row)
    lines = [] if held_back else entry_lines(entry, state)
    if len(lines) > 1:
        lines[-1] = tr("{line} (entry {nr})", line=lines[-1], nr=entry.nr)
    else:
        lines.append(tr("Entry {nr}: {entry}", nr=entry.nr, entry=state.line(entry.id).entry.sentence))
    lines += done.lines
    if entry.action is Action.PLAY and state.players and not entry.player:
        fix = Command("fix", entry.nr, "--player", tr("NAME"))
        lines.append(Message(tr("No player was named."), tr("{fix} assigns the card.", fix=fix)))
    if entry.action in (Action.HOME, Action.OUT) and state.phase is Phase.ENDPHASE:
        away = [name for name, player in state.players.items() if player.status is Status.AWAY]
        lines.append(tr("Still away: {players}", players=all_of(away)))
    if entry.action is Action.PLAY and entry.unpaid:
        worth = entry.certificates + entry.unpaid
        lines.append(tr("The card is worth {count}, but the bank has no more.", count=worth))
    return lines


def entry_lines(entry: LogEntry, state: Bistand) -> list[str]:
    """What the banker must do for an entry, and then what it changed."""
    who, value, paid = entry.player or "", entry.value or 0, entry.certificates
    match entry.action:
        case Action.PLAY if who:
            return [_certificates(who, paid), _rating(entry, state)]
        case Action.PLAY:
            return [tr("Hand out {certificates}", certificates=n_certificates(paid)), _rating(entry, state)]
        case Action.SET | Action.ADJUST:
            return [_rating(entry, state)]
        case Action.AWARD if entry.unpaid:
            return [_certificates(who, paid), tr("The bank has no more")]
        case Action.AWARD:
            return [_certificates(who, paid)]
        case Action.COUNT:
            return [tr("{player} holds {certificates}", player=who, certificates=n_certificates(value))]
        case Action.LOAN:
            return [_dollars(who, value), _owes(who, state)]
        case Action.REPAY:
            return [tr("{player} pays {dollars:,} dollars", player=who, dollars=value), _owes(who, state)]
        case Action.HOME:
            return [tr("{player} is home", player=who)]
        case Action.OUT:
            return [tr("{player} is out: {reason}", player=who, reason=entry.note or tr("bankrupt or stranded"))]
        case Action.ENDPHASE:
            return [tr("The end phase is declared")]
    return [tr("The banker has finished the game")]


def _rating(entry: LogEntry, state: Bistand) -> str:
    return tr("{country} {category} {before} → {after}, average {average}", **_facts(entry, state))


def _facts(entry: LogEntry, state: Bistand) -> dict[str, object]:
    average = two_decimals(state.average(entry.country or ""))
    return vars(entry) | {"category": category_word(entry.category), "average": average}


def _owes(player: str, state: Bistand) -> str:
    if debt := state.players[player].debt:
        return tr("{player} owes {debt:,}", player=player, debt=debt)
    return tr("{player} owes nothing", player=player)


def _now(entry: LogEntry, state: Bistand) -> list[str]:
    """How things stand where an entry was corrected."""
    if (rating := state.ratings.get(entry.country or "", {}).get(entry.category or "")) is not None:
        return [tr("{country} {category} is {rating}, average {average}", rating=rating, **_facts(entry, state))]
    if entry.action in (Action.LOAN, Action.REPAY) and entry.player in state.players:
        return [_owes(entry.player, state)]
    return []


# The end


def announcements(effect: BistandEffect) -> list[str]:
    """What the table has not been told about the end."""
    state, previous, entry = effect.state, effect.news.previous_phase, effect.entry
    lines: list[str] = []
    if list(Phase).index(state.phase) < list(Phase).index(previous):
        lines = _going_back(previous, state)
    elif state.phase is not previous:
        lines = _going_on(previous, state)
    elif effect.news.new_winners:
        lines = [joined((tr("That changes the result."), standing.winner(state))), *standing.score_warnings(state)]
    new_loan = effect.last.is_entry and entry.action is Action.LOAN
    if new_loan or not effect.news.was_near:
        lines += standing.end_near(state)
    someone_arrived = entry is not None and entry.action in (Action.HOME, Action.OUT)
    if state.phase is Phase.ENDPHASE and (someone_arrived or previous is not Phase.ENDPHASE):
        lines += standing.debts_due(state)
    return lines


def _going_back(previous: Phase, state: Bistand) -> list[str]:
    out = [name for name, player in state.players.items() if player.status is Status.OUT]
    still_out = [tr("{player} is still out.", player=name) for name in out]
    if state.phase is Phase.ENDPHASE:
        return [tr("The game is on again, in the end phase."), *still_out]
    back = tr("The game is on again.") if previous is Phase.OVER else tr("The game is back to before the end phase.")
    debts = [tr("{player} now owes {debt:,}.", player=name, debt=debt) for name, debt in state.debtors.items()]
    return [back, *debts, *still_out]


def _going_on(previous: Phase, state: Bistand) -> list[str]:
    lines: list[str] = []
    if previous is Phase.PLAYING and state.cause:
        lines.append(joined((standing.why_the_end_phase(state), standing.GO_HOME)))
        for name in state.replay.surcharged_debts:
            if debt := state.players[name].debt:
                facts = {"player": name, "debt": debt, "percent": state.rules.surcharge_percent}
                lines.append(tr("{player} now owes {debt:,}, with the surcharge of {percent} %.", **facts))
    if state.phase is Phase.OVER:
        lines += standing.the_end(state) + standing.score_warnings(state)
    return lines
