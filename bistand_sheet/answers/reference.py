"""The numbers that a table looks up: prices, and the house rules."""

from typing import Any

from bistand_sheet.house_rules import Settings, choice_word, rule_word
from bistand_sheet.rules import prices
from bistand_sheet.rules.naming import CATEGORY_WORDS
from bistand_sheet.rules.setup import SETTINGS, HouseRules
from bistand_sheet.text.messages import tr

SOURCES = {"rulebook": tr("the rulebook's"), "ruling": tr("our ruling"), "guess": tr("our guess")}
GUESS_MARK = "*"
GUESS_NOTE = tr("* Our guess: the rulebook lacks this number.")
FARES = {
    "car": (tr("Car"), 0),
    "train": (tr("Train, a roll"), prices.TRAIN),
    "boat": (tr("Boat, a trip"), prices.BOAT),
    "short_boat": (tr("Boat, up to three fields"), prices.SHORT_BOAT),
    "flight": (tr("Scheduled flight"), prices.FLIGHT),
    "private_plane": (tr("Private plane"), prices.PRIVATE_PLANE),
    "escort": (tr("Escort, a roll"), prices.ESCORT),
    "ransom": (tr("Ransom"), prices.RANSOM),
    "fundraising": (tr("Fundraising pays, a turn"), prices.FUNDRAISING),
}
MONEY = {
    "start_cash": tr("Start cash"),
    "loan_ceiling": tr("Loans in all, at most"),
    "loan_step": tr("A loan on top of a debt, at least"),
}


def is_guess(rules: HouseRules, key: str) -> bool:
    return SETTINGS[key].source == "guess" and getattr(rules, key) == SETTINGS[key].default


def price_data(rules: HouseRules) -> dict[str, Any]:
    fares = {key: dollars for key, (_, dollars) in FARES.items()}
    return {"cards": prices.CARD_PRICES, "fares": fares, **{key: getattr(rules, key) for key in MONEY}}


def price_lists(rules: HouseRules) -> dict[str, list[tuple[str, int]]]:
    """Under each heading, what costs how many dollars."""

    def marked(key: str) -> str:
        is_guess = getattr(rules, key) == SETTINGS[key].default
        return tr("{what} (our guess)", what=MONEY[key]) if is_guess else MONEY[key]

    return {
        tr("Aid cards"): [(CATEGORY_WORDS[key], dollars) for key, dollars in prices.CARD_PRICES.items()],
        tr("Travel"): list(FARES.values()),
        tr("The bank"): [(marked(key), getattr(rules, key)) for key in MONEY],
    }


def house_rules(values: dict[str, Any], settings: Settings) -> list[tuple[str, object, object, str]]:
    """Each rule's name, value and default, and where the default comes from."""
    return [
        (rule_word(key, each), choice_word(values[key], each), choice_word(each.default, each), SOURCES[each.source])
        for key, each in settings.items()
    ]
