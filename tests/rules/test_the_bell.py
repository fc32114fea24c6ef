"""A debt at the finish, from the terminal."""

import pytest

from tests.conftest import posix_only, slow_case
from tests.terminal import Terminal

pytestmark = pytest.mark.unwritten


OUT, STANDS = "Trine is out: a loan of 20 000 dollars", "Trine still owed 20 000 dollars"


@pytest.mark.parametrize("rule, winner, told", [("", "Petter", OUT), ("ubetalt=står", "Trine", STANDS)])
def test_a_finish_from_a_pipe_asks_nothing_and_the_result_names_the_debtor(game, cli, rule, winner, told):
    cli(f"rules {rule}")
    game.loan("Trine", 20_000)
    game.award("Trine", 30)
    assert told in cli("finish").out
    assert told in cli("score").out
    assert game.state().winners == (winner,)
    assert [entry.action for entry in game.state().log] == ["Lån", "Tildel", "Avslutt"]
    cli("undo")
    assert told not in cli("score").out
    assert game.state().winners == ("Trine",)


def test_the_house_rule_can_be_changed_after_the_end(game, cli):
    game.loan("Trine", 20_000)
    game.award("Trine", 30)
    game.finish()
    assert "Trine wins" in cli("rules debt_at_finish=stands").out


@posix_only
@pytest.mark.parametrize("rule, answer, status", [("out", "out", "out"), slow_case("stands", "stand", "away")])
@pytest.mark.parametrize("petter_repays", [True, slow_case(False)])
def test_on_a_terminal_each_debtor_is_asked_and_their_fate_is_their_own(game, rule, answer, status, petter_repays):
    game.set_rules({"debt_at_finish": rule})
    game.player("Alf")
    game.loan("Petter", 500)
    game.loan("Trine", 500)
    game.endphase()
    game.home("Alf")
    terminal = Terminal("finish")
    terminal.sees("Petter owes 750", "Type repay")
    terminal.types("repay" if petter_repays else answer, "Trine owes 750", "Type repay")
    terminal.types(answer, "The game is over")
    assert terminal.ends() == 0
    state = game.state()
    assert [player.status for player in state.players.values()] == ["away" if petter_repays else status, status, "home"]
    assert "Ute" not in [entry.action for entry in state.log]


@posix_only
def test_a_finish_on_a_terminal_can_be_called_off(game):
    game.loan("Petter", 500)
    terminal = Terminal("finish")
    terminal.sees("Type repay")
    terminal.types("cancel", "Nothing was done")
    terminal.ends()
    assert game.state().phase == "playing"
