"""Reading back what people type into the workbook."""

import shutil
from datetime import date

import pytest
from openpyxl.worksheet.filters import FilterColumn, Filters

from bistand_sheet import Game
from bistand_sheet.game.model import Bistand
from bistand_sheet.workbook.dice import rolls
from bistand_sheet.workbook.replayed import ReplayedGame
from tests.random_games import typed_game
from tests.sheets import FILE, TEMPLATE, differences, editing, find, libreoffice, quick_load, type_row, values


def problems(cli):
    return {problem["cell"]: problem["message"] for problem in cli("check --json", 1).data["problems"]}


def test_typed_rows_count_as_strictly_as_the_formulas_and_block_nothing(game, cli):
    with editing() as book:
        type_row(book, 2, player=" trine ", country="BRASIL", category="infrastruktur")
        type_row(book, 4, player="Trine", country="Brazil", category="Helse")
        type_row(book, 5, player="Petter", action="lån", value="2 000", note="til fly")
        type_row(book, 6, country="Mali", category="Helse", undone="ja")
        type_row(book, 7, player="Petter", action="Tildel", value=1.5)
    assert list(problems(cli)) == ["Logg!D4", "Logg!F7"]
    reply = cli("play Brasil infrastruktur Petter --json")
    assert (reply.data["entry"], reply.data["before"], reply.data["debt"], reply.data["transfers"]) == (6, 8, 2000, [])
    assert "Logg!D4" in reply.err
    assert "`bistand-sheet undo 2`" in reply.err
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


@pytest.mark.slow
def test_a_rating_under_another_countrys_name_is_not_taken_over(game, cli):
    with editing(whole=True) as book:
        book["Behovsindeks"]["A2"], book["Behovsindeks"]["B2"] = "Somalia", 12  # in Afghanistan's row
    assert differences(Bistand, FILE, *libreoffice([FILE], "out")) == []
    assert game.sync().state.log == ()
    assert list(problems(cli)) == ["Behovsindeks!A2", "Behovsindeks!B2"]


def test_set_up_cells_that_cannot_be_used_are_named_and_never_zero(game, cli):
    with editing() as book:
        sheet = book["Oppsett"]
        mali, trine, ceiling = (find(sheet, name) for name in ("Mali", "Trine", "Lånetak"))
        sheet.cell(mali, 3, "fem")
        sheet.cell(mali + 1, 1, "MALI")
        sheet.cell(trine, 2, "Atlantis")
        sheet.cell(ceiling, 2, "mye")
    assert set(problems(cli)) == {f"Oppsett!{c}" for c in (f"C{mali}", f"A{mali + 1}", f"B{trine}", f"B{ceiling}")}
    state = game.roll().state
    assert (state.ratings["Mali"]["helse"], state.average("Mali"), state.rules.loan_ceiling) == (None, None, 20_000)


def test_own_cells_below_the_set_up_survive_deleted_rows(game):
    with editing() as book:
        sheet = book["Oppsett"]
        sheet.merged_cells.ranges.clear()
        sheet.cell(find(sheet, "Startkapital") + 2, 1, "husk kaffe")
        sheet.delete_rows(find(sheet, "Angola"), 5)
    assert len(game.sync().state.ratings) == 17
    sheet = values(FILE)["Oppsett"]
    assert find(sheet, "husk kaffe") == find(sheet, "Startkapital") + 2


@pytest.mark.slow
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


@pytest.mark.parametrize(
    "row, words",
    [
        ("tri||som|e", "Bistand Somalia ernaering Trine"),
        ("AL|l|||500", "Lån Al 500"),  # a whole name, though it also begins another
        ("alf|b|i|i", "Bistand India infrastruktur Alf"),
        ("a||s|x", "Bistand s x a"),
        ("t*|s", "? t*"),
    ],
)
def test_a_name_is_exact_or_a_start_that_fits_only_one(row, words):
    assert ReplayedGame(typed_game(row, player__3__name="Al")).lines[0].words == words


def test_a_change_writes_short_names_out_so_that_a_new_player_takes_no_old_rows(game):
    with editing() as book:
        type_row(book, 2, player="tr", action="b", country="som", category="e")
        type_row(book, 3, player="tr", country="ma", category="h")
        book["Oppsett"].cell(find(book["Oppsett"], "Trine"), 3, "o")
    state = game.player("Tr").state
    assert (state.players["Trine"].certificates, state.players["Tr"].certificates) == (5, 0)
    book = values(FILE)
    assert [[cell.value for cell in row] for row in book["Logg"]["B2:E3"]] == [
        ["Trine", "Bistand", "Somalia", "Ernæring"],
        ["Trine", None, "ma", "Helse"],
    ]
    assert book["Oppsett"].cell(find(book["Oppsett"], "Trine"), 3).value == "Oslo"


