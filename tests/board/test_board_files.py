"""The board and the game's files: edits in the workbook, trouble, earlier games and backups."""

import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path

import pytest

from bistand_sheet import Game
from tests.board.window import CARD, Window, new_board, words_of
from tests.conftest import slow_case
from tests.internals import failing, write_without_pauses
from tests.sheets import FILE, editing, logged, open_in_excel, type_row

HAND_OVER = "After changes in the workbook: Petter gets 5 certificates"


@pytest.fixture
def window(game, monkeypatch):
    """Each `wait` writes what waits."""
    write_without_pauses(monkeypatch)
    return Window()


def click_ok(window):
    page = window.get()
    return window.do("ok", news=page.value("news"), notices=page.value("notices"))


def keys(window, kind):
    return re.findall(f'<form id="{kind}-(\\w+)"', window.get("/earlier").html)


# What is true is shown, and only while it is


def test_what_is_to_be_handed_over_shows_everywhere_until_ok(game, window):
    game.play(**CARD)
    with editing() as book:
        type_row(book, 2, player="Petter")
    window.wait()
    assert all(HAND_OVER in window.get(page).words for page in ("/", "/tv", "/loans"))
    restarted = Window()
    stamp = window.get("/stamp").body
    assert HAND_OVER in restarted.get().words
    click_ok(restarted)
    assert window.get("/stamp").body != stamp
    assert not any(HAND_OVER in each.get("/tv").words for each in (window, restarted, Window()))


def test_the_next_card_says_what_is_to_be_handed_over(game, window):
    game.play(**CARD)
    with editing() as book:
        type_row(book, 2, player="Petter")
    page = window.do("play", CARD)
    assert HAND_OVER in page.answer and page.words.count(HAND_OVER) == 1


def test_ok_leaves_a_notice_that_the_page_has_not_shown(window):
    window.board.notify("First")
    page = window.get()
    window.board.notify("Second")
    words = window.do("ok", news=page.value("news"), notices=page.value("notices")).words
    assert "Second" in words and "First" not in words


def test_the_notice_of_waiting_changes_goes_when_they_are_written(window, monkeypatch):
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    with open_in_excel():
        for _ in range(2):
            window.do("play", CARD)
            window.wait()
        words = window.get().words
        assert "2 changes wait for Excel" in words and words.count("cannot be written") == 1
    window.wait()
    assert len(logged()) == 2
    assert not re.search("wait|cannot be written|OK", window.get().words)


@pytest.mark.parametrize(("error", "said"), [(KeyError("odd"), "KeyError"), (MemoryError(), "out of memory")])
def test_an_unexpected_error_in_writing_is_shown_and_writing_is_tried_again(window, error, said):
    window.do("play", CARD)
    with failing("drawing", error):
        window.wait()
    assert said in window.get().words
    window.wait()
    assert said not in window.get().words and len(logged()) == 1


def test_an_unexpected_error_in_a_form_is_shown_and_the_next_is_answered(window):
    with failing("adjusting", ZeroDivisionError):
        failed = window.send("adjust", value=3)
    assert failed.status == 500 and "ZeroDivisionError" in failed.words
    window.do("play", CARD)


def test_pages_are_drawn_while_another_holds_the_lock(window):
    with ThreadPoolExecutor() as other, window.board.game.store.lock():
        pages = [other.submit(Window().get, page).result() for page in ("/", "/tv", "/earlier", "/stamp")]
    assert {page.status for page in pages} == {200} and "Petter" in pages[0].words


def test_of_two_windows_that_ask_for_a_rematch_one_is_refused(window):
    window.do("play", CARD)
    fields = {"revision": window.get().attribute("data-revision"), "sure": window.send("rematch").data["sure"]}
    with ThreadPoolExecutor() as both:
        replies = both.map(lambda _: window.send("rematch", fields).status, range(2))
    assert sorted(replies) == [200, 409] and len(keys(window, "game")) == 1


# A workbook that is gone or ruined


@pytest.mark.parametrize(
    ("ruin", "said"),
    [(FILE.unlink, "has been moved or deleted"), (lambda: FILE.write_bytes(b""), "The game cannot be shown")],
)
def test_a_lost_workbook_offers_the_last_version_with_what_waited(window, ruin, said):
    window.do("play", CARD)
    window.wait()
    window.do("play", CARD, player="Petter")
    ruin()
    window.wait()
    page = window.get("/loans")
    assert said in page.words and "2 entries in the log" in page.words and "`" not in page.words
    assert said in window.get("/tv").words
    assert window.send("play", CARD).status == 409
    assert "Undo" not in window.do("bring-back", key=page.value("key")).answer
    assert [entry.player for entry in Game.open().state().log] == ["Trine", "Petter"]
    assert said not in window.get().words


def test_the_trouble_goes_when_the_terminal_has_mended_it(cli, window):
    FILE.write_bytes(b"")
    window.wait()
    assert "cannot be shown" in window.get().words
    cli("restore 1")
    assert not re.search("cannot|OK|delete", window.get().words)


