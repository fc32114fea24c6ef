"""`new --from`: an index as people keep it."""

import csv
import io
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from contextlib import redirect_stderr, redirect_stdout
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook, load_workbook

from bistand_sheet import FileTrouble, Game, NotUnderstood
from tests.conftest import CATEGORIES, PROGRAM, ROOT, known_ratings, need
from tests.internals import run_command
from tests.unwritten import Unwritten

IMPORTS = ROOT / "tests" / "imports"
FOUR = {"Somalia": [12, 7, 6, 10], "Brasil": [7, 4, 9, 6], "Sør-Sudan": [2, 3, 2, 11], "Côte d’Ivoire": [8, 8, 5, 3]}
HEAD = "Land,Ernæring,Helse,Infrastruktur,Utdanning\n"
NOTED = HEAD.strip() + ",Notat\n"
MALI, PERU = "Mali,1,2,3,4\n", "Sør Peru,5,6,7,8\n"
TWO = {"Mali": [1, 2, 3, 4], "Sør Peru": [5, 6, 7, 8]}
TABLE = [HEAD.strip().split(","), *([name, *ratings] for name, ratings in TWO.items())]
EMPTY = [None] * 4
KNOWN = {name: list(ratings.values()) for name, ratings in known_ratings().items()}


def read(path):
    """The ratings that `new --from` starts with, and its notices."""
    with TemporaryDirectory() as folder, redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        status = run_command(["new", "--from", str(path), "--blank", "--json", "-f", f"{folder}/ny.xlsx"])
    answer = json.loads(out.getvalue())
    if status:
        raise {2: NotUnderstood, 3: FileTrouble}[status](answer["error"])
    return {name: [ratings[key] for key in CATEGORIES] for name, ratings in answer["countries"].items()}, err.getvalue()


def text(contents, encoding="utf-8"):
    Path("land.csv").write_bytes(contents.encode(encoding))
    return read("land.csv")


def workbook(hidden=(), cells=None, **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        sheet.sheet_state = "hidden" if title in hidden else "visible"
        for row in rows:
            sheet.append(row)
    for address, value in (cells or {}).items():
        sheet[address] = value
    book.save("land.xlsx")
    return "land.xlsx"


def ods(manifest="", **sheets):
    """A row is a list of texts, or its own XML."""

    def row(cells):
        xml = (f'<table:table-cell office:value-type="string"><text:p>{c}</text:p></table:table-cell>' for c in cells)
        return cells if isinstance(cells, str) else f"<table:table-row>{''.join(xml)}</table:table-row>"

    tables = (f'<table:table table:name="{name}">{"".join(map(row, sheets[name]))}</table:table>' for name in sheets)
    with zipfile.ZipFile("land.ods", "w") as package:
        package.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        package.writestr("META-INF/manifest.xml", f"<manifest:manifest>{manifest}</manifest:manifest>")
        package.writestr("content.xml", f"<office:spreadsheet>{''.join(tables)}</office:spreadsheet>")
    return "land.ods"


def converted(path, kind):
    soffice = need(shutil.which("soffice"), "LibreOffice")
    profile = f"-env:UserInstallation={Path('profile').resolve().as_uri()}"
    subprocess.run([soffice, profile, "--headless", "--convert-to", kind, path], check=True, timeout=180)
    return f"{Path(path).stem}.{kind}"


@pytest.mark.parametrize("name", ["clean.csv", "norwegian-excel.csv", "english-unicode.txt", "home-made.xlsx"])
def test_the_samples_give_one_index(name):
    assert read(IMPORTS / name)[0] == FOUR


def test_new_says_what_it_read_and_left(cli):
    reply = cli(["new", "--from", str(IMPORTS / "home-made.xlsx"), "--json"])
    assert reply.data["countries"]["Sør-Sudan"]["utdanning"] == 11
    for words in ("4 countries", "sheet 'Ark2'", "row 11 ('Lån')", "column G ('Snitt')", "sheet 'Les meg'"):
        assert words in reply.err


def test_a_list_of_names_is_rolled(cli):
    countries = cli(["new", "--from", str(IMPORTS / "names-only.txt"), "--json"]).data["countries"]
    assert list(countries) == list(FOUR)
    assert all(2 <= ratings["helse"] <= 12 for ratings in countries.values())


def test_a_refusal_makes_no_game(cli, folder):
    reply = cli(["new", "--from", str(IMPORTS / "bad-cell.csv")], status=2)
    assert "row 3, column C (Helse): 'fire'" in reply.err
    assert not list(folder.iterdir())


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["xls", "ods"])
def test_other_workbook_formats(kind):
    index, notices = read(converted(IMPORTS / "home-made.xlsx", kind))
    assert index == FOUR
    assert "row 11 ('Lån')" in notices and "column G ('Snitt')" in notices


