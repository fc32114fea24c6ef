import re
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bistand_sheet import Game
from tests import pdfs
from tests.conftest import DEFAULT_COUNTRIES
from tests.internals import money, prices

PDF = "behovsindeks-utskrift.pdf"
BEFORE_THE_END = ["setup", "map", "index", "quick", "cards"]
PARTS = ["result", *BEFORE_THE_END, "ledger", "money", "teacher", "account"]
OURS = "De andre landene er vårt forslag"
FOOTNOTE = "* Dette er vårt forslag."


@pytest.fixture
def printed(cli):
    """Print some parts, and give each page's text."""
    return lambda parts="": pdfs.pages(cli(f"print {parts} --json").data["file"])


def titles(pages):
    return [page.split()[0] for page in pages]


def squeezed(text):
    """A long name may be broken anywhere."""
    return text.replace(" ", "")


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.unwritten
def test_with_no_game_it_prints_blanks_and_starts_none(cli, folder):
    assert "blanks" in cli("print").out
    assert [path.name for path in folder.iterdir()] == [PDF]
    pages = pdfs.pages(PDF)
    assert " ".join(titles(pages)) == "Oppsett Kart Navnelapper Behovsindeks Hurtigindeks Satsingskort Satsingskort"
    setup, _, _, index, _, cards, _ = pages
    assert "88 kast" in setup
    assert " ".join(DEFAULT_COUNTRIES) in index  # with no number between them
    assert all(OURS in page for page in (setup, index, cards))
    assert pdfs.misplaced(PDF) == []


def test_it_changes_nothing_but_the_pdf(cli, game, folder):
    before = files(folder)
    assert cli("print --json").data == {"file": PDF, "parts": BEFORE_THE_END}
    Path(PDF).unlink()
    assert files(folder) == before


def test_the_pdf_goes_beside_a_named_workbook(cli, folder):
    (folder / "class").mkdir()
    Game.create("class/table2.xlsx", blank=True)
    assert "table2-utskrift.pdf" in cli("print quick -f class/table2.xlsx").out
    assert titles(pdfs.pages("class/table2-utskrift.pdf")) == ["Hurtigindeks"]


def test_every_page_names_its_workbook_unless_that_is_the_usual_one(printed, game):
    game.finish()
    shutil.copy(game.path, "bord2.xlsx")
    assert all("bord2.xlsx" in page for page in printed("setup cards result money -f bord2.xlsx"))
    assert ".xlsx" not in printed("quick")[0]


def test_parts_match_by_their_start_and_come_once_in_the_packs_order(cli):
    assert cli("print Q ind hurtig --out table.PDF --json").data == {"file": "table.PDF", "parts": ["index", "quick"]}
    assert titles(pdfs.pages("table.PDF")) == ["Behovsindeks", "Hurtigindeks"]


@pytest.mark.unwritten
def test_setup_lists_the_players_and_what_is_needed(printed, game):
    game.player("Trine", city="New York")
    game.set_rules({"certificates": 80, "start_cash": 31_000})
    [page] = printed("setup")
    assert "Petter Somalia Trine Brasil New York" in page
    assert "Gi banken 80 Noradsertifikater husregel" in page
    assert "160 bistandskort 80 Noradsertifikater" in page
    assert "31 000 dollar til hver husregel" in page
    assert "kast i alt" not in page


def test_the_index_is_as_it_stands_and_the_cards_as_it_began(printed):
    ratings = {"ernaering": 4, "helse": 0, "infrastruktur": 1, "utdanning": 2}
    countries = {"Somalia": ratings, "Sudan": {"helse": 2}}
    Game.create(players={"Petter": "Somalia"}, countries=countries, blank=True).play("Somalia", "ernaering", "Petter")
    index, cards = printed("index cards")
    assert squeezed("Somalia Petter 3 210 0 1 0 2 10 1,50 Sudan 2 10 12+") in squeezed(index)
    assert "199 sertifikater igjen" in index
    assert "Somalia 4 0 1 2" in cards
    assert OURS not in index + cards


