// The world map on paper. world/chart.py says where each name goes, in units of which the map is 1000 wide.
#import "pieces.typ": *

#let chart = data.map
#let (red-circle, beige) = (rgb("D61F1F"), rgb("E6C98F"))

#let _svg(paths, width) = image(
  bytes("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 " + chart.size.map(str).join(" ") + "'>" + paths + "</svg>"),
  width: width,
)
#let _path(outline, fill, stroke, weight) = (
  "<path d='" + outline + "' fill='" + fill + "' stroke='" + stroke + "' stroke-width='" + str(weight)
    + "' stroke-linejoin='round'/>"
)
// Puts the middle of `body` at a point.
#let _at(point, unit, body) = place(
  dx: point.at(0) * unit - 50mm, dy: point.at(1) * unit - 20mm,
  box(width: 100mm, height: 40mm, align(center + horizon, body)),
)

// Filled for a U-land and open for a city, so that they differ in black and white too.
#let dot(kind, radius: 1.5mm) = box(if kind == "country" {
  circle(radius: radius, fill: red-circle, stroke: 0.7pt + white)
} else if kind == "city" {
  circle(radius: radius, fill: beige.lighten(40%), stroke: 0.9pt + ink)
} else {
  circle(radius: radius / 2, fill: ink)
})
#let signs = (fundraising: "coins", prison: "bars")

// A small world with a ring around one country.
#let locator(name, width) = {
  let unit = width / chart.size.at(0)
  let label = chart.countries.find(label => label.name == name)
  if label != none {
    box(width: width, align(top + left, {
      _svg(_path(chart.silhouette, "#C9D1D6", "none", 0), width)
      place(top + left, _at(label.mark, unit, circle(radius: 2.1mm, stroke: 0.7pt + red-circle)))
      place(top + left, _at(label.mark, unit, dot("country", radius: 1.2mm)))
    }))
  }
}

// `key` stands where the chart keeps the sea free.
#let world-map(width, key) = {
  let unit = width / chart.size.at(0)
  let labels = chart.landmarks + chart.countries
  let own = chart.countries.map(label => chart.outlines.at(label.code, default: "")).join(default: "")
  set text(chart.font_size * unit, top-edge: 0.75em, bottom-edge: -0.25em)
  set par(leading: 0em)
  block(width: width, stroke: 0.8pt + navy, radius: 2mm, clip: true, {
    _svg(_path(chart.outlines.values().join(), "#F1F1EE", "#A9B0B5", 0.5) + _path(own, "#FDCB6E", "#1F3A4D", 0.9), width)
    set place(top + left)
    for label in labels {
      let (start, end) = (label.mark, label.end).map(point => point.map(each => each * unit))
      place(line(start: start, end: end, stroke: if label.kind == "country" { 1.1pt + ink } else { 0.5pt + grey }))
    }
    for label in labels {
      let (left, top, right, bottom) = label.box
      let name = label.lines.join(linebreak())
      _at(label.mark, unit, dot(label.kind))
      _at(((left + right) / 2, (top + bottom) / 2), unit, if label.kind == "country" {
        box(fill: white, stroke: 0.7pt + ink, radius: 2mm, inset: (x: 5 * unit, y: 3 * unit), strong(name))
      } else {
        let sign = if label.kind in signs { icon(signs.at(label.kind), size: 17 * unit) + h(2 * unit) }
        box(fill: white, radius: 1mm, inset: 2 * unit, sign + text(navy, emph(name)))
      })
    }
    let (left, top, right, bottom) = chart.key.map(each => each * unit)
    place(dx: left, dy: top, box(width: right - left, height: bottom - top, key))
  })
}
