"""The Python of the page, run here with no browser."""

import html
import json
import re
import shutil
from io import BytesIO
from pathlib import Path
from urllib.parse import urlencode
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from bistand_sheet import Game
from tests.conftest import ROOT
from tests.internals import write_without_pauses
from tests.sheets import FILE, editing, rewrite, type_row
from tests.web.stored import stored_records
from web.host import tab
from web.host.folder import Folder, StoredFile
from web.host.tab import Tab

STORED = ROOT / "tests" / "stored"
CARD = {"country": "Somalia", "category": "ernaering", "player": "Trine"}


class Page:
    """A tab, with a dict for the browser's storage."""

    def __init__(self, game="bistand", stored=()):
        self.game, self.storage, self.path = game, {file.name: file for file in stored}, Path("memory", game)
        self.reload()

    def reload(self):
        shutil.rmtree(self.path, ignore_errors=True)
        self.folder = Folder(self.path, [file for file in self.storage.values() if file.data is not None])
        self.tab = Tab(self.game, self.path)

    def ask(self, method, address, body=b"", language="en"):
        response = self.tab.respond(method, address, body, language)
        self.storage |= {file.name: file for file in self.folder.changes()}
        return response

    def markup(self, address="/"):
        return self.ask("GET", address).body.decode()

    def words(self, address="/"):
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", self.markup(address))).split())

    def do(self, form, **fields):
        """It says yes to any question."""
        revision = re.search('data-revision="(.*?)"', self.markup())[1]
        response = self.ask("POST", f"/do/{form}", urlencode({"revision": revision, **fields}).encode())
        if response.status == 428:
            return self.do(form, **fields | {"sure": json.loads(response.body)["sure"]})
        return response.status

    def open(self, path, language="en"):
        return self.ask("POST", f"/page/open?{urlencode({'name': path.name})}", path.read_bytes(), language)

    def saved(self):
        response = self.ask("POST", "/page/save")
        assert response.status == 200, response
        path = Path(f"saved-{len(list(Path().glob('saved-*')))}.xlsx")
        path.write_bytes(response.body)
        return path

    def download(self, address):
        return self.ask("GET", address).body

    @property
    def unsaved(self):
        return json.loads(self.ask("GET", "/page/status").body)["unsaved"]


@pytest.fixture
def page(game):
    page = Page()
    assert page.open(FILE).status == 200
    return page


def payouts(path):
    return [entry.certificates for entry in Game.open(path).state().log]


def test_it_counts_the_moves_that_are_in_no_saved_workbook(page):
    assert page.unsaved == ""
    assert page.do("play", **CARD) == 200
    assert page.unsaved == "1 move is in no saved workbook."
    assert page.do("play", **CARD | {"country": "Atlantis"}) == 422
    assert page.do("play", **CARD) == 200
    page.reload()
    assert page.unsaved == "2 moves are in no saved workbook."
    assert payouts(page.saved()) == [5, 3]
    page.reload()
    assert page.unsaved == ""


def test_the_workbook_is_written_only_in_a_pause(page, monkeypatch):
    write_without_pauses(monkeypatch)
    monkeypatch.setattr(tab, "IDLE_SECONDS", 3600)
    page.do("play", **CARD)
    page.ask("GET", "/stamp")
    assert page.storage[FILE.name].data == FILE.read_bytes()
    monkeypatch.setattr(tab, "IDLE_SECONDS", -1)
    page.ask("GET", "/stamp")
    FILE.with_stem("stored").write_bytes(page.storage[FILE.name].data)
    assert payouts("stored.xlsx") == [5]
    assert page.unsaved == "1 move is in no saved workbook."


def test_an_older_save_opens_as_it_is_and_the_game_that_was_open_can_be_had_back(page):
    page.do("play", **CARD)
    older = page.saved()
    page.do("play", **CARD)
    page.open(older)
    assert "saved-0.xlsx is open. The game that was open is kept." in page.words()
    page.reload()
    assert payouts(page.saved()) == [5]
    key = re.search('id="game-(.*?)"', page.markup("/earlier"))[1]
    assert page.do("bring-back", key=key) == 200
    assert payouts(page.saved()) == [5, 3]


def test_a_workbook_that_was_saved_by_hand_is_said_to_be_kept(game):
    with editing() as book:
        book.create_sheet("Mitt")
    page = Page()
    page.open(FILE)
    assert "If anything is missing now, it is in that copy." in page.words()


