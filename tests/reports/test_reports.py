"""`report`: its numbers, its words and its PDF."""

import re
import shutil
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from bistand_sheet import Game, Refused
from tests import pdfs
from tests.conftest import known_ratings
from tests.reports.games import play, rows
from tests.unwritten import Unwritten

LONG_NAMES = [
    "Áŋŋel #1 *x*",
    "Nguyễn [b]",
    "W" * 40,
    *(f"{name} " * 4 + "Alf" for name in ("Muhammed", "Mektor", "Rikke")),
]


@pytest.fixture
def played(game):
    game = Unwritten(game.path)
    game.play("Brasil", "infrastruktur", "Trine")  # 3
    game.play("Somalia", "ernaering", "Petter")  # 5
    game.play("Somalia", "utdanning", "Petter")  # 3
    game.play("Sudan", "helse", "Trine")
    game.undo()
    game.play("India", "helse")  # 1, to nobody
    game.loan("Trine", 4000)
    game.loan("Trine", 2000)
    game.repay("Trine", 1000)
    game.award("Petter", -1)
    game.count("Trine", 20)
    game.endphase()
    return game


@pytest.mark.unwritten
def test_the_numbers(cli, played):
    before = played.path.read_bytes()
    (game,) = cli("report --json").data["games"]
    petter, trine = game["players"]["Petter"], game["players"]["Trine"]
    assert [petter[key] for key in ("ernaering", "helse", "infrastruktur", "utdanning", "cards")] == [1, 0, 0, 1, 2]
    assert [petter[key] for key in ("spent", "earned", "certificates", "per_card")] == [2500, 8, 7, 4]
    assert petter["per_dollar"] == 8 / 2500
    assert [trine[key] for key in ("loans", "borrowed", "repaid", "surcharge", "debt")] == [2, 6000, 1000, 2500, 7500]
    assert (game["cards"], game["cards_without_player"], game["paid_out"]) == (4, 1, 11)
    assert list(game["helped"]) == ["Somalia", "Brasil", "India"]
    assert [game["helped"]["Somalia"][key] for key in ("cards", "start_average", "average")] == [2, 8.75, 8.25]
    assert len(game["not_helped"]) == 19 and "Sudan" in game["not_helped"]
    assert game["race"] == {
        "entries": [0, 1, 2, 3, 9, 10],
        "certificates": {"Petter": [0, 0, 5, 8, 7, 7], "Trine": [0, 3, 3, 3, 3, 20]},
    }
    assert played.path.read_bytes() == before


def test_the_words(cli, played):
    reply = cli("report")
    assert {
        "Petter 1 0 0 1 2 2 500 8 4 3.2",
        "Trine 2 6 000 2 500 1 000 7 500",
        "Trine has had most certificates since entry 10.",
        "Somalia 8.75 2 2",
        "Trine leads with 20 points.",
    } < set(rows(reply))
    assert "Unassigned: 1 certificate" in reply.err


@pytest.mark.unwritten
def test_one_game_ends_with_its_winner(cli, game):
    assert "lead" not in cli("report").out
    game.play("Somalia", "ernaering", "Petter")
    game.finish()
    assert rows(cli("report"))[-1] == "Petter wins with 5 points."


NEEDS = {"Peru": 10, "Mali": 30, "Togo": 15, "Cuba": 20}


@pytest.mark.parametrize(
    ("cards", "well_aimed", "verdict"),
    [(["Peru"] * 10, 0, "no"), (["Mali"] * 3 + ["Cuba"] * 7, 1, "no"), (["Mali"], 1, None)],
)
def test_a_card_is_well_aimed_only_while_the_need_is_great(cli, cards, well_aimed, verdict):
    play(NEEDS, cards)
    need = cli("report --json").data["games"][0]["need"]
    assert (need["great_from"], need["even_share"]) == (30, 0.25)
    assert (need["well_aimed"], need["verdict"]) == (well_aimed, verdict)
    assert list(need["countries"]) == ["Mali", "Cuba", "Togo", "Peru"]
    assert need["categories"]["helse"] == {"need": 18.75, "cards": len(cards), "well_aimed": well_aimed}


