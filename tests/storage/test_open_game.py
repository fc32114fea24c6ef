"""The open game as a front end sees it: snapshots, whole changes, the one question, and taking back."""

from pathlib import Path
from random import Random
from threading import Event, Thread
from unittest.mock import Mock

import pytest

from bistand_sheet import Action, GameError, Refused
from bistand_sheet.game import moves, setting_up, shared_moves
from bistand_sheet.game.model import Bistand
from bistand_sheet.storage import backups, open_game
from bistand_sheet.storage.open_game import OpenGame
from bistand_sheet.storage.store import Store
from bistand_sheet.text.errors import Declined, Outdated
from tests.sheets import FILE, editing, kept_backups, logged, open_in_excel, type_row


@pytest.fixture
def notices():
    return []


@pytest.fixture
def opened(game, notices):
    return OpenGame(FILE, Bistand, notices.append)


def move(function, *arguments, **named):
    return lambda draft: function(draft, *arguments, **named)


def all_of(*each):
    return lambda draft: [one(draft) for one in each]


def card(country="Somalia", player="Trine"):
    return move(moves.enter, Action.PLAY, player, country, "ernaering")


def test_a_form_counts_wholly_or_not_at_all(opened):
    with pytest.raises(GameError):
        opened.apply(all_of(card(), card("Atlantis")))
    assert opened.state().log == ()
    opened.apply(all_of(card(), card("Mali")))
    assert (len(opened.state().log), opened.snapshot.waiting) == (2, 1)


def test_a_yes_is_to_the_question_that_was_asked(opened, game):
    asked = []

    def confirm(question):
        if not asked:
            game.loan("Petter", 2000)  # someone else, while the banker thinks
        asked.append(question)
        return len(asked) == 1

    with pytest.raises(Declined):
        opened.apply(all_of(move(moves.enter, Action.ENDPHASE)), confirm=confirm)
    assert (len(set(map(repr, asked))), opened.state().phase) == (2, "playing")


def test_an_ordinary_card_or_loan_asks_nothing(opened):
    confirm = Mock()
    opened.apply(all_of(card(), move(moves.enter, Action.LOAN, "Trine", value=2000)), confirm=confirm)
    confirm.assert_not_called()


CHANGES = {
    "card": card("Mali", "Petter"),
    "fix": move(moves.fix, 1, player="Petter"),
    "undo": move(shared_moves.undo, 1),
    "focus": move(setting_up.player, "Petter", "Mali", None, None),
    "rename": move(setting_up.player, "Trine", None, None, "Rikke"),
    "new player": move(setting_up.player, "Alf", None, None, None),
    "removed player": move(setting_up.remove_player, "Petter"),
    "new country": move(setting_up.country, "Kenya", None, Random(1)),
    "removed country": move(setting_up.remove_country, "Nepal"),
    "rule": move(shared_moves.set_rules, {"certificates": 3}),
}


def standing(state):
    counting = [(entry.player, entry.country) for entry in state.log if entry.counts]
    return state.players, list(state.ratings.items()), state.rules, state.starter, state.phase, counting


@pytest.mark.parametrize("kind", [*CHANGES, "rematch", "restore"])
def test_any_change_can_be_taken_back_also_after_it_is_written(opened, kind):
    opened.apply(card())
    opened.write()
    before = standing(opened.state())
    if kind == "rematch":
        opened.rematch(setting_up.rematch)
    elif kind == "restore":
        opened.restore(1)
    else:
        opened.apply(CHANGES[kind])
    assert standing(opened.state()) != before
    opened.write()
    opened.take_back()
    assert standing(opened.state()) == before
    opened.write()
    assert standing(OpenGame(FILE, Bistand, print).state()) == before


def test_taking_back_a_fix_says_what_changes_hands(opened):
    opened.apply(card())
    opened.apply(all_of(move(moves.fix, 1, player="Petter")))
    assert opened.take_back().news.transfers == {"Petter": -5, "Trine": 5}


def test_a_change_is_not_taken_back_once_another_has_come(opened, game):
    opened.apply(card())
    game.play("Mali", "helse")
    with pytest.raises(Outdated):
        opened.take_back()
    assert opened.snapshot.effect is None


def test_of_two_rematches_from_one_revision_one_is_refused(opened):
    opened.apply(card())
    other, revision = OpenGame(FILE, Bistand, print), opened.snapshot.revision
    assert other.snapshot.revision == revision
    opened.rematch(setting_up.rematch, expect=revision)
    with pytest.raises(Refused):
        other.rematch(setting_up.rematch, expect=revision)
    assert len(list(Path().glob("*.xlsx"))) == 2


def test_what_is_to_be_handed_over_outlives_writes_and_restarts_until_it_is_acknowledged(opened):
    opened.apply(card())
    opened.write()
    with editing() as book:
        type_row(book, 2, player="Petter")
    opened.write(always=True)
    restarted = OpenGame(FILE, Bistand, print)
    for each in (opened, restarted):
        assert each.snapshot.pending.news.transfers == {"Petter": 5, "Trine": -5}
    restarted.acknowledge()
    assert opened.snapshot.pending.news.transfers == {}


def test_trouble_goes_when_it_stops_being_true(opened):
    opened.apply(card())
    opened.write()
    for harm in (lambda: FILE.write_bytes(b""), FILE.unlink):
        harm()
        assert (opened.snapshot.state, "restore" in str(opened.snapshot.trouble), opened.was_played) == (
            None,
            True,
            True,
        )
        opened.restore(1)
        assert (opened.snapshot.trouble, len(opened.snapshot.state.log)) == (None, 1)
    with open_in_excel():
        for waiting in (1, 2):
            opened.apply(card())
            opened.write()
            assert opened.snapshot.stuck.startswith(f"{waiting} change")
    opened.write()
    assert (opened.snapshot.stuck, opened.snapshot.waiting) == ("", 0)


def test_a_snapshot_does_not_wait_for_the_lock(opened, game):
    locked, looked = Event(), Event()

    def hold():
        with game._game.store.lock():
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
        patch.setattr(Store, "render", Mock(side_effect=error))
        assert words in cli("play Mali helse", status=0).err
        opened.step()
        assert words in opened.snapshot.stuck
    opened.step()
    assert (opened.snapshot.stuck, logged()) == ("", ["Mali"])


@pytest.mark.parametrize("sheet, cell, typed", [("Stilling", "C2", "=17+25"), ("Logg", "L2", 7)])
def test_a_save_by_hand_is_kept_for_good_and_named_once(game, cli, monkeypatch, sheet, cell, typed):
    monkeypatch.setattr(backups, "RECENT", 1)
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
