"""The sheet as the only guide: each piece of advice can be followed, and its warning then goes."""

import re
import shutil
from pathlib import Path
from typing import NamedTuple

import pytest

from bistand_sheet import Game
from bistand_sheet.rules.entries import Fault
from bistand_sheet.rules.replay import Cause
from bistand_sheet.spreadsheet import setupsheet, shared_motor
from bistand_sheet.storage.contents import Contents
from bistand_sheet.workbook import norwegian as say
from bistand_sheet.workbook import setup
from bistand_sheet.workbook.replayed import ReplayedGame
from tests.internals import in_norwegian
from tests.programs import Shown, any_program, gnumeric, uncomputed, written
from tests.random_games import typed_game as game
from tests.sheets import FILE, TEMPLATE, editing, find, motor, type_row, values
from tests.window import window

pytestmark = pytest.mark.full_size

CARD, LOAN, END = "tri||som|e", "alf|lån|||5000", "|sluttfase"
ZEROS = dict.fromkeys(["B4", "C4", "D4", "E4"], 0)
MANY_TYPED = {"index": dict.fromkeys(["B2", "B3", "B4", "B5"], 20), "country__4__name": "Mali", "dice": 1}
NO_PLAYERS = dict.fromkeys(["player__1__name", "player__1__focus", "player__2__name", "player__2__focus"])


class Advice(NamedTuple):
    words: str
    before: Contents
    after: Contents  # when the banker has done as it says


def retype(words, wrong, right, earlier=(), **cells):
    return Advice(words, game(*earlier, wrong, **cells), game(*earlier, right, **cells))


def mend(fault, wrong, right, *earlier, **cells):
    return retype(say.FAULTS[fault], wrong, right, earlier, **cells)


def undo(fault, row, *earlier):
    return mend(fault, row, row + "|" * (5 - row.count("|")) + "x", *earlier)


def set_up(words, cell, wrong, right, *rows):
    return Advice(words, game(*rows, **{cell: wrong}), game(*rows, **{cell: right}))


def insert(words, row, earlier, later=(), **cells):
    return Advice(words, game(*earlier, *later, **cells), game(*earlier, *row, *later, **cells))


