"""The numbers that a table looks up: prices, and the house rules."""

from typing import Any

from bistand_sheet.rules import prices
from bistand_sheet.rules.setup import CATEGORY_WORDS, SETTINGS, HouseRules
from bistand_sheet.text.messages import joined, tr

SOURCES = {"rulebook": tr("the rulebook's"), "ruling": tr("our ruling"), "guess": tr("our guess")}
GUESS_MARK = "*"
GUESS_NOTE = tr("* Our guess: the rulebook lacks this number.")
MONEY = ("start_cash", "loan_ceiling", "loan_step")
# The words that a child needs for the first card, and then the rest of the rulebook's.
FIRST_WORDS = (
    tr("Nutrition is food."),
    tr("Infrastructure is roads, power and water."),
    tr("Certificates are the points of the game."),
)
HARD_WORDS = (
    *FIRST_WORDS,
    tr("Norad looks after the aid from Norway, and gives out the certificates."),
    tr("You buy cards in a rich country."),
    tr("You play them in a poor country."),
    tr("Your focus country is the one that you most want to help."),
)


def is_guess(rules: HouseRules, key: str) -> bool:
    return SETTINGS[key].is_guess(getattr(rules, key))


def price_data(rules: HouseRules) -> dict[str, Any]:
    fares = {key: dollars for key, (_, dollars) in prices.FARES.items()}
    return {"cards": prices.CARD_PRICES, "fares": fares, **{key: getattr(rules, key) for key in MONEY}}


def price_lists(rules: HouseRules) -> dict[str, list[tuple[str, int]]]:
    """Under each heading, what costs how many dollars."""

    def marked(key: str) -> str:
        return joined((SETTINGS[key].label, GUESS_MARK if is_guess(rules, key) else ""))

    return {
        tr("Aid cards"): [(CATEGORY_WORDS[key], dollars) for key, dollars in prices.CARD_PRICES.items()],
        tr("Travel"): list(prices.FARES.values()),
        tr("The bank"): [(marked(key), getattr(rules, key)) for key in MONEY],
    }
