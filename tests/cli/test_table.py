"""The table mode and the live index, in a real pseudo-terminal and from a pipe."""

import json
import re
import time
from contextlib import ExitStack

import pytest

from bistand_sheet import Game
from tests.conftest import posix_only, process, slow_case
from tests.internals import failing, held_for_one_read, wait_at_the_prompt
from tests.sheets import FILE, editing, type_row, values
from tests.terminal import Terminal
from tests.unwritten import Unwritten


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


@posix_only
@pytest.mark.slow
def test_an_evening_from_set_up_to_winner():
    table = Terminal("table")
    table.sees("Player 1:")
    table.types("Petter, petter", "is taken", "Player 1:")
    table.types("Petter, Trine", "Player 3:")
    table.types("", "our guess", "[y/N]")
    table.types("", "short game")
    table.types("", "lucky number")
    table.types("", "[Y/n]")
    table.types("n", "Afghanistan:")
    table.types("12 7", "Type 4 ratings")
    table.types("7 7 77 7", "from 0 to 12", "Afghanistan:")
    table.types("12 0 0 0", "Angola:")
    table.types("", "Who starts?")
    table.types("tri", "Trine starts", "25 000 dollars", "Uganda", "Trine, your focus")
    table.types("afg", "Petter, your focus")
    table.types("afg", "focus country of Trine")
    table.types("mali", "Trine, your start city")
    table.types("oslo", "Petter, your start city")
    table.types("new", "`Somalia ernaering Petter`", "200 certificates left")

    table.types("afg er tri", "Trine gets 5 certificates", "195 certificates left")
    table.types("\x1b[A", "Trine gets 3 certificates", "192 certificates left")  # the line before, again
    table.types("hjelp", "loan Petter 5000", "certificates left")
    table.types("somlia er", "Did you mean Somalia?", "certificates left")
    table.child.send("afg\x03")
    table.sees("The game goes on", "certificates left")
    table.child.send("afg\t")
    table.sees("hanistan")
    table.types(" er", "Who plays it")
    table.types("pe", "Petter gets 3", "189 certificates left")
    eventually(lambda: values(FILE)["Behovsindeks"]["B2"].value == 9)
    table.types("loan pe 3000", "Petter owes 3 000", "certificates left")
    table.types("adjust afg er 0", "rises from 3 000 to 4 500", "[Y/n]")
    table.types("", "The end phase begins", "Petter now owes 4 500", "End phase")
    table.types("repay pe all", "owes nothing", "End phase")
    table.types("home pe", "Still away: Trine", "End phase")
    table.types("home tri", "End the game?")
    table.types("y", "Trine wins with 18 points", "Game over")
    table.types("quit")
    assert table.ends() == 0
    assert [values(FILE)["Stilling"][cell].value for cell in ("A9", "B9")] == ["Vinner", "Trine"]
    assert Game.open().state().players["Petter"].city == "New York"


@posix_only
@pytest.mark.slow
def test_the_guided_set_up_starts_from_the_last_game(folder):
    Game.create(countries=["Mali", "Narnia"]).country("Peru")
    (folder / FILE).rename(folder / "mandag.xlsx")
    table = Terminal("table")
    table.sees("Player 1:")
    table.types("", "the last game", "Mali, Narnia and Peru", "focus cards", "[y/N]")
    table.types("", "short game")
    table.types("", "lucky number")
    table.types("7", "certificates left")
    table.types("new --force", "the last game", "certificates left")
    table.types("quit")
    assert table.ends() == 0
    assert list(Game.open().state().ratings) == ["Mali", "Narnia", "Peru"]