def test_the_quick_index_has_the_rulebooks_numbers_and_marks_ours(printed):
    [page] = printed("quick")
    for fact in (
        "Ernæring mat 500 Helse lege og medisin 500 Infrastruktur veier, strøm og vann 1 000 Utdanning skole 2 000",
        "3 kort på hånden, men bare 2 like",
        "12+ 9–11 6–8 1–5 0 5 sertifikater 3 sertifikater 2 sertifikater 1 sertifikat kan ikke spilles",
        *("Bil Gratis", "Tog 200", "Båt 500", "tre felter koster 200", "Rutefly 2 000", "Privatfly 8 000"),
        *("2 000 i løsepenger", "Eskorte koster 400", "får du 300", "Nederland", "med 50 %.", "10 bonuspoeng hvis"),
        *("opptil 20 000 dollar*", "minst 2 000 dollar*", "av alle landene.*"),
    ):
        assert fact in page


@pytest.mark.slow
@pytest.mark.unwritten
def test_house_rules_reach_every_part(printed, game):
    game.set_rules({"loan_ceiling": 12_345, "surcharge_percent": 25, "focus_bonus": 7, "bonus_among": "focus"})
    quick, cards, _, _, loans, _ = printed("quick cards ledger")
    for page in (quick, loans):
        assert "12 345 dollar husregel" in page
        assert "25 % husregel" in page
        assert "20 000" not in page
    assert "7 bonuspoeng husregel" in quick
    assert "+7 poeng hvis landet har lavest behov av satsingsområdene" in cards


def test_prices_come_from_the_rules(printed, monkeypatch):
    for price, fare in enumerate((fare for fare in prices.FARES if fare != "car"), 701):
        monkeypatch.setitem(prices.FARES, fare, (fare, price))
    monkeypatch.setattr(prices, "HAND_LIMIT", 709)
    monkeypatch.setattr(prices, "SAME_KIND_LIMIT", 710)
    [page] = printed("quick")
    assert sorted(map(int, re.findall(r"7\d\d", page))) == list(range(701, 711))


@pytest.mark.unwritten
def test_the_ledger_carries_over_a_game_that_has_begun(printed, game):
    assert not re.search(r"(Skylder|Sertifikater|banken) \d", printed("ledger")[-1])
    game.play("Somalia", "ernaering", "Petter")
    game.loan("Trine", 4000)
    _, loans, pause = printed("ledger")
    assert "Trine Låner Betaler tilbake Skylder nå Skylder fra før 4 000" in loans
    assert "Sertifikater i banken 195" in pause
    assert "Petter Brikken står Penger Skylder 0 Sertifikater 5" in pause
    assert "Trine Brikken står Penger Skylder 4 000 Sertifikater 0" in pause


@pytest.mark.unwritten
def test_the_result_is_refused_until_there_is_one(cli):
    assert "--file" in cli("print result", 1).err
    game = Game.create(players=["Alf"])
    assert "`bistand-sheet finish`" in cli("print quick result", 1).err
    assert not Path(PDF).exists()
    game.finish()
    assert cli("print --json").data["parts"] == ["result", *BEFORE_THE_END]
    assert titles(pdfs.pages(PDF))[0] == "Resultat"


@pytest.mark.slow
@pytest.mark.unwritten
def test_a_finished_game_with_no_players_has_no_result(cli):
    Game.create().finish()
    assert "with players" in cli("print result", 1).err
    assert cli("print --json").data["parts"] == BEFORE_THE_END


