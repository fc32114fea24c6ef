"""Which workbooks a report covers, and what it calls them."""

import glob
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from bistand_sheet.spreadsheet.stamp import NoGame
from bistand_sheet.text.errors import WrongGame

OF_ANOTHER_KIND = (WrongGame, NoGame)  # what a sound workbook raises that is not of this game


def by_label(named: Iterable[Path]) -> dict[str, Path]:
    """Each file once, under the shortest end of its path that tells it from the others."""
    paths = {Path(os.path.realpath(path)): path for path in _expanded(named)}
    return {_label(real, list(paths)): path for real, path in paths.items()}


def _expanded(named: Iterable[Path]) -> Iterator[Path]:
    """The shells of Windows leave `*` and `?` to the program. No shell leaves out Excel's lock files."""
    for path in named:
        found = [path]
        is_pattern = "*" in str(path) or "?" in str(path)
        if is_pattern and not path.exists():
            pattern = str(path).replace("[", "[[]")  # a bracket is only a letter of the name
            found = [Path(name) for name in sorted(glob.glob(pattern))]  # noqa: PTH207
        yield from (each for each in found if not each.name.startswith("~$"))


def _label(path: Path, paths: Sequence[Path]) -> str:
    for depth in range(1, len(path.parts)):
        end = path.parts[-depth:]
        if not any(other.parts[-depth:] == end for other in paths if other != path):
            return Path(*end).as_posix()
    return path.as_posix()
