"""Our reader agrees with the xlsx format, and with two other readers, however a file is packed."""

from io import BytesIO
from random import Random
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import load_workbook
from openpyxl.utils.escape import unescape
from python_calamine import CalamineWorkbook

from bistand_sheet import Game
from bistand_sheet.game.model import Bistand
from bistand_sheet.importing.index import read_index
from bistand_sheet.spreadsheet.cell_reader import CellReader
from bistand_sheet.spreadsheet.xlsx_zip import escaped, unescaped
from tests.conftest import known_ratings
from tests.sheets import FILE, editing, find, logged, patch, type_row
from tests.spreadsheet.packing import Packer
from tests.spreadsheet.test_other_programs import LOG, before, play

ODD_TEXTS = ["to\r\nlinjer", " <a> & 'b' \"c\" ", "Côte d’Ivoire 🎲", "007", "a_b"]


def by_openpyxl(data):
    """It leaves the escapes to its caller."""

    def cells(row):
        filled = (cell for cell in row if cell.value not in (None, ""))
        return {cell.column: unescape(cell.value) if cell.data_type == "s" else cell.value for cell in filled}

    sheets = load_workbook(BytesIO(data), data_only=True)
    return {sheet.title: {row[0].row: cells(row) for row in sheet.rows if cells(row)} for sheet in sheets}


def by_calamine(data):
    def rows(sheet):
        numbered = enumerate(sheet.to_python(skip_empty_area=False), 1)
        filled = {n: {column: value for column, value in enumerate(row, 1) if value != ""} for n, row in numbered}
        return {number: cells for number, cells in filled.items() if cells}

    book = CalamineWorkbook.from_filelike(BytesIO(data))
    return {title: rows(book.get_sheet_by_name(title, load_merged_cells=False)) for title in book.sheet_names}


def by_us(data):
    file = CellReader(data, "test")
    return {title: file.cells(title, range(1, 100)) for title in file.parts}


@pytest.fixture(scope="module")
def one_game(tmp_path_factory):
    """The typed cells of a game and of a sheet of the user's, and the game's contents."""
    path = tmp_path_factory.mktemp("packed") / FILE
    game = Game.create(path, players={"Petter": "Somalia", "Trine": "Brasil"}, countries=known_ratings(), seed=1)
    game.play("Somalia", "ernaering", "Petter")
    game.loan("Trine", 5000)
    sheets = {title: {} for title in ("Motor", *Bistand.SHEETS)}
    for sheet in load_workbook(path):
        for cell in (cell for row in sheet.iter_rows(max_row=90) for cell in row if sheet.title != "Motor"):
            if cell.value not in (None, "") and cell.data_type != "f":
                sheets.setdefault(sheet.title, {}).setdefault(cell.row, {})[cell.column] = cell.value
    sheets["Mitt"] = {2: dict(enumerate(ODD_TEXTS, 2)), 5: {1: -1.5, 2: True, 3: False, 30: 10**12}}
    return sheets, Bistand.load(path.read_bytes(), "test").contents


@pytest.mark.parametrize("seed", range(24))
def test_one_game_packed_in_many_ways(one_game, seed):
    sheets, contents = one_game
    odd_names = seed % 2
    data = Packer(Random(seed), odd_names).pack(sheets)
    assert by_us(data) == by_calamine(data) == sheets
    read = Bistand.load(data, "test").contents
    assert (read.cells, [row for row in read.rows if row.fields]) == (
        contents.cells,
        [r for r in contents.rows if r.fields],
    )
    if not odd_names:  # which openpyxl cannot open
        assert by_openpyxl(data) == sheets


@pytest.mark.parametrize("seed", range(4))
def test_such_a_file_is_played_on_and_imported(one_game, cli, seed):
    sheets, _ = one_game
    FILE.write_bytes(Packer(Random(seed), odd_names=True).pack(sheets))
    assert "alone" not in cli("play Mali helse").err
    assert (logged(), by_calamine(FILE.read_bytes())["Mitt"][2]) == (["Somalia", "Mali"], sheets["Mitt"][2])
    table = {1: {1: "Land", 2: "Helse"}, 2: {1: "Sør-Sudan", 2: 12}}
    FILE.write_bytes(Packer(Random(seed), odd_names=True).pack({"Ark": table}))
    assert {name: each["helse"] for name, each in read_index(FILE, print).items()} == {"Sør-Sudan": 12}


@pytest.mark.parametrize("respell", [str.upper, lambda name: name.replace("/", "\\"), lambda name: f"/{name}"])
def test_nothing_is_lost_when_every_part_is_spelt_in_another_way(game, cli, respell):
    with editing() as book:
        book.create_sheet("Mitt")["A1"] = "mitt"
    with ZipFile(BytesIO(FILE.read_bytes())) as source, ZipFile(FILE, "w") as target:
        for name in source.namelist():
            target.writestr(respell(name), source.read(name))
    play(cli)
    assert by_us(FILE.read_bytes())["Mitt"] == {1: {1: "mitt"}}


def test_a_part_name_with_percent_signs(game):
    patch({"xl/_rels/workbook.xml.rels": ("sheet2.xml", "%73heet2.xml")})
    assert Game.open().play("Mali", "helse").entry.nr == 1


def test_a_row_with_no_number_stands_where_its_cells_say(game):
    patch({LOG: before("</sheetData>", '<row><c r="Z900"><v>1</v></c></row><row><c><v>2</v></c></row>')})
    rows = by_us(FILE.read_bytes())["Logg"]
    assert (rows[900], rows[901]) == ({26: 1}, {1: 2})


@given(st.lists(st.sampled_from(["_", "x", "000D", "005F", "_x0041_", "\r", "\x00", "\uffff", "🎲", "a"])).map("".join))
def test_any_text_comes_back_from_its_escapes(text):
    assert unescaped(escaped(text)) == text
    assert not set(escaped(text)) & set("\r\x00\uffff")


def test_a_pasted_name_with_a_line_break_is_the_name(game, cli):
    with editing() as book:
        type_row(book, 2, player="Trine_x000D_\n", country="Somalia", category="Helse")
    assert Game.open().state().log[0].player == "Trine"
    play(cli)
    assert by_calamine(FILE.read_bytes())["Logg"][2][2] == "Trine\r\n"


def test_text_that_looks_like_an_escape_stays_as_it_is(game, cli):
    name = "A_x0042_"
    with editing() as book:
        book["Oppsett"].cell(find(book["Oppsett"], "Trine"), 1, "A_x005F_x0042_")
    cli(f"play Mali helse {name}")
    assert Game.open().state().log[0].player == name
    sheets = by_calamine(FILE.read_bytes())
    assert sheets["Logg"][2][2] == name and any(name in str(row) for row in sheets["Stilling"].values())


def test_such_text_in_a_sheet_of_the_users_is_carried_over(one_game, cli):
    own = {row: {1: "_x0043_"} for row in range(1, 20)}
    FILE.write_bytes(Packer(Random(0), odd_names=False).pack(one_game[0] | {"Mitt": own}))
    cli("play Mali helse")
    assert by_us(FILE.read_bytes())["Mitt"] == own
