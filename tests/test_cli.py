"""What the banker types, and what comes back."""

import os
import re
from pathlib import Path

import pandas
import pexpect
import pytest

from bistand_sheet import Game, NotUnderstood, matching
from bistand_sheet.rules.setup import DEFAULT_COUNTRIES
from tests.conftest import PROGRAM, process
from tests.sheets import FILE, values

ODD_NAMES = ["=1+1", "A*", "007", "[red]Áŋŋel"]


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file() and path.suffix != ".lock"}


def test_play_in_an_empty_folder_starts_a_game(folder):
    reply = process("play", "Somalia", "ernaering")
    assert reply.status == 0
    assert str(folder / FILE) in reply.err
    state = Game.open().state()
    assert all(2 <= rating <= 12 for ratings in state.start_ratings.values() for rating in ratings.values())
    index = pandas.read_excel(FILE, index_col="Land", engine="openpyxl")
    assert index.loc["Somalia", "Ernæring"] == state.start_ratings["Somalia"]["ernaering"] - 1
    assert index.loc["Somalia", "Gjennomsnitt"] == state.average("Somalia")


@pytest.mark.parametrize(
    "line, status",
    [("play Somlia helse", 2), ("play Mali helse Trine", 2), ("play Mali helse -f other.xlsx", 3), ("show", 3),
     ("new --player Alf --player ALF", 1), ("new --player Alf:Mali --player Rikke:Mali", 1), ("new -f game.csv", 3),
     ("new --rule top=3", 2), ("new -f nowhere/game.xlsx", 3), ("new --again", 3), ("restore 1", 3), ("sync", 3),
     ("new" + "".join(f" --player P{n}" for n in range(7)), 1)],
)  # fmt: skip
def test_a_failure_in_an_empty_folder_leaves_it_empty(cli, line, status):
    assert cli(line, status).err
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(
    "line, status, words",
    [
        ("play Somlia helse", 2, "Did you mean Somalia?"),
        ("play Mal helse", 2, "Malawi or Mali"),
        ("play Mali mat", 2, "ernaering, helse"),
        ("play Mali helse Alf", 2, "`bistand-sheet player Alf` adds"),
        ("play India helse", 1, "India helse is 0"),
        ("play Mali", 2, "play --help"),
        ("loan Trine 16000", 1, "may borrow 15 000 more.*our guess.*rules loan_ceiling=N"),
        ("loan Trine 500", 1, "at least 2 000.*our guess"),
        ("loan Trine 2.5", 2, "not a whole number"),
        ("loan Petter -5", 1, "from 1 to 1 000 000"),
        ("award Petter 1000001", 1, "1 000 000"),
        ("award '' 1", 1, "player is missing"),
        ("repay Trine 5001", 1, "owes only 5 000"),
        ("repay Petter all", 1, "owes nothing"),
        ("adjust Mali helse 100", 1, "0 to 99"),
        ("adjust Mali helse +95", 1, "limit of 99"),
        ("player 'Al\x07f'", 2, "U\\+0007"),
        ("player 'Al\ufffff'", 2, "U\\+FFFF"),
        ("player " + "x" * 41, 1, "limit is 40"),
        ("player Petter --focus Brasil", 1, "focus country of Trine"),
        ("player Petter --rename trine", 1, "taken"),
        ("player Trine --remove", 1, "entry 2"),
        ("out Trine --reason 'a\x1bb'", 2, "U\\+001B"),
        ("new", 1, "--force"),
        ("rules loan_ceiling=4000", 1, "void entry 2"),
        ("rules certificates", 2, "KEY=VALUE"),
        ("rules certificates=0", 1, "from 1"),
        ("undo 9", 2, "no entry 9"),
        ("redo", 1, "nothing to redo"),
        ("fix 2", 2, "--player"),
        ("fix 2 --country Mali", 2, "no country"),
        ("fix 2 --value 30000", 1, "ceiling"),
        ("plya", 2, "Did you mean 'play'"),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(game, cli, line, status, words):
    game._store.write_later = True
    game.adjust("India", "helse", 0)
    game.loan("Trine", 5000)
    before = files()
    reply = cli(line, status)
    assert re.search(words, reply.err)
    assert (reply.out, reply.err.count("\n")) == ("", 1)
    assert list(cli(f"{line} --json", status).data) == ["error"]
    assert files() == before


@pytest.mark.parametrize(
    "typed, name",
    [("MALI", "Mali"), ("malaw", "Malawi"), ("brazil", "Brasil"), ("dr-kongo", "DR Kongo"), ("soer", "Sør-Sudan"),
     ("sor sudan", "Sør-Sudan"), ("sudan", "Sudan"), ("A\u030aland", "Åland"), ("aaland", "Åland"), ("aland", "Åland"),
     ("cote d'ivoire", "Côte d’Ivoire"), ("niger", "Niger")],
)  # fmt: skip
def test_names_match_as_people_type_them(typed, name):
    assert (
        matching.country(typed, [*DEFAULT_COUNTRIES, "Sør-Sudan", "Åland", "Côte d’Ivoire", "Niger", "Nigeria"]) == name
    )


@pytest.mark.parametrize("typed", ["2.00", "2,000.5", "2.000,000", "1e3", "", "²", "0.500", "20 00"])
def test_a_doubtful_amount_is_not_guessed(typed):
    with pytest.raises(NotUnderstood):
        matching.number(typed)


def test_answers_lead_with_what_the_banker_must_do(game, cli):
    assert cli("play Brasil infrastruktur Trine").out.splitlines() == [
        "Trine gets 3 certificates",
        "Brasil infrastruktur 9 → 8, average 6.25 (entry 1)",
    ]
    cli("play Brasil infrastruktur Petter")
    assert cli("undo 1").out.splitlines()[:2] == ["Trine must give back 3 certificates", "Petter gets 1 certificate"]
    cli("loan Trine '1 001'")
    assert re.search("begins: the banker.*\nTrine now owes 1 502", cli("endphase").out)
    assert "player Alf" not in cli("player Alf", 1).err
    assert re.search("Trine is out: the loan is unpaid.*\nThe game is over. Petter wins", cli("home Petter").out)
    assert "on again" in cli("undo").out


def test_correcting_a_loan_says_what_cash_to_move(game, cli):
    cli("loan Petter 3000")
    assert cli("fix 1 --player Trine").out.splitlines()[:2] == [
        "Petter must give back 3 000 dollars",
        "Trine gets 3 000 dollars",
    ]
    assert cli("fix 1 --value 5000").out.startswith("Trine gets 2 000 dollars")
    cli("repay Trine 500")
    assert cli("undo").out.startswith("Trine gets 500 dollars")


def test_redo_brings_back_the_entry_that_was_last_undone(game, cli):
    for line in ("award Trine 1", "award Trine 2", "undo 2", "undo 1"):
        cli(line)
    assert [cli("redo --json").data["entry"] for _ in range(2)] == [1, 2]


def test_a_rename_carries_the_log_and_asks_for_no_certificates_back(game, cli):
    cli("play Somalia ernaering Petter")
    assert cli("player pet --rename Muhammed --json").data["transfers"] == []
    assert cli("show").err == ""
    assert game.state().players["Muhammed"].certificates == 5


def test_a_bare_name_joins_even_if_it_is_the_start_of_another(game, cli):
    cli("player Tri")
    cli("player pet --city tok")
    assert {name: p.city for name, p in game.state().players.items()} == {"Petter": "Tokyo", "Trine": None, "Tri": None}


def test_a_blank_game_takes_typed_and_rolled_ratings(cli):
    assert cli("new --blank --json").data["countries"]["Mali"]["average"] is None
    assert values(FILE).active.title == "Oppsett"
    cli("play Mali helse", 1)
    cli("adjust Mali helse +1", 1)
    cli("adjust Mali helse 15")
    assert cli("roll --seed 1 --json").data["rolled"] == 87
    state = Game.open().state()
    assert (state.start_ratings["Mali"]["helse"], state.log, values(FILE).active.title) == (15, (), "Behovsindeks")


def test_a_seed_repeats_the_dice_and_a_rematch_keeps_the_table(cli):
    first = cli("new --seed 5 --player Alf:Mali --player Rikke --rule certificates=80 --json").data
    assert cli("new --seed 5 --player Alf:Mali --player Rikke --force --json").data["countries"] == first["countries"]
    cli("rules certificates=80")
    cli("play Mali helse Alf")
    again = cli("new --again --seed 6 --json").data
    assert (list(again["players"]), again["certificates_left"]) == (["Alf", "Rikke"], 80)
    assert again["countries"] != first["countries"]
    assert again["players"]["Alf"]["focus"] is None


def test_another_file_is_named_in_answers_and_suggestions(cli, monkeypatch):
    cli("new -f 'bord 2.xlsx' --player Alf")
    monkeypatch.setenv("BISTAND_FILE", "bord 2.xlsx")
    assert '--player NAME -f "bord 2.xlsx"`' in cli("play Mali helse").out
    assert "File: bord 2.xlsx" in cli("log").out


def test_looking_never_writes_and_fits_80_columns(game, cli):
    cli(["player", "x" * 40, "--focus", "Mali"])
    cli("loan x 20000")
    before = files()
    for line in ("show", "show Somalia", "log", "score", "rules", "check", "restore"):
        assert max(len(row) for row in cli(line).out.splitlines() if "`" not in row) <= 80, line
    assert files() == before
    assert cli("show som --json").data["pays"] == {"ernaering": 5, "helse": 2, "infrastruktur": 2, "utdanning": 3}


def test_show_is_coloured_by_band(game):
    somalia = next(
        row for row in process("show", FORCE_COLOR="1", TERM="xterm-256color").out.splitlines() if "Som" in row
    )
    twelve, seven, six, ten = re.findall(r"48;5;(\d+)m", somalia)
    assert seven == six
    assert len({twelve, seven, ten}) == 3


def test_odd_names_stay_text_everywhere(cli):
    cli(["new", *(word for name in ODD_NAMES for word in ("--player", name))])
    for name in ODD_NAMES:
        assert cli(["award", name, "2"]).out.startswith(f"{name} gets 2 certificates\n")
    book = values(FILE)
    assert [book["Logg"].cell(row, 2).value for row in range(2, 6)] == ODD_NAMES
    assert [book["Stilling"].cell(row, 1).value for row in range(2, 6)] == ODD_NAMES
    assert book["Logg"]["B2"].quotePrefix
    for line in ("show", "log", "score"):
        assert all(name in cli(line).out for name in ODD_NAMES)
    old_console = process("play", "Mali", "helse", "[red]", PYTHONIOENCODING="cp1252")
    assert (old_console.status, "[red]Ánnel gets" in old_console.out, "->" in old_console.out) == (0, True, True)
    assert "[red]Ánnel" in process("show", PYTHONIOENCODING="cp1252").out


def test_a_terminal_is_asked_before_a_game_starts_and_who_played():
    def converse(question, reply):
        child = pexpect.spawn(PROGRAM[0], [*PROGRAM[1:], "play", "Somalia", "ernaering"], encoding="utf-8", timeout=60)
        for asked, answer in zip(question, reply, strict=True):
            child.expect(asked)
            child.sendline(answer)
        child.expect(pexpect.EOF)

    converse([r"Y/n"], ["n"])
    assert not FILE.exists()
    converse([r"Y/n"], [""])
    Game.open().player("Trine")
    converse(["Who plays", "no player 'Alf'"], ["Alf", "tri"])
    assert [entry.player for entry in Game.open().state().log] == [None, "Trine"]


@pytest.mark.parametrize(
    "line, offers",
    [("play So", ["Somalia"]), ("play dr", ["dr-kongo"]), ("play Mali e", ["ernaering"]), ("home T", ["Trine"])],
)
def test_the_shell_completes_names(game, line, offers):
    shell = {"_BISTAND_SHEET_COMPLETE": "complete_bash", "COMP_WORDS": f"bistand-sheet {line}"}
    assert process(**shell, COMP_CWORD=str(len(line.split()))).out.split() == offers


def test_play_imports_nothing_that_it_does_not_need(game):
    imported = set(re.findall(r"\| +(\w+)$", process("play", "Mali", "helse", PYTHONPROFILEIMPORTTIME="1").err, re.M))
    assert "openpyxl" in imported
    assert not imported & {"pandas", "typst", "rich", "prompt_toolkit"}


@pytest.mark.skipif(os.uname().sysname != "Linux", reason="other systems have other openers")
def test_open_hands_the_workbook_to_the_desktop(game, cli, folder, monkeypatch):
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("DISPLAY", ":9")
    assert "Excel or LibreOffice" in cli("open", 3).err
    os.mkfifo("opened")
    Path("xdg-open").write_text('#!/bin/sh\necho "$1" > opened')
    Path("xdg-open").chmod(0o755)
    cli("open")
    assert Path("opened").read_text().strip() == str(folder / FILE)
