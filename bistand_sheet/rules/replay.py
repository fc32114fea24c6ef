"""The state of a game is its set-up with each entry of the log applied in turn."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bistand_sheet.limits import MAX_RATING
from bistand_sheet.rules.entries import AFTER_THE_END, NEEDS_PLAYER, NEEDS_RATING, VALUE_RANGE, Action, Entry, Fault
from bistand_sheet.rules.prices import payout
from bistand_sheet.rules.setup import CATEGORIES, Setup, needs

NEAR_NEED, NEAR_CERTIFICATES, NEAR_CARDS = 3, 15, 3


class Phase(StrEnum):
    PLAYING = "playing"
    ENDPHASE = "endphase"
    OVER = "over"


class Status(StrEnum):
    AWAY = "away"
    HOME = "home"
    OUT = "out"


class Cause(StrEnum):
    """Why the end phase began."""

    CERTIFICATES = "certificates"
    CARDS = "cards"
    COUNTRY = "country"
    DECLARED = "declared"


class Nearing(NamedTuple):
    """What is running out, and how much is left of it. For a country, that is the sum of its ratings."""

    cause: Cause
    left: int
    country: str | None = None


@dataclass
class Account:
    certificates: int = 0
    debt: int = 0
    status: Status = Status.AWAY
    counted: bool = False


class Result(NamedTuple):
    """What one entry did, or why it did nothing."""

    fault: Fault | None = None
    limit: int = 0  # the number that a refused entry ran into
    before: int | None = None
    after: int | None = None
    certificates: int = 0
    unpaid: int = 0  # certificates that were due, but that the bank did not have
    held: int = 0  # the player's certificates afterwards


class Replay:
    """A game so far. `enter` moves it on by one entry."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.rules = setup.rules
        self.ratings = {name: dict(ratings) for name, ratings in setup.countries.items()}
        self.needs = needs(self.ratings)
        self.accounts = {name: Account() for name in setup.players}
        self.cards_left = dict.fromkeys(CATEGORIES, self.rules.cards_per_category)
        self.certificates_left = self.rules.certificates
        self.unassigned = 0
        self.phase = Phase.PLAYING
        self.cause: Cause | None = None
        self.helped: str | None = None  # the country whose average of 0 began the end phase
        self.last_debtor: str | None = None  # put out for a loan, with the others home
        self.out_at_finish: tuple[str, ...] = ()  # put out for a loan, by the finish
        self.surcharged_debts: dict[str, int] = {}  # as they were when the end phase began
        for country in self.ratings:
            self._watch_for_end_phase(Entry(None, country=country))

    def enter(self, entry: Entry) -> Result:
        if refusal := self.refusal(entry):
            return Result(*refusal)
        before = self._rating(entry)
        due = self._apply(entry, before or 0)
        paid = self._pay(entry.player, due)
        if entry.country in self.needs:
            self.needs |= needs({entry.country: self.ratings[entry.country]})
        self._watch_for_end_phase(entry)
        self._watch_for_end()
        held = self._account(entry).certificates
        return Result(before=before, after=self._rating(entry), certificates=paid, unpaid=due - paid, held=held)

    @property
    def debtors(self) -> dict[str, int]:
        """The debt of each player who owes money and is still in."""
        accounts = self.accounts.items()
        return {name: account.debt for name, account in accounts if account.debt and account.status is not Status.OUT}

    def pays(self, country: str, category: str) -> int | None:
        """What a card would pay there now, or None if it cannot be played."""
        if self.refusal(Entry(Action.PLAY, None, country, category)):
            return None
        return min(payout(self.ratings[country][category] or 0), self.certificates_left)

    def _rating(self, entry: Entry) -> int | None:
        if entry.action not in NEEDS_RATING:
            return None
        return self.ratings.get(entry.country or "", {}).get(entry.category or "")

    def _account(self, entry: Entry) -> Account:
        """The named player's account, or a spare one that nobody keeps."""
        return self.accounts.get(entry.player or "") or Account()

    def refusal(self, entry: Entry) -> tuple[Fault, int] | None:
        """Why the entry would not count now, and the number that it runs into."""
        action, rules, account = entry.action, self.rules, self._account(entry)
        if action is None:
            return Fault.ACTION, 0
        value, rating = entry.value or 0, self._rating(entry)
        lowest, highest = VALUE_RANGE.get(action, (value, value))
        rated, loan, home = action in NEEDS_RATING, action is Action.LOAN, action is Action.HOME
        play, award = action is Action.PLAY, action is Action.AWARD
        room = rules.certificates - self.certificates_left
        broken = (
            (Fault.OVER, self.phase is Phase.OVER and action not in AFTER_THE_END, 0),
            (Fault.PLAYER, (entry.player or action in NEEDS_PLAYER) and entry.player not in self.accounts, 0),
            (Fault.OUT, account.status is Status.OUT, 0),
            (Fault.COUNTRY, rated and entry.country not in self.ratings, 0),
            (Fault.CATEGORY, rated and entry.category not in CATEGORIES, 0),
            (Fault.UNRATED, rated and rating is None, 0),
            (Fault.VALUE, action in VALUE_RANGE and (entry.value is None or not lowest <= value <= highest), 0),
            (Fault.TOO_HIGH, action is Action.ADJUST and (rating or 0) + value > MAX_RATING, MAX_RATING),
            (Fault.HOME, (play or home) and account.status is Status.HOME, 0),
            (Fault.NO_NEED, play and rating == 0, 0),
            (Fault.NO_CARDS, play and not self.cards_left.get(entry.category or ""), rules.cards_per_category),
            (Fault.NOT_HELD, award and -value > account.certificates, account.certificates),
            (Fault.BOX_FULL, award and -value > room, room),
            (Fault.LATE_LOAN, loan and self.phase is not Phase.PLAYING, 0),
            (Fault.CEILING, loan and account.debt + value > rules.loan_ceiling, account.debt),
            (Fault.STEP, loan and account.debt > 0 and value < rules.loan_step, account.debt),
            (Fault.OVERPAID, action is Action.REPAY and value > account.debt, account.debt),
            (Fault.BEGUN, action is Action.ENDPHASE and self.phase is not Phase.PLAYING, 0),
            (Fault.EARLY_HOME, home and self.phase is Phase.PLAYING, 0),
            (Fault.IN_DEBT, home and account.debt > 0, account.debt),
        )
        return next(((fault, limit) for fault, applies, limit in broken if applies), None)

    def _apply(self, entry: Entry, rating: int) -> int:
        """Carry out a legal entry. Returns the certificates that are due from the bank."""
        account, value = self._account(entry), entry.value or 0
        ratings, category = self.ratings.get(entry.country or "", {}), entry.category or ""
        match entry.action:
            case Action.PLAY:
                ratings[category] = rating - 1
                self.cards_left[category] -= 1
                return payout(rating)
            case Action.SET:
                ratings[category] = value
            case Action.ADJUST:
                ratings[category] = max(0, rating + value)
            case Action.AWARD:
                return value
            case Action.COUNT:
                account.certificates, account.counted = value, True
            case Action.LOAN:
                account.debt += value
            case Action.REPAY:
                account.debt -= value
            case Action.HOME:
                account.status = Status.HOME
            case Action.OUT:
                account.status = Status.OUT
            case Action.FINISH:
                self._finish()
        return 0

    def _finish(self) -> None:
        self.phase = Phase.OVER
        if self.rules.debt_at_finish == "out":
            self.out_at_finish = tuple(self.debtors)
        for name in self.out_at_finish:
            self.accounts[name].status = Status.OUT

    def _pay(self, player: str | None, due: int) -> int:
        paid = min(due, self.certificates_left)
        self.certificates_left -= paid
        if player:
            self.accounts[player].certificates += paid
        else:
            self.unassigned += paid
        return paid

    def _watch_for_end_phase(self, entry: Entry) -> None:
        if self.phase is not Phase.PLAYING:
            return
        if self.certificates_left == 0:
            self.cause = Cause.CERTIFICATES
        elif not any(self.cards_left.values()):
            self.cause = Cause.CARDS
        elif self.needs.get(entry.country or "") == 0:
            self.cause, self.helped = Cause.COUNTRY, entry.country
        elif entry.action is Action.ENDPHASE:
            self.cause = Cause.DECLARED
        else:
            return
        self.phase = Phase.ENDPHASE
        self.surcharged_debts = self.debtors
        for name, debt in self.surcharged_debts.items():
            self.accounts[name].debt = self.rules.surcharged(debt)

    def _watch_for_end(self) -> None:
        if self.phase is not Phase.ENDPHASE or not self.accounts:
            return
        away = [name for name, account in self.accounts.items() if account.status is Status.AWAY]
        someone_home = any(account.status is Status.HOME for account in self.accounts.values())
        if len(away) == 1 and self.accounts[away[0]].debt and someone_home:
            self.last_debtor = away.pop()
            self.accounts[self.last_debtor].status = Status.OUT
        if not away:
            self.phase = Phase.OVER

    @property
    def nearing(self) -> list[Nearing]:
        """The warning that the end phase is near, so that loans can be repaid in time."""
        if self.phase is not Phase.PLAYING:
            return []
        signs = [Nearing(Cause.COUNTRY, need, name) for name, need in self.needs.items() if need <= NEAR_NEED]
        if self.certificates_left <= NEAR_CERTIFICATES:
            signs.append(Nearing(Cause.CERTIFICATES, self.certificates_left))
        if (cards := sum(self.cards_left.values())) <= NEAR_CARDS:
            signs.append(Nearing(Cause.CARDS, cards))
        return signs
