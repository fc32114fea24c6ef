"""What only Windows can show: files that are really held, its consoles and pipes, and what its shells leave undone."""

import re
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from bistand_sheet import Game
from tests.conftest import PROGRAM, known_ratings, process
from tests.importing.test_importing import TABLE, TWO, ods
from tests.sheets import FILE, editing, type_row, values

if sys.platform != "win32":
    pytest.skip("needs Windows: .ci/windows runs it under Wine", allow_module_level=True)

import pytest

from tests.windows import DELETE, READ, SHARE_NOTHING, WRITE, Console, desktop_language, held

pytestmark = pytest.mark.full_size


@pytest.fixture
def plain_windows(monkeypatch):
    """No setting tells Python or the program which language and encoding to use."""
    for name in ("BISTAND_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG", "PYTHONUTF8", "PYTHONIOENCODING"):
        monkeypatch.delenv(name, raising=False)


@contextmanager
def open_in(lock_file, access=READ | WRITE):
    lock = Path(lock_file)
    lock.write_text(",Banken,skolepc,01.02.2025 18:00,;", "utf-8")
    with held(FILE, access):
        yield
    lock.unlink()


def excel(access=READ | WRITE):
    return open_in(f"~${FILE}", access)


def libreoffice():
    return open_in(f".~lock.{FILE}#")


def countries_in_the_log(path=FILE):
    return [cell.value for cell in values(path)["Logg"]["D"][1:6] if cell.value]


def type_a_card():
    """It is then in the workbook, and in no backup or journal."""
    with editing() as book:
        type_row(book, 2, player="Petter", country="Nepal", category="Helse")


def piped(*words, stdin=b""):
    done = subprocess.run([*PROGRAM, *words], input=stdin, capture_output=True, timeout=300)
    assert (done.returncode, done.stderr) == (0, b""), done
    return done.stdout


# A workbook that is held


@pytest.mark.parametrize("window, name", [(excel, "Excel"), (libreoffice, "LibreOffice")])
def test_a_move_waits_for_the_program_that_is_named_and_is_not_tried_again(game, cli, monkeypatch, window, name):
    before, pauses = FILE.read_bytes(), []
    monkeypatch.setattr("time.sleep", pauses.append)
    with window():
        reply = cli("play som ern tri")
        assert "Trine gets 5 certificates" in reply.out
        assert f"It is open in {name}." in reply.err
        assert "2 changes wait" in cli("play bra inf pet").err
        assert (FILE.read_bytes(), pauses) == (before, [])
    cli("sync")
    assert countries_in_the_log() == ["Somalia", "Brasil"]
    assert list(Path().rglob("*.tmp")) == []


def test_a_save_from_excel_keeps_both_its_card_and_the_one_that_waited(game, cli):
    with excel():
        cli("play som ern tri")
    type_a_card()
    cli("sync")
    assert sorted(countries_in_the_log()) == ["Nepal", "Somalia"]


def test_a_workbook_that_is_held_with_the_right_to_delete_is_read(game, cli):
    type_a_card()
    with excel(READ | WRITE | DELETE):
        with pytest.raises(PermissionError):
            FILE.read_bytes()
        reply = cli("log")
        assert ("Nepal" in reply.out, "backup" in reply.err) == (True, False)
        assert "open in Excel" in cli("play som ern tri").err
    cli("sync")
    assert countries_in_the_log() == ["Nepal", "Somalia"]


def test_a_workbook_that_cannot_be_read_is_played_on_but_does_not_pass_the_check(game, cli):
    type_a_card()
    with held(FILE, sharing=SHARE_NOTHING):
        reply = cli("log")
        assert ("Nepal" in reply.out, "rows typed since are unseen" in reply.err) == (False, True)
        assert "cannot be checked" in cli("check", status=3).err
        assert "Trine gets 5 certificates" in cli("play som ern tri").out
    cli("sync")
    assert sorted(countries_in_the_log()) == ["Nepal", "Somalia"]


