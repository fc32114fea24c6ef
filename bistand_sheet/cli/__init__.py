"""The terminal: commands, their wording and the table mode. It holds no rules."""

import gc
import sys
from importlib import import_module

from bistand_sheet.cli.output import prepare_streams
from bistand_sheet.cli.session import Session

# Importing a module adds its commands, and this is the order of the help.
for _module in ("starting", "playing", "ending", "correcting", "looking", "paper", "data", "files", "fbi"):
    import_module(f"{__name__}.commands.{_module}")


def main() -> None:
    from bistand_sheet.cli.app import run

    # A workbook is many small objects that all stay in use, so frequent collections only make pauses.
    gc.set_threshold(50_000)
    prepare_streams()
    sys.exit(run(sys.argv[1:], Session()))
