"""What the banker should know of a game's files."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from bistand_sheet.storage.contents import Op
from bistand_sheet.storage.journal import Change, Journal
from bistand_sheet.storage.store import Store
from bistand_sheet.storage.which_game import Found
from bistand_sheet.text.errors import FileTrouble
from bistand_sheet.text.messages import Command, Message, joined, some_of, tr, tr_n

HAS_THE_OLD = tr("{restore} has the one that was there.", restore=Command("restore"))
OTHER_FORMATS = (".ods", ".xls", ".xlsm", ".xlsb", ".numbers")


def events(name: str, found: Found) -> Iterator[str]:
    """What has happened to the file since we last met it."""
    if found.unreadable or found.is_known:
        return
    if last_game := found.history.last_game:
        if not found.game:
            yield Message(tr("{file} is a new game.", file=name), HAS_THE_OLD)
        elif found.game != last_game:
            yield Message(tr("{file} now holds another game.", file=name), HAS_THE_OLD)
    if found.moves and found.is_behind:
        behind = tr("{file} was saved from a window that was behind.", file=name)
        yield Message(joined([behind, tr("Put back: {changes}.", changes=summaries(found.moves))]))
    yield from _merging(found)


def answered(name: str, found: Found) -> list[str]:
    """What an answer to `WhichGame` has done."""
    if found.waiting:
        return [Message(tr("Put back: {changes}.", changes=summaries(found.moves))), *_merging(found)]
    left_out = summaries([change for change in found.aside if change.summary])
    return [Message(tr("{file} is taken as it is, without: {changes}.", file=name, changes=left_out), HAS_THE_OLD)]


def _merging(found: Found) -> Iterator[str]:
    if found.replaced:
        cause = tr(
            "This was typed after its game was replaced, and does not count: {typed}.", typed=some_of(found.replaced)
        )
        yield Message(cause, tr("If it should count, enter it again."))
    made = [(move, op["row"]) for move in found.moves for op in move.ops if op["op"] == "append"]
    if paired := [move for move, row in made if row in found.pairs]:
        cause = tr("This was both typed there and played here, and counts once: {changes}.", changes=summaries(paired))
        yield Message(cause, tr("If it should count twice, enter it again."))
    yield from (Message(_misfit(change.summary, op)) for change, op in found.misfits if change.summary)


def _misfit(what: str, op: Op) -> str:
    if op["op"] == "append":
        return tr("'{change}' went last in the log, as the row that it was to go before is gone.", change=what)
    return tr("Dropped from '{change}': a change does not fit, as the same was changed in the sheet.", change=what)


def warnings(store: Store, found: Found) -> list[str]:
    """What is wrong with the files just now."""
    if found.unreadable:
        why = joined([tr("{file} cannot be read.", file=store.name), found.unreadable])
        unseen = tr("This answer is from its newest backup and the journal: rows typed since are unseen.")
        return [Message(joined([why, unseen]), tr("Close the program that has it open."))]
    return [*_newer_files(store.path), *_left_under_other_names(store, found)]


def _newer_files(path: Path) -> Iterator[str]:
    for other in map(path.with_suffix, OTHER_FORMATS):
        with suppress(OSError):
            if other.stat().st_mtime > path.stat().st_mtime:
                cause = tr("{other} is newer than {file}, but is not read.", other=other.name, file=path.name)
                yield Message(cause, tr("If you have played in it, save it as {file}.", file=path.name))


def _left_under_other_names(store: Store, found: Found) -> Iterator[str]:
    """Moves that never reached a workbook before it was renamed. The file may as well be a copy, so they stay there."""
    if found.version.checksum in found.history.games or found.game == found.history.last_game != "":
        return
    for path in store.folder.glob("*.journal"):
        with suppress(OSError, FileTrouble):
            history = Journal(path, store.kind.upgraded_record).read()
            game = history.game_of(found.version)
            is_gone = not store.path.with_name(path.stem).exists() or history.last_game != game
            _, missing = history.missing_from(game, found.version.changes)
            left = [change for change in missing if change.summary and change.id not in history.written]
            if left and is_gone and path != store.journal.path:
                cause = tr_n(
                    "{count} change to this game waits under its old name, {old}.",
                    "{count} changes to this game wait under its old name, {old}.",
                    count=len(left),
                    old=path.stem,
                )
                yield Message(cause, tr("Give the file that name back, and nothing is lost."))


def cannot_write(name: str, waiting: int, why: str) -> str:
    cause = tr_n(
        "{count} change waits in the journal, as {file} cannot be written.",
        "{count} changes wait in the journal, as {file} cannot be written.",
        count=waiting,
        file=name,
    )
    cure = tr("The next command that can write, or {sync}, catches up.", sync=Command("sync"))
    return Message(joined([cause, why]), tr("Play on."), cure)


def summaries(changes: Sequence[Change]) -> str:
    return some_of([change.summary for change in changes])
