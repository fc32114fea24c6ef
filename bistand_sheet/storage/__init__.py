"""Keeps any game safe in its workbook. `open_game.py` is the way in, and docs/architecture.md defines the words.

1. A game is its workbook, plus the changes in the journal that the workbook does not list. That covers a locked
   file, a crash, and a save from a window that is behind.
2. A change is decided and journalled under the lock, before it is answered. The workbook is written afterwards.
3. Reading takes no lock, and writes nothing.
4. A version that a person has touched is kept for good and named, unless all of it was certainly carried along.
5. Nothing here starts a thread.
"""