def test_an_edited_workbook_says_what_is_to_be_handed_over_until_ok(page):
    page.do("play", **CARD)
    edited = page.saved()
    with editing(edited) as book:
        type_row(book, 2, player="Petter")
    page.open(edited)
    page.reload()
    assert re.search("Trine .*back 5 certificates", page.words()) and "Petter gets 5" in page.words()
    assert page.do("ok", news=1, notices=0) == 200
    assert "back 5 certificates" not in page.words()


@pytest.mark.parametrize("path", sorted(STORED.glob("format-*/*.xlsx")), ids=lambda path: "-".join(path.parts[-2:]))
def test_a_workbook_of_any_released_format_opens(path, cli):
    is_fbi = path.stem == "fbi"
    page = Page("fbi" if is_fbi else "bistand")
    assert page.open(path).status == 200
    assert page.ask("GET", "/log").status == 200
    shown = "fbi log --json -f" if is_fbi else "log --json -f"
    ours, alone = (cli(f"{shown} {file}").data for file in (page.saved(), shutil.copy(path, "alone.xlsx")))
    assert ours | {"file": ""} == alone | {"file": ""}


def other_workbook():
    data = BytesIO()
    Workbook().save(data)
    return data.getvalue()


def open_document():
    data = BytesIO()
    with ZipFile(data, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
    return data.getvalue()


BAD_FILES = {
    "tom.xlsx": (lambda good: b"", "tom.xlsx"),
    "brev.txt": (lambda good: b"Hei!", "brev.txt is not an xlsx workbook"),
    "halv.xlsx": (lambda good: good[: len(good) // 2], "halv.xlsx"),
    "skadet.xlsx": (lambda good: rewrite(good, lambda name, xml: xml[:-50] if "sheets/" in name else xml), "damaged"),
    "stor.xlsx": (lambda good: bytes(20 * 2**20 + 1), "over the limit of 20 MB"),
    "fbi.xlsx": (lambda good: (STORED / "format-2/fbi.xlsx").read_bytes(), "Click that game's name"),
    "spill.ods": (lambda good: open_document(), "save it as an ordinary Excel Workbook (.xlsx)"),
    "annet.xlsx": (lambda good: other_workbook(), "annet.xlsx"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_with_no_command_or_folder_and_changes_nothing(page, name):
    spoil, reason = BAD_FILES[name]
    Path(name).write_bytes(spoil(FILE.read_bytes()))
    page.do("play", **CARD)
    before = dict(page.storage)
    english, norwegian = (page.open(Path(name), language) for language in ("en", "nb"))
    assert (english.status, norwegian.status) == (422, 422)
    assert reason in english.body.decode() and english.body != norwegian.body
    assert not re.search(r"`|--\w|[/\\]\w+[/\\]", (english.body + norwegian.body).decode())
    assert page.storage == before


def test_a_game_that_a_newer_page_has_stored_is_left_alone(page):
    page.do("play", **CARD)
    journal = page.storage[".bistand-sheet/behovsindeks.xlsx.journal"]
    page.storage[journal.name] = journal._replace(data=journal.data + b'\n{"format": 99}')
    page.reload()
    before = dict(page.storage)
    assert (page.open(FILE).status, page.ask("POST", "/page/save").status) == (422, 422)
    assert "newer" in page.words()
    assert page.storage == before


def test_what_the_first_page_has_stored_opens_whole(cli):
    def opened(game):
        records = [record for record in stored_records() if record["game"] == game]
        return Page(game, [StoredFile(record["name"], record["data"], record["modified"]) for record in records])

    main, fbi = opened("bistand"), opened("fbi")
    assert main.unsaved == "1 move is in no saved workbook."
    assert payouts(main.saved()) == [5, 3]
    (key,) = re.findall('id="game-(.*?)"', main.markup("/earlier"))
    assert (
        main.download(f"/earlier/{key}/any") == (STORED / "browser-1/bistand/behovsindeks-2026-12-27.xlsx").read_bytes()
    )
    assert main.do("bring-back", key=key) == 200
    assert len(re.findall('id="game-', main.markup("/earlier"))) == 1
    assert cli(f"fbi score --json -f {fbi.saved()}").data["players"]["Rikke"]["step"] == 4


@pytest.mark.parametrize(("game", "workbook"), [("bistand", "format-1/typed.xlsx"), ("fbi", "format-2/fbi.xlsx")])
def test_no_page_names_a_command_or_a_folder(game, workbook):
    page = Page(game)
    said = page.words()
    page.open(STORED / workbook)
    addresses = set(re.findall(r'href="(/\w*)"', page.markup() + page.markup("/setup")))
    assert {"/log", "/print", "/earlier", "/tv"} <= addresses
    said += " ".join(page.words(f"{address}?lang={language}") for address in addresses for language in ("nb", "en"))
    assert re.findall(r".{30}(?:`|bistand-sheet|terminal|memory/).{30}", said) == []


def test_the_folder_tells_of_each_change_once(folder):
    memory = Folder(folder, [StoredFile("a/kept", b"1", 1e12), StoredFile("goes", b"2", 1e12)])
    assert (memory.changes(), Path("a/kept").stat().st_mtime) == ([], 1e9)
    Path("goes").unlink()
    Path("a/new").write_bytes(b"3")
    Path("a/game.lock").touch()
    assert [file[:2] for file in memory.changes()] == [("goes", None), ("a/new", b"3")]
    assert memory.changes() == []


def test_an_earlier_save_says_what_to_give_back_until_ok(page):
    page.do("play", **CARD)
    earlier = page.saved()
    page.do("play", **CARD)
    page.open(earlier)
    page.reload()
    assert "Trine must give back 3 certificates" in page.words()
    page.do("ok", news=1, notices=0)
    assert "give back" not in page.words()


def test_a_save_that_was_played_on_elsewhere_lacks_nothing(page):
    page.do("play", **CARD)
    later = page.saved()
    Game.open(later).play("Mali", "helse", "Trine")
    page.open(later)
    assert not re.search("lacks|give back|After changes", page.words())


def news(page):
    shown = re.search('<form id="news".*?</form>', page.markup(), re.S)
    return re.findall("After changes in the workbook: (.*?)</p>", shown[0]) if shown else []


def test_an_earlier_save_with_a_corrected_row_says_all_that_must_change_hands_until_ok(page):
    page.do("play", **CARD)
    saved = page.saved()
    page.do("play", **CARD)
    page.do("play", **CARD | {"player": "Petter"})
    with editing(saved) as book:
        type_row(book, 2, player="Petter")
    page.open(saved)
    # Trine holds 5 + 3 and Petter 3. In the file, Petter has played the only card.
    for _ in range(2):
        assert sorted(news(page)) == ["Petter gets 2 certificates", "Trine must give back 8 certificates"]
        page.reload()
    page.do("ok", news=1, notices=0)
    page.reload()
    assert (news(page), page.unsaved) == ([], "")


@pytest.mark.parametrize("has_moved", [False, True])
def test_cards_typed_in_a_save_get_the_answer_of_the_terminal(page, cli, has_moved):
    page.do("play", **CARD)
    saved = page.saved()
    if has_moved:
        page.do("play", **CARD | {"player": "Petter"})
    with editing(saved) as book:
        for row in (3, 4, 5):
            type_row(book, row, player="Trine", country="Somalia", category="Helse")
    page.open(saved)
    assert "certificate" not in cli(f"sync -f {saved}").out  # the sheet has said what each card pays
    assert news(page) == ["Petter must give back 3 certificates"] * has_moved
    assert payouts(page.saved()) == payouts(saved) and len(payouts(saved)) == 4


def test_two_games_in_turn_have_their_own_counts_and_names(page):
    def go_back():
        (key,) = re.findall('id="game-(.*?)"', page.markup("/earlier"))
        page.do("bring-back", key=key)
        return json.loads(page.ask("GET", "/page/status").body)

    for _ in range(3):
        page.do("play", **CARD)
    page.do("rematch")
    page.saved()
    first, second = go_back(), go_back()
    assert (first["unsaved"], second["unsaved"]) == ("3 moves are in no saved workbook.", "")
    assert first["workbook"] != second["workbook"] and re.fullmatch(r"behovsindeks-\w{5}\.xlsx", first["workbook"])
    page.reload()
    assert go_back() == first


def test_two_tables_that_open_one_handed_out_file_save_under_two_names(page):
    names = set()
    for _ in range(2):
        table = Page()
        table.open(FILE)
        names.add(json.loads(table.ask("GET", "/page/status").body)["workbook"])
    assert len(names) == 2
