"""Everything that a person reads in the terminal is Norwegian for a Norwegian."""

import gettext
import json
import plistlib
import re
import sys
from io import StringIO
from pathlib import Path
from string import Formatter

import pytest

from bistand_sheet import Game, GameError
from docs.make_reference import commands
from tests.conftest import ROOT, posix_only
from tests.internals import in_norwegian, root
from tests.random_games import Fault, random_model
from tests.sheets import FILE, editing, open_in_excel, type_row, values
from tests.terminal import Terminal
from translations import make

SENTENCES = make.sentences()
TRANSLATED = {message.id: message.string for message in make.catalogue() if message.id}


def forms(sentence):
    return [sentence] if isinstance(sentence, str) else list(sentence)


def words(text):
    return set(re.findall(r"[^\W\d_]{2,}", text.lower()))


def vocabulary(sentences):
    return words(re.sub(r"\{[^}]*\}", " ", " ".join(form for sentence in sentences for form in forms(sentence))))


ENGLISH_ONLY = vocabulary(SENTENCES) - vocabulary(TRANSLATED.values()) - {"rulebook"} | {
    "the",
    "is",
    "not",
    "of",
    "error",
}


def english_in(text):
    """Commands and options keep their English names, so those are left out, and so are paths."""
    names = r"log\|index\|score|New York|FBI the boardgame"
    typed = r"`[^`]*`|bistand-sheet .*|--[\w-]+|\S*[/\\]\S*|\S+\.xlsx|^  [a-z]+  |'\w+'"
    text = re.sub(f"{typed}|{names}", " ", text, flags=re.M)
    return words(text) & ENGLISH_ONLY


@pytest.fixture
def norsk(cli, monkeypatch):
    monkeypatch.setenv("BISTAND_LANG", "nb")

    def call(line, status=0):
        reply = cli(line, status)
        assert reply.out + reply.err
        assert english_in(reply.out + reply.err) == set(), reply
        return reply

    return call


def test_no_translation_is_missing_or_outdated():
    assert set(TRANSLATED) == set(SENTENCES), "run python -m translations.make"
    assert [sentence for sentence, norwegian in TRANSLATED.items() if not all(forms(norwegian))] == []
    assert [message.id for message in make.catalogue() if message.id and message.fuzzy] == []


def test_a_translation_has_the_places_of_its_sentence():
    def places(text):
        return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name}

    for sentence, norwegian in TRANSLATED.items():
        assert places(forms(norwegian)[-1]) == places(forms(sentence)[-1]), sentence
        assert places(forms(norwegian)[0]) <= places(forms(sentence)[-1]), sentence


def test_the_compiled_catalogue_is_that_of_the_source():
    compiled = gettext.translation("messages", ROOT / "bistand_sheet" / "text" / "locale", ["nb"])
    for sentence, norwegian in TRANSLATED.items():
        found = compiled.gettext(sentence) if isinstance(sentence, str) else compiled.ngettext(*sentence, 2)
        assert found == forms(norwegian)[-1], "run python -m translations.make"


def test_every_error_in_the_code_is_made_of_marked_sentences():
    """So those that no test provokes are Norwegian too."""
    raised = re.compile(
        r"(?:Refused|NotUnderstood|FileTrouble|NewerFormat|WrongGame|Outdated|Message|notify)\(\s*f?[\"']"
    )
    sources = (ROOT / "bistand_sheet").rglob("*.py")
    assert [path.name for path in sources if raised.search(path.read_text("utf-8"))] == []


def test_the_search_for_english_finds_it(game, cli):
    assert english_in(cli("play Mali helse Trine").out) >= {"gets", "certificates"}


