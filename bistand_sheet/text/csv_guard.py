"""Keeping text in a CSV from acting as a formula, in a way that the import can take back."""

import re

# A program that expects the other separator starts a cell after any comma or semicolon, even inside quotes.
_CELL_START = r'((?:^|[,;\t\r\n])"*)'
_FORMULA = r"(?='*[-=+@])"


def guarded(text: str) -> str:
    return re.sub(_CELL_START + _FORMULA, r"\1'", text)


def unguarded(text: str) -> str:
    return re.sub(f"{_CELL_START}'{_FORMULA}", r"\1", text)
