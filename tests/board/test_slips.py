"""No slip goes unseen, no old answer passes for a new one, and no step of the game is skipped by accident."""

import re
from html import unescape
from pathlib import Path
from urllib.parse import parse_qsl

import pytest

from bistand_sheet import Game
from tests import pdfs
from tests.board.window import CARD, Window, fbi_board
from tests.sheets import JOURNAL, editing
from tests.terminal import Terminal


@pytest.mark.parametrize(
    "correction", ["undo", "fix 2 --player Petter", "fix 1 --player Petter", "rules focus_bonus=4"]
)
def test_only_a_new_entry_from_elsewhere_is_a_payout(game, cli, correction):
    window = Window()
    window.do("play", CARD)
    cli("play Somalia ernæring Trine")
    assert "Trine gets 3 certificates" in window.get().answer
    cli(correction)
    for each in (window, Window()):
        assert "played nutrition in Somalia." in each.get().answer and "gets" not in each.get().answer


def test_an_entry_that_is_struck_out_in_the_sheet_brings_back_no_payout(game):
    game.play("Somalia", "ernaering", "Trine")
    game.play("Mali", "helse", "Petter")
    with editing() as book:
        book["Logg"]["G3"] = "x"
    assert "gets" not in Window().get().answer


@pytest.mark.parametrize(
    "form, fields, sentence",
    [
        ("play", CARD, "Trine played nutrition in Somalia."),
        ("adjust", CARD | {"how": "down", "value": 2}, "Somalia nutrition was lowered by 2."),
        ("award", CARD | {"how": "up", "value": 2}, "Trine got 2 certificates from an action card."),
        ("loan", CARD | {"value": 5000}, "Trine borrowed 5 000 dollars."),
        ("out", CARD, "Trine went out."),
        ("finish", {}, "The banker finished the game."),
    ],
)
def test_an_undo_is_answered_with_a_sentence(game, form, fields, sentence):
    window = Window()
    window.do(form, fields)
    assert f"Entry 1 is undone: {sentence}" in window.do("take-back").answer


def test_a_newcomer_gets_start_cash_and_is_asked_for_a_focus_country_until_declining(game):
    window = Window()
    window.do("play", CARD)
    assert "Give Alf 25 000 dollars" in window.do("join", name="Alf").answer
    played = window.do("play", CARD)
    assert "Alf, click the name of your focus country" in played.words and "3 Trine gets 3" in played.answer
    window.do("no-focus", player="Alf")
    window.do("play", CARD)
    window.board.game.write()
    assert "your focus country" not in Window().get().words


def test_joining_with_a_focus_country_is_one_thing_in_the_journal(game):
    game.player("Alf", focus="Mali")
    assert '"summary": "Ny spiller Alf"' in JOURNAL.read_text("utf-8")


def test_a_fix_of_an_action_card_keeps_its_direction(game):
    window = Window()
    window.do("play", CARD)
    window.do("award", player="Trine", how="down", value=2)
    fixing = window.get("/log", fix=window.state.log[1].id)
    assert fixing.value("value") == "2" and '<option value="down" selected>' in fixing.html
    assert "Trine must give back 1" in window.do("fix", entry=2, how="down", value=3).answer


def test_the_log_offers_a_forgotten_card(game):
    window = Window()
    window.do("play", CARD)
    assert "A forgotten card" in window.get("/log").words
    assert "It was played before Choose … 1: Trine played" in window.get("/log", forgotten="yes").words


def test_a_count_that_the_box_cannot_hold_is_asked_about_and_a_new_winner_is_said(game):
    game.set_rules({"certificates": 80})
    game.award("Petter", 29)
    window = Window()
    window.do("finish")
    assert "would hold 108 certificates" in window.send("counts", {"count-Trine": 79}).question[-1]
    assert "That changes the result. Trine wins" in window.do("counts", {"count-Trine": 79}).words
    assert window.send("counts", {"count-Trine": 78}).status == 200


@pytest.mark.slow
def test_the_prompt_asks_about_such_a_count_too(game):
    game.set_rules({"certificates": 80})
    game.award("Petter", 29)
    table = Terminal("table")
    table.sees("certificates left")
    table.types("count Trine 79", "would hold 108", "Is the count right?")
    table.types("n", "certificates left")
    table.types("quit")
    assert (table.ends(), game.state().players["Trine"].certificates) == (0, 0)


def test_dice_are_two_dice_wherever_they_are_typed_and_can_be_emptied():
    Game.create(countries=["Mali"], blank=True)
    window = Window()
    refusal = window.send("dice", {"ernaering-Mali": 77, "helse-Mali": 7, "utdanning-Mali": "x"}).data
    assert (refusal["field"], refusal["others"]) == ("ernaering-Mali", ["utdanning-Mali"])
    assert window.refused("adjust", country="Mali", category="helse", how="set", value=77)[0] == "value"
    window.do("dice", {"helse-Mali": 7})
    window.do("dice", {"helse-Mali": ""})
    assert window.state.ratings["Mali"]["helse"] is None


def printed(window, part, **typed):
    links = window.get("/print", planned="yes", **typed).html
    path, query = unescape(re.search(f'href="(/print/{part}/.*?)"', links)[1]).split("?")
    Path("out.pdf").write_bytes(window.get(path, **dict(parse_qsl(query))).body)
    return pdfs.text("out.pdf")


def test_the_first_page_prints_what_is_typed_on_it():
    text = printed(Window(), "all", short="yes", countries="Peru, Chile", **{"player-0": "Muhammed"})
    assert "80 " in text and "200 sertifikater" not in text and "Chile" in text and "Muhammed" in text
    assert "37" in printed(Window(fbi_board(Path("fbi.xlsx"))), "page", top=37)
