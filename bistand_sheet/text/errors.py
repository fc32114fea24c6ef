"""What can go wrong. Each message names the cause and the cure."""

from bistand_sheet.text.messages import Message, tr


class GameError(Exception):
    """A command failed, and changed nothing. Raise it with a cause, and then any cures."""

    exit_status = 1

    def __init__(self, cause: object = "", *cures: str) -> None:
        self.message = Message(cause if isinstance(cause, str) else str(cause), *cures)
        super().__init__(self.message)


class Refused(GameError):
    """The rules, or one of the limits, do not allow it."""


class Outdated(Refused):
    """The change was meant for a game that has changed since."""


class Declined(Refused):
    """The banker did not agree to what the change would lead to."""

    def __init__(self) -> None:
        super().__init__(tr("Nothing was done."))


class Question(Exception):
    """Raised in a move, so that nothing is done until the banker has said yes. The first line is the question."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines


class NotUnderstood(GameError):
    """A name, a number or an option could not be made out."""

    exit_status = 2


class FileTrouble(GameError):
    """A file is missing, unusable, or cannot be written."""

    exit_status = 3


class NewerFormat(FileTrouble):
    """The file is from a later release, and must be left alone."""


class WhichGame(FileTrouble):
    """The file lacks moves that were made here, and only the banker can tell whether they belong in it."""

    def __init__(self, cause: str, *cures: str, revision: str = "") -> None:
        super().__init__(cause, *cures)
        self.revision = revision  # the same for as long as the question is


class WrongGame(FileTrouble):
    """The workbook is a sound one, of the other game."""
