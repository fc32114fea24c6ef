"""The sheet `Oppsett`: numbered steps, each a table to type in, and then the house rules.

Python and the formulas both find a step by its title, so rows may be inserted and deleted.
A cell's key is `STEP.SLOT.FIELD`, such as `player.2.name`, or `rule.KEY`.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from openpyxl.utils import get_column_letter

from bistand_sheet.errors import FileTrouble
from bistand_sheet.house_rules import SOURCES, Settings
from bistand_sheet.limits import MAX_NAME
from bistand_sheet.storage.contents import Contents, Problem, Value
from bistand_sheet.xlsx import styles, twins
from bistand_sheet.xlsx.canvas import Book, Canvas
from bistand_sheet.xlsx.engine import Column, Table
from bistand_sheet.xlsx.opening import Opened, RowLimit, address, over_limit
from bistand_sheet.xlsx.package import RESTORE

SHEET = "Oppsett"
WIDTHS = (26, 17, 15, 15, 15, 46)
CHECK_COLUMN = len(WIDTHS)
FIRST_ROW = 3
RULE_ROWS = 30  # how far below its title a house rule is looked for


class Flaw(NamedTuple):
    """Why a cell of the set-up cannot be used, for the sheet and for the terminal."""

    norwegian: str
    english: str


NO_NAME = Flaw("Navnet mangler.", "The row has no name. Type one, or clear the row.")
LONG_NAME = Flaw(f"Navnet har over {MAX_NAME} tegn.", f"The name has over {MAX_NAME} characters. Shorten it.")
REPEATED = Flaw("Navnet står her fra før.", "'{value}' is in the list already. Change it, or clear the row.")
BAD_RULE = "Ugyldig verdi: standardverdien brukes."
FLAWED = "Noe i Oppsett kan ikke brukes: se Kontroll der."
CROWDED = "Oppsett har rader som arket ikke leser: fjern tomme rader over dem."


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
    what: str  # the plural, for the message about the limit

    def cell(self, slot: int, field: str = "name") -> str:
        return f"{self.key}.{slot}.{field}"

    def used(self, contents: Contents) -> list[int]:
        """The slots that hold anything."""
        keys = (key.split(".") for key in contents.cells)
        return sorted({int(key[1]) for key in keys if key[0] == self.key})


class Findings:
    """What is wrong with a set-up: every problem, and what `Kontroll` says of each row."""

    def __init__(self, sheet: "SetupSheet", contents: Contents) -> None:
        self.sheet, self.contents = sheet, contents
        self.problems: list[Problem] = []
        self.checks: dict[str, str] = {}

    def add(self, cell: str, flaw: Flaw) -> None:
        message = flaw.english.replace("{value}", twins.text(self.contents.cells.get(cell)))
        self.problems.append(Problem(self.sheet.address(self.contents, cell), message))
        self.checks.setdefault(".".join(cell.split(".")[:2]), flaw.norwegian)

    def names(self, step: Step) -> Iterator[tuple[int, str]]:
        """The slots of a step that have a name that can be used. See `SetupSheet.name_columns`."""
        seen, cells = set(), self.contents.cells
        for slot in step.used(self.contents):
            name = twins.text(cells.get(step.cell(slot)))
            if not name:
                if any(twins.text(cells.get(step.cell(slot, field.key))) for field in step.fields):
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
            text = twins.key(self.contents.cells.get(f"rule.{key}"))
            value = text if setting.choices else twins.whole(text)
            rules[key] = value if setting.allows(value) else setting.default
            if text and not setting.allows(value):
                cure = f"Type {setting.wanted}. Until then it is {setting.default}."
                self.add(f"rule.{key}", Flaw(BAD_RULE, f"{key} cannot be '{{value}}'. {cure}"))
        return rules


class SetupSheet:
    def __init__(self, intro: str, steps: Sequence[Step], rules: Settings) -> None:
        self.intro, self.rules = intro, rules
        fields = (Field("key", "Husregel"), Field("value", "Verdi"))
        hint = "Gjelder hele spillet. En tom celle gir standardverdien."
        self.steps = [*steps, Step("rule", "Husregler", hint, fields, len(rules), "house rules")]
        self.titles = {step.key: f"{n}. {step.title}" for n, step in enumerate(self.steps, 1)}
        self.rows: dict[str, int] = {}  # where a write puts each title and slot
        row = FIRST_ROW
        for step in self.steps:
            self.rows[step.key] = row
            slots = rules if step.key == "rule" else range(1, step.slots + 1)
            self.rows |= {f"{step.key}.{slot}": at for at, slot in enumerate(slots, row + 2)}
            row += 2 + step.slots
        self.bottom = row - 1
        self.limit = RowLimit(SHEET, range(1, 2), 1000, " and ".join(f"{s.slots} {s.what}" for s in steps))

    def address(self, contents: Contents, cell: str) -> str:
        kind, slot, *field = cell.split(".")
        keys = [each.key for step in self.steps if step.key == kind for each in step.fields]
        place = f"{kind}.{slot}"
        column = keys.index(field[0] if field else "value") + 1
        return address(SHEET, contents.places.get(place, self.rows[place]), column)

    def rule_cells(self, values: Mapping[str, int | str], with_defaults: bool = False) -> dict[str, Value]:
        defaults = {key: setting.default for key, setting in self.rules.items() if with_defaults}
        return {f"rule.{key}": value for key, value in {**defaults, **values}.items()}

    # Formulas for Motor

    def name_columns(self, step: Step) -> list[Column]:
        """For a table with a row for each slot: each typed cell as text, and the name if it can be used."""
        s, following = step.key, self._following(step)
        name = f"{{{s}_typed_name}}"
        repeated = f"SUMPRODUCT(--EXACT({{{s}_key.above}},LOWER({name})))>0"
        anything = "&".join(f"{{{s}_typed_{field.key}}}" for field in step.fields)
        flaws = (
            (f'{anything}=""', '""'),
            (f'{name}=""', twins.quoted(NO_NAME.norwegian)),
            (f"LEN({name})>{MAX_NAME}", twins.quoted(LONG_NAME.norwegian)),
            (repeated, twins.quoted(REPEATED.norwegian)),
        )
        return [
            Column(f"{s}_number", range(1, step.slots + 1)),
            Column(f"{s}_row", f"IF({{{s}_title}}+1+{{n}}<{following},{{{s}_title}}+1+{{n}},0)"),
            *(
                Column(f"{s}_typed_{field.key}", f'IF({{{s}_row}}=0,"",{_text_at(number, f"{{{s}_row}}")})')
                for number, field in enumerate(step.fields, 1)
            ),
            Column(f"{s}_flaw", twins.first_formula(flaws, '""')),
            Column(f"{s}_name", f'IF({{{s}_flaw}}="",{name},"")'),
            Column(f"{s}_key", f"LOWER({{{s}_name}})"),
            Column(f"{s}_used", f'IF({{{s}_name}}="",1,{{n}})'),
        ]

    def list_formula(self, step: Step) -> str:
        """The names of a step down to the last one, for a drop-down."""
        return f"OFFSET({{{step.key}_name.all}},0,0,MAX({{{step.key}_used.all}}),1)"

    def tables(self) -> list[Table]:
        """The house rules, and a one-row table with each rule by its key and the row of each step's title."""
        below = f"INDEX({SHEET}!$A:$A,{{rule_title}}):INDEX({SHEET}!$A:$A,{{rule_title}}+{RULE_ROWS})"
        settings = self.rules.values()
        rules = [
            Column("rule_key", list(self.rules)),
            Column("rule_default", [setting.default for setting in settings]),
            Column("rule_one", [(setting.choices or (setting.lowest, 0))[0] for setting in settings]),
            Column("rule_other", [(setting.choices or (0, setting.highest))[1] for setting in settings]),
            Column("rule_row", f"IFERROR({{rule_title}}-1+MATCH({{rule_key}},{below},0),0)"),
            Column("rule_typed", f'IF({{rule_row}}=0,"",LOWER({_text_at(2, "{rule_row}")}))'),
            Column("rule_whole", twins.whole_formula("{rule_typed}")),
            Column(
                "rule_set",
                'IF(ISNUMBER({rule_default}),IF(AND({rule_whole}>={rule_one},{rule_whole}<={rule_other}),{rule_whole},""),'
                'IF(OR({rule_typed}={rule_one},{rule_typed}={rule_other}),{rule_typed},""))',
            ),
            Column("rule_value", 'IF({rule_set}="",{rule_default},{rule_set})'),
            Column("rule_check", f'IF(AND({{rule_typed}}<>"",{{rule_set}}=""),{twins.quoted(BAD_RULE)},"")'),
        ]
        single = [
            *(Column(f"{key}_title", f'MATCH("{title}",{SHEET}!$A:$A,0)') for key, title in self.titles.items()),
            *(Column(key, f"INDEX({{rule_value.all}},{n})") for n, key in enumerate(self.rules, 1)),
        ]
        return [Table(len(self.rules), rules), Table(1, single)]

    def warnings(self) -> list[tuple[str, str]]:
        """Conditions and texts for a warning on the first sheet. Each step needs a `STEP_check` column."""
        checks = "+".join(f'SUMPRODUCT(--({{{step.key}_check.all}}<>""))' for step in self.steps)
        unread = ",".join(
            f"COUNTA(INDEX({SHEET}!$A:$A,MAX({{{step.key}_row.all}},{{{step.key}_title}}+1)+1)"
            f":INDEX({SHEET}!$A:$A,{self._following(step)}))>1"
            for step in self.steps[:-1]
        )
        return [(f"{checks}>0", twins.quoted(FLAWED)), (f"OR({unread})", twins.quoted(CROWDED))]

    def _following(self, step: Step) -> str:
        return f"{{{self.steps[self.steps.index(step) + 1].key}_title}}"

    # Reading

    def read(self, file: Opened, contents: Contents) -> None:
        rows = file.cells(SHEET, range(1, CHECK_COLUMN))
        tops = [self._find_title(file, rows, step) for step in self.steps]
        for step, top in zip(self.steps, tops, strict=True):
            file.expect_headers(SHEET, top + 1, rows.get(top + 1, {}), [field.header for field in step.fields])
        for step, top, end in zip(self.steps, tops, tops[1:], strict=False):
            width = len(step.fields)
            used = {row - top - 1: row for row in rows if top + 1 < row < end and min(rows[row]) <= width}
            if len(used) > step.slots:
                raise over_limit(file.name, f"{step.slots} {step.what}")
            if max(used, default=0) > step.slots:  # inserted rows have pushed some past the last slot
                used = dict(enumerate(used.values(), 1))
            for slot, row in used.items():
                contents.places[f"{step.key}.{slot}"] = row
                for column, field in enumerate(step.fields, 1):
                    if column in rows[row]:
                        contents.cells[step.cell(slot, field.key)] = rows[row][column]
        for row in range(tops[-1] + RULE_ROWS, tops[-1], -1):
            if (key := str(rows.get(row, {}).get(1)).lower()) in self.rules:
                contents.places[f"rule.{key}"] = row
                if 2 in rows[row]:
                    contents.cells[f"rule.{key}"] = rows[row][2]

    def _find_title(self, file: Opened, rows: Mapping[int, Mapping[int, Value]], step: Step) -> int:
        title = self.titles[step.key]
        for row, cells in rows.items():
            if str(cells.get(1)).lower() == title.lower():
                return row
        raise FileTrouble(
            f"{file.name}: the header '{title}' is gone from column A of {SHEET}. Type it back "
            f"above its table (it was in A{self.rows[step.key]}). Or {RESTORE}"
        )

    # Drawing

    def draw(self, book: Book, contents: Contents, checks: Mapping[str, str]) -> None:
        self._move_what_is_below(book)
        canvas = Canvas(book, SHEET, WIDTHS, self.bottom)
        canvas.put(1, 1, SHEET, styles.TITLE)
        canvas.put(1, 2, self.intro, replace(styles.HINT, size=11), span=len(WIDTHS) - 1)
        canvas.height(1, 36)
        canvas.height(2, 6)
        for row in range(FIRST_ROW, self.bottom + 1):
            canvas.sheet.row_dimensions.pop(row, None)
        for step in self.steps:
            top = self.rows[step.key]
            canvas.put(top, 1, self.titles[step.key], styles.HEADING)
            canvas.put(top, 2, step.hint, styles.HINT, span=len(WIDTHS) - 1)
            canvas.height(top, 38)
            headers = [field.header for field in step.fields] + [""] * (CHECK_COLUMN - 1 - len(step.fields))
            left = [n for n, field in enumerate(step.fields, 1) if not field.numbers and field.key != "value"]
            canvas.headers(top + 1, [*headers, "Kontroll"], [*left, CHECK_COLUMN], height=20)
            if step.key == "rule":
                self._draw_rules(canvas, contents)
            else:
                self._draw_slots(canvas, step, contents)
            check = f'IFERROR(INDEX({{{step.key}_check.all}},MATCH(ROW(),{{{step.key}_row.all}},0)),"")'
            for place, row in self.rows.items():
                if place.startswith(f"{step.key}."):
                    canvas.formula(row, CHECK_COLUMN, check, checks.get(place), replace(styles.CHECK, wrap=False))
            canvas.highlight(f"A{top + 2}:F{top + 1 + step.slots}", f'$F{top + 2}<>""', styles.alarm())
        canvas.page(f"A1:F{self.bottom}")

    def _draw_slots(self, canvas: Canvas, step: Step, contents: Contents) -> None:
        first = self.rows[f"{step.key}.1"]
        for column, field in enumerate(step.fields, 1):
            style = styles.TYPED_NUMBER if field.numbers else styles.TYPED_TEXT
            for slot in range(1, step.slots + 1):
                value = contents.cells.get(step.cell(slot, field.key))
                canvas.put(first + slot - 1, column, value, style, field.span)
            letter = get_column_letter(column)
            cells = f"{letter}{first}:{letter}{first + step.slots - 1}"
            if field.choices:
                canvas.drop_down(cells, field.choices)
            elif field.numbers:
                canvas.whole_numbers(cells, *field.numbers)
        # Spare rows are folded away, to keep the next step in sight.
        for slot in range(max([6, *step.used(contents)]) + 3, step.slots + 1):
            folded = canvas.sheet.row_dimensions[first + slot - 1]
            folded.hidden, folded.outlineLevel = True, 1
            canvas.sheet.row_dimensions[first + step.slots].collapsed = True
            canvas.sheet.sheet_format.outlineLevelRow = 1

    def _draw_rules(self, canvas: Canvas, contents: Contents) -> None:
        for key, setting in self.rules.items():
            row, words = self.rows[f"rule.{key}"], f"{setting.norwegian} ({SOURCES[setting.source]})"
            if setting.choices:
                canvas.drop_down(f"B{row}", twins.quoted(",".join(setting.choices)))
            canvas.put(row, 1, key)
            canvas.put(row, 2, contents.cells.get(f"rule.{key}"), styles.TYPED_NUMBER)
            canvas.put(row, 3, words, styles.HINT, span=3)
            canvas.height(row, 16 if len(words) < 50 else 28)

    def _move_what_is_below(self, book: Book) -> None:
        """Rows were inserted or deleted if our last row has moved. The user's cells below it follow it back."""
        cells = book.sheet(SHEET)._cells
        rules = [row for (row, column), cell in cells.items() if column == 1 and str(cell.value) in self.rules]
        if (last := max(rules, default=self.bottom)) == self.bottom:
            return
        below = {at: cells.pop(at) for at in list(cells) if at[0] > min(last, self.bottom) and at[1] <= len(WIDTHS)}
        for (row, column), cell in below.items():
            if row > last:
                cell.row = row + self.bottom - last
                cells[cell.row, column] = cell


def _text_at(column: int, row: str) -> str:
    letter = get_column_letter(column)
    return twins.text_formula(f"INDEX({SHEET}!${letter}:${letter},{row})")
