"""Evenings where everything happens at once, on real files, with either answer to "which game is this?".

Every answered move counts once or is in a kept game, and none is given to another game. A note and an own sheet are
in a workbook or in a kept file. A banker who does what each answer says holds what the score shows.

Every entry is an award with a number of its own, so it is always legal and can be told from the others. Every game
has a number too, which is all its start ratings. `EVENING_STEPS=20000` makes a long run.
"""

import os
import re
import shutil
from collections import Counter
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import cache
from io import BytesIO
from itertools import count
from pathlib import Path
from random import Random
from statistics import mode
from tempfile import mkdtemp
from unittest import mock
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from bistand_sheet import FileTrouble, Game
from bistand_sheet.game.model import Bistand
from bistand_sheet.game.setting_up import new_game
from bistand_sheet.rules.setup import CATEGORIES
from bistand_sheet.spreadsheet.cell_reader import CellReader
from bistand_sheet.spreadsheet.engine import Engine, constants
from bistand_sheet.storage.contents import Contents
from bistand_sheet.storage.open_game import OpenGame
from bistand_sheet.storage.restoring import Shelf
from bistand_sheet.storage.store import Store
from bistand_sheet.workbook.layout import LOG, SETUP
from tests.sheets import find, open_in_excel, rendered, type_row

STEPS_AN_EVENING = 50
STEPS = int(os.environ.get("EVENING_STEPS", 1000 if os.environ.get("CI") else 100))
PLAYERS, COUNTRIES = ["Alf", "Rikke"], ["Mali", "Peru", "Togo"]
BOX = {"certificates": 1_000_000}
TYPED = ("Rikke", False)
RULES = []
picks, either = range(60), (False, True)


def rule(weight, when=lambda evening: True, **choices):
    """A step that may be taken, how often, and what its arguments are drawn from."""

    def register(step):
        RULES.append((step, weight, when, choices))
        return step

    return register


def has_window(evening):
    return evening.window


class Crash(BaseException):
    pass


@dataclass
class Table:
    """A file name. An era lasts from one new game or restore to the next."""

    path: Path
    era: int = 0
    era_on_disk: int = 0
    past: set = field(default_factory=set)  # the eras that have led to this one
    games: set = field(default_factory=set)  # that have been here
    game: int | None = None  # None where the model cannot tell
    must: dict = field(default_factory=dict)  # entries that must be in the log: their player and mark, if known
    answered: set = field(default_factory=set)  # those of them that no copy of the file may take away
    hands: Counter | None = None  # what the banker has handed over, where the model can tell
    versions: list = field(default_factory=list)  # that the file has been, with their eras


@dataclass
class Window:
    table: Table
    book: object
    era: int
    unsaved: list = field(default_factory=list)
    retyped: set = field(default_factory=set)
    corrects: bool = False  # what is unsaved was typed over an entry


@cache
def load(data, real=Bistand.load):
    return real(data, "test")


def reading(path):
    return Store(path, Bistand, print).read()


def backups(path):
    """Each that `restore` lists, with its contents."""
    return [(backup, backup.found.contents) for backup in Shelf(OpenGame(path, Bistand, lambda notice: None)).backups()]


@cache
def own_words(data):
    """The notes and the texts on own sheets that are in a file."""
    with ZipFile(BytesIO(data)) as package:
        return set(re.findall(r"mine\d+x", " ".join(package.read(part).decode() for part in package.namelist())))


def opened(data):
    """A window that keeps nothing but the typed cells, which is several times quicker."""
    file, book = CellReader(data, "test"), Workbook()
    book.remove(book.active)
    for title in file.parts:
        sheet = book.create_sheet(title)
        for row, cells in file.rows(title) if title != "Motor" else ():
            for column, cell in cells.items():
                if not cell.formula:
                    sheet.cell(row, column, cell.value)
    return book


