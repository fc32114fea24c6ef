"""The words and the JSON for a game's state, and for what a change did."""

from typing import TYPE_CHECKING, Any

from bistand_sheet.cli.output import Answer
from bistand_sheet.cli.session import Session
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.replay import Cause, Phase, Status
from bistand_sheet.wording import argument, count, listed, spaced

if TYPE_CHECKING:
    from bistand_sheet.game.state import LogEntry, Outcome, State, Transfers

PHASES = {Phase.PLAYING: "Playing", Phase.ENDPHASE: "End phase", Phase.OVER: "Game over"}


def state_data(state: "State") -> dict[str, Any]:
    return {
        "phase": state.phase,
        "certificates_left": state.certificates_left,
        "unassigned": state.unassigned,
        "cards_left": state.cards_left,
        "countries": {name: {**ratings, "average": state.average(name)} for name, ratings in state.ratings.items()},
        "players": {
            name: {"focus": p.focus, "city": p.city, "certificates": p.certificates, "debt": p.debt, "status": p.status}
            for name, p in state.players.items()
        },
        "starter": state.starter,
        "waiting": state.waiting,
        "problems": [problem._asdict() for problem in state.problems],
    }


def entry_data(entry: "LogEntry") -> dict[str, Any]:
    fields = ("action", "player", "country", "category", "value", "before", "after", "certificates")
    return {"entry": entry.nr} | {name: getattr(entry, name) for name in (*fields, "undone", "note", "problem")}


def mean(average: float | None) -> str:
    return "–" if average is None else f"{average:.2f}"


def entry_words(entry: "LogEntry") -> str:
    """`Bistand Brasil helse, Trine`."""
    what = " ".join(
        str(part) for part in (entry.action or "?", entry.country, entry.category, entry.value) if part is not None
    )
    return f"{what}, {entry.player}" if entry.player else what


def transfer_lines(transfers: "Transfers") -> list[str]:
    lines = []
    for player, due in sorted(transfers.items(), key=lambda transfer: (transfer[0] is None, transfer[1] > 0)):
        certificates = count(abs(due), "certificate")
        if player:
            lines.append(f"{player} gets {certificates}" if due > 0 else f"{player} must give back {certificates}")
        else:
            lines.append(f"Unassigned, from cards with no player: {abs(due)} {'more' if due > 0 else 'fewer'}")
    return lines


def winner_line(state: "State") -> str:
    if not state.winners:
        return "Nobody wins." if state.players and state.phase is Phase.OVER else ""
    one = len(state.winners) == 1
    verb = ("wins" if one else "share the win") if state.phase is Phase.OVER else ("leads" if one else "lead")
    return f"{listed(state.winners)} {verb} with {count(state.players[state.winners[0]].points, 'point')}."


def score_warnings(state: "State") -> list[str]:
    lines = []
    if state.uncertain:
        lines.append(
            f"Unassigned: {count(state.unassigned, 'certificate')}. Use `bistand-sheet fix ENTRY --player NAME`, "
            "or `bistand-sheet count PLAYER N` for each player."
        )
    if state.other_winners and state.log:
        other = "focus" if state.rules.bonus_among == "all" else "all"
        lines.append(
            f"By the other reading of the bonus rule, {listed(state.other_winners)} would win: "
            f"`bistand-sheet rules bonus_among={other}`."
        )
    return lines


def phase_lines(previous: Phase, state: "State") -> list[str]:
    """Announce a phase that the banker has not been told of."""
    if state.phase is previous:
        return []
    debts = [
        f"{name} now owes {spaced(p.debt)}"
        for name, p in state.players.items()
        if p.debt and (p.status is not Status.OUT or name == state.last_debtor)
    ]
    if list(Phase).index(state.phase) < list(Phase).index(previous):
        if state.phase is Phase.ENDPHASE:
            return ["The game is on again, in the end phase."]
        return ["The game is back to before the end phase.", *debts]
    lines = []
    if previous is Phase.PLAYING and state.cause:
        cause = {
            Cause.CERTIFICATES: "the certificates have run out",
            Cause.CARDS: "the aid cards have run out",
            Cause.COUNTRY: f"{state.helped} has reached an average of 0",
            Cause.DECLARED: "the banker has declared it",
        }[state.cause]
        lines.append(f"The end phase begins: {cause}. Everyone must get home to an I-land.")
        lines += [f"{debt}, with the surcharge of {state.rules.surcharge_percent} %." for debt in debts]
    if state.phase is Phase.OVER:
        if state.last_debtor:
            lines.append(f"{state.last_debtor} is out: the loan is unpaid, and all the others are home.")
        lines += [f"The game is over. {winner_line(state)}".strip(), *score_warnings(state)]
    return lines