COUNTS = ["tri|o|||20", "alf|o|||9"]
ADVICE = [
    mend(Fault.ACTION, "|s", "|sl"),
    undo(Fault.OVER, CARD, "|avslutt"),
    mend(Fault.PLAYER, "per||som|e", CARD),
    undo(Fault.OUT, CARD, "tri|ute"),
    mend(Fault.COUNTRY, "tri||s|e", CARD),
    mend(Fault.CATEGORY, "tri||som|klær", CARD),
    retype(say.TYPE_CATEGORY, "tri||som|mat", "tri||som|Ernæring"),
    retype(say.TYPE_COUNTRY, "tri||kongo|e", "tri||DR Kongo|e", country__3__name="DR Kongo"),
    set_up(say.FAULTS[Fault.UNRATED], "country__1__ernaering", None, 9, CARD),
    mend(Fault.VALUE, "alf|lån|||0", LOAN),
    mend(Fault.TOO_HIGH, "|juster|som|e|90", "|juster|som|e|9"),
    undo(Fault.HOME, CARD, END, "tri|hjemme"),
    mend(Fault.NO_NEED, "tri||ind|e", "tri||ind|u", "tri||ind|e"),
    mend(Fault.NO_CARDS, CARD, "tri||som|h", CARD, rule__cards_per_category=1),
    mend(Fault.NOT_HELD, "tri|tildel|||-6", "tri|tildel|||-5", CARD),
    mend(Fault.BOX_FULL, "tri|tildel|||-9", "tri|tildel|||-5", CARD, "tri|o|||20"),
    undo(Fault.LATE_LOAN, LOAN, END),
    set_up(say.FAULTS[Fault.CEILING], "rule__loan_ceiling", 4000, 5000, LOAN),
    set_up(say.FAULTS[Fault.STEP], "rule__loan_step", 6000, 5000, LOAN, LOAN),
    undo(Fault.OVERPAID, "alf|n|||6000"),
    undo(Fault.BEGUN, END, END),
    Advice(say.FAULTS[Fault.EARLY_HOME], game("tri|hjemme"), game("tri|hjemme||||x", END, "tri|hjemme")),
    Advice(
        say.FAULTS[Fault.IN_DEBT],
        game(LOAN, END, "alf|hjemme"),
        game(LOAN, END, "alf|hjemme||||x", "alf|n|||7500", "alf|hjemme"),
    ),
    Advice(
        say.PAID_IN_TIME,
        game(LOAN, END, "tri|hjemme", "alf|n|||7500"),
        game(LOAN, END, "tri|hjemme||||x", "alf|n|||7500", "tri|hjemme"),
    ),
    retype(say.FAULTS[Fault.ACTION], "alf|betal|||5000", "alf|Nedbetaling|||5000", [LOAN]),
    retype(say.FAULTS[Fault.VALUE], "alf|lån|||5.000", LOAN),
    retype(say.TYPE_DEBT, "alf|n|||alt", "alf|n|||5000", [LOAN]),
    retype(say.TYPE_DEBT, "alf|n|||6000", "alf|n|||5000", [LOAN]),
    set_up(setupsheet.COMPLETED, "player__3__name", "Alfred", "Fred"),
    set_up(setupsheet.COMPLETED, "country__3__name", "Sudan Sør", "Sør-Sudan"),
    retype(say.MISSING[Fault.ACTION][1], "tri", CARD),
    retype(say.MISSING[Fault.PLAYER][1], "|lån|||5000", LOAN),
    retype(say.MISSING[Fault.COUNTRY][1], "tri|||e", CARD),
    retype(say.MISSING[Fault.CATEGORY][1], "tri||som", CARD),
    retype(say.MISSING[Fault.VALUE][1], "alf|lån", LOAN),
    retype(say.IGNORED_VALUE, CARD + "|11", CARD),
    Advice(shared_motor.VOID, game("tri||som", CARD), game("tri||som|h", CARD)),
    set_up(in_norwegian(setupsheet.NO_NAME), "player__2__name", None, "Alf"),
    set_up(in_norwegian(setupsheet.LONG_NAME), "player__2__name", "x" * 41, "x" * 40),
    set_up(in_norwegian(setupsheet.REPEATED), "player__2__name", "TRINE", "Tine"),
    set_up(setupsheet.BAD_RULE, "rule__focus_bonus", "ti", None),
    set_up(in_norwegian(setup.BAD_RATING), "country__1__helse", "sju", 7),
    set_up(in_norwegian(setup.BAD_DICE), "dice", 10**9, 7),
    set_up(in_norwegian(setup.UNKNOWN_FOCUS), "player__2__focus", "s", "su"),
    set_up(in_norwegian(setup.SHARED_FOCUS), "player__2__focus", "som", "ind"),
    set_up(in_norwegian(setup.UNKNOWN_CITY), "player__2__city", "Bergen", "Oslo"),
    set_up(shared_motor.FLAWED, "country__3__name", "Sudan", "Peru"),
    Advice(say.UNRATED, game(country__2__helse=None), game(country__2__helse=None, dice=7)),
    Advice(say.UNRATED, game(country__2__helse=None), game(country__2__helse=None, index={"C3": 7})),
    Advice(say.OVERTYPED, game(CARD, index={"B2": 9}), game(CARD, "|sett|som|e|9", index={"B2": 9})),
    Advice(say.BOTH_WAYS, game(CARD, **MANY_TYPED), game(CARD + "||x", **MANY_TYPED)),
    insert(say.DUE, [END], [LOAN], index=ZEROS),
    insert(say.GO_HOME, ["alf|n|||7500", "alf|h", "tri|h"], [LOAN, END]),
    insert(say.GO_HOME, ["|avslutt"], [END], **NO_PLAYERS),
    insert(say.COUNT_NOW, COUNTS, [END, "|avslutt"], index=ZEROS),
    insert(say.UNLOGGED, COUNTS, [], index={"B2": 9}),
    insert(say.UNASSIGNED, COUNTS, ["||som|e"]),
    retype(say.UNASSIGNED, "||som|e", CARD),
    set_up(say.NO_FOCUS, "player__2__focus", None, "su"),
    Advice(say.NO_PLAYERS, game(**NO_PLAYERS), game()),
]


