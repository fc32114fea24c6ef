"""Reading back what people type into the workbook."""

import shutil
from datetime import date

import pytest

from bistand_sheet import Game
from bistand_sheet.workbook.book import BISTAND_BOOK
from tests.sheets import FILE, TEMPLATE, differences, editing, find, libreoffice, quick_load, type_row, values


def problems(cli):
    return {problem["cell"]: problem["message"] for problem in cli("check --json", 1).data["problems"]}


def test_typed_rows_count_as_strictly_as_the_formulas_and_block_nothing(game, cli):
    with editing() as book:
        type_row(book, 2, player=" trine ", country="BRASIL", category="infrastruktur")
        type_row(book, 4, player="Trine", country="Bra", category="Helse")
        type_row(book, 5, player="Petter", action="lån", value="2 000", note="til fly")
        type_row(book, 6, country="Mali", category="Helse", undone="ja")
        type_row(book, 7, player="Petter", action="Tildel", value=1.5)
    assert list(problems(cli)) == ["Logg!D4", "Logg!F7"]
    reply = cli("play Brasil infrastruktur Petter --json")
    assert (reply.data["entry"], reply.data["before"], reply.data["debt"], reply.data["transfers"]) == (6, 8, 2000, [])
    assert "Logg!D4" in reply.err
    assert "`bistand-sheet undo 2`" in reply.err
    assert "Rad 4 i Logg" in values(FILE)["Behovsindeks"]["I19"].value
    assert cli("fix 2 --country Brasil").out.startswith("Trine gets 1 certificate")


def test_edits_that_change_payouts_are_told_until_a_change_has_said_so(game, cli):
    for player in ("Petter", "Trine", "Petter"):
        game.play("Somalia", "ernaering", player)
    with editing() as book:
        book["Logg"].delete_rows(2)
    for reply in (cli("show").err, cli("score").err, cli("award Trine 1").out):
        assert "Petter must give back 5 certificates" in reply
        assert "Trine gets 2 certificates" in reply
    assert cli("show").err == ""


def test_cutting_a_row_or_copying_one_changes_no_payout(game):
    game.play("Mali", "helse", "Trine")
    game.play("Nepal", "helse", "Petter")
    with editing() as book:
        book["Logg"].move_range("B2:H2", rows=5)
        for cell in book["Logg"][3][1:9]:
            book["Logg"].cell(9, cell.column, cell.value)
    assert game.state().unsettled == {}
    assert [entry.undone for entry in game.undo(3).state.log] == [False, False, True]


def test_a_rating_typed_over_the_index_is_taken_over(game, cli):
    with editing() as book:
        book["Behovsindeks"]["B20"], book["Behovsindeks"]["C20"] = 9, 7  # Somalia was 12 and 7
    assert cli("show --json").data["countries"]["Somalia"]["average"] == 8
    reply = cli("play Somalia ernaering Petter --json")
    assert (reply.data["entry"], reply.data["certificates"]) == (2, 3)
    assert "paid no certificates" in reply.err
    index = quick_load(FILE.read_bytes())["Behovsindeks"]
    assert index["B20"].value == index["C20"].value == index["D20"].value


def test_undo_means_the_last_move_and_not_a_rating_that_it_takes_over(game):
    game.play("Mali", "helse")
    with editing() as book:
        book["Behovsindeks"]["B20"] = 9
    assert [(entry.action, entry.undone) for entry in game.undo().state.log] == [("Bistand", True), ("Sett", False)]


def test_what_cannot_be_used_in_the_index_is_named_and_kept(game, cli):
    with editing() as book:
        book["Behovsindeks"]["B20"], book["Behovsindeks"]["A2"] = "ni", "Norge"
    cli("sync")
    assert list(problems(cli)) == ["Behovsindeks!A2", "Behovsindeks!B20"]
    assert game.state().ratings["Somalia"]["ernaering"] == 12


def test_a_rating_under_another_countrys_name_is_not_taken_over(game, cli):
    with editing(whole=True) as book:
        book["Behovsindeks"]["A2"], book["Behovsindeks"]["B2"] = "Somalia", 12  # in Afghanistan's row
    assert differences(BISTAND_BOOK, FILE, *libreoffice([FILE], "out")) == []
    assert game.sync().state.log == ()
    assert list(problems(cli)) == ["Behovsindeks!A2", "Behovsindeks!B2"]


def test_set_up_cells_that_cannot_be_used_are_named_and_never_zero(game, cli):
    with editing() as book:
        sheet = book["Oppsett"]
        mali, trine, ceiling = (find(sheet, name) for name in ("Mali", "Trine", "loan_ceiling"))
        sheet.cell(mali, 3, "fem")
        sheet.cell(mali + 1, 1, "MALI")
        sheet.cell(trine, 2, "Atlantis")
        sheet.cell(ceiling, 2, "mye")
    assert set(problems(cli)) == {f"Oppsett!{c}" for c in (f"C{mali}", f"A{mali + 1}", f"B{trine}", f"B{ceiling}")}
    state = game.roll().state
    assert (state.ratings["Mali"]["helse"], state.average("Mali"), state.rules.loan_ceiling) == (None, None, 20_000)
    game.sync()
    assert "helt tall" in values(FILE)["Oppsett"].cell(mali, 6).value


def test_own_cells_below_the_set_up_survive_deleted_rows(game):
    with editing() as book:
        sheet = book["Oppsett"]
        sheet.merged_cells.ranges.clear()
        sheet.cell(find(sheet, "start_cash") + 2, 1, "husk kaffe")
        sheet.delete_rows(find(sheet, "Angola"), 5)
    assert len(game.sync().state.ratings) == 17
    sheet = values(FILE)["Oppsett"]
    assert find(sheet, "husk kaffe") == find(sheet, "start_cash") + 2


def test_a_typed_formula_counts_by_its_result(game):
    with editing(whole=True) as book:
        type_row(book, 2, player="Trine", action="Lån")
        book["Logg"]["F2"], book["Behovsindeks"]["B20"] = "=2000+500", "=12-1"
    shutil.copy(*libreoffice([FILE], "out"), FILE)
    state = game.sync().state
    assert (state.players["Trine"].debt, state.ratings["Somalia"]["ernaering"]) == (2500, 11)


@pytest.mark.parametrize("value", [date(2026, 2, 1), True, "=A1", "\u009b2J"])
def test_any_kind_of_value_in_a_typed_cell_is_a_problem_and_no_crash(game, cli, value):
    with editing() as book:
        book["Logg"]["D2"] = value
    assert "\u009b" not in cli("sync").err
    assert list(problems(cli)) == ["Logg!D2"]


def test_the_template_is_a_game_for_the_terminal_too(cli):
    shutil.copy(TEMPLATE, FILE)
    with editing() as book:
        book["Behovsindeks"]["B2"] = 12
    assert cli("play Afghanistan ernaering --json").data["certificates"] == 5
    assert Game.open().state().start_ratings["Afghanistan"]["ernaering"] == 12
    assert values(FILE)["Behovsindeks"]["B2"].value == 11
