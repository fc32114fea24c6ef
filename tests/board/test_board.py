"""The board's server: its guards, its start and its stop."""

import re
import signal
import socket
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest

from tests.board.window import CARD, FORMS, PAGES, Reply
from tests.browser import board, board_in_this_process
from tests.conftest import posix_only, slow_case
from tests.sheets import FILE, values

ACTIONS = (*FORMS, "start", "rematch", "take-back", "bring-back", "ok")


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
        return self.get(f"/do/{action}", urlencode({"revision": self.revision} | fields), **headers)


@pytest.fixture
def banker(game):
    with board_in_this_process() as link:
        yield Visitor(link)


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
        assert {banker.get(path, **headers).status for path in ("/", "/tv", "/stamp", "/print/all")} == {403}
    assert banker.get("/?token=%C3%A6", Cookie="").status == 403
    assert not game.state().log
    assert banker.do("play", {"Origin": f"http://{banker.link.netloc}"}, **CARD).status == 200


def test_a_visitor_with_no_token_is_told_how_to_get_in(banker):
    refusal = banker.get("/", Host=f"localhost:{banker.link.port}", Cookie="")
    assert refusal.status == 403 and "Open the board with the link" in refusal.words and "Trine" not in refusal.words


def test_no_get_changes_the_game(game, banker):
    before, query = banker.revision, urlencode(CARD | {"revision": banker.revision, "sure": "yes"})
    assert {banker.get(f"/do/{action}?{query}").status for action in ACTIONS} == {405}
    assert {banker.get(f"/{page}?{query}").status for page in PAGES} == {200}
    assert banker.revision == before


def test_a_large_request_is_refused_unread(banker):
    for headers in ({"Content-Length": "64001"}, {"Transfer-Encoding": "chunked"}):
        assert banker.get("/do/play", "", **headers).status == 413


def test_no_request_names_a_file(banker):
    before = set(Path().iterdir())
    for path in ("/behovsindeks.xlsx", "/static/../app.py", "/static/%2e%2e/app.py", "/base", "/print/x"):
        assert banker.get(path).status == 404
    assert banker.do("play", page="../static/board", **CARD).status == 404
    assert banker.get("/print/quick?out=mine.pdf").body.startswith(b"%PDF")
    assert set(Path().iterdir()) == before


def test_an_outdated_page_changes_nothing_but_our_own_write_outdates_none(game, banker):
    old = banker.revision
    assert "Trine gets 5 certificates" in banker.do("play", **CARD).words
    assert banker.do("play", revision=old, **CARD).status == banker.do("play", revision="", **CARD).status == 409
    new = banker.revision
    game.sync()
    assert banker.do("undo", revision=new, entry=1).status == 200
    assert [entry.undone for entry in game.state().log] == [True]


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


# Starting and stopping


def test_a_port_in_use_or_a_file_that_is_no_game_gets_its_cause_and_cure(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        refusal = cli(f"board --no-open --port {taken.getsockname()[1]}", 1).err
    assert "is in use" in refusal and "--port 0" in refusal
    assert "no port 70000" in cli("board --no-open --port 70000", 2).err
    FILE.write_text("not a workbook", encoding="utf-8")
    assert FILE.name in cli("board --no-open --port 0", 3).err


def test_the_board_starts_on_a_ruined_workbook_that_has_a_backup(game, folder):
    FILE.write_bytes(b"")
    with board(folder) as program:
        assert "Bring back the last version" in Visitor(program.url).get("/").words


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", slow_case("SIGHUP"), slow_case("SIGTERM")])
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
