#import "/printing/theme.typ": *
#show: paper.with(title: "FBI the boardgame")

#banner("FBI the boardgame", note: [Et spill av Asbjørn Lunde (betaversjon). Huskeark og karrierestige.])

#let rules = {
  panel("Forberedelser", list(
    [Hver agent tar brikkene i én farge: 2 agenter, 3 luper og 2 mobiltelefoner.],
    [Sett én agent på trinn 0.],
    [Lag en bunke av hver korttype. Snu 5 Suspects, 5 Leads og 5 Actions.],
    [Del ut 3 Crime-kort til hver.],
  ))
  panel("Din tur: velg én ting", enum(
    [*Bytt kort.* Trekk to av samme type. Legg ett åpent, på en ledig plass eller over et kort uten markør.],
    [*Flytt en markør.* Sett den på et åpent kort, eller ta den tilbake. Aldri rett fra kort til kort.],
    [*Løs en sak.* Har du markør på alt saken krever, går du ett trinn opp for hvert poeng. Graden kan gi færre.],
    [*Trekk Crime-kort.* Se på to, og behold ett.],
  ))
  panel("Slutt og poeng", {
    list(
      [Spillet slutter når noen når toppen.],
      [Summer poengene på de uløste sakene dine, og gå halvparten tilbake, rundet #if data.up [opp] else [ned].\*],
      [Høyeste trinn vinner. Ved likhet vinner færrest uløste saker. Ellers deles seieren.\*],
    )
    hint[\* Avrunding og delt seier er vår tolkning.]
  })
  let agents = data.agents.map(name => (fitted(name, height: 6mm), none, none, none))
  sheet((1fr, 15mm, 15mm, 15mm), ("Agent", "Trinn", "Trekk", "Poeng"), agents + blanks(6 - agents.len(), 4), height: 8mm)
}

#let ladder = {
  let height = calc.min(14mm, 216mm / data.steps.len())
  set text(size: calc.min(11pt, height * 0.75))
  let line(step) = if step.note == "" { step.rank } else { step.rank + ": " + step.note }
  sheet(
    (14mm, 1fr),
    ("Trinn", "Grad"),
    data.steps.map(step => (strong(str(step.step)), if step.rank != "" { fitted(line(step), height: height * 0.85) })),
    height: height,
    align: (center, left),
    fill: (_, y) => if y > 0 and data.steps.at(y - 1).rank != "" { gold },
  )
  if data.guessed { hint[Reglene sier ikke hvor lang stigen er. Lengden her er vår gjetning.] }
}

#grid(columns: (1fr, 1fr), column-gutter: 6mm, rules, ladder)
