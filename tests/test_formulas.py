"""Two engines, one answer: LibreOffice computes the formulas, and Python must agree in every cell."""

import re
from pathlib import Path

import pytest
from openpyxl import load_workbook

from bistand_sheet import Game
from bistand_sheet.rules.entries import Action, Fault
from bistand_sheet.rules.replay import Cause, Phase
from bistand_sheet.storage.store import Saved
from bistand_sheet.workbook.book import BISTAND_BOOK
from bistand_sheet.workbook.layout import INDEX_FIELDS, SETUP
from bistand_sheet.workbook.position import Position
from tests.random_games import random_game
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

SEEDS = range(60)


def type_games(seeds):
    """Type each game into a copy of the template. openpyxl saves no cached values."""
    book, paths = load_workbook(TEMPLATE), []
    for row in range(SETUP.rows["country.1"], SETUP.rows["player"]):
        book["Oppsett"].cell(row, 1).value = None
    for key in SETUP.rules:
        book["Oppsett"].cell(SETUP.rows[f"rule.{key}"], 2).value = None
    for seed in seeds:
        game = random_game(seed)
        cells = {book["Oppsett"][SETUP.address(game, key).split("!")[1]]: value for key, value in game.cells.items()}
        for at, row in enumerate(game.rows, 2):
            cells |= {book["Logg"].cell(at, LOG_COLUMNS[field]): value for field, value in row.fields.items()}
        for key, value in game.overtyped.items():
            _, slot, field = key.split(".")
            cells[book["Behovsindeks"].cell(int(slot) + 1, INDEX_FIELDS.index(field) + 1)] = value
        before = {cell: cell.value for cell in cells}
        for cell, value in cells.items():
            type_cell(cell, value)
        paths.append(Path(f"game{seed}.xlsx"))
        book.save(paths[-1])
        for cell, value in before.items():
            cell.value = value
    return paths


def test_the_random_games_have_every_entry_fault_and_ending():
    positions = [Position(random_game(seed)) for seed in SEEDS]
    lines = [line for position in positions for line in position.lines]
    assert {line.entry.action for line in lines if line.counts} == set(Action)
    assert {line.result.fault for line in lines} == {None, *Fault}
    assert any(line.undone for line in lines)
    assert {position.replay.cause for position in positions} == {None, *Cause}
    last = {line.entry.action for line in lines if line.result.new_phase is Phase.OVER}
    assert {Action.HOME, Action.OUT, Action.FINISH} <= last
    assert any(position.replay.last_debtor for position in positions)
    assert any(position.score.other_winners for position in positions)


@pytest.mark.parametrize("seeds", [SEEDS[at : at + 10] for at in SEEDS[::10]], ids=str)
def test_libreoffice_agrees_on_typed_games(seeds):
    typed = type_games(seeds)
    for before, after in zip(typed, libreoffice(typed, "out"), strict=True):
        assert differences(BISTAND_BOOK, before, after) == []


def written(seed):
    contents = random_game(seed).laid_out("test")
    return BISTAND_BOOK.render(Saved(b"", contents), contents, "kgame", [])


def test_every_cached_value_in_the_file_is_libreoffices():
    files = [TEMPLATE.read_bytes(), *map(written, range(100, 104))]
    for number, data in enumerate(files):
        Path(f"cached{number}.xlsx").write_bytes(data)
        Path(f"bare{number}.xlsx").write_bytes(without_caches(data))
    assert values("bare0.xlsx")["Behovsindeks"]["A2"].value is None
    for number, computed in enumerate(libreoffice(sorted(Path().glob("bare*")), "out")):
        ours, theirs = values(f"cached{number}.xlsx"), values(computed)
        for sheet in BISTAND_BOOK.sheets:
            for place, cell in ours[sheet]._cells.items():
                assert shown(cell.value) == shown(theirs[sheet].cell(*place).value), (number, sheet, place)


def test_a_planted_wrong_formula_is_found(game):
    game.play("Somalia", "ernaering", "Petter")
    pays_by_the_rating_after = lambda _, xml: re.sub(rb"LOOKUP\((\w+),", rb"LOOKUP(\1-1,", xml)  # noqa: E731
    FILE.write_bytes(rewrite(without_caches(FILE.read_bytes()), pays_by_the_rating_after))
    assert (FILE.name, "Logg", "L2", 5, 3) in differences(BISTAND_BOOK, FILE, *libreoffice([FILE], "out"))


def test_the_sheet_finds_a_set_up_whose_rows_were_inserted_and_deleted(game):
    with editing(whole=True) as book:
        sheet = book["Oppsett"]
        sheet.merged_cells.ranges.clear()
        sheet.cell(find(sheet, "certificates"), 2).value = 4
        sheet.delete_rows(find(sheet, "Angola"), 3)
        sheet.insert_rows(find(sheet, "Trine"))
        type_row(book, 2, player="Trine", country="Somalia", category="Ernæring")
    (computed,) = libreoffice([FILE], "out")
    assert [row for row in differences(BISTAND_BOOK, FILE, computed) if row[1] != "Oppsett"] == []
    assert values(computed)["Logg"]["L2"].value == game.state().players["Trine"].certificates == 4


def test_the_index_warns_of_what_the_formulas_do_not_reach(game):
    Path("crowded.xlsx").write_bytes(FILE.read_bytes())
    with editing(whole=True) as book:
        type_row(book, 400, country="Mali", category="Helse")
    with editing("crowded.xlsx", whole=True) as book:
        book["Oppsett"].merged_cells.ranges.clear()
        book["Oppsett"].insert_rows(find(book["Oppsett"], "Trine"), 5)
    beyond, crowded = (values(path)["Behovsindeks"]["I19"].value for path in libreoffice([FILE, "crowded.xlsx"], "out"))
    assert "nedenfor" in beyond
    assert "ikke leser" in crowded
    assert list(Game.open("crowded.xlsx").state().players) == ["Petter", "Trine"]
    game.sync()
    assert values(FILE)["Logg"]["K400"].value == 7
    assert load_workbook(FILE, read_only=True)["Logg"].max_row == 500
