"""The open game as a front end sees it: snapshots, whole changes, the one question, and taking back."""

from pathlib import Path
from random import Random
from threading import Event, Thread
from unittest.mock import Mock

import pytest

from bistand_sheet import Action, GameError, Refused
from bistand_sheet.game import moves, setting_up
from bistand_sheet.game.deciding import BISTAND
from bistand_sheet.spreadsheet.game_file import GameFile
from bistand_sheet.storage import open_game, writing
from bistand_sheet.storage.journal import Journal
from bistand_sheet.storage.open_game import OpenGame
from bistand_sheet.text.errors import Declined, Outdated
from bistand_sheet.workbook.model import Model
from tests.sheets import FILE, JOURNAL, editing, kept_backups, logged, open_in_excel, type_row


@pytest.fixture
def notices():
    return []


@pytest.fixture
def opened(game, notices):
    return OpenGame(FILE, BISTAND, notices.append)


def card(country="Somalia", player="Trine"):
    return moves.enter(Action.PLAY, player, country, "ernaering")


def calls(monkeypatch, owner, name):
    made, real = [], getattr(owner, name)

    def counted(*arguments):
        made.append(arguments)
        return real(*arguments)

    monkeypatch.setattr(owner, name, counted)
    return made


def test_a_card_in_the_terminal_is_one_read_and_a_replay_before_and_after(game, cli, monkeypatch):
    game.play("Mali", "helse")
    reads = calls(monkeypatch, open_game, "read")
    loads = calls(monkeypatch, GameFile, "load")
    replays = calls(monkeypatch, Model, "__init__")
    cli("play Somalia ernaering Trine")
    assert (len(reads), len(loads), len(replays), logged()) == (1, 1, 2, ["Mali", "Somalia"])


def test_a_card_in_a_game_that_stays_open_is_one_read_and_one_replay(opened, monkeypatch):
    revision = opened.snapshot.revision
    reads, replays = calls(monkeypatch, open_game, "read"), calls(monkeypatch, Model, "__init__")
    opened.apply([card()], expect=revision)
    assert opened.snapshot.state.players["Trine"].certificates == 5
    assert (len(reads), len(replays)) == (1, 1)


def test_a_form_counts_wholly_or_not_at_all(opened):
    with pytest.raises(GameError):
        opened.apply([card(), card("Atlantis")])
    assert opened.state().log == ()
    opened.apply([card(), card("Mali")])
    assert (len(opened.state().log), len(Journal(JOURNAL).read().changes)) == (2, 1)


def test_a_yes_is_to_the_question_that_was_asked(opened, game):
    asked = []

    def confirm(question):
        if not asked:
            game.loan("Petter", 2000)  # someone else, while the banker thinks
        asked.append(question)
        return len(asked) == 1

    with pytest.raises(Declined):
        opened.apply([moves.enter(Action.ENDPHASE)], confirm=confirm)
    assert (len(set(map(repr, asked))), opened.state().phase) == (2, "playing")


def test_an_ordinary_card_or_loan_asks_nothing(opened):
    confirm = Mock()
    opened.apply([card(), moves.enter(Action.LOAN, "Trine", value=2000)], confirm=confirm)
    confirm.assert_not_called()


CHANGES = {
    "card": card("Mali", "Petter"),
    "fix": moves.fix(1, player="Petter"),
    "undo": moves.undo(1),
    "focus": setting_up.player("Petter", "Mali", None, None),
    "rename": setting_up.player("Trine", None, None, "Rikke"),
    "new player": setting_up.player("Alf", None, None, None),
    "removed player": setting_up.remove_player("Petter"),
    "new country": setting_up.country("Kenya", None, Random(1)),
    "removed country": setting_up.remove_country("Nepal"),
    "rule": setting_up.set_rules({"certificates": 3}),
}


def standing(state):
    counting = [(entry.player, entry.country) for entry in state.log if entry.counts]
    return state.players, list(state.ratings.items()), state.rules, state.starter, state.phase, counting


@pytest.mark.parametrize("kind", [*CHANGES, "rematch", "restore"])
def test_any_change_can_be_taken_back_also_after_it_is_written(opened, kind):
    opened.apply([card()])
    opened.write()
    before = standing(opened.state())
    if kind == "rematch":
        opened.rematch(setting_up.rematch)
    elif kind == "restore":
        opened.restore(1)
    else:
        opened.apply([CHANGES[kind]])
    assert standing(opened.state()) != before
    opened.write()
    opened.take_back()
    assert standing(opened.state()) == before
    opened.write()
    assert standing(OpenGame(FILE, BISTAND, print).state()) == before


