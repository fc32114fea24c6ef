"""The board of FBI the boardgame."""

from bistand_sheet.answers import prompts, reference, standing
from bistand_sheet.board.definition import Definition, Form, Part
from bistand_sheet.board.fields import BadField, Fields, blaming
from bistand_sheet.fbi import answers, moves, page
from bistand_sheet.fbi.game import FBI, FbiState
from bistand_sheet.fbi.model import RANKS, SETTINGS, Model
from bistand_sheet.fbi.rules import Action
from bistand_sheet.storage.open_game import Contents
from bistand_sheet.storage.planning import Planner
from bistand_sheet.text.errors import NotUnderstood
from bistand_sheet.text.messages import all_of, bilingual, joined, tr

Plans = list[Planner[Model]]

ACTION_TITLES = {Action.SOLVE: bilingual("Solved", "Løst"), Action.HAND: bilingual("Hand", "Hånd")}


def _view(address: str, state: FbiState) -> str:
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


def _summary(state: FbiState) -> str:
    ladder = state.ladder
    return joined([all_of(state.players), answers.the_win(ladder) if ladder.final else answers.phase(ladder)], " · ")


def _new_game(last: FbiState | None, form: Fields) -> Contents:
    agents, rules = list(form.names().values()), form.rules(SETTINGS, may_be_empty=True)
    contents = moves.new_game(agents, rules, ranks_of=last.model if last else None)
    if last:
        form.confirm(prompts.before_a_new_game())
    return contents


def _solve(state: FbiState, form: Fields) -> Plans:
    if not form["player"]:
        raise NotUnderstood(tr("First click the agent who solved the case."))
    return [moves.solve(form["player"], form["points"])]


def _hands(state: FbiState, form: Fields) -> Plans:
    """Those that are filled in, and differ from what is saved."""
    plans = []
    for name, agent in state.players.items():
        cases_field, points_field = f"cases-{name}", f"points-{name}"
        has_points = bool(form[points_field].strip())
        if not (form[cases_field].strip() or has_points):
            continue
        with blaming(cases_field):
            cases = moves.hand_number(form[cases_field], tr("Type how many cases {agent} has left.", agent=name))
        with blaming(points_field):
            missing = tr("Add up the points on the cases that {agent} has left.", agent=name)
            points = moves.hand_number(form[points_field], missing) if cases or has_points else 0
        if points and not cases:
            raise BadField(cases_field, tr("Type how many cases {agent} has left.", agent=name))
        if (cases, points) != (agent.unsolved, agent.in_hand):
            plans.append(moves.counted_hand(name, cases, points))
    return plans


def _rank(state: FbiState, form: Fields) -> Plans:
    slot = form.number("rank") if form["rank"] else None
    with blaming("name"):
        moves.rank_name(state.model, slot, form["name"])
    with blaming("step"):
        moves.rank_step(state.model, slot, form["step"])
    return [moves.set_rank(slot, form["name"], form["step"], form["note"])]


FORMS: dict[str, Form[FbiState, Model]] = {
    "solve": _solve,
    "hands": _hands,
    "undo": lambda state, form: [moves.undo(form.number("entry"))],
    "redo": lambda state, form: [moves.redo(form.number("entry"))],
    "fix": lambda state, form: [moves.fix(form.number("entry"), form.get("player"), form.get("points"))],
    "join": lambda state, form: [moves.add_agent(form["name"])],
    "rename-player": lambda state, form: [moves.rename_agent(form["player"], form["name"])],
    "remove-player": lambda state, form: [moves.remove_agent(form["player"])],
    "rules": lambda state, form: [moves.set_rules(form.rules(SETTINGS))],
    "rank": _rank,
    "remove-rank": lambda state, form: [moves.remove_rank(form.number("rank"))],
}

DEFINITION = Definition(
    game=FBI,
    pages=("ladder", "hands", "setup"),
    view=_view,
    templates="fbi",
    names={
        "Action": Action,
        "CHOICE_TITLES": {"down": tr("down"), "up": tr("up")},
        "MAX_RANKS": RANKS.slots,
        "RULE_TITLES": {"top": tr("Steps to the top"), "halves": tr("Half points are rounded")},
        "SETTINGS": SETTINGS,
        "answers": answers,
        "reference": reference,
        "standing": standing,
    },
    in_full=lambda word: ACTION_TITLES[word] if isinstance(word, Action) else word,
    forms=FORMS,
    new_game=_new_game,
    rematch=moves.rematch,
    question=answers.question,
    news=lambda pending: [],  # nothing is handed over in this game
    summary=_summary,
    parts={"page": Part(tr("The rules and the ladder"), tr("One page, to have on the table"))},
    printout=lambda state, part, workbook: page.printout(state.ladder if state else None, workbook),
)