@pytest.mark.unwritten
def test_the_result_ranks_the_players_and_gives_each_a_diploma(printed, game):
    game.player("Alf", focus="India")
    game.play("Somalia", "ernaering", "Petter")
    game.play("Somalia", "helse", "Petter")
    game.undo()
    game.play("Brasil", "infrastruktur", "Trine")
    game.play("India", "helse", "Alf")
    game.out("Petter")
    game.finish()
    ranking, alf, trine, petter = printed("result")
    assert "Vinner Alf" in ranking
    assert "1 Alf India 1 +10 11 2 Trine Brasil 3 – 3 Ute Petter Somalia 5 – –" in ranking
    assert "lavest gjennomsnitt til slutt 1,75 India" in ranking
    assert "3 bistandskort i 3 land" in ranking
    assert "Alf for 1. plass med 11 poeng 1 Noradsertifikat og 10 bonuspoeng" in alf
    assert "Trine for 2. plass med 3 poeng" in trine
    assert "Petter for god innsats" in petter
    assert "1 0 0 0 Ernæring" in petter


@pytest.mark.slow
@pytest.mark.unwritten
def test_the_result_shows_a_shared_win_and_its_doubts(cli, game):
    game.play("Somalia", "ernaering")
    game.finish()
    assert "Unassigned: 5" in cli("print result").err
    ranking, petter, _ = pdfs.pages(PDF)
    assert "Delt seier Petter og Trine" in ranking
    assert "vet ikke hvem som fikk 5 sertifikater" in ranking
    assert "på en annen måte. Da ville Trine ha vunnet" in ranking
    assert "delt 1. plass" in petter


@pytest.mark.slow
@pytest.mark.unwritten
def test_nobody_wins_when_all_are_out(printed):
    game = Game.create(players=["Alf"], blank=True)
    game.out("Alf")
    game.finish()
    assert "Ingen vinner" in printed("result")[0]


@pytest.mark.unwritten
def test_the_result_names_each_debt_that_was_left_standing(printed, game):
    game.player("Alf")
    for player, dollars in (("Petter", 4000), ("Trine", 3000), ("Alf", 7000)):
        game.loan(player, dollars)
    game.repay("Trine")
    game.out("Alf")
    game.finish()
    debts = printed("result")[0].partition("ikke ble betalt tilbake")[2]
    assert re.match(r" Petter \D*4 000", debts) and "Trine" not in debts and "Alf" not in debts


@pytest.mark.unwritten
def test_a_page_explains_its_sign_once_and_only_if_it_has_one(printed, game):
    game.finish()
    pages = printed(" ".join(PARTS))
    explained = [title for title, page in zip(titles(pages), pages, strict=True) if FOOTNOTE in page]
    assert explained == ["Resultat", "Oppsett", "Hurtigindeks", "Lån", *["Penger"] * 2, "Til", *["Kassabok"] * 2]
    for page in pages:
        has_sign = "*" in page.replace(FOOTNOTE, "")
        assert page.count(FOOTNOTE) == has_sign
    assert not re.search("gjeld|påslag|føring|nedbetal|gjetning|arbeidsbok", " ".join(pages), re.IGNORECASE)
    assert all(font.startswith("LibertinusSerif") for font in pdfs.fonts(PDF)), "a browser has no other"


def test_a_guess_that_has_been_changed_is_no_longer_ours(printed, game):
    game.set_rules({"loan_ceiling": 9000, "loan_step": 500})
    _, loans, _ = printed("ledger")
    assert "9 000 dollar husregel" in loans and "*" not in loans


def test_the_countries_are_our_guess_while_most_of_them_are_left(cli, printed, game):
    cli("country Bolivia --rename Peru")
    assert all("Landene er vårt forslag, unntatt" in page for page in printed("setup index"))
    Game.create("own.xlsx", countries=["Peru", "Mali", "Haiti", "Sudan"])
    assert "Brasil" not in " ".join(printed("setup index -f own.xlsx"))


def test_a_short_game_shows_its_own_numbers_on_every_page(printed):
    Game.create(players=["Alf"], rules={"certificates": 80, "focus_bonus": 4}).finish()
    text = " ".join(printed(" ".join(PARTS)))
    assert set(re.findall(r"(\d\d+) (?:Norad)?sertifikater", text)) == {"80"}
    assert set(re.findall(r"(\d+) (?:bonuspoeng|poeng hvis|ekstra)", text)) == {"4"}
    assert "80 Noradsertifikater kort spill" in text and "husregel" not in text


