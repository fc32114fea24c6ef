"""The page has no `typst` wheel. It answers a request for a PDF with all that page/typst.js needs to make it."""

import json
from collections.abc import Callable

from bistand_sheet.printing.printout import ROOT, Printout


def order_for_typst(printout: Printout, notify: Callable[[str], None]) -> bytes:
    """Only the worker has the font, so it is the page that names the letters that cannot be printed."""
    sources = {f"/{path.relative_to(ROOT).as_posix()}": path.read_text("utf-8") for path in ROOT.rglob("*.typ")}
    return json.dumps({"main": f"/{printout.template}", "sources": sources, "inputs": printout.inputs}).encode()
