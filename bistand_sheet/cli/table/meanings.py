"""What the words of a move can mean, in any order: one search, over a table of each verb's slots."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from bistand_sheet.cli import vocabulary
from bistand_sheet.game.moves import EVERYTHING
from bistand_sheet.rules import naming
from bistand_sheet.rules.setup import CATEGORY_WORDS
from bistand_sheet.text import matching


class Slot(NamedTuple):
    """A place for one word. One with a `flag` becomes that option."""

    kind: str
    needed: bool = True
    flag: str = ""


COUNTRY, CATEGORY, PLAYER, NUMBER = map(Slot, ("country", "category", "player", "number"))
# The moves, which are the commands whose words may come in any order. Each has its slots in the usual one.
SLOTS = {
    "play": [COUNTRY, CATEGORY, Slot("player", False)],
    "adjust": [COUNTRY, CATEGORY, NUMBER],
    "award": [PLAYER, NUMBER],
    "count": [PLAYER, NUMBER],
    "loan": [PLAYER, Slot("dollars")],
    "repay": [PLAYER, Slot("dollars or all")],
    "home": [PLAYER],
    "out": [PLAYER],
    "undo": [Slot("entry", False)],
    "redo": [Slot("entry", False)],
    "fix": [
        Slot("entry"),
        Slot("player", False, "--player"),
        Slot("country", False, "--country"),
        Slot("category", False, "--category"),
        Slot("number", False, "--value"),
    ],
    "show": [Slot("country or category", False)],
    "log": [Slot("entry", False, "--last"), Slot("player", False, "--player")],
}
SMALL_WORDS = ("er", "i", "på", "tilbake")  # of a spoken sentence, as in `Åse er hjemme`
MONEY = ("dollar", "kr", "kroner")  # the same, in a loan or a repayment
INITIALS = ("e", "h", "i", "u")


class Names(NamedTuple):
    """Those of the game at the table."""

    countries: tuple[str, ...] = ()
    players: tuple[str, ...] = ()


class Meaning(NamedTuple):
    """One way to read a line: its verb, the slots in the order that they were typed, and the words left over."""

    verb: str
    values: dict[Slot, str]
    left_over: tuple[str, ...]
    is_a_start: bool  # only the start of the verb was typed
    is_rearranged: bool  # the verb was not first, or small words were passed over

    @property
    def command(self) -> str:
        return vocabulary.command_of(self.verb)

    @property
    def filled(self) -> list[Slot]:
        return [slot for slot in SLOTS[self.command] if slot in self.values]

    @property
    def missing(self) -> list[Slot]:
        return [slot for slot in SLOTS[self.command] if slot.needed and slot not in self.values]

    @property
    def is_whole(self) -> bool:
        return not self.left_over and not self.missing

    @property
    def doubts(self) -> tuple[int, bool, int, bool]:
        """What speaks against it, the gravest first. So names beat a verb's start, and `ang` is Angola."""
        is_unusual = self.is_rearranged or list(self.values) != self.filled
        return len(self.left_over), self.is_a_start, len(self.missing), is_unusual

    def command_line(self) -> tuple[str, ...]:
        words = [word for slot in self.filled for word in (slot.flag, self.values[slot]) if word]
        return (self.command, *vocabulary.what_follows(self.verb, words))


def best_meanings(words: Sequence[str], names: Names) -> list[Meaning]:
    """The meanings with the least against them. A line counts only if it has just one, and that is whole."""
    found = []
    for verb, at, is_a_start in _verbs(words):
        command = vocabulary.command_of(verb)
        others = [word for place, word in enumerate(words) if place != at]
        small = SMALL_WORDS + MONEY if command in ("loan", "repay") else SMALL_WORDS
        bare = [word for word in others if word.lower() not in small]
        for wording in [others] if bare == others else [others, bare]:
            for values, left_over in _fillings(SLOTS[command], wording, names):
                found.append(Meaning(verb, values, left_over, is_a_start, bool(at) or wording != others))
    least = min(meaning.doubts for meaning in found)
    return [meaning for meaning in found if meaning.doubts == least]


def _verbs(words: Sequence[str]) -> Iterator[tuple[str, int | None, bool]]:
    """Each verb that the line may have, its place, and whether only its start is there. A card needs none."""
    if verb := vocabulary.whole(words[0], SLOTS):
        yield verb, 0, False
        return
    yield "play", None, False
    for at, word in enumerate(words):
        if verb := vocabulary.whole(word, SLOTS):
            yield verb, at, False
        elif word.lower() not in SMALL_WORDS and not vocabulary.whole(word, vocabulary.COMMANDS):
            for verb in vocabulary.started(word, SLOTS):
                if not vocabulary.is_too_short(word, verb):
                    yield verb, at, True


def _fillings(
    slots: Sequence[Slot], words: Sequence[str], names: Names
) -> Iterator[tuple[dict[Slot, str], tuple[str, ...]]]:
    """Each way to put words in slots, with the words that are left over."""
    if not words:
        yield {}, ()
        return
    for slot in slots:
        others = [other for other in slots if other != slot]
        for length in range(1, len(words) + 1):
            for value in fitting(slot, tuple(words[:length]), names):
                for values, left_over in _fillings(others, words[length:], names):
                    yield {slot: value} | values, left_over
    for values, left_over in _fillings(slots, words[1:], names):
        yield values, (words[0], *left_over)


@lru_cache(maxsize=4096)
def fitting(slot: Slot, words: tuple[str, ...], names: Names) -> list[str]:
    """What these words can stand for in a slot. Several make one only as a whole name, or a number such as 5 000."""
    text = " ".join(words)
    find = matching.candidates if len(words) == 1 else matching.spelt_out
    match slot.kind:
        case "category":
            return [CATEGORY_WORDS[key] for key in naming.categories(text)]
        case "country" | "player" if slot.flag and text.lower() in INITIALS:  # `rett 3 h` is helse, not Haiti
            return []
        case "country":
            return find(text, names.countries, naming.other_names(text, names.countries))
        case "country or category":
            return fitting(COUNTRY, words, names) or fitting(CATEGORY, words, names)
        case "player":
            return find(text, names.players)
        case "entry" if len(words) > 1:  # `rett 1 500` is not about entry 1 500
            return []
        case "dollars or all" if text.lower() in EVERYTHING:
            return [text]
    return [text] if matching.is_number(text) else []
