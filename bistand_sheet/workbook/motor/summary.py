"""The game in a few figures, and the guide: what is wrong, or else what to do next."""

from bistand_sheet.limits import MAX_COUNTRIES
from bistand_sheet.rules.entries import Fault
from bistand_sheet.rules.replay import NEAR_CARDS, NEAR_CERTIFICATES, NEAR_NEED, Cause, Phase
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.spreadsheet import log_motor, setup_motor
from bistand_sheet.spreadsheet.engine import Column, Table
from bistand_sheet.spreadsheet.typed_cells import first_formula, quoted, sentence_formula
from bistand_sheet.workbook import norwegian as say
from bistand_sheet.workbook.layout import LOG, SETUP
from bistand_sheet.workbook.motor.players import by_rule
from bistand_sheet.workbook.motor.replay import ALL_CARDS, ratings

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


def _sure(figure: str) -> str:
    """A figure that only a log of every card can give."""
    return f"IF({{unlogged}},{quoted(say.UNKNOWN)},{figure})"


def _said(cases: list[tuple[str, str]]) -> list[tuple[str, str]]:
    return [(condition, sentence_formula(sentence)) for condition, sentence in cases]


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
_CARDS = '&"   "&'.join(
    f'"{title[0]} "&({{cards_per_category}}-COUNTIF({{card.all}},{number}))'
    for number, title in enumerate(CATEGORIES.values(), 1)
)
FIGURES = [
    *_first_cell("odd"),
    *_first_cell("emptied"),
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
    Column("phase", first_formula(_said(_PHASES), quoted(say.PHASES[Phase.PLAYING]))),
    Column("lead", first_formula(_said(_LEADS), quoted(say.LEADER))),
    Column("leaders", f"MID({by_rule('{winners_all.last}', '{winners_focus.last}')},3,999)"),
    Column("winners", f"IF({{undecided}},{quoted(say.NOT_COUNTED)},{{leaders}})"),
    Column("other_winners", f"MID({by_rule('{winners_focus.last}', '{winners_all.last}')},3,999)"),
    Column("last_debts", "MID({owing.last},3,999)"),
    Column("unpaid_loans", first_formula(_said(_UNPAID), sentence_formula(say.DEBTS_STAND))),
    Column("doubt", first_formula(_said(_DOUBTS), '""')),
    Column(
        "other_reading",
        f'IF(OR({{undecided}},EXACT({{leaders}},{{other_winners}})),"",{sentence_formula(say.OTHER_READING)})',
    ),
]

# Other start ratings give other payouts and another time for the end phase, and so these faults. No cell has the old
# Lykketall, but a void row with others below it probably counted when it was typed.
FROM_NEW_DICE = (
    Fault.OVER, Fault.NOT_HELD, Fault.LATE_LOAN, Fault.OVERPAID, Fault.BEGUN, Fault.EARLY_HOME, Fault.IN_DEBT
)  # fmt: skip
_FAULTS_OF_NEW_DICE = ",".join(f"{{void_fault}}={fault:d}" for fault in FROM_NEW_DICE)
_NEW_DICE = (
    f"AND(SUM({{rolled.all}})>0,"
    f"OR({{void_fault}}={Fault.NO_NEED:d},AND(OR({_FAULTS_OF_NEW_DICE}),{{void_nr}}<{{nr.last}})))"
)
_WARNINGS = [
    ("IF({odd_at}>1,INDEX({moved.all},{odd_slot}))", say.MOVED),
    ("{odd_slot}>0", say.ODD_CELL),
    ("{emptied_slot}>0", say.EMPTIED),
    ("OR(NOT({unlogged}),{by_hand})", ""),
    (f"SUM({{typed.all}})>{FEW_OVERTYPED}", say.BOTH_WAYS),
    (f'INDEX({ratings("now")},{{typed_slot}},{{typed_at}}-1)=""', say.TYPED_START),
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


def table(rows: int) -> Table:
    warnings = [*log_motor.warnings(LOG, rows), *setup_motor.warnings(SETUP), *_said(_WARNINGS)]
    guide = [
        Column("void_fault", "IF({void_row}=0,0,INDEX({fault.all},{void_row}-1))"),
        Column("about_the_dice", f'IF({_NEW_DICE},{quoted(say.NEW_DICE)},"")'),
        Column("warning", first_formula(warnings, sentence_formula(say.OVERTYPED)) + "&{about_the_dice}"),
        Column("guide", first_formula([('{warning}<>""', "{warning}"), *_said(_STEPS)], quoted(say.PLAY_ON))),
    ]
    return Table(1, [*FIGURES, *guide])
