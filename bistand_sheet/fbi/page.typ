#import "/printing/theme.typ": *
#show: paper.with(title: "FBI the boardgame")

#banner("FBI the boardgame", note: [Et spill av Asbjørn Lunde (betaversjon). Huskeark og karrierestige.])

#let rules = {
  set text(10.5pt)
  panel("Før dere begynner", list(
    [Velg en farge. Du får 2 agenter, 3 luper og 2 mobiltelefoner.],
    [Sett den ene agenten din på trinn 0. De andre brikkene er markørene dine.],
    [Legg kortene i fire bunker: Crime (saker), Suspects (mistenkte), Leads (spor) og Actions (hjelp fra FBI).],
    [Legg 5 Suspects, 5 Leads og 5 Actions åpent på brettet.],
    [Alle får 3 Crime-kort på hånden.],
  ))
  panel("Når det er din tur, gjør du én av disse", enum(
    [*Trekk eller bytt kort.* Trekk to fra samme bunke: Suspects, Leads eller Actions. Legg det ene åpent på en ledig
      plass, eller bytt ut et kort uten markør. Kast det andre. Er to plasser ledige, kan du legge ut begge.],
    [*Flytt en markør.* Sett agenten på en Suspect, en lupe på en Lead eller en mobiltelefon på en Action. Du kan ta
      en markør tilbake i stedet, men aldri flytte den rett fra kort til kort.],
    [*Løs en sak.* Du må ha markør på alle kortene som Crime-kortet ber om. Ta markørene tilbake, kast kortene, og gå
      ett trinn opp for hvert poeng.],
    [*Trekk en ny sak.* Trekk to Crime-kort. Behold det ene, og legg det andre underst i bunken.],
  ) + [Graden din på stigen kan gi fordeler og ulemper, for eksempel flere kort å velge i eller færre poeng.])
  panel("Hvem vinner?", list(
    [Spillet er slutt når noen når toppen.],
    [Legg sammen poengene på sakene du har igjen. Gå halvparten så mange trinn ned. Rund av
      #if data.up [oppover] else [nedover], og stopp på trinn 0.\*],
    [Den som står på høyest trinn, vinner.\* Står flere likt, vinner den som har færrest saker igjen. Er det fortsatt
      likt, deler dere seieren.\*],
  ))
  let agents = data.agents.map(name => (fitted(name, height: 6mm), none, none, none))
  sheet((1fr, 15mm, 15mm, 15mm), ("Agent", "Trinn", "Ned", "Poeng"), agents + blanks(6 - agents.len(), 4), height: 7mm)
}

#let ladder = {
  let height = calc.min(14mm, 218mm / data.steps.len())
  set text(size: calc.min(11pt, height * 0.75))
  let number(step) = strong(str(step.step)) + if data.guessed and step == data.steps.first() [\*]
  let title(step) = if step.note == "" { step.name } else { step.name + ": " + step.note }
  sheet(
    (14mm, 1fr),
    ("Trinn", "Grad"),
    data.steps.map(step => (number(step), if step.name != "" { fitted(title(step), height: height * 0.85) })),
    height: height,
    align: (center, left),
    fill: (_, y) => if y > 0 and data.steps.at(y - 1).name != "" { gold },
  )
}

#grid(columns: (4fr, 3fr), column-gutter: 6mm, rules, ladder)
#hint[\* Dette er vårt forslag. Regelheftet sier ikke sikkert hvordan det skal være.]
