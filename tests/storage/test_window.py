"""With the game open in a real LibreOffice."""

import subprocess
import time
from pathlib import Path

import pytest

from tests.conftest import process
from tests.internals import autosave
from tests.random_games import Bistand
from tests.sheets import FILE, differences, values
from tests.unwritten import Unwritten
from tests.window import window

pytestmark = pytest.mark.full_size

MENU = """
menu = context.ServiceManager.createInstance('com.sun.star.frame.DispatchHelper')
def choose(command): menu.executeDispatch(controller.Frame, '.uno:' + command, '', 0, ())"""
TYPE_A_PLAY = "cells('Logg', 'B{0}:E{0}').DataArray = (('Trine', '', 'Brasil', 'Infrastruktur'),)"


@pytest.mark.slow
def test_the_window_follows_the_terminal_and_keeps_an_unsaved_edit(game):
    with window(FILE) as office:
        office.do(TYPE_A_PLAY.format(2))
        before = FILE.read_bytes()
        assert process("show", "--json").data["players"]["Trine"]["certificates"] == 0
        assert FILE.read_bytes() == before  # looking makes no program save

        reply = process("play", "Brasil", "infrastruktur", "Petter", "--json")
        assert (reply.data["entry"], reply.data["certificates"]) == (2, 2)
        assert "-kept.xlsx" in reply.err and reply.err.count("\n") == 1
        assert office.reads("Logg", "B3", "Petter")
        assert office.reads("Logg", "B2", "Trine")
        assert office.reads("Behovsindeks", "D6", "7")
        assert [values(FILE)["Logg"][cell].value for cell in ("B2", "L2", "B3", "L3")] == ["Trine", 3, "Petter", 2]

        office.do("cells('Behovsindeks', 'B11').Value = 12")  # India was 2
        assert process("table", stdin="india er pe\n").out.startswith("Petter gets 5")
        assert office.reads("Behovsindeks", "B11", "11")
        assert [entry.action for entry in game.state().log[2:]] == ["Sett", "Bistand"]

        office.do("controller.ActiveSheet = sheet('Stilling')")
        game.award("Trine", 1)
        assert office.reads("Stilling", "B3", "4")
        assert office.do("print(controller.ActiveSheet.Name)") == "Stilling"


@pytest.mark.slow
def test_a_cell_that_is_being_typed_in_is_left_alone(game):
    with window(FILE) as office:
        office.do(f"{MENU}\ncontroller.select(cells('Logg', 'H9')); choose('SetInputMode')")
        assert "left as it is" in process("play", "Mali", "helse").err
        assert office.do("print(cells('Logg', 'D2').String)") == ""


@pytest.mark.slow
@pytest.mark.parametrize("typed", ["", "notat"])
def test_a_busy_window_catches_up_while_the_table_is_idle_and_keeps_its_zoom(game, typed):
    notices = []
    table = Unwritten(FILE, notices.append)
    with window(FILE) as office, autosave(table.open_game, notices.append):
        office.do(f"{MENU}\ncontroller.ZoomValue = 170; controller.select(cells('Logg', 'H9')); choose('SetInputMode')")
        table.play("Mali", "helse")
        table.open_game.write = table.open_game.write_now  # from here on, as at the prompt
        deadline = time.monotonic() + 60
        while not any("left as it is" in notice for notice in notices):
            assert time.monotonic() < deadline
            time.sleep(0.1)
        typing = f"cells('Logg', 'H2').String = {typed!r}" if typed else ""
        office.do(f"{MENU}\nchoose('Cancel')\n{typing}")
        assert office.reads("Logg", "D3" if typed else "D2", "Mali")
        assert office.reads("Logg", "H2", typed)
        assert office.do("time.sleep(1); print(controller.ZoomValue)") == "170"


@pytest.mark.slow
def test_a_window_that_is_behind_and_edited_is_saved_and_loses_nothing(game):
    with window(FILE) as office:
        lock = Path(f".~lock.{FILE}#")
        lock.rename("hidden")  # so that this play cannot bring the window along
        game.play("Somalia", "ernaering", "Petter")
        Path("hidden").rename(lock)
        office.do(TYPE_A_PLAY.format(2))
        reply = process("play", "Mali", "helse", "Petter")
        assert "Put back: Bistand Somalia" in reply.err
        assert office.reads("Logg", "D4", "Mali")
        assert [entry.country for entry in game.state().log] == ["Brasil", "Somalia", "Mali"]


REARRANGEMENTS = {
    "delete the first row": "sheet('Logg').Rows.removeByIndex(1, 1)",
    "insert a row": "sheet('Logg').Rows.insertByIndex(1, 1); " + TYPE_A_PLAY.format(2),
    "cut the typed cells": (
        f"{MENU}\ncontroller.select(cells('Logg', 'B3:H3')); choose('Cut')\n"
        "controller.select(cells('Logg', 'B12')); choose('Paste')"
    ),
    "drag a whole row": "sheet('Logg').moveRange(cells('Logg','A14').CellAddress, cells('Logg','A4:M4').RangeAddress)",
    "sort by player": (
        "by = uno.createUnoStruct('com.sun.star.table.TableSortField', Field=1, IsAscending=True)\n"
        "fields = uno.Any('[]com.sun.star.table.TableSortField', (by,))\n"
        "cells('Logg', 'A2:M20').sort((option('SortFields', fields), option('ContainsHeader', False)))"
    ),
}


@pytest.mark.slow
def test_deleting_inserting_cutting_and_sorting_rows_breaks_no_formula(game):
    for player in ("Petter", "Trine", "Petter", "Trine", "Petter"):
        game.play("Somalia", "ernaering", player)
    with window(FILE) as office:
        for what, code in REARRANGEMENTS.items():
            before = FILE.read_bytes()
            office.do(f"{code}\ndocument.store()")
            assert FILE.read_bytes() != before
            # An inserted or emptied row has no formulas of its own until the next write, and the guide says so.
            wrong = [row for row in differences(Bistand, FILE, FILE) if not (row[1] == "Logg" and row[4] is None)]
            assert wrong == [], what
    assert [entry.player for entry in game.state().log] == ["Petter", "Petter", "Trine", "Trine", "Trine"]
    # Petter was paid 5, 3 and 2. With one card deleted, his two now come first and pay 5 and 3.
    assert game.state().unsettled["Petter"] == -2


def test_a_stale_lock_file_starts_no_office_and_hints_once(game, cli, monkeypatch):
    Path(f".~lock.{FILE}#").write_text(f",someone,somewhere,24.12.2026 19:00,{Path.cwd().as_uri()}/profile;")
    started = []
    real = subprocess.Popen
    monkeypatch.setattr(subprocess, "Popen", lambda command, **how: started.append(command) or real(command, **how))
    assert "Reload" in cli("play Mali helse").err
    assert cli("play Mali helse").err == ""
    assert not [command for command in started if "soffice" in command[0]]
