"""A dropped, doubled or swapped letter, in each word of each kind of line."""

import re
from random import Random

import pytest

from bistand_sheet import GameError
from tests.conftest import DEFAULT_COUNTRIES
from tests.internals import Names, command_line, in_norwegian, vocabulary

NAMES = Names((*DEFAULT_COUNTRIES, "Sri Lanka"), ("Emma", "Emil", "Nora", "Åse"))
LINES = [
    "etiopia helse emma", "nora somalia ernæring", "utdanning emil nepal", "emma uganda h", "bistand india helse nora",
    "sett haiti helse 9", "juster bolivia infrastruktur -2", "tildel nora 2", "opptelling emil 20", "lån emma 5000",
    "nora låner 5000", "nora betal alt", "emil hjemme", "ute nora", "åse konkurs", "vis tanzania", "logg emma",
    "rett 3 nora", "angre", "angre 3", "hent", "stilling", "priser", "regler", "rapport", "sluttfase", "ferdig",
    "omkamp", "hjelp", "stopp", "loan nora 5000", "repay emma all", "play sudan health emil", "undo", "finish",
]  # fmt: skip
HARMFUL = re.compile(r"`(land|spiller) |\b(ute|konkurs|strandet|ferdig|sluttfase|omkamp|out|finish|endphase)\b")


def slips(word, dice):
    at, pair = dice.randrange(len(word)), dice.randrange(max(1, len(word) - 1))
    dropped, doubled = word[:at] + word[at + 1 :], word[: at + 1] + word[at:]
    swapped = word[:pair] + word[pair : pair + 2][::-1] + word[pair + 2 :]
    return {dropped, doubled, swapped} - {word, ""}


def slipped_lines(line, seed):
    words, dice = line.split(), Random(f"{seed} {line}")
    for at, word in enumerate(words):
        if word[0].isalpha():  # a slip in a number is another number
            for slip in sorted(slips(word, dice)):
                yield " ".join([*words[:at], slip, *words[at + 1 :]]), word, slip


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("line", LINES)
def test_a_slip_is_understood_or_named_with_what_was_meant(line, seed):
    meant = command_line(line, NAMES)
    for slipped, word, slip in slipped_lines(line, seed):
        try:
            assert command_line(slipped, NAMES) == meant, slipped
            continue
        except GameError as error:
            refusal = error.message
        advice = in_norwegian(refusal.cures[0])
        assert not HARMFUL.search(advice), slipped
        if slip in ("ut", "ån"):  # utdanning and Angola, so the line is refused for something else
            continue
        assert f"'{slip}'" in refusal.cause, slipped
        if vocabulary.command_of(word) not in vocabulary.DRASTIC:
            known = {word, "helse"} if word in ("h", "health") else {word, vocabulary.command_of(word)}
            assert any(each in f"{refusal.cures[0]} {advice}".lower() for each in known), slipped
