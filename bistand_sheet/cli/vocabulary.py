"""The Norwegian words that the table takes, in either language, for commands and their options."""

from collections.abc import Sequence

from bistand_sheet.text import matching

# The first word for a command is the one that a Norwegian message suggests.
COMMANDS = {
    "bistand": "play",
    "sett": "adjust",
    "juster": "adjust",
    "tildel": "award",
    "opptelling": "count",
    "lån": "loan",
    "låner": "loan",
    "betal": "repay",
    "betaler": "repay",
    "nedbetaling": "repay",
    "sluttfase": "endphase",
    "hjemme": "home",
    "ute": "out",
    "vis": "show",
    "logg": "log",
    "stilling": "score",
    "priser": "prices",
    "rett": "fix",
    "angre": "undo",
    "gjenta": "redo",
    "land": "country",
    "spiller": "player",
    "regler": "rules",
    "trill": "roll",
    "ny": "new",
    "hjelp": "help",
}
OPTIONS = {
    "--før": "--before",
    "--spiller": "--player",
    "--land": "--country",
    "--kategori": "--category",
    "--verdi": "--value",
    "--satsing": "--focus",
    "--by": "--city",
    "--navn": "--rename",
    "--fjern": "--remove",
    "--siste": "--last",
    "--omkamp": "--again",
    "--grunn": "--reason",
}
# Words of a spoken sentence, as in `Åse spiller helse i Uganda`. A line with no meaning is tried without them.
FILLERS = ("spiller", "er", "i", "på")
MONEY = ("dollar", "kr")  # the same, in a loan or a repayment
NORWEGIAN = {english: word for word, english in reversed((COMMANDS | OPTIONS).items())}


def norwegian(word: str, words: dict[str, str]) -> str | None:
    """The one of `words` that this is, in any letter case, and also without å or ø."""
    return next((known for known in words if matching.spellings(word) & matching.spellings(known)), None)


def in_norwegian(words: Sequence[str]) -> list[str]:
    """A command line as a Norwegian types it at the table."""
    if "fbi" in words[:2]:
        return list(words)
    verbs = 2 if words[0] == "help" else 1
    line = [NORWEGIAN.get(word, word) if at < verbs or word.startswith("--") else word for at, word in enumerate(words)]
    if words[0] == "adjust" and words[-1].startswith(("+", "-")):
        line[0] = "juster"
    return line
