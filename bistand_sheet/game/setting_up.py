"""From what the banker typed to a set-up: a new game, the dice, players and house rules."""

from collections.abc import Iterable, Mapping
from random import Random

from bistand_sheet import matching
from bistand_sheet.errors import Refused
from bistand_sheet.game.moves import Plan
from bistand_sheet.limits import MAX_COUNTRIES, MAX_PLAYERS, MAX_RATING
from bistand_sheet.rules.replay import Phase
from bistand_sheet.rules.setup import CATEGORIES, DEFAULT_COUNTRIES, SETTINGS, Ratings, roll_rating
from bistand_sheet.storage import contents as ops
from bistand_sheet.storage.contents import Contents, Value
from bistand_sheet.wording import argument, count
from bistand_sheet.workbook.layout import COUNTRIES, PLAYERS, SETUP
from bistand_sheet.workbook.position import Position

Countries = Iterable[str] | Mapping[str, Ratings]
"""Names, or each name with any start ratings."""


def new_game(
    seats: Iterable[tuple[str, str | None]] = (),
    countries: Countries | None = None,
    rules: Mapping[str, int | str] = {},
    dice: Random | None = None,
    blank: bool = False,
) -> Contents:
    contents = Contents(_country_cells(DEFAULT_COUNTRIES if countries is None else countries))
    contents.cells |= SETUP.rule_cells(matching.house_rules(rules, SETTINGS), with_defaults=True)
    dice = dice or Random()
    if not blank:
        contents, _ = contents.after(roll(Position(contents), dice).ops)
    seats = list(seats)
    for name, focus in seats:
        contents, _ = contents.after(_join(Position(contents), name, focus, None).ops)
    if seats and not blank:
        contents.cells[PLAYERS.cell(dice.randint(1, len(seats)), "starts")] = "x"
    return contents


def _country_cells(countries: Countries) -> dict[str, Value]:
    cells: dict[str, Value] = {}
    seen: list[str] = []
    for slot, name in enumerate(countries, 1):
        if slot > MAX_COUNTRIES:
            raise Refused(f"The limit is {MAX_COUNTRIES} countries. Leave some out.")
        seen.append(matching.new_name(name, seen))
        cells[COUNTRIES.cell(slot)] = seen[-1]
        for category, rating in (countries[name] if isinstance(countries, Mapping) else {}).items():
            if rating is not None:
                if not 0 <= matching.number(rating) <= MAX_RATING:
                    raise Refused(f"{name} {category} is {rating}. A rating goes from 0 to {MAX_RATING}.")
                cells[COUNTRIES.cell(slot, matching.category(category))] = matching.number(rating)
    if not seen:
        raise Refused("A game needs at least one country. Name one, or use the default list.")
    return cells


def roll(position: Position, dice: Random) -> Plan:
    cells, steps, rolled = position.contents.cells, [], 0
    for slot in position.country_slots.values():
        keys = [COUNTRIES.cell(slot, category) for category in CATEGORIES]
        # A cell with a word in it is not empty: the user must say what was meant.
        if new := {key: roll_rating(dice) for key in keys if not str(cells.get(key, "")).strip()}:
            name = COUNTRIES.cell(slot)
            steps += [ops.set_cells(position.contents, {name: cells[name], key: new[key]}) for key in new]
            rolled += len(new)
    return Plan(f"roll {count(rolled, 'start rating')}", steps)


def set_rules(position: Position, rules: Mapping[str, int | str]) -> Plan:
    values = matching.house_rules(rules, SETTINGS)
    steps = [ops.set_cells(position.contents, SETUP.rule_cells({key: value})) for key, value in values.items()]
    return Plan("rules " + " ".join(f"{key}={value}" for key, value in values.items()), steps)


def _choices(position: Position, player: str, focus: str | None, city: str | None) -> dict[str, Value]:
    """An empty string clears a choice."""
    fields: dict[str, Value] = {}
    if focus is not None:
        country = fields["focus"] = matching.country(focus, position.setup.countries) if focus else None
        for name, other in position.setup.players.items():
            if country and other.focus == country and name != player:
                raise Refused(f"{country} is the focus country of {name}. Choose another for {player}.")
    if city is not None:
        fields["city"] = matching.city(city) if city else None
    return fields


def _seat(
    position: Position, slot: int, fields: Mapping[str, Value], rename: tuple[str, str, str] | None = None
) -> list[ops.Op]:
    """The name is always among the cells, so that a waiting change cannot land on another player."""
    name = PLAYERS.cell(slot)
    cells = {name: position.contents.cells.get(name)} | {PLAYERS.cell(slot, key): fields[key] for key in fields}
    return [ops.set_cells(position.contents, cells, rename)]


def _join(position: Position, name: str, focus: str | None, city: str | None) -> Plan:
    name = matching.new_name(name, position.setup.players)
    if position.replay.phase is not Phase.PLAYING and position.lines:
        raise Refused(f"{name} cannot join after the end phase has begun. `bistand-sheet new` starts a game.")
    used = PLAYERS.used(position.contents)
    free = [slot for slot in range(1, MAX_PLAYERS + 1) if slot not in used]
    if not free:
        raise Refused(f"The limit is {MAX_PLAYERS} players. `bistand-sheet player NAME --remove` frees a seat.")
    slot = next((slot for slot in free if slot > max(used, default=0)), free[0])
    return Plan(f"add {name}", _seat(position, slot, {"name": name, **_choices(position, name, focus, city)}))


def find_player(players: Iterable[str], name: str, must_exist: bool, choosing: bool) -> str | None:
    """The player that `player NAME` is about, or None for a new one.

    A bare name adds a player, so that Ann can join Anna. With a choice, the name is matched first.
    """
    players = list(players)
    if must_exist or (choosing and matching.candidates(name, players)):
        return matching.player(name, players)
    return next((other for other in players if matching.same(other, name)), None)


def player(position: Position, name: str, focus: str | None, city: str | None, rename: str | None) -> Plan:
    players = position.setup.players
    known = find_player(players, name, rename is not None, bool(focus or city))
    if known is None:
        return _join(position, name, focus, city)
    fields, slot = _choices(position, known, focus, city), position.player_slots[known]
    if rename is None:
        return Plan(f"change {known}", _seat(position, slot, fields) if fields else ())
    new = matching.new_name(rename, (other for other in players if other != known))
    steps = _seat(position, slot, {"name": new, **fields}, ("player", known, new))
    return Plan(f"rename {known} to {new}", steps, afresh=True)


def remove_player(position: Position, name: str) -> Plan:
    name = matching.player(name, position.setup.players)
    for line in position.lines:
        if line.counts and line.entry.player == name:
            raise Refused(
                f"{name} is in entry {line.nr} ({line.words}). Undo or fix such entries first, "
                f"or use `bistand-sheet out {argument(name)}`."
            )
    empty = dict.fromkeys(field.key for field in PLAYERS.fields)
    return Plan(f"remove {name}", _seat(position, position.player_slots[name], empty))


def set_starter(position: Position, name: str) -> Plan:
    name = matching.player(name, position.setup.players)
    marks = {slot: "x" if other == name else None for other, slot in position.player_slots.items()}
    return Plan(f"{name} starts", [op for slot in marks for op in _seat(position, slot, {"starts": marks[slot]})])
