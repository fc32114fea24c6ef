"""Two engines, one answer: LibreOffice and Gnumeric compute the formulas, and Python must agree in every cell."""

import re
from functools import cache
from itertools import product
from pathlib import Path

import pytest
from openpyxl import load_workbook
from openpyxl.formula.translate import Translator

from bistand_sheet import Game
from bistand_sheet.fbi.model import Fbi
from bistand_sheet.game.model import Bistand
from bistand_sheet.rules.entries import Action, Fault
from bistand_sheet.rules.replay import Cause, Phase, Replay, Status
from bistand_sheet.spreadsheet import typed_cells
from bistand_sheet.spreadsheet.setupsheet import DICE
from bistand_sheet.workbook.layout import INDEX_FIELDS, SETUP
from bistand_sheet.workbook.replayed import ReplayedGame
from tests import random_games
from tests.programs import Shown, any_program, each_program, gnumeric, uncomputed, written
from tests.random_games import typed_game
from tests.sheets import (
    FILE,
    LOG_COLUMNS,
    TEMPLATE,
    differences,
    editing,
    find,
    libreoffice,
    model_of,
    motor,
    rewrite,
    shown,
    type_cell,
    type_row,
    values,
    without_caches,
)

pytestmark = pytest.mark.full_size

SEEDS = [*range(17), 20, 25, 35, 51, 68]  # the last five have what is rare
random_game = cache(random_games.random_game)


def type_into_the_template(game, path):
    """openpyxl saves no cached values."""
    book = load_workbook(TEMPLATE)
    for row in range(SETUP.rows["country.1"], SETUP.rows["player"]):
        book["Oppsett"].cell(row, 1).value = None
    for key, value in game.cells.items():
        type_cell(book["Oppsett"][SETUP.address(game, key).split("!")[1]], value)
    for at, row in enumerate(game.rows, 2):
        for field, value in row.fields.items():
            type_cell(book["Logg"].cell(at, LOG_COLUMNS[field]), value)
    for key, value in game.overtyped.items():
        _, slot, field = key.split(".")
        type_cell(book["Behovsindeks"].cell(int(slot) + 1, INDEX_FIELDS.index(field) + 1), value)
    book.save(path)
    return path


@pytest.mark.slow
def test_the_random_games_have_every_entry_fault_and_ending():
    models = [ReplayedGame(random_game(seed)) for seed in SEEDS]
    lines = [line for model in models for line in model.lines]
    assert {line.entry.action for line in lines if line.counts} == set(Action)
    assert {line.result.fault for line in lines} == {None, *Fault}
    assert any(line.undone for line in lines)
    assert {model.replay.cause for model in models} == {None, *Cause}
    last = {ending_of(model) for model in models}
    assert {Action.HOME, Action.OUT, Action.FINISH} <= last
    assert any(model.replay.last_debtor for model in models)
    assert any(model.score.other_winners for model in models)
    assert sum(bool(model.seating.rolled) for model in models) >= 5
    for field in ("player", "action", "country", "category"):
        assert any(is_short(model, line, field) for model in models for line in model.lines if line.counts)
    assert any(model.ratings != model.replay.ratings for model in models)
    assert any(model.replay.nearing for model in models)
    assert any(model.replay.out_at_finish for model in models)
    assert any(model.replay.phase is Phase.OVER and model.replay.debtors for model in models)


def ending_of(model):
    """The kind of entry that ended the game, if any did."""
    replay = Replay(model.setup)
    for line in (line for line in model.lines if line.counts):
        replay.enter(line.entry)
        if replay.phase is Phase.OVER:
            return line.entry.action


def is_short(model, line, field):
    return 0 < len(typed_cells.key(line.fields.get(field))) < len(model.meanings(line.fields)[field] or "")


def disagreements(paths, *programs, format=Bistand):
    pairs = [pair for program in programs for pair in zip(paths, program(paths, program.__name__), strict=True)]
    found = [(out.parent.name, *cell) for typed, out in pairs for cell in differences(format, typed, out)]
    if format is Bistand:
        found += [(out.parent.name, out.name, *each) for typed, out in pairs for each in in_the_motor(typed, out)]
    return found[:10]


