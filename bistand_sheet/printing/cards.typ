// A focus card for each country.
#import "atlas.typ": *

#let (across, down) = (3, 4)
#let spare = (name: none, start: (none,) * data.categories.len())

#let card(country) = block(width: 100%, height: 100%, stroke: 1pt + navy, radius: 3mm, clip: true, grid(
  columns: 100%, rows: (9mm, 1fr, 14.5mm, 9mm), align: center + horizon, inset: (x: 2.5mm),
  fill: (_, row) => (navy, none, none, gold).at(row),
  grid(
    columns: 2, column-gutter: 2mm,
    world(7.5mm, colour: gold), text(11pt, white, tracking: 0.4pt, smallcaps[Satsingsområde]),
  ),
  if country.name == none { pad(top: 8mm, blank(90%)) } else {
    let small-map = locator(country.name, 30mm)
    let name = fitted(country.name, height: if small-map == none { 14mm } else { 6.5mm })
    stack(spacing: 2mm, text(19pt, navy, strong(name)), small-map)
  },
  grid(
    columns: (1fr,) * data.categories.len(), row-gutter: 1mm,
    ..data.categories.map(category => icon(category.key, size: 4.5mm)),
    ..country.start.map(rating => chip(rating, size: 6.5mm)),
    grid.cell(colspan: data.categories.len(), v(1mm)),
  ),
  text(8.5pt)[*+#amount(rules.focus_bonus) poeng* hvis landet har lavest behov #bonus-among til slutt],
))

#for countries in paged(data.countries, across * down) {
  pagebreak(weak: true)
  block(below: 3mm, grid(
    columns: (auto, 1fr), column-gutter: 6mm, rows: 8mm, align: (horizon, horizon + right),
    text(navy, heading[Satsingskort]),
    hint[Klipp langs de stiplede linjene. Tallene viser behovet da spillet begynte. \ #data.whose_countries],
  ))
  grid(
    columns: (1fr,) * across, rows: 63.5mm, inset: 2mm, stroke: (paint: grey, thickness: 0.4pt, dash: "dashed"),
    ..(countries + (spare,) * (across * down - countries.len())).map(card),
  )
}
