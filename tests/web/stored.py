"""What Chromium held after some moves in the first release of the page. Never remake it."""

import json

from tests.conftest import ROOT

SAMPLE = ROOT / "tests" / "stored" / "browser-1"


def stored_records():
    """records.json has each record but its data, which is the file GAME/NAME."""
    records = json.loads((SAMPLE / "records.json").read_text("utf-8"))
    return [record | {"data": (SAMPLE / record["game"] / record["name"]).read_bytes()} for record in records]
