// Banknotes to cut out. Each kind has a picture and a frame of its own, which do the work of colours.
#import "pieces.typ": *

#let money = data.money
#let looks = (
  "100": ("coins", (thickness: 0.6pt)),
  "500": ("helse", (thickness: 2pt, dash: (0pt, 3.5pt), cap: "round")),
  "1000": ("infrastruktur", (thickness: 1.8pt, dash: (7pt, 3pt))),
  "5000": ("globe", (thickness: 3.2pt)),
  "10000": ("jet", (thickness: 4pt, dash: (1pt, 1.5pt))),
  "50000": ("tank", (thickness: 4pt, dash: (4pt, 4pt))),
  "100000": ("star", (thickness: 4pt, dash: (12pt, 2pt, 2pt, 2pt))),
)

#let note(value) = {
  let (picture, frame) = looks.at(str(value), default: ("ernaering", (thickness: 0.6pt, dash: "dotted")))
  set text(black)
  rect(width: 100%, height: 100%, stroke: frame, radius: 1.5mm, inset: (x: 2mm, y: 2.4mm), align(center, stack(
    spacing: 1fr,
    text(7.5pt, tracking: 0.5pt, smallcaps[Bistandsspillet]),
    grid(
      columns: 2, column-gutter: 2mm, align: horizon,
      icon(picture, size: 8mm, colour: black, weight: 1.2),
      text(if value < 10000 { 25pt } else { 19pt }, strong(amount(value))),
    ),
    text(7.5pt, tracking: 1.5pt, smallcaps[dollar]),
  )))
}

#let hand = all-of(money.hand.map(((value, number)) => [#number~×~#amount(value)]))

#for notes in money.notes.chunks(money.across * money.down) {
  pagebreak(weak: true)
  block(below: 3mm, grid(
    columns: (auto, 1fr), column-gutter: 6mm, rows: 11mm, align: (horizon, horizon + right),
    heading[Penger],
    text(9.5pt)[
      Dette er nok til #counted(money.players, "spiller", "spillere"). Klipp langs de tynne linjene. \
      #if hand == none [Banken får alt.] else [Hver spiller får #hand.#mark("start_cash") Banken får resten.]
    ],
  ))
  grid(columns: (1fr,) * money.across, rows: 28mm, inset: 2mm, stroke: 0.3pt + luma(120), ..notes.map(note))
}
