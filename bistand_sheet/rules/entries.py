"""An entry in the log, and the ways in which one can break a rule."""

from enum import IntEnum, StrEnum, auto
from typing import NamedTuple

from bistand_sheet.limits import MAX_AMOUNT, MAX_RATING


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


IN_ENGLISH = {
    Action.PLAY: "Aid",
    Action.SET: "Set",
    Action.ADJUST: "Adjust",
    Action.AWARD: "Award",
    Action.COUNT: "Count",
    Action.LOAN: "Loan",
    Action.REPAY: "Repayment",
    Action.ENDPHASE: "End phase",
    Action.HOME: "Home",
    Action.OUT: "Out",
    Action.FINISH: "Finish",
}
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
