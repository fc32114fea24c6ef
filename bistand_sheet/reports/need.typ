// Did aid go where the need was greatest? `need` is that part of the report's JSON, for one game or for all.
#import "/printing/theme.typ": *
#import "/reports/tables.typ": *

#let verdicts = (yes: [Ja], chance: [Ikke mer enn ved tilfeldig spill], no: [Nei, den gikk andre steder])
#let percent(share) = if share == none [–] else [#int(share * 100 + 0.5)~%]

// Cards as a bar, dark for those that met a great need.
#let bar(row, most) = align(left, stack(
  dir: ltr,
  ..((row.well_aimed, navy), (row.cards - row.well_aimed, gold)).filter(((cards, _)) => cards > 0).map(
    ((cards, fill)) => rect(width: 56mm * cards / most, height: 3.4mm, fill: fill, stroke: 0.5pt + navy),
  ),
))

#let verdict(need) = panel("Gikk hjelpen dit behovet var størst?", fill: gold.lighten(60%), {
  if need.cards == 0 [Ingen kort er spilt.] else if need.even_share == 0 [Behovet var like stort overalt.] else [
    #text(16pt, navy, strong(if need.verdict == none [For tidlig å si] else { verdicts.at(need.verdict) }))

    *#need.well_aimed av #need.cards kort (#percent(need.share))* gikk til et stort behov. Jevnt fordelt fra start
    ville det vært #percent(need.even_share). \
    #hint[
      Et stort behov er #if need.great_from == none [et tall i den øverste fjerdedelen av spillets startverdier.] else [
        #need.great_from eller mer da kortet ble spilt.
      ]
    ]
  ]
})

#let bars(title, named) = {
  let most = calc.max(1, ..named.map(((_, row)) => row.cards))
  rows(
    (24mm, 14mm, 30mm, 60mm), (title, "Startbehov", "Kort", "Til stort behov", ""),
    named.map(((words, row)) => (name(words), rate(row.need), amount(row.cards), amount(row.well_aimed), bar(row, most))),
    note: [Startbehov er snittet av startverdiene. Den mørke delen av stolpen er kort som gikk til et stort behov.],
  )
}

#let categories(need) = {
  heading(level: 2)[Behov og hjelp etter type]
  bars("Kategori", need.categories.pairs().map(((key, row)) => (kinds.at(key), row)))
}

#let countries-in-all(need) = {
  heading(level: 2)[Behov og hjelp etter land]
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
  heading(level: 2)[Behov og hjelp etter land]
  rows(
    (24mm, 24mm, 25mm, 24mm, 12mm, 19mm, 17mm), ("Land", ..kinds.values(), "Kort", "Snitt før", "Snitt nå"),
    game.need.countries.pairs().map(((land, row)) => (
      name(land), ..row.categories.values().map(cell), amount(row.cards), rate(row.need),
      rate(game.averages.at(land)),
    )),
    note: [Størst behov øverst. Tallene er startverdiene, de store er uthevet, og hver prikk er ett kort.],
    height: 6.1mm,
  )
}

#let tables(games) = {
  heading(level: 2)[Hvor godt traff hvert bord?]
  rows(
    (14mm, 30mm, 18mm, 26mm), ("Fil", "Kort", "Til stort behov", "Andel", "Jevnt fordelt"),
    games.filter(game => game.cards > 0).map(((file, need)) => (
      name(file), amount(need.cards), amount(need.well_aimed), strong(percent(need.share)), percent(need.even_share),
    )),
  )
}