def says(words, texts):
    pattern = ".+".join(map(re.escape, re.split(r"\{\w+\}", words.strip())))
    return any(re.match(pattern, str(text)) for text in texts)


def computed(contents):
    return Shown(*any_program([uncomputed(contents, FILE)], "out"))


def warning():
    """The guide of the game that was last computed, if it is in red."""
    return motor(Path("out", FILE))["warning"][0]


def kontroll(shown):
    return [row[12] for row in shown.sheets["Logg"][1:] if row[12]]


def everything(shown):
    return [cell for rows in shown.sheets.values() for row in rows for cell in row]


@pytest.mark.slow
@pytest.mark.parametrize("advice", ADVICE, ids=range(len(ADVICE)))
def test_following_the_advice_clears_the_warning(advice):
    assert says(advice.words, everything(computed(advice.before)))
    assert not says(advice.words, everything(computed(advice.after)))
    assert (warning(), ReplayedGame(advice.after).problems) == ("", ())


# Advice about the cells themselves is followed in the file, by the addresses that it names.


def copy_as_told(book, guide):
    source = re.search(r"opier (?:den tomme )?ruten (\w+)", guide)[1]
    target = next(cell for cell in re.findall(r"\b[A-E]\d+\b", guide) if cell != source)
    book["Behovsindeks"][target] = book["Behovsindeks"][source].value


def in_index(cell, value):
    return lambda book: book["Behovsindeks"].__setitem__(cell, value)


def move_countries(book):
    book["Behovsindeks"]["C2"] = 3
    book["Oppsett"]["A5"], book["Oppsett"]["A6"] = "Sudan", "Somalia"


def clear_formulas(book):
    for cell in book["Logg"][2][9:]:
        cell.value = None


def copy_formulas(book, guide):
    log = book["Logg"]
    for cell, other in zip(log[int(guide.split()[1])][9:], log[9][9:], strict=True):
        cell.value = other.value


def crowd_out(book):
    book["Oppsett"].merged_cells.ranges.clear()
    book["Oppsett"].insert_rows(find(book["Oppsett"], "Alf"), 5)


IN_THE_FILE = [
    (say.ODD_CELL, in_index("C3", "ni"), copy_as_told),
    (say.ODD_CELL, in_index("A3", "Norge"), copy_as_told),
    (say.ODD_CELL, in_index("C3", None), copy_as_told),
    (say.OVERTYPED, in_index("B2", 9), copy_as_told),
    (say.MOVED, move_countries, copy_as_told),
    (shared_motor.BARE, clear_formulas, copy_formulas),
    (
        shared_motor.BEYOND,
        lambda book: type_row(book, 40, country="sud", category="h"),
        lambda book, _: book["Logg"].move_range("B40:H40", rows=-37),
    ),
    (
        shared_motor.CROWDED,
        crowd_out,
        lambda book, _: book["Oppsett"].delete_rows(find(book["Oppsett"], "Trine") + 1, 5),
    ),
]


