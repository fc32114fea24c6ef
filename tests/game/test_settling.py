"""A banker who does what each answer says leaves every player with what the game says."""

import re
from collections import Counter
from contextlib import chdir, suppress
from random import Random
from tempfile import mkdtemp

import pytest

from bistand_sheet import Action, Game, GameError
from tests.internals import BROKEN_SETTLEMENTS, break_the_settlement
from tests.sheets import FILE, editing, find, type_row
from tests.unwritten import Unwritten

ORDERS = re.compile(
    r"(?:.*: )?(\w+) (gets|pays|gives back|must give back) ([\d ]+) (certificate|dollar)s?( \(entry \d+\))?"
)
# Each seat has two names. One that took another's old name would take their counts too, which were not of its hand.
NAMES = [("Alf", "Petter"), ("Rikke", "Trine"), ("Ronny", "Muhammed")]


class Evening:
    """Three players, whose hands are changed only as the answers' sentences say."""

    def __init__(self, seed):
        self.dice, self.hands, self.steps = Random(seed), Counter(), Counter()
        ratings = {"ernaering": 13, "helse": 10, "infrastruktur": 7, "utdanning": 9}
        Game.create(players=[first for first, _ in NAMES], countries={"Mali": ratings, "Sudan": ratings}, notify=len)
        self.game = Unwritten(FILE, len)

    def obey(self, outcome):
        for sentence in self.game.sentences():
            if order := ORDERS.fullmatch(sentence):
                seat = list(outcome.state.players).index(order[1])
                self.hands[seat, order[4]] += int(order[3].replace(" ", "")) * (1 if order[2] == "gets" else -1)
        for seat, (name, player) in enumerate(outcome.state.players.items()):
            loans = [
                e
                for e in outcome.state.log
                if e.counts and e.player == name and e.action in (Action.LOAN, Action.REPAY)
            ]
            dollars = sum(entry.value if entry.action is Action.LOAN else -entry.value for entry in loans)
            assert (self.hands[seat, "certificate"], self.hands[seat, "dollar"]) == (player.certificates, dollars)

    def step(self):
        dice, game, state = self.dice, self.game, self.game.state()
        seat, who = dice.choice(list(enumerate(state.players)))
        card = dice.choice(["Mali", "Sudan"]), dice.choice(["ernaering", "helse"])
        # A count that is changed by hand is no longer truthful.
        entry = dice.choice([each.nr for each in state.log if each.action is not Action.COUNT] or [0])
        any_entry = dice.randint(1, len(state.log) or 1)
        before = any_entry if dice.random() < 0.25 else None
        name = next(name for name in NAMES[seat] if name != who)
        moves = {
            "play": (8, lambda: game.play(*card, dice.choice([who, who, who, None]), before=before)),
            "adjust": (1, lambda: game.adjust(*card, dice.choice([12, -3]), before=before)),
            "award": (2, lambda: game.award(who, dice.choice([-2, 4]), before=before)),
            "loan": (3, lambda: game.loan(who, dice.choice([2000, 3000]), before=before)),
            "repay": (2, lambda: game.repay(who, dice.choice([500, "all"]), before=before)),
            "count": (3, lambda: game.count(who, self.hands[seat, "certificate"])),
            "undo": (3, lambda: game.undo(any_entry)),
            "redo": (2, game.redo),
            "fix": (
                4,
                lambda: game.fix(entry, **dice.choice([{"player": who}, {"country": card[0]}, {"value": 2500}])),
            ),
            "rename": (1, lambda: game.player(who, rename=name)),
            "rules": (1, lambda: game.set_rules({"certificates": dice.choice([20, 200])})),
            "restore": (1, lambda: game.restore(dice.randint(1, 3))),
            "sheet": (2, lambda: self.edit(seat, who, name, entry + 1, len(state.log) + 2)),
        }
        (move,) = dice.choices(list(moves), [weight for weight, _ in moves.values()])
        with suppress(GameError):
            self.obey(moves[move][1]())
            self.steps[move] += 1

    def edit(self, seat, who, name, row, free_row):
        self.game.open_game.write_now()
        kind = self.dice.choice(["player", "value", "undone", "delete", "rename", "card"] if row > 1 else ["card"])
        with editing() as book:
            if kind == "delete":
                book["Logg"].delete_rows(row)
            elif kind == "rename":
                book["Oppsett"].cell(find(book["Oppsett"], who), 1, name)
            elif kind == "card":
                type_row(book, free_row, player=who, country="Mali", category="Ernæring")
            else:
                type_row(book, row, **{kind: {"player": who, "value": 4000, "undone": "x"}[kind]})
        if kind == "card":  # the sheet says what to hand over
            self.hands[seat, "certificate"] += self.game.state().log[-1].certificates
        return self.game.undo() if self.dice.random() < 0.3 and self.can_undo() else self.game.award(self.seated(), 0)

    def seated(self):
        return next(iter(self.game.state().players))

    def can_undo(self):
        return any(entry.counts for entry in self.game.state().log)


