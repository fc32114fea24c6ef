"""The one printed page."""

from collections.abc import Callable
from pathlib import Path

from bistand_sheet.fbi.model import Model
from bistand_sheet.fbi.rules import DEFAULT_TOP
from bistand_sheet.printing.pdf import write_pdf
from bistand_sheet.storage.contents import Contents


def write_page(model: Model | None, out: Path, workbook: str, notify: Callable[[str], None]) -> None:
    """With no game, the page has the default ladder and empty lines."""
    ladder = (model or Model(Contents())).ladder
    steps = [
        {"step": step, "rank": rank.name if rank.step == step else "", "note": rank.note if rank.step == step else ""}
        for step in range(ladder.top, -1, -1)
        for rank in [ladder.rank(step)]
    ]
    data = {
        "workbook": workbook,
        "steps": steps,
        "agents": list(ladder.steps),
        "up": ladder.halves == "up",
        "guessed": ladder.top == DEFAULT_TOP,
    }
    write_pdf(Path(__file__).with_name("page.typ"), data, out, notify)
