"""An entry in the log, and the ways in which one can break a rule."""

from enum import IntEnum, StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from bistand_sheet.limits import MAX_AMOUNT, MAX_RATING
from bistand_sheet.rules.setup import category_word
from bistand_sheet.text.messages import joined, tr, tr_n


class Action(StrEnum):
    """The kinds of entry, by their word in the log."""

    PLAY = "Bistand"
    SET = "Sett"
    ADJUST = "Juster"
    AWARD = "Tildel"
    COUNT = "Opptelling"
    LOAN = "Lån"
    REPAY = "Nedbetaling"
    ENDPHASE = "Sluttfase"
    HOME = "Hjemme"
    OUT = "Ute"
    FINISH = "Avslutt"


NEEDS_RATING = {Action.PLAY, Action.SET, Action.ADJUST}
NEEDS_PLAYER = {Action.AWARD, Action.COUNT, Action.LOAN, Action.REPAY, Action.HOME, Action.OUT}
AFTER_THE_END = {Action.SET, Action.ADJUST, Action.COUNT}
DOLLARS = {Action.LOAN: 1, Action.REPAY: -1}  # which way the value goes, from the bank to the player
VALUE_RANGE = {
    Action.SET: (0, MAX_RATING),
    Action.ADJUST: (-MAX_RATING, MAX_RATING),
    Action.AWARD: (-MAX_AMOUNT, MAX_AMOUNT),
    Action.COUNT: (0, MAX_AMOUNT),
    Action.LOAN: (1, MAX_AMOUNT),
    Action.REPAY: (1, MAX_AMOUNT),
}


class Entry(NamedTuple):
    """One shape serves every kind, because a typed row can hold any mix of these.

    A name that the set-up does not know is kept as it was typed, for the replay to refuse.
    """

    action: Action | None
    player: str | None = None
    country: str | None = None
    category: str | None = None
    value: int | None = None

    @property
    @lru_cache(maxsize=4096)  # noqa: B019 (each change words every entry of the log again)
    def words(self) -> str:
        """`Bistand Brasil helse Trine`. As a plain string it is the same in any language, and may be stored."""
        return joined((self.action or "?", self.country, category_word(self.category), self.player, self.value))

    @property
    def sentence(self) -> str:
        """`Trine played helse in Brasil.`"""
        value = self.value or 0
        facts = self._asdict() | {"category": category_word(self.category), "size": abs(value)}
        facts["certificates"] = tr_n("{count} certificate", "{count} certificates", count=abs(value))
        said = {
            Action.PLAY: tr("{player} played {category} in {country}.", **facts),
            Action.SET: tr("{country} {category} was set to {value}.", **facts),
            Action.ADJUST: tr("{country} {category} was raised by {size}.", **facts),
            Action.AWARD: tr("{player} got {certificates} from an action card.", **facts),
            Action.COUNT: tr("{player} counted {certificates}.", **facts),
            Action.LOAN: tr("{player} borrowed {size:,} dollars.", **facts),
            Action.REPAY: tr("{player} repaid {size:,} dollars.", **facts),
            Action.HOME: tr("{player} came home.", **facts),
            Action.OUT: tr("{player} went out.", **facts),
            Action.ENDPHASE: tr("The banker began the end phase."),
            Action.FINISH: tr("The banker finished the game."),
        }
        if value < 0:
            said[Action.ADJUST] = tr("{country} {category} was lowered by {size}.", **facts)
            said[Action.AWARD] = tr("{player} lost {certificates} to an action card.", **facts)
        if not self.player:
            said[Action.PLAY] = tr("Someone played {category} in {country}.", **facts)
        return said[self.action] if self.action else self.words


class Fault(IntEnum):
    """Why an entry counts for nothing. Python and the formulas both try them in this order."""

    ACTION = auto()
    OVER = auto()
    PLAYER = auto()
    OUT = auto()
    COUNTRY = auto()
    CATEGORY = auto()
    UNRATED = auto()
    VALUE = auto()
    TOO_HIGH = auto()
    HOME = auto()
    NO_NEED = auto()
    NO_CARDS = auto()
    NOT_HELD = auto()
    BOX_FULL = auto()
    LATE_LOAN = auto()
    CEILING = auto()
    STEP = auto()
    OVERPAID = auto()
    BEGUN = auto()
    EARLY_HOME = auto()
    IN_DEBT = auto()