@posix_only
@pytest.mark.slow
def test_a_lesson_from_a_pasted_list_to_the_bell():
    table = Terminal("table")
    table.sees("Player 1:")
    table.types("Emma, Emil, Nora", "Player 4:")
    table.types("done", "[y/N]")
    table.types("y", "paste a list")
    table.types(
        "\x1b[200~1. Mali\r2. Congo, Dem. Rep.\r3. Haiti\x1b[201~", "Mali, Congo, Dem. Rep. and Haiti.", "[y/N]"
    )
    table.types("", "short game", "[y/N]")
    table.types("y", "lucky number")
    table.types("lykke", "not a whole number", "lucky number")
    table.types("42", "80 certificates", " starts.", "4 extra points", "your focus")
    table.presses_ctrl_c()
    table.sees("80 certificates left")
    for name in ("Emma", "Emil", "Nora"):
        table.types(f"loan {name} 3000", f"{name} owes 3 000", "certificates left")
    table.types("omkamp", "not over")
    table.types("", "Nothing was done", "certificates left")
    for answer, reply in (("no", "Nothing was done"), ("yes", "Nora is out: a loan of 3 000 dollars")):
        table.types("finish", "Emma owes 3 000 dollars", "not:")
        table.types("", "Answer repay, out or cancel", "not:")
        table.types("betal", "Emil owes", "not:")
        table.types("out", "Nora owes", "not:")
        table.types("ute", "Emil and Nora out", "[Y/n]")
        table.types(answer, reply, "certificates left")
    table.types("slutt", "Everything is saved")
    assert table.ends() == 0
    state = Game.open().state()
    assert [(p.debt, p.status) for p in state.players.values()] == [(0, "away"), (3000, "out"), (3000, "out")]
    assert [entry.action for entry in state.log[3:]] == ["Nedbetaling", "Avslutt"]
    twin = Game.create("twin.xlsx", countries=list(state.ratings), lucky=42)
    assert state.start_ratings == twin.state().start_ratings


@posix_only
@pytest.mark.unwritten
@pytest.mark.slow
def test_the_bell_can_be_called_off_and_undone_whole(game):
    game.loan("Petter", 4000)
    game.loan("Trine", 3000)
    table = Terminal("--lang", "nb", "table")
    table.sees("igjen")
    table.types("ferdig", "Petter skylder", "ikke:")
    table.types("avbryt", "igjen")
    table.types("ferdig", "Petter skylder", "ikke:")
    table.types("ute", "Trine skylder", "ikke:")
    table.types("betal", "[J/n]")
    table.types("ja", "Trine vinner", "igjen")
    table.types("angre", "Trine får 3 000 dollar", "ikke slutt likevel", "igjen")
    table.types("slutt", "bistand-sheet bord --språk nb")
    assert table.ends() == 0
    assert [entry.counts for entry in game.state().log] == [True, True, False, False]


@pytest.mark.unwritten
def test_undoing_only_the_finish_says_who_is_still_out(game, cli):
    cli("out Petter")
    cli("finish")
    assert cli("undo").out.splitlines()[1:] == ["The game is on again.", "Petter is still out."]


@posix_only
@pytest.mark.slow
def test_the_table_writes_when_a_lock_clears_and_notices_a_saved_edit(game, folder):
    lock = folder / f"~${FILE}"
    lock.touch()
    table = Terminal("table")
    table.sees("certificates left")
    table.types("som er pe", "Petter gets 5", "1 change waiting", "open in Excel")
    lock.unlink()
    table.sees("Now in behovsindeks.xlsx")
    with editing() as book:
        type_row(book, 2, player="Trine")
    table.sees("Petter must give back 5 certificates", "Trine gets 5 certificates", "certificates left")
    table.child.sendeof()
    assert table.ends() == 0
    assert game.state().unsettled == {}


def test_from_a_pipe_each_line_gets_one_object_and_a_mistake_ends_nothing(game):
    lines = "\ufeffsom er tri\r\n\n# note\nsom xyz\nplay\ntable\nshow -f x.xlsx\nbistand-sheet undo\nscore\nbra inf\n"
    reply = process("table", "--json", stdin=lines)
    answers = [json.loads(line) for line in reply.out.splitlines()]
    assert ["error" in answer for answer in answers] == [False, True, True, True, True, False, False, False]
    assert (reply.status, values(FILE)["Logg"]["D3"].value) == (0, "Brasil")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
