"""Keeps a running game's listing in step with its moves."""

from collections import Counter
from collections.abc import Collection

from rftg_core import engine
from rftg_core.moves import Assign, Chance
from rftg_core.scoring import own_score, ranks
from rftg_tui.club.games import deadlines
from rftg_tui.club.games.listing import Listing, News, TableSeat
from rftg_tui.club.stores import Stores
from rftg_tui.game.table import Table

_NOTICEABLE_WAIT = 2


def note_standings(listing: Listing, table: Table) -> None:
    """Copy the scores and resignations from the game, and the places once it is over."""
    for seat, player in zip(listing.seats, table.state.players, strict=True):
        seat.score = own_score(player)
        # Until the end, a seat may have a forfeit that has yet to reach the save.
        if player.resigned or table.over:
            seat.resigned = player.resigned is not None
            seat.forfeited = player.resigned is not None and player.resigned.forfeited
    entries = table.record.entries
    for left in table.record.resignations:
        has_gone_on = left.move < len(entries)
        listing.seats[left.seat].left_in = (
            entries[left.move] if has_gone_on else table.state
        ).round
    if table.over:
        for seat, place in zip(listing.seats, ranks(table.state), strict=True):
            seat.rank = place


def bots_are_thinking(table: Table) -> bool:
    return any(table.bot_at(seat) for seat in table.state.deciding)


class GameSummary:
    def __init__(self, table: Table, stores: Stores) -> None:
        self.stale = False
        """Whether the listing has changed in a way that the database must know."""
        self._table = table
        self._time = stores.time
        self._holidays = stores.holidays
        self._noted = len(table.record)
        self._answered: dict[int, tuple[float, int]] = {}
        """When each seat last answered, and how long the record was then."""
        self._last_round_away: dict[int, int] = {}
        self._news: list[tuple[int, News]] = []

    def update(
        self, listing: Listing, present: Collection[int], away: Collection[int]
    ) -> list[tuple[int, News]]:
        """Returns the people who have to be told something, and what."""
        table = self._table
        self._news = []
        players = listing.players
        note_standings(listing, table)
        if listing.players != players:
            self._drop_offer(listing)
            self.stale = True
        self._note_moves(listing, present, away)
        if listing.round != table.state.round:
            listing.round = table.state.round
            self.stale = True
        made = Counter(entry.move.seat for entry in table.record.entries)
        for number in range(len(listing.seats)):
            self._note_question(listing, number, made[number])
        if table.over:
            self._finish(listing)
        return self._news

    def _tell(self, seat: TableSeat, news: News) -> None:
        if seat.person is not None:
            self._news.append((seat.person, news))

    def _note_moves(
        self, listing: Listing, present: Collection[int], away: Collection[int]
    ) -> None:
        entries = self._table.record.entries
        for index in range(self._noted, len(entries)):
            move = entries[index].move
            if isinstance(move, Chance) or move.seat not in self._table.people:
                continue
            seat = listing.seats[move.seat]
            if move.seat in self._table.stand_ins:
                if listing.rated and move.seat in away and seat.playing and not self._table.over:
                    self._count_round_away(seat, move.seat, entries[index].round)
                continue
            if seat.misses and seat.person in present:
                seat.misses = 0
                self.stale = True
            if listing.rated and isinstance(move, Assign) and not seat.calls_off:
                # An offer that stayed open could be accepted once the game was lost.
                self._drop_offer(listing)
        self._noted = len(entries)
        if all(seat.calls_off for seat in listing.seats if seat.playing):
            # The last one who had not agreed has forfeited, so the others agreed on other terms.
            self._drop_offer(listing)

    def _drop_offer(self, listing: Listing) -> None:
        for seat in listing.seats:
            if seat.calls_off:
                seat.calls_off = False
                self.stale = True

    def _count_round_away(self, seat: TableSeat, number: int, round: int) -> None:
        """At a live table a stand-in may play on and on, but not to win a rating."""
        if not seat.misses or self._last_round_away.get(number) != round:
            seat.misses = seat.misses + 1
            self._last_round_away[number] = round
            self.stale = True
        if seat.misses > deadlines.MAX_MISSES:
            deadlines.forfeit(seat)
            self._tell(seat, "forfeit")

    def _note_question(self, listing: Listing, number: int, moves_made: int) -> None:
        table = self._table
        seat = listing.seats[number]
        is_new = not seat.awaited or moves_made > seat.asked
        is_asked = seat.playing and number in table.state.deciding
        if is_asked and is_new and bots_are_thinking(table):
            # A forced or a planned move will be played unasked as soon as they have moved.
            is_asked = not (engine.forced_move(table.state, number) or table.planned(number))
        if seat.awaited and not is_asked:
            deadlines.release(seat, moves_made)
            self._answered[number] = self._time.monotonic(), len(table.record)
            self.stale = True
        elif is_asked and is_new:
            if not seat.awaited and self._was_kept_waiting(number):
                self._tell(seat, "move")
            time_off = self._holidays.seconds_left(seat.person or 0) if listing.deadline else 0
            deadlines.ask(seat, moves_made, listing.deadline, self._time.now(), time_off)
            self.stale = True

    def _was_kept_waiting(self, seat: int) -> bool:
        """Whether a bell is news: not when only quick bots moved since the seat's own move."""
        table = self._table
        now = self._time.monotonic()
        if seat in table.stand_ins:
            return False
        since, moves = self._answered.get(seat, (now, 0))
        rivals = set(table.people) - {seat}
        return now - since > _NOTICEABLE_WAIT or any(
            entry.move.seat in rivals for entry in table.record.entries[moves:]
        )

    def _finish(self, listing: Listing) -> None:
        for seat in listing.seats:
            seat.calls_off = False
            self._tell(seat, "over")
        listing.status = "over"
        listing.ended = listing.ended or self._time.now()
        self.stale = True
