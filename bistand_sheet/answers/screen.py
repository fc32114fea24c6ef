"""What a screen with buttons says about the game: labels, hints, and the result."""

from bistand_sheet.answers import changes, standing
from bistand_sheet.game.model import Bistand, BistandEffect, LogEntry
from bistand_sheet.game.settling import newest_entry
from bistand_sheet.rules.entries import Action, Entry
from bistand_sheet.rules.replay import Phase, Result
from bistand_sheet.rules.setup import CATEGORIES, ENGLISH
from bistand_sheet.text.messages import all_of, bilingual, tr, tr_n, two_decimals
from bistand_sheet.workbook.refusals import explain, no_more_loans
from bistand_sheet.workbook.replayed import NO_FOCUS

CATEGORY_TITLES = {key: bilingual(ENGLISH[key], title) for key, title in CATEGORIES.items()}
_IN_ENGLISH = {Action.PLAY: "Aid", Action.REPAY: "Repayment", Action.ENDPHASE: "End phase"}
ACTION_TITLES = {action: bilingual(_IN_ENGLISH.get(action, action.name.title()), action.value) for action in Action}
# By the house rule `debt_at_finish`: the hint at the bell, and the choice of a debtor who does not repay.
BELL_HINTS = {
    "out": tr("A player who does not repay now is out, and gets no points."),
    "stands": tr("A loan that is not repaid now costs no points, but the result names it."),
}
NOT_REPAYING = {"out": tr("Is out"), "stands": tr("Let the loan stand")}


def answer(effect: BistandEffect) -> tuple[list[str], list[str]]:
    """What the banker must do, and the rest. The announcements are left out, as they need more room."""
    state, settling = effect.state, changes.settling_up(effect)
    entered = effect.entered
    if len(entered) > 1:
        return [changes.entry_lines(entry, state)[0] for entry in entered] + settling, []
    said = changes.what_was_done(effect)
    if effect.last.kind == "started" and effect.before.log:
        said.append(tr("You find it under Earlier games, on the Set-up page."))
    if settling and not entered:
        return settling, said
    return said[:1] + settling, said[1:]


def last_entry(state: Bistand) -> LogEntry | None:
    """The one to show when the last change was not made here."""
    nr = newest_entry(state)
    return state.log[nr - 1] if nr else None


def waiting(count: int, in_excel: bool) -> str:
    if in_excel:
        return tr_n("{count} change waits for Excel", "{count} changes wait for Excel", count=count)
    return standing.waiting(count)


def why_no_card(state: Bistand, country: str, category: str) -> str:
    """Nothing if one can be played there."""
    if state.is_over:
        return tr("The game is over.")
    card = Entry(Action.PLAY, None, country, category)
    refusal = state.replay.refusal(card)
    if not refusal:
        return ""
    _, message = explain(card, Result(*refusal), state.rules)
    return message.cause


def nobody_left(state: Bistand) -> str:
    """Says so if the game can only be finished."""
    if state.players and not state.winners and not state.is_over:
        return tr("All the players are out, so nobody can play on.")
    return ""


def may_borrow(state: Bistand, player: str) -> str:
    """How much, or why nothing."""
    debt = state.players[player].debt
    least, most = state.rules.loan_limits(debt)
    if state.phase is not Phase.PLAYING:
        return tr("There are no new loans in the end phase.")
    if least > most:
        return no_more_loans(player, debt, state.rules)
    if least == 1:
        return tr("{player} may borrow up to {most:,}.", player=player, most=most)
    return tr("{player} may borrow from {least:,} to {most:,}.", player=player, least=least, most=most)


def chooser(state: Bistand) -> str | None:
    """Who is next to choose a focus country. Each is asked after the dice, until they choose or decline."""
    if state.phase is not Phase.PLAYING or (state.end_near and state.has_begun) or standing.is_unrated(state):
        return None
    lacking = (name for name in standing.without_focus(state) if state.players[name].place)
    return next((name for name in lacking if name not in state.contents.memo.get(NO_FOCUS, ())), None)


def opening(state: Bistand) -> list[str]:
    """What the table needs to know before the first card."""
    starts = [tr("{player} starts.", player=state.starter)] if state.starter else []
    return [*starts, standing.start_cash(state)] if state.players else []


# The result


def result(state: Bistand) -> list[str]:
    """All that explains it."""
    return [*standing.the_end(state)[:-1], *_bonus(state), *standing.score_warnings(state)]


def _bonus(state: Bistand) -> list[str]:
    """Which country was lowest, and who gets the bonus or why nobody does."""
    lowest = state.score.lowest
    if not lowest:
        return [tr("No country can be compared, so nobody gets the bonus.")]
    facts = {"countries": all_of(lowest), "average": two_decimals(state.average(lowest[0]))}
    if state.rules.bonus_among == "all":
        which = tr("The lowest average of all is {average}, in {countries}.", **facts)
    else:
        which = tr("The lowest average of the focus countries is {average}, in {countries}.", **facts)
    who = [_bonus_of(state, name) for name, player in state.players.items() if player.focus in lowest]
    return [which, *(who or [tr("Nobody has chosen that as a focus country, so nobody gets the bonus.")])]


def _bonus_of(state: Bistand, name: str) -> str:
    player = state.players[name]
    if player.place is None:
        return tr("{player} chose {country}, but is out and gets no bonus.", player=name, country=player.focus)
    points = standing.n_points(player.bonus)
    return tr("{player} chose {country}, and gets {points} extra.", player=name, country=player.focus, points=points)
