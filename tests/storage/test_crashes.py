"""Real processes that are killed, that race, and that run out of room."""

import os
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from bistand_sheet import Game
from tests.conftest import PROGRAM, need, posix_only, process
from tests.sheets import FILE, JOURNAL, values
from tests.unwritten import Unwritten

# Runs the program, and kills it just before or just after its Nth step on the disk.
KILLER = """
import os, signal, sys
from bistand_sheet.cli import main
steps = int(sys.argv.pop(1))
def step():
    global steps
    steps -= 1
    if steps < 0:
        os.kill(os.getpid(), signal.SIGKILL)
def watched(real):
    def call(*arguments):
        step(); real(*arguments); step()
    return call
os.fsync, os.replace = watched(os.fsync), watched(os.replace)
main()
"""


@posix_only
@pytest.mark.slow
def test_a_process_killed_at_any_step_loses_no_answered_change(game):
    seen = set()
    for step in count():
        before = len(game.state().log)
        killed = subprocess.run([sys.executable, "-c", KILLER, str(step), "award", "Trine", "1"], capture_output=True)
        answered, state = b"Trine gets" in killed.stdout, Game.open().state()
        assert len(state.log) - before in ((1,) if answered else (0, 1))
        seen.add((answered, state.waiting))
        # The next change is not held up by the dead one's lock, and lands it exactly once.
        after = game.award("Petter", 1).state
        assert (len(after.log), after.waiting) == (len(state.log) + 1, 0)
        assert sum(cell.value for (cell,) in values(FILE)["Stilling"]["B2:B3"]) == len(after.log)
        if killed.returncode == 0:
            break
    assert step >= 10
    assert seen == {(False, 1), (True, 1), (True, 0)}


def test_a_torn_record_is_skipped(game):
    game = Unwritten()
    game.play("Mali", "helse")
    JOURNAL.write_bytes(JOURNAL.read_bytes()[:-20])
    game.play("Nepal", "helse")
    assert [entry.country for entry in Game.open().state().log] == ["Nepal"]


@pytest.mark.slow
def test_eight_plays_at_once_all_count_once(game):
    command = [*PROGRAM, "play", "Somalia", "ernaering", "Trine"]
    players = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(8)]
    told = sorted(int(player.communicate()[0].split()[2]) for player in players)
    assert told == [1, 2, 2, 2, 3, 3, 3, 5]
    assert (values(FILE)["Behovsindeks"]["B20"].value, values(FILE)["Stilling"]["B2"].value) == (4, sum(told))
    assert game.state().waiting == 0


@pytest.mark.slow
def test_two_first_plays_at_once_share_one_game():
    for player in [subprocess.Popen([*PROGRAM, "play", "Mali", "helse"]) for _ in range(2)]:
        assert player.wait() == 0
    assert len(Game.open().state().log) == 2


def play_with_room(size):
    """The system refuses to let any file grow past `size`, as on a full disk."""
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    return subprocess.run([*PROGRAM, "play", "Mali", "helse"], capture_output=True, text=True, preexec_fn=limit)


@posix_only
def test_on_a_full_disk_a_move_is_wholly_refused_or_wholly_kept(game):
    before, journal = FILE.read_bytes(), JOURNAL.read_bytes()
    refused = play_with_room(len(journal) + 40)
    assert (refused.returncode, refused.stdout, "Free some space" in refused.stderr) == (3, "", True)
    assert JOURNAL.read_bytes() == journal

    kept = play_with_room(20_000)
    assert (kept.returncode, "1 change waits" in kept.stderr, "Traceback" in kept.stderr) == (0, True, False)
    assert (FILE.read_bytes(), list(Path().rglob("*.tmp"))) == (before, [])
    assert len(game.sync().state.log) == 1


@posix_only
def test_a_read_only_folder_refuses_a_move_and_still_shows_the_game(game, folder):
    ordinary = []
    if os.geteuid() == 0:  # root may write anywhere, unless it gives that up
        ordinary = [need(shutil.which("setpriv"), "setpriv"), "--bounding-set", "-dac_override"]

    def run(*words):
        return subprocess.run([*ordinary, *PROGRAM, *words], capture_output=True, text=True)

    shutil.rmtree(".bistand-sheet")
    folder.chmod(0o555)
    refused, shown = run("play", "Mali", "helse"), run("show")
    folder.chmod(0o755)
    assert (refused.returncode, "a folder that you may write in" in refused.stderr, shown.returncode) == (3, True, 0)

    FILE.chmod(0o444)
    assert "read-only" in run("play", "Mali", "helse").stderr
    assert process("show", "--json").data["waiting"] == 1