def test_taking_back_a_fix_says_what_changes_hands(opened):
    opened.apply([card()])
    opened.apply([moves.fix(1, player="Petter")])
    assert opened.take_back().transfers == {"Petter": -5, "Trine": 5}


def test_a_change_is_not_taken_back_once_another_has_come(opened, game):
    opened.apply([card()])
    game.play("Mali", "helse")
    with pytest.raises(Outdated):
        opened.take_back()
    assert opened.snapshot.outcome is None


def test_of_two_rematches_from_one_revision_one_is_refused(opened):
    opened.apply([card()])
    other, revision = OpenGame(FILE, BISTAND, print), opened.snapshot.revision
    assert other.snapshot.revision == revision
    opened.rematch(setting_up.rematch, expect=revision)
    with pytest.raises(Refused):
        other.rematch(setting_up.rematch, expect=revision)
    assert len(list(Path().glob("*.xlsx"))) == 2


def test_what_is_to_be_handed_over_outlives_writes_and_restarts_until_it_is_acknowledged(opened):
    opened.apply([card()])
    opened.write()
    with editing() as book:
        type_row(book, 2, player="Petter")
    opened.write(always=True)
    restarted = OpenGame(FILE, BISTAND, print)
    for each in (opened, restarted):
        assert each.snapshot.pending.transfers == {"Petter": 5, "Trine": -5}
    restarted.acknowledge()
    assert opened.snapshot.pending.transfers == opened.state().unsettled == {}


def test_trouble_goes_when_it_stops_being_true(opened):
    opened.apply([card()])
    opened.write()
    for harm in (lambda: FILE.write_bytes(b""), FILE.unlink):
        harm()
        assert (opened.snapshot.state, "restore" in opened.snapshot.trouble, opened.was_played) == (None, True, True)
        opened.restore(1)
        assert (opened.snapshot.trouble, len(opened.snapshot.state.log)) == ("", 1)
    with open_in_excel():
        for waiting in (1, 2):
            opened.apply([card()])
            opened.write()
            assert opened.snapshot.stuck.startswith(f"{waiting} change")
    opened.write()
    assert (opened.snapshot.stuck, opened.snapshot.waiting) == ("", 0)


def test_a_snapshot_does_not_wait_for_the_lock(opened, game):
    locked, looked = Event(), Event()

    def hold():
        with game._game.place.lock():
            locked.set()
            looked.wait()

    game.play("Mali", "helse")
    holder = Thread(target=hold)
    holder.start()
    locked.wait()
    try:
        assert len(opened.snapshot.state.log) == 1
    finally:
        looked.set()
        holder.join()


@pytest.mark.parametrize("error, words", [(ZeroDivisionError(), "ZeroDivisionError"), (MemoryError(), "out of memory")])
def test_an_unexpected_error_in_a_write_is_shown_and_the_move_counts(opened, cli, monkeypatch, error, words):
    monkeypatch.setattr(open_game, "QUIET_SECONDS", -1)
    monkeypatch.setattr(open_game, "RETRY_SECONDS", -1)
    with monkeypatch.context() as patch:
        patch.setattr(writing, "render", Mock(side_effect=error))
        assert words in cli("play Mali helse", status=0).err
        opened.step()
        assert words in opened.snapshot.stuck
    opened.step()
    assert (opened.snapshot.stuck, logged()) == ("", ["Mali"])


def test_an_own_sheet_that_an_old_copy_is_saved_over_is_kept_and_named(game, cli):
    old_copy = FILE.read_bytes()
    game.play("Mali", "helse")
    with editing() as book:
        book.create_sheet("Mitt")["A1"] = "min tekst"
    game.play("Nepal", "helse")
    with_own_sheet = FILE.read_bytes()
    FILE.write_bytes(old_copy)
    assert "-kept.xlsx" in cli("sync").err
    assert (logged(), kept_backups()) == (["Mali", "Nepal"], [with_own_sheet])


def test_saving_and_playing_in_turn_keeps_nothing(game):
    for number in range(3):
        with editing() as book:
            book.create_sheet(f"Mitt{number}")["A1"] = "min tekst"
        game.play("Mali", "helse")
    assert kept_backups() == []


def test_moves_that_a_renamed_old_copy_lacks_are_said_to_be_under_the_old_name(game, cli):
    old_copy = FILE.read_bytes()
    game.play("Mali", "helse")
    game.play("Nepal", "helse")
    FILE.write_bytes(old_copy)
    FILE.rename("fredag.xlsx")
    for command in ("log", "check"):
        assert f"2 changes to this game wait under its old name, {FILE}" in cli(f"{command} -f fredag.xlsx").err
    Path("fredag.xlsx").rename(FILE)
    assert len(game.state().log) == 2
