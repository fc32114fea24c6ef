"""Corrections that are the same in either game's log: finding an entry, undo and redo."""

from collections.abc import Sequence
from typing import Any, TypeVar

from bistand_sheet.game.done import Corrected
from bistand_sheet.storage import contents as ops
from bistand_sheet.storage.format import LogLine
from bistand_sheet.storage.planning import Draft, Plan, Planner
from bistand_sheet.text.errors import NotUnderstood, Refused
from bistand_sheet.text.messages import Command, tr, tr_n

LineT = TypeVar("LineT", bound=LogLine[Any, Any])


class Corrections:
    """`group` is the word in front of the game's commands, if it has one."""

    def __init__(self, *group: str) -> None:
        self._group = group
        self._see_log = tr("{log} lists the entries.", log=Command(*group, "log"))

    def line(self, lines: Sequence[LineT], nr: int) -> LineT:
        if not 1 <= nr <= len(lines):
            missing = tr_n(
                "There is no entry {nr}: the log has {count} entry.",
                "There is no entry {nr}: the log has {count} entries.",
                count=len(lines),
                nr=nr,
            )
            raise NotUnderstood(missing, self._see_log)
        return lines[nr - 1]

    def standing_line(self, lines: Sequence[LineT], nr: int) -> LineT:
        """The entry with this number, which must not be undone."""
        line = self.line(lines, nr)
        if line.undone:
            cure = tr("{redo} brings it back.", redo=Command(*self._group, "redo", nr))
            raise Refused(tr("Entry {nr} is undone.", nr=nr), cure)
        return line

    def undo(self, nr: int | None = None) -> Planner[Any]:
        def plan(draft: Draft[Any]) -> Plan:
            # Of the log as it was found: typed ratings that are being taken over are not what the banker did last.
            last = max((line.nr for line in draft.found.lines if line.counts), default=None)
            chosen = last if nr is None else nr
            if chosen is None:
                raise Refused(tr("There is nothing to undo."), self._see_log)
            line = self.standing_line(draft.model.lines, chosen)
            return Plan("Angre", Corrected("undo"), ops.strike_out(draft.contents, line.id), line.id)

        return plan

    def redo(self, nr: int | None = None) -> Planner[Any]:
        def plan(draft: Draft[Any]) -> Plan:
            undone = {line.id: line for line in draft.model.lines if line.undone}
            if nr is None and not undone:
                raise Refused(tr("There is nothing to redo: no entry is undone."), self._see_log)
            order = [*undone, *(row for row in draft.contents.memo.get("undone", ()) if row in undone)]
            line = undone[order[-1]] if nr is None else self.line(draft.model.lines, nr)
            if not line.undone:
                raise Refused(tr("Entry {nr} is not undone.", nr=line.nr), self._see_log)
            return Plan("Gjenta", Corrected("redo"), [ops.edit(line.id, {"undone": None})], line.id)

        return plan

    def would_void(self, line: LogLine[Any, Any], cause: str) -> Refused:
        """`line` is the entry as it was before the change."""
        return Refused(
            tr("That would void entry {nr} ({entry}): {cause}", nr=line.nr, entry=line.words, cause=cause),
            tr("Change or undo that entry first."),
            tr("{undo} undoes it.", undo=Command(*self._group, "undo", line.nr)),
        )
