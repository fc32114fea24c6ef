"""Games of each format, with changes that wait. Never remake these files: they are what a release has stored."""

import json
import shutil

import pytest

from bistand_sheet import Game
from tests.conftest import ROOT
from tests.sheets import FILE, kept_backups, open_in_excel, quick_load, type_row, values

STORED = ROOT / "tests" / "stored"
ANSWERS = json.loads((STORED / "release-0.2" / "answers.json").read_text("utf-8"))


def unpack(format):
    shutil.copytree(STORED / f"format-{format}", ".", dirs_exist_ok=True)


def log(state):
    return [(entry.action, entry.player, entry.certificates, entry.undone) for entry in state.log]


def test_the_stored_games_of_format_1_open_whole(cli):
    unpack(1)
    for waiting in (1, 0):
        state = Game.open().state()
        assert (state.waiting, state.problems, state.unsettled, state.rules.certificates) == (waiting, (), {}, 80)
        assert [(entry.action, entry.player, entry.certificates, entry.undone) for entry in state.log] == [
            ("Bistand", "Petter", 5, False),
            ("Bistand", "Trine", 0, True),
            ("Lån", "Trine", 0, False),
            ("Juster", None, 0, False),
            ("Bistand", "Trine", 3, False),
        ]
        assert (state.players["Trine"].debt, state.players["Trine"].city, state.average("Somalia")) == (5000, "Oslo", 9)
        assert cli("fbi score --json").data["players"]["Rikke"]["step"] == 5
        cli("sync")
        cli("sync -f fbi.xlsx")


def test_a_file_of_format_1_is_kept_for_good_at_its_first_write(cli):
    unpack(1)
    before = FILE.read_bytes()
    cli("play Mali helse")
    cli("play Mali helse")
    assert kept_backups() == [before]


def test_the_stored_games_of_format_2_open_whole(cli):
    unpack(2)
    for waiting in (3, 0):
        state = Game.open().state()
        assert (state.waiting, state.problems, state.unsettled, state.rules.certificates) == (waiting, (), {}, 80)
        assert log(state) == [
            ("Bistand", "Per", 5, False),
            ("Bistand", "Trine", 0, True),
            ("Bistand", "Trine", 3, False),
            ("Lån", "Trine", 0, False),
        ]
        assert (state.players["Trine"].debt, state.ratings["Somalia"]["ernaering"]) == (5000, 11)
        assert cli("fbi score --json").data["players"]["Rikke"]["step"] == 5
        assert (cli("sync --json").data["cash"], cli("sync -f fbi.xlsx --json").data["waiting"]) == ([], 0)


def test_a_rematch_and_a_template_that_wait_in_format_2():
    unpack(2)
    rematch, template = (Game.open(name).sync().state for name in ("rematch.xlsx", "template.xlsx"))
    assert (log(rematch), list(rematch.players)) == ([("Bistand", "Alf", 5, False)], ["Alf", "Trine"])
    assert [(entry.country, entry.before) for entry in template.log] == [("Nepal", 6)]


def test_the_stored_games_of_format_3_open_whole(cli):
    unpack(3)
    game = Game.open()
    assert (game.state().lucky, game.state().problems, game.state().unsettled) == (27, (), {})
    assert game.state().waiting == 1
    assert log(game.state()) == [
        ("Bistand", "Petter", 2, False),
        ("Lån", "Trine", 0, False),
        ("Bistand", "Trine", 5, False),
    ]
    assert game.finish().state.players["Trine"].status == "out"
    assert cli("fbi score --json").data["players"]["Rikke"]["step"] == 3


@pytest.mark.parametrize("format", [1, 2, 3])
def test_a_card_can_be_played_in_a_game_of_any_format(cli, format):
    unpack(format)
    before = Game.open().state().ratings["Somalia"]["ernaering"]
    assert cli("play Somalia ernaering --json").data["before"] == before
    assert values(FILE)["Behovsindeks"]["B20"].value == before - 1


def answers(state):
    return {
        "waiting": state.waiting,
        "phase": state.phase.value,
        "winners": list(state.winners),
        "ratings": {country: list(ratings.values()) for country, ratings in state.ratings.items()},
        "payouts": [entry.certificates for entry in state.log],
        "players": {name: [player.certificates, player.debt] for name, player in state.players.items()},
    }


@pytest.mark.parametrize("name", ANSWERS)
def test_a_game_of_release_0_2_has_the_ratings_payouts_and_winner_that_it_had(name):
    shutil.copytree(STORED / "release-0.2", ".", dirs_exist_ok=True)
    assert answers(Game.open(name).state()) == ANSWERS[name]
    synced = Game.open(name).sync()
    assert (synced.transfers, synced.cash, synced.state.problems) == ({}, {}, ())
    assert answers(Game.open(name).state()) == ANSWERS[name] | {"waiting": 0}
    rules = synced.state.rules
    assert (rules.debt_at_finish, values(name)["Oppsett"]["B2"].value) == ("stands" if "debt" in name else "out", None)


@pytest.mark.parametrize("name", ["debt.xlsx", "debt-waiting.xlsx", "debt-typed.xlsx"])
@pytest.mark.parametrize("chosen", [False, True])
def test_a_rematch_inherits_stands_only_if_the_banker_chose_it(cli, name, chosen):
    shutil.copytree(STORED / "release-0.2", ".", dirs_exist_ok=True)
    cli(f"count Petter 3 -f {name}")
    if chosen:
        cli(f"rules debt_at_finish=stands -f {name}")
    cli(f"new --again -f {name}")
    assert Game.open(name).state().rules.debt_at_finish == ("stands" if chosen else "out")


def test_an_old_game_that_is_finished_today_puts_its_debtor_out():
    shutil.copytree(STORED / "release-0.2", ".", dirs_exist_ok=True)
    with open_in_excel("waiting.xlsx"):
        Game.open("waiting.xlsx").finish()
        assert Game.open("waiting.xlsx").state().winners == ("Trine",)
    assert Game.open("waiting.xlsx").sync().state.players["Petter"].status == "out"


def test_an_old_lucky_template_that_is_held_keeps_its_rolls_and_todays_moves():
    shutil.copy(STORED / "release-0.2" / "lucky.xlsx", FILE)
    with open_in_excel():
        played = Game.open().play("Sudan", "ernaering", "Petter")
        assert (played.entry.before, Game.open().state().ratings) == (11, played.state.ratings)
    assert Game.open().sync().state.ratings == played.state.ratings


def test_a_finish_that_is_typed_in_an_old_window_after_the_upgrade_puts_a_debtor_out():
    unpack(2)
    window, game = quick_load(FILE.read_bytes()), Game.open()
    game.award("Trine", 1)
    type_row(window, 20, action="Avslutt")
    window.save(FILE)
    assert game.sync().state.players["Trine"].status == "out"
