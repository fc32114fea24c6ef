// The log, the loans and the pause sheet, to be kept by pencil.
#import "pieces.typ": *

#let kinds = data.categories.len()

// A panel for each seat, headed by the player's name.
#let per-seat(height, body) = grid(
  columns: (1fr, 1fr), gutter: 4mm,
  ..seats.map(player => panel(
    block(height: 5mm, align(horizon, if player == none [Spiller: #blank(1fr)] else {
      fitted(player.name, height: 6mm)
    })),
    body(player),
    height: height,
  )),
)
#let entry(label, value) = grid(
  columns: (auto, 1fr), column-gutter: 2mm, rows: 8mm, align: bottom,
  label, box(width: 100%, stroke: (bottom: hairline), outset: (bottom: 0.8mm), inset: (left: 1mm), strong(value)),
)

#head[Logg][Skriv én linje hver gang noen spiller et kort.]
#sheet(
  (10mm, 1fr, 1fr, ..(8mm,) * kinds, 12mm, 12mm, 22mm, 0.9fr),
  (
    "Nr", "Spiller", "Land", ..data.categories.map(category => icon(category.key, size: 4mm, colour: white)),
    "Før", "Etter", "Sertifikater", "Notat",
  ),
  blanks(30, 7 + kinds), height: 7.4mm, fill: (_, y) => if calc.even(y) { pale.lighten(40%) },
)
#hint[
  Kryss av for kategorien:
  #data.categories.map(category => [#h(2mm) #icon(category.key, size: 4mm) #category.title]).join()
]

#pagebreak()
#head[Lån][Du må stå i et I-land (et rikt land) for å låne eller betale tilbake.]
#loan-rules Når sluttfasen begynner, øker lånet med #rule("surcharge_percent", "%").

#per-seat(72mm, player => {
  let rows = blanks(7, 3)
  if player != none and player.debt > 0 {
    rows.first() = (table.cell(colspan: 2, hint[Skylder fra før]), amount(player.debt))
  }
  sheet((1fr,) * 3, ("Låner", "Betaler tilbake", "Skylder nå"), rows, height: 7.1mm, align: (center,) * 3)
})

#pagebreak()
#head[Pause][Fyll ut arket før dere pakker sammen, så kan dere spille videre en annen dag.]
#grid(
  columns: (1fr, 1.6fr, 1.4fr), column-gutter: 4mm,
  entry("Dato", none),
  entry("Neste i tur", none),
  entry("Sertifikater i banken", if data.begun { amount(data.certificates_left) }),
)

#per-seat(73mm, player => {
  // A sheet printed before the game is for a later pause, when today's numbers would be wrong.
  let known(key) = if player != none and data.begun { amount(player.at(key)) }
  set text(10pt)
  set block(spacing: 0mm)
  v(-2mm)
  entry("Brikken står", if player != none and not player.away { player.status })
  grid(
    columns: (1fr, 1fr), column-gutter: 3mm,
    entry("Penger", none), entry("Skylder", known("debt")),
    entry("Sertifikater", if data.unassigned == 0 { known("certificates") }), entry("Farge", none),
  )
  entry("Satsingsområde", if player != none { fitted(player.focus, height: 1em) })
  grid(
    columns: (auto, ..(1fr,) * kinds), column-gutter: 2mm, align: bottom,
    [På hånden], ..data.categories.map(category => entry(move(dy: 1mm, icon(category.key, size: 4.5mm)), none)),
  )
  entry("Actionkort", none)
  v(5mm)
  ("Eskorte", "Kontainer", "Sitter fast", "Samler inn").map(what => box[#checkbox #text(9pt, what)]).join(h(1fr))
})
