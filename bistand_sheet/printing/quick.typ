// The rules on one page.
#import "pieces.typ": *

#head[Hurtigindeks][Her er prisene og reglene på én side. Alle prisene er i dollar.]
#set block(spacing: 3.5mm)
#set par(spacing: 0.95em)
#show regex("[IU]-land"): box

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
    icon(category.key, size: 9mm, weight: 1.2),
    stack(spacing: 1.8mm, strong(category.title), hint(meanings.at(category.key)), price(category.price)),
  )))
  Du kjøper kort i et I-land (rikt land, beige sirkel) og spiller dem i et U-land (fattig land, rød sirkel), ett hver gang det er
  din tur. Navnene på sirklene står på _Kart_.
  Du kan ha *#prices.hand_limit kort* på hånden, men bare *#prices.same_kind_limit like*. Kortet senker behovet med 1.
  Se hva behovet var *før* du spilte kortet. Så mange sertifikater får du:
  #payouts(12pt)
]

#panel("Du kan reise på fem måter", tiles(
  travel("car", "Bil", 0)[Kjør på svarte felter. Triller du 1–2, går du ett felt. 3–4 gir to, og 5–6 gir tre.],
  travel("train", "Tog", prices.train)[Kjør på svarte felter. Betal før hvert kast, og gå det terningen viser.],
  travel("boat", "Båt", prices.boat)[
    Seil på blå felter. Prisen er for hele reisen. Opptil tre felter koster *#amount(prices.short_boat)*.
  ],
  travel("flight", "Rutefly", prices.flight)[Følg en rød linje. Du er framme med én gang.],
  travel("jet", "Privatfly", prices.private_plane)[Fly til den byen du vil. Du er framme med én gang.],
))

#pair(
  "Farer på veien",
  [
    #field(orange) *Gissel* (oransje felt) og #field(yellow) *pirater* (gult felt): Du sitter fast til du får en
    sekser eller betaler *#amount(prices.ransom)* i løsepenger.

    #icon("tank", size: 4mm) *Eskorte* koster *#amount(prices.escort)* for hvert kast. Du flytter med tanksen og slipper
    all terror, også på actionkortene.

    #field(green) *Grønt felt:* Trekk et actionkort. Skal du frakte noe, tar du en kontainer. Trekker du _Arrestasjon!_
    og har _Ulovlig besittelse_, må du i fengsel i Nederland. Har du ikke det, får du erstatning.
  ],
  "Når pengene tar slutt",
  [
    *Du kan samle inn penger.* Ta båt til Island eller New Zealand. Hver gang du står over der, får du
    *#amount(prices.fundraising)*.

    *Du kan låne* og betale tilbake når du står i et I-land. #loan-rules

    *Du er konkurs* hvis du skylder mer enn det er lov å låne, eller ikke kan betale det du må. Da er du ute av spillet.
  ],
)

#pair(
  "Sluttfasen",
  [
    Banken starter med #rule("certificates", "sertifikater"). Sluttfasen begynner når de er delt ut, når
    bistandskortene er brukt opp, eller når et land har 0 i alle kategoriene.

    Da øker alle lån med #rule("surcharge_percent", "%"). Ingen får låne mer.#ours

    Du kan fortsatt spille kort, men du må hjem til et I-land. Du er ute hvis du ikke kommer deg hjem, eller skylder
    penger når alle de andre er hjemme. #unpaid-loans
  ],
  "Hvem vinner?",
  [
    Når alle er hjemme, vinner den som har flest poeng. Du får *1~poeng* for hvert sertifikat. Penger teller ikke.

    Satsingsområdet er landet du valgte da dere begynte. Du får #rule("focus_bonus", "bonuspoeng") hvis det har lavest
    gjennomsnitt #bonus-among.#mark("bonus_among")

    Er flere land lavest, gir alle bonus. Har dere like mange poeng, deler dere seieren.#ours
  ],
)
