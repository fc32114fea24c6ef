"""The page has no `typst` wheel. It answers a request for a PDF with all that page/typst.js needs to make it."""

import json
import re
from collections.abc import Callable

from bistand_sheet.printing.printout import ROOT, Printout
from bistand_sheet.text.messages import Message, all_of, tr

# The page's one font has Latin, Greek, Cyrillic and Hebrew letters, and punctuation.
_NOT_IN_THE_FONT = re.compile("[^\x00-\u05ff\u1e00-\u22ff]")


def order_for_typst(printout: Printout, notify: Callable[[str], None]) -> bytes:
    texts = dict.fromkeys(printout.inputs["data"].split('"'))
    if lacking := [text for text in texts if _NOT_IN_THE_FONT.search(text)]:
        cause = tr("This page cannot print all the letters in {names}.", names=all_of(lacking))
        notify(Message(cause, tr("They are printed as empty boxes, so write them in by hand.")))
    sources = {f"/{path.relative_to(ROOT).as_posix()}": path.read_text("utf-8") for path in ROOT.rglob("*.typ")}
    return json.dumps({"main": f"/{printout.template}", "sources": sources, "inputs": printout.inputs}).encode()
