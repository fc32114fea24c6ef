"""Which game is in a file, through rematches, restores, copies, renames and the template."""

import os
import shutil
import time
from contextlib import nullcontext
from datetime import date
from pathlib import Path

import pytest

from bistand_sheet import FileTrouble, Game
from tests.board.window import Window
from tests.conftest import posix_only, slow_case
from tests.internals import during_the_next_write
from tests.sheets import FILE, TEMPLATE, editing, find, kept_backups, logged, open_in_excel, quick_load, type_row
from tests.terminal import Terminal
from tests.unwritten import Unwritten

CURES = "`bistand-sheet sync --put-back`", "`bistand-sheet sync --as-it-is`"


def asked(cli, line="show"):
    """The question, which has left every file as it was."""
    before = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file() and path.suffix != ".lock"}
    said = cli(line, status=3).err
    assert {path: path.read_bytes() for path in before} == before
    assert "--put-back" in said and "--as-it-is" in said
    return said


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


@pytest.mark.parametrize("replace", ["new --again", "restore 1"])
def test_what_is_typed_in_a_window_of_a_replaced_game_is_kept(game, cli, replace):
    game.play("Mali", "helse")
    stale = window()
    cli(replace)
    type_row(stale, 3, player="Trine", country="Nepal", category="Helse")
    stale.save(FILE)
    saved = FILE.read_bytes()
    said = cli("sync").err
    assert (
        logged(),
        saved in kept_backups(),
        "not count: Bistand Nepal helse Trine" in said,
        "-kept.xlsx" in said,
    ) == ([], True, True, True)


def test_a_correction_leaves_a_row_that_holds_another_entry(game, cli):
    game.play("Somalia", "ernaering", "Trine")
    stale = window()
    game.undo()
    type_row(stale, 2, note="bare et notat")
    stale.save(FILE)
    assert game.sync().state.log[0].undone
    type_row(stale, 2, country="Nepal")
    stale.save(FILE)
    assert "does not fit" in cli("sync").err
    assert [(entry.country, entry.counts) for entry in game.state().log] == [("Nepal", True)]


def test_a_rating_typed_in_a_stale_window_comes_after_the_moves(game):
    stale = window()
    stale["Behovsindeks"]["B20"] = 12
    game.play("Somalia", "ernaering", "Trine")
    stale.save(FILE)
    assert game.sync().state.ratings["Somalia"]["ernaering"] == 12


def test_an_earlier_version_gets_the_question_with_how_many_moves_whose_and_when(game, cli):
    older = FILE.read_bytes()
    game.play("Somalia", "ernaering", "Petter")
    game.loan("Trine", 5000)
    FILE.write_bytes(older)
    for line in ("show", "play Mali helse", "sync", "check", "undo", "print", "new --again", "report"):
        said = asked(cli, line)
    assert all(words in said for words in ("2 moves", "Petter and Trine", f"{date.today()}", *CURES))
    assert "--as-it-is" in cli("score --json", status=3).data["error"]
    with pytest.raises(FileTrouble):
        game.state()


@pytest.mark.parametrize("held", [nullcontext, slow_case(open_in_excel)])
@pytest.mark.parametrize("put_back", [True, False])
def test_an_answer_holds_and_says_what_changes_hands(game, cli, put_back, held):
    game.play("Mali", "helse", "Trine")
    older = FILE.read_bytes()
    game.play("Somalia", "ernaering", "Petter")
    game.loan("Trine", 5000)
    FILE.write_bytes(older)
    with held():
        outcome = game.sync(put_back=put_back)
        assert (outcome.transfers, outcome.cash) == (({}, {}) if put_back else ({"Petter": -5}, {"Trine": -5000}))
        assert len(Game.open().state().log) == (3 if put_back else 1)
        assert game.play("Nepal", "helse").transfers == {}
    assert len(game.sync().state.log) == (4 if put_back else 2)
    assert put_back or 3 in [backup.entries for backup in game.backups() if backup.kept]


def test_with_no_question_the_answers_are_a_plain_sync(game, cli):
    stale = window()
    game.play("Mali", "helse")
    stale.save(FILE)
    cli("sync --as-it-is")
    cli("sync --put-back")
    cli("sync --put-back --as-it-is", status=2)
    assert logged() == ["Mali"]


