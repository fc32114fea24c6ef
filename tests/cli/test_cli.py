"""What the banker types, and what comes back."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pandas
import pytest

from bistand_sheet import Game, NotUnderstood
from tests.conftest import DEFAULT_COUNTRIES, PROGRAM, need, posix_only, process, slow_case
from tests.internals import failing
from tests.sheets import FILE, values
from tests.terminal import Terminal
from tests.unwritten import Unwritten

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
        ("play Mali penger", 2, "ernaering, helse"),
        ("play Mali helse Alf", 2, "`bistand-sheet player Alf` adds"),
        ("play India helse", 1, "India helse is 0"),
        ("play Mali", 2, "CATEGORY is missing.*play --help"),
        ("player Trine --focus Etopia", 2, r"Did you mean Etiopia\?$"),
        ("player Trine --satsng Mali", 2, "no option '--satsng'. Did you mean --focus"),
        ("fix 1 --player", 2, "--player lacks its value"),
        ("r", 2, "more of the word 'r'. Did you mean 'regler', 'rett' or 'rapport'"),
        ("fe", 2, "more of the word 'fe'. See"),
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
        ("rules s=5", 2, "could be"),
        ("undo 9", 2, "no entry 9"),
        ("redo", 1, "nothing to redo"),
        ("fix 2", 2, "--player"),
        ("fix 2 --country Mali", 2, "no country"),
        ("fix 2 --value 30000", 1, "ceiling"),
        ("plya", 2, "Did you mean 'play'"),
        ("play Kenya helse", 2, "`bistand-sheet country Kenya` adds it.*country OLD --rename Kenya"),
        ("play Mali helse --before 9", 2, "no entry 9"),
        ("repay Trine 5000 --before 2", 1, "owes nothing"),
        ("loan Trine 18000 --before 1", 1, "void entry 2"),
        ("country India --remove", 1, "entry 1"),
        ("country Somalia --remove", 1, "focus country of Petter"),
        ("country Mali --rename nepal", 1, "taken"),
        ("country Mali --remove --blank", 2, "other options"),
        ("log --last 0", 2, "1 or more"),
        ("log --last mange", 2, "--last N must be a whole number"),
        ("log --player Alf", 2, "no player 'Alf'"),
        ("show Mali Nepal", 2, "'Nepal' is more"),
        ("--lang sv show", 2, "nb or en"),
        ("finsh", 2, "'finsh'. See"),
        ("ot Trine", 2, "'ot'. See"),
        ("endfase", 2, "'endfase'. See"),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(game, cli, line, status, words):
    game = Unwritten()
    game.adjust("India", "helse", 0)
    game.loan("Trine", 5000)
    before = files()
    reply = cli(line, status)
    assert re.search(words, reply.err)
    assert (reply.out, reply.err.count("\n")) == ("", 1)
    assert list(cli(f"{line} --json", status).data) == ["error"]
    assert files() == before


def test_names_match_as_people_type_them():
    Game.create(countries=[*DEFAULT_COUNTRIES, "Sør-Sudan", "Åland", "Côte d’Ivoire", "Niger", "Nigeria"])
    meant = {
        "MALI": "Mali", "malaw": "Malawi", "brazil": "Brasil", "dr-kongo": "DR Kongo", "soer": "Sør-Sudan",
        "sor sudan": "Sør-Sudan", "sudan": "Sudan", "A\u030aland": "Åland", "aaland": "Åland", "aland": "Åland",
        "cote d'ivoire": "Côte d’Ivoire", "niger": "Niger",
    }  # fmt: skip
    game = Unwritten()
    assert {typed: game.adjust(typed, "helse", "+1").entry.country for typed in meant} == meant


def test_any_country_is_found_by_its_name_in_either_language():
    Game.create(countries=["Tsjad", "Ivory Coast", "Sør-Korea", "Den dominikanske republikk", "Kambodsja", "Camelot"])
    meant = {
        "chad": "Tsjad", "elfenb": "Ivory Coast", "cote d'ivoire": "Ivory Coast", "Korea, South": "Sør-Korea",
        "cam": "Camelot", "camb": "Kambodsja", "dominican": "Den dominikanske republikk",
    }  # fmt: skip
    game = Unwritten()
    assert {typed: game.adjust(typed, "helse", "+1").entry.country for typed in meant} == meant
    with pytest.raises(NotUnderstood, match="no country 'Dominica'"):
        game.play("Dominica", "helse")


def test_a_country_does_not_get_in_twice_under_two_names(game, cli):
    assert "Myanmar is in the game already" in cli("country Burma").out
    assert "Brasil is in the game already" in cli("country Angola --rename Brazil", status=1).err
    cli("country Brasil --rename Brazil")
    assert cli("show brasil --json").data["country"] == "Brazil"


@pytest.mark.parametrize("typed", ["2.00", "2,000.5", "2.000,000", "1e3", "", "²", "0.500", "20 00"])
def test_a_doubtful_amount_is_not_guessed(game, typed):
    with pytest.raises(NotUnderstood):
        game.loan("Trine", typed)


@pytest.mark.unwritten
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


@pytest.mark.unwritten
def test_correcting_a_loan_says_what_cash_to_move(game, cli):
    cli("loan Petter 3000")
    assert cli("fix 1 --player Trine").out.splitlines()[:2] == [
        "Petter must give back 3 000 dollars",
        "Trine gets 3 000 dollars",
    ]
    assert cli("fix 1 --value 5000").out.startswith("Trine gets 2 000 dollars")
    cli("repay Trine 500")
    assert cli("undo").out.startswith("Trine gets 500 dollars")


@pytest.mark.unwritten
def test_redo_brings_back_the_entry_that_was_last_undone(game, cli):
    for line in ("award Trine 1", "award Trine 2", "undo 2", "undo 1"):
        cli(line)
    assert [cli("redo --json").data["entry"] for _ in range(2)] == [1, 2]


def test_a_rename_carries_the_log_and_asks_for_no_certificates_back(game, cli):
    cli("play Somalia ernaering Petter")
    assert cli("player pet --rename Muhammed --json").data["transfers"] == []
    assert cli("show").err == ""
    assert game.state().players["Muhammed"].certificates == 5


@pytest.mark.unwritten
def test_a_bare_name_joins_even_if_it_is_the_start_of_another(game, cli):
    assert cli("player Tri").out == "Tri joins.\nGive Tri 25 000 dollars. That is our guess.\n"
    assert cli("player pet --city tok").out == "Petter focuses on Somalia.\nPetter starts in Tokyo.\n"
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


@pytest.mark.unwritten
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


def test_show_a_category_lists_the_greatest_need_first(cli):
    Game.create(countries={"Mali": {"helse": 4}, "Haiti": {"helse": 12}, "Peru": {}, "Togo": {"helse": 9}}, blank=True)
    rows = [row.split() for row in cli("show health").out.splitlines()[1:5]]
    assert rows == [["Haiti", "12", "5"], ["Togo", "9", "3"], ["Mali", "4", "1"], ["Peru", "–", "–"]]
    assert cli("vis mat --json").data == cli("show --json").data | {"category": "ernaering"}
    assert cli("show h --json").data["country"] == "Haiti"
    assert "Did you mean helse?" in cli("show hekse", status=2).err


@posix_only  # on Windows, Rich gives a pipe no colours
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
    assert (old_console.status, "[red]Á??el gets" in old_console.out) == (0, True)
    assert "[red]Á??el" in process("show", PYTHONIOENCODING="cp1252").out


@posix_only
@pytest.mark.slow
def test_a_terminal_is_asked_before_a_game_starts_and_who_played():
    def converse(question, reply):
        terminal = Terminal("play", "Somalia", "ernaering")
        for asked, answer in zip(question, reply, strict=True):
            terminal.sees(asked)
            terminal.types(answer)
        terminal.ends()

    converse([r"Y/n"], ["n"])
    assert not FILE.exists()
    converse([r"Y/n"], [""])
    Game.open().player("Trine")
    converse(["Who plays", "no player 'Alf'"], ["Alf", "tri"])
    assert [entry.player for entry in Game.open().state().log] == [None, "Trine"]


@pytest.mark.parametrize(
    "line, offers",
    [
        ("play So", ["Somalia"]),
        slow_case("play dr", ["dr-kongo"]),
        slow_case("play Mali e", ["ernaering"]),
        slow_case("home T", ["Trine"]),
    ],
)
def test_the_shell_completes_names(game, line, offers):
    shell = {"_BISTAND_SHEET_COMPLETE": "complete_bash", "COMP_WORDS": f"bistand-sheet {line}"}
    assert process(**shell, COMP_CWORD=str(len(line.split()))).out.split() == offers


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have other openers")
def test_open_hands_the_workbook_to_the_desktop(game, cli, folder, monkeypatch):
    monkeypatch.setenv("PATH", str(folder))
    assert "Excel or LibreOffice" in cli("open", 3).err
    os.mkfifo("opened")
    Path("xdg-open").write_text('#!/bin/sh\necho "$1" > opened')
    Path("xdg-open").chmod(0o755)
    cli("open")
    assert Path("opened").read_text().strip() == str(folder / FILE)


@pytest.mark.unwritten
def test_countries_are_added_renamed_and_removed_at_any_time(game, cli):
    cli("play Somalia ernaering Petter")
    assert all(2 <= cli("country Kenya --json").data[key] <= 12 for key in ("ernaering", "utdanning"))
    assert cli("country Peru --blank --json").data["average"] is None
    assert "already" in cli("country brazil").out
    assert cli("country som --rename Somaliland --json").data["transfers"] == []
    cli("country Angola --remove")
    cli("play ken helse Trine")
    state = game.state()
    assert ([entry.country for entry in state.log], state.problems) == (["Somaliland", "Kenya"], ())
    assert (state.players["Petter"].focus, len(state.ratings), "Angola" in state.ratings) == ("Somaliland", 23, False)


@pytest.mark.unwritten
def test_the_end_is_near_is_said_when_it_begins_and_on_each_loan(game, cli):
    cli("loan Trine 5001")
    assert "near" not in cli("award Petter 184").out
    assert cli("award Petter 1").out.splitlines()[2:] == [
        "The end is near: 15 certificates are left.",
        "Trine owes 5 001. Repay in time, or the surcharge makes it 7 502.",
    ]
    assert "near" not in cli("award Petter 1").out
    assert "Petter owes 2 000. Repay in time, or the surcharge makes it 3 000." in cli("loan Petter 2000").out
    assert cli("show --json").data["end_near"]
    cli("undo 2")
    assert not cli("show --json").data["end_near"]
    cli("adjust India helse 0")
    assert "near" not in cli("adjust India ernaering 0").out
    assert "India is 3 cards from 0" in cli("play India utdanning Trine").out
    cli("endphase")
    assert not cli("show --json").data["end_near"]


@pytest.mark.unwritten
def test_part_of_the_log_the_prices_and_the_bonus(game, cli):
    for line in ("award Trine 5", "award Petter 2", "award Trine 1", "player Trine --focus India"):
        cli(line)
    for options, entries in (("--last 2", [2, 3]), ("--player tri", [1, 3]), ("--player tri --last 1", [3])):
        assert [entry["entry"] for entry in cli(f"log {options} --json").data["entries"]] == entries
    assert re.search(r"Trine +6 \+ 10 +16", cli("score").out)
    assert re.findall(r"(\w+) .*\*\d", cli("show").out) == ["India"]
    cli("rules lånetak=9000 sammenlign=satsing")
    prices = cli("prices --json").data
    assert (prices["cards"]["utdanning"], prices["fares"]["flight"], prices["loan_ceiling"]) == (2000, 2000, 9000)
    assert game.state().rules.bonus_among == "focus"


def test_a_rematch_leaves_a_played_game_beside_the_workbook(game, cli):
    cli("new --again")
    assert list(Path().glob("*-*.xlsx")) == []
    for country in ("Mali", "Nepal"):
        cli(f"play {country} helse Trine")
        assert "left beside it" in cli("new --again").out
    assert sorted(Game.open(path).state().log[0].country for path in Path().glob("*-20*.xlsx")) == ["Mali", "Nepal"]
    assert game.state().log == ()


def test_a_suggestion_acts_on_the_game_that_it_is_about(game, cli):
    cli("fbi new --player Alf --player Rikke")
    assert "`bistand-sheet restore -f fbi.xlsx`" in cli("fbi new --player Alf --player Ronny --force").err


def test_one_string_is_no_list_of_players():
    with pytest.raises(NotUnderstood):
        Game.create(players="Alf")
    assert not FILE.exists()


def test_a_path_may_start_with_a_tilde(cli, folder, monkeypatch):
    (folder / "home").mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(folder / "home"))
    cli("new -f ~/spill.xlsx")
    assert (folder / "home" / "spill.xlsx").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("output", [">&-", ">/dev/full 2>/dev/full", "| true"])
@pytest.mark.slow
def test_the_status_tells_that_a_move_counts_though_the_output_is_lost(game, output):
    line = f'set -o pipefail; "$@" play Mali helse {output}'
    done = subprocess.run(
        [need(shutil.which("bash"), "bash"), "-c", line, "-", *PROGRAM], capture_output=True, text=True
    )
    state = game.state()
    assert (done.returncode, "Traceback" in done.stderr, len(state.log), state.waiting) == (0, False, 1, 0)


@posix_only
def test_a_current_folder_that_is_gone(cli, folder, monkeypatch):
    (folder / "gone").mkdir()
    monkeypatch.chdir("gone")
    (folder / "gone").rmdir()
    for line in ("play Mali helse", "new", "print", "restore"):
        assert cli(line, 3).err


@pytest.mark.parametrize(
    "stage, status, entries",
    [
        ("recording", 130, 0),
        ("answering a move", 0, 1),
        ("writing", 0, 1),
    ],
)
def test_the_status_after_ctrl_c_tells_whether_the_move_counts(game, cli, stage, status, entries):
    with failing(stage, KeyboardInterrupt):
        cli("play Mali helse", status)
    assert len(game.state().log) == entries


@pytest.mark.unwritten
def test_a_short_payout_is_explained_and_a_debtor_is_warned_before_being_out(game, cli):
    for line in ("player Alf", "loan Trine 1000", "award Petter 198"):
        cli(line)
    last_card = cli("play Somalia ernaering Alf").out
    assert last_card.startswith("Alf gets 2 certificates")
    assert "worth 5, but the bank has no more" in last_card
    assert "Trine must repay now" in last_card
    assert "Trine must repay now" in cli("home Alf").out


@pytest.mark.unwritten
def test_the_printouts_words_for_the_categories_play_cards(game, cli):
    cli("play som mat tri")
    cli("play mali skole pet")
    assert [entry.category for entry in game.state().log] == ["ernaering", "utdanning"]


@pytest.mark.unwritten
def test_kongo_is_short_for_dr_kongo_until_it_is_added(game, cli):
    assert "DR Kongo" in cli("play kongo helse").out
    assert "Kongo is added" in cli("country Kongo").out
    cli("play kongo helse")
    assert [entry.country for entry in game.state().log] == ["DR Kongo", "Kongo"]


@pytest.mark.parametrize("note", ["--tom", "--språk", "--lang=nb", "--grunn"])
def test_the_value_of_an_option_is_never_another_option(game, cli, note):
    assert "is out" in cli(f"out Petter --grunn {note}").out
    assert game.state().log[0].note == note


@pytest.mark.unwritten
def test_a_short_game_shows_only_its_own_numbers(cli):
    said = cli("new --short --player Alf:Mali").out + cli("rules").out + cli("show").out + cli("score").out
    rules = Game.open().state().rules
    assert (rules.certificates, rules.focus_bonus) == (80, 4)
    assert "80 certificates, and the bonus is 4" in said
    assert not re.search(r"\b200\b|focus_bonus.*10", said)
    assert "60 certificates, and the bonus is 4" in cli("new --again --short --rule sertifikater=60").out


def test_a_lucky_number_gives_every_table_the_same_world(cli):
    world = cli("new --lucky 7 --player Alf --json").data["countries"]
    assert cli("new --lucky 7 --short -f bord2.xlsx --json").data["countries"] == world
    assert cli("new --again --lucky 8 --json").data["countries"] != world
    assert cli("new --again --lucky 7 --json").data["countries"] == world
    Path("land.txt").write_text("\n".join(world), "utf-8")
    assert cli("new --from land.txt --lucky 7 -f bord3.xlsx --json").data["countries"] == world
    for options in ("--lucky 7 --seed 1", "--lucky 7 --blank", "--lucky -1", "--lucky sju"):
        assert "luck" in cli(f"new {options} -f bord4.xlsx", 2).err
    assert not Path("bord4.xlsx").exists()


@pytest.mark.parametrize("line", ["prices", "rules"])
@pytest.mark.unwritten
def test_a_guessed_number_is_marked_and_explained_once(game, cli, line):
    def marks_and_notes():
        shown = cli(line).out
        return shown.count(" *"), shown.count("guess")

    assert marks_and_notes() == (3, 1)
    cli("rules loan_ceiling=9000")
    assert marks_and_notes() == (2, 1)
    cli("rules loan_step=500 start_cash=9000")
    assert marks_and_notes() == (0, 0)


@posix_only
@pytest.mark.parametrize("width", [44, slow_case(51), slow_case(58)])
def test_a_command_or_an_amount_is_not_cut_at_the_edge_of_the_window(game, width):
    terminal = Terminal("loan", "Trine", "25000", size=(24, width))
    lines = re.sub(r"\x1b\[[\d;]*m", "", terminal.child.read()).splitlines()
    assert (terminal.ends(), len(lines) > 1, max(map(len, lines)) <= width) == (1, True, True)
    assert all(line.count("`") % 2 == 0 and not line.startswith("000") for line in lines)
    assert "20 000" in " ".join(lines) and "`" in " ".join(lines)
