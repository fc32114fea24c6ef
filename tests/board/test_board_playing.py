"""Playing on the board: answers, refusals, questions and the end."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.board.window import CARD, FORMS, PAGES, Window

pytestmark = pytest.mark.unwritten


RISES = "The debt of Trine rises from 4 000 to 6 000."


@pytest.fixture
def window(game):
    return Window()


def statuses(window):
    return {name: (player.status, player.debt) for name, player in window.state.players.items()}


# Answers


def test_undo_beside_a_fix_takes_back_the_fix_and_not_the_card(window):
    window.do("play", CARD)
    answer = window.do("fix", entry=1, player="Petter").answer
    assert "Trine must give back 5 certificates Petter gets 5 certificates" in answer
    assert "Petter must give back 5 certificates Trine gets 5 certificates" in window.do("take-back").answer
    assert [(entry.player, entry.counts) for entry in window.state.log] == [("Trine", True)]


def test_undo_and_redo_in_turn_each_say_what_they_did(window):
    window.do("play", CARD)
    for _ in range(2):
        assert "Trine must give back 5 certificates Entry 1 is undone:" in window.do("take-back").answer
        assert "Trine gets 5 certificates Entry 1 is back:" in window.do("take-back").answer
    window.do("rules", loan_step=500)
    assert "Taken back: A loan on top of a debt, at least: 500" in window.do("take-back").answer


def test_a_forgotten_card_is_paid_and_the_later_ones_are_settled(window):
    window.do("play", CARD, player="Petter")
    answer = window.do("forgotten", CARD, player="Petter", entry=1).answer
    assert answer.startswith("Petter gets 5 certificates Petter must give back 2 certificates Somalia nutrition")
    assert "Petter must give back 3 certificates" in window.do("take-back").answer
    answer = window.do("forgotten", CARD, entry=2).answer
    assert "Petter must give back 2 certificates" in answer and "Trine gets 5 certificates" in answer


def test_the_answer_is_the_newest_also_when_the_terminal_puts_a_card_before_others(game, window):
    window.do("play", CARD)
    game.play("India", "helse", "Petter", before=1)
    assert "Petter gets 1 certificate India health" in window.get().answer
    game.play("Brasil", "helse", "Trine")
    assert "Trine gets 1 certificate Brasil health" in window.get().answer


def test_a_fix_form_stays_on_its_entry_when_the_numbers_move(game, window):
    window.do("play", CARD)
    row = re.search(r"\?fix=(\w+)", window.get("/log").html)[1]
    game.play("India", "helse", "Petter", before=1)
    form = re.search(f'<form id="fix-{row}".*?</form>', window.get("/log", fix=row).html, re.S)[0]
    assert 'name="entry" value="2"' in form and 'value="Somalia" selected' in form


def test_a_rating_that_takes_no_card_has_its_reason(game, window):
    game.adjust("India", "helse", 0)
    reasons = re.findall('data-refusal="([^"]+)"', window.get().html)
    assert reasons == ["India health is 0, so the card cannot be played."]


@pytest.mark.parametrize("form", ["adjust", "award"])
def test_the_button_says_which_way_and_the_number_only_how_much(window, form):
    for how in ("up", "down"):
        for slip in (-2, 0):
            assert window.refused(form, CARD, how=how, value=slip) == ("value", "Type a number that is 1 or more.")


def test_english_is_all_english_but_leaves_names_alone(game, window):
    game.player("helse")
    assert (
        "helse gets 2 certificates Somalia health" in window.do("play", CARD, category="helse", player="helse").answer
    )
    game.endphase()
    for page in PAGES:
        assert not re.search("I-land|U-land|Sluttfase|ernaering", window.get(f"/{page}").words), page
    assert "in Norwegian" in window.get("/print").words


# Loans


def loan_row(window, player):
    return re.search(f'<form id="loan-{player}".*?</form>', window.get("/loans").html, re.S)[0]


def test_the_loans_page_shows_the_limits_and_offers_only_what_is_allowed(game, window):
    game.loan("Trine", 4000)
    assert "Petter may borrow up to 20 000." in window.get("/loans").words
    assert "Trine may borrow from 2 000 to 16 000." in window.get("/loans").words
    assert "Repay" not in loan_row(window, "Petter")
    game.loan("Trine", 15_000)
    assert "Borrow" not in loan_row(window, "Trine") and "Repay all" in loan_row(window, "Trine")
    game.endphase()
    assert "<button" not in loan_row(window, "Petter")


def test_a_refused_loan_names_the_limit_that_it_met(game, window):
    game.loan("Trine", 17_000)
    assert "at least 2 000" in window.refused("loan", player="Trine", value=1000)[1]
    assert "may borrow 3 000 more" in window.refused("loan", player="Trine", value=5000)[1]
    window.do("loan", player="Trine", value=2000)
    for dollars in (1000, 2000):
        _, why = window.refused("loan", player="Trine", value=dollars)
        assert why.startswith("Trine cannot borrow more.") and "our guess" in why and "under Set-up" in why


def test_repay_all_does_not_guess_at_a_typed_amount(game, window):
    game.loan("Trine", 4000)
    field, why = window.refused("repay-all", player="Trine", value=500)
    assert field == "value" and why.startswith("You have typed 500, but Trine owes 4 000.")
    assert "Trine pays 4 000 dollars" in window.do("repay-all", player="Trine", value="").answer


@pytest.mark.parametrize("page", ["/", "/tv", "/loans"])
def test_near_the_end_a_debt_shows_what_the_surcharge_would_make_it(game, window, page):
    game.loan("Trine", 4000)
    assert "→ 6 000" not in window.get(page).words
    game.set_rules({"certificates": 4})
    assert "owes 4 000 → 6 000" in window.get(page).words


# Questions


def test_an_ordinary_card_or_loan_asks_nothing(window):
    assert window.send("play", CARD).status == window.send("loan", player="Trine", value=4000).status == 200


def test_what_raises_the_loans_or_ends_the_game_asks_first(game, window):
    game.loan("Trine", 4000)
    for category in ("ernaering", "helse", "infrastruktur"):
        game.adjust("India", category, 0)
    before = window.revision
    last_need = {"country": "India", "category": "utdanning", "value": 2, "how": "down"}
    for form, fields in {"endphase": {}, "award": {"player": "Petter", "value": 200}, "adjust": last_need}.items():
        assert RISES in window.send(form, fields).question
    assert window.send("finish", {"debt-Trine": "out"}).question[0] == "End the game?"
    assert window.send("out", player="Petter").question[0] == "Put Petter out of the game?"
    assert window.send("rematch").question[0] == "Start a new game?"
    assert window.revision == before
    assert "Trine now owes 6 000" in window.do("endphase").words
    assert "This puts Trine out of the game." in window.send("home", player="Petter").question
    assert "Petter wins" in window.do("home", player="Petter").words


def test_a_card_that_would_raise_a_loan_asks_first(game, window):
    game.set_rules({"certificates": 4})
    game.loan("Trine", 4000)
    assert RISES in window.send("play", CARD).question
    assert len(game.state().log) == 1
    assert "Trine now owes 6 000" in window.do("play", CARD).words


def test_a_card_that_begins_the_end_phase_with_no_loans_does_not_ask(game, window):
    game.set_rules({"certificates": 4})
    assert "the certificates have run out" in window.send("play", CARD).words


def test_one_question_has_all_that_will_happen(game, window):
    game.player("Ola")
    game.loan("Petter", 4000)
    game.endphase()
    game.home("Trine")
    title, *lines = window.send("out", player="Ola").question
    assert title == "End the game?"
    assert {"This puts Petter and Ola out of the game.", "Petter has not repaid the loan."} <= set(lines)


def test_the_question_shows_the_certificates_that_move_and_the_loans_that_stand(game, window):
    assert "Trine goes from 0 to 200 certificates." in window.send("award", player="Trine", value=2000).question
    assert "Trine goes from 0 to 77 certificates." in window.send("finish", {"count-Trine": 77}).question
    game.set_rules({"debt_at_finish": "stands"})
    game.loan("Petter", 4000)
    game.finish()
    game.undo()
    assert "Petter still owes 4 000 dollars, and loses no points for that." in window.send("redo", entry=2).question


def test_a_yes_holds_only_for_what_was_asked(game, window):
    yes = window.send("endphase").data["sure"]
    game.loan("Trine", 4000)
    assert RISES in window.send("endphase", sure=yes).question


def test_a_count_of_more_than_the_box_has_is_asked_about(window):
    assert window.send("counts", {"count-Trine": 201}).question[0] == "Is the count right?"
    assert window.send("counts", {"count-Trine": 200}).status == 200


# The end


@pytest.mark.parametrize(("form", "fields"), [("counts", {}), ("finish", {}), ("home", {"player": "Trine"})])
def test_any_button_of_the_end_saves_every_typed_count(game, window, form, fields):
    game.player("Ola")
    game.endphase()
    assert window.get("/end").html.split("</main>")[0].count("<form") == 1
    counts = {"count-Petter": 10, "count-Trine": "", "count-Ola": 30}
    assert window.refused(form, counts | fields | {"count-Ola": "-3"})[0] == "count-Ola"
    assert "Petter holds 10 certificates Ola holds 30 certificates" in window.do(form, counts | fields).answer
    assert window.state.winners == ("Ola",)
    window.do("take-back")
    assert [entry.counts for entry in window.state.log].count(True) == 1


@pytest.mark.parametrize(
    "rule, status, asked, told",
    [
        ("out", "out", "Ola has not repaid the loan.", r"(\w+) is out: a loan of 4 000"),
        ("stands", "away", "Ola still owes 4 000", r"(\w+) still owed 4 000"),
    ],
)
def test_at_the_bell_each_debtor_repays_or_takes_the_house_rule(game, window, rule, status, asked, told):
    game.player("Ola")
    game.set_rules({"debt_at_finish": rule})
    for player in ("Petter", "Trine", "Ola"):
        game.loan(player, 4000)
    assert re.findall(r'name="debt-Ola" value="(\w+)', window.get("/end").html) == ["repay", rule]
    choices = {"debt-Petter": "repay", "debt-Trine": rule}
    assert window.refused("finish", choices)[0] == "debt-Ola"
    choices["debt-Ola"] = rule
    question = " ".join(window.send("finish", choices).question)
    assert "Petter repays 4 000 dollars." in question and asked in question
    result = window.do("finish", choices, page="end")
    assert statuses(window) == {"Petter": ("away", 0), "Trine": (status, 4000), "Ola": (status, 4000)}
    assert result.attribute("data-view") == "result" and "Petter pays 4 000 dollars" in result.answer
    assert re.findall(told, result.words) == ["Trine", "Ola"]


def test_a_game_with_everyone_out_says_so_and_can_be_finished(game, window):
    game.out("Petter")
    assert "nobody can play on" not in window.get().words
    game.out("Trine")
    assert "All the players are out, so nobody can play on. Finish the game now" in window.get().words
    assert "Nobody wins." in window.do("finish").words


def test_the_result_says_why_nobody_gets_the_bonus_and_what_the_other_reading_gives(game, window):
    game.play("Somalia", "ernaering", "Petter")
    words = window.do("finish").words
    assert "The lowest average of all is 2.00, in India. Nobody has chosen that as a focus country" in words
    assert "By the other reading of the bonus rule, Trine would win." in words
    words = window.do("rules", bonus_among="focus").words
    assert "is 6.50, in Brasil. Trine chose Brasil, and gets 10 points extra." in words
    assert "By the other reading of the bonus rule, Petter would win." in words


def test_the_result_says_that_a_player_who_is_out_gets_no_bonus(game, window):
    game.player("Petter", focus="India")
    game.out("Petter")
    words = window.do("finish").words
    assert "Petter chose India, but is out and gets no bonus." in words
    assert "other reading" not in words


@pytest.mark.parametrize("page", ["/", "/tv"])
def test_the_result_has_the_tables_own_report(window, page):
    window.do("play", CARD)
    window.do("finish")
    assert "Cards played 1" in window.get(page).words


def test_a_game_with_no_players_is_played_and_finished():
    window = Window()
    window.do("start", countries="Mali")
    assert "Hand out" in window.do("play", country="Mali", category="helse").answer
    assert "The game is over." in window.do("finish").words
    assert {window.get(f"/{page}").status for page in PAGES} == {200}
    assert "Cards played 1" in window.get("/end").words


@pytest.mark.slow
def test_any_form_gets_an_answer_that_names_no_command_and_a_refusal_changes_nothing(window):
    slips = ["", "0", "-3", "9" * 30, "<i>", "\0", "=1+1"]
    meant = {
        "player": ["Trine", "Petter"],
        "country": ["India", "Somalia"],
        "category": ["helse"],
        "value": ["1", "2 000", "19000"],
        "entry": ["1", "2", "3"],
        "name": ["Mali", "Trine"],
        "how": ["up", "down", "set"],
        "focus": ["India"],
        "focus_bonus": ["4"],
        "count-Trine": ["", "7"],
        "debt-Trine": ["repay", "out", "stands"],
        "countries": ["India, Somalia"],
    }
    fields = st.fixed_dictionaries({name: st.sampled_from(values) for name, values in meant.items()})
    slipped = st.dictionaries(st.sampled_from(sorted(meant)), st.sampled_from(slips), max_size=2)
    forms = st.sampled_from([*FORMS, "undo", "redo", "which-game", "take-back", "ok", "start", "rematch"])
    seen = set()

    @settings(max_examples=150)
    @given(forms, fields, slipped, st.sampled_from(PAGES))
    def check(form, fields, slipped, page):
        before, sent = window.revision, fields | slipped | {"page": page}
        reply = window.send(form, sent)
        seen.add(reply.status)
        assert reply.status == 200 or window.revision == before
        if reply.status == 428:
            reply = window.do(form, sent)
        assert "<i></" not in reply.html and "`" not in reply.html
        if window.state.phase == "over" or (form == "start" and reply.status == 200):
            window.do("take-back")

    check()
    assert seen >= {200, 422, 428}