def test_the_teacher_gets_two_pages_and_with_no_game_a_short_one(printed):
    quick, plan, talk = printed("teacher quick")
    assert "80 sertifikater" in quick and "80 sertifikater" in plan and "langt spill" not in plan
    assert re.findall(r"(\d+)–(\d+) [A-Z]", plan)[-1] == ("70", "90")
    assert re.findall(r"(\d+)\. [A-Z]", plan.partition("ti linjer")[2])[-1] == "10"
    assert "12+ gir 5, 9–11 gir 3, 6–8 gir 2 og 1–5 gir 1" in plan
    assert "Land uten hjelp" in talk and re.findall(r"(\d) [A-Z]", talk.partition("Seks")[2])[:6] == list("123456")
    assert pdfs.misplaced(PDF) == []


def test_the_teacher_is_told_when_the_game_is_too_long_for_the_plan(printed, game):
    plan, _ = printed("teacher")
    assert "langt spill" in plan and "200 sertifikater" in plan


@pytest.mark.unwritten
def test_each_player_gets_a_cash_account_with_the_start_cash_and_the_prices(printed, game):
    game.set_rules({"start_cash": 12_000})
    petter, trine = printed("account")
    assert "Petter" in petter and "Trine" not in petter and "Trine" in trine
    for fact in ("husregel 12 000 12 000", "Utdanning 2 000", "Bil Gratis", "Privatfly 8 000", "20 000 dollar*"):
        assert fact in trine
    assert pdfs.misplaced(PDF) == []


def test_with_no_players_the_account_is_one_page_to_copy(printed):
    [page] = printed("kassabok")
    assert "Navn:" in page and "Startkapital* 25 000" in page


@pytest.mark.unwritten
def test_a_start_that_fits_two_parts_is_refused_and_names_both(cli):
    assert "map, cards or account" in cli("print k", 2).err
    assert "ledger or teacher" in cli("print l", 2).err
    assert cli("print ko lo lær kas --json").data["parts"] == ["cards", "ledger", "teacher", "account"]


@pytest.mark.unwritten
def test_money_is_printed_only_when_named_and_fits_the_players(cli, game):
    assert cli("print penger --json").data["parts"] == ["money"]
    pages = pdfs.pages(PDF)
    assert titles(pages) == ["Penger"] * 2
    assert "2 spillere" in pages[0] and "5 × 100, 3 × 500, 3 × 1 000 og 4 × 5 000" in pages[0]
    notes = [int(note) for note in re.findall(r"(\d+)dollar", squeezed("".join(pages)), re.IGNORECASE)]
    assert len(notes) == 72 and sum(notes) >= 2 * (25_000 + 20_000)
    assert pdfs.misplaced(PDF) == []


def test_money_for_a_full_table_takes_five_pages(printed):
    assert titles(printed("money")) == ["Penger"] * 5


@given(st.integers(0, 10**6), st.integers(0, 10**6), st.integers(1, 6))
def test_the_notes_pay_the_start_cash_exactly_and_cover_every_loan(start_cash, ceiling, players):
    printed = money(SimpleNamespace(start_cash=start_cash, loan_ceiling=ceiling), players)
    assert sum(note * number for note, number in printed["hand"]) == start_cash
    assert all(printed["notes"].count(note) >= number * players for note, number in printed["hand"])
    assert sum(printed["notes"]) > players * (start_cash + ceiling)
    assert len(printed["notes"]) <= players * 100 + 36


def test_a_name_that_no_font_has_is_pointed_out(cli):
    Game.create(players=["Петър", "A\U000323b0"], blank=True)
    notice = cli("print setup").err
    assert "No font on this computer has all the letters in A\U000323b0." in notice and "Петър" not in notice


