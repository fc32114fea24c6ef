"""The board's first page, the dice and the Set-up tab."""

import re
from dataclasses import asdict
from pathlib import Path

import pytest

from bistand_sheet import Game
from tests.board.window import CARD, Window
from tests.conftest import CATEGORIES, DEFAULT_COUNTRIES

OURS = ", ".join(DEFAULT_COUNTRIES)
TWO = {"player-0": "Åse", "player-2": "Bo"}


@pytest.fixture
def window():
    return Window()


@pytest.fixture
def with_dice(window):
    window.do("start", TWO, countries="Mali, Peru", dice="real")
    return window


def dice(country, *sums):
    return {f"{category}-{country}": value for category, value in zip(CATEGORIES, sums, strict=False)}


# The first page


def test_a_bad_set_up_names_its_field_and_makes_no_game(window):
    good = {"player-0": "Åse", "countries": "Mali,\r\nNepal"}
    slips = [("player-3", "åse"), ("player-1", "x" * 41), ("certificates", "mange"), ("certificates", "0")]
    slips += [("countries", " , "), ("countries", ""), ("lucky", "sju"), ("lucky", "-1")]
    for field, text in slips:
        assert window.refused("start", good | {field: text})[0] == field
    assert window.refused("start", good, lucky=7, dice="real")[0] == "lucky"
    assert window.refused("start", good, starter=4)[0] == "player-4"
    assert not list(Path().iterdir())
    window.do("start", good)
    assert (list(Game.open().state().ratings), Game.open().state().starter) == (["Mali", "Nepal"], "Åse")


def test_our_own_list_starts_with_no_question_and_the_chosen_starter(window):
    assert window.send("start", TWO, countries=OURS, starter=2).status == 200
    assert window.state.starter == "Bo"


@pytest.mark.parametrize(
    ("pasted", "read"),
    [
        ("1.\tMali\r\n2.\tPeru\r\n3.\tHaiti", ["Mali", "Peru", "Haiti"]),
        ("Mali\nCongo, Dem. Rep.\nPeru", ["Mali", "Congo, Dem. Rep.", "Peru"]),
        ("Navn\tLand\nOla\tMali\nKari\tPeru", ["Mali", "Peru"]),
    ],
)
def test_a_list_is_shown_as_it_was_read_before_the_game_starts(window, pasted, read):
    title, names, *notices = window.send("start", countries=pasted).question
    assert (title, names) == (f"Start with these {len(read)} countries?", " · ".join(read))
    assert ("Navn" in "".join(notices)) == ("Navn" in pasted) and window.state is None
    window.do("start", countries=pasted)
    assert list(window.state.ratings) == read


def test_pasted_cells_bring_their_ratings(window):
    cells = "Land\tErnæring\tHelse\tInfrastruktur\tUtdanning\nMali\t7\t8\t9\t15"
    assert "The start ratings are taken from your list." in window.send("start", countries=cells).question
    window.do("start", countries=cells)
    assert list(window.state.ratings["Mali"].values()) == [7, 8, 9, 15]
    window.do("dice", dice("Mali", 6, 8, 9, 15))
    assert list(window.state.ratings["Mali"].values()) == [6, 8, 9, 15]


def test_a_yes_to_one_list_is_no_yes_to_another(window):
    yes = window.send("start", countries="Mali").data["sure"]
    assert window.send("start", countries="Peru", sure=yes).status == 428


def test_a_new_game_keeps_a_country_with_a_comma_whole(game, window):
    game.country("Kongo, republikken")
    listed = re.search("<textarea.*?>(.*)</textarea>", window.get("/new").html, re.S)[1]
    countries = list(game.state().ratings)
    window.do("start", countries=listed + "\nPeru\nLaos")
    assert list(game.state().ratings) == [*countries, "Peru", "Laos"]


def test_a_lucky_number_gives_the_ratings_that_it_gives_anywhere(window):
    window.do("start", TWO, countries=OURS, lucky=17)
    assert window.state.ratings == Game.create("other.xlsx", lucky=17).state().ratings
    assert "Lucky number 17" in window.get("/setup").html


def test_a_short_game_shows_its_own_numbers_and_a_typed_rule_overrides_them(window):
    form = window.get()
    window.do("start", TWO, countries=OURS, short="yes", certificates=form.value("certificates"))
    assert (window.state.rules.certificates, window.state.rules.focus_bonus) == (80, 4)
    assert "It gives 4 extra points" in window.get().answer
    for page in ("/", "/tv", "/loans", "/cards", "/end", "/setup"):
        words = window.get(page).words
        assert "80 certificates left" in words and not re.search(r"\b200\b", words)
    assert 'name="short" value="yes" checked' in window.get("/new").html
    window.do("start", TWO, countries=OURS, short="yes", certificates=60)
    assert (window.state.rules.certificates, window.state.rules.focus_bonus) == (60, 4)


