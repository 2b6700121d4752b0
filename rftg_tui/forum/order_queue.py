"""Entering a post: each order is played, kept for its step, or found to be played already."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile

from msgspec import structs

from rftg_core.bag import drawable
from rftg_core.dice import PHASES, Roll
from rftg_core.errors import IllegalMove, Refusal
from rftg_core.events import Revealed
from rftg_core.moves import TABLE, Chance, Deal, Draw, Move
from rftg_core.state import Player
from rftg_core.tiles import TILES
from rftg_tui.forum.holdings import layout_line
from rftg_tui.forum.receipt import Notice
from rftg_tui.forum.replacing import check_for_second_thoughts
from rftg_tui.forum.stand_ins import play_for_the_absent, stand_in_at
from rftg_tui.forum.timing import (
    active_in,
    contradiction,
    may_come,
    next_round_of,
    own_moves,
    phases_known,
    says_nothing_new,
)
from rftg_tui.game.ledger import Pending
from rftg_tui.game.plan import Plan
from rftg_tui.game.plan_moves import MustAsk, planned_draw, planned_moves
from rftg_tui.game.table import Table
from rftg_tui.orders.collecting import MOST_A_ROUND
from rftg_tui.orders.order import Order
from rftg_tui.orders.phrasing import Phrase, in_words, payments, rolled, with_advice
from rftg_tui.orders.refusing import AtLine
from rftg_tui.orders.resolving import fits, is_due, resolve_all
from rftg_tui.text.catalogue import Problem


def _amount_fault(order: Order, moves: Sequence[Move], player: Player) -> Problem | None:
    """What is wrong with the amount. A player may state it with the tiles' bonuses or without."""
    paid = [payments(move, player) for move in moves]
    credits_key = "forum.costs_credits" if order.verb == "recruit" else "forum.pays_credits"
    amounts = [(order.credits, credits_key), (order.vp, "forum.pays_vp")]
    for unit, (stated, key) in enumerate(amounts):
        plain = sum(for_move[0][unit] for for_move in paid)
        whole = sum(payment[unit] for for_move in paid for payment in for_move)
        if stated not in (None, plain, whole):
            return Problem(key, n=whole, stated=stated)
    return None


