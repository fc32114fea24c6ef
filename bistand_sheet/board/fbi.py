"""The board of FBI the boardgame."""

from bistand_sheet.answers import questions, reference, standing
from bistand_sheet.board.definition import Definition, Form, Part
from bistand_sheet.board.fields import BadField, Fields, blaming, for_each
from bistand_sheet.fbi import answers, moves
from bistand_sheet.fbi.model import RANKS, SETTINGS, Fbi, FbiDraft
from bistand_sheet.fbi.rules import MAX_POINTS, Action
from bistand_sheet.game import shared_moves
from bistand_sheet.storage.contents import Contents
from bistand_sheet.text.errors import NotUnderstood
from bistand_sheet.text.messages import all_of, bilingual, joined, tr

ACTION_TITLES = {Action.SOLVE: bilingual("Solved", "Løst"), Action.HAND: bilingual("Hand", "Hånd")}


def _view(address: str, state: Fbi) -> str:
    """The front page and the big screen show what matters most just now."""
    if address not in ("", "tv"):
        return address
    if state.ladder.final:
        return "result"
    if address == "tv":
        return "ladder"
    if not state.players:
        return "setup"
    return "hands" if state.ladder.ended else "ladder"


def _summary(state: Fbi) -> str:
    ladder = state.ladder
    return joined([all_of(state.players), answers.the_win(ladder) if ladder.final else answers.phase(ladder)], " · ")


def _new_game(last: Fbi | None, form: Fields) -> Contents:
    agents, rules = list(form.names().values()), form.rules(SETTINGS, may_be_empty=True)
    contents = moves.new_game(agents, rules, ranks_of=last)
    if last:
        form.confirm(questions.BEFORE_A_NEW_GAME)
    return contents


def _solve(draft: FbiDraft, form: Fields) -> None:
    if not form["player"]:
        raise NotUnderstood(tr("First click the agent who solved the case."))
    moves.solve(draft, form["player"], form["points"])


def _hands(draft: FbiDraft, form: Fields) -> None:
    """Those that are filled in, and differ from what is saved."""
    agents, doubtful = draft.model.players, []

    def enter(name: str) -> None:
        cases_field, points_field = f"cases-{name}", f"points-{name}"
        cases, points = form.up_to(MAX_POINTS, cases_field), form.up_to(MAX_POINTS, points_field)
        if (points is not None and cases is None) or (points and not cases):
            raise BadField(cases_field, tr("Type how many cases {agent} has left.", agent=name))
        if cases and points is None:
            raise BadField(points_field, tr("Add up the points on the cases that {agent} has left.", agent=name))
        if cases is not None and (cases, points or 0) != (agents[name].unsolved, agents[name].in_hand):
            moves.enter(draft, Action.HAND, name, points=points or 0, cases=cases)
            if cases > (points or 0):
                doubtful.append(joined((name, answers.hand(cases, points or 0)), ": "))

    for_each(agents, enter)
    if not draft.done and (missing := draft.model.ladder.missing_hands):
        raise BadField(f"cases-{missing[0]}", tr("Type how many cases {agent} has left.", agent=missing[0]))
    if doubtful:
        form.confirm([tr("Are there really more cases than points?"), *doubtful])


def _rank(draft: FbiDraft, form: Fields) -> None:
    slot = moves.rank_slot(draft.model, form.number("rank") if form["rank"] else None)
    with blaming("name"):
        name = moves.rank_name(draft.model, slot, form["name"])
    with blaming("step"):
        step = moves.rank_step(draft.model, slot, form["step"])
    moves.set_rank(draft, slot, name, step, form["note"])


FORMS: dict[str, Form[Fbi]] = {
    "solve": _solve,
    "hands": _hands,
    "fix": lambda draft, form: moves.fix(draft, form.number("entry"), form.get("player"), form.get("points")),
    "join": lambda draft, form: moves.add_agent(draft, form["name"]),
    "rename-player": lambda draft, form: shared_moves.rename_player(draft, form["player"], form["name"]),
    "remove-player": lambda draft, form: moves.remove_agent(draft, form["player"]),
    "rules": lambda draft, form: shared_moves.set_rules(draft, form.rules(SETTINGS)),
    "rank": _rank,
    "remove-rank": lambda draft, form: moves.remove_rank(draft, form.number("rank")),
}

DEFINITION = Definition(
    game=Fbi,
    pages=("ladder", "hands", "setup"),
    view=_view,
    templates="fbi",
    names={
        "Action": Action,
        "MAX_RANKS": RANKS.slots,
        "SETTINGS": SETTINGS,
        "answers": answers,
        "reference": reference,
        "standing": standing,
    },
    in_full=lambda word: ACTION_TITLES[word] if isinstance(word, Action) else word,
    forms=FORMS,
    new_game=_new_game,
    planned=lambda form: Fbi(moves.planned(list(form.names().values()), form.rules(SETTINGS, may_be_empty=True))),
    rematch=moves.rematch,
    question=answers.question,
    news=lambda pending: [],  # nothing is handed over in this game
    summary=_summary,
    parts={"page": Part(tr("The rules and the ladder"), tr("One page, to have on the table"))},
    printout=lambda state, part, workbook: answers.printout(state, workbook),
)
