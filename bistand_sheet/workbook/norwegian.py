"""The Norwegian that the workbook and the printouts share."""

from bistand_sheet.limits import MAX_RATING
from bistand_sheet.rules.entries import Fault
from bistand_sheet.rules.replay import Phase, Status

PHASES = {Phase.PLAYING: "Spillet pågår", Phase.ENDPHASE: "Sluttfase", Phase.OVER: "Spillet er slutt"}
STATUSES = {Status.AWAY: "Underveis", Status.HOME: "Hjemme", Status.OUT: "Ute"}

FAULTS = {
    Fault.ACTION: "Velg en handling fra listen, eller fyll ut land og kategori.",
    Fault.OVER: "Spillet er slutt. Bare Opptelling, Sett og Juster teller nå.",
    Fault.PLAYER: "Velg en spiller som står i Oppsett.",
    Fault.OUT: "Spilleren er ute av spillet.",
    Fault.COUNTRY: "Velg et land som står i Oppsett.",
    Fault.CATEGORY: "Velg Ernæring, Helse, Infrastruktur eller Utdanning.",
    Fault.UNRATED: "Startverdien mangler. Skriv den i Oppsett.",
    Fault.VALUE: "Verdi må være et helt tall som passer til handlingen.",
    Fault.TOO_HIGH: f"Behovet kan ikke bli høyere enn {MAX_RATING}.",
    Fault.HOME: "Spilleren er allerede hjemme.",
    Fault.NO_NEED: "Behovet er 0, så kortet kan ikke spilles her.",
    Fault.NO_CARDS: "Alle kort av denne typen er spilt.",
    Fault.NOT_HELD: "Spilleren har ikke så mange sertifikater.",
    Fault.BOX_FULL: "Banken har ikke delt ut så mange sertifikater.",
    Fault.LATE_LOAN: "Ingen nye lån i sluttfasen.",
    Fault.CEILING: "Over lånetaket. Taket er vår gjetning: endre det i Oppsett.",
    Fault.STEP: "For lite lån oppå gjeld. Grensen er vår gjetning: se Oppsett.",
    Fault.OVERPAID: "Beløpet er større enn gjelden.",
    Fault.BEGUN: "Sluttfasen har allerede begynt.",
    Fault.EARLY_HOME: "Ingen er hjemme før sluttfasen har begynt.",
    Fault.IN_DEBT: "Lånet og påslaget må betales først. Se Stilling.",
}
NEW_PHASE = {Phase.ENDPHASE: "OK – sluttfasen begynner", Phase.OVER: "OK – spillet er slutt"}
TOO_LATE = "OK – slutt. Den siste er ute med ubetalt lån."
OVERTYPED_PLAY = "Obs: tallet er skrevet over i indeksen, men loggen gjelder. Bruk Sett."

ODD_CELL = "Noe som er skrevet i indeksen, kan ikke brukes. Land skrives i Oppsett."
OVERTYPED = "Tall med * er skrevet over. Utbetalingene følger loggen: før dem der med Sett."
UNRATED = "Noen startverdier mangler. Trill dem, og skriv dem i Oppsett."

LEADER, WINNER = "Leder", "Vinner"
UNASSIGNED = "Sertifikater uten spiller: ", ". Fyll ut Spiller i Logg, eller før en Opptelling for alle."
OTHER_READING = "Med den andre tolkningen av bonusen (bonus_among i Oppsett) vinner "
