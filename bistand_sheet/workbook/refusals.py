"""Why an entry counts for nothing: the field to look at, and a message."""

from bistand_sheet.house_rules import assignment
from bistand_sheet.rules.entries import VALUE_RANGE, Action, Entry, Fault
from bistand_sheet.rules.replay import Result
from bistand_sheet.rules.setup import SETTINGS, HouseRules, category_word
from bistand_sheet.text.messages import Command, Message, one_of, tr


def _change(key: str, rules: HouseRules) -> list[str]:
    setting = SETTINGS[key]
    cure = tr("{rules} changes it.", rules=Command("rules", assignment(key, setting)))
    if setting.is_guess(getattr(rules, key)):
        return [tr("That number is our guess, as the rulebook's is missing."), cure]
    return [cure]


def no_more_loans(player: str, debt: int, rules: HouseRules) -> str:
    facts = {"player": player, "ceiling": rules.loan_ceiling, "step": rules.loan_step}
    if debt >= rules.loan_ceiling:
        return tr("{player} cannot borrow more. Nobody may owe over {ceiling:,}.", **facts)
    return tr("{player} cannot borrow more. The ceiling is {ceiling:,}, and a loan at least {step:,}.", **facts)


def _outside_the_loan_limits(player: str, fault: Fault, debt: int, rules: HouseRules) -> Message:
    """It suggests no amount that the other limit would refuse."""
    least, most = rules.loan_limits(debt)
    if least > most:
        cause = no_more_loans(player, debt, rules)
    elif fault is Fault.STEP:
        return Message(tr("A loan on top of a debt is at least {step:,}.", step=least), *_change("loan_step", rules))
    else:
        facts = {"player": player, "room": most, "ceiling": rules.loan_ceiling}
        cause = tr("That is too much: {player} may borrow {room:,} more, as the ceiling is {ceiling:,}.", **facts)
    return Message(cause, *_change("loan_ceiling", rules), _bankruptcy(player))


def explain(entry: Entry, result: Result, rules: HouseRules) -> tuple[str, Message]:
    """The cures are for an entry that is being made now."""
    who, country, category, limit = entry.player or "", entry.country, category_word(entry.category), result.limit
    facts = {"player": who, "country": country, "category": category, "limit": limit, "debt": limit}
    repay_all = tr("{repay} clears the debt.", repay=Command("repay", who, tr("all")))
    match result.fault:
        case Fault.ACTION:
            return "action", Message(tr("The action must be {actions}.", actions=one_of(Action)))
        case Fault.OVER:
            undo = tr("{undo} takes back the last entry.", undo=Command("undo"))
            again = tr("{again} is a rematch.", again=Command("new", "--again"))
            return "action", Message(tr("The game is over by then."), undo, again)
        case Fault.PLAYER:
            cause = tr("There is no player '{text}'.", text=who) if who else tr("The player is missing.")
            return "player", Message(cause, tr("Name one who is in the game."))
        case Fault.OUT:
            cure = tr("If that is wrong, undo the entry that caused it.")
            return "player", Message(tr("{player} is out of the game.", **facts), cure)
        case Fault.COUNTRY:
            cause = tr("There is no country '{text}'.", text=country) if country else tr("The country is missing.")
            return "country", Message(cause, tr("{show} lists them.", show=Command("show")))
        case Fault.CATEGORY:
            cause = tr("There is no category '{text}'.", text=category) if category else tr("The category is missing.")
            return "category", Message(cause, tr("Name one of the four."))
        case Fault.UNRATED:
            cure = tr("Use {roll} or {adjust}.", roll=Command("roll"), adjust=Command("adjust", country, category, "N"))
            return "country", Message(tr("{country} {category} has no start rating.", **facts), cure)
        case Fault.VALUE:
            facts["lowest"], facts["highest"] = VALUE_RANGE[entry.action or Action.SET]
            return "value", Message(tr("The value must be a whole number from {lowest:,} to {highest:,}.", **facts))
        case Fault.TOO_HIGH:
            cause = tr("{country} {category} would pass the limit of {limit}.", **facts)
            return "value", Message(cause, tr("Add less."))
        case Fault.HOME:
            cure = tr("{log} shows since when.", log=Command("log"))
            return "player", Message(tr("{player} is home already, and plays no more.", **facts), cure)
        case Fault.NO_NEED:
            cure = tr("{show} shows what can.", show=Command("show", country))
            return "category", Message(tr("{country} {category} is 0, so the card cannot be played.", **facts), cure)
        case Fault.NO_CARDS:
            cause = tr("All the cards of {category} are played: the box has {limit}.", **facts)
            return "category", Message(cause, *_change("cards_per_category", rules))
        case Fault.NOT_HELD:
            cause = tr("{player} cannot give back so many, and holds only {limit}.", **facts)
            return "value", Message(cause, tr("If the tally is wrong, use {count}.", count=Command("count", who, "N")))
        case Fault.BOX_FULL:
            return "value", Message(tr("The box has room for only {limit}.", **facts), tr("Give back fewer."))
        case Fault.LATE_LOAN:
            return "action", Message(tr("There are no new loans in the end phase."), _bankruptcy(who))
        case Fault.CEILING | Fault.STEP:
            return "value", _outside_the_loan_limits(who, result.fault, limit, rules)
        case Fault.OVERPAID if limit:
            return "value", Message(tr("{player} owes only {debt:,}.", **facts), repay_all)
        case Fault.OVERPAID:
            cure = tr("{score} has the debts.", score=Command("score"))
            return "value", Message(tr("{player} owes nothing.", **facts), cure)
        case Fault.BEGUN:
            cure = tr("Next is {home}.", home=Command("home", tr("PLAYER")))
            return "action", Message(tr("The end phase has begun already."), cure)
        case Fault.EARLY_HOME:
            cure = tr("If the pile of cards is empty, use {endphase}.", endphase=Command("endphase"))
            return "action", Message(tr("Nobody is home before the end phase."), cure)
    return "player", Message(tr("{player} owes {debt:,}, and must repay before coming home.", **facts), repay_all)


def _bankruptcy(player: str) -> str:
    return tr("For a bankruptcy, use {out}.", out=Command("out", player))
