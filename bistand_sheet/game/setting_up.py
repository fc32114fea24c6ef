"""From what the banker typed to a set-up: a new game, the dice, countries, players and house rules."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from random import Random

from bistand_sheet.game.done import CountrySet, PlayerSet, Rated, Rolled, RulesSet, StarterSet
from bistand_sheet.house_rules import understand_rules
from bistand_sheet.limits import MAX_COUNTRIES, MAX_PLAYERS
from bistand_sheet.rules import naming
from bistand_sheet.rules.replay import Phase
from bistand_sheet.rules.setup import CATEGORIES, DEFAULT_COUNTRIES, SETTINGS, Ratings, roll_rating
from bistand_sheet.spreadsheet.setupsheet import DICE
from bistand_sheet.storage import contents as ops
from bistand_sheet.storage.contents import Contents, Value
from bistand_sheet.storage.planning import Plan, planner
from bistand_sheet.text import matching
from bistand_sheet.text.errors import NotUnderstood, Refused
from bistand_sheet.text.messages import Command, tr
from bistand_sheet.workbook.dice import HIGHEST, rolls
from bistand_sheet.workbook.layout import COUNTRIES, PLAYERS, SETUP
from bistand_sheet.workbook.memo import NOT_CHOSEN
from bistand_sheet.workbook.model import Line, Model

Countries = Iterable[str] | Mapping[str, Ratings]
"""Names, or each name with any start ratings."""


def new_game(
    seats: Iterable[tuple[str, str | None]] = (),
    countries: Countries | None = None,
    rules: Mapping[str, int | str] = {},
    seed: int | None = None,
    blank: bool = False,
    lucky: int | str | None = None,
    starter: str | None = None,
) -> Contents:
    """`seats` has each player's name and any focus country. `lucky` rolls what Lykketall does in the sheet."""
    contents = Contents(_country_cells(DEFAULT_COUNTRIES if countries is None else countries))
    contents.cells |= SETUP.rule_cells(understand_rules(rules, SETTINGS), with_defaults=True)
    dice = Random(seed)
    if lucky is not None:
        if blank or seed is not None:
            cause = tr("A lucky number rolls the ratings, so it goes with neither a seed nor real dice.")
            raise NotUnderstood(cause, tr("Leave one of them out."))
        contents.cells[DICE] = lucky_number(lucky)
        contents.cells |= Model(contents).rolled
    elif not blank:
        contents, _ = contents.after(_roll(Model(contents), dice).ops)
    seats = list(seats)
    for name, focus in seats:
        contents, _ = contents.after(_join(Model(contents), name, focus, None).ops)
    if starter is not None:
        contents, _ = contents.after(_set_starter(Model(contents), starter).ops)
    elif seats and not blank:
        contents.cells[PLAYERS.cell(dice.randint(1, len(seats)), "starts")] = "x"
    return contents


def lucky_number(text: int | str) -> int:
    number = matching.number(text)
    if not 0 <= number <= HIGHEST:
        cure = tr("Type a whole number from 0 to {highest:,}.", highest=HIGHEST)
        raise NotUnderstood(tr("{number} cannot be a lucky number.", number=number), cure)
    return number


def rematch(
    old: Model,
    seats: Iterable[tuple[str, str | None]] | None = None,
    countries: Countries | None = None,
    rules: Mapping[str, int | str] = {},
    seed: int | None = None,
    blank: bool = False,
    lucky: int | str | None = None,
) -> Contents:
    """The same table again, but for what is given."""
    if seats is None:
        seats = [(name, None) for name in old.setup.players]
    if countries is None:
        countries = list(old.setup.countries)
    chosen = {key: value for key, value in asdict(old.setup.rules).items() if key != old.contents.memo.get(NOT_CHOSEN)}
    return new_game(seats, countries, chosen | dict(rules), seed, blank, lucky)


def _country_cells(countries: Countries) -> dict[str, Value]:
    cells: dict[str, Value] = {}
    seen: list[str] = []
    for slot, name in enumerate(countries, 1):
        if slot > MAX_COUNTRIES:
            raise _too_many_countries()
        seen.append(matching.new_name(name, seen))
        cells[COUNTRIES.cell(slot)] = seen[-1]
        for category, rating in (countries[name] if isinstance(countries, Mapping) else {}).items():
            if rating is not None:
                cells[COUNTRIES.cell(slot, naming.category(category))] = matching.rating(rating)
    if not seen:
        raise _no_countries()
    return cells


