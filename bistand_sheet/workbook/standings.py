"""The sheet `Stilling`: a row for each player, and the winner."""

from dataclasses import replace

from bistand_sheet.limits import MAX_PLAYERS
from bistand_sheet.rules.replay import Phase, Status
from bistand_sheet.storage.contents import Value
from bistand_sheet.workbook import norwegian
from bistand_sheet.workbook.layout import STANDINGS
from bistand_sheet.workbook.position import Position
from bistand_sheet.xlsx import styles
from bistand_sheet.xlsx.canvas import Book, Canvas
from bistand_sheet.xlsx.styles import Style
from bistand_sheet.xlsx.twins import quoted

NUMBER = Style(size=18, align="center")
WORD = Style(size=14, align="center", shrink=True)
COLUMNS = (  # header, width, column of Motor, style
    ("Spiller", 26, "player_name", Style(size=18, bold=True, shrink=True)),
    ("Sertifikater", 15, "tally", NUMBER),
    ("Bonus", 11, "bonus", NUMBER),
    ("Poeng", 12, "shown_points", replace(NUMBER, size=22, bold=True, color=styles.NAVY)),
    ("Lån", 15, "debt", replace(NUMBER, number="#,##0")),
    ("Status", 15, "status_word", WORD),
    ("Satsingsområde", 22, "focus_name", WORD),
    ("Plass", 9, "rank", NUMBER),
)
WINNER_ROW = MAX_PLAYERS + 3


def draw(book: Book, position: Position) -> None:
    score, bottom = position.score, WINNER_ROW + 2
    canvas = Canvas(book, STANDINGS, [width for _, width, _, _ in COLUMNS], bottom)
    canvas.headers(1, [header for header, *_ in COLUMNS], height=28)
    results: dict[int, tuple[Value, ...]] = {
        position.player_slots[name]: (
            name, s.certificates, s.bonus, s.points, s.debt, norwegian.STATUSES[s.status], s.focus, s.place
        )
        for name, s in score.players.items()
    }  # fmt: skip
    for slot in range(1, MAX_PLAYERS + 1):
        canvas.height(slot + 1, 34)
    canvas.players([(source, style) for _, _, source, style in COLUMNS], results)
    players = f"A2:H{MAX_PLAYERS + 1}"
    canvas.highlight(players, "AND($H2=1,$D2>0)", styles.highlight(styles.GOLD, line=styles.LINE))
    out = styles.highlight(styles.PANEL, styles.GREY, styles.LINE, italic=True)
    canvas.highlight(players, f'$F2="{norwegian.STATUSES[Status.OUT]}"', out)
    canvas.highlight(players, '$A2<>""', styles.highlight(line=styles.LINE))
    canvas.computed(players, "Spillere skrives i Oppsett, og resten føres i Logg.")

    banner = replace(styles.LEFT_HEADER, size=22, shrink=True)
    lead = norwegian.WINNER if position.replay.phase is Phase.OVER else norwegian.LEADER
    canvas.formula(WINNER_ROW, 1, "{lead}", lead, replace(banner, bold=False))
    canvas.formula(WINNER_ROW, 2, "{winners}", ", ".join(score.winners), banner, span=len(COLUMNS) - 1)
    canvas.height(WINNER_ROW, 44)

    before, after = norwegian.UNASSIGNED
    notes = (
        (
            f'IF({{unassigned}}*SUM({{uncounted.all}})=0,"",{quoted(before)}&{{unassigned}}&{quoted(after)})',
            f"{before}{position.replay.unassigned}{after}" if score.uncertain else "",
        ),
        (
            f'IF(EXACT({{winners}},{{other_winners}}),"",{quoted(norwegian.OTHER_READING)}&{{other_winners}}&".")',
            f"{norwegian.OTHER_READING}{', '.join(score.other_winners)}." if score.other_winners else "",
        ),
    )
    for row, (formula, result) in enumerate(notes, WINNER_ROW + 1):
        canvas.formula(row, 1, formula, result, Style(size=12, wrap=True), span=len(COLUMNS))
        canvas.height(row, 32)
    canvas.highlight(f"A{WINNER_ROW + 1}:H{WINNER_ROW + 1}", f'$A${WINNER_ROW + 1}<>""', styles.alarm())
    canvas.sheet.freeze_panes = "A2"
    canvas.page(f"A1:H{bottom}", landscape=True)
