"""A short use of the Python API. It writes api.xlsx in the current folder."""

from bistand_sheet import Game, Refused, to_frame

game = Game.create("api.xlsx", players={"Petter": "Somalia", "Trine": "Brasil"}, seed=1, force=True)
game.adjust("Brasil", "infrastruktur", 9)

outcome = game.play("Brasil", "infrastruktur", "Trine")
print(f"Trine gets {outcome.entry.certificates} certificates")

try:
    game.loan("Petter", 50_000)
except Refused as refusal:
    print(refusal)

state = Game.open("api.xlsx").state()
print(state.phase, state.certificates_left, state.average("Brasil"), state.winners)
print(to_frame(state, "score"))
