// The look that all printouts share. It knows no game.
//
//   #import "/printing/theme.typ": *
//   #show: paper.with(title: "The game")
//   #banner("A page", note: [A line about it])
//   #sheet((1fr, 20mm), ("Navn", "Poeng"), data.players.map(p => (fitted(p.name), amount(p.points))))

#let data = json(bytes(sys.inputs.at("data", default: "{}")))

// The workbook's colours.
#let navy = rgb("1F3A4D")
#let ink = rgb("1B1B1B")
#let grey = rgb("5F6B73")
#let pale = rgb("EEF1F3")
#let gold = rgb("FFE9A8")
#let amber = rgb("FDCB6E")
#let orange = rgb("EC8532")
#let rust = rgb("8C2D04")
// Darker than the workbook's lines, which an office printer would lose.
#let hairline = 0.5pt + rgb("9AA6AE")

// A user's text, made to fit its cell's width and `height`: it shrinks, wraps, and at last breaks inside a word.
// The cell's column must have a width of its own, not `auto`.
#let fitted(words, height: 2em) = if words != none {
  layout(room => {
    let body
    for percent in range(100, 20, step: -5) {
      let sized = text.with(size: text.size * percent / 100)
      let too-wide(word) = measure(sized(word)).width > room.width
      if percent > 75 and words.split().any(too-wide) { continue }
      let breakable(word) = word.clusters().map(box).join()
      let parts = words.split().map(word => if too-wide(word) { breakable(word) } else { word })
      body = sized(par(leading: 0.35em, parts.join(" ")))
      if measure(body, width: room.width).height <= height.to-absolute() { break }
    }
    body
  })
}

// The sign after a number or a rule that is ours. The footer explains it, on each page that has one.
#let ours = [#text(rust, weight: "bold")[\*]<ours>]

// The workbook's name tells one table's pages from another's.
#let footer(title, workbook) = context {
  set text(9pt, grey)
  if query(<ours>).any(sign => sign.location().page() == here().page()) {
    place(dy: -3.8mm)[#text(rust)[\*] Dette er vårt forslag. Regelheftet sier ikke sikkert hvordan det skal være.]
  }
  grid(
    columns: (auto, 1fr, auto), column-gutter: 4mm, align: (left, center, right),
    smallcaps(title), if workbook != "" { text(ink, strong(fitted(workbook, height: 1em))) }, counter(page).display(),
  )
}

// A4 with `title`, the data's `workbook` and the page number in the footer.
#let paper(title: "", body) = {
  set document(title: title, date: none)
  set text(font: "Libertinus Serif", size: 11pt, lang: "nb", fill: ink, hyphenate: false)
  set par(leading: 0.5em, spacing: 0.8em)
  set block(spacing: 4mm)
  set page(
    paper: "a4",
    margin: (x: 14mm, top: 13mm, bottom: 17mm),
    footer: footer(title, data.at("workbook", default: "")),
  )
  show heading.where(level: 1): it => text(26pt, weight: "bold", it.body)
  show heading.where(level: 2): it => block(sticky: true, above: 6mm, below: 2.5mm, text(14pt, navy, it.body))
  body
}

// A page's title, which is also its bookmark. `note` goes under it, and `emblem` to the right.
#let banner(title, note: none, emblem: none) = block(
  width: 100%, fill: navy, inset: (x: 6mm), stroke: (bottom: 1.2mm + amber), below: 5mm, sticky: true,
  grid(
    columns: (1fr, auto), rows: 21mm, align: horizon, column-gutter: 4mm,
    stack(
      spacing: 3mm,
      text(white, heading(title)),
      ..if note != none { (text(gold, style: "italic", note),) },
    ),
    emblem,
  ),
)

// A framed box with a heading.
#let panel(title, body, height: auto, fill: none) = block(
  width: 100%, height: height, fill: fill, stroke: 0.8pt + navy, radius: 2mm, clip: true, breakable: false,
  {
    block(width: 100%, fill: pale, inset: (x: 3mm, y: 2.2mm), below: 0mm, text(12.5pt, navy, strong(title)))
    block(width: 100%, inset: 3mm, above: 0mm, body)
  },
)

// A ruled table whose header repeats on each page. `rows` is an array of arrays of cells, and `height` is
// each row's. The first column is set to the left and the others centred, unless `align` says otherwise.
#let sheet(columns, header, rows, height: auto, align: auto, ..options) = table(
  columns: columns,
  rows: (auto, height),
  align: (x, _) => horizon + if align != auto { align.at(x) } else if x == 0 { left } else { center },
  stroke: hairline,
  inset: (_, y) => (x: 2mm, y: if y == 0 or height == auto { 2mm } else { 0mm }),
  ..options,
  table.header(..header.map(title => table.cell(fill: navy, text(10pt, white, strong(title))))),
  ..rows.flatten(),
)

// Empty rows for `sheet`, to fill in by pencil.
#let blanks(rows, columns) = range(rows).map(_ => (none,) * columns)

// 20 000, in one piece.
#let amount(number) = {
  let backwards = str(calc.abs(number)).rev()
  let digits = backwards.clusters().chunks(3).map(array.join).join("\u{a0}").rev()
  if number < 0 { "−" + digits } else { digits }
}

// 6,25
#let two-decimals(number) = {
  let hundredths = int(calc.round(calc.abs(number) * 100))
  let (whole, rest) = (calc.quo(hundredths, 100), calc.rem(hundredths, 100))
  if number < 0 { "−" }
  amount(whole) + if rest < 10 { ",0" } else { "," } + str(rest)
}

// Alf, Rikke og Ronny
#let all-of(words) = words.join(", ", last: " og ")

#let hint(body) = text(9.5pt, grey, body)
#let checkbox = box(width: 3.6mm, height: 3.6mm, stroke: 0.8pt + navy, radius: 0.5mm, baseline: 0.6mm)
// A line to write on.
#let blank(width) = box(width: width, stroke: (bottom: hairline))