@pytest.mark.unwritten
def test_every_command_and_its_help(norsk):
    """The released evening has most of them, with refusals among them."""
    release = json.loads((ROOT / "tests" / "stored" / "release-1.json").read_text("utf-8"))
    Path("land.csv").write_text(release["table"], "utf-8")
    newer = [
        "prices",
        "country Kenya",
        "country Kenya --rename Peru",
        "country Peru --remove",
        "restore",
        "fbi rules",
        "fbi log",
        "fbi new --player Ada --player Bo --force",
        "fbi player Cato",
        "fbi solve Ada 2",
        "fbi fix 1 --points 3",
        "fbi undo 1",
        "fbi redo",
        "new --again --short --lucky 7",
    ]
    steps = [(step["line"], step["status"]) for step in release["evening"]] + [(line, 0) for line in newer]
    for line, status in steps:
        norsk(line.replace("top=3", "tull=3").replace("nonsense", "tull"), status)
    names = [name for _, name, _ in commands(root())]
    never_run = [name for name in names if not any(f"{line} ".startswith(f"{name} ") for line, _ in steps)]
    assert set(never_run) <= {"table", "board", "fbi board", "open"}  # they stay open, and have tests of their own
    for name in ("", "fbi", *names):
        norsk(f"{name} --help")


@pytest.mark.slow
def test_every_refusal_of_an_entry():
    seen = set()
    for model in map(random_model, range(100)):
        for line in model.lines:
            if line.result.fault:
                seen.add(line.result.fault)
                assert english_in(in_norwegian(model.refusal(line))) == set()
        assert english_in(" ".join(in_norwegian(problem.message) for problem in model.problems)) == set()
    assert seen == set(Fault)


def test_typers_errors_and_the_other_refusals(game, norsk):
    norsk("loan Trine 5000")
    misunderstood = [
        "play Mali", "undo x", "show --tull", "fix 1 --player", "show Mali Nepal", "fbi", "fbi tull", "pley",
        "play Mal helse", "play Kenya h", "play Mali penger", "home Ola", "loan Trine mye", "rules tull=1",
        "rules sertifikater", "fix 1", "fix 1 --country Mali", "log --last 0", "player ''",
        "player Alf --city Bergen", "restore 99", "show Mali --watch", "--lang sv show", "print tull",
        "export --out x.txt",
    ]  # fmt: skip
    for line in misunderstood:
        norsk(line, 2)
    for line in ("new", "redo", "player Trine --remove", "country Brasil --remove", "rules lånetak=1", "print result"):
        norsk(line, 1)
    for line in ("show -f borte.xlsx", "new -f spill.csv", "new --from borte.csv -f ny.xlsx"):
        norsk(line, 3)


def test_notices_about_the_workbook(game, norsk):
    behind = FILE.read_bytes()
    with open_in_excel():
        for line in ("play Mali helse Trine", "undo", "player Alf", "rules kort=30", "check"):
            norsk(line)
    norsk("sync")
    FILE.write_bytes(behind)
    with editing() as book:
        type_row(book, 2, country="Atlantis", category="Helse")
        book["Behovsindeks"]["B20"] = 3
    for line, status in (("show", 0), ("check", 1), ("sync", 0), ("restore", 0), ("restore 1", 0), ("new --force", 0)):
        norsk(line, status)
    FILE.write_bytes(b"")
    norsk("show", 3)


@pytest.mark.unwritten
def test_json_and_the_api_stay_english(game, cli, monkeypatch):
    monkeypatch.setenv("BISTAND_LANG", "nb")
    assert cli("play Mali penger --json", 2).data["error"].startswith("There is no category")
    assert cli("--lang en play Mali penger", 2).err.startswith("There is no category")
    with pytest.raises(GameError, match=r"^There is no category"):
        game.play("Mali", "penger")


def language_of(cli):
    return "en" if english_in(cli("show", 3).err) else "nb"


@pytest.mark.parametrize(
    "settings, wanted",
    [({"LANG": "nb_NO.UTF-8"}, "nb"), ({"LANG": "nn_NO"}, "nb"), ({"LANGUAGE": "no:en"}, "nb"),
     ({"LANG": "sv_SE"}, "en"), ({"LC_ALL": "de_DE", "LANG": "nb_NO"}, "en"), ({"LANG": "C.UTF-8"}, "en"),
     ({"LANGUAGE": "se_NO:nb_NO:nb"}, "nb"), ({"LANGUAGE": "sv:en:nb"}, "en"), ({"LANGUAGE": ":nb"}, "nb")],
)  # fmt: skip
@pytest.mark.skipif(sys.platform != "linux", reason="other systems have a language of the desktop")
def test_the_language_follows_the_system(cli, monkeypatch, settings, wanted):
    with monkeypatch.context() as patch:
        patch.setattr("os.environ", settings)
        assert language_of(cli) == wanted


