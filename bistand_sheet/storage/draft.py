"""A change while it is being decided. A move is a function that does something to a `Draft`, and tells what."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from bistand_sheet.storage import contents as ops
from bistand_sheet.storage.contents import Contents, Op
from bistand_sheet.storage.journal import History
from bistand_sheet.storage.model import ModelT, Version
from bistand_sheet.storage.which_game import Found
from bistand_sheet.text.errors import Refused
from bistand_sheet.text.messages import tr

NewsT = TypeVar("NewsT")
# The first three make an entry: last in the log, before others, or the one that was typed in the workbook already.
Kind = Literal["entered", "late", "typed", "corrected", "started", "rated", "other"]


class Done(NamedTuple):
    """What one move did."""

    summary: str  # for the journal, in the workbook's own language
    lines: Sequence[str]  # for the answer. An entry's own are worded by its game
    facts: Mapping[str, Any]  # for the JSON
    kind: Kind = "other"
    row: str = ""  # the id of the entry that it made or corrected

    @property
    def is_entry(self) -> bool:
        return self.kind in ("entered", "late", "typed")


@dataclass(frozen=True)
class Effect(Generic[ModelT, NewsT]):
    """What a change did, for the answer."""

    before: ModelT
    state: ModelT
    done: Sequence[Done]
    news: NewsT  # what the game's `settle` found
    notices: Sequence[str]  # of what was taken over from the workbook

    @property
    def last(self) -> Done:
        """Most changes are one move, and a sync is none."""
        return self.done[-1] if self.done else Done("", (), {})

    @property
    def entry(self) -> Any:
        """The one that the last move made or corrected, if any."""
        return self.state.entry(self.last.row) if self.last.row else None

    @property
    def entered(self) -> list[Any]:
        return [self.state.entry(done.row) for done in self.done if done.is_entry]


class Draft(Generic[ModelT]):
    """The game with what has been decided so far. Nothing of it is stored until the whole change is."""

    def __init__(self, found: Found, model: ModelT, shows_typed_rows: bool = False) -> None:
        self.found, self.contents = found, found.contents
        self.as_read = self._model = model
        self.shows_typed_rows = shows_typed_rows  # the banker has seen them, so one that is entered again is a second
        self.ops: list[Op] = []
        self.inverse: list[Op] = []  # takes the moves back
        self.done: list[Done] = []
        self.notices: list[str] = []  # to be said if the change is made
        self.other_game = ""  # the id of the game that this change puts in the place of the one that was read
        self.moves: Sequence[Done] = self.done  # or those that it takes back, or brings again
        self.is_undoing = False
        self.game = found.game or ops.new_id()
        model.take_over(self)
        self.before = self.model  # the game that the first move is made on

    @classmethod
    def on(cls, model: ModelT) -> "Draft[ModelT]":
        """For a game that is in no file yet."""
        return cls(Found(Version(b"", model.contents), History(), model.contents), model)

    @property
    def model(self) -> ModelT:
        if self._model.contents is not self.contents:
            self._model = self._model.of(self.contents, self._model)
        return self._model

    @property
    def replaces(self) -> bool:
        return any(op["op"] == "replace" for op in self.ops)

    @property
    def summary(self) -> str:
        return ", ".join(done.summary for done in self.done if done.summary)

    def note(self, *steps: Op) -> None:
        """Operations that are no move: nothing judges them, and they are never taken back."""
        self.contents = self.contents.copy()
        for op in steps:
            self.ops.append(self.contents.stamped(op))
            self.contents.apply(self.ops[-1])

    def remember(self, told: Mapping[str, Any], sums: Collection[str] = (), unless: str = "") -> None:
        """Make the memo say this, besides the order of what is undone. With `unless`, only where it lacks that key."""
        memo = self.contents.memo
        if op := ops.memo_update(memo, {**told, "undone": memo.get("undone")}, sums):
            self.note(op | ({"unless": unless} if unless else {}))

    def do_unjudged(self, *steps: Op) -> None:
        for op in steps:
            self.inverse[:0] = self.contents.inverse(op)
            self.note(op)

    def do(self, *steps: Op, row: str = "") -> None:
        """Apply a move's operations. It is refused if its own entry, in `row`, is illegal, or if it voids another."""
        counted = {line.id: line for line in self.model.lines if line.counts}
        self.do_unjudged(*steps)
        model = self.model
        if row:
            own = model.line(row)
            if own.fault:
                raise Refused(model.refusal(own))
        for line in model.lines:
            if line.fault and line.id in counted:
                was = counted[line.id]
                cause = model.why_void(line)
                raise Refused(
                    tr("That would void entry {nr} ({entry}): {cause}", nr=was.nr, entry=was.words, cause=cause),
                    tr("Change or undo that entry first."),
                    tr("{undo} undoes it.", undo=model.command("undo", was.nr)),
                )

    def replace(self, contents: Contents, game: str) -> None:
        """Put other contents in the place of these. `game` is their id, unless they are of this game."""
        self.do_unjudged(ops.replace(contents))
        self.other_game = game

    def start(self, contents: Contents, copy: Path | None = None) -> None:
        """The move that begins a new game in the place of this one."""
        self.replace(contents, ops.new_id())
        left = [tr("The last game is left beside it, as {file}.", file=copy.name)] if copy else []
        self.tell("Nytt spill", tr("A new game has begun."), *left, kind="started")

    def tell(self, summary: str, *lines: str, kind: Kind = "other", row: str = "", **facts: object) -> None:
        self.done.append(Done(summary, lines, facts, kind, row))

    def tell_correction(self, how: Literal["Angre", "Gjenta", "Rett"], row: str) -> None:
        line = self.model.line(row)
        did_not_count = how == "Angre" and not self.before.line(row).counts
        entry = line.words if did_not_count else line.entry.sentence  # it may lack what a sentence needs
        said = {
            "Angre": tr("Entry {nr} is undone: {entry}", nr=line.nr, entry=entry),
            "Gjenta": tr("Entry {nr} is back: {entry}", nr=line.nr, entry=entry),
            "Rett": tr("Entry {nr} is now: {entry}", nr=line.nr, entry=entry),
        }
        self.tell(f"{how} {line.words}", said[how], kind="corrected", row=row)

    def take_back(self, last: "Draft[ModelT]") -> None:
        """The move that undoes the last change, of any kind. To take that back brings the change again."""
        self.do_unjudged(*last.inverse)
        self.other_game = last.game if last.other_game else ""
        self.moves, self.is_undoing = last.moves, not last.is_undoing
        how: Literal["Angre", "Gjenta"] = "Angre" if self.is_undoing else "Gjenta"
        if all(done.is_entry for done in self.moves):
            for done in self.moves:
                self.tell_correction(how, done.row)
            return
        what = next(line for done in self.moves for line in done.lines)
        said = tr("Taken back: {what}", what=what) if self.is_undoing else tr("The change is back: {what}", what=what)
        self.tell(f"{how} {self.moves[0].summary}", said)

    def settled(self, is_preview: bool = False) -> Effect[ModelT, Any]:
        """The last step: compare with what the banker has been told, and note this answer as told."""
        news = self.model.settle(self)
        state = self.model.with_contents(self.contents)
        state.waiting = len(self.found.waiting) + bool(self.ops and not is_preview)
        return Effect(self.before, state, self.done, news, self.notices)
