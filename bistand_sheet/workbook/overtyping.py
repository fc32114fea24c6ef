"""What was typed over the formulas of the index, and whose rating it is."""

from collections.abc import Mapping
from typing import NamedTuple

from bistand_sheet.limits import MAX_COUNTRIES
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.spreadsheet import engine, typed_cells
from bistand_sheet.spreadsheet.cell_reader import CellReader, address
from bistand_sheet.spreadsheet.game_file import DATA_SHEET
from bistand_sheet.spreadsheet.logsheet import SHEET as LOG_SHEET
from bistand_sheet.spreadsheet.setupsheet import unusable
from bistand_sheet.storage.contents import Contents, Problem, Value
from bistand_sheet.text.messages import Message, tr
from bistand_sheet.workbook.layout import COUNTRIES, INDEX, INDEX_FIELDS, INDEX_HEADERS
from bistand_sheet.workbook.setup import BAD_RATING, Seating, rating

# A write notes the country of each row of the index. If rows of Oppsett have moved since, nobody can tell whether
# a rating was typed before or after. The country that stood in its row is then kept with it, as `BESIDE`.
NAMES_COLUMN = 4  # of the data sheet
BESIDE = "beside"


class Overtyped(NamedTuple):
    """Something typed over a formula of the index. `rating` is None if it is not one."""

    key: str
    slot: int
    country: str | None
    field: str
    rating: int | None
    problem: Problem | None


def read(file: CellReader, contents: Contents) -> None:
    """This needs the set-up to be read first."""
    ours = f"{engine.SHEET}!" if engine.SHEET in file.parts else "!"  # they follow a renamed Motor, or say #REF!
    rows = file.cells(INDEX, range(1, len(INDEX_HEADERS) + 1), ours)
    file.expect_headers(INDEX, 1, rows.pop(1, {}), INDEX_HEADERS)
    rows = {row: cells for row, cells in rows.items() if row - 1 <= MAX_COUNTRIES}
    if any(map(_adds_up, rows.values())) and not file.has_formulas(LOG_SHEET):
        # The file was saved with values only. A row whose average still fits is what our formulas showed.
        rows = {row: cells for row, cells in rows.items() if not _adds_up(cells)}
    for row, cells in rows.items():
        for column, field in enumerate(INDEX_FIELDS, 1):
            if column in cells:
                contents.overtyped[COUNTRIES.cell(row - 1, field)] = cells[column]
    if typed_slots := [row - 1 for row, cells in rows.items() if min(cells) <= len(INDEX_FIELDS)]:
        noted = file.cells(DATA_SHEET, range(NAMES_COLUMN, NAMES_COLUMN + 1))
        then = {slot: typed_cells.text(cells[NAMES_COLUMN]) for slot, cells in noted.items()}
        now = {slot: name for name, slot in Seating(contents).countries.items()}
        for slot in typed_slots:
            if _has_moved(slot, then, now):
                contents.overtyped[COUNTRIES.cell(slot, BESIDE)] = then[slot]


def _adds_up(cells: Mapping[int, Value]) -> bool:
    """Whether a row of the index has plain values for its four ratings, and for their average."""
    *ratings, mean = (cells.get(column) for column in range(2, len(INDEX_HEADERS) + 1))
    numbers = [each for each in ratings if isinstance(each, int | float)]
    return len(numbers) == len(ratings) and mean == sum(numbers) / len(numbers)


def _has_moved(slot: int, then: Mapping[int, str], now: Mapping[int, str]) -> bool:
    """A new name in the same place is no move."""
    old, new = then.get(slot, "").lower(), now.get(slot, "").lower()
    if old in ("", new):
        return False
    return old in map(str.lower, now.values()) or new in map(str.lower, then.values())


def _stood_beside(contents: Contents, slot: int) -> str:
    """The country that a row with typed ratings had before the countries were moved."""
    return typed_cells.text(contents.overtyped.get(COUNTRIES.cell(slot, BESIDE)))


def names_to_note(contents: Contents, country_slots: Mapping[str, int]) -> dict[int, str]:
    earlier = {slot: name for slot in range(1, MAX_COUNTRIES + 1) if (name := _stood_beside(contents, slot))}
    return {slot: name for name, slot in country_slots.items()} | earlier


def overtyped(contents: Contents, country_slots: Mapping[str, int]) -> list[Overtyped]:
    countries = {slot: name for name, slot in country_slots.items()}
    found = []
    for key, value in contents.overtyped.items():
        _, place, field = key.split(".")
        if field == BESIDE:
            continue
        slot, text = int(place), typed_cells.text(value)
        country, earlier = countries.get(slot), _stood_beside(contents, slot)
        named = typed_cells.text(contents.overtyped.get(COUNTRIES.cell(slot)))
        # Under another country's name, as in a pasted and sorted index, a rating is not this country's.
        if named not in ("", country):
            country = None
        number, message = None, ""
        if not text or (field == "name" and text == country):
            pass
        elif field not in CATEGORIES or not country:
            cause = tr("'{text}' is not used: this row must show its country from Oppsett.", text=text)
            message = Message(cause, tr("Clear the cell."))
        elif earlier and earlier != country:
            cause = tr(
                "'{text}' may be meant for {earlier} or for {country}, as the countries in Oppsett have moved.",
                text=text,
                earlier=earlier,
                country=country,
            )
            message = Message(cause, tr("Clear the cell, and set the rating with an entry."))
        elif (number := rating(value)) is None:
            message = unusable(text, BAD_RATING)
        problem = Problem(address(INDEX, slot + 1, INDEX_FIELDS.index(field) + 1), message) if message else None
        found.append(Overtyped(key, slot, country, field, number, problem))
    return found
