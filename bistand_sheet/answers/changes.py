"""What a change did, in sentences. The first is what the banker must do."""

from collections.abc import Callable, Mapping
from pathlib import Path

from bistand_sheet.answers import standing
from bistand_sheet.game import done
from bistand_sheet.game.state import Did, LogEntry, Outcome, State, Transfers
from bistand_sheet.house_rules import Setting, choice_word, rule_word
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.naming import category_word
from bistand_sheet.rules.replay import Phase, Status
from bistand_sheet.rules.setup import SETTINGS
from bistand_sheet.storage.planning import Backup, Started, TakenBack
from bistand_sheet.text.messages import Command, Message, all_of, joined, tr, tr_n, two_decimals


def sentences(outcome: Outcome) -> list[str]:
    """The whole answer."""
    if isinstance(outcome._done, done.Entered):
        return what_was_done(outcome) + settling_up(outcome) + announcements(outcome)
    return settling_up(outcome) + what_was_done(outcome) + announcements(outcome)


def news_from_the_sheet(outcome: Outcome) -> list[str]:
    """The answer to an edit in the workbook, which nobody has asked for."""
    return [*map(_after_edits, settling_up(outcome)), *announcements(outcome)]


def unsettled(state: State) -> list[str]:
    cure = tr("{sync} marks that as done.", sync=Command("sync"))
    return [
        Message(joined((_after_edits(line), "."), ""), cure)
        for line in hand_overs(state.unsettled, state._unsettled_cash)
    ]


def _after_edits(line: str) -> str:
    return tr("After changes in the workbook: {line}", line=line)


# Settling up


def settling_up(outcome: Outcome) -> list[str]:
    """What must change hands, besides a new entry's own certificates or dollars."""
    lines = hand_overs(outcome.transfers, outcome.cash)
    if isinstance(outcome._done, done.Entered) and not outcome._done.late:
        lines = [_after_edits(line) for line in lines]
    return lines + counts_that_stand(outcome)


