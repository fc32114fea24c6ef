"""What a line that is typed at the table stands for."""

import json
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bistand_sheet import Action, GameError, NotUnderstood
from bistand_sheet.cli.table.lines import command_line
from bistand_sheet.cli.table.readings import whole_command
from bistand_sheet.cli.table.roles import Names
from bistand_sheet.cli.vocabulary import command_of
from bistand_sheet.rules.setup import DEFAULT_COUNTRIES
from tests.conftest import ROOT

NAMES = Names([*DEFAULT_COUNTRIES, "Côte d’Ivoire", "Landia"], ["Mamma", "Pappa", "Bestefar", "Åse", "Sindre", "Helse"])


@pytest.mark.parametrize(
    "line, meaning",
    [
        ("bestefar brasil ernæring", "play|Brasil|ernaering|Bestefar"),
        ("mamma hjemme", "home|Mamma"),
        ("lån 5000 pappa", "loan|Pappa|5000"),
        ("laan pappa 5 000", "loan|Pappa|5 000"),
        ("lan 5 000 ase --før 3", "loan|Åse|5 000|--before|3"),
        ("nedbetaling pappa 2000", "repay|Pappa|2000"),
        ("alt betal pappa", "repay|Pappa|alt"),
        ("rett 10 sindre", "fix|10|--player|Sindre"),
        ("rett 10 5000", "fix|10|--value|5000"),
        ("rett 10 e", "fix|10|--category|ernaering"),
        ("fix 10 --player sindre", "fix|10|--player|sindre"),
        ("logg 5", "log|--last|5"),
        ("logg åse", "log|--player|Åse"),
        ("juster mali u 2", "adjust|Mali|utdanning|+2"),
        ("sett mali u +2", "adjust|Mali|utdanning|2"),
        ('ADJUST "dr k" he -2', "adjust|DR Kongo|helse|-2"),
        ("e h åse", "play|Etiopia|helse|Åse"),  # the usual order wins over Haiti ernæring
        ("land e åse", "play|Landia|ernaering|Åse"),
        ("åse i côte d'ivoire", "play|Côte d’Ivoire|infrastruktur|Åse"),
        ("land Sri Lanka", "country|Sri Lanka"),
        ("ernæring kenya åse", "play|kenya|ernaering|Åse"),
        ("5000 lån ola", "loan|ola|5000"),
        ("out mam --reason 'på Island'", "out|Mamma|--reason|på Island"),
        ("Åse spiller helse i Uganda", "play|Uganda|helse|Åse"),
        ("åse i uganda", "play|Uganda|infrastruktur|Åse"),
        ("pappa låner 3000 kr", "loan|Pappa|3000"),
        ("åse er hjemme", "home|Åse"),
        ("uganda h åse før 4", "play|Uganda|helse|Åse|--before|4"),
        ("rett 1 500", "fix|1|--value|500"),
        ("angre 1 500", "undo|1 500"),
        ("omkamp", "new|--again"),
        ("hjelp lån", "help|lån"),
        ("Avslutt", "leave"),
        ("åse hjem", "home|Åse"),
        ("åse konkurs", "out|Åse"),
        ("åse bet alt", "repay|Åse|alt"),
        ("betal tilbake 500 kroner åse", "repay|Åse|500"),
        ("jus mali u 2", "adjust|Mali|utdanning|+2"),
        ("skriv ut", "print"),
        ("skriv ut penger --til a.pdf", "print|penger|--out|a.pdf"),
        ("hent tilbake", "redo"),
        ("sti", "score"),
        ("vis stilling", "score"),
        ("ferdig", "finish"),
        ("rap", "report"),
        ("spi Ola", "player|Ola"),
        ("spiller åse satsing dr kongo", "player|åse|--focus|dr kongo"),
        ("spiller Vis", "player|Vis"),
        ("ola som e", "play|Somalia|ernaering|ola"),
        ("åse peru h", "play|peru|helse|Åse"),
        ('mali "xy', 'play|Mali|"xy'),
    ],
)
def test_what_a_line_stands_for(line, meaning):
    assert command_line(line, NAMES) == meaning.split("|")


@pytest.mark.parametrize(
    "line, meanings",
    [
        ("åse e h", ["Etiopia helse Åse", "Haiti ernaering Åse"]),
        ("3 rett 12", ["fix 3 --value 12", "fix 12 --value 3"]),
    ],
)
def test_a_line_with_two_meanings_is_refused_with_both(line, meanings):
    with pytest.raises(NotUnderstood) as refusal:
        command_line(line, NAMES)
    assert all(meaning in str(refusal.value) for meaning in meanings)


