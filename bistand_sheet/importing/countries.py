"""Reading the countries and their ratings from the rows under a header."""

import re
from collections.abc import Iterator

from bistand_sheet.importing.grid import Row, shown
from bistand_sheet.importing.headers import COUNTRY, TOTAL, meaning, weight
from bistand_sheet.importing.layouts import Layout
from bistand_sheet.limits import MAX_COUNTRIES, MAX_RATING
from bistand_sheet.rules.setup import CATEGORIES, Ratings
from bistand_sheet.text import matching
from bistand_sheet.text.errors import GameError, NotUnderstood
from bistand_sheet.text.messages import joined, tr

Found = dict[int, tuple[str, Ratings]]  # each country by its row

_DASHES = re.compile(r"[-–—?]|:?[-=_]{3,}:?")
_TITLE = r"sep=.?|(tabell|table|ark|sheet) ?\d.*|notes?|.*(behovsindeks|bistandsspill).*"
_REMARK = re.compile(rf"{_TITLE}|(# |//|\*+ |```).*|.*:( .*)?|.{{40,}}\.|.{{100}}", re.IGNORECASE)
_BULLET = re.compile(r"^(\d+[.)]|[-*•–]) +")


def read_countries(layout: Layout) -> Found:
    grid, found = layout.grid, Found()
    for number, row in _country_rows(layout):
        _check_length(layout, number, row)
        try:
            name = _name(layout, row.get(layout.names, ""), found)
        except GameError as error:
            raise grid.refusal(grid.cell(number, layout.names), error.message.cause, *error.message.cures) from None
        ratings = {key: _rating(row.get(column, "")) for column, key in layout.categories.items()}
        for column, key in layout.categories.items():
            if column in row and ratings[key] is None:
                place = joined([grid.cell(number, column), f"({CATEGORIES[key]})"])
                cure = tr("Write a whole number from 0 to {most}, or leave it empty for the dice.", most=MAX_RATING)
                raise grid.refusal(place, tr("{text} is not a rating.", text=shown(row[column])), cure)
        found[number] = name, dict.fromkeys(CATEGORIES) | ratings
    return found


def _rating(text: str) -> int | None:
    """`7`, or `7,0` from a cell that shows decimals. `7.000` may be thousands, and is not one."""
    found = re.fullmatch(r"\+?([0-9]{1,3})([.,]00?)?", text)
    return int(found[1]) if found and int(found[1]) <= MAX_RATING else None


def _counts(layout: Layout, row: Row) -> tuple[int, int]:
    """How many of the row's cells under a category hold anything, and how many hold a rating."""
    cells = [row[column] for column in layout.categories if column in row]
    return len(cells), sum(_rating(text) is not None for text in cells)


def _blocks(layout: Layout) -> list[dict[int, Row]]:
    """Runs of rows with no gap, without the header where it is repeated, sums, rules and remarks."""
    grid, blocks, last = layout.grid, list[dict[int, Row]](), -1
    for number, whole in grid.rows.items():
        if number <= layout.header or not whole.keys() & {layout.names, *layout.categories}:
            continue
        if number > last + 1:
            blocks.append({})
        last, name = number, whole.get(layout.names, "")
        row = {column: text for column, text in whole.items() if column == layout.names or not _DASHES.fullmatch(text)}
        filled, rated = _counts(layout, row)
        if not rated and weight(row.values())[1] > 1 and layout.categories:
            if any(meaning(row.get(column, "")) != key for column, key in layout.categories.items()):
                raise grid.refusal(grid.row(number), tr("A second table starts, with other columns."), tr("Keep one."))
            continue
        remark = not rated and (meaning(name) == COUNTRY or _DASHES.fullmatch(name) or _REMARK.fullmatch(name[:100]))
        if (name or filled) and not remark and meaning(name) != TOTAL:
            blocks[-1][number] = row
    return [block for block in blocks if block]


def _country_rows(layout: Layout) -> Iterator[tuple[int, Row]]:
    """After a gap the table goes on only with rows like its own: people keep loans and notes down there."""

    def like_an_index(row: Row) -> bool:
        filled, rated = _counts(layout, row)
        half = len(layout.categories) / 2
        return layout.names in row and filled > half and rated >= half

    blocks = _blocks(layout)
    has_ratings = any(like_an_index(row) for block in blocks for row in block.values())
    for at, block in enumerate(blocks):
        counts = [_counts(layout, row) for row in block.values()]
        if has_ratings:
            belongs = any(map(like_an_index, block.values())) or (at == 0 and any(filled for filled, _ in counts))
        else:
            belongs = at == 0 or all(filled == rated for filled, rated in counts)
        if belongs:
            yield from block.items()


def _check_length(layout: Layout, number: int, row: Row) -> None:
    """In a text file, a separator too many or too few would move ratings to another category."""
    if wanted := layout.grid.lengths.get(layout.header):
        length = layout.grid.lengths[number]
        too_long = any(column > wanted and text[0].isdigit() for column, text in row.items())
        if too_long or (len(row) > 1 and length < max(layout.categories, default=0)):
            cause = tr("The line has {length} cells, but the header has {wanted}.", length=length, wanted=wanted)
            cure = tr("Give it one for each column, with - for an empty rating, and quotes round a name with a comma.")
            raise layout.grid.refusal(layout.grid.row(number), cause, cure)


def _name(layout: Layout, text: str, found: Found) -> str:
    if not text:
        raise NotUnderstood(tr("These ratings have no country."), tr("Write its name, or remove them."))
    if "\ufffd" in text or re.fullmatch(r"#[A-Z/0]+[!?]|#N/A", text):
        raise NotUnderstood(tr("The name {name} is damaged.", name=shown(text)), tr("Type it again."))
    name = matching.new_name(text if layout.categories else _BULLET.sub("", text).rstrip(",;"))
    for number, (taken, _) in found.items():
        if matching.same(name, taken):
            raise NotUnderstood(tr("{name} is also in {row}.", name=name, row=layout.grid.row(number)), tr("Keep one."))
    if len(found) == MAX_COUNTRIES:
        cause = tr("{name} is over the limit of {most} countries.", name=name, most=MAX_COUNTRIES)
        raise NotUnderstood(cause, tr("Hidden and filtered rows count too, so copy the ones you want to a new file."))
    return name
