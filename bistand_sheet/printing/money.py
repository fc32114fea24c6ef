"""Which banknotes a game needs."""

from collections import Counter
from itertools import cycle, islice
from typing import Any

from bistand_sheet.rules.setup import HouseRules

NOTES = (1, 10, 50, 100, 500, 1000, 5000, 10_000, 50_000, 100_000)
SMALLEST_PRICE_STEP = 100  # smaller notes are only for start cash that needs them
BANKS_RESERVE = 5000  # for each player, on top of a full loan: change, fundraising and action cards
ACROSS, DOWN = 4, 9  # notes on a page
SMALL_CHANGE = (100, 500, 100, 1000)


def purse(amount: int, largest: int) -> Counter[int]:
    """Notes that add up to the amount: a few of each small kind for fares, and the rest in as few as will do."""
    notes = Counter[int]()
    for note in NOTES:
        if SMALLEST_PRICE_STEP <= note < largest:
            a_few = 5 if note == SMALLEST_PRICE_STEP else 3
            notes[note] = min(a_few, amount // note)
            amount -= note * notes[note]
    for note in reversed(NOTES):
        if note <= largest:
            more, amount = divmod(amount, note)
            notes[note] += more
    return Counter({note: count for note, count in notes.items() if count})


def money(rules: HouseRules, players: int) -> dict[str, Any]:
    """Each player's notes, and all that are printed. The last page is filled with small change."""
    banks_share = rules.loan_ceiling + BANKS_RESERVE
    largest = max(note for note in NOTES if 4 * note <= max(rules.start_cash, banks_share))
    hand = purse(rules.start_cash, largest)
    for_each_player = hand + purse(banks_share, largest)
    notes = list(for_each_player.elements()) * players
    free_places = -len(notes) % (ACROSS * DOWN)
    notes += islice(cycle(SMALL_CHANGE), free_places)
    return {"players": players, "hand": sorted(hand.items()), "notes": sorted(notes), "across": ACROSS, "down": DOWN}
