// What the report's tables share.
#import "/printing/theme.typ": *

#let kinds = (ernaering: "Ernæring", helse: "Helse", infrastruktur: "Infrastruktur", utdanning: "Utdanning")
#let rate(number, times: 1) = if number == none { "–" } else { two-decimals(number * times) }
#let name(words) = fitted(words, height: 5.8mm)

// A table with names in its first column. A `note` goes above it, where it cannot be left alone on the next page.
// A last column with no width ties the first three rows together, and the last three.
#let rows(columns, header, rows, note: none, height: 6.6mm) = {
  let count = rows.len()
  let ties = if count <= 6 { ((0, count),) } else { ((0, 3), ..range(3, count - 3).map(at => (at, 1)), (count - 3, 3)) }
  for (at, span) in ties.filter(((_, span)) => span > 0) {
    rows.at(at).push(table.cell(rowspan: span, breakable: false, none))
  }
  if note != none { block(sticky: true, below: 2.5mm, hint(note)) }
  sheet((1fr, ..columns, 0pt), (..header, ""), rows, height: height)
}
