"""A list of countries is read alike, whether it is pasted or comes by `--from`."""

from pathlib import Path
from random import Random
from tempfile import mkdtemp

import pytest

from bistand_sheet import Game, NotUnderstood
from bistand_sheet.world.names import every_name
from tests.board.window import Window, new_board
from tests.conftest import DEFAULT_COUNTRIES, slow_case
from tests.importing.test_importing import EMPTY, read, text, workbook

THREE = ["Mali", "Peru", "Haiti"]


def pasted(contents):
    """The ratings that the board starts with, and what it asks first."""
    window = Window(new_board(Path(mkdtemp(dir="."), "ny.xlsx")))
    reply = window.send("start", countries=contents, dice="real")
    if reply.status != 428:
        raise NotUnderstood(reply.error)
    window.do("start", countries=contents, dice="real")
    return {name: list(ratings.values()) for name, ratings in window.state.ratings.items()}, "\n".join(reply.question)


@pytest.fixture(params=[pasted, text])
def reader(request):
    return request.param


@pytest.mark.parametrize(
    ("contents", "names"),
    [
        ("1.\tMali\n2.\tPeru\n3.\tHaiti\n", THREE),
        ("Land\n1)\tMali\n2)\tPeru\nHaiti\n", THREE),
        ("\uf0b7\tMali\r\n\uf0b7\tPeru\r\n\uf0b7\tHaiti", THREE),
        ("a.\tMali\nb.\tPeru\nc.\tHaiti", THREE),
        ("1;Mali\n2;Peru\n3;Haiti", THREE),
        ("Nr\tLand\n1\tMali\n2\tPeru\n3\tHaiti", THREE),
        ("1.Mali\n2.Peru\n3.Haiti", THREE),
        ("1.\tMali", ["Mali"]),
        ("1.\tMali\n2.\tPeru\n3.\tHaiti\n4.\t\n", THREE),
        ("Mali\nPeru\n- Haiti\n- Togo", [*THREE, "Togo"]),
        ("• Mali\n• Peru\n•\n• Haiti", THREE),
        ("Mali\nPeru\nHaiti\n* fra 2020\n* fra 2021", THREE),
        ("* Mali\n* Peru\n* Haiti", THREE),
        ("Mali\nPeru\nHaiti\n* fra 2020", THREE),
        ("Mali\vPeru\u2028Haiti", THREE),
        ("Mali\tPeru\tHaiti", THREE),
        ("Mali,Peru;Haiti,", THREE),
        ("Mali,\r\nPeru,\r\nHaiti", THREE),
        ("Mali, Peru,\nHaiti", THREE),
        ("Mali, Peru\nHaiti, DR Kongo", [*THREE, "DR Kongo"]),
        ("Mali\nPeru\nHaiti\nTogo, Laos", [*THREE, "Togo", "Laos"]),
        ("Mali\nPeru\nHaiti\nKilde: FN, UNDP", THREE),
        ("Disse landene valgte vi i går, etter en lang diskusjon.\nMali\nPeru\nHaiti", THREE),
        ("Mali\nCongo, Dem. Rep.\nPeru", ["Mali", "Congo, Dem. Rep.", "Peru"]),
        ("Congo, Dem. Rep.\nCongo, Rep.", ["Congo, Dem. Rep.", "Congo, Rep."]),
        ("Mali, Gambia, The, Dominican Republic", ["Mali", "Gambia, The", "Dominican Republic"]),
        ("Mali\nBonaire, Sint Eustatius and Saba", ["Mali", "Bonaire, Sint Eustatius and Saba"]),
        ('Mali\n"Kongo, Kinshasa"', ["Mali", "Kongo, Kinshasa"]),
        ("Mali\u200e\n\u202aPeru\u202c\n\u2066Haiti\u2069", THREE),
        ("Navn\nKari\n\nLand\nMali\nPeru\nHaiti", THREE),
        ("Somalia, South Sudan\nMali\nNepal", ["Somalia", "South Sudan", "Mali", "Nepal"]),
        (
            "Sudan, Sør-Sudan, Kongo, DR Kongo, United States",
            ["Sudan", "Sør-Sudan", "Kongo", "DR Kongo", "United States"],
        ),
        ("Somalia, Fed. Rep., Korea, South", ["Somalia, Fed. Rep.", "Korea, South"]),
        ("Land\nMali, Peru og Haiti\nTrinidad og Tobago", [*THREE, "Trinidad og Tobago"]),
        ("Mali, Peru og Haiti.", THREE),
        ("Narnia, Mordor\nGondor, Nord Rohan", ["Narnia", "Mordor", "Gondor", "Nord Rohan"]),
        ("\nMali, Infrastruktur\nH, ", ["Mali", "Infrastruktur", "H"]),
        ("Mali, Narnia\nPeru, Mordor", ["Mali", "Narnia", "Peru", "Mordor"]),
        ("Elev;Klasse;Valg\nRikke;;Mali\nAlf;5A;Peru\nChad;5A;Haiti", THREE),
        ("Land\nMali;Peru;Haiti", THREE),
        ("Land\nMali, Narnia\nPeru", ["Mali", "Narnia", "Peru"]),
        ("Hvor vil du hjelpe?\nMali\nPeru\nHaiti", THREE),
        ("Land\tMali\tPeru\tHaiti", THREE),
        ("* Narnia\n* Mordor", ["Narnia", "Mordor"]),
        ("Navn;Hvor vil du hjelpe?\nRikke;Mali\nAlf;Peru\nRonny;Haiti", THREE),
        ("Elev;Valg\nRikke;Mali\nAlf;Peru\nRonny;Haiti", THREE),
        ("Navn;Hovedstad\nNarnia;Cair Paravel\nMordor;Barad-dûr", ["Narnia", "Mordor"]),
        ("Mali,Bamako\nPeru,Lima", ["Mali", "Peru"]),
        ("Country or Area,Year,Footnotes\nChad,2022,1\n\nfootnoteSeqID,Footnote\n1,Estimate.", ["Chad"]),
        ("Land,Hovedstad\nMali,Bamako\n\nNarnia,Cair Paravel", ["Mali", "Narnia"]),
        ("Rank\tCountry\n1\t Mali*\n2\t Peru[a]\n3\t Haiti[12][b]", THREE),
    ],
)
@pytest.mark.parametrize("way", ["pasted", slow_case("in a file")])
def test_ways_to_list_names(way, contents, names):
    if way == "pasted":
        assert Window().send("start", countries=contents).question[1].split(" · ") == names
    else:
        assert list(text(contents)[0].items()) == [(name, EMPTY) for name in names]


