"""Keeps any game safe in its workbook. `open_game.py` is the way in, and docs/architecture.md defines the words.

1. A game is its workbook, plus the changes in the journal that the workbook lacks. Where it is not certain that they
   belong in that file, the banker is asked.
2. A change is decided and journalled under the lock, before it is answered. The workbook is written afterwards.
3. A version that we did not write here is kept for good before we change it. So is a game that another replaces.
4. Reading writes nothing, and nothing here starts a thread.
"""