def test_a_scanner_that_holds_the_workbook_for_a_moment_is_waited_for(game, cli, monkeypatch):
    with ExitStack() as scanner:
        scanner.enter_context(held(FILE, READ))
        monkeypatch.setattr("time.sleep", lambda seconds: scanner.close())
        assert cli("play som ern tri").err == ""
    assert countries_in_the_log() == ["Somalia"]


def test_a_new_game_waits_for_excel_too(game, cli):
    game.play("Mali", "helse")
    with excel():
        assert "open in Excel" in cli("new --force --seed 2").err
        cli("play Nepal helse")
        assert countries_in_the_log() == ["Mali"]
    cli("sync")
    assert countries_in_the_log() == ["Nepal"]


def test_a_pdf_that_a_viewer_holds_is_left_whole_and_the_refusal_has_a_cure(cli):
    pack = Path("behovsindeks-utskrift.pdf")
    pack.write_bytes(b"%PDF-1.7")
    with held(pack, READ):
        assert "Close" in cli("print index", status=3).err
    assert pack.read_bytes() == b"%PDF-1.7"


def test_moves_from_several_processes_at_once_all_count(game):
    countries = ["Brasil", "Mali", "Somalia"]
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    moves = [subprocess.Popen([*PROGRAM, "play", country, "helse"], **quiet) for country in countries]
    said = [move.communicate(timeout=300)[0] for move in moves]
    assert [move.returncode for move in moves] == [0, 0, 0], said
    assert sorted(entry.country for entry in game.state().log) == countries


# Processes, pipes and consoles


def test_an_ods_is_read_by_a_process_of_its_own():
    assert process("new", "--from", ods(Ark=TABLE)).status == 0
    assert {name: list(ratings.values()) for name, ratings in Game.open().state().ratings.items()} == TWO


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_norwegian_letters_come_through_a_pipe(game, plain_windows, encoding):
    piped("table", "--lang", "en", stdin="spiller Bjørn\r\nsom ernæring bjørn\r\n".encode(encoding))
    assert [(entry.player, entry.category) for entry in game.state().log] == [("Bjørn", "ernaering")]


@pytest.mark.parametrize("code_page", ["cp1252", "cp850"])
def test_a_pipe_gets_a_question_mark_for_what_its_code_page_lacks(game, monkeypatch, code_page):
    monkeypatch.setenv("PYTHONIOENCODING", code_page)
    assert "Somalia ernæring 12 ? 11" in piped("play", "som", "ern", "--lang", "nb").decode(code_page)


@pytest.mark.parametrize("code_page", [850, 65001])
def test_a_console_shows_every_letter_whatever_its_code_page(game, plain_windows, code_page):
    game.player("Bjørn")
    with Console(*PROGRAM, "play", "som", "ernæring", "bjørn", "--lang", "nb", code_page=code_page) as console:
        console.sees("Bjørn får 5 sertifikater", "Somalia ernæring 12 → 11")
        assert console.ends() == 0


def test_the_language_is_that_of_the_desktop(game, cli, plain_windows):
    norwegian = desktop_language().startswith(("nb", "nn"))
    assert ("Trine får 5 sertifikater" if norwegian else "Trine gets 5 certificates") in cli("play som ern tri").out


def test_an_evening_at_the_table_with_excel_open_for_a_while(folder, monkeypatch):
    """Only the answers are read: Wine prints the escape codes that draw the prompt and its status line."""
    (folder / "Åses spill").mkdir()
    monkeypatch.chdir("Åses spill")
    Game.create(players={"Åse": "Mali", "Bjørn": None}, countries=known_ratings(), seed=1)
    with Console(*PROGRAM, "table") as table:
        table.sees("Bjørn, your focus")
        table.types("nepal", "Åse, your start city")
        table.types("", "At the table")
        table.types("som ernæring åse", "Åse gets 5 certificates")
        table.types("sync", "up to date")
        with excel():
            table.types("bra inf bjørn", "Bjørn gets 3 certificates", "open in Excel")
        table.sees("Now in behovsindeks.xlsx")
        table.types("print", "Wrote behovsindeks-utskrift.pdf")
        table.types("finish", "End the game?")
        table.types("y", "Åse wins")
        table.types("quit")
        assert table.ends() == 0
    assert countries_in_the_log() == ["Somalia", "Brasil"]
    assert [values(FILE)["Stilling"][cell].value for cell in ("A9", "B9")] == ["Vinner", "Åse"]
    assert Path("behovsindeks-utskrift.pdf").read_bytes().startswith(b"%PDF")