@pytest.mark.unwritten
def test_a_pipe_is_read_in_any_usual_encoding(game, table, encoding):
    table("spiller Åse\nåse ernæring som\n".encode(encoding))
    assert [(entry.player, entry.category) for entry in game.state().log] == [("Åse", "ernaering")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.unwritten
def test_one_short_line_is_enough_to_tell_the_encoding(game, table, encoding):
    for word in ("Åse", "Ærø", "Bjørn", "d’Ivoire", "blåbær"):
        assert word in table(f"vis {word}".encode(encoding)).err


@pytest.mark.unwritten
def test_a_pipe_is_never_asked_and_help_and_a_pause_are_json_too(game, table):
    answers = table("player Trina\nhelp\nhelp loan\npause\navslutt\nlagre\nslutt\nshow\n", "--json").out.splitlines()
    assert [next(iter(json.loads(line))) for line in answers] == ["player", "help", "help", *["saved"] * 3]
    assert (list(game.state().players), game.state().phase) == (["Petter", "Trine", "Trina"], "playing")


@posix_only
@pytest.mark.slow
def test_the_guide_asks_a_prepared_game_for_what_it_lacks():
    Game.create(players={"Alf": "Mali", "Rikke": None}, seed=1)
    table = Terminal("table")
    table.sees("25 000 dollars", "Rikke, your focus")
    table.types("nepal", "your start city")
    table.types("", "certificates left")
    table.types("player Rike", "close to Rikke")
    table.types("", "Nobody was added", "certificates left")
    table.types("quit")
    assert table.ends() == 0
    assert {name: seat.focus for name, seat in Game.open().state().players.items()} == {"Alf": "Mali", "Rikke": "Nepal"}


def test_avslutt_changes_nothing_and_names_both_ways_to_end(game, table, monkeypatch):
    monkeypatch.setenv("BISTAND_LANG", "nb")
    said = table("avslutt\n").out
    assert ("`ferdig`" in said, "`stopp`" in said, game.state().log) == (True, True, ())


def test_the_end_shows_the_standings_and_the_figures_for_the_blackboard_once(game, table):
    said = table("spiller tri --satsing india\nsom e tri\nlån pet 900\nbetal pet alt\nferdig\nlogg\n").out
    assert re.search(r"Trine +5 \+ 10 +15", said)
    assert len(re.findall(r"Dollars borrowed *\n +1 +21 +900", said)) == 1


@posix_only
@pytest.mark.slow
def test_each_focus_question_has_the_whole_index_in_sight_at_80_by_24():
    countries = Game.create(players=["Alf", "Rikke", "Ronny"], seed=1).state().ratings
    table = Terminal("table", size=(24, 80))
    for answer in ("mali", "nepal", "haiti"):
        table.sees("your focus")
        in_sight = table.child.before.splitlines()[-24:]
        assert all(name in "".join(in_sight) for name in countries)
        table.types(answer)
    table.child.close()


def test_a_file_that_is_no_game_ends_the_table_at_once():
    FILE.touch()
    assert process("table", stdin="show\n").status == 3


@posix_only
def test_completion_follows_each_commands_arguments(game):
    table = Terminal("table")
    table.sees("certificates left")
    for typed, rest in (
        ("Soma", "lia"),
        ("som er Tr", "ine"),
        ("fix 3 --player Pe", "tter"),
        ("player Trine --city Os", "lo"),
    ):
        table.child.send(f"{typed}\t")
        table.sees(rest)
        table.child.send("\x03")
        table.sees("The game goes on", "certificates left")
    table.child.close()


@posix_only
@pytest.mark.unwritten
def test_a_line_that_wants_json_is_asked_about_too(game):
    table = Terminal("table")
    table.sees("certificates left")
    table.types("out Trine --json", "Put Trine out", "[Y/n]")
    table.child.close()


@posix_only
@pytest.mark.unwritten
def test_a_yes_is_to_the_question_that_was_asked(game):
    game.loan("Trine", 2000)
    table = Terminal("table")
    table.sees("certificates left")
    table.types("endphase", "Trine rises from 2 000", "[Y/n]")
    game.loan("Petter", 4000)  # someone else, while the banker thinks
    table.types("y", "Petter rises from 4 000", "[Y/n]")
    table.types("n", "Nothing was done")
    table.child.close()
    assert game.state().phase == "playing"


@pytest.fixture
def watch(cli, monkeypatch):
    """The screens that `show --watch` draws. After each look, one of `events` happens, and six seconds pass."""

    def screens(width, height, *events):
        left = list(events)

        def sleep(seconds):
            if not left:
                raise KeyboardInterrupt
            left.pop(0)()

        with monkeypatch.context() as patch:
            for name, value in {"TTY_COMPATIBLE": 1, "TERM": "xterm", "COLUMNS": width, "LINES": height}.items():
                patch.setenv(name, str(value))
            patch.setattr(time, "sleep", sleep)
            patch.setattr(time, "monotonic", lambda: 6 * (len(events) - len(left)))
            drawn = cli("show --watch").out.split("\x1b[H")
        shown = [text for screen in drawn if (text := re.sub(r"\x1b\[[\d;?]*[a-zA-Z]", "", screen)).strip()]
        assert all(len(screen.splitlines()) <= height for screen in shown)
        return shown

    return screens


@pytest.mark.parametrize(
    "width, height", [(80, 24), (40, 12), *(slow_case(*size) for size in [(80, 20), (60, 20), (120, 30), (200, 50)])]
)
@posix_only
def test_watch_shows_every_country_on_one_line_in_any_window(watch, width, height):
    countries = [f"{number:02} med et ganske langt navn" for number in range(60)]
    state = Game.create(countries=countries, players=["Alf"], seed=1).state()
    shown = "\n".join(watch(width, height, *[lambda: None] * 5))
    seen = dict(re.findall(r"(\d\d) [m…][^\d\n]*(?:\d+[^\S\n]+){4}\*?(\d+\.\d\d)", shown))
    assert seen == {name[:2]: f"{state.average(name):.2f}" for name in countries}


@pytest.mark.parametrize("language", ["en", "nb"])
@posix_only
def test_watch_is_whole_at_80_by_24_with_six_debtors(watch, monkeypatch, language):
    monkeypatch.setenv("BISTAND_LANG", language)
    players = dict(
        zip(
            ["Petter", "Trine", "Muhammed", "Alf", "Rikke", "Ronny"],
            ["Mali", "Nepal", "Haiti", "India", "Sudan", "Madagaskar"],
            strict=True,
        )
    )
    Game.create(players=players, rules={"certificates": 15}, seed=1)
    game = Unwritten()
    for name in players:
        game.loan(name, 20_000)
    text = watch(80, 24)[-1]
    assert all(name in text for name in (*players, *game.state().ratings))
    assert text.count("20 000 → 30 000") == 6
    assert {"en": "The end is near: 15", "nb": "Slutten nærmer seg: det er 15"}[language] in text
    game.endphase()
    text = watch(80, 24)[-1]
    assert (text.count("30 000"), {"en": "end phase begins", "nb": "Sluttfasen begynner"}[language] in text) == (
        6,
        True,
    )


@posix_only
def test_watch_catches_up_with_a_save_that_could_not_be_read_at_first(game, watch):
    with ExitStack() as held:

        def save_and_hold():
            with editing() as book:
                type_row(book, 2, player="Petter", action="Tildel", value=10)
            held.enter_context(failing("reading", PermissionError(13, "held")))

        first, during, *_, last = watch(80, 24, save_and_hold, lambda: None, held.close)
    assert "200 certificates left" in first and "cannot be read just now" in during and "190 certificates left" in last


@posix_only
@pytest.mark.slow
def test_watch_follows_the_journal_and_the_workbook(game):
    terminal = Terminal("show", "--watch", size=(24, 80))
    terminal.sees("200 certificates left", "Trine", "Uganda")
    Unwritten().play("Somalia", "ernaering", "Trine")
    terminal.sees("195 certificates left · 1 change waiting", "Trine gets 5")
    with editing() as book:
        type_row(book, 2, player="Petter", action="Tildel", value=10)
    terminal.sees("185 certificates left")
    FILE.write_bytes(b"")
    terminal.sees("is empty")
    terminal.presses_ctrl_c()
    assert terminal.ends() == 0


def test_an_edit_is_announced_though_its_file_is_let_go_between_two_reads(game, capsys):
    game.play("Somalia", "ernaering", "Trine")
    with editing() as book:
        type_row(book, 2, player="Petter")
    with held_for_one_read(FILE):
        wait_at_the_prompt(3)
    assert capsys.readouterr().err.count("Petter gets 5 certificates") == 1
