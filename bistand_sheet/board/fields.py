"""What a form has sent, and how it is refused."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from hashlib import sha256

from bistand_sheet.house_rules import Settings
from bistand_sheet.limits import MAX_PLAYERS
from bistand_sheet.text import matching
from bistand_sheet.text.errors import GameError, NotUnderstood, Question, Refused
from bistand_sheet.text.messages import tr


class Fields(dict[str, str]):
    """A field that was not sent is empty."""

    def __missing__(self, name: str) -> str:
        return ""

    def number(self, name: str) -> int:
        with blaming(name):
            return matching.number(self[name])

    def amount(self, name: str) -> int:
        """A number of something, where the button says which way it goes."""
        if (number := self.number(name)) < 1:
            raise BadField(name, tr("Type a number that is 1 or more."))
        return number

    def signed(self, name: str) -> int:
        """An amount that the field `how` sends up or down."""
        return -self.amount(name) if self["how"] == "down" else self.amount(name)

    def up_to(self, highest: int, name: str) -> int | None:
        """None if the field is empty."""
        if not self[name].strip():
            return None
        if not 0 <= self.number(name) <= highest:
            raise BadField(name, tr("Type a whole number from 0 to {highest:,}.", highest=highest))
        return self.number(name)

    def names(self) -> dict[str, str]:
        """The players of a new game, by the number of their field."""
        names: dict[str, str] = {}
        for seat in map(str, range(MAX_PLAYERS)):
            if name := self[f"player-{seat}"].strip():
                with blaming(f"player-{seat}"):
                    names[seat] = matching.new_name(name, names.values())
        return names

    def rules(self, settings: Settings, may_be_empty: bool = False) -> dict[str, int | str]:
        """The house rules that the form has."""
        rules: dict[str, int | str] = {}
        for key, setting in settings.items():
            if key not in self or (may_be_empty and not self[key].strip()):
                continue
            rules[key] = self[key] if setting.choices else self.number(key)
            if not setting.allows(rules[key]):
                raise BadField(key, tr("Choose {names}.", names=setting.wanted))
        return rules

    def confirm(self, question: list[str]) -> None:
        """Ask, unless there is no question, or the form has been sent again with a yes to these very lines."""
        if question and self["sure"] != key_of(*question):
            raise Question(question)


def key_of(*lines: str) -> str:
    """What stands for this text in a form."""
    return sha256("\n".join(lines).encode(errors="replace")).hexdigest()[:16]


class BadField(GameError):
    """A refusal that is shown beside its field."""

    def __init__(self, field: str, cause: str, *cures: str) -> None:
        super().__init__(cause, *cures)
        self.field = field
        self.others: list[str] = []  # more fields that are wrong


def for_each(names: Iterable[str], take: Callable[[str], object]) -> None:
    """Goes on past a bad field, so that all of them are marked at once."""
    bad = []
    for name in names:
        try:
            take(name)
        except BadField as error:
            bad.append(error)
    if bad:
        bad[0].others = [error.field for error in bad[1:]]
        raise bad[0]


@contextmanager
def blaming(field: str) -> Iterator[None]:
    try:
        yield
    except (NotUnderstood, Refused) as error:
        raise BadField(field, error.message) from error
