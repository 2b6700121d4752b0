"""Entering a post: each order is played, kept for its step, or found to be played already."""

from collections.abc import Sequence

from msgspec import structs

from rftg_core.bag import drawable
from rftg_core.dice import PHASES, handful
from rftg_core.errors import IllegalMove, Refusal
from rftg_core.events import Returned
from rftg_core.moves import TABLE, Chance, Deal, Draw, Move
from rftg_core.tiles import TILES
from rftg_tui.forum.amounts import amount_fault
from rftg_tui.forum.holdings import layout_line
from rftg_tui.forum.intake import MOST_KEPT, Intake, UnreadOrders
from rftg_tui.forum.receipt import NothingOrdered, Notice, as_kept
from rftg_tui.forum.repeats import (
    active_in,
    contradiction,
    describes,
    events_of,
    own_moves,
    says_nothing_new,
)
from rftg_tui.forum.stand_ins import play_for_the_absent, stand_in_at
from rftg_tui.forum.timing import (
    Calendar,
    has_finished_round,
    may_come,
    next_round_of,
    phases_known,
)
from rftg_tui.game.ledger import Pending
from rftg_tui.game.table import Table
from rftg_tui.orders.order import STEPS, Order
from rftg_tui.orders.phrasing import Phrase, in_words, rolled, with_advice
from rftg_tui.orders.refusing import AtLine
from rftg_tui.orders.resolving import is_due, resolve_all
from rftg_tui.text.catalogue import Problem

_ONE_A_ROUND = ("deal", "roll", "assign", "extra")


