"""The table mode and the live index, in a real pseudo-terminal and from a pipe."""

import json
import os
import re
import time
from io import StringIO

import pexpect
import pytest
from rich.console import Console

from bistand_sheet import Game
from bistand_sheet.cli.table.lines import command_line
from bistand_sheet.cli.table.prompt import choices
from bistand_sheet.cli.watch import screen
from tests.conftest import PROGRAM, process
from tests.sheets import FILE, editing, type_row, values

# The program, on a system that refuses to replace the workbook while Excel's lock file is there.
LIKE_WINDOWS = """
import os
from bistand_sheet.cli import main
real = os.replace
def replace(source, target):
    if os.path.exists("~$" + os.path.basename(target)):
        raise PermissionError(13, "Access is denied")
    real(source, target)
os.replace = replace
main()
"""


class Terminal:
    def __init__(self, *words, size=(50, 120)):
        environment = os.environ | {"TERM": "xterm", "COLUMNS": str(size[1]), "LINES": str(size[0])}
        command = ["-c", LIKE_WINDOWS, *words]
        self.child = pexpect.spawn(PROGRAM[0], command, encoding="utf-8", timeout=60, dimensions=size, env=environment)

    def sees(self, *texts):
        for text in texts:
            while self.child.expect_exact([text, "\x1b[6n"]):
                self.child.send("\x1b[10;1R")  # a terminal says where its cursor is

    def types(self, line, *then):
        self.child.send(f"{line}\r")
        self.sees(*then)

    def ends(self):
        self.child.expect(pexpect.EOF)
        self.child.close()
        return self.child.exitstatus


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def test_an_evening_from_set_up_to_winner():
    table = Terminal("table")
    table.sees("Player 1:")
    table.types("Petter, petter", "is taken", "Player 1:")
    table.types("Petter, Trine", "Player 3:")
    table.types("", "[Roll/type]")
    table.types("type", "Afghanistan:")
    table.types("12 7", "Type 4 ratings")
    table.types("12 0 0 0", "Angola:")
    table.types("", "Who starts?")
    table.types("tri", "Trine starts", "Uganda", "Trine, your focus")
    table.types("afg", "Petter, your focus")
    table.types("afg", "focus country of Trine")
    table.types("mali", "Trine, your start city")
    table.types("oslo", "Petter, your start city")
    table.types("new", "200 certificates left")

    table.types("afg er tri", "Trine gets 5 certificates", "195 certificates left")
    table.types("\x1b[A", "Trine gets 3 certificates", "192 certificates left")  # the line before, again
    table.types("hjelp", "undo, redo, fix", "certificates left")
    table.types("somlia er", "Did you mean Somalia?", "certificates left")
    table.child.send("afg\x03")
    table.sees("The game goes on", "certificates left")
    table.child.send("afg\t")
    table.sees("hanistan")
    table.types(" er", "Who plays it")
    table.types("pe", "Petter gets 3", "189 certificates left")
    eventually(lambda: values(FILE)["Behovsindeks"]["B2"].value == 9)
    table.types("loan pe 3000", "Petter owes 3 000", "certificates left")
    table.types("adjust afg er 0", "The end phase begins", "Petter now owes 4 500", "End phase")
    table.types("repay pe all", "owes nothing", "End phase")
    table.types("home pe", "Still away: Trine", "End phase")
    table.types("home tri", "Trine wins with 18 points", "Game over")
    table.types("quit")
    assert table.ends() == 0
    assert [values(FILE)["Stilling"][cell].value for cell in ("A9", "B9")] == ["Vinner", "Trine"]
    assert Game.open().state().players["Petter"].city == "New York"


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
    lines = (
        "\ufeffsom er tri\r\n\n# a comment\nsom mat\nplay\ntable\nshow -f x.xlsx\nbistand-sheet undo\nscore\nbra inf\n"
    )
    reply = process("table", "--json", stdin=lines)
    answers = [json.loads(line) for line in reply.out.splitlines()]
    assert ["error" in answer for answer in answers] == [False, True, True, True, True, False, False, False]
    assert (reply.status, values(FILE)["Logg"]["D3"].value) == (0, "Brasil")


def test_a_file_that_is_no_game_ends_the_table_at_once():
    FILE.touch()
    assert process("table", stdin="show\n").status == 3


@pytest.mark.parametrize(
    "line, words",
    [
        ("côte d'ivoire helse", ["play", "côte d'ivoire", "helse"]),
        ("out tri --reason 'på Island'", ["out", "tri", "--reason", "på Island"]),
        ('ADJUST "dr k" he -2', ["adjust", "dr k", "he", "-2"]),
        ("lona tri 500", ["lona", "tri", "500"]),
        ("lån tri 5 000", ["loan", "tri", "5 000"]),
        ("clear", ["clear"]),
        ("help loan", ["loan", "--help"]),
        ('mali "he', ["play", "mali", '"he']),
    ],
)
def test_what_a_line_stands_for(line, words):
    assert command_line(line, ["Côte d’Ivoire", "DR Kongo", "Mali"]) == words


def test_completion_follows_each_commands_arguments(game):
    state = game.state()
    assert {"Somalia", "loan"} <= set(choices([], state))
    assert choices(["som", "er"], state) == choices(["fix", "3", "--player"], state) == ["Petter", "Trine"]
    assert "Oslo" in choices(["player", "Trine", "--city"], state)


@pytest.mark.parametrize("width, height", [(80, 24), (80, 20), (60, 20), (40, 12), (120, 30), (200, 50)])
def test_watch_shows_every_country_on_one_line_in_any_window(width, height):
    countries = [f"{number:02} med et ganske langt navn" for number in range(60)]
    state, seen = Game.create(countries=countries, players=["Alf"], seed=1).state(), {}
    for turn in range(6):
        console = Console(width=width, file=StringIO())
        console.print(screen(state, "", width, height, turn))
        assert len(console.file.getvalue().splitlines()) <= height
        seen |= dict(re.findall(r"(\d\d) [m…][^\d\n]*(?:\d+[^\S\n]+){4}(\d+\.\d\d)", console.file.getvalue()))
    assert seen == {name[:2]: f"{state.average(name):.2f}" for name in countries}


def test_watch_follows_the_journal_and_the_workbook(game):
    terminal = Terminal("show", "--watch", size=(24, 80))
    terminal.sees("200 certificates left", "Trine", "Uganda")
    game._store.write_later = True
    game.play("Somalia", "ernaering", "Trine")
    terminal.sees("195 certificates left · 1 change waiting", "Trine gets 5")
    with editing() as book:
        type_row(book, 2, player="Petter", action="Tildel", value=10)
    terminal.sees("185 certificates left")
    FILE.write_bytes(b"")
    terminal.sees("is empty")
    terminal.child.sendintr()
    assert terminal.ends() == 0
