// The page of `report --class`. Its data is the command's JSON, with what summary.py adds.
#import "/printing/theme.typ": *
#import "/reports/tables.typ": percent, rate
#show: paper.with(title: "Bistandsspillet · klassen")

#banner("Klassen", note: [Bistandsspillet ved #data.games.len() bord])

// Up to 24 tables share one page.
#let row-height = calc.clamp(120 / data.games.len(), 5, 15) * 1mm
#let chance-pen = 1.6pt + rust

// The share of cards that met a great need, with a line where chance would have put it.
#let bar(need) = box(width: 100%, height: row-height * 0.6, fill: pale, {
  if need.share != none { place(left, rect(width: need.share * 100%, height: 100%, fill: amber, stroke: 0.5pt + navy)) }
  if need.even_share != none {
    place(left + horizon, dx: need.even_share * 100%, line(angle: 90deg, length: row-height * 0.85, stroke: chance-pen))
  }
})

== #data.question
#block(below: 3mm, hint[
  Stolpen viser hvor mange av kortene som traff et stort behov. Streken
  #box(baseline: 0.6mm, inset: (x: 0.8mm), line(angle: 90deg, length: 3.4mm, stroke: chance-pen)) viser omtrent hvor
  mange som ville ha truffet hvis dere spilte helt tilfeldig. #data.great_need
])
#text(10pt, sheet(
  (29mm, 1fr, 13mm, 17mm, 32mm, 11mm, 15mm, 17mm),
  ("Bord", "", "Traff", "Tilfeldig", "Slik gikk det", "Kort", "Land uten hjelp", "Dollar lånt"),
  data.games.map(game => (
    strong(fitted(game.file, height: row-height - 0.6mm)),
    bar(game.need),
    strong(percent(game.need.share)),
    percent(game.need.even_share),
    fitted(game.against_chance, height: row-height - 0.6mm),
    amount(game.cards),
    amount(game.not_helped.len()),
    amount(game.borrowed),
  )),
  height: row-height,
))

#if data.differences != () {
  let is-fair = data.other_world == () and data.other_rules == ()
  let lines = data.differences.map(line => fitted(line, height: 8mm))
  block(width: 100%, inset: 2.5mm, radius: 2mm, fill: if is-fair { pale } else { gold }, stack(spacing: 2mm, ..lines))
}

#let five(title, countries) = sheet(
  (1fr, 30mm, 13mm), (title, "Behov ved start", "Kort"),
  countries.slice(0, calc.min(5, countries.len())).map(((name, country)) => (
    fitted(name, height: 5mm), rate(country.need), amount(country.cards),
  )),
  height: 5.6mm,
)

== Hvem fikk hjelp, når vi legger sammen alle bordene?
// An average of different worlds would be the need of none of them.
#if data.need.cards > 0 and data.other_world == () {
  let neediest-first = data.need.countries.pairs()
  let most-cards-first = neediest-first.filter(((_, each)) => each.cards > 0).sorted(key: ((_, each)) => -each.cards)
  grid(
    columns: (1fr, 1fr), column-gutter: 5mm,
    five("Disse trengte mest", neediest-first), five("Disse fikk mest", most-cards-first),
  )
}
#fitted(data.forgotten, height: 16mm)