def test_a_new_game_can_take_the_place_of_a_missing_workbook_but_not_of_a_ruined_one(window):
    FILE.write_bytes(b"mine")
    assert window.get("/new").attribute("data-view") == "no_game"
    yes = window.send("start", countries="Mali").data["sure"]
    assert window.send("start", countries="Mali", sure=yes).status == 409 and FILE.read_bytes() == b"mine"
    FILE.unlink()
    assert window.get("/new").attribute("data-view") == "new"
    window.do("start", countries="Mali")
    assert list(window.state.ratings) == ["Mali"]


def test_printing_from_a_ruined_workbook_gives_the_cause(window):
    FILE.write_text("not a workbook", encoding="utf-8")
    refusal = window.get("/print/index")
    assert refusal.status == 409 and FILE.name in refusal.words


def test_every_part_that_the_print_page_offers_is_handed_to_the_typesetter(game):
    window = Window(new_board(typeset=lambda printout, notify: repr(printout).encode()))
    game.finish()
    links = re.findall(r'href="(/print/[^"]+)"', window.get("/print").html)
    assert {"/print/teacher/Til%20l%C3%A6reren.pdf", "/print/account/Kassabok.pdf"} <= set(links)
    printed = [window.get(link) for link in links]
    assert {each.status for each in printed} == {200} and len({each.body for each in printed}) == len(links)


def test_a_teacher_can_print_before_there_is_a_game():
    window = Window(new_board(typeset=lambda printout, notify: b"%PDF"))
    assert 'href="/print?' in window.get().html
    offered = window.get("/print").html
    assert "/print/teacher/" in offered and "/print/result/" not in offered
    assert window.get("/print/teacher").body == b"%PDF"
    assert window.get("/print/result").words.endswith("There is no result until a game with players is over.")


# Earlier games and backups


def test_a_rematch_names_the_kept_game_which_can_be_opened_again(window):
    window.do("play", CARD)
    window.do("finish")
    answer = window.do("rematch").answer
    (copy,) = Path().glob("behovsindeks-*.xlsx")
    assert copy.name in answer and "Earlier games" in answer
    window.do("loan", player="Petter", value=500)
    kept = copy.read_bytes()
    assert "Petter and Trine · Game over · Trine wins with 5 points." in window.get("/earlier").words
    (key,) = keys(window, "game")
    assert window.send("bring-back", key=key).question[0] == "Bring this one back?"
    reopened = window.do("bring-back", key=key)
    assert "Trine wins" in reopened.words and not re.search("gets|give back", reopened.answer)
    window.wait()
    assert (Game.open().state().winners, copy.read_bytes()) == (("Trine",), kept)
    window.do("bring-back", key=keys(window, "game")[0])
    assert window.state.players["Petter"].debt == 500


def lines(window, kind="game"):
    rows = window.get("/earlier").html.split('<div class="row">')[1:]
    return [words_of(row.partition("</span>")[0]) for row in rows if f'<form id="{kind}-' in row]


def copy_another_over(cli, window):
    cli("new --seed 2 --player Alf -f other.xlsx")
    shutil.copy("other.xlsx", FILE)


def take_an_earlier_version(cli, window):
    FILE.write_bytes(window.first_version)
    cli("sync --as-it-is")


REPLACING = {
    "rematch": lambda cli, window: window.do("rematch"),
    "new --again": lambda cli, window: cli("new --again"),
    "new --force": lambda cli, window: cli("new --force --player Alf"),
    "restore": lambda cli, window: cli("restore 1"),
    "a backup": lambda cli, window: window.do("bring-back", key=keys(window, "backup")[0]),
    "copied over": copy_another_over,
    "as it is": take_an_earlier_version,
}


@pytest.mark.parametrize("how", REPLACING)
def test_however_a_game_is_replaced_it_has_one_line_and_comes_back_whole(cli, window, how):
    window.first_version = FILE.read_bytes()
    for _ in range(2):
        window.do("play", CARD)
        window.wait()
    assert lines(window) == []
    REPLACING[how](cli, window)
    window.wait()
    (line,), (key,) = lines(window), keys(window, "game")
    assert "Petter and Trine" in line and "2 entries" in line
    Path("downloaded.xlsx").write_bytes(window.get(f"/earlier/{key}/any.xlsx").body)
    window.do("bring-back", key=key)
    assert len(window.state.log) == len(Game.open("downloaded.xlsx").state().log) == 2
    assert not any("2 entries" in line for line in lines(window))


def test_a_game_with_players_but_no_card_has_its_line(window):
    window.do("start", {"player-0": "Alf"}, countries="Mali")
    (line,) = lines(window)
    assert "Petter and Trine" in line and "0 entries" in line


def last_week(day):
    """All that has been journalled today was done on this day."""
    (journal,) = Path().glob(".bistand-sheet/*.journal")
    journal.write_text(journal.read_text("utf-8").replace(f'"time": "{date.today()}', f'"time": "{day}'), "utf-8")


