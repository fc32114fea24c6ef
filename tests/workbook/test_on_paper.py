"""The sheets as LibreOffice prints them."""

import re
import shutil
from itertools import pairwise

import pytest

from bistand_sheet import Game
from tests import pdfs
from tests.sheets import FILE, TEMPLATE, editing, find, libreoffice, quick_load

pytestmark = pytest.mark.full_size

PAGES = ["Behovsindeks", "Logg", "Stilling", "Oppsett", "Oppsett", "Hurtigindeks"]
FBI_PAGES = ["Karriere", "Logg", "Oppsett"]
PLAYERS = [
    f"{name} Muhammed Rikke Trine Alf Ronny" for name in ("Petter", "Trine", "Alf", "Rikke", "Ronny", "Muhammed")
]
COUNTRIES = ["Den sentralafrikanske republikk", "Saint Vincent og Grenadinene", *(f"Land {n:02}" for n in range(58))]
NOTE = "Måtte gå hjem til middag før spillet var ferdig"


def type_into_the_template(path):
    shutil.copy(TEMPLATE, path)
    with editing(path, whole=True) as book:
        sheet = book["Oppsett"]
        sheet["B2"], seat = 2026, find(sheet, "Spiller") + 1
        for column, typed in enumerate(("Muhammed", "eti", "new", "x"), 1):
            sheet.cell(seat, column, typed)


def play_the_largest_game(path):
    game = Game.create(path, players=dict(zip(PLAYERS, COUNTRIES, strict=False)), countries=COUNTRIES, seed=1)
    game.play(COUNTRIES[0], "infrastruktur", PLAYERS[0])
    game.out(PLAYERS[1], NOTE)
    game.finish()


def title(page):
    return min(page, key=lambda word: word.top).text


@pytest.mark.slow
def test_each_page_has_a_title_names_in_full_and_no_type_under_9_points(game, cli):
    game.play("Somalia", "ernaering", "Petter")
    type_into_the_template("typed.xlsx")
    play_the_largest_game("largest.xlsx")
    cli(f"fbi new --player Alf --player '{PLAYERS[0]}'")
    cli("fbi solve Alf 20")
    titles = {
        shutil.copy(TEMPLATE, "blank.xlsx"): PAGES,
        "typed.xlsx": PAGES,
        FILE: PAGES,
        "largest.xlsx": [*["Behovsindeks"] * 2, *PAGES[:4], *PAGES[3:]],
        shutil.copy(TEMPLATE.with_name("fbi.xlsx"), "blank-fbi.xlsx"): FBI_PAGES,
        "fbi.xlsx": FBI_PAGES,
    }
    printed = libreoffice(list(titles), "out", to="pdf")
    for pdf, expected in zip(printed, titles.values(), strict=True):
        assert min(pdfs.type_sizes(pdf)) >= 9, pdf
        assert [title(page) for page in pdfs.words(pdf)] == expected, pdf
        bodies = [{word.text for word in page} for page in pdfs.words(pdf)]
        assert not any(later <= earlier for earlier, later in pairwise(bodies)), f"{pdf} has a page with only headers"
        assert min(map(len, bodies)) > 8, f"{pdf} has an empty page"

    _, typed, played, largest, *_ = map(pdfs.pages, printed)
    assert "Lykketall: 2026" in typed[3] and re.search(r"Uganda( \d+){4}", typed[3])
    assert "Muhammed Etiopia New York x" in typed[4] and re.search("har banken fra start 200", typed[4])
    assert "ernæring 12 → 11" in played[0] and "Petter Bistand Somalia" in played[1]
    assert "Afghanistan" not in played[1], "the panel beside the log does not print"
    for pages, names in (
        (largest[:3], COUNTRIES + PLAYERS),
        (largest[5:8], COUNTRIES + PLAYERS),
        (largest[3:4], [NOTE]),
    ):
        assert [name for name in names if name not in " ".join(pages)] == []
    index = pdfs.words(printed[0])[0]
    assert max(word.bottom for word in index) > 0.85 * pdfs.A4[0], "the index fills its page"


def test_the_users_own_header_is_kept(game):
    with editing() as book:
        book["Stilling"].oddHeader.center.text = "Klasse 6B"
    game.play("Somalia", "ernaering", "Petter")
    assert quick_load(FILE.read_bytes())["Stilling"].oddHeader.center.text == "Klasse 6B"
