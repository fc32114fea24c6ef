"""What to print, as a plain value. pdf.py typesets it with the `typst` wheel, and a browser with a Typst of its own."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bistand_sheet.text.messages import Voice

ROOT = Path(__file__).parent.parent  # Typst's root: templates import each other by their paths from here
NORWEGIAN = Voice("nb", command=None)  # for the sentences that paper shares with the screen


@dataclass(frozen=True)
class Printout:
    """A Typst template, by its path from ROOT, such as "printing/pack.typ", and the data that it shows."""

    template: str
    data: Mapping[str, Any]

    @property
    def inputs(self) -> dict[str, str]:
        """Typst's `sys.inputs`. As JSON, nothing that a user has typed can be taken for markup."""
        return {"data": json.dumps(self.data, ensure_ascii=False)}
