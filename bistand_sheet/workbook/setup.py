"""What the cells of `Oppsett` mean. A cell that cannot be used is reported, and counts as empty."""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from bistand_sheet.limits import MAX_RATING
from bistand_sheet.rules.setup import CATEGORIES, CITIES, HouseRules, Player, Ratings, Setup
from bistand_sheet.spreadsheet import typed_cells
from bistand_sheet.spreadsheet.setupsheet import DICE, Findings
from bistand_sheet.storage.contents import Contents, Value
from bistand_sheet.text.messages import tr
from bistand_sheet.workbook import dice
from bistand_sheet.workbook.layout import COUNTRIES, PLAYERS, SETUP

BAD_RATING = tr("A rating is a whole number from 0 to {highest}. Type it again.", highest=MAX_RATING)
BAD_DICE = tr("Lykketall is a whole number of at most nine digits.")
UNKNOWN_FOCUS = tr("Which country do you mean? Pick one from the list.")
SHARED_FOCUS = tr("Another player has chosen that country. Pick another.")
UNKNOWN_CITY = tr("You cannot start there. Pick a city from the list.")


class Seating(NamedTuple):
    """A set-up, with the slot in `Oppsett` of each name."""

    setup: Setup
    countries: dict[str, int]
    players: dict[str, int]
    findings: Findings
    rolled: dict[str, int]  # the start ratings that come from Lykketall, by cell
    lucky: int | None

    def has_its_rolls(self, country: str) -> bool:
        """Whether the start ratings are those that Lykketall gives this name."""
        return self.lucky is not None and self.setup.countries[country] == dice.rolls(self.lucky, country)


class NameList:
    """Names that a cell may hold, in any letter case. A start that fits only one is enough."""

    def __init__(self, names: Iterable[str]) -> None:
        self.words = {name.lower(): name for name in names}

    def find(self, value: Value) -> str | None:
        return typed_cells.pick(typed_cells.key(value), self.words, self.words)


def _number_up_to(value: Value, highest: int) -> int | None:
    number = typed_cells.whole(value)
    return number if number is not None and 0 <= number <= highest else None


def rating(value: Value) -> int | None:
    return _number_up_to(value, MAX_RATING)


def understand(contents: Contents) -> Seating:
    found = Findings(SETUP, contents)
    lucky = found.meaning(DICE, lambda value: _number_up_to(value, dice.HIGHEST), BAD_DICE)
    rolled: dict[str, int] = {}
    countries: dict[str, Ratings] = {}
    country_slots, player_slots = {}, {}
    for slot, name in found.names(COUNTRIES):
        country_slots[name] = slot
        cells = {key: COUNTRIES.cell(slot, key) for key in CATEGORIES}
        if lucky is not None:
            empty = [key for key, cell in cells.items() if not typed_cells.text(contents.cells.get(cell))]
            rolled |= {cells[key]: dice.rolls(lucky, name)[key] for key in empty}
        typed = {key: found.meaning(cell, rating, BAD_RATING) for key, cell in cells.items()}
        countries[name] = {key: rolled.get(cell, typed[key]) for key, cell in cells.items()}

    players: dict[str, Player] = {}
    starter = None
    country_names, cities = NameList(countries), NameList(CITIES)
    for slot, name in found.names(PLAYERS):
        player_slots[name] = slot
        focus = found.meaning(PLAYERS.cell(slot, "focus"), country_names.find, UNKNOWN_FOCUS)
        if focus and any(other.focus == focus for other in players.values()):
            found.add(PLAYERS.cell(slot, "focus"), SHARED_FOCUS)
            focus = None
        players[name] = Player(focus, found.meaning(PLAYERS.cell(slot, "city"), cities.find, UNKNOWN_CITY))
        if not starter and typed_cells.text(contents.cells.get(PLAYERS.cell(slot, "starts"))):
            starter = name
    rules = HouseRules(**found.house_rules())
    return Seating(Setup(countries, players, rules, starter), country_slots, player_slots, found, rolled, lucky)


def short_choices(contents: Contents, seating: Seating) -> dict[str, str]:
    """Each cell with a focus country or a city that is known by its start, and the full name."""
    names = {"focus": NameList(seating.countries), "city": NameList(CITIES)}
    short = {}
    for slot, field in product(seating.players.values(), names):
        value = contents.cells.get(PLAYERS.cell(slot, field))
        name = names[field].find(value)
        if name and name.lower() != typed_cells.key(value):
            short[PLAYERS.cell(slot, field)] = name
    return short
