"""What holds in any game."""

import shutil
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from bistand_sheet import Action, Game, GameError, Phase
from tests.random_games import Bistand, Replay, ReplayedGame, random_game
from tests.sheets import rendered
from tests.unwritten import Unwritten

seeds = st.integers(0, 10**6)


@settings(max_examples=30)
@given(seeds)
def test_the_books_balance_after_every_entry(seed):
    model = ReplayedGame(random_game(seed))
    replay, paid, cards, counted = Replay(model.setup), 0, 0, False
    for line in model.lines:
        if line.undone:
            continue
        phase, before = replay.phase, repr(vars(replay))
        result = replay.enter(line.entry)
        if result.fault:
            assert repr(vars(replay)) == before
            continue
        paid += result.certificates
        cards += line.entry.action is Action.PLAY
        counted |= line.entry.action is Action.COUNT
        held = [account.certificates for account in replay.accounts.values()]
        assert replay.certificates_left + paid == replay.rules.certificates
        assert 0 <= replay.certificates_left <= replay.rules.certificates
        assert counted or sum(held) + replay.unassigned == paid
        assert sum(replay.cards_left.values()) + cards == 4 * replay.rules.cards_per_category
        numbers = [rating or 0 for ratings in replay.ratings.values() for rating in ratings.values()]
        assert min(*numbers, *held, *replay.cards_left.values(), *(a.debt for a in replay.accounts.values())) >= 0
        assert list(Phase).index(replay.phase) >= list(Phase).index(phase)


@settings(max_examples=4)
@given(seeds)
def test_a_written_game_reads_back_equal(seed):
    contents = random_game(seed).laid_out("test")
    contents.memo = {"kone": ["=1+1", 3, "Áŋŋel " * 3000]}
    saved = Bistand.load(rendered(Bistand, contents, "kgame", ["ka", "kb"]), "test")
    assert (saved.game, saved.changes) == ("kgame", ["ka", "kb"])
    assert ReplayedGame(saved.contents).setup == ReplayedGame(contents).setup
    for each in (saved.contents, contents):
        each.cells.pop("rule.bonus_among", None)  # the sheet has its choices in Norwegian
        each.cells.pop("rule.debt_at_finish", None)
    assert replace(saved.contents, places={}) == contents


players = st.sampled_from(["Alf", "Rikke", "Nobody"])
countries, categories = st.sampled_from(["Mali", "Sudan", "Oz"]), st.sampled_from(["helse", "utdanning"])
numbers = st.sampled_from([-3, 0, 1, 5, 2000, 19_000, "+2", "x"])
commands = st.one_of(
    *[st.tuples(st.just("play"), countries, categories, players)] * 3,
    st.tuples(st.just("adjust"), countries, categories, numbers),
    st.tuples(st.sampled_from(["award", "count", "loan", "repay"]), players, numbers),
    st.tuples(st.sampled_from(["home", "out", "player", "remove_player"]), players),
    st.tuples(st.sampled_from(["undo", "redo"]), st.integers(0, 6)),
    st.tuples(st.just("set_rules"), st.fixed_dictionaries({"loan_ceiling": numbers})),
    st.tuples(st.sampled_from(["endphase", "finish"])),
)


@settings(max_examples=6)
@given(st.lists(commands, min_size=10, max_size=40))
def test_a_refusal_changes_nothing_and_neither_does_undo_then_redo(small_game, commands):
    path = Path(shutil.copy(small_game, tempfile.mkdtemp(dir=".")))
    game = Unwritten(path, print)
    store = game.open_game.store
    for name, *arguments in commands:
        before, journal = game.state(), store.journal.read()
        try:
            after = getattr(game, name)(*arguments).state
        except GameError:
            assert (game.state(), store.journal.read()) == (before, journal)
            continue
        assert after == game.state()
        assert not after.problems
        if any(entry.counts for entry in after.log):
            game.undo()
            assert replace(game.redo().state, waiting=0) == replace(after, waiting=0)
    waiting = game.state()
    game.open_game.write_now()
    assert Game.open(path).state() == replace(waiting, waiting=0)


@settings(max_examples=30)
@given(st.integers(0, 10**6), st.sampled_from(["", " ", ".", ",", "\u00a0"]))
def test_an_amount_reads_the_same_with_any_mark_between_thousands(small_game, amount, mark):
    game = Unwritten(shutil.copy(small_game, tempfile.mkdtemp(dir=".")))
    assert game.set_rules({"start_cash": f"{amount:,}".replace(",", mark)}).state.rules.start_cash == amount


entries = st.one_of(
    *[st.tuples(st.just("play"), st.just("Mali"), categories, st.sampled_from(["Alf", "Rikke"]))] * 3,
    st.tuples(st.just("adjust"), st.just("Mali"), categories, st.sampled_from([12, "+2", -3])),
    st.tuples(st.sampled_from(["award", "loan", "repay"]), st.just("Alf"), st.sampled_from([2, 2000])),
    st.just(("repay", "Alf", "all")),
)


@pytest.mark.slow
@settings(max_examples=25)
@given(st.lists(entries, min_size=4, max_size=12), st.integers(0, 10))
def test_an_entry_made_before_another_gives_the_game_that_it_would_have_in_time(small_game, entries, forgotten):
    def new():
        return Unwritten(Path(shutil.copy(small_game, tempfile.mkdtemp(dir="."))), print)

    in_time, legal = new(), []
    for name, *arguments in entries:
        with suppress(GameError):
            getattr(in_time, name)(*arguments)
            legal.append((name, arguments))
    assume(len(legal) > 1)
    forgotten %= len(legal) - 1
    late = new()
    for at, (name, arguments) in enumerate(legal):
        # "All" was the debt with the forgotten entry, and what was legal only with it cannot have been played.
        amount = [in_time.state().log[at].value] if name == "repay" else arguments[-1:]
        if at != forgotten:
            try:
                getattr(late, name)(*arguments[:-1], *amount)
            except GameError:
                assume(False)
    name, arguments = legal[forgotten]
    outcome = getattr(late, name)(*arguments, before=forgotten + 1)
    assert (outcome.entry.nr, late.state()) == (forgotten + 1, in_time.state())


@pytest.fixture(scope="module")
def small_game(tmp_path_factory):
    countries = {"Mali": {"ernaering": 1, "helse": 12, "infrastruktur": 1, "utdanning": 9}}
    countries["Sudan"] = {"ernaering": 0, "helse": 2, "infrastruktur": 0, "utdanning": 1}
    path = tmp_path_factory.mktemp("small") / "game.xlsx"
    return Game.create(path, players=["Alf", "Rikke"], countries=countries, rules={"certificates": 20}).path
