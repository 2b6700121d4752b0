"""A seat's new orders for one step, weighed against each other and against those that are kept."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from msgspec import structs

from rftg_core.dice import Dice
from rftg_core.engine import forced_move
from rftg_core.phases.explore import STOCK_CREDITS
from rftg_core.record import Record
from rftg_tui.forum.amounts import stated_amount_fault
from rftg_tui.forum.receipt import Notice
from rftg_tui.forum.repeats import active_in
from rftg_tui.orders.arranging import as_one
from rftg_tui.orders.means import Means, means_of, stock_pay, with_dice_named
from rftg_tui.orders.order import Order
from rftg_tui.orders.phrasing import Phrase, typed_form
from rftg_tui.orders.refusing import AtLine
from rftg_tui.orders.resolving import fits, verb_of
from rftg_tui.orders.revising import revise
from rftg_tui.text.catalogue import Problem

MOST_KEPT = 300


class UnreadOrders:
    """A post's orders, given out in turn. Those of one seat and step are first weighed together."""

    def __init__(self, orders: Sequence[Order]) -> None:
        self._orders = deque(
            (order, order.stage in ("assign", "extra") or order.verb == "deal") for order in orders
        )
        """Each order, and whether it is ready to be given out."""

    def __iter__(self) -> Iterator[Order]:
        return (order for order, _ in self._orders)

    def take(self, weigh: Callable[[list[Order]], list[Order]]) -> Order | None:
        while self._orders and not self._orders[0][1]:
            places = self._places_like(self._orders[0][0])
            weighed = weigh([self._orders[at][0] for at in places])
            # The orders keep their places among those of other seats, which decides who draws what.
            for turn in reversed(range(len(places))):
                del self._orders[places[turn]]
                own = weighed[turn:] if turn == len(places) - 1 else weighed[turn : turn + 1]
                for order in reversed(own):
                    self._orders.insert(places[turn], (order, True))
        return self._orders.popleft()[0] if self._orders else None

    def _places_like(self, first: Order) -> list[int]:
        places = []
        for at, (order, ready) in enumerate(self._orders):
            if order.seat == first.seat and order.opens_round:
                break
            if (order.seat, order.stage) == (first.seat, first.stage) and not ready:
                places.append(at)
        if len(places) > MOST_KEPT:
            raise AtLine(first.lines, first.text, Problem("forum.too_many", limit=MOST_KEPT))
        return places


class Intake:
    """It changes `kept` and `notices` in place."""

    def __init__(self, record: Record, kept: list[Order], notices: list[Notice]) -> None:
        self.record, self.kept, self.notices = record, kept, notices

    def weigh(self, new: list[Order], number: int) -> list[Order]:
        """The orders to be entered, of these for one step of round `number`."""
        seat, stage = new[0].seat, new[0].stage
        own = [o for o in self.kept if (o.seat, o.round) == (seat, number) and not o.doubtful]
        old = [order for order in own if order.stage == stage]
        state = self.record.state
        means = means_of(state, seat, stage, self._layout(own, seat, number), number == state.round)
        earlier, new = self._with_kept_scout(old, self._unconditional(new, number), number)
        revised = revise(earlier, new, means)
        for order in revised.unanswered:
            self._check_not_played(order, number)
        if revised.kept != old:
            others = [order for order in self.kept if not any(order is each for each in old)]
            self.kept[:] = others + revised.kept
        self.notices += [Notice("replaced", order) for order in revised.replaced]
        self.notices += [Notice("cancelled", order) for order in revised.withdrawn]
        ordering = {order.text for order in revised.new}
        void = [o for o in revised.unanswered if o.withdraws and o.text not in ordering]
        self.notices += [Notice("void", order) for order in void]
        return self._with_amounts_checked(with_dice_named(revised.new, revised.kept, means), means)

    def _layout(self, own: Sequence[Order], seat: int, number: int) -> Sequence[Dice] | None:
        laid = self.record.state.players[seat].layout
        if laid and number == self.record.state.round:
            return laid.phases
        return next((order.layout for order in own if order.verb == "assign"), None)

    def _unconditional(self, orders: list[Order], number: int) -> list[Order]:
        """Once the active phases are known, an order holds or it does not."""
        active = active_in(self.record, number) if any(order.when for order in orders) else None
        if active is None:
            return orders
        self.notices += [Notice("unmet", order) for order in orders if not order.holds(active)]
        return [structs.replace(order, when=()) for order in orders if order.holds(active)]

    def _with_kept_scout(
        self, old: list[Order], new: list[Order], number: int
    ) -> tuple[list[Order], list[Order]]:
        """An abandonment with a roll for each of its tiles belongs to an earlier post's scout."""
        lone = next((order for order in new if order.intent == "abandon"), None)
        draws = sum(order.verb == "draw" for order in new)
        if lone is None or draws > len(lone.tiles):
            return old, new
        scouts = [order for order in old if order.verb == "scout" and order.when == lone.when]
        scouted = self._played(structs.replace(lone, tiles=(), dice=(), intent="withdraw"), number)
        if not scouts and not scouted:
            return old, new
        if scouted or len(scouts) > 1 or lone.dice not in ((), scouts[0].dice) or not draws:
            raise AtLine(lone.lines, lone.text, Problem("orders.which_scout"))
        joined = structs.replace(as_one(scouts[0], lone), dice=scouts[0].dice)
        return [joined if o is scouts[0] else o for o in old], [o for o in new if o is not lone]

    def _played(self, order: Order, number: int) -> int | None:
        """The index of a move that the seat chose, which this order would replace or take back."""
        for index in range(len(self.record) - 1, -1, -1):
            entry = self.record.entries[index]
            if entry.round < number:
                break
            if (entry.round, entry.move.seat) != (
                number,
                order.seat,
            ) or entry.step not in order.steps:
                continue
            before, verb = self.record.state_at(index), verb_of(entry.move)
            if order.intent == "withdraw":
                vague = not (order.dice or order.tiles or order.zone)
                alike = verb == order.verb and (vague or fits(order, entry.move, before))
            else:
                alike = order.intent == "cancel" or order.is_alternative_to(verb)
            if alike and not forced_move(before, order.seat):
                return index
        return None

    def _check_not_played(self, order: Order, number: int) -> None:
        if (index := self._played(order, number)) is not None:
            move = self.record.entries[index].move
            played = Problem("forum.already_played", move=Phrase(lambda t: typed_form(t, move)))
            raise AtLine(order.lines, order.text, played)

    def _with_amounts_checked(self, orders: list[Order], means: Means) -> list[Order]:
        """Warn of a stated amount at once where it can be told, and otherwise when it is played."""
        checked: list[Order] = []
        for _, clause in groupby(orders, lambda o: (o.lines, o.text, o.verb, o.credits, o.when)):
            said = list(clause)
            first = said[0]
            if first.verb == "stock" and first.credits is not None:
                pay = sum(stock_pay(means.player, order.dice) or STOCK_CREDITS for order in said)
                if pay != first.credits:
                    fault = Problem("forum.pays_credits", n=pay, stated=first.credits)
                    self.notices.append(Notice("amount", first, fault))
                said = [structs.replace(order, credits=None) for order in said]
            elif wrong := stated_amount_fault(first, means.player):
                self.notices.append(Notice("amount", first, wrong))
                said = [structs.replace(order, credits=None, vp=None) for order in said]
            checked += said
        return checked
