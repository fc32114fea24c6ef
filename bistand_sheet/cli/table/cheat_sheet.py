"""The table's own help: what an evening needs, with this game's names."""

import json

from bistand_sheet.cli import help
from bistand_sheet.game.state import State
from bistand_sheet.rules.naming import CATEGORY_WORDS
from bistand_sheet.text.messages import Command, Voice, bilingual, joined, tr


def _names(state: State | None) -> tuple[str, str]:
    """A country and a player to make examples of."""
    countries, players = (list(state.ratings), list(state.players)) if state else ([], [])
    country = "Somalia" if "Somalia" in countries or not countries else countries[0]
    return country, players[0] if players else ""


def _card(state: State | None) -> str:
    country, player = _names(state)
    return joined((country, CATEGORY_WORDS["ernaering"], player))


def welcome(state: State | None) -> str:
    return tr(
        "Play a card as in `{card}`. The start of each word will do, in any order. Tab completes, and {help} has more.",
        card=_card(state),
        help=Command("help"),
    )


def page(voice: Voice, state: State | None) -> str:
    country, player = _names(state)
    who, health = player or tr("PLAYER"), CATEGORY_WORDS["helse"]
    lines = {
        _card(state): tr("Play a card. e, h, i and u are the categories."),
        joined((bilingual("adjust", "juster"), country, health, "+2")): tr("Change a need, as an action card says."),
        Command("award", who, 2): tr("Give certificates. -2 takes them."),
        Command("loan", who, 5000): tr("Lend money."),
        Command("repay", who, tr("all")): tr("Repay all, or an amount."),
        Command("show"): tr("The need index."),
        Command("score"): tr("Points and debts."),
        Command("log", 5): tr("The last entries, or a player's."),
        Command("prices"): tr("Cards, fares and loan limits."),
        Command("undo"): tr("Take back the last entry, or a number."),
        Command("redo"): tr("Bring it back."),
        Command("fix", 3, who): tr("Correct entry 3."),
        joined((_card(state), bilingual("--before", "--før"), 3)): tr("A card that was forgotten."),
        Command("country", "Kenya"): tr("Add a country."),
        Command("player", tr("NAME")): tr("Add a player."),
        Command("player", who, "--focus", country): tr("Choose a focus country."),
        Command("rules"): tr("The house rules."),
        Command("endphase"): tr("When the pile of aid cards is empty."),
        Command("home", who): tr("Has reached an I-land in the end phase."),
        Command("out", who): tr("Is bankrupt or stranded."),
        Command("count", who, 20): tr("Holds this many certificates."),
        Command("new", "--again"): tr("A rematch."),
        Command("help", tr("COMMAND")): tr("More about one command."),
        Command("quit"): tr("Leave the table. Everything is saved."),
    }
    return "\n".join(help.columns(((voice(line).strip("`"), voice(what)) for line, what in lines.items()), indent=""))


def as_json(voice: Voice, state: State | None) -> str:
    return json.dumps({"help": page(voice, state)})
