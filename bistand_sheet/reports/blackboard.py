"""One table's report: the few figures that go on the blackboard, and the sentences that go with them."""

from bistand_sheet.game.state import State
from bistand_sheet.reports.need import Data, aim, needs
from bistand_sheet.rules.entries import Action
from bistand_sheet.text.messages import all_of, joined, tr, tr_n

QUESTION = tr("Did aid go where the need was greatest?")
VERDICTS = {
    "yes": tr("Yes."),
    "chance": tr("No more than by chance."),
    "no": tr("No, it went elsewhere."),
    None: tr("It is too early to tell."),
}


def figures(state: State) -> Data:
    """A game's figures, as every report has them in its JSON. They name no player."""
    need = aim(needs(state))
    helped = {name for name, country in need["countries"].items() if country["cards"]}
    return {
        "phase": state.phase,
        "cards": need["cards"],
        "paid_out": state.rules.certificates - state.certificates_left,
        "borrowed": sum(entry.value or 0 for entry in state.log if entry.counts and entry.action is Action.LOAN),
        "not_helped": [name for name in state.ratings if name not in helped],
        "need": need,
    }


def percent(share: float | None) -> str:
    """A half goes up, as in the PDF."""
    return "–" if share is None else f"{int(share * 100 + 0.5)} %"


def verdict(need: Data) -> list[str]:
    """The answer to QUESTION, and then how it was found."""
    if not need["cards"]:
        return [tr("No card has been played.")]
    if not need["even_share"]:
        return [tr("The need was the same everywhere.")]
    aimed = tr_n(
        "{aimed} of {count} card ({share}) met a great need.",
        "{aimed} of {count} cards ({share}) met a great need.",
        count=need["cards"],
        aimed=need["well_aimed"],
        share=percent(need["share"]),
    )
    by_chance = tr("Had the cards been played at random, about {share} would have.", share=percent(need["even_share"]))
    return [joined([VERDICTS[need["verdict"]], aimed]), by_chance, great_need(need)]


def great_need(need: Data) -> str:
    """What counts as a great need. Games with different start ratings can have different limits."""
    if need["great_from"] is None:
        return tr("A great need is a rating in the top quarter of a game's start ratings.")
    return tr("A great need is a rating of {rating} or more when the card was played.", rating=need["great_from"])


def no_help(countries: list[str]) -> str:
    if not countries:
        return tr("Every country got help.")
    return tr("No help: {countries}.", countries=all_of(countries))