@posix_only
def test_the_language_of_macos_is_in_its_preferences(cli, folder, monkeypatch):
    (folder / "Library" / "Preferences").mkdir(parents=True)
    (folder / "Library/Preferences/.GlobalPreferences.plist").write_bytes(plistlib.dumps({"AppleLanguages": ["nb-NO"]}))
    assert language_of(cli) == "en"
    with monkeypatch.context() as patch:
        patch.setattr("os.environ", {"HOME": str(folder), "LANG": "en_US.UTF-8"})
        patch.setattr(sys, "platform", "darwin")
        assert language_of(cli) == "nb"


@posix_only
@pytest.mark.slow
def test_a_whole_evening(monkeypatch):
    monkeypatch.setenv("BISTAND_LANG", "nb")
    table = Terminal("table")
    table.child.logfile_read = transcript = StringIO()
    table.sees("Spiller 1:")
    table.types("Pappa, Åse", "Spiller 3:")
    table.types("", "vårt forslag", "[j/N]")
    table.types("ja", "lim inn")
    table.types("Kenya, Sri Lanka", "[j/N]")
    table.types("nei", "kort spill")
    table.types("nei", "lykketall")
    table.types("nei", "[J/n]")
    table.types("nei", "Kenya:")
    table.types("12 1 0 0", "Sri Lanka:")
    table.types("9 9 9 9", "Hvem begynner?")
    table.types("åse", "Åse begynner", "25 000 dollar", "Åse, hva er")
    table.types("kenya", "Pappa, hva er")
    table.types("sri", "hvor starter du")
    table.types("", "`Kenya ernæring Pappa`", "200 sertifikater igjen")
    table.types(
        "pappa kenya ernæring", "Pappa får 5 sertifikater", "12 → 11, gjennomsnitt 3,00 (linje 1)", "195 sertifikater"
    )
    table.types("rett 1 åse", "Pappa må levere tilbake 5", "Åse får 5", "igjen")
    table.types("lån 5000 pappa", "Pappa får 5 000 dollar", "igjen")
    table.types("nedbetaling pappa 2000", "Pappa skylder 3 000", "igjen")
    table.types("pause", "Alt er lagret", "igjen")
    table.types("peru h åse", "`land Peru`", "igjen")
    table.types("hjelp", "lån Petter 5000", "igjen")
    table.types("juster kenya e -11", "Kenya trenger bare 1 kort", "øker lånet til 4 500", "Pappa 3 000 → 4 500")
    table.types("h kenya", "Hvem spiller kortet")
    table.types("åse", "4 500", "[J/n]")
    table.types("ja", "Sluttfasen begynner", "Pappa skylder nå 4 500", "Sluttfase ·")
    table.types("pappa hjemme", "`betal Pappa alt`", "Sluttfase ·")
    table.types("betal pappa alt", "skylder ingenting", "Sluttfase ·")
    table.types("pappa hjemme", "ikke hjemme ennå: Åse", "Sluttfase ·")
    table.types("åse hjem", "[J/n]")
    table.types("", "Åse vinner med 16 poeng", "Spillet er slutt ·")
    table.types("stilling", "6 + 10", "Spillet er slutt ·")
    table.types("omkamp", "tatt vare på det forrige", "hva er satsingsområdet")
    table.presses_ctrl_c()
    table.sees("så langt, er lagret", "200 sertifikater igjen")
    table.types("slutt", "`bistand-sheet bord`", "`ferdig`")
    assert table.ends() == 0
    shown = re.sub(r"\x1b\[[\d;?]*[a-zA-Z]", " ", transcript.getvalue())
    assert english_in(shown) == set()
    (played,) = Path().glob("behovsindeks-*.xlsx")
    assert (Game.open(played).state().winners, values(played)["Logg"]["D2"].value) == (("Åse",), "Kenya")
