"""`fbi.xlsx`: drawing it, with the score beside the ladder on the first sheet."""

from dataclasses import replace

from bistand_sheet.fbi import motor
from bistand_sheet.fbi.model import AGENTS, CAREER, FAULTS, LOG, SETUP, Line, Model
from bistand_sheet.fbi.rules import HIGHEST_TOP
from bistand_sheet.spreadsheet import drawing, log_motor, setup_motor, styles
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
LADDER = (("Trinn", 7, "height"), ("Agenter", 18, "standing_here"), ("Grad", 28, "new_title"), ("Merknad", 30, "perks"))
LADDER_COLUMN = len(COLUMNS) + 2
WINNER_ROW = AGENTS.slots + 3
BOTTOM = HIGHEST_TOP + 2


def draw(book: Book, model: Model) -> None:
    contents = model.contents
    motor.install(book, len(contents.rows))
    canvas = Canvas(book, CAREER, [*(c[1] for c in COLUMNS), 2, *(c[1] for c in LADDER)], BOTTOM)
    canvas.headers(1, [header for header, *_ in COLUMNS], left=(1, 3))
    _draw_score(canvas, model)
    _draw_ladder(canvas, model)
    canvas.computed(f"A2:L{BOTTOM}", "Skriv i Logg eller Oppsett.")
    canvas.sheet.freeze_panes = "A2"
    canvas.page(f"A1:L{max(model.ladder.top + 2, WINNER_ROW + 5)}", landscape=True)
    drawing.log(book, LOG, contents, {line.id: _log_results(line, model) for line in model.lines})
    drawing.setup(book, SETUP, contents, model.findings.checks)
    book.open_on(CAREER)


def _draw_score(canvas: Canvas, model: Model) -> None:
    ladder = model.ladder
    results: dict[int, tuple[Value, ...]] = {
        model.slots[name]: (name, a.step, a.rank.name, a.unsolved, a.penalty, a.points, a.place)
        for name, a in ladder.agents().items()
    }
    drawing.players(canvas, [(source, style) for _, _, source, style in COLUMNS], results)
    players = f"A2:G{AGENTS.slots + 1}"
    canvas.highlight(players, "AND($G2=1,$F2>0)", Highlight(styles.GOLD, box=styles.LINE))
    canvas.highlight(players, '$A2<>""', Highlight(box=styles.LINE))

    banner, span = replace(styles.LEFT_HEADER, size=16, shrink=True), len(COLUMNS) - 1
    phase = motor.FINAL if ladder.final else motor.ENDED if ladder.ended else motor.PLAYING
    canvas.formula(
        WINNER_ROW, 1, f'IF({{phase}}="{motor.FINAL}","Vinner","Leder")', "Vinner" if ladder.final else "Leder", banner
    )
    canvas.formula(WINNER_ROW, 2, "{winners}", ", ".join(model.winners), banner, span)
    canvas.formula(WINNER_ROW + 1, 1, "{phase}", phase, Style(size=12, fill=styles.PANEL), span + 1)
    voids = [(line.at, line.nr, _check(line, model)) for line in model.lines if line.result.fault]
    flawed = setup_motor.FLAWED if model.findings.problems else ""
    warning = log_motor.void_warning(voids, len(model.lines)) or flawed
    canvas.formula(WINNER_ROW + 3, 1, "{warning}", warning, WORDS, span + 1)
    canvas.highlight(f"A{WINNER_ROW + 3}:G{WINNER_ROW + 3}", f'$A${WINNER_ROW + 3}<>""', styles.ALARM)


def _draw_ladder(canvas: Canvas, model: Model) -> None:
    """The top step is the top row."""
    ladder = model.ladder
    looks = (replace(styles.CENTRED, bold=True), replace(WORDS, size=13, bold=True), WORDS, replace(WORDS, size=10))
    for column, (header, _, _) in enumerate(LADDER, LADDER_COLUMN):
        canvas.put(1, column, header, styles.LEFT_HEADER)
    for down in range(HIGHEST_TOP + 1):
        step = ladder.top - down
        rank = ladder.rank(step)
        here = ", ".join(name for name, at in ladder.steps.items() if at == step)
        results = (step, here, *((rank.name, rank.note) if rank.step == step else ("", "")))
        canvas.height(down + 2, 19.5)
        for at, (_, _, source) in enumerate(LADDER):
            formula = f'IF({{top}}<{down},"",INDEX({{{source}.all}},{{top}}-{down}+1))'
            canvas.formula(down + 2, LADDER_COLUMN + at, formula, results[at] if step >= 0 else "", looks[at])
    cells = f"I2:L{BOTTOM}"
    canvas.highlight(cells, '$J2<>""', Highlight(styles.GOLD, box=styles.LINE))
    canvas.highlight(cells, '$K2<>""', Highlight(styles.PANEL, box=styles.LINE))
    canvas.highlight(cells, '$I2<>""', Highlight(box=styles.LINE))


def _check(line: Line, model: Model) -> str:
    if line.undone:
        return log_motor.UNDONE
    if fault := line.result.fault:
        return LOG.lacks(line.fields, fault) or FAULTS[fault][1].norwegian
    return motor.THE_END if line.result.after == model.ladder.top else log_motor.OK


def _log_results(line: Line, model: Model) -> dict[str, Value]:
    _, before, after = line.result
    return {"shown_nr": line.nr, "before": before, "after": after, "check": _check(line, model)}
