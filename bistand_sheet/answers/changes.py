"""What a change did, in sentences. The first is what the banker must do."""

from collections.abc import Mapping

from bistand_sheet.answers import standing
from bistand_sheet.game.model import Bistand, BistandEffect, LogEntry
from bistand_sheet.game.settling import Transfers
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.naming import category_word
from bistand_sheet.rules.replay import Phase, Status
from bistand_sheet.storage.draft import Done
from bistand_sheet.text.messages import Command, Message, all_of, joined, tr, tr_n, two_decimals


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
    return lines + counts_that_stand(effect)


def counts_that_stand(effect: BistandEffect) -> list[str]:
    return [
        Message(
            tr("The count of {player} stands, so this moves no certificates to or from {player}.", player=player),
            tr("{count} counts again.", count=Command("count", player, "N")),
        )
        for player in effect.news.counts_stand
    ]


def hand_overs(certificates: Transfers, dollars: Mapping[str, int]) -> list[str]:
    """What comes back to the bank goes first."""
    lines: list[str] = []
    for player, due in sorted(certificates.items(), key=lambda transfer: (transfer[0] is None, transfer[1] > 0)):
        if player is None and due > 0:
            lines.append(tr("Unassigned, from cards with no player: {count} more", count=due))
        elif player is None:
            lines.append(tr("Unassigned, from cards with no player: {count} fewer", count=-due))
        elif due > 0:
            lines.append(_gets(player, due))
        else:
            lines.append(
                tr_n(
                    "{player} must give back {count} certificate",
                    "{player} must give back {count} certificates",
                    count=-due,
                    player=player,
                )
            )
    for player, due in sorted(dollars.items(), key=lambda transfer: transfer[1]):
        if due > 0:
            lines.append(tr("{player} gets {dollars:,} dollars", player=player, dollars=due))
        else:
            lines.append(tr("{player} must give back {dollars:,} dollars", player=player, dollars=-due))
    return lines


def _gets(player: str, certificates: int) -> str:
    return tr_n(
        "{player} gets {count} certificate", "{player} gets {count} certificates", count=certificates, player=player
    )


# The change itself


def what_was_done(effect: BistandEffect) -> list[str]:
    rated = [done for done in effect.done if done.kind == "rated"]
    if len(rated) > 1:
        others = [line for done in effect.done if done.kind != "rated" for line in done.lines]
        return [tr("{count} start ratings are saved.", count=len(rated)), *others]
    return [line for done in effect.done for line in _one_move(done, effect)] or [synced(effect.state.waiting)]


def _one_move(done: Done, effect: BistandEffect) -> list[str]:
    state = effect.state
    if done.is_entry:
        return _entered(done, state, held_back=done.row in effect.news.held_back)
    if done.row and len(effect.done) == 1:
        return [*done.lines, *_now(state.entry(done.row), state)]
    return list(done.lines)


def synced(waiting: int) -> str:
    if waiting:
        return tr_n("Still waiting: {count} change.", "Still waiting: {count} changes.", count=waiting)
    return tr("The workbook is up to date.")


def _entered(done: Done, state: Bistand, held_back: bool) -> list[str]:
    entry: LogEntry = state.entry(done.row)
    lines = [] if held_back else entry_lines(entry, state)
    if len(lines) > 1:
        lines[-1] = tr("{line} (entry {nr})", line=lines[-1], nr=entry.nr)
    else:
        lines.append(tr("Entry {nr}: {entry}", nr=entry.nr, entry=entry.words))
    lines += done.lines
    if entry.action is Action.PLAY and state.players and not entry.player:
        fix = Command("fix", entry.nr, "--player", tr("NAME"))
        lines.append(Message(tr("No player was named."), tr("{fix} assigns the card.", fix=fix)))
    if entry.action in (Action.HOME, Action.OUT) and state.phase is Phase.ENDPHASE:
        lines.append(tr("Still away: {players}", players=all_of(standing.away(state))))
    if entry.action is Action.PLAY and entry.unpaid:
        lines.append(
            tr("The card is worth {count}, but the bank has no more.", count=entry.certificates + entry.unpaid)
        )
    return lines


def entry_lines(entry: LogEntry, state: Bistand) -> list[str]:
    """What the banker must do for an entry, and then what it changed."""
    who, value, paid = entry.player or "", entry.value or 0, abs(entry.certificates)
    match entry.action:
        case Action.PLAY if who:
            return [_gets(who, paid), _rating(entry, state)]
        case Action.PLAY:
            return [
                tr_n("Hand out {count} certificate", "Hand out {count} certificates", count=paid),
                _rating(entry, state),
            ]
        case Action.SET | Action.ADJUST:
            return [_rating(entry, state)]
        case Action.AWARD if value < 0:
            return [
                tr_n(
                    "{player} gives back {count} certificate",
                    "{player} gives back {count} certificates",
                    count=paid,
                    player=who,
                )
            ]
        case Action.AWARD if entry.unpaid:
            return [_gets(who, paid), tr("The bank has no more")]
        case Action.AWARD:
            return [_gets(who, paid)]
        case Action.COUNT:
            return [
                tr_n(
                    "{player} holds {count} certificate", "{player} holds {count} certificates", count=value, player=who
                )
            ]
        case Action.LOAN:
            return [tr("{player} gets {dollars:,} dollars", player=who, dollars=value), _owes(who, state)]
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
    return tr(
        "{country} {category} {before} → {after}, average {average}",
        country=entry.country,
        category=category_word(entry.category),
        before=entry.before,
        after=entry.after,
        average=two_decimals(state.average(entry.country or "")),
    )


def _owes(player: str, state: Bistand) -> str:
    if debt := state.players[player].debt:
        return tr("{player} owes {debt:,}", player=player, debt=debt)
    return tr("{player} owes nothing", player=player)


def _now(entry: LogEntry, state: Bistand) -> list[str]:
    """How things stand where an entry was corrected."""
    lines = []
    country, category = entry.country or "", entry.category or ""
    if (rating := state.ratings.get(country, {}).get(category)) is not None:
        average = two_decimals(state.average(country))
        lines.append(
            tr(
                "{country} {category} is {rating}, average {average}",
                country=country,
                category=category_word(category),
                rating=rating,
                average=average,
            )
        )
    elif entry.value and (player := state.players.get(entry.player or "")):
        lines.append(
            tr_n(
                "{player} holds {count} certificate, and owes {debt:,}",
                "{player} holds {count} certificates, and owes {debt:,}",
                player=entry.player,
                count=player.certificates,
                debt=player.debt,
            )
        )
    return lines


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
    if previous is Phase.PLAYING and state.replay.cause:
        lines.append(joined((standing.why_the_end_phase(state), standing.GO_HOME)))
        lines += [
            tr(
                "{player} now owes {debt:,}, with the surcharge of {percent} %.",
                player=name,
                debt=state.players[name].debt,
                percent=state.rules.surcharge_percent,
            )
            for name in state.replay.surcharged_debts
            if state.players[name].debt
        ]
    if state.phase is Phase.OVER:
        lines += standing.the_end(state) + standing.score_warnings(state)
    return lines
