"""Reading the countries and their ratings from the rows under a header, and saying what was left."""

import re
from collections.abc import Iterator, Mapping

from bistand_sheet.importing import layouts
from bistand_sheet.importing.grid import BULLET, PASTED, Cells, Grid, few, shown, unmarked
from bistand_sheet.importing.layouts import COUNTRY, TOTAL, Layout, is_remark, meaning, weight
from bistand_sheet.limits import MAX_COUNTRIES, MAX_NAME, MAX_RATING
from bistand_sheet.rules.setup import CATEGORIES, Ratings
from bistand_sheet.text import matching
from bistand_sheet.text.errors import GameError, NotUnderstood
from bistand_sheet.text.messages import joined, tr
from bistand_sheet.world.names import same_country

Found = dict[int, tuple[str, Ratings]]  # each country by its row

_DASHES = re.compile(r"[-–—?]|:?[-=_]{3,}:?")
_NO_WORD = re.compile(f"{_DASHES.pattern}|{BULLET}")
_SENTENCE = re.compile(r".{40,}\.|.{100}")
_ERROR_VALUE = re.compile(r"#[A-Z/0]+[!?]|#N/A")


def read_table(grids: list[Grid], file: str) -> tuple[dict[str, Ratings], list[str], str]:
    """The countries of the sheet that looks most like an index, a notice of what was left, and the sheet's name."""
    sheets = [layouts.find_header(grid, grid.transposed()) for grid in grids if grid.rows]
    highest = max(map(_rank, sheets), default=None)
    best = [sheet for sheet in sheets if _rank(sheet) == highest]
    tables = [(layout, found) for layout in map(layouts.find_columns, best) if (found := _countries(layout))]
    if not tables:
        raise NotUnderstood(tr("{file} has no countries.", file=file), layouts.USE_HEADER)
    layout, found = tables[0]
    countries = dict(found.values())
    if any(dict(other.values()) != countries for _, other in tables):
        names = few([shown(each.grid.sheet) for each, _ in tables])
        cause = tr("{file} has different tables in the sheets {sheets}.", file=file, sheets=names)
        raise NotUnderstood(cause, tr("Hide all but the one to use."))
    left = [few(parts) for parts in _not_read(layout, found, grids) if parts]
    return countries, [tr("Not read: {places}.", places=joined(left, "; "))] if left else [], layout.grid.name


def _rank(sheet: Layout) -> tuple[int, bool, bool, bool]:
    """Categories look most like an index, then a header over names, and then any list."""
    _, columns, is_plain = weight(sheet.titles)
    return min(columns, 2), sum(map(len, sheet.grid.rows.values())) > 1, not sheet.grid.hidden, is_plain


def _not_read(layout: Layout, found: Found, grids: list[Grid]) -> Iterator[list[str]]:
    """The rows, the columns and the sheets that were not read."""
    grid, titles = layout.grid, layout.titles
    used = {*found, layout.header} if any(weight(titles)) else found
    rows = {number: row for number, row in grid.rows.items() if number not in used}
    yield [joined([grid.row(number), f"({shown(row[min(row)])})"]) for number, row in rows.items()]
    columns = sorted(set(titles).union(*(grid.rows[number] for number in found)) - {layout.names, *layout.categories})
    yield [joined([grid.column(each), f"({shown(titles[each])})" if each in titles else ""]) for each in columns]
    yield [tr("everything from row {number} down", number=grid.cut_at)] if grid.cut_at else []
    yield [tr("sheet {sheet}", sheet=shown(other.sheet)) for other in grids if other.sheet != grid.sheet]


def left_to_dice(countries: Mapping[str, Ratings]) -> list[str]:
    """A notice of the missing ratings, if any: whole categories, whole countries and single ones."""
    whole = [key for key in CATEGORIES if all(ratings[key] is None for ratings in countries.values())]
    empty = [CATEGORIES[key] for key in whole]
    for name, ratings in countries.items():
        if missing := [CATEGORIES[key] for key in CATEGORIES if ratings[key] is None and key not in whole]:
            empty.append(name if len(missing) + len(whole) == len(CATEGORIES) else f"{name} ({', '.join(missing)})")
    return [tr("Left to the dice, as the table has no number: {ratings}.", ratings=few(empty))] if empty else []


def _countries(layout: Layout) -> Found:
    grid, found = layout.grid, Found()
    for number, row in _country_rows(layout):
        _check_length(layout, number, row)
        try:
            name = _name(grid, number, row.get(layout.names, ""), found)
        except GameError as error:
            raise grid.refusal(grid.cell(number, layout.names), error.message.cause, *error.message.cures) from None
        ratings = dict.fromkeys(CATEGORIES)
        for column, key in layout.categories.items():
            ratings[key] = _rating(row.get(column, ""))
            if column in row and ratings[key] is None:
                place = joined([grid.cell(number, column), f"({CATEGORIES[key]})"])
                cure = tr("Write a whole number from 0 to {most}, or leave it empty for the dice.", most=MAX_RATING)
                raise grid.refusal(place, tr("{text} is not a rating.", text=shown(row[column])), cure)
        found[number] = name, ratings
    return found


def _rating(text: str) -> int | None:
    """`12`, or `12,0` or `1.2E+01` as a cell may show it. `7.000` may be thousands, and is not one."""
    if not re.fullmatch(r"\+?([0-9]{1,3}([.,]00?)?|[0-9]([.,][0-9]+)?[eE][-+]?[0-9]{1,3})", text):
        return None
    number = float(text.replace(",", "."))
    return int(number) if number.is_integer() and number <= MAX_RATING else None


