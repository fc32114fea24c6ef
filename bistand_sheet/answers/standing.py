"""How a game stands, in sentences."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bistand_sheet.answers.reference import is_guess
from bistand_sheet.game.model import Bistand
from bistand_sheet.house_rules import assignment
from bistand_sheet.rules.replay import Cause, Nearing, Phase, Status
from bistand_sheet.rules.score import Standing
from bistand_sheet.rules.setup import DEFAULT_COUNTRIES, SETTINGS, HouseRules
from bistand_sheet.storage.contents import Problem
from bistand_sheet.text.messages import Command, Message, all_of, joined, spaced, tr, tr_n

PHASES = {Phase.PLAYING: tr("Playing"), Phase.ENDPHASE: tr("End phase"), Phase.OVER: tr("Game over")}
STATUSES = {Status.AWAY: tr("away"), Status.HOME: tr("home"), Status.OUT: tr("out")}
NEAR = tr("The end is near")
GO_HOME = tr("Everyone must get home to a rich country.")
NO_PLAYERS = Message(tr("This game has no players."), tr("{add} adds one.", add=Command("player", tr("NAME"))))


def n_certificates(count: int) -> str:
    return tr_n("{count} certificate", "{count} certificates", count=count)


def n_points(count: int) -> str:
    return tr_n("{count} point", "{count} points", count=count)


def what_a_card_pays(paid: int | None) -> str:
    if paid is None:
        return tr("no card can be played")
    return tr("a card pays {certificates}", certificates=n_certificates(paid))


def not_written(count: int) -> str:
    still = tr_n("Still waiting: {count} change.", "Still waiting: {count} changes.", count=count)
    return Message(still, tr("When the workbook is closed, use {sync}.", sync=Command("sync")))


def phase(state: Bistand) -> str:
    return NEAR if state.end_near else PHASES[state.phase]


def in_the_bank(state: Bistand) -> str:
    return tr_n("{count} certificate left", "{count} certificates left", count=state.certificates_left)


def unassigned(state: Bistand) -> str:
    return tr("{count} unassigned", count=state.unassigned) if state.unassigned and state.players else ""


def lucky_number(state: Bistand) -> str:
    return "" if state.lucky is None else tr("Lucky number {number}", number=state.lucky)


def waiting(count: int) -> str:
    return tr_n("{count} change waiting", "{count} changes waiting", count=count) if count else ""


def problems(count: int) -> str:
    return tr_n("{count} problem", "{count} problems", count=count) if count else ""


def status(state: Bistand) -> str:
    parts = (phase(state), in_the_bank(state), unassigned(state), waiting(state.waiting), problems(len(state.problems)))
    return joined(parts, " · ")


def best_first(state: Bistand) -> list[tuple[str, Standing]]:
    """Those who are out come last."""
    return sorted(state.players.items(), key=lambda player: player[1].place or len(state.players) + 1)


def points(player: Standing) -> str:
    """With the bonus apart: `5 + 10`."""
    return f"{player.certificates} + {player.bonus}" if player.bonus else str(player.points)


def winner(state: Bistand) -> str:
    if not state.winners:
        return tr("Nobody wins.") if state.players and state.is_over else ""
    return the_win(state.winners, state.players[state.winners[0]].points, state.is_over)


def the_win(winners: Sequence[str], most: int, is_final: bool = True) -> str:
    """In either game."""
    facts: dict[str, Any] = {"count": len(winners), "who": all_of(winners), "points": n_points(most)}
    if is_final:
        return tr_n("{who} wins with {points}.", "{who} share the win with {points}.", **facts)
    return tr_n("{who} leads with {points}.", "{who} lead with {points}.", **facts)


def unpaid_loans(state: Bistand) -> list[str]:
    """Who went out at the finish for a loan, or whose loan was left standing."""
    if not state.is_over:
        return []
    out = [
        tr("{player} is out: a loan of {debt:,} dollars was not repaid.", player=name, debt=state.players[name].debt)
        for name in state.replay.out_at_finish
    ]
    standing = [
        tr("{player} still owed {debt:,} dollars when the game ended.", player=name, debt=debt)
        for name, debt in state.debtors.items()
    ]
    return [*out, *standing]


def score_warnings(state: Bistand) -> list[str]:
    """What belongs beside any score or result."""
    lines = unpaid_loans(state)
    if state.uncertain:
        cause = tr_n("Unassigned: {count} certificate.", "Unassigned: {count} certificates.", count=state.unassigned)
        fix, count = Command("fix", tr("ENTRY"), "--player", tr("NAME")), Command("count", tr("PLAYER"), "N")
        lines.append(Message(cause, tr("Use {fix}, or {count} for each player.", fix=fix, count=count)))
    if state.other_winners and state.log:
        setting = SETTINGS["bonus_among"]
        other = next(choice for choice in setting.choices if choice != state.rules.bonus_among)
        change = Command("rules", assignment("bonus_among", setting, other))
        would_win = tr("By the other reading of the bonus rule, {who} would win.", who=all_of(state.other_winners))
        lines.append(Message(would_win, tr("{rules} changes it.", rules=change)))
    return lines


def _sign(sign: Nearing) -> str:
    if sign.cause is Cause.CERTIFICATES:
        return tr_n("{count} certificate is left", "{count} certificates are left", count=sign.left)
    if sign.cause is Cause.CARDS:
        return tr_n("{count} aid card is left", "{count} aid cards are left", count=sign.left)
    return tr_n(
        "{country} is {count} card from 0", "{country} is {count} cards from 0", count=sign.left, country=sign.country
    )


def debt(state: Bistand, name: str) -> str:
    """When the end is near, also with what the surcharge would make it: `4 000 → 6 000`."""
    owed = state.players[name].debt
    if state.end_near and name in state.debtors:
        return f"{spaced(owed)} → {spaced(state.rules.surcharged(owed))}"
    return spaced(owed)


def end_near(state: Bistand) -> list[str]:
    """The warning, with what is running out and who owes what. Nothing unless the end is near."""
    if not state.end_near:
        return []
    lines = [tr("The end is near: {signs}.", signs=all_of(map(_sign, state.replay.nearing[:3])))]
    for name, debt in state.debtors.items():
        facts = {"player": name, "debt": debt, "more": state.rules.surcharged(debt)}
        lines.append(tr("{player} owes {debt:,}. Repay in time, or the surcharge makes it {more:,}.", **facts))
    return lines


def debts_due(state: Bistand) -> list[str]:
    if not state.debtors or len(state.players) == 1:
        return []
    who = all_of(state.debtors)
    return [tr("{players} must repay now: a player who still owes when all the others are home is out.", players=who)]


def why_the_end_phase(state: Bistand) -> str:
    match state.cause:
        case Cause.CERTIFICATES:
            return tr("The end phase begins: the certificates have run out.")
        case Cause.CARDS:
            return tr("The end phase begins: the aid cards have run out.")
        case Cause.COUNTRY:
            return tr("The end phase begins: {country} has reached an average of 0.", country=state.helped)
    return tr("The end phase begins: the banker has declared it.")


def the_end(state: Bistand) -> list[str]:
    over, debtor = joined((tr("The game is over."), winner(state))), state.last_debtor
    if debtor:
        return [tr("{player} is out: the loan is unpaid, and all the others are home.", player=debtor), over]
    return [over]


def standing_news(state: Bistand) -> list[str]:
    """What a live view keeps in sight: the warning, the end phase, or the winner."""
    if state.phase is Phase.PLAYING:
        return end_near(state)
    if state.is_over:
        return the_end(state)
    return [why_the_end_phase(state), GO_HOME]


def whose_countries(countries: Iterable[str]) -> str:
    """Says so while most of our guessed list is still there."""
    are_ours = [name in DEFAULT_COUNTRIES for name in countries]
    if sum(are_ours) <= len(DEFAULT_COUNTRIES) / 2:
        return ""
    if not all(are_ours):
        return tr("Apart from those that you chose, and Brasil, India, Somalia and Sudan, the countries are our guess.")
    return tr("The rulebook names only Brasil, India, Somalia and Sudan. The other countries are our guess.")


def short_game(rules: HouseRules) -> str:
    return tr(
        "It is a short game: the bank has {certificates} certificates, and the bonus is {bonus}.",
        certificates=rules.certificates,
        bonus=rules.focus_bonus,
    )


def start_cash(state: Bistand) -> str:
    if is_guess(state.rules, "start_cash"):
        return tr("Give each player {cash:,} dollars. That amount is our guess.", cash=state.rules.start_cash)
    return tr("Give each player {cash:,} dollars.", cash=state.rules.start_cash)


def is_unrated(state: Bistand) -> bool:
    return any(None in ratings.values() for ratings in state.start_ratings.values())


def without_focus(state: Bistand) -> list[str]:
    return [name for name in state.setup.turn_order if not state.players[name].focus]


def problem(found: Problem) -> str:
    return tr("{cell} counts for nothing: {problem}", cell=found.cell, problem=found.message)


def race(state: Bistand) -> tuple[list[int], dict[str, list[int]]]:
    """The start and each entry that changed someone's certificates, and what each player held after those."""
    held = dict.fromkeys(state.players, 0)
    steps = {0: held}
    for entry in state.log:
        if entry.counts and entry.player and entry.held != held[entry.player]:
            held = held | {entry.player: entry.held}
            steps[entry.nr] = held
    return list(steps), {name: [step[name] for step in steps.values()] for name in held}


def race_story(entries: Sequence[int], tallies: Mapping[str, Sequence[int]]) -> str:
    """Who has most certificates, and since when."""
    steps = zip(*tallies.values(), strict=True)
    leaders = [[name for name, held in zip(tallies, step, strict=True) if held == max(step)] for step in steps]
    since = len(leaders) - 1
    while since > 1 and leaders[since - 1] == leaders[-1]:
        since -= 1
    return tr_n(
        "{players} has had most certificates since entry {entry}.",
        "{players} have been level since entry {entry}.",
        count=len(leaders[-1]),
        players=all_of(leaders[-1]),
        entry=entries[since],
    )
