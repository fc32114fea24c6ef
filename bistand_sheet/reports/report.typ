// The PDF of `report`. Its data is the command's JSON.
#import "/printing/theme.typ": *
#import "/reports/race.typ": race-chart
#show: paper.with(title: "Bistandsspillet · rapport")

#let phases = (playing: "Spillet pågår", endphase: "Sluttfase", over: "Spillet er slutt")
#let kinds = (ernaering: "Ernæring", helse: "Helse", infrastruktur: "Infrastr.", utdanning: "Utdanning")
#let rate(number, times: 1) = if number == none { "–" } else { two-decimals(number * times) }
#let rates(player) = (rate(player.per_card), rate(player.per_dollar, times: 1000))
#let by-kind(row) = kinds.keys().map(key => amount(row.at(key)))
#let begun(game) = game.race.entries.len() > 1
// Before anyone has a certificate, all are level and nobody leads.
#let first(game) = if begun(game) or game.phase == "over" { game.winners.join(", ", last: " og ") }
#let name(words) = fitted(words, height: 5.8mm)
#let rows(columns, header, rows) = block(
  breakable: rows.len() > 6,
  sheet((1fr, ..columns), header, rows, height: 6.6mm),
)
#let explained = hint[Per kort og per 1000 \$ er sertifikatene som kortene ga. Tildelinger og opptellinger er ikke med.]

#let comparison() = {
  banner("Sammenligning", note: [#data.games.len() spill])
  heading(level: 2)[Spillene]
  sheet(
    (1fr, 29mm, auto, auto, auto, auto, 38mm),
    ("Fil", "Fase", "Spillere", "Kort", "Sertifikater", "Land hjulpet", "Først"),
    data.games.map(game => (
      fitted(game.file), phases.at(game.phase), amount(game.players.len()), amount(game.cards),
      amount(game.paid_out), [#game.helped.len() av #(game.helped.len() + game.not_helped.len())],
      fitted(first(game), height: 6em),
    )),
  )
  if data.league.len() > 0 {
    heading(level: 2)[Spillerne]
    rows(
      (17mm,) * 3 + (20mm, 17mm, 20mm, 23mm),
      ("Spiller", "Spill", "Seire", "Poeng", "Per spill", "Kort", "Per kort", "Per 1000 $"),
      data.league.pairs().map(((who, p)) => (
        name(who), ..(p.games, p.wins, p.points).map(amount), rate(p.points_per_game), amount(p.cards), ..rates(p),
      )),
    )
    hint[Bare et spill som er slutt, gir en seier. ]
    explained
  }
}

#let players(game) = {
  heading(level: 2)[Spillerne]
  rows(
    (21mm,) * 6,
    ("Spiller", "Plass", "Sertifikater", "Bonus", "Poeng", "Per kort", "Per 1000 $"),
    game.players.pairs().map(((who, p)) => (
      name(who), if p.place == none [Ute] else [#p.place], amount(p.certificates), amount(p.bonus),
      strong(amount(p.points)), ..rates(p),
    )),
  )
  explained
  heading(level: 2)[Bistandskort]
  rows(
    (21mm,) * 4 + (13mm, 19mm, 16mm),
    ("Spiller", ..kinds.values(), "I alt", "Kostet $", "Tjent"),
    game.players.pairs().map(((who, p)) => (name(who), ..by-kind(p), ..(p.cards, p.spent, p.earned).map(amount))),
  )
  if game.cards_without_player > 0 { hint[#game.cards_without_player kort er spilt uten spiller, og er ikke med her.] }
}

#let loans(game) = {
  heading(level: 2)[Lån]
  let borrowers = game.players.pairs().filter(((_, p)) => p.loans > 0)
  if borrowers == () [Ingen har lånt.] else {
    rows(
      (23mm,) * 5,
      ("Spiller", "Antall lån", "Lånt", "Påslag", "Nedbetalt", "Gjeld"),
      borrowers.map(((who, p)) => (name(who), ..(p.loans, p.borrowed, p.surcharge, p.repaid, p.debt).map(amount))),
    )
  }
}

#let countries(game) = {
  let title = heading(level: 2)[Land som fikk hjelp]
  if game.cards == 0 { return title + [Ingen kort er spilt.] }
  title
  rows(
    (21mm,) * 4 + (13mm, 19mm, 17mm),
    ("Land", ..kinds.values(), "I alt", "Snitt før", "Snitt nå"),
    game.helped.pairs().map(((land, c)) => (
      name(land), ..by-kind(c), amount(c.cards), rate(c.start_average), rate(c.average),
    )),
  )
  heading(level: 2)[Land som ikke fikk hjelp]
  if game.not_helped == () [Alle fikk hjelp.] else { text(10pt, game.not_helped.join(" · ")) }
}

#if data.games.len() > 1 { comparison() }
// A game with no players and no cards has nothing to add to its row in the comparison.
#for game in data.games.filter(game => data.games.len() == 1 or game.cards + game.players.len() > 0) {
  pagebreak(weak: true)
  banner("Rapport", note: fitted(game.file + " · " + phases.at(game.phase), height: 1em))
  if begun(game) {
    heading(level: 2)[Kappløpet om sertifikatene]
    race-chart(game.race)
  }
  if game.players.len() > 0 {
    players(game)
    loans(game)
  }
  countries(game)
}
