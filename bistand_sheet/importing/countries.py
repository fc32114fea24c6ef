"""Reading the countries and their ratings from the rows under a header."""

import re
from collections.abc import Iterator

from bistand_sheet import matching
from bistand_sheet.errors import GameError, NotUnderstood
from bistand_sheet.importing.grids import Row
from bistand_sheet.importing.headers import TOTAL, meaning
from bistand_sheet.importing.layouts import Layout, rating, shown, weight
from bistand_sheet.limits import MAX_COUNTRIES, MAX_RATING
from bistand_sheet.rules.setup import CATEGORIES, Ratings

_DASHES = re.compile(r"[-–—?]|:?[-=_]{3,}:?")
_REMARK = re.compile(r"(# |//|\*+ |```).*|.*:( .*)?|.*(behovsindeks|bistandsspill).*", re.IGNORECASE)
_BULLET = re.compile(r"^(\d+[.)]|[-*•–]) +")


def read_countries(layout: Layout) -> dict[int, tuple[str, Ratings]]:
    """Each country by its row."""
    grid, found = layout.grid, dict[int, tuple[str, Ratings]]()
    for number, row in _country_rows(layout):
        _check_length(layout, number, row)
        where = grid.cell(number, layout.names)
        if layout.names not in row:
            raise NotUnderstood(f"{where}: these ratings have no country. Write its name, or remove them.")
        name = _name(row[layout.names], where, listed=not layout.categories)
        for other, (taken, _) in found.items():
            if matching.same(name, taken):
                raise NotUnderstood(f"{where}: {name} is also in {grid.row(other)}. Remove one of them.")
        if len(found) == MAX_COUNTRIES:
            raise NotUnderstood(f"{where}: {name} is over the limit of {MAX_COUNTRIES} countries. Leave some out.")
        ratings = dict.fromkeys(CATEGORIES) | {
            key: _rating(row.get(column), f"{grid.cell(number, column)} ({CATEGORIES[key]})")
            for column, key in layout.categories.items()
        }
        found[number] = name, ratings
    return found


def _blocks(layout: Layout) -> list[dict[int, Row]]:
    """Runs of rows with no gap, without the header where it is repeated, sums, rules and remarks."""
    blocks: list[dict[int, Row]] = []
    last = -1
    for number, whole in layout.body.items():
        if not (ours := [column for column in whole if column == layout.names or column in layout.categories]):
            continue
        if number > last + 1:
            blocks.append({})
        last, name = number, whole.get(layout.names, "")
        row = {column: text for column, text in whole.items() if column == layout.names or not _DASHES.fullmatch(text)}
        if layout.header and weight(row) > 1:
            if any(meaning(row.get(column, "")) != key for column, key in layout.categories.items()):
                raise NotUnderstood(f"{layout.grid.row(number)} starts a second table, with other columns. Keep one.")
            continue
        rated = any(rating(row.get(column, "")) is not None for column in layout.categories)
        remark = not rated and (_DASHES.fullmatch(name) or _REMARK.fullmatch(name[:200]))
        if meaning(name) != TOTAL and not remark and any(column in row for column in ours):
            blocks[-1][number] = row
    return [block for block in blocks if block]


def _country_rows(layout: Layout) -> Iterator[tuple[int, Row]]:
    """After a gap the table goes on only with rows like its own: people keep loans and notes down there."""

    def ratings(row: Row) -> int:
        return sum(rating(row.get(column, "")) is not None for column in layout.categories)

    def like_an_index(row: Row) -> bool:
        filled = sum(column in row for column in layout.categories)
        return layout.names in row and 2 * ratings(row) >= len(layout.categories) < 2 * filled

    blocks = _blocks(layout)
    rated = any(like_an_index(row) for block in blocks for row in block.values())
    for at, block in enumerate(blocks):
        rows = block.values()
        if rated:
            belongs = any(map(like_an_index, rows)) or (at == 0 and any(row.keys() & layout.categories for row in rows))
        else:
            belongs = at == 0 or all(ratings(row) == len(row.keys() & layout.categories) for row in rows)
        if belongs:
            yield from block.items()


def _check_length(layout: Layout, number: int, row: Row) -> None:
    """A separator too many or too few would move ratings to another category."""
    grid = layout.grid
    if not (wanted := grid.lengths.get(layout.header)):
        return
    extra = any(column > wanted and text[0].isdigit() for column, text in row.items())
    if extra or (len(row) > 1 and grid.lengths[number] < max(layout.categories, default=0)):
        raise NotUnderstood(
            f"{grid.row(number)} has {grid.lengths[number]} cells, but the header has {wanted}. "
            "Give it one for each column, with - for an empty rating, and quotes round a name with a comma."
        )


def _name(text: str, where: str, listed: bool) -> str:
    if "\ufffd" in text or re.fullmatch(r"#[A-Z/0]+[!?]|#N/A", text):
        raise NotUnderstood(f"{where}: the name {shown(text)} is damaged. Type it again.")
    try:
        return matching.new_name(_BULLET.sub("", text).rstrip(",;") if listed else text)
    except GameError as error:
        raise NotUnderstood(f"{where}: {error}") from None


def _rating(text: str | None, where: str) -> int | None:
    if text is not None and rating(text) is None:
        raise NotUnderstood(
            f"{where}: {shown(text)} is not a rating. "
            f"Write a whole number from 0 to {MAX_RATING}, or leave it empty for the dice."
        )
    return None if text is None else rating(text)
