"""The rulebook's fixed numbers: payouts, and the prices that are paid at the table."""

from typing import NamedTuple


class Band(NamedTuple):
    lowest: int
    certificates: int
    label: str


BANDS = (Band(0, 0, "0"), Band(1, 1, "1–5"), Band(6, 2, "6–8"), Band(9, 3, "9–11"), Band(12, 5, "12+"))

CARD_PRICES = {"ernaering": 500, "helse": 500, "infrastruktur": 1000, "utdanning": 2000}
HAND_LIMIT = 3
SAME_KIND_LIMIT = 2

TRAIN = 200
BOAT = 500
SHORT_BOAT = 200
FLIGHT = 2000
PRIVATE_PLANE = 8000
ESCORT = 400
RANSOM = 2000
FUNDRAISING = 300


def payout(rating: int) -> int:
    """What a card pays at this rating, if the bank has enough."""
    return next(band.certificates for band in reversed(BANDS) if rating >= band.lowest)
