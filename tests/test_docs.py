"""The examples run, and the manual is true."""

import json
import os
import re
import shlex
import subprocess
import sys
from dataclasses import fields, is_dataclass, replace
from pathlib import Path

import pytest

import bistand_sheet
from bistand_sheet import Game
from bistand_sheet.cli.app import root
from bistand_sheet.rules.setup import SETTINGS
from docs import make_reference
from tests.conftest import ROOT, posix_only

PACKAGE = ROOT / "bistand_sheet"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def output(*command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    return subprocess.run(
        command,
        env=os.environ | {"PATH": path, "PYTHONIOENCODING": "utf-8"},
        capture_output=True,
        encoding="utf-8",
        check=True,
    ).stdout


@posix_only
@pytest.mark.slow
def test_the_rulebooks_examples():
    said = output("sh", ROOT / "examples" / "rulebook.sh")
    for line in (
        "Petter gets 5 certificates",
        "Trine gets 3 certificates",
        "infrastruktur: a card pays 2",
        "Muhammed now owes 7 500",
        "Muhammed is out",
        "Ronny wins with 25 points",
    ):
        assert line in said


def test_the_api_example():
    assert "Trine gets 3 certificates" in output(sys.executable, ROOT / "examples" / "api.py")


@pytest.mark.slow
def test_the_finished_game_is_what_its_script_makes():
    assert "The game is over" in output(sys.executable, ROOT / "examples" / "finished_game.py")
    stored = Game.open(ROOT / "examples" / "finished_game.xlsx").state()
    assert replace(stored, waiting=0) == Game.open("finished_game.xlsx").state()


@pytest.mark.parametrize("page", ["docs/evening.md", "docs/fbi.md"])
def test_the_commands_on_a_page_work_in_their_order(page, cli):
    lines = re.findall(r"^bistand-sheet (.*)", (ROOT / page).read_text("utf-8"), re.M)
    assert len(lines) > 5
    for line in lines:
        cli(line)


def test_the_lines_of_the_norwegian_guide_work_in_their_order(game, table):
    lines = re.findall(r"^\| `(?!bistand-sheet)([^`]+)` \|", (ROOT / "docs" / "norsk.md").read_text("utf-8"), re.M)
    answers = [json.loads(answer) for answer in table("\n".join(lines), "--json").out.splitlines()]
    assert (len(answers), [answer for answer in answers if "error" in answer]) == (len(lines) - 1, [])
    assert game.state().players["Trine"].status == "home"


def test_the_command_reference_is_up_to_date():
    assert make_reference.PAGE.read_text("utf-8") == make_reference.page(), "run python -m docs.make_reference"


def test_each_command_has_json_and_an_example_that_parses(cli):
    for _, name, command in make_reference.commands(root()):
        words = shlex.split(command.epilog.removeprefix(name))
        assert command.make_context(name, [*words, "--json"]).params["json"]
        assert "Example:" in cli(f"{name} --help").out
    assert re.fullmatch(r"bistand-sheet \d+\.\d+\.\d+\n", cli("--version").out)


def prose(page):
    """A page without its blocks of code."""
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)


def links(page):
    return re.findall(r"\]\((?!http)([^)]+)\)", prose(page))


def anchors(page):
    """The headings, as GitHub names them in a link."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


every_page = pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)


@every_page
def test_every_link_leads_somewhere(page):
    for link in links(page):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@every_page
def test_every_path_in_backticks_exists(page):
    """A path starts at the top of the project, or anywhere in the package."""
    words = [word for code in re.findall(r"`([^`]+)`", prose(page)) for word in code.split()]
    missing = []
    for word in words:
        is_source = re.fullmatch(r"[\w/-]+\.(py|js|css|typ|md|po|toml)", word)
        is_path = re.fullmatch(r"\.?[a-z_]+/[a-z\d_./-]*", word) and not word.startswith(".venv")
        if (is_source or is_path) and not (ROOT / word).exists() and not any(PACKAGE.rglob(word)):
            missing.append(word)
    assert missing == []


def test_the_readme_links_every_page():
    assert {page.name for page in PAGES[1:]} | {"CHANGELOG.md"} <= {Path(link).name for link in links(PAGES[0])}


def test_the_fields_of_the_public_classes_are_listed():
    rows = dict(re.findall(r"^\| `(\w+)` \| (.*) \|$", prose(ROOT / "docs" / "scripting.md"), re.M))
    for name in ("State", "LogEntry", "Outcome", "Standing", "Problem"):
        public = getattr(bistand_sheet, name)
        names = [field.name for field in fields(public)] if is_dataclass(public) else public._fields
        assert set(re.findall(r"\w+", rows[name])) == {field for field in names if field[0] != "_"}


def test_the_house_rules_and_the_public_names_are_documented():
    rules, scripting = ((ROOT / "docs" / page).read_text("utf-8") for page in ("rules.md", "scripting.md"))
    for key, setting in SETTINGS.items():
        assert f"| `{key}` | {setting.default} | {setting.source}" in rules
    for name in (*bistand_sheet.__all__, *(name for name in dir(Game) if name[0] != "_")):
        assert re.search(rf"\b{name}\b", scripting), name
