"""What the banker should know of a game's files, worked out from a reading."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from bistand_sheet.storage.contents import Op
from bistand_sheet.storage.journal import Change, Journal
from bistand_sheet.storage.place import Place
from bistand_sheet.storage.reading import Reading
from bistand_sheet.text.errors import FileTrouble
from bistand_sheet.text.messages import Command, Message, joined, tr, tr_n

MOST_NAMED = 6
HAS_THE_OLD = tr("{restore} has the one that was there.", restore=Command("restore"))


def events(place: Place, reading: Reading) -> Iterator[tuple[object, str]]:
    """What has happened to the file. Each notice comes with a key, by which it is said only once."""
    if reading.unreadable:
        return
    name, last_game, version = place.name, reading.history.last_game, reading.version
    if last_game and not reading.game:
        yield last_game, Message(tr("{file} is a new game.", file=name), HAS_THE_OLD)
    elif last_game and reading.game != last_game:
        yield last_game, Message(tr("{file} now holds another game.", file=name), HAS_THE_OLD)
    if reading.put_back:
        behind = tr("{file} was saved from a window that was behind.", file=name)
        cause = joined([behind, tr("Put back: {changes}.", changes=summaries(reading.put_back))])
        yield (version.checksum, "put back"), Message(cause)
    if typed := typed_in_a_replaced_game(place, reading):
        cause = tr(
            "This was typed in {file} after its game had been replaced, and does not count: {typed}.",
            file=name,
            typed=some(typed),
        )
        yield (version.checksum, "typed"), Message(cause, tr("If it should count, enter it again."))
    for op in reading.dropped:
        change = next(change for change in reading.waiting if any(op is own for own in change.ops))
        yield (change.id, op["op"]), Message(_misfit(change, op))


def warnings(place: Place, reading: Reading) -> list[str]:
    """What is wrong with the files just now."""
    if reading.unreadable:
        why = joined([tr("{file} cannot be read.", file=place.name), reading.unreadable])
        unseen = tr("This answer is from its newest backup and the journal: rows typed since are unseen.")
        return [Message(joined([why, unseen]), tr("Close the program that has it open."))]
    found: list[str] = []
    for journal in place.folder.glob("*.journal"):
        with suppress(OSError, FileTrouble):
            if left := _left_under_another_name(place, reading, journal):
                cause = tr_n(
                    "{count} change to this game waits under its old name, {old}.",
                    "{count} changes to this game wait under its old name, {old}.",
                    count=len(left),
                    old=journal.stem,
                )
                found.append(Message(cause, tr("Give the file that name back, and nothing is lost.")))
    return found


def _left_under_another_name(place: Place, reading: Reading, journal: Path) -> list[Change]:
    """The changes that a renamed workbook lacks, until it is changed under its new name.

    They are not taken over, as the file may as well be a copy that another table plays.
    """
    own, version = place.journal.path, reading.version
    is_gone = not place.path.with_name(journal.stem).exists()
    if journal == own or (own.exists() and not (is_gone and journal.stat().st_mtime >= own.stat().st_mtime)):
        return []
    history = Journal(journal).read()
    game = version.game or history.adopted.get(version.checksum, "")
    if not is_gone and history.last_game == game:
        return []
    _, missing = history.missing_from(game, version.changes)
    return [change for change in missing if is_gone or change.game == game]


def typed_in_a_replaced_game(place: Place, reading: Reading) -> list[str]:
    """If a waiting change replaces the game: words for the cells and rows that were typed after it was made."""
    ops = [op for change in reading.waiting for op in change.ops]
    for at, op in enumerate(ops):
        if op["op"] == "replace":
            replaced, _ = place.format.upgrade(reading.version.contents, ops[:at])
            known = op.get("replaced", replaced.hashes())  # format 1 did not record it
            return place.format.describe(replaced.without(known), replaced)
    return []


def _misfit(change: Change, op: Op) -> str:
    what = change.summary
    if op["op"] == "append":
        return tr("'{change}' went last in the log, as the row that it was to go before is gone.", change=what)
    if op["op"] == "edit":
        return tr(
            "Dropped from '{change}': a change does not fit, as its row is gone or holds another entry.", change=what
        )
    return tr("Dropped from '{change}': a change does not fit, as its cell was changed in the sheet.", change=what)


def cannot_write(place: Place, waiting: int, why: str) -> str:
    cause = tr_n(
        "{count} change waits in the journal, as {file} cannot be written.",
        "{count} changes wait in the journal, as {file} cannot be written.",
        count=waiting,
        file=place.name,
    )
    cure = tr("The next command that can write, or {sync}, catches up.", sync=Command("sync"))
    return Message(joined([cause, why]), tr("Play on."), cure)


def summaries(changes: Sequence[Change]) -> str:
    return some([change.summary for change in changes])


def some(words: Sequence[str]) -> str:
    more = tr("and {count} more", count=len(words) - MOST_NAMED) if len(words) > MOST_NAMED else ""
    return joined([*words[:MOST_NAMED], more], "; ")
