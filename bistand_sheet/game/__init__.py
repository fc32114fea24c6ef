"""A game in a file: `Game`, what it does to a workbook, and what it answers with."""

from bistand_sheet.game.game import Game

__all__ = ["Game"]