@pytest.mark.slow
@pytest.mark.parametrize("words, spoil, follow", IN_THE_FILE, ids=range(len(IN_THE_FILE)))
def test_following_advice_about_cells_clears_the_warning(words, spoil, follow):
    uncomputed(game(CARD), FILE)
    with editing(whole=True) as book:
        spoil(book)
    guide = Shown(*gnumeric([FILE], "out")).guide
    assert says(words, [guide]), guide
    follow(book, guide)
    book.save(FILE)
    assert Shown(*gnumeric([FILE], "out")).guide == say.PLAY_ON


def test_no_advice_is_left_unfollowed():
    tells_only = (
        "PHASE_NEAR PHASE_DUE UNKNOWN FINE TURNS_NEAR NOBODY END_PHASE END_PHASE_DEBTS THE_END GAME_OVER "
        "BY_HAND ROLLED PLAY_ON LEADER WINNER UNSURE NOT_COUNTED OTHER_READING SHEET RESTORE DICE DICE_LABEL LABELS "
        "RULES_TITLE "
        "OK UNDONE NOTE MISSING ABOUT_RULES GUESS GUESS_FOOTNOTE FAULT_WORDS THE_END_IN_DEBT DEBTORS_OUT DEBTS_STAND"
    )
    advice = {*say.FAULTS.values(), *(words for _, words in say.MISSING.values())}
    for module in (say, setup, setupsheet, shared_motor):
        for name, value in vars(module).items():
            if name.isupper() and name[0] != "_" and name not in tells_only.split() and isinstance(value, str):
                advice.add(in_norwegian(value))
    assert advice == {case[0] for case in [*ADVICE, *IN_THE_FILE]}


@pytest.mark.slow
@pytest.mark.parametrize(
    "cause, rows, cells",
    [
        (Cause.COUNTRY, ["tri||ind|e", "tri||ind|h"], {}),
        (Cause.CERTIFICATES, [CARD], {"rule__certificates": 20}),
        (Cause.CARDS, [CARD], {"rule__cards_per_category": 1}),
    ],
)
def test_the_end_phase_is_warned_of_in_time_to_repay(cause, rows, cells):
    assert computed(game(LOAN, *rows[:-1], **cells))["Logg", "O1"] == "Spillet pågår"
    shown = computed(game(LOAN, *rows, **cells))
    assert (shown["Logg", "O1"], says(say.NEAR[cause], [shown.guide])) == ("Snart sluttfase", True)
    assert kontroll(shown)[-1].startswith("Obs: Snart begynner sluttfasen!")
    assert ReplayedGame(game(LOAN, *rows, "alf|n|||5000", END, **cells)).replay.accounts["Alf"].debt == 0


@pytest.mark.slow
def test_rows_talk():
    assert kontroll(computed(game(CARD, LOAN, "alf|l|||2000", "tri|l|||101", END, "tri||som"))) == [
        "OK – Trine får 5 for ernæring i Somalia",
        "OK – Alf skylder nå 5000 dollar",
        "OK – Alf skylder nå 7000 dollar",
        "OK – Trine skylder nå 101 dollar",
        "OK – SLUTTFASE! Lånene øker til: Trine 152, Alf 10500",
        "Skriv også kategorien: e, h, i eller u.",
    ]
    assert warning() == "", "a row that is being typed is no cause for alarm"