@pytest.mark.parametrize(
    "contents",
    [
        "sep=;\n" + (HEAD + MALI + PERU).replace(",", ";"),
        (HEAD + MALI + PERU).replace("\n", "\r"),
        (HEAD + MALI + PERU).replace(",", "   "),
        "```\n" + (HEAD + "---,---,---,---,---\n" + MALI + PERU).replace(",", " | ") + "```\n",
        HEAD + MALI + "\n\n" + PERU + "\nLån\nPetter,4000\nTrine,12\n",
        HEAD + MALI + HEAD + PERU + "Sum,6,8,10,12\nKilde: terningene\n",
        "Nr,,Ern.,Helse (2d6),Infra,Behov utdanning,Notat\n1,Mali,1,2,3,4,fint\n2,Sør Peru,5,6,7,8,\n3,,,,,,\n",
        'Land,E,H,I,U\nMali,1.0,"2,00",+3,04\n' + PERU,
        "Land,Ernährung,Gesundheit,Infrastruktur,Bildung\n" + MALI + PERU,
        "Region,Land,Behov,,,\n,,Ernæring,Helse,Infrastruktur,Utdanning\nAfrika," + MALI + "Amerika," + PERU,
        ",Ernæring,Helse,Infrastruktur,Utdanning\nLand,,,,\n" + MALI + PERU,
        NOTED + 'Mali,1,2,3,4,"to\nlinjer"\nSør Peru,5,6,7,8,\n',
        NOTED + 'Mali,1,2,3,4,"tørke" i sør\nSør Peru,5,6,7,8,"flom\n',
        ",Mali,Sør Peru\nHelse,2,6\nErnæring,1,5\nInfrastruktur,3,7\nUtdanning,4,8\n",
    ],
)
def test_ways_to_keep_a_table(contents):
    assert text(contents)[0] == TWO


@pytest.mark.parametrize(
    ("contents", "names"),
    [
        ("007\nNA\n=1+1\n1e3\nTrue\n", ["007", "NA", "=1+1", "1e3", "True"]),
        ("Land\nMali\n\nKongo, DR\n", ["Mali", "Kongo, DR"]),
        ("1. Mali\n2) Peru,\n- Nepal\n", ["Mali", "Peru", "Nepal"]),
        ("Mali, Peru, Sri Lanka", ["Mali", "Peru", "Sri Lanka"]),
        ("Country or Area\nMali\nPeru\n", ["Mali", "Peru"]),
        ("sep=;\nMali\nPeru\n", ["Mali", "Peru"]),
        ("Tabell 1\nMali\nPeru\n", ["Mali", "Peru"]),
        ("Country,HDI,,Years,\nMali,0.4,,7.1,\nPeru,0.7,h,14.8,e\nTogo,0.5,i,13.1,u\n", ["Mali", "Peru", "Togo"]),
        ("Country,HDI\nMali,0.4\n\nNotes\na. The figure is that of the last year with a count.\n", ["Mali"]),
        ("Våre valg\nLand,Hovedstad\nMali,Bamako\nPeru,Lima\n", ["Mali", "Peru"]),
    ],
)
def test_ways_to_keep_a_list(contents, names):
    assert text(contents)[0] == dict.fromkeys(names, EMPTY)


@pytest.mark.parametrize("names", ["Ærø", "Sør-Sudan", "Øst-Timor\r\nSão Tomé", "Perú\r\nGuinea–Bissau", "Åland"])
def test_short_windows_files(names):
    assert list(text(names, "cp1252")[0]) == names.split("\r\n")


@pytest.mark.parametrize(
    ("contents", "columns"),
    [
        ("Entity,Code,Year\nMali,MLI,2022\n", "column B ('Code') and column C ('Year')"),
        ("Country,HDI,HDI rank\nMali,0.4,12\n", "column B ('HDI') and column C ('HDI rank')"),
        ("Land,Hlese\nMali,7\n", "column B ('Hlese')"),
    ],
)
def test_a_column_that_is_no_category_is_reported(contents, columns):
    index, notices = text(contents)
    assert index == {"Mali": EMPTY} and f"Not read: {columns}." in notices


def test_a_workbook_is_read_as_it_looks():
    cells = {"A3": "Sør_x000D_\nPeru"}
    with zipfile.ZipFile(workbook(Ark=TABLE, cells=cells)) as source, zipfile.ZipFile("styled.xlsx", "w") as styled:
        for part in source.namelist():  # a style that openpyxl cannot load, and every digit of the number
            xml = source.read(part).replace(b"</fills>", b"<fill><patternFill><extLst/></patternFill></fill></fills>")
            styled.writestr(part, re.sub(rb'(r="C2"[^>]*><v>)[^<]*', rb"\g<1>2.000000000000001", xml))
    with pytest.raises(TypeError):
        load_workbook("styled.xlsx")
    assert read("styled.xlsx")[0] == TWO


