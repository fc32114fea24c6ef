"""What Python finds for each column of `Motor` that a sheet shows, but for the advice."""

from bistand_sheet.limits import MAX_PLAYERS
from bistand_sheet.rules.entries import Action
from bistand_sheet.rules.replay import Phase
from bistand_sheet.rules.setup import CATEGORIES, average
from bistand_sheet.spreadsheet.canvas import Book
from bistand_sheet.workbook import norwegian as say
from bistand_sheet.workbook.replayed import ReplayedGame


def tell(book: Book, model: ReplayedGame) -> None:
    replay, winners = model.replay, ", ".join(model.score.winners)
    lead = say.WINNER if replay.phase is Phase.OVER else say.LEADER
    kinds = "   ".join(f"{CATEGORIES[key][0]} {left}" for key, left in replay.cards_left.items())
    book.know(1, phase=say.PHASE_NEAR if replay.nearing else say.PHASES[replay.phase])
    book.know(1, lead=lead, winners=winners, banner=f"{lead}: {winners}" if winners else "")
    book.know(1, shown_left=replay.certificates_left, shown_cards=sum(replay.cards_left.values()), shown_kinds=kinds)
    for name, slot in model.country_slots.items():
        book.know(slot, country_name=name, average=average(model.ratings[name]), owner=model.owners.get(name))
        for kind, ratings in (("start", model.setup.countries), ("now", replay.ratings), ("shown", model.ratings)):
            book.know(slot, **{f"{kind}_{key}": rating for key, rating in ratings[name].items()})
    _tell_players(book, model)
    _tell_log(book, model)


def _tell_players(book: Book, model: ReplayedGame) -> None:
    by_place = sorted(model.score.players.items(), key=lambda seat: seat[1].place or MAX_PLAYERS + 1)
    for number, (name, player) in enumerate(by_place, 1):
        slot, is_apart = model.player_slots[name], player.bonus and model.replay.phase is not Phase.OVER
        book.know(number, seat_by_place=slot)
        book.know(slot, player_name=name, focus_name=player.focus, city_name=player.city)
        book.know(slot, starts="x" if name == model.setup.starter else "", status_word=say.STATUSES[player.status])
        book.know(slot, shown_tally=player.certificates, bonus=player.bonus, shown_points=player.points)
        book.know(slot, points_apart=f"{player.certificates} + {player.bonus}" if is_apart else player.points)
        book.know(slot, shown_debt=player.debt, rank=player.place)


def _tell_log(book: Book, model: ReplayedGame) -> None:
    payout = card = ""
    for line in model.lines:
        entry, result = line.entry, line.result
        book.know(line.at + 1, shown_nr=line.nr, shown_before=result.before, after=result.after)
        if line.counts and entry.action in (Action.PLAY, Action.AWARD):
            book.know(line.at + 1, shown_paid=result.certificates)
        if line.counts and entry.action is Action.PLAY:
            payout = f"{entry.player or say.NOBODY}: +{result.certificates}"
            card = f"{entry.country}, {CATEGORIES[entry.category or ''].lower()} {result.before} → {result.after}"
    book.know(1, last_payout=payout, last_played=card)
