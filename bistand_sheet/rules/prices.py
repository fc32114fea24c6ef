"""The rulebook's fixed numbers: payouts, and the prices that are paid at the table."""

from typing import NamedTuple

from bistand_sheet.text.messages import tr


class Band(NamedTuple):
    """The ratings that pay the same, and their colours in the workbook, on paper and on the board."""

    lowest: int
    certificates: int
    label: str
    fill: str  # they darken step by step, so that they need no colour vision
    ink: str = "1B1B1B"


BANDS = (
    Band(0, 0, "0", "FFFFFF", "8A949B"),
    Band(1, 1, "1–5", "FFF4CF"),
    Band(6, 2, "6–8", "FDCB6E"),
    Band(9, 3, "9–11", "EC8532"),
    Band(12, 5, "12+", "8C2D04", "FFFFFF"),
)

CARD_PRICES = {"ernaering": 500, "helse": 500, "infrastruktur": 1000, "utdanning": 2000}
HAND_LIMIT = 3
SAME_KIND_LIMIT = 2

FARES = {  # in words, and in dollars
    "car": (tr("Car, 1 to 3 fields"), 0),
    "train": (tr("Train, a roll"), 200),
    "boat": (tr("Boat, a trip"), 500),
    "short_boat": (tr("Boat, up to three fields"), 200),
    "flight": (tr("Scheduled flight"), 2000),
    "private_plane": (tr("Private plane"), 8000),
    "escort": (tr("Escort, a roll"), 400),
    "ransom": (tr("Ransom"), 2000),
    "fundraising": (tr("Fundraising pays, a turn"), 300),
}


def payout(rating: int) -> int:
    """What a card pays at this rating, if the bank has enough."""
    return next(band.certificates for band in reversed(BANDS) if rating >= band.lowest)
