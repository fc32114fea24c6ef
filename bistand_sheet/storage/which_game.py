"""Which game a file holds, and whether the changes that it lacks belong in it. Nothing here touches a file.

Only what is certain is decided. The rest is the one question, `WhichGame`.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from itertools import takewhile

from bistand_sheet.storage.contents import FORMAT, REMARKS, ROW, Contents, Fields, Op, Row, derived_id
from bistand_sheet.storage.journal import Change, History
from bistand_sheet.storage.model import Model, Version
from bistand_sheet.text.errors import WhichGame
from bistand_sheet.text.messages import Command, all_of, joined, some_of, tr, tr_n


@dataclass
class Found:
    """A game as its files have it: a version of the workbook, with the changes that wait."""

    version: Version
    history: History
    contents: Contents
    game: str = ""  # its id. A new game gets one at its first change or write
    file_game: str = ""  # the game of the version itself, which a waiting change may have ended
    waiting: list[Change] = field(default_factory=list)
    aside: list[Change] = field(default_factory=list)  # lacking, and left out
    pairs: dict[str, str] = field(default_factory=dict)  # for a waiting move's row, the typed row that it is
    misfits: list[tuple[Change, Op]] = field(default_factory=list)  # waiting operations that no longer fit
    replaced: list[str] = field(default_factory=list)  # entries that were typed in a game after it was replaced
    is_behind: bool = False  # the version was saved from a window that could not follow the game
    unreadable: str = ""  # why the workbook could not be read, so that `version` is a backup

    @property
    def is_known(self) -> bool:
        """Whether it is the version that we last wrote, made a change on or had an answer about."""
        return self.version.checksum in self.history.current

    @property
    def moves(self) -> list[Change]:
        return [change for change in self.waiting if change.summary]

    @property
    def played(self) -> datetime | None:
        """When its last move was made here, by the local clock."""
        time = self.history.played.get(self.game)
        return datetime.fromisoformat(time).astimezone().replace(tzinfo=None) if time else None

    @property
    def new_rows(self) -> set[str]:
        """The entries that the last move made, and those that have been typed since."""
        last = next((change.ops for change in reversed(self.history.changes) if change.summary), [])
        typed = {row.id for row in self.contents.rows if ROW + row.id not in self.contents.memo}
        return typed | {op["row"] for op in last if op["op"] == "append"}


def identify(kind: type[Model], version: Version, history: History, name: str, put_back: bool | None = None) -> Found:
    """With `put_back`, the banker has said what the file is."""
    is_known = version.checksum in history.current
    game = history.games[version.checksum] if is_known else version.game or history.last_game
    found = caught_up(kind, version, game, history)
    if put_back is not None:
        return found if put_back else _as_it_is(kind, found)
    if is_known or _is_left_by_an_earlier_release(found):
        return found
    if _is_a_window_behind(kind, found):
        return replace(found, is_behind=True)
    if found.moves:
        raise _question(found, name)
    is_new = not version.game or (found.waiting and _is_unplayed(kind, version))
    return _as_it_is(kind, found) if is_new else found


def _is_left_by_an_earlier_release(found: Found) -> bool:
    """Those did not note which version they had written, but a move that they never wrote cannot be in another."""
    never_written = all(each.format < FORMAT and each.id not in found.history.written for each in found.waiting)
    return bool(found.version.game) and never_written


def _is_a_window_behind(kind: type[Model], found: Found) -> bool:
    version, history = found.version, found.history
    is_a_new_save = not version.is_sealed and version.checksum not in history.games
    is_of_this_game = bool(version.game) and found.game == history.last_game
    if not (is_a_new_save and is_of_this_game and history.known.issuperset(version.changes)):
        return False
    was_finished = any(change.is_over and change.id in history.written for change in found.waiting)
    return not was_finished or kind(version.contents).is_over


def _is_unplayed(kind: type[Model], version: Version) -> bool:
    return not kind(version.contents).lines


def _as_it_is(kind: type[Model], found: Found) -> Found:
    """The file's own cells. In the same game, what was handed over for the lacking moves is still remembered."""
    version = found.version
    contents = version.contents.copy()
    # Also the game's changes that a later rematch hides, or else they would come to light now.
    dealt_with = {*version.changes, *found.history.aside, *(change.id for change in found.waiting)}
    own = [change for change in found.history.changes if version.game and version.game in (change.game, change.follows)]
    aside = found.waiting + [change for change in own if change.id not in dealt_with]
    if not version.game or _is_unplayed(kind, version):
        contents.memo = {}
        return Found(version, found.history, contents, aside=aside)
    if found.game == version.game:
        contents.memo = found.contents.memo
    return Found(version, found.history, contents, version.game, version.game, aside=aside)


