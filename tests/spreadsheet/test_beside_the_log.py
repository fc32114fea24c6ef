"""What people add in and around the log follows its entry, and never changes the game."""

from datetime import date, datetime, time

import pytest
from openpyxl import load_workbook
from openpyxl.comments import Comment
from openpyxl.utils.datetime import MAC_EPOCH

from bistand_sheet import Game
from tests.sheets import FILE, editing, logged, type_row, values
from tests.spreadsheet.test_other_programs import play

LINK = "https://example.org/"


@pytest.fixture
def three(game):
    """Three entries, in rows 2 to 4."""
    with editing() as book:
        for row, country in enumerate(("Somalia", "Brasil", "Nepal"), 2):
            type_row(book, row, country=country, category="Helse")
    return game


def test_a_note_a_link_and_own_cells_follow_their_entry(three, cli):
    with editing() as book:
        log = book["Logg"]
        log["D4"].comment, log["H4"].hyperlink = Comment("husk", "Trine"), LINK
        log["Z1"], log["Z3"], log["Z4"], log["Z9"] = "Mitt", "om Brasil", "om Nepal", "langt nede"
    cli("play Mali helse --before 1")
    log = values(FILE)["Logg"]
    assert logged() == ["Mali", "Somalia", "Brasil", "Nepal"]
    assert [cell.coordinate for cell in log["D"] if cell.comment] == ["D5"]
    assert [(cell.coordinate, cell.hyperlink.target) for cell in log["H"] if cell.hyperlink] == [("H5", LINK)]
    own = {cell.row: cell.value for cell in log["Z"] if cell.value}
    assert own == {1: "Mitt", 4: "om Brasil", 5: "om Nepal", 9: "langt nede"}


def test_they_follow_when_a_gap_is_closed_up(game, cli):
    with editing() as book:
        type_row(book, 9000, country="Nepal", category="Helse")
        book["Logg"]["Z9000"] = "om Nepal"
    play(cli)
    assert [values(FILE)["Logg"][cell].value for cell in ("D2", "Z2")] == ["Nepal", "om Nepal"]


@pytest.mark.parametrize(
    ("own", "line"),
    [
        ({"Z4": "=L4*2"}, "play Mali helse --before 1"),
        ({"Z4": "om Nepal", "Z5": "i veien"}, "play Mali helse --before 1"),
        ({"Z4": "om Nepal"}, "restore 1"),
    ],
)
def test_what_cannot_follow_stays(three, cli, own, line):
    with editing() as book:
        for cell, value in own.items():
            book["Logg"][cell] = value
    cli(line)
    assert {cell: load_workbook(FILE)["Logg"][cell].value for cell in own} == own


@pytest.mark.parametrize(
    ("last", "unticked"), [(301, False), pytest.param(4999, False, marks=pytest.mark.slow), (301, 0)]
)
def test_unticked_boxes_are_no_entries(three, cli, last, unticked):
    """LibreOffice saves FALSE as 0 in a cell that is formatted as text."""
    with editing() as book:
        for row in range(2, last + 1):
            book["Logg"].cell(row, 7, unticked)
        book["Logg"]["B9"] = " "
    play(cli)
    assert values(FILE)["Logg"]["D5"].value == "Mali"


@pytest.mark.parametrize(("note", "card"), [("H50", "D5"), ("H5", "D6"), ("G50", "D5")])
def test_a_card_goes_under_the_last_entry_and_a_lone_note_stays(three, cli, note, card):
    with editing() as book:
        book["Logg"][note] = "pause"
    play(cli)
    assert [values(FILE)["Logg"][cell].value for cell in (card, note)] == ["Mali", "pause"]


@pytest.mark.parametrize("storing", ["numbers", "from 1904", "iso"])
def test_dates_times_and_lines_in_a_note_read_as_typed(game, cli, storing):
    notes = {
        "12.03.2026": date(2026, 3, 12),
        "20:15": time(20, 15),
        "12.03.2026 20:15:30": datetime(2026, 3, 12, 20, 15, 30),
        "to\nlinjer": "to_x000D_\nlinjer",
        "46093": 46093,
    }
    with editing() as book:
        book.iso_dates = storing == "iso"
        if storing == "from 1904":
            book.epoch = MAC_EPOCH
        for row, note in enumerate(notes.values(), 2):
            book["Logg"].cell(row, 8).number_format = "General"
            type_row(book, row, country="Somalia", category="Helse", note=note)
    assert [entry.note for entry in Game.open().state().log] == list(notes)
    play(cli)
    assert [entry.note for entry in Game.open().state().log] == [*notes, ""]


def saved_with_values_only(change):
    book = load_workbook(FILE, data_only=True)
    change(book)
    book.save(FILE)


def test_a_card_counts_in_a_file_that_was_saved_with_values_only(game, cli):
    saved_with_values_only(lambda book: type_row(book, 2, player="Trine", country="Somalia", category="Ernæring"))
    play(cli)
    state = Game.open().state()
    assert ([entry.action for entry in state.log], state.ratings["Somalia"]["ernaering"]) == (["Bistand"] * 2, 11)
    assert values(FILE)["Logg"].max_column == 23


def test_a_rating_that_is_typed_into_such_a_file_counts_too(game, cli):
    saved_with_values_only(lambda book: book["Behovsindeks"].cell(2, 3, 1))
    assert "helse was typed over as 1" in cli("sync").err
    assert [entry.action for entry in Game.open().state().log] == ["Sett"]
