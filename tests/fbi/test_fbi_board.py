"""FBI's board, by plain requests."""

import json
import re
import shutil
from html import unescape
from pathlib import Path

import pytest

from tests import pdfs
from tests.board.window import FBI_PAGES, Window, fbi_board
from tests.conftest import ROOT
from tests.sheets import editing, find

FILE = Path("fbi.xlsx")


class Table:
    def __init__(self):
        self.board = fbi_board(FILE)

    @property
    def state(self):
        return self.board.game.state()

    @property
    def steps(self):
        return self.state.ladder.steps

    def get(self, path, language="en", **query):
        return Window(self.board, language).ask("GET", path, query)

    def send(self, form, status=200, **fields):
        """The words of the next page, or the JSON of a refusal or a question."""
        fields = {"page": "", "revision": self.board.game.snapshot.revision} | fields
        sent = {name.replace("_", "-"): str(value) for name, value in fields.items()}
        response = Window(self.board).ask("POST", f"/do/{form}", sent)
        assert response.status == status, words(response)
        return words(response) if status == 200 else json.loads(response.body)

    def agree(self, form, **fields):
        return self.send(form, sure=self.send(form, 428, **fields)["sure"], **fields)


def words(response):
    return " ".join(unescape(re.sub("<[^>]*>", " ", response.body.decode())).split())


@pytest.fixture
def table():
    table = Table()
    table.send("start", player_0="Alf", player_3="Rikke", top=10)
    return table


def test_a_whole_game_shows_how_it_was_won(table, cli):
    table.send("rank", name="Sjef", step=5, note="trekk tre kort")
    promoted = table.send("solve", player="Alf", points=6)
    assert "Alf moves from step 0 to step 6 Alf is promoted to Sjef: trekk tre kort" in promoted
    assert table.send("solve", 428, player="Rikke", points=10)["question"][:2] == [
        "End the game?",
        "That puts Rikke at the top of the ladder.",
    ]
    assert table.steps == {"Alf": 6, "Rikke": 0}
    assert "Which cases do you have left?" in table.agree("solve", player="Rikke", points=10)
    result = table.send("hands", page="hands", cases_Alf=0, cases_Rikke=2, points_Rikke=7)
    assert "Rikke wins with 7 points." in result
    assert "Rikke 10 2 cases, 7 points 3 7 Alf 6 no cases 0 6" in result
    assert "rounded down" in result and "Alf would win" in result
    assert cli("fbi score --json").data["winners"] == ["Rikke"]


@pytest.mark.parametrize(
    "form, fields",
    [
        ("solve", {"player": "Rikke", "points": 2}),
        ("fix", {"entry": 1, "player": "Rikke", "points": 1}),
        ("undo", {"entry": 1}),
        ("hands", {"cases_Alf": 0, "cases_Rikke": 1, "points_Rikke": 4}),
        ("join", {"name": "Ronny"}),
        ("rename-player", {"player": "Alf", "name": "Alfhild"}),
        ("remove-player", {"player": "Bo"}),
        ("rules", {"top": 12}),
        ("rank", {"name": "Sjef", "step": 2}),
        ("rank", {"rank": 1, "name": "Lærling", "step": 0, "note": "=1+1"}),
        ("remove-rank", {"rank": 1}),
        ("rematch", {}),
    ],
)
def test_any_change_can_be_taken_back_and_brought_back(table, form, fields):
    def game():
        return table.state.players, table.state.contents.cells

    table.send("join", name="Bo")
    table.send("solve", player="Alf", points=3)
    before = game()
    (table.agree if form == "rematch" else table.send)(form, **fields)
    after = game()
    assert after != before
    undone, back = (" is undone: ", " is back: ") if form in ("solve", "hands") else ("Taken back: ", " is back: ")
    for said, expected in ((undone, before), (back, after), (undone, before)):
        assert said in table.send("take-back")
        assert game() == expected


@pytest.mark.parametrize(
    "form, fields, field, why",
    [
        ("solve", {"points": 2}, None, "First click the agent"),
        ("hands", {"cases_Alf": 0, "cases_Rikke": 2}, "points-Rikke", "Add up the points"),
        ("hands", {"cases_Alf": 0, "points_Alf": 3}, "cases-Alf", "how many cases Alf has"),
        ("hands", {"points_Alf": 3}, "cases-Alf", "how many cases Alf has"),
        ("hands", {"cases_Alf": 2, "points_Alf": "2 3"}, "points-Alf", "not a whole number"),
        ("hands", {"cases_Alf": -1}, "cases-Alf", "from 0 to 999"),
        ("rank", {"name": "Sjef", "step": 10}, "step", "from 0 to 9"),
        ("rank", {"name": "Sjef", "step": 0}, "step", "Special Agent begins on step 0"),
        ("rank", {"name": "special agent", "step": 3}, "name", "taken"),
        ("rank", {"rank": 7, "name": "Sjef", "step": 3}, None, "no such rank"),
        ("rules", {"top": 61}, "top", "from 1 to 60"),
        ("start", {"player_0": "Alf"}, None, "2 to 6 agents"),
        ("start", {"player_0": "Alf", "player_1": "alf"}, "player-1", "taken"),
    ],
)
@pytest.mark.unwritten
def test_a_refusal_stands_by_its_field_and_does_nothing(table, form, fields, field, why):
    revision = table.board.game.snapshot.revision
    refusal = table.send(form, 422, **fields)
    assert refusal.get("field") == field
    assert why in refusal["error"] and "`" not in refusal["error"]
    assert table.board.game.snapshot.revision == revision


