"""The Norwegian that the workbook and the printouts share. A place in braces is a column of Motor."""

from typing import NamedTuple

from bistand_sheet.limits import MAX_RATING
from bistand_sheet.rules.entries import Action, Fault
from bistand_sheet.rules.replay import Cause, Phase, Status

PHASES = {Phase.PLAYING: "Spillet pågår", Phase.ENDPHASE: "Sluttfase", Phase.OVER: "Spillet er slutt"}
PHASE_NEAR, PHASE_DUE = "Snart sluttfase", "Tid for sluttfase"
STATUSES = {Status.AWAY: "Underveis", Status.HOME: "Hjemme", Status.OUT: "Ute"}
UNKNOWN = "?"

# Each kind of entry


class ActionWords(NamedTuple):
    how: str  # what to fill in, for Hurtigindeks
    did: str = ""  # Kontroll on a row that counts. An entry that begins a phase tells that instead


_NEW_RATING, _OWES = "behovet for {what} i {where} er nå {after}", "{who} skylder nå {owes} dollar"
ACTIONS = {
    Action.PLAY: ActionWords(
        "Noen spiller et kort. Skriv spiller, land og kategori. Handling kan stå tom.",
        "{who} får {paid} for {what} i {where}",
    ),
    Action.SET: ActionWords("Et behov får et nytt tall. Skriv land og kategori, og tallet under Verdi.", _NEW_RATING),
    Action.ADJUST: ActionWords(
        "Et behov går opp eller ned. Skriv land og kategori, og for eksempel 2 eller -2 under Verdi.", _NEW_RATING
    ),
    Action.AWARD: ActionWords(
        "Noen får sertifikater av banken. Skriv hvem og hvor mange. Med minus gir de tilbake.",
        "{who} får {paid} av banken",
    ),
    Action.COUNT: ActionWords(
        "Noen teller sertifikatene sine. Skriv hvem, og hvor mange det ble.", "{who} har talt opp, og har {value}"
    ),
    Action.LOAN: ActionWords("Noen låner penger. Skriv hvem, og beløpet under Verdi.", _OWES),
    Action.REPAY: ActionWords("Noen betaler tilbake. Skriv hvem, og beløpet under Verdi.", _OWES),
    Action.ENDPHASE: ActionWords("Skriv dette når kortbunken er tom, eller når regnearket ber om det."),
    Action.HOME: ActionWords("Noen er framme i et I-land i sluttfasen. Skriv hvem.", "{who} er hjemme"),
    Action.OUT: ActionWords("Noen kan ikke betale, eller kommer seg ikke hjem. Skriv hvem.", "{who} er ute av spillet"),
    Action.FINISH: ActionWords("Skriv dette hvis dere må slutte nå. Betal lånene først: se Ubetalt i Oppsett."),
}

# Kontroll, on a row that does not count. The cell has room for about 55 letters

FAULTS = {
    Fault.ACTION: "Hvilken handling mener du? Velg en fra listen.",
    Fault.OVER: "Spillet er allerede slutt. Sett x i Angret.",
    Fault.PLAYER: "Hvem mener du? Skriv navnet slik det står i Oppsett.",
    Fault.OUT: "Denne spilleren er ute av spillet. Sett x i Angret.",
    Fault.COUNTRY: "Hvilket land mener du? Skriv det slik det står i Oppsett.",
    Fault.CATEGORY: "Hvilken kategori mener du? Skriv e, h, i eller u.",
    Fault.UNRATED: "Landet mangler tall. Skriv et Lykketall i Oppsett.",
    Fault.VALUE: "Verdi passer ikke. Skriv et annet tall, med bare sifre.",
    Fault.TOO_HIGH: f"Behovet kan ikke bli over {MAX_RATING}. Skriv et mindre tall.",
    Fault.HOME: "Denne spilleren er allerede hjemme. Sett x i Angret.",
    Fault.NO_NEED: "Behovet er allerede 0. Velg et annet land eller kort.",
    Fault.NO_CARDS: "Alle slike kort er brukt opp. Velg en annen kategori.",
    Fault.NOT_HELD: "Spilleren har ikke så mange. Gi tilbake færre.",
    Fault.BOX_FULL: "Banken har ikke gitt ut så mange. Gi tilbake færre.",
    Fault.LATE_LOAN: "Ingen får låne i sluttfasen. Sett x i Angret.",
    Fault.CEILING: "Lånet blir for stort. Øk Lånetak (vårt forslag) i Oppsett.",
    Fault.STEP: "Lånet er for lite. Senk Minstelån (vårt forslag) i Oppsett.",
    Fault.OVERPAID: "Denne spilleren skylder ingenting. Sett x i Angret.",
    Fault.BEGUN: "Sluttfasen har allerede begynt. Sett x i Angret.",
    Fault.EARLY_HOME: "Sett x i Angret. Skriv Sluttfase først, og så Hjemme.",
    Fault.IN_DEBT: "Sett x i Angret. Skriv Nedbetaling først, og så Hjemme.",
}
MISSING: dict[int, tuple[str, str]] = {
    Fault.ACTION: ("action", "Skriv også land og kategori, eller en handling."),
    Fault.PLAYER: ("player", "Skriv også hvem det gjelder, under Spiller."),
    Fault.COUNTRY: ("country", "Skriv også hvilket land det gjelder."),
    Fault.CATEGORY: ("category", "Skriv også kategorien: e, h, i eller u."),
    Fault.VALUE: ("value", "Skriv også et tall under Verdi."),
}
# In place of FAULTS, where the sheet can tell just what to type
TYPE_COUNTRY = "Mener du {meant_country}? Skriv det under Land."
TYPE_CATEGORY = "Mener du {meant_category}? Skriv det under Kategori."
EVERYDAY_WORDS = {
    "ernaering": ("mat",),
    "helse": ("lege", "medisin"),
    "infrastruktur": ("vei", "veier", "strøm", "vann"),
    "utdanning": ("skole",),
}
TYPE_DEBT = "{who} skylder {owed}. Skriv {owed} for å betale alt."
PAID_IN_TIME = "Betalt i tide? Angre linje {final_nr}, og skriv den på nytt nederst."