def test_need_is_summed_across_the_tables_that_have_played(cli):
    countries = {f"Land {number}": rating for number, rating in enumerate([12] * 6 + [2] * 14)}
    names = list(countries)
    play(countries, names[:10], "a.xlsx")
    play(countries, names[3:13], "b.xlsx")
    play(NEEDS, [], "c.xlsx").count("Alf", 5)
    report = cli("report *.xlsx --json").data
    assert [game["need"]["verdict"] for game in report["games"]] == ["yes", "chance", None]
    need = report["need"]
    assert [need[key] for key in ("cards", "well_aimed", "share", "even_share")] == [20, 9, 0.45, 0.3]
    assert need["countries"]["Land 4"]["categories"]["helse"] == {"need": 12, "cards": 2, "well_aimed": 2}
    assert "Yes. 9 of 20 cards (45 %) met a great need." in cli("report *.xlsx").out


@pytest.mark.unwritten
def test_ten_points_above_chance_is_still_chance(cli):
    countries = {f"Land {number}": rating for number, rating in enumerate([12] * 6 + [2] * 14)}
    play(countries, list(countries)[2:12])
    need = cli("report --json").data["need"]
    assert (need["share"], need["even_share"], need["verdict"]) == (0.4, 0.3, "chance")


def test_the_charts_are_sorted_and_no_number_has_needless_decimals(cli):
    play(NEEDS, ["Peru", "Peru", "Togo"], "a.xlsx")
    play(NEEDS, ["Mali", "Peru", "Togo"], "b.xlsx")
    said = " ".join(rows(cli("report *.xlsx --out rapport.pdf")))
    for words in ("Peru 10 0 3 Togo 15 0 2 Mali 30 1 1 Cuba 20 0 0", "Cards Helse 18.75 1 6", "chance b.xlsx 33 %"):
        assert words in said
    text = pdfs.text("rapport.pdf")
    for words in ("Peru 10 3 0 Togo 15 2 0 Mali 30 1 1 Cuba 20 0 0", "behov Helse 18,75 6 1", "33 % 25 % a.xlsx 3 0"):
        assert words in text
    assert not re.search(r",\d?0\b", text)


def test_where_all_needs_are_the_same_there_is_no_verdict(cli):
    play({"Mali": 12}, ["Mali"] * 10)
    assert "The need was the same everywhere." in cli("report --out rapport.pdf").out
    assert "like stort overalt" in pdfs.text("rapport.pdf")


@pytest.mark.parametrize("countries", [30, 31, 32])
@pytest.mark.unwritten
def test_no_row_is_alone_on_a_page(cli, countries):
    play({f"Rike{number}": number + 1 for number in range(countries)}, ["Rike1"])
    cli("report --out rapport.pdf")
    on_each_page = [page.count("Rike") for page in pdfs.pages("rapport.pdf")]
    assert sum(on_each_page) == countries and not {1, 2} & set(on_each_page)


@pytest.mark.unwritten
def test_the_pdf(cli, played):
    assert cli("report --out rapport.pdf --json").data["out"] == "rapport.pdf"
    text = pdfs.text("rapport.pdf")
    for words in ("Kappløpet", "20 Trine", "Petter 1 0 0 1 2 2 500 8", "7 4 3,2", "Somalia 12 7 6 10 2 8,75 8,25"):
        assert words in text
    assert "for tidlig å si. 3 av 4 kort (75 %)" in text
    assert "Trine 2 6 000 2 500 1 000 7 500" in text
    assert not pdfs.misplaced("rapport.pdf")


