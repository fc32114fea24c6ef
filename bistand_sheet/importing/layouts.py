"""Finding the table in a sheet: what people write over its columns, which row that is, and which column holds what."""

import re
from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from bistand_sheet.importing.grid import Cells, Grid, few, shown
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.text.matching import spellings
from bistand_sheet.text.messages import tr

COUNTRY, TOTAL = "country", "total"

# Norwegian, English, Swedish, Danish, German, French and Spanish, as `spellings` gives them.
_CATEGORIES = {
    "ernaering": "ernaering ernaring naering mat nutrition food naring ernahrung nutricion",
    "helse": "helse health halsa sundhed gesundheit sante salud",
    "infrastruktur": "infrastruktur infrastructure infraestructura",
    "utdanning": "utdanning utdannelse education utbildning uddannelse bildung educacion",
}
_OTHERS = {
    COUNTRY: "land|u land|uland|utviklingsland|landnavn|navn|country|countries|country name|developing country"
    "|developing countries|nation|name|pays|pais|entity|economy|location|territory|country territory|country region"
    "|country or area|country or territory|countries and areas|country area|land omrade|land eller omrade",
    TOTAL: "sum|summer|total|totalt|totals|subtotal|grand total|i alt|til sammen|snitt|gjennomsnitt|gj snitt"
    "|average|avg|mean",
}
_MAY_HEAD_ANYTHING = ("navn", "name", "entity", "location", "economy", "territory")
_TITLE = r"sep=.?|(tabell|table|ark|sheet) ?\d.*|notes?|.*(behovsindeks|bistandsspill).*"
_REMARK = re.compile(rf"{_TITLE}|(# |//|\*+ |```).*|.*:( .*)?", re.IGNORECASE)
USE_HEADER = tr("Use the columns Land, Ernæring, Helse, Infrastruktur and Utdanning, or one name on each line.")
BULLET = r"\d+[.)]|[-*•·◦▪–\uf0a7\uf0b7]"  # the last two are Word's
LEADING_BULLET = re.compile(rf"^(({BULLET}) +|\d+[.)](?=[^\W\d]))")
_MARKER = re.compile(rf"{BULLET}|\d{{1,3}}|[a-zA-Z][.)]|[o§]")


class Layout(NamedTuple):
    grid: Grid
    header: int  # its row, or 0 for a bare list of names
    names: int
    categories: dict[int, str]
    title: int = 0  # the row of a lone line above a numbered list


def is_remark(text: str) -> bool:
    """A title, a comment or a source, such as `Tabell 1`, `# kladd` or `Kilde: FN`."""
    return bool(_REMARK.fullmatch(text[:100]))


def _is_plain(header: str) -> bool:
    """Whether a header leaves no doubt: `Land` and `Helse` do, where `Navn`, `H` and `Helse i fjor` may not."""
    words = set(_spellings(header))
    if meaning(header) == COUNTRY:
        return words.isdisjoint(_MAY_HEAD_ANYTHING)
    return any(not words.isdisjoint(known.split()) for known in _CATEGORIES.values())


def _spellings(header: str) -> list[str]:
    """Its words alone. What stands in brackets is a remark, as in `Helse (2d6)`."""
    return [" ".join(re.findall(r"[^\W_]+", way)) for way in sorted(spellings(re.sub(r"[(\[].*", "", header[:80])))]


@lru_cache(maxsize=4096)
def meaning(text: str) -> str | None:
    """A category's key, COUNTRY or TOTAL, if that is what the header says."""
    for whole in _spellings(text):
        for kind, known in _OTHERS.items():
            if whole in known.split("|"):
                return kind
        found = [key for key, known in _CATEGORIES.items() if _fits(whole.split(), known.split())]
        if len(found) == 1:
            return found[0]
    return None


def _fits(words: list[str], known: list[str]) -> bool:
    """`Helse`, `Behov helse`, `Infra.`, or the Norwegian initial."""
    if len(words) != 1:
        return len(words) <= 3 and any(word in known for word in words)
    return words[0] == known[0][0] or (len(words[0]) >= 3 and any(each.startswith(words[0]) for each in known))


def weight(cells: Collection[str]) -> tuple[int, int]:
    """How many of our columns a row names in words, and how many with initials, which may be footnotes, too."""
    named = {meaning(text) for text in cells} - {None, TOTAL}
    in_words = named & {meaning(text) for text in cells if len(text) > 1}
    is_header = len(named) > 1 or COUNTRY in named  # one category alone is more likely a title
    return (len(in_words), len(named)) if is_header else (0, 0)


