from pathlib import Path

from bistand_sheet import Game
from bistand_sheet.game.deciding import BISTAND
from bistand_sheet.storage.open_game import OpenGame


class Unwritten(Game):
    """A game whose changes stay in the journal, as at the prompt before the workbook is written. It is much quicker."""

    def __init__(self, path="behovsindeks.xlsx", notify=print):
        self.open_game = OpenGame(Path(path), BISTAND, notify)
        super().__init__(self.open_game)

    def _change(self, planner):
        return self.open_game.apply([planner])