def test_classes_that_take_turns_have_a_line_each_with_the_day_of_its_last_move(window):
    window.do("play", CARD)
    last_week("2020-03-02")
    window.do("start", {"player-0": "Alf"}, countries="Mali")
    window.do("play", country="Mali", category="helse", player="Alf")
    last_week("2020-03-03")
    for other in ("2020-03-03 .* Alf", "2020-03-02 .* Petter") * 2:
        window.do("bring-back", key=keys(window, "game")[0])
        window.wait()
        (line,) = lines(window)
        assert re.match(other, line)


def test_a_game_from_another_day_says_so_and_offers_a_new_one_until_it_is_played(window):
    window.do("play", CARD)
    window.wait()
    assert "last played" not in window.get().words
    last_week("2020-03-02")
    assert re.search('last played on 2020-03-02.{0,60}href="/new"', window.get().html, re.S)
    assert "last played" not in window.get("/tv").words
    assert "last played" not in window.do("play", CARD).words
    window.wait()
    assert "last played" not in window.get().words


def test_a_line_is_removed_after_a_question_and_the_open_game_keeps_its_backups(window):
    window.do("play", CARD)
    window.do("rematch")
    (copy,) = Path().glob("behovsindeks-*.xlsx")
    for _ in range(2):
        window.wait()
        window.do("loan", player="Petter", value=2000)
    (key,) = keys(window, "game")
    assert copy.name in window.send("remove-game", key=key).question[-1] and keys(window, "game") == [key]
    window.do("remove-game", key=key)
    assert (keys(window, "game"), copy.exists()) == ([], False)
    assert [backup.last_entry for backup in Game.open().backups()] == ["Lån Petter 2000", None]
    assert window.send("remove-game", key=keys(window, "backup")[0]).status == 409


def test_backups_and_kept_files_are_the_open_games_and_in_one_language(cli, game, window):
    for name in ("first", "second"):
        cli(f"new --force --player {name}")
        cli(f"loan {name} 500")
        cli(f"repay {name} 500")
        with editing() as book:
            book.create_sheet(name)
        cli(f"loan {name} 500")
    shown = lines(window, "backup") + lines(window, "kept")
    assert len(lines(window, "kept")) == 1 and len(shown) == 4
    assert all(re.match(r"[-\d]{10} \d\d:\d\d .* · second ", line) for line in shown)
    assert not re.search(r"Nedbetaling|Lån|kept\.xlsx", window.get("/earlier").html)


def test_a_row_that_is_deleted_by_hand_makes_no_twin_of_the_open_game(game, window):
    game.play(**CARD)
    with editing() as book:
        book.create_sheet("Mitt")
    game.play(**CARD)
    with editing() as book:
        book["Logg"].delete_rows(2)
    game.play(**CARD)
    assert lines(window) == []


def test_a_backup_is_the_one_that_was_shown_although_newer_ones_have_come(window):
    window.do("play", CARD)
    window.wait()
    window.do("play", CARD)
    window.wait()
    with_one_card = keys(window, "backup")[0]
    window.do("play", CARD)
    window.wait()
    assert "Trine must give back 6 certificates" in window.do("bring-back", key=with_one_card).answer
    assert len(window.state.log) == 1


def test_only_the_games_own_files_are_listed_or_served(window):
    Game.create("private.xlsx")
    Path("behovsindeks-2026-01-01.xlsx").write_text("not a workbook", encoding="utf-8")
    assert keys(window, "game") == []
    for name in ("private.xlsx", "../private.xlsx", "1", ""):
        yes = window.send("bring-back", key=name).data["sure"]
        assert window.send("bring-back", key=name, sure=yes).status == 409
        assert window.get(f"/earlier/{name}").status == 404


def test_a_board_with_no_folder_names_none(game, folder):
    window = Window(new_board(on_disk=False))
    pages = [window.get("/new")]
    FILE.write_bytes(b"ruined")
    pages.append(window.do("bring-back", key=window.get().value("key")))
    assert re.search(r"kept as \d+-damaged\.xlsx", pages[-1].words)
    (damaged,) = keys(window, "kept")
    assert window.get(f"/earlier/{damaged}/saved.xlsx").body == b"ruined"
    FILE.unlink()
    assert not any(str(folder) in page.html for page in (*pages, window.get(), window.get("/earlier")))


@pytest.mark.parametrize("form", ["fix", *map(slow_case, ["join", "remove-country", "rematch", "bring-back"])])
def test_a_change_can_be_taken_back_after_it_is_written(window, form):
    def table():
        window.wait()
        state = Game.open().state()
        return state.players, list(state.ratings.items()), state.log, state.waiting

    window.do("play", CARD)
    before = table()
    fields = {"entry": 1, "player": "Petter"} if form == "fix" else {"name": "Alf", "country": "Nepal"}
    window.do(form, fields, key=window.get("/earlier").value("key"))
    assert table() != before
    window.do("take-back")
    assert table() == before


def test_a_change_is_not_taken_back_once_another_has_come(game, window):
    window.do("play", CARD)
    game.play("Mali", "helse")
    assert window.send("take-back").status == 409
    assert [entry.counts for entry in game.state().log] == [True, True]
