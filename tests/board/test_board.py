"""The board without a browser: its guards, its refusals, its start and its stop."""

import json
import re
import signal
import socket
import subprocess
import sys
from html import unescape
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bistand_sheet import Game
from bistand_sheet.board.app import SHARED_PAGES
from bistand_sheet.board.bistand import DEFINITION
from bistand_sheet.board.server import MAX_REQUEST_BYTES
from tests.browser import board, board_in_this_process
from tests.conftest import posix_only
from tests.sheets import FILE, values

ACTIONS = (*DEFINITION.forms, "start", "rematch", "take-back", "bring-back", "ok")
PAGES = (*SHARED_PAGES, *DEFINITION.pages)
CARD = {"country": "Somalia", "category": "ernaering", "player": "Trine"}


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def data(self):
        return json.loads(self.body)

    @property
    def question(self):
        return [" ".join(line.split()) for line in self.data["question"]]

    @property
    def words(self):
        return " ".join(unescape(re.sub("<[^>]*>", " ", self.body.decode())).split())


class Visitor:
    """Has followed the link."""

    def __init__(self, link):
        self.link, self.headers = urlsplit(link), {}
        self.welcome = self.get(f"/?{self.link.query}")
        self.headers["Cookie"] = self.welcome.headers["set-cookie"].split(";")[0]

    def get(self, path, body=None, **headers):
        connection = HTTPConnection(self.link.netloc, timeout=60)
        try:
            connection.request("GET" if body is None else "POST", path, body, self.headers | headers)
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())
        finally:
            connection.close()

    @property
    def revision(self):
        return re.search('data-revision="(.*?)"', self.get("/prices").body.decode())[1]

    def do(self, action, headers={}, **fields):  # noqa: B006
        if fields.get("sure") == "yes":
            fields["sure"] = self.do(action, **fields | {"sure": ""}).data["sure"]
        return self.get(f"/do/{action}", urlencode({"revision": self.revision} | fields), **headers)


@pytest.fixture
def newcomer():
    with board_in_this_process() as link:
        yield Visitor(link)


@pytest.fixture
def banker(game, newcomer):
    return newcomer


# Guards


def test_the_link_sets_a_cookie_and_hides_its_token(banker):
    welcome = banker.welcome
    assert (banker.link.hostname, welcome.status) == ("127.0.0.1", 200)
    assert f'url=http://{banker.link.netloc}/"' in welcome.body.decode()
    assert {"HttpOnly", "SameSite=Strict"} <= set(welcome.headers["set-cookie"].split("; "))
    assert banker.get("/").headers["content-security-policy"] == "frame-ancestors 'none'"


def test_nothing_is_shown_or_done_without_the_token_or_from_elsewhere(game, banker):
    wrong = banker.headers["Cookie"].split("=")[0] + "=gjett"
    other_port = f"http://127.0.0.1:{banker.link.port + 1}"
    strangers = [{"Cookie": ""}, {"Cookie": wrong}, {"Host": "example.test"}, {"Host": "127.0.0.1.example.test"}]
    strangers += [{"Origin": origin} for origin in ("http://example.test", "null", other_port)]
    for headers in strangers:
        assert banker.do("play", headers, **CARD).status == 403
        assert {banker.get(path, **headers).status for path in ("/", "/tv", "/stamp", "/print/all.pdf")} == {403}
    assert banker.get("/?token=%C3%A6", Cookie="").status == 403
    assert not game.state().log
    assert banker.do("play", {"Origin": f"http://{banker.link.netloc}"}, **CARD).status == 200


def test_no_get_changes_the_game(game, banker):
    before, query = banker.revision, urlencode(CARD | {"revision": banker.revision, "sure": "yes"})
    assert {banker.get(f"/do/{action}?{query}").status for action in ACTIONS} == {405}
    assert {banker.get(f"/{page}?{query}").status for page in PAGES} == {200}
    assert banker.revision == before


def test_a_large_request_is_refused_unread(banker):
    for headers in ({"Content-Length": str(MAX_REQUEST_BYTES + 1)}, {"Transfer-Encoding": "chunked"}):
        assert banker.get("/do/play", "", **headers).status == 413


