"""What a form has sent, and how it is refused."""

from collections.abc import Iterator
from contextlib import contextmanager

from bistand_sheet.text import matching
from bistand_sheet.text.errors import NotUnderstood, Outdated, Refused


class Fields(dict[str, str]):
    """A field that was not sent is empty."""

    def __missing__(self, name: str) -> str:
        return ""

    def number(self, name: str) -> int:
        with blaming(name):
            return matching.number(self[name])

    def confirm(self, question: list[str]) -> None:
        if not self["sure"]:
            raise Question(question)


class Question(Exception):
    """Nothing is done until the form is sent again, with `sure`."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines


class BadField(Exception):
    def __init__(self, field: str, message: str) -> None:
        self.field, self.message = field, message


@contextmanager
def blaming(field: str) -> Iterator[None]:
    try:
        yield
    except Outdated:
        raise
    except (NotUnderstood, Refused) as error:
        raise BadField(field, error.message) from error
