"""No English word is needed, at the prompt or in the shell."""

import re

import pytest

from bistand_sheet import Game
from docs.make_reference import commands
from tests.internals import root, translated, vocabulary

pytestmark = pytest.mark.unwritten


EVERY_COMMAND = {name: command for _, name, command in commands(root())}


@pytest.fixture(autouse=True)
def norwegian(folder, monkeypatch):
    monkeypatch.setenv("BISTAND_LANG", "nb")


def test_every_command_and_option_has_a_word_of_its_own():
    assert {word for name in EVERY_COMMAND for word in name.split()} <= set(vocabulary.COMMANDS)
    flags = {flag for command in EVERY_COMMAND.values() for parameter in command.params for flag in parameter.opts}
    assert {flag for flag in flags if flag.startswith("--")} - set(vocabulary.OPTIONS) == {"--json", "--port"}
    for command, words in vocabulary.COMMANDS.items():
        assert {vocabulary.command_of(vocabulary.whole(word, vocabulary.COMMANDS)) for word in words} == {command}
    for english, word in vocabulary.OPTIONS.items():
        assert {vocabulary.option_in_english(each) for each in (english, word)} == {english}


@pytest.mark.parametrize("name", EVERY_COMMAND)
def test_a_norwegian_word_leads_to_its_command_and_the_help_uses_it(cli, name):
    words = vocabulary.in_norwegian(name.split())
    page = cli([*words, "--hjelp"]).out
    assert page == cli(f"{name} --help").out == cli(["hjelp", *words]).out
    assert f"bistand-sheet {' '.join(words)}" in page.splitlines()[0]
    assert not set(re.findall(r"^  (--[\w-]+)", page, re.M)) & set(vocabulary.OPTIONS)


def test_a_game_in_the_shell_without_english(cli):
    step = cli("ny --spiller=Ola --spiller Kari --kort --lykketall 3").out.splitlines()[-1]
    assert re.search("`bistand-sheet spiller (Ola|Kari) --satsing LAND --by BY`", step)
    for line in ("sett mali h +7", "juster mali h 2", "juster --før 2 mali h 1", "lan ola 500", "bet ola alt", "sti"):
        cli(line)
    cli("ferdig")
    state = Game.open().state()
    assert (state.ratings["Mali"]["helse"], state.players["Ola"].debt, state.phase) == (10, 0, "over")
    assert "`bistand-sheet log`" in cli("angre 99 --json", 2).data["error"]
    assert cli("omkamp --json").data["phase"] == "playing"
    assert cli("--språk en vis mali").out.count("a card pays") == 4


def test_fbi_without_english(cli):
    for line in ("ny --spiller Ada --spiller Bo --regel topp=5", "løs ada 2", "angre", "hent", "rett 1 --poeng 5"):
        cli(f"fbi {line}")
    for line in ("spiller bo --navn Bob", "hånd ada 2", "haand bob 0", "logg"):
        cli(f"fbi {line}")
    assert cli("fbi sti --json").data["winners"] == ["Ada"]


def test_hjelp_lists_every_command_that_the_prompt_takes(game, table):
    listed = set(re.findall(r"\w+", table("hjelp").out))
    unlisted = {name for name in root().commands if not listed & set(vocabulary.COMMANDS[name])}
    assert unlisted - {"play"} == {"table", "board"}  # a card needs no verb


def test_the_help_at_the_prompt_shows_only_what_can_be_typed_there(game, table):
    names = [name for name in EVERY_COMMAND if name.split()[-1] not in ("table", "board")]
    pages = table("".join(f"hjelp {' '.join(vocabulary.in_norwegian(name.split()))}\n" for name in [*names, "fbi"]))
    assert (pages.out.count(translated("Usage: {usage}", usage="")), pages.err) == (len(names) + 1, "")
    assert not re.search(r"--json|--fil|--følg|bistand-sheet|^  tavle", pages.out, re.M)
