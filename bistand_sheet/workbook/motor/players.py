"""A row of `Motor` for each seat: the choices in `Oppsett`, and the score. It mirrors `rules/score.py`."""

from bistand_sheet.limits import MAX_PLAYERS
from bistand_sheet.rules.entries import Action
from bistand_sheet.spreadsheet import shared_motor
from bistand_sheet.spreadsheet.engine import Column
from bistand_sheet.spreadsheet.typed_cells import first_formula, pick_formula, quoted
from bistand_sheet.workbook import norwegian
from bistand_sheet.workbook.layout import PLAYERS, SETUP
from bistand_sheet.workbook.motor.replay import AWAY, DEBTS, NUMBER, OUT, STATUSES
from bistand_sheet.workbook.setup import SHARED_FOCUS, UNKNOWN_CITY, UNKNOWN_FOCUS


def _score(bonus: str, points: str, winners: str, among_all: str) -> list[Column]:
    """The score by one reading of the bonus rule. All countries are compared if the condition `among_all` holds."""
    lowest = f"IF({among_all},MIN({{average.all}}),MIN({{focus_average.all}}))"
    return [
        Column(bonus, f'IF({{focus_average}}="",0,IF({{focus_average}}={lowest},{{focus_bonus}},0))'),
        Column(points, f'IF({{still_in}}=1,{{tally}}+{{{bonus}}},"")'),
        shared_motor.names_of(winners, f"AND({{still_in}}=1,{{{points}}}=MAX({{{points}.all}}))"),
    ]


_COUNTRY = pick_formula("LOWER({player_typed_focus})", "{country_list.last}", "{country_list.last}")
_CITY = pick_formula("LOWER({player_typed_city})", "{city_list}", "{city_list}")
_NEW_DEBT, _NEW_STATUS = (f"INDEX({{{each}.all}},{{turning_row}},{{n}})" for each in (DEBTS, STATUSES))
_EMPTY, _UNKNOWN = '{player_name}=""', quoted(norwegian.UNKNOWN)
_FLAWS = [
    (_EMPTY, "{player_flaw}"),
    ('AND({player_typed_focus}<>"",{wish}=0)', quoted(UNKNOWN_FOCUS)),
    ("{focus}<>{wish}", quoted(SHARED_FOCUS)),
    (f'AND({{player_typed_city}}<>"",{_CITY}=0)', quoted(UNKNOWN_CITY)),
]
COLUMNS = [
    *shared_motor.name_columns(SETUP, PLAYERS),
    Column("wish", f'IF({{player_name}}="",0,{_COUNTRY})'),
    Column("focus", "IF(COUNTIF({wish.above},{wish})>0,0,{wish})"),
    Column("player_check", first_formula(_FLAWS, '""')),
    Column("city_name", f'IF({_CITY}=0,"",INDEX({{city.all}},{_CITY}))'),
    Column("starts", 'IF(OR({player_name}="",{player_typed_starts}="",COUNTIF({starts.above},"x")>0),"","x")'),
    Column("tally", "SUMIF({player.all},{n},{gain.all})"),
    Column("debt", f"INDEX({{{DEBTS}.last}},1,{{n}})"),
    Column("last_seat", f"INDEX({{{STATUSES}.last}},1,{{n}})"),
    Column("last_status", f"IF(AND({{debtors_out.last}}=1,{{debt}}>0),{OUT},{{last_seat}})"),
    Column("still_in", f"IF(OR({{last_status}}=0,{{last_status}}={OUT}),0,1)"),
    # The debt of each player whom no `Ute` row names, at last and when the end phase had just begun.
    shared_motor.names_of("owing", f"AND({{debt}}>0,{{last_seat}}={AWAY})", '{player_name}&" "&{debt}'),
    shared_motor.names_of("raised", f"AND({_NEW_DEBT}>0,{_NEW_STATUS}<>{OUT})", f'{{player_name}}&" "&{_NEW_DEBT}'),
    Column("counts", f"COUNTIFS({{player.all}},{{n}},{{done.all}},{NUMBER[Action.COUNT]})"),
    shared_motor.names_of("uncounted", "AND({still_in}=1,{counts}=0)"),
    Column("lacks_focus", "IF({focus}=0,{still_in},0)"),
    Column("focus_name", 'IF({focus}=0,"",INDEX({country_name.all},{focus}))'),
    Column("focus_average", 'IF({focus}*{still_in}=0,"",INDEX({average.all},{focus}))'),
    *_score("bonus", "points", "winning", among_all='{bonus_among}="all"'),
    *_score("other_bonus", "other_points", "other_winning", among_all='{bonus_among}<>"all"'),
    Column("unknown", "AND({by_hand},{counts}=0)"),
    Column("shown_tally", f"IF({{unknown}},{_UNKNOWN},{{tally}})"),
    Column("shown_points", first_formula([(_EMPTY, '""'), ("{still_in}=0", 0), ("{unknown}", _UNKNOWN)], "{points}")),
    Column("shown_debt", f'IF({_EMPTY},"",{{debt}})'),
    Column("points_apart", 'IF(AND({bonus}>0,{over.last}=0),{shown_tally}&" + "&{bonus},{shown_points})'),
    Column("rank", 'IF(OR({still_in}=0,{undecided}),"",1+COUNTIF({points.all},">"&{points}))'),
    Column("leads", "IF({rank}=1,IF({points}>0,1,0),0)"),
    # Stilling lists the players by place, then those who have none, and then the empty seats.
    Column("sort_key", f'IF({{player_name}}="",{MAX_PLAYERS + 2},IF({{rank}}="",{MAX_PLAYERS + 1},{{rank}}))*10+{{n}}'),
    Column("seat_by_place", "MOD(SMALL({sort_key.all},{n}),10)"),
    Column("status_word", 'IF({last_status}=0,"",INDEX({status_words.all},{last_status}))'),
]
