"""From what the banker typed to a set-up: a new game, the dice, countries, players and house rules."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import Any

from bistand_sheet.game import shared_moves
from bistand_sheet.game.model import Bistand, BistandDraft
from bistand_sheet.game.shared_moves import set_in_row
from bistand_sheet.house_rules import understand_rules
from bistand_sheet.limits import MAX_COUNTRIES
from bistand_sheet.rules import naming
from bistand_sheet.rules.replay import Phase
from bistand_sheet.rules.setup import CATEGORIES, DEFAULT_COUNTRIES, SETTINGS, Ratings, category_word, roll_rating
from bistand_sheet.spreadsheet.setupsheet import DICE
from bistand_sheet.storage import contents as ops
from bistand_sheet.storage.contents import Contents, Value
from bistand_sheet.storage.draft import Draft
from bistand_sheet.text import matching
from bistand_sheet.text.errors import NotUnderstood, Refused
from bistand_sheet.text.messages import Command, Message, joined, tr, tr_n
from bistand_sheet.workbook.dice import HIGHEST, rolls
from bistand_sheet.workbook.layout import COUNTRIES, PLAYERS, SETUP
from bistand_sheet.workbook.replayed import NO_FOCUS, NOT_CHOSEN
from bistand_sheet.world.names import same_country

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
    draft = Draft.on(Bistand(contents))  # which stores what a lucky number rolls
    if not blank:
        roll(draft, dice)
    for name, focus in seats:
        _choose(draft, _join(draft, name), focus, None)
    if starter is not None:
        set_starter(draft, starter)
    elif draft.model.players and not blank:
        set_starter(draft, dice.choice(list(draft.model.players)))
    return draft.contents


def lucky_number(text: int | str) -> int:
    number = matching.number(text)
    if not 0 <= number <= HIGHEST:
        cure = tr("Type a whole number from 0 to {highest:,}.", highest=HIGHEST)
        raise NotUnderstood(tr("{number} cannot be a lucky number.", number=number), cure)
    return number


def rematch(old: Bistand, rules: Mapping[str, int | str] = {}, **given: Any) -> Contents:
    """The same table again, but for what is given, as to `new_game`."""
    same: dict[str, Any] = {"seats": [(name, None) for name in old.players], "countries": list(old.ratings)}
    chosen = {key: value for key, value in old.house_rules.items() if key != old.contents.memo.get(NOT_CHOSEN)}
    return new_game(rules=chosen | dict(rules), **same | given)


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


def roll(draft: BistandDraft, dice: Random) -> None:
    contents = draft.contents
    cells = [COUNTRIES.cell(slot, key) for slot in draft.model.country_slots.values() for key in CATEGORIES]
    # A cell with a word in it is not empty: the user must say what was meant.
    empty = [cell for cell in cells if not str(contents.cells.get(cell, "")).strip()]
    draft.do(*(set_in_row(contents, cell, roll_rating(dice)) for cell in empty))
    rolled = tr_n("Rolled {count} start rating.", "Rolled {count} start ratings.", count=len(empty))
    draft.tell("Trill startverdier", rolled if empty else tr("No start rating is empty."), rolled=len(empty))


def rate(draft: BistandDraft, country: str, category: str, rating: int | None) -> None:
    """Set a start rating, or empty it."""
    draft.do(set_in_row(draft.contents, COUNTRIES.cell(draft.model.country_slots[country], category), rating))
    word = category_word(category)
    said = tr("{country} {category} starts at {rating}", country=country, category=word, rating=rating)
    if rating is None:
        said = tr("{country} {category} has no start rating.", country=country, category=word)
    summary = f"Startverdi {country} {CATEGORIES[category]} {'tom' if rating is None else rating}"
    draft.tell(summary, said, kind="rated", entry=None, country=country, category=category, before=None, after=rating)


# Players


def find_player(players: Iterable[str], name: str, must_exist: bool, choosing: bool) -> str | None:
    """The player that `player NAME` is about, or None for a new one.

    A bare name adds a player, so that Ann can join Anna. With a choice, the name is matched first.
    """
    players = list(players)
    if must_exist or (choosing and matching.candidates(name, players)):
        return naming.player(name, players)
    return next((other for other in players if matching.same(other, name)), None)


def player(
    draft: BistandDraft, name: str, focus: str | None = None, city: str | None = None, rename: str | None = None
) -> None:
    """Add a player, or change one. An empty string clears a choice."""
    known = find_player(draft.model.players, name, rename is not None, bool(focus or city))
    if known is None:
        name = _join(draft, name)
    else:
        name = known if rename is None else shared_moves.rename_player(draft, known, rename)
    _choose(draft, name, focus, city)
    seat = draft.model.players[name]
    said = [tr("{player} focuses on {focus}.", player=name, focus=seat.focus)] if seat.focus else []
    if seat.city:
        said.append(tr("{player} starts in {city}.", player=name, city=seat.city))
    if not said and name == known:
        said = [tr("{player} has not chosen a focus country.", player=name)]
    if known is None:
        cash = draft.model.rules.start_cash
        guess = tr("That is our guess.") if SETTINGS["start_cash"].is_guess(cash) else ""
        said.append(joined((tr("Give {player} {cash:,} dollars.", player=name, cash=cash), guess)))
    summary = f"Spiller {name}" if known and (focus, city) != (None, None) else ""
    draft.tell(summary, *said, player=name, focus=seat.focus, city=seat.city)


def decline_focus(draft: BistandDraft, name: str) -> None:
    """The player is not asked for a focus country again."""
    name = draft.model.player(name)
    draft.note(ops.remember({NO_FOCUS: [*draft.contents.memo.get(NO_FOCUS, ()), name]}))
    draft.tell("", tr("{player} has not chosen a focus country.", player=name), tr("You can change that under Set-up."))


def _join(draft: BistandDraft, name: str) -> str:
    if draft.model.phase is not Phase.PLAYING and draft.model.lines:
        cure = tr("{again} is a rematch.", again=Command("new", "--again"))
        raise Refused(tr("{player} cannot join after the end phase has begun.", player=name), cure)
    return shared_moves.join(draft, name)


def _choose(draft: BistandDraft, player: str, focus: str | None, city: str | None) -> None:
    game, slot = draft.model, draft.model.player_slots[player]
    if focus is not None:
        country = naming.country(focus, game.ratings) if focus else None
        if country and (owner := game.owners.get(country, player)) != player:
            raise Refused(_is_in_focus(country, owner), tr("Choose another."))
        draft.do(set_in_row(draft.contents, PLAYERS.cell(slot, "focus"), country))
    if city is not None:
        draft.do(set_in_row(draft.contents, PLAYERS.cell(slot, "city"), naming.city(city) if city else None))


def _is_in_focus(country: str, player: str) -> str:
    return tr("{country} is the focus country of {player}.", country=country, player=player)


def remove_player(draft: BistandDraft, name: str) -> None:
    cure = tr("To disqualify the player, use {out}.", out=Command("out", draft.model.player(name)))
    shared_moves.remove_player(draft, name, cure)


def set_starter(draft: BistandDraft, name: str) -> None:
    name = draft.model.player(name)
    marks = {slot: "x" if other == name else None for other, slot in draft.model.player_slots.items()}
    draft.do(*(set_in_row(draft.contents, PLAYERS.cell(slot, "starts"), mark) for slot, mark in marks.items()))
    draft.tell(f"{name} begynner", tr("{player} starts.", player=name))


# Countries


def country(draft: BistandDraft, name: str, rename: str | None = None, dice: Random | None = None) -> None:
    """Add a country, or rename one."""
    countries = draft.model.ratings
    if rename is not None:
        _rename_country(draft, naming.country(name, countries), rename)
    elif known := next(iter(matching.spelt_out(name, countries)), None) or same_country(name, countries):
        _tell_country(draft, "", known, tr("{country} is in the game already.", country=known))
    else:
        add_country(draft, name, dice)


def _new_country_name(text: str, taken: list[str]) -> str:
    name = matching.new_name(text, taken)
    if known := same_country(name, taken):
        raise Refused(tr("{country} is in the game already.", country=known), tr("Choose another."))
    return name


def _tell_country(draft: BistandDraft, summary: str, name: str, said: str) -> None:
    ratings: dict[str, Any] = dict(draft.model.ratings[name])
    draft.tell(summary, said, country=name, **ratings)


def add_country(draft: BistandDraft, name: str, dice: Random | None = None) -> None:
    """With no dice and no lucky number, it gets no ratings."""
    name, slot = _new_country_name(name, list(draft.model.ratings)), COUNTRIES.free_slot(draft.contents)
    if slot is None:
        raise _too_many_countries()
    cells: dict[str, Value] = {COUNTRIES.cell(slot, key): roll_rating(dice) if dice else None for key in CATEGORIES}
    cells |= {COUNTRIES.cell(slot): name, **_lucky_cells(draft.model, slot, name)}
    draft.do(ops.set_cells(draft.contents, cells))
    if draft.model.average(name) is None:
        cure = tr("Use {roll} or {adjust}.", roll=Command("roll"), adjust=Command("adjust", name, tr("CATEGORY"), "N"))
        said: str = Message(tr("{country} is added, with no start ratings.", country=name), cure)
    else:
        said = tr("{country} is added: {ratings}.", country=name, ratings=_in_words(draft.model.ratings[name]))
    _tell_country(draft, f"Nytt land {name}", name, said)


def _in_words(ratings: Ratings) -> str:
    return joined((joined((category_word(key), rating)) for key, rating in ratings.items()), ", ")


def _lucky_cells(game: Bistand, slot: int, name: str) -> dict[str, Value]:
    """What the game's lucky number, if it has one, rolls for a name."""
    rolled = {} if game.seating.lucky is None else rolls(game.seating.lucky, name)
    return {COUNTRIES.cell(slot, category): rating for category, rating in rolled.items()}


