"""Why an entry counts for nothing, for the terminal: the cell to look at, the cause and the cure."""

from typing import NamedTuple

from bistand_sheet.rules.entries import VALUE_RANGE, Action, Entry, Fault
from bistand_sheet.rules.replay import Result
from bistand_sheet.rules.setup import SETTINGS, HouseRules
from bistand_sheet.wording import argument, count, listed, spaced


class Reason(NamedTuple):
    field: str
    cause: str
    cure: str  # for an entry that is being made now


def _change(rule: str) -> str:
    guess = "That number is our guess, as the rulebook's is missing: " * (SETTINGS[rule].source == "guess")
    return f"{guess}`bistand-sheet rules {rule}=N` changes it."


def explain(entry: Entry, result: Result, rules: HouseRules) -> Reason:
    who, limit, value = entry.player or "", result.limit, entry.value or 0
    player, country = argument(who), argument(entry.country or "")
    rating = f"{entry.country} {entry.category}"
    lowest, highest = VALUE_RANGE.get(entry.action or Action.PLAY, (0, 0))
    debts = "`bistand-sheet show` has the debts."

    def unknown(what: str, name: str | None) -> str:
        return f"There is no {what} '{name}'." if name else f"The {what} is missing."

    reasons = {
        Fault.ACTION: ("action", f"The action must be {listed(Action, 'or')}.", "Choose one."),
        Fault.OVER: (
            "action",
            "The game is over by then.",
            "`bistand-sheet undo` takes back the last entry, and `bistand-sheet new --again` is a rematch.",
        ),
        Fault.PLAYER: ("player", unknown("player", who), "Name one who is in the game."),
        Fault.OUT: ("player", f"{who} is out of the game.", "If that is wrong, `bistand-sheet undo` the cause."),
        Fault.COUNTRY: ("country", unknown("country", entry.country), "`bistand-sheet show` lists them."),
        Fault.CATEGORY: ("category", unknown("category", entry.category), "Name one of the four."),
        Fault.UNRATED: (
            "country",
            f"{rating} has no start rating.",
            f"Use `bistand-sheet roll` or `bistand-sheet adjust {country} {entry.category} N`.",
        ),
        Fault.VALUE: ("value", f"The value must be a whole number from {spaced(lowest)} to {spaced(highest)}.", ""),
        Fault.TOO_HIGH: ("value", f"{rating} would pass the limit of {limit}.", "Add less."),
        Fault.HOME: ("player", f"{who} is home already, and plays no more.", "`bistand-sheet log` shows since when."),
        Fault.NO_NEED: (
            "category",
            f"{rating} is 0, so the card cannot be played.",
            f"`bistand-sheet show {country}` shows what can.",
        ),
        Fault.NO_CARDS: (
            "category",
            f"All {limit} {entry.category} cards are played.",
            f"If the box has more, {_change('cards_per_category')}",
        ),
        Fault.NOT_HELD: (
            "value",
            f"{who} holds {count(limit, 'certificate')}, and cannot give back {-value}.",
            f"If the tally is wrong, use `bistand-sheet count {player} N`.",
        ),
        Fault.BOX_FULL: ("value", f"The box has room for only {count(limit, 'certificate')}.", "Give back fewer."),
        Fault.LATE_LOAN: ("action", "There are no new loans in the end phase.", debts),
        Fault.CEILING: (
            "value",
            f"{who} may borrow {spaced(max(0, rules.loan_ceiling - limit))} more, as the ceiling is "
            f"{spaced(rules.loan_ceiling)}.",
            f"{_change('loan_ceiling')} For a bankruptcy, use `bistand-sheet out {player}`.",
        ),
        Fault.STEP: ("value", f"A loan on top of a debt is at least {spaced(limit)}.", _change("loan_step")),
        Fault.OVERPAID: (
            "value",
            f"{who} owes only {spaced(limit)}." if limit else f"{who} owes nothing.",
            f"`bistand-sheet repay {player} all` clears it." if limit else debts,
        ),
        Fault.BEGUN: ("action", "The end phase has begun already.", "Next is `bistand-sheet home PLAYER`."),
        Fault.EARLY_HOME: (
            "action",
            "Nobody is home before the end phase.",
            "If the pile of cards is empty, use `bistand-sheet endphase`.",
        ),
        Fault.IN_DEBT: (
            "player",
            f"{who} owes {spaced(limit)}, and must repay before coming home.",
            f"`bistand-sheet repay {player} all` does that.",
        ),
    }
    assert result.fault
    return Reason(*reasons[result.fault])
