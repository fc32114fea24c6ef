"""The dice in the sheet: one number, Lykketall, gives every roll. Each function has its twin formula beside it.

It is Lehmer's generator. Every product is exact in a spreadsheet's floats, and no quotient is so large that
an old Excel's MOD fails.
"""

from collections.abc import Iterator

HIGHEST = 999_999_999
MODULUS, FACTOR = 2**31 - 1, 48_271
MIXER = 32_749  # the generator is linear, so without mixing, 1 and 2 would give related games


def _next(state: int) -> int:
    return state * FACTOR % MODULUS


def next_formula(state: str) -> str:
    return f"MOD({state}*{FACTOR},{MODULUS})"


def _mixed(state: int) -> int:
    return state * (state % MIXER + 1) % MODULUS


def mixed_formula(state: str) -> str:
    return f"MOD({state}*(MOD({state},{MIXER})+1),{MODULUS})"


def _two_dice(state: int) -> int:
    first, second = divmod(state * 36 // MODULUS, 6)
    return first + second + 2


def two_dice_formula(state: str) -> str:
    throw = f"INT({state}*36/{MODULUS})"
    return f"INT({throw}/6)+MOD({throw},6)+2"


def rolls(lucky_number: int) -> Iterator[int]:
    """The sum of two dice for each rating of each slot in turn."""
    state = _mixed(_mixed(_next(lucky_number + 1)))
    while True:
        state = _next(state)
        yield _two_dice(state)