def in_the_motor(typed, computed):
    """The figures that differ behind the sheets. An index with typed ratings has no cached values to compare."""
    model, theirs = model_of(Bistand, typed), motor(computed)
    ours = {}
    for line in model.lines:
        ours["paid", line.at] = line.result.certificates
        ours["after", line.at] = line.result.after
    for name, slot in model.country_slots.items():
        ours |= {(f"shown_{key}", slot - 1): rating for key, rating in model.ratings[name].items()}
    for name, slot in model.player_slots.items():
        player = model.score.players[name]
        ours["tally", slot - 1], ours["debt", slot - 1] = player.certificates, player.debt
        ours["points", slot - 1] = player.points if player.place else None
        ours["last_status", slot - 1] = list(Status).index(player.status) + 1
    ours["leaders", 0] = ", ".join(model.score.winners)
    ours["other_winners", 0] = ", ".join(model.score.other_winners or model.score.winners)
    for last in model.lines[-1:]:
        ours["near", last.at] = bool(model.replay.nearing)
        ours["ending", last.at] = model.replay.cause is not None
        ours["over", last.at] = model.replay.phase is Phase.OVER
    return [(name, at, value) for (name, at), value in ours.items() if shown(value) != theirs[name][at]]


# Every kind of entry, every payout and every fault, with the fault's name after the row that has it.
WHOLE_GAME = """
    tri||som|e  tri||som|e  alf||som|h  alf||ind|u  alf||som|e:NO_CARDS  |sett|ind|h|0  alf||ind|h:NO_NEED
    |juster|sud|i|-2  |juster|sud|i|99:TOO_HIGH  tri||sud|i||x  |hei:ACTION  per||som|u:PLAYER  tri||s|u:COUNTRY
    tri||som|mat:CATEGORY  tri||peru|h:UNRATED  alf|tildel|||4  alf|tildel|||-99:NOT_HELD  tri|opptelling|||40
    tri|tildel|||-39:BOX_FULL  alf|lån|||mye:VALUE  alf|lån|||5001  alf|lån|||100:STEP  alf|lån|||19000:CEILING
    tri|hjemme:EARLY_HOME  |sluttfase  |sluttfase:BEGUN  tri|lån|||2000:LATE_LOAN  alf|hjemme:IN_DEBT
    alf|nedbetaling|||9000:OVERPAID  alf|nedbetaling|||7000  rikke|ute  rikke||som|u:OUT  tri|hjemme
    tri||som|u:HOME  |avslutt  alf||som|u:OVER
"""
PLANTED = {  # a formula of Motor, the same with an error, and a cell that then differs
    "pays by the rating after": (rb"LOOKUP\((\w+),", rb"LOOKUP(\1-1,", ("Logg", "L2")),
    "rounds the surcharge down": (rb"\+99\)/100", rb")/100", ("Stilling", "E4")),
}


def whole_game():
    rows = [row.partition(":")[0] for row in WHOLE_GAME.split()]
    players = {"player__3__name": "Rikke", "player__4__name": "Ronny", "player__4__focus": "India"}
    return typed_game(*rows, **players, country__4__name="Peru", rule__cards_per_category=2)


def test_the_whole_game_has_every_entry_payout_and_fault():
    lines = ReplayedGame(whole_game()).lines
    faults = [line.result.fault.name if line.result.fault else "" for line in lines]
    assert faults == [row.partition(":")[2] for row in WHOLE_GAME.split()]
    assert set(faults) == {"", *Fault.__members__}
    assert {line.entry.action for line in lines if line.counts} == set(Action)
    assert {line.result.certificates for line in lines if line.entry.action is Action.PLAY} == {0, 1, 2, 3, 5}


def test_the_engines_agree_on_a_whole_game():
    assert disagreements([uncomputed(whole_game(), FILE)], any_program) == []


