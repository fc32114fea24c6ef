"""Seeded games as a careless banker would type them: every kind of entry, with mistakes."""

import re
from random import Random

from bistand_sheet.fbi.model import LOG as FBI_LOG
from bistand_sheet.fbi.model import Fbi
from bistand_sheet.fbi.rules import Fault as FbiFault
from bistand_sheet.game.model import Bistand
from bistand_sheet.rules.entries import NEEDS_PLAYER, NEEDS_RATING, Action, Fault
from bistand_sheet.rules.replay import Phase, Replay
from bistand_sheet.rules.setup import CATEGORIES, CITIES
from bistand_sheet.storage.contents import Contents, Row, filled
from bistand_sheet.workbook.layout import INDEX_FIELDS, LOG, SETUP
from bistand_sheet.workbook.replayed import ReplayedGame

__all__ = ["Bistand", "Fault", "Fbi", "FbiFault", "Replay", "ReplayedGame"]  # what the games are checked with

PLAYERS = [
    "Petter",
    "Trine",
    "=1+1",
    "A*",
    "007",
    "[bold]Áŋŋel",
    "Alf",
    "A?f",
    "<5",
    'Ri"kke',
    "~",
    "Al",
    "Sæbø",
    "Saebø",
]
COUNTRIES = ["Somalia", "Sør-Sudan", "Côte d’Ivoire", "Mali", "M*", "1/2", "DR Kongo", ">0", "Malawi", "Sudan"]
ODD_NUMBERS = ["tre", 1.5, "2.000", "1,5", None, "007", 10**7, -1, 0, "+2", "2 000", " 3 ", "-0", "+0", "1e1", "5%"]
WEIGHTS = dict(zip(Action, (40, 4, 5, 7, 2, 8, 4, 0.7, 1, 0.6, 0.3), strict=True))


def sloppy(dice, word):
    short = [word[:4], word[:3].lower(), word[: dice.randint(1, 5)]]
    return dice.choice([word] * 6 + [word.upper(), word.lower(), f" {word}  ", f"{word}\u00a0", *short])


def random_setup(dice):
    cells = {}
    countries = dice.sample(COUNTRIES, dice.randint(1, 6))
    players = dice.sample(PLAYERS, dice.choice([0, 1, 2, 2, 3, 3, 4, 6]))
    highest = dice.choice([2, 6, 14, 14])
    for slot, name in zip(sorted(dice.sample(range(1, 9), len(countries))), countries, strict=True):
        cells[f"country.{slot}.name"] = name
        for key in CATEGORIES:
            odd = dice.random() < 0.04
            cells[f"country.{slot}.{key}"] = dice.choice(ODD_NUMBERS) if odd else dice.randint(0, highest)
    if dice.random() < 0.4:
        cells = {key: cell for key, cell in cells.items() if key.endswith("name") or dice.random() < 0.3}
        cells["dice"] = dice.choice(
            [0, 1, 999_999_999, "1 234", "lykke", -3, *(dice.randrange(10**9) for _ in range(9))]
        )
    if dice.random() < 0.3:
        cells |= {
            "country.60.name": dice.choice([countries[0].upper(), "x" * 41, None, "Nepal"]),
            "country.60.helse": 3,
        }
    for slot, name in zip(sorted(dice.sample(range(1, 7), len(players))), players, strict=True):
        cells[f"player.{slot}.name"] = players[0].lower() if dice.random() < 0.05 else name
        cells[f"player.{slot}.focus"] = sloppy(dice, dice.choice([*countries, *countries, "", "Atlantis"]))
        cells[f"player.{slot}.city"] = sloppy(dice, dice.choice([*CITIES * 3, "", "Bergen"]))
    rules = {
        "certificates": [200, 200, 60, 15, "mange"],
        "cards_per_category": [40, 40, 40, 3, 1, 0],
        "surcharge_percent": [50, 33, 0, None],
        "focus_bonus": [10, 10, 3, "10"],
        "bonus_among": ["all", "focus", " Focus", "alle", "Satsing", "noen"],
        "loan_ceiling": [20000, "6 000"],
        "loan_step": [2000, 500],
    }
    cells |= {f"rule.{key}": dice.choice(values) for key, values in rules.items()}
    cells["rule.debt_at_finish"] = ["ute", "Står", None, "stands", "out", "nei", None][len(players)]
    return filled(cells), countries, players


def random_row(dice, model, countries, players):
    replay = model.replay
    weights = WEIGHTS | ({Action.HOME: 25, Action.REPAY: 10, Action.OUT: 6} if replay.phase is Phase.ENDPHASE else {})
    action = dice.choices(list(weights), list(weights.values()))[0]
    player = dice.choice(players) if players and (action in NEEDS_PLAYER or dice.random() < 0.85) else ""
    debt = replay.accounts[player].debt if player in replay.accounts else 0
    row = {"action": "" if action is Action.PLAY and dice.random() < 0.7 else action.value, "player": player}
    if action in NEEDS_RATING or dice.random() < 0.05:
        row |= {"country": dice.choice(countries), "category": dice.choice([*CATEGORIES, *CATEGORIES.values()])}
    row = {field: sloppy(dice, text) for field, text in row.items()}
    row["value"] = dice.choice(
        {
            Action.SET: [0, 0, 3, 12, 99],
            Action.ADJUST: [-20, -2, -1, 1, 2, 95],
            Action.AWARD: [-30, -3, -1, 2, 5, 40],
            Action.COUNT: [0, 7, 50],
            Action.LOAN: [1, 1001, 2000, 5000, 16000],
            Action.REPAY: [debt, debt, 500, debt + 1],
        }.get(action, [None])
    )
    if dice.random() < 0.1:
        field = dice.choice([*row, "country", "category"])
        row[field] = dice.choice(ODD_NUMBERS if field == "value" else ["", "Som", "*", "?", 7])
    if dice.random() < 0.08:
        row["undone"] = dice.choice(["x", "ja", 1, 0, " ", False, True, "USANN"])
    return filled(row) if dice.random() > 0.05 else dice.choice([{}, {"note": "pause"}])


