"""What a screen with buttons says about the game: labels, hints, and the question before a large step."""

from bistand_sheet.answers import changes, reference, standing
from bistand_sheet.game.done import Entered
from bistand_sheet.game.state import Outcome, State
from bistand_sheet.rules.consequences import Consequences
from bistand_sheet.rules.entries import IN_ENGLISH
from bistand_sheet.rules.naming import ENGLISH
from bistand_sheet.rules.setup import CATEGORIES, HouseRules
from bistand_sheet.text.messages import all_of, bilingual, tr, tr_n

CATEGORY_TITLES = {key: bilingual(ENGLISH[key][0], title) for key, title in CATEGORIES.items()}
ACTION_TITLES = {action: bilingual(english, action.value) for action, english in IN_ENGLISH.items()}
RULE_TITLES = {
    "certificates": tr("Certificates in the box"),
    "cards_per_category": tr("Aid cards of each kind"),
    "surcharge_percent": tr("Surcharge on loans, in percent"),
    "focus_bonus": tr("Bonus for the focus country"),
    "bonus_among": tr("The bonus is for the lowest of"),
    **reference.MONEY,
}
CHOICE_TITLES = {"all": tr("all countries"), "focus": tr("focus countries")}
HINTS = {
    "seats": tr("Name the players as they sit, going left."),
    "dice": tr("Roll two dice for each box, and type the sum."),
    "short": tr("For a school lesson, 80 certificates and a bonus of 4 make a short game."),
    "action": tr("Do what the action card says. Changing a rating pays no certificates."),
    "endphase": tr("The end phase begins by itself. Declare it only if the pile of aid cards is empty."),
    "finish": tr("Out of time? The game can end as it stands."),
    "out": tr("A player who is bankrupt or stranded is out."),
    "count": tr("A count of the certificates on the table replaces the tally."),
}


def answer(outcome: Outcome) -> tuple[list[str], list[str]]:
    """What the banker must do, and the rest. The announcements are left out, as they need more room."""
    done, settling = changes.what_was_done(outcome), changes.settling_up(outcome)
    if settling and not isinstance(outcome._done, Entered):
        return settling, done
    return done[:1] + settling, done[1:]


def waiting(count: int, in_excel: bool) -> str:
    if in_excel:
        return tr_n("{count} change waits for Excel", "{count} changes wait for Excel", count=count)
    return standing.waiting(count)


def card(state: State, country: str, category: str) -> str:
    """What a card would pay there."""
    paid = state.pays(country, category)
    if paid is None:
        return tr("No card can be played here")
    return tr_n("Pays {count} certificate", "Pays {count} certificates", count=paid)


def loans(rules: HouseRules) -> str:
    return tr(
        "Loans are taken and repaid in an I-land. What is unpaid when the end phase begins rises by {percent} %.",
        percent=rules.surcharge_percent,
    )


def focus(rules: HouseRules) -> str:
    return tr("It gives {bonus} extra points if it ends with the lowest average.", bonus=rules.focus_bonus)


def chooser(state: State) -> str | None:
    """Who is next to choose a focus country. That is done between the dice and the first entry."""
    if state.log or standing.is_unrated(state):
        return None
    return next(iter(standing.without_focus(state)), None)


def opening(state: State) -> list[str]:
    """What the table needs to know before the first card."""
    starts = [tr("{player} starts.", player=state.starter)] if state.starter else []
    return [*starts, standing.start_cash(state)] if state.players else []


# Each question is followed by what a yes would lead to.


def question(what: Consequences) -> list[str]:
    players = all_of(what.put_out)
    if what.ends_game:
        lines = [tr("End the game?")]
    elif what.begins_end_phase:
        lines = [tr("Begin the end phase?")]
    elif what.put_out:
        lines = [tr("Put {player} out of the game?", player=players)]
    else:
        lines = [tr("Is the count right?")]
    lines += [
        tr("The debt of {player} rises from {debt:,} to {more:,}.", player=player, debt=debt, more=more)
        for player, debt, more in what.rises
    ]
    if what.put_out and (what.ends_game or what.begins_end_phase):
        lines.append(tr("This puts {players} out of the game.", players=players))
    if what.last_debtor:
        lines.append(tr("{player} has not repaid the loan.", player=what.last_debtor))
    if what.put_out:
        lines.append(tr("A player who is out gets no points."))
    if what.overcount:
        lines.append(tr("That makes {count} certificates, which is more than the box has.", count=what.overcount))
    if what.ends_game:
        lines.append(tr("The points are added up, and no more cards can be played."))
    elif what.begins_end_phase:
        lines += [tr("Everyone must get home to an I-land."), tr("There are no new loans in the end phase.")]
    return list(lines)


def before_a_new_game() -> list[str]:
    return [tr("Start a new game?"), tr("This one is kept as a copy in the same folder.")]
