"""A change while it is being decided: the plans that it is made of, and the draft that they are tried on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, Generic, NamedTuple, ParamSpec

from bistand_sheet.storage.contents import Op
from bistand_sheet.storage.format import Format, ModelT, model_of
from bistand_sheet.storage.reading import Reading

Arguments = ParamSpec("Arguments")


class Plan(NamedTuple):
    """One thing that the banker asks for, as operations on the contents."""

    summary: str  # for the journal, in the workbook's own language
    done: Any = None  # what it does, for the answer: one of the game's own kinds, or one of the three below
    ops: Sequence[Op] = ()
    row: str | None = None  # the entry that it makes or corrects
    game: str = ""  # the id of another game, if it puts one in the place of this
    copy: Path | None = None  # where the game that it replaces is left, beside the workbook

    @property
    def replaces(self) -> bool:
        return any(op["op"] == "replace" for op in self.ops)


NOTHING = Plan("")  # of a planner that turns out not to be needed


class Started(NamedTuple):
    """A new game took the place of the last."""

    copy: Path | None  # of the last game, beside the workbook


class TakenBack(NamedTuple):
    outcome: Any  # of the change that was taken back. To take that back brings it again, and so on in turn
    is_undone: bool


@dataclass(frozen=True, kw_only=True)
class Backup:
    """An earlier state of a workbook. As what a change did, it has been restored."""

    number: int
    time: datetime
    entries: int
    last_entry: str | None
    kept: bool  # for good
    path: Path


class Draft(Generic[ModelT]):
    """The game with what has been decided so far. Nothing of it is stored until the whole change is."""

    def __init__(self, format: Format[ModelT], reading: Reading, model: ModelT) -> None:
        self.reading, self.contents = reading, reading.contents
        self.found = model  # the game as it was read
        self.before = model  # the game that the first plan was made on
        self.ops: list[Op] = []
        self.plans: list[Plan] = []
        self.inverse: list[Op] = []  # takes the plans back
        self.notices: list[str] = []  # to be said if the change is made
        self._format, self._model = format, model

    @property
    def model(self) -> ModelT:
        self._model = model_of(self._format, self.contents, self._model)
        return self._model

    @property
    def other_game(self) -> str:
        """The id of the game that this change puts in the place of the one that was read, if any."""
        return next((plan.game for plan in reversed(self.plans) if plan.game), "")

    @property
    def waiting(self) -> int:
        """How many changes the workbook lacks. A draft with no plan is only a preview, and adds none."""
        return len(self.reading.waiting) + bool(self.plans and self.ops)

    def do(self, *ops: Op) -> None:
        for op in ops:
            self.ops.append(self.contents.stamped(op))
            self.contents, _ = self.contents.after(self.ops[-1:])

    def carry_out(self, planners: Sequence["Planner[ModelT]"], judge: Callable[[ModelT, ModelT, Plan], None]) -> None:
        """`judge` gets the game before and after each plan, and raises if the rules refuse it."""
        self.before = self.model
        for planner in planners:
            before, plan = self.model, planner(self)
            if plan is NOTHING:
                continue
            for op in plan.ops:
                self.inverse[:0] = self.contents.inverse(op)
                self.do(op)
            if not (plan.replaces or isinstance(plan.done, TakenBack)):  # those lead to a game as it was, or a new one
                judge(before, self.model, plan)
            self.plans.append(plan)

    def summary(self) -> str:
        rows = {plan.row for plan in self.plans}
        words = {line.id: line.words for line in self.model.lines if line.id in rows}
        each = (f"{plan.summary} {words.get(plan.row or '', '')}".strip() for plan in self.plans)
        return ", ".join(filter(None, each))


Planner = Callable[[Draft[ModelT]], Plan]
"""Makes its plan under the lock, on the game as it is by then."""


def planner(function: Callable[Concatenate[ModelT, Arguments], Plan]) -> Callable[Arguments, Planner[ModelT]]:
    """For a function from a model to a plan. Called without the model, it gives a `Planner`:

    game.apply([moves.redo(3)])
    """

    @wraps(function)
    def without_model(*arguments: Arguments.args, **named: Arguments.kwargs) -> Planner[ModelT]:
        return lambda draft: function(draft.model, *arguments, **named)

    return without_model


def from_the_sheet(draft: Draft[Any]) -> Plan:
    """A change that adds nothing to what was typed in the workbook."""
    return Plan("Fra arket")
