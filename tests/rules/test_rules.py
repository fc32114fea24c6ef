"""The rulings that the known games do not reach."""

import pytest

from bistand_sheet import Game, Phase, Refused, Status
from tests.conftest import CATEGORIES
from tests.unwritten import Unwritten


def start(players=("Alf", "Rikke"), mali=(5, 5, 5, 5), sudan=(9, 9, 9, 9), **rules):
    countries = {"Mali": dict(zip(CATEGORIES, mali, strict=True)), "Sudan": dict(zip(CATEGORIES, sudan, strict=True))}
    seats = dict(zip(players, ("Mali", "Sudan", None), strict=False))
    Game.create(players=seats, countries=countries, rules=rules, blank=True)
    return Unwritten()


def of_each_player(game, fact):
    return [getattr(player, fact) for player in game.state().players.values()]


def test_payout_bands():
    game = start()
    bands = {1: 1, 5: 1, 6: 2, 8: 2, 9: 3, 11: 3, 12: 5, 99: 5}
    for rating, paid in bands.items():
        game.adjust("Mali", "helse", rating)
        assert game.play("Mali", "helse", "Alf").entry.certificates == paid


def test_the_last_card_of_all_begins_the_end_phase():
    game = start(cards_per_category=1)
    phases = [game.play("Mali", category).state.phase for category in CATEGORIES]
    assert (phases, game.state().cause) == ([*[Phase.PLAYING] * 3, Phase.ENDPHASE], "cards")


def test_an_empty_rating_is_never_zero():
    game = start(mali=(0, None, 0, 0))
    assert game.state().phase is Phase.PLAYING
    for move in (lambda: game.play("Mali", "helse"), lambda: game.adjust("Mali", "helse", "+1")):
        with pytest.raises(Refused, match="rating"):
            move()
    assert game.state().players["Rikke"].bonus == 10


def test_the_surcharge_comes_once_rounds_up_passes_the_ceiling_and_spares_who_is_out():
    game = start(("Alf", "Rikke", "Ronny"))
    game.loan("Alf", 19_999)
    game.loan("Ronny", 2000)
    game.out("Ronny")
    game.endphase()
    for category in CATEGORIES:
        game.adjust("Mali", category, 0)
    assert of_each_player(game, "debt") == [29_999, 0, 2000]
    assert game.state().players["Alf"].status is Status.AWAY


def test_a_lone_debtor_plays_on_until_another_is_home():
    game = start()
    game.loan("Alf", 2000)
    game.endphase()
    state = game.out("Rikke").state
    assert (state.phase, state.last_debtor) == (Phase.ENDPHASE, None)


def test_a_finish_puts_out_each_debtor_and_nobody_else():
    game = start(("Alf", "Rikke", "Ronny"))
    for player in game.state().players:
        game.loan(player, 2000)
    game.repay("Rikke", 2000)
    game.repay("Ronny", 1999)
    game.play("Mali", "helse", "Alf")
    assert game.finish().state.winners == ("Rikke",)
    assert of_each_player(game, "status") == [Status.OUT, Status.AWAY, Status.OUT]
    with pytest.raises(Refused, match="is out"):
        game.count("Alf", 3)


def test_a_debt_that_stands_puts_nobody_out_and_later_brings_no_surcharge():
    game = start(debt_at_finish="stands")
    game.loan("Alf", 2000)
    game.finish()
    for category in CATEGORIES:
        game.adjust("Mali", category, 0)
    alf = game.state().players["Alf"]
    assert (alf.debt, alf.status) == (2000, Status.AWAY)
    with pytest.raises(Refused, match="is over"):
        game.repay("Alf", 2000)


def test_a_game_with_no_players_ends_only_by_finish():
    assert start(()).endphase().state.phase is Phase.ENDPHASE


def test_certificates_go_back_only_as_far_as_the_player_and_the_box_allow():
    game = start()
    game.award("Alf", 3)
    with pytest.raises(Refused, match="Alf"):
        game.award("Alf", -4)
    game.count("Alf", 10)
    with pytest.raises(Refused, match=r"box|bank"):
        game.award("Alf", -4)
    assert game.state().certificates_left == 197


def test_all_who_tie_for_lowest_get_the_bonus_but_not_who_is_out():
    game = start(sudan=(4, 6, 5, 5))
    assert game.state().winners == ("Alf", "Rikke")
    game.award("Alf", 30)
    state = game.out("Alf").state
    assert (state.winners, state.players["Alf"].points, state.certificates_left) == (("Rikke",), 0, 170)


def test_unassigned_certificates_are_warned_of_until_everyone_has_a_count():
    game = start()
    outcomes = [game.play("Mali", "helse"), game.count("Alf", 1), game.count("Rikke", 1)]
    assert [outcome.state.uncertain for outcome in outcomes] == [True, True, False]
