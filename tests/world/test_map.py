"""The map's data, where its names go, and its pages with no browser."""

import re
from html import unescape
from itertools import combinations

import pytest

from bistand_sheet import Game
from tests import pdfs
from tests.board.window import Window
from tests.conftest import DEFAULT_COUNTRIES, ROOT, slow_case
from tests.internals import chart
from tests.world.lists import drawn, overlap

pytestmark = pytest.mark.unwritten


def test_the_data_is_small_and_has_what_a_coarse_map_lacks():
    assert (ROOT / "bistand_sheet/world/world.jsonl").stat().st_size <= 250_000
    world = chart.shapes()
    assert world.outlines["SO"].count("M") == 1  # with Somaliland
    assert world.marks["GF"][0] < world.marks["BR"][0] + 20 < world.marks["FR"][0]
    assert {"TV", "MV", "KM", "CV"} <= set(world.marks) - set(world.outlines)
    assert all(0 < x < 1000 and 0 < y < 530 for x, y in world.marks.values())


@pytest.mark.parametrize("seed", [None, 0, 1, *map(slow_case, range(2, 40))])
@pytest.mark.parametrize("badge", [0, 40])
def test_no_name_covers_a_name_a_mark_or_the_key(seed, badge):
    language = "en" if seed and seed % 2 else "nb"
    made = chart.chart(drawn(seed, language=language), language, badge)
    labels = made.countries + made.landmarks
    assert (len(labels), made.is_numbered) == (22 + 8, False)
    assert [(one.name, other.name) for one, other in combinations(labels, 2) if overlap(one.box, other.box)] == []
    marks = [(x - 5, y - 5, x + 5, y + 5) for x, y in (label.mark for label in labels)]
    for label in labels:
        left, top, right, bottom = label.box
        assert min(left, top, 1000 - right, 530 - bottom) >= 0
        assert not any(overlap(label.box, other) for other in (*marks, chart.KEY))


@pytest.mark.parametrize("seed", [None, *map(slow_case, range(8))])
def test_on_paper_every_name_is_whole_and_alone(cli, seed):
    Game.create(countries=drawn(seed))
    file = cli("print map --json").data["file"]
    for page in pdfs.pages(file):
        assert [name for name in drawn(seed) if name not in page.replace("- ", "-")] == []
    words, _tags = pdfs.words(file)
    assert max(word.right for word in words) > pdfs.A4[0]  # the page lies down
    # A word's box is taller than its letters.
    boxes = [(word.text, (word.left, word.top + 2, word.right, word.bottom - 2)) for word in words]
    assert [(one, other) for (one, box), (other, its) in combinations(boxes, 2) if overlap(box, its)] == []
    assert pdfs.misplaced(file) == []


def test_sixty_countries_get_numbers_on_one_page_and_a_made_up_one_is_listed(cli):
    countries = [*drawn(1, 59), "Narnia"]
    Game.create(countries=countries)
    the_map, tags = pdfs.pages(cli("print kart --json").data["file"])
    assert all(f"1. {countries[0]}" in page and "Narnia" in page for page in (the_map, tags))


def figures(reply):
    """What stands after each name on the map."""
    found = re.findall(r'class="place .*?<b>(.*?)</b>.*?class="figure[^>]*>(.*?)<', reply.html, re.S)
    return {unescape(name): figure for name, figure in found}


def test_the_map_shows_the_average_or_what_a_card_pays(game):
    window = Window()
    assert figures(window.get("/map"))["Somalia"] == "8.75"
    for page in ("/map", "/tv-map"):
        pays = figures(window.get(page, category="ernaering"))
        assert (len(pays), pays["Somalia"], pays["Brasil"], pays["India"]) == (22, "5", "2", "1")
    game.play("Somalia", "ernaering", "Trine")
    game.adjust("India", "ernaering", 0)
    reply = window.get("/map", category="ernaering")
    assert (figures(reply)["Somalia"], figures(reply)["India"]) == ("3", "0")
    assert all(name in reply.words for name in ("Oslo", "Sydney", "Iceland", "New Zealand", "Netherlands"))
    assert figures(window.get("/map", category="nonsense"))["Somalia"] == "8.50"


def test_the_map_has_one_button_to_decline_a_focus_country(game):
    game.player("Alf")
    assert Window().get("/map").words.count("No focus country") == 1


def test_a_made_up_country_is_played_beside_the_map(game):
    game.country("<i>Narnia")
    reply = Window().get("/map")
    assert "Not on the map: <i>Narnia" in reply.words and 'data-country="&lt;i&gt;Narnia"' in reply.html


def test_the_result_counts_each_countrys_cards(game):
    for category in ("helse", "utdanning"):
        game.play("Somalia", category, "Trine")
    game.play("Brasil", "helse", "Trine")
    game.undo()
    game.finish()
    assert figures(Window().get("/")) == dict.fromkeys(DEFAULT_COUNTRIES, "0") | {"Somalia": "2"}


@pytest.mark.parametrize(
    ("typed", "tap", "after", "said"),
    [
        ("Haiti, Mali", "KE", "Haiti, Kenya, Mali", "3 of 22 red circles Kenya is put in."),
        ("Mali\nBrazil", "BR", "Mali", "1 of 22 red circles Brazil is taken away."),
        ("Narnia", "TD", "Chad, Narnia", "Not on the map: Narnia"),
        ("", "SO", "Somalia", "1 of 22"),
        ("Mali", "ML", "", "0 of 22"),
        ("Mali", "nonsense", "Mali", "1 of 22"),
        ("Mali\nMali", "KE", "Mali\nMali", "Mali"),
    ],
)
def test_a_tap_changes_the_typed_list(typed, tap, after, said):
    reply = Window().get("/", countries=typed, tap=tap)
    assert unescape(re.search('data-text="(.*?)"', reply.html, re.S)[1]) == after
    assert said in reply.words


def test_a_tap_keeps_pasted_ratings():
    window = Window()
    reply = window.get("/", countries="Land;Ernæring;Helse;Infrastruktur;Utdanning\nMali;1;0;3;4", tap="SO")
    window.do("start", countries=re.search('data-text="(.*?)"', reply.html, re.S)[1])
    assert list(window.state.ratings) == ["Mali", "Somalia"]
    assert list(window.state.ratings["Mali"].values()) == [1, 0, 3, 4]


def test_a_tap_in_a_game_adds_or_removes_but_loses_no_card(game):
    game.play("Haiti", "helse", "Trine")
    window = Window()
    window.do("tap-country", code="TD", names="nb")
    window.do("tap-country", code="ML", names="nb")
    assert set(window.state.ratings) ^ set(DEFAULT_COUNTRIES) == {"Tsjad", "Mali"}
    assert "Haiti" in window.refused("tap-country", code="HT")[1]
    window.refused("tap-country", code="nonsense")
    assert "Tsjad" in re.search("<textarea.*?</textarea>", window.get("/new").html, re.S)[0]
