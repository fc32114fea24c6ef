// The need index, to be kept by pencil.
#import "pieces.typ": *

#let star = icon("star", size: 2.6mm, fill: amber)

// The rating, and after it the numbers that it will fall through.
#let track(rating) = {
  let coming = if rating == none { () } else { range(calc.max(rating - 12, 0), rating).rev() }
  table.cell(inset: (x: 0.8mm, y: 0mm), grid(
    columns: (auto, 1fr), column-gutter: 0.6mm,
    chip(rating, size: 7mm),
    grid(columns: (1fr,) * 6, rows: (3.6mm,) * 2, ..coming.map(number => text(8pt, grey)[#number])),
  ))
}

#let name(country) = if country.owner == none { strong(fitted(country.name, height: 7mm)) } else {
  stack(
    spacing: 1mm,
    strong(fitted(country.name, height: 4mm)),
    grid(columns: (3.2mm, 1fr), star, text(8pt, rust, fitted(country.owner, height: 2.6mm))),
  )
}

#let standing = if data.begun [
  #data.phase. Banken har #counted(data.certificates_left, "sertifikat", "sertifikater") igjen.
] else [Jo høyere tall, jo mer hjelp trenger landet.]

#for countries in paged(data.countries, 22) {
  pagebreak(weak: true)
  head([Behovsindeks], standing)
  sheet(
    (1fr, ..(31mm,) * data.categories.len(), 14mm),
    ("Land", ..data.categories.map(c => [#icon(c.key, size: 4mm, colour: gold) #c.title]), "Snitt"),
    height: calc.min(14mm, 202mm / calc.max(countries.len(), 1)),
    countries.map(country => (
      name(country),
      ..country.ratings.map(track),
      if country.average != none { text(navy, strong(two-decimals(country.average))) },
    )),
  )
  block(above: 3mm, below: 2.5mm, payouts(10pt))
  hint[
    Behovet er det første tallet som ikke er strøket ut. Når noen spiller et kort, deler du ut sertifikater etter det
    tallet. Så stryker du det ut. Mangler det tall, skriver du dem selv.
    #if countries.any(country => country.owner != none) [#star viser et satsingsområde.]
    #data.whose_countries
  ]
}
