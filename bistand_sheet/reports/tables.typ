// What the report's tables share.
#import "/printing/theme.typ": *

// 21, 12,5 or 8,75
#let rate(number, times: 1) = if number == none { "–" } else {
  two-decimals(number * times).trim("0", at: end).trim(",", at: end)
}
#let percent(share) = if share == none [–] else [#int(share * 100 + 0.5)~%]
#let name(words) = fitted(words, height: 5.8mm)

// Groups of rows that no page break may part, each as its first row and its length: the first three and the last three.
#let _kept-together(count) = if count > 6 {
  ((0, 3), ..range(3, count - 3).map(row => (row, 1)), (count - 3, 3))
} else if count > 0 { ((0, count),) } else { () }

// A table with names in its first column. A `note` goes above it, where it cannot be left alone on the next page.
#let rows(columns, header, rows, note: none, height: 6.6mm) = {
  // An unbreakable cell, in a last column with no width, holds each group together.
  for (first, length) in _kept-together(rows.len()) {
    rows.at(first).push(table.cell(rowspan: length, breakable: false, none))
  }
  if note != none { block(sticky: true, below: 2.5mm, hint(note)) }
  sheet((1fr, ..columns, 0pt), (..header, ""), rows, height: height)
}
