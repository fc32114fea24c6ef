"""Why an entry counts for nothing: the cell to look at, the cause and the cures."""

from typing import NamedTuple

from bistand_sheet.house_rules import assignment
from bistand_sheet.rules.entries import VALUE_RANGE, Action, Entry, Fault
from bistand_sheet.rules.naming import category_word
from bistand_sheet.rules.replay import Result
from bistand_sheet.rules.setup import SETTINGS, HouseRules
from bistand_sheet.text.messages import Command, one_of, tr, tr_n


class Reason(NamedTuple):
    field: str
    cause: str
    cures: tuple[str, ...]  # for an entry that is being made now


def _reason(field: str, cause: str, *cures: str) -> Reason:
    return Reason(field, cause, cures)


def _change(key: str, rules: HouseRules) -> list[str]:
    setting = SETTINGS[key]
    cure = tr("{rules} changes it.", rules=Command("rules", assignment(key, setting)))
    if setting.is_guess(getattr(rules, key)):
        return [tr("That number is our guess, as the rulebook's is missing."), cure]
    return [cure]


def no_more_loans(player: str, debt: int, rules: HouseRules) -> str:
    if debt >= rules.loan_ceiling:
        return tr(
            "{player} cannot borrow more. Nobody may owe over {ceiling:,}.", player=player, ceiling=rules.loan_ceiling
        )
    return tr(
        "{player} cannot borrow more. Nobody may owe over {ceiling:,}, and a new loan is at least {step:,}.",
        player=player,
        ceiling=rules.loan_ceiling,
        step=rules.loan_step,
    )


def _outside_the_loan_limits(player: str, fault: Fault, debt: int, rules: HouseRules) -> Reason:
    """It suggests no amount that the other limit would refuse."""
    least, most = rules.loan_limits(debt)
    if least > most:
        cause = no_more_loans(player, debt, rules)
    elif fault is Fault.STEP:
        cause = tr("A loan on top of a debt is at least {step:,}.", step=least)
        return _reason("value", cause, *_change("loan_step", rules))
    else:
        cause = tr(
            "That is too much: {player} may borrow {room:,} more, as the ceiling is {ceiling:,}.",
            player=player,
            room=most,
            ceiling=rules.loan_ceiling,
        )
    return _reason("value", cause, *_change("loan_ceiling", rules), _bankruptcy(player))


def explain(entry: Entry, result: Result, rules: HouseRules) -> Reason:
    who, country, limit = entry.player or "", entry.country or "", result.limit
    category = category_word(entry.category)
    repay_all = tr("{repay} clears the debt.", repay=Command("repay", who, tr("all")))
    match result.fault:
        case Fault.ACTION:
            return _reason("action", tr("The action must be {actions}.", actions=one_of(Action)))
        case Fault.OVER:
            undo = tr("{undo} takes back the last entry.", undo=Command("undo"))
            again = tr("{again} is a rematch.", again=Command("new", "--again"))
            return _reason("action", tr("The game is over by then."), undo, again)
        case Fault.PLAYER:
            cause = tr("There is no player '{text}'.", text=who) if who else tr("The player is missing.")
            return _reason("player", cause, tr("Name one who is in the game."))
        case Fault.OUT:
            cause = tr("{player} is out of the game.", player=who)
            return _reason("player", cause, tr("If that is wrong, undo the entry that caused it."))
        case Fault.COUNTRY:
            cause = tr("There is no country '{text}'.", text=country) if country else tr("The country is missing.")
            return _reason("country", cause, tr("{show} lists them.", show=Command("show")))
        case Fault.CATEGORY:
            cause = tr("There is no category '{text}'.", text=category) if category else tr("The category is missing.")
            return _reason("category", cause, tr("Name one of the four."))
        case Fault.UNRATED:
            cause = tr("{country} {category} has no start rating.", country=country, category=category)
            adjust = Command("adjust", country, category, "N")
            return _reason("country", cause, tr("Use {roll} or {adjust}.", roll=Command("roll"), adjust=adjust))
        case Fault.VALUE:
            lowest, highest = VALUE_RANGE[entry.action or Action.SET]
            cause = tr(
                "The value must be a whole number from {lowest:,} to {highest:,}.", lowest=lowest, highest=highest
            )
            return _reason("value", cause)
        case Fault.TOO_HIGH:
            cause = tr(
                "{country} {category} would pass the limit of {limit}.", country=country, category=category, limit=limit
            )
            return _reason("value", cause, tr("Add less."))
        case Fault.HOME:
            cause = tr("{player} is home already, and plays no more.", player=who)
            return _reason("player", cause, tr("{log} shows since when.", log=Command("log")))
        case Fault.NO_NEED:
            cause = tr("{country} {category} is 0, so the card cannot be played.", country=country, category=category)
            return _reason("category", cause, tr("{show} shows what can.", show=Command("show", country)))
        case Fault.NO_CARDS:
            cause = tr("All the cards of {category} are played: the box has {limit}.", category=category, limit=limit)
            return _reason("category", cause, *_change("cards_per_category", rules))
        case Fault.NOT_HELD:
            cause = tr_n(
                "{player} holds {count} certificate, and cannot give back {value}.",
                "{player} holds {count} certificates, and cannot give back {value}.",
                count=limit,
                player=who,
                value=-(entry.value or 0),
            )
            return _reason("value", cause, tr("If the tally is wrong, use {count}.", count=Command("count", who, "N")))
        case Fault.BOX_FULL:
            cause = tr_n(
                "The box has room for only {count} certificate.",
                "The box has room for only {count} certificates.",
                count=limit,
            )
            return _reason("value", cause, tr("Give back fewer."))
        case Fault.LATE_LOAN:
            return _reason("action", tr("There are no new loans in the end phase."), _bankruptcy(who))
        case Fault.CEILING | Fault.STEP:
            return _outside_the_loan_limits(who, result.fault, limit, rules)
        case Fault.OVERPAID if limit:
            return _reason("value", tr("{player} owes only {debt:,}.", player=who, debt=limit), repay_all)
        case Fault.OVERPAID:
            return _reason(
                "value", tr("{player} owes nothing.", player=who), tr("{score} has the debts.", score=Command("score"))
            )
        case Fault.BEGUN:
            cure = tr("Next is {home}.", home=Command("home", tr("PLAYER")))
            return _reason("action", tr("The end phase has begun already."), cure)
        case Fault.EARLY_HOME:
            cure = tr("If the pile of cards is empty, use {endphase}.", endphase=Command("endphase"))
            return _reason("action", tr("Nobody is home before the end phase."), cure)
        case Fault.IN_DEBT:
            cause = tr("{player} owes {debt:,}, and must repay before coming home.", player=who, debt=limit)
            return _reason("player", cause, repay_all)
    raise ValueError("an entry that counts has no reason not to")


def _bankruptcy(player: str) -> str:
    return tr("For a bankruptcy, use {out}.", out=Command("out", player))
