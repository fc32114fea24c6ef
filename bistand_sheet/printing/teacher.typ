// Two pages for a lesson of 90 minutes: the preparations, the plan and the rules, and then the talk.
#import "pieces.typ": *
#show regex("[IU]-land"): box

#head[Til læreren][Bistandsspillet på 90 minutter: Gikk hjelpen dit behovet var størst?]

#if data.too_long_for_a_lesson {
  block(width: 100%, fill: gold, inset: 2.5mm, radius: 2mm)[
    *Tallene her er fra et langt spill.* Planen passer til _Kort spill_. Start et slikt, og skriv ut arkene på nytt.
  ]
}

#let preparations = (
  [Del klassen i grupper på fire til seks. Hvert bord trenger én eske og én datamaskin.],
  [Velg et lykketall. Bord med samme lykketall får samme verden å hjelpe.],
  [Brettet har ingen navn: Røde sirkler er U-land, og beige er I-land. Se etter navn på satsingskortene i esken, og trykk
    på kartet i programmet der brettet har røde sirkler. Elevene legger navnelappene på brettet.],
  [Start selv et _Kort spill_ med lykketallet, uten spillere. Del regnearket med klassen. Skriv ut _Oppsett_, _Kart_, _Hurtigindeks_ og _Satsingskort_ til
    hvert bord, og en _Kassabok_ til hver elev. Da trenger dere ingen sedler.],
  [Tell opp #rule("certificates", "sertifikater") til hvert bord, og legg bort resten.],
)
#panel("Før timen", grid(
  columns: (auto, 1fr), column-gutter: 2.5mm, row-gutter: 3mm,
  ..preparations.map(step => (checkbox, step)).flatten(),
))

#let plan = (
  (10, [*Fortell* at elevene er hjelpeorganisasjoner. Les de ti reglene høyt.]),
  (10, [*Gjør klart.* Hvert bord blir enige om hvem som er bank. Banken åpner regnearket ditt, og skriver inn
    navnene. Alle velger satsingsområde og startby.]),
  (40, [*Spill.* Si fra når det er ti minutter igjen, så elevene rekker å betale tilbake lån.]),
  (10, [*Avslutt,* også der spillet ikke er ferdig. Programmet spør hvem som betaler lånet sitt.
    #if rules.debt_at_finish == "out" [De som ikke betaler, er ute.] else [De andre lånene blir stående.]
    Banken lagrer regnearket, og leverer det til deg.]),
  (20, [*Snakk sammen.* Vis regnearkene med _Sammenlign bordene_, eller bruk neste side.]),
)
#let plan-rows = {
  let start = 0
  for (minutes, what) in plan {
    ((strong[#start–#(start + minutes)], what),)
    start += minutes
  }
}
#sheet((18mm, 1fr), ("Minutt", "Plan for timen"), plan-rows, align: (center, left))
#block(above: 2mm, hint[Vi har ikke prøvd planen i en klasse, så se på tidene som et forslag.])

#let card-prices = all-of(data.categories.map(each => [#lower(each.title) #amount(each.price)]))
#let rewards = all-of(data.bands.slice(1).rev().map(band => [#band.label gir #band.certificates]))
#panel("Reglene på ti linjer", text(10.5pt, enum(
  spacing: 3.6mm,
  [Du starter med #rule("start_cash", "dollar") i et I-land (et rikt land), og skal hjelpe U-land (fattige land).],
  [Hvert U-land har et tall for behov i fire kategorier. Jo høyere tall, jo mer hjelp trenger landet.],
  [Kjøp bistandskort i et I-land: #card-prices.],
  [Du kan ha #prices.hand_limit kort på hånden, men bare #prices.same_kind_limit like.],
  [Trill og reis. Bil er gratis, men treg. Tog, båt og fly koster penger. Farene på veien står i _Hurtigindeks_.],
  [I et U-land kan du spille ett kort hver gang det er din tur. Da synker behovet med 1.],
  [Behovet før kortet sier hvor mange sertifikater du får: #rewards.],
  [I et I-land kan du låne opptil #rule("loan_ceiling", "dollar"). I sluttfasen øker lånet med
    #rule("surcharge_percent", "%").],
  [Sluttfasen begynner når sertifikatene eller kortene tar slutt, eller et land når 0. Da må alle hjem og betale lånene.],
  [Flest poeng vinner: 1 for hvert sertifikat, og #amount(rules.focus_bonus) ekstra hvis landet du satset på, har lavest
    behov #bonus-among.#if rules.bonus_among == "all" { ours }],
)))

#panel("Greit å vite")[
  Behovene i spillet er trillet med terning. De forteller ikke hvordan det er i landene på ordentlig. Noen elever kan ha
  familie der, og spillet har både gisler, pirater og terror. Se gjerne gjennom actionkortene på forhånd.
]

#pagebreak()
#head[Samtalen][Sammenlign bordene, ikke elevene.]

== Tegn dette på tavla
Lykketall: #blank(25mm) #h(1fr) Tallene står på skjermen når spillet er slutt, under _Til tavla i klasserommet_.
#sheet(
  (16mm, ..(1fr,) * 5),
  ("Bord", "Kort spilt", "Traff et stort behov", "Tilfeldig", "Land uten hjelp", "Dollar lånt"),
  range(1, 7).map(number => (strong[#number], none, align(right)[%], align(right)[%], none, none)),
  height: 10mm, align: (center,) * 6,
)
#hint[
  Et stort behov er et tall blant den høyeste fjerdedelen ved start, som regel 9 eller mer. _Tilfeldig_ er omtrent
  så mange som ville ha truffet om kortene ble spilt helt tilfeldig. Små forskjeller kan være flaks.
]

== Seks spørsmål
#v(2mm)
#let questions = (
  ([Gikk hjelpen dit behovet var størst?],
    [Alle bordene startet i samme verden. Hva gjorde bordet som traff best? Hva tenkte de andre på?]),
  ([Hvem fikk ingenting, og hvorfor?],
    [Finn landene på brettet. Var det langt, dyrt eller farlig å reise dit? Var det de samme landene ved alle bordene?]),
  ([Hva gjorde lånene med dere?],
    [Fikk de som lånte, hjulpet flere? Hva skjedde da lånet skulle betales? Hva om det er et fattig land som låner?]),
  ([Kjøpte dere kortene som trengtes mest, eller de billigste?],
    [Utdanning koster mer enn mat. Hva hjelper med én gang, og hva hjelper om ti år?]),
  ([Dere konkurrerte om poeng. Var det bra for landene?],
    [Bonusen går til landet med lavest behov. Hvilke land valgte dere da? Hva ville dere gjort om dere var på lag?]),
  ([Hva er annerledes i virkeligheten?],
    [I spillet bestemmer de rike alt, og hvert kort virker. Hvem burde få være med og bestemme?]),
)
#grid(
  columns: (auto, 1fr), column-gutter: 3mm, row-gutter: 8mm,
  ..questions.enumerate(start: 1).map(((number, (question, follow-up))) => (
    text(17pt, rust)[*#number*], [#text(12pt, strong(question)) \ #follow-up],
  )).flatten(),
)
