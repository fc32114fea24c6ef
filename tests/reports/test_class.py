"""`report --class`: the tables of a class, each against chance."""

from pathlib import Path

import pytest

from bistand_sheet import Game
from tests import pdfs
from tests.conftest import CATEGORIES
from tests.reports.games import play, rows
from tests.unwritten import Unwritten

# Three needs in ten are great, and stay so for one card.
WORLD = {f"Land{number}": 12 if number < 12 else 2 for number in range(40)}
COUNTRIES = list(WORLD)


def cards(well_aimed):
    return COUNTRIES[:well_aimed] + COUNTRIES[12 : 22 - well_aimed]


@pytest.fixture
def lesson():
    ratings = {name: dict.fromkeys(CATEGORIES, rating) for name, rating in WORLD.items()}
    for number, well_aimed in enumerate((3, 9, 1), 1):
        game = Unwritten(Game.create(f"bord{number}.xlsx", players=["Emma", "Ola"], countries=ratings).path)
        for country in cards(well_aimed):
            game.play(country, "helse", "Emma")
        game.loan("Ola", 1000 * number)
        game.finish()


def test_each_table_is_shown_against_chance_and_no_child_is_named(cli, lesson):
    reply = cli("report --class *.xlsx --json")
    assert set(reply.data) == {"games", "need", "other_world", "other_rules"}
    assert [(game["file"], game["need"]["verdict"], game["borrowed"]) for game in reply.data["games"]] == [
        ("bord1.xlsx", "chance", 1000),
        ("bord2.xlsx", "yes", 2000),
        ("bord3.xlsx", "no", 3000),
    ]
    said = cli("report --class *.xlsx --out klassen.pdf")
    assert rows(said)[2:5] == [
        "bord2.xlsx 90 % 30 % better than chance",
        "bord1.xlsx 30 % 30 % like chance",
        "bord3.xlsx 10 % 30 % worse than chance",
    ]
    assert [line.count("█") for line in said.out.splitlines()[2:5]] == [18, 6, 2]
    assert {"All the tables started from the same world.", "bord3.xlsx 10 30 3 000"} < set(rows(said))
    [page] = pdfs.pages("klassen.pdf")
    places = [page.index(row) for row in ("bord2.xlsx 90 % 30 %", "bord1.xlsx 30 % 30 %", "bord3.xlsx 10 % 30 %")]
    assert places == sorted(places) and "Land9, Land10, Land11, Land21" in page
    assert pdfs.misplaced("klassen.pdf") == []
    for text in (reply.out, reply.err, said.out, said.err, page):
        assert "Emma" not in text and "Ola" not in text


def test_a_table_has_the_figures_that_its_own_report_has(cli):
    play(WORLD, cards(4), "a.xlsx")
    play(WORLD, cards(1), "b.xlsx")
    of_class, of_family = cli("report --class *.xlsx --json").data, cli("report *.xlsx --json").data
    assert of_class["need"] == of_family["need"]
    assert all(table.items() < game.items() for table, game in zip(of_class["games"], of_family["games"], strict=True))


SAME, REORDERED, OTHER = {"Mali": 9, "Peru": 4}, {"Peru": 4, "Mali": 9}, {"Mali": 9, "Peru": 5}


@pytest.mark.parametrize(
    ("worlds", "odd", "said"),
    [
        ([SAME], [], []),
        ([SAME, REORDERED], [], ["All the tables started from the same world."]),
        ([SAME, OTHER], ["a", "b"], ["The tables did not start from the same world."]),
        ([OTHER, SAME, SAME], ["a"], ["The tables did not start from the same world. a.xlsx differs from the rest."]),
    ],
)
@pytest.mark.slow
def test_it_says_whether_the_tables_started_from_the_same_world(cli, worlds, odd, said):
    for file, world in zip("abc", worlds, strict=False):
        play(world, ["Mali"], f"{file}.xlsx")
    assert cli("report --class *.xlsx --json").data["other_world"] == [f"{file}.xlsx" for file in odd]
    assert [row for row in rows(cli("report --class *.xlsx")) if "world" in row] == said


def test_it_names_the_table_that_forgot_the_short_game(cli):
    for file, certificates in (("a.xlsx", 80), ("b.xlsx", 200), ("c.xlsx", 80)):
        play(SAME, ["Mali"], file, certificates=certificates)
    assert "same house rules. b.xlsx differs from the rest." in " ".join(rows(cli("report --class *.xlsx")))


def test_tables_that_have_not_begun(cli):
    Game.create(blank=True)
    out = cli("report --class --out klassen.pdf").out
    assert "too early to tell" in out and "No card has been played." in out
    assert len(pdfs.pages("klassen.pdf")) == 1


@pytest.mark.slow
@pytest.mark.parametrize(("worlds", "said"), [(1, "samme verden"), (2, "husregle")])
def test_the_largest_class_fits_one_page(cli, worlds, said):
    countries = [f"Den demokratiske republikken Kongo nr {number}" for number in range(60)]
    tables = [f"gruppe {number}/behovsindeks.xlsx" for number in range(24)]
    for number, table in enumerate(tables):
        Path(table).parent.mkdir()
        world = number % 3 % worlds
        play(dict.fromkeys(countries, 5 + world), countries[:6], table, focus_bonus=world)
    cli(["report", "--class", *tables, "--out", "klassen.pdf"])
    [page] = pdfs.pages("klassen.pdf")
    for text in (*tables, countries[-1], said):
        assert text.replace(" ", "") in page.replace(" ", "")  # a long name may be broken anywhere
    assert pdfs.misplaced("klassen.pdf") == []