@pytest.mark.slow
def test_the_largest_game_fits_the_terminal_and_the_page(cli):
    countries = [f"Den demokratiske republikken Kongo nr {number}" for number in range(60)]
    Game.create(players=LONG_NAMES, countries=countries, seed=1)
    game = Unwritten("behovsindeks.xlsx")
    for at, country in enumerate(countries[:42]):
        game.play(country, ("helse", "utdanning")[at % 2], LONG_NAMES[at % 6])
    out = cli("report --out rapport.pdf").out
    assert max(map(len, out.splitlines())) <= 80 and "…" not in out and "Nguyễn [b]" in out
    text = pdfs.text("rapport.pdf")
    assert all(name in text for name in [*LONG_NAMES[:2], *countries])
    assert not pdfs.misplaced("rapport.pdf")


def test_games_with_one_name_in_two_folders_are_compared(cli, played):
    played.repay("Trine")
    played.finish()
    played.sync()
    for folder in "ab":
        Path(folder).mkdir()
    shutil.copy(played.path, "a/spill.xlsx")
    Game.create("b/spill.xlsx", players=["trine", "Alf"], countries=known_ratings()).play("Somalia", "ern", "trine")
    Game.create("tom.xlsx").play("Mali", "helse")
    line = "report a/spill.xlsx b/spill.xlsx tom.xlsx b/../tom.xlsx"
    data = cli(f"{line} --json").data
    assert [game["file"] for game in data["games"]] == ["a/spill.xlsx", "b/spill.xlsx", "tom.xlsx"]
    assert list(data["league"]) == ["Trine", "Petter", "Alf"]
    assert [data["league"]["Trine"][key] for key in ("games", "wins", "points", "per_card")] == [2, 1, 25, 4]
    assert data["merged"] == {"Trine": ["a/spill.xlsx", "b/spill.xlsx"]}
    assert data["league"]["Alf"]["per_card"] is None
    out = " ".join(cli(f"{line} --out liga.pdf").out.split())
    assert "a/spill.xlsx Game over 2 4 11 3/22 Trine" in out and "counts as one player: Trine." in out
    assert "regner vi det som én spiller: Trine." in pdfs.pages("liga.pdf")[0]
    assert "Trine 2 1 25 12,5 2 4 5,33" in pdfs.pages("liga.pdf")[0]


@pytest.mark.parametrize("players", [[], ["Alf"]])
def test_a_game_with_no_entries(cli, players):
    Game.create(players=players, blank=True)
    assert "No card has been played." in cli("report --out rapport.pdf").out
    assert "Ingen har spilt kort" in pdfs.text("rapport.pdf")


def test_the_report_in_norwegian(cli, played):
    out = " ".join(cli("--lang nb report").out.split())
    assert "Gikk hjelpen dit behovet var størst?" in out and "Petter 1 0 0 1 2 2 500 8 4 3,2" in out


@pytest.mark.parametrize("command", ["report", "report --class", "print quick"])
@pytest.mark.unwritten
def test_the_pdf_never_replaces_a_workbook(cli, game, command):
    shutil.copy(game.path, "spill.pdf")
    assert "is a workbook" in cli(f"{command} --out spill.pdf", status=3).err
    assert Path("spill.pdf").read_bytes() == game.path.read_bytes()


@pytest.mark.parametrize("seed", range(4))
def test_the_report_agrees_with_the_rules(cli, game, seed):
    random, played = Random(seed), Unwritten(game.path)
    for _ in range(25):
        player, country = random.choice(["Petter", "Trine"]), random.choice(["Somalia", "Brasil", "India"])
        with suppress(Refused):
            if random.random() < 0.7:
                played.play(country, random.choice(["helse", "utdanning"]), random.choice([player, None]))
            else:
                random.choice([played.award, played.count])(player, random.randint(1, 40))
    state = played.state()
    (game,) = cli("report --json").data["games"]
    used = sum(state.rules.cards_per_category - left for left in state.cards_left.values())
    assert sum(country["cards"] for country in game["helped"].values()) == used
    assert sum(player["cards"] for player in game["players"].values()) + game["cards_without_player"] == used
    tallies = game["race"]["certificates"]
    assert {name: tally[-1] for name, tally in tallies.items()} == {n: p.certificates for n, p in state.players.items()}
    assert game["need"]["cards"] == sum(each["cards"] for each in game["need"]["categories"].values()) == used
