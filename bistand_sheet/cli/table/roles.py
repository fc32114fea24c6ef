"""The roles that the words of a move can have, and each way to give them out."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from bistand_sheet.cli import vocabulary
from bistand_sheet.cli.app import CORRECT, END, LOOK, PLAY, root
from bistand_sheet.game.moves import EVERYTHING
from bistand_sheet.rules import naming
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.text import matching

INITIALS = tuple(key[0] for key in CATEGORIES)
MOST_WORDS = 12  # in a line whose order is searched
# The kind of word that a command's parameter takes, by the parameter's name. An amount may also be `all`.
KINDS = {name: name for name in ("country", "category", "player", "amount", "dollars")}
KINDS |= dict.fromkeys(("number", "value", "entry", "last"), "number")


class Role(NamedTuple):
    """What a word can be in a command. One with a `flag` is an option, and is never needed."""

    kind: str
    needed: bool = True
    flag: str = ""


def _roles(command: Any) -> list[Role]:
    return [
        Role(KINDS[each.name], each.required, each.opts[0] if each.param_type_name == "option" else "")
        for each in command.params
        if each.name in KINDS
    ]


CATEGORY = Role("category")
# The moves: the commands whose words may come in any order. Each has its roles in the usual one.
ROLES = {
    name: _roles(command)
    for name, command in root().commands.items()
    if command.rich_help_panel in (PLAY, END, CORRECT, LOOK) and _roles(command)
}


class Names(NamedTuple):
    """Those of the game at the table."""

    countries: Sequence[str] = ()
    players: Sequence[str] = ()

    def fitting(self, kind: str, words: Sequence[str]) -> list[str]:
        """What these words can stand for. Several make one only as a whole name, or as a number such as 5 000."""
        text = " ".join(words)
        find = matching.candidates if len(words) == 1 else matching.spelt_out
        match kind:
            case "country":
                return find(text, self.countries, naming.ENGLISH)
            case "category":
                return [naming.CATEGORY_WORDS[key] for key in find(text, CATEGORIES, naming.CATEGORY_NAMES)]
            case "player":
                return find(text, self.players)
            case "amount" if text.lower() in EVERYTHING:
                return [text]
        return [text] if matching.is_number(text) else []

    def has(self, *words: str) -> bool:
        return any(self.fitting(kind, words) for kind in ("country", "category", "player", "amount"))


class Reading(NamedTuple):
    """A line, taken as one command's word and the other words."""

    verb: str
    words: Sequence[str]

    @property
    def command(self) -> str:
        return vocabulary.command_of(self.verb)


class Meaning(NamedTuple):
    """A reading in which each word has got a role."""

    verb: str
    values: dict[Role, str]

    @property
    def command(self) -> str:
        return vocabulary.command_of(self.verb)

    @property
    def missing(self) -> list[Role]:
        return [role for role in ROLES[self.command] if role.needed and role not in self.values]

    def command_line(self) -> list[str]:
        given = [role for role in ROLES[self.command] if role in self.values]
        words = [word for role in given for word in (role.flag, self.values[role]) if word]
        return [self.command, *vocabulary.what_follows(self.verb, words)]


def meanings(reading: Reading, names: Names, stray: str | None = None) -> list[Meaning]:
    """Each way to give every word a role, though a needed role may be left. The `stray` word takes any."""

    def share(roles: Sequence[Role], words: Sequence[str]) -> Iterator[dict[Role, str]]:
        if not words:
            yield {}
            return
        for role in roles:
            if role.flag and role.kind != "category" and words[0].lower() in INITIALS:
                continue
            others = [other for other in roles if other != role]
            for length in range(1, len(words) + 1):
                is_stray = length == 1 and words[0] == stray
                for value in words[:1] if is_stray else names.fitting(role.kind, words[:length]):
                    for rest in share(others, words[length:]):
                        yield {role: value} | rest

    if len(reading.words) > MOST_WORDS:
        return []
    return [Meaning(reading.verb, values) for values in share(ROLES[reading.command], reading.words)]


def is_in_the_usual_order(meaning: Meaning) -> bool:
    return list(meaning.values) == [role for role in ROLES[meaning.command] if role in meaning.values]
