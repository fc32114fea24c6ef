"""Never lose a move: a locked workbook, stale saves, and backups."""

import os
from pathlib import Path
from unittest.mock import Mock

import pytest

from bistand_sheet import FileTrouble, Game
from tests.conftest import posix_only
from tests.internals import during_the_next_write, failing, keep_backups
from tests.sheets import (
    FILE,
    editing,
    find,
    kept_backups,
    logged,
    open_in_excel,
    quick_load,
    type_row,
)


def test_a_locked_workbook_blocks_nothing_and_catches_up(game, cli):
    before = FILE.read_bytes()
    with open_in_excel():
        assert "1 change waits" in cli("play Somalia ernaering Petter").err
        reply = cli("play Somalia ernaering Trine --json")
        assert (reply.data["certificates"], "2 changes wait" in reply.err, "Excel" in reply.err) == (3, True, True)
        assert cli("undo 1").out.startswith("Petter must give back 5")
        assert cli("show --json").data["waiting"] == cli("sync --json").data["waiting"] == 3
    assert FILE.read_bytes() == before
    assert "Now in behovsindeks.xlsx: Bistand Somalia" in cli("sync").err
    assert (logged(), game.state().waiting, game.state().players["Trine"].certificates) == (["Somalia"] * 2, 0, 5)


def test_catching_up_is_said_although_the_game_is_read_during_the_write(game, monkeypatch):
    notices, real = [], os.replace
    game = Game.open(notify=notices.append)
    with open_in_excel():
        game.play("Mali", "helse")
    monkeypatch.setattr(os, "replace", lambda *paths: (real(*paths), game.state()))
    game.sync()
    assert any("Now in" in notice for notice in notices)


def test_a_stale_lock_file_blocks_nothing(game):
    Path(f"~${FILE}").touch()
    assert game.play("Mali", "helse").state.waiting == 0


def test_a_file_that_is_held_for_a_moment_is_tried_again(game, monkeypatch):
    real, refusals = os.replace, [PermissionError(), PermissionError()]

    def replace(source, target):
        if refusals:
            raise refusals.pop()
        real(source, target)

    monkeypatch.setattr(os, "replace", replace)
    assert game.play("Mali", "helse").state.waiting == 0


def test_libreoffice_holding_the_file_is_named_and_not_waited_for(game, cli, monkeypatch):
    monkeypatch.delattr("time.sleep")
    with open_in_excel(lock=f".~lock.{FILE}#"):
        assert "It is open in LibreOffice." in cli("play Mali helse").err


def test_a_move_is_all_or_nothing_under_ctrl_c(game, monkeypatch):
    for call, counts in (("fsync", 0), ("replace", 1)):
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(os, call, Mock(side_effect=KeyboardInterrupt))
            game.play("Mali", "helse")
        assert len(Game.open().state().log) == counts
    assert (list(Path().rglob("*.tmp")), game.sync().state.waiting, logged()) == ([], 0, ["Mali"])


@posix_only
def test_a_current_folder_that_is_gone_is_file_trouble(folder, monkeypatch):
    (folder / "gone").mkdir()
    monkeypatch.chdir("gone")
    (folder / "gone").rmdir()
    for attempt in (Game.open, Game.create):
        with pytest.raises(FileTrouble, match="no such file or folder"):
            attempt()


def test_an_entry_goes_last_if_the_row_that_it_was_to_precede_is_gone(game, cli):
    game.play("Mali", "helse")
    game.play("Sudan", "helse")
    window = quick_load(FILE.read_bytes())
    game.play("Nepal", "helse", before=1)
    window["Logg"].delete_rows(2)
    window.save(FILE)
    assert "went last in the log" in cli("sync").err
    assert logged() == ["Sudan", "Nepal"]


def test_an_unreadable_workbook_is_answered_for_from_its_backup(game, cli):
    game.play("Somalia", "ernaering")
    with failing("reading", PermissionError(13, "Permission denied")):
        reply = cli("play Somalia ernaering --json")
    assert reply.data["before"] == 11
    assert "newest backup and the journal: rows typed since are unseen" in reply.err
    assert len(game.sync().state.log) == len(logged()) == 2


def test_a_save_that_lands_during_our_write_is_not_overwritten(game, monkeypatch):
    def save():
        with editing(game.path) as book:
            type_row(book, 2, country="Nepal", category="Helse")

    during_the_next_write(monkeypatch, save)
    game.play("Mali", "helse")
    assert logged(game.path) == ["Nepal", "Mali"]


def test_a_stale_save_is_put_right_and_the_changed_payout_is_told(game, cli):
    window = quick_load(FILE.read_bytes())
    game.play("Somalia", "ernaering", "Petter")
    type_row(window, 2, player="Trine", country="Somalia", category="Ernæring")
    window.save(FILE)
    reply = cli("sync")
    assert "Put back: Bistand Somalia ernaering Petter" in reply.err
    assert reply.out.splitlines() == ["Petter must give back 2 certificates", "The workbook is up to date."]
    window.save(FILE)
    assert "give back" not in cli("sync").out
    assert [(entry.player, entry.certificates) for entry in game.state().log] == [("Trine", 5), ("Petter", 3)]


