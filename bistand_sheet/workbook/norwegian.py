"""The Norwegian that the workbook and the printouts share. A place in braces is a column of Motor."""

from bistand_sheet.limits import MAX_RATING
from bistand_sheet.rules.entries import Action, Fault
from bistand_sheet.rules.replay import Cause, Phase, Status

PHASES = {Phase.PLAYING: "Spillet pågår", Phase.ENDPHASE: "Sluttfase", Phase.OVER: "Spillet er slutt"}
PHASE_NEAR, PHASE_DUE = "Snart sluttfase", "Tid for sluttfase"
STATUSES = {Status.AWAY: "Underveis", Status.HOME: "Hjemme", Status.OUT: "Ute"}
UNKNOWN = "?"

# Kontroll, on a row that does not count

FAULTS = {
    Fault.ACTION: "Ukjent handling. Skriv mer, eller velg fra listen.",
    Fault.OVER: "Spillet er alt slutt. Sett x i Angret.",
    Fault.PLAYER: "Hvem? Skriv mer av et navn fra Oppsett.",
    Fault.OUT: "Spilleren er ute av spillet. Sett x i Angret.",
    Fault.COUNTRY: "Hvilket land? Skriv mer, eller før det i Oppsett.",
    Fault.CATEGORY: "Ukjent kategori. Skriv e, h, i eller u.",
    Fault.UNRATED: "Startverdien mangler. Skriv den i Oppsett.",
    Fault.VALUE: "Verdi passer ikke. Skriv et annet helt tall.",
    Fault.TOO_HIGH: f"Behovet kan høyst bli {MAX_RATING}. Skriv et mindre tall.",
    Fault.HOME: "Spilleren er alt hjemme. Sett x i Angret.",
    Fault.NO_NEED: "Behovet er 0. Velg et annet land eller kort.",
    Fault.NO_CARDS: "Alle slike kort er spilt. Velg en annen kategori.",
    Fault.NOT_HELD: "Spilleren har ikke så mange. Gi tilbake færre.",
    Fault.BOX_FULL: "Banken har ikke gitt ut så mange. Gi tilbake færre.",
    Fault.LATE_LOAN: "Ingen nye lån i sluttfasen. Sett x i Angret.",
    Fault.CEILING: "Over Lånetak, som vi har gjettet. Øk det i Oppsett.",
    Fault.STEP: "Under Minstelån, som vi har gjettet. Senk det i Oppsett.",
    Fault.OVERPAID: "Det er mer enn gjelden. Skriv et mindre beløp.",
    Fault.BEGUN: "Sluttfasen har alt begynt. Sett x i Angret.",
    Fault.EARLY_HOME: "For tidlig. Skriv Sluttfase på en rad over.",
    Fault.IN_DEBT: "Gjelden først: skriv Nedbetaling på en rad over.",
}
MISSING: dict[int, tuple[str, str]] = {
    Fault.ACTION: ("action", "Mangler land og kategori, eller en handling."),
    Fault.PLAYER: ("player", "Mangler spiller."),
    Fault.COUNTRY: ("country", "Mangler land."),
    Fault.CATEGORY: ("category", "Mangler kategori: e, h, i eller u."),
    Fault.VALUE: ("value", "Mangler et tall i Verdi."),
}

# Kontroll, on a row that counts: a remark if there is one, or else what the row did. A new phase is always told

FINE = "OK – "
IGNORED_VALUE = "Obs: Verdi brukes ikke her. Slett den. "
TURNS_NEAR = "Obs: snart sluttfase! Betal lån nå."
NOBODY = "Ukjent spiller"
DID = {
    Action.PLAY: "{who} får {paid} for {what} i {where}",
    Action.SET: "{what} i {where} er nå {after}",
    Action.ADJUST: "{what} i {where} er nå {after}",
    Action.AWARD: "{who} har fått {paid}",
    Action.COUNT: "{who} har {value}",
    Action.LOAN: "{who} skylder {owes}",
    Action.REPAY: "{who} skylder {owes}",
    Action.HOME: "{who} er hjemme",
    Action.OUT: "{who} er ute",
}
END_PHASE = "SLUTTFASE! Ingen har gjeld."
END_PHASE_DEBTS = "SLUTTFASE! Ny gjeld: {new_debts}"
THE_END = "SLUTT! Se Stilling."
TOO_LATE = "SLUTT! Den siste er ute, med ubetalt lån."

# The guide: what is wrong, or else what to do next

MOVED = (
    "Land er flyttet i Oppsett, så {odd_cell} i indeksen kan stå ved feil land. Kopier {odd_spare} dit, og bruk Sett."
)
ODD_CELL = "Det som står i {odd_cell} i indeksen, kan ikke brukes. Kopier den tomme ruten {odd_spare} dit."
EMPTIED = "Ruten {emptied_cell} i indeksen er tom. Kopier {spare} dit, så kommer tallet tilbake."
OVERTYPED = (
    "{typed_cell} i indeksen er skrevet over, men loggen gjelder. "
    "Kopier {spare} dit. Vil du endre behovet, bruk Sett i Logg."
)
BOTH_WAYS = (
    "Mange tall er skrevet over, men Logg har også kort. "
    "Sett x i Angret på kortene, eller kopier {spare} over tallene i indeksen."
)
TYPED_START = "{typed_cell} i indeksen har ingen startverdi. Skriv den i Oppsett, og kopier {spare} til {typed_cell}."
UNRATED = "{unrated} mangler startverdier. Skriv et lykketall i Oppsett, eller trill selv og skriv inn tallene."
DUE = "{most_helped} har snitt 0. Skriv Sluttfase under Handling i Logg."
GO_HOME = "Skriv Nedbetaling for gjeld, og Hjemme for hver som når et I-land. Avslutt stopper spillet straks."
COUNT_NOW = "Tell sertifikatene. Skriv Opptelling i Logg, med antallet i Verdi, for {to_count}."
NEAR = {
    Cause.COUNTRY: "{most_helped} har bare {least_need} igjen i behov. Betal lån nå, før påslaget kommer.",
    Cause.CERTIFICATES: "Sertifikatene er snart slutt. Betal lån nå, før påslaget kommer.",
    Cause.CARDS: "Bistandskortene er snart slutt. Betal lån nå, før påslaget kommer.",
}
NO_FOCUS = "{unfocused} mangler satsingsområde. Velg det i Oppsett."
GAME_OVER = "Takk for spillet! Hurtigindeks forteller hvordan dere begynner et nytt."
NO_PLAYERS = "Skriv inn spillerne nederst i Oppsett."
BY_HAND = "Fargen viser hva et kort gir. Skriv lån i Logg, og Sluttfase når kortene eller sertifikatene tar slutt."
ROLLED = "Skriv hvert kort i Logg. Begynnelsen er nok: tri, som, e. Ikke endre lykketallet eller flytt landene nå."
PLAY_ON = "Skriv spiller, land og kategori for hvert kort i Logg. Begynnelsen er nok: tri, som, e."

# Stilling

LEADER, WINNER, UNSURE = "Leder", "Vinner", "Foreløpig"
NOT_COUNTED = "Sertifikatene er ikke talt"
UNASSIGNED = "Sertifikater uten spiller: {unassigned}. Fyll ut Spiller i Logg, eller skriv Opptelling for {to_count}."
UNLOGGED = "Tall er skrevet rett i indeksen, så arket kjenner ikke alle kortene. Skriv Opptelling for {to_count}."
OTHER_READING = "Med det andre valget for husregelen Sammenlign vinner {other_winners}."