# Kontroll, on a row that counts: a remark if there is one, or else what the row did. A new phase is always told

FINE = "OK – "
IGNORED_VALUE = "Obs: Her trengs ikke noe under Verdi. Slett det. "
TURNS_NEAR = "Obs: Snart begynner sluttfasen! Betal tilbake lån nå."
NOBODY = "Ukjent spiller"
END_PHASE = "SLUTTFASE! Nå må alle komme seg hjem."
END_PHASE_DEBTS = "SLUTTFASE! Lånene øker til: {new_debts}"
THE_END = "SLUTT! Arket Stilling viser hvem som vant."
THE_END_IN_DEBT = "SLUTT! {unpaid_loans}"

# The guide: what is wrong, or else what to do next. Its cells have room for about 170 letters

MOVED = (
    "Landene er flyttet i Oppsett, så tallet i {odd_cell} i Behovsindeks kan stå ved feil land. "
    "Kopier ruten {odd_spare} dit, og skriv Sett i Logg."
)
ODD_CELL = "Noen har endret {odd_cell} i Behovsindeks, så den ikke kan brukes. Kopier den tomme ruten {odd_spare} dit."
OVERTYPED = (
    "Noen har skrevet over {typed_cell} i Behovsindeks, men det er Logg som gjelder. "
    "Kopier ruten {spare} dit. Vil du endre behovet, skriver du Sett i Logg."
)
BOTH_WAYS = (
    "Dere har både skrevet tall i Behovsindeks og kort i Logg. "
    "Sett x i Angret på kortene, eller kopier ruten {spare} over tallene dere skrev."
)
UNRATED = "{unrated} mangler tall. Skriv et Lykketall i Oppsett, eller trill terninger og skriv tallene der."
DUE = "{most_helped} trenger ikke mer hjelp. Skriv Sluttfase under Handling i Logg."
GO_HOME = (
    "Alle må til et rikt land (I-land). Skriv Nedbetaling når noen betaler lånet, og Hjemme når de er framme. "
    "Må dere slutte nå, betal lånene og skriv Avslutt."
)
COUNT_NOW = "Nå må {to_count} telle sertifikatene sine. Skriv Opptelling i Logg, og antallet under Verdi."
_REPAY_NOW = "Betal tilbake lån nå, før de øker i sluttfasen."
NEAR = {
    Cause.COUNTRY: "{most_helped} har bare {least_need} igjen i behov. " + _REPAY_NOW,
    Cause.CERTIFICATES: "Banken er snart tom for sertifikater. " + _REPAY_NOW,
    Cause.CARDS: "Det er snart tomt for bistandskort. " + _REPAY_NOW,
}
NO_FOCUS = "{unfocused} har ikke valgt et land å satse på. Skriv det under Satsingsområde i Oppsett."
GAME_OVER = "Takk for spillet! Vil dere spille igjen? Se Nytt spill i arket Hurtigindeks."
NO_PLAYERS = "Hvem skal spille? Skriv navnene under Spillere i arket Oppsett."
BY_HAND = (
    "Fargen viser hvor mange sertifikater et kort gir. "
    "Skriv lån i Logg, og skriv Sluttfase der når det er tomt for kort eller sertifikater."
)
PLAY_ON = "Skriv spiller, land og kategori i Logg for hvert kort. De første bokstavene er nok."
ROLLED = PLAY_ON + " Ikke endre Lykketall eller landenes navn nå."

# Stilling

LEADER, WINNER, UNSURE = "Leder", "Vinner", "Foreløpig"
NOT_COUNTED = "Dere må telle sertifikatene først"
UNASSIGNED = (
    "Vi vet ikke hvem som fikk {unassigned} av sertifikatene. "
    "Skriv navnet under Spiller i Logg, eller skriv Opptelling for {to_count}."
)
UNLOGGED = (
    "Dere har skrevet tall rett i Behovsindeks, så vi kjenner ikke alle kortene. Skriv Opptelling for {to_count}."
)
DEBTORS_OUT = "Ute fordi lånet ikke ble betalt: {last_debts}."
DEBTS_STAND = "Lån som ikke ble betalt: {last_debts}."
OTHER_READING = (
    "Regelen om bonus kan forstås på to måter. "
    "Bytter dere husregelen Sammenlign i Oppsett, er det {other_winners} som vinner."
)
