"""The whole workbook: reading it into contents, and drawing contents into it."""

from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.replay import Phase
from bistand_sheet.rules.setup import average
from bistand_sheet.sheets import logsheet, setupsheet
from bistand_sheet.sheets.game_file import GameFile
from bistand_sheet.storage.contents import Contents, Value
from bistand_sheet.workbook import index, motor, norwegian, quick, standings
from bistand_sheet.workbook.identity import continues, mark
from bistand_sheet.workbook.layout import INDEX, LOG, SETUP, SHEETS
from bistand_sheet.workbook.position import Line, Position
from bistand_sheet.xlsx.canvas import Book


def draw(book: Book, contents: Contents) -> None:
    position = Position(contents)
    motor.install(book, len(contents.rows))
    index.draw(book, position)
    LOG.draw(book, contents, {line.id: _log_results(line, position) for line in position.lines})
    standings.draw(book, position)
    SETUP.draw(book, contents, position.findings.checks)
    quick.draw(book, position.setup.rules)
    if None in map(average, position.setup.countries.values()):
        book.show_first(setupsheet.SHEET)
    else:
        book.open_on(INDEX, rather_than=setupsheet.SHEET)


def _log_results(line: Line, position: Position) -> dict[str, Value]:
    entry, result = line.entry, line.result
    country, category = entry.country or "", entry.category or ""
    if line.undone:
        check = logsheet.UNDONE
    elif result.fault:
        check = norwegian.FAULTS[result.fault]
    elif (
        entry.action is Action.PLAY and position.shown[country][category] != position.replay.ratings[country][category]
    ):
        check = norwegian.OVERTYPED_PLAY
    elif result.new_phase is Phase.OVER and position.replay.last_debtor:
        check = norwegian.TOO_LATE
    else:
        check = norwegian.NEW_PHASE[result.new_phase] if result.new_phase else logsheet.OK
    pays = line.counts and entry.action in (Action.PLAY, Action.AWARD)
    return {
        "shown_nr": line.nr,
        "shown_before": result.before,
        "after": result.after,
        "shown_paid": result.certificates if pays else None,
        "check": check,
    }


def entries(contents: Contents) -> list[str]:
    return [line.words + " (undone)" * line.undone for line in Position(contents).lines]


BISTAND_BOOK = GameFile(
    "bistand",
    SHEETS,
    (LOG.limit, SETUP.limit),
    (index.read, LOG.read, SETUP.read),
    draw,
    entries,
    charts=1,
    mark=mark,
    continues=continues,
)
