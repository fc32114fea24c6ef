"""How a game stands, in sentences."""

from collections.abc import Iterable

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


def phase(state: Bistand) -> str:
    return NEAR if state.end_near else PHASES[state.phase]


def in_the_bank(state: Bistand) -> str:
    return tr_n("{count} certificate left", "{count} certificates left", count=state.certificates_left)


def unassigned(state: Bistand) -> str:
    return tr("{count} unassigned", count=state.unassigned) if state.unassigned and state.players else ""


def lucky_number(state: Bistand) -> str:
    return "" if state.seating.rolled_by is None else tr("Lucky number {number}", number=state.seating.rolled_by)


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


def away(state: Bistand) -> list[str]:
    return [name for name, player in state.players.items() if player.status is Status.AWAY]


def points(player: Standing) -> str:
    """With the bonus apart: `5 + 10`."""
    return f"{player.certificates} + {player.bonus}" if player.bonus else str(player.points)


def winner(state: Bistand) -> str:
    if not state.winners:
        return tr("Nobody wins.") if state.players and state.phase is Phase.OVER else ""
    who, most = all_of(state.winners), state.players[state.winners[0]].points
    match state.phase is Phase.OVER, len(state.winners):
        case True, 1:
            return tr_n("{who} wins with {count} point.", "{who} wins with {count} points.", count=most, who=who)
        case True, _:
            return tr_n(
                "{who} share the win with {count} point.",
                "{who} share the win with {count} points.",
                count=most,
                who=who,
            )
        case False, 1:
            return tr_n("{who} leads with {count} point.", "{who} leads with {count} points.", count=most, who=who)
    return tr_n("{who} lead with {count} point.", "{who} lead with {count} points.", count=most, who=who)


def unpaid_loans(state: Bistand) -> list[str]:
    """Who went out at the finish for a loan, or whose loan was left standing."""
    if state.phase is not Phase.OVER:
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


def uncertain(state: Bistand) -> list[str]:
    if not state.score.uncertain:
        return []
    unassigned = tr_n("Unassigned: {count} certificate.", "Unassigned: {count} certificates.", count=state.unassigned)
    fix, count = Command("fix", tr("ENTRY"), "--player", tr("NAME")), Command("count", tr("PLAYER"), "N")
    return [Message(unassigned, tr("Use {fix}, or {count} for each player.", fix=fix, count=count))]


def score_warnings(state: Bistand) -> list[str]:
    """What belongs beside any score or result."""
    lines = unpaid_loans(state) + uncertain(state)
    if state.score.other_winners and state.log:
        setting = SETTINGS["bonus_among"]
        other = next(choice for choice in setting.choices if choice != state.rules.bonus_among)
        change = Command("rules", assignment("bonus_among", setting, other))
        would_win = tr(
            "By the other reading of the bonus rule, {who} would win.", who=all_of(state.score.other_winners)
        )
        lines.append(Message(would_win, tr("{rules} changes it.", rules=change)))
    return lines


def near_signs(state: Bistand) -> list[str]:
    """What is running out, when the end is near."""
    return [_sign(sign) for sign in state.replay.nearing]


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
    """The warning, with who owes what. Nothing unless the end is near."""
    if not state.end_near:
        return []
    return [
        tr("The end is near: {signs}.", signs=all_of(near_signs(state)[:3])),
        *(
            tr(
                "{player} owes {debt:,}. Repay in time, or the surcharge makes it {more:,}.",
                player=name,
                debt=debt,
                more=state.rules.surcharged(debt),
            )
            for name, debt in state.debtors.items()
        ),
    ]


def debts_due(state: Bistand) -> list[str]:
    if not state.debtors or len(state.players) == 1:
        return []
    return [
        tr(
            "{players} must repay now: a player who still owes when all the others are home is out.",
            players=all_of(state.debtors),
        )
    ]


def why_the_end_phase(state: Bistand) -> str:
    match state.replay.cause:
        case Cause.CERTIFICATES:
            return tr("The end phase begins: the certificates have run out.")
        case Cause.CARDS:
            return tr("The end phase begins: the aid cards have run out.")
        case Cause.COUNTRY:
            return tr("The end phase begins: {country} has reached an average of 0.", country=state.replay.helped)
    return tr("The end phase begins: the banker has declared it.")


def the_end(state: Bistand) -> list[str]:
    over = joined((tr("The game is over."), winner(state)))
    if not state.replay.last_debtor:
        return [over]
    return [
        tr("{player} is out: the loan is unpaid, and all the others are home.", player=state.replay.last_debtor),
        over,
    ]


def standing_news(state: Bistand) -> list[str]:
    """What a live view keeps in sight: the warning, the end phase, or the winner."""
    if state.phase is Phase.PLAYING:
        return end_near(state)
    if state.phase is Phase.OVER:
        return the_end(state)
    return [why_the_end_phase(state), GO_HOME]


def whose_countries(countries: Iterable[str]) -> str:
    """Says so if the list is still our guess."""
    if set(countries) != set(DEFAULT_COUNTRIES):
        return ""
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
