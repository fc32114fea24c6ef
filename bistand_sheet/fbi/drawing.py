"""`fbi.xlsx`: drawing it, with the score beside the ladder on the first sheet."""

from dataclasses import replace

from bistand_sheet.fbi import motor
from bistand_sheet.fbi.model import AGENTS, CAREER, LOG, SETUP, Fbi
from bistand_sheet.fbi.rules import HIGHEST_TOP
from bistand_sheet.spreadsheet import drawing, paper, setupsheet, styles
from bistand_sheet.spreadsheet.canvas import Book, Canvas
from bistand_sheet.spreadsheet.styles import Highlight, Style
from bistand_sheet.storage.contents import Value

NUMBER = Style(size=14, align="center")
WORDS = Style(shrink=True)
COLUMNS = (  # header, width, column of Motor, style
    ("Spiller", 14, "player_name", Style(size=14, bold=True, shrink=True)),
    ("Trinn", 7, "step", NUMBER),
    ("Grad", 25, "agent_title", WORDS),
    ("Uløste saker", 13, "unsolved", NUMBER),
    ("Trekk", 7, "penalty", NUMBER),
    ("Poeng", 7.5, "score", replace(NUMBER, size=16, bold=True, color=styles.NAVY)),
    ("Plass", 7, "place", NUMBER),
)
LADDER = (("Trinn", 7, "height"), ("Agenter", 16, "standing_here"), ("Grad", 27, "new_title"), ("Merknad", 20, "perks"))
WIDTHS = (*(width for _, width, _, _ in COLUMNS), 2, *(width for _, width, _ in LADDER))
LADDER_COLUMN = len(COLUMNS) + 2
WINNER_ROW = AGENTS.slots + 3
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
    contents = model.contents
    motor.install(book, model)
    canvas = Canvas(book, CAREER, WIDTHS, BOTTOM)
    canvas.headers(1, [header for header, *_ in COLUMNS], left=(1, 3))
    _draw_score(canvas, model)
    _draw_ladder(canvas, model)
    _draw_guide(canvas)
    canvas.computed(f"A2:L{BOTTOM}", "Skriv i Logg eller Oppsett.")
    canvas.sheet.freeze_panes = "A2"
    paper.page(canvas, f"A1:L{max(model.ladder.top + 2, HELP_ROW + len(HELP) - 1)}", landscape=True, wider=0)
    results = {
        line.id: {"shown_nr": line.nr, "before": line.result.before, "after": line.result.after} for line in model.lines
    }
    drawing.log(book, LOG, contents, results)
    setup = drawing.setup(book, SETUP, contents)
    setup.select(f"A{SETUP.rows['player.1']}")
    paper.page(setup, f"A2:F{SETUP.bottom}", wider=0)
    book.open_on(CAREER if model.player_slots else setupsheet.SHEET, may_stay=bool(model.player_slots))


def _draw_score(canvas: Canvas, model: Fbi) -> None:
    ladder = model.ladder
    results: dict[int, tuple[Value, ...]] = {
        model.player_slots[name]: (
            name,
            agent.step,
            agent.rank.name,
            agent.unsolved,
            agent.penalty,
            agent.points,
            agent.place,
        )
        for name, agent in ladder.agents().items()
    }
    drawing.players(canvas, [(source, style) for _, _, source, style in COLUMNS], results)
    players = f"A2:G{AGENTS.slots + 1}"
    canvas.highlight(players, "AND($G2=1,$F2>0)", Highlight(styles.GOLD, box=styles.LINE))
    canvas.highlight(players, 'OR($A2<>"",$A$2="")', Highlight(box=styles.LINE))  # with no players, it is a form

    banner = replace(styles.LEFT_HEADER, size=16, shrink=True)
    canvas.formula(WINNER_ROW, 1, "{lead}", motor.WINNER if ladder.final else motor.LEADER, banner)
    canvas.formula(WINNER_ROW, 2, "{winners}", ", ".join(ladder.winners), banner, len(COLUMNS) - 1)


def _draw_guide(canvas: Canvas) -> None:
    """Below the score: what to do next, any other winner, what is wrong, and how to use the workbook."""
    span, row = len(COLUMNS), WINNER_ROW + 3
    for at, (formula, fill) in enumerate(
        (("{guide}", styles.PANEL), ("{other_reading}", None), ("{warning}", None)), 1
    ):
        canvas.advice(WINNER_ROW + at, 1, formula, Style(size=10, fill=fill, wrap=True), span)
        canvas.height(WINNER_ROW + at, 26)
    canvas.highlight(f"A{row}:G{row}", f'$A${row}<>""', styles.LONG_ALARM)

    canvas.put(HELP_ROW - 1, 1, "Slik bruker du regnearket", styles.LEFT_HEADER, span)
    for row, (term, words) in enumerate(HELP, HELP_ROW):
        canvas.put(row, 1, term or None, Style(size=10, bold=True))
        canvas.put(row, 2, words, replace(WORDS, size=10), span - 1)


def _draw_ladder(canvas: Canvas, model: Fbi) -> None:
    """The top step is the top row."""
    ladder = model.ladder
    looks = (replace(styles.CENTRED, bold=True), replace(WORDS, size=13, bold=True), WORDS, replace(WORDS, size=10))
    for column, (header, _, _) in enumerate(LADDER, LADDER_COLUMN):
        canvas.put(1, column, header, styles.LEFT_HEADER)
    for down in range(HIGHEST_TOP + 1):
        step = ladder.top - down
        rank = ladder.rank(step)
        here = ", ".join(name for name, at in ladder.steps.items() if at == step)
        results = (step, here, rank.name, rank.note) if rank.step == step else (step, here, "", "")
        canvas.height(down + 2, 18.5)
        for at, (_, _, source) in enumerate(LADDER):
            formula = f'IF({{top}}<{down},"",INDEX({{{source}.all}},{{top}}-{down}+1))'
            canvas.formula(down + 2, LADDER_COLUMN + at, formula, results[at] if step >= 0 else "", looks[at])
    cells = f"I2:L{BOTTOM}"
    canvas.highlight(cells, '$J2<>""', Highlight(styles.GOLD, box=styles.LINE))
    canvas.highlight(cells, '$K2<>""', Highlight(styles.PANEL, box=styles.LINE))
    canvas.highlight(cells, '$I2<>""', Highlight(box=styles.LINE))
