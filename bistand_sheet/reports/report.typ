// The PDF of `report`. Its data is the command's JSON.
#import "/printing/theme.typ": *
#import "/reports/tables.typ": *
#import "/reports/need.typ"
#import "/reports/race.typ": race-chart
#let title = "Bistandsspillet · rapport"
#show: paper.with(title: title)

#let phases = (playing: "Spillet pågår", endphase: "Sluttfase", over: "Spillet er slutt")
#let rates(player) = (rate(player.per_card), rate(player.per_dollar, times: 1000))
#let by-kind(row) = kinds.keys().map(key => amount(row.at(key)))
#let begun(game) = game.race.entries.len() > 1
// Before anyone has a certificate, all are level and nobody leads.
#let first(game) = if begun(game) or game.phase == "over" { game.winners.join(", ", last: " og ") }
#let explained = [Per kort og per 1000 \$ er sertifikatene som kortene ga. Tildelinger og opptellinger er ikke med.]

#let comparison() = {
  banner("Sammenligning", note: [#data.games.len() spill])
  heading(level: 2)[Spillene]
  rows(
    (29mm, auto, auto, auto, auto, 38mm),
    ("Fil", "Fase", "Spillere", "Kort", "Sertifikater", "Land hjulpet", "Først"),
    data.games.map(game => (
      fitted(game.file), phases.at(game.phase), amount(game.players.len()), amount(game.cards),
      amount(game.paid_out), [#game.helped.len() av #(game.helped.len() + game.not_helped.len())],
      fitted(first(game), height: 6em),
    )),
    height: auto,
  )
  if data.league.len() > 0 {
    heading(level: 2)[Spillerne]
    rows(
      (17mm,) * 3 + (20mm, 17mm, 20mm, 23mm),
      ("Spiller", "Spill", "Seire", "Poeng", "Per spill", "Kort", "Per kort", "Per 1000 $"),
      data.league.pairs().map(((who, p)) => (
        name(who), ..(p.games, p.wins, p.points).map(amount), rate(p.points_per_game), amount(p.cards), ..rates(p),
      )),
      note: [
        Bare et spill som er slutt, gir en seier. #explained
        #if data.merged.len() > 0 [
          Samme navn i flere spill er regnet som én spiller: #data.merged.keys().join(", ", last: " og ").
        ]
      ],
    )
  }
  need.verdict(data.need)
  if data.need.cards > 0 {
    need.tables(data.games)
    need.categories(data.need)
    need.countries-in-all(data.need)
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
    note: explained,
  )
  heading(level: 2)[Bistandskort]
  rows(
    (21mm, 17mm, 25mm, 21mm, 13mm, 19mm, 16mm),
    ("Spiller", ..kinds.values(), "I alt", "Kostet $", "Tjent"),
    game.players.pairs().map(((who, p)) => (name(who), ..by-kind(p), ..(p.cards, p.spent, p.earned).map(amount))),
    note: if game.cards_without_player > 0 [#game.cards_without_player kort er spilt uten spiller, og er ikke med her.],
  )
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

#if data.games.len() > 1 { comparison() }
// A game with no players and no cards has nothing to add to its row in the comparison.
#for game in data.games.filter(game => data.games.len() == 1 or game.cards + game.players.len() > 0) {
  set page(footer: footer(title, game.file))
  banner("Rapport", note: fitted(game.file + " · " + phases.at(game.phase), height: 1em))
  need.verdict(game.need)
  if game.cards > 0 {
    need.countries(game)
    need.categories(game.need)
  }
  if begun(game) {
    heading(level: 2)[Kappløpet om sertifikatene]
    race-chart(game.race)
  }
  if game.players.len() > 0 { block(breakable: false, above: 6mm, players(game) + loans(game)) }
}
