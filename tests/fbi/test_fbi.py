"""FBI the boardgame."""

from pathlib import Path

import pytest

from tests import pdfs
from tests.random_games import Fbi, FbiFault, random_fbi_game
from tests.sheets import (
    differences,
    editing,
    find,
    libreoffice,
    open_in_excel,
    quick_load,
    rendered,
    values,
    without_caches,
)

FBI = Path("fbi.xlsx")
SEEDS = range(24)


@pytest.fixture
def agents(cli):
    cli("fbi new --player Alf --player Rikke --rule top=10")


def test_the_random_games_have_every_fault_and_ending():
    games = [Fbi(random_fbi_game(seed)) for seed in SEEDS]
    assert {line.result.fault for game in games for line in game.lines} == {None, *FbiFault}
    assert any(line.result.lapsed for game in games for line in game.lines)
    assert {(game.ladder.ended, game.ladder.final) for game in games} == {(False, False), (True, False), (True, True)}


@pytest.mark.slow
def test_libreoffice_agrees_on_random_games():
    paths = [Path(f"game{seed}.xlsx") for seed in SEEDS]
    for seed, path in zip(SEEDS, paths, strict=True):
        contents = random_fbi_game(seed)
        path.write_bytes(without_caches(rendered(Fbi, contents, "kgame", [])))
    for path, computed in zip(paths, libreoffice(paths, "out"), strict=True):
        assert differences(Fbi, path, computed) == []


def test_promotions_and_the_end_are_announced(agents, cli):
    with editing(FBI) as book:
        row = find(book["Oppsett"], "Special Agent") + 1
        for column, value in enumerate(("Sjef", 4, "trekk tre kort"), 1):
            book["Oppsett"].cell(row, column, value)
    assert "promoted" not in cli("fbi solve alf 3").out
    assert "Alf is promoted to Sjef: trekk tre kort" in cli("fbi solve alf 3").out
    assert "Senior Executive Special Agent.\nAlf has reached the top" in cli("fbi solve alf 9").out
    cli("fbi undo")
    assert cli("fbi solve rik 10 --json").data["ended"]
    cli("fbi hand Rikke 1")
    cli("fbi hand Rikke 4 5")
    assert "Alf wins with 6 points. The tie is decided on fewest unsolved cases" in cli("fbi hand Alf").out
    assert [values(FBI)["Karriere"][cell].value for cell in ("A9", "B9", "F3")] == ["Vinner", "Alf", 6]


def test_the_score_says_when_ranks_would_give_another_winner(agents, cli):
    for line in ("solve Alf 6", "solve Rikke 10", "hand Rikke 3 3", "hand Alf 0"):
        cli(f"fbi {line}")
    assert "would win" not in cli("fbi score").out  # nobody has typed the board's ranks
    with editing(FBI) as book:
        row = find(book["Oppsett"], "Special Agent") + 1
        book["Oppsett"].cell(row, 1, "Sjef")
        book["Oppsett"].cell(row, 2, 5)
    score = cli("fbi score --json").data
    assert (score["winners"], score["other_winners"]) == (["Rikke"], ["Alf"])
    assert "Rikke wins with 7 points.\nWe compare steps." in cli("fbi score").out
    assert "would win" not in cli("fbi hand Alf 1 1 2").out  # both readings give Rikke


@pytest.mark.unwritten
def test_a_shorter_ladder_ends_the_game_unless_that_voids_an_entry(agents, cli):
    assert cli("fbi rules --json").data == {"rules": {"top": 10, "halves": "down"}}
    for line in ("solve Alf 5", "solve Rikke 2", "solve Alf 3"):
        cli(f"fbi {line}")
    assert "void entry 2 (Løst Rikke 2)" in cli("fbi rules top=5 halves=up", 1).err
    assert cli("fbi rules --json").data["rules"] == {"top": 10, "halves": "down"}
    assert "Steps to the top: 7\nAlf has reached the top" in cli("fbi rules top=7").out
    assert cli("fbi score --json").data["players"]["Alf"]["step"] == 7
    assert not cli("fbi rules top=9 --json").data["ended"]


@pytest.mark.unwritten
def test_a_hand_of_0_is_empty(agents, cli):
    assert cli("fbi hand Alf 0 --json").data["players"]["Alf"]["unsolved"] == 0
    assert cli("fbi hand Alf 0 2 --json").data["players"]["Alf"]["unsolved"] == 2


