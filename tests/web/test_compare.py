"""Compare tables, in the page without install."""

import json
import re
import shutil
from pathlib import Path
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from bistand_sheet import Game
from tests import pdfs
from tests.browser import click
from tests.sheets import FILE
from tests.unwritten import Unwritten
from tests.web import visitor
from tests.web.test_tab import CARD, STORED, Page


def table(file, cards, lucky=27):
    """An unfinished game."""
    game = Unwritten(Game.create(file, players=["Rikke", "Ronny"], lucky=lucky).path)
    for country in ["Somalia", "Mali", "Nepal"][:cards]:
        game.play(country, "helse", "Rikke")
    game.loan("Ronny", 1000 * cards)
    Game.open(file).sync()
    return Path(file)


@pytest.fixture
def files():
    return [table(f"bord{number}.xlsx", number) for number in (1, 2, 3)]


def compare(page, paths):
    for at, path in enumerate(paths):
        address = f"/page/table?{urlencode({'name': path.name, 'coming': len(paths) - at})}"
        reply = page.ask("POST", address, path.read_bytes())
        if reply.status != 200:
            return reply.body.decode()
    return page.words("/compare")


def on_paper(page):
    return json.loads(json.loads(page.download("/print/class/Klassen.pdf"))["inputs"]["data"])


def shown(page):
    return re.findall('<th scope="row">(.*?)</th>', page.markup("/compare"))


def test_with_no_game_it_gives_the_figures_of_report_class(cli, files):
    page = Page()
    words, printed = compare(page, files), on_paper(page)
    report = cli("report --class *.xlsx --json").data
    assert printed["need"] == report["need"] and shown(page) == [game["file"] for game in printed["games"]]
    for game in report["games"]:
        share, chance = (f"{round(100 * game['need'][key])} %" for key in ("share", "even_share"))
        figures = f"{game['cards']} {len(game['not_helped'])} {game['borrowed'] // 1000} 000"
        assert f"{Path(game['file']).stem} {share} {chance} too early to tell {figures}" in words
    assert "All the tables started from the same world." in words and page.storage == {}


def test_the_open_game_is_untouched_and_no_child_is_named(game, files):
    page = Page()
    page.open(FILE)
    page.do("play", **CARD)
    before = dict(page.storage)
    compare(page, [files[0], files[1].rename("RIKKES bord.xlsx"), files[2]])
    assert sorted(shown(page)) == ["Bord 2", "bord1", "bord3"] and page.storage == before
    assert not re.search("rikke|ronny|trine|petter", page.markup("/compare") + str(on_paper(page)), re.I)


def test_what_does_not_count_is_named_and_another_world_is_pointed_out(files):
    Path("brev.xlsx").write_text("Hei!", encoding="utf-8")
    copy = Path(shutil.copy(files[0], "bord1 (1).xlsx"))
    others = [Path("brev.xlsx"), STORED / "format-2/fbi.xlsx", copy, table("ute.xlsx", 2, lucky=28)]
    page = Page()
    words = compare(page, files + others)
    assert sorted(shown(page)) == ["bord1", "bord2", "bord3", "ute"]
    assert re.findall(r"(\w+(?: \(1\))?\.xlsx) is left out", words) == ["brev.xlsx", "fbi.xlsx", copy.name]
    assert "did not start from the same world. ute differs from the rest." in words
    assert not re.search("`|Earlier games|/tmp|These needed", words)


def test_when_no_file_counts_each_is_named_and_there_is_nothing_to_print(game):
    page = Page()
    assert "behovsindeks.xlsx is left out, as nobody has played in it." in compare(page, [FILE])
    assert "/print/class" not in page.markup("/compare") and page.ask("GET", "/print/class/K.pdf").status == 404


def test_tables_can_be_named_and_taken_out_also_when_their_files_have_one_name(files):
    page = Page()
    for path in (*files, files[0]):
        compare(page, [Path(shutil.copy(path, FILE))])
    first, second, third = re.findall('<form id="name-(.*?)"', page.markup("/compare"))
    for key in (first, second):
        page.do("table", page="compare", table=key, name=" <i>Vinduet  ")
    page.do("table", page="compare", table=third)
    assert sorted(game["file"] for game in on_paper(page)["games"]) == ["<i>Vinduet", "<i>Vinduet (2)"]
    assert "<i>Vinduet" not in page.markup("/compare")
    page.do("table", page="compare")
    assert shown(page) == []


def test_past_forty_files_it_refuses_at_the_first(files):
    page = Page()
    assert "At most 40 workbooks" in compare(page, files[:1] * 41) and shown(page) == []
    compare(page, files[:1] * 40)
    assert shown(page) == ["bord1"]


@pytest.mark.slow
def test_a_teacher_chooses_drops_names_and_prints(context, one_file, files):
    page = visitor.visit(context, one_file)
    with page.expect_file_chooser() as chooser:
        click(page, "Compare tables")
    chooser.value.set_files(files[:2])
    visitor.shows(page.locator("#aims"), "bord2")
    visitor.at_rest(page)
    drop = """bytes => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "bord3.xlsx"));
      dispatchEvent(new DragEvent("drop", { dataTransfer, cancelable: true }));
    }"""
    page.evaluate(drop, list(files[2].read_bytes()))
    page.get_by_label("The name of bord3").fill("Ved vinduet")
    page.keyboard.press("Enter")
    visitor.shows(page.locator("#aims"), "Ved vinduet")
    printed = pdfs.text(visitor.download(page, page.get_by_role("link", name="Print the comparison")))
    assert "Ved vinduet" in printed and "bord1" in printed and "Rikke" not in printed
    expect(page.locator("#save")).to_be_disabled()
