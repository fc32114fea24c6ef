"""What a workbook holds, as plain values, and the operations that a change is made of."""

import hashlib
import json
import secrets
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

Value = str | int | float | bool | None
Fields = Mapping[str, Value]
Op = dict[str, Any]
"""One step of a change, in the form that the journal stores."""

FORMAT = 3  # of the workbook and the journal that this release writes
PREPARED_ROWS = 300
SPARE_ROWS = 100
REMARKS = ("undone", "note")  # fields of a row that do not make it another entry
ROW = "row:"  # in the memo, before the id of each entry that a change has seen


class Row(NamedTuple):
    """A row of the log. A prepared row has an id and no fields."""

    id: str
    fields: Fields


class Problem(NamedTuple):
    """A cell that cannot be used, such as `Logg!D7`, and why."""

    cell: str
    message: str


def new_id() -> str:
    # The letter keeps a spreadsheet from ever taking an id for a number.
    return "k" + secrets.token_hex(6)


def derived_id(*source: object) -> str:
    """An id that comes out the same each time, for what is named before it can be written."""
    return "k" + hashlib.sha256(json.dumps(source, sort_keys=True).encode()).hexdigest()[:12]


def filled(fields: Fields) -> dict[str, Value]:
    return {key: value for key, value in fields.items() if value is not None and value != ""}


@dataclass
class Contents:
    cells: dict[str, Value] = field(default_factory=dict)  # the set-up, by key
    rows: list[Row] = field(default_factory=list)
    memo: dict[str, Any] = field(default_factory=dict)  # what the game remembers besides
    overtyped: dict[str, Value] = field(default_factory=dict)  # what was typed over a formula, by key
    places: dict[str, int] = field(default_factory=dict)  # sheet rows that are not where a write puts them
    format: int = FORMAT  # only an upgrade sees any other
    # Cells and fields that already held what an operation would set them to:
    typed_too: set[str] = field(default_factory=set, compare=False)

    def copy(self) -> "Contents":
        return Contents(
            dict(self.cells), list(self.rows), dict(self.memo), dict(self.overtyped), self.places, self.format
        )

    @property
    def used_rows(self) -> int:
        """The number of rows down to the last that holds anything."""
        return next((n for n in range(len(self.rows), 0, -1) if self.rows[n - 1].fields), 0)

    @property
    def next_row(self) -> int:
        """The index that a new entry gets: the first empty row below the last entry. A lone note is no entry."""
        at = self.used_rows
        while at > 0 and set(self.rows[at - 1].fields).issubset(REMARKS):
            at -= 1
        while at < len(self.rows) and self.rows[at].fields:
            at += 1
        return at

    def digest(self) -> str:
        """The same for the same set-up and log, whatever the rows' ids and the memo."""
        return derived_id(self.cells, [row.fields for row in self.rows if row.fields], self.overtyped)

    def has_the_cells_of(self, other: "Contents") -> bool:
        """Whether the two differ in nothing but their memos."""
        return all(getattr(self, part) == getattr(other, part) for part in ("cells", "rows", "overtyped", "places"))

    def stamped(self, op: Op) -> Op:
        """The operation, with what it needs to know of these contents if it has to be applied to others."""
        if op["op"] == "edit":
            return op | {"old": dict(self._fields_of(op["row"]))}
        return op

    def _fields_of(self, row_id: str) -> Fields:
        return next((row.fields for row in reversed(self.rows) if row.id == row_id), {})

    def inverse(self, op: Op) -> list[Op]:
        """What would take the operation back, once it has been applied to these contents. An entry is struck out."""
        match op["op"]:
            case "append":
                return strike_out(self, op["row"])
            case "edit":
                old = self._fields_of(op["row"])
                return [edit(op["row"], {key: old.get(key) for key in op["fields"]})]
            case "set":
                back: Op = {"op": "set", "old": op["new"], "new": op["old"]}
                if "rename" in op:
                    key, old_name, new_name = op["rename"]
                    back["rename"] = [key, new_name, old_name]
                return [back]
            case "replace":
                return [replace(self)]
        return []

    def laid_out(self, salt: str) -> "Contents":
        """A copy as a write leaves it, with empty rows prepared below the last entry."""
        wanted = max(PREPARED_ROWS, self.used_rows + SPARE_ROWS)
        rows = self.rows[:wanted]
        rows += [Row(derived_id(salt, n), {}) for n in range(len(rows), wanted)]
        return Contents(dict(self.cells), rows, dict(self.memo), dict(self.overtyped), format=self.format)

    def apply(self, op: Op) -> bool:
        """False if the operation no longer fits, as the workbook was changed by hand since it was made."""
        match op["op"]:
            case "append":
                return self._append(op)
            case "edit":
                return self._edit(op)
            case "set":
                return self._set(op)
            case "take" if self.overtyped.get(op["key"]) == op["value"]:
                del self.overtyped[op["key"]]
            case "memo" if op.get("unless") not in self.memo:
                memo = {} if op.get("whole") else self.memo
                sums = {key: _sum(memo.get(key, {}), more) for key, more in op.get("add", {}).items()}
                self.memo = filled(memo | op["set"] | sums)
            case "replace":
                self.cells, self.memo = dict(op["cells"]), dict(op["memo"])
                self.rows = [Row(*row) for row in op["rows"]]
                self.overtyped, self.places, self.format = {}, {}, op["format"]
        return True

    def _append(self, op: Op) -> bool:
        own = dict(self.rows).get(op["row"])
        if own:
            return True  # it was typed in this file, or copied in from a later version
        if own is not None:
            self.rows.remove(Row(op["row"], own))
        # Its own id, not the prepared row's: a stale window may yet type into that one.
        end = self.next_row
        self.rows[end : end + 1] = [Row(op["row"], op["fields"])]
        return "before" not in op or self.move(op["row"], op["before"])

    def move(self, row_id: str, before: str) -> bool:
        """Move an entry up in front of another, unless it is above that already. False if either is gone."""
        places = {row.id: at for at, row in enumerate(self.rows) if row.fields}
        if row_id not in places or before not in places:
            return False
        if places[row_id] > places[before]:
            self.rows.insert(places[before], self.rows.pop(places[row_id]))
        return True

    def _edit(self, op: Op) -> bool:
        for at, row in enumerate(self.rows):
            if row.id == op["row"] and row.fields and _is_corrected(row, op):
                if self._would_erase_typing(row.id, row.fields, op["old"], op["fields"]):
                    return False
                self.rows[at] = Row(row.id, filled({**row.fields, **op["fields"]}))
                return True
        return False

    def _set(self, op: Op) -> bool:
        if any(self.cells.get(key) not in (old, op["new"][key]) for key, old in op["old"].items()):
            return False
        if self._would_erase_typing("", self.cells, op["old"], op["new"]):
            return False
        self.cells = filled(self.cells | op["new"])
        if "rename" in op:
            self._rename(*op["rename"])
        return True

    def _would_erase_typing(self, row: str, now: Fields, old: Fields, new: Fields) -> bool:
        """An undo and then a redo leave an `x` alone that was typed in a window which knew of neither."""
        changed = [key for key in new if new[key] != old.get(key)]
        if typed := self.typed_too.intersection(row + key for key in changed):
            self.typed_too -= typed
            return True
        self.typed_too.update(row + key for key in changed if now.get(key) == new[key])
        return False

    def _rename(self, key: str, old: str, new: str) -> None:
        for at, row in enumerate(self.rows):
            if " ".join(str(row.fields.get(key, "")).lower().split()) == old.lower():
                self.rows[at] = Row(row.id, {**row.fields, key: new})