@pytest.mark.parametrize("prepared", ["by us", "by hand", "from the template"])
@pytest.mark.slow
def test_a_clean_file_for_the_next_class_is_a_new_game(game, cli, prepared):
    if prepared == "from the template":
        filled_template()
    clean = window()
    if prepared == "by hand":
        clean.save(FILE)
    data = FILE.read_bytes()
    for line in ("player Alf", "play Mali helse Alf", "finish"):
        cli(line)
    FILE.write_bytes(data)
    asked(cli)
    answer = cli("sync --as-it-is --json").data
    assert (answer["phase"], answer["transfers"], logged()) == ("playing", [], [])
    cli("player Rikke")
    type_row(clean, 2, country="Nepal", category="Helse")
    clean.save(FILE)
    if prepared == "from the template":  # with no id, nothing is certain
        cli("sync --put-back")
    state = Game.open().sync().state
    assert ([entry.country for entry in state.log], "Rikke" in state.players) == (["Nepal"], True)
    last_class = next(backup for backup in game.backups() if backup.last_entry == "Avslutt")
    assert game.restore(last_class.number).transfers == {}


@pytest.mark.slow
def test_a_window_that_lacks_the_finish_gets_the_question(game, cli):
    stale = window()
    game.play("Mali", "helse")
    game.finish()
    after = window()
    game.count("Trine", 3)
    after.save(FILE)
    assert len(game.sync().state.log) == 3
    stale.save(FILE)
    asked(cli)


@pytest.mark.parametrize("put_back", [True, False])
def test_what_was_played_on_a_copy_is_not_paid_again(game, cli, put_back):
    Path("elsewhere").mkdir()
    copy = Game.open(shutil.copy(FILE, "elsewhere"))
    copy.play("Somalia", "ernaering", "Petter")
    copy.loan("Petter", 5000)
    game.award("Trine", 4)
    shutil.copy(copy.path, FILE)
    asked(cli)
    outcome = game.sync(put_back=put_back)
    assert (outcome.transfers, outcome.cash) == ({} if put_back else {"Trine": -4}, {})


def test_a_row_that_was_typed_before_the_file_was_copied_is_paid_once(game):
    with editing() as book:
        type_row(book, 2, player="Trine", action="Tildel", value=3)
    Path("elsewhere").mkdir()
    copy = Game.open(shutil.copy(FILE, "elsewhere"))
    copy.award("Petter", 1)
    game.award("Petter", 2)
    shutil.copy(copy.path, FILE)
    assert game.sync(put_back=True).transfers == {}


@pytest.mark.parametrize("line", ["new --force", "new --again --force", "restore 1"])
def test_a_new_game_and_a_restore_need_no_answer(game, cli, line):
    older = FILE.read_bytes()
    game.play("Mali", "helse")
    FILE.write_bytes(older)
    cli(line)
    assert logged() == (["Mali"] if line == "restore 1" else [])
    assert line == "restore 1" or 1 in [backup.entries for backup in game.backups() if backup.kept]


def test_a_report_on_several_files_names_the_one_in_question(game, cli):
    cli("new --seed 2 -f bord2.xlsx")
    cli("play Mali helse -f bord2.xlsx")
    older = FILE.read_bytes()
    game.play("Nepal", "helse")
    FILE.write_bytes(older)
    reply = cli(f"report {FILE} bord2.xlsx --json")
    assert (len(reply.data["games"]), f"{FILE} is left out" in reply.err) == (1, True)


@pytest.mark.parametrize("answer, step", [("--put-back", 3), ("--as-it-is", 0)])
def test_the_other_game_gets_the_same_question(cli, answer, step):
    cli("fbi new --player Alf --player Rikke")
    older = Path("fbi.xlsx").read_bytes()
    cli("fbi solve Alf 3")
    Path("fbi.xlsx").write_bytes(older)
    assert f"`bistand-sheet sync {answer} -f fbi.xlsx`" in asked(cli, "fbi score")
    cli(f"sync {answer} -f fbi.xlsx")
    assert cli("fbi score --json").data["players"]["Alf"]["step"] == step


@posix_only
@pytest.mark.parametrize("answer, entries", [("y", 3), slow_case("n", 2)])
@pytest.mark.parametrize("at_the_prompt", [False, slow_case(True)])
def test_a_terminal_asks_and_goes_on(game, answer, entries, at_the_prompt):
    game.loan("Trine", 2000)
    older = FILE.read_bytes()
    game.play("Mali", "helse", "Petter")
    if at_the_prompt:
        terminal = Terminal("table")
        terminal.sees("certificates left")
        FILE.write_bytes(older)
        terminal.types("som e trine")
    else:
        FILE.write_bytes(older)
        terminal = Terminal("play", "Somalia", "ernaering", "Trine")
    terminal.sees("lacks 1 move", "[y/n]")
    terminal.types(answer, "Trine gets 5", *(["Petter must give back 2"] if answer == "n" else []))
    if at_the_prompt:
        terminal.sees("certificates left")
        terminal.types("quit")
    assert (terminal.ends(), len(game.state().log)) == (0, entries)