SLIPS = {
    "alf|betal|||500": say.FAULTS[Fault.ACTION],
    "alf|Betale tilbake|||500": say.FAULTS[Fault.ACTION],
    "alf|låner|||2000": say.FAULTS[Fault.ACTION],
    "alf|konkurs": say.FAULTS[Fault.ACTION],
    "alf|hjemmme": say.FAULTS[Fault.ACTION],
    "alf|s": say.FAULTS[Fault.ACTION],
    "alf|n|||alt": "Alf skylder 5000. Skriv 5000 for å betale alt.",
    "tri|n|||alt": say.FAULTS[Fault.VALUE],
    "alf|l|||5.000": say.FAULTS[Fault.VALUE],
    "alf|n|||1,500": "Alf skylder 5000. Skriv 5000 for å betale alt.",
    "alf|l|||1.5": say.FAULTS[Fault.VALUE],
    "alf|l|||a.bcd": say.FAULTS[Fault.VALUE],
    "alf||som|mat": "Mener du Ernæring? Skriv det under Kategori.",
    "alf||som|Skole": "Mener du Utdanning? Skriv det under Kategori.",
    "alf||kongo|e": "Mener du DR Kongo? Skriv det under Land.",
    "alf||afrika|e": "Mener du Sør-Afrika? Skriv det under Land.",
    "alf||peru|mat": say.FAULTS[Fault.COUNTRY],
    END: "OK – SLUTTFASE! Lånene øker til: Alf 7500",
    "alf|n|||ALT": "Alf skylder 7500. Skriv 7500 for å betale alt.",
    "tri|hjemme": "OK – SLUTT! Ute fordi lånet ikke ble betalt: Alf 7500.",
    "alf|n|||7500": "Betalt i tide? Angre linje 21, og skriv den på nytt nederst.",
}


@pytest.mark.slow
def test_kontroll_says_just_what_to_type_and_the_slip_still_does_not_count():
    contents = game(LOAN, *SLIPS, country__3__name="DR Kongo", country__5__name="Sør-Afrika")
    assert [line.nr for line in ReplayedGame(contents).lines if line.counts] == [1, 19, 21]
    assert kontroll(computed(contents))[1:] == list(SLIPS.values())


@pytest.mark.slow
def test_a_name_that_begins_another_gets_a_note_and_still_counts():
    names = {"player__3__name": "Olav", "player__4__name": "ola", "country__4__name": "Somaliland"}
    contents = game("ola||somali|e", "ola||india|e", **names, country__5__name="Indiana", dice=1)
    assert {row[0]: row[5] for row in computed(contents).sheets["Oppsett"] if row[5].startswith("Obs")} == {
        "ola": "Obs: Skriver du ola i Logg, kan det bli til Olav. Velg fra listen.",
        "India": "Obs: Skriver du India i Logg, kan det bli til Indiana. Velg fra listen.",
    }
    model = ReplayedGame(contents)
    assert (model.findings.problems, model.replay.accounts["ola"].certificates) == ([], 1)


@pytest.mark.slow
def test_the_rulebooks_way_reaches_its_winner_with_the_sheet_as_the_only_guide():
    """The rulebook's example: Rikke has most certificates, but Ronny's Sudan is lowest."""
    counts = {"Rikke": 20, "Alf": 18, "Ronny": 15, "Mektor": 9}
    shutil.copy(TEMPLATE, FILE)
    rows = iter(range(2, 99))

    def look(*entries):
        for player, action, value in entries:
            type_row(book, next(rows), player=player, action=action, value=value)
        book.save(FILE)
        return Shown(*gnumeric([FILE], "out"))

    with editing(whole=True) as book:
        index, first_seat = book["Behovsindeks"], find(book["Oppsett"], "Spiller") + 1
        for row, seat in enumerate(zip(counts, ("bol", "som", "sud", "tan"), strict=True), first_seat):
            book["Oppsett"].cell(row, 1).value, book["Oppsett"].cell(row, 2).value = seat
        for cell in (cell for row in index["B2:E23"] for cell in row):
            cell.value = 7
    shown = look(("alf", "lån", 4000))
    assert shown.guide == say.BY_HAND
    assert [shown["Behovsindeks", cell] for cell in ("I7", "J7", "J13", "K14")] == ["?", "?", "? + 10", 4000]
    for cell in index[21][1:5]:
        cell.value = 0
    shown = look()
    assert shown["Behovsindeks", "I1"] == "Tid for sluttfase"
    assert shown.guide == "Sudan trenger ikke mer hjelp. Skriv Sluttfase under Handling i Logg."
    shown = look((None, "Sluttfase", None))
    assert (shown.guide, shown["Logg", "M3"]) == (say.GO_HOME, "OK – SLUTTFASE! Lånene øker til: Alf 6000")
    shown = look(("alf", "Nedbetaling", 6000), *((name, "Hjemme", None) for name in counts))
    assert shown.guide == say.COUNT_NOW.format(to_count="Rikke, Alf, Ronny, Mektor")
    assert [shown["Stilling", cell] for cell in ("A9", "B9", "D2", "H2")] == [say.UNSURE, say.NOT_COUNTED, "?", ""]
    shown = look(*((name, "Opptelling", count) for name, count in counts.items()))
    assert [shown["Stilling", cell] for cell in ("A9", "B9", "A2", "D2")] == ["Vinner", "Ronny", "Ronny", 25]
    assert shown.guide == say.GAME_OVER

    state = Game.open().sync().state
    assert (state.winners, state.problems, state.ratings["Sudan"]["utdanning"]) == (("Ronny",), (), 0)


