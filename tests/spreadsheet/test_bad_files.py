"""A file that is no game gets exit status 3, its cause and its cure, and is left untouched."""

import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from unittest import mock
from xml.etree.ElementTree import ParseError
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from openpyxl.styles import Font

from bistand_sheet import FileTrouble
from bistand_sheet.game.model import Bistand
from bistand_sheet.spreadsheet.cell_reader import CellReader
from bistand_sheet.spreadsheet.xlsx_zip import XlsxZip
from tests.conftest import PROGRAM, ROOT
from tests.sheets import (
    FILE,
    TEMPLATE,
    editing,
    find,
    kept_backups,
    logged,
    patch,
    quick_load,
    rewrite,
    type_row,
    values,
)

pytestmark = pytest.mark.full_size

LOG_PART, SETUP_PART = "xl/worksheets/sheet2.xml", "xl/worksheets/sheet4.xml"


def refused(cli, *words):
    before = FILE.read_bytes()
    for line in ("play Mali helse", "show", "sync", "new --force"):
        message = cli(line, 3).err
        assert all(word in message for word in words), message
    assert FILE.read_bytes() == before


def someone_elses():
    data = BytesIO()
    Workbook().save(data)
    return data.getvalue()


OLE = bytes.fromhex("d0cf11e0a1b11ae1") + bytes(504)


def strict():
    transitional, purl = b"schemas.openxmlformats.org/officeDocument/2006", b"purl.oclc.org/ooxml/officeDocument"
    return rewrite(someone_elses(), lambda name, xml: xml.replace(transitional, purl))


@pytest.mark.parametrize(
    "make, words",
    [
        (strict, ["Strict Open XML", "save it as"]),
        (lambda: OLE + "EncryptedPackage".encode("utf-16-le"), ["password"]),
        (lambda: OLE + "Workbook".encode("utf-16-le"), [".xls)", "save it as"]),
        (someone_elses, ["someone else's", "--from"]),
    ],
)
def test_sound_files_that_are_no_game(cli, make, words):
    FILE.write_bytes(make())
    refused(cli, *words)
    assert [path.name for path in Path().iterdir()] == [FILE.name]