def _heaviest(grid: Grid) -> tuple[int, int]:
    return max((weight(row.values()) for row in grid.rows.values()), default=(0, 0))


def evidence(grid: Grid) -> int:
    """How much a sheet looks like an index: 3 with categories, 2 with a header over names, 1 with any list."""
    _, columns = max(_heaviest(grid), _heaviest(grid.transposed()))
    return min(columns + 1, 3) if columns else int(sum(map(len, grid.rows.values())) > 1)


def says_country(row: Cells) -> bool:
    """Whether a header has `Land` or the like, and not only `Navn`."""
    return any(meaning(text) == COUNTRY and _is_plain(text) for text in row.values())


def find_layout(grid: Grid) -> Layout:
    """The header is the first of the rows, or else of the columns, that name most of our columns."""
    if _is_one_row_of_names(grid) or _heaviest(grid.transposed()) > _heaviest(grid):
        grid = grid.transposed()
    header = max(grid.rows, key=lambda number: _header_rank(grid.rows[number]))
    if not any(weight(grid.rows[header].values())):
        return _bare_list(grid)
    categories = {column: kind for kind in CATEGORIES if (column := _headed(grid, header, kind))}
    names = _headed(grid, header, COUNTRY) or _names_column(grid, header, categories)
    if names + 1 not in grid.rows[header]:
        grid = _without_markers(grid, names)
    return Layout(grid, header, names, dict(sorted(categories.items())))


def _header_rank(row: Cells) -> tuple[tuple[int, int], bool]:
    """Over a list, `Land` beats `Navn`. Of two rows that also have categories, the first is the header."""
    named = weight(row.values())
    return named, named == (1, 1) and says_country(row)


def _is_one_row_of_names(grid: Grid) -> bool:
    if len(grid.rows) > 1 or evidence(grid) == 3:
        return False
    cells = [text for row in grid.rows.values() for text in row.values()]
    return len(cells) > 1 and not any(re.fullmatch(rf"{BULLET}|\d\d?", text) for text in cells)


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


def _without_markers(grid: Grid, names: int) -> Grid:
    """A numbered or bulleted list from a word processor has its `1.` in one cell, and the name in the next."""

    def unmarked(row: Cells) -> Cells:
        name = row.get(names + 1, "")
        if not (_MARKER.fullmatch(row.get(names, "")) and re.search(r"[^\W\d]", name)):
            return row
        return {column: text for column, text in row.items() if column != names + 1} | {names: name}

    return replace(grid, rows={number: unmarked(row) for number, row in grid.rows.items()})


def _bare_list(grid: Grid) -> Layout:
    names = min(min(row) for row in grid.rows.values())
    title = _title(grid, names)
    grid = _without_markers(grid, names)
    for number, row in grid.rows.items():
        for column, text in row.items():
            if column != names:
                cause = tr("No header says what {text} is.", text=shown(text))
                raise grid.refusal(grid.cell(number, column), cause, USE_HEADER)
            if re.search(r"([\s,;:|/]+\d+){2}\W*$", text[-80:]) and text not in grid.known:
                cause = tr("Each line is one cell, with both the name and the numbers: {text}.", text=shown(text))
                raise grid.refusal(grid.cell(number, column), cause, USE_HEADER)
    return Layout(grid, 0, names, {}, title)


def _title(grid: Grid, names: int) -> int:
    """The first row, if it has no number or bullet where the next two have. Otherwise 0."""
    first = min(grid.rows)
    marked = [_has_marker(row, names) for row in grid.rows.values()]
    is_title = marked[:3] == [False, True, True] and grid.rows[first].get(names) not in grid.known
    return first if is_title else 0


def _has_marker(row: Cells, names: int) -> bool:
    """A star does not count, as it may start a footnote."""
    text = row.get(names, "")
    in_own_cell = names + 1 in row and _MARKER.fullmatch(text)
    return bool(in_own_cell or LEADING_BULLET.match(text)) and not text.startswith("*")


def _names_column(grid: Grid, header: int, categories: dict[int, str]) -> int:
    """The only column of words, the only one with Land a row further up, or the only one before the ratings."""
    rows = [row for number, row in grid.rows.items() if number > header][:3]
    worded = {column for row in rows for column, text in row.items() if re.search(r"[^\W\d]", text)} - set(categories)
    headed = {column for column, text in grid.rows.get(header - 1, {}).items() if meaning(text) == COUNTRY}
    for found in (worded, worded & headed, {column for column in worded if column < min(categories)}):
        if len(found) == 1:
            return found.pop()
    cause = tr("This is the header, but it does not say which column has the countries.")
    raise grid.refusal(grid.row(header), cause, tr("Write Land over them."))
