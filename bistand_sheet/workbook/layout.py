"""The names of the sheets, and the columns that are typed in."""

from dataclasses import replace

from bistand_sheet.limits import MAX_COUNTRIES, MAX_PLAYERS, MAX_RATING
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.setup import CATEGORIES, SETTINGS
from bistand_sheet.spreadsheet import logsheet, setupsheet
from bistand_sheet.spreadsheet.logsheet import MARK, NUMBER, RESULT, Computed, Input, LogSheet
from bistand_sheet.spreadsheet.setupsheet import Field, SetupSheet, Step
from bistand_sheet.text.messages import tr
from bistand_sheet.workbook import norwegian

INDEX, STANDINGS, QUICK = "Behovsindeks", "Stilling", "Hurtigindeks"
SHEETS = (INDEX, logsheet.SHEET, STANDINGS, setupsheet.SHEET, QUICK)
INDEX_HEADERS = ("Land", *CATEGORIES.values(), "Gjennomsnitt")
INDEX_FIELDS = ("name", *CATEGORIES)
FEW_OVERTYPED = 3  # the guide mends the cells of this many countries one by one

# In lower case: the words that a typed row may shorten, and with them the other spellings that it may use in full.
ACTION_TITLES = {action.lower(): action for action in Action}
ACTION_WORDS = ACTION_TITLES | {"laan": Action.LOAN}
CATEGORY_TITLES = {title.lower(): key for key, title in CATEGORIES.items()}
CATEGORY_WORDS = CATEGORY_TITLES | {key: key for key in CATEGORIES}

LOG = LogSheet(
    entry=(
        Input("player", "Spiller", 8.5, choices="Spillerliste"),
        Input("action", "Handling", 10, choices="Handlingsliste"),
        Input("country", "Land", 10.5, choices="Landliste"),
        Input("category", "Kategori", 10.5, choices="Kategoriliste"),
        Input("value", "Verdi", 6, NUMBER),
    ),
    results=(
        Computed("shown_before", "Før", 4),
        Computed("after", "Etter", 5),
        Computed("shown_paid", "Sertifikater", 10, replace(RESULT, bold=True)),
    ),
    missing=norwegian.MISSING,
)

COUNTRIES = Step(
    "country",
    "Land",
    "Vil du trille selv? Skriv summen av to terninger i de blå rutene. Reglene nevner bare Somalia, Brasil, "
    "Sudan og India: resten er vårt forslag. Skriv gjerne over. Flere rader ligger bak + i margen.",
    (Field("name", "Land"), *(Field(key, title, numbers=(0, MAX_RATING)) for key, title in CATEGORIES.items())),
    MAX_COUNTRIES,
    tr("{count} countries", count=MAX_COUNTRIES),
)
PLAYERS = Step(
    "player",
    "Spillere",
    "Trill om hvem som begynner, og sett et kryss. Fra den spilleren og mot venstre velger alle hvert sitt "
    "satsingsområde, og så en startby. Begynnelsen er nok: som for Somalia, o for Oslo.",
    (
        Field("name", "Spiller"),
        Field("focus", "Satsingsområde", "Landliste"),
        Field("city", "Startby", "Byliste"),
        Field("starts", "Begynner", MARK),
    ),
    MAX_PLAYERS,
    tr("{count} players", count=MAX_PLAYERS),
)
SETUP = SetupSheet(
    "Skriv et lykketall her, og spillerne lenger ned. Gå så til Logg og spill.",
    (COUNTRIES, PLAYERS),
    SETTINGS,
    dice=True,
)
