"""The sheet `Stilling`: a row for each player, with the leader on top, and the winner."""

from dataclasses import replace

from bistand_sheet.limits import MAX_PLAYERS
from bistand_sheet.rules.replay import Status
from bistand_sheet.rules.score import Standing
from bistand_sheet.spreadsheet import drawing, paper, styles
from bistand_sheet.spreadsheet.canvas import Book, Canvas
from bistand_sheet.spreadsheet.styles import Highlight, Style
from bistand_sheet.storage.contents import Value
from bistand_sheet.workbook import norwegian
from bistand_sheet.workbook.drawing import common
from bistand_sheet.workbook.layout import STANDINGS
from bistand_sheet.workbook.replayed import ReplayedGame

NUMBER = Style(size=18, align="center")
WORD = Style(size=14, align="center", shrink=True)
COLUMNS = (  # header, width, column of Motor, style
    ("Spiller", 26, "player_name", Style(size=18, bold=True, shrink=True)),
    ("Sertifikater", 15, "shown_tally", NUMBER),
    ("Bonus", 11, "bonus", NUMBER),
    ("Poeng", 12, "shown_points", replace(NUMBER, size=22, bold=True, color=styles.NAVY)),
    ("Lån", 15, "debt", replace(NUMBER, number="#,##0")),
    ("Status", 15, "status_word", WORD),
    ("Satsingsområde", 22, "focus_name", WORD),
    ("Plass", 10, "rank", replace(NUMBER, number='[=1]"★ "0;0')),
)
WINNER_ROW = MAX_PLAYERS + 3


def draw(book: Book, model: ReplayedGame) -> None:
    bottom = WINNER_ROW + 2
    canvas = Canvas(book, STANDINGS, [width for _, width, _, _ in COLUMNS], bottom)
    canvas.headers(1, [header for header, *_ in COLUMNS], height=28)
    by_place = sorted(model.score.players.items(), key=lambda seat: seat[1].place or MAX_PLAYERS + 1)
    results = {number: _row(name, player) for number, (name, player) in enumerate(by_place, 1)}
    for slot in range(1, MAX_PLAYERS + 1):
        canvas.height(slot + 1, 34)
    drawing.players(canvas, [(source, style) for _, _, source, style in COLUMNS], results, order="seat_by_place")
    players = f"A2:H{MAX_PLAYERS + 1}"
    canvas.highlight(players, "AND($H2=1,$D2>0)", Highlight(styles.GOLD, box=styles.LINE))
    out = Highlight(styles.PANEL, styles.GREY, styles.LINE, italic=True)
    canvas.highlight(players, f'$F2="{norwegian.STATUSES[Status.OUT]}"', out)
    canvas.highlight(players, 'OR($A2<>"",$A$2="")', Highlight(box=styles.LINE))  # with no players, it is a form
    canvas.computed(players, "Skriv navnene i Oppsett, og alt som skjer i Logg.")

    banner = replace(styles.LEFT_HEADER, size=22, shrink=True)
    canvas.formula(WINNER_ROW, 1, "{lead}", common.lead(model), replace(banner, bold=False))
    canvas.formula(WINNER_ROW, 2, "{winners}", ", ".join(model.score.winners), banner, span=len(COLUMNS) - 1)
    canvas.height(WINNER_ROW, 44)

    for row, note in enumerate(("{doubt}", 'TRIM({unpaid_loans}&" "&{other_reading})'), WINNER_ROW + 1):
        canvas.advice(row, 1, note, Style(size=12, wrap=True), span=len(COLUMNS))
        canvas.height(row, 64)
    canvas.highlight(f"A{WINNER_ROW + 1}:H{WINNER_ROW + 1}", f'$A${WINNER_ROW + 1}<>""', styles.NOTICE)
    canvas.sheet.freeze_panes = "A2"
    paper.page(canvas, f"A1:H{bottom}", landscape=True)


def _row(name: str, player: Standing) -> tuple[Value, ...]:
    status = norwegian.STATUSES[player.status]
    return name, player.certificates, player.bonus, player.points, player.debt, status, player.focus, player.place
