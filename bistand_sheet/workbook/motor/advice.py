"""What the sheets say: the numbers and `Kontroll` of each row of `Logg`, the figures of the game, and the guide."""

import re

from bistand_sheet.limits import MAX_COUNTRIES, MAX_NAME
from bistand_sheet.rules.entries import VALUE_RANGE, Action, Fault
from bistand_sheet.rules.replay import NEAR_CARDS, NEAR_CERTIFICATES, NEAR_NEED, Cause, Phase
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.spreadsheet import shared_motor
from bistand_sheet.spreadsheet.engine import Column
from bistand_sheet.spreadsheet.typed_cells import (
    directory_formula,
    first_formula,
    first_sentence,
    listing_formula,
    pick_formula,
    quoted,
)
from bistand_sheet.workbook import norwegian as say
from bistand_sheet.workbook.layout import LOG
from bistand_sheet.workbook.motor.replay import ALL_CARDS, did, is_action

_PLACES = {
    "owes": "({owed}+{borrowed})",
    "fault_words": shared_motor.FAULT_WORDS,
    "meant_country": "INDEX({country_name.all},{meant})",
    "meant_category": "INDEX({category_title.all},{meant})",
}


def _fault_is(fault: Fault) -> str:
    return f"{{fault}}={fault:d}"


# Kontroll, on a row that counts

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
_COUNTING = f'IF({{remark}}="",{quoted(say.FINE)}&{first_sentence(_DEEDS, **_PLACES)},{{remark}}&{{turn}})'

# Kontroll, on a row that does not count. A cure never changes what the row means

_EVERYDAY_WORDS = {word: key for key in CATEGORIES for word in say.EVERYDAY_WORDS[key]}
_MEANT = [
    (_fault_is(Fault.COUNTRY), pick_formula("{typed_country}", "{name_ends.last}")),
    (_fault_is(Fault.CATEGORY), pick_formula("{typed_category}", "{everyday_words}")),
]
# What follows the first space or hyphen of a country's name: `kongo` of DR Kongo.
_NAME_END = f'IFERROR(LOWER(MID({{country_name}},FIND(" ",SUBSTITUTE({{country_name}},"-"," "))+1,{MAX_NAME})),"")'
_REPAYS_A_DEBT = f"{is_action(Action.REPAY)},{{owed}}>0"
_CURES = [
    (f"AND({{meant}}>0,{_fault_is(Fault.COUNTRY)})", say.TYPE_COUNTRY),
    ("{meant}>0", say.TYPE_CATEGORY),
    (f"AND({_REPAYS_A_DEBT},OR({_fault_is(Fault.VALUE)},{_fault_is(Fault.OVERPAID)}))", say.TYPE_DEBT),
    (f"AND({_REPAYS_A_DEBT},{_fault_is(Fault.OVER)})", say.PAID_IN_TIME),
]

COLUMNS = [
    Column("shown_before", 'IF({after}="","",{before})'),
    Column("shown_paid", f'IF({did(Action.PLAY, Action.AWARD)},{{paid}},"")'),
    Column("who", f"IF({{player}}=0,{quoted(say.NOBODY)},INDEX({{player_name.all}},{{player}}))"),
    Column("where", 'IF({country}=0,"",INDEX({country_name.all},{country}))'),
    Column("what", 'IF({category}=0,"",LOWER(INDEX({category_title.all},{category})))'),
    Column("remark", first_sentence(_REMARKS)),
    Column("turn", first_sentence(_TURNS)),
    Column("meant", first_formula(_MEANT, 0)),
    *shared_motor.check_columns(LOG, _COUNTING, first_sentence(_CURES, "{fault_words}", **_PLACES)),
]
NAME_ENDS = Column("name_ends", "{name_ends.prev}&" + listing_formula(_NAME_END, "{n}"), start='""')
FOR_KONTROLL = [
    Column("everyday_words", directory_formula(_EVERYDAY_WORDS)),
    Column("turning_row", "IFERROR(MATCH(1,{ending.all},0),1)"),  # where the end phase began
    Column("new_debts", "MID({raised.last},3,999)"),
    Column("final_nr", "IFERROR(INDEX({nr.all},MATCH(1,{over.all},0)),0)"),  # of the row that ended the game
]


# The game in a few figures, and the guide: what is wrong, or else what to do next

FEW_OVERTYPED = 3  # the guide mends the cells of this many countries one by one


def _first_cell(kind: str) -> list[Column]:
    """The slot, column and address of the first cell in the index of this kind."""
    slot, column = f"{{{kind}_slot}}", f"{{{kind}_at}}"
    return [
        Column(f"{kind}_slot", f"IFERROR(MATCH(1,{{{kind}.all}},0),0)"),
        Column(f"{kind}_at", f"IF({slot}=0,0,INDEX({{{kind}_column.all}},{slot}))"),
        Column(f"{kind}_cell", f"CHAR(64+{column})&({slot}+1)"),
    ]


def _first(names: str, flags: str, flag: str = "1") -> str:
    return f'IFERROR(INDEX({{{names}.all}},MATCH({flag},{{{flags}.all}},0)),"")'


def _of_last_card(sentence: str) -> str:
    """Its places are columns in the row of the last card."""
    places = {name: f"INDEX({{{name}.all}},{{last_card.last}})" for name in re.findall(r"\{(\w+)", sentence)}
    return first_sentence([("{last_card.last}>0", sentence)], **places)


