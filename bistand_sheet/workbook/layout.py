"""The names of the sheets, and the columns that are typed in."""

from dataclasses import replace

from bistand_sheet.limits import MAX_COUNTRIES, MAX_PLAYERS, MAX_RATING
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.setup import CATEGORIES, SETTINGS
from bistand_sheet.sheets import logsheet, setupsheet
from bistand_sheet.sheets.logsheet import MARK, Computed, Input, LogSheet
from bistand_sheet.sheets.setupsheet import Field, SetupSheet, Step
from bistand_sheet.xlsx import styles

INDEX, STANDINGS, QUICK = "Behovsindeks", "Stilling", "Hurtigindeks"
SHEETS = (INDEX, logsheet.SHEET, STANDINGS, setupsheet.SHEET, QUICK)
INDEX_HEADERS = ("Land", *CATEGORIES.values(), "Gjennomsnitt")
INDEX_FIELDS = ("name", *CATEGORIES)

# The spellings that a typed row may use, in lower case.
ACTION_WORDS = {action.lower(): action for action in Action} | {"laan": Action.LOAN}
CATEGORY_WORDS = {word: key for key, title in CATEGORIES.items() for word in (key, title.lower())}

LOG = LogSheet(
    entry=(
        Input("player", "Spiller", 13, choices="Spillerliste"),
        Input("action", "Handling", 13, choices="Handlingsliste"),
        Input("country", "Land", 15, choices="Landliste"),
        Input("category", "Kategori", 14, choices="Kategoriliste"),
        Input("value", "Verdi", 8, styles.TYPED_NUMBER),
    ),
    results=(
        Computed("shown_before", "Før", 6),
        Computed("after", "Etter", 6.5),
        Computed("shown_paid", "Sertifikater", 12.5, replace(styles.CENTRED, size=12, bold=True)),
    ),
)

COUNTRIES = Step(
    "country",
    "Land",
    "Trill to terninger for hver rute. Reglene nevner bare Somalia, Brasil, Sudan og India: resten av "
    "standardlisten er vårt forslag. Skriv gjerne over. Flere rader ligger bak + i margen.",
    (Field("name", "Land"), *(Field(key, title, numbers=(0, MAX_RATING)) for key, title in CATEGORIES.items())),
    MAX_COUNTRIES,
    "countries",
)
PLAYERS = Step(
    "player",
    "Spillere",
    "Trill om hvem som begynner, og sett et kryss. Fra den spilleren og mot venstre velger alle hvert sitt "
    "satsingsområde, og så en startby.",
    (
        Field("name", "Spiller"),
        Field("focus", "Satsingsområde", "Landliste"),
        Field("city", "Startby", "Byliste"),
        Field("starts", "Begynner", MARK),
    ),
    MAX_PLAYERS,
    "players",
)
SETUP = SetupSheet(
    "Fyll ut de blå cellene i tre steg: land, spillere og husregler. Gå så til Logg og spill.",
    (COUNTRIES, PLAYERS),
    SETTINGS,
)
