import compileall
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
from typing import NamedTuple
from unittest import mock

import pytest
from hypothesis import HealthCheck, settings
from jinja2 import Environment

from bistand_sheet import Game
from tests.internals import fix_the_dice, leave_motor_empty, leave_moves_in_the_journal, prepare_few_rows, run_command

ROOT = Path(__file__).parent.parent
GAMES = ROOT / "tests" / "games"
PROGRAM = [sys.executable, "-m", "bistand_sheet"]
CATEGORIES = ("ernaering", "helse", "infrastruktur", "utdanning")

gc.set_threshold(50_000)  # as the program does
# A background job inherits Ctrl-C as ignored, and would pass that on to the programs that the tests stop with it.
signal.signal(signal.SIGINT, signal.default_int_handler)
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


posix_only = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX system")


def pytest_sessionstart():
    """As an install does. With PYTHONDONTWRITEBYTECODE, each run of the program would compile it anew."""
    compileall.compile_dir(ROOT / "bistand_sheet", quiet=2)


def pytest_collection_modifyitems(config, items):
    """Only CI=true runs the tests that are marked slow."""
    if not os.environ.get("CI"):
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("slow")])
        items[:] = [item for item in items if not item.get_closest_marker("slow")]


def slow_case(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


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
    fix_the_dice(monkeypatch)


@pytest.fixture(autouse=True)
def size(request, monkeypatch):
    """A write prepares few rows, and takes half the time, unless the test is marked `full_size`."""
    if request.node.get_closest_marker("full_size"):
        return "full"
    prepare_few_rows(monkeypatch)
    return "small"


@pytest.fixture(autouse=True)
def motor_sheet(request, monkeypatch, size):
    """Only a spreadsheet program reads Motor. The quick tests of other things than the workbook go without it."""
    is_of_the_workbook = request.path.parent.name in ("workbook", "spreadsheet")
    if size == "small" and not is_of_the_workbook and not request.node.get_closest_marker("slow"):
        leave_motor_empty(monkeypatch)


@pytest.fixture(autouse=True)
def writes(request, monkeypatch):
    """In a test that is marked `unwritten`, only `sync` writes the moves to the workbook. That is much quicker."""
    if request.node.get_closest_marker("unwritten"):
        leave_moves_in_the_journal(monkeypatch)


@pytest.fixture(autouse=True, scope="session")
def compiled_pages():
    """Each new board would compile the same templates again."""
    real, compiled = Environment.compile, {}

    def compile_once(environment, *template):
        if template not in compiled:
            compiled[template] = real(environment, *template)
        return compiled[template]

    with mock.patch.object(Environment, "compile", compile_once):
        yield


@pytest.fixture
def cli(capsys):
    """Run a command line in this process, and demand its exit status."""

    def call(line, status=0):
        capsys.readouterr()
        reply = Reply(run_command(shlex.split(line) if isinstance(line, str) else line), *capsys.readouterr())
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
    return {name: dict(zip(CATEGORIES, map(int, ratings), strict=True)) for name, *ratings in rows}


DEFAULT_COUNTRIES = tuple(known_ratings())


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
