"""What a test cannot reach through a command, a form or `Game`: faults that are made to order, and the prompt's words.

The other helpers that import internals are `board/window.py` and `browser.py` (a board), `random_games.py`, `sheets.py`
and `programs.py` (the formula oracles), and `unwritten.py`.
"""

from contextlib import contextmanager
from random import Random
from unittest import mock

from bistand_sheet.cli import vocabulary
from bistand_sheet.cli.app import root
from bistand_sheet.cli.autosave import autosave
from bistand_sheet.cli.running import run
from bistand_sheet.cli.session import Session
from bistand_sheet.cli.table.lines import command_line
from bistand_sheet.cli.table.meanings import Names
from bistand_sheet.cli.table.prompt import tell_news
from bistand_sheet.printing.pack import money
from bistand_sheet.rules import prices
from bistand_sheet.spreadsheet import logsheet
from bistand_sheet.spreadsheet.engine import Engine
from bistand_sheet.storage import backups, contents, files, open_game
from bistand_sheet.storage.store import Store
from bistand_sheet.text.messages import Message, Voice, tr
from bistand_sheet.world import chart

__all__ = ["Names", "autosave", "chart", "command_line", "money", "prices", "root", "vocabulary"]


def run_command(words):
    """Its exit status."""
    return run(words, Session())


def in_norwegian(*sentences):
    return Voice("nb")(Message(*sentences))


def translated(sentence, **places):
    return Voice("nb", None)(tr(sentence, **places))


def wait_at_the_prompt(moments):
    """Print what the prompt prints while nobody types."""
    session = Session()
    for _ in range(moments):
        tell_news(session)
    session.say_notices()


# Settings


def fix_the_dice(monkeypatch):
    for module in ("game.game", "game.setting_up", "cli.commands.starting", "cli.table.guide"):
        monkeypatch.setattr(f"bistand_sheet.{module}.Random", lambda seed=None: Random(0 if seed is None else seed))


def prepare_few_rows(monkeypatch):
    monkeypatch.setattr(contents, "PREPARED_ROWS", 10)
    for module in (contents, logsheet):
        monkeypatch.setattr(module, "SPARE_ROWS", 5)


def leave_motor_empty(monkeypatch):
    xml = Engine.xml
    monkeypatch.setattr(Engine, "xml", lambda engine: xml(Engine()))


def write_without_pauses(monkeypatch):
    for pause in ("QUIET_SECONDS", "RETRY_SECONDS", "EXCEL_RETRY_SECONDS"):
        monkeypatch.setattr(open_game, pause, -1)


def leave_moves_in_the_journal(monkeypatch):
    write = open_game.OpenGame.write

    def only_on_demand(game, always=False):
        return write(game, always) if always else game.snapshot.waiting

    monkeypatch.setattr(open_game.OpenGame, "write", only_on_demand)


def keep_backups(monkeypatch, count):
    monkeypatch.setattr(backups, "RECENT", count)


# Faults

STAGES = {
    "recording": "storage.store.Store.record",
    "answering a move": "cli.session.Session.changed",
    "answering": "cli.session.Session.answer",
    "writing": "storage.open_game.OpenGame.write",
    "drawing": "storage.store.Store.render",
    "reading": "storage.files._read_shared",
    "adjusting": "game.moves.adjust",
}
BROKEN_SETTLEMENTS = {"_dollars": lambda line: 0, "Ledger.follow": lambda *_, **__: None}


def failing(stage, error):
    return mock.patch(f"bistand_sheet.{STAGES[stage]}", side_effect=error)


def break_the_settlement(monkeypatch, part):
    monkeypatch.setattr(f"bistand_sheet.game.settling.{part}", BROKEN_SETTLEMENTS[part])


@contextmanager
def held_for_one_read(workbook):
    refusals, real = [PermissionError(13, "held")], files.read_whole

    def read_whole(path):
        if refusals and path.name == workbook.name:
            raise refusals.pop()
        return real(path)

    with mock.patch.object(files, "read_whole", read_whole):
        yield
    assert not refusals


def during_the_next_write(monkeypatch, act):
    real = Store.render

    def render(*arguments):
        monkeypatch.setattr(Store, "render", real)
        act()
        return real(*arguments)

    monkeypatch.setattr(Store, "render", render)