@contextmanager
def saving_slowly():
    """A save where the first card is Petter's, that nobody can read until the block ends."""
    shutil.copy(FILE, "window.xlsx")
    with editing("window.xlsx") as book:
        type_row(book, 2, player="Petter", country="Somalia", category="Ernæring")
    with held(FILE, sharing=SHARE_NOTHING) as file:
        file.write(Path("window.xlsx").read_bytes())
        file.truncate()
        yield


def test_watch_tells_of_a_save_that_it_cannot_read_and_then_catches_up(game):
    with Console(*PROGRAM, "show", "--watch") as watch:
        watch.sees("200 certificates left", "Afghanistan", "Trine")
        with saving_slowly():
            watch.sees("cannot be read just now")
        watch.sees("195 certificates left", "Petter gets 5")
        watch.ctrl_c()
        assert watch.ends() == 0


def test_the_table_tells_of_a_save_that_it_cannot_read_and_then_catches_up(game):
    game.play("Somalia", "ernaering", "Trine")
    with Console(*PROGRAM, "table") as table:
        table.sees("At the table")
        with saving_slowly():
            table.sees("rows typed since are unseen")
        table.sees("Trine must give back 5", "Petter gets 5")


def test_the_board_starts_serves_and_stops(game):
    browser = build_opener(HTTPCookieProcessor, ProxyHandler({}))

    def get(url, form=None):
        with browser.open(url, form, timeout=120) as response:
            return response.read()

    with Console(*PROGRAM, "board", "--port", "0", "--no-open") as board:
        board.sees("Ctrl-C stops the board")
        link = re.search(r"(http://127.0.0.1:\d+)/\S+", board.screen)
        home = link[1]
        get(link[0])
        revision = re.search('data-revision="(.*?)"', get(home).decode())[1]
        assert get(f"{home}/static/board.js") and get(f"{home}/print/index").startswith(b"%PDF")
        with excel():
            card = {"country": "Somalia", "category": "ernaering", "player": "Trine", "revision": revision}
            assert b"Trine gets 5" in get(f"{home}/do/play", urlencode(card).encode())
        with browser.open(f"{home}/stamp", timeout=120) as stamp:
            assert stamp.read()
            board.ctrl_c()
            assert board.ends() == 0
        assert "Traceback" not in board.screen
    assert countries_in_the_log() == ["Somalia"]


# What the shells of Windows leave to the program


def test_a_star_is_expanded_without_the_lock_file_of_excel(game, cli):
    for table in (game, Game.create("bord 2.xlsx", players=["Trine"], seed=1)):
        table.play("Mali", "helse", "Trine")
    with excel():
        said = piped("report", "*.xlsx", "--json").decode()
    assert ("bord 2" in said, "behovsindeks" in said, "~$" in said) == (True, True, False)


@pytest.mark.parametrize("slash", ["/", "\\"])
def test_a_tilde_is_the_home_folder(folder, cli, monkeypatch, slash):
    home = folder / "Åse Ødegård"
    home.mkdir()
    monkeypatch.setenv("USERPROFILE", str(home))
    cli(["new", "--seed", "1", "-f", f"~{slash}spill.xlsx"])
    cli(["play", "Mali", "helse", "-f", f"~{slash}spill.xlsx"])
    cli(["print", "index", "-f", f"~{slash}spill.xlsx", "--out", f"~{slash}ark.pdf"])
    assert countries_in_the_log(home / "spill.xlsx") == ["Mali"]
    assert (home / "ark.pdf").read_bytes().startswith(b"%PDF")
