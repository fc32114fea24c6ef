"""Reading text, pasted or from a file: the cells of a table, or the names of a list."""

import csv
import re
from collections.abc import Collection, Iterable
from io import StringIO

from bistand_sheet.importing.countries import left_to_dice, read_table
from bistand_sheet.importing.grid import PASTED, Grid, numbered
from bistand_sheet.importing.layouts import find_header, is_remark, meaning, parted
from bistand_sheet.rules.setup import Ratings
from bistand_sheet.text.csv_guard import unguarded
from bistand_sheet.text.errors import NotUnderstood
from bistand_sheet.text.messages import tr

MAX_TEXT = 2**20
SEPARATORS = "\t;,|"
_LONGEST_LINE = 100_000  # csv takes no longer cell
_OUR_EXPORT = ["country", "ernaering", "helse", "infrastruktur", "utdanning", "average", "focus_of"]
_CELL = re.compile(r'(?:^|[\t;,|])(?: *"((?:[^"]|"")*)" *(?![^\t;,|])|([^\t;,|]*))')  # quoted or plain
_FORM_OF_STATE = re.compile(r"((rep|republi[ck]\w*|dem|demo[ck]rati\w+|fed|sts|of|the|den)\b[. ]*)+", re.IGNORECASE)


def read_list(text: str, known: Collection[str] = ()) -> tuple[dict[str, Ratings], list[str]]:
    """The countries in typed or pasted text, and notices of what was left. A name in `known` stands as it is."""
    if len(text) > MAX_TEXT:
        raise NotUnderstood(tr("{file} is over the limit of 1 MB for text.", file=PASTED), tr("Name fewer."))
    countries, notices, _ = read_table([text_grid(text, PASTED, known)], PASTED)
    has_ratings = any(set(ratings.values()) != {None} for ratings in countries.values())
    return countries, notices + left_to_dice(countries) if has_ratings else notices


def text_grid(text: str, name: str, known: Collection[str] = ()) -> Grid:
    text = re.sub("[\v\f\u2028\u2029]", "\n", text)  # a word processor's line breaks
    lines = [line[:_LONGEST_LINE] for line in StringIO(text, newline=None)]
    table = Grid(name, known=known)
    rows = _rows(lines, _separator(lines), table)
    if rows and rows[0] == _OUR_EXPORT:
        table.known = {unguarded(row[0]) for row in rows[1:] if row}
    table.lengths = {number: len(row) for number, row in enumerate(rows, 1)}
    table.fill(numbered(map(unguarded, row) for row in rows))
    if len(find_header(table, table.transposed()).titles) > 1:
        return table
    is_list = not re.search(r"\t|[,;|]\S", text)  # people put a space after a comma, and programs do not
    return Grid(name, known=known, is_list=is_list).fill(numbered(_cells(line.rstrip(), table) for line in lines))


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


def _cells(line: str, grid: Grid) -> list[str]:
    """Those of a line under no header. A comma parts two, but not in `Congo, Dem. Rep.`, a remark or a sentence."""
    cells: list[str] = []
    for quoted, plain in _CELL.findall(line):
        piece = unguarded(quoted.replace('""', '"') or plain.strip())
        follows_a_name = piece and cells and cells[-1][-1:].isalpha()
        if follows_a_name and (grid.is_country(f"{cells[-1]}, {piece}") or _FORM_OF_STATE.fullmatch(piece)):
            cells[-1] += f", {piece}"
        else:
            cells += parted(piece, grid)
    are_countries = [grid.is_country(cell) for cell in cells if cell]
    is_prose = len(grid.rows) > 1 and re.search(r",.*(\.$| and | og )", line[:200]) and not any(are_countries)
    return (
        [line]
        if line.strip() in grid.known or is_prose or (is_remark(line.strip()) and not all(are_countries))
        else cells
    )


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
