"""A post read as orders, and as prose where it holds none."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from msgspec import structs

from rftg_core.moves import TABLE
from rftg_core.position import MAX_DICE
from rftg_core.state import Board
from rftg_tui.orders.addressing import addressed
from rftg_tui.orders.arranging import abandoning_with_scouts, placing_as_start, recruiting_last
from rftg_tui.orders.clauses import check_for_prose, clauses, orders_nothing, verb_in
from rftg_tui.orders.dice_lines import (
    DieLine,
    dice_orders,
    plain,
    read_dice,
    read_roll,
    read_selection,
)
from rftg_tui.orders.grammar import read_orders
from rftg_tui.orders.order import Order
from rftg_tui.orders.phase_lines import Row, has_placed, is_layout, read_row
from rftg_tui.orders.refusing import AtLine, NotAnOrder, shortened
from rftg_tui.orders.tokens import Sentence, Token, sentences
from rftg_tui.text.catalogue import Problem

MAX_POST = 500_000
MAX_LINE = 1000
MAX_ORDERS = 20_000


class Reading(NamedTuple):
    orders: list[Order]
    skipped: list[tuple[int, str]]
    """The prose that was left out, with its line numbers."""


class _Reader:
    def __init__(self, names: Sequence[str], seat: int | None, only: bool, skip: bool) -> None:
        self.names, self.seat, self.only, self.skip_prose = names, seat, only, skip
        self.reading = Reading([], [])
        self.dice: list[DieLine] = []
        """A die a line, until something else comes."""
        self.dice_from: list[tuple[int, str]] = []
        self.rolling = False
        """Whether those came with `roll`, so that a layout is going to name them again."""
        self.under_roll = False
        self.heading: list[Token] = []
        """A verb on a line of its own with a colon, which the lines under it share."""
        self.rows: list[Row] = []
        """A phase a line, until it is clear whether they are a layout."""
        self.under_assign = False
        self.abandons: set[int] = set()
        """The orders that only say what to abandon, by index."""
        self.quoting = 0

    def line(self, number: int, raw: str) -> None:
        self.quoting += len(re.findall(r"(?i)\[quote\b", raw))
        quoted = self.quoting or raw.lstrip().startswith(">")
        self.quoting = max(0, self.quoting - raw.lower().count("[/quote]"))
        if quoted or len(raw) > MAX_LINE:
            why = "orders.quotation" if quoted else "orders.long_line"
            self._prose(number, raw.strip(), NotAnOrder(why, limit=MAX_LINE))
            return
        try:
            seat, rest = addressed(raw, self.names)
        except Problem as problem:
            raise AtLine((number,), raw.strip(), problem) from None
        if seat is not None and seat != self.seat:
            if self.only:
                name = shortened(self.names[seat])
                raise AtLine((number,), raw.strip(), Problem("orders.other_seat", name=name))
            self.end()
            self.seat, self.heading = seat, []
        for sentence in sentences(rest):
            with self._reading(number, sentence):
                self._sentence(number, sentence)

    def end(self) -> None:
        self._end_rows()
        self._end_dice()

    @contextmanager
    def _reading(self, number: int, sentence: Sentence) -> Iterator[None]:
        try:
            yield
        except AtLine:
            raise
        except NotAnOrder as prose:
            self._prose(number, sentence.text, prose)
        except Problem as problem:
            raise AtLine((number,), sentence.text, problem, self.seat) from None

    def _prose(self, number: int, text: str, why: NotAnOrder) -> None:
        if not text.strip("> "):
            return
        if not self.skip_prose:
            raise AtLine((number,), text, why, self.seat)
        self._leave_out(number, text)

    def _leave_out(self, number: int, text: str) -> None:
        skipped = self.reading.skipped
        if skipped and skipped[-1][0] == number:
            text = f"{skipped.pop()[1]} {text}"
        skipped.append((number, shortened(text)))

    def _sentence(self, number: int, sentence: Sentence) -> None:
        words = plain(sentence.tokens)
        check_for_prose(sentence.tokens, words)
        lead = words[0].means
        if lead.phase or any(token.means.verb for token in words):
            self.heading = []
        if lead.mark == "step":
            self._end_rows()
        if orders_nothing(words):
            if self.skip_prose:
                self._leave_out(number, sentence.text)
        elif not self.heading and (dice := read_row(words)):
            taken = {die.spot for row in self.rows for die in row.dice}
            if taken & {die.spot for die in dice}:
                self.end()
            self.rows.append(Row(number, sentence, dice))
        elif len(words) == 1 and lead.verb and sentence.text.endswith(":"):
            self.end()
            self.rolling = self.under_roll = lead.verb == "roll"
            self.under_assign = lead.verb == "assign"
            self.heading = [] if lead.verb in ("roll", "assign") else words
        else:
            self._end_rows(selected=lead.mark == "activator")
            self._clauses(number, sentence)

    def _end_rows(self, selected: bool = False) -> None:
        rows, self.rows = self.rows, []
        layout = rows and (selected or self.under_assign or is_layout(rows, self.dice))
        if layout and not has_placed(self.dice):
            # What came before is the roll, and perhaps the selected phase.
            selection = [die for die in self.dice if not die.color]
            self.dice = [die for die in self.dice if die.color]
            if self.dice:
                self._end_dice()
            self.dice = selection
        for row in rows:
            with self._reading(row.number, row.sentence):
                if layout:
                    self._add_dice(row.number, row.sentence.text, row.dice)
                else:
                    self._clauses(row.number, row.sentence)

    def _clauses(self, number: int, sentence: Sentence) -> None:
        for clause in clauses(self.heading + sentence.tokens):
            self._clause(number, sentence.text, clause)

    def _clause(self, number: int, text: str, tokens: list[Token]) -> None:
        words = [token for token in tokens if not token.means.verb]
        said = plain(tokens) or tokens
        lead, verb = said[0].means, verb_in(tokens, said[0])
        phase = next((token.means.phase for token in tokens if token.means.verb), None)
        if lead.phase and not lead.verb:
            words.remove(next(token for token in words if token.means == lead))
            phase = phase or lead.phase
        if verb == "assign" and words and words[0].means.color and not words[0].means.face:
            verb, said = None, words
        marked = verb == "assign" and any(token.means.mark == "activator" for token in words[2:])
        if marked and (dice := read_row(plain(words))):
            self._end_dice()
            self._add_dice(number, text, dice)
        elif verb == "roll":
            self._roll(number, text, words, anew=True)
        elif verb:
            self._add((number,), text, read_orders(verb, phase, words))
            if lead.mark == "abandon" and len(words) == len(tokens):
                self.abandons.add(len(self.reading.orders) - 1)
        elif lead.mark == "activator":
            self._add_dice(number, text, read_selection(words))
        elif lead.mark == "dictator" and said[1:2] and said[1].means.color:
            self._add_dice(number, text, read_dice([*said[1:], said[0]]))
        elif not any(token.means.color or token.means.mark == "p" for token in said[:2]):
            raise NotAnOrder("orders.prose")
        elif self._is_roll(plain(words)):
            self._roll(number, text, words, anew=False)
        else:
            self._add_dice(number, text, read_dice(words))

    def _is_roll(self, words: list[Token]) -> bool:
        """`white - develop` is a face under the heading `Roll:`, and otherwise where a die goes."""
        placed = any(token.means.mark or token.after_dash for token in words[2:])
        dashed = any(token.after_dash and token.means.face for token in words[1:2])
        listed = any(token.after_comma and token.raw.isdigit() for token in words[-1:])
        return (self.rolling or listed) and not placed and (self.under_roll or not dashed)

    def _roll(self, number: int, text: str, words: list[Token], anew: bool) -> None:
        dice = [DieLine(color, face) for color, face in read_roll(words)]
        # A roll may go on, a color at a time; one that names several colors is a new one.
        several = len({die.color for die in dice}) > 1
        if any(die.spot for die in self.dice) or (several and anew):
            self._end_dice()
        self._add_dice(number, text, dice)
        self.rolling = True

    def _add_dice(self, number: int, text: str, dice: list[DieLine]) -> None:
        if self.rolling and has_placed(dice):
            self._end_dice()
        self.dice += dice
        self.dice_from.append((number, text))
        if len(self.dice) > 2 * MAX_DICE:
            raise Problem("orders.bad_count", word=len(self.dice), limit=MAX_DICE)

    def _end_dice(self) -> None:
        dice, sources, self.dice, self.dice_from = self.dice, self.dice_from, [], []
        self.rolling = self.under_roll = self.under_assign = False
        if sources:
            lines, text = (sources[0][0], sources[-1][0]), "; ".join(text for _, text in sources)
            try:
                self._add(lines, text, dice_orders(dice))
            except Problem as problem:
                raise AtLine(lines, text, problem, self.seat) from None

    def _add(self, lines: tuple[int, ...], text: str, orders: list[Order]) -> None:
        self._end_dice()
        if len(self.reading.orders) >= MAX_ORDERS:
            raise Problem("orders.many_orders", limit=MAX_ORDERS)
        for order in orders:
            seat = TABLE if order.verb == "extra" else self.seat
            if seat is None:
                raise Problem("orders.whose")
            placed = structs.replace(order, seat=seat, lines=lines, text=shortened(text))
            self.reading.orders.append(placed)


def read_post(
    text: str,
    board: Board,
    seat: int | None = None,
    *,
    only: bool = False,
    skip_prose: bool = False,
) -> Reading:
    """Read a post, whose lines are `seat`'s until one names another. With `only`, none may."""
    if len(text) > MAX_POST:
        raise Problem("orders.long_post", limit=MAX_POST)
    reader = _Reader([player.name for player in board.players], seat, only, skip_prose)
    for number, line in enumerate(text.splitlines(), 1):
        reader.line(number, line)
    reader.end()
    orders, skipped = reader.reading
    orders = abandoning_with_scouts(orders, reader.abandons)
    if board.step == "setup":
        orders = placing_as_start(orders)
    return Reading(recruiting_last(orders), sorted(skipped))