def test_the_terminal_keeps_the_loans_of_a_game_that_was_typed_into_the_index(cli):
    unrated = {f"country__3__{key}": None for key in ("ernaering", "helse", "infrastruktur", "utdanning")}
    uncomputed(game(LOAN, END, index=ZEROS, **unrated), FILE)
    cli("sync")
    state = Game.open().state()
    assert (state.players["Alf"].debt, state.average("India"), state.problems) == (7500, 0, ())


def test_the_panel_ends_beside_the_last_entry_however_long_the_log_is():
    names = {f"country__{slot}__name": f"Land {slot}" for slot in range(4, 23)}
    for entries, top in ((23, 2), (250, 229)):
        FILE.write_bytes(written(game(*["alf|tildel|||0"] * entries, dice=1, **names).laid_out("test")))
        log = values(FILE)["Logg"]
        assert [log.cell(row, 15).value for row in (top, top + 1, top + 22)] == ["Land", "Somalia", "Land 22"]
        assert (log.cell(top + 1, 22).value, log["O1"].value) == ("Trine", "Spillet pågår")
        assert log.sheet_view.pane.topLeftCell == f"A{top}"


@pytest.mark.slow
def test_set_up_and_cards_take_few_keys_in_a_real_window():
    shutil.copy(TEMPLATE, FILE)
    players = ["Rikke<Tab>bo<Tab>o<Tab>x", "Alf<Tab>so<Tab>d", "Ronny<Tab>su<Tab>t", "Mektor<Tab>ta<Tab>o"]
    to_players, to_log = "<ctrl+Down>" * 2 + "<Down><Left>", "<ctrl+Prior>" * 2
    with window(FILE, bokmaal=True) as office:
        office.fill_screen()
        keys = office.press("7<Return><Down>" + to_players + "<Return>".join(players) + "<Return>" + to_log)
        assert office.reads("Stilling", "G5", "Tanzania")
        assert office.reads("Logg", "P1", say.ROLLED)
        assert keys < 60
        for player, country in [("rik", "som"), ("alf", "mali"), ("ron", "ug")] * 11:
            assert office.press(f"{player}<Tab><Tab>{country}<Tab>e<Return>") <= 12
        assert office.reads("Logg", "A34", "33")
        assert office.do("print(cells('Logg', 'M2').String)").endswith("for ernæring i Somalia")
        sheet, *corners = office.do(
            "seen = controller.getByIndex(controller.Count - 1).VisibleRange\n"
            "print(controller.ActiveSheet.Name, seen.StartRow + 1, seen.EndRow + 1, seen.EndColumn + 1)"
        ).split()
        top, bottom, right = map(int, corners)
        assert (sheet, top <= 12, bottom >= 34, right >= 23) == ("Logg", True, True, True)
        assert (office.reads("Logg", "O12", "Land"), office.reads("Logg", "O34", "Uganda")) == (True, True)