def _rename_country(draft: BistandDraft, old: str, text: str) -> None:
    game, slot = draft.model, draft.model.country_slots[old]
    new = _new_country_name(text, [other for other in game.ratings if other != old])
    cells: dict[str, Value] = {COUNTRIES.cell(slot): new}
    said = tr("{old} is now {new}.", old=old, new=new)
    if game.seating.lucky is not None and not game.lines and game.seating.has_its_rolls(old):
        cells |= _lucky_cells(game, slot, new)
        said = tr("{old} is now {new}: {ratings}.", old=old, new=new, ratings=_in_words(rolls(game.seating.lucky, new)))
    if owner := game.owners.get(old):
        cells[PLAYERS.cell(game.player_slots[owner], "focus")] = new
    draft.do(ops.set_cells(draft.contents, cells, ("country", old, new)))
    _tell_country(draft, f"{old} heter {new}", new, said)


def remove_country(draft: BistandDraft, name: str) -> None:
    game = draft.model
    name = naming.country(name, game.ratings)
    shared_moves.refuse_if_in_the_log(game, "country", name)
    if owner := game.owners.get(name):
        raise Refused(_is_in_focus(name, owner), tr("Choose another for {player} first.", player=owner))
    if len(game.ratings) == 1:
        raise _no_countries()
    cells = (COUNTRIES.cell(game.country_slots[name], field.key) for field in COUNTRIES.fields)
    draft.do(ops.set_cells(draft.contents, dict.fromkeys(cells)))
    draft.tell(f"Fjern {name}", tr("{name} is removed.", name=name), removed=name)
