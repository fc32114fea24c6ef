"""The formulas around the replay: the set-up that it starts from, and the index and score that it ends in."""

from openpyxl.utils import get_column_letter

from bistand_sheet.limits import MAX_COUNTRIES, MAX_PLAYERS, MAX_RATING
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.replay import Phase
from bistand_sheet.rules.setup import CATEGORIES, CITIES
from bistand_sheet.workbook import motor_log, norwegian
from bistand_sheet.workbook.layout import COUNTRIES, INDEX, LOG, PLAYERS, SETUP
from bistand_sheet.workbook.motor_log import AWAY, DEBTS, FIRST, LAST, NUMBER, OUT, STATUSES, ratings
from bistand_sheet.workbook.setup import BAD_RATING, SHARED_FOCUS, UNKNOWN_CITY, UNKNOWN_FOCUS
from bistand_sheet.xlsx import twins
from bistand_sheet.xlsx.canvas import Book
from bistand_sheet.xlsx.engine import Column, Engine, Table, constants
from bistand_sheet.xlsx.twins import first_formula, position_formula, quoted

NEVER_ZERO = 10_000  # the total of a country that lacks a rating


def _each(kind: str, formula: str) -> list[Column]:
    """A column for each category. `#` is its key, `@` its number and `§` its column in the index."""
    return [
        Column(f"{kind}_{key}", formula.replace("_#", f"_{key}").replace("@", str(n)).replace("§", letter))
        for n, key in enumerate(CATEGORIES, 1)
        for letter in [get_column_letter(n + 1)]
    ]


def _four(kind: str) -> str:
    return f"{{{kind}_{FIRST}:{kind}_{LAST}}}"


def _rating(number: str) -> str:
    return f'IF(AND({{country_name}}<>"",{number}>=0,{number}<={MAX_RATING}),{number},"")'


def _unusable(text: str, rating: str) -> str:
    """Whether one of a country's four cells holds something that is not a rating."""
    return f'SUMPRODUCT(--({_four(text)}<>""))>COUNT({_four(rating)})'


COUNTRY_COLUMNS = [
    *SETUP.name_columns(COUNTRIES),
    *_each("whole", twins.whole_formula("{country_typed_#}")),
    *_each("start", _rating("{whole_#}")),
    Column("start_total", f"IF(COUNT({_four('start')})={len(CATEGORIES)},SUM({_four('start')}),{NEVER_ZERO})"),
    Column(
        "country_check",
        f'IF({{country_name}}="",{{country_flaw}},'
        f'IF({_unusable("country_typed", "start")},{quoted(BAD_RATING.norwegian)},""))',
    ),
    *_each("now", 'IF({start_#}="","",{start_#}+SUMIFS({change.all},{country.all},{n},{category.all},@))'),
    # The index shows `now` unless it was typed over, so what it shows is read back.
    Column("index_name", twins.text_formula(f"INDEX({INDEX}!$A:$A,{{n}}+1)")),
    *_each("index", twins.text_formula(f"INDEX({INDEX}!$§:$§,{{n}}+1)")),
    *_each("index_whole", twins.whole_formula("{index_#}")),
    Column("renamed", 'AND({index_name}<>"",NOT(EXACT({index_name},{country_name})))'),
    *_each("index_rating", f'IF({{renamed}},"",{_rating("{index_whole_#}")})'),
    *_each("shown", 'IF({index_rating_#}="",{now_#},{index_rating_#})'),
    Column("odd", f"IF(OR({{renamed}},{_unusable('index', 'index_rating')}),1,0)"),
    Column("average", f'IF(COUNT({_four("shown")})={len(CATEGORIES)},AVERAGE({_four("shown")}),"")'),
    Column("owner", 'IFERROR(INDEX({player_name.all},MATCH({n},{focus.all},0)),"")'),
]


def _points(reading: str, lowest: str) -> list[Column]:
    """The score by one reading of the bonus rule."""
    points = f"{{points_{reading}}}"
    return [
        Column(f"bonus_{reading}", f'IF({{focus_average}}="",0,IF({{focus_average}}={lowest},{{focus_bonus}},0))'),
        Column(f"points_{reading}", f'IF({{still_in}}=1,{{tally}}+{{bonus_{reading}}},"")'),
        Column(
            f"winners_{reading}",
            f'{{winners_{reading}.prev}}&IF({points}="","",'
            f'IF({points}=MAX({{points_{reading}.all}}),", "&{{player_name}},""))',
            start='""',
        ),
    ]


def _by_rule(for_all: str, for_focus: str) -> str:
    return f'IF({{bonus_among}}="all",{for_all},{for_focus})'


