"""The games in tests/games, played through the command line.

A line is a command. After `=>` stands what its JSON must hold, or the exit status of a refusal.
"""

import shutil

import pytest

from tests.conftest import GAMES, slow_case


def agrees(found, expected):
    if isinstance(found, list):
        return ",".join(found) == expected
    if isinstance(found, bool) or found is None:
        return {True: "true", False: "false", None: "null"}[found] == expected
    return found == (expected if isinstance(found, str) else float(expected))


@pytest.mark.parametrize("script", sorted(GAMES.glob("*.txt")), ids=lambda path: path.stem)
@pytest.mark.parametrize(
    "moves",
    [pytest.param("in the journal", marks=pytest.mark.unwritten), slow_case("written")],
)
def test_known_game(script, moves, folder, cli):
    shutil.copy(GAMES / "ratings.csv", folder)
    for line in script.read_text("utf-8").splitlines():
        if not line or line.startswith("#"):
            continue
        command, _, expected = line.partition("=>")
        wanted = dict(pair.split("=") for pair in expected.split())
        reply = cli(f"{command} --json", int(wanted.pop("exit", 0)))
        assert ("error" in reply.data) == (reply.status != 0)
        for path, value in wanted.items():
            found = reply.data
            for key in path.split("."):
                found = found[key]
            assert agrees(found, value), (line, path, found)
