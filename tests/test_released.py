"""The two promises: what a release answered, took and stored still holds.

Never remake anything in tests/stored. It is what released code wrote.
"""

import inspect
import json
import shutil
from operator import attrgetter
from pathlib import Path

import pytest

import bistand_sheet
from docs.make_reference import commands
from tests.conftest import ROOT
from tests.internals import root
from tests.sheets import quick_load

STORED = ROOT / "tests" / "stored"
RELEASE = json.loads((STORED / "release-1.json").read_text("utf-8"))
ANSWERS = json.loads((STORED / "format-1" / "answers.json").read_text("utf-8"))


def as_recorded(now, then):
    """Today's JSON without the keys that have been added, and with `<text>` for sentences, paths and times."""
    if then == "<text>" and isinstance(now, str):
        return then
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: as_recorded(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [as_recorded(*pair) for pair in zip(now, then, strict=True)]
    return now


@pytest.mark.parametrize("language", ["en", pytest.param("nb", marks=pytest.mark.slow)])
def test_the_released_commands_give_the_same_json_and_status(cli, monkeypatch, language):
    monkeypatch.setenv("BISTAND_LANG", language)
    Path("land.csv").write_text(RELEASE["table"], "utf-8")
    for step in RELEASE["evening"]:
        data = cli(f"{step['line']} --json", step["status"]).data
        assert as_recorded(data, step["json"]) == step["json"], step["line"]


def test_the_released_arguments_and_flags_are_still_taken():
    today = {name: command.params for _, name, command in commands(root())}
    for name, recorded in RELEASE["parameters"].items():
        flags = {flag for parameter in today[name] for flag in parameter.opts}
        assert {flag for each in recorded if isinstance(each, list) for flag in each} <= flags, name
        required = [parameter.required for parameter in today[name] if parameter.param_type_name == "argument"]
        released = [each for each in recorded if isinstance(each, bool)]
        assert required[: len(released)] == released, name
        assert not any(required[len(released) :]), name


def test_the_released_calls_are_still_taken():
    assert set(RELEASE["exports"]) <= set(bistand_sheet.__all__)
    for name, recorded in RELEASE["signatures"].items():
        if name.startswith(("Game.", "to_frame")):  # the manual has nobody make a State of their own
            needed = [each for each, _, default in recorded if default is None]
            signature = inspect.signature(attrgetter(name)(bistand_sheet))
            signature.bind(*needed)
            assert [each for each, _, _ in recorded if each not in signature.parameters] == [], name


@pytest.fixture
def format_1(folder):
    shutil.copytree(STORED / "format-1", folder, dirs_exist_ok=True)


@pytest.mark.parametrize("name", ANSWERS)
def test_a_game_of_format_1_answers_as_it_did(format_1, cli, name):
    for command, recorded in ANSWERS[name].items():
        if name == "typed.xlsx" and command in ("show", "log"):
            continue  # it has a row with a short name, which did not count and is now struck out
        assert as_recorded(cli(f"{command} -f {name} --json").data, recorded) == recorded, command
    assert cli(f"sync -f {name} --json").data["waiting"] == 0
    for command, parts in (("show", ("countries", "players", "cards_left")), ("score", ("winners", "players"))):
        recorded = {part: ANSWERS[name][command][part] for part in parts}
        assert as_recorded(cli(f"{command} -f {name} --json").data, recorded) == recorded, command


def test_the_users_own_cells_in_format_1_outlive_a_write(format_1, cli):
    cli("play Mali helse -f own-cells.xlsx")
    book = quick_load(Path("own-cells.xlsx").read_bytes())
    wanted = {
        "Logg": {"Kake", "=1+2", "langt ute"},
        "Behovsindeks": {"husk kaffe", "under diagrammet"},
        "Oppsett": {"pizza klokka seks", "til høyre"},
        "Stilling": {"forrige vinner: Alf"},
        "Hurtigindeks": {"egen regel"},
        "Mitt": {"mitt ark"},
    }
    for sheet, texts in wanted.items():
        assert texts <= {cell.value for cell in book[sheet]._cells.values()}, sheet
