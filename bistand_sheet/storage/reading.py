"""Finding out which game is in a file, and how it stands. Nothing here locks or writes."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bistand_sheet.storage import files
from bistand_sheet.storage.contents import FORMAT, Contents, Op
from bistand_sheet.storage.format import EarlierGame, Version
from bistand_sheet.storage.journal import Adoption, Change, History
from bistand_sheet.storage.place import Place
from bistand_sheet.text import system_errors
from bistand_sheet.text.errors import FileTrouble


class Reading(NamedTuple):
    """A game as its files have it: a version of the workbook, and the journalled changes that it lacks."""

    version: Version
    game: str  # empty for a file with no id that begins a new game
    waiting: list[Change]
    contents: Contents  # with what is waiting
    history: History
    file_game: str = ""  # the game that the version itself is of. A waiting change may have ended that
    dropped: tuple[Op, ...] = ()  # waiting operations that do not fit
    unreadable: str = ""  # why the workbook could not be read, so that `version` is a backup

    @property
    def put_back(self) -> list[Change]:
        """Waiting changes that were in the workbook once, until an older copy was saved over it."""
        return [change for change in self.waiting if change.id in self.history.written]


def read(place: Place) -> Reading:
    with files.reading(place.path):
        # The journal first: a write in between then only adds to what the workbook lists.
        history = place.journal.read()
        try:
            version = place.workbook()
        except OSError as error:
            backup = last_known(place, history)
            if backup is None:
                raise
            return backup._replace(unreadable=system_errors.reason(error))
        return identify(place, version, history)


def caught_up(place: Place, version: Version, file_game: str, history: History) -> Reading:
    """A version with the changes that it lacks, if it is of this game."""
    game, waiting = history.missing_from(file_game, version.changes)
    # An earlier release refuses a journal with a record of ours, so its changes all come first.
    earlier = [op for change in waiting if change.format < FORMAT for op in change.ops]
    contents, misfits = version.contents, list[Op]()
    if earlier:
        contents, misfits = place.format.upgrade(version.old or contents, earlier)
    contents, dropped = contents.after(op for change in waiting if change.format == FORMAT for op in change.ops)
    return Reading(version, game, waiting, contents, history, file_game, (*misfits, *dropped))


def identify(place: Place, version: Version, history: History) -> Reading:
    """A file with no id, such as the template, may be an unwritten or stale copy of the last game."""
    if version.game or not history.adopted_game:
        return caught_up(place, version, version.game, history)
    continued = caught_up(place, version, history.adopted_game, history)
    if continued.game == history.last_game and _continues(place, continued):
        return continued
    return caught_up(place, version, "", history)


def _continues(place: Place, continued: Reading) -> bool:
    history, unwritten = continued.history, continued.history.unwritten
    if unwritten and unwritten.checksum == continued.version.checksum:
        return True
    earlier = EarlierGame(
        fingerprints=history.fingerprints,
        is_unwritten=unwritten is not None,
        last_fingerprint=unwritten.fingerprint if unwritten else None,
        idle_hours=history.idle_hours,
        contents=(last_known(place, history) or continued).contents,
    )
    return place.format.continues(continued.version.contents, earlier)


def adoption(place: Place, reading: Reading, new_game: str) -> Adoption | None:
    """What the journal must note if the file has no id. It is of `new_game`, unless it continues another."""
    version = reading.version
    if version.game or not version.data:
        return None
    return Adoption(version.checksum, reading.file_game or new_game, place.format.fingerprint(version.contents))


def last_known(place: Place, history: History) -> Reading | None:
    """The journal's last game, by its newest sound backup."""
    for backup in place.backups.newest_first("recent"):
        with suppress(OSError, FileTrouble):
            reading = from_backup(place, backup.path, history)
            if history.last_game in ("", reading.game):
                return reading
    return None


def from_backup(place: Place, path: Path, history: History) -> Reading:
    version = place.load(path.read_bytes(), path.name)
    return caught_up(place, version, version.game or history.adopted.get(version.checksum, ""), history)
