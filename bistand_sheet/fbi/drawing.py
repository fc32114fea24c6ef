"""`fbi.xlsx`: drawing it, with the score beside the ladder on the first sheet."""

from dataclasses import replace

from bistand_sheet.fbi import motor
from bistand_sheet.fbi.model import CAREER, LOG, SETUP, Fbi
from bistand_sheet.fbi.rules import HIGHEST_TOP
from bistand_sheet.spreadsheet import drawing, paper, setupsheet, styles
from bistand_sheet.spreadsheet.canvas import Book, Canvas
from bistand_sheet.spreadsheet.drawing import WINNER_ROW
from bistand_sheet.spreadsheet.logsheet import Computed
from bistand_sheet.spreadsheet.styles import Highlight, Style

NUMBER = Style(size=14, align="center")
WORDS = Style(shrink=True)
COLUMNS = (
    Computed("player_name", "Spiller", 14, Style(size=14, bold=True, shrink=True)),
    Computed("step", "Trinn", 7, NUMBER),
    Computed("agent_title", "Grad", 25, WORDS),
    Computed("unsolved", "Uløste saker", 13, NUMBER),
    Computed("penalty", "Trekk", 7, NUMBER),
    Computed("score", "Poeng", 7.5, replace(NUMBER, size=16, bold=True, color=styles.NAVY)),
    Computed("place", "Plass", 7, NUMBER),
)
LADDER = (
    Computed("height", "Trinn", 7, replace(styles.CENTRED, bold=True)),
    Computed("standing_here", "Agenter", 16, replace(WORDS, size=13, bold=True)),
    Computed("new_title", "Grad", 27, WORDS),
    Computed("perks", "Merknad", 20, replace(WORDS, size=10)),
)
WIDTHS = (*(column.width for column in COLUMNS), 2, *(column.width for column in LADDER))
LADDER_COLUMN = len(COLUMNS) + 2
BOTTOM = HIGHEST_TOP + 2
HELP_ROW = WINNER_ROW + 6
HELP = (
    ("Løst en sak", "Skriv hele navnet og poengene i Logg. Handling kan stå tom."),
    ("På toppen", "Når noen når toppen, skriver du Hånd i Logg for hver agent."),
    ("Hånd", "Legg sammen poengene på sakene som er igjen. Skriv summen under Poeng."),
    ("", "Skriv antallet under Uløste saker. En tom hånd trenger ingen tall."),
    ("Trekk", "Til slutt går du ned ett trinn for hvert andre poeng du har igjen på hånden."),
    ("Ble det feil?", "Sett x i Angret, eller rett det du skrev."),
    ("Nytt spill", "Tøm de blå rutene i Logg."),
)


def draw(book: Book, model: Fbi) -> None:
    motor.install(book, model)
    _tell_figures(book, model)
    canvas = Canvas(book, CAREER, WIDTHS, BOTTOM)
    canvas.height(1, 24)
    drawing.score(canvas, COLUMNS, banner_size=16)
    _draw_ladder(canvas, model.ladder.top)
    _draw_guide(canvas)
    canvas.computed(f"A2:L{BOTTOM}", "Skriv i Logg eller Oppsett.")
    paper.page(canvas, f"A1:L{max(model.ladder.top + 2, HELP_ROW + len(HELP) - 1)}", landscape=True, wider=0)
    drawing.log(book, LOG, model.contents)
    setup = drawing.setup(book, SETUP, model.contents)
    setup.select(f"A{SETUP.rows['player.1']}")
    paper.page(setup, f"A2:F{SETUP.bottom}", wider=0)
    book.open_on(CAREER if model.player_slots else setupsheet.SHEET, may_stay=bool(model.player_slots))


def _tell_figures(book: Book, model: Fbi) -> None:
    """What Python finds for each column of Motor that a sheet shows, but for the advice."""
    ladder = model.ladder
    book.know(1, lead=motor.WINNER if ladder.final else motor.LEADER, winners=", ".join(ladder.winners))
    for name, agent in model.players.items():
        slot = model.player_slots[name]
        book.know(slot, player_name=name, step=agent.step, agent_title=agent.rank.name, unsolved=agent.unsolved)
        book.know(slot, penalty=agent.penalty, score=agent.points, place=agent.place)
    for step in range(ladder.top + 1):
        here = ", ".join(name for name, at in ladder.steps.items() if at == step)
        book.know(step + 1, height=step, standing_here=here)
        if (rank := ladder.rank(step)).step == step:
            book.know(step + 1, new_title=rank.name, perks=rank.note)
    for line in model.lines:
        book.know(line.at + 1, shown_nr=line.nr, before=line.result.before, after=line.result.after)


def _draw_guide(canvas: Canvas) -> None:
    """Below the score: what to do next, any other winner, what is wrong, and how to use the workbook."""
    span = len(COLUMNS)
    for row, source in enumerate(("guide", "other_reading", "warning"), WINNER_ROW + 1):
        canvas.show(row, 1, source, Style(size=10, fill=styles.PANEL if source == "guide" else None, wrap=True), span)
        canvas.height(row, 26)
    canvas.highlight(f"A{row}:G{row}", f'$A${row}<>""', styles.LONG_ALARM)

    canvas.put(HELP_ROW - 1, 1, "Slik bruker du regnearket", styles.LEFT_HEADER, span)
    for row, (term, words) in enumerate(HELP, HELP_ROW):
        canvas.put(row, 1, term or None, Style(size=10, bold=True))
        canvas.put(row, 2, words, replace(WORDS, size=10), span - 1)


def _draw_ladder(canvas: Canvas, top: int) -> None:
    """The top step is the top row."""
    for at, column in enumerate(LADDER, LADDER_COLUMN):
        canvas.put(1, at, column.header, styles.LEFT_HEADER)
        for down in range(HIGHEST_TOP + 1):
            formula = f'IF({{top}}<{down},"",INDEX({{{column.source}.all}},{{top}}-{down}+1))'
            canvas.formula(down + 2, at, formula, canvas.book.known[column.source].get(top - down + 1), column.style)
            canvas.height(down + 2, 18.5)
    cells = f"I2:L{BOTTOM}"
    canvas.highlight(cells, '$J2<>""', Highlight(styles.GOLD, box=styles.LINE))
    canvas.highlight(cells, '$K2<>""', Highlight(styles.PANEL, box=styles.LINE))
    canvas.highlight(cells, '$I2<>""', Highlight(box=styles.LINE))
