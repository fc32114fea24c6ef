"""One entry that is both typed in the sheet and made in the terminal counts once."""

from contextlib import nullcontext
from pathlib import Path

import pytest

from tests.board.window import Window
from tests.conftest import slow_case
from tests.sheets import FILE, editing, open_in_excel, quick_load, type_row

CARD = {"player": "tri", "country": "som", "category": "e"}


def payouts(game):
    return [(entry.player, entry.certificates) for entry in game.state().log]


@pytest.mark.parametrize("held", [nullcontext, slow_case(open_in_excel)])
@pytest.mark.parametrize("is_behind", [slow_case(False), True])
def test_a_card_that_was_typed_is_the_one_that_is_played(game, cli, is_behind, held):
    window = quick_load(FILE.read_bytes())
    if is_behind:
        game.loan("Petter", 2000)
    type_row(window, 2, **CARD)
    window.save(FILE)
    with held():
        said = cli("play Somalia ernaering Trine").out
        assert said.startswith("Trine gets 5 certificates") and "only once" in said and "again" in said
        assert game.state().players["Trine"].certificates == 5
        assert cli("play Somalia ernaering Trine --json").data["certificates"] == 3
    assert (game.sync().transfers, game.state().players["Trine"].certificates) == ({}, 8)


def test_only_the_last_typed_row_is_taken_and_only_until_it_is_taken_over(game):
    with editing() as book:
        type_row(book, 2, **CARD)
        type_row(book, 3, player="Petter", action="Lån", value=2000)
    game.play("Somalia", "ernaering", "Trine")
    game.loan("Petter", 2000)
    assert len(game.state().log) == 4


def test_the_board_shows_typed_rows_so_there_it_is_a_second(game):
    with editing() as book:
        type_row(book, 2, **CARD)
    Window().do("play", player="Trine", country="Somalia", category="ernaering")
    assert payouts(game) == [("Trine", 5), ("Trine", 3)]


@pytest.mark.parametrize("held", [nullcontext, slow_case(open_in_excel)])
def test_moves_are_paired_one_to_one_with_typed_rows_and_stay_paired(game, cli, held):
    window = quick_load(FILE.read_bytes())
    with held():
        for player in ("Petter", "Trine", "Trine"):
            game.play("Somalia", "ernaering", player)
        type_row(window, 2, **CARD, note="mitt notat")
        window.save(FILE)
        reply = cli("sync --json")
        assert "counts once: Bistand Somalia ernaering Trine." in reply.err
        assert (reply.data["transfers"], payouts(game)) == ([], [("Petter", 5), ("Trine", 3), ("Trine", 3)])
        assert game.state().log[1].note == "mitt notat"
        type_row(window, 2, player="Petter")
        window.save(FILE)
        assert game.sync().transfers == {"Petter": 3, "Trine": -3}
        assert len(game.state().log) == 3


@pytest.mark.parametrize("was_paired, undone", [(True, [True]), (False, [False, True])])
def test_an_undone_move_takes_only_its_own_pair_along(game, was_paired, undone):
    window = quick_load(FILE.read_bytes())
    game.play("Somalia", "ernaering", "Trine")
    type_row(window, 2, **CARD)
    if was_paired:
        window.save(FILE)
    game.undo()
    window["Logg"]["Z1"] = "saved again"
    window.save(FILE)
    assert [entry.undone for entry in game.sync().state.log] == undone


@pytest.mark.parametrize("typed", ["Petter", "Trine"])
def test_a_move_that_was_fixed_is_paired_as_it_was_or_as_it_is(game, typed):
    window = quick_load(FILE.read_bytes())
    game.play("Somalia", "ernaering", "Petter")
    game.fix(1, player="Trine")
    type_row(window, 2, **CARD | {"player": typed})
    window.save(FILE)
    assert (game.sync().transfers, payouts(game)) == ({}, [("Trine", 5)])


def test_a_card_that_was_both_typed_and_played_is_a_move_that_a_file_can_lack(game, cli):
    older = FILE.read_bytes()
    with editing() as book:
        type_row(book, 2, **CARD)
    game.play("Somalia", "ernaering", "Trine")
    FILE.write_bytes(older)
    assert "lacks 1 move" in cli("show", status=3).err
    assert (game.sync(put_back=True).transfers, payouts(game)) == ({}, [("Trine", 5)])


@pytest.mark.parametrize("ending", [{"action": "Avslutt"}, {"action": "Opptelling", "player": "Trine", "value": 5}])
def test_moves_are_put_back_before_a_typed_ending(game, ending):
    window = quick_load(FILE.read_bytes())
    with open_in_excel():
        game.play("Somalia", "ernaering", "Trine")
        type_row(window, 2, **ending)
        window.save(FILE)
        assert game.sync().transfers == {}
        assert game.state().log[1].action == ending["action"]
    assert (game.sync().state.players["Trine"].certificates, game.state().problems) == (5, ())


@pytest.mark.parametrize("typed_first", [False, True])
def test_a_case_counts_once_in_the_other_game(cli, typed_first):
    cli("fbi new --player Alf --player Rikke")
    window = quick_load(Path("fbi.xlsx").read_bytes())
    window["Logg"]["B2"], window["Logg"]["D2"] = "Alf", 3
    steps = [lambda: window.save("fbi.xlsx"), lambda: cli("fbi solve Alf 3")]
    for step in steps if typed_first else reversed(steps):
        step()
    assert cli("fbi solve Alf 3 --json").data["after"] == 6
