// From the box to the first roll.
#import "pieces.typ": *

#head[Oppsett][Slik gjør dere klart til Bistandsspillet]
#show regex("[IU]-land"): box

#let kinds = data.categories.len()
#let unrolled = data.countries.map(country => country.start).flatten().filter(rating => rating == none).len()
#let steps = (
  [*Bli enige om hvem som skal være bank.* Banken passer på pengene og på behovsindeksen, som viser hvor mye hjelp
    hvert land trenger.],
  [*Legg fram* brettet, actionkortene og satsingskortene. Sett tanksene og kontainerne ved siden av.],
  [*Sett navn på sirklene.* De røde er U-land (fattige land), og de beige er I-land (rike land). Finn dem på _Kart_, og
    legg en navnelapp ved hver.],
  [*Gi banken* #rule("certificates", "Noradsertifikater") og #rule("cards_per_category", "bistandskort") i hver
    kategori. Sertifikatene er poengene i spillet. Norad er de som deler ut Norges penger til bistand.],
  if unrolled == 0 [*Se på behovsindeksen.* Tallene er klare. Jo høyere tall, jo mer hjelp trenger landet.] else [
    *Trill to terninger* for hver tomme rute i behovsindeksen, og skriv inn summen. Det blir #unrolled kast i alt.
  ],
  [*Gi alle penger å starte med,* og velg hver deres brikke.],
  if data.players.any(player => player.starts) [*Se hvem som begynner.* Det står en stjerne ved navnet nedenfor.] else [
    *Trill om hvem som begynner,* og tegn en stjerne ved navnet nedenfor.
  ],
  [*Velg hvert deres satsingsområde.* Det er et U-land som du vil hjelpe ekstra. Ta kortet for landet.
    Den som begynner, velger først. Så går turen mot venstre.],
  [*Sett brikken din i en startby:* #data.cities.join(", ", last: " eller "). De er beige.],
  [*Nå kan dere begynne!* Husk å kjøpe bistandskort før du reiser.],
)
#let needed = (
  (1, "spillbrett"),
  (data.seats, "spillebrikker"),
  (data.seats, "tankser"),
  (3, "kontainere"),
  (kinds * rules.cards_per_category, "bistandskort"),
  (rules.certificates, "Noradsertifikater"),
  (42, "actionkort"),
  (2, "terninger"),
  (1, "regelhefte"),
)

#grid(
  columns: (1fr, 58mm), column-gutter: 5mm,
  panel("Gjør klart", height: 142mm, grid(
    columns: (auto, auto, 1fr), column-gutter: 2.5mm, inset: (y: 2.2mm), align: horizon,
    stroke: (_, y) => if y > 0 { (top: (paint: hairline.paint, thickness: 0.5pt, dash: "dotted")) },
    ..steps.enumerate(start: 1).map(((number, step)) => (checkbox, text(17pt, rust)[*#number*], step)).flatten(),
  )),
  stack(
    spacing: 5mm,
    panel("Dette trenger dere", height: 88mm)[
      #grid(
        columns: (auto, auto, 1fr), column-gutter: 2mm, rows: 6.8mm, align: (horizon, horizon + right, horizon),
        ..needed.map(((number, what)) => (checkbox, strong(amount(number)), what)).flatten(),
      )
      #hint[Det er ingen penger i esken. Bruk sjetonger, eller skriv ut sedler eller kassabøker.]
    ],
    panel("Startkapital", height: 49mm, align(center, stack(
      spacing: 3mm,
      icon("coins", size: 11mm, fill: amber, weight: 1),
      text(22pt, navy, strong(amount(rules.start_cash))),
      [dollar til hver#mark("start_cash")],
    ))),
  ),
)

== Rundt bordet
#sheet(
  (9mm, 1fr, 1fr, 34mm), ("", "Spiller", "Satsingsområde", "Startby"),
  height: 10.5mm, align: (center, left, left, left),
  seats.map(player => if player == none { (none,) * 4 } else {
    let star = if player.starts { icon("star", size: 4.5mm, fill: amber) }
    (star, strong(fitted(player.name)), fitted(player.focus), fitted(player.city))
  }),
)
#hint[
  Skriv navnene i den rekkefølgen dere sitter. To kan ha samme startby, men ikke samme satsingsområde.#ours \
  #data.whose_countries
]
