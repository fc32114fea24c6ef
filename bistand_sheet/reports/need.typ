// Did aid go where the need was greatest? `need` is that part of the report's JSON, for one game or for all.
#import "/printing/theme.typ": *
#import "/reports/tables.typ": *

// Cards as a bar, dark for those that met a great need.
#let bar(row, most) = {
  let part(cards, fill) = if cards > 0 {
    rect(width: 56mm * cards / most, height: 3.4mm, fill: fill, stroke: 0.5pt + navy)
  }
  align(left, stack(dir: ltr, part(row.well_aimed, navy), part(row.cards - row.well_aimed, gold)))
}

// `sentences` are the answer, and then how it was found.
#let verdict(sentences) = panel(data.question, fill: gold.lighten(60%), {
  let (answer, ..reasons) = sentences
  par(text(13pt, navy, strong(answer)))
  reasons.join(linebreak())
})

#let bars(title, named) = {
  let most = calc.max(1, ..named.map(((_, row)) => row.cards))
  let most-cards-first = named.sorted(key: ((_, row)) => -row.cards)
  rows(
    (30mm, 13mm, 32mm, 60mm), (title, "Behov ved start", "Kort", "Traff stort behov", ""),
    most-cards-first.map(((words, row)) => (
      name(words), rate(row.need), amount(row.cards), amount(row.well_aimed), bar(row, most),
    )),
    note: [Behovet er et gjennomsnitt. Den mørke delen av stolpen er kortene som traff et stort behov.],
  )
}

#let categories(need) = {
  heading(level: 2)[Hva slags hjelp ga dere?]
  bars("Kategori", need.categories.pairs().map(((key, row)) => (data.categories.at(key), row)))
}

#let countries-in-all(need) = {
  heading(level: 2)[Hvilke land fikk mest hjelp?]
  bars("Land", need.countries.pairs())
}

#let countries(game) = {
  let cell(row) = if row.need != none {
    let great = game.need.great_from != none and row.need >= game.need.great_from
    let dot = box(circle(radius: 0.9mm, fill: navy))
    table.cell(fill: if great { amber }, grid(
      columns: (5mm, 1fr), column-gutter: 1.5mm, align: (right + horizon, left + horizon),
      text(weight: if great { "bold" } else { "regular" }, amount(int(row.need))),
      if row.cards > 5 [#dot × #row.cards] else { ((dot,) * row.cards).join(h(0.7mm)) },
    ))
  }
  heading(level: 2)[Hvem trengte hjelp, og hvem fikk den?]
  rows(
    (24mm, 24mm, 25mm, 24mm, 12mm, 19mm, 17mm), ("Land", ..data.categories.values(), "Kort", "Snitt før", "Snitt nå"),
    game.need.countries.pairs().map(((land, row)) => (
      name(land), ..row.categories.values().map(cell), amount(row.cards), rate(row.need),
      rate(game.averages.at(land)),
    )),
    note: [Landet som trengte mest, står øverst. Tallene er behovene ved start, og de store er gule. Hver prikk er ett kort.],
    height: 5.9mm,
  )
}

#let tables(games) = {
  heading(level: 2)[Hvor godt traff dere i hvert spill?]
  rows(
    (14mm, 32mm, 18mm, 36mm), ("Fil", "Kort", "Traff stort behov", "Andel", "Ved tilfeldig spill"),
    games.filter(game => game.cards > 0).map(((file, need)) => (
      name(file), amount(need.cards), amount(need.well_aimed), strong(percent(need.share)), percent(need.even_share),
    )),
  )
}