def test_lykketall_rolls_what_is_empty_and_the_first_change_stores_the_rolls(cli):
    shutil.copy(TEMPLATE, FILE)
    with editing() as book:
        ((sheet, cell),) = book.defined_names["Lykketall"].destinations
        book[sheet][cell.replace("$", "")], book["Oppsett"]["B6"] = 2026, 30
    rolled = Game.open().state().start_ratings
    assert rolled["Afghanistan"] == rolls(2026, "Afghanistan")
    assert rolled["Angola"] == rolls(2026, "Angola") | {"ernaering": 30}
    assert "87 start ratings" in cli("play Afghanistan ernaering").err
    sheet = values(FILE)["Oppsett"]
    assert (sheet["B2"].value, sheet["B5"].value, sheet["B6"].value) == (2026, rolled["Afghanistan"]["ernaering"], 30)
    assert Game.open().state().start_ratings == rolled


def test_house_rules_have_norwegian_names_and_choices(game):
    with editing() as book:
        sheet = book["Oppsett"]
        among, bonus = find(sheet, "Sammenlign"), find(sheet, "Bonus")
        assert sheet.cell(among, 2).value == "alle"
        sheet.cell(among, 2).value = "Satsing"
        sheet.cell(bonus, 2).value = 4
    rules = game.sync().state.rules
    assert (rules.bonus_among, rules.focus_bonus) == ("focus", 4)
    assert [[cell.value for cell in values(FILE)["Oppsett"][row][:2]] for row in (bonus, among)] == [
        ["Bonus", 4],
        ["Sammenlign", "satsing"],
    ]


@pytest.mark.parametrize("delete", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_a_typed_rating_is_a_problem_once_the_countries_have_moved(game, cli, delete):
    start = game.state().ratings
    with editing() as book:
        book["Behovsindeks"]["B20"] = 31
        sheet = book["Oppsett"]
        sheet.merged_cells.ranges.clear()
        (sheet.delete_rows if delete else sheet.insert_rows)(find(sheet, "Afghanistan"))
    for _ in ("before a write", "and after"):
        assert "Somalia" in problems(cli)["Behovsindeks!B20"]
        assert all(ratings == start[name] for name, ratings in game.sync().state.ratings.items())
    with editing() as book:
        book["Behovsindeks"]["B20"] = None
    assert not game.sync().state.problems
    with editing() as book:
        book["Behovsindeks"]["B20"] = 31
    assert game.state().ratings["Sudan" if delete else "Nicaragua"]["ernaering"] == 31


def test_a_typed_rating_follows_a_new_name_in_the_same_row(game):
    with editing() as book:
        book["Behovsindeks"]["B2"] = 31
        book["Oppsett"].cell(find(book["Oppsett"], "Afghanistan"), 1, "Peru")
    assert game.sync().state.ratings["Peru"]["ernaering"] == 31


@pytest.mark.parametrize("mark, undone", [(False, False), (0, False), ("USANN", False), (True, True), ("x", True)])
def test_an_unticked_box_is_no_mark(game, mark, undone):
    with editing() as book:
        type_row(book, 2, country="Mali", category="Helse", undone=mark)
    assert game.state().log[0].undone is undone


def test_a_new_row_in_a_filtered_log_is_visible_and_the_zoom_stays(game):
    with editing() as book:
        log = book["Logg"]
        log.auto_filter.ref = "A1:M301"
        log.auto_filter.filterColumn.append(FilterColumn(1, filters=Filters(filter=["Trine"])))
        for row in range(2, 302):
            log.row_dimensions[row].hidden = True
        for zoom, title in enumerate(Bistand.SHEETS, 70):
            book[title].sheet_view.zoomScale = zoom
    game.play("Mali", "helse", "Petter")
    game.play("Mali", "helse", "Petter")
    book = values(FILE)
    log = book["Logg"]
    assert (log["B2"].value, log.row_dimensions[2].hidden, log.auto_filter.ref) == ("Petter", False, "A1:M301")
    assert not log.auto_filter.filterColumn
    assert [book[title].sheet_view.zoomScale for title in Bistand.SHEETS] == [70, 71, 72, 73, 74]


def test_a_column_inserted_in_the_index_is_moved(game, cli):
    with editing() as book:
        index = book["Behovsindeks"]
        index.merged_cells.ranges.clear()
        index.insert_cols(7)
        index["G1"], index["G2"], index["G3"] = "Dobbelt", "=F2*2", "=G2+1"
    cli("play Mali helse")
    index = quick_load(FILE.read_bytes())["Behovsindeks"]
    assert [index[cell].value for cell in ("G1", "R1", "R2", "R3")] == ["Satsing", "Dobbelt", "=F2*2", "=R2+1"]
    assert not any(cell.value for column in "LMNOPQ" for cell in index[column])
    assert cli("play Mali helse").err == ""