def test_names_are_printed_as_typed(printed):
    players = ["Áŋŋel #1 *x*", "Nguyễn", "Петър", '#panic("x") $a$', "<b> @c _d_ \\ ]", "= A -- 'b' // c"]
    Game.create(players={name: name for name in players}, countries=players).finish()
    ranking, *diplomas, setup, chart, tags, index, cards, _, loans, pause = printed(
        "result setup map index cards ledger"
    )
    for name in players:
        assert all(
            name in page for page in (setup, chart, tags, index, cards, loans, pause, ranking, " ".join(diplomas))
        )


@pytest.mark.slow
@pytest.mark.unwritten
def test_the_largest_game_fits_its_pages(printed):
    countries = [f"{n:02} {'Den sentralafrikanske republikk i nord'[:37]}" for n in range(30)]
    countries += [f"{n}{'W' * 38}" for n in range(30, 60)]
    players = ["W" * 40, ("Muhammed" * 5), *(f"Petter Trine Muhammed Rikke Alf Ronny {n}{n}" for n in range(4))]
    rules = dict.fromkeys(("certificates", "focus_bonus", "loan_ceiling", "loan_step", "start_cash"), 1_000_000)
    game = Game.create(
        players=dict(zip(players, countries[27:], strict=False)), countries=countries, rules=rules, seed=1
    )
    game.play(countries[0], "helse")
    game.adjust(countries[1], "helse", 99)
    for player in players:
        game.loan(player, 1_000_000)
    game.finish()
    assert titles(printed("map")) == ["Kart", "Navnelapper"]
    assert pdfs.misplaced(PDF) == []
    pages = printed("result setup index quick cards ledger")
    after_the_result = 1 + len(players)
    pages = pages[after_the_result:] + pages[:after_the_result]
    assert titles(pages[:14]) == [
        *("Oppsett", *["Behovsindeks"] * 3, "Hurtigindeks", *["Satsingskort"] * 5, "Logg", "Lån", "Pause", "Resultat")
    ]
    assert len(pages) == 14 + len(players)
    for part in (pages[1:4], pages[5:10]):
        assert all(squeezed(country) in squeezed("".join(part)) for country in countries)
    for page in (pages[0], *pages[11:14], "".join(pages[14:])):
        assert all(squeezed(player) in squeezed(page) for player in players)
    assert pages[13].count("1 000 000 dollar") == len(players)
    assert pdfs.misplaced(PDF) == []
    assert titles(printed("teacher account")) == ["Til", "Samtalen", *["Kassabok"] * len(players)]
    assert pdfs.misplaced(PDF) == []


def test_one_country_too_many_for_a_page_is_not_left_alone_on_the_next(printed):
    Game.create(countries=[*DEFAULT_COUNTRIES, "Zambia"], blank=True)
    tables = [page.replace("Brasil, India, Somalia, Sudan", "") for page in printed("index")]
    assert [sum(name in table for name in (*DEFAULT_COUNTRIES, "Zambia")) for table in tables] == [12, 11]


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("print qiuck", 2, "Did you mean quick?"),
        ("print --out behovsindeks.xlsx", 2, "does not end in .pdf"),
        ("print --out nowhere/pack.pdf", 3, "no such file or folder"),
        ("print --out .", 2, "does not end in .pdf"),
        (f"print --out {'x' * 300}.pdf", 3, "Cannot write"),
        ("print -f missing.xlsx", 3, "There is no game at"),
    ],
    ids=("part", "suffix", "no folder", "a folder", "long name", "no game"),
)
def test_bad_input_is_explained_and_writes_nothing(cli, game, folder, line, status, message):
    before = files(folder)
    assert message in cli(line, status).err
    assert files(folder) == before


def test_a_pdf_held_by_a_viewer_is_kept_whole(cli, folder, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    Path(PDF).write_bytes(b"old")
    monkeypatch.setattr(Path, "replace", refuse)
    assert "Close programs that hold it" in cli("print quick", 3).err
    assert files(folder) == {folder / PDF: b"old"}
