"""The replay in formulas: a row of `Motor` for each row of `Logg`. It mirrors `rules/replay.py`.

Names become numbers once, and everything after that works on numbers. 0 is "none".
"""

from collections.abc import Iterable

from bistand_sheet.limits import MAX_PLAYERS, MAX_RATING
from bistand_sheet.rules.entries import AFTER_THE_END, NEEDS_PLAYER, NEEDS_RATING, VALUE_RANGE, Action, Fault
from bistand_sheet.rules.prices import BANDS
from bistand_sheet.rules.replay import Phase, Status
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.workbook import norwegian
from bistand_sheet.workbook.layout import ACTION_WORDS, CATEGORY_WORDS, LOG
from bistand_sheet.xlsx import twins
from bistand_sheet.xlsx.engine import Column, Table, constants
from bistand_sheet.xlsx.twins import first_formula, position_formula, quoted

NUMBER = {action: number for number, action in enumerate(Action, 1)}
AWAY, HOME, OUT = (list(Status).index(status) + 1 for status in (Status.AWAY, Status.HOME, Status.OUT))
SEATS = range(1, MAX_PLAYERS + 1)
STATUSES, DEBTS = f"status1:status{MAX_PLAYERS}", f"debt1:debt{MAX_PLAYERS}"
FIRST, *_, LAST = CATEGORIES


def ratings(kind: str) -> str:
    """The four columns of the country table that hold one kind of rating."""
    return f"{{{kind}_{FIRST}:{kind}_{LAST}.all}}"


def _is(*actions: Action, column: str = "action") -> str:
    tests = [f"{{{column}}}={NUMBER[action]}" for action in sorted(actions, key=NUMBER.__getitem__)]
    return tests[0] if len(tests) == 1 else f"OR({','.join(tests)})"


def _did(*actions: Action) -> str:
    return _is(*actions, column="done")


def _when(actions: Iterable[Action], condition: str) -> str:
    return f"IF({_is(*actions)},{condition})"


PLAY, AWARD, LOAN = [Action.PLAY], [Action.AWARD], [Action.LOAN]
CONDITIONS = {
    Fault.ACTION: "{action}=0",
    Fault.OVER: f"AND({{over.prev}}=1,NOT({_is(*AFTER_THE_END)}))",
    Fault.PLAYER: f'AND({{player}}=0,OR({{typed_player}}<>"",{_is(*NEEDS_PLAYER)}))',
    Fault.OUT: f"{{status}}={OUT}",
    Fault.COUNTRY: _when(NEEDS_RATING, "{country}=0"),
    Fault.CATEGORY: _when(NEEDS_RATING, "{category}=0"),
    Fault.UNRATED: _when(NEEDS_RATING, '{before}=""'),
    Fault.VALUE: _when(VALUE_RANGE, "OR({value}<INDEX({lowest.all},{action}),{value}>INDEX({highest.all},{action}))"),
    Fault.TOO_HIGH: _when([Action.ADJUST], f"{{before}}+{{value}}>{MAX_RATING}"),
    Fault.HOME: _when([Action.PLAY, Action.HOME], f"{{status}}={HOME}"),
    Fault.NO_NEED: _when(PLAY, "{before}=0"),
    Fault.NO_CARDS: _when(PLAY, "COUNTIF({card.above},{category})>={cards_per_category}"),
    Fault.NOT_HELD: _when(AWARD, "-{value}>{held}"),
    Fault.BOX_FULL: _when(AWARD, "{left.prev}-{value}>{certificates}"),
    Fault.LATE_LOAN: _when(LOAN, "{ending.prev}=1"),
    Fault.CEILING: _when(LOAN, "{owed}+{value}>{loan_ceiling}"),
    Fault.STEP: _when(LOAN, "AND({owed}>0,{value}<{loan_step})"),
    Fault.OVERPAID: _when([Action.REPAY], "{value}>{owed}"),
    Fault.BEGUN: _when([Action.ENDPHASE], "{ending.prev}=1"),
    Fault.EARLY_HOME: _when([Action.HOME], "{ending.prev}=0"),
    Fault.IN_DEBT: _when([Action.HOME], "{owed}>0"),
}

TYPED = [
    *LOG.typed_columns(),
    Column(
        "action",
        f'IF(AND({{typed_action}}="",{{typed_country}}&{{typed_category}}<>""),{NUMBER[Action.PLAY]},'
        f"{position_formula('{typed_action}', '{action_word.all}', '{action_number.all}')})",
    ),
    Column("player", position_formula("{typed_player}", "{player_key.all}", "{player_number.all}")),
    Column("country", position_formula("{typed_country}", "{country_key.all}", "{country_number.all}")),
    Column("category", position_formula("{typed_category}", "{category_word.all}", "{category_number.all}")),
    Column("value", twins.whole_formula("{typed_value}")),
]

_START = f"INDEX({ratings('start')},{{country}},{{category}})"
JUDGED = [
    Column(
        "before",
        f'IF({{country}}*{{category}}=0,"",IF({_START}="","",'
        f"{_START}+SUMIFS({{change.above}},{{country.above}},{{country}},{{category.above}},{{category}})))",
    ),
    Column("held", "IF({player}=0,0,SUMIF({player.above},{player},{gain.above}))"),
    Column("owed", f"IF({{player}}=0,0,INDEX({{{DEBTS}.prev}},{{player}}))"),
    Column("seat", f"IF({{player}}=0,0,INDEX({{{STATUSES}.prev}},{{player}}))"),
    Column("status", f"IF(AND({{too_late.prev}}=1,{{seat}}={AWAY}),{OUT},{{seat}})"),
    *LOG.fault_columns([CONDITIONS[fault] for fault in Fault]),
]

