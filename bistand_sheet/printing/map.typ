// Which red circle is which country: the map, and name tags to lay on the board.
#import "atlas.typ": *

#let key = align(center + horizon, text(0.8em, grid(
  columns: 4, column-gutter: (2mm, 6mm, 2mm), row-gutter: 2mm, align: (center + horizon, left + horizon),
  dot("country"), [*Rød sirkel:* U-land], icon("coins", size: 1.2em), [Her kan du samle inn penger],
  dot("city"), [*Beige sirkel:* startby i et I-land], icon("bars", size: 1.2em), [Her er fengselet],
)))
#let numbers = if chart.is_numbered { chart.countries.map(label => (label.name, label.lines.first())).to-dict() } else { (:) }
#let numbered(name) = if name in numbers { numbers.at(name) + ". " + name } else { name }

#page(flipped: true, layout(room => {
  let title = grid(
    columns: (auto, 1fr), column-gutter: 8mm, rows: 11mm, align: (horizon, horizon + right),
    text(navy, heading[Kart]),
    [Finn sirkelen din på brettet, og se her hva landet heter. \ #hint(data.whose_countries)],
  )
  let beside = numbers.keys().map(numbered) + chart.unknown
  let notes = {
    if beside != () {
      let crowded = beside.len() > 24
      if chart.unknown != () { hint(if chart.is_numbered [Land uten nummer er ikke på kartet.] else [Disse er ikke på kartet:]) }
      block(spacing: 2mm, text(if crowded { 9pt } else { 11pt }, grid(
        columns: (1fr,) * if crowded { 8 } else { 6 }, column-gutter: 2mm, rows: if crowded { 5.5mm } else { 7mm }, align: horizon,
        ..beside.map(name => fitted(name, height: if crowded { 5mm } else { 6.5mm })),
      )))
    }
    hint[Kartet hjelper dere å finne sirklene, og tar ikke stilling til grenser. Kilde: Natural Earth.]
  }
  let free = room.height - 18mm - measure(notes, width: room.width).height
  let width = calc.min(room.width, free * chart.size.at(0) / chart.size.at(1))
  stack(spacing: 3mm, title, align(center, world-map(width, key)), notes)
}))

#let across = 4
#let name-tag(name) = grid(
  columns: (auto, 1fr), column-gutter: 1.5mm, align: horizon,
  dot("country", radius: 2.2mm), if name != none { text(15pt, strong(fitted(numbered(name), height: 11mm))) },
)
#let city-tag(name) = grid(columns: 2, column-gutter: 1.5mm, align: horizon, dot("city", radius: 2.2mm), text(15pt, emph(name)))
#let names = data.countries.map(country => country.name)
#let spare = calc.rem-euclid(-names.len() - data.cities.len(), across) + across

#block(below: 3mm, grid(
  columns: (auto, 1fr), column-gutter: 6mm, rows: 10mm, align: (horizon, horizon + right),
  text(navy, heading[Navnelapper]),
  hint[Klipp ut lappene, og legg dem ved sirklene på brettet. Bruk kartet. \ Mangler det et land, skriver dere det på en tom lapp.],
))
#grid(
  columns: (1fr,) * across, rows: 13.5mm, inset: (x: 2mm), align: horizon,
  stroke: (paint: grey, thickness: 0.4pt, dash: "dashed"),
  ..names.map(name-tag), ..data.cities.map(city-tag), ..(name-tag(none),) * spare,
)