@pytest.mark.unwritten
def test_a_click_on_a_game_that_has_changed_is_refused(table, cli):
    seen = table.board.game.snapshot.revision
    cli("fbi solve Alf 2")
    table.send("solve", 409, player="Alf", points=2, revision=seen)
    assert table.steps["Alf"] == 2


def test_only_the_hands_that_have_changed_are_entered_again(table):
    table.agree("solve", player="Alf", points=10)
    table.send("hands", cases_Alf=1, points_Alf=4, cases_Rikke=0)
    table.send("hands", cases_Alf=1, points_Alf=2, cases_Rikke=0, points_Rikke=0)
    assert [line.entry.player for line in table.state.log[1:]] == ["Alf", "Rikke", "Alf"]


def test_a_new_game_keeps_the_ranks_and_leaves_a_copy(table, cli):
    table.send("rank", name="Sjef", step=5)
    table.send("solve", player="Alf", points=6)
    table.agree("start", player_0="Ada", player_1="Bo", top=8)
    assert (table.steps, table.state.ladder.top) == ({"Ada": 0, "Bo": 0}, 8)
    assert table.state.ladder.rank(5).name == "Sjef"
    table.board.game.write()
    (copy,) = set(Path().glob("*.xlsx")) - {FILE}
    assert cli(["fbi", "score", "-f", copy.name, "--json"]).data["players"]["Alf"]["step"] == 6
    earlier = table.get("/earlier")
    assert "Alf and Rikke · The first to reach step 10" in words(earlier)
    table.agree("bring-back", key=re.search('id="game-(.*?)"', earlier.body.decode())[1])
    assert table.steps == {"Alf": 6, "Rikke": 0}


def test_a_damaged_workbook_is_brought_back_from_a_backup(table):
    table.send("solve", player="Alf", points=6)
    table.board.game.write()
    FILE.write_bytes(b"")
    assert "cannot be shown" in words(table.get("/"))
    table.send("bring-back", key=re.search('id="backup-(.*?)"', table.get("/earlier").body.decode())[1])
    assert table.steps == {"Alf": 6, "Rikke": 0}


def test_a_copy_of_the_template_opens_on_the_set_up():
    shutil.copy(ROOT / "templates" / FILE, FILE)
    table = Table()
    assert 'data-view="setup"' in table.get("/").body.decode()
    assert table.get("/tv").status == 200
    table.send("join", name="Alf")
    table.send("solve", player="Alf", points=2)
    assert table.steps == {"Alf": 2}


def test_what_is_wrong_in_the_workbook_can_be_mended_on_the_board(table):
    with editing(FILE) as book:
        book["Logg"]["B2"], book["Logg"]["D2"] = "Ronny", 3
        book["Oppsett"].cell(find(book["Oppsett"], "Special Agent") + 1, 1, "Sjef")
    assert len(table.state.problems) == 2
    assert b'name="points"' in table.get("/log", fix=table.state.log[0].id).body
    assert b'value="Sjef"' in table.get("/setup").body
    table.send("fix", entry=1, player="Rikke", points=3)
    table.send("rank", rank=2, name="Sjef", step=3)
    assert (table.state.problems, table.state.players["Rikke"].rank.name) == ((), "Sjef")


@pytest.mark.parametrize("language", ["en", "nb"])
def test_every_page_is_drawn_all_through_a_game_with_names_as_text(language):
    table, name = Table(), '<img src="x">'

    def look_at_every_page():
        for page in FBI_PAGES:
            response = table.get(f"/{page}", language)
            assert response.status == 200, (page, words(response))
            assert b"<img" not in response.body and "bistand" not in words(response).lower(), page

    look_at_every_page()
    table.send("start", player_0=name, player_1="Bo", top=3)
    table.send("rank", name=name, step=1, note=name)
    look_at_every_page()
    table.agree("solve", player=name, points=3)
    look_at_every_page()
    table.send("hands", **{f"cases-{name}": 0, "cases-Bo": 0})
    look_at_every_page()
    assert name in words(table.get("/tv", language))


def test_the_page_is_printed_with_the_agents(table):
    Path("page.pdf").write_bytes(table.get("/print/page").body)
    assert "Rikke" in pdfs.text("page.pdf")
