// What several parts of the pack share.
#import "theme.typ": *
#import "art.typ": *

#let rules = data.rules
#let prices = data.prices

#let head(title, note) = banner(title, note: note, emblem: world(17mm, colour: gold))

#let counted(number, one, many) = [#amount(number)~#if number == 1 { one } else { many }]

#let tag(words) = box(
  stroke: 0.5pt + rust, radius: 1mm, inset: (x: 1mm), outset: (top: 0.7mm, bottom: 0.8mm),
  text(8pt, rust, weight: "regular", style: "italic", words),
)
// What follows a house rule's value, to say where it comes from.
#let mark(key) = {
  let marks = (rulebook: none, ruling: ours, guess: ours, short: [ #tag[kort spill]], house: [ #tag[husregel]])
  marks.at(data.sources.at(key))
}
#let rule(key, unit) = [*#amount(rules.at(key))~#unit*#mark(key)]

#let bonus-among = if rules.bonus_among == "all" [av alle landene] else [av satsingsområdene]
#let meanings = (ernaering: "mat", helse: "lege og medisin", infrastruktur: "veier, strøm og vann", utdanning: "skole")

#let loan-rules = [
  Du kan skylde opptil #rule("loan_ceiling", "dollar"). Låner du mer, må du låne minst #rule("loan_step", "dollar").
]

#let unpaid-loans = [
  Må dere slutte før tiden,
  #if rules.debt_at_finish == "out" [er alle som skylder penger, ute.] else [blir lånene stående.]#mark("debt_at_finish")
]

#let band(rating) = data.bands.rev().find(band => rating >= band.lowest)

// A rating in its band's colour, or an empty box for one that is still to be rolled.
#let chip(rating, size: 7.5mm) = {
  let look = band(if rating == none { 0 } else { rating })
  box(
    width: size, height: size, radius: 1mm, stroke: hairline, fill: rgb(look.fill),
    align(center + horizon, text(size * 0.6, rgb(look.ink), strong[#rating])),
  )
}

#let payouts(size) = grid(
  columns: (1fr,) * data.bands.len(), align: center + horizon, stroke: hairline, inset: (y: size * 0.45),
  ..data.bands.rev().map(band => grid.cell(fill: rgb(band.fill), text(size, rgb(band.ink), strong(band.label)))),
  ..data.bands.rev().map(band => text(
    size * 0.85,
    if band.certificates == 0 [kan ikke spilles] else { counted(band.certificates, "sertifikat", "sertifikater") },
  )),
)

// The players, then `none` for each free seat.
#let seats = data.players + (none,) * (data.seats - data.players.len())

// Shares `items` evenly among as few pages as will hold them, so that the last is never almost empty.
#let paged(items, most) = {
  let pages = calc.max(1, calc.ceil(items.len() / most))
  let edge(page) = calc.ceil(page * items.len() / pages)
  range(pages).map(page => items.slice(edge(page), edge(page + 1)))
}