def _too_many_countries() -> Refused:
    return Refused(tr("The limit is {limit} countries.", limit=MAX_COUNTRIES), tr("Leave some out."))


def _no_countries() -> Refused:
    return Refused(tr("A game needs at least one country."), tr("Name one."))


def set_in_row(model: Model, cell: str, value: Value) -> ops.Op:
    """The row's name is among the cells, so that a waiting change cannot land on another country or player."""
    name = cell.rpartition(".")[0] + ".name"
    return ops.set_cells(model.contents, {name: model.contents.cells[name], cell: value})


def _roll(model: Model, dice: Random) -> Plan:
    cells, steps = model.contents.cells, []
    for slot in model.country_slots.values():
        keys = [COUNTRIES.cell(slot, category) for category in CATEGORIES]
        # A cell with a word in it is not empty: the user must say what was meant.
        steps += [set_in_row(model, key, roll_rating(dice)) for key in keys if not str(cells.get(key, "")).strip()]
    return Plan("Trill startverdier", Rolled(len(steps)), steps)


roll = planner(_roll)


def start_rating(model: Model, country: str, category: str, rating: int) -> Plan:
    step = set_in_row(model, COUNTRIES.cell(model.country_slots[country], category), rating)
    return Plan(f"Startverdi {country} {CATEGORIES[category]} {rating}", Rated(country, category), [step])


rate = planner(start_rating)


@planner
def set_rules(model: Model, rules: Mapping[str, int | str]) -> Plan:
    values = understand_rules(rules, SETTINGS)
    steps = [ops.set_cells(model.contents, SETUP.rule_cells({key: value})) for key, value in values.items()]
    if model.contents.memo.get(NOT_CHOSEN) in values:
        steps.append(ops.remember({NOT_CHOSEN: None}))
    return Plan(
        "Husregler " + " ".join(f"{SETTINGS[key].title}={value}" for key, value in values.items()),
        RulesSet(tuple(values)),
        steps,
    )


def _choices(model: Model, player: str, focus: str | None, city: str | None) -> dict[str, Value]:
    """An empty string clears a choice."""
    fields: dict[str, Value] = {}
    if focus is not None:
        country = fields["focus"] = naming.country(focus, model.setup.countries) if focus else None
        for name, other in model.setup.players.items():
            if country and other.focus == country and name != player:
                raise Refused(
                    tr("{country} is the focus country of {player}.", country=country, player=name),
                    tr("Choose another."),
                )
    if city is not None:
        fields["city"] = naming.city(city) if city else None
    return fields


def _seat(
    model: Model, slot: int, fields: Mapping[str, Value], rename: tuple[str, str, str] | None = None
) -> list[ops.Op]:
    """The name is always among the cells, so that a waiting change cannot land on another player."""
    name = PLAYERS.cell(slot)
    cells = {name: model.contents.cells.get(name)} | {PLAYERS.cell(slot, key): fields[key] for key in fields}
    return [ops.set_cells(model.contents, cells, rename)]


def _join(model: Model, name: str, focus: str | None, city: str | None) -> Plan:
    name = matching.new_name(name, model.setup.players)
    if model.replay.phase is not Phase.PLAYING and model.lines:
        raise Refused(
            tr("{player} cannot join after the end phase has begun.", player=name),
            tr("{again} is a rematch.", again=Command("new", "--again")),
        )
    used = PLAYERS.used(model.contents)
    free = [slot for slot in range(1, MAX_PLAYERS + 1) if slot not in used]
    if not free:
        raise Refused(
            tr("The limit is {limit} players.", limit=MAX_PLAYERS),
            tr("{remove} frees a seat.", remove=Command("player", tr("NAME"), "--remove")),
        )
    slot = next((slot for slot in free if slot > max(used, default=0)), free[0])
    return Plan(
        f"Ny spiller {name}",
        PlayerSet(None, name),
        _seat(model, slot, {"name": name, **_choices(model, name, focus, city)}),
    )


def find_player(players: Iterable[str], name: str, must_exist: bool, choosing: bool) -> str | None:
    """The player that `player NAME` is about, or None for a new one.

    A bare name adds a player, so that Ann can join Anna. With a choice, the name is matched first.
    """
    players = list(players)
    if must_exist or (choosing and matching.candidates(name, players)):
        return naming.player(name, players)
    return next((other for other in players if matching.same(other, name)), None)


