"""A post read as orders. Every word of a line is understood, or the line is refused."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import NamedTuple

from msgspec import structs

from rftg_core.moves import TABLE
from rftg_core.state import Board
from rftg_tui.orders.addressing import PostLine, addressed, post_lines
from rftg_tui.orders.clauses import Clause, cancelled, clauses, dice_part, orders_like
from rftg_tui.orders.collecting import Turn
from rftg_tui.orders.conditions import Scope, branches
from rftg_tui.orders.dealing import SLOTS, deal_order, is_of_a_deal, read_deal_rolls
from rftg_tui.orders.dice_lines import LAYOUT_MARKS, is_row, phase_of, read_dice, read_rows
from rftg_tui.orders.grammar import read_orders
from rftg_tui.orders.layouts import DiceNotes, layout_order
from rftg_tui.orders.order import Condition, Order
from rftg_tui.orders.refusing import AtLine, NotAnOrder, Unreadable, shortened
from rftg_tui.orders.throws import with_throws_read
from rftg_tui.orders.tokens import marked, sentences
from rftg_tui.orders.vocabulary import Word
from rftg_tui.text.catalogue import Problem

MAX_POST = 500_000
MAX_LINE = 1000
# What is not talk. A whole game of five players, in the notation, is well within both.
MAX_READ = 60_000
MAX_READ_LINES = 2000
_MOST_FAULTS = 50


class _Source(NamedTuple):
    lines: tuple[int, ...]
    text: str

    def of(self, order: Order) -> Order:
        return structs.replace(order, lines=self.lines, text=shortened(self.text))


@contextmanager
def _blaming(source: _Source) -> Iterator[None]:
    """Blame these lines for any problem that does not name its own."""
    try:
        yield
    except AtLine:
        raise
    except Problem as problem:
        raise AtLine(source.lines, source.text, problem) from None


def _is_list_item(words: Sequence[Word]) -> bool:
    """Whether the words could only go on with a heading's verb."""
    stands_alone = any(word.verb or (word.face and not word.color) for word in words)
    marks = ("round", "next_round", "cancel", "heading", "colon", *LAYOUT_MARKS)
    return not (stands_alone or marked(words, *marks))


