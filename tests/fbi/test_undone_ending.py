"""Hands that were entered for an ending count only as long as that ending does."""

from pathlib import Path

import pytest

from bistand_sheet.fbi.model import Fbi
from tests.board.window import Window, fbi_board
from tests.programs import gnumeric
from tests.sheets import editing, libreoffice, values
from tests.workbook.test_formulas import disagreements

FILE = Path("fbi.xlsx")
HANDS = ("hand Alf 0", "hand Rikke 4 4")


@pytest.fixture
def fbi(cli):
    cli("fbi new --player Alf --player Rikke --rule top=10")
    return lambda *lines: [cli(f"fbi {line}") for line in lines][-1]


@pytest.mark.unwritten
@pytest.mark.parametrize("way_back", ["undo 2", "undo 1", "fix 2 --points 1", "fix 2 --player Rikke", "rules top=12"])
def test_the_hands_are_asked_for_again(fbi, way_back):
    fbi("solve Alf 7", "solve Alf 3", *HANDS)
    assert "Enter the unsolved cases again" in fbi(way_back).out
    assert "The hands of Alf and Rikke are missing" in fbi("solve Rikke 12").out
    assert not fbi("score --json").data["final"]
    assert "Rikke wins" in fbi("hand Alf 2", "hand Rikke 0").out


@pytest.mark.unwritten
@pytest.mark.parametrize("before", [["solve Alf 7"], ["solve Alf 7", "solve Alf 3", "undo"]])
def test_hands_that_are_entered_early_on_purpose_count(fbi, before):
    assert "Alf wins with 7" in fbi(*before, *HANDS, "solve Rikke 10").out
    assert "Alf wins with 7" in fbi("undo", "solve Rikke 10").out


def test_taking_back_a_fix_brings_the_hands_back(fbi):
    fbi("solve Alf 10", *HANDS)
    window = Window(fbi_board(FILE))
    window.do("fix", entry=1, points=1)
    assert window.state.ladder.hands == {}
    assert "Alf wins" in window.do("take-back").words


def type_an_undone_ending():
    rows = [
        ("Alf", None, 7),
        ("Alf", None, 3, None, "x"),
        ("Alf", "Hånd"),
        ("Rikke", "Hånd", 8, 2),
        ("Rikke", None, 10),
    ]
    with editing(FILE, whole=True) as book:
        for at, row in enumerate(rows, 2):
            for column, value in enumerate(row, 2):
                book["Logg"].cell(at, column, value)


def test_typing_over_a_false_ending_takes_its_hands_too(fbi):
    fbi("solve Alf 10", *HANDS)
    with editing(FILE) as book:
        book["Logg"]["D2"] = 1
    assert "The hands of Alf and Rikke are missing" in fbi("solve Rikke 10").out


def test_a_game_of_an_earlier_release_keeps_its_winner(fbi):
    type_an_undone_ending()
    assert not fbi("score --json").data["final"]
    with editing(FILE) as book:
        next(row[1] for row in book["Spilldata"].iter_rows() if row[0].value == "format").value = 2
    for line in ("score", "rules halves=up", "score"):
        assert "Alf wins with 7" in fbi(line).out


@pytest.mark.slow
@pytest.mark.full_size
def test_the_formulas_ask_for_the_hands_again(fbi):
    type_an_undone_ending()
    (computed,) = libreoffice([FILE], "computed")
    said = [cell.value for cell in values(computed)["Karriere"]["A"]]
    assert "Leder" in said and any("Alf, Rikke har igjen" in str(line) for line in said)
    assert disagreements([FILE], gnumeric, format=Fbi) == []


def test_a_hand_that_is_left_empty_is_named_and_an_odd_one_is_asked_about(fbi):
    fbi("solve Alf 10")
    window = Window(fbi_board(FILE))
    assert window.refused("hands") == ("cases-Alf", "Type how many cases Alf has left.")
    odd = {"cases-Alf": 7, "points-Alf": 2}
    assert window.send("hands", odd).question[1:] == ["Alf: 7 cases, 2 points"]
    assert "The hand of Rikke is missing" in window.do("hands", odd).answer
    assert "Entry 2 is undone: Alf had cases for 2 points left." in window.do("take-back").answer
