"""What a form has sent, and how it is refused."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256

from bistand_sheet.text import matching
from bistand_sheet.text.errors import NotUnderstood, Refused


class Fields(dict[str, str]):
    """A field that was not sent is empty."""

    def __missing__(self, name: str) -> str:
        return ""

    def number(self, name: str) -> int:
        with blaming(name):
            return matching.number(self[name])

    def confirm(self, question: list[str]) -> bool:
        """True if the banker has said yes to these very lines. Or else they are asked."""
        asked = Question(question)
        if self["sure"] != asked.yes:
            raise asked
        return True


class Question(Exception):
    """Nothing is done until the form is sent again, with `yes` in its field `sure`."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.yes = key_of("\n".join(lines))


def key_of(text: str) -> str:
    """What stands for this text in a form."""
    return sha256(text.encode(errors="replace")).hexdigest()[:16]


class BadField(Exception):
    def __init__(self, field: str, message: str) -> None:
        self.field, self.message = field, message


@contextmanager
def blaming(field: str) -> Iterator[None]:
    try:
        yield
    except (NotUnderstood, Refused) as error:
        raise BadField(field, error.message) from error
