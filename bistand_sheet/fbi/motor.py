"""The ladder and the score in formulas. It mirrors `rules.py`."""

from bistand_sheet.fbi.model import ACTION_WORDS, AGENTS, BAD_STEP, EARLY, FAULTS, LOG, RANKS, SETUP, Fbi
from bistand_sheet.fbi.rules import FIRST_RANK, HIGHEST_TOP, MAX_POINTS, TOP_RANK, Action, Fault
from bistand_sheet.spreadsheet import shared_motor, typed_cells
from bistand_sheet.spreadsheet.canvas import Book
from bistand_sheet.spreadsheet.engine import Column, Table, constants
from bistand_sheet.spreadsheet.typed_cells import directory_formula, first_sentence, pick_formula, quoted
from bistand_sheet.text.messages import NORWEGIAN

SOLVE, HAND = 1, 2  # in the order of `ACTION_WORDS`

# Kontroll, on a row that counts. A place in braces is a column of Motor.
THE_END = "OK – SLUTT! Skriv Hånd for hver agent."
CLIMBED = "OK – {who} er nå på trinn {after}"
PROMOTED = "OK – {who} blir {new_rank}"
HOLDS = "OK – {who} har saker for {points} poeng igjen"
LAPSED = "OK – men skriv hånden på nytt når spillet er slutt"
TOO_LATE = "Spillet er slutt. Skriv Hånd, eller sett x i Angret."  # on one that does not
# Below the score
LEADER, WINNER = "Leder", "Vinner"
NO_AGENTS = "Hvem skal spille? Skriv navnene i arket Oppsett."
PLAYING = "Når noen løser en sak, skriver du agenten og poengene i arket Logg."
ENDED = "Vi vet ikke hvilke saker {no_hand} har igjen. Skriv Hånd i Logg."
FINAL = "Spillet er slutt. Takk for spillet!"
BY_RANK = "Teller dere grader i stedet for trinn, er det {other_winners} som vinner."


def _order(height: str) -> str:
    """A number that is greater the higher the agent is, and then the fewer unsolved cases they have."""
    return f'IF({{step}}<0,"",{height}*{MAX_POINTS + 1}-SUM({{unsolved}}))'


