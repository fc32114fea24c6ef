"""What the cells of `Oppsett` mean. A cell that cannot be used is reported, and counts as empty."""

from typing import NamedTuple

from bistand_sheet.limits import MAX_RATING
from bistand_sheet.rules.setup import CATEGORIES, CITIES, HouseRules, Player, Ratings, Setup
from bistand_sheet.sheets.setupsheet import Findings, Flaw
from bistand_sheet.storage.contents import Contents, Value
from bistand_sheet.wording import listed
from bistand_sheet.workbook.layout import COUNTRIES, PLAYERS, SETUP
from bistand_sheet.xlsx import twins

BAD_RATING = Flaw(
    f"En startverdi er ikke et helt tall fra 0 til {MAX_RATING}.",
    f"'{{value}}' is not a rating. Type a whole number from 0 to {MAX_RATING}.",
)
UNKNOWN_FOCUS = Flaw("Satsingsområdet står ikke blant landene.", "There is no country '{value}'. Pick one.")
SHARED_FOCUS = Flaw("En annen har dette satsingsområdet.", "Another player has {value}. Pick another country.")
UNKNOWN_CITY = Flaw("Velg en startby fra listen.", f"'{{value}}' is no start city. Pick {listed(CITIES, 'or')}.")


class Seating(NamedTuple):
    """A set-up, with the slot in `Oppsett` of each name."""

    setup: Setup
    countries: dict[str, int]
    players: dict[str, int]
    findings: Findings


def rating(value: Value) -> int | None:
    number = twins.whole(value)
    return number if number is not None and 0 <= number <= MAX_RATING else None


def understand(contents: Contents) -> Seating:
    found = Findings(SETUP, contents)
    countries: dict[str, Ratings] = {}
    country_slots, player_slots = {}, {}
    for slot, name in found.names(COUNTRIES):
        country_slots[name] = slot
        countries[name] = {key: _start_rating(COUNTRIES.cell(slot, key), found) for key in CATEGORIES}

    players: dict[str, Player] = {}
    starter = None
    for slot, name in found.names(PLAYERS):
        player_slots[name] = slot
        focus = _choice(PLAYERS.cell(slot, "focus"), list(countries), UNKNOWN_FOCUS, found)
        if focus and any(other.focus == focus for other in players.values()):
            found.add(PLAYERS.cell(slot, "focus"), SHARED_FOCUS)
            focus = None
        players[name] = Player(focus, _choice(PLAYERS.cell(slot, "city"), list(CITIES), UNKNOWN_CITY, found))
        if not starter and twins.text(contents.cells.get(PLAYERS.cell(slot, "starts"))):
            starter = name
    rules = HouseRules(**found.house_rules())
    return Seating(Setup(countries, players, rules, starter), country_slots, player_slots, found)


def _start_rating(cell: str, found: Findings) -> int | None:
    value = found.contents.cells.get(cell)
    number = rating(value)
    if number is None and twins.text(value):
        found.add(cell, BAD_RATING)
    return number


def _choice(cell: str, choices: list[str], flaw: Flaw, found: Findings) -> str | None:
    key = twins.key(found.contents.cells.get(cell))
    choice = next((choice for choice in choices if choice.lower() == key), None)
    if key and not choice:
        found.add(cell, flaw)
    return choice
