"""What a row of `Logg` shows: its numbers, and `Kontroll`. Its cures never change what a row means."""

from bistand_sheet.limits import MAX_COUNTRIES, MAX_NAME
from bistand_sheet.rules.entries import VALUE_RANGE, Action, Fault
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.spreadsheet import log_motor
from bistand_sheet.spreadsheet.engine import Column, Table
from bistand_sheet.spreadsheet.typed_cells import (
    NO_NUMBER,
    first_formula,
    listing_formula,
    pick_formula,
    quoted,
    sentence_formula,
    whole_formula,
)
from bistand_sheet.workbook import norwegian as say
from bistand_sheet.workbook.layout import LOG
from bistand_sheet.workbook.motor.replay import OUT, SEATS, did, directory, is_action

_PLACES = {
    "what": "LOWER(INDEX({category_title.all},{category}))",
    "where": "INDEX({country_name.all},{country})",
    "owes": "({owed}+{borrowed})",
    "meant_action": "INDEX({action_title.all},{meant})",
    "meant_country": "INDEX({country_name.all},{meant})",
    "meant_category": "INDEX({category_title.all},{meant})",
}


def _said(cases: list[tuple[str, str]]) -> str:
    """The sentence of the first condition that holds, or nothing."""
    return first_formula([(condition, sentence_formula(words, **_PLACES)) for condition, words in cases], '""')


def _fault_is(fault: Fault) -> str:
    return f"{{fault}}={fault:d}"


def _new_debt(seat: int) -> str:
    """What a seat owed when the end phase had just begun, after a comma and the name. Empty if it is nothing."""
    debt, status = (f"INDEX({{{column}{seat}.all}},{{turning_row}})" for column in ("debt", "status"))
    return f'IF(AND({debt}>0,{status}<>{OUT}),", "&INDEX({{player_name.all}},{seat})&" "&{debt},"")'


# A row that counts

_TURNS = [
    ('AND({over}>{over.prev},{unpaid_loans}<>"")', say.THE_END_IN_DEBT),
    ("{over}>{over.prev}", say.THE_END),
    ('AND({ending}>{ending.prev},{new_debts}<>"")', say.END_PHASE_DEBTS),
    ("{ending}>{ending.prev}", say.END_PHASE),
]
_REMARKS = [
    (f'AND({{typed_value}}<>"",{{done}}>0,NOT({did(*VALUE_RANGE)}))', say.IGNORED_VALUE),
    ("{near}>{near.prev}", say.TURNS_NEAR),
]
_DEEDS = [('{turn}<>""', "{turn}"), *((did(action), words.did) for action, words in say.ACTIONS.items() if words.did)]
_COUNTING = f'IF({{remark}}="",{quoted(say.FINE)}&{_said(_DEEDS)},{{remark}}&{{turn}})'

# A row that does not

LETTERS = 4  # of an unknown action or category, that are compared
_ACTION_STARTS = {
    start: action for action in Action for start in (action.lower()[:LETTERS], *say.ACTIONS[action].mistaken)
}
_CATEGORY_STARTS = {word[:LETTERS]: key for key, words in say.EVERYDAY_WORDS.items() for word in words}
_MEANT = [
    (_fault_is(Fault.ACTION), pick_formula("{word_start}", "{action_starts}", "{action_starts}")),
    (_fault_is(Fault.COUNTRY), pick_formula("{typed_country}", "{name_ends.last}")),
    (_fault_is(Fault.CATEGORY), pick_formula("{word_start}", "{category_starts}")),
]
# What follows the first space or hyphen of a country's name: `kongo` of DR Kongo.
_NAME_END = f'IFERROR(LOWER(MID({{country_name}},FIND(" ",SUBSTITUTE({{country_name}},"-"," "))+1,{MAX_NAME})),"")'
_SEPARATOR = "MID({typed_value},LEN({typed_value})-3,1)"
_HAS_THOUSANDS = f'IF(LEN({{typed_value}})>4,OR({_SEPARATOR}=".",{_SEPARATOR}=","))'
_UNSEPARATED = 'SUBSTITUTE(SUBSTITUTE({typed_value},".",""),",","")'
_REPAYS_A_DEBT = f"{is_action(Action.REPAY)},{{owed}}>0"
_CURES = [
    (f"AND({{meant}}>0,{_fault_is(Fault.ACTION)})", say.TYPE_ACTION),
    (f"AND({{meant}}>0,{_fault_is(Fault.COUNTRY)})", say.TYPE_COUNTRY),
    ("{meant}>0", say.TYPE_CATEGORY),
    (f"{{digits}}<>{NO_NUMBER}", say.TYPE_DIGITS),
    (f"AND({_REPAYS_A_DEBT},OR({_fault_is(Fault.VALUE)},{_fault_is(Fault.OVERPAID)}))", say.TYPE_DEBT),
    (f"AND({_REPAYS_A_DEBT},{_fault_is(Fault.OVER)})", say.PAID_IN_TIME),
]

COLUMNS = [
    Column("shown_before", 'IF({after}="","",{before})'),
    Column("shown_paid", f'IF({did(Action.PLAY, Action.AWARD)},{{paid}},"")'),
    Column("who", f"IF({{player}}=0,{quoted(say.NOBODY)},INDEX({{player_name.all}},{{player}}))"),
    Column("remark", _said(_REMARKS)),
    Column("turn", _said(_TURNS)),
    Column("word_start", f"LEFT(IF({_fault_is(Fault.ACTION)},{{typed_action}},{{typed_category}}),{LETTERS})"),
    Column("meant", first_formula(_MEANT, 0)),
    Column("unseparated", f'IF({_fault_is(Fault.VALUE)},IF({_HAS_THOUSANDS},{_UNSEPARATED},""),"")'),
    Column("digits", whole_formula("{unseparated}")),
    *log_motor.check_columns(LOG, _COUNTING, [(test, sentence_formula(words, **_PLACES)) for test, words in _CURES]),
]
LOOKUPS = [
    Table(
        1,
        [
            directory("action_starts", _ACTION_STARTS, Action),
            directory("category_starts", _CATEGORY_STARTS, CATEGORIES),
            Column("turning_row", "IFERROR(MATCH(1,{ending.all},0),1)"),  # where the end phase began
            Column("new_debts", f"MID({'&'.join(map(_new_debt, SEATS))},3,999)"),
            Column("final_nr", "IFERROR(INDEX({nr.all},MATCH(1,{over.all},0)),0)"),  # of the row that ended the game
        ],
    ),
    Table(MAX_COUNTRIES, [Column("name_ends", "{name_ends.prev}&" + listing_formula(_NAME_END, "{n}"), start='""')]),
    *log_motor.tables(LOG, {int(fault): words for fault, words in say.FAULTS.items()}),
]