@pytest.mark.parametrize("names", ["1.\tMali\n2.\tPeru", "\n1. Mali\n2. Peru", "- Mali\n- Peru"])
def test_a_line_above_a_numbered_list_is_its_title(reader, names):
    countries, notices = reader(f"Våre valg\n{names}")
    assert list(countries) == ["Mali", "Peru"] and "1 ('Våre valg')" in notices


@pytest.mark.parametrize("last", [DEFAULT_COUNTRIES, [f"Eventyrland {number}" for number in range(12)]])
def test_a_line_can_be_added_under_a_long_list(reader, last):
    assert list(reader(", ".join(last) + "\nKenya")[0]) == [*last, "Kenya"]


def test_any_real_countries_are_told_apart_on_any_lines():
    dice = Random(1)
    for _ in range(10):
        names = [dice.choice(each) for each in dice.sample(list(every_name().values()), 22)]
        names = [name for name in names if len(name) <= 40]
        contents = "".join(name + dice.choice([", ", ", ", ";", "\n"]) for name in names)
        assert Window().send("start", countries=contents).question[1].split(" · ") == names


def test_cells_from_a_spreadsheet_bring_their_ratings(reader):
    contents = "Land\tErnæring\tHelse\tInfrastruktur\tUtdanning\r\nMali\t1.2E+01\t7\t0,00E+00\t\r\n"
    countries, notices = reader(contents)
    assert countries == {"Mali": [12, 7, 0, None]} and "no number: Utdanning." in notices


@pytest.mark.parametrize(
    ("header", "left"),
    [("Navn;Land;Helse", "A ('Navn')"), ("Entity;Country;Helse", "A ('Entity')"), ("Helse før;Land;Helse", "A")],
)
def test_the_plainer_header_wins(reader, header, left):
    countries, notices = reader(f"{header}\nKari;Mali;4\n")
    assert countries == {"Mali": [None, 4, None, None]} and f"Not read: column {left}" in notices


def test_a_sheet_headed_land_beats_one_headed_navn():
    assert read(workbook(Spillere=[["Navn"], ["Kari"]], Ark=[["Land"], ["Mali"]]))[0] == {"Mali": EMPTY}


@pytest.mark.parametrize(
    ("contents", "words"),
    [
        ("Land;Navn;Country\nMali;Kari;Peru", "column A and column C are headed Land"),
        ("Navn;Name\nMali;Peru", "column A and column B are headed Navn"),
        ("Mali Peru Haiti Togo Laos Nepal Sudan India", "commas between them, or each on its own line"),
        ("Mali Peru Haiti " * 20, "commas between them, or each on its own line"),
        ("Somalia, Mali, Somalia", "Somalia is there twice"),
        ("Brasil\nMali\nBrazil", "Brazil is also in line 1"),
        ("Mali, 1, 2, 3, 4", "No header says what '1' is"),
        ("Land,Helse\nMali,1.25E+01", "is not a rating"),
        ("Land,Helse\nMali,1E+999", "is not a rating"),
        ("Land,Helse\n#N/A,3", "is damaged"),
        ("Rank\tCountry\tHDI", "has no countries"),
        (" , ", "has no countries"),
        ("", "has no countries|at least one country"),
    ],
)
def test_what_is_refused(reader, contents, words):
    with pytest.raises(NotUnderstood, match=words):
        reader(contents)


def test_a_refusal_names_the_line_that_was_typed():
    with pytest.raises(NotUnderstood, match=r"The list, line 3: mali is also in line 1\."):
        pasted("Peru, Mali\n\nTogo, mali")


def test_the_names_of_the_last_game_stand_as_they_are():
    names = ["Kongo, Kinshasa", "Sum", "Mali: nord", "#N/A", "- Peru"]
    Game.create(countries=names)
    question = Window().send("start", countries="\n".join([*names, "Togo, Laos"])).question
    assert question[1] == " · ".join([*names, "Togo", "Laos"]) and "Not read" not in " ".join(question)


@pytest.mark.parametrize("flags", ["", "--semicolons"])
def test_our_own_export_gives_any_name_back(cli, flags):
    names = ["#N/A", "Sum", "=1+1", "Kongo, Kinshasa", "Land"]
    ratings = Game.create(countries=names, seed=1).state().ratings
    cli(f"export --what index --out indeks.csv {flags}")
    assert read(Path("indeks.csv"))[0] == {name: list(ratings[name].values()) for name in names}
