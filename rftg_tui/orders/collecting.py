"""The orders of a post as they are found, each stamped with what the text around it says."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec import structs

from rftg_core.moves import TABLE
from rftg_core.position import MAX_DICE
from rftg_core.state import Board
from rftg_tui.orders.corrections import Correction
from rftg_tui.orders.dealing import DealNotes
from rftg_tui.orders.dice_lines import DieLine
from rftg_tui.orders.layouts import DiceNotes, KnownDice
from rftg_tui.orders.order import Condition, Intent, Order
from rftg_tui.orders.refusing import AtLine, shortened
from rftg_tui.text.catalogue import Problem

MAX_ORDERS = 20_000
_INTENTS: dict[Correction, Intent] = {
    "rather": "edit",
    "edit": "edit",
    "retract": "retract",
    "also": "also",
}


class Collector:
    def __init__(self, board: Board, seat: int | None) -> None:
        self.board, self.seat = board, seat
        self.orders: list[Order] = []
        self.replaced: list[Order] = []
        """Layouts that the post itself corrects."""
        self.disowned: list[Order] = []
        """Withdrawals that reach only the orders of earlier posts."""
        self.when: tuple[Condition, ...] = ()
        self.dice = DiceNotes()
        self.deal = DealNotes()
        self._own: list[Order] = []
        """The current seat's orders since the post last named it."""
        self.most_orders = MAX_ORDERS
        self._dealt: set[int | None] = set()
        self._known: dict[int, KnownDice] = {}
        self._revision = 0
        self._intent: Intent | None = None
        self._unanswered: tuple[int, str, bool] | None = None
        """A correction that no order has followed yet, and whether it stood alone."""

    @property
    def last(self) -> Order | None:
        return self._own[-1] if self._own else None

    @property
    def has_orders(self) -> bool:
        return bool(self._own or self.dice.sources or self.deal.sources)

    @property
    def is_correcting(self) -> bool:
        return bool(self._intent or self.when)

    @property
    def awaits_correction(self) -> bool:
        return self._unanswered is not None

    @property
    def deal_is_due(self) -> bool:
        waits = self.seat is not None and self.board.players[self.seat].task == "deal"
        return waits and self.seat not in self._dealt

    @property
    def known(self) -> KnownDice:
        if self.seat is None:
            raise Problem("orders.whose")
        if self.seat not in self._known:
            self._known[self.seat] = KnownDice.on(self.board, self.seat)
        return self._known[self.seat]

    def change_seat(self, seat: int | None) -> None:
        self.flush()
        if self._unanswered:
            number, text, _ = self._unanswered
            raise AtLine((number,), text, Problem("orders.bare_correction"))
        self.seat, self._own, self._intent = seat, [], None

    def correct(self, kind: Correction, number: int, text: str, alone: bool) -> None:
        """The orders that follow stand to the earlier ones as this kind of word says."""
        if kind == "also" and not self._unanswered and self._intent is None:
            return
        self.flush()
        if not (self._unanswered and self._intent == "retract"):
            self._intent = _INTENTS[kind]
            self._revision += 1
            # `Sorry!` at the end of a post takes nothing back.
            insists = kind in ("edit", "retract") or (kind == "rather" and alone and self._own)
            self._unanswered = (number, text, alone) if insists else None

    def note_dice(self, number: int, text: str, lines: list[DieLine], rolled: bool = False) -> None:
        if self.when:
            raise Problem("orders.conditional_layout")
        notes = self.dice
        (notes.roll if rolled else notes.lines).extend(lines)
        notes.corrects = self._intent in ("edit", "retract")
        if (number, text) not in notes.sources[-1:]:
            notes.sources.append((number, text))
        if (count := len(notes.roll + notes.lines)) > 2 * MAX_DICE:
            raise Problem("orders.bad_count", word=count, limit=MAX_DICE)

    def flush(self) -> None:
        """Make orders of the lines about dice, and of those about a deal."""
        dice, deal, self.dice, self.deal = self.dice, self.deal, DiceNotes(), DealNotes()
        if deal.sources:
            with self._blaming(deal.sources) as (lines, text):
                self._add(lines, text, [deal.order()])
            self._dealt.add(self.seat)
        if dice.sources:
            with self._blaming(dice.sources) as (lines, text):
                self._add(lines, text, dice.orders(self.known))

    @contextmanager
    def _blaming(self, sources: list[tuple[int, str]]) -> Iterator[tuple[tuple[int, int], str]]:
        lines, text = (sources[0][0], sources[-1][0]), "; ".join(text for _, text in sources)
        try:
            yield lines, text
        except Problem as problem:
            raise AtLine(lines, text, problem, self.seat) from None

    def add(self, number: int, text: str, orders: Sequence[Order]) -> None:
        self.flush()
        self._add((number,), text, orders)

    def disown(self, number: int, text: str, orders: Sequence[Order]) -> None:
        """What a post strikes out or leaves blank is taken back, if an earlier post ordered it."""
        if self.seat is not None and not self.when:
            self.disowned += [
                structs.replace(
                    order, seat=self.seat, lines=(number,), text=shortened(text), doubtful=True
                )
                for order in orders
            ]

    def restate_last(self, **changes: object) -> None:
        """Change the orders of the last clause, which a later one says more of."""
        last = self._own[-1]
        for at in range(1, len(self._own) + 1):
            order = self._own[-at]
            if (order.lines, order.text, order.verb) != (last.lines, last.text, last.verb):
                break
            self._own[-at] = self.orders[-at] = structs.replace(order, **changes)
            if order.verb != "stock":
                break

    def _add(self, lines: tuple[int, ...], text: str, orders: Sequence[Order]) -> None:
        if len(self.orders) + len(self.disowned) + len(orders) > self.most_orders:
            raise Problem("orders.many_orders", limit=self.most_orders)
        if orders and self._unanswered:
            self._answer(orders[-1])
        for order in orders:
            seat = TABLE if order.verb == "extra" else self.known.seat
            if self.when and order.stage in ("setup", "assign", "extra"):
                raise Problem("orders.conditional_layout")
            stamped = structs.replace(
                order,
                seat=seat,
                lines=lines,
                text=shortened(text),
                when=self.when,
                intent=order.intent or self._intent,
                revision=self._revision,
            )
            if not (order.opens_round and self._corrects_opening(stamped)):
                self.orders.append(stamped)
                self._own.append(stamped)
            if seat != TABLE:
                self._remember(stamped)
        if orders and self._intent == "retract" and orders[-1].verb != "roll":
            self._intent = "edit"

    def _answer(self, order: Order) -> None:
        """After `oops, no`, the next order must be able to replace an earlier one."""
        assert self._unanswered
        alone, self._unanswered = self._unanswered[2], None
        earlier = [o for o in self._own if o.verb not in ("draw", "place") or o.verb == order.verb]
        alike = [
            o
            for o in (earlier[-1:] if alone else earlier)
            if o.family == order.family
            or o.stage == order.stage != "manage"
            or order.intent == "cancel"
        ]
        if self._intent == "retract" and earlier and not alike:
            raise Problem("orders.unclear_correction")

    def _corrects_opening(self, order: Order) -> bool:
        """Put a corrected layout where the first one stood, so that the first is never played."""
        earlier = next((o for o in reversed(self._own) if o.verb == order.verb), None)
        adjacent = earlier is self.last and order.verb == "assign"
        if earlier is None or not (adjacent or order.revision > earlier.revision):
            return False
        if order.verb == "roll":
            if earlier.roll != order.roll:
                raise Problem("orders.roll_corrected")
            return True
        for orders in (self.orders, self._own):
            orders[orders.index(earlier)] = order
        self.replaced.append(earlier)
        return True

    def _remember(self, order: Order) -> None:
        known = self.known
        if order.verb == "roll":
            if order.roll != known.roll:
                known.pool, known.roll, known.layout = (), order.roll, None
        elif order.verb == "assign":
            known.layout = order
        elif order.verb == "recruit" and known.layout and not self._intent:
            known.pool = ()