@cache
def labels():
    empty = Contents().laid_out("test")
    book = opened(rendered(Bistand, empty, "", []))
    cells = [(title, place, cell) for title in Bistand.SHEETS for place, cell in book[title]._cells.items()]
    return [(title, place, cell.value) for title, place, cell in cells if title == "Oppsett" or place[0] == 1]


def draw_typed_cells(model, book):
    """In place of the game's own drawing, whose formulas and styles take most of the time."""
    contents = model.contents
    book.engine = Engine(constants(nothing=[0]))
    for title in Bistand.SHEETS:
        book.sheet(title)._cells.clear()
    for title, place, label in labels():
        book.sheet(title).cell(*place, label)
    for key, value in contents.cells.items():
        book.sheet("Oppsett")[SETUP.address(contents, key).partition("!")[2]] = value
    for number, row in enumerate(contents.rows, 2):
        for name, value in {"id": row.id, **row.fields}.items():
            book.sheet("Logg").cell(number, LOG.numbers[name], value)


def numbers_in(contents):
    return [row.fields["value"] for row in contents.rows if row.fields]


def game_in(contents):
    return mode(value for key, value in contents.cells.items() if key.endswith(tuple(CATEGORIES)))


class Evening:
    def __init__(self, dice, is_careful):
        self.dice = dice
        self.is_careful = is_careful  # the banker syncs after each save, and keeps count of what is handed over
        self.folder = Path.cwd()
        (self.folder / "mailed").mkdir()
        self.tables = [Table(self.folder / name) for name in ("game.xlsx", "copy.xlsx", "mailed/game.xlsx")]
        self.left = []  # names that a workbook has been renamed from
        self.numbers, self.game_numbers, self.eras = count(100), count(1), count(1)
        self.owner = {}  # the game of each entry
        self.safe = set()  # entries that must be in some game or backup
        self.typed_over = set()
        self.own_words = set()  # that were in a workbook when a change was made to it
        self.notices, self.window = [], None
        self.excel, self.locked = ExitStack(), None

    def begin(self, template):
        if template:
            self.fill_in_template(0)
        else:
            self.rematch(0)
            self.tables[0].era_on_disk = self.tables[0].era
            self.open_window(0)

    def table(self, pick):
        """Mostly the first, so that things come to happen to one file."""
        there = [table for table in self.tables if table.path.exists()] or self.tables
        return there[pick % len(there) if pick % 2 else 0]

    def open(self, table):
        """A new object each time, as each command is a new process."""
        return Game.open(table.path, notify=self.notices.append)

    def new_era(self, table, must):
        table.past.add(table.era)
        table.era, table.must, table.answered = next(self.eras), must, set(must)

    # In the terminal

    def answered(self, table, number):
        table.must[number] = ("Alf", False)
        table.answered.add(number)
        self.safe.add(number)

    def number_for(self, contents):
        number = next(self.numbers)
        self.owner[number] = game_in(contents)
        return number

    @rule(12, pick=picks)
    def enter(self, pick):
        table = self.table(pick)
        number = self.number_for(reading(table.path).contents)
        self.own_words |= own_words(table.path.read_bytes())
        self.obey(table, self.open(table).award("Alf", number), Alf=number)
        self.answered(table, number)

    def obey(self, table, outcome, **own):
        if table.hands is not None:
            table.hands.update(outcome.transfers)
            table.hands.update(own)
            held = {name: player.certificates for name, player in outcome.state.players.items()}
            assert {name: table.hands[name] for name in held} == held

    def count_hands(self, table):
        """Where it is not known what the players hold, they are given what the score shows."""
        state = self.open(table).sync().state if table is not self.locked else None
        table.hands = Counter({name: each.certificates for name, each in state.players.items()}) if state else None

    def sync(self, table, **own):
        with suppress(FileTrouble):  # it is held, and there was nothing to take over
            self.obey(table, self.open(table).sync(), **own)

    @rule(6, pick=picks, which=picks, fix=either)
    def correct(self, pick, which, fix):
        game = self.open(table := self.table(pick))
        if log := game.state().log:
            entry = log[-1 - which % len(log)]
            if fix and not entry.undone and entry.player == "Alf":
                self.obey(table, game.fix(entry.nr, player="Rikke"))
                table.must[entry.value] = ("Rikke", False)
            else:
                self.obey(table, (game.redo if entry.undone else game.undo)(entry.nr))
                table.must[entry.value] = (entry.player, not entry.undone)

    @rule(3, pick=picks, call=("fsync", "replace"), after=range(5))
    def crash(self, pick, call, after):
        table, real, calls = self.table(pick), getattr(os, call), count()
        number = self.number_for(reading(table.path).contents)

        def crashing(*arguments):
            if next(calls) == after:
                raise Crash
            real(*arguments)

        with mock.patch(f"os.{call}", crashing), suppress(Crash):
            self.open(table).award("Alf", number)
        if number in numbers_in(reading(table.path).contents):
            if table.hands is not None:
                table.hands["Alf"] += number  # the log shows that it counts
            self.answered(table, number)

    @rule(3, pick=picks)
    def rematch(self, pick):
        table, game = self.table(pick), next(self.game_numbers)
        countries = {name: dict.fromkeys(CATEGORIES, game) for name in COUNTRIES}
        if table.path.exists():
            self.own_words |= own_words(table.path.read_bytes())
        Game.create(table.path, players=PLAYERS, countries=countries, rules=BOX, force=True, notify=self.notices.append)
        self.new_era(table, {})
        table.game, table.hands = game, Counter() if self.is_careful else None

    @rule(3, pick=picks, which=picks)
    def restore(self, pick, which):
        table = self.table(pick)
        if choices := backups(table.path):
            _, backup = choices[which % len(choices)]
            is_change = reading(table.path).contents.digest() != backup.digest()
            was = reading(table.path).game
            outcome = self.open(table).restore(which % len(choices) + 1)
            table.hands = table.hands if reading(table.path).game == was else None
            self.obey(table, outcome)
            if is_change:
                rows = [row.fields for row in backup.rows if row.fields]
                self.new_era(table, {row["value"]: (row["player"], "undone" in row) for row in rows})
                table.game = game_in(backup)

    @rule(4, pick=picks)
    def lock_or_unlock(self, pick):
        self.excel.close()
        self.locked = None if self.locked else self.table(pick)
        if self.locked:
            self.excel.enter_context(open_in_excel(self.locked.path))

    # In the file manager

    def is_taken_as_it_is(self, table, is_its_own):
        """The question stops everything until it is answered. Moves are put back only in the game that they are of."""
        try:
            reading(table.path)
        except FileTrouble as question:
            journal = Store(table.path, Bistand, print).journal.path
            before = table.path.read_bytes(), journal.read_bytes()
            with pytest.raises(FileTrouble, match=r"--put-back.*--as-it-is"):
                self.open(table).award("Alf", 1)
            assert (table.path.read_bytes(), journal.read_bytes()) == before, question
            put_back = is_its_own and self.dice.random() < 0.5
            self.own_words |= own_words(before[0])
            OpenGame(table.path, Bistand, self.notices.append).answer(put_back)
            return not put_back
        return False

    def arrive(self, table, data, era, by_window=False, keeps_hands=False, **handed_over):
        """A file is saved or copied over the table's. `handed_over` was paid by the sheet, or elsewhere."""
        was = reading(table.path).game if table.path.exists() else ""
        table.path.write_bytes(data)
        self.follow(table, data, era, by_window, was)
        if not (keeps_hands and reading(table.path).game == was):
            table.hands = None
        if self.is_careful and table.hands is None:
            self.count_hands(table)
        elif self.is_careful:
            self.sync(table, **handed_over)

    def follow(self, table, data, era, by_window, was):
        held, game = numbers_in(load(data).contents), game_in(load(data).contents)
        if not (by_window or load(data).game):  # each copy of a template becomes a game of its own
            era = next(self.eras)
        met = Store(table.path, Bistand, print).journal.read().games.values()
        is_a_stranger = load(data).game not in ("", *met)
        stands_alone = is_a_stranger or self.is_taken_as_it_is(table, is_its_own=era == table.era or era in table.past)
        # Two saves of one template are two games, if no move was made on the first.
        if stands_alone or (era == table.era and load(data).game and reading(table.path).game != was):
            assert numbers_in(reading(table.path).contents) == held
            table.era = table.era_on_disk = next(self.eras)
            table.past, table.game, table.must, table.answered = set(), game, dict.fromkeys(held), set()
            if by_window:
                self.window.era = table.era
            return
        table.era_on_disk = era
        if era == table.era:
            stay = {number: status for number, status in table.must.items() if number in table.answered | set(held)}
            table.must = dict.fromkeys(held) | (stay if by_window else dict.fromkeys(stay))
        elif era in table.past:
            table.must = {number: status for number, status in table.must.items() if number in table.answered}
        elif game not in table.games:
            table.era, table.past, table.game, table.must, table.answered = era, set(), game, dict.fromkeys(held), set()
            assert numbers_in(reading(table.path).contents) == held
        else:  # it has been here and gone its own way, so only what holds everywhere is checked
            table.era, table.era_on_disk = next(self.eras), next(self.eras)
            table.past, table.game, table.must, table.answered = set(), None, {}, set()

    @rule(6, pick=picks, to=range(1, 3))
    def copy_or_mail(self, pick, to):
        source = self.table(pick)
        target = self.tables[(self.tables.index(source) + to) % 3]
        if target is not self.locked:
            self.arrive(target, source.path.read_bytes(), source.era_on_disk)

    @rule(3, pick=picks, which=picks)
    def put_an_earlier_version_back(self, pick, which):
        table = self.table(pick)
        if table.versions and table is not self.locked:
            data, era = table.versions[-1 - which % len(table.versions)]
            self.window = None if self.is_careful else self.window
            self.arrive(table, data, era, keeps_hands=era == table.era)

    @rule(2, pick=picks, also_here=either)
    def play_on_a_copy_and_bring_it_back(self, pick, also_here):
        table = self.table(pick)
        if table is self.locked or reading(table.path).waiting or not reading(table.path).version.game:
            return
        era, number = table.era_on_disk, self.number_for(reading(table.path).contents)
        is_ours = reading(table.path).version.is_sealed
        copy = Path(shutil.copy(table.path, mkdtemp(dir=self.folder)))
        Game.open(copy, notify=len).award("Rikke", number)
        if also_here:
            self.enter(pick)
        self.arrive(table, copy.read_bytes(), era, keeps_hands=is_ours, Rikke=number)

    @rule(1, pick=picks)
    def rename(self, pick):
        if (table := self.table(pick)) is self.locked:
            return
        old, waiting = table.path, reading(table.path)
        renamed = Table(old.with_stem(f"renamed{len(self.left)}"))
        self.tables[self.tables.index(table)] = renamed
        self.left.append(old)
        self.notices.clear()
        data = old.read_bytes()
        old.unlink()
        self.arrive(renamed, data, table.era_on_disk)
        self.open(renamed)
        never_written = [move for move in waiting.moves if move.id not in waiting.history.written]
        if load(data).game == waiting.file_game and never_written:
            assert any(f"old name, {old.name}" in notice for notice in self.notices)
        if self.window and self.window.table is table:
            self.window = None

    # In a window

    @rule(5, pick=picks)
    def open_window(self, pick):
        table = self.table(pick)
        self.window = Window(table, opened(table.path.read_bytes()), table.era_on_disk)

    @rule(2, pick=picks)
    def fill_in_template(self, pick):
        if (table := self.table(pick)) is self.locked:
            return
        blank = new_game([(name, None) for name in PLAYERS], COUNTRIES, BOX, blank=True).laid_out("template")
        book, game = opened(rendered(Bistand, blank, "", [])), next(self.game_numbers)
        for name in COUNTRIES:
            for column in range(2, 6):
                book["Oppsett"].cell(find(book["Oppsett"], name), column, game)
        self.window = Window(table, book, next(self.eras))
        self.save_window()

    def used_rows(self):
        return [row for row in self.window.book["Logg"].iter_rows(2, 60, 2, 9) if row[4].value]

    def type_in(self, row):
        sheet = self.window.book["Oppsett"]
        number = next(self.numbers)
        self.window.unsaved.append(number)
        self.owner[number] = sheet.cell(find(sheet, "Togo"), 2).value
        type_row(self.window.book, row, player="Rikke", action="Tildel", value=number, undone=None)

    @rule(6, has_window, gap=range(2), save=either)
    def type_in_window(self, gap, save):
        self.type_in(self.free_row() + gap)
        if save:
            self.save_window()

    def is_of_this_game(self):
        window = self.window
        return window and window.era == window.table.era and not window.unsaved and window.table.path.exists()

    @rule(4, is_of_this_game)
    def type_a_move_that_the_window_lacks(self):
        """It counts once, which the check for doubles sees."""
        table, seen = self.window.table, {row[4].value for row in self.used_rows()} | self.typed_over
        lacking = [number for number in table.answered - seen if table.must.get(number) == ("Alf", False)]
        moves = reading(table.path).history.changes
        played = {op["fields"].get("value") for move in moves for op in move.ops if op["op"] == "append"}
        if lacking and max(lacking) in played:
            type_row(self.window.book, self.free_row(), player="Alf", action="Tildel", value=max(lacking))
            self.save_window()

    @rule(3, is_of_this_game)
    def type_and_then_play_the_same(self):
        table, is_careful, self.is_careful = self.window.table, self.is_careful, False
        self.type_in(self.free_row())
        (number,) = self.window.unsaved
        self.save_window()
        self.is_careful = is_careful
        if number in numbers_in(reading(table.path).contents):
            self.obey(table, self.open(table).award("Rikke", number), Rikke=number)

    def free_row(self):
        return max((row[0].row for row in self.used_rows()), default=1) + 1

    @rule(4, lambda self: self.window and self.used_rows(), which=picks)
    def retype_in_window(self, which):
        row = self.used_rows()[-1 - which % len(self.used_rows())]
        self.window.retyped.add(row[4].value)
        if self.is_careful:  # the row is known by then, so the answer says what to hand over
            self.save_window()
            self.window.corrects = True
        self.type_in(row[0].row)
        self.save_window()

    @rule(3, lambda self: self.window and self.used_rows(), which=picks, save=either)
    def write_a_note_in_window(self, which, save):
        row = self.used_rows()[which % len(self.used_rows())]
        type_row(self.window.book, row[0].row, note=f"{row[6].value or ''} mine{next(self.numbers)}x")
        if save:
            self.save_window()

    @rule(3, has_window, save=either)
    def add_a_sheet_in_window(self, save):
        number = next(self.numbers)
        self.window.book.create_sheet(f"Mitt{number}")["A1"] = f"mine{number}x"
        if save:
            self.save_window()

    @rule(2, has_window, column=range(2, 4), rating=range(90, 100))
    def correct_start_rating_in_window(self, column, rating):
        sheet = self.window.book["Oppsett"]
        sheet.cell(find(sheet, "Mali"), column, rating)
        self.save_window()

    @rule(2, has_window)
    def sort_in_window(self):
        rows = self.used_rows()
        for row, values in zip(rows, [[cell.value for cell in row] for row in reversed(rows)], strict=True):
            for cell, value in zip(row, values, strict=True):
                cell.value = value
        self.save_window()

    def save_window(self):
        window, table, data = self.window, self.window.table, BytesIO()
        window.book.save(data)
        typed = [number for number in window.unsaved if number not in window.retyped]
        self.typed_over |= window.retyped
        by_the_sheet = 0 if window.corrects else sum(window.unsaved)
        is_this_game = window.era == table.era
        self.arrive(table, data.getvalue(), window.era, by_window=True, keeps_hands=is_this_game, Rikke=by_the_sheet)
        table.must |= dict.fromkeys(typed, TYPED) if window.era == table.era else {}
        window.unsaved, window.corrects = [], False

    # What holds

    def nothing_is_lost_doubled_or_in_another_game(self):
        in_games = set()
        for table in (table for table in self.tables if table.path.exists()):
            snapshot = reading(table.path)
            game, log = game_in(snapshot.contents), [row.fields for row in snapshot.contents.rows if row.fields]
            found = {row["value"]: (row["player"], "undone" in row) for row in log}
            assert len(found) == len(log)
            assert table.game in (game, None)
            assert {self.owner[number] for number in found} <= {game}
            for number, status in table.must.items():
                assert number in self.typed_over or (number in found and status in (found[number], None))
            table.games.add(game)
            if not snapshot.waiting:
                table.era_on_disk = table.era
            if snapshot.version.checksum in snapshot.history.ours and not snapshot.waiting:
                table.versions.append((snapshot.version.data, table.era))
                self.safe |= set(found)  # what was typed has been through a write
            in_games |= set(found)
        self.check_backups(self.safe - self.typed_over - in_games, lambda choice, table: True)

    def no_own_work_is_lost(self, all_is_written=False):
        """It is in a workbook or a kept file. Until we next write there, it may be in the newest backup alone."""
        files = [table.path for table in self.tables if table.path.exists()]
        for path in [*(table.path for table in self.tables), *self.left]:
            folder = Store(path, Bistand, print).backups
            files += folder.newest_first("kept")
            if path in self.left or not all_is_written:
                files += folder.newest_first("recent")[:1]
        found = {word for file in files for word in own_words(file.read_bytes())}
        assert self.own_words - found == set()

    def check_backups(self, missing, will_last):
        for path in [*(table.path for table in self.tables), *self.left]:
            for backup, contents in backups(path) if missing else ():
                if will_last(backup, path):
                    missing -= set(numbers_in(contents))
        assert missing == set()

    def end(self):
        """Each workbook can be written, is then the whole game alone, and no recent backup is all that has an entry."""
        self.excel.close()
        in_games = set()
        for table in (table for table in self.tables if table.path.exists()):
            state = self.open(table).sync().state
            alone = numbers_in(load(table.path.read_bytes()).contents)
            assert (state.waiting, [entry.value for entry in state.log]) == (0, alone)
            in_games |= set(alone)
        self.no_own_work_is_lost(all_is_written=True)
        self.check_backups(
            self.safe - self.typed_over - in_games, lambda choice, path: choice.kept or path in self.left
        )


