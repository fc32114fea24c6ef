"""Undo, redo and fix, and changes to the agents."""

from pathlib import Path
from random import Random

import pytest

from tests.board.window import Window, fbi_board
from tests.sheets import values


@pytest.fixture
def fbi(cli):
    cli("fbi new --player Alf --player Rikke --rule top=10")

    def run(*lines, status=0):
        return [cli(f"fbi {line}", status) for line in lines][-1]

    return run


@pytest.mark.unwritten
def test_a_fix_says_how_each_agent_moves(fbi):
    fbi("solve Alf 4", "solve Rikke 2", "solve Alf 1")
    assert fbi("fix 1 --player rik").out.splitlines() == [
        "Alf moves from step 5 to step 1",
        "Rikke moves from step 2 to step 6",
        "Entry 1 is now: Rikke solved a case for 4 points.",
    ]
    fixed = fbi("fix 1 --points 3 --json").data
    assert (fixed["entry"], fixed["moves"]) == (1, {"Rikke": {"before": 6, "after": 5}})


@pytest.mark.unwritten
def test_redo_brings_back_the_entry_last_undone(fbi):
    fbi("solve Alf 4", "solve Rikke 2", "solve Alf 1", "undo 3")
    assert fbi("undo 1").out.startswith("Alf moves from step 4 to step 0\nEntry 1 is undone")
    assert fbi("redo").out.startswith("Alf moves from step 0 to step 4\nEntry 1 is back")
    assert fbi("redo 3 --json").data["players"]["Alf"]["step"] == 5


@pytest.mark.unwritten
def test_a_correction_announces_a_changed_end_or_winner(fbi):
    fbi("solve Rikke 7", "solve Alf 9")
    assert "Alf has reached the top" in fbi("fix 2 --points 10").out
    fbi("hand Alf 2 2", "hand Rikke 0")
    assert "That changes the result.\nRikke wins with 9 points." in fbi("fix 1 --points 9").out
    assert "changes the result" not in fbi("fix 1 --points 8").out  # Rikke has fewer cases
    undone = fbi("undo 2").out
    assert "Alf is Special Agent again." in undone and "the game goes on" in undone and "wins" not in undone
    assert "Alf has reached the top" in (redone := fbi("redo").out) and "Rikke wins" in redone


@pytest.mark.unwritten
def test_the_log_keeps_the_name_of_an_agent_who_is_removed(cli):
    for line in ("new --player Alf --player Rikke --player Ronny", "solve Ronny 2", "undo", "player Ronny --remove"):
        cli(f"fbi {line}")
    assert "Ronny" in cli("fbi log").out
    cli("fbi redo", 1)


@pytest.mark.unwritten
def test_undoing_a_hand_brings_back_the_one_before(fbi):
    fbi("solve Alf 10", "hand Alf 2", "hand Alf 4 4")
    assert fbi("undo").out.startswith("Alf steps back 1 for 1 unsolved case, to 9")
    assert "Alf moves" not in (last := fbi("undo").out) and "Alf and Rikke" in last


@pytest.mark.unwritten
def test_a_correction_that_would_void_a_later_entry_names_it(fbi):
    fbi("solve Alf 9", "undo", "solve Alf 4", "solve Rikke 2")
    for line in ("fix 2 --points 10", "redo 1"):
        refusal = fbi(line, status=1).err
        assert "void entry 3 (Løst Rikke 2)" in refusal and "bistand-sheet fbi undo 3" in refusal
        assert "would have ended" in refusal
    fbi("undo 3", "redo 1")


def test_a_refusal_changes_nothing(fbi):
    refusals = [
        ("fix 1", 2, "the agent or the points"),
        ("fix 1 --points -1", 1, "from 0 to 999"),
        ("fix 1 --player Ronny", 2, "no agent 'Ronny'"),
        ("fix 2 --points 1", 2, "fbi hand Rikke"),
        ("fix 3 --points 1", 1, "fbi redo 3"),
        ("undo 4", 2, "the log has 3 entries"),
        ("redo 1", 1, "not undone"),
        ("player ALF", 1, "taken"),
        ("player Alf --rename rikke", 1, "taken"),
        ("player Alf --rename Bo --remove", 2, "along with other changes"),
        ("player Alf --remove", 1, "2 to 6 agents"),
    ]
    fbi("solve Alf 4", "hand Rikke 2", "solve Alf 1", "undo")
    before = Path("fbi.xlsx").read_bytes()
    for line, status, words in refusals:
        assert words in " ".join(fbi(line, status=status).err.split())
        assert Path("fbi.xlsx").read_bytes() == before, line


def test_agents_join_change_their_name_and_leave(fbi):
    assert "Ronny joins" in fbi("player Ronny").out
    fbi("solve Alf 4")
    assert "entry 1 (Løst Alf 4)" in fbi("player Alf --remove", status=1).err
    assert list(fbi("player rik --remove --json").data["players"]) == ["Alf", "Ronny"]
    fbi("solve Alf 6", "hand Alf 0", "hand Ronny 0")
    assert fbi("player alf --rename Alfhild").out == "Alf is now Alfhild.\nAlfhild wins with 10 points.\n"
    assert values(Path("fbi.xlsx"))["Logg"]["B2"].value == "Alfhild"
    assert "has ended" in fbi("player Bo", status=1).err


@pytest.mark.parametrize("seed", range(3))
def test_any_change_voids_nothing_and_can_be_taken_back(cli, seed):
    cli("fbi new --player Alf --player Rikke --player Bo --rule top=12")
    dice, window, made = Random(seed), Window(fbi_board(Path("fbi.xlsx"))), 0
    for _ in range(80):
        before, revision = window.state, window.revision
        agent, nr = dice.choice(list(before.players)), dice.randint(1, len(before.lines) + 1)
        points = dice.randint(0, 7)
        form, fields = dice.choice(
            [
                *[("solve", {"player": agent, "points": points})] * 3,
                ("hands", {f"cases-{agent}": 1, f"points-{agent}": points}),
                ("fix", {"entry": nr, "player": agent}),
                ("fix", {"entry": nr, "points": points}),
                ("undo", {"entry": nr}),
                ("redo", {"entry": nr}),
                ("rules", {"top": dice.randint(8, 20)}),
                ("join", {"name": points}),
                ("rename-player", {"player": agent, "name": f"{agent}x"}),
                ("remove-player", {"player": agent}),
            ]
        )
        reply = window.send(form, fields)
        if reply.status == 428:
            reply = window.do(form, fields)
        if reply.status != 200:
            assert reply.error and window.revision == revision
        elif window.revision != revision:
            assert window.state.problems == ()
            made += 1
            if dice.random() < 0.4:
                window.do("take-back")
                assert window.state.ladder.agents() == before.ladder.agents()
    assert made > 25


@pytest.mark.parametrize("new", [["new"], ["fbi", "new"]])
def test_a_list_of_names_as_one_player_is_pointed_out(cli, new):
    assert "'Alf, Rikke' is one player" in cli([*new, "--player", "Alf, Rikke", "--player", "Ronny"]).err