@pytest.mark.parametrize("answer", ["put-back", "as-it-is"])
def test_the_board_asks_and_shows_what_changes_hands_until_ok(game, answer):
    game.loan("Trine", 2000)
    older, board = FILE.read_bytes(), Window()
    game.play("Somalia", "ernaering", "Petter")
    FILE.write_bytes(older)
    page = board.get("/log")
    assert "lacks 1 move" in page.words and "sync" not in page.words
    assert board.send("play", country="Mali", category="helse").status == 409
    assert board.send("which-game", answer=answer, question="an earlier one").status == 409
    for _ in ("a click", "one more"):
        board.do("which-game", answer=answer, question=page.value("question"))
    assert ("Petter must give back 5" in Window().get().words) == (answer == "as-it-is")
    assert len(game.state().log) == (2 if answer == "put-back" else 1)


def test_a_piped_prompt_stops_at_the_question(game, cli):
    older = FILE.read_bytes()
    game.play("Mali", "helse")
    FILE.write_bytes(older)
    asked(cli, "table")


@pytest.mark.slow
def test_a_mark_that_is_typed_in_a_stale_window_outlives_an_undo_and_a_redo(game):
    game.play("Somalia", "ernaering", "Trine")
    stale = window()
    game.undo(1)
    game.redo(1)
    type_row(stale, 2, undone="x")
    stale.save(FILE)
    with open_in_excel():
        outcome = game.sync()
        assert (outcome.state.log[0].undone, outcome.transfers) == (True, {"Trine": -5})
        assert not game.redo(1).state.log[0].undone
        assert not Game.open().state().log[0].undone


def test_nothing_is_said_to_another_table_when_one_is_renamed(game, cli):
    shutil.copy(FILE, "bord2.xlsx")
    with open_in_excel():
        game.play("Mali", "helse")
    cli("play Nepal helse -f bord2.xlsx")
    game.play("Mali", "helse")
    FILE.rename("5B.xlsx")
    assert cli("show -f bord2.xlsx").err == ""


def test_a_newer_file_in_another_format_is_pointed_out(game, cli):
    other = FILE.with_suffix(".ods")
    other.write_bytes(b"saved from LibreOffice")
    os.utime(other, (time.time() + 5,) * 2)
    assert "behovsindeks.ods is newer" in cli("check").err
    os.utime(other, (0, 0))
    assert cli("check").err == ""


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
    cli("sync --as-it-is")
    cli("restore 1")
    assert logged() == ["Mali"]


@pytest.mark.slow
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


def lucky_template(*players):
    book = quick_load(TEMPLATE.read_bytes())
    book["Oppsett"]["B2"] = 7
    for row, name in enumerate(players, find(book["Oppsett"], "2. Spillere") + 2):
        book["Oppsett"].cell(row, 1, name)
    book.save(FILE)
    return book


@pytest.mark.slow
def test_last_weeks_cards_do_not_enter_a_fresh_template(cli):
    lucky_template("Alf")
    with open_in_excel():
        for _ in range(2):
            cli("play Mali helse Alf")
    assert len(Game.open().state().log) == 2
    fresh = lucky_template("Alf")
    fresh.properties.title = "saved a week later"
    fresh.save(FILE)
    asked(cli)
    assert Game.open().sync(put_back=False).state.log == ()


@pytest.mark.slow
def test_a_player_who_is_added_in_the_templates_window_gets_the_question(cli):
    lucky_template("Alf", "Rikke")
    before = cli("play Mali helse Alf --json").data["before"]
    lucky_template("Alf", "Rikke", "Ronny")
    asked(cli)
    assert cli("sync --put-back --json").data["transfers"] == []
    assert cli("play Mali helse Ronny --json").data["before"] == before - 1


@pytest.mark.slow
def test_a_window_of_the_template_does_not_undo_a_rematch(cli):
    stale = filled_template()
    cli("sync")
    cli("new --again --seed 2")
    cli("play Nepal helse")
    stale.save(FILE)
    cli("sync --put-back")
    assert logged() == ["Nepal"]


def test_a_play_during_the_first_write_of_a_template_counts(monkeypatch):
    filled_template()
    syncing, playing = Game.open(), Unwritten(FILE, print)
    during_the_next_write(monkeypatch, lambda: playing.play("Mali", "helse"))
    syncing.sync()
    assert logged() == ["Mali"]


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
