// The pack for Bistandsspillet. pack.py gives it its data.
#import "theme.typ": *
#show: paper.with(title: "Bistandsspillet")

#for part in data.parts {
  pagebreak(weak: true)
  include part + ".typ"
}