ONCE_WRONG = {87, 212, 236, 249, 344} if os.environ.get("CI") else set()


@pytest.mark.parametrize("seed", sorted({*range(STEPS // STEPS_AN_EVENING), *ONCE_WRONG}))
def test_an_evening(seed, monkeypatch):
    monkeypatch.setattr(Bistand, "load", classmethod(lambda kind, data, name: load(data)))
    load.cache_clear()
    labels()
    if seed % 25 != 7:  # a few evenings have the whole workbook
        monkeypatch.setattr(Bistand, "draw", draw_typed_cells)
    dice = Random(seed)
    evening = Evening(dice, is_careful=seed % 2 == 1)
    with evening.excel:
        evening.begin(template=seed % 3 == 2)
        evening.nothing_is_lost_doubled_or_in_another_game()
        for _ in range(STEPS_AN_EVENING):
            possible = [(step, weight, choices) for step, weight, when, choices in RULES if when(evening)]
            ((step, _, choices),) = dice.choices(possible, [weight for _, weight, _ in possible])
            arguments = {name: dice.choice(values) for name, values in choices.items()}
            print(step.__name__, arguments)  # shown if it fails
            step(evening, **arguments)
            evening.nothing_is_lost_doubled_or_in_another_game()
            evening.no_own_work_is_lost()
        evening.end()