def test_empty_ratings_are_named():
    index, notices = text("Land,Ernæring,Helse,Utdanning\nMali,0,-,4\nPeru\nNepal,1,2,3\n")
    assert index == {"Mali": [0, None, None, 4], "Peru": EMPTY, "Nepal": [1, 2, None, 3]}
    assert "Infrastruktur, Mali (Helse) and Peru" in notices


@pytest.mark.parametrize(
    ("contents", "words"),
    [
        (HEAD + MALI + "MALI,5,6,7,8\n", r"row 3, column A: MALI is also in row 2"),
        (HEAD + "Mali,1,100,3,4\n", r"row 2, column C \(Helse\): '100'"),
        (HEAD + "Mali,-1,2,3,4\n", r"row 2, column B \(Ernæring\): '-1'"),
        (HEAD + "Mali,1,2,3,4.5\n", r"row 2, column E \(Utdanning\): '4.5'"),
        (HEAD + "Mali,1.000,2,3,4\n", r"'1.000' is not a rating"),
        (HEAD + MALI + "\nPeru,5,seks,7,8\n", r"row 4, column C \(Helse\): 'seks'"),
        (HEAD + MALI + ",5,6,7,8\n", r"row 3, column A: These ratings have no country"),
        (HEAD + MALI + "Pe\x00ru,5,6,7,8\n" + PERU, r"row 3, column A: .*U\+0000"),
        (HEAD + "x" * 41 + ",1,2,3,4\n", r"row 2, column A: .*limit is 40"),
        (
            HEAD + "".join(f"Land nr {n},1,2,3,4\n" for n in range(61)),
            r"row 62, column A: .*60 countries. Hidden and filtered rows count",
        ),
        (HEAD + "Mali,1,0,2,0,3,0,4,0\n", r"row 2: The line has 9 cells"),
        (HEAD + "Mali,1,3,4\n", r"row 2: The line has 4 cells"),
        (HEAD + MALI + "\nLand,Helse,Ernæring,Infrastruktur,Utdanning\n" + PERU, r"row 4: A second table"),
        (NOTED + 'Mali,1,2,3,4,\nPeru,1,2,3,4,"tørke\nTogo,5,6,7,8,\n', r"row 3: A quotation mark"),
        (NOTED + 'Mali,1,2,3,4,"\nPeru,5,6,7,8,"\n', r"row 2: A quotation mark"),
        ('Mali\n"Peru\nTogo\n', r"row 2: A quotation mark"),
        ("".join(f'"{line.strip()}"\n' for line in (HEAD, MALI, PERU)), r"Each line is one cell"),
        ("Land,Helse,Health\nMali,1,2\n", r"column B and column C are headed Helse"),
        ("A,B,Helse,Utdanning\nNarnia,Afrika,1,2\n", r"which column has the countries"),
        ("Helse,Utdanning,Snitt\n1,2,1.5\n", r"which column has the countries"),
        (MALI + PERU, r"row 1, column B: No header"),
        ("Mali 1 2 3 4\nPeru 5 6 7 8\n", r"line 1: Each line is one cell"),
        (",Mali,Peru\nHelse,2,seks\nErnæring,1,5\n", r"row 2, column C \(Helse\): 'seks'"),
        (HEAD, r"has no countries"),
        ("", r"has no countries"),
    ],
)
def test_what_is_wrong_or_ambiguous_is_refused(contents, words):
    with pytest.raises(NotUnderstood, match=words):
        text(contents)


@pytest.mark.parametrize("value", ["#REF!", True, date(2024, 1, 7), 6.5])
def test_a_cell_of_another_type_is_no_rating(value):
    with pytest.raises(NotUnderstood, match=r"sheet 'Ark', row 3, column C \(Helse\)"):
        read(workbook(Ark=TABLE, cells={"C3": value}))


def test_two_different_sheets_are_refused_until_one_is_hidden():
    with pytest.raises(NotUnderstood, match="'Mandag' and 'Tirsdag'"):
        read(workbook(Mandag=TABLE[:2], Tirsdag=TABLE))
    assert read(workbook(Mandag=TABLE[:2], Tirsdag=TABLE, hidden=["Mandag"]))[0] == TWO


def test_a_far_away_cell_makes_no_grid():
    index, notices = read(workbook(Ark=TABLE, cells={"XFD1048576": "x"}))
    assert index == TWO and "row 1048576" in notices