class OrderQueue:
    """Works through one post. It changes the table and `pending` in place."""

    def __init__(self, table: Table, pending: Pending, orders: Sequence[Order]) -> None:
        self.table, self.record, self.pending = table, table.record, pending
        self.unread = UnreadOrders(orders)
        self.notices: list[Notice] = []
        self.blind = not phases_known(table.state) and len({o.seat for o in orders} - {TABLE}) == 1
        """Whether this is one player's post, written before the active phases were known."""
        self.began = (table.state.round, STEPS.index(table.state.step))

    def work(self) -> None:
        self._let_the_table_play(len(self.record))
        self._settle()
        calendar = Calendar(self.record, self.pending, list(self.unread))
        intake = Intake(self.record, self.pending.kept, self.notices)
        for unread in self.unread:
            self._check_seat(unread)
        received, kept_before = not any(self.unread), list(self.pending.kept)
        while order := self.unread.take(lambda new: intake.weigh(new, calendar.round_of(new[-1]))):
            self._receive(structs.replace(order, round=calendar.round_of(order)))
            received = True
        if not received and self.pending.kept == kept_before:
            raise NothingOrdered(self.notices)
        self._settle()
        kept = self.pending.kept
        self.notices += [
            Notice("kept", order) for order in kept if order.lines and not order.doubtful
        ]
        self.pending.kept = [as_kept(order) for order in kept]

    def _check_seat(self, order: Order) -> None:
        if order.seat != TABLE and order.seat not in self.table.people:
            raise AtLine(order.lines, order.text, Problem("forum.bot_seat"))
        # Once the bot has finished its last round, the player may post for the next.
        bot = stand_in_at(self.table, self.pending, order.seat)
        if bot and bot.plays_in(next_round_of(self.table.state, order.seat)):
            raise AtLine(order.lines, order.text, Problem("forum.seat.away"))

    def _let_the_table_play(self, since: int) -> None:
        self.table.run_bots()
        for index in range(since, len(self.record)):
            move = self.record.entries[index].move
            present = not stand_in_at(self.table, self.pending, move.seat)
            if move.seat in self.table.people and present and not isinstance(move, Chance):
                self.pending.unasked.append(index)

    def _receive(self, order: Order) -> None:
        state, kept = self.table.state, self.pending.kept
        if len(kept) >= MOST_KEPT:
            raise AtLine(order.lines, order.text, Problem("forum.too_many", limit=MOST_KEPT))
        own = [o for o in kept if (o.seat, o.round) == (order.seat, order.round)]
        same = [o for o in own if o.verb == order.verb and order.verb in _ONE_A_ROUND]
        if order.verb == "roll" and same and same[0].roll != order.roll:
            self._fail(order, _other_faces(same[0]))
        if order.verb == "roll" and has_finished_round(state, order.seat):
            dice, pool = handful(color for color, _ in order.roll), state.players[order.seat].pool
            if dice != pool:
                self._fail(order, IllegalMove("roll_not_pool", dice=dice, pool=pool))
        laid_out = same or (order.round == state.round and state.players[order.seat].layout)
        following = self._next_of(order.seat) if order.verb == "assign" and laid_out else None
        if following and not (order.intent or following.intent):
            # A whole round posted again takes the place of the first.
            same += [o for o in own if not o.opens_round and not o.lines]
        for old in same:
            kept.remove(old)
            if old.text != order.text and not any(o.text == old.text for o in self.unread):
                self.notices.append(Notice("replaced", old))
        recruits = [o for o in own if o.verb == "recruit" and order.verb == "recall" and o in kept]
        kept.insert(kept.index(recruits[0]) if recruits else len(kept), order)
        self._settle(order)

    def _next_of(self, seat: int) -> Order | None:
        return next((order for order in self.unread if order.seat == seat), None)

    def _settle(self, newest: Order | None = None) -> None:
        """Deal with the oldest order that can be dealt with, until none can."""
        while True:
            kept, since = list(self.pending.kept), len(self.record) + 1
            if not any(self._deal_with(order, order is newest) for order in kept):
                if not play_for_the_absent(self.table, self.pending):
                    return
                self._let_the_table_play(since)

    def _deal_with(self, order: Order, just_read: bool) -> bool:
        state = self.table.state
        if order.round > state.round and state.step != "over":
            return False
        if order.when and state.step != "over":
            return self._deal_with_condition(order)
        if order.doubtful:
            return self._deal_with_doubtful(order)
        if self._is_echo(order):
            return True
        if order.verb == "roll" and order.round == state.round and state.players[order.seat].rolled:
            self._drop(order)
            self._open_round(order)
            if order.roll != (recorded := state.players[order.seat].rolled):
                self._fail(order, _other_faces(structs.replace(order, roll=recorded)))
        elif order.round == state.round and is_due(order, state):
            self._drop(order)
            try:
                self._play(order)
            except (Problem, Refusal) as cause:
                if self._was_for_idle_develop(order):
                    self.notices.append(Notice("lapsed", order))
                else:
                    self._fail(order, cause)
        elif may_come(order, state, self.pending.kept):
            return False
        else:
            self._drop(order)
            self._too_late(order, just_read)
        return True

    def _deal_with_condition(self, order: Order) -> bool:
        active, kept = active_in(self.record, order.round), self.pending.kept
        if active is not None and order.holds(active):
            kept[kept.index(order)] = structs.replace(order, when=())
        elif active is not None:
            self._drop(order)
            self.notices.append(Notice("unmet", order))
        return active is not None

    def _drop(self, order: Order) -> None:
        self.pending.kept[:] = [other for other in self.pending.kept if other is not order]

    def _unwritten(self, order: Order) -> list[int]:
        return sorted(set(own_moves(self.record, order)) & set(self.pending.unasked))

    def _is_echo(self, order: Order) -> bool:
        """Match an order with a move that was played unasked. Each is matched only once."""
        index = next((i for i in self._unwritten(order) if describes(order, self.record, i)), None)
        if index is None:
            return False
        self.pending.unasked.remove(index)
        self._forget_doubts(order)
        kept = self.pending.kept
        vague = order.verb == "build" and not (order.phase or order.tiles)
        if vague and may_come(order, self.table.state, kept):
            kept[kept.index(order)] = structs.replace(order, doubtful=True)
        else:
            self._drop(order)
            self._set_terse(order.seat, False)
        if order.lines:
            self.notices.append(Notice("echo", order))
        return True

    def _deal_with_doubtful(self, order: Order) -> bool:
        """`build white` after an unasked `build white` may be for the next tile, or not.

        It is for the next tile if the seat goes on to a later step without answering for that
        one, or is known to leave out moves with no alternative.
        """
        state, kept = self.table.state, self.pending.kept
        if not may_come(order, state, kept):
            self._drop(order)
            return True
        if not is_due(order, state):
            return False
        later = [o for o in kept if o.seat == order.seat and not o.doubtful]
        following = later[0] if later else self._next_of(order.seat)
        if following and following.verb == "build":
            return False
        if not later and order.seat not in self.pending.terse:
            return False
        self._drop(order)
        try:
            self._play(order)
        except (Problem, Refusal):
            return True
        self.notices[:] = [n for n in self.notices if n[:2] != ("echo", _certain(order))]
        return True

    def _forget_doubts(self, order: Order) -> None:
        if order.verb == "build":
            kept = self.pending.kept
            kept[:] = [other for other in kept if not (other.doubtful and other.seat == order.seat)]

    def _set_terse(self, seat: int, terse: bool) -> None:
        self.pending.terse = sorted({*self.pending.terse} - {seat} | ({seat} if terse else set()))

    def _open_round(self, order: Order) -> None:
        """A seat that begins a round has said all that it will of the last one."""
        for index in list(self.pending.unasked):
            entry = self.record.entries[index]
            if entry.move.seat == order.seat and entry.round < order.round:
                self.pending.unasked.remove(index)
                self._set_terse(order.seat, True)

    def _play(self, order: Order) -> None:
        state = self.table.state
        moves = resolve_all(order, state)
        self._check_bag(moves[0])
        fault = amount_fault(order, moves, state.players[order.seat])
        since = len(self.record) + len(moves)
        laid_out = state.players[order.seat].layout if order.verb == "assign" else None
        self.table.play(*moves)
        if laid_out and laid_out != moves[0]:
            earlier = Phrase(lambda t: layout_line(t, laid_out))
            self.notices.append(Notice("relaid", order, earlier))
        if fault:
            self.notices.append(Notice("amount", order, fault))
        self._forget_doubts(order)
        if order.opens_round:
            self._open_round(order)
        self._let_the_table_play(since)

    def _check_bag(self, move: Move) -> None:
        """Where tiles are drawn evenly, a roll for one that is out of the bag is made again."""
        if self.table.options.draw == "bag" and isinstance(move, Deal | Draw):
            bag = drawable(self.table.state)
            for roll in move.rolls if isinstance(move, Deal) else (move.roll,):
                if roll in TILES and not bag >> roll & 1:
                    raise Problem("forum.not_in_bag", roll=roll)
                bag &= ~(1 << roll) if roll in TILES else bag

    def _was_for_idle_develop(self, order: Order) -> bool:
        """A bare `build`, written in the hope of Develop, is no illegal order for Settle."""
        if order.verb != "build" or order.phase or (order.lines and not self.blind):
            return False
        return any(
            isinstance(event, Returned)
            and (event.seat, event.why, event.phase) == (order.seat, "inactive", "develop")
            for event in events_of(self.record, order.round)
        )

    def _too_late(self, order: Order, just_read: bool) -> None:
        if says_nothing_new(order, self.record):
            if order.lines and order.verb != "assign":
                self.notices.append(Notice("echo", order))
            return
        active = active_in(self.record, order.round)
        idle = order.steps[0] in PHASES and active and not set(order.steps) & set(active)
        was_ahead = (order.round, STEPS.index(order.steps[-1])) > self.began
        if (unwritten := self._unwritten(order)) and not self._was_for_idle_develop(order):
            self._fail(order, contradiction(order, self.record, unwritten[-1]), ask_again=False)
        elif not just_read or (was_ahead and (idle or self.blind) and order.steps[0] in PHASES):
            self.notices.append(Notice("lapsed", order))
        elif self.table.over:
            self._fail(order, IllegalMove("game_over"))
        else:
            self._fail(order, Problem("forum.idle_phase" if idle else "forum.too_late"))

    def _fail(self, order: Order, cause: Problem | Refusal, ask_again: bool = True) -> None:
        """Refuse the post if the order is in it, and otherwise tell the game master."""
        if order.lines:
            # A move with no alternative is already named, and the game has gone on past it.
            state = self.table.state
            told = with_advice(cause, state, order.seat) if ask_again else in_words(cause)
            raise AtLine(order.lines, order.text, told)
        self.notices.append(Notice("illegal" if ask_again else "overruled", order, in_words(cause)))
        if ask_again and order.verb not in ("build", "remove"):
            # The step's other orders counted on this one, and might end the seat's turn.
            for other in list(self.pending.kept):
                alike = (other.seat, other.round, other.steps) == (
                    order.seat,
                    order.round,
                    order.steps,
                )
                if alike and not other.lines:
                    self._drop(other)
                    self.notices.append(Notice("dropped", other))


def _certain(order: Order) -> Order:
    return structs.replace(order, doubtful=False)


def _other_faces(recorded: Order) -> Problem:
    return Problem("forum.other_faces", dice=Phrase(lambda t: rolled(t, recorded.roll)))
