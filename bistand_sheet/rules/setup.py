"""What is settled before the first card: countries, players and house rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random

from bistand_sheet.house_rules import Setting
from bistand_sheet.limits import MAX_AMOUNT
from bistand_sheet.text.messages import bilingual, tr

# A category's key, and its name in the rulebook.
CATEGORIES = {"ernaering": "Ernæring", "helse": "Helse", "infrastruktur": "Infrastruktur", "utdanning": "Utdanning"}
ENGLISH = {"ernaering": "Nutrition", "helse": "Health", "infrastruktur": "Infrastructure", "utdanning": "Education"}
CATEGORY_WORDS = {key: bilingual(key, title.lower()) for key, title in CATEGORIES.items()}  # as a sentence names them
CITIES = ("Oslo", "Dublin", "New York", "Sydney", "Tokyo")

# The rulebook names only Somalia, Brasil, Sudan and India. The rest are our choice.
DEFAULT_COUNTRIES = (
    "Afghanistan", "Angola", "Bangladesh", "Bolivia", "Brasil", "Colombia", "DR Kongo", "Etiopia",
    "Haiti", "India", "Indonesia", "Madagaskar", "Malawi", "Mali", "Mosambik", "Myanmar", "Nepal",
    "Nicaragua", "Somalia", "Sudan", "Tanzania", "Uganda",
)  # fmt: skip

Ratings = Mapping[str, int | None]
"""A country's rating in each category. None is a rating that has not been rolled."""


@dataclass(frozen=True)
class HouseRules:
    certificates: int = 200
    cards_per_category: int = 40
    surcharge_percent: int = 50
    focus_bonus: int = 10
    bonus_among: str = "all"
    debt_at_finish: str = "out"
    loan_ceiling: int = 20_000
    loan_step: int = 2_000
    start_cash: int = 25_000

    @property
    def is_short(self) -> bool:
        return all(getattr(self, key) == value for key, value in SHORT_GAME.items())

    def loan_limits(self, debt: int) -> tuple[int, int]:
        """The least and the most that can be borrowed on top of a debt. Nothing can, if the least is more."""
        least = max(1, self.loan_step) if debt else 1
        return least, min(self.loan_ceiling - debt, MAX_AMOUNT)

    def surcharged(self, debt: int) -> int:
        """What a debt becomes when the end phase begins, rounded up."""
        return debt + (debt * self.surcharge_percent + 99) // 100


SHORT_GAME = {"certificates": 80, "focus_bonus": 4}  # house rules that fit a school lesson

SETTINGS = {
    "certificates": Setting(
        HouseRules.certificates,
        "rulebook",
        tr("Certificates in the box"),
        "Sertifikater",
        "Så mange sertifikater har banken fra start",
        lowest=1,
    ),
    "cards_per_category": Setting(
        HouseRules.cards_per_category,
        "rulebook",
        tr("Aid cards of each kind"),
        "Kort",
        "Så mange bistandskort har hver kategori",
        lowest=1,
    ),
    "surcharge_percent": Setting(
        HouseRules.surcharge_percent,
        "rulebook",
        tr("Surcharge on loans, in percent"),
        "Påslag",
        "Så mange prosent øker lånet i sluttfasen",
        highest=1000,
    ),
    "focus_bonus": Setting(
        HouseRules.focus_bonus,
        "rulebook",
        tr("Bonus for the focus country"),
        "Bonus",
        "Ekstra poeng hvis landet ditt har lavest behov",
    ),
    "bonus_among": Setting(
        HouseRules.bonus_among,
        "ruling",
        tr("The bonus is for the lowest of"),
        "Sammenlign",
        "Må landet ditt være lavest av alle land, eller bare av satsingsområdene?",
        choices={"all": "alle", "focus": "satsing"},
        labels={"all": tr("all countries"), "focus": tr("focus countries")},
    ),
    "debt_at_finish": Setting(
        HouseRules.debt_at_finish,
        "ruling",
        tr("An unpaid loan at the finish"),
        "Ubetalt",
        "Er du ute hvis du skylder penger når dere avslutter, eller står lånet?",
        choices={"out": "ute", "stands": "står"},
        labels={"out": tr("puts the player out"), "stands": tr("costs no points")},
    ),
    "loan_ceiling": Setting(
        HouseRules.loan_ceiling, "guess", tr("Loans in all, at most"), "Lånetak", "Så mye kan du låne til sammen"
    ),
    "loan_step": Setting(
        HouseRules.loan_step,
        "guess",
        tr("A loan on top of a debt, at least"),
        "Minstelån",
        "Minste beløp når du låner mer",
    ),
    "start_cash": Setting(
        HouseRules.start_cash, "guess", tr("Start cash"), "Startkapital", "Så mange dollar får hver spiller fra start"
    ),
}


@dataclass(frozen=True)
class Player:
    focus: str | None = None
    city: str | None = None


@dataclass(frozen=True)
class Setup:
    countries: Mapping[str, Ratings]
    players: Mapping[str, Player] = field(default_factory=dict)
    rules: HouseRules = HouseRules()
    starter: str | None = None

    @property
    def turn_order(self) -> list[str]:
        """From the player who starts, going left."""
        players = list(self.players)
        first = players.index(self.starter) if self.starter else 0
        return players[first:] + players[:first]


def category_word(category: str | None) -> str:
    return CATEGORY_WORDS.get(category or "", category or "")


def average(ratings: Ratings) -> float | None:
    """A country's total. Quarters are exact in a float, so these compare exactly."""
    known = [rating for rating in ratings.values() if rating is not None]
    return sum(known) / len(known) if len(known) == len(CATEGORIES) else None


def needs(countries: Mapping[str, Ratings]) -> dict[str, int]:
    """The sum of the ratings of each country that has all four."""
    rated = {name: ratings.values() for name, ratings in countries.items() if None not in ratings.values()}
    return {name: sum(filter(None, ratings)) for name, ratings in rated.items()}


DICE_SUMS = range(2, 13)


def roll_rating(dice: Random) -> int:
    return dice.randint(1, 6) + dice.randint(1, 6)