def counts_that_stand(outcome: Outcome) -> list[str]:
    return [
        Message(
            tr("The count of {player} stands, so this moves no certificates to or from {player}.", player=player),
            tr("{count} counts again.", count=Command("count", player, "N")),
        )
        for player in outcome._counts_stand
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


SayRule = Callable[[str, int | str], str]
"""Says that a house rule has got this value."""


def _rule_as_typed(key: str, value: int | str) -> str:
    return rule_is(key, SETTINGS[key], value)


def what_was_done(outcome: Outcome, say_rule: SayRule = _rule_as_typed) -> list[str]:
    each = list(outcome._did) or [Did(None)]
    typed = sum(isinstance(did.what, done.Rated) for did in each)
    lines: list[str] = []
    if typed > 1:
        lines.append(tr("{count} start ratings are saved.", count=typed))
        each = [did for did in each if not isinstance(did.what, done.Rated)]
    return lines + [line for did in each for line in _one_plan(did, outcome.state, say_rule)]


def _one_plan(did: Did, state: State, say_rule: SayRule) -> list[str]:
    entry = did.entry
    match did.what:
        case done.Entered(late) if entry:
            return _entered(entry, state, late, did.held_back)
        case done.Corrected(how) if entry:
            return _corrected(how, entry, state)
        case done.Rated(country, category):
            rating = state.start_ratings[country][category]
            return [
                tr(
                    "{country} {category} starts at {rating}",
                    country=country,
                    category=category_word(category),
                    rating=rating,
                )
            ]
        case done.Rolled(0):
            return [tr("No start rating is empty.")]
        case done.Rolled(ratings):
            return [tr_n("Rolled {count} start rating.", "Rolled {count} start ratings.", count=ratings)]
        case done.PlayerSet(was, str(name)):
            return _seated(was, name, state)
        case done.CountrySet(was, str(name)):
            return [_placed(was, name, state)]
        case done.PlayerSet(was, None) | done.CountrySet(was, None):
            return [tr("{name} is removed.", name=was)]
        case done.StarterSet(name):
            return [tr("{player} starts.", player=name)]
        case done.RulesSet(keys):
            return [say_rule(key, getattr(state.rules, key)) for key in keys]
        case Backup() as backup:
            return [restored(backup)]
        case Started(None):
            return [tr("A new game has begun.")]
        case Started(Path() as copy):
            return [tr("A new game has begun."), tr("The last game is left beside it, as {file}.", file=copy.name)]
        case TakenBack(Outcome() as taken, is_undone):
            return _taken_back(taken, is_undone, state, say_rule)
    return [synced(state.waiting)]


def _taken_back(change: Outcome, is_undone: bool, state: State, say_rule: SayRule) -> list[str]:
    """A new entry has been struck out, and any other change is as if not made. To take that back brings it again."""
    if isinstance(change._done, done.Entered):
        entries = [state.log[did.entry.nr - 1] for did in change._did if did.entry]
        how = "undo" if is_undone else "redo"
        if len(entries) == 1:
            return _corrected(how, entries[0], state)
        return [corrected(how, entry.nr, entry._words) for entry in entries]
    return [taken_back(what_was_done(change, say_rule)[0], is_undone)]


def taken_back(what: str, is_undone: bool) -> str:
    """Of a change to either game."""
    return tr("Taken back: {what}", what=what) if is_undone else tr("The change is back: {what}", what=what)


def rule_is(key: str, setting: Setting, value: int | str) -> str:
    return tr("{rule} is now {value}.", rule=rule_word(key, setting), value=choice_word(value, setting))


def restored(backup: Backup) -> str:
    return tr_n(
        "Restored the backup of {time}, with {count} entry.",
        "Restored the backup of {time}, with {count} entries.",
        count=backup.entries,
        time=f"{backup.time:%Y-%m-%d %H:%M:%S}",
    )


def synced(waiting: int) -> str:
    if waiting:
        return tr_n("Still waiting: {count} change.", "Still waiting: {count} changes.", count=waiting)
    return tr("The workbook is up to date.")


def _entered(entry: LogEntry, state: State, late: bool, held_back: bool) -> list[str]:
    lines = [] if held_back else entry_lines(entry, state)
    if len(lines) > 1:
        lines[-1] = tr("{line} (entry {nr})", line=lines[-1], nr=entry.nr)
    else:
        lines.append(tr("Entry {nr}: {entry}", nr=entry.nr, entry=entry._words))
    if late:
        lines.append(tr("The entries after it have moved down by one number."))
    if entry.action is Action.PLAY and state.players and not entry.player:
        fix = Command("fix", entry.nr, "--player", tr("NAME"))
        lines.append(Message(tr("No player was named."), tr("{fix} assigns the card.", fix=fix)))
    if entry.action in (Action.HOME, Action.OUT) and state.phase is Phase.ENDPHASE:
        lines.append(tr("Still away: {players}", players=all_of(standing.away(state))))
    if entry.action is Action.PLAY and entry._unpaid:
        lines.append(
            tr("The card is worth {count}, but the bank has no more.", count=entry.certificates + entry._unpaid)
        )
    return lines


def entry_lines(entry: LogEntry, state: State) -> list[str]:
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
        case Action.AWARD if entry._unpaid:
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


def _rating(entry: LogEntry, state: State) -> str:
    return tr(
        "{country} {category} {before} → {after}, average {average}",
        country=entry.country,
        category=category_word(entry.category),
        before=entry.before,
        after=entry.after,
        average=two_decimals(state.average(entry.country or "")),
    )


def _owes(player: str, state: State) -> str:
    if debt := state.players[player].debt:
        return tr("{player} owes {debt:,}", player=player, debt=debt)
    return tr("{player} owes nothing", player=player)


def corrected(how: str, nr: int, words: str) -> str:
    """Of an entry in either game."""
    return {
        "undo": tr("Entry {nr} is undone: {entry}", nr=nr, entry=words),
        "redo": tr("Entry {nr} is back: {entry}", nr=nr, entry=words),
        "fix": tr("Entry {nr} is now: {entry}", nr=nr, entry=words),
    }[how]


def _corrected(how: str, entry: LogEntry, state: State) -> list[str]:
    lines = [corrected(how, entry.nr, entry._words)]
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


def _seated(was: str | None, name: str, state: State) -> list[str]:
    choices = _choices(name, state.players[name].focus, state.players[name].city)
    if was is None:
        return [tr("{player} joins.", player=name), *choices]
    if was != name:
        return [tr("{old} is now {new}.", old=was, new=name), *choices]
    return choices or [tr("{player} has not chosen a focus country.", player=name)]


def _choices(player: str, focus: str | None, city: str | None) -> list[str]:
    if focus and city:
        return [tr("{player} focuses on {focus}, and starts in {city}.", player=player, focus=focus, city=city)]
    if focus:
        return [tr("{player} focuses on {focus}.", player=player, focus=focus)]
    if city:
        return [tr("{player} starts in {city}.", player=player, city=city)]
    return []


def _placed(was: str | None, name: str, state: State) -> str:
    ratings = joined((joined((category_word(key), rating)) for key, rating in state.ratings[name].items()), ", ")
    if was == name:
        return tr("{country} is in the game already.", country=name)
    if was and state.lucky is not None and not state.log:  # the new name has its own rolls
        return tr("{old} is now {new}: {ratings}.", old=was, new=name, ratings=ratings)
    if was:
        return tr("{old} is now {new}.", old=was, new=name)
    if state.average(name) is None:
        cure = tr("Use {roll} or {adjust}.", roll=Command("roll"), adjust=Command("adjust", name, tr("CATEGORY"), "N"))
        return Message(tr("{country} is added, with no start ratings.", country=name), cure)
    return tr("{country} is added: {ratings}.", country=name, ratings=ratings)


# The end


def announcements(outcome: Outcome) -> list[str]:
    """What the table has not been told about the end."""
    state, previous, entry = outcome.state, outcome.previous_phase, outcome.entry
    lines: list[str] = []
    if list(Phase).index(state.phase) < list(Phase).index(previous):
        lines = _going_back(previous, state)
    elif state.phase is not previous:
        lines = _going_on(previous, state)
    elif outcome._new_winners:
        lines = [joined((tr("That changes the result."), standing.winner(state))), *standing.score_warnings(state)]
    new_loan = isinstance(outcome._done, done.Entered) and entry is not None and entry.action is Action.LOAN
    if new_loan or not outcome._was_near:
        lines += standing.end_near(state)
    someone_arrived = entry is not None and entry.action in (Action.HOME, Action.OUT)
    if state.phase is Phase.ENDPHASE and (someone_arrived or previous is not Phase.ENDPHASE):
        lines += standing.debts_due(state)
    return lines


def _going_back(previous: Phase, state: State) -> list[str]:
    out = [name for name, player in state.players.items() if player.status is Status.OUT]
    still_out = [tr("{player} is still out.", player=name) for name in out]
    if state.phase is Phase.ENDPHASE:
        return [tr("The game is on again, in the end phase."), *still_out]
    back = tr("The game is on again.") if previous is Phase.OVER else tr("The game is back to before the end phase.")
    debts = [tr("{player} now owes {debt:,}.", player=name, debt=debt) for name, debt in state._debtors.items()]
    return [back, *debts, *still_out]


def _going_on(previous: Phase, state: State) -> list[str]:
    lines: list[str] = []
    if previous is Phase.PLAYING and state.cause:
        lines.append(joined((standing.why_the_end_phase(state), standing.GO_HOME)))
        lines += [
            tr(
                "{player} now owes {debt:,}, with the surcharge of {percent} %.",
                player=name,
                debt=state.players[name].debt,
                percent=state.rules.surcharge_percent,
            )
            for name in state._surcharged
            if state.players[name].debt
        ]
    if state.phase is Phase.OVER:
        lines += standing.the_end(state) + standing.score_warnings(state)
    return lines
