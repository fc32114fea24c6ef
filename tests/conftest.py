import gc
import io
import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from bistand_sheet import Game
from bistand_sheet.cli.running import run
from bistand_sheet.cli.session import Session
from bistand_sheet.spreadsheet import logsheet
from bistand_sheet.storage import contents

ROOT = Path(__file__).parent.parent
GAMES = ROOT / "tests" / "games"
PROGRAM = [sys.executable, "-m", "bistand_sheet"]

gc.set_threshold(50_000)  # as the program does
# A background job inherits Ctrl-C as ignored, and would pass that on to the programs that the tests stop with it.
signal.signal(signal.SIGINT, signal.default_int_handler)
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX system")


def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("slow") and not os.environ.get("CI"):
            item.add_marker(pytest.mark.skip(reason="a long sweep: CI=true runs it"))


def need(present, what):
    """Skip a test that lacks an outside tool, except in CI, which must have them all."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
    return present


class Reply(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def data(self):
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Every test runs in an empty folder of its own."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("BISTAND_FILE", raising=False)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("BISTAND_LANG", "en")
    return tmp_path


@pytest.fixture(autouse=True)
def fixed_dice(monkeypatch):
    """A game with no seed gets one, so that no test in this process depends on luck."""
    for module in ("game.game", "game.setting_up", "cli.commands.starting", "cli.table.guide"):
        monkeypatch.setattr(f"bistand_sheet.{module}.Random", lambda seed=None: Random(0 if seed is None else seed))


def prepare_few_rows(monkeypatch):
    monkeypatch.setattr(contents, "PREPARED_ROWS", 10)
    for module in (contents, logsheet):
        monkeypatch.setattr(module, "SPARE_ROWS", 5)


@pytest.fixture(autouse=True)
def size(request, monkeypatch):
    """A write prepares few rows, and takes half the time, unless the test is marked `full_size`."""
    if request.node.get_closest_marker("full_size"):
        return "full"
    prepare_few_rows(monkeypatch)
    return "small"


@pytest.fixture
def cli(capsys):
    """Run a command line in this process, and demand its exit status."""

    def call(line, status=0):
        capsys.readouterr()
        reply = Reply(run(shlex.split(line) if isinstance(line, str) else line, Session()), *capsys.readouterr())
        assert reply.status == status, reply
        return reply

    return call


@pytest.fixture
def table(cli, monkeypatch):
    """Pipe lines into `table`, in this process."""

    def feed(lines, *options):
        data = lines if isinstance(lines, bytes) else lines.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        return cli(["table", *options])

    return feed


def process(*words, stdin="", **environment):
    """Run the real program."""
    encoding = environment.setdefault("PYTHONIOENCODING", "utf-8")
    done = subprocess.run(
        [*PROGRAM, *words], input=stdin.encode(), capture_output=True, env=os.environ | environment, timeout=300
    )
    return Reply(done.returncode, done.stdout.decode(encoding), done.stderr.decode(encoding))


def known_ratings():
    """The index of tests/games/ratings.csv: Somalia is 12 7 6 10, Brasil 7 4 9 6, India 2 2 2 2."""
    rows = [line.split(",") for line in (GAMES / "ratings.csv").read_text("utf-8").splitlines()[1:]]
    keys = ("ernaering", "helse", "infrastruktur", "utdanning")
    return {name: dict(zip(keys, map(int, ratings), strict=True)) for name, *ratings in rows}


@pytest.fixture(scope="session")
def fresh_games(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fresh")
    players = {"Petter": "Somalia", "Trine": "Brasil"}
    with pytest.MonkeyPatch.context() as patch:
        for size in ("full", "small"):
            (folder / size).mkdir()
            Game.create(folder / size / "behovsindeks.xlsx", players=players, countries=known_ratings(), seed=1)
            prepare_few_rows(patch)
    return folder


@pytest.fixture
def game(fresh_games, size, folder):
    """behovsindeks.xlsx with the known ratings, Petter (Somalia) and Trine (Brasil), and no entries."""
    shutil.copytree(fresh_games / size, folder, dirs_exist_ok=True)
    return Game.open()