PLAYER_COLUMNS = [
    *SETUP.name_columns(PLAYERS),
    Column(
        "wish",
        'IF({player_name}="",0,'
        f"{position_formula('LOWER({player_typed_focus})', '{country_key.all}', '{country_number.all}')})",
    ),
    Column("focus", "IF(COUNTIF({wish.above},{wish})>0,0,{wish})"),
    Column(
        "player_check",
        first_formula(
            [
                ('{player_name}=""', "{player_flaw}"),
                ('AND({player_typed_focus}<>"",{wish}=0)', quoted(UNKNOWN_FOCUS.norwegian)),
                ("{focus}<>{wish}", quoted(SHARED_FOCUS.norwegian)),
                (
                    'AND({player_typed_city}<>"",SUMPRODUCT(--EXACT(LOWER({city.all}),LOWER({player_typed_city})))=0)',
                    quoted(UNKNOWN_CITY.norwegian),
                ),
            ],
            '""',
        ),
    ),
    Column("tally", "SUMIF({player.all},{n},{gain.all})"),
    Column("debt", f"INDEX({{{DEBTS}.last}},{{n}})"),
    Column("last_seat", f"INDEX({{{STATUSES}.last}},{{n}})"),
    Column("last_status", f"IF(AND({{too_late.last}}=1,{{last_seat}}={AWAY}),{OUT},{{last_seat}})"),
    Column("still_in", f"IF(OR({{last_status}}=0,{{last_status}}={OUT}),0,1)"),
    Column("uncounted", f"IF(COUNTIFS({{player.all}},{{n}},{{done.all}},{NUMBER[Action.COUNT]})=0,{{still_in}},0)"),
    Column("focus_name", 'IF({focus}=0,"",INDEX({country_name.all},{focus}))'),
    Column("focus_average", 'IF({focus}*{still_in}=0,"",INDEX({average.all},{focus}))'),
    *_points("all", "MIN({average.all})"),
    *_points("focus", "MIN({focus_average.all})"),
    Column("bonus", _by_rule("{bonus_all}", "{bonus_focus}")),
    Column("points", _by_rule("{points_all}", "{points_focus}")),
    Column("shown_points", "SUM({points})"),
    Column("rank", 'IF({still_in}=1,RANK({points},{points.all}),"")'),
    Column("status_word", 'IF({last_status}=0,"",INDEX({status_words.all},{last_status}))'),
]


def _summary(rows: int) -> list[Column]:
    phases = {phase: quoted(word) for phase, word in norwegian.PHASES.items()}
    warnings = [
        *LOG.warnings(rows),
        *SETUP.warnings(),
        ("SUM({odd.all})>0", quoted(norwegian.ODD_CELL)),
        (f"SUMPRODUCT(--({ratings('shown')}<>{ratings('now')}))>0", quoted(norwegian.OVERTYPED)),
        ('SUMPRODUCT(--({country_name.all}<>""))>COUNT({average.all})', quoted(norwegian.UNRATED)),
    ]
    return [
        Column(
            "phase",
            f"IF({{over.last}}=1,{phases[Phase.OVER]},"
            f"IF({{ending.last}}=1,{phases[Phase.ENDPHASE]},{phases[Phase.PLAYING]}))",
        ),
        Column("lead", f"IF({{over.last}}=1,{quoted(norwegian.WINNER)},{quoted(norwegian.LEADER)})"),
        Column("winners", f"MID({_by_rule('{winners_all.last}', '{winners_focus.last}')},3,999)"),
        Column("other_winners", f"MID({_by_rule('{winners_focus.last}', '{winners_all.last}')},3,999)"),
        Column("unassigned", "SUMIF({player.all},0,{paid.all})"),
        Column("warning", first_formula(warnings, '""')),
    ]


def install(book: Book, rows: int) -> None:
    """Give the workbook its engine for a log of this many rows, and the names that lists go by."""
    book.engine = Engine(
        *motor_log.tables(rows),
        Table(MAX_COUNTRIES, COUNTRY_COLUMNS),
        Table(MAX_PLAYERS, PLAYER_COLUMNS),
        *SETUP.tables(),
        Table(1, _summary(rows)),
        constants(city=CITIES),
        constants(category_title=list(CATEGORIES.values())),
        constants(status_words=list(norwegian.STATUSES.values())),
    )
    book.define("Landliste", SETUP.list_formula(COUNTRIES))
    book.define("Spillerliste", SETUP.list_formula(PLAYERS))
    book.define("Handlingsliste", "{action_title.all}")
    book.define("Kategoriliste", "{category_title.all}")
    book.define("Byliste", "{city.all}")
    book.define("Behovstall", ratings("now"))
