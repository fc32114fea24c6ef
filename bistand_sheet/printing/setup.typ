// From the box to the first roll.
#import "pieces.typ": *

#head[Oppsett][Bistandsspillet, fra esken til første terningkast]

#let kinds = data.categories.len()
#let unrolled = data.countries.map(country => country.start).flatten().filter(rating => rating == none).len()
#let steps = (
  [*Velg en bank.* Banken passer pengene og fører behovsindeksen, i regnearket eller på papir.],
  [*Dekk bordet* med brettet, actionkortene og satsingskortene. Sett tankser og kontainere til side.],
  [*Fyll banken* med #rule("certificates", "Noradsertifikater") og #rule("cards_per_category", "bistandskort")
    av hver type.],
  if unrolled == 0 [*Se over behovsindeksen.* Alle startverdiene er allerede på plass.] else [
    *Trill behovene.* Hver tomme rute i behovsindeksen får summen av to terninger: #unrolled kast i alt.
  ],
  [*Del ut startkapitalen,* og la alle velge en brikke.],
  if data.players.any(player => player.starts) [*Se hvem som begynner.* Det står en stjerne ved navnet nedenfor.] else [
    *Avgjør hvem som begynner* med terningene, og sett en stjerne ved navnet nedenfor.
  ],
  [*Velg hvert deres satsingsområde,* og ta kortet for landet. Den som begynner, har førstevalget, og turen går
    mot venstre.],
  [*Sett brikkene i en startby:* #data.cities.join(", ", last: " eller ").],
  [*Trill i vei!* Ta med bistandskort før dere forlater I-landet.],
)
#let contents = (
  (1, "spillbrett"),
  (data.seats, "spillebrikker"),
  (data.seats, "tankser"),
  (3, "kontainere"),
  (kinds * data.standard.cards_per_category, "bistandskort"),
  (data.standard.certificates, "Noradsertifikater"),
  (42, "actionkort"),
  (2, "terninger"),
  (1, "regelhefte"),
)

#grid(
  columns: (1fr, 58mm), column-gutter: 5mm,
  panel("Gjør klart", height: 142mm, grid(
    columns: (auto, auto, 1fr), column-gutter: 2.5mm, rows: 14mm, align: horizon,
    stroke: (_, y) => if y > 0 { (top: (paint: hairline.paint, thickness: 0.5pt, dash: "dotted")) },
    ..steps.enumerate(start: 1).map(((number, step)) => (checkbox, text(17pt, rust)[*#number*], step)).flatten(),
  )),
  stack(
    spacing: 5mm,
    panel("I esken", height: 88mm)[
      #grid(
        columns: (auto, auto, 1fr), column-gutter: 2mm, rows: 6.8mm, align: (horizon, horizon + right, horizon),
        ..contents.map(((number, what)) => (checkbox, [*#number*], what)).flatten(),
      )
      #hint[Penger følger ikke med: bruk sjetonger, eller skriv ut sedler. Ta også fram blyant og saks.]
    ],
    panel("Startkapital", height: 49mm, align(center, stack(
      spacing: 3mm,
      icon("coins", size: 11mm, fill: amber, weight: 1),
      text(22pt, navy, strong(amount(rules.start_cash))),
      [dollar til hver],
      mark("start_cash"),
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
  Skriv spillerne i den rekkefølgen de sitter. To kan dele startby, men ikke satsingsområde. #tag(data.sources.ruling) \
  #our-countries
]
