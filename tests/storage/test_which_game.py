"""Which game is in a file, through rematches, restores, copies, renames and the template."""

import json
import shutil
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from bistand_sheet import Game
from bistand_sheet.game import setting_up
from bistand_sheet.storage import writing
from tests.sheets import (
    FILE,
    TEMPLATE,
    editing,
    find,
    kept_backups,
    logged,
    open_in_excel,
    quick_load,
    type_row,
)
from tests.unwritten import Unwritten


def window():
    return quick_load(FILE.read_bytes())


def test_a_fresh_game_copied_over_last_weeks_is_fresh(game, cli):
    shutil.copy(FILE, "bord2.xlsx")
    cli("play Mali helse Trine -f bord2.xlsx")
    cli("finish -f bord2.xlsx")
    cli("new --force --seed 2")
    shutil.copy(FILE, "bord2.xlsx")
    assert "another game" in cli("play Nepal helse -f bord2.xlsx").err
    assert logged("bord2.xlsx") == ["Nepal"]
    assert Game.open("bord2.xlsx").restore(1).state.phase == "over"


@pytest.mark.parametrize("replace", [lambda game: game.rematch(setting_up.rematch), lambda game: game.restore(1)])
def test_what_is_typed_in_a_window_of_a_replaced_game_is_named_and_kept(game, replace):
    notices = []
    table = Unwritten(FILE, notices.append).open_game
    game.play("Mali", "helse")
    stale = window()
    replace(table)
    type_row(stale, 3, player="Trine", country="Nepal", category="Helse")
    stale["Oppsett"].cell(find(stale["Oppsett"], "Somalia"), 3, 11)
    stale.save(FILE)
    saved = FILE.read_bytes()
    assert (table.write(), logged()) == (0, [])
    assert "does not count: Bistand Nepal helse Trine; Somalia helse 11." in " ".join(notices)
    assert (saved in kept_backups(), "kept as" in " ".join(notices)) == (True, True)


@pytest.mark.slow
def test_a_window_of_a_replaced_game_with_nothing_typed_is_not_kept(game, cli):
    stale = window()
    game.play("Mali", "helse")
    cli("new --force --seed 2")
    cli("play Nepal helse")
    kept = kept_backups()
    stale.save(FILE)
    assert "does not count" not in cli("sync").err
    assert (logged(), kept_backups()) == (["Nepal"], kept)


def test_a_correction_leaves_a_row_that_holds_another_entry(game, cli):
    game.play("Somalia", "ernaering", "Trine")
    stale = window()
    game.undo()
    type_row(stale, 2, note="bare et notat")
    stale.save(FILE)
    assert game.sync().state.log[0].undone
    type_row(stale, 2, country="Nepal")
    stale.save(FILE)
    assert "holds another entry" in cli("sync").err
    assert [(entry.country, entry.counts) for entry in game.state().log] == [("Nepal", True)]


def test_a_rating_typed_in_a_stale_window_comes_after_the_moves(game):
    stale = window()
    stale["Behovsindeks"]["B20"] = 12
    game.play("Somalia", "ernaering", "Trine")
    stale.save(FILE)
    assert game.sync().state.ratings["Somalia"]["ernaering"] == 12


def test_typed_rows_that_an_older_copy_lacks_are_named_and_kept(game, cli):
    older = FILE.read_bytes()
    with editing() as book:
        type_row(book, 2, player="Trine", country="Nepal", category="Helse")
    game.play("Mali", "helse")
    FILE.write_bytes(older)
    assert "that was saved: Bistand Nepal helse Trine." in cli("sync").err
    assert logged() == ["Mali"]
    assert [backup.entries for backup in game.backups() if backup.kept] == [2]


def test_changes_that_wait_under_an_old_name_are_pointed_out(game, cli):
    with open_in_excel():
        game.play("Mali", "helse")
    shutil.copy(FILE, "kopi.xlsx")
    assert cli("show -f kopi.xlsx").err == ""
    FILE.rename("5B.xlsx")
    assert f"1 change to this game waits under its old name, {FILE}" in cli("show -f 5B.xlsx").err
    Path("5B.xlsx").rename(FILE)
    assert len(game.state().log) == 1


@pytest.mark.slow
def test_a_mailed_game_that_was_never_written_is_kept_when_another_takes_its_place(game, cli):
    shutil.rmtree(".bistand-sheet")
    with open_in_excel():
        game.play("Mali", "helse")
    shutil.copy(TEMPLATE, FILE)
    cli("roll")
    cli("restore 1")
    assert logged() == ["Mali"]


def test_only_a_backup_of_the_same_game_is_settled_up(game):
    """The two games have the same set-up, and differ only by their ids."""
    game.play("Somalia", "ernaering", "Trine")
    game.loan("Trine", 5000)
    state = game.state()
    Game.create(players={"Petter": "Somalia", "Trine": "Brasil"}, countries=state.start_ratings, seed=1, force=True)
    assert game.restore(1).transfers == {}
    first = next(backup for backup in reversed(game.backups()) if not backup.entries)
    assert game.restore(first.number).transfers == {"Trine": -5}


def filled_template():
    book = quick_load(TEMPLATE.read_bytes())
    for number, row in enumerate(book["Oppsett"]["B5:E26"]):
        for cell in row:
            cell.value = 2 + (number + cell.column) % 11
    book.save(FILE)
    return book


