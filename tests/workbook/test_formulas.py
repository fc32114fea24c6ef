"""Two engines, one answer: LibreOffice and Gnumeric compute the formulas, and Python must agree in every cell."""

import re
from functools import cache
from pathlib import Path

import pytest
from openpyxl import load_workbook

from bistand_sheet import Game
from bistand_sheet.fbi.book import FBI_BOOK
from bistand_sheet.rules.entries import Action, Fault
from bistand_sheet.rules.replay import Cause, Phase
from bistand_sheet.spreadsheet import typed_cells
from bistand_sheet.spreadsheet.setupsheet import DICE
from bistand_sheet.workbook.book import BISTAND_BOOK
from bistand_sheet.workbook.cached_values import CachedValues
from bistand_sheet.workbook.layout import INDEX_FIELDS, SETUP
from bistand_sheet.workbook.model import Model
from tests import random_games
from tests.programs import Shown, each_program, gnumeric, uncomputed, written
from tests.random_games import typed_game
from tests.sheets import (
    FILE,
    LOG_COLUMNS,
    TEMPLATE,
    differences,
    editing,
    find,
    libreoffice,
    rewrite,
    shown,
    type_cell,
    type_row,
    values,
    without_caches,
)

pytestmark = pytest.mark.full_size

SEEDS = [*range(16), 20, 25, 51, 68]  # the last four have what is rare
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
    models = [Model(random_game(seed)) for seed in SEEDS]
    lines = [line for model in models for line in model.lines]
    assert {line.entry.action for line in lines if line.counts} == set(Action)
    assert {line.result.fault for line in lines} == {None, *Fault}
    assert any(line.undone for line in lines)
    assert {model.replay.cause for model in models} == {None, *Cause}
    last = {line.entry.action for line in lines if line.result.new_phase is Phase.OVER}
    assert {Action.HOME, Action.OUT, Action.FINISH} <= last
    assert any(model.replay.last_debtor for model in models)
    assert any(model.score.other_winners for model in models)
    assert sum(bool(model.rolled) for model in models) >= 5
    for field in ("player", "action", "country", "category"):
        assert any(is_short(model, line, field) for model in models for line in model.lines if line.counts)
    all_cached = list(map(CachedValues, models))
    assert {cached.by_hand for cached in all_cached} == {cached.undecided for cached in all_cached} == {True, False}
    assert any("snart sluttfase" in check for cached in all_cached for check in cached.checks.values())


def is_short(model, line, field):
    return 0 < len(typed_cells.key(line.fields.get(field))) < len(model.meanings(line.fields)[field] or "")


def disagreements(paths, *programs, format=BISTAND_BOOK):
    pairs = [pair for program in programs for pair in zip(paths, program(paths, program.__name__), strict=True)]
    found = [(out.parent.name, *cell) for typed, out in pairs for cell in differences(format, typed, out)]
    return found[:10]


@pytest.mark.slow
@pytest.mark.parametrize("seeds", [SEEDS[:10], SEEDS[10:]], ids=["first", "second"])
def test_both_programs_agree_on_random_games(seeds):
    paths = [uncomputed(random_game(seed), f"game{seed}.xlsx") for seed in seeds]
    assert disagreements(paths, libreoffice, gnumeric) == []


@pytest.mark.parametrize("program", [pytest.param(libreoffice, marks=pytest.mark.slow), gnumeric])
def test_a_game_typed_into_the_template_with_dice_and_short_names(program):
    rows = ["tri||som|e", "a|l|||5000", "sæ||su|h", "sae||su|h", "s||in|u", "|sl", "a|n|||7500", "tri||ind"]
    game = typed_game(*rows, dice=7, country__2__helse=None, player__3__name="Sæbø", player__4__name="Saebø")
    assert [line.entry.player for line in Model(game).lines][:5] == ["Trine", "Alf", "Sæbø", "Saebø", "s"]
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
    assert disagreements(["fbi.xlsx"], gnumeric, format=FBI_BOOK) == []


@pytest.mark.slow
def test_every_cached_value_in_the_file_is_libreoffices():
    files = [TEMPLATE.read_bytes(), *(written(random_game(seed).laid_out("test")) for seed in (100, 101))]
    for number, data in enumerate(files):
        Path(f"cached{number}.xlsx").write_bytes(data)
        Path(f"bare{number}.xlsx").write_bytes(without_caches(data))
    assert values("bare0.xlsx")["Behovsindeks"]["A2"].value is None
    for number, computed in enumerate(libreoffice(sorted(Path().glob("bare*")), "out")):
        ours, theirs = values(f"cached{number}.xlsx"), values(computed)
        for sheet in BISTAND_BOOK.sheets:
            for place, cell in ours[sheet]._cells.items():
                assert shown(cell.value) == shown(theirs[sheet].cell(*place).value), (number, sheet, place)


@pytest.mark.slow
@each_program
def test_a_planted_wrong_formula_is_found(game, program):
    game.play("Somalia", "ernaering", "Petter")
    pays_by_the_rating_after = lambda _, xml: re.sub(rb"LOOKUP\((\w+),", rb"LOOKUP(\1-1,", xml)  # noqa: E731
    FILE.write_bytes(rewrite(without_caches(FILE.read_bytes()), pays_by_the_rating_after))
    assert (FILE.name, "Logg", "L2", 5, 3) in differences(BISTAND_BOOK, FILE, *program([FILE], "out"))


@pytest.mark.slow
def test_the_sheet_finds_a_set_up_whose_rows_were_inserted_and_deleted(game):
    with editing(whole=True) as book:
        sheet = book["Oppsett"]
        sheet.merged_cells.ranges.clear()
        rule = find(sheet, "Sertifikater")
        sheet.cell(rule, 1).value, sheet.cell(rule, 2).value = "certificates", 4  # its key works too
        sheet.delete_rows(find(sheet, "Angola"), 3)
        sheet.insert_rows(find(sheet, "Trine"))
        type_row(book, 2, player="Trine", country="Somalia", category="Ernæring")
    (computed,) = libreoffice([FILE], "out")
    assert [row for row in differences(BISTAND_BOOK, FILE, computed) if row[1] != "Oppsett"] == []
    assert values(computed)["Logg"]["L2"].value == game.state().players["Trine"].certificates == 4


@pytest.mark.slow
@each_program
def test_a_rating_whose_country_has_moved_is_a_problem_in_the_sheet_too(game, program):
    with editing(whole=True) as book:
        book["Behovsindeks"]["B20"] = 11
        book["Oppsett"].merged_cells.ranges.clear()
        book["Oppsett"].delete_rows(find(book["Oppsett"], "Afghanistan"))
    (computed,) = program([FILE], "out")
    assert [row for row in differences(BISTAND_BOOK, FILE, computed) if row[1] != "Oppsett"] == []
    assert "flyttet" in Shown(computed).guide
    Game.open().sync()
    FILE.write_bytes(without_caches(FILE.read_bytes()))
    assert disagreements([FILE], program) == []
