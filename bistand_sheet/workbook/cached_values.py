"""What the sheets say about a game, worked out in Python for their cached values. `motor/` has the formulas."""

from functools import cached_property

from bistand_sheet.limits import MAX_COUNTRIES
from bistand_sheet.rules.entries import VALUE_RANGE, Action
from bistand_sheet.rules.replay import NEAR_NEED, Cause, Phase, Replay, Status
from bistand_sheet.rules.setup import CATEGORIES, average, needs
from bistand_sheet.spreadsheet import log_motor, setup_motor, typed_cells
from bistand_sheet.spreadsheet.engine import column_letter
from bistand_sheet.spreadsheet.setupsheet import DICE
from bistand_sheet.storage.contents import Value
from bistand_sheet.workbook import cures
from bistand_sheet.workbook import norwegian as say
from bistand_sheet.workbook.layout import FEW_OVERTYPED, INDEX_FIELDS, LOG
from bistand_sheet.workbook.model import Line, Model
from bistand_sheet.workbook.overtyping import Overtyped, stood_beside


class CachedValues:
    """A rating typed into the index may be a card that the log lacks. What then cannot be known is not shown."""

    def __init__(self, model: Model) -> None:
        self.model, self.replay, self.score = model, model.replay, model.score
        self.countries = {slot: name for name, slot in model.country_slots.items()}
        self.plays = [line for line in model.lines if line.counts and line.entry.action is Action.PLAY]
        self.unlogged = model.shown != self.replay.ratings
        self.by_hand = self.unlogged and not self.plays  # the rulebook's way
        accounts = self.replay.accounts.items()
        self.to_count = ", ".join(name for name, a in accounts if a.status is not Status.OUT and not a.counted)
        self.undecided = self.by_hand and bool(self.to_count)
        self.needs = needs(model.shown)
        self.least_need = min(self.needs.values(), default=None)

    # Figures

    @property
    def left(self) -> Value:
        return say.UNKNOWN if self.unlogged else self.replay.certificates_left

    @property
    def cards(self) -> Value:
        return say.UNKNOWN if self.unlogged else sum(self.replay.cards_left.values())

    @property
    def kinds(self) -> str:
        kinds = (f"{CATEGORIES[key][0]} {left}" for key, left in self.replay.cards_left.items())
        return "" if self.unlogged else "   ".join(kinds)

    def tally(self, player: str) -> Value:
        account = self.replay.accounts[player]
        return say.UNKNOWN if self.by_hand and not account.counted else account.certificates

    def points(self, player: str) -> Value:
        standing = self.score.players[player]
        return say.UNKNOWN if standing.place and self.tally(player) == say.UNKNOWN else standing.points

    @property
    def seats(self) -> dict[int, tuple[str, Value, int]]:
        """Each player's name, points and debt, by slot."""
        slots = self.model.player_slots.items()
        return {slot: (name, self.points(name), self.replay.accounts[name].debt) for name, slot in slots}

    def place(self, player: str) -> Value:
        return None if self.undecided else self.score.players[player].place

    @property
    def lead(self) -> str:
        if self.unlogged and self.to_count:
            return say.UNSURE
        return say.WINNER if self.replay.phase is Phase.OVER else say.LEADER

    @property
    def winners(self) -> str:
        return say.NOT_COUNTED if self.undecided else ", ".join(self.score.winners)

    @property
    def doubt(self) -> str:
        if not self.to_count or not (self.unlogged or self.replay.unassigned):
            return ""
        words = say.UNLOGGED if self.unlogged else say.UNASSIGNED
        return words.format(unassigned=self.replay.unassigned, to_count=self.to_count)

    @property
    def other_reading(self) -> str:
        others = "" if self.undecided else ", ".join(self.score.other_winners)
        return others and say.OTHER_READING.format(other_winners=others)

    @property
    def near(self) -> Cause | None:
        if self.replay.phase is not Phase.PLAYING:
            return None
        if self.least_need is not None and self.least_need <= NEAR_NEED:
            return Cause.COUNTRY
        return None if self.unlogged else next((sign.cause for sign in self.replay.nearing), None)

    @property
    def phase(self) -> str:
        if self.near:
            return say.PHASE_DUE if self.least_need == 0 else say.PHASE_NEAR
        return say.PHASES[self.replay.phase]

    # The log

    @cached_property
    def checks(self) -> dict[str, str]:
        """Kontroll for each entry, by its id."""
        checks = {}
        for line in self.model.lines:
            if line.undone:
                checks[line.id] = log_motor.UNDONE
            elif fault := line.result.fault:
                checks[line.id] = LOG.lacks(line.fields, fault) or cures.for_line(line, self.model)
            else:
                remark, turn = _remark(line), _turn(line, self.replay)
                checks[line.id] = remark + turn if remark else say.FINE + (turn or _what_it_did(line))
        return checks

    # The guide

    @cached_property
    def guide(self) -> str:
        return self.warning or self._next_step()

    @cached_property
    def warning(self) -> str:
        model = self.model
        voids = [(line.at, line.nr, self.checks[line.id]) for line in model.lines if line.result.fault]
        if void := log_motor.void_warning(voids, len(model.lines)):
            return void + cures.about_the_dice(model)
        if model.findings.problems:
            return setup_motor.FLAWED
        spare_row = min(max(self.countries, default=1) + 2, MAX_COUNTRIES + 1)
        cells = sorted(model.overtyped, key=lambda cell: (cell.slot, INDEX_FIELDS.index(cell.field)))
        for cell in cells:
            if cell.problem and not self._shows_the_logs_rating(cell):
                moved = cell.field != "name" and stood_beside(model.contents, cell.slot)
                spare = f"{'A' if cell.field == 'name' else 'B'}{spare_row}"
                return (say.MOVED if moved else say.ODD_CELL).format(odd_cell=_address(cell), odd_spare=spare)
        if self.by_hand:
            return ""
        if sum(ratings != self.replay.ratings[name] for name, ratings in model.shown.items()) > FEW_OVERTYPED:
            return say.BOTH_WAYS.format(spare=f"B{spare_row}")
        for cell in cells:
            logged = self.replay.ratings.get(cell.country or "", {}).get(cell.field)
            if cell.rating not in (None, logged):
                words = say.TYPED_START if logged is None else say.OVERTYPED
                return words.format(typed_cell=_address(cell), spare=f"B{spare_row}")
        return ""

    def _shows_the_logs_rating(self, cell: Overtyped) -> bool:
        """No formula can tell that such a cell was typed."""
        logged = self.replay.ratings.get(self.countries.get(cell.slot, ""), {}).get(cell.field)
        return typed_cells.text(self.model.contents.overtyped[cell.key]) == typed_cells.text(logged)

    def _next_step(self) -> str:
        model, phase = self.model, self.replay.phase
        if unrated := [name for name, ratings in model.shown.items() if average(ratings) is None]:
            return say.UNRATED.format(unrated=unrated[0])
        if phase is Phase.ENDPHASE:
            return say.GO_HOME
        if phase is Phase.OVER and self.doubt:
            return say.COUNT_NOW.format(to_count=self.to_count)
        if near := self.near:
            most_helped = min(self.needs, key=self.needs.__getitem__, default="")
            words = say.DUE if self.least_need == 0 else say.NEAR[near]
            return words.format(most_helped=most_helped, least_need=self.least_need)
        if unfocused := [name for name, player in self.score.players.items() if player.place and not player.focus]:
            return say.NO_FOCUS.format(unfocused=unfocused[0])
        if phase is Phase.OVER:
            return say.GAME_OVER
        if not model.setup.players and not model.lines:
            return say.NO_PLAYERS
        if self.by_hand:
            return say.BY_HAND
        return say.ROLLED if typed_cells.text(model.contents.cells.get(DICE)) else say.PLAY_ON


def _address(cell: Overtyped) -> str:
    return f"{column_letter(INDEX_FIELDS.index(cell.field) + 1)}{cell.slot + 1}"


def _remark(line: Line) -> str:
    if typed_cells.text(line.fields.get("value")) and line.entry.action not in VALUE_RANGE:
        return say.IGNORED_VALUE
    return say.TURNS_NEAR if line.result.turns_near else ""


def _turn(line: Line, replay: Replay) -> str:
    result = line.result
    if result.new_phase is Phase.OVER:
        return say.TOO_LATE if replay.last_debtor else say.THE_END
    if result.new_phase is Phase.ENDPHASE:
        debts = [f"{name} {replay.rules.surcharged(debt)}" for name, debt in replay.surcharged_debts.items()]
        return say.END_PHASE_DEBTS.format(new_debts=", ".join(debts)) if debts else say.END_PHASE
    return ""


def _what_it_did(line: Line) -> str:
    entry, result = line.entry, line.result
    assert entry.action
    return say.DID[entry.action].format(
        who=entry.player or say.NOBODY,
        what=CATEGORIES.get(entry.category or "", "").lower(),
        where=entry.country,
        paid=result.certificates,
        after=result.after,
        value=entry.value,
        owes=result.debt,
    )