def evening(seed, steps=80):
    with chdir(mkdtemp(dir=".")):
        table = Evening(seed)
        for _ in range(steps):
            table.step()
    return table.steps


@pytest.mark.parametrize("seeds", [range(2), pytest.param(range(2, 16), marks=pytest.mark.slow)], ids=str)
def test_every_player_holds_what_the_game_says(seeds):
    assert len(sum(map(evening, seeds), Counter())) == 13  # every kind of step was taken


@pytest.mark.parametrize("part", BROKEN_SETTLEMENTS)
@pytest.mark.slow
def test_a_broken_settlement_is_found(monkeypatch, part):
    break_the_settlement(monkeypatch, part)
    with pytest.raises((AssertionError, ValueError)):
        for seed in range(4):
            evening(seed)


def test_a_count_stands_until_it_is_undone(game, cli):
    cli("play Somalia ernaering Trine")
    cli("count Trine 5")
    said = cli("fix 1 --player Petter").out
    assert said.startswith("Petter gets 5 certificates\nThe count of Trine stands")
    assert "`bistand-sheet count Trine N`" in said
    assert "gets" not in cli("play Mali helse Trine --before 1").out
    assert cli("undo 3 --json").data["transfers"] == [{"player": "Trine", "certificates": -3}]


def test_what_a_count_adds_is_never_handed_over(game, cli):
    cli("play Somalia ernaering Trine")
    cli("count Trine 20")
    assert cli("restore 1 --json").data["transfers"] == []


def test_the_ledger_follows_the_seat(game):
    game.award("Trine", 8)
    with editing() as book:
        book["Oppsett"].cell(find(book["Oppsett"], "Trine"), 1, "Rikke")
    assert game.play("Mali", "helse", "Petter").transfers == {"Rikke": -8}
    assert game.player("Rikke", rename="Trine").transfers == {"Trine": 8}


def test_dollars_are_settled_by_every_kind_of_change(game, cli):
    back = [{"player": "Trine", "dollars": -5000}]
    assert cli("loan Trine 5000 --json").data["cash"] == []
    assert cli("restore 1 --json").data["cash"] == back
    cli("loan Trine 5000")
    reply = cli("undo --json")
    assert (reply.data["cash"], reply.err) == (back, "Trine must give back 5 000 dollars\n")
    cli("redo")
    with editing() as book:
        type_row(book, 2, value=7000)
    assert "Trine gets 2 000 dollars" in cli("show").err
    assert game.sync().cash == {"Trine": 2000}


def test_a_row_with_an_id_of_the_users_own_is_known_again(game):
    with editing() as book:
        type_row(book, 2, player="Trine", action="Tildel", value=3)
        book["Logg"]["I2"] = 7
    game.sync()
    with editing() as book:
        type_row(book, 2, player="Petter")
    assert game.sync().transfers == {"Trine": -3, "Petter": 3}


def test_a_row_that_is_finished_after_a_sync_is_paid_by_the_sheet_alone(game):
    with editing() as book:
        type_row(book, 2, player="Trine", country="Somalia")
    game.sync()
    with editing() as book:
        type_row(book, 2, category="Ernæring")
    outcome = game.sync()
    assert (outcome.transfers, outcome.state.players["Trine"].certificates) == ({}, 5)


def test_a_new_winner_after_the_end_is_announced(game, cli):
    cli("award Trine 3")
    assert cli("finish --json").data["winners"] == ["Trine"]
    assert "result" not in cli("count Trine 4").out
    assert "That changes the result. Petter wins with 9 points." in cli("count Petter 9").out


def test_another_game_that_is_restored_moves_nothing(game):
    game.award("Trine", 3)
    Game.create(players=["Trine"], force=True).award("Trine", 1)
    (old,) = [backup for backup in game.backups() if backup.last_entry == "Tildel Trine 3"][:1]
    outcome = game.restore(old.number)
    assert (outcome.transfers, outcome.state.players["Trine"].certificates) == ({}, 3)