def rating_line(entry: "LogEntry", state: "State") -> str:
    average = mean(state.average(entry.country or ""))
    return f"{entry.country} {entry.category} {entry.before} → {entry.after}, average {average}"


def entry_lines(entry: "LogEntry", state: "State") -> list[str]:
    """What the banker must do for a new entry, and then what it changed."""
    who, value, paid = entry.player, entry.value or 0, count(abs(entry.certificates), "certificate")
    debt = state.players[who].debt if who else 0
    match entry.action:
        case Action.PLAY if who:
            return [f"{who} gets {paid}", rating_line(entry, state)]
        case Action.PLAY:
            fix = f"No player was named: `bistand-sheet fix {entry.nr} --player NAME` assigns the card."
            return [f"Hand out {paid}", rating_line(entry, state), *([fix] if state.players else [])]
        case Action.SET | Action.ADJUST:
            return [rating_line(entry, state)]
        case Action.AWARD if value < 0:
            return [f"{who} gives back {paid}"]
        case Action.AWARD:
            return [f"{who} gets {paid}" + ", as the bank has no more" * (entry.certificates < value)]
        case Action.COUNT:
            return [f"{who} holds {count(value, 'certificate')}"]
        case Action.LOAN:
            return [f"{who} gets {spaced(value)} dollars", f"{who} owes {spaced(debt)}"]
        case Action.REPAY:
            return [f"{who} pays {spaced(value)} dollars", f"{who} owes {spaced(debt) if debt else 'nothing'}"]
        case Action.HOME | Action.OUT:
            what = "home" if entry.action is Action.HOME else f"out: {entry.note or 'bankrupt or stranded'}"
            away = [name for name, player in state.players.items() if player.status is Status.AWAY]
            return [f"{who} is {what}", *([f"Still away: {listed(away)}"] if state.phase is Phase.ENDPHASE else [])]
    return []


def changed(
    session: Session, outcome: "Outcome", lines: list[str] | None = None, data: dict[str, Any] | None = None
) -> Answer:
    """The answer to any change. Without `lines` it is that of a new entry."""
    state, entry = outcome.state, outcome.entry
    transfers = transfer_lines(outcome.transfers)
    if lines is None:
        lines = entry_lines(entry, state) if entry else []
        lines += [f"After changes in the workbook: {line}" for line in transfers]
    else:
        lines = transfers + lines
    facts = entry_data(entry) if entry else {}
    if entry and entry.country in state.ratings:
        facts["average"] = state.average(entry.country or "")
    if entry and entry.player in state.players:
        facts["debt"] = state.players[entry.player or ""].debt
    facts["phase"] = state.phase
    facts["transfers"] = [{"player": player, "certificates": due} for player, due in outcome.transfers.items()]
    announced = phase_lines(outcome.previous_phase, state)
    if session.json:
        for line in transfers + announced:
            session.notify(line)
    session.point_out(state.problems)
    return Answer(facts | (data or {}), lines + announced + session.where(session.file))


def unsettled(session: Session, transfers: "Transfers") -> None:
    for line in transfer_lines(transfers):
        session.notify(f"After changes in the workbook: {line}. `bistand-sheet sync` marks that as done.")


def looked(session: Session, state: "State") -> None:
    """Tell what a command that only reads has come across."""
    unsettled(session, state.unsettled)
    session.point_out(state.problems)


def next_step(state: "State") -> list[str]:
    if any(None in ratings.values() for ratings in state.start_ratings.values()):
        return ["Type the start ratings in Oppsett, or use `bistand-sheet roll`."]
    if undecided := [name for name in turn_order(state) if not state.players[name].focus]:
        return [f"Next: `bistand-sheet player {argument(undecided[0])} --focus COUNTRY --city CITY`."]
    return []


def turn_order(state: "State") -> list[str]:
    players = list(state.players)
    first = players.index(state.starter) if state.starter else 0
    return players[first:] + players[:first]