def test_no_request_names_a_file(banker):
    before = set(Path().iterdir())
    for path in ("/behovsindeks.xlsx", "/static/../app.py", "/static/%2e%2e/app.py", "/base", "/print/x.pdf"):
        assert banker.get(path).status == 404
    assert banker.do("play", page="../static/board", **CARD).status == 404
    assert banker.get("/print/quick.pdf?out=mine.pdf").body.startswith(b"%PDF")
    assert set(Path().iterdir()) == before


def test_an_outdated_page_changes_nothing_but_our_own_write_outdates_none(game, banker):
    old = banker.revision
    assert "Trine gets 5 certificates" in banker.do("play", **CARD).words
    assert banker.do("play", revision=old, **CARD).status == banker.do("play", revision="", **CARD).status == 409
    new = banker.revision
    game.sync()
    assert banker.do("undo", revision=new, entry=1).status == 200
    assert [entry.undone for entry in game.state().log] == [True]


# Answers


def test_the_language_is_the_browsers_until_it_is_switched(banker):
    def title(path="/", **headers):
        return re.search("Behovsindeks|Need index", banker.get(path, **headers).words)[0]

    for wish, wanted in {
        "nn-NO,en;q=0.5": "Behovsindeks",
        "de, no;q=0.8": "Behovsindeks",
        "en-GB,nb": "Need index",
    }.items():
        assert title(**{"Accept-Language": wish}) == wanted
    switched = banker.get("/?lang=nb").headers["set-cookie"].split(";")[0]
    assert (title(), title(Cookie=f"{banker.headers['Cookie']}; {switched}")) == ("Need index", "Behovsindeks")


def test_a_correction_says_who_owes_whom(banker):
    banker.do("play", **CARD)
    words = banker.do("fix", entry=1, player="Petter").words
    assert "Trine must give back 5 certificates Petter gets 5 certificates" in words
    assert "Petter must give back 2 certificates" in banker.do("forgotten", entry=1, **CARD).words


def test_what_raises_the_loans_or_ends_the_game_asks_first(game, banker):
    game.loan("Trine", 4000)
    for category in ("ernaering", "helse", "infrastruktur"):
        game.adjust("India", category, 0)
    before = banker.revision
    last_need = {"country": "India", "category": "utdanning", "value": 2, "how": "down"}
    for action, fields in {"endphase": {}, "award": {"player": "Petter", "value": 200}, "adjust": last_need}.items():
        assert "The debt of Trine rises from 4 000 to 6 000." in banker.do(action, **fields).question
    for action in ("finish", "out", "rematch"):
        assert banker.do(action, **{"player": "Petter", "debt-Trine": "stand"}).status == 428
    assert banker.revision == before
    assert "Trine now owes 6 000" in banker.do("endphase", sure="yes").words
    assert "This puts Trine out of the game." in banker.do("home", player="Petter").question
    assert "Petter wins" in banker.do("home", player="Petter", sure="yes").words


@pytest.mark.parametrize("page", ["/", "/tv", "/loans"])
def test_near_the_end_a_debt_shows_what_the_surcharge_would_make_it(game, banker, page):
    game.loan("Trine", 4000)
    assert "→ 6 000" not in banker.get(page).words
    game.set_rules({"certificates": 4})
    assert "owes 4 000 → 6 000" in banker.get(page).words


def test_a_card_that_would_raise_a_loan_asks_first(game, banker):
    game.set_rules({"certificates": 4})
    game.loan("Trine", 4000)
    assert "The debt of Trine rises from 4 000 to 6 000." in banker.do("play", **CARD).question
    assert len(game.state().log) == 1
    assert "Trine now owes 6 000" in banker.do("play", **CARD, sure="yes").words


def test_a_card_that_begins_the_end_phase_with_no_loans_does_not_ask(game, banker):
    game.set_rules({"certificates": 4})
    assert "the certificates have run out" in banker.do("play", **CARD).words


def test_a_bad_set_up_names_its_field_and_makes_no_game(newcomer):
    good = {"player-0": "Åse", "countries": "Mali,\r\nNepal"}
    for field, text in {"player-3": "åse", "player-1": "x" * 41, "certificates": "mange", "countries": " , "}.items():
        assert newcomer.do("start", **good | {field: text}).data["field"] == field
    assert not list(Path().iterdir())
    assert newcomer.do("start", **good, sure="yes").status == 200
    assert (list(Game.open().state().ratings), Game.open().state().starter) == (["Mali", "Nepal"], "Åse")


