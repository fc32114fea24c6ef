"""The one reader of a list of countries, for the board's box, the guided set-up and `--from`."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from bistand_sheet.importing.countries import Found, read_countries
from bistand_sheet.importing.grid import Grid, few, shown
from bistand_sheet.importing.layouts import USE_HEADER, Layout, evidence, find_layout, says_country
from bistand_sheet.importing.lines import MAX_TEXT, text_grid
from bistand_sheet.rules.setup import CATEGORIES, Ratings
from bistand_sheet.text.errors import NotUnderstood
from bistand_sheet.text.messages import joined, tr


class Listed(NamedTuple):
    countries: dict[str, Ratings]  # each with its four ratings, None where it has none
    notices: list[str]  # what was left out


def read_list(text: str, known: Collection[str] = ()) -> Listed:
    """The countries in typed or pasted text, or `NotUnderstood`. A line in `known` is a country as it stands."""
    if len(text) > MAX_TEXT:
        raise NotUnderstood(tr("{file} is over the limit of 1 MB for text.", file=tr("The list")), tr("Name fewer."))
    grids = [text_grid(text, "", known)]
    layout, found = the_table(grids, tr("The list"))
    countries = dict(found.values())
    notices = not_read(left_out(layout, found, grids))
    return Listed(countries, notices + (left_to_dice(countries) if layout.categories else []))


def not_read(places: list[str]) -> list[str]:
    """The notice, if there is any to give."""
    return [tr("Not read: {places}.", places=joined(places, "; "))] if places else []


def left_to_dice(countries: Mapping[str, Ratings]) -> list[str]:
    """The notice, if there is any to give."""
    empty = list(_empty(countries))
    return [tr("Left to the dice, as the table has no number: {ratings}.", ratings=few(empty))] if empty else []


def left_out(layout: Layout, found: Found, grids: list[Grid]) -> list[str]:
    return [few(parts) for parts in _left(layout, found, grids) if parts]


def _likeness(grid: Grid) -> tuple[int, bool, bool]:
    """How much a sheet looks like the index. Of two lists, the one headed `Land` beats one headed `Navn`."""
    strength = evidence(grid)
    return strength, not grid.hidden, strength == 2 and any(map(says_country, grid.rows.values()))


def the_table(grids: list[Grid], name: str) -> tuple[Layout, Found]:
    """The sheet that looks most like an index. Two that look alike must agree."""
    ranks = [_likeness(grid) for grid in grids]
    layouts = [find_layout(grid) for grid, rank in zip(grids, ranks, strict=True) if grid.rows and rank == max(ranks)]
    tables = [(layout, found) for layout in layouts if (found := read_countries(layout))]
    if not tables:
        raise NotUnderstood(tr("{file} has no countries.", file=name), USE_HEADER)
    if any(dict(found.values()) != dict(tables[0][1].values()) for _, found in tables):
        sheets = few([shown(layout.grid.sheet) for layout, _ in tables])
        cause = tr("{file} has different tables in the sheets {sheets}.", file=name, sheets=sheets)
        raise NotUnderstood(cause, tr("Hide all but the one to use."))
    return tables[0]


def _left(layout: Layout, found: Found, grids: list[Grid]) -> Iterator[list[str]]:
    """The rows, the columns and the sheets that were not read."""
    grid, titles = layout.grid, layout.grid.rows.get(layout.header, {})
    rows = {number: row for number, row in grid.rows.items() if number != layout.header and number not in found}
    yield [joined([grid.row(number), f"({shown(row[min(row)])})"]) for number, row in rows.items()]
    columns = sorted(set(titles).union(*(grid.rows[number] for number in found)) - {layout.names, *layout.categories})
    yield [joined([grid.column(each), f"({shown(titles[each])})" if each in titles else ""]) for each in columns]
    yield [tr("everything from row {number} down", number=grid.cut_at)] if grid.cut_at else []
    yield [tr("sheet {sheet}", sheet=shown(other.sheet)) for other in grids if other.sheet != grid.sheet]


def _empty(index: Mapping[str, Ratings]) -> Iterator[str]:
    """The missing ratings: whole categories, whole countries and single ones."""
    whole = [key for key in CATEGORIES if all(ratings[key] is None for ratings in index.values())]
    yield from (CATEGORIES[key] for key in whole)
    for name, ratings in index.items():
        if missing := [CATEGORIES[key] for key in CATEGORIES if ratings[key] is None and key not in whole]:
            yield name if len(missing) + len(whole) == len(CATEGORIES) else f"{name} ({', '.join(missing)})"
