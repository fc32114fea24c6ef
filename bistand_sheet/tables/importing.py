"""Countries and start ratings from a table."""

import csv
from collections.abc import Callable
from pathlib import Path

from bistand_sheet import names
from bistand_sheet.rules.setup import Ratings


def read_index(path: Path, notify: Callable[[str], None]) -> dict[str, Ratings]:
    header, *rows = csv.reader(path.read_text("utf-8-sig").splitlines())
    categories = [names.category(title) for title in header[1:]]
    return {name: dict(zip(categories, map(names.number, ratings), strict=True)) for name, *ratings in rows}
