"""What a line that is typed at the table stands for."""

from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bistand_sheet import Action, GameError, NotUnderstood
from tests.conftest import DEFAULT_COUNTRIES
from tests.internals import Names, command_line

NAMES = Names((*DEFAULT_COUNTRIES, "Côte d’Ivoire", "Landia"), ("Mamma", "Pappa", "Bestefar", "Åse", "Sindre", "Helse"))
# Every line that the manual of release 0.2 shows for the prompt.
RELEASED = {
    "bra inf tri": "play Brasil infrastruktur Trine",
    "tri bra i": "play Brasil infrastruktur Trine",
    "loan 5000 pet": "loan Petter 5000",
    "trine home": "home Trine",
    "trine spiller helse i mali": "play Mali helse Trine",
    "fix 10 pet": "fix 10 --player Petter",
    "log 5": "log --last 5",
    "log tri": "log --player Trine",
    "sti": "score",
    "emil hjem": "home Emil",
    "nora bet alt": "repay Nora alt",
    "ny --spiller Ola --kort": "new --player Ola --short",
    "som e trine": "play Somalia ernaering Trine",
    "lån trine 5000": "loan Trine 5000",
    "betal trine alt": "repay Trine alt",
    "juster haiti helse 2": "adjust Haiti helse +2",
    "land Kenya": "country Kenya",
    "spiller trine --satsing india": "player trine --focus india",
    "rett 1 petter": "fix 1 --player Petter",
    "trine hjemme": "home Trine",
    "skriv ut": "print",
    "hjelp lån": "help lån",
    "omkamp": "new --again",
    "fbi løs alf 3": "fbi løs alf 3",
    "play brazil edu tri": "play Brasil utdanning Trine",
    "show Somalia": "show Somalia",
    "adjust Haiti helse +2": "adjust Haiti helse +2",
    "award Trine -1": "award Trine -1",
    "loan Petter 5.000": "loan Petter 5.000",
    "repay Petter all": "repay Petter all",
    "count Trine 4": "count Trine 4",
    "undo 2": "undo 2",
    "log --last 5": "log --last 5",
    "fix 1 --player Trine": "fix 1 --player Trine",
    "play Mali helse Petter --before 2": "play Mali helse Petter --before 2",
    "country Angola --rename Kenya": "country Angola --rename Kenya",
    "out Petter --reason strandet": "out Petter --reason strandet",
    "bistand mali h": "play Mali helse",
    "spill mali h": "play Mali helse",
    "tildel trine 2": "award Trine 2",
    "opptelling trine 2": "count Trine 2",
    "sett mali h 2": "adjust Mali helse 2",
    "nedbetaling trine 500": "repay Trine 500",
    **dict.fromkeys(("ute trine", "konkurs trine", "strandet trine"), "out Trine"),
    "trill": "roll", "regler": "rules", "sluttfase": "endphase", "ferdig": "finish", "angre": "undo", "hent": "redo",
    "gjenta": "redo", "vis": "show", "logg": "log", "stilling": "score", "poeng": "score", "priser": "prices",
    "utskrift": "print", "rapport": "report", "eksporter": "export", "åpne": "open", "sjekk": "check",
    "oppdater": "sync", "gjenopprett": "restore", "hjelp": "help", "stopp": "quit", "pause": "pause", "lagre": "pause",
}  # fmt: skip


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
        ("play land e åse", "play|Landia|ernaering|Åse"),
        ("åse i côte d'ivoire", "play|Côte d’Ivoire|infrastruktur|Åse"),
        ("land Sri Lanka", "country|Sri Lanka"),
        ("out mam --reason 'på Island'", "out|Mamma|--reason|på Island"),
        ("Åse spiller helse i Uganda", "play|Uganda|helse|Åse"),
        ("åse i uganda", "play|Uganda|infrastruktur|Åse"),
        ("åse spiller ut ernæring i somalia", "play|Somalia|ernaering|Åse"),
        ("åse spiller ut i i sudan", "play|Sudan|infrastruktur|Åse"),
        ("åse spiller ut u i dr kongo", "play|DR Kongo|utdanning|Åse"),
        ("som mat åse", "play|Somalia|ernaering|Åse"),
        ("mali skole pappa", "play|Mali|utdanning|Pappa"),
        ("ma som u", "play|Somalia|utdanning|Mamma"),
        ("mali e s", "play|Mali|ernaering|Sindre"),
        ("out åse --grunn --tom", "out|Åse|--reason|--tom"),
        ("pappa låner 3000 kr", "loan|Pappa|3000"),
        ("åse er hjemme", "home|Åse"),
        ("uganda h åse før 4", "play|Uganda|helse|Åse|--before|4"),
        ("rett 1 500", "fix|1|--value|500"),
        ("omkamp", "new|--again"),
        ("hjelp lån", "help|lån"),
        ("Avslutt", "pause"),
        ("slutt", "quit"),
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
        ("vis helse", "show|helse"),
        ("vis skole", "show|utdanning"),
        ("vis h", "show|Haiti"),
        ("ferdig", "finish"),
        ("rap", "report"),
        ("spiller åse satsing dr kongo", "player|åse|--focus|dr kongo"),
        ("spiller Vis", "player|Vis"),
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
        ("pappa smo e", r"'smo'. Did you mean Somalia"),
        ("dr kngo h åse", r"'kngo'. Did you mean DR Kongo\?$"),
        ("somlia utdaning åse", r"'somlia' and 'utdaning'. Did you mean Somalia and utdanning\?$"),
        ("hjlp vis", r"'hjlp'. Did you mean hjelp"),
        ("åse spiller ut i sudan", "lacks a category"),
        ("åse spiller i sudan", "lacks a category"),
        ("spill ut i sudan", "lacks a category"),
        ("hvor er mali", "understand 'hvor'. See"),
        ("hvor er åse", "understand 'hvor'. See"),
        ("ernæring kenya åse", "'kenya'. If the board has it, `bistand-sheet country Kenya`"),
        ("åse peru h", "'peru'. If the board"),
        ("5000 lån ola", "'ola'. `bistand-sheet player Ola` adds"),
        ("ola som e", "'ola'. `bistand-sheet player Ola` adds"),
        ("clear", "'clear'. See"),
        ("åse konkrus", "'konkrus'. See"),
        ("ferdg", "'ferdg'. See"),
        ("fe", "more of the word 'fe'. See"),
        ("st", "more of the word 'st'. Did you mean 'stilling' or 'stopp'"),
        ("tildel åse 5000 kr", "understand 'kr'"),  # dollars are never taken for certificates
        ("lån Ola Kari", "'Ola' and 'Kari'"),
        ("åse ut", "lacks a country. Type `COUNTRY utdanning Åse`"),
        ("ang", "lacks a category. Type `Angola CATEGORY`"),
        ("lån 500", "lacks a player. Type `lån PLAYER 500`"),
        ("åse får 2", "'får'. Did you mean `bistand-sheet award Åse 2`"),
        ("åse mister 2", "'mister'"),
        ("gi åse 2000", "Did you mean `bistand-sheet loan Åse 2000` or `bistand-sheet repay Åse 2000`[?]"),
        ("ja", "understand 'ja'"),
        ("lån åse", "lacks an amount. Type `lån Åse AMOUNT`"),
        ("bet alt", "lacks a player"),
        ("som e åse pappa", "'pappa' does not fit"),
        ("åse er ferdig", "'ferdig' does not fit"),
    ],
)
def test_a_refusal_names_the_word(line, refusal):
    with pytest.raises(NotUnderstood, match=refusal):
        command_line(line, NAMES)


def test_each_line_of_the_released_manual_keeps_its_meaning():
    names = Names(tuple(DEFAULT_COUNTRIES), ("Petter", "Trine", "Emma", "Emil", "Nora"))
    assert {line: " ".join(command_line(line, names)) for line in RELEASED} == RELEASED
    for line, refusal in {
        "emma etopia h": r"^I do not understand 'etopia'. Did you mean Etiopia\?$",
        "ang": "lacks a category",
        "emma ut": "lacks a country",
    }.items():
        with pytest.raises(NotUnderstood, match=refusal):
            command_line(line, names)


def test_sett_never_changes_by_an_amount():
    with pytest.raises(GameError, match="not a rating"):
        command_line("sett mali helse -2", NAMES)


@pytest.mark.parametrize("action", Action)
def test_every_action_of_the_sheet_is_a_word_at_the_prompt(game, table, action):
    assert "understand" not in table(f"{action.value}\n").err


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


@pytest.mark.slow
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
