"""A stored game is the same after a write gives it today's format and look, and the user's cells make way for ours."""

import re
import shutil
from pathlib import Path

import pytest
from openpyxl.comments import Comment
from openpyxl.workbook.defined_name import DefinedName

from bistand_sheet import Game
from bistand_sheet.rules.setup import SETTINGS
from bistand_sheet.workbook.layout import SETUP
from tests.conftest import ROOT
from tests.sheets import FILE, editing, find, libreoffice, quick_load, type_row, values

pytestmark = pytest.mark.full_size


@pytest.fixture
def old_game():
    """A released workbook, and the first free row of its log."""
    shutil.copy(ROOT / "tests" / "stored" / "format-1" / "own-cells.xlsx", FILE)
    game = Game.open()
    return game, len(game.state().log) + 2


@pytest.mark.slow
def test_a_row_that_would_start_to_count_is_marked_also_in_a_stale_window(old_game, cli):
    game, row = old_game
    with editing() as book:
        type_row(book, row, country="som", category="Helse")
        type_row(book, row + 1, country="ma", category="Helse")
        type_row(book, row + 2, country="Mali", category="Helse", undone=0)
        book["Oppsett"].cell(find(book["Oppsett"], "bonus_among"), 2, "satsing")
    window, before = FILE.read_bytes(), game.state()
    assert (before.rules.bonus_among, [entry.certificates for entry in before.log[-3:]]) == ("all", [0, 0, 0])
    cli("sync")
    assert [values(FILE)["Logg"].cell(at, 7).value for at in range(row, row + 3)] == ["x", None, "x"]
    game.play("Nepal", "helse")
    game.undo()
    for _ in ("as written", "from the window"):
        after = game.sync(put_back=True).state
        assert (after.ratings, after.players, after.rules) == (before.ratings, before.players, before.rules)
        FILE.write_bytes(window)


@pytest.mark.slow
def test_own_cells_move_with_the_formulas_that_point_at_them(old_game, cli):
    with editing() as book:
        log, mine = book["Logg"], book["Mitt"]
        log["Q40"], log["R40"], log["Q40"].comment = 5, '=Q40*2+SUM($Q$40:Q41,F2)&"Q40"', Comment("husk", "Alf")
        log.merge_cells("Y42:Z42")
        mine["C1"] = "=Logg!Q40+Q40"
        book.defined_names["Mitt_tall"] = DefinedName("Mitt_tall", attr_text="Logg!$Q$40")
        book["Oppsett"]["H9"] = "ved siden av"
    cli("play Mali helse")
    book = quick_load(FILE.read_bytes())
    log, mine = book["Logg"], book["Mitt"]
    assert (log["AA40"].value, log["AA40"].comment.text) == (5, "husk")
    assert (log["AB40"].value, mine["C1"].value) == ('=AA40*2+SUM($AA$40:AA41,F2)&"Q40"', "=Logg!AA40+Q40")
    assert "AI42:AJ42" in log.merged_cells
    assert (book.defined_names["Mitt_tall"].attr_text, book["Oppsett"]["M9"].value) == ("Logg!$AA$40", "ved siden av")
    assert cli("play Mali helse").err == ""


@pytest.mark.parametrize("format", [1, 2])
def test_the_new_house_rule_neither_reads_nor_overwrites_own_cells_below_the_rules(format, cli):
    shutil.copy(ROOT / "tests" / "stored" / f"format-{format}" / FILE, FILE)
    label = SETTINGS["debt_at_finish"].title
    with editing() as book:
        sheet = book["Oppsett"]
        row = max(cell.row for cell in sheet["A"] if cell.value) + 1
        sheet[f"A{row}"], sheet[f"B{row}"], sheet[f"C{row}"] = label, "stands", "bred"
        sheet.merge_cells(f"C{row}:D{row}")
        sheet[f"A{row + 1}"], book["Stilling"]["M1"] = f"=B{row}&$B$5", f"=Oppsett!$B${row}"
    cli("play Mali helse")
    assert Game.open().state().rules.debt_at_finish == "out"
    book = quick_load(FILE.read_bytes())
    sheet, row = book["Oppsett"], SETUP.bottom + 1
    assert [cell.value for cell in sheet[row][:3]] == [label, "stands", "bred"]
    assert f"C{row}:D{row}" in sheet.merged_cells
    assert (sheet[f"A{row + 1}"].value, book["Stilling"]["M1"].value) == (f"=B{row}&$B$5", f"=Oppsett!$B${row}")


def test_a_cell_typed_over_the_panel_is_moved_and_the_panel_is_not(game, cli):
    with editing() as book:
        book["Logg"]["O200"] = "min kolonne"
    cli("play Mali helse")
    log = quick_load(FILE.read_bytes())["Logg"]
    assert [cell.coordinate for cell in log._cells.values() if cell.column > 23 and cell.value] == ["Y200"]
    assert list(map(str, log.merged_cells)) == ["P1:W1"]


def saved_by_openpyxl(paths):
    for path in paths:
        with editing(path):
            pass


def saved_by_libreoffice(paths):
    for path, saved in zip(paths, libreoffice(paths, "out"), strict=True):
        shutil.copy(saved, path)


def fixed_texts(path):
    """What is no formula in the sheets that hold sentences, but for what is typed in the blue cells."""
    book = quick_load(Path(path).read_bytes())
    sheets = [sheet for sheet in book if sheet.title in ("Behovsindeks", "Karriere", "Oppsett", "Hurtigindeks")]
    return {(sheet.title, cell.value) for sheet in sheets for cell in sheet._cells.values() if cell.data_type == "s"}


@pytest.mark.parametrize("format", [1, 2])
@pytest.mark.parametrize("save", [saved_by_openpyxl, saved_by_libreoffice])
@pytest.mark.slow
def test_old_sentences_give_way_to_new_ones_and_are_no_loss(format, save, cli):
    shutil.copytree(ROOT / "tests" / "stored" / f"format-{format}", ".", dirs_exist_ok=True)
    scores = {"behovsindeks.xlsx": "score --json", "fbi.xlsx": "fbi score --json"}
    before = {name: cli(line).data for name, line in scores.items()}
    save(list(scores))
    for name, line in scores.items():
        assert any("gjetning" in text for _, text in fixed_texts(name))
        said = cli(f"sync -f {name}").err
        assert not re.search("could not|typed over|have moved", said), said
        assert cli(line).data == before[name]
        todays = fixed_texts(ROOT / "templates" / name)
        assert {each for each in fixed_texts(name) if len(each[1]) > 20} == {
            each for each in todays if len(each[1]) > 20
        }