@pytest.mark.skipif(sys.platform != "linux", reason="needs a system that enforces a cap on memory")
@pytest.mark.parametrize("columns", [89, 1000])
@pytest.mark.slow
def test_a_far_away_cell_in_an_ods_is_refused_when_memory_is_short(columns):
    import resource

    gap = '<table:table-row table:number-rows-repeated="1048572"><table:table-cell/></table:table-row>'
    done = subprocess.run(
        [*PROGRAM, "new", "--from", ods(Ark=[*TABLE, gap, [""] * columns + ["x"]])],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31)),
        capture_output=True,
        timeout=300,
    )
    assert done.returncode == 3 and b"very far from the rest" in done.stderr


def test_files_that_cannot_be_used():
    Path("cut.xlsx").write_bytes((IMPORTS / "home-made.xlsx").read_bytes()[:3000])
    Path("page.xls").write_text("<html><table><tr><td>Mali</td></tr></table></html>")
    Path("picture.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    Path("long.csv").write_text(MALI * 100_000)
    Path("large.xlsx").touch()
    os.truncate("large.xlsx", 21 * 2**20)
    with zipfile.ZipFile("packed.ods", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as package:
        for number in range(201):
            package.writestr(str(number), bytes(2**20))
    causes = {
        "missing.csv": "no file",
        ".": "not a file",
        "cut.xlsx": "damaged",
        "page.xls": "neither plain text",
        "picture.png": "neither plain text",
        "long.csv": "1 MB",
        "large.xlsx": "20 MB",
        "packed.ods": "200 MB",
    }
    for name, cause in causes.items():
        with pytest.raises(FileTrouble, match=cause):
            read(name)


def test_an_encrypted_workbook():
    encrypted = "<manifest:file-entry><manifest:encryption-data></manifest:encryption-data></manifest:file-entry>"
    with pytest.raises(FileTrouble, match="password"):
        read(ods(encrypted))


def test_our_own_workbook_gives_its_start_ratings_and_says_what_it_left(game):
    game.play("Somalia", "ernaering", "Petter")
    index, notices = read(game.path)
    assert index == KNOWN and "not its house rules" in notices


@pytest.mark.slow
def test_our_own_workbook_as_libreoffice_saves_it(game):
    game.play("Somalia", "ernaering", "Petter")
    assert read(converted(game.path, "ods"))[0] == KNOWN


def test_our_own_workbook_as_an_ods():
    setup = [["1. Land"], *TABLE, ["2. Spillere"], ["Petter", "Mali"]]
    index, notices = read(ods(Behovsindeks=[TABLE[0], ["Mali", 0, 0, 0, 0]], Oppsett=setup, Spilldata=[["format"]]))
    assert index == TWO and "not its house rules" in notices


def test_an_ods_gives_the_ratings_that_its_lucky_number_rolled():
    header = [*TABLE[0], "Kontroll", "Ern.", "Helse", "Infra.", "Utd.", "Snitt"]
    setup = [["Lykketall", 7], ["1. Land"], header, ["Mali", 1, "", "", "", "", 1, 2, 3, 4, 2.5], ["2. Spillere"]]
    assert read(ods(Oppsett=setup, Spilldata=[["format"]]))[0] == {"Mali": [1, 2, 3, 4]}


def test_start_ratings_that_wait_in_the_journal_count():
    Game.create("gammel.xlsx", countries=["Mali"], blank=True)
    Unwritten("gammel.xlsx").adjust("Mali", "helse", 9)
    assert read("gammel.xlsx")[0] == {"Mali": [None, 9, None, None]}


def test_the_other_game_is_refused_by_name(cli):
    cli("fbi new --player Alf --player Ronny")
    assert "FBI" in cli("new --from fbi.xlsx", status=3).err


@settings(max_examples=150 if os.environ.get("CI") else 15)
@given(
    index=st.dictionaries(
        st.sampled_from([*FOUR, "007", "NA", "=1+1", "Kongo, DR", 'Mali "nord"', "Øst;Timor", "São Tomé"]),
        st.lists(st.integers(0, 99), min_size=4, max_size=4),
        min_size=1,
    ),
    order=st.permutations(range(5)),
    header=st.sampled_from([HEAD.strip(), HEAD.strip().upper(), "Country,Nutrition,Health,Infrastructure,Education"]),
    separator=st.sampled_from(",;\t|"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    down=st.integers(0, 3),
    right=st.integers(0, 3),
    turned=st.booleans(),
)
def test_any_layout_gives_the_index_back(index, order, header, separator, encoding, down, right, turned):
    rows = [header.split(","), *([name, *ratings] for name, ratings in index.items())]
    rows = [[row[at] for at in order] for row in rows]
    rows = list(zip(*rows, strict=True)) if turned else rows
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([[]] * down + [[""] * right + list(row) for row in rows])
    assert text(file.getvalue(), encoding)[0] == index