@planner
def player(
    model: Model, name: str, focus: str | None = None, city: str | None = None, rename: str | None = None
) -> Plan:
    players = model.setup.players
    known = find_player(players, name, rename is not None, bool(focus or city))
    if known is None:
        return _join(model, name, focus, city)
    fields, slot = _choices(model, known, focus, city), model.player_slots[known]
    if rename is None:
        return Plan(f"Spiller {known}", PlayerSet(known, known), _seat(model, slot, fields) if fields else ())
    new = matching.new_name(rename, (other for other in players if other != known))
    steps = _seat(model, slot, {"name": new, **fields}, ("player", known, new))
    return Plan(f"{known} heter {new}", PlayerSet(known, new), steps)


@planner
def remove_player(model: Model, name: str) -> Plan:
    name = naming.player(name, model.setup.players)
    for line in model.lines:
        if line.counts and line.entry.player == name:
            raise Refused(
                *_in_the_log(name, line), tr("To disqualify the player, use {out}.", out=Command("out", name))
            )
    empty = dict.fromkeys(field.key for field in PLAYERS.fields)
    return Plan(f"Fjern {name}", PlayerSet(name, None), _seat(model, model.player_slots[name], empty))


def _in_the_log(name: str, line: Line) -> tuple[str, str]:
    named = tr("{name} is in entry {nr} ({entry}).", name=name, nr=line.nr, entry=line.words)
    return named, tr("Undo or fix such entries first.")


@planner
def country(model: Model, name: str, rename: str | None = None, dice: Random | None = None) -> Plan:
    """Add a country, which with no dice and no lucky number gets no ratings, or rename one."""
    countries = model.setup.countries
    if rename is not None:
        return _rename_country(model, naming.country(name, countries), rename)
    if known := matching.spelt_out(name, countries, naming.ENGLISH):
        return Plan("", CountrySet(known[0], known[0]))
    return _add_country(model, name, dice)


def _add_country(model: Model, name: str, dice: Random | None = None) -> Plan:
    contents = model.contents
    name, slot = matching.new_name(name, model.setup.countries), COUNTRIES.free_slot(contents)
    if slot is None:
        raise _too_many_countries()
    cells: dict[str, Value] = {COUNTRIES.cell(slot, key): roll_rating(dice) if dice else None for key in CATEGORIES}
    step = ops.set_cells(contents, {COUNTRIES.cell(slot): name, **cells, **_lucky_cells(model, slot, name)})
    return Plan(f"Nytt land {name}", CountrySet(None, name), [step])


add_country = planner(_add_country)


def _lucky_cells(model: Model, slot: int, name: str) -> dict[str, Value]:
    """What the game's lucky number, if it has one, rolls for a name."""
    rolled = {} if model.lucky is None else rolls(model.lucky, name)
    return {COUNTRIES.cell(slot, category): rating for category, rating in rolled.items()}


def _rename_country(model: Model, old: str, text: str) -> Plan:
    new = matching.new_name(text, (other for other in model.setup.countries if other != old))
    slot = model.country_slots[old]
    cells: dict[str, Value] = {COUNTRIES.cell(slot): new}
    if not model.lines and model.seating.has_its_rolls(old):
        cells |= _lucky_cells(model, slot, new)
    for name, seat in model.setup.players.items():
        if seat.focus == old:
            cells[PLAYERS.cell(model.player_slots[name], "focus")] = new
    step = ops.set_cells(model.contents, cells, ("country", old, new))
    return Plan(f"{old} heter {new}", CountrySet(old, new), [step])


@planner
def remove_country(model: Model, name: str) -> Plan:
    name = naming.country(name, model.setup.countries)
    for line in model.lines:
        if line.counts and line.entry.country == name:
            raise Refused(*_in_the_log(name, line))
    for owner, seat in model.setup.players.items():
        if seat.focus == name:
            in_focus = tr("{country} is the focus country of {player}.", country=name, player=owner)
            raise Refused(in_focus, tr("Choose another for {player} first.", player=owner))
    if len(model.setup.countries) == 1:
        raise _no_countries()
    cells = dict.fromkeys(COUNTRIES.cell(model.country_slots[name], field) for field in ("name", *CATEGORIES))
    return Plan(f"Fjern {name}", CountrySet(name, None), [ops.set_cells(model.contents, cells)])


def _set_starter(model: Model, name: str) -> Plan:
    name = naming.player(name, model.setup.players)
    marks = {slot: "x" if other == name else None for other, slot in model.player_slots.items()}
    return Plan(
        f"{name} begynner",
        StarterSet(name),
        [op for slot in marks for op in _seat(model, slot, {"starts": marks[slot]})],
    )


set_starter = planner(_set_starter)
