"""The sheet `Stilling`: a row for each player, with the leader on top, and the winner."""

from dataclasses import replace

from bistand_sheet.limits import MAX_PLAYERS
from bistand_sheet.rules.replay import Status
from bistand_sheet.spreadsheet import drawing, paper, styles
from bistand_sheet.spreadsheet.canvas import Book, Canvas
from bistand_sheet.spreadsheet.drawing import WINNER_ROW
from bistand_sheet.spreadsheet.logsheet import Computed
from bistand_sheet.spreadsheet.styles import Highlight, Style
from bistand_sheet.workbook import norwegian
from bistand_sheet.workbook.layout import STANDINGS

NUMBER = Style(size=18, align="center")
WORD = Style(size=14, align="center", shrink=True)
COLUMNS = (
    Computed("player_name", "Spiller", 26, Style(size=18, bold=True, shrink=True)),
    Computed("shown_tally", "Sertifikater", 15, NUMBER),
    Computed("bonus", "Bonus", 11, NUMBER),
    Computed("shown_points", "Poeng", 12, replace(NUMBER, size=22, bold=True, color=styles.NAVY)),
    Computed("shown_debt", "Lån", 15, replace(NUMBER, number="#,##0")),
    Computed("status_word", "Status", 15, WORD),
    Computed("focus_name", "Satsingsområde", 22, WORD),
    Computed("rank", "Plass", 10, replace(NUMBER, number='[=1]"★ "0;0')),
)


def draw(book: Book) -> None:
    bottom, players = WINNER_ROW + 2, f"A2:H{MAX_PLAYERS + 1}"
    canvas = Canvas(book, STANDINGS, [column.width for column in COLUMNS], bottom)
    out = Highlight(styles.PANEL, styles.GREY, styles.LINE, italic=True)
    canvas.highlight(players, f'$F2="{norwegian.STATUSES[Status.OUT]}"', out)
    drawing.score(canvas, COLUMNS, banner_size=22, order="seat_by_place")
    canvas.computed(players, "Skriv navnene i Oppsett, og alt som skjer i Logg.")
    canvas.height(1, 28)
    for slot in range(1, MAX_PLAYERS + 1):
        canvas.height(slot + 1, 34)
    canvas.height(WINNER_ROW, 44)
    for row, note in enumerate(("doubt", "footnote"), WINNER_ROW + 1):
        canvas.show(row, 1, note, Style(size=12, wrap=True), span=len(COLUMNS))
        canvas.height(row, 64)
    canvas.highlight(f"A{WINNER_ROW + 1}:H{WINNER_ROW + 1}", f'$A${WINNER_ROW + 1}<>""', styles.NOTICE)
    paper.page(canvas, f"A1:H{bottom}", landscape=True)
