"""A row of `Motor` for each country slot: the start ratings, the log's, and what the index shows."""

from string import Template

from bistand_sheet.limits import MAX_RATING
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.spreadsheet import shared_motor, typed_cells
from bistand_sheet.spreadsheet.engine import Column
from bistand_sheet.spreadsheet.game_file import DATA_SHEET
from bistand_sheet.spreadsheet.setupsheet import DICE_LABEL
from bistand_sheet.spreadsheet.shared_motor import text_at
from bistand_sheet.spreadsheet.typed_cells import first_formula, first_sentence, listed_formula, quoted
from bistand_sheet.workbook import dice, overtyping
from bistand_sheet.workbook.layout import COUNTRIES, INDEX, SETUP
from bistand_sheet.workbook.motor.replay import FIRST, LAST
from bistand_sheet.workbook.setup import BAD_DICE, BAD_RATING

WHOSE = "Regelheftet nevner bare landene Brasil, India, Somalia og Sudan."
NEVER_ZERO = 10_000  # the total of a country that lacks a rating


def _for_each(formula: str) -> list[str]:
    """The formula for each category, by its `$key` and its `$number`."""
    return [Template(formula).substitute(key=key, number=number) for number, key in enumerate(CATEGORIES, 1)]


def _each(kind: str, formula: str) -> list[Column]:
    return [Column(f"{kind}_{key}", cells) for key, cells in zip(CATEGORIES, _for_each(formula), strict=True)]


def _first_column(condition: str) -> str:
    """The column in the index of the first category where the condition holds, or 0."""
    return first_formula([(test, column) for column, test in enumerate(_for_each(condition), 2)], 0)


def _four(kind: str) -> str:
    return f"{{{kind}_{FIRST}:{kind}_{LAST}}}"


def _if_all_four(kind: str, function: str, otherwise: object) -> str:
    return f"IF(COUNT({_four(kind)})={len(CATEGORIES)},{function}({_four(kind)}),{otherwise})"


def _rating(number: str) -> str:
    return f'IF(AND({{country_name}}<>"",{number}>=0,{number}<={MAX_RATING}),{number},"")'


DICE = [
    Column("dice_row", f'IFERROR(MATCH("{DICE_LABEL}",{shared_motor.LABELS},0),{{country_title}})'),
    Column("dice_typed", f'IF({{dice_row}}>={{country_title}},"",{text_at(2, "{dice_row}")})'),
    Column("dice_whole", typed_cells.whole_formula("{dice_typed}")),
    Column("rolling", f"IF(AND({{dice_whole}}>=0,{{dice_whole}}<={dice.HIGHEST}),1,0)"),
    Column("dice_check", f'IF(AND({{dice_typed}}<>"",{{rolling}}=0),{quoted(BAD_DICE)},"")'),
    Column("whose", first_sentence([("{rolling}=1", f"{DICE_LABEL}: {{dice_typed}}. {WHOSE}")], WHOSE)),
    Column("seed", dice.next_formula("({rolling}*{dice_whole}+1)")),
    Column("mixed_seed", dice.mixed_formula("{seed}")),
    Column("alphabet", [dice.ALPHABET]),
]
# Each roll follows the one to its left.
_EARLIER_STATES = [dice.mixed_formula("{mixed_name}"), *(f"{{state_{key}}}" for key in CATEGORIES)]
_ANY_EMPTY = ",".join(_for_each('{country_typed_$key}=""'))
START = [
    *shared_motor.name_columns(SETUP, COUNTRIES),
    Column("padded", dice.padded_formula("{country_name}")),
    Column("letters", "{alphabet}&{padded}"),
    Column("name_seed", f"MOD({{mixed_seed}}+{dice.name_number_formula('{padded}', '{letters}')},{dice.MODULUS})"),
    Column("mixed_name", dice.mixed_formula("{name_seed}")),
    *(
        Column(f"state_{key}", dice.next_formula(earlier))
        for key, earlier in zip(CATEGORIES, _EARLIER_STATES, strict=False)
    ),
    *_each(
        "whole",
        f'IF(AND({{rolling}}=1,{{country_typed_$key}}=""),{dice.two_dice_formula("{state_$key}")},'
        f"{typed_cells.whole_formula('{country_typed_$key}')})",
    ),
    Column("rolled", f'IF(AND({{country_name}}<>"",OR({_ANY_EMPTY})),{{rolling}},0)'),
    *_each("start", _rating("{whole_$key}")),
    Column("start_total", _if_all_four("start", "SUM", NEVER_ZERO)),
    Column("bad_start", _first_column('AND({country_typed_$key}<>"",{start_$key}="")')),
    Column(
        "country_check",
        f'IF({{country_name}}="",{{country_flaw}},IF({{bad_start}}>0,{quoted(BAD_RATING)},""))',
    ),
    *_each("now", 'IF({start_$key}="","",{start_$key}+SUMIFS({change.all},{country.all},{n},{category.all},$number))'),
]

_WAS, _IS = "LOWER({noted_name})", "LOWER({country_name})"
_ELSEWHERE = f"OR({listed_formula(_WAS, '{country_list.last}')},{listed_formula(_IS, '{noted_list.last}')})"
# The index shows `now` unless it was typed over, so what it shows is read back. See `overtyping.py`.
SHOWN = [
    Column("noted_name", text_at(overtyping.NAMES_COLUMN, "{n}", DATA_SHEET)),
    Column(
        "noted_list", f'{{noted_list.prev}}&IF({_WAS}="","",{typed_cells.listing_formula(_WAS, "{n}")})', start='""'
    ),
    Column("moved", f'IF(OR({_WAS}="",EXACT({_WAS},{_IS})),FALSE,{_ELSEWHERE})'),
    Column("index_name", text_at(1, "{n}+1", INDEX)),
    *(Column(f"index_{key}", text_at(column, "{n}+1", INDEX)) for column, key in enumerate(CATEGORIES, 2)),
    *_each("index_whole", typed_cells.whole_formula("{index_$key}")),
    Column("renamed", 'AND({index_name}<>"",NOT(EXACT({index_name},{country_name})))'),
    *_each("index_rating", f'IF(OR({{renamed}},{{moved}}),"",{_rating("{index_whole_$key}")})'),
    *_each("shown", 'IF({index_rating_$key}="",{now_$key},{index_rating_$key})'),
    Column("average", _if_all_four("shown", "AVERAGE", '""')),
    Column("owner", 'IFERROR(INDEX({player_name.all},MATCH({n},{focus.all},0)),"")'),
]
_UNUSABLE = 'AND({index_rating_$key}="",{index_$key}<>{now_$key}&"")'
# For the guide: the column of the index where a row first has such a cell, and 1 if it has one.
FOUND = [
    Column("odd_column", f"IF({{renamed}},1,{_first_column(_UNUSABLE)})"),
    Column("typed_column", _first_column("{shown_$key}<>{now_$key}")),
    *(Column(kind, f"MIN(1,{{{kind}_column}})") for kind in ("odd", "typed")),
    Column("lacks_rating", 'IF(AND({country_name}<>"",{average}=""),1,0)'),
]
