"""Finding the table in a sheet: what people write over its columns, which row that is, and which column holds what."""

import re
from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from bistand_sheet.importing.grid import BULLET, LEADING_BULLET, Cells, Grid, few, numbered, shown
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.text.matching import spellings
from bistand_sheet.text.messages import tr

COUNTRY, TOTAL = "country", "total"

# Norwegian, English, Swedish, Danish, German, French and Spanish, as `spellings` gives them.
_HEADERS = {
    "ernaering": "ernaering|ernaring|naering|mat|nutrition|food|naring|ernahrung|nutricion",
    "helse": "helse|health|halsa|sundhed|gesundheit|sante|salud",
    "infrastruktur": "infrastruktur|infrastructure|infraestructura",
    "utdanning": "utdanning|utdannelse|education|utbildning|uddannelse|bildung|educacion",
    COUNTRY: "land|u land|uland|utviklingsland|landnavn|navn|country|countries|country name|developing country"
    "|developing countries|nation|name|pays|pais|entity|economy|location|territory|country territory|country region"
    "|country or area|country or territory|countries and areas|country area|land omrade|land eller omrade",
    TOTAL: "sum|summer|total|totalt|totals|subtotal|grand total|i alt|til sammen|snitt|gjennomsnitt|gj snitt"
    "|average|avg|mean",
}
_KINDS = {header: kind for kind, headers in _HEADERS.items() for header in headers.split("|")}
_MAY_HEAD_ANYTHING = ("navn", "name", "entity", "location", "economy", "territory")
_PLAIN = {header for header, kind in _KINDS.items() if kind != TOTAL and header not in _MAY_HEAD_ANYTHING}
_TITLE = r"sep=.?|(tabell|table|ark|sheet) ?\d.*|notes?|.*(behovsindeks|bistandsspill).*"
_REMARK = re.compile(rf"{_TITLE}|(# |//|\*+ |```).*|.*:( .*)?|(\S+ ){{2,}}\S*\?", re.IGNORECASE)
USE_HEADER = tr("Use the columns Land, Ernæring, Helse, Infrastruktur and Utdanning, or one name on each line.")
_MARKER = re.compile(rf"{BULLET}|\d{{1,3}}|[a-zA-Z][.)]|[o§]")


class Layout(NamedTuple):
    grid: Grid
    header: int  # its row, or that of a title. 0 for neither
    names: int = 1  # their column
    categories: Mapping[int, str] = {}

    @property
    def titles(self) -> Cells:
        return self.grid.rows.get(self.header, {})


def is_remark(text: str) -> bool:
    """A title, a comment, a question or a source, such as `Tabell 1`, `# kladd` or `Kilde: FN`."""
    return bool(_REMARK.fullmatch(text[:100]))


def _is_plain(header: str) -> bool:
    """Whether a header leaves no doubt: `Land` and `Helse` do, where `Navn`, `H` and `Helse i fjor` may not."""
    return not _PLAIN.isdisjoint(_spellings(header))


def _spellings(header: str) -> list[str]:
    """Its words alone. What stands in brackets is a remark, as in `Helse (2d6)`."""
    return [" ".join(re.findall(r"[^\W_]+", way)) for way in sorted(spellings(re.sub(r"[(\[].*", "", header[:80])))]


@lru_cache(maxsize=4096)
def meaning(text: str) -> str | None:
    """A category's key, COUNTRY or TOTAL, if that is what the header says."""
    for whole in _spellings(text):
        if whole in _KINDS:
            return _KINDS[whole]
        found = [key for key in CATEGORIES if _fits(whole.split(), _HEADERS[key].split("|"))]
        if len(found) == 1:
            return found[0]
    return None


def _fits(words: list[str], known: list[str]) -> bool:
    """`Behov helse`, `Infra.`, or the Norwegian initial."""
    if len(words) != 1:
        return len(words) <= 3 and any(word in known for word in words)
    return words[0] == known[0][0] or (len(words[0]) >= 3 and any(each.startswith(words[0]) for each in known))


def weight(row: Cells) -> tuple[int, int, bool]:
    """How many of our columns a row names in words, how many with initials too, and whether it is a plain `Land`."""
    named = {meaning(text) for text in row.values()} - {None, TOTAL}
    if len(named) < 2 and COUNTRY not in named:  # one category alone is more likely a title
        return 0, 0, False
    in_words = named & {meaning(text) for text in row.values() if len(text) > 1}  # an initial may be a footnote
    return len(in_words), len(named), named == {COUNTRY} and any(map(_is_plain, row.values()))


def find_header(*ways: Grid) -> Layout:
    """The first row that names most of our columns, in any of these ways to turn a sheet."""
    rows = (Layout(grid, number) for grid in ways for number in (0, *grid.rows))
    return max(rows, key=lambda layout: weight(layout.titles))


