"""The replay in formulas: a row of `Motor` for each row of `Logg`. It mirrors `rules/replay.py`.

Names become numbers once, and everything after that works on numbers. 0 is "none".
"""

from collections.abc import Iterable

from bistand_sheet.limits import MAX_PLAYERS, MAX_RATING
from bistand_sheet.rules.entries import AFTER_THE_END, NEEDS_PLAYER, NEEDS_RATING, VALUE_RANGE, Action, Fault
from bistand_sheet.rules.prices import BANDS
from bistand_sheet.rules.replay import NEAR_CARDS, NEAR_CERTIFICATES, NEAR_NEED, Status
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.spreadsheet import shared_motor, typed_cells
from bistand_sheet.spreadsheet.engine import Column, constants
from bistand_sheet.spreadsheet.typed_cells import directory_formula, first_formula, pick_formula
from bistand_sheet.workbook.layout import ACTION_WORDS, CATEGORY_WORDS, CITY_WORDS, LOG

NUMBER = {action: number for number, action in enumerate(Action, 1)}
AWAY, HOME, OUT = (list(Status).index(status) + 1 for status in (Status.AWAY, Status.HOME, Status.OUT))
SEATS = range(1, MAX_PLAYERS + 1)
STATUSES, DEBTS = f"status1:status{MAX_PLAYERS}", f"debt1:debt{MAX_PLAYERS}"
FIRST, *_, LAST = CATEGORIES
ALL_CARDS = f"{len(CATEGORIES)}*{{cards_per_category}}"


def ratings(kind: str) -> str:
    """The four columns of the country table that hold one kind of rating."""
    return f"{{{kind}_{FIRST}:{kind}_{LAST}.all}}"


def is_action(*actions: Action, column: str = "action") -> str:
    tests = [f"{{{column}}}={NUMBER[action]}" for action in sorted(actions, key=NUMBER.__getitem__)]
    return tests[0] if len(tests) == 1 else f"OR({','.join(tests)})"


def did(*actions: Action) -> str:
    return is_action(*actions, column="done")


def _when(actions: Iterable[Action], condition: str) -> str:
    return f"IF({is_action(*actions)},{condition})"


PLAY, AWARD, LOAN = [Action.PLAY], [Action.AWARD], [Action.LOAN]
CONDITIONS = {
    Fault.ACTION: "{action}=0",
    Fault.OVER: f"AND({{over.prev}}=1,NOT({is_action(*AFTER_THE_END)}))",
    Fault.PLAYER: f'AND({{player}}=0,OR({{typed_player}}<>"",{is_action(*NEEDS_PLAYER)}))',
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
    *shared_motor.typed_columns(LOG),
    Column(
        "action",
        f'IF(AND({{typed_action}}="",{{typed_country}}&{{typed_category}}<>""),{NUMBER[Action.PLAY]},'
        f"{pick_formula('{typed_action}', '{action_words}', '{action_titles}')})",
    ),
    Column("player", pick_formula("{typed_player}", "{player_list.last}", "{player_list.last}")),
    Column("country", pick_formula("{typed_country}", "{country_list.last}", "{country_list.last}")),
    Column("category", pick_formula("{typed_category}", "{category_words}", "{category_titles}")),
    Column("value", typed_cells.whole_formula("{typed_value}")),
]

_START = f"INDEX({ratings('start')},{{country}},{{category}})"
JUDGED = [
    Column(
        "before",
        f'IF({{country}}*{{category}}=0,"",IF({_START}="","",'
        f"{_START}+SUMIFS({{change.above}},{{country.above}},{{country}},{{category.above}},{{category}})))",
    ),
    Column("held", "IF({player}=0,0,SUMIF({player.above},{player},{gain.above}))"),
    Column("owed", f"IF({{player}}=0,0,INDEX({{{DEBTS}.prev}},1,{{player}}))"),
    Column("seat", f"IF({{player}}=0,0,INDEX({{{STATUSES}.prev}},1,{{player}}))"),
    Column("status", f"IF(AND({{debtors_out.prev}}=1,{{owed}}>0),{OUT},{{seat}})"),
    *shared_motor.fault_columns(LOG, [CONDITIONS[fault] for fault in Fault]),
]

_BEGINS = f"OR({{left}}=0,{{cards}}>={ALL_CARDS},{did(Action.ENDPHASE)},{{need}}=0)"
_STILL_AWAY = f"COUNTIF({{{STATUSES}}},{AWAY})"


def _debt(seat: int) -> Column:
    before = f"{{debt{seat}.prev}}"
    rises = f"AND({{ending}}>{{ending.prev}},{{status{seat}}}<>{OUT})"
    surcharge = f"INT(({before}*{{surcharge_percent}}+99)/100)"
    return Column(f"debt{seat}", f"{before}+IF({{player}}={seat},{{borrowed}},0)+IF({rises},{surcharge},0)", start="0")


