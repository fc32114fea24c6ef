"""Which versions are backed up, and which are kept for good. The caller holds the lock.

A version that a person has touched is kept and named, unless it is certain that all of it was carried along.
"""

from contextlib import suppress
from pathlib import Path

from bistand_sheet.storage import remarks
from bistand_sheet.storage.backups import Kind, Label
from bistand_sheet.storage.contents import Contents
from bistand_sheet.storage.format import Replayed, Version, model_of
from bistand_sheet.storage.place import Place
from bistand_sheet.storage.reading import Reading, from_backup, last_known
from bistand_sheet.storage.rendering import render
from bistand_sheet.text.errors import FileTrouble
from bistand_sheet.text.messages import Message, tr


def back_up(place: Place, version: Version, kind: Kind, known: Replayed | None = None) -> Path:
    """`known` is the version's model, if it is at hand."""
    there = place.backups.holding(version.data, kind)
    return there or place.backups.add(version.data, kind, label(place, version.contents, known))


def label(place: Place, contents: Contents, known: Replayed | None = None) -> Label:
    model = model_of(place.format, contents, known)
    return Label(place.format.kind, model.digest, model.entries)


def back_up_found(place: Place, reading: Reading) -> list[str]:
    """Before a file is changed or replaced, as someone else may have saved it. Returns what to say."""
    found = reading.version
    notices = keep_last_version(place, reading)
    back_up(place, found, "recent")
    if found.old:
        back_up(place, found, "kept")
    return notices


def keep_last_version(place: Place, reading: Reading) -> list[str]:
    """Keep the last version that we saw, if a file that may lack some of it has taken its place."""
    recent = place.backups.newest_first("recent")
    if not recent or place.backups.holding(reading.version.data, "recent"):
        return []
    path, lacking = recent[0].path, []
    with suppress(FileTrouble):  # what cannot be read cannot be vouched for
        last = from_backup(place, path, reading.history)
        if _is_carried_along(last.version, reading):
            return []
        if last.game == reading.game:
            lacking = place.format.describe(last.contents.without(reading.contents.hashes()), last.contents)
    kept = place.backups.keep(recent[0])
    if lacking:
        typed = remarks.some(lacking)
        cause = tr("This was in the game, but not in the {file} that was saved: {typed}.", file=place.name, typed=typed)
        return [Message(cause, tr("The game with it is kept as {backup}.", backup=kept))]
    cause = tr("{file} may lack something that was in an earlier version of it.", file=place.name)
    return [Message(cause, tr("That version is kept as {backup}.", backup=kept))]


def _is_carried_along(last: Version, reading: Reading) -> bool:
    """Either the file was made from that very version, or that version held nothing but what is in the journal."""
    found = reading.version
    if last.is_ours and last.seal == found.seal:
        return True
    known_changes = {*found.changes, *(change.id for change in reading.history.changes)}
    return last.is_bare and known_changes.issuperset(last.changes)


def keep_game(place: Place, reading: Reading) -> None:
    """Keep a game for good, with what waits."""
    version = reading.version
    if reading.waiting or not version.game:
        rewritten, _ = render(place, reading)
        version = rewritten.version
    back_up(place, version, "kept")


def keep_earlier_game(place: Place, reading: Reading) -> None:
    """If another game has taken the place of the journal's last one."""
    history = reading.history
    if history.last_game not in ("", reading.game) and (earlier := last_known(place, history)):
        keep_game(place, earlier)


def keep_if_lacking(place: Place, reading: Reading, losses: list[str]) -> list[str]:
    """Keep the version that a write is about to replace, if the new one lacks something of it."""
    if not (losses or remarks.typed_in_a_replaced_game(place, reading)):
        return []
    kept = back_up(place, reading.version, "kept")
    return [*losses, Message(tr("The file as it was is kept as {backup}.", backup=kept))]
