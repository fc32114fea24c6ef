"""The terminal: commands, views and the table mode. It holds no rules."""

import gc
import sys


def main() -> None:
    # A workbook is many small objects that all stay in use, so frequent collections only make pauses.
    gc.set_threshold(50_000)
    try:
        from bistand_sheet.cli.output import prepare_streams
        from bistand_sheet.cli.running import run
        from bistand_sheet.cli.session import Session

        prepare_streams()
        status = run(sys.argv[1:], Session(), then_exit=True)
        gc.freeze()  # or else Python looks through them all once more on its way out
        sys.exit(status)
    except KeyboardInterrupt:
        sys.exit(130)
