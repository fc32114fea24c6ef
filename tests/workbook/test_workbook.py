"""The file itself: valid, plain enough for any Excel, and whole after a round trip."""

import json
import os
import re
import shutil
import subprocess
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from xml.etree.ElementTree import canonicalize
from zipfile import ZipFile

import pytest
from openpyxl import load_workbook
from openpyxl.chart import LineChart, Reference
from openpyxl.comments import Comment
from openpyxl.drawing.image import Image as Picture
from openpyxl.formatting.rule import CellIsRule
from openpyxl.styles import Font
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation
from PIL import Image

from bistand_sheet import Game
from bistand_sheet.rules.prices import BANDS
from bistand_sheet.rules.setup import SETTINGS, SHORT_GAME
from bistand_sheet.workbook.layout import SHEETS
from templates.make import TEMPLATES, template
from tests.conftest import ROOT, need
from tests.sheets import FILE, TEMPLATE, editing, find, libreoffice, quick_load, rewrite, values

pytestmark = pytest.mark.full_size

# All of these are in Excel 2007.
ALLOWED = """ABS AND AVERAGE CHAR CLEAN COLUMN COUNT COUNTA COUNTIF COUNTIFS EXACT FIND IF IFERROR INDEX INT ISNUMBER
LEFT LEN LOOKUP LOWER MATCH MAX MID MIN MOD NOT OFFSET OR ROW SMALL SUBSTITUTE SUM SUMIF SUMIFS SUMPRODUCT TRIM VALUE"""


def parts(data):
    with ZipFile(BytesIO(data)) as package:
        return {name: package.read(name) for name in package.namelist() if name != "docProps/core.xml"}


@pytest.fixture
def workbooks(game, cli):
    for line in ("play Somalia ernaering Petter", "loan Trine 900", "endphase", "home Petter"):
        cli(line)
    cli("fbi new --player Alf --player Rikke")
    cli("fbi solve Alf 20")
    return [*map(TEMPLATE.with_name, TEMPLATES), ROOT / "examples" / "finished_game.xlsx", FILE, Path("fbi.xlsx")]


@pytest.mark.parametrize("file", TEMPLATES)
def test_the_template_is_up_to_date(file):
    unsealed = lambda _, xml: re.sub(rb"(<t>seal</t>.*?<t>)[^<]*", rb"\1", xml)  # noqa: E731
    stored, made = (parts(rewrite(data, unsealed)) for data in (TEMPLATE.with_name(file).read_bytes(), template(file)))
    stale = [name for name in stored | made if canonicalize(stored.get(name, "<a/>")) != canonicalize(made[name])]
    assert stale == [], "run python templates/make.py"


@pytest.mark.slow
def test_the_open_xml_sdk_finds_no_errors(workbooks):
    validator = need(shutil.which(os.environ.get("OOXML_VALIDATOR", "ooxml-validator")), "ooxml-validator from npm")

    def errors(path):
        return json.loads(subprocess.run([validator, path], capture_output=True, timeout=300).stdout)["errors"]

    for path in workbooks:
        assert errors(path) == [], path
    Path("bad.xlsx").write_bytes(
        rewrite(FILE.read_bytes(), lambda _, xml: xml.replace(b"<sheetData>", b"<x/><sheetData>"))
    )
    assert errors("bad.xlsx")


def test_every_formula_keeps_to_excel_2007(workbooks):
    for path in workbooks:
        xml = b"".join(parts(path.read_bytes()).values()).decode()
        formulas = re.findall(r"<(?:f|formula[12]?|definedName[^>]*)>([^<]+)<", xml)
        assert len(formulas) > 3000
        assert max(map(len, formulas)) < 8192
        assert max(len(text) for formula in formulas for text in re.findall(r'"([^"]*)"', formula)) <= 255
        code = re.sub(r'"[^"]*"|&\w+;', " ", "\n".join(formulas))
        assert set(re.findall(r"([\w.]+)\(", code)) <= set(ALLOWED.split())
        assert not set(code) & set(";{}#")


def test_a_text_that_begins_or_ends_with_a_space_says_so():
    """Excel would trim it, and the dice's alphabet begins with a space."""
    xml = b"".join(parts(TEMPLATE.read_bytes()).values()).decode()
    assert '<t xml:space="preserve"> abc' in xml
    assert re.findall(r"<t>(?:\s[^<]*|[^<]*\s)</t>", xml) == []


def trimmings(path):
    book = quick_load(Path(path).read_bytes())
    return {
        sheet.title: (
            sorted((str(check.sqref), check.formula1) for check in sheet.data_validations.dataValidation),
            [(str(cells.sqref), [rule.formula for rule in cells.rules]) for cells in sheet.conditional_formatting],
            len(sheet._charts),
            sheet.freeze_panes,
            sheet.sheet_state,
        )
        for sheet in book
    }


@pytest.mark.slow
def test_a_game_survives_our_write_then_libreoffices_then_ours(game, cli):
    state = game.play("Somalia", "ernaering", "Petter").state
    before = trimmings(FILE)
    shutil.copy(*libreoffice([FILE], "out"), FILE)
    assert game.state() == state
    (only_notice,) = cli("sync").err.splitlines()
    assert "-kept.xlsx" in only_notice
    assert game.state() == state
    assert trimmings(FILE) == before
    assert (before["Behovsindeks"][2], len(before["Logg"][0]) > 5, len(before["Behovsindeks"][1]) > 2) == (
        1,
        True,
        True,
    )
    assert sum("/charts/chart" in name for name in parts(FILE.read_bytes())) == 1