def _sum(first: Mapping[str, int], second: Mapping[str, int], sign: int = 1) -> dict[str, int]:
    sums = {key: first.get(key, 0) + sign * second.get(key, 0) for key in (*first, *second)}
    return {key: number for key, number in sums.items() if number}


def _is_corrected(row: Row, edit: Op) -> bool:
    """Whether a row still holds the entry that an edit was made to, with or without the edit."""
    old = edit["old"]
    new = {**old, **edit["fields"]}
    keys = {*old, *row.fields}.difference(REMARKS)
    return all(row.fields.get(key) in (old.get(key), filled(new).get(key)) for key in keys)


def append(fields: Fields, before: str | None = None) -> Op:
    """A new row, last or in front of the row with the id `before`. If that one is gone, it goes last."""
    op: Op = {"op": "append", "row": new_id(), "fields": filled(fields)}
    return op | {"before": before} if before else op


def edit(row: str, fields: Fields) -> Op:
    return {"op": "edit", "row": row, "fields": dict(fields)}


def strike_out(contents: Contents, row: str) -> list[Op]:
    """Mark an entry as undone. The memo has the order in which that was done, for a redo."""
    still_undone = {each.id for each in contents.rows if "undone" in each.fields}
    order = [earlier for earlier in contents.memo.get("undone", ()) if earlier in still_undone]
    return [edit(row, {"undone": "x"}), remember({"undone": [*order, row]})]


def set_cells(contents: Contents, new: Fields, rename: tuple[str, str, str] | None = None) -> Op:
    """Set all of these set-up cells, or none if one has come to hold something else.

    `rename` is a field of the log, with a name in it to replace and the name to replace it with.
    """
    op: Op = {"op": "set", "old": {key: contents.cells.get(key) for key in new}, "new": dict(new)}
    return op | {"rename": list(rename)} if rename else op


def take(key: str, value: Value) -> Op:
    """Note that a value typed over a formula has been dealt with."""
    return {"op": "take", "key": key, "value": value}


def remember(notes: Mapping[str, Any]) -> Op:
    return {"op": "memo", "set": dict(notes)}


def whole_memo(memo: Mapping[str, Any]) -> Op:
    return remember(memo) | {"whole": True}


def memo_update(old: Mapping[str, Any], new: Mapping[str, Any], sums: Collection[str] = ()) -> Op | None:
    """From one memo to another. `sums` are added to, so that what was told in another copy of the game adds up."""
    notes = {key: new.get(key) for key in (*old, *new) if key not in sums and old.get(key) != new.get(key)}
    more = {key: added for key in sums if (added := _sum(new.get(key, {}), old.get(key, {}), sign=-1))}
    if more:
        return remember(notes) | {"add": more}
    return remember(notes) if notes else None


def replace(contents: Contents) -> Op:
    rows = [list(row) for row in contents.rows[: contents.used_rows]]
    return {"op": "replace", "cells": contents.cells, "rows": rows, "memo": contents.memo, "format": contents.format}