class Reading:
    """What a post orders, as far as its lines have been read."""

    def __init__(self, board: Board, seat: int | None, only: bool, most_orders: int) -> None:
        self.orders: list[Order] = []
        self.cancellations: list[Order] = []
        """A bare order of each kind that `cancel ship`, or an empty `Recall: -`, drops."""
        self._board = board
        self._seat = seat
        self._only = only
        self._most_orders = most_orders
        self._turns: dict[int, Turn] = {}
        self._source = _Source((), "")
        self._scope = Scope()
        self._heading: Clause | None = None
        """A verb and a colon, such as `Recruit:`, for the lines under it."""
        self._shipment: Order | None = None
        """The last order, if `otherwise consume it` could refer to its good."""
        self._stop_waiting()

    def _stop_waiting(self) -> None:
        """A layout and a deal take several lines, which wait here for the last of them."""
        self._dice = DiceNotes()
        self._rows: list[tuple[_Source, list[Word]]] = []
        self._deal: list[Word] = []
        self._waiting: list[_Source] = []

    @property
    def _turn(self) -> Turn:
        if self._seat is None:
            raise Problem("orders.whose")
        if self._seat not in self._turns:
            self._begin_turn(self._seat, 0)
        return self._turns[self._seat]

    def _begin_turn(self, seat: int, number: int) -> None:
        self._turns[seat] = Turn(seat, number, self.orders)
        self._turns[seat].learn_from(self._board)

    def read_line(self, line: PostLine) -> None:
        self._scope.begin_line(blank=not line.text.strip(), indented=line.is_indented)
        if not line.text.strip(" >"):
            return
        self._source = _Source((line.number,), line.text.strip())
        with _blaming(self._source):
            if line.quoted:
                raise NotAnOrder("orders.quotation")
            if len(line.text) > MAX_LINE:
                raise Problem("orders.long_line", limit=MAX_LINE)
            text = self._addressed(line.text)
            self._source = _Source((line.number,), text)
            if line.text.strip() in ("-", "–", "—"):
                raise NotAnOrder("orders.prose")
            for sentence in sentences(text):
                for branch in branches(with_throws_read(sentence)):
                    when = self._scope.conditions_of(branch)
                    if not branch.otherwise and not when:
                        self._shipment = None
                    self._statement(branch.words, when)

    def _addressed(self, line: str) -> str:
        names = [player.name for player in self._board.players]
        seat, text = addressed(line, names)
        if seat is not None and seat != self._seat:
            if self._only:
                raise Problem("orders.other_seat", name=shortened(names[seat]))
            self.finish_waiting()
            self._seat = seat
            self._scope = Scope()
            self._heading = None
        return text

    def _statement(self, words: list[Word], when: tuple[Condition, ...]) -> None:
        if self._heading and _is_list_item(words):
            self._clause(self._heading._replace(words=words), when, listed=True)
            return
        self._heading = None
        if all(word.verb in ("roll", "assign") or word.mark == "colon" for word in words):
            # `Roll:` and `Assign:` are headings that change nothing.
            return
        if marked(words[:1], "round", "next_round"):
            self._statement(self._begin_round(words), when)
        elif marked(words[:1], "cancel"):
            if when:
                raise Problem("orders.condition_reach")
            self._cancel(cancelled(words[1:]))
        elif is_of_a_deal(words, self._seat is not None and self._turn.deal_is_due):
            self._note_deal(words, when)
        elif words[0].verb == "assign":
            self._assign(words[1:], when)
        else:
            length = dice_part(words)
            if length:
                self._note_dice(words[:length], when)
            for clause in clauses(words[length:]):
                self._clause(clause, when)

    def _begin_round(self, words: list[Word]) -> list[Word]:
        """`Round 6` or `Next round` is for the orders after it. The other words are given back."""
        self.finish_waiting()
        turn = self._turn
        if words[0].mark == "next_round":
            number = turn.number or self._board.round
            player = self._board.players[turn.seat]
            laid_out = turn.has("assign") or (player.layout and number == self._board.round)
            self._begin_turn(turn.seat, number + 1 if laid_out else number)
            return words[1:]
        number = (words[1].number or 0) if len(words) > 1 else 0
        if not max(1, self._board.round - 1) <= number <= self._board.round + 1:
            raise Problem("orders.other_round", now=self._board.round)
        if number != (turn.number or self._board.round) or not turn.orders:
            self._begin_turn(turn.seat, number)
        return words[2:]

    def _add(self, order: Order, source: _Source) -> None:
        if len(self.orders) >= self._most_orders:
            raise Problem("orders.many_orders", limit=self._most_orders)
        order = source.of(order)
        if order.verb == "extra":
            self.orders.append(structs.replace(order, seat=TABLE))
            return
        if self._turn.is_ended_by(order):
            seat = self._turn.seat
            self._turns[seat] = Turn(seat, self._turn.number, self.orders)
        self._turn.add(order)

    def _cancel(self, kinds: Sequence[Order], conditional: bool = False) -> None:
        for kind in dict.fromkeys(kinds):
            bare = self._source.of(structs.replace(kind, seat=self._turn.seat))
            if not conditional and any(map(bare.is_like, self._turn.orders)):
                raise Problem("orders.twice")
            self.cancellations.append(bare)

    def _clause(self, clause: Clause, when: tuple[Condition, ...], listed: bool = False) -> None:
        # An empty row, such as `Explore: -`, may stand inside a layout.
        if clause.verb or not clause.is_empty:
            self.finish_waiting()
        if clause.is_heading:
            self._heading = clause if clause.verb else None
        elif clause.is_empty and clause.verb == "recruit":
            self._add(Order("recruit", count=0, when=when), self._source)
        elif clause.is_empty and (clause.verb or clause.phase):
            self._cancel(orders_like(clause.verb, clause.phase), conditional=bool(when))
        elif not (clause.is_empty and marked(clause.words, "abandon")):
            for order in read_orders(clause.action, clause.phase, clause.words):
                self._order(clause, structs.replace(order, when=when), listed)

    def _order(self, clause: Clause, order: Order, listed: bool) -> None:
        if order.when and order.steps[0] in ("setup", "extra"):
            raise Problem("orders.conditional_layout")
        if order.task == "ship" and order.when:
            earlier = self._shipment
            if earlier and not clause.words and earlier.when != order.when:
                named = {key: getattr(earlier, key) for key in ("tiles", "dice", "good", "either")}
                order = structs.replace(order, every=earlier.every, **named)
            self._shipment = order
        if order.verb == "scout" and clause.verb is None:
            self._turn.add_abandonment(order)
        elif order.verb == "recruit" and listed:
            self._turn.add_recruits(self._source.of(order))
        else:
            self._add(order, self._source)

    def _assign(self, words: list[Word], when: tuple[Condition, ...]) -> None:
        """The notation: the selected phase, and then each phase with its dice."""
        if marked(words, "activator") or (len(words) > 1 and not words[1].after_comma):
            self._note_dice(words, when)
            return
        if when:
            raise Problem("orders.conditional_layout")
        self.finish_waiting()
        self._add(layout_order(phase_of(words[0]), read_rows(words[1:])), self._source)

    def _note_deal(self, words: Sequence[Word], when: tuple[Condition, ...]) -> None:
        if not self._deal:
            self.finish_waiting()
        rolls = read_deal_rolls(words)
        if when:
            raise Problem("orders.conditional_layout")
        self._deal += rolls
        if not self._deal:
            raise Problem("orders.deal_form")
        self._waiting.append(self._source)
        if len(self._deal) >= len(SLOTS):
            self.finish_waiting()

    def _note_dice(self, words: list[Word], when: tuple[Condition, ...]) -> None:
        if self._deal:
            self.finish_waiting()
        row = read_rows(words) if is_row(words) else []
        may_be_layout = marked(words, *LAYOUT_MARKS) or (not when and self._dice.takes(row))
        if row and not may_be_layout:
            for clause in clauses(words):
                self._clause(clause, when)
            return
        if when:
            raise Problem("orders.conditional_layout")
        if row:
            self._dice.rows += row
            self._rows.append((self._source, words))
        elif {word.mark for word in words} != {"dictator", "none"}:
            rolling = any(word.verb == "roll" for word in words)
            if rolling and self._dice.selects:
                self.finish_waiting()
            self._dice.add(read_dice(words, rolling, self._turn.only_color), rolling)
        self._waiting.append(self._source)

    def finish_waiting(self) -> None:
        """Make orders of the lines about a deal or about dice, now that no more of them follow."""
        if not self._waiting:
            return
        lines = tuple(number for source in self._waiting for number in source.lines)
        source = _Source(lines, "; ".join(source.text for source in dict.fromkeys(self._waiting)))
        deal = self._deal
        dice = self._dice
        # Rows are either a layout, or orders to build.
        builds = [] if dice.selects else self._rows
        self._stop_waiting()
        with _blaming(source):
            if deal:
                self._add(deal_order(deal), source)
            elif dice.thrown or dice.lines or dice.selects:
                for order in dice.orders(self._turn.pool, self._turn.roll):
                    self._add(order, source)
        for row, words in builds:
            with _blaming(row):
                for clause in clauses(words):
                    for order in read_orders(clause.action, clause.phase, clause.words):
                        self._add(order, row)