def find_columns(layout: Layout) -> Layout:
    """Which column holds what, once the header is found."""
    grid, header, titles = layout.grid, layout.header, layout.titles
    if len(titles) < 2:
        grid = replace(grid, rows={number: _with_its_marker(row) for number, row in grid.rows.items()})
    if not header:
        return _without_header(grid)
    categories = {column: kind for kind in CATEGORIES if (column := _headed(grid, header, kind))}
    wide = [row for row in grid.rows.values() if len(row) > 1]
    real = _real_columns(grid, wide)
    is_over_a_list = len(titles) == 1 and (grid.is_list or not wide or len(real) > 1)
    if not categories and (is_over_a_list or (len(grid.rows) == 1 and real)):
        return _list(grid)
    return Layout(grid, header, _names_column(grid, header, categories), dict(sorted(categories.items())))


def _headed(grid: Grid, header: int, kind: str) -> int | None:
    """The column with this kind of header. Of several, it is the one that says so most plainly."""
    titles = grid.rows[header]
    columns = [column for column, text in titles.items() if meaning(text) == kind]
    columns = [column for column in columns if _is_plain(titles[column])] or columns
    if len(columns) > 1:
        both = few([grid.column(column) for column in columns[:2]])
        cause = tr("Both {columns} are headed {title}.", columns=both, title=CATEGORIES.get(kind, titles[columns[0]]))
        raise grid.refusal(grid.row(header), cause, tr("Rename or remove one of them."))
    return columns[0] if columns else None


def _with_its_marker(row: Cells) -> Cells:
    """A list from a word processor has its `1.` in one cell, and the name in the next."""
    (column, marker), *rest = row.items()
    if rest and _MARKER.fullmatch(marker) and has_letters(rest[0][1]):
        return {column: f"- {rest[0][1]}", **dict(rest[1:])}
    return row


def has_letters(text: str) -> bool:
    return bool(re.search(r"[^\W\d]", text))


def _real_columns(grid: Grid, rows: Collection[Cells]) -> set[int]:
    """Those that have a real country in most of the rows."""
    counts = Counter(column for row in rows for column, text in row.items() if grid.is_country(text))
    return {column for column, count in counts.items() if count > len(rows) / 2}


def _names_column(grid: Grid, header: int, categories: dict[int, str]) -> int:
    """The one headed `Land`, or else the only one that has countries, is headed `Navn`, or has words."""
    headed = _headed(grid, header, COUNTRY)
    if headed and _is_plain(grid.rows[header][headed]):
        return headed
    rows = [row for number, row in grid.rows.items() if number > header][:10]
    worded = {column for row in rows[:3] for column, text in row.items() if has_letters(text)} - set(categories)
    before_ratings = {column for column in worded if column < min(categories, default=0)}
    under_land = {column for column in worded if meaning(grid.rows.get(header - 1, {}).get(column, "")) == COUNTRY}
    for found in (_real_columns(grid, rows) & worded, {headed} if headed else worded, under_land, before_ratings):
        if len(found) == 1:
            return found.pop()
    cause = tr("This is the header, but it does not say which column has the countries.")
    raise grid.refusal(grid.row(header), cause, tr("Write Land over them."))


def _without_header(grid: Grid) -> Layout:
    """A table, if just one of its columns holds countries. Otherwise a list."""
    for number, row in grid.rows.items():
        for column, text in row.items():
            if column != min(row) and not has_letters(text):
                cause = tr("No header says what {text} is.", text=shown(text))
                raise grid.refusal(grid.cell(number, column), cause, USE_HEADER)
            if re.search(r"([\s,;:|/]+\d+){2}\W*$", text[-80:]) and text not in grid.known:
                cause = tr("Each line is one cell, with both the name and the numbers: {text}.", text=shown(text))
                raise grid.refusal(grid.cell(number, column), cause, USE_HEADER)
    wide = {number: row for number, row in grid.rows.items() if len(row) > 1}
    real = _real_columns(grid, wide.values())
    if grid.is_list or len(real) != 1 or len(wide) <= max(1, len(grid.rows) / 2):
        return _list(grid)
    names = real.pop()
    first = next(number for number, row in grid.rows.items() if grid.is_country(row.get(names, "")))
    return Layout(grid, first - 1, names)


def _list(grid: Grid) -> Layout:
    """Each name on a row of its own. A line above a numbered list is its title."""
    names, lines = list[str](), list[int]()
    for number, row in grid.rows.items():
        names += [name for text in row.values() for name in parted(text, grid)]
        lines += [number] * (len(names) - len(lines))
    grid = replace(grid, rows={}, lengths={}, lines=dict(enumerate(lines, 1))).fill(numbered([name] for name in names))
    marked = [bool(LEADING_BULLET.match(name)) for name in names[:3]]
    has_title = marked == [False, True, True] and not grid.is_country(names[0])
    return Layout(grid, find_header(grid).header or int(has_title))


def parted(text: str, grid: Grid) -> list[str]:
    """`Mali, Peru og Haiti` is three countries, but `Trinidad og Tobago` is one."""
    parts = re.split(r", *| (?:og|and) ", text.removesuffix("."))
    return parts if not grid.is_country(text) and all(map(grid.is_country, parts)) else [text]