def _question(found: Found, name: str) -> WhichGame:
    moves = found.moves
    rows = [op.get("old", {}) | op["fields"] for move in moves for op in move.ops if "fields" in op]
    players = dict.fromkeys(str(row["player"]) for row in rows if row.get("player"))
    times = dict.fromkeys(f"{datetime.fromisoformat(move.time):%Y-%m-%d %H:%M}" for move in (moves[0], moves[-1]))
    lacks = tr_n(
        "{file} lacks {count} move that was made here, at {time}: {moves}.",
        "{file} lacks {count} moves that were made here, at {time}: {moves}.",
        count=len(moves),
        file=name,
        time=joined(times, " – "),
        moves=some_of([move.summary for move in moves]),
    )
    whose = tr("That was played by {players}.", players=all_of(players)) if players else ""
    return WhichGame(
        joined([lacks, whose]),
        tr("{sync} puts what it lacks back.", sync=Command("sync", "--put-back")),
        tr("{sync} takes the file as it is, and keeps the old game.", sync=Command("sync", "--as-it-is")),
        revision=derived_id(found.version.checksum, moves[-1].id),
    )


def caught_up(kind: type[Model], version: Version, file_game: str, history: History) -> Found:
    """A version of this game, with the changes that it lacks."""
    game, waiting = history.missing_from(file_game, version.changes)
    found = Found(version, history, version.contents.copy(), game, file_game, waiting)
    # An earlier release refuses a journal with a record of ours, so its changes all come first.
    earlier = [change for change in waiting if change.format < FORMAT]
    later = waiting[len(earlier) :]
    if earlier or (later and version.old):
        ops = [op for change in earlier for op in change.ops]
        was_unfinished = any(not change.is_over and version.checksum not in change.seen for change in later[:1])
        found.contents, misfits = kind.upgraded(version.old or version.contents, ops, was_unfinished)
        found.misfits = [(change, op) for change in earlier for op in change.ops if op in misfits]
    if later:
        _put_back(kind, found, later)
    return found


def _put_back(kind: type[Model], found: Found, changes: list[Change]) -> None:
    """Moves go after what was typed with no knowledge of them, but before a typed ending."""
    version, contents = found.version, found.contents
    own_rows = {row.id for row in version.contents.rows if row.fields}
    unseen = {row for row in own_rows if ROW + row not in contents.memo}
    as_saved = kind(version.contents) if unseen else None
    typed = [(line, as_saved.is_an_ending(line)) for line in as_saved.lines] if as_saved else []
    last_takes = {op["key"]: op for change in changes for op in change.ops if op["op"] == "take"}
    added: dict[str, Fields] = {}
    for change in changes:
        if version.checksum in change.seen:
            contents.typed_too.clear()  # the banker knew of it
        # A value that was taken over before the last one has been typed anew.
        ops = [op for op in change.ops if op["op"] != "take" or op is last_takes[op["key"]]]
        found.misfits += [(change, op) for op in ops if not contents.apply(op)]
        unseen = {row for row in unseen if ROW + row not in contents.memo}  # a change notes every row that it saw
        ending = next((line.id for line, ends in typed if ends and line.id in unseen), None)
        for op in ops:
            if op["op"] == "append" and op["row"] not in own_rows:
                added[op["row"]] = op["fields"]
                if ending and "before" not in op:
                    contents.move(op["row"], before=ending)
    present = {row.id for row in contents.rows}
    found.replaced = [line.words for line, _ in typed if line.id in unseen - present]
    for row in added:
        if unseen:
            _pair(kind, found, row, added, unseen)


def _pair(kind: type[Model], found: Found, row_id: str, added: Mapping[str, Fields], unseen: set[str]) -> None:
    """If a move was typed in the window too, as it was made or as it was fixed, make the two one row."""
    contents = found.contents
    move = next((row for row in contents.rows if row.id == row_id), None)
    if move is None:
        return
    said = {kind.entry_in(fields, contents) for fields in (move.fields, added[row_id])}
    typed = [row for row in contents.rows if row.id in unseen]
    alike = [row for row in typed if kind.entry_in(row.fields, contents) in said]
    paired_before = [row for row in typed if row.id == found.history.pairs.get(move.id)]
    free = [row for row in alike if row.id not in found.history.pairs.values() and "undone" not in move.fields]
    twin = next(iter(paired_before + free), None)
    if twin is None:
        return
    for earlier in takewhile(lambda other: other != row_id, added):  # they keep their place before it
        contents.move(earlier, before=twin.id)
    remarks = {key: value for key, value in twin.fields.items() if key in REMARKS}
    both = Row(move.id, {**move.fields, **remarks} if twin in alike else twin.fields)
    contents.rows = [both if row is twin else row for row in contents.rows if row is not move]
    unseen.remove(twin.id)
    found.pairs[move.id] = twin.id
