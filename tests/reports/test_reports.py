"""`report`: its numbers, its words and its PDF."""

import re
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from bistand_sheet import Game, Refused
from bistand_sheet.answers import race
from bistand_sheet.game import setting_up
from bistand_sheet.game.state import state_of
from bistand_sheet.printing.pdf import write_printout
from bistand_sheet.printing.printout import NORWEGIAN
from bistand_sheet.reports import printouts, statistics, summary
from bistand_sheet.rules.entries import Action
from bistand_sheet.text.messages import tr
from bistand_sheet.workbook.model import Model
from tests import pdfs
from tests.conftest import known_ratings, process
from tests.reports.games import entered, state_after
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


def test_the_words_on_a_windows_console(played):
    reply = process("report", PYTHONIOENCODING="cp1252")
    rows = [" ".join(line.split()) for line in reply.out.splitlines()]
    assert "Petter 1 0 0 1 2 2 500 8 4 3.2" in rows
    assert "Trine 2 6 000 2 500 1 000 7 500" in rows
    assert "Trine has had most certificates since entry 10. The lead changed hands 2 times." in rows
    assert "Trine 3 3 3 3 3 20 " + "#" * 20 in rows
    assert "Somalia 12 * 7 6 10 * 2 8.75 8.25" in rows
    assert reply.out.count("?") == 1
    assert "Unassigned: 1 certificate" in reply.err


def test_the_race_is_shown_at_even_stages():
    assert race.stages([0, 1, 12], {"Alf": [0, 2, 2], "Rikke": [0, 0, 5]}) == (
        [2, 4, 6, 8, 10, 12],
        {"Rikke": [0, 0, 0, 0, 0, 5], "Alf": [2] * 6},
    )


NEEDS = {"Peru": 10, "Mali": 30, "Togo": 15, "Cuba": 20}


@pytest.mark.parametrize(
    ("cards", "well_aimed", "verdict"),
    [(["Peru"] * 10, 0, "no"), (["Mali"] * 3 + ["Cuba"] * 7, 1, "no"), (["Mali"], 1, None)],
)
def test_a_card_is_well_aimed_only_while_the_need_is_great(cards, well_aimed, verdict):
    need = statistics.report({"spill": state_after(NEEDS, cards)})["games"][0]["need"]
    assert (need["great_from"], need["even_share"]) == (30, 0.25)
    assert (need["well_aimed"], need["verdict"]) == (well_aimed, verdict)
    assert list(need["countries"]) == ["Mali", "Cuba", "Togo", "Peru"]
    assert need["categories"]["helse"] == {"need": 18.75, "cards": len(cards), "well_aimed": well_aimed}


def test_need_is_summed_across_the_tables_that_have_played():
    countries = {f"Land {number}": rating for number, rating in enumerate([12] * 6 + [2] * 14)}
    names = list(countries)
    tables = {"a": names[:10], "b": names[3:13], "c": []}
    report = statistics.report({file: state_after(countries, cards) for file, cards in tables.items()})
    assert [game["need"]["verdict"] for game in report["games"]] == ["yes", "chance", None]
    need = report["need"]
    assert [need[key] for key in ("cards", "well_aimed", "share", "even_share")] == [20, 9, 0.45, 0.3]
    assert need["countries"]["Land 4"]["categories"]["helse"] == {"need": 12, "cards": 2, "well_aimed": 2}
    assert summary.sections(report)[-1].lines[0] == "Yes. 9 of 20 cards (45 %) met a great need."


def test_ten_points_above_chance_is_still_chance():
    countries = {f"Land {number}": rating for number, rating in enumerate([12] * 6 + [2] * 14)}
    need = statistics.report({"spill": state_after(countries, list(countries)[2:12])})["need"]
    assert (need["share"], need["even_share"], need["verdict"]) == (0.4, 0.3, "chance")


def test_the_charts_are_sorted_and_no_number_has_needless_decimals():
    tables = {"a": ["Peru", "Peru", "Togo"], "b": ["Mali", "Peru", "Togo"]}
    report = statistics.report({file: state_after(NEEDS, cards) for file, cards in tables.items()})
    *_, countries, categories, aims = summary.sections(report)
    assert [row[:2] for row in countries.rows] == [("Peru", "10"), ("Togo", "15"), ("Mali", "30"), ("Cuba", "20")]
    assert (categories.rows[0][0], [row[0] for row in aims.rows]) == ("Helse", ["b", "a"])
    write_printout(printouts.of_games(report), Path("rapport.pdf"), print)
    text = pdfs.text("rapport.pdf")
    for rows in ("Peru 10 3 0 Togo 15 2 0 Mali 30 1 1 Cuba 20 0 0", "behov Helse 18,75 6 1", "b 3 1 33 % 25 % a 3 0"):
        assert rows in text
    assert not re.search(r",\d?0\b", text)


def test_where_all_needs_are_the_same_there_is_no_verdict():
    report = statistics.report({"spill": state_after({"Mali": 12}, ["Mali"] * 10)})
    assert summary.sections(report)[-1].lines == ["The need was the same everywhere."]
    write_printout(printouts.of_games(report), Path("rapport.pdf"), print)
    assert "like stort overalt" in pdfs.text("rapport.pdf")


