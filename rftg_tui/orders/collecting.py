"""One seat's orders for one round, gathered from a post and put in the order of play."""

from msgspec import structs

from rftg_core.dice import Color, Dice, Roll, distinct, plus
from rftg_core.state import Board, Task
from rftg_tui.orders.grammar import start_by_sides
from rftg_tui.orders.order import Order
from rftg_tui.text.catalogue import Problem

MOST_A_ROUND = 300
_ONCE_A_ROUND = ("deal", "start", "roll", "assign", "recruit")


class Turn:
    """It adds to `post`, the orders of all seats, and keeps its own in `orders` too."""

    def __init__(self, seat: int, number: int, post: list[Order]) -> None:
        self.seat = seat
        self.number = number
        """The round that the post names for these orders, or 0."""
        self.orders: list[Order] = []
        self.pool: Dice = ()
        """The dice to be rolled, if they are known."""
        self.roll: Roll = ()
        self._post = post
        self._task: Task | None = None

    def learn_from(self, board: Board) -> None:
        """Take what the board knows of this turn, which is the seat's current or next one."""
        player = board.players[self.seat]
        is_now = self.number in (0, board.round)
        has_recruited = board.step == "manage" and player.task is None
        pool_is_final = board.step in ("setup", "assign") if is_now else has_recruited
        if pool_is_final and player.task != "deal":
            self.pool = player.pool
        if is_now:
            self.roll = player.rolled
            self._task = player.task

    def has(self, verb: str) -> bool:
        return any(order.verb == verb for order in self.orders)

    @property
    def deal_is_due(self) -> bool:
        return self._task == "deal" and not self.has("deal")

    @property
    def only_color(self) -> Color | None:
        return self.pool[0] if len(distinct(self.pool)) == 1 else None

    def is_ended_by(self, order: Order) -> bool:
        """A list of moves may run through several rounds, each begun by a roll or a layout."""
        if not (order.opens_round and self.orders):
            return False
        went_on = self.orders[-1].steps[0] not in ("setup", "assign")
        return went_on or (order.verb == "roll" and self.has("assign"))

    def add(self, order: Order) -> None:
        order = structs.replace(order, seat=self.seat, round=self.number)
        if len(self.orders) >= MOST_A_ROUND:
            raise Problem("orders.many_orders", limit=MOST_A_ROUND)
        if order.verb == "place" and self._task in ("deal", "start") and not self.has("assign"):
            self._add_to_start(order)
            return
        same = (each for each in self.orders if (each.verb, each.when) == (order.verb, order.when))
        if order.verb in _ONCE_A_ROUND and any(same):
            raise Problem("orders.twice")
        if order.verb == "roll":
            self.roll = order.roll
        waiting = next((each for each in self.orders if _goes_after(each, order)), None)
        for orders in (self.orders, self._post):
            orders.insert(_index(orders, waiting) if waiting else len(orders), order)

    def _replace(self, old: Order, new: Order) -> None:
        for orders in (self.orders, self._post):
            orders[_index(orders, old)] = new

    def _add_to_start(self, place: Order) -> None:
        """In the set-up, a tile with its side chooses the start."""
        start = next((order for order in self.orders if order.verb == "start"), None)
        if start:
            self._replace(start, structs.replace(start, tiles=place.tiles + start.tiles))
        else:
            start = start_by_sides(place.tiles)
            self.add(structs.replace(start, lines=place.lines, text=place.text))

    def add_abandonment(self, order: Order) -> None:
        """It belongs to the scout just before it, with only tiles' rolls between them."""
        earlier = [each for each in self.orders if each.verb != "draw" and not each.every]
        scout = earlier[-1] if earlier else None
        if not scout or scout.verb != "scout" or scout.when != order.when or order.dice:
            raise Problem("orders.which_scout")
        self._replace(scout, structs.replace(scout, tiles=scout.tiles + order.tiles))

    def add_recruits(self, order: Order) -> None:
        """Under a heading, each line may name some of the recruits."""
        last = self.orders[-1] if self.orders else None
        if last and last.verb == "recruit" and last.dice and order.dice:
            self._replace(last, structs.replace(last, dice=plus(last.dice, order.dice)))
        else:
            self.add(order)


def _index(orders: list[Order], order: Order) -> int:
    return next(at for at in reversed(range(len(orders))) if orders[at] is order)


def _goes_after(earlier: Order, later: Order) -> bool:
    """A recruit ends the round, and `stock with the rest` takes what the other orders leave."""
    if earlier.verb == "recruit":
        return later.verb == "recall"
    takes_the_rest = earlier.every and earlier.verb != "recall"
    return bool(takes_the_rest) and not later.every and earlier.steps == later.steps