def _sure(figure: str) -> str:
    """A figure that only a log of every card can give."""
    return f"IF({{unlogged}},{quoted(say.UNKNOWN)},{figure})"


_PLAYING = "{ending.last}+{over.last}=0"
_NEAR = {
    Cause.COUNTRY: f"{{least_need}}<={NEAR_NEED}",
    Cause.CERTIFICATES: f"AND(NOT({{unlogged}}),{{left.last}}<={NEAR_CERTIFICATES})",
    Cause.CARDS: f"AND(NOT({{unlogged}}),{ALL_CARDS}-{{cards.last}}<={NEAR_CARDS})",
}
_PHASES = [
    ("{over.last}=1", say.PHASES[Phase.OVER]),
    ("{ending.last}=1", say.PHASES[Phase.ENDPHASE]),
    ("{least_need}=0", say.PHASE_DUE),
    (f"OR({','.join(_NEAR.values())})", say.PHASE_NEAR),
]
_LEADS = [('AND({unlogged},{to_count}<>"")', say.UNSURE), ("{over.last}=1", say.WINNER)]
_DOUBTS = [('{to_count}=""', ""), ("{unlogged}", say.UNLOGGED), ("{unassigned}<>0", say.UNASSIGNED)]
_UNPAID = [('OR({over.last}=0,{last_debts}="")', ""), ("{debtors_out.last}=1", say.DEBTORS_OUT)]
_READINGS_DIFFER = "NOT(OR({undecided},EXACT({leaders},{other_winners})))"
_CARDS = '&"   "&'.join(
    f'"{title[0]} "&({{cards_per_category}}-COUNTIF({{card.all}},{number}))'
    for number, title in enumerate(CATEGORIES.values(), 1)
)
FIGURES = [
    *_first_cell("odd"),
    *_first_cell("typed"),
    # Every rating of the index has the same formula, so one below the countries can be copied over any other.
    Column("spare_row", f"MIN(MAX({{country_used.all}})+2,{MAX_COUNTRIES + 1})"),
    Column("spare", '"B"&{spare_row}'),
    Column("odd_spare", 'IF({odd_at}=1,"A","B")&{spare_row}'),
    Column("unlogged", "{typed_slot}>0"),
    Column("by_hand", "AND({unlogged},{cards.last}=0)"),
    Column("to_count", "MID({uncounted.last},3,999)"),
    Column("undecided", 'AND({by_hand},{to_count}<>"")'),
    Column("unassigned", "SUMIF({player.all},0,{paid.all})"),
    Column("least_need", f"IF(COUNT({{average.all}})=0,999,{len(CATEGORIES)}*MIN({{average.all}}))"),
    Column("most_helped", _first("country_name", "average", "MIN({average.all})")),
    Column("unrated", _first("country_name", "lacks_rating")),
    Column("unfocused", _first("player_name", "lacks_focus")),
    Column("shown_left", _sure("{left.last}")),
    Column("shown_cards", _sure(f"{ALL_CARDS}-{{cards.last}}")),
    Column("shown_kinds", f'IF({{unlogged}},"",{_CARDS})'),
    Column("phase", first_sentence(_PHASES, say.PHASES[Phase.PLAYING])),
    Column("lead", first_sentence(_LEADS, say.LEADER)),
    Column("leaders", "MID({winning.last},3,999)"),
    Column("winners", f"IF({{undecided}},{quoted(say.NOT_COUNTED)},{{leaders}})"),
    Column("banner", first_sentence([('{winners}<>""', "{lead}: {winners}")])),
    Column("last_payout", _of_last_card("{who}: +{paid}")),
    Column("last_played", _of_last_card("{where}, {what} {before} → {after}")),
    Column("other_winners", "MID({other_winning.last},3,999)"),
    Column("last_debts", "MID({owing.last},3,999)"),
    Column("unpaid_loans", first_sentence(_UNPAID, say.DEBTS_STAND)),
    Column("doubt", first_sentence(_DOUBTS)),
    Column("other_reading", first_sentence([(_READINGS_DIFFER, say.OTHER_READING)])),
    Column("footnote", 'TRIM({unpaid_loans}&" "&{other_reading})'),
]

_WARNINGS = [
    ("IF({odd_at}>1,INDEX({moved.all},{odd_slot}))", say.MOVED),
    ("{odd_slot}>0", say.ODD_CELL),
    ("OR(NOT({unlogged}),{by_hand})", ""),
    (f"SUM({{typed.all}})>{FEW_OVERTYPED}", say.BOTH_WAYS),
]
_STEPS = [
    ('{unrated}<>""', say.UNRATED),
    (f"AND({_PLAYING},{{least_need}}=0)", say.DUE),
    ("{ending.last}>{over.last}", say.GO_HOME),
    ('AND({over.last}=1,{doubt}<>"")', say.COUNT_NOW),
    *((f"AND({_PLAYING},{condition})", say.NEAR[cause]) for cause, condition in _NEAR.items()),
    ('{unfocused}<>""', say.NO_FOCUS),
    ("{over.last}=1", say.GAME_OVER),
    ('AND({player_list.last}="",{nr.last}=0)', say.NO_PLAYERS),
    ("{by_hand}", say.BY_HAND),
    ("SUM({rolled.all})>0", say.ROLLED),
]


GUIDE = [
    Column("own_warning", first_sentence(_WARNINGS, say.OVERTYPED)),
    Column("guide", first_sentence([('{warning}<>""', "{warning}"), *_STEPS], say.PLAY_ON)),
]
