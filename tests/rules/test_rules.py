"""The rulings that the known games do not reach."""

import pytest

from bistand_sheet.rules.entries import Action, Entry, Fault
from bistand_sheet.rules.prices import payout
from bistand_sheet.rules.replay import Cause, Phase, Replay, Status
from bistand_sheet.rules.score import score
from bistand_sheet.rules.setup import CATEGORIES, HouseRules, Player, Setup


def start(players=("Alf", "Rikke"), mali=(5, 5, 5, 5), sudan=(9, 9, 9, 9), **rules):
    countries = {"Mali": dict(zip(CATEGORIES, mali, strict=True)), "Sudan": dict(zip(CATEGORIES, sudan, strict=True))}
    seats = dict(zip(players, (Player("Mali"), Player("Sudan"), Player()), strict=False))
    return Replay(Setup(countries, seats, HouseRules(**rules)))


def do(game, action, player=None, value=None, country="Mali", category="helse"):
    return game.enter(Entry(action, player, country, category, value))


@pytest.mark.parametrize("rating, paid", [(1, 1), (5, 1), (6, 2), (8, 2), (9, 3), (11, 3), (12, 5), (99, 5)])
def test_payout_bands(rating, paid):
    assert payout(rating) == paid


def test_the_last_card_of_all_begins_the_end_phase():
    game = start(cards_per_category=1)
    phases = [do(game, Action.PLAY, category=category).new_phase for category in CATEGORIES]
    assert (phases, game.cause) == ([None, None, None, Phase.ENDPHASE], Cause.CARDS)


def test_an_empty_rating_is_never_zero():
    game = start(mali=(0, None, 0, 0))
    assert game.phase is Phase.PLAYING
    assert {do(game, action, value=1).fault for action in (Action.PLAY, Action.SET, Action.ADJUST)} == {Fault.UNRATED}
    assert score(game, game.ratings).players["Rikke"].bonus == 10


def test_the_surcharge_comes_once_rounds_up_passes_the_ceiling_and_spares_who_is_out():
    game = start(("Alf", "Rikke", "Ronny"))
    do(game, Action.LOAN, "Alf", 19_999)
    do(game, Action.LOAN, "Ronny", 100)
    do(game, Action.OUT, "Ronny")
    do(game, Action.ENDPHASE)
    for category in CATEGORIES:
        do(game, Action.SET, value=0, category=category)
    assert [account.debt for account in game.accounts.values()] == [29_999, 0, 100]
    assert game.accounts["Alf"].status is Status.AWAY


def test_a_lone_debtor_plays_on_until_another_is_home():
    game = start()
    do(game, Action.LOAN, "Alf", 100)
    do(game, Action.ENDPHASE)
    do(game, Action.OUT, "Rikke")
    assert (game.phase, game.last_debtor) == (Phase.ENDPHASE, None)


def test_a_finish_puts_out_each_debtor_and_nobody_else():
    game = start(("Alf", "Rikke", "Ronny"))
    for player in game.accounts:
        do(game, Action.LOAN, player, 100)
    do(game, Action.REPAY, "Rikke", 100)
    do(game, Action.REPAY, "Ronny", 99)
    do(game, Action.PLAY, "Alf")
    do(game, Action.FINISH)
    assert [account.status for account in game.accounts.values()] == [Status.OUT, Status.AWAY, Status.OUT]
    assert score(game, game.ratings).winners == ("Rikke",)
    assert do(game, Action.COUNT, "Alf", 3).fault is Fault.OUT


def test_a_debt_that_stands_puts_nobody_out_and_later_brings_no_surcharge():
    game = start(debt_at_finish="stands")
    do(game, Action.LOAN, "Alf", 100)
    do(game, Action.FINISH)
    for category in CATEGORIES:
        assert do(game, Action.SET, value=0, category=category).fault is None
    assert (game.accounts["Alf"].debt, game.accounts["Alf"].status) == (100, Status.AWAY)
    assert do(game, Action.REPAY, "Alf", 100).fault is Fault.OVER


def test_a_game_with_no_players_ends_only_by_finish():
    game = start(())
    do(game, Action.ENDPHASE)
    assert game.phase is Phase.ENDPHASE


def test_certificates_go_back_only_as_far_as_the_player_and_the_box_allow():
    game = start()
    do(game, Action.AWARD, "Alf", 3)
    assert do(game, Action.AWARD, "Alf", -4).fault is Fault.NOT_HELD
    do(game, Action.COUNT, "Alf", 10)
    assert do(game, Action.AWARD, "Alf", -4).fault is Fault.BOX_FULL
    assert game.certificates_left == 197


def test_all_who_tie_for_lowest_get_the_bonus_but_not_who_is_out():
    game = start(sudan=(4, 6, 5, 5))
    assert score(game, game.ratings).winners == ("Alf", "Rikke")
    do(game, Action.AWARD, "Alf", 30)
    do(game, Action.OUT, "Alf")
    result = score(game, game.ratings)
    assert (result.winners, result.players["Alf"].points, game.certificates_left) == (("Rikke",), 0, 170)


def test_unassigned_certificates_are_warned_of_until_everyone_has_a_count():
    game, warned = start(), []
    for action, player in ((Action.PLAY, None), (Action.COUNT, "Alf"), (Action.COUNT, "Rikke")):
        do(game, action, player, 1)
        warned.append(score(game, game.ratings).uncertain)
    assert warned == [True, True, False]
