"""What can go wrong. Each message names the cause and the cure."""


class GameError(Exception):
    """A command failed, and changed nothing."""

    exit_status = 1


class Refused(GameError):
    """The rules, or one of the limits, do not allow it."""


class NotUnderstood(GameError):
    """A name, a number or an option could not be made out."""

    exit_status = 2


class FileTrouble(GameError):
    """A file is missing, unusable, or cannot be written."""

    exit_status = 3


class NewerFormat(FileTrouble):
    """The file is from a later release, and must be left alone."""


class WrongGame(FileTrouble):
    """The workbook is a sound one, of the other game."""