def test_the_log_lists_what_counts_and_what_does_not(agents, cli):
    assert cli("fbi log --json").data == {"entries": []}
    for line in ("solve Alf 4", "hand Rikke 2 3", "undo"):
        cli(f"fbi {line}")
    with editing(FBI) as book:
        book["Logg"]["B4"] = "Ronny"
    rows = [" ".join(line.split()) for line in cli("fbi log").out.splitlines()[1:]]
    assert rows == ["1 Alf solve 4 0 → 4", "2 Rikke hand 5 2 undone", "3 Ronny solve does not count"]
    first, _, typed = cli("fbi log --json").data["entries"]
    assert [first[key] for key in ("action", "player", "points", "after", "problem")] == ["solve", "Alf", 4, 4, None]
    assert "agent" in typed["problem"]


@pytest.mark.unwritten
def test_an_evening_in_norwegian(agents, cli):
    assert "Alf har nådd toppen" in cli("--lang nb fbi solve alf 10").out
    cli("--lang nb fbi rules avrunding=opp")
    cli("fbi hand Rikke 0")
    assert "Alf vinner med 8 poeng." in cli("--lang nb fbi hand Alf 3").out


@pytest.mark.unwritten
def test_the_rule_for_the_top_is_suggested_by_its_norwegian_name(cli):
    assert "fbi regler topp=N" in cli("--lang nb fbi ny --spiller Alf --spiller Rikke").out
    assert "12" in cli("--lang nb fbi regler topp=12").out


def test_the_page_names_a_workbook_that_is_not_the_usual_one(cli):
    cli("fbi new --player Alf --player Rikke -f bord2.xlsx")
    cli("fbi print -f bord2.xlsx")
    assert "bord2.xlsx" in pdfs.text("fbi.pdf")


@pytest.mark.unwritten
def test_halves_may_round_up_and_a_full_tie_is_shared(cli):
    cli("fbi new --player Alf --player Rikke --rule top=3 --rule halves=up")
    for line in ("solve Alf 2", "solve Rikke 3", "hand Alf 1"):
        cli(f"fbi {line}")
    assert cli("fbi hand Rikke 3 --json").data["winners"] == ["Alf", "Rikke"]


@pytest.mark.parametrize(
    "line, status",
    [("new --player Ronny --player Alf", 1), ("new --force --player Alf", 1), ("solve Ronny 1", 2), ("solve Alf -1", 1),
     ("solve Alf to", 2), ("hand Alf 3 -1", 2), ("undo", 1), ("rules top=0", 1), ("rules x=1", 2),
     ("score -f other.xlsx", 3)],
)  # fmt: skip
def test_bad_input_changes_nothing(agents, cli, line, status):
    before = FBI.read_bytes()
    assert list(cli(f"fbi {line} --json", status).data) == ["error"]
    assert FBI.read_bytes() == before
    assert cli("check --json").data["waiting"] == 0


def test_a_locked_file_and_a_stale_save_lose_nothing(agents, cli):
    window = quick_load(FBI.read_bytes())
    with open_in_excel(FBI):
        assert "1 change waits" in cli("fbi solve Alf 2").err
    cli("fbi solve Alf 3")
    window["Logg"]["B2"], window["Logg"]["D2"] = "rikke", 4
    window.save(FBI)
    assert "Put back" in cli("sync").err
    assert [values(FBI)["Karriere"][cell].value for cell in ("B2", "B3")] == [5, 4]


def test_check_and_restore_take_either_game_and_the_rest_refuse_by_name(agents, game, cli):
    cli("fbi solve Alf 2")
    with editing(FBI) as book:
        book["Logg"]["B3"] = "Ronny"
    assert cli("check -f fbi.xlsx --json", 1).data["problems"][0]["cell"] == "Logg!B3"
    FBI.write_bytes(b"")
    cli("restore 1 -f fbi.xlsx")
    assert cli("fbi score --json").data["players"]["Alf"]["step"] == 2
    for line in ("play Mali helse", "new --force", "print", "report"):
        assert "is a game of FBI the boardgame" in cli(f"{line} -f fbi.xlsx", 3).err
    assert "is a game of Bistandsspillet" in cli("fbi score -f behovsindeks.xlsx", 3).err


@pytest.mark.parametrize("top", [None, 1, 60])
@pytest.mark.unwritten
def test_the_page_is_one_page(cli, top):
    if top:
        cli(["fbi", "new", "--player", "Áŋŋel #1 *x*", "--player", "x" * 40, "--rule", f"top={top}"])
    cli("fbi print")
    (page,) = pdfs.pages("fbi.pdf")
    assert f"{top or '20*'} Senior Executive Special Agent" in page
    assert "kan du legge ut begge" in page and "underst i bunken" in page
    assert page.count("vårt forslag") == 1
    assert pdfs.misplaced("fbi.pdf") == []
    assert "Asbjørn Lunde" in page
    assert ("Áŋŋel #1 *x*" in page) == bool(top)