def test_the_users_own_things_survive_a_write(game, cli):
    Image.new("RGB", (8, 8), "red").save("logo.png")
    with editing() as book:
        mine = book.create_sheet("Mitt", 0)
        mine["A1"], mine["A2"], mine["A1"].font = 5, "=A1*2", Font(bold=True)
        chart = LineChart()
        chart.add_data(Reference(mine, 1, 1, 1, 2))
        book["Behovsindeks"].add_chart(chart, "R2")
        book["Behovsindeks"].add_image(Picture("logo.png"), "R20")
        log = book["Logg"]
        log["Y2"], log["D2"].comment = "min kolonne", Comment("husk dette", "Alf")
        log.column_dimensions["Y"].width = 33
        log.add_data_validation(DataValidation("list", '"a,b"', sqref="Z2:Z9"))
        log.conditional_formatting.add("Y2:Y9", CellIsRule("equal", ["1"], font=Font(bold=True)))
        book.defined_names["Mitt_navn"] = DefinedName("Mitt_navn", attr_text="Mitt!$A$1")
    assert ("-kept.xlsx" in cli("play Mali helse").err, cli("play Mali helse").err) == (True, "")
    book = load_workbook(FILE)
    log, index = book["Logg"], book["Behovsindeks"]
    assert (book["Mitt"]["A2"].value, book["Mitt"]["A1"].font.b, "Mitt_navn" in book.defined_names) == (
        "=A1*2",
        True,
        True,
    )
    assert (log["Y2"].value, log["D2"].comment.text, log.column_dimensions["Y"].width) == (
        "min kolonne",
        "husk dette",
        33,
    )
    assert (len(index._images), len(index._charts)) == (1, 2)
    assert "Z2:Z9" in [str(check.sqref) for check in log.data_validations.dataValidation]
    assert "Y2:Y9" in [str(cells.sqref) for cells in log.conditional_formatting]


def test_the_panels_show_a_bonus_apart_until_the_end():
    game = Game.create(players={"Alf": "Uganda", "Trine": "Mali"}, lucky=2026)
    game.award("Alf", 8)
    cells = (("Behovsindeks", "J13"), ("Behovsindeks", "J14"), ("Logg", "W3"))
    assert [values(FILE)[sheet][cell].value for sheet, cell in cells] == ["8 + 10", 0, "8 + 10"]
    game.finish()
    assert [values(FILE)[sheet][cell].value for sheet, cell in cells] == [18, 0, 18]


def test_stilling_has_the_leader_on_top_and_those_who_are_out_last(cli):
    for line in ("new --seed 1 --player Ada --player Bo --player Cato --player Dag", "award Ada 9", "award Dag 4"):
        cli(line)
    cli("out Ada")
    rows = values(FILE)["Stilling"]["A2:H5"]
    assert [(row[0].value, row[7].value or None) for row in rows] == [("Dag", 1), ("Bo", 2), ("Cato", 2), ("Ada", None)]


def test_oppsett_has_each_name_beside_its_start_ratings(game):
    sheet = values(FILE)["Oppsett"]
    assert [cell.value for cell in sheet[find(sheet, "Somalia")][6:11]] == ["Somalia", 12, 7, 6, 10]


def test_a_guessed_number_has_a_sign_that_is_explained_once():
    for title in ("Oppsett", "Hurtigindeks"):
        cells = [cell for row in values(TEMPLATE)[title]["A1:F83"] for cell in row]
        texts = [cell.value for cell in cells if isinstance(cell.value, str)]
        assert (sum(text.endswith(" *") for text in texts), sum("forslag" in text for text in texts)) == (3, 1)


@pytest.mark.slow
def test_a_short_game_typed_into_the_template_shows_its_own_numbers_and_rolls_as_lucky_does():
    """In the sheet, as `Oppsett` says it is done, and from Python. Uganda rolls lowest, so Alf has the bonus."""
    state = Game.create("python.xlsx", players={"Alf": "Uganda"}, rules=SHORT_GAME, lucky=2026).state()
    shutil.copy(TEMPLATE, FILE)
    with editing(whole=True) as book:
        sheet = book["Oppsett"]
        assert "80 ved Sertifikater og 4 ved Bonus" in sheet.cell(find(sheet, "3. Husregler"), 2).value
        for label, value in (("Lykketall", 2026), ("Sertifikater", 80), ("Bonus", 4)):
            sheet.cell(find(sheet, label), 2, value)
        seat = find(sheet, "Spiller") + 1
        sheet.cell(seat, 1).value, sheet.cell(seat, 2).value = "Alf", "Uganda"
    for book in map(values, [*libreoffice([FILE], "out"), "python.xlsx"]):
        index = {name.value: [cell.value for cell in row] for name, *row in book["Behovsindeks"]["A2:E23"]}
        assert index == {name: list(ratings.values()) for name, ratings in state.ratings.items()}
        quick = {label.value: number.value for label, number in book["Hurtigindeks"]["A2:B31"]}
        assert [quick[SETTINGS[key].norwegian] for key in SHORT_GAME] == [80, 4]
        assert (book["Behovsindeks"]["I7"].value, book["Logg"]["W19"].value, book["Stilling"]["C2"].value) == (
            80,
            80,
            4,
        )
        said = [str(cell.value) for title in SHEETS for cell in book[title]._cells.values()]
        assert [text for text in said if re.search(r"\b200\b", text)] == ["200", "200"], "the train, and a short boat"


def test_sixty_countries_fit(folder):
    game = Game.create(countries=[f"Land {number}" for number in range(1, 61)], seed=1)
    after = game.play("Land 60", "helse").entry.after
    assert values(FILE)["Behovsindeks"]["C61"].value == after


def test_the_payout_bands_are_told_apart_in_grey():
    greys = [Image.new("RGB", (1, 1), f"#{band.fill}").convert("L").getpixel((0, 0)) for band in BANDS[1:]]
    assert all(lighter - darker > 30 for lighter, darker in pairwise(greys))
