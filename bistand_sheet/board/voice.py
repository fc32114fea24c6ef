"""How the board says a message: with no command, and no word that only a terminal needs."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from bistand_sheet.text.messages import Message, Phrase, Voice, tr

# What takes the place of a cure that names this command. Any other such cure is left out.
ON_THE_BOARD = {
    "rules": tr("You can change that under Set-up."),
    "restore": tr("You find it under Earlier games, on the Set-up page."),
    "roll": tr("Fill them in under The start ratings, on the Set-up page."),
    "count": tr("You can count the certificates under The end."),
    "out": tr("You can put a player out under The end."),
    "fix": tr("You can fix that in the Log."),
}


@dataclass(frozen=True, kw_only=True)
class BoardVoice(Voice):
    in_full: Callable[[object], object]
    on_disk: bool

    def __call__(self, text: object) -> str:
        if isinstance(text, Message):
            text = Message(text.cause, *map(_on_the_board, text.cures))
        if isinstance(text, Path) and not self.on_disk:
            text = text.name
        return super().__call__(self.in_full(text))

    def format_field(self, value: object, format_spec: str) -> str:
        """No line may break inside 7 500."""
        said = super().format_field(value, format_spec)
        return said.replace(" ", "\N{NO-BREAK SPACE}") if format_spec else said


def _on_the_board(cure: str) -> str:
    if not (isinstance(cure, Phrase) and cure.commands):
        return cure
    name = next((str(word) for word in cure.commands[0].words if word != "fbi"), "")
    return ON_THE_BOARD.get(name, "")