def test_one_bad_die_saves_none_of_them(newcomer):
    newcomer.do("start", countries="Mali", dice="real", sure="yes")
    assert newcomer.do("dice", **{"ernaering-Mali": "7", "helse-Mali": "sju"}).data["field"] == "helse-Mali"
    assert set(Game.open().state().ratings["Mali"].values()) == {None}


def test_a_new_game_keeps_a_country_with_a_comma_whole(game, banker):
    game.country("Kongo, republikken")
    listed = re.search("<textarea.*?>(.*)</textarea>", banker.get("/new").body.decode(), re.S)[1]
    countries = list(game.state().ratings)
    banker.do("start", countries=listed + "\nPeru, Laos", sure="yes")
    assert list(game.state().ratings) == [*countries, "Peru", "Laos"]


def test_a_game_with_no_players_is_played_and_finished(newcomer):
    newcomer.do("start", countries="Mali", sure="yes")
    assert "Hand out" in newcomer.do("play", country="Mali", category="helse").words
    assert "The game is over." in newcomer.do("finish", sure="yes").words
    assert {newcomer.get(f"/{page}").status for page in PAGES} == {200}


@pytest.mark.slow
def test_any_form_gets_an_answer_and_a_refusal_changes_nothing(banker):
    texts = st.sampled_from(
        ["", "1", "2", "-3", "2 000", "9" * 30, "Trine", "Mali", "helse", "up", "<i>", "\0", "=1+1"]
    )
    names = ("player", "country", "category", "value", "entry", "name", "how", "focus", "focus_bonus", "countries")

    @settings(max_examples=100)
    @given(st.sampled_from(sorted(ACTIONS)), st.fixed_dictionaries({}, optional=dict.fromkeys(names, texts)))
    def check(action, fields):
        before = banker.revision
        reply = banker.do(action, page="log", **fields)
        assert reply.status in (200, 422, 428)
        assert b"<i></" not in reply.body
        assert reply.status == 200 or banker.revision == before

    check()


def test_a_file_that_is_ruined_meanwhile_is_said_to_be(banker):
    FILE.write_text("not a workbook", encoding="utf-8")
    assert re.search("The game cannot be shown .*behovsindeks.xlsx", banker.get("/").words)


# Starting and stopping


def test_a_port_in_use_or_a_file_that_is_no_game_gets_its_cause_and_cure(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refusal = cli(f"board --no-open --port {taken.getsockname()[1]}", 1).err
    assert "is in use" in refusal and "--port 0" in refusal
    assert "no port 70000" in cli("board --no-open --port 70000", 2).err
    FILE.write_text("not a workbook", encoding="utf-8")
    assert FILE.name in cli("board --no-open --port 0", 3).err


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP", pytest.param("SIGTERM", marks=pytest.mark.slow)])
def test_a_stop_with_a_request_half_sent_writes_what_waits(game, folder, name):
    with board(folder) as program:
        banker = Visitor(program.url)
        stream = socket.create_connection((banker.link.hostname, banker.link.port))
        stream.sendall(b"GET /stamp HTTP/1.1\r\n")
        banker.do("play", **CARD)
        program.send_signal(getattr(signal, name))
        assert program.communicate(timeout=60) == (b"", b"")
        stream.close()
    assert program.returncode == (0 if name == "SIGINT" else 128 + getattr(signal, name))
    assert values(FILE)["Logg"]["D2"].value == "Somalia"


def test_play_imports_none_of_it(game):
    words = [sys.executable, "-X", "importtime", "-m", "bistand_sheet", "play", "Mali", "helse"]
    imported = subprocess.run(words, capture_output=True, check=True).stderr.decode(errors="replace")
    assert "bistand_sheet.game" in imported
    assert not re.search(r"bistand_sheet\.board|jinja2", imported)


def test_the_board_needs_no_server_and_no_compiled_library():
    code = "import sys, bistand_sheet.board.app, bistand_sheet.board.bistand; print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True, text=True).stdout.split()
    assert not {"typst", "pandas", "python_calamine", "PIL", "typer", "http.server"} & set(imported)