# The dice


@pytest.mark.parametrize("slip", ["77", "13", "1", "0", "sju"])
def test_one_bad_die_saves_none_of_them(with_dice, slip):
    assert with_dice.refused("dice", dice("Mali", 7, slip)) == ("helse-Mali", "Two dice give 2 to 12.")


def test_a_die_can_be_retyped_until_the_first_card(with_dice):
    with_dice.do("dice", dice("Mali", 2, 3, 4, 12), roll="yes")
    assert with_dice.get("/dice").value("helse-Mali") == "3"
    with_dice.do("dice", dice("Mali", 2, 9, 4, 12))
    assert (with_dice.state.start_ratings["Mali"]["helse"], with_dice.state.log) == (9, ())
    with_dice.do("play", country="Peru", category="helse", player="Bo")
    assert with_dice.refused("dice", dice("Mali", 2, 10))[0] == "helse-Mali"
    assert 'name="helse-Mali"' not in with_dice.get("/dice").html


def test_all_the_dice_are_one_change(with_dice):
    answer = with_dice.do("dice", dice("Mali", 2, 3, 4), roll="yes").answer
    assert "3 start ratings are saved. Rolled 5 start ratings." in answer
    with_dice.do("take-back")
    assert {rating for ratings in with_dice.state.ratings.values() for rating in ratings.values()} == {None}


def test_an_action_card_skips_neither_the_dice_nor_the_focus_countries(with_dice):
    with_dice.do("dice", dice("Mali", 7))
    assert (
        with_dice.do("adjust", country="Mali", category="ernaering", how="up", value=1).attribute("data-view") == "dice"
    )
    assert "choose your focus country" in with_dice.do("dice", roll="yes").answer


# The Set-up tab


def test_an_added_country_has_empty_boxes_and_may_be_named_like_another(game, window):
    game.country("DR Kongo")
    window.do("play", CARD)
    assert "Fill them in under The start ratings" in window.do("add-country", name="Kongo").answer
    assert set(window.state.ratings["Kongo"].values()) == {None}
    window.do("dice", dice("Kongo", 7, 7, 7, 7))
    window.do("play", CARD, country="Kongo")
    assert window.state.log[-1].country == "Kongo"


@pytest.mark.parametrize(
    ("form", "fields"),
    [
        ("remove-country", {"country": "India"}),
        ("remove-player", {"player": "Petter"}),
        ("seat", {"player": "Petter", "focus": "India"}),
        ("seat", {"player": "Trine", "name": "Tine"}),
        ("starter", {"player": "Trine"}),
        ("rules", {"focus_bonus": 3}),
        ("rename-country", {"country": "Somalia", "name": "Puntland"}),
        ("add-country", {"name": "Laos"}),
        ("join", {"name": "Ola"}),
        ("fix", {"entry": 1, "player": "Petter"}),
        ("undo", {"entry": 1}),
        ("rematch", {}),
    ],
)
@pytest.mark.unwritten
def test_undo_takes_back_any_change_and_redo_brings_it_again(game, window, form, fields):
    def table():
        return asdict(game.state()) | {"waiting": None, "_model": None, "countries": list(window.state.ratings)}

    window.do("starter", player="Petter")
    window.do("play", CARD)
    before = table()
    assert window.do(form, fields).answer.count("Undo") == 1
    after = table()
    assert after != before
    assert "Redo" in window.do("take-back").answer
    assert table() == before
    assert "Redo" not in window.do("take-back").answer
    assert table() == after


def test_a_changed_rule_is_labelled_as_a_house_rule(game, window):
    assert "house rule" not in window.get("/setup").words
    words = window.do("rules", page="setup", focus_bonus=5).words
    assert "Bonus for the focus country house rule" in words and "Bonus for the focus country: 5" in words


def test_a_bad_house_rule_names_its_field(game, window):
    assert window.refused("rules", focus_bonus="8o")[0] == "focus_bonus"
    window.do("rules", loan_ceiling=0)
    assert window.state.rules.loan_ceiling == 0


@pytest.mark.parametrize("page", ["/new", "/setup", "/loans", "/prices"])
def test_a_guess_is_marked_and_explained_once_while_it_is_one(game, window, page):
    def main():
        return re.search("<main.*</main>", window.get(page).html, re.S)[0]

    assert main().count("*") > 1
    assert main().count("* Our guess") == 1 and not re.search("[>(]our guess", main())
    game.set_rules({"loan_ceiling": 30_000, "loan_step": 1000, "start_cash": 9000})
    assert "*" not in main()
