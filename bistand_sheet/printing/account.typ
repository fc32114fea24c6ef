// A cash account for each player, in place of banknotes. With no players it is one page to copy.
#import "pieces.typ": *
#show regex("[IU]-land"): box

#let price-list(..lines) = grid(
  columns: (5mm, 1fr, auto), column-gutter: 1.5mm, rows: 6.6mm, align: (horizon, horizon, horizon + right),
  ..lines.pos().map(((picture, what, dollars)) => (
    if picture != none { icon(picture, size: 4.5mm) },
    what,
    strong(if dollars == 0 [Gratis] else { amount(dollars) }),
  )).flatten(),
)

#let reminders = stack(
  spacing: 4mm,
  panel("Bistandskort koster", price-list(..data.categories.map(each => (each.key, each.title, each.price)))),
  panel("Reisen koster", price-list(
    ("car", "Bil", 0),
    ("train", "Tog, hvert kast", prices.train),
    ("boat", "Båt, hele reisen", prices.boat),
    ("boat", "Båt, 1–3 felter", prices.short_boat),
    ("flight", "Rutefly", prices.flight),
    ("jet", "Privatfly", prices.private_plane),
    ("tank", "Eskorte, hvert kast", prices.escort),
    ("coins", "Løsepenger", prices.ransom),
  )),
  panel("Trenger du penger?")[
    Ta båt til Island eller New Zealand. Hver gang du står over der, får du *#amount(prices.fundraising)*.

    Du kan også låne når du står i et I-land (et rikt land). Si fra til banken, og skriv lånet under _Inn_.

    #loan-rules

    Betal tilbake i tide! I sluttfasen øker lånet med #rule("surcharge_percent", "%").
  ],
)

#let account = {
  let start = ([Startkapital#mark("start_cash")], amount(rules.start_cash), none, strong(amount(rules.start_cash)))
  sheet((1fr, 21mm, 21mm, 27mm), ("Hva skjedde?", "Inn", "Ut", "Nå har jeg"), (start, ..blanks(26, 4)), height: 7.8mm)
}

#let names = if data.players == () { (none,) } else { data.players.map(player => player.name) }
#for name in names {
  pagebreak(weak: true)
  head[Kassabok][Her holder du styr på pengene dine. Alle tallene er i dollar.]
  block(height: 6mm, below: 2mm, text(15pt, navy, strong(
    if name == none [Navn: #blank(100mm)] else { fitted(name, height: 6mm) },
  )))
  block(below: 3mm)[Får du penger, skriver du dem under _Inn_. Betaler du, skriver du under _Ut_. Regn ut hva du har nå.]
  grid(columns: (1fr, 58mm), column-gutter: 5mm, account, reminders)
}