APPLIED = [
    Column(
        "after",
        first_formula(
            [
                (did(Action.PLAY), "{before}-1"),
                (did(Action.SET), "{value}"),
                (did(Action.ADJUST), "MAX(0,{before}+{value})"),
            ],
            '""',
        ),
    ),
    Column("change", 'IF({after}="",0,{after}-{before})'),
    # The sum of the country's ratings, where this row changed it.
    Column(
        "need",
        'IF({change}=0,"",INDEX({start_total.all},{country})+SUMIF({country.upto},{country},{change.upto}))',
    ),
    Column("card", f"IF({did(Action.PLAY)},{{category}},0)"),
    Column("cards", "{cards.prev}+MIN(1,{card})", start="0"),
    Column(
        "paid",
        f"MIN({{left.prev}},IF({did(Action.PLAY)},LOOKUP({{before}},{{payout_from.all}},{{payout.all}}),"
        f"IF({did(Action.AWARD)},{{value}},0)))",
    ),
    Column("left", "{left.prev}-{paid}", start="{certificates}"),
    Column("gain", f"IF({did(Action.COUNT)},{{value}}-{{held}},{{paid}})"),
    Column("borrowed", f"IF({did(Action.LOAN)},{{value}},IF({did(Action.REPAY)},-{{value}},0))"),
    Column("arrival", f"IF({did(Action.HOME)},{HOME},IF({did(Action.OUT)},{OUT},{{seat}}))"),
    Column(
        "ending",
        f"IF(OR({{done}}=0,{{ending.prev}}=1,{{over.prev}}=1),{{ending.prev}},IF({_BEGINS},1,0))",
        start="MIN(1,COUNTIF({start_total.all},0))",
    ),
    *(
        Column(
            f"status{seat}",
            f"IF({{player}}={seat},{{arrival}},{{status{seat}.prev}})",
            start=f'IF({{player_name.{seat}}}="",0,{AWAY})',
        )
        for seat in SEATS
    ),
    *map(_debt, SEATS),
    # The last player away owes money, and another is home.
    Column(
        "too_late",
        f"IF(OR({{ending}}=0,{{over.prev}}=1),{{too_late.prev}},IF(AND({_STILL_AWAY}=1,"
        f"COUNTIF({{{STATUSES}}},{HOME})>0,SUMIF({{{STATUSES}}},{AWAY},{{{DEBTS}}})>0),1,0))",
        start="0",
    ),
    Column(
        "over",
        f"IF({{done}}=0,{{over.prev}},IF(OR({{over.prev}}=1,{{too_late}}=1,{did(Action.FINISH)},"
        f"AND({{ending}}=1,SUM({{{STATUSES}}})>0,{_STILL_AWAY}=0)),1,0))",
        start="0",
    ),
    # The game is over, and whoever owes money is out.
    Column("debtors_out", 'IF({debt_at_finish}="out",{over},{too_late})', start="0"),
    Column("last_card", "IF({card}>0,{n},{last_card.prev})", start="0"),
]

_SIGNS = f"OR({{nearly_helped}}>0,{{left}}<={NEAR_CERTIFICATES},{ALL_CARDS}-{{cards}}<={NEAR_CARDS})"
_NEAR = f"IF({{ending}}+{{over}}>0,0,IF({_SIGNS},1,0))"
NEARING = [
    # How many countries have little need left: one more or fewer when this row takes its country across the line.
    Column(
        "nearly_helped",
        f'{{nearly_helped.prev}}+IF({{need}}="",0,({{need}}<={NEAR_NEED})-({{need}}-{{change}}<={NEAR_NEED}))',
        start=f'COUNTIF({{start_total.all}},"<={NEAR_NEED}")',
    ),
    Column("near", _NEAR, start=_NEAR),
]
COLUMNS = [*TYPED, *JUDGED, *APPLIED, *NEARING]


DIRECTORIES = [
    Column("action_words", directory_formula(ACTION_WORDS.in_full)),
    Column("action_titles", directory_formula(ACTION_WORDS.starts)),
    Column("category_words", directory_formula(CATEGORY_WORDS.in_full)),
    Column("category_titles", directory_formula(CATEGORY_WORDS.starts)),
    Column("city_list", directory_formula(CITY_WORDS.in_full)),
]
LOOKUPS = [
    constants(
        action_title=[action.value for action in Action],
        lowest=[VALUE_RANGE.get(action, (0, 0))[0] for action in Action],
        highest=[VALUE_RANGE.get(action, (0, 0))[1] for action in Action],
    ),
    constants(category_title=list(CATEGORIES.values())),
    constants(payout_from=[band.lowest for band in BANDS], payout=[band.certificates for band in BANDS]),
]
