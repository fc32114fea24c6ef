"""A roll follows from the lucky number, the country's name in small letters, and the category."""

import shutil
from collections import Counter
from itertools import combinations, pairwise

import pytest

from bistand_sheet import Game
from bistand_sheet.rules.setup import CATEGORIES, DEFAULT_COUNTRIES
from bistand_sheet.storage.contents import Contents
from bistand_sheet.workbook.dice import HIGHEST, rolls
from tests.programs import each_program, uncomputed
from tests.sheets import FILE, TEMPLATE, editing, find, type_row, values

NUMBERS = range(10_000)
CHANCE = {total: (6 - abs(total - 7)) / 36 for total in range(2, 13)}
LONG = "Den demokratiske republikken Kongo, del "[:39]
ODD_NAMES = [
    *("Sør-Sudan", "ØST-TIMOR", "Åland", "Sæbø", "Saebø", "Côte d’Ivoire", "SÃO TOMÉ", "Sápmi Áŋŋel", "Việt Nam"),
    *("Россия", "ПОЛЬША", "Ελλάδα", "ΚΥΠΡΟΣ", "الصومال", "中国", "ኢትዮጵያ", "İstanbul", "Straße", "Mali 🌍"),
    *("M*", "M?", "~", 'A"b', "=1+1", "007", "a", f"{LONG}1", f"{LONG}2"),
]


def column(country, category="helse"):
    return [rolls(number, country)[category] for number in NUMBERS]


def misfit(seen, chances):
    """Chi-squared."""
    counts, total = Counter(seen), len(seen)
    assert set(counts) <= set(chances)
    return sum((counts[value] - total * chance) ** 2 / (total * chance) for value, chance in chances.items())


def assert_unrelated(one, other):
    chances = {(a, b): CHANCE[a] * CHANCE[b] for a in CHANCE for b in CHANCE}
    assert misfit(list(zip(one, other, strict=True)), chances) < 187  # p = 0.0001, with 120 degrees of freedom


@pytest.mark.parametrize("country", ["Somalia", "Mali", "Sør-Sudan", "a"])
def test_ten_thousand_numbers_give_the_distribution_of_two_dice(country):
    for category in CATEGORIES:
        assert misfit(column(country, category), CHANCE) < 35.6  # p = 0.0001


@pytest.mark.parametrize(
    "names",
    [
        ("Mali", "Malawi"),
        ("Mali", "Lima"),
        ("Iran", "Irak"),
        ("Niger", "Nigeria"),
        ("Land 1", "Land 2"),
        ("Sør", "Sår"),
        ("Россия", "Польша"),
        (f"{LONG}1", f"{LONG}2"),
    ],
)
def test_like_names_are_unrelated(names):
    assert_unrelated(*map(column, names))


def test_categories_and_neighbouring_numbers_are_unrelated():
    columns = [column("Mali", category) for category in CATEGORIES]
    for pair in combinations(columns, 2):
        assert_unrelated(*pair)
    for each in columns:
        assert_unrelated(*zip(*pairwise(each), strict=True))


def test_a_number_gives_the_same_world_in_every_release():
    assert list(rolls(27, "Somalia").values()) == [8, 4, 4, 10]
    assert rolls(27, "SØR-SUDAN") == rolls(27, "Sør-Sudan")


@each_program
@pytest.mark.slow
def test_the_formulas_roll_the_same_for_any_name(program):
    names = {f"country.{slot}.name": name for slot, name in enumerate([*ODD_NAMES, *DEFAULT_COUNTRIES], 1)}
    paths = [uncomputed(Contents(names | {"dice": number}), f"{number}.xlsx") for number in (0, HIGHEST)]
    for number, computed in zip((0, HIGHEST), program(paths, "out"), strict=True):
        shown = values(computed)["Oppsett"].iter_rows(min_row=5, max_row=4 + len(names), min_col=8, values_only=True)
        assert {name: list(row[:4]) for name, row in zip(names.values(), shown, strict=True)} == {
            name: list(rolls(number, name).values()) for name in names.values()
        }


@pytest.mark.slow
def test_deleting_a_country_on_the_lucky_template_changes_no_other():
    shutil.copy(TEMPLATE, FILE)
    with editing() as book:
        book["Oppsett"]["B2"] = 27
        for row, country in enumerate(DEFAULT_COUNTRIES[-12:], 2):
            type_row(book, row, country=country, category="Helse")
    before = Game.open().state()
    with editing() as book:
        book["Oppsett"].merged_cells.ranges.clear()
        book["Oppsett"].delete_rows(find(book["Oppsett"], "Bangladesh"))
    after = Game.open().sync().state
    assert after.ratings == {name: ratings for name, ratings in before.ratings.items() if name != "Bangladesh"}
    assert [entry.certificates for entry in after.log] == [entry.certificates for entry in before.log]


def test_a_renamed_or_added_country_gets_the_rolls_that_it_has_at_any_other_table(cli):
    others = [name for name in DEFAULT_COUNTRIES if name != "Bolivia"]
    world = Game.create("other.xlsx", countries=["Kenya", "Peru", *reversed(others)], lucky=27).state().ratings
    cli("new --lucky 27")
    assert f"helse {world['Peru']['helse']}" in cli("country Bolivia --rename Peru").out
    cli("country Kenya")
    assert Game.open().state().ratings == world


def test_a_country_keeps_its_ratings_when_renamed_after_an_entry_or_with_a_typed_one():
    game = Game.create(FILE, countries={"Mali": {"helse": 30}, "Nepal": {}}, lucky=27)
    mali, nepal = game.state().start_ratings.values()
    game.country("Mali", rename="Niger")
    game.play("Niger", "helse")
    assert game.country("Nepal", rename="Tibet").state.start_ratings == {"Niger": mali, "Tibet": nepal}


def test_the_number_stays_and_is_shown_while_it_tells_the_ratings(cli):
    assert "Lucky number 27" in cli("new --lucky 27").out
    cli("play Mali helse")
    assert "Lucky number 27" in cli("show").out
    assert (cli("show --json").data["lucky"], values(FILE)["Oppsett"]["B2"].value) == (27, 27)
    with editing() as book:
        book["Oppsett"]["B2"] = 28
    assert "Lucky" not in cli("show").out
