"""Countries and start ratings from a table, with an account of what was read and what was left."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path

from bistand_sheet.errors import FileTrouble, NotUnderstood
from bistand_sheet.game import Game
from bistand_sheet.importing.countries import read_countries
from bistand_sheet.importing.grids import Grid, read_grids
from bistand_sheet.importing.layouts import HEADER, Layout, evidence, find_layout, shown
from bistand_sheet.rules.setup import CATEGORIES, Ratings
from bistand_sheet.sheets import setupsheet
from bistand_sheet.storage.files import read_whole, trouble
from bistand_sheet.wording import count, listed
from bistand_sheet.xlsx.opening import DATA_SHEET

Found = Mapping[int, tuple[str, Ratings]]


def read_index(path: Path, notify: Callable[[str], None]) -> dict[str, Ratings]:
    """Each country with its four ratings, None where the table has none."""
    with trouble(f"read {path}"):
        data = read_whole(path)
    if data is None:
        raise FileTrouble(f"There is no file {path}. Check the name after --from.")
    grids = read_grids(data, path)
    if any(grid.sheet == DATA_SHEET for grid in grids):
        index = _start_ratings(path, notify)
    else:
        layout, found = _the_table([grid for grid in grids if grid.rows], path.name)
        index = dict(found.values())
        notify(
            f"Read {count(len(index), 'country', 'countries')} from {_place(path.name, layout.grid)}: {listed(index)}."
        )
        if left := list(_left(layout, found, grids)):
            notify(f"Not read: {'; '.join(left)}.")
    if empty := _empty(index):
        notify(f"Left to the dice, as the file has no number: {empty}.")
    return index


def _start_ratings(path: Path, notify: Callable[[str], None]) -> dict[str, Ratings]:
    state = Game.open(path, notify=notify).state()
    countries = count(len(state.start_ratings), "country", "countries")
    notify(f"Read {countries} with their start ratings from the game in {path.name}, but not its players or log.")
    for problem in state.problems:
        if problem.cell.startswith(f"{setupsheet.SHEET}!"):
            notify(f"Not read: {problem.cell} in {path.name}. {problem.message}")
    return dict(state.start_ratings)


def _place(name: str, grid: Grid) -> str:
    return f"{name}, sheet {shown(grid.sheet)}" if grid.sheet else name


def _the_table(grids: list[Grid], name: str) -> tuple[Layout, Found]:
    """The sheet that looks most like an index. Two that look alike must agree."""
    ranks = [(evidence(grid), not grid.hidden) for grid in grids]
    best, tables = max(ranks, default=None), []
    for grid in (grid for grid, rank in zip(grids, ranks, strict=True) if rank == best):
        try:
            layout = find_layout(grid)
            if found := read_countries(layout):
                tables.append((layout, found))
        except NotUnderstood as error:
            raise NotUnderstood(f"{_place(name, grid)}, {error}") from None
    if not tables:
        raise NotUnderstood(
            f"{name} has no countries. Give it one name on each line, or rows under a header: {HEADER}."
        )
    if any(dict(found.values()) != dict(tables[0][1].values()) for _, found in tables):
        sheets = _few([shown(layout.grid.sheet) for layout, _ in tables])
        raise NotUnderstood(f"{name} has different tables in the sheets {sheets}. Hide all but the one to use.")
    return tables[0]


def _left(layout: Layout, found: Found, grids: list[Grid]) -> Iterator[str]:
    grid, titles = layout.grid, layout.grid.rows.get(layout.header, {})
    rows = [number for number in grid.rows if number != layout.header and number not in found]
    if rows:
        yield _few([f"{grid.row(number)} ({shown(next(iter(grid.rows[number].values())))})" for number in rows])
    used = {column for number in found for column in grid.rows[number]} | set(titles)
    if columns := sorted(used - {layout.names, *layout.categories}):
        yield _few([grid.column(each) + (f" ({shown(titles[each])})" if each in titles else "") for each in columns])
    if grid.cut_at:
        yield f"everything from row {grid.cut_at} down"
    if sheets := [f"sheet {shown(other.sheet)}" for other in grids if other.rows and other.sheet != grid.sheet]:
        yield _few(sheets)


def _empty(index: Mapping[str, Ratings]) -> str:
    """The missing ratings, in as few words as will do."""
    whole = [key for key in CATEGORIES if all(ratings[key] is None for ratings in index.values())]
    if len(whole) == len(CATEGORIES):
        return "every rating"
    parts = [f"all of {CATEGORIES[key]}" for key in whole]
    for name, ratings in index.items():
        keys = [key for key in CATEGORIES if ratings[key] is None]
        if len(keys) == len(CATEGORIES):
            parts.append(f"all of {name}")
        else:
            parts += [f"{name} {key}" for key in keys if key not in whole]
    return _few(parts)


def _few(parts: Sequence[str], most: int = 6) -> str:
    return listed([*parts[:most], f"{len(parts) - most} more"] if len(parts) > most + 1 else parts)