@pytest.mark.parametrize("program", [gnumeric, libreoffice])
@pytest.mark.parametrize(
    "rule, winner, told, count_counts",
    [
        (None, "Alf", "Ute fordi lånet ikke ble betalt: Trine 20000.", False),
        ("står", "Trine", "Lån som ikke ble betalt: Trine 20000.", True),
    ],
)
@pytest.mark.slow
def test_a_debt_at_the_finish(program, rule, winner, told, count_counts):
    rows = ["tri|lån|||20000", "alf|lån|||500", "tri||som|e", "alf|nedbetaling|||500", "|avslutt", "tri|o|||7"]
    game = typed_game(*rows, rule__debt_at_finish=rule)
    assert disagreements([uncomputed(game, FILE)], program) == []
    sheet = Shown(Path(program.__name__, FILE))
    assert [sheet["Stilling", "B9"], sheet["Stilling", "A11"]] == [winner, told]
    assert sheet["Logg", "M6"] == f"OK – SLUTT! {told}"
    assert sheet["Logg", "M7"].startswith("OK") is count_counts


@pytest.mark.slow
@each_program
def test_the_advice_is_computed_on_opening_though_the_numbers_are_cached(game, program):
    game.play("Somalia", "ernaering", "Trine")
    assert [values(FILE)["Logg"][cell].value for cell in ("L2", "M2", "P1")] == [5, None, None]
    sheet = Shown(*program([FILE], "out"))
    assert sheet["Logg", "M2"] == "OK – Trine får 5 for ernæring i Somalia"
    assert sheet.guide.startswith("Skriv spiller")


def colours_that_hold(book, path):
    """Each colour rule that holds in each cell near the top of its range, by copying it into a cell of its own."""
    rules = []
    for sheet in book:
        row = 0
        for ruled in sheet.conditional_formatting:
            (area,) = ruled.sqref.ranges
            cells = [sheet.cell(*place) for place in area.cells if place[0] < area.min_row + 4]
            for rule, cell in product(ruled.rules, cells):
                formula = Translator(f"={rule.formula[0]}", cells[0].coordinate).translate_formula(cell.coordinate)
                formula = formula.replace("ROW()", str(cell.row)).replace("COLUMN()", str(cell.column))
                row += 1
                sheet[f"AZ{row}"] = f"=IF({formula[1:]},1,0)"
                rules.append((sheet.title, f"AZ{row}", cell.coordinate, rule.formula[0]))
    book.save(path)
    computed = Shown(*any_program([path], "out"))
    return {rule for rule in rules if computed[rule[:2]] == 1}


@pytest.mark.parametrize("file", ["behovsindeks.xlsx", "fbi.xlsx"])
@pytest.mark.slow
def test_no_colour_turns_on_where_only_cached_values_are_shown(game, cli, file):
    """As in Protected View, where Motor is empty."""
    game.play("Afghanistan", "ernaering", "Trine")
    cli("fbi new --player Alf --player Rikke")
    cli("fbi solve Rikke 7")
    protected = colours_that_hold(load_workbook(file, data_only=True), "protected.xlsx")
    assert protected
    assert protected <= colours_that_hold(load_workbook(file), "editable.xlsx")


@pytest.mark.parametrize("error", PLANTED)
@pytest.mark.parametrize("program", [any_program, libreoffice])
@pytest.mark.slow
def test_a_planted_wrong_formula_is_found(program, error):
    right, wrong, cell = PLANTED[error]
    data = uncomputed(whole_game(), FILE).read_bytes()
    FILE.write_bytes(rewrite(data, lambda _, xml: re.sub(right, wrong, xml)))
    assert cell in [found[1:3] for found in differences(Bistand, FILE, *program([FILE], "out"))]


@pytest.mark.slow
@pytest.mark.parametrize("seeds", [SEEDS[:10], SEEDS[10:]], ids=["first", "second"])
def test_both_programs_agree_on_random_games(seeds):
    paths = [uncomputed(random_game(seed), f"game{seed}.xlsx") for seed in seeds]
    assert disagreements(paths, libreoffice, gnumeric) == []


