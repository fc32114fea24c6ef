from pathlib import Path

from bistand_sheet import Game
from bistand_sheet.answers import changes
from bistand_sheet.game.model import Bistand
from bistand_sheet.storage.open_game import OpenGame


class Unwritten(Game):
    """A game whose changes stay in the journal, as at the prompt before the workbook is written. It is much quicker."""

    def __init__(self, path="behovsindeks.xlsx", notify=print):
        self.open_game = OpenGame(Path(path), Bistand, notify)
        super().__init__(self.open_game)

        self.open_game.write_now, self.open_game.write = self.open_game.write, self._waiting

    def _written(self, effect, always=False):
        self.effect = effect
        return super()._written(effect, always)

    def sentences(self):
        """The answer to the last change."""
        return changes.sentences(self.effect)

    def _waiting(self, always=False):
        return self.open_game.write_now(always) if always else self.open_game.snapshot.waiting
