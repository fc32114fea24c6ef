"""What the cells of `Oppsett` mean. A cell that cannot be used is reported, and counts as empty."""

from bistand_sheet.limits import MAX_RATING
from bistand_sheet.rules.setup import CATEGORIES, HouseRules, Player, Ratings, Setup
from bistand_sheet.spreadsheet import typed_cells
from bistand_sheet.spreadsheet.setupsheet import DICE, Findings
from bistand_sheet.spreadsheet.typed_cells import Words
from bistand_sheet.storage.contents import Contents, Value
from bistand_sheet.text.messages import tr
from bistand_sheet.workbook import dice
from bistand_sheet.workbook.layout import CITY_WORDS, COUNTRIES, PLAYERS, SETUP

BAD_RATING = tr("A rating is a whole number from 0 to {highest}. Type it again.", highest=MAX_RATING)
BAD_DICE = tr("Lykketall is a whole number of at most nine digits.")
UNKNOWN_FOCUS = tr("Which country do you mean? Pick one from the list.")
SHARED_FOCUS = tr("Another player has chosen that country. Pick another.")
UNKNOWN_CITY = tr("You cannot start there. Pick a city from the list.")


def _number_up_to(value: Value, highest: int) -> int | None:
    number = typed_cells.whole(value)
    return number if number is not None and 0 <= number <= highest else None


def rating(value: Value) -> int | None:
    return _number_up_to(value, MAX_RATING)


class Seating(Findings):
    """A set-up, with the slot in `Oppsett` of each name."""

    def __init__(self, contents: Contents) -> None:
        super().__init__(SETUP, contents)
        self.lucky = self.meaning(DICE, lambda value: _number_up_to(value, dice.HIGHEST), BAD_DICE)
        self.rolled: dict[str, int] = {}  # the start ratings that come from Lykketall, by cell
        self.short: dict[str, str] = {}  # the focus countries and cities that are typed by their start, in full
        self.countries: dict[str, int] = {}
        self.players: dict[str, int] = {}
        ratings, players = self._read_countries(), self._read_players()
        starters = (name for name, slot in self.players.items() if self.text(PLAYERS.cell(slot, "starts")))
        self.setup = Setup(ratings, players, HouseRules(**self.house_rules()), next(starters, None))

    def _read_countries(self) -> dict[str, Ratings]:
        ratings: dict[str, Ratings] = {}
        for slot, name in self.names(COUNTRIES):
            self.countries[name] = slot
            ratings[name] = {key: self._rating(COUNTRIES.cell(slot, key), name, key) for key in CATEGORIES}
        return ratings

    def _rating(self, cell: str, country: str, category: str) -> int | None:
        if self.lucky is None or self.text(cell):
            return self.meaning(cell, rating, BAD_RATING)
        self.rolled[cell] = dice.rolls(self.lucky, country)[category]
        return self.rolled[cell]

    def _read_players(self) -> dict[str, Player]:
        players: dict[str, Player] = {}
        countries = Words(self.countries)
        for slot, name in self.names(PLAYERS):
            self.players[name] = slot
            focus = self._choice(PLAYERS.cell(slot, "focus"), countries, UNKNOWN_FOCUS)
            if focus and any(other.focus == focus for other in players.values()):
                self.add(PLAYERS.cell(slot, "focus"), SHARED_FOCUS)
                focus = None
            players[name] = Player(focus, self._choice(PLAYERS.cell(slot, "city"), CITY_WORDS, UNKNOWN_CITY))
        return players

    def _choice(self, cell: str, among: Words, flaw: str) -> str | None:
        name = self.meaning(cell, among.find, flaw)
        if name and typed_cells.is_short(self.text(cell), name):
            self.short[cell] = name
        return name

    def has_its_rolls(self, country: str) -> bool:
        """Whether the start ratings are those that Lykketall gives this name."""
        return self.lucky is not None and self.setup.countries[country] == dice.rolls(self.lucky, country)
