"""templates/fbi.xlsx is a whole game with no Python, and Python makes the same of it."""

import shutil
from pathlib import Path

import pytest

from bistand_sheet.fbi import motor
from bistand_sheet.fbi.model import Fbi
from tests.programs import Shown, any_program
from tests.sheets import TEMPLATE, differences, editing, find, libreoffice, open_in_excel, rewrite, values

pytestmark = pytest.mark.full_size

FBI = Path("fbi.xlsx")
WHOLE_GAME = {  # what is typed in a row, and what Kontroll then says
    ("ada", None, 7): "OK – Ada er nå på trinn 7",
    ("Bo", "løst", 12): "OK – Bo blir Sjef",
    ("Per", None, 3): "Skriv hele navnet, slik det står i Oppsett.",
    ("Cato", None, 9, None, "x"): "Angret",
    ("Ada", None, 9): "OK – Ada blir Sjef",
    ("Bo", None, 30): "OK – SLUTT! Skriv Hånd for hver agent.",
    ("Ada", None, 1, None, "x"): "Angret",
    ("Bo", "Hånd", 7, 2): "OK – Bo har saker for 7 poeng igjen",
    ("Ada", "Hånd"): "OK – Ada har saker for 0 poeng igjen",
    ("Cato", "Hånd", 3, 1): "OK – Cato har saker for 3 poeng igjen",
}


def typed_into_the_template(rows, agents=("Ada", "Bo", "Cato")):
    shutil.copy(TEMPLATE.with_name("fbi.xlsx"), FBI)
    with editing(FBI, whole=True) as book:
        setup = book["Oppsett"]
        for row, name in enumerate(agents, find(setup, "Agent") + 1):
            setup.cell(row, 1, name)
        rank = find(setup, "Special Agent") + 1
        setup.cell(rank, 1).value, setup.cell(rank, 2).value = "Sjef", 10
        for row, cells in enumerate(rows, 2):
            for column, value in enumerate(cells, 2):
                book["Logg"].cell(row, column, value)
    return FBI


@pytest.mark.parametrize("program", [any_program, pytest.param(libreoffice, marks=pytest.mark.slow)])
def test_a_whole_game_reaches_the_winner_that_python_finds(program, cli):
    (computed,) = program([typed_into_the_template(WHOLE_GAME)], "out")
    shown = Shown(computed)
    assert [shown["Logg", f"K{row}"] for row in range(2, 2 + len(WHOLE_GAME))] == list(WHOLE_GAME.values())
    assert [shown["Karriere", f"F{row}"] for row in (2, 3, 4)] == [16, 17, 0]
    assert [shown["Karriere", cell] for cell in ("A9", "B9", "A10")] == ["Vinner", "Bo", motor.FINAL]
    assert shown["Karriere", "A11"] == "Teller dere grader i stedet for trinn, er det Ada som vinner."
    assert shown["Karriere", "A12"].startswith("Linje 3 i Logg (rad 4) teller ikke.")
    assert differences(Fbi, FBI, computed) == []
    assert cli("fbi score --json").data["winners"] == ["Bo"]


@pytest.mark.slow
def test_a_planted_wrong_formula_is_found():
    data = typed_into_the_template(WHOLE_GAME).read_bytes()
    FBI.write_bytes(rewrite(data, lambda _, xml: xml.replace(b'="up"', b'="down"')))
    assert ("Karriere", "E3") in [found[1:3] for found in differences(Fbi, FBI, *any_program([FBI], "out"))]


@pytest.mark.slow
@pytest.mark.parametrize(
    "agents, rows, guide",
    [
        ((), 0, motor.NO_AGENTS),
        (("Ada", "Bo", "Adam"), 2, motor.PLAYING),
        (("Ada", "Bo", "Cato", "Per"), 8, "Vi vet ikke hvilke saker Ada, Cato, Per har igjen. Skriv Hånd i Logg."),
    ],
)
def test_the_guide_says_what_to_do_next(agents, rows, guide):
    (computed,) = any_program([typed_into_the_template(list(WHOLE_GAME)[:rows], agents)], "out")
    assert Shown(computed)["Karriere", "A10"] == guide
    assert differences(Fbi, FBI, computed) == []


def test_the_template_opens_where_the_first_name_goes():
    sheet = values(TEMPLATE.with_name("fbi.xlsx")).active
    assert (sheet.title, sheet.sheet_view.selection[0].activeCell) == ("Oppsett", f"A{find(sheet, 'Agent') + 1}")


def steps(cli):
    cli("sync -f fbi.xlsx")
    return [values(FBI)["Karriere"][cell].value for cell in ("B2", "B3")]


@pytest.mark.slow
def test_a_move_that_waits_outlives_a_save_of_the_open_template(cli):
    typed_into_the_template([("Ada", None, 7)])
    with open_in_excel(FBI):
        cli("fbi solve Bo 4")
        typed_into_the_template([("Ada", None, 7), ("Ada", None, 2)])
    cli("sync --put-back -f fbi.xlsx")
    assert steps(cli) == [9, 4]


@pytest.mark.slow
def test_a_new_copy_takes_no_moves_from_the_last_game_when_it_is_taken_as_it_is(cli):
    typed_into_the_template([], ["Ada", "Bo"])
    for line in ("solve Ada 20", "hand Ada 0", "hand Bo 0"):
        cli(f"fbi {line}")
    typed_into_the_template([("Bo", None, 1)], ["Ada", "Bo"])
    cli("sync --as-it-is -f fbi.xlsx")
    assert steps(cli) == [0, 1]
