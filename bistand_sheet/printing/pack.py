"""The pack for Bistandsspillet: which parts to print, and the facts that its templates are given."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict
from itertools import cycle, islice
from typing import Any

from bistand_sheet.answers import standing
from bistand_sheet.game import setting_up
from bistand_sheet.game.model import Bistand
from bistand_sheet.limits import MAX_PLAYERS
from bistand_sheet.printing.printout import Printout
from bistand_sheet.rules import prices
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.replay import Phase, Status
from bistand_sheet.rules.setup import CATEGORIES, CITIES, SETTINGS, SHORT_GAME, HouseRules
from bistand_sheet.text import matching
from bistand_sheet.text.errors import Refused
from bistand_sheet.text.messages import NORWEGIAN, Command, bilingual, tr
from bistand_sheet.workbook import norwegian
from bistand_sheet.world import chart

# Each part has a template of its name. The titles on its pages will do as names too.
PARTS = {
    "result": ("Resultat", "Diplom", "Diplomer"),
    "setup": ("Oppsett",),
    "map": ("Kart", "Navnelapper"),
    "index": ("Behovsindeks",),
    "quick": ("Hurtigindeks",),
    "cards": ("Satsingskort", "kort"),
    "ledger": ("Logg", "Lån", "Pause"),
    "money": ("Penger",),
    "teacher": ("Læreren", "Til læreren"),
    "account": ("Kassabok",),
}
ONLY_WHEN_NAMED = {"ledger", "money", "teacher", "account"}

NOTES = (1, 10, 50, 100, 500, 1000, 5000, 10_000, 50_000, 100_000)
SMALLEST_PRICE_STEP = 100  # smaller notes are only for start cash that needs them
BANKS_RESERVE = 5000  # for each player, on top of a full loan: change, fundraising and action cards
ACROSS, DOWN = 4, 9  # notes on a page
SMALL_CHANGE = (100, 500, 100, 1000)


def pack(state: Bistand | None, parts: Iterable[str] = (), workbook: str = "") -> Printout:
    """The named parts, or the usual ones. With no state they are blanks. Each page names `workbook`, if given."""
    chosen = _choose(parts, has_result=bool(state and state.players and state.phase is Phase.OVER))
    if state is None:
        rules = SHORT_GAME if "teacher" in chosen else {}
        state = Bistand(setting_up.new_game(rules=rules, blank=True))
    notes = money(state.rules, len(state.players) or MAX_PLAYERS)
    data = {"parts": chosen, "workbook": workbook, "money": notes} | _rules(state.rules) | _game(state)
    if {"map", "cards"} & set(chosen):
        data["map"] = _map(state)
    return Printout("printing/pack.typ", data)


def part_name(part: str) -> str:
    return bilingual(part, PARTS[part][0].lower())


def _choose(typed: Iterable[str], has_result: bool) -> list[str]:
    named = {_part(word) for word in typed}
    if "result" in named and not has_result:
        cure = tr("End the game with {finish}, or name another with --file.", finish=Command("finish"))
        raise Refused(tr("There is no result until a game with players is over."), cure)
    if named:
        return [part for part in PARTS if part in named]
    return [part for part in PARTS if part not in ONLY_WHEN_NAMED and (has_result or part != "result")]


def _part(word: str) -> str:
    shown = {part: part_name(part) for part in PARTS}
    unknown = tr("There is no part '{text}'.", text=word)
    listed = tr("{help} lists the parts.", help=Command("print", "--help"))
    return matching.match(word, PARTS, unknown, listed, also=PARTS, shown=shown)


def _sources(rules: HouseRules) -> dict[str, str]:
    """Where each rule's value comes from: "rulebook", "ruling", "guess", "short" (the short game) or "house"."""
    sources = {key: each.source if getattr(rules, key) == each.default else "house" for key, each in SETTINGS.items()}
    if rules.is_short:
        sources |= dict.fromkeys(SHORT_GAME, "short")
    return sources


def _rules(rules: HouseRules) -> dict[str, Any]:
    fares = {key: dollars for key, (_, dollars) in prices.FARES.items()}
    return {
        "rules": asdict(rules),
        "sources": _sources(rules),
        "too_long_for_a_lesson": rules.certificates > SHORT_GAME["certificates"],
        "prices": fares | {"hand_limit": prices.HAND_LIMIT, "same_kind_limit": prices.SAME_KIND_LIMIT},
        "categories": [
            {"key": key, "title": title, "price": prices.CARD_PRICES[key]} for key, title in CATEGORIES.items()
        ],
        "bands": [band._asdict() for band in prices.BANDS],
        "cities": CITIES,
        "seats": MAX_PLAYERS,
    }


def _game(state: Bistand) -> dict[str, Any]:
    plays = state.entries(Action.PLAY)
    return {
        "countries": [
            {
                "name": name,
                "ratings": [ratings[key] for key in CATEGORIES],
                "start": [state.start_ratings[name][key] for key in CATEGORIES],
                "average": state.average(name),
                "owner": state.owners.get(name),
            }
            for name, ratings in state.ratings.items()
        ],
        "whose_countries": NORWEGIAN(standing.whose_countries(state.ratings)),
        "players": [_player(state, name) for name in state.players],
        "ranking": [name for name, _ in standing.best_first(state)],
        "plays": [{"player": play.player, "country": play.country, "category": play.category} for play in plays],
        "begun": any(entry.counts for entry in state.log),
        "phase": norwegian.PHASES[state.phase],
        "certificates_left": state.certificates_left,
        "winners": state.winners,
        "other_winners": state.other_winners,
        "unassigned": state.unassigned if state.uncertain else 0,
        "debts": [NORWEGIAN(sentence) for sentence in standing.unpaid_loans(state)],
    }


def _map(state: Bistand) -> dict[str, Any]:
    drawn = chart.chart(state.ratings)
    return (chart.shapes()._asdict() | drawn._asdict()) | {
        "countries": [label._asdict() for label in drawn.countries],
        "landmarks": [label._asdict() for label in drawn.landmarks],
        "font_size": chart.FONT_SIZE,
        "key": chart.KEY,
    }


def _player(state: Bistand, name: str) -> dict[str, Any]:
    player = state.players[name]
    return asdict(player) | {
        "name": name,
        "starts": name == state.starter,
        "status": norwegian.STATUSES[player.status],
        "away": player.status is Status.AWAY,
    }


def money(rules: HouseRules, players: int) -> dict[str, Any]:
    """Each player's notes, and all that are printed. The last page is filled with small change."""
    banks_share = rules.loan_ceiling + BANKS_RESERVE
    largest = max(note for note in NOTES if 4 * note <= max(rules.start_cash, banks_share))
    hand = _purse(rules.start_cash, largest)
    notes = (hand + _purse(banks_share, largest)) * players
    free_places = -len(notes) % (ACROSS * DOWN)
    notes += islice(cycle(SMALL_CHANGE), free_places)
    counted = sorted(Counter(hand).items())
    return {"players": players, "hand": counted, "notes": sorted(notes), "across": ACROSS, "down": DOWN}


def _purse(amount: int, largest: int) -> list[int]:
    """Notes that add up to the amount: a few of each small kind for fares, and the rest in as few as will do."""
    notes: list[int] = []
    for note in NOTES:
        if SMALLEST_PRICE_STEP <= note < largest:
            a_few = 5 if note == SMALLEST_PRICE_STEP else 3
            notes += [note] * min(a_few, (amount - sum(notes)) // note)
    for note in reversed(NOTES):
        if note <= largest:
            notes += [note] * ((amount - sum(notes)) // note)
    return notes
