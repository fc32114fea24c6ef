// The PDF of `report`. Its data is the command's JSON, with what summary.py adds.
#import "/printing/theme.typ": *
#import "/reports/tables.typ": *
#import "/reports/need.typ"
#import "/reports/race.typ": race-chart
#let title = "Bistandsspillet · rapport"
#show: paper.with(title: title)

#let rates(player) = (rate(player.per_card), rate(player.per_dollar, times: 1000))
#let by-category(row) = data.categories.keys().map(key => amount(row.at(key)))
#let begun(game) = game.race.entries.len() > 1
// Before anyone has a certificate, all are level and nobody leads.
#let leaders(game) = if begun(game) or game.phase == "over" { all-of(game.winners) }
#let explained = [De to siste tallene viser hvor mange sertifikater du fikk for hvert kort, og for hver 1000 dollar.]

#let comparison() = {
  banner("Sammenligning", note: [#data.games.len() spill])
  heading(level: 2)[Spillene]
  rows(
    (29mm, auto, auto, auto, auto, 38mm),
    ("Fil", "Fase", "Spillere", "Kort", "Sertifikater", "Land hjulpet", "Flest poeng"),
    data.games.map(game => (
      fitted(game.file), data.phases.at(game.phase), amount(game.players.len()), amount(game.cards),
      amount(game.paid_out), [#game.helped.len() av #(game.helped.len() + game.not_helped.len())],
      fitted(leaders(game), height: 6em),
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
        Vi teller bare seire i spill som er ferdige. #explained
        #if data.merged.len() > 0 [
          Når et navn er med i flere spill, regner vi det som én spiller: #all-of(data.merged.keys()).
        ]
      ],
    )
  }
  need.verdict(data.verdict)
  if data.need.cards > 0 {
    need.tables(data.best_aimed_first)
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
    ("Spiller", ..data.categories.values(), "I alt", "Kostet $", "Tjente"),
    game.players.pairs().map(((who, p)) => (name(who), ..by-category(p), ..(p.cards, p.spent, p.earned).map(amount))),
    note: if game.cards_without_player > 0 [Vi vet ikke hvem som spilte #game.cards_without_player av kortene.],
  )
}

#let loans(game) = {
  heading(level: 2)[Lån]
  let borrowers = game.players.pairs().filter(((_, p)) => p.loans > 0)
  if borrowers == () [Ingen har lånt.] else {
    rows(
      (21mm, 21mm, 21mm, 28mm, 23mm),
      ("Spiller", "Antall lån", "Lånte", "Rente", "Betalte tilbake", "Skylder"),
      borrowers.map(((who, p)) => (name(who), ..(p.loans, p.borrowed, p.surcharge, p.repaid, p.debt).map(amount))),
    )
  }
}

#if data.games.len() > 1 { comparison() }
// A game with no players and no cards has nothing to add to its row in the comparison.
#for game in data.games.filter(game => data.games.len() == 1 or game.cards + game.players.len() > 0) {
  set page(footer: footer(title, game.file))
  banner("Rapport", note: fitted(game.file + " · " + data.phases.at(game.phase), height: 1em))
  need.verdict(game.verdict)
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