@pytest.mark.parametrize("countries", [30, 31, 32])
def test_no_row_is_alone_on_a_page(countries):
    state = state_after({f"Rike{number}": number + 1 for number in range(countries)}, ["Rike1"])
    write_printout(printouts.of_games(statistics.report({"spill": state})), Path("rapport.pdf"), print)
    rows = [page.count("Rike") for page in pdfs.pages("rapport.pdf")]
    assert sum(rows) == countries and not {1, 2} & set(rows)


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
    played.finish()
    played.sync()
    for folder in "ab":
        Path(folder).mkdir()
    shutil.copy(played.path, "a/spill.xlsx")
    Game.create("b/spill.xlsx", players=["trine", "Alf"], countries=known_ratings()).play("Somalia", "ern", "trine")
    Game.create("tom.xlsx")
    line = "report a/spill.xlsx b/spill.xlsx tom.xlsx b/../tom.xlsx"
    data = cli(f"{line} --json").data
    assert [game["file"] for game in data["games"]] == ["a/spill.xlsx", "b/spill.xlsx", "tom.xlsx"]
    assert list(data["league"]) == ["Trine", "Petter", "Alf"]
    assert [data["league"]["Trine"][key] for key in ("games", "wins", "points", "per_card")] == [2, 1, 25, 4]
    assert data["merged"] == {"Trine": ["a/spill.xlsx", "b/spill.xlsx"]}
    assert data["league"]["Alf"]["per_card"] is None
    out = " ".join(cli(f"{line} --out liga.pdf").out.split())
    assert "a/spill.xlsx over 2 4 11 3/22 Trine" in out and "counts as one player: Trine." in out
    assert "regner vi det som én spiller: Trine." in pdfs.pages("liga.pdf")[0]
    assert "Trine 2 1 25 12,5 2 4 5,33" in pdfs.pages("liga.pdf")[0]


@pytest.mark.parametrize("players", [[], ["Alf"]])
def test_a_game_with_no_entries(cli, players):
    Game.create(players=players, blank=True)
    assert "No card has been played." in cli("report --out rapport.pdf").out
    assert NORWEGIAN(tr("No card has been played.")) in pdfs.text("rapport.pdf")


def test_trouble_with_one_of_several_files_names_it(cli, game):
    book = load_workbook(game.path)
    book["Logg"]["D2"] = "Narnia"
    book.save("skrevet.xlsx")
    assert "skrevet.xlsx: Logg!D2 counts for nothing" in cli("report behovsindeks.xlsx skrevet.xlsx").err
    Path("b").mkdir()
    Path("b/behovsindeks.xlsx").touch()
    error = cli("report behovsindeks.xlsx b/behovsindeks.xlsx", status=3).err
    assert error.startswith("b/behovsindeks.xlsx: ") and "restore -f " in error


@pytest.mark.parametrize(
    "files", [["*.xlsx"], ["behovsindeks.xlsx", "fbi.xlsx", "i fjor.xlsx", "land.xlsx", "~$fbi.xlsx"]]
)
def test_a_folder_of_workbooks_is_a_league(cli, game, files):
    shutil.copy(game.path, "i fjor.xlsx")
    cli("fbi new --player Alf --player Rikke")
    Workbook().save("land.xlsx")
    Path("~$fbi.xlsx").write_text("Alf", "utf-8")
    reply = cli(["report", *files, "--json"])
    assert [game["file"] for game in reply.data["games"]] == ["behovsindeks.xlsx", "i fjor.xlsx"]
    assert "Left out: fbi.xlsx is a game of FBI" in reply.err and "Left out: land.xlsx" in reply.err
    assert "~$" not in reply.err


def test_a_pattern_that_finds_no_game_is_refused(cli):
    assert "*.xlsx names no game" in cli("report *.xlsx", status=3).err


def test_the_report_in_norwegian(cli, played):
    out = " ".join(cli("--lang nb report").out.split())
    assert "Gikk hjelpen dit behovet var størst?" in out and "Petter 1 0 0 1 2 2 500 8 4 3,2" in out


@pytest.mark.parametrize("command", ["report", "report --class", "print quick"])
def test_the_pdf_never_replaces_a_workbook(cli, game, command):
    shutil.copy(game.path, "spill.pdf")
    assert "is a workbook" in cli(f"{command} --out spill.pdf", status=3).err
    assert Path("spill.pdf").read_bytes() == game.path.read_bytes()


PLAYERS = st.sampled_from(["Alf", "Rikke", "Ronny"])
MOVES = st.one_of(
    st.tuples(
        st.just(Action.PLAY),
        st.none() | PLAYERS,
        st.sampled_from(["Somalia", "Brasil", "India"]),
        st.sampled_from(["helse", "utdanning"]),
        st.none(),
    ),
    st.tuples(st.sampled_from([Action.AWARD, Action.COUNT]), PLAYERS, st.none(), st.none(), st.integers(-5, 40)),
)


@settings(max_examples=15)
@given(st.lists(MOVES, max_size=25))
def test_the_report_agrees_with_the_rules(entries):
    contents = setting_up.new_game([(name, None) for name in ("Alf", "Rikke", "Ronny")], known_ratings())
    for *entry, value in entries:
        with suppress(Refused):  # an entry that only the replay refuses stays in the log, and must not count
            contents = entered(contents, *entry, value=value)
    state = state_of(Model(contents))
    (game,) = statistics.report({"spill": state})["games"]
    used = sum(state.rules.cards_per_category - left for left in state.cards_left.values())
    assert sum(country["cards"] for country in game["helped"].values()) == used
    assert sum(player["cards"] for player in game["players"].values()) + game["cards_without_player"] == used
    tallies = game["race"]["certificates"]
    assert {name: tally[-1] for name, tally in tallies.items()} == {n: p.certificates for n, p in state.players.items()}
    assert game["need"]["cards"] == sum(each["cards"] for each in game["need"]["categories"].values()) == used