def _counts(layout: Layout, row: Cells) -> tuple[int, int]:
    """How many of the row's cells under a category hold anything, and how many hold a rating."""
    cells = [row[column] for column in layout.categories if column in row]
    return len(cells), sum(_rating(text) is not None for text in cells)


def _blocks(layout: Layout) -> list[dict[int, Cells]]:
    """Runs of rows with no gap, without the header where it is repeated, sums, rules and remarks."""
    grid, blocks, last = layout.grid, list[dict[int, Cells]](), -1
    for number, whole in grid.rows.items():
        if number <= layout.header or not whole.keys() & {layout.names, *layout.categories}:
            continue
        if number > last + 1:
            blocks.append({})
        last, name = number, whole.get(layout.names, "")
        row = {column: text for column, text in whole.items() if column == layout.names or not _DASHES.fullmatch(text)}
        filled, rated = _counts(layout, row)
        if not rated and weight(row)[1] > 1 and layout.categories:
            if any(meaning(row.get(column, "")) != key for column, key in layout.categories.items()):
                raise grid.refusal(grid.row(number), tr("A second table starts, with other columns."), tr("Keep one."))
            continue
        if (name or filled) and not _is_no_country(layout, name, has_ratings=rated > 0):
            blocks[-1][number] = row
    return [block for block in blocks if block]


def _is_no_country(layout: Layout, text: str, has_ratings: bool) -> bool:
    """A sum, or where there are no ratings: a header, a lone bullet, a rule, a remark or a sentence."""
    grid = layout.grid
    if grid.is_country(text) or has_ratings:
        return meaning(text) == TOTAL and text not in grid.known
    first = grid.rows.get(layout.header + 1, {}).get(layout.names, "")
    if text.startswith("* ") and first.startswith("* "):  # a bullet, and no footnote
        return False
    is_sentence = _SENTENCE.fullmatch(text[:100]) and len(grid.rows) > 1
    return bool(meaning(text) in (COUNTRY, TOTAL) or _NO_WORD.fullmatch(text) or is_remark(text) or is_sentence)


def _country_rows(layout: Layout) -> Iterator[tuple[int, Cells]]:
    """After a gap the table goes on only with rows like its own: people keep loans and notes down there."""

    def like_an_index(row: Cells) -> bool:
        filled, rated = _counts(layout, row)
        half = len(layout.categories) / 2
        return layout.names in row and filled > half and rated >= half

    def is_another_table(block: dict[int, Cells]) -> bool:
        """It has no country, and a header of its own over numbers."""
        in_words = [all(map(layouts.has_letters, row.values())) for row in block.values()]
        has_a_country = any(layout.grid.is_country(row.get(layout.names, "")) for row in block.values())
        return in_words[0] and not all(in_words) and not has_a_country

    blocks = _blocks(layout)
    has_ratings = any(like_an_index(row) for block in blocks for row in block.values())
    for at, block in enumerate(blocks):
        counts = [_counts(layout, row) for row in block.values()]
        if has_ratings:
            belongs = any(map(like_an_index, block.values())) or (at == 0 and any(filled for filled, _ in counts))
        else:
            belongs = at == 0 or (all(filled == rated for filled, rated in counts) and not is_another_table(block))
        if belongs:
            yield from block.items()


def _check_length(layout: Layout, number: int, row: Cells) -> None:
    """In a text file, a separator too many or too few would move ratings to another category."""
    if wanted := layout.grid.lengths.get(layout.header):
        length = layout.grid.lengths[number]
        too_long = any(column > wanted and text[0].isdigit() for column, text in row.items())
        if too_long or (len(row) > 1 and length < max(layout.categories, default=0)):
            cause = tr("The line has {length} cells, but the header has {wanted}.", length=length, wanted=wanted)
            cure = tr("Give it one for each column, with - for an empty rating, and quotes round a name with a comma.")
            raise layout.grid.refusal(layout.grid.row(number), cause, cure)


def _name(grid: Grid, number: int, text: str, found: Found) -> str:
    if not text:
        raise NotUnderstood(tr("These ratings have no country."), tr("Write its name, or remove them."))
    if text not in grid.known:
        if "\ufffd" in text or _ERROR_VALUE.fullmatch(text):
            raise NotUnderstood(tr("The name {name} is damaged.", name=shown(text)), tr("Type it again."))
        text = unmarked(text)
    if len(matching.tidy(text)) > MAX_NAME and " " in text:
        cause = tr("{text} is too long for one name: the limit is {most} letters.", text=shown(text), most=MAX_NAME)
        raise NotUnderstood(cause, tr("If it is several countries, put commas between them, or each on its own line."))
    name = matching.new_name(text)
    for earlier, (taken, _) in found.items():
        if matching.same(name, taken) or (same_country(name, [taken]) and not {name, taken} <= set(grid.known)):
            also = tr("{name} is also in {row}.", name=name, row=grid.row(earlier))
            twice = tr("{name} is there twice.", name=taken)
            raise NotUnderstood(twice if grid.row(earlier) == grid.row(number) else also, tr("Keep one."))
    if len(found) == MAX_COUNTRIES:
        cause = tr("{name} is over the limit of {most} countries.", name=name, most=MAX_COUNTRIES)
        hidden_too = tr("Hidden and filtered rows count too, so copy the ones you want to a new file.")
        raise NotUnderstood(cause, tr("Name fewer.") if grid.file is PASTED else hidden_too)
    return name
