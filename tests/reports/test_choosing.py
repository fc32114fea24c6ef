"""One game counts once in a report."""

import shutil
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook

from bistand_sheet import Game
from tests.conftest import ROOT

COPY = "behovsindeks (1).xlsx"


def counted(cli, line="report *.xlsx"):
    reply = cli(f"{line} --json")
    return [game["file"] for game in reply.data["games"]], reply.err


def type_cards(source, target, *countries):
    book = load_workbook(source)
    columns = {cell.value: cell.column for cell in book["Logg"][1]}
    for row, country in enumerate(countries, 2):
        book["Logg"].cell(row, columns["Land"], country)
        book["Logg"].cell(row, columns["Kategori"], "helse")
    book.save(target)


@pytest.mark.parametrize("line", ["report *.xlsx", "report --class *.xlsx"])
def test_a_copy_of_a_finished_game_is_left_out(cli, game, line):
    game.play("Somalia", "ernaering", "Petter")
    game.finish()
    shutil.copy(game.path, COPY)
    files, notices = counted(cli, line)
    assert files == ["behovsindeks.xlsx"] and f"{COPY} is left out, as behovsindeks.xlsx has" in notices
    assert cli("report *.xlsx --json").data["league"]["Petter"]["wins"] == 1


@pytest.mark.parametrize("later", ["behovsindeks.xlsx", COPY])
@pytest.mark.parametrize("move", ["play Mali helse Trine", "undo"])
def test_the_file_that_was_played_on_is_the_one_that_counts(cli, game, later, move):
    game.play("Somalia", "ernaering", "Petter")
    game.play("Sudan", "helse", "Trine")
    shutil.copy(game.path, COPY)
    cli([*move.split(), "-f", later])
    assert counted(cli)[0] == [later]


def test_two_tables_from_one_handed_out_file_stay_two_and_that_file_is_left_out(cli, game):
    for table, country in (("bord1.xlsx", "Mali"), ("bord2.xlsx", "Nepal")):
        played = Game.open(shutil.copy(game.path, table))
        played.play("Somalia", "ernaering", "Petter")
        played.play(country, "helse", "Trine")
    game.play("Haiti", "helse", "Petter")  # the teacher tries it
    game.undo()
    files, notices = counted(cli, "report --class *.xlsx")
    assert files == ["bord1.xlsx", "bord2.xlsx"] and "behovsindeks.xlsx is left out, as nobody has played" in notices


def test_two_games_that_went_alike_stay_two(cli):
    for file in ("a.xlsx", "b.xlsx"):
        Game.create(file, players=["Alf"], seed=1).play("Mali", "helse", "Alf")
    assert counted(cli) == (["a.xlsx", "b.xlsx"], "")


@pytest.mark.slow
def test_games_that_were_played_in_the_sheet_alone(cli):
    template = load_workbook(ROOT / "templates" / "behovsindeks.xlsx")
    mali = next(row for row in template["Oppsett"].iter_rows(max_col=5) if row[0].value == "Mali")
    for file, rating, cards in (("a.xlsx", 9, 2), ("a (1).xlsx", 9, 1), ("b.xlsx", 8, 1)):
        for cell in mali[1:]:
            cell.value = rating
        template.save(file)
        type_cards(file, file, *["Mali"] * cards)
    assert counted(cli)[0] == ["a.xlsx", "b.xlsx"]


def test_files_that_cannot_be_used_are_left_out_and_named(cli, game):
    game.play("Mali", "helse", "Trine")
    cli("fbi new --player Alf --player Rikke")
    Workbook().save("land.xlsx")
    Path("b").mkdir()
    Path("b/behovsindeks.xlsx").touch()
    Path("~$fbi.xlsx").write_text("Alf", "utf-8")
    files, notices = counted(cli, "report *.xlsx b/behovsindeks.xlsx borte.xlsx")
    assert len(files) == 1 and "~$" not in notices and "restore -f b/behovsindeks.xlsx" in notices.replace("\\", "/")
    for file in ("fbi.xlsx", "land.xlsx", "b/behovsindeks.xlsx", "borte.xlsx"):
        assert f"{file} is left out." in notices


def test_one_file_is_never_left_out(cli, game):
    assert counted(cli) == (["behovsindeks.xlsx"], "")
    Workbook().save("land.xlsx")
    assert "left out" not in cli("report land.xlsx", status=3).err


def test_with_no_played_game_there_is_no_report(cli, game):
    shutil.copy(game.path, COPY)
    for pattern in ("*.xlsx", "*.ods"):
        assert "None of the files" in cli(f"report {pattern}", status=3).err


def test_a_problem_in_one_of_several_files_is_pointed_out(cli, game):
    type_cards(game.path, "skrevet.xlsx", "Mali", "Narnia")
    assert "skrevet.xlsx: 1 problem. `bistand-sheet check -f skrevet.xlsx`" in counted(cli)[1]
