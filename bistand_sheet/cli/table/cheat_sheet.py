"""The table's own help: what an evening needs, with this game's names."""

from bistand_sheet.cli import help, vocabulary
from bistand_sheet.game.model import Bistand
from bistand_sheet.rules.naming import CATEGORY_WORDS
from bistand_sheet.text.messages import Command, Voice, all_of, joined, tr

RARE = ("rules", "roll", "new", "open", "check", "sync", "restore", "export", "fbi")


def _names(state: Bistand | None) -> tuple[str, str]:
    """A country and a player to make examples of."""
    countries, players = (list(state.ratings), list(state.players)) if state else ([], [])
    country = "Somalia" if "Somalia" in countries or not countries else countries[0]
    return country, players[0] if players else ""


def _card(state: Bistand | None) -> str:
    country, player = _names(state)
    return joined((country, CATEGORY_WORDS["ernaering"], player))


def welcome(state: Bistand | None) -> str:
    return tr(
        "Play a card as in `{card}`. The start of each word will do, in any order. Tab completes, and {help} has more.",
        card=_card(state),
        help=Command("help"),
    )


def page(voice: Voice, state: Bistand | None) -> str:
    country, player = _names(state)
    who = player or tr("PLAYER")
    lines = {
        _card(state): tr("Play a card. e, h, i and u are the categories."),
        joined((_card(state), vocabulary.shown("--before"), 3)): tr("A card that was forgotten before entry 3."),
        Command("adjust", country, CATEGORY_WORDS["helse"], "+2"): tr("Change a need, as an action card says."),
        Command("award", who, 2): tr("Give certificates. -2 takes them."),
        Command("loan", who, 5000): tr("Lend money."),
        Command("repay", who, tr("all")): tr("Repay all, or an amount."),
        joined(map(Command, ("show", "score", "log", "prices")), ", "): tr("Look at the game."),
        joined(map(Command, ("undo", "redo")), ", "): tr("Take back the last entry, or bring it back."),
        Command("fix", 3, who): tr("Correct entry 3."),
        joined((Command("player", tr("NAME")), Command("country", tr("NAME"))), ", "): tr("Add a player or a country."),
        Command("player", who, "--focus", country): tr("Choose a focus country."),
        Command("endphase"): tr("When the pile of aid cards is empty."),
        Command("home", who): tr("Has reached an I-land in the end phase."),
        Command("out", who): tr("Is bankrupt or stranded."),
        Command("finish"): tr("End the game now, and name the winner."),
        Command("count", who, 20): tr("Holds this many certificates."),
        joined(map(Command, ("report", "print")), ", "): tr("See where the aid went, or make a PDF."),
        Command("new", "--again"): tr("Play again, with the same players."),
        Command("quit"): tr("Leave the table. Everything is saved."),
    }
    rows = [(voice(line).replace("`", ""), voice(what)) for line, what in lines.items()]
    more = tr(
        "There is also {commands}. {help} tells more about one.",
        commands=all_of(map(vocabulary.shown, RARE)),
        help=Command("help", tr("COMMAND")),
    )
    return "\n".join([*help.columns(rows, indent=""), voice(more)])
