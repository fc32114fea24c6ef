// The pack's pictures. They are line drawings, so that they lose nothing in black and white.
#import "theme.typ": *

// SVG paths on a square of 24.
#let _ring(x, y, r) = {
  let arc(to) = ("A", r, r, 0, 0, 0, to, y)
  ("M", x - r, y, ..arc(x + r), ..arc(x - r), "Z").map(str).join(" ")
}
#let _paths = (
  ernaering: "M3 12h18a9 8 0 0 1-5 7v2H8v-2a9 8 0 0 1-5-7Z M8 9c-2-2 2-3 0-5 M12 9c-2-2 2-4 0-6 M16 9c-2-2 2-3 0-5",
  helse: "M12 21C5 16 2.5 12 2.5 8.5a5 5 0 0 1 9.5-2 5 5 0 0 1 9.5 2C21.5 12 19 16 12 21Z M12 10v6 M9 13h6",
  infrastruktur: "M1 16h22 M6 4v17 M18 4v17 M1 12Q5 10 6 5Q12 17 18 5Q19 10 23 12 M10 10.5V16 M14 10.5V16",
  utdanning: "M12 7Q8 3.5 2 5v13q6-1.5 10 2 4-3.5 10-2V5q-6-1.5-10 2v13 M5 9q2 0 4 1 M5 13q2 0 4 1 M19 9q-2 0-4 1 M19 13q-2 0-4 1",
  car: "M4.5 17H2v-4l3-1 3-5h7l3.5 5 3.5 1v4h-2.5 M9.5 17h5 M5 12h13.5 M11.5 7v5" + _ring(7, 17, 2.3) + _ring(17, 17, 2.3),
  train: "M8 2.5h8q3 0 3 3V15q0 3-3 3H8q-3 0-3-3V5.5q0-3 3-3Z M5 11h14 M5 6h14 M12 6v5 M9 18l-3 4 M15 18l3 4" + _ring(9, 14.5, 0.5) + _ring(15, 14.5, 0.5),
  boat: "M2 16h20l-4 5H6Z M11 16V2l9 11h-9 M8 7l-4 6h4Z",
  flight: "M12 2q1.6 1 1.6 4v3l8.4 5v2l-8.4-2.5V18l2.9 2.5V22L12 21l-4.5 1v-1.5l2.9-2.5v-4.5L2 16v-2l8.4-5V6q0-3 1.6-4Z",
  jet: "M2 7h2.5l3 4H16q4 0 6.5 4H5Z M13 15l-4 5h3l6-5 M14 11l-3-4H9l1.5 4",
  tank: "M6 14h12a3 3 0 0 1 0 6H6a3 3 0 0 1 0-6Z M6 14l1.5-6H13l2 6 M14 10.5h8 M7 17h.1 M12 17h.1 M17 17h.1",
  coins: "M4 7a8 3 0 0 0 16 0A8 3 0 0 0 4 7v10a8 3 0 0 0 16 0V7 M4 12a8 3 0 0 0 16 0",
  star: "M12 2l3 6.8 7.3.7-5.5 4.9 1.6 7.2L12 17.8l-6.4 3.8 1.6-7.2L1.7 9.5 9 8.8Z",
  bars: "M3 3h18v18H3Z M9 3v18 M15 3v18",
  globe: _ring(12, 12, 10) + "M12 2a5 10 0 0 0 0 20 5 10 0 0 0 0-20v20 M2 12h20 M4 6q8 3 16 0 M4 18q8-3 16 0",
)

#let icon(name, size: 6mm, colour: navy, fill: none, weight: 1.5) = {
  let attributes = (
    d: _paths.at(name),
    fill: if fill == none { "none" } else { fill.to-hex() },
    stroke: colour.to-hex(),
    stroke-width: str(weight),
    stroke-linecap: "round",
    stroke-linejoin: "round",
  )
  let path = "<path " + attributes.pairs().map(((key, value)) => key + "='" + value + "'").join(" ") + "/>"
  let svg = "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 24 24'>" + path + "</svg>"
  box(baseline: 20%, image(bytes(svg), width: size, height: size))
}

// The world, circled by a route of the board's fields.
#let world(size, colour: navy, fill: none) = box(width: size, height: size, {
  for step in range(20) {
    let (x, y) = (calc.sin, calc.cos).map(f => f(step * 18deg) * size * 0.46)
    let stop = calc.rem(step, 5) == 0
    let field = circle(radius: size * if stop { 0.04 } else { 0.018 }, fill: if stop { orange } else { colour })
    place(center + horizon, dx: x, dy: y, field)
  }
  place(center + horizon, icon("globe", size: size * 0.84, colour: colour, fill: fill, weight: 0.7))
})

// A rosette, as on a certificate.
#let seal(size, body, fill: amber) = box(width: size, height: size, {
  let point(step) = (calc.sin, calc.cos).map(f => size * (0.5 + f(step * 9deg) * (0.5 - 0.05 * calc.rem(step, 2))))
  place(top + left, polygon(fill: fill, stroke: size / 90 + navy, ..range(40).map(point)))
  place(center + horizon, circle(radius: size * 0.37, stroke: size / 120 + navy))
  place(center + horizon, text(size * 0.42, navy, top-edge: "bounds", bottom-edge: "bounds", strong(body)))
})
