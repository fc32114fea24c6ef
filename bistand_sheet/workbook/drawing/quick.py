"""The sheet `Hurtigindeks`: payouts, prices and limits, and how to use the workbook."""

from dataclasses import replace
from typing import NamedTuple

from bistand_sheet.house_rules import SOURCES
from bistand_sheet.rules import prices
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.setup import CATEGORIES, SETTINGS, HouseRules
from bistand_sheet.spreadsheet import styles
from bistand_sheet.spreadsheet.canvas import Book, Canvas
from bistand_sheet.spreadsheet.styles import Style
from bistand_sheet.workbook.layout import QUICK


class Rule(NamedTuple):
    """A number that follows a house rule."""

    key: str


def _rule(key: str) -> tuple[str, Rule]:
    guess = f" ({SOURCES['guess']})" if SETTINGS[key].source == "guess" else ""
    return SETTINGS[key].norwegian + guess, Rule(key)


NUMBERS: dict[tuple[str, str], list[tuple[str, int | Rule]]] = {
    ("Behov før kortet spilles", "Sertifikater"): [(b.label, b.certificates) for b in prices.BANDS[:0:-1]],
    (f"Bistandskort (høyst {prices.HAND_LIMIT} på hånden, {prices.SAME_KIND_LIMIT} like)", "Dollar"): [
        (title, prices.CARD_PRICES[key]) for key, title in CATEGORIES.items()
    ],
    ("Reise", "Dollar"): [
        ("Bil, 1–3 felter", 0),
        ("Tog, per kast", prices.TRAIN),
        ("Båt, per tur", prices.BOAT),
        ("Båt, høyst tre felter", prices.SHORT_BOAT),
        ("Rutefly", prices.FLIGHT),
        ("Privatfly", prices.PRIVATE_PLANE),
        ("Eskorte, per kast", prices.ESCORT),
        ("Løsepenger", prices.RANSOM),
        ("Innsamling gir, per tur", prices.FUNDRAISING),
    ],
    ("Penger, lån og poeng", ""): [
        _rule(key) for key in ("start_cash", "loan_ceiling", "loan_step", "surcharge_percent", "focus_bonus")
    ],
}
TEXTS: dict[tuple[str, str], list[tuple[str, str]]] = {
    ("Slik bruker du arket", ""): [
        ("Oppsett", "Skriv et lykketall og spillerne. Blå ruter er til å skrive i."),
        ("Logg", "Én rad per kort: spiller, land og kategori. Begynnelsen er nok: tri, som, e."),
        ("Behovsindeks", "Følger loggen av seg selv, og sier hva dere skal gjøre nå."),
        ("Som i regelheftet", "Skriv tallene rett i indeksen. I Logg trengs da bare lån, slutten og Opptelling."),
        ("Nytt spill", "Begynn med en ny kopi av den tomme fila. Du kan også tømme de blå rutene"),
        ("", "i Logg og startverdiene i Oppsett, og skrive et nytt lykketall."),
    ],
    ("Når noe blir feil", ""): [
        ("Angre", "Sett x i Angret, eller rett raden."),
        ("Rød rad", "Raden teller ikke. Kontroll sier hva du kan gjøre."),
        ("Rekkefølge", "Radene gjelder ovenfra. Sortering endrer spillet."),
        ("Tall med *", "Skrevet over i indeksen, men loggen gjelder. Bruk heller Sett."),
    ],
    ("Handling i Logg", "Fyll ut"): [
        (Action.PLAY, "Land og kategori. Handling kan stå tom."),
        (Action.SET, "Land, kategori og nytt behov i Verdi."),
        (Action.ADJUST, "Land, kategori og endring i Verdi, som 2 eller -2."),
        (Action.AWARD, "Spiller og sertifikater fra banken. Minus gir tilbake."),
        (Action.COUNT, "Spiller og sertifikatene på bordet."),
        (Action.LOAN, "Spiller og beløp."),
        (Action.REPAY, "Spiller og beløp."),
        (Action.ENDPHASE, "Ingenting. Brukes når kortbunken er tom, eller når arket ber om det."),
        (Action.HOME, "Spiller som er framme i et I-land i sluttfasen."),
        (Action.OUT, "Spiller som er konkurs eller strandet."),
        (Action.FINISH, "Ingenting. Spillet slutter slik det står."),
    ],
}
WIDTHS = (42, 13, 3, 23, 72)
BOTTOM = 1 + sum(len(rows) + 2 for rows in NUMBERS.values())
CELL = Style(box=styles.LINE)
AMOUNT = replace(CELL, bold=True, align="right", number="#,##0")


def draw(book: Book, rules: HouseRules) -> None:
    canvas = Canvas(book, QUICK, WIDTHS, BOTTOM)
    canvas.put(1, 1, QUICK, styles.TITLE)
    canvas.height(1, 32)
    for column, sections, left, right in ((1, NUMBERS, CELL, AMOUNT), (4, TEXTS, replace(CELL, bold=True), CELL)):
        row = 2
        for (title, unit), lines in sections.items():
            canvas.put(row, column, title, styles.LEFT_HEADER)
            canvas.put(row, column + 1, unit or None, replace(styles.HEADER, align=right.align))
            for label, value in lines:
                row += 1
                canvas.put(row, column, str(label), left)
                if isinstance(value, Rule):
                    canvas.formula(row, column + 1, f"{{{value.key}}}", getattr(rules, value.key), right)
                else:
                    canvas.put(row, column + 1, value, right)
            row += 2
    canvas.page(f"A1:E{BOTTOM}", landscape=True)