@pytest.mark.slow
@each_program
def test_a_game_typed_into_the_template_with_dice_and_short_names(program):
    rows = ["tri||som|e", "a|l|||5000", "sæ||su|h", "sae||su|h", "s||in|u", "|sl", "a|n|||7500", "tri||ind"]
    game = typed_game(*rows, dice=7, country__2__helse=None, player__3__name="Sæbø", player__4__name="Saebø")
    assert [line.entry.player for line in ReplayedGame(game).lines][:5] == ["Trine", "Alf", "Sæbø", "Saebø", "s"]
    assert disagreements([type_into_the_template(game, "typed.xlsx")], program) == []


@pytest.mark.slow
def test_both_programs_roll_as_python_does_for_every_slot():
    countries = {f"country__{slot}__name": f"Land {slot}" for slot in range(4, 61)}
    games = [typed_game(**countries, **{DICE: number}) for number in (0, 44_487, 999_999_999)]
    paths = [uncomputed(game, f"dice{at}.xlsx") for at, game in enumerate(games)]
    assert disagreements(paths, libreoffice, gnumeric) == []


@pytest.mark.slow
def test_gnumeric_agrees_on_fbi(cli):
    for line in (
        "new --player Alf --player Rikke",
        "solve Rikke 7",
        "solve Alf 20",
        "hand Alf 9",
        "hand Alf 3 4",
        "hand Rikke 2",
    ):
        cli(f"fbi {line}")
    with editing("fbi.xlsx", whole=True) as book:
        book["Logg"]["B7"], book["Logg"]["B8"], book["Logg"]["D8"] = "Alf", "Ukjent", 3
        book["Oppsett"].cell(find(book["Oppsett"], "Avrunding"), 2, "opp")
    assert disagreements(["fbi.xlsx"], gnumeric, format=Fbi) == []


@pytest.mark.slow
def test_every_cached_value_in_the_file_is_libreoffices():
    files = [TEMPLATE.read_bytes(), *(written(random_game(seed).laid_out("test")) for seed in (100, 101))]
    for number, data in enumerate(files):
        Path(f"cached{number}.xlsx").write_bytes(data)
        Path(f"bare{number}.xlsx").write_bytes(without_caches(data))
    assert values("bare0.xlsx")["Behovsindeks"]["A2"].value is None
    for number, computed in enumerate(libreoffice(sorted(Path().glob("bare*")), "out")):
        ours, theirs = values(f"cached{number}.xlsx"), values(computed)
        for sheet in Bistand.SHEETS:
            cached = {place: cell.value for place, cell in ours[sheet]._cells.items() if cell.value is not None}
            assert cached == {place: shown(theirs[sheet].cell(*place).value) for place in cached}, (number, sheet)


@pytest.mark.slow
def test_the_sheet_finds_a_set_up_whose_rows_were_inserted_and_deleted(game):
    with editing(whole=True) as book:
        sheet = book["Oppsett"]
        sheet.merged_cells.ranges.clear()
        sheet.cell(find(sheet, "Sertifikater"), 2, 4)
        sheet.delete_rows(find(sheet, "Angola"), 3)
        sheet.insert_rows(find(sheet, "Trine"))
        type_row(book, 2, player="Trine", country="Somalia", category="Ernæring")
    (computed,) = libreoffice([FILE], "out")
    assert [row for row in differences(Bistand, FILE, computed) if row[1] != "Oppsett"] == []
    assert values(computed)["Logg"]["L2"].value == game.state().players["Trine"].certificates == 4


@pytest.mark.slow
@each_program
def test_a_rating_whose_country_has_moved_is_a_problem_in_the_sheet_too(game, program):
    with editing(whole=True) as book:
        book["Behovsindeks"]["B20"] = 11
        book["Oppsett"].merged_cells.ranges.clear()
        book["Oppsett"].delete_rows(find(book["Oppsett"], "Afghanistan"))
    (computed,) = program([FILE], "out")
    assert [row for row in differences(Bistand, FILE, computed) if row[1] != "Oppsett"] == []
    assert "flyttet" in Shown(computed).guide
    Game.open().sync()
    FILE.write_bytes(without_caches(FILE.read_bytes()))
    assert disagreements([FILE], program) == []