def test_a_template_stays_its_game_when_start_ratings_are_corrected(cli):
    stale = filled_template()
    for country in ("Mali", "Nepal", "Sudan"):
        cli(f"play {country} helse")
    stale["Oppsett"]["B5"], stale["Oppsett"]["C9"] = 1, 1
    stale.save(FILE)
    state = Game.open().sync().state
    assert (logged(), state.ratings["Afghanistan"]["ernaering"]) == (["Mali", "Nepal", "Sudan"], 1)
    for (cell,) in stale["Oppsett"]["D5:D26"]:
        cell.value = 1
    stale.save(FILE)
    assert "is a new game" in cli("sync").err
    assert logged() == []


def lucky_template(*players):
    book = quick_load(TEMPLATE.read_bytes())
    book["Oppsett"]["B2"] = 7
    for row, name in enumerate(players, find(book["Oppsett"], "2. Spillere") + 2):
        book["Oppsett"].cell(row, 1, name)
    book.save(FILE)


def let_hours_pass(hours):
    journal = Path(".bistand-sheet", f"{FILE}.journal")
    then = (datetime.now().astimezone() - timedelta(hours=hours)).isoformat()
    records = [json.loads(line) | {"time": then} for line in journal.read_text("ascii").splitlines() if line]
    journal.write_text("".join(f"\n{json.dumps(record)}" for record in records), "ascii")


@pytest.mark.parametrize(
    "finished, player, hours, entries",
    [(False, "Alf", 11, 1), (True, "Alf", 0, 0), (False, "Bo", 0, 0), (False, "Alf", 13, 0)],
)
@pytest.mark.slow
def test_a_lucky_number_continues_only_tonights_unfinished_game(finished, player, hours, entries):
    lucky_template("Alf")
    Game.open().play("Mali", "helse", "Alf")
    if finished:
        Game.open().finish()
    let_hours_pass(hours)
    lucky_template(player)
    assert len(Game.open().state().log) == entries


def test_a_lucky_game_that_excel_has_held_all_evening_is_there_next_week():
    lucky_template("Alf")
    with open_in_excel():
        Game.open().play("Mali", "helse", "Alf")
        lucky_template("Alf", "Bo")
        Game.open().finish()
    let_hours_pass(7 * 24)
    assert len(Game.open().sync().state.log) == 2


@pytest.mark.slow
def test_a_window_of_the_template_does_not_undo_a_rematch(cli):
    stale = filled_template()
    cli("sync")
    cli("new --again --seed 2")
    cli("play Nepal helse")
    stale.save(FILE)
    cli("sync")
    assert logged() == ["Nepal"]


def test_a_play_during_the_first_write_of_a_template_counts(monkeypatch):
    filled_template()
    syncing, playing = Game.open(), Unwritten(FILE, print)
    real = writing.render

    def render(*arguments):
        monkeypatch.setattr(writing, "render", real)
        playing.play("Mali", "helse")
        return real(*arguments)

    monkeypatch.setattr(writing, "render", render)
    syncing.sync()
    assert logged() == ["Mali"]


@pytest.mark.slow
def test_a_file_with_no_id_goes_on_with_its_game_or_starts_another(cli):
    shutil.copy(TEMPLATE, FILE)
    with open_in_excel():
        cli("adjust Mali helse 9")
        assert cli("play Mali helse --json").data["certificates"] == 3
    with editing() as book:
        for row in book["Oppsett"]["B5:E26"]:
            for cell in row:
                cell.value = 9
    filled = FILE.read_bytes()
    cli("play Nepal helse")
    FILE.write_bytes(filled)
    assert "Put back" in cli("sync").err
    assert logged() == ["Mali", "Nepal"]

    shutil.copy(TEMPLATE, FILE)
    assert "is a new game" in cli("roll").err
    assert logged() == []
    assert cli("restore --json").data["backups"][0]["kept"]
    cli("restore 1")
    assert logged() == ["Mali", "Nepal"]


@pytest.mark.slow
def test_a_window_of_a_deleted_game_that_is_saved_over_the_next_loses_neither(game, cli):
    window = FILE.read_bytes()
    FILE.unlink()
    cli("play Mali helse")
    FILE.write_bytes(window)
    assert "another game" in cli("play Nepal helse").err
    kept = [backup["last_entry"] for backup in cli("restore --json").data["backups"] if backup["kept"]]
    assert (logged(), "Bistand Mali helse" in kept) == (["Nepal"], True)


def test_the_workbook_alone_is_the_game(game):
    state = game.play("Mali", "helse", "Trine").state
    Path("elsewhere").mkdir()
    mailed = Game.open(shutil.copy(FILE, "elsewhere/kopi.xlsx"))
    assert mailed.state() == state
    assert mailed.undo().transfers == {"Trine": -2}


def test_a_stale_save_does_not_undo_a_new_game(game, cli):
    window = quick_load(FILE.read_bytes())
    cli("new --again --seed 2")
    type_row(window, 2, country="Nepal", category="Helse")
    window.save(FILE)
    cli("play Mali helse")
    assert logged() == ["Mali"]
    assert "Bistand Nepal helse" in cli("restore").out