class OrderQueue:
    """Works through one post. It changes the table and `pending` in place."""

    def __init__(self, table: Table, pending: Pending, orders: Sequence[Order]) -> None:
        self.table = table
        self.record = table.record
        self.pending = pending
        self.notices: list[Notice] = []
        self._unread = deque(orders)
        self._read: list[Order] = []
        self._first = len(self.record)
        self._rounds = {order.seat: table.state.round for order in orders if order.seat != TABLE}
        """The round that each seat's orders are for, unless they name another."""

    def work(self) -> list[Notice]:
        """Returns what became of the orders that were not simply played."""
        for order in self._unread:
            self._check_seat(order)
        self._let_the_table_play(self._first)
        self._settle()
        self._first = len(self.record)
        while self._unread:
            self._receive(self._dated(self._unread.popleft()))
        self.notices += [Notice("kept", order) for order in self.pending.kept if order.lines]
        self.pending.kept = [structs.replace(order, lines=()) for order in self.pending.kept]
        number = self.table.state.round
        self.pending.plans = [plan for plan in self.pending.plans if plan.round == number]
        return self.notices

    def _check_seat(self, order: Order) -> None:
        if order.seat != TABLE and self.table.bot_at(order.seat):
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

    def _dated(self, order: Order) -> Order:
        if order.opens_round or order.seat == TABLE:
            self._rounds[order.seat] = self.table.state.round
        return structs.replace(order, round=order.round or self._rounds[order.seat])

    def _of_turn(self, order: Order, orders: Sequence[Order]) -> list[Order]:
        return [other for other in orders if (other.seat, other.round) == (order.seat, order.round)]

    def _lacks_layout(self, order: Order) -> bool:
        """Whether it is for a phase or for the end of a round in which its seat has no layout."""
        state = self.table.state
        if order.steps[0] in ("setup", "assign", "extra") or order.round < state.round:
            return False
        laid_out = order.round == state.round and state.players[order.seat].layout
        kept = self._of_turn(order, self.pending.kept)
        return not (laid_out or self.table.over or any(other.verb == "assign" for other in kept))

    def _receive(self, order: Order) -> None:
        kept = self.pending.kept
        if len(kept) >= MOST_A_ROUND:
            raise AtLine(order.lines, order.text, Problem("forum.too_many", limit=MOST_A_ROUND))
        if self._lacks_layout(order):
            # It can still be the last round's move that had no alternative.
            if not self._is_echo(structs.replace(order, round=order.round - 1)):
                self._fail(order, Problem("forum.layout_first", round=order.round))
            self._settle()
            return
        if order.opens_round:
            self._read = [other for other in self._read if other.round >= order.round]
        check_for_second_thoughts(order, self._of_turn(order, self._read), self.table.state)
        self._read.append(order)
        for old in self._of_turn(order, kept):
            if old.verb == order.verb == "roll":
                self._check_faces(order, old.roll)
                self._drop(old)
        kept.append(order)
        self._settle(order)

    def _settle(self, newest: Order | None = None) -> None:
        """Deal with the oldest order that can be dealt with, until none can."""
        while True:
            if any(self._deal_with(order, order is newest) for order in list(self.pending.kept)):
                continue
            if any(self._follow(plan) for plan in self.pending.plans):
                continue
            since = len(self.record) + 1
            if not play_for_the_absent(self.table, self.pending):
                return
            self._let_the_table_play(since)

    def _follow(self, plan: Plan) -> bool:
        """Play a seat's next move by its standing answers, unless its post has more to say."""
        state = self.table.state
        player = state.players[plan.seat]
        is_asked = plan.seat in state.awaiting and plan.round == state.round and phases_known(state)
        if not is_asked or any(order.seat == plan.seat for order in self._unread):
            return False
        moves: list[Move] = []
        with suppress(MustAsk):
            if player.task != "draw":
                moves = planned_moves(plan, self.table.view(plan.seat))
            elif (draw := planned_draw(plan, player)) and self._not_in_bag(draw) is None:
                moves = [draw]
        if moves:
            self._play(moves)
        return bool(moves)

    def _deal_with(self, order: Order, just_read: bool) -> bool:
        state = self.table.state
        if order.round > state.round and not self.table.over:
            return False
        if order.when and not self.table.over:
            return self._deal_with_condition(order)
        is_for_now = order.round == state.round
        if self._is_echo(order):
            self._drop(order)
        elif is_for_now and order.verb == "roll" and state.players[order.seat].rolled:
            self._drop(order)
            self._check_faces(order, state.players[order.seat].rolled)
        elif is_for_now and is_due(order, state):
            self._drop(order)
            try:
                self._obey(order)
            except (Problem, Refusal) as cause:
                self._fail(order, cause)
        elif may_come(order, state, self.pending.kept):
            return False
        else:
            self._drop(order)
            self._too_late(order, just_read)
        return True

    def _deal_with_condition(self, order: Order) -> bool:
        active = active_in(self.record, order.round)
        kept = self.pending.kept
        if active is not None and order.holds(active):
            kept[kept.index(order)] = structs.replace(order, when=())
        elif active is not None:
            self._drop(order)
            self.notices.append(Notice("unmet", order))
        return active is not None

    def _drop(self, order: Order) -> None:
        self.pending.kept[:] = [other for other in self.pending.kept if other is not order]

    def _check_faces(self, order: Order, recorded: Roll) -> None:
        if order.roll != recorded:
            dice = Phrase(lambda t: rolled(t, recorded))
            is_revealed = order.round == self.table.state.round and phases_known(self.table.state)
            key = "forum.other_faces_late" if is_revealed else "forum.other_faces"
            self._fail(order, Problem(key, dice=dice), ask_again=False)

    def _unwritten(self, order: Order) -> list[int]:
        return sorted(set(own_moves(self.record, order)) & set(self.pending.unasked))

    def _is_echo(self, order: Order) -> bool:
        """Match an order with a move that was played unasked. Each is matched only once."""
        for index in self._unwritten(order):
            if fits(order, self.record.entries[index].move, self.record.state_at(index)):
                self.pending.unasked.remove(index)
                self._note_echo(order)
                return True
        return False

    def _note_echo(self, order: Order) -> None:
        if order.lines:
            self.notices.append(Notice("echo", order))

    def _obey(self, order: Order) -> None:
        state = self.table.state
        player = state.players[order.seat]
        unread = self._still_unread(order.seat)
        moves = resolve_all(order, state, [*self._of_turn(order, self.pending.kept), *unread])
        if roll := self._not_in_bag(moves[0]):
            raise Problem("forum.not_in_bag", roll=roll)
        fault = _amount_fault(order, moves, player)
        laid_out = player.layout if order.verb == "assign" else None
        if laid_out == moves[0]:
            return
        self._play(moves)
        if laid_out:
            self.notices.append(Notice("relaid", order, Phrase(lambda t: layout_line(t, laid_out))))
        if fault:
            self.notices.append(Notice("amount", order, fault))
        if order.opens_round:
            # A seat that begins a round has said all that it will of the last one.
            entries = self.record.entries
            self.pending.unasked = [
                index
                for index in self.pending.unasked
                if entries[index].move.seat != order.seat or entries[index].round >= order.round
            ]

    def _still_unread(self, seat: int) -> list[Order]:
        """The orders that the post goes on to give a seat, up to its next round."""
        own = (order for order in self._unread if order.seat == seat)
        return list(takewhile(lambda order: not order.opens_round, own))

    def _play(self, moves: Sequence[Move]) -> None:
        since = len(self.record) + len(moves)
        self.table.play(*moves)
        self._let_the_table_play(since)

    def _not_in_bag(self, move: Move) -> int | None:
        """Where tiles are drawn evenly, a roll for one that is out of the bag is made again."""
        if self.table.options.draw == "bag" and isinstance(move, Deal | Draw):
            bag = drawable(self.table.state)
            for roll in move.rolls if isinstance(move, Deal) else (move.roll,):
                if roll in TILES and not bag >> roll & 1:
                    return roll
                bag &= ~(1 << roll) if roll in TILES else bag
        return None

    def _may_refuse(self, order: Order) -> bool:
        """A refusal would let a player who has seen the reveal, or a roll, post something else."""
        if not order.lines or len(self._rounds.keys() - {TABLE}) > 1:
            return bool(order.lines)
        return not any(
            (isinstance(entry.move, Chance) and self.table.options.dice == "auto")
            or any(isinstance(event, Revealed) for event in entry.events)
            for entry in self.record.entries[self._first :]
        )

    def _too_late(self, order: Order, just_read: bool) -> None:
        if says_nothing_new(order, self.record):
            self._note_echo(order)
        elif unwritten := self._unwritten(order):
            self._fail(order, contradiction(order, self.record, unwritten[-1]), ask_again=False)
        elif not (just_read and self._may_refuse(order)):
            self.notices.append(Notice("lapsed", order))
        elif self.table.over:
            self._fail(order, IllegalMove("game_over"))
        else:
            active = active_in(self.record, order.round)
            idle = order.steps[0] in PHASES and active and not set(order.steps) & set(active)
            self._fail(order, Problem("forum.idle_phase" if idle else "forum.too_late"))

    def _fail(self, order: Order, cause: Problem | Refusal, ask_again: bool = True) -> None:
        """Refuse the post if it still may be, and otherwise tell the order's player."""
        if self._may_refuse(order):
            state = self.table.state
            told = with_advice(cause, state, order.seat) if ask_again else in_words(cause)
            raise AtLine(order.lines, order.text, told)
        self.notices.append(Notice("illegal" if ask_again else "overruled", order, in_words(cause)))
        if not ask_again or order.verb in ("build", "remove"):
            return
        # The step's other orders counted on this one, and might end the seat's turn.
        dropped = [o for o in self._of_turn(order, self.pending.kept) if o.steps == order.steps]
        for other in dropped:
            self._drop(other)
        for other in self._still_unread(order.seat):
            if other.steps == order.steps and order.lines:
                self._unread.remove(other)
                dropped.append(other)
        self.notices += [Notice("dropped", other) for other in dropped]
