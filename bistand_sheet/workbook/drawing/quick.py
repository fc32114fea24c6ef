"""The sheet `Hurtigindeks`: payouts, prices and limits, and how to use the workbook."""

from dataclasses import replace

from bistand_sheet.rules import prices
from bistand_sheet.rules.setup import CATEGORIES, SETTINGS
from bistand_sheet.spreadsheet import paper, styles
from bistand_sheet.spreadsheet.canvas import Book, Canvas
from bistand_sheet.spreadsheet.setupsheet import GUESS
from bistand_sheet.spreadsheet.styles import Style
from bistand_sheet.text.messages import NORWEGIAN
from bistand_sheet.workbook import norwegian
from bistand_sheet.workbook.layout import QUICK

Tables = dict[tuple[str, str], list[tuple[str, str | int]]]
"""The rows of each table, by its two headers. The key of a house rule stands for its number."""

RULES = ("start_cash", "loan_ceiling", "loan_step", "surcharge_percent", "certificates", "focus_bonus")
MARKS = {"guess": f" {GUESS}"}
EXPLAINED = {"ernaering": " (mat)", "infrastruktur": " (veier, strøm og vann)"}
# Both sides must end by `BOTTOM`, as the cells below it are the user's.
NUMBERS: Tables = {
    ("Når behovet er så stort, får du", "Sertifikater"): [
        (band.label, band.certificates) for band in reversed(prices.BANDS) if band.certificates
    ],
    (f"Bistandskort (høyst {prices.HAND_LIMIT} på hånden, {prices.SAME_KIND_LIMIT} like)", "Dollar"): [
        (title + EXPLAINED.get(key, ""), prices.CARD_PRICES[key]) for key, title in CATEGORIES.items()
    ],
    ("Så mye koster det å reise", "Dollar"): list(prices.FARES.values()),
    (f"Penger og poeng ({GUESS} vårt forslag, se Oppsett)", ""): [
        (SETTINGS[key].norwegian + MARKS.get(SETTINGS[key].source, ""), key) for key in RULES
    ],
}
TEXTS: Tables = {
    ("Slik bruker du regnearket", ""): [
        ("Oppsett", "Skriv et lykketall og navnene deres. Du skriver alltid i de blå rutene."),
        ("Logg", "Skriv spiller, land og kategori for hvert kort. De første bokstavene er nok."),
        ("Behovsindeks", "Her ser alle hva landene trenger, og hva dere skal gjøre nå."),
        ("Som i regelheftet", "Du kan heller skrive tallene rett i Behovsindeks. Lån og Opptelling skriver du i Logg."),
        ("Nytt spill", "Ta en ny kopi av det tomme regnearket, eller tøm Logg og landenes tall i Oppsett."),
    ],
    ("Når noe blir feil", ""): [
        ("Angre en linje", "Sett x i Angret, eller rett linjen. En rød linje teller ikke, og Kontroll sier hvorfor."),
        ("Glemt en linje", "Angre linjene som kom for tidlig, og skriv dem igjen nederst. Ikke sorter Logg."),
        ("Tall med !", "Noen har skrevet over tallet i Behovsindeks, men Logg gjelder. Skriv heller Sett i Logg."),
    ],
    ("Handling i Logg", "Når bruker du den?"): [(action, words.how) for action, words in norwegian.ACTIONS.items()],
    ("Vanskelige ord", ""): [
        ("I-land", "Et rikt land. Der kjøper du kort, låner penger og betaler tilbake."),
        ("U-land", "Et fattig land. Der spiller du kortene, og hjelpen du gir, kalles bistand."),
        ("Norad", "Norad passer på bistanden fra Norge. Hvert sertifikat fra Norad er ett poeng."),
        ("Satsingsområde", "Landet du satser på. Du får bonus hvis det har lavest gjennomsnitt til slutt."),
    ],
}
WIDTHS = (44, 13, 2, 25, 77)
BOTTOM = 31
CELL = Style(box=styles.LINE)
TERM, MEANING = replace(CELL, bold=True), replace(CELL, shrink=True)
AMOUNT = replace(CELL, bold=True, align="right", number="#,##0")


def draw(book: Book) -> None:
    canvas = Canvas(book, QUICK, WIDTHS, BOTTOM)
    canvas.put(1, 1, QUICK, styles.TITLE)
    canvas.height(1, 32)
    _draw_tables(canvas, 1, NUMBERS, CELL, AMOUNT)
    _draw_tables(canvas, 4, TEXTS, TERM, MEANING)
    paper.page(canvas, f"A2:E{BOTTOM}", landscape=True, wider=0)


def _draw_tables(canvas: Canvas, column: int, tables: Tables, left: Style, right: Style) -> None:
    row = 2
    for (title, unit), lines in tables.items():
        canvas.put(row, column, title, styles.LEFT_HEADER)
        canvas.put(row, column + 1, unit or None, replace(styles.HEADER, align=right.align))
        for label, value in lines:
            row += 1
            canvas.put(row, column, NORWEGIAN(label), left)
            if value in RULES:
                canvas.show(row, column + 1, str(value), right)
            else:
                canvas.put(row, column + 1, value, right)
        row += 2
