// The rules on one page.
#import "pieces.typ": *

#head[Hurtigindeks][Priser og regler på én side. Alle beløp er i dollar.]
#set block(spacing: 3.5mm)
#set par(spacing: 1.1em, leading: 0.55em)
#show "I-land": box

#let price(number) = text(14pt, navy, strong(if number == 0 [Gratis] else { amount(number) }))
#let tiles(..tiles) = grid(
  columns: (1fr,) * tiles.pos().len(), align: center, inset: (x: 1.5mm),
  stroke: (x, _) => if x > 0 { (left: hairline) },
  ..tiles,
)
#let travel(picture, title, cost, how) = stack(
  spacing: 2.5mm, icon(picture, size: 9mm, weight: 1.2), strong(title), price(cost), text(9.5pt, how),
)
#let field(colour) = box(baseline: 0.5mm, circle(radius: 1.5mm, fill: colour, stroke: 0.5pt + ink))
// Two panels of one height, each given as a title and a body.
#let pair(..parts) = layout(room => {
  let (panels, width) = (parts.pos().chunks(2), (room.width - 3.5mm) / 2)
  let height = calc.max(..panels.map(each => measure(panel(..each), width: width).height))
  grid(columns: (width, width), column-gutter: 3.5mm, ..panels.map(each => panel(..each, height: height)))
})

#panel("Bistandskort")[
  #tiles(..data.categories.map(category => grid(
    columns: 2, column-gutter: 2.5mm, align: left + horizon,
    icon(category.key, size: 9mm, weight: 1.2), stack(spacing: 2mm, strong(category.title), price(category.price)),
  )))
  Kjøp i et I-land, og spill ett kort per tur i et U-land. Hånden rommer *#prices.hand_limit kort*, høyst
  *#prices.same_kind_limit like*. Kortet senker behovet med 1, og behovet *før* kortet avgjør hva du får:
  #payouts(12pt)
]

#panel("Fem måter å reise på", tiles(
  travel("car", "Bil", 0)[Svarte felter. Kast 1–2 gir ett steg, 3–4 to og 5–6 tre.],
  travel("train", "Tog", prices.train)[Svarte felter. Betal før hvert kast, og flytt det terningen viser.],
  travel("boat", "Båt", prices.boat)[Blå felter. Pris per tur; inntil tre felter koster *#amount(prices.short_boat)*.],
  travel("flight", "Rutefly", prices.flight)[Følg en rød linje, og vær framme i samme trekk.],
  travel("jet", "Privatfly", prices.private_plane)[Velg fritt blant byene, og vær framme i samme trekk.],
))

#pair(
  "Farer på veien",
  [
    #field(orange) *Gissel* (oransje felt) og #field(yellow) *pirater* (gult felt): Du sitter fast til du får en
    sekser eller betaler *#amount(prices.ransom)* i løsepenger.

    #icon("tank", size: 4mm) *Eskorte* koster *#amount(prices.escort)* per kast. Flytt med tanksen, så slipper du all
    terror, også den på actionkortene.

    #field(green) *Actionkort* (grønt felt): Trekk ett. Et transportoppdrag gir deg en kontainer. _Arrestasjon!_ sender
    deg i fengsel i Nederland hvis du har _Ulovlig besittelse_. Ellers får du oppreisning.
  ],
  "Når pengene tar slutt",
  [
    *Innsamling:* Ta båt til Island eller New Zealand. Hver tur du står over der, gir *#amount(prices.fundraising)*.

    *Lån* tas opp og betales tilbake i et I-land.

    Samlet gjeld: høyst #rule("loan_ceiling", "dollar")

    Nytt lån oppå gjeld: minst #rule("loan_step", "dollar")

    *Konkurs:* Du er ute av spillet hvis du går over lånetaket eller ikke kan betale et krav.
  ],
)

#pair(
  "Sluttfasen",
  [
    Den begynner når sertifikatene eller bistandskortene er brukt opp, eller når et land får 0 i snitt.

    Ubetalte lån øker da med #rule("surcharge_percent", "%"). \
    Ingen får låne mer. #tag(data.sources.ruling)

    Dere kan fortsatt spille kort, men alle må hjem til et I-land. Så er spillet slutt. Du er ute hvis du strander
    i et U-land, eller har gjeld når alle de andre er hjemme.
  ],
  "Hvem vinner?",
  [
    Den som har flest poeng. Hvert sertifikat er verdt *1~poeng*, og penger teller ikke.

    Du får #rule("focus_bonus", "bonuspoeng") hvis satsingsområdet ditt har lavest snitt #bonus-among.
    #mark("bonus_among")

    Er flere land lavest, gir hvert av dem bonus. Like mange poeng gir delt seier. #tag(data.sources.ruling)
  ],
)

#text(9pt, grey)[
  #tag(data.sources.guess) Tallet mangler i reglene vi har. #h(1fr)
  #tag(data.sources.ruling) Reglene er uklare. #h(1fr)
  #tag("husregel") Dere har endret det selv.
]
