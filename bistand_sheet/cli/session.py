"""What the commands of one process share: which file, how to answer, and the open games."""

import json
import re
import sys
from collections import deque
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from bistand_sheet.cli.output import Answer, display, say
from bistand_sheet.wording import argument

if TYPE_CHECKING:
    from bistand_sheet.fbi.game import FbiGame
    from bistand_sheet.game import Game
    from bistand_sheet.storage.contents import Problem
    from bistand_sheet.storage.store import Format, Store

MAIN_FILE, FBI_FILE = Path("behovsindeks.xlsx"), Path("fbi.xlsx")


class Session:
    def __init__(self) -> None:
        self.named: Path | None = None  # by --file or BISTAND_FILE
        self.json = False
        self.at_table = False
        self.stores: dict[tuple[Path, str], Store] = {}
        self._games: dict[Store, Game] = {}
        self._notices: deque[str] = deque()  # the table's writer adds to it from its own thread
        self._pointed_out: set[Problem] = set()

    @property
    def file(self) -> Path:
        return self.named or MAIN_FILE

    @property
    def can_ask(self) -> bool:
        return not self.json and sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()

    def store(self, path: Path, format: "Format") -> "Store":
        from bistand_sheet.storage.store import Store

        key = (path, format.start_command)
        if key not in self.stores:
            self.stores[key] = Store(path, format, self.notify, write_later=True)
        return self.stores[key]

    def main_store(self, path: Path | None = None) -> "Store":
        from bistand_sheet.workbook.book import BISTAND_BOOK

        return self.store(path or self.file, BISTAND_BOOK)

    def game(self) -> "Game":
        from bistand_sheet.game import Game

        store = self.main_store()
        return self._games.setdefault(store, Game(store))

    @property
    def fbi_file(self) -> Path:
        return self.named or FBI_FILE

    def fbi_store(self) -> "Store":
        from bistand_sheet.fbi.book import FBI_BOOK

        return self.store(self.fbi_file, FBI_BOOK)

    def fbi_game(self) -> "FbiGame":
        from bistand_sheet.fbi.game import FbiGame

        return FbiGame(self.fbi_store())

    def write(self) -> None:
        """Land the changes that have been answered for."""
        for store in list(self.stores.values()):
            if store.due:
                store.write()

    # Speaking

    def notify(self, notice: str) -> None:
        """Say something on standard error, once the answer is out."""
        self._notices.append(notice)

    def point_out(self, problems: Iterable["Problem"], most: int = 3) -> None:
        new = [problem for problem in problems if problem not in self._pointed_out]
        self._pointed_out.update(new)
        for problem in new[:most]:
            self.notify(f"{problem.cell} counts for nothing: {problem.message}")
        if len(new) > most:
            self.notify(f"`bistand-sheet check` lists {len(new) - most} more.")

    @property
    def has_notices(self) -> bool:
        return bool(self._notices)

    def say_notices(self) -> None:
        while self._notices:
            say(self.phrase(self._notices.popleft()), error=True)

    def answer(self, answer: Answer) -> None:
        if self.json:
            print(json.dumps(answer.data), flush=True)
            return
        if answer.view is not None:
            display(answer.view)
        for number, line in enumerate(answer.lines):
            say(self.phrase(line), bold=number == 0 and answer.view is None)

    def fail(self, message: str) -> None:
        if self.json:
            print(json.dumps({"error": self.phrase(message)}), flush=True)
        else:
            say(self.phrase(message), error=True)

    def where(self, path: Path, default: Path = MAIN_FILE) -> list[str]:
        """A line that names the file, unless it is the usual one."""
        return [] if path == default or self.at_table else [f"File: {path}"]

    def phrase(self, text: str) -> str:
        """Make each command that a message suggests one that works as typed, here and for this file."""

        def suggested(command: re.Match[str]) -> str:
            if self.at_table and "--watch" not in command[1]:
                return f"`{command[1]}`"
            usual = FBI_FILE if command[1].startswith("fbi") else MAIN_FILE
            if self.named in (None, usual) or re.search(r"--(from|file|help)\b", command[1]):
                return command[0]
            return f"`bistand-sheet {command[1]} -f {argument(str(self.file))}`"

        return re.sub(r"`bistand-sheet ([^`]+)`", suggested, text)
