"""What the commands of one process share: the open games, and how to answer and ask the banker."""

import json
import sys
from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, Concatenate, Literal, ParamSpec, TypeVar

from bistand_sheet.answers import changes, data, questions, standing
from bistand_sheet.cli import vocabulary
from bistand_sheet.cli.output import Answer, display, harmless, say, wrapped
from bistand_sheet.game.model import Bistand, BistandGame
from bistand_sheet.storage.contents import Problem
from bistand_sheet.storage.draft import Draft, Effect
from bistand_sheet.storage.model import Model
from bistand_sheet.storage.open_game import OpenGame
from bistand_sheet.text import matching
from bistand_sheet.text.errors import Declined, NotUnderstood, Question, Refused, WhichGame
from bistand_sheet.text.messages import Command, Voice, bilingual, joined, one_of, quoted, shell_line, tr

T = TypeVar("T")
Arguments = ParamSpec("Arguments")
ROOM_TO_ANSWER = 12  # letters
MAIN_FILE, FBI_FILE = Path("behovsindeks.xlsx"), Path("fbi.xlsx")


class Session:
    def __init__(self) -> None:
        self.named: Path | None = None  # by --file or BISTAND_FILE
        self.about: Path | None = None  # the workbook that the command under way has last opened
        self.language = vocabulary.default_language()
        self.json = False
        self.at_table = False
        self.at_the_prompt = False  # at the table, on a terminal. Only there is the banker asked before a large step
        self.is_fbi = False  # the command under way is about that game
        self._games: dict[tuple[Path, type[Model]], OpenGame[Any, Any]] = {}
        self._notices: deque[tuple[str, Path]] = deque()  # autosave adds to it from its own thread
        self._pointed_out: set[tuple[Problem, Path | None]] = set()

    @property
    def file(self) -> Path:
        return self.named or (FBI_FILE if self.is_fbi else MAIN_FILE)

    @property
    def has_game(self) -> bool:
        """A file that is named is expected to be there."""
        return bool(self.named) or self.file.exists()

    @property
    def can_ask(self) -> bool:
        return not self.json and sys.stdin.isatty() and sys.stdout.isatty()

    def game(self, path: Path | None = None) -> BistandGame:
        return self._open(path or self.named or MAIN_FILE, Bistand)

    def either_game(self) -> OpenGame[Any, Any]:
        """The one that the command under way is about."""
        if not self.is_fbi:
            return self.game()
        from bistand_sheet.fbi.model import Fbi  # `play` does not wait for the other game

        return self._open(self.file, Fbi)

    def _open(self, path: Path, kind: type[Model]) -> OpenGame[Any, Any]:
        self.about = path
        if (path, kind) not in self._games:
            self._games[path, kind] = OpenGame(path, kind, partial(self.notify, about=path))
        return self._games[path, kind]

    def unwritten(self) -> list[OpenGame[Any, Any]]:
        """The games with a change that counts, and that nothing has tried to write. The table has its own writer."""
        return [game for game in self._games.values() if game.due and not (self.at_table and game.kind is Bistand)]

    def changes_made(self) -> int:
        return sum(game.recorded for game in self._games.values())

    # What the commands have in common

    def look(self, path: Path | None = None) -> Bistand:
        """The state, with notices of what has been come across."""
        preview = self.game(path).preview()
        self.notify(*changes.unsettled(preview))
        self.point_out(preview.state.problems)
        return preview.state

    def look_at_either(self) -> Any:
        state = self.either_game().state() if self.is_fbi else self.look()
        self.point_out(state.problems)
        return state

    def change(
        self, move: Callable[Concatenate[Draft[Any], Arguments], object], *args: Arguments.args, **kw: Arguments.kwargs
    ) -> Answer:
        agreed: list[str] = []

        def move_if_agreed(draft: Draft[Any]) -> None:
            move(draft, *args, **kw)
            if self.at_the_prompt and not self.is_fbi and (question := questions.question(draft)) not in ([], agreed):
                raise Question(question)

        while True:
            try:
                return self.changed(self.either_game().apply(move_if_agreed))
            except Question as question:
                agreed = question.lines
            for consequence in agreed[1:]:
                self.say(consequence)
            if not self.confirm(agreed[0], default="yes"):
                raise Declined

    def changed(self, effect: Effect[Any, Any]) -> Answer:
        self.point_out(effect.state.problems)
        if self.is_fbi:
            from bistand_sheet.fbi import answers

            return Answer(answers.change_data(effect), answers.sentences(effect) + self.where())
        if self.json:
            self.notify(*changes.settling_up(effect), *changes.announcements(effect))
        return Answer(data.of_change(effect), changes.sentences(effect) + self.where())

    # Asking, until the answer makes sense. Ctrl-C and Ctrl-D stop the command

    def ask(self, question: str, understand: Callable[[str], T], read: Callable[[str], str] = input) -> T:
        with suppress(ImportError):  # the console of Windows has the arrow keys without it
            import readline  # noqa: F401
        *above, last = wrapped(harmless(self.voice(question)), margin=ROOM_TO_ANSWER)
        while True:
            for line in above:
                say(line)
            try:
                return understand(read(f"{last} ").strip())
            except (NotUnderstood, Refused) as error:
                say(Voice(self.language, command=None)(error.message))  # no command can be typed here
            except (KeyboardInterrupt, EOFError):
                say("")  # the cursor is still beside the question
                raise

    def choose(self, question: str, answers: Mapping[str, Sequence[str]], default: str = "") -> str:
        """One of the English `answers`, each of which has its Norwegian words. A start will do."""

        def understand(text: str) -> str:
            found = matching.candidates(text or default, answers, also=answers)
            if len(found) != 1:
                shown = (bilingual(english, norwegian[0]) for english, norwegian in answers.items())
                raise NotUnderstood(tr("Answer {answers}.", answers=one_of(shown)))
            return found[0]

        return self.ask(question, understand)

    def confirm(self, question: str, default: Literal["yes", "no", ""]) -> bool:
        keys = {"yes": tr("[Y/n]"), "no": tr("[y/N]"), "": tr("[y/n]")}[default]
        return self.choose(joined((question, keys)), {"yes": ["ja"], "no": ["nei"]}, default) == "yes"

    def ask_which_game(self, question: WhichGame) -> None:
        self.say(question.message.cause, bold=True)
        self.say(tr("Yes puts them back. No takes the file as it is, and keeps the old game among the backups."))
        try:
            put_back = self.confirm(tr("Do these moves belong in this game?"), default="")
        except (KeyboardInterrupt, EOFError):
            raise Declined from None
        self.either_game().answer(put_back, expect=question.revision)

    # Speaking

    @property
    def voice(self) -> Voice:
        """For the answer, which in JSON is English."""
        return self._voice("en" if self.json else self.language)

    def _voice(self, language: str, about: Path | None = None) -> Voice:
        return Voice(language, partial(self._suggestion, language, about or self.about or self.file))

    def say(self, text: str, bold: bool = False) -> None:
        say(self.voice(text), bold)

    def notify(self, *notices: str, about: Path | None = None) -> None:
        """Say something on standard error, once the answer is out."""
        self._notices.extend((notice, about or self.about or self.file) for notice in notices)

    def point_out(self, problems: Iterable[Problem], most: int = 3) -> None:
        new = [problem for problem in problems if (problem, self.about) not in self._pointed_out]
        self._pointed_out.update((problem, self.about) for problem in new)
        self.notify(*map(standing.problem, new[:most]))
        if len(new) > most:
            self.notify(tr("{check} lists {count} more.", check=Command("check"), count=len(new) - most))

    @property
    def has_notices(self) -> bool:
        return bool(self._notices)

    def say_notices(self) -> None:
        while self._notices:
            notice, about = self._notices.popleft()
            say(self._voice(self.language, about)(notice), error=True)

    def answer(self, answer: Answer) -> None:
        if self.json:
            say(json.dumps(answer.data), wrap=False)
            return
        if answer.view is not None:
            display(answer.view)
        for number, line in enumerate(answer.lines):
            self.say(line, bold=number == 0 and answer.view is None)

    def fail(self, message: str) -> None:
        if self.json:
            say(json.dumps({"error": self.voice(message)}), wrap=False)
        else:
            say(self.voice(message), error=True)

    def where(self) -> list[str]:
        """A line that names the file, unless it is the usual one."""
        is_usual = self.file == (FBI_FILE if self.is_fbi else MAIN_FILE)
        return [] if is_usual or self.at_table else [tr("File: {file}", file=self.file)]

    def _suggestion(self, language: str, about: Path, words: Sequence[str]) -> str:
        """A command as it must be typed here, to act on the workbook that the message is about."""
        usual = FBI_FILE if words[0] == "fbi" else MAIN_FILE
        needs_a_window = "--watch" in words or (words[0] != "help" and "board" in words[:2])
        typed = vocabulary.in_norwegian(words) if language == "nb" else words
        if self.at_table and not needs_a_window and about == (self.named or usual):
            return " ".join(map(quoted, typed))
        if about == usual or {"--from", "--file", "--help"} & set(words):
            return shell_line(typed)
        return shell_line([*typed, "-f", str(about)])