@pytest.mark.parametrize(
    "harm, words",
    [
        (lambda data: b"", ["empty", "restore"]),
        (lambda data: data[: len(data) // 2], ["cut short", "restore"]),
        (lambda data: b"Land;Helse", ["not an xlsx", "--from"]),
        (lambda data: rewrite(data, lambda name, xml: b"<!DOCTYPE a>" * (name == LOG_PART) + xml), ["damaged"]),
        (lambda data: rewrite(data, lambda name, xml: xml[:-50] if name == LOG_PART else xml), ["damaged", "restore"]),
    ],
)
def test_damaged_files(game, cli, harm, words):
    FILE.write_bytes(harm(FILE.read_bytes()))
    refused(cli, *words)


def as_from_numbers(book):
    for sheet in book:
        sheet.title += " - Tabell 1"


@pytest.mark.parametrize(
    "harm, words",
    [
        (lambda book: setattr(book["Logg"], "title", "Log"), ["no sheet called Logg", "name back"]),
        (as_from_numbers, ["Rename 'Spilldata - Tabell 1' to Spilldata"]),
        (lambda book: book.remove(book["Spilldata"]), ["no sheet called Spilldata", "restore"]),
        (lambda book: book["Logg"].insert_cols(3), ["Logg!C1", "'Handling'"]),
        (lambda book: book["Behovsindeks"].cell(1, 3, "Health"), ["Behovsindeks!C1", "'Helse'", "'Health'"]),
        (lambda book: book["Oppsett"].cell(4, 2, "Mat"), ["Oppsett!B4", "'Ernæring'"]),
        (lambda book: book["Oppsett"].cell(find(book["Oppsett"], "2. Spillere"), 1, "Folk"), ["'2. Spillere'"]),
    ],
)
def test_a_sheet_or_header_that_is_renamed_or_removed(game, cli, harm, words):
    with editing() as book:
        harm(book)
    refused(cli, *words)


@pytest.mark.parametrize(
    "kind", ["ms-excel.sheet.macroEnabled", "openxmlformats-officedocument.spreadsheetml.template"]
)
def test_a_game_with_macros_or_as_a_template_is_refused(game, cli, kind):
    ordinary = "openxmlformats-officedocument.spreadsheetml.sheet.main"
    patch({"[Content_Types].xml": (ordinary, f"{kind}.main")})
    refused(cli, "macros, or as a template", "(.xlsx)")
    shutil.copy(ROOT / "tests" / "imports" / "home-made.xlsx", "land.xlsm")
    patch({"[Content_Types].xml": (ordinary, f"{kind}.main")}, "land.xlsm")
    cli("new -f ny.xlsx --from land.xlsm")


def follow_the_name(old, new):
    """As a spreadsheet program mends the formulas when a sheet is renamed or deleted."""
    FILE.write_bytes(rewrite(FILE.read_bytes(), lambda _, xml: xml.replace(f"{old}!".encode(), f"{new}!".encode())))


@pytest.mark.parametrize(
    "sheet, name",
    [("Hurtigindeks", None), ("Stilling", "Poeng"), ("Stilling", "STILLING"), ("Motor", None), ("Motor", "Gammel")],
)
@pytest.mark.slow
def test_a_sheet_that_is_never_read_comes_back(game, cli, sheet, name):
    before = game.play("Somalia", "ernaering", "Trine").state
    with editing() as book:
        if name:
            book[sheet].title = "on the way"
            book["on the way"].title = name
        else:
            book.remove(book[sheet])
    follow_the_name(sheet, name or "#REF")
    assert game.state() == before
    assert "alone" not in cli("play Mali helse").err
    book = values(FILE)
    assert logged() == ["Somalia", "Mali"]
    assert (book["Stilling"]["A2"].value, book["Motor"].sheet_state) == ("Trine", "hidden")
    assert len(book.sheetnames) == 7 + bool(name)
    formulas = [
        cell.value for cell in quick_load(FILE.read_bytes())["Behovsindeks"]._cells.values() if cell.data_type == "f"
    ]
    assert all("Motor!" in formula for formula in formulas)


def test_fbis_career_comes_back_too(cli):
    cli("fbi new --player Rikke --player Alf")
    with editing("fbi.xlsx") as book:
        book.remove(book["Karriere"])
    cli("fbi solve Rikke 3")
    assert "Karriere" in values("fbi.xlsx")


@pytest.mark.parametrize("error", [MemoryError(), ParseError("out of memory: line 1, column 0")])
def test_memory_that_runs_out_is_not_blamed_on_the_file(game, cli, monkeypatch, error):
    monkeypatch.setattr(XlsxZip, "root", mock.Mock(side_effect=error))
    refused(cli, "out of memory")
    cli("restore 1", 3)
    assert not list(Path().rglob("*-damaged.xlsx"))


def test_a_newer_format_is_left_alone_even_by_restore(game, cli):
    with editing() as book:
        book["Spilldata"]["B2"] = 4
        book.remove(book["Logg"])
    refused(cli, "newer format 4", "Upgrade")
    cli("restore 1", 3)


@settings(max_examples=40)
@given(st.integers(0, 10**6), st.binary(min_size=1, max_size=8))
@pytest.mark.slow
def test_flipped_bytes_never_give_a_traceback(at, noise):
    data = bytearray(TEMPLATE.read_bytes())
    at = at % 40_000 if at % 2 else len(data) - 1 - at % 2000  # the sheets, or the zip's directory
    data[at : at + len(noise)] = noise
    try:
        assert Bistand.load(bytes(data), "x").contents.cells["country.1.name"] == "Afghanistan"
    except FileTrouble as error:
        assert str(error).startswith("x")


@pytest.mark.parametrize(
    "row",
    [
        '<row><c r="3"><v>1</v></c></row>',
        '<row><c r="XFE9"><v>1</v></c></row>',
        '<row r="-1"><c><v>1</v></c></row>',
        '<row r="1048577"><c><v>1</v></c></row>',
        '<row><c t="s"><v>-1</v></c></row>',
    ],
)
def test_a_cell_that_no_sheet_can_have(game, cli, row):
    patch({LOG_PART: ("</sheetData>", f"{row}</sheetData>")})
    assert "damaged" in cli("show", 3).err
    assert "damaged" in cli(f"new -f ny.xlsx --from {FILE}", 3).err


@pytest.mark.parametrize("number", ["nan", "1e999", "9" * 400])
def test_a_number_that_no_cell_can_hold_is_an_error_value(game, number):
    patch({LOG_PART: ("</sheetData>", f'<row r="400"><c r="F400"><v>{number}</v></c></row></sheetData>')})
    assert Bistand.load(FILE.read_bytes(), "test").contents.rows[398].fields == {"value": "#FEIL"}


@pytest.mark.parametrize(
    ("sound", "damaged"),
    [
        ('"changes":[', '"changes":[[],'),
        ('"memo":{', '"memo":{"undone":3,'),
        ('"memo":{', '"memo":{"phase":"?",'),
        ('"memo":{', '"memo":{"count:k":[1],'),
        ('"Trine":5', '"Trine":"5"'),
        ('"memo":{', '"memo":{"dollars":1,'),
    ],
)
def test_hidden_data_of_the_wrong_shape_is_damage_that_a_backup_mends(game, cli, sound, damaged):
    game.play("Somalia", "ernaering", "Trine")
    patch({"xl/worksheets/sheet7.xml": (sound, damaged)})
    assert "damaged" in cli("play Mali helse", 3).err
    cli("restore 1")
    assert logged() == ["Somalia"]


TEXT_CELL = '<c r="{column}{row}" t="inlineStr"><is><t>{row}</t></is></c>'


def extra_rows(part, column, number, cell=TEXT_CELL):
    def row(number):
        inside = cell.format(column=column, row=number)
        return f'<row r="{number}" ht="20" customHeight="1"' + (f">{inside}</row>" if inside else "/>")

    rows = "".join(map(row, range(400, 400 + number)))
    end = rows.encode() + b"</sheetData>"
    FILE.write_bytes(
        rewrite(FILE.read_bytes(), lambda name, xml: xml.replace(b"</sheetData>", end) if name == part else xml)
    )


def huge_file():
    with FILE.open("ab") as file:
        file.truncate(2**31)


def huge_part():
    with (
        ZipFile(FILE, "a", ZIP_DEFLATED, compresslevel=1) as package,
        package.open("xl/sharedStrings2.xml", "w") as part,
    ):
        for _ in range(700):
            part.write(b" " * 2**20)


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory is Linux's")
@pytest.mark.parametrize(
    "swell, limit",
    [
        (huge_file, "20 MB"),
        pytest.param(huge_part, "200 MB unpacked", marks=pytest.mark.slow),
        pytest.param(lambda: extra_rows(LOG_PART, "D", 1_000_000), "20000 filled rows", marks=pytest.mark.slow),
        pytest.param(lambda: extra_rows(SETUP_PART, "A", 1_000_000), "20000 filled rows", marks=pytest.mark.slow),
    ],
)
def test_a_limit_is_refused_before_the_costly_work(game, swell, limit, monkeypatch):
    """Loading any of these takes more memory than the cap leaves."""
    import resource

    swell()
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")

    def cap():
        resource.setrlimit(resource.RLIMIT_DATA, (200 * 2**20,) * 2)

    done = subprocess.run([*PROGRAM, "play", "Mali", "helse"], capture_output=True, text=True, preexec_fn=cap)
    assert (done.returncode, f"limit of {limit}" in done.stderr) == (3, True), done.stderr


@pytest.mark.parametrize(
    "before, extra, limit", [("2. Spillere", 39, "60 countries"), ("3. Husregler", 5, "6 players")]
)
@pytest.mark.slow
def test_one_name_too_many(game, cli, before, extra, limit):
    with editing() as book:
        sheet = book["Oppsett"]
        sheet.merged_cells.ranges.clear()
        row = find(sheet, before)
        sheet.insert_rows(row, extra)
        for number in range(extra):
            sheet.cell(row + number, 1, f"Navn {number}")
    refused(cli, f"limit of {limit}")


@pytest.mark.slow
def test_the_last_entry_that_fits_and_one_too_many(game, cli):
    extra_rows(LOG_PART, "D", 1999)
    assert cli("play Mali helse --json").data["entry"] == 2000
    assert "limit of 2000" in cli("play Mali helse", 3).err
    with editing() as book:
        type_row(book, 2, country="Mali")
    refused(cli, "limit of 2000 entries")


@pytest.mark.slow
def test_an_entry_in_row_1_047_000_counts_and_is_moved_up(game):
    with editing() as book:
        for sheet in Bistand.SHEETS:
            book[sheet]["B1048000"].font = Font(bold=True)
        type_row(book, 1_047_000, country="Nepal", category="Helse")
    assert game.play("Mali", "helse").entry.nr == 2
    assert [values(FILE)["Logg"][cell].value for cell in ("D2", "D3", "D1047000")] == ["Nepal", "Mali", None]


@pytest.mark.parametrize(("part", "cell"), [(LOG_PART, ""), (SETUP_PART, '<c r="{column}{row}" s="1"/>')])
@pytest.mark.slow
def test_a_long_run_of_empty_rows_is_dropped(game, cli, part, cell):
    extra_rows(part, "B", 300_000, cell)
    patch({part: ("</sheetData>", '<row><c/><c t="inlineStr"><is><t>sist</t></is></c></row></sheetData>')})
    saved, title = FILE.read_bytes(), "Logg" if part == LOG_PART else "Oppsett"
    assert CellReader(saved, "test").cells(title, range(2, 3))[300_400] == {2: "sist"}
    cli("play Mali helse")
    assert (logged(), kept_backups(), FILE.stat().st_size < len(saved) / 2) == (["Mali"], [saved], True)


@pytest.mark.parametrize(("notes", "limit"), [(4001, 4000), (200_000, 20_000)])
@pytest.mark.slow
def test_too_many_rows_with_only_a_note_are_refused_by_name(game, cli, notes, limit):
    extra_rows(LOG_PART, "H", notes)
    assert f"limit of {limit} filled rows in Logg" in " ".join(cli("show", 3).err.split())