@pytest.mark.slow
def test_what_is_put_back_may_have_become_void_or_lost_its_place(game, cli):
    game.play("Mali", "helse")
    window = quick_load(FILE.read_bytes())
    game.loan("Trine", 15_000)
    game.undo(1)
    game.player("Alf", focus="Nepal")
    game.set_rules({"focus_bonus": 5})
    window["Logg"].delete_rows(2)
    type_row(window, 2, player="Trine", action="Lån", value=10_000)
    window["Oppsett"].cell(find(window["Oppsett"], "Trine") + 1, 1, "Rikke")
    window.save(FILE)
    notices = cli("sync").err
    assert "'Angre Bistand Mali helse': a change does not fit, as the same was changed" in notices
    assert "Alf': a change does not fit, as the same was changed" in notices
    state = game.state()
    assert [entry.counts for entry in state.log] == [True, False]
    assert (state.players["Rikke"].focus, "Alf" in state.players, state.rules.focus_bonus) == (None, False, 5)


def test_a_typed_rating_is_taken_over_once_while_the_file_is_locked(game):
    with editing() as book:
        book["Behovsindeks"]["B20"] = 9
    with open_in_excel():
        befores = [game.play("Somalia", "ernaering").entry.before for _ in range(2)]
    assert (befores, game.sync().state.ratings["Somalia"]["ernaering"]) == ([9, 8], 7)


def test_a_typed_row_with_no_id_can_be_undone_while_the_file_is_locked(game):
    with editing() as book:
        book["Logg"].insert_rows(2)
        type_row(book, 2, country="Mali", category="Helse")
    with open_in_excel():
        game.undo()
    assert Game.open().sync().state.log[0].undone


@pytest.mark.slow
def test_recent_backups_are_bounded_and_a_replaced_game_is_kept_with_what_waited(game, cli, monkeypatch):
    keep_backups(monkeypatch, 3)
    with open_in_excel():
        cli("play Mali helse Trine")
        cli("new --force --seed 1")
    for _ in range(5):
        cli("play Nepal helse")
    listed = cli("restore --json").data["backups"]
    assert [backup["entries"] for backup in listed if not backup["kept"]] == [4, 3]
    (old,) = [backup for backup in listed if backup["last_entry"] == "Bistand Mali helse Trine"]
    cli(f"restore {old['number']}")
    assert (logged(), list(game.state().players)) == (["Mali"], ["Petter", "Trine"])
    cli("restore 1")
    assert logged() == ["Nepal"] * 5


def test_going_back_in_the_same_game_says_what_to_give_back(game, cli):
    cli("play Somalia ernaering Trine")
    assert cli("restore 1").out.startswith("Trine must give back 5 certificates")


@pytest.mark.parametrize("harm", [FILE.unlink, lambda: FILE.write_bytes(FILE.read_bytes()[:5000])])
def test_a_missing_or_damaged_workbook_is_restored_with_what_waited(game, cli, harm):
    game.play("Mali", "helse")
    with open_in_excel():
        game.play("Nepal", "helse")
    harm()
    damaged = FILE.exists()
    assert "restore" in cli("show", 3).err
    assert "Bistand Nepal helse" in cli("restore").out.splitlines()[1]
    assert ("kept as" in cli("restore 1").err) == damaged
    assert (logged(), game.state().waiting) == (["Mali", "Nepal"], 0)


@posix_only
def test_a_write_keeps_the_files_mode_and_follows_a_link(game):
    FILE.chmod(0o640)
    Path("link.xlsx").symlink_to(FILE)
    Game.open("link.xlsx").play("Mali", "helse")
    assert (logged(), FILE.stat().st_mode & 0o777, Path("link.xlsx").is_symlink()) == (["Mali"], 0o640, True)


@pytest.mark.parametrize("error, words", [(ZeroDivisionError(), "ZeroDivisionError"), (MemoryError(), "out of memory")])
def test_an_unexpected_error_in_a_write_is_shown_and_the_move_counts(game, cli, error, words):
    with failing("drawing", error):
        assert words in cli("play Mali helse", status=0).err
    cli("sync")
    assert logged() == ["Mali"]


@pytest.mark.parametrize("sheet, cell, typed", [("Stilling", "C2", "=17+25"), ("Logg", "L2", 7)])
def test_a_save_by_hand_is_kept_for_good_and_named_once(game, cli, monkeypatch, sheet, cell, typed):
    keep_backups(monkeypatch, 1)
    with editing() as book:
        book[sheet][cell] = typed
    saved = FILE.read_bytes()
    (line,) = cli("play Mali helse").err.splitlines()
    assert ("-kept.xlsx" in line, "missing" in line) == (True, True)
    assert cli("play Mali helse").err + cli("play Mali helse").err == ""
    assert kept_backups() == [saved]


def test_a_save_that_is_held_is_kept_before_a_change_is_made_on_it(game):
    with editing() as book:
        book.create_sheet("Mitt")["A1"] = "min tekst"
    with open_in_excel():
        game.play("Mali", "helse")
    assert kept_backups() == [FILE.read_bytes()]
