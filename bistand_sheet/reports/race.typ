// The certificate race as a line chart. Dashes, and a name at the end of each line, do the work of colours.
#import "/printing/theme.typ": *

#let pens = (
  (paint: navy, thickness: 1.8pt),
  (paint: rust, thickness: 1.5pt, dash: (5pt, 2.5pt)),
  (paint: ink, thickness: 1.6pt, dash: (1.6pt, 1.8pt)),
  (paint: orange, thickness: 2.6pt),
  (paint: navy, thickness: 1.2pt, dash: (8pt, 2pt, 1.5pt, 2pt)),
  (paint: ink, thickness: 0.7pt),
)

// 1, 2, 5, 10, 20 and so on: the least step that needs no more than `most` ticks.
#let tick(top, most) = {
  let steps = range(9).map(power => (1, 2, 5).map(digit => digit * calc.pow(10, power))).flatten()
  steps.find(step => step * most >= top)
}

#let race-chart(race) = {
  let (width, height) = (112mm, 62mm)
  let (start, roof) = (13mm, 6mm) // where the chart begins, from the left and from the top
  let gap = 6.5mm // between two names
  let tallies = race.certificates.pairs()
  let (last, most) = (race.entries.last(), calc.max(..race.certificates.values().flatten()))
  let step = tick(most, 6)
  let summit = calc.ceil(most / step) * step
  let x(entry) = start + width * entry / last
  let y(held) = roof + height * (1 - held / summit)
  let put(dx, dy, w, side, body) = place(dx: dx, dy: dy - 3mm, box(width: w, height: 6mm, align(side + horizon, body)))

  block(width: 100%, height: roof + height + 9mm, breakable: false, {
    put(0mm, 1mm, 40mm, left, hint[Sertifikater])
    for held in range(0, summit + 1, step: step) {
      place(line(start: (start, y(held)), length: width, stroke: if held == 0 { 0.8pt + ink } else { 0.3pt + luma(170) }))
      put(start - 22mm, y(held), 20mm, right, hint(amount(held)))
    }
    for entry in range(0, last + 1, step: tick(last, 10)) {
      place(line(start: (x(entry), y(0)), length: 1.2mm, angle: 90deg, stroke: 0.8pt + ink))
      put(x(entry) - 10mm, y(0) + 3.5mm, 20mm, center, hint(amount(entry)))
    }
    put(start, y(0) + 8mm, width, center, hint[Linje i loggen])

    // The names go from the lowest line up, each pushed clear of the one below, and all kept under the roof.
    let ranked = tallies.enumerate().sorted(key: ((_, (_, tally))) => tally.last())
    let below = y(0) + gap
    for (rank, (seat, (name, tally))) in ranked.enumerate() {
      let pen = (..pens.at(seat), join: "round")
      let points = race.entries.zip(tally).map(((entry, held)) => (x(entry), y(held)))
      // A tally stands still until the entry before the one that changes it.
      let path = points.windows(2).map(((from, to)) => (curve.line((to.first() - width / last, from.last())), curve.line(to)))
      place(curve(stroke: pen, curve.move(points.first()), ..path.flatten()))
      let names-above = ranked.len() - 1 - rank
      let clear-of-the-last = calc.min(y(tally.last()), below - gap)
      below = calc.max(clear-of-the-last, roof + gap * names-above)
      place(line(start: points.last(), end: (x(last) + 4mm, below), stroke: hairline))
      place(line(start: (x(last) + 4mm, below), length: 8mm, stroke: pen))
      put(x(last) + 13mm, below, 44mm, left, grid(
        columns: (auto, 1fr), column-gutter: 1.5mm,
        text(10pt, strong(amount(tally.last()))), text(10pt, fitted(name, height: 5.8mm)),
      ))
    }
  })
}