_ALL_HELPED = "INDEX({start_total.all},{country})+SUMIF({country.upto},{country},{change.upto})=0"
_BEGINS = f"OR({{left}}=0,{{cards}}>={len(CATEGORIES)}*{{cards_per_category}},{_did(Action.ENDPHASE)},"
_SURCHARGE = "INT(({debt#.prev}*{surcharge_percent}+99)/100)"
_STILL_AWAY = f"COUNTIF({{{STATUSES}}},{AWAY})"
APPLIED = [
    Column(
        "after",
        first_formula(
            [
                (_did(Action.PLAY), "{before}-1"),
                (_did(Action.SET), "{value}"),
                (_did(Action.ADJUST), "MAX(0,{before}+{value})"),
            ],
            '""',
        ),
    ),
    Column("change", 'IF({after}="",0,{after}-{before})'),
    Column("card", f"IF({_did(Action.PLAY)},{{category}},0)"),
    Column("cards", "{cards.prev}+MIN(1,{card})", start="0"),
    Column(
        "paid",
        f"MIN({{left.prev}},IF({_did(Action.PLAY)},LOOKUP({{before}},{{payout_from.all}},{{payout.all}}),"
        f"IF({_did(Action.AWARD)},{{value}},0)))",
    ),
    Column("left", "{left.prev}-{paid}", start="{certificates}"),
    Column("gain", f"IF({_did(Action.COUNT)},{{value}}-{{held}},{{paid}})"),
    Column("borrowed", f"IF({_did(Action.LOAN)},{{value}},IF({_did(Action.REPAY)},-{{value}},0))"),
    Column("arrival", f"IF({_did(Action.HOME)},{HOME},IF({_did(Action.OUT)},{OUT},{{seat}}))"),
    Column(
        "ending",
        "IF(OR({done}=0,{ending.prev}=1,{over.prev}=1),{ending.prev},"
        f"IF({_BEGINS}IF({{change}}<0,{_ALL_HELPED})),1,0))",
        start="MIN(1,COUNTIF({start_total.all},0))",
    ),
    *(
        Column(
            f"status{seat}",
            f"IF({{player}}={seat},{{arrival}},{{status{seat}.prev}})",
            start=f'IF(INDEX({{player_name.all}},{seat})="",0,{AWAY})',
        )
        for seat in SEATS
    ),
    *(
        Column(
            f"debt{seat}",
            f"{{debt#.prev}}+IF({{player}}=#,{{borrowed}},0)"
            f"+IF(AND({{ending}}>{{ending.prev}},{{status#}}<>{OUT}),{_SURCHARGE},0)".replace("#", str(seat)),
            start="0",
        )
        for seat in SEATS
    ),
    # The last player away owes money, and another is home.
    Column(
        "too_late",
        f"IF(OR({{ending}}=0,{{over.prev}}=1),{{too_late.prev}},IF(AND({_STILL_AWAY}=1,"
        f"COUNTIF({{{STATUSES}}},{HOME})>0,SUMIF({{{STATUSES}}},{AWAY},{{{DEBTS}}})>0),1,0))",
        start="0",
    ),
    Column(
        "over",
        f"IF({{done}}=0,{{over.prev}},IF(OR({{over.prev}}=1,{{too_late}}=1,{_did(Action.FINISH)},"
        f"AND({{ending}}=1,SUM({{{STATUSES}}})>0,{_STILL_AWAY}=0)),1,0))",
        start="0",
    ),
    Column("last_card", "IF({card}>0,{n},{last_card.prev})", start="0"),
]

_OVERTYPED = f"INDEX({ratings('shown')},{{country}},{{category}})<>INDEX({ratings('now')},{{country}},{{category}})"
SHOWN = [
    Column("shown_before", 'IF({after}="","",{before})'),
    Column("shown_paid", f'IF({_did(Action.PLAY, Action.AWARD)},{{paid}},"")'),
    LOG.check_column(
        [
            (f"IF({{card}}>0,{_OVERTYPED})", "{overtyped_play}"),
            ("{too_late}>{too_late.prev}", quoted(norwegian.TOO_LATE)),
            ("{over}>{over.prev}", quoted(norwegian.NEW_PHASE[Phase.OVER])),
            ("{ending}>{ending.prev}", quoted(norwegian.NEW_PHASE[Phase.ENDPHASE])),
        ]
    ),
]

LOOKUPS = [
    constants(action_word=list(ACTION_WORDS), action_number=[NUMBER[a] for a in ACTION_WORDS.values()]),
    constants(
        action_title=[action.value for action in Action],
        lowest=[VALUE_RANGE.get(action, (0, 0))[0] for action in Action],
        highest=[VALUE_RANGE.get(action, (0, 0))[1] for action in Action],
    ),
    constants(
        category_word=list(CATEGORY_WORDS),
        category_number=[list(CATEGORIES).index(key) + 1 for key in CATEGORY_WORDS.values()],
    ),
    constants(payout_from=[band.lowest for band in BANDS], payout=[band.certificates for band in BANDS]),
    constants(fault_words=[norwegian.FAULTS[fault] for fault in Fault]),
    constants(overtyped_play=[norwegian.OVERTYPED_PLAY]),
]


def tables(rows: int) -> list[Table]:
    return [Table(rows, [*TYPED, *JUDGED, *APPLIED, *SHOWN]), *LOOKUPS]