def read_post(
    text: str,
    board: Board,
    seat: int | None = None,
    *,
    only: bool = False,
    talk: Collection[int] = (),
    most_orders: int = MAX_READ_LINES,
) -> Reading:
    """Read a post, whose lines are `seat`'s until one names another. With `only`, none may.

    The lines with the numbers in `talk` are left out.
    """
    numbered = enumerate(text.splitlines(), 1)
    sizes = [min(len(line), MAX_LINE) for number, line in numbered if number not in talk]
    if sum(sizes) > MAX_READ or len(sizes) > MAX_READ_LINES:
        raise Problem("orders.long_orders", limit=MAX_READ, lines=MAX_READ_LINES)
    lines = (line for line in post_lines(text) if line.number not in talk)
    reading = Reading(board, seat, only, most_orders)
    faults: list[AtLine] = []
    for line in lines:
        try:
            reading.read_line(line)
        except AtLine as fault:
            faults.append(fault)
        if len(faults) >= _MOST_FAULTS:
            break
    if not faults:
        try:
            reading.finish_waiting()
        except AtLine as fault:
            faults.append(fault)
    if faults:
        raise Unreadable(faults)
    return reading


def seats_read_in(
    text: str, names: Sequence[str], seat: int | None, talk: Collection[int]
) -> set[int]:
    """Those whose lines a post is taken to hold, whether or not they can be read."""
    lines = (line for line in post_lines(text) if line.number not in talk)
    seats = set()
    for line in islice(lines, MAX_READ_LINES):
        if line.text.strip() and not line.quoted and len(line.text) <= MAX_LINE:
            with suppress(Problem):
                named, _ = addressed(line.text, names)
                seat = seat if named is None else named
            seats.add(seat)
    return {seat for seat in seats if seat is not None}
