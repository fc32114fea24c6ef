"""Reading text, pasted or from a file: the cells of a table, or the names of a list."""

import csv
import re
from collections.abc import Collection, Iterable
from io import StringIO
from itertools import islice
from typing import NamedTuple

from bistand_sheet.importing.countries import left_to_dice, read_table
from bistand_sheet.importing.grid import MAX_CELLS, PASTED, Grid, numbered
from bistand_sheet.importing.layouts import evidence, is_remark, meaning
from bistand_sheet.rules.setup import Ratings
from bistand_sheet.text.csv_guard import unguarded
from bistand_sheet.text.errors import NotUnderstood
from bistand_sheet.text.messages import tr

MAX_TEXT = 2**20
SEPARATORS = "\t;,|"
_LONGEST_LINE = 100_000  # csv takes no longer cell
_OUR_EXPORT = ["country", "ernaering", "helse", "infrastruktur", "utdanning", "average", "focus_of"]
# What follows the comma in a name such as `Congo, Dem. Rep.` or `Korea, Republic of`.
_QUALIFIER = re.compile(
    r"the|of|and|den|og|dr|rb|dem|rep|fed|sts|u\.s|sar|arab|islamic|islamske|british|united|people['’]s|province"
    r"|democratic|demokratiske|republic|republikk|republikken|states?|federated|plurinational|bolivarian"
    r"|north|south|nord|sør",
    re.IGNORECASE,
)


class Listed(NamedTuple):
    countries: dict[str, Ratings]  # each with its four ratings, None where it has none
    notices: list[str]  # what was left out


def read_list(text: str, known: Collection[str] = ()) -> Listed:
    """The countries in typed or pasted text, or `NotUnderstood`. A line in `known` is a country as it stands."""
    if len(text) > MAX_TEXT:
        raise NotUnderstood(tr("{file} is over the limit of 1 MB for text.", file=PASTED), tr("Name fewer."))
    countries, notices, _ = read_table([text_grid(text, PASTED, known)], PASTED)
    has_ratings = any(set(ratings.values()) != {None} for ratings in countries.values())
    return Listed(countries, notices + left_to_dice(countries) if has_ratings else notices)


def text_grid(text: str, name: str, known: Collection[str] = ()) -> Grid:
    text = re.sub("[\v\f\u2028\u2029]", "\n", text)  # a word processor's line breaks
    lines = [line[:_LONGEST_LINE] for line in StringIO(text, newline=None)]
    table = Grid(name, known=known)
    rows = _rows(lines, _separator(lines), table)
    if rows and rows[0] == _OUR_EXPORT:
        table.known = {unguarded(row[0]) for row in rows[1:] if row}
    table.lengths = {number: len(row) for number, row in enumerate(rows, 1)}
    table.fill(numbered(map(unguarded, row) for row in rows))
    if evidence(table) > 1 or _has_cells([line for line in lines if line.strip() and line.strip() not in known]):
        return table
    return _list(lines, Grid(name, known=known))


def _rows(lines: list[str], separator: str, grid: Grid) -> list[list[str]]:
    """A cell may have several lines. But one stray quotation mark swallows the rest, and two the rows between them."""
    sound = 0
    try:
        rows = list(_split(lines, separator))
        if any("\n" in cell.rstrip() for row in rows for cell in row):
            for row in _split(lines, separator, strict=True):
                if any(re.search(r"\n.*([\t;,|] *\d+){3}", cell[:500]) for cell in row):
                    raise csv.Error
                sound += 1
    except csv.Error:
        cause = tr("A quotation mark makes one cell of several lines.")
        raise grid.refusal(grid.row(sound + 1), cause, tr('Remove the " that stands alone.')) from None
    return rows


def _has_cells(lines: list[str]) -> bool:
    """Whether lines with no header are a table all the same. People put a space after a comma, and programs do not."""
    if any(re.search(r'["\t|]|(^|[,;]) *\d{1,2} *[,;]|[,;] *\d{1,2}$', line.strip()) for line in lines):
        return True
    return len(lines) > 1 and all(re.search(r"[,;]\S", line) for line in lines)


def _list(lines: list[str], grid: Grid) -> Grid:
    """One name to a row, whether they stood on lines of their own or had commas between them."""
    filled = {number: line.strip() for number, line in enumerate(lines, 1) if line.strip()}
    with_commas = sum(len(_pieces(line)) > 1 for line in filled.values())
    one_a_line = with_commas <= len(filled) / 2
    names: list[str] = []
    for number, line in islice(filled.items(), MAX_CELLS + 1):
        for name in [line] if line in grid.known else _names(line, one_a_line):
            names.append(name)
            grid.lines[len(names)] = number
    return grid.fill(numbered([unguarded(name)] for name in names))


def _pieces(line: str) -> list[str]:
    return [piece.strip() for piece in re.split("[,;]", line) if piece.strip()]


def _names(line: str, one_a_line: bool) -> list[str]:
    """A comma parts two names, unless what follows it belongs to the first."""
    pieces = _pieces(line)
    if is_remark(line) or (one_a_line and any(_may_go_on(pieces[0], piece) for piece in pieces[1:])):
        return [line]
    names = pieces[:1] or [""]
    for piece in pieces[1:]:
        if all(_qualifiers(piece)):
            names[-1] += f", {piece}"
        else:
            names.append(piece)
    return names


def _qualifiers(piece: str) -> list[bool]:
    """For each of its words, whether it is one."""
    return [bool(_QUALIFIER.fullmatch(word.rstrip("."))) for word in piece.split()]


def _may_go_on(first: str, piece: str) -> bool:
    """Whether a piece after a comma may be more of a name, or of a sentence."""
    starts_small = first[0].isupper() and not piece[0].isupper()
    return starts_small or piece.endswith(".") or any(_qualifiers(piece))


def _separator(lines: list[str]) -> str:
    """The one that brings out most headers. Without headers, one that every line has; else it is a list."""
    lines = [line[:2000] for line in lines if line.strip()][:100]

    def headers(separator: str) -> int:
        return max((len(set(map(meaning, row)) - {None}) for row in _split(lines, separator)), default=0)

    best = max(SEPARATORS + " ", key=headers)
    if headers(best) > (1 if best == " " else headers("")):
        return best
    return next((each for each in SEPARATORS if all(each in line for line in lines)), "")


def _split(lines: list[str], separator: str, strict: bool = False) -> Iterable[list[str]]:
    if separator == " ":
        return map(_split_at_spaces, lines)
    return csv.reader(lines, delimiter=separator or "\t", skipinitialspace=True, strict=strict)


def _split_at_spaces(line: str) -> list[str]:
    """A header is a word to a column. A name may have spaces of its own, so it runs up to the first rating."""
    if len(set(map(meaning, line.split())) - {None}) > 1:
        return line.split()
    name, *rest = re.split(r"\s(?=\d|-\s)", line.strip(), maxsplit=1)
    return [name, *"".join(rest).split()]
