// The ranking, and a diploma for each player.
#import "pieces.typ": *

#let ranked = data.ranking.map(name => data.players.find(player => player.name == name))
#let medal(player, size) = seal(
  size,
  if player.place == none { icon("globe", size: size * 0.55, weight: 1) } else [#player.place],
  fill: if player.place == 1 { amber } else { pale },
)
#let countries-of(plays) = plays.map(play => play.country).dedup().len()
#let cards-of(plays, icon-size: 10mm) = grid(
  columns: (1fr,) * data.categories.len(), align: center, row-gutter: 2.5mm,
  ..data.categories.map(category => icon(category.key, size: icon-size, weight: 1.2)),
  ..data.categories.map(category => text(16pt, navy)[*#plays.filter(play => play.category == category.key).len()*]),
  ..data.categories.map(category => category.title),
)

#let outcome = if data.winners == () [Ingen vinner] else if data.winners.len() == 1 [Vinner] else [Delt seier]

#head([Resultat], data.phase)
#set block(spacing: 3mm)

#block(width: 100%, height: 34mm, fill: gold, radius: 2mm, inset: (x: 6mm), grid(
  columns: (auto, 1fr, auto), rows: 100%, column-gutter: 5mm, align: center + horizon,
  icon("star", size: 14mm, fill: amber, weight: 0.8),
  stack(
    spacing: 4mm,
    text(14pt, rust, smallcaps(outcome)),
    text(34pt, navy, strong(fitted(all-of(data.winners), height: 22mm))),
  ),
  icon("star", size: 14mm, fill: amber, weight: 0.8),
))

#sheet(
  (16mm, 1fr, 0.8fr, 23mm, 21mm, 25mm), ("Plass", "Spiller", "Satsingsområde", "Sertifikater", "Bonus", "Poeng"),
  height: 12mm, align: (center, left, left, center, center, center),
  ranked.map(player => (
    if player.place == none { player.status } else { medal(player, 10mm) },
    text(14pt, strong(fitted(player.name))),
    fitted(player.focus),
    amount(player.certificates),
    if player.bonus > 0 [+#amount(player.bonus)] else [–],
    if player.place == none [–] else { text(14pt, navy, strong(amount(player.points))) },
  )),
)
#hint[
  Du får bonus hvis satsingsområdet ditt har lavest gjennomsnitt #bonus-among.#mark("bonus_among")
  #if data.other_winners != () [
    \ Regelen kan også leses på en annen måte. Da ville #all-of(data.other_winners) ha vunnet.
  ]
]
#if data.unassigned > 0 [

  *Resultatet er ikke sikkert.* Vi vet ikke hvem som fikk #counted(data.unassigned, "sertifikat", "sertifikater").
]
#if data.debts != () {
  panel("Lån som ikke ble betalt tilbake", stack(spacing: 2mm, ..data.debts.map(debt => fitted(debt, height: 1em))))
}

#let lowest = data.countries.filter(country => country.average != none).sorted(key: country => country.average)
#if lowest != () {
  let shown = lowest.slice(0, calc.min(4, lowest.len()))
  panel("Disse landene hadde lavest gjennomsnitt til slutt", grid(
    columns: (1fr,) * shown.len(), column-gutter: 3mm, rows: 12mm, align: center,
    ..shown.map(country => stack(
      spacing: 2.5mm, text(16pt, navy, strong(two-decimals(country.average))), fitted(country.name, height: 7mm),
    )),
  ))
}
#if data.plays != () {
  let title = [Sammen spilte dere #data.plays.len() bistandskort i #countries-of(data.plays) land]
  panel(title, cards-of(data.plays, icon-size: 7mm))
}

#let diploma(player) = page(footer: align(center, text(9pt, grey, data.workbook)), margin: (bottom: 16mm, rest: 12mm), rect(
  width: 100%, height: 100%, stroke: 2.5mm + navy, inset: 3.5mm,
  rect(width: 100%, height: 100%, stroke: 0.8mm + amber, inset: (x: 14mm, y: 12mm), {
    let plays = data.plays.filter(play => play.player == player.name)
    let shares-the-place = data.players.filter(other => other.place == player.place).len() > 1
    show heading: it => text(60pt, navy, tracking: 3pt, it.body)
    set align(center)
    set text(14pt)
    stack(
      spacing: 1fr,
      world(40mm, fill: gold),
      stack(spacing: 6mm, text(16pt, rust, tracking: 2pt, smallcaps[Bistandsspillet]), heading[Diplom]),
      stack(
        spacing: 6mm,
        emph[tildeles],
        text(38pt, navy, strong(fitted(player.name, height: 22mm))),
        line(length: 70%, stroke: 0.8mm + amber),
      ),
      [
        #set par(spacing: 1em)
        #if player.place == none [for god innsats] else [
          for #if shares-the-place [delt]
          *#player.place. plass* med *#amount(player.points) poeng*
        ]

        #counted(player.certificates, "Noradsertifikat", "Noradsertifikater")
        #if player.bonus > 0 [og #amount(player.bonus) bonuspoeng]
        #if player.focus != none { emph(fitted("Satsingsområde: " + player.focus)) }
      ],
      ..if plays != () { (text(11pt, stack(spacing: 4mm, text(rust, smallcaps[Disse kortene spilte du]), cards-of(plays))),) },
      grid(
        columns: (1fr, auto, 1fr), column-gutter: 8mm, align: center + bottom,
        [#blank(100%) \ #hint[Sted og dato]], medal(player, 36mm), [#blank(100%) \ #hint[Banken]],
      ),
    )
  }),
))

#ranked.map(diploma).join()
