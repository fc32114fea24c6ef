"""The table's own report, on the board."""

import re
from html import unescape

import pytest

from bistand_sheet import Game
from tests.board.window import Window, new_board
from tests.unwritten import Unwritten

pytestmark = pytest.mark.unwritten


def report_on(page, path):
    html = Window(new_board(path)).get(page).html
    return re.search('<section class="report".*?</section>', html, re.DOTALL)[0]


def words(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


@pytest.fixture
def finished(game):
    game = Unwritten(game.path)
    game.play("Somalia", "ernaering", "Petter")  # 12
    game.play("Somalia", "infrastruktur", "Petter")  # 6
    game.play("India", "helse", "Trine")  # 2
    game.play("Sudan", "helse", "Trine")
    game.undo()
    game.loan("Trine", 4000)
    game.repay("Trine")
    game.loan("Petter", 2500)
    game.finish()
    return game


@pytest.mark.parametrize("page", ["/", "/tv"])
def test_the_result_has_the_figures_that_the_class_report_has(cli, finished, page):
    (table,) = cli("report --class --json").data["games"]
    assert (table["cards"], table["need"]["well_aimed"], len(table["not_helped"])) == (3, 1, 20)
    assert table["borrowed"] == 6500
    chance = round(100 * table["need"]["even_share"])
    assert (
        f"Cards played 3 Met a great need 33 % by chance: {chance} % Countries with no help 20 Dollars borrowed 6 500"
        in words(report_on(page, finished.path))
    )


@pytest.mark.parametrize("ratings", [{}, {"helse": 0}])
def test_a_game_that_ended_before_it_began(ratings):
    game = Game.create(players=["Alf"], countries={"<i>Mali": ratings}, blank=True)
    game.finish()
    html = report_on("/", game.path)
    assert "No card has been played." in html and "Met a great need – " in words(html) and "<i>" not in html
