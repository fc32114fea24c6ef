"""`export`, and the same tables as DataFrames."""

import csv
import json
import re
import shutil
import subprocess
from pathlib import Path
from random import Random

import pytest
from openpyxl import load_workbook

from bistand_sheet import Game, NotUnderstood, to_frame
from tests.conftest import need
from tests.unwritten import Unwritten

ODD_NAMES = ["=1+1", "+Mali", "-2", "@Peru", "'=2", "Nepal;=3+3", 'Haiti,"=4', "007", "NA", "Áŋŋel #1 *x*"]


def lines(path):
    return Path(path).read_text("utf-8-sig").splitlines()


@pytest.mark.unwritten
def test_the_log_keeps_whole_and_negative_numbers(cli, game):
    game.play("Brasil", "infrastruktur", "Trine")
    game.award("Trine", -2)
    game.loan("Petter", 4000)
    game.undo()
    game.out("Petter", "=HYPERLINK(A1)")
    assert cli("export --out logg.csv --json").data == {"out": "logg.csv", "what": "log", "rows": 4}
    assert Path("logg.csv").read_bytes().startswith(b"\xef\xbb\xbfentry,")
    assert lines("logg.csv") == [
        "entry,action,player,country,category,value,before,after,certificates,undone,note,problem",
        "1,Bistand,Trine,Brasil,infrastruktur,,9,8,3,False,,",
        "2,Tildel,Trine,,,-2,,,-2,False,,",
        "3,Lån,Petter,,,4000,,,0,True,,",
        "4,Ute,Petter,,,,,,0,False,'=HYPERLINK(A1),",
    ]


@pytest.mark.unwritten
def test_the_index_in_both_dialects(cli, game):
    cli("export --what index --out comma.csv")
    cli("export --what index --out norsk.csv --semicolons")
    assert {"Somalia,12,7,6,10,8.75,Petter", "India,2,2,2,2,2,"} < set(lines("comma.csv"))
    assert {"Somalia;12;7;6;10;8,75;Petter", "India;2;2;2;2;2;"} < set(lines("norsk.csv"))


def test_the_score_as_json_counts_what_waits_and_writes_no_workbook(cli, game):
    before = game.path.read_bytes()
    Unwritten(game.path).play("Somalia", "ernaering", "Trine")
    cli("export --what score --out score.JSON")
    first, second = json.loads(Path("score.JSON").read_text("utf-8"))
    assert (first["player"], first["place"], first["city"], second["place"]) == ("Trine", 1, None, 2)
    assert repr(first["points"]) == "5"
    assert game.path.read_bytes() == before


@pytest.mark.slow
@pytest.mark.unwritten
def test_a_typed_row_with_a_problem_is_exported_and_pointed_out(cli, game):
    book = load_workbook(game.path)
    columns = {cell.value: cell.column for cell in book["Logg"][1]}
    book["Logg"].cell(2, columns["Land"], "@Narnia")
    book.save(game.path)
    assert "counts for nothing" in cli("export --out logg.csv").err
    (row,) = csv.DictReader(lines("logg.csv"))
    assert row["country"] == "'@Narnia" and "Narnia" in row["problem"]


@pytest.mark.parametrize("option", ["", "--semicolons"])
def test_the_exported_index_imports_to_the_same(cli, option):
    old = Game.create(countries={name: {"helse": at} for at, name in enumerate(ODD_NAMES)}, blank=True).state()
    cli(f"export --what index --out land.csv {option}")
    cli("new --from land.csv --blank -f ny.xlsx")
    assert Game.open("ny.xlsx").state().start_ratings == old.start_ratings


@pytest.mark.slow
def test_libreoffice_finds_no_formula(cli):
    soffice = need(shutil.which("soffice"), "LibreOffice")
    Game.create(countries=ODD_NAMES)
    cli("export --what index --out land.csv")
    with Path("land.csv").open("a") as file:
        file.write("=5+5\n")  # so that we know that it does look for formulas
    profile = f"-env:UserInstallation={Path('profile').resolve().as_uri()}"
    subprocess.run([soffice, profile, "--headless", "--convert-to", "xlsx", "land.csv"], check=True, timeout=180)
    cells = [cell for row in load_workbook("land.xlsx").active for cell in row]
    assert [cell.value for cell in cells if cell.data_type == "f"] == ["=5+5"]


@pytest.mark.parametrize("flags", ["", "--semicolons"])
def test_the_guard_holds_for_either_separator_and_comes_off(cli, flags):
    dice = Random(flags)
    signs = "=+-@',;\""
    names = [f"{''.join(dice.choices(signs, k=3))}a{n}{''.join(dice.choices(signs, k=4))}z" for n in range(60)]
    Game.create(countries=names, seed=1)
    cli(f"export --what index --out land.csv {flags}")
    cells = re.split("[,;\n]", Path("land.csv").read_text("utf-8-sig"))
    assert [cell for cell in cells if re.match(r'"*[-=+@]', cell)] == []
    assert list(cli("new --from land.csv -f ny.xlsx --json").data["countries"]) == names


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        ("--out behovsindeks.xlsx", 2, "end in .csv or .json"),
        ("--out kopi.csv", 3, "is a workbook"),
        ("--out logg.json --semicolons", 2, "is for a CSV"),
        ("--out logg.csv --what loans", 2, "log, index or score"),
        ("--out nowhere/logg.csv", 3, "no such file or folder"),
        ("", 2, "--out"),
    ],
)
def test_refusals_change_nothing(cli, game, folder, options, status, words):
    shutil.copy(game.path, "kopi.csv")
    before = {path: path.read_bytes() for path in folder.glob("*.*") if path.is_file()}
    assert words in cli(f"export {options}", status).err
    assert {path: path.read_bytes() for path in folder.glob("*.*") if path.is_file()} == before


def test_frames_have_names_as_typed_and_keep_their_columns_when_empty():
    state = Game.create(countries={"=Mali": {"helse": 3}, "Peru": {}}, blank=True).state()
    index = to_frame(state, "index")
    assert index["country"].tolist() == ["=Mali", "Peru"]
    assert (index["helse"].dtype, index["helse"].sum(), index["average"].count()) == ("Int64", 3, 0)
    assert (to_frame(state, "log").shape, to_frame(state, "score").shape) == ((0, 12), (0, 9))
    with pytest.raises(NotUnderstood):
        to_frame(state, "loans")