def without_flaws(cells):
    def row(address):
        return re.sub(r"\D", "", address)

    while flawed := {row(problem.cell) for problem in ReplayedGame(Contents(cells)).findings.problems}:
        cells = {key: cell for key, cell in cells.items() if row(SETUP.address(Contents(), key)) not in flawed}
    return cells


def typed_game(*rows, index=(), **cells):
    """A small game as it is typed. A row is `player|action|country|category|value|undone`.

    Somalia is 12 7 6 10, Sudan 9 9 9 9, India 1 1 1 2, and Trine and Alf have the first two. In a keyword, `__`
    stands for the dot of a cell's key. `index` has what is typed over the index, by address.
    """
    setup = {"player.1.name": "Trine", "player.1.focus": "Somalia", "player.2.name": "Alf", "player.2.focus": "Sudan"}
    countries = [("Somalia", 12, 7, 6, 10), ("Sudan", 9, 9, 9, 9), ("India", 1, 1, 1, 2)]
    for slot, country in enumerate(countries, 1):
        setup |= {f"country.{slot}.{field}": cell for field, cell in zip(INDEX_FIELDS, country, strict=True)}
    setup |= {key.replace("__", "."): cell for key, cell in cells.items()}
    fields = [*LOG.entry_fields, "undone"]
    log = [Row(f"k{at}", filled(dict(zip(fields, row.split("|"), strict=False)))) for at, row in enumerate(rows)]
    overtyped = {f"country.{int(at[1:]) - 1}.{INDEX_FIELDS['ABCDE'.index(at[0])]}": index[at] for at in index}
    return Contents(filled(setup), log, overtyped=overtyped)


def random_game(seed):
    dice = Random(seed)
    cells, countries, players = random_setup(dice)
    after_the_end = 0
    by_hand = dice.random() < 0.15  # the rulebook's way: no cards in the log
    tidy = by_hand or dice.random() < 0.3  # mistakes are mended, so the guide has other things to say
    if tidy:
        cells = without_flaws(cells)
    contents = Contents(cells)
    for number in range(dice.randint(0 if tidy else 10, 110)):
        model = ReplayedGame(contents)
        after_the_end += model.replay.phase is Phase.OVER
        if after_the_end > 8:
            break
        contents.rows.append(Row(f"k{number}", random_row(dice, model, countries, players)))
        for last in ReplayedGame(contents).lines[-1:] if tidy else ():
            if last.result.fault or (by_hand and last.entry.action is Action.PLAY):
                contents.rows.pop()
    for _ in range(dice.choice([3, 6] if by_hand else [0, 0, 1, 3])):
        field = dice.choice([*CATEGORIES, *CATEGORIES, "name"])
        contents.overtyped[f"country.{dice.randint(1, 8)}.{field}"] = dice.choice([0, 0, 1, 5, "4", "fem", 100])
    if by_hand:
        contents.overtyped = {
            cell.key: cell.rating for cell in ReplayedGame(contents).overtyped if cell.rating is not None
        }
    return contents


def random_model(seed):
    return ReplayedGame(random_game(seed))


def random_fbi_game(seed):
    dice = Random(seed)
    players = dice.sample(PLAYERS, dice.randint(2, 6))
    cells = {f"player.{slot}.name": name for slot, name in enumerate(players, 1)}
    cells |= {"rule.top": dice.choice([4, 10, 20, 60, "høy"]), "rule.halves": dice.choice(["down", "UP", None, "opp"])}
    for slot in dice.sample(range(1, 10), 4):
        rank = {"name": f"Grad {dice.randint(1, 9)}", "step": dice.choice([*range(12), None, "to"]), "note": "=fordel"}
        cells |= {f"rank.{slot}.{field}": value for field, value in rank.items()}
    rows = []
    for number in range(dice.randint(5, 50)):
        row = {"player": dice.choice(players), "action": dice.choice(["", "Løst"]), "points": dice.randint(0, 6)}
        if dice.random() < number / 30:
            row |= {"action": "Hånd", "cases": dice.choice([None, 1, 2]), "points": dice.choice([None, 1, 2, 3, 9])}
        row |= {field: sloppy(dice, row[field]) for field in ("player", "action")}
        if dice.random() < 0.2:
            row[dice.choice([*FBI_LOG.entry_fields, "undone"])] = dice.choice(ODD_NUMBERS)
        if "cases" not in row and dice.random() < 0.3:
            row |= {"points": dice.choice([3, 60]), "undone": "x"}
        row["note"] = dice.choice([None, None, 7, "Skrevet på forhånd av Alf"])
        rows.append(Row(f"k{number}", filled(row)))
    return Contents(filled(cells), rows).laid_out("test")
