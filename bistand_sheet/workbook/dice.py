"""The dice in the sheet: Lykketall and a country's name give its four rolls. Each function has its formula beside it.

It is Lehmer's generator. Every product is exact in a spreadsheet's floats, and no quotient is so large that
an old Excel's MOD fails. Stored games depend on every number here.
"""

from collections.abc import Iterator
from functools import lru_cache

from bistand_sheet.limits import MAX_NAME
from bistand_sheet.rules.setup import CATEGORIES

HIGHEST = 999_999_999
MODULUS, FACTOR = 2**31 - 1, 48_271
MIXER = 32_749  # the generator is linear, so without mixing, like numbers and like names would get related rolls
# A letter counts as its place in this text followed by the name. CODE would depend on the machine's code page.
ALPHABET = (
    " abcdefghijklmnopqrstuvwxyzæøå0123456789-.,'’()àáâãäçčđèéêëìíîïñŋòóôõöšŧùúûüýž"
    "абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїαβγδεζηθικλμνξοπρτυφχψωابتثجحخدذرزسشصضطظعغفقكلمنهوي"
)
WEIGHTS = [pow(FACTOR, place, MODULUS) for place in range(1, MAX_NAME + 1)]


def _next(state: int) -> int:
    return state * FACTOR % MODULUS


def next_formula(state: str) -> str:
    return f"MOD({state}*{FACTOR},{MODULUS})"


def _mixed(state: int) -> int:
    return state * (state % MIXER + 1) % MODULUS


def mixed_formula(state: str) -> str:
    return f"MOD({state}*(MOD({state},{MIXER})+1),{MODULUS})"


def throws(state: int) -> Iterator[int]:
    """The sums of two dice, one after another."""
    state = _mixed(state)
    while True:
        state = _next(state)
        yield sum(divmod(state * 36 // MODULUS, 6)) + 2


def two_dice_formula(state: str) -> str:
    throw = f"INT({state}*36/{MODULUS})"
    return f"INT({throw}/6)+MOD({throw},6)+2"


@lru_cache(maxsize=256)
def _name_number(name: str) -> int:
    padded = name.replace("İ", "i").lower().ljust(MAX_NAME)
    letters = ALPHABET + padded
    return sum((letters.index(letter) + 1) * weight for letter, weight in zip(padded, WEIGHTS, strict=False))


def padded_formula(name: str) -> str:
    """Programs disagree on the small letter of İ."""
    return f'LOWER(SUBSTITUTE({name},"İ","i"))&"{" " * MAX_NAME}"'


def name_number_formula(padded: str, letters: str) -> str:
    """A plain sum, since Gnumeric cannot do it as a SUMPRODUCT."""
    return "+".join(f"FIND(MID({padded},{place},1),{letters})*{weight}" for place, weight in enumerate(WEIGHTS, 1))


def seed(lucky_number: int) -> int:
    return _mixed(_next(lucky_number + 1))


def rolls(lucky_number: int, country: str) -> dict[str, int]:
    """The sum of two dice for each category."""
    state = _mixed((seed(lucky_number) + _name_number(country)) % MODULUS)
    return dict(zip(CATEGORIES, throws(state), strict=False))
