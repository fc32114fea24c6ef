"""The names of the sheets, and the columns that are typed in."""

from dataclasses import replace

from bistand_sheet.limits import MAX_COUNTRIES, MAX_PLAYERS, MAX_RATING
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.setup import CATEGORIES, CITIES, SETTINGS, SHORT_GAME
from bistand_sheet.spreadsheet import logsheet, setupsheet
from bistand_sheet.spreadsheet.logsheet import MARK, NUMBER, RESULT, Computed, Input, LogSheet
from bistand_sheet.spreadsheet.setupsheet import Field, SetupSheet, Step
from bistand_sheet.spreadsheet.typed_cells import Words
from bistand_sheet.text.messages import tr
from bistand_sheet.workbook import norwegian

INDEX, STANDINGS, QUICK = "Behovsindeks", "Stilling", "Hurtigindeks"
SHEETS = (INDEX, logsheet.SHEET, STANDINGS, setupsheet.SHEET, QUICK)
INDEX_HEADERS = ("Land", *CATEGORIES.values(), "Gjennomsnitt")
INDEX_FIELDS = ("name", *CATEGORIES)

ACTION_WORDS = Words(Action, laan=Action.LOAN)
CATEGORY_WORDS = Words(CATEGORIES.values(), **CATEGORIES)
CITY_WORDS = Words(CITIES)

LOG = LogSheet(
    entry=(
        Input("player", "Spiller", 9.7, choices="Spillerliste"),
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
    "Tallene viser hvor mye hjelp landet trenger. Ernæring er mat, og infrastruktur er veier, strøm og vann. "
    "Vil dere trille selv, skriver du summen av to terninger i de blå rutene. Du kan bytte ut landene, for "
    "regelheftet nevner bare Somalia, Brasil, Sudan og India. Klikk på + i margen for å få flere rader.",
    (Field("name", "Land"), *(Field(key, title, numbers=(0, MAX_RATING)) for key, title in CATEGORIES.items())),
    MAX_COUNTRIES,
    tr("{count} countries", count=MAX_COUNTRIES),
    in_log=True,
)
PLAYERS = Step(
    "player",
    "Spillere",
    "Trill om hvem som begynner, og sett x under Begynner. Den spilleren velger først, og så går turen mot venstre. "
    "Satsingsområdet er landet du satser på: du får bonus hvis det har lavest gjennomsnitt i Behovsindeks til slutt. "
    "Velg også en by å starte i. De første bokstavene er nok.",
    (
        Field("name", "Spiller"),
        Field("focus", "Satsingsområde", "Landliste"),
        Field("city", "Startby", "Byliste"),
        Field("starts", "Begynner", MARK),
    ),
    MAX_PLAYERS,
    tr("{count} players", count=MAX_PLAYERS),
    in_log=True,
)
_SHORT = " og ".join(f"{value} ved {SETTINGS[key].title}" for key, value in SHORT_GAME.items())
SETUP = SetupSheet(
    "Skriv et lykketall her, og navnene deres lenger ned. Gå så til arket Logg, og begynn å spille.",
    (COUNTRIES, PLAYERS),
    SETTINGS,
    dice=True,
    tip=f"Vil dere ha et kort spill, skriver du {_SHORT}.",
)