@pytest.mark.parametrize(
    "line, meant",
    [
        ("haiti utd +2", "adjust Haiti utdanning +2"),
        ("-1 mali e", "ernaering -1"),
        ("pappa 500", "loan Pappa 500"),
    ],
)
def test_a_line_with_a_number_and_no_verb_is_told_what_it_may_mean(line, meant):
    with pytest.raises(NotUnderstood, match="does not say what to do") as refusal:
        command_line(line, NAMES)
    assert meant in str(refusal.value)


@pytest.mark.parametrize(
    "line, refusal",
    [
        ("åse etopia h", r"'etopia'. Did you mean Etiopia\?$"),
        ("lona pappa 500", r"'lona'. Did you mean loan\?$"),
        ("pappa smo e", r"'smo'. Did you mean Somalia\?$"),
        ("dr kngo h åse", r"'dr kngo'. Did you mean DR Kongo\?$"),
        ("somlia utdaning åse", r"'somlia' and 'utdaning'. Did you mean Somalia and utdanning\?$"),
        ("hjlp vis", r"'hjlp'. Did you mean help\?$"),
        ("clear", "'clear'. See"),
        ("åse konkrus", "'konkrus'. See"),
        ("ferdg", "'ferdg'. See"),
        ("fe", "more of the word 'fe'. See"),
        ("hje", "more of the word 'hje'. Did you mean 'hjemme' or 'hjelp'"),
        ("tildel åse 5000 kr", "understand 'kr'"),  # dollars are never taken for certificates
        ("lån Ola Kari", "'Ola' and 'Kari'"),
        ("åse ut", "lacks a country. Type `COUNTRY utdanning Åse`"),
        ("ang", "lacks a category. Type `Angola CATEGORY`"),
        ("lån 500", "lacks a player. Type `lån PLAYER 500`"),
        ("åse får 2", "'får'. Did you mean `bistand-sheet award Åse 2`"),
        ("åse mister 2", "award Åse 2` or `bistand-sheet award Åse -2`"),
        ("gi åse 2000", "Did you mean `bistand-sheet loan Åse 2000` or `bistand-sheet repay Åse 2000`[?]"),
        ("ja", "Type the whole line again"),
        ("lån åse", "lacks an amount. Type `lån Åse AMOUNT`"),
        ("ån åse 500", "'ån'. Did you mean lån"),
        ("bet alt", "lacks a player"),
        ("som e åse pappa", "'pappa' does not fit"),
        ("åse er ferdig", "'ferdig' does not fit"),
    ],
)
def test_a_refusal_names_the_word(line, refusal):
    with pytest.raises(NotUnderstood, match=refusal):
        command_line(line, NAMES)


def test_a_released_line_keeps_its_meaning():
    """Some of these names are new commands, or their starts."""
    released = json.loads((ROOT / "tests" / "stored" / "prompt-lines.json").read_text("utf-8"))
    names = Names(released["countries"], released["players"])
    assert {line: "|".join(command_line(line, names)) for line in released["lines"]} == released["lines"]


def test_sett_never_changes_by_an_amount():
    with pytest.raises(GameError, match="not a rating"):
        command_line("sett mali helse -2", NAMES)


def test_every_action_but_avslutt_is_a_command():
    commands = {command_of(whole_command(action)) for action in Action}
    assert commands == {"play", "adjust", "award", "count", "loan", "repay", "endphase", "home", "out", "leave"}


countries = st.sampled_from(["som", "Brasil", "dr kongo", "nepal"])
categories = st.sampled_from(["ernæring", "inf", "utd", "edu"])
players = st.sampled_from(["mamma", "pap", "åse", "Sindre"])
numbers = st.sampled_from(["2", "12"])
lines = st.one_of(
    st.tuples(countries, categories, players),
    st.tuples(st.sampled_from(["bistand", "play"]), countries, categories),
    st.tuples(st.sampled_from(["sett", "juster", "adjust"]), countries, categories, numbers),
    st.tuples(st.sampled_from(["lån", "betal", "tildel", "opptelling", "loan"]), players, numbers | st.just("5 000")),
    st.tuples(st.sampled_from(["hjemme", "ute"]), players),
    st.tuples(st.sampled_from(["rett", "logg"]), numbers, players),
)


@settings(max_examples=60)
@given(lines)
def test_every_order_of_words_that_each_fit_one_role_is_the_same_entry(words):
    usual = command_line(" ".join(words), NAMES)
    assert len(usual) >= len(words)
    for order in permutations(words):
        assert command_line(" ".join(order), NAMES) == usual


@settings(max_examples=100)
@given(
    st.lists(
        st.sampled_from(["e", "h", "rett", "5", "000", "ma", "-", "--x", '""', "?", "land", "logg"]) | st.text(),
        max_size=15,
    )
)
def test_any_line_is_read_or_refused(words):
    try:
        assert all(isinstance(word, str) for word in command_line(" ".join(words), NAMES))
    except GameError as error:
        assert error.message.cures