CONDITIONS = {
    Fault.ACTION: "{action}=0",
    Fault.PLAYER: "{player}=0",
    Fault.POINTS: f"OR({{points}}<0,{{points}}>{MAX_POINTS})",
    Fault.CASES: f"AND({{action}}={HAND},OR({{cases}}<MIN(1,{{points}}),{{cases}}>{MAX_POINTS}))",
    Fault.ENDED: f"AND({{action}}={SOLVE},{{ended.prev}}=1)",
}
_PLACES = {"who": "INDEX({player_name.all},{player})", "new_rank": "INDEX({title.all},{after}+1)"}
_DEEDS = [
    ("{ended}>{ended.prev}", THE_END),
    ("{lapsed}=1", LAPSED),
    (f"{{done}}={HAND}", HOLDS),
    ("INDEX({rank_from.all},{after}+1)>{before}", PROMOTED),
]
_IS_EARLY = f"LEFT({{typed_note}},{len(EARLY)})={quoted(EARLY.lower())}"
LOG_COLUMNS = [
    *shared_motor.typed_columns(LOG, "note"),
    Column(
        "action",
        f'IF({{typed_action}}&{{typed_cases}}="",{SOLVE},{pick_formula("{typed_action}", "{action_words}")})',
    ),
    Column("player", pick_formula("{typed_player}", "{player_list.last}")),
    *(
        Column(name, f'IF(AND({{action}}={HAND},{cell}=""),0,{typed_cells.whole_formula(cell)})')
        for name, cell in (("points", "{typed_points}"), ("cases", "{typed_cases}"))
    ),
    *shared_motor.fault_columns(LOG, [CONDITIONS[fault] for fault in Fault]),
    Column("before", f'IF({{done}}={SOLVE},SUMIF({{player.above}},{{player}},{{climbed.above}}),"")'),
    Column("after", 'IF({before}="","",MIN({top},{before}+{points}))'),
    Column("climbed", 'IF({before}="",0,{after}-{before})'),
    Column("ended", "IF({after}={top},1,{ended.prev})", start="0"),
    Column("lapsed", f"IF(AND({{done}}={HAND},{{ended}}=0),IF({_IS_EARLY},0,1),0)"),
    Column("hand_of", f"IF(AND({{done}}={HAND},{{lapsed}}=0),{{player}},0)"),
    Column(
        "last_hand_of",
        "IF({hand_of}=0,0,IF(COUNTIF({hand_of.upto},{hand_of})=COUNTIF({hand_of.all},{hand_of}),{hand_of},0))",
    ),
    *shared_motor.check_columns(LOG, first_sentence(_DEEDS, CLIMBED, **_PLACES)),
]
RANK_COLUMNS = [
    *shared_motor.name_columns(SETUP, RANKS),
    Column("rank_whole", f'IF({{rank_name}}="",-1,{typed_cells.whole_formula("{rank_typed_step}")})'),
    Column(
        "rank_step",
        f"IF(OR({{rank_whole}}<0,{{rank_whole}}>{HIGHEST_TOP},COUNTIF({{rank_whole.above}},{{rank_whole}})>0),"
        "-1,{rank_whole})",
    ),
    Column("rank_check", f'IF(AND({{rank_name}}<>"",{{rank_step}}<0),{quoted(BAD_STEP)},{{rank_flaw}})'),
]
_STANDING_HERE = "&".join(
    f'IF({{step.{seat}}}={{height}},", "&{{player_name.{seat}}},"")' for seat in range(1, AGENTS.slots + 1)
)
# A row for each step, from 0 up.
STEP_COLUMNS = [
    Column("height", range(HIGHEST_TOP + 1)),
    Column("begins", "IF({height}>={top},0,IFERROR(MATCH({height},{rank_step.all},0),0))"),
    Column(
        "title",
        f"IF({{height}}>={{top}},{quoted(TOP_RANK)},IF({{begins}}=0,{{title.prev}},INDEX({{rank_name.all}},{{begins}})))",
        start=quoted(FIRST_RANK),
    ),
    Column("new_title", 'IF(OR({begins}>0,{height}=0,{height}={top}),{title},"")'),
    Column("rank_from", 'IF({new_title}="",{rank_from.prev},{height})', start="0"),  # the first step of its rank
    Column("perks", 'IF({begins}=0,"",INDEX({rank_typed_note.all},{begins}))'),
    Column("standing_here", f"MID({_STANDING_HERE},3,999)"),
]
AGENT_COLUMNS = [
    *shared_motor.name_columns(SETUP, AGENTS),
    Column("player_check", "{player_flaw}"),
    Column("step", 'IF({player_name}="",-1,SUMIF({player.all},{n},{climbed.all}))'),
    Column("agent_title", "INDEX({title.all},MAX(0,{step})+1)"),
    Column("hand", "IFERROR(MATCH({n},{last_hand_of.all},0),0)"),
    Column("unsolved", 'IF({hand}=0,"",INDEX({cases.all},{hand}))'),
    Column("penalty", 'IF({hand}=0,0,INT((INDEX({points.all},{hand})+IF({halves}="up",1,0))/2))'),
    Column("score", "MAX(0,{step}-{penalty})"),
    Column("order", _order("{score}")),
    Column("place", 'IF({step}<0,"",1+COUNTIF({order.all},">"&{order}))'),
    Column("rank_order", _order("INDEX({rank_from.all},{score}+1)")),
    shared_motor.names_of("leaders", "{place}=1"),
    shared_motor.names_of("rank_leaders", "AND({step}>=0,{rank_order}=MAX({rank_order.all}))"),
    shared_motor.names_of("handless", "AND({step}>=0,{hand}=0)"),
]
_GUIDE = [('{player_list.last}=""', NO_AGENTS), ("{ended.last}=0", PLAYING), ("NOT({final})", ENDED)]
_RANKS_DIFFER = "AND({final},{own_ranks}>0,NOT(EXACT({winners},{other_winners})))"
SUMMARY = [
    Column("no_hand", "MID({handless.last},3,999)"),
    Column("final", 'AND({ended.last}=1,{no_hand}="")'),
    Column("lead", first_sentence([("{final}", WINNER)], LEADER)),
    Column("guide", first_sentence(_GUIDE, FINAL)),
    Column("own_ranks", 'COUNTIFS({rank_step.all},">0",{rank_step.all},"<"&{top})'),
    Column("other_winners", "MID({rank_leaders.last},3,999)"),
    Column("other_reading", first_sentence([(_RANKS_DIFFER, BY_RANK)])),
    Column("action_words", directory_formula(ACTION_WORDS)),
    Column("winners", "MID({leaders.last},3,999)"),
    Column("own_warning", '""'),
]


def install(book: Book, game: Fbi) -> None:
    tables = [
        Table(len(game.contents.rows), LOG_COLUMNS),
        Table(AGENTS.slots, AGENT_COLUMNS),
        Table(RANKS.slots, RANK_COLUMNS),
        Table(HIGHEST_TOP + 1, STEP_COLUMNS),
        Table(1, SUMMARY),
        constants(action_title=[action.value for action in Action]),
    ]
    faults = {fault: NORWEGIAN(cause) for fault, (_, cause) in FAULTS.items()} | {Fault.ENDED: TOO_LATE}
    shared_motor.install(book, game, faults, *tables)
