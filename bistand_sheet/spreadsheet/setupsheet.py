"""The sheet `Oppsett`: numbered steps, each a table to type in, and then the house rules.

Python and the formulas both find a step by its title, so rows may be inserted and deleted.
A cell's key is `STEP.SLOT.FIELD`, such as `player.2.name`, or `rule.KEY`, or `dice`.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from bistand_sheet.house_rules import Setting, Settings, choice_word
from bistand_sheet.limits import MAX_NAME
from bistand_sheet.spreadsheet import typed_cells
from bistand_sheet.spreadsheet.cell_reader import CellReader, ValueRows, address, over_limit
from bistand_sheet.spreadsheet.xlsx_zip import LAST_ROW, RESTORE
from bistand_sheet.storage.contents import Contents, Problem, Value
from bistand_sheet.text.errors import FileTrouble
from bistand_sheet.text.messages import Message, tr

SHEET = "Oppsett"
CHECK_COLUMN = 6
DICE, DICE_LABEL, DICE_ROW = "dice", "Lykketall", 2
FIRST_ROW = 3
RULES_TITLE = "3. Husregler"
RULE_ROWS = 30  # how far below its title a house rule is looked for

Meaning = TypeVar("Meaning")

NO_NAME = tr("The row has no name. Type one, or clear the row.")
LONG_NAME = tr("The name is too long. Use at most {limit} letters.", limit=MAX_NAME)
REPEATED = tr("That name is in the list already. Type another.")
BAD_RULE = "Dette kan ikke brukes her. Skriv noe annet, eller tøm ruten."
NOTE = "Obs:"  # how Kontroll begins, here and in the log, when a row counts but needs a look
# A spreadsheet completes what is typed from the cells above it, but not what is picked from a list.
COMPLETED = NOTE + " Skriver du {short} i Logg, kan det bli til {long}. Velg fra listen."
ABOUT_RULES = "Husreglene gjelder hele spillet. Er en rute tom, bruker regnearket den vanlige regelen."
GUESS = "*"
GUESS_FOOTNOTE = GUESS + " Dette tallet står ikke i regelheftet, så vi har laget et forslag. Dere kan endre det."


@dataclass(frozen=True)
class Field:
    """A column of a step. `numbers` is the range of a column of whole numbers."""

    key: str
    header: str
    choices: str = ""
    numbers: tuple[int, int] | None = None
    span: int = 1


@dataclass(frozen=True)
class Step:
    key: str
    title: str
    hint: str
    fields: Sequence[Field]
    slots: int
    limit: str = ""  # `slots`, in words for a message
    in_log: bool = False  # its names are typed in the log

    def cell(self, slot: int, field: str = "name") -> str:
        return f"{self.key}.{slot}.{field}"

    def used(self, contents: Contents) -> list[int]:
        """The slots that hold anything."""
        ours = (cell for cell in contents.cells if cell.startswith(f"{self.key}."))
        return sorted({int(cell.split(".")[1]) for cell in ours})

    def free_slot(self, contents: Contents) -> int | None:
        used = self.used(contents)
        return next((slot for slot in range(1, self.slots + 1) if slot not in used), None)


def unusable(text: str, flaw: str) -> str:
    return Message(tr("'{text}' cannot be used.", text=text), flaw) if text else flaw


class Findings:
    """What is wrong with a set-up: each cell that cannot be used."""

    def __init__(self, sheet: "SetupSheet", contents: Contents) -> None:
        self.sheet, self.contents = sheet, contents
        self.problems: list[Problem] = []

    def text(self, cell: str) -> str:
        return typed_cells.text(self.contents.cells.get(cell))

    def add(self, cell: str, flaw: str) -> None:
        """`flaw` is what Kontroll says."""
        self.problems.append(Problem(self.sheet.address(self.contents, cell), unusable(self.text(cell), flaw)))

    def meaning(self, cell: str, understand: Callable[[Value], Meaning | None], flaw: str) -> Meaning | None:
        """What a cell means. One that holds something and means nothing has the flaw."""
        meaning = understand(self.text(cell))
        if meaning is None and self.text(cell):
            self.add(cell, flaw)
        return meaning

    def names(self, step: Step) -> Iterator[tuple[int, str]]:
        """The slots of a step that have a name that can be used. See `shared_motor.name_columns`."""
        seen = set()
        for slot in step.used(self.contents):
            name = self.text(step.cell(slot))
            if not name:
                if any(self.text(step.cell(slot, field.key)) for field in step.fields):
                    self.add(step.cell(slot), NO_NAME)
            elif len(name) > MAX_NAME or name.lower() in seen:
                self.add(step.cell(slot), LONG_NAME if len(name) > MAX_NAME else REPEATED)
            else:
                seen.add(name.lower())
                yield slot, name

    def house_rules(self) -> dict[str, Any]:
        """Every house rule: its default, unless its cell holds something that can be used."""
        rules = {}
        for key, setting in self.sheet.rules.items():
            text = self.text(f"rule.{key}").lower()
            value = _choice(setting, text) if setting.choices else typed_cells.whole(text)
            rules[key] = value if setting.allows(value) else setting.default
            if text and not setting.allows(value):
                default = choice_word(setting.default, setting)
                cure = tr("Type {wanted}. Until then it is {default}.", wanted=setting.wanted, default=default)
                self.add(f"rule.{key}", cure)
        return rules


def _choice(setting: Setting, text: str) -> str:
    """A choice in English."""
    return next((choice for choice, norwegian in setting.choices.items() if norwegian == text), text)


class SetupSheet:
    def __init__(self, intro: str, steps: Sequence[Step], rules: Settings, dice: bool = False, tip: str = "") -> None:
        """`tip` is said above the house rules."""
        self.intro, self.rules, self.dice = intro, rules, dice
        fields = (Field("key", "Husregel"), Field("value", "Verdi"))
        hint = "\n".join(filter(None, (ABOUT_RULES, tip, GUESS_FOOTNOTE)))
        self.steps = [*steps, Step("rule", "Husregler", hint, fields, len(rules))]
        self.titles = {step.key: f"{n}. {step.title}" for n, step in enumerate(self.steps, 1)}
        self.rows: dict[str, int] = {}  # where a write puts each title and slot
        row = FIRST_ROW
        for step in self.steps:
            self.rows[step.key] = row
            slots = rules if step.key == "rule" else range(1, step.slots + 1)
            self.rows |= {f"{step.key}.{slot}": at for at, slot in enumerate(slots, row + 2)}
            row += 2 + step.slots
        self.bottom = row - 1

    def address(self, contents: Contents, cell: str) -> str:
        if cell == DICE:
            return address(SHEET, contents.places.get(DICE, DICE_ROW), 2)
        kind, slot, *field = cell.split(".")
        keys = [each.key for step in self.steps if step.key == kind for each in step.fields]
        place = f"{kind}.{slot}"
        column = keys.index(field[0] if field else "value") + 1
        return address(SHEET, contents.places.get(place, self.rows[place]), column)

    def rule_cells(self, values: Mapping[str, int | str], with_defaults: bool = False) -> dict[str, Value]:
        defaults = {key: setting.default for key, setting in self.rules.items() if with_defaults}
        return {f"rule.{key}": value for key, value in {**defaults, **values}.items()}

    def read(self, file: CellReader, contents: Contents) -> None:
        rows = file.cells(SHEET, range(1, CHECK_COLUMN))
        tops = [self._find_title(file, rows, step) for step in self.steps]
        for step, top in zip(self.steps, tops, strict=True):
            file.expect_headers(SHEET, top + 1, rows.get(top + 1, {}), [field.header for field in step.fields])
        for step, top, end in zip(self.steps, tops, tops[1:], strict=False):
            width = len(step.fields)
            used = {row - top - 1: row for row in rows if top + 1 < row < end and min(rows[row]) <= width}
            if len(used) > step.slots:
                raise over_limit(file.name, step.limit)
            if max(used, default=0) > step.slots:  # inserted rows have pushed some past the last slot
                used = dict(enumerate(used.values(), 1))
            for slot, row in used.items():
                contents.places[f"{step.key}.{slot}"] = row
                for column, field in enumerate(step.fields, 1):
                    if column in rows[row]:
                        contents.cells[step.cell(slot, field.key)] = rows[row][column]
        self.read_rules(rows, labelled_rules(rows, {key: rule.title for key, rule in self.rules.items()}), contents)
        if self.dice and (dice_row := _labelled(rows, DICE_LABEL, range(1, tops[0]))):
            contents.places[DICE] = dice_row
            if 2 in rows[dice_row]:
                contents.cells[DICE] = rows[dice_row][2]

    def read_rules(self, rows: ValueRows, found: Mapping[str, int], contents: Contents) -> None:
        """`found` has the row of each house rule, by its key."""
        for key, row in found.items():
            contents.places[f"rule.{key}"] = row
            if 2 in rows[row]:
                choice = _choice(self.rules[key], typed_cells.key(rows[row][2]))
                contents.cells[f"rule.{key}"] = choice if choice in self.rules[key].choices else rows[row][2]

    def _find_title(self, file: CellReader, rows: ValueRows, step: Step) -> int:
        title = self.titles[step.key]
        if row := _labelled(rows, title):
            return row
        raise FileTrouble(
            tr("{file}: the header '{title}' is gone from column A of Oppsett.", file=file.name, title=title),
            tr("Type it back above its table (it was in A{row}).", row=self.rows[step.key]),
            RESTORE,
        )


def labelled_rules(rows: ValueRows, labels: Mapping[str, str]) -> dict[str, int]:
    """The row of each house rule that has its label below the last step's title."""
    top = _labelled(rows, RULES_TITLE) or 0
    found = {key: _labelled(rows, label, range(top, top + RULE_ROWS + 1)) for key, label in labels.items()}
    return {key: row for key, row in found.items() if row}


def _labelled(rows: ValueRows, label: str, within: range = range(LAST_ROW + 1)) -> int | None:
    """The first row with this label in column A."""
    labelled = (row for row, cells in rows.items() if str(cells.get(1)).lower() == label.lower())
    return next((row for row in labelled if row in within), None)
