"""A post read as orders, and as prose where it holds none."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from rftg_core.dice import plus
from rftg_core.moves import TABLE
from rftg_tui.forum.addressing import addressed
from rftg_tui.forum.dice_lines import (
    MOST_DICE,
    DieLine,
    dice_orders,
    plain,
    read_dice,
    read_roll,
    read_selection,
)
from rftg_tui.forum.grammar import read_orders
from rftg_tui.forum.orders import Order, Verb
from rftg_tui.forum.refusing import AtLine, NotAnOrder, shortened
from rftg_tui.forum.tokens import Sentence, Token, sentences, unexpected
from rftg_tui.text.catalogue import Problem

MAX_POST = 500_000
MAX_LINE = 1000
MAX_ORDERS = 20_000
_PHASE_VERBS: dict[str, Verb] = {"develop": "build", "settle": "build", "produce": "produce"}


class Reading(NamedTuple):
    orders: list[Order]
    skipped: list[tuple[int, str]]
    """The prose that was left out, with its line numbers."""


def _clauses(tokens: list[Token]) -> list[list[Token]]:
    """A sentence cut wherever another verb takes over."""
    clauses: list[list[Token]] = [[]]
    for token in tokens:
        clause = clauses[-1]
        if token.means.verb and clause:
            verbs = {earlier.means.verb for earlier in clause} - {None}
            joined = clause[-1].word == "и" or clause[-1].means.mark == "and"
            drawing = token.means.verb == "draw" and "scout" in verbs
            # `Ship: blue, trade` is one order, but `white P - D, recruit` is two.
            undecided = clause[0].means.phase in ("explore", "ship")
            faced = len(clause) > 1 and any(earlier.means.face for earlier in clause)
            whole = verbs or (faced and not undecided)
            if whole and (token.after_comma or joined or drawing):
                clauses.append([])
                if joined and not token.after_comma:
                    clause.pop()
        clauses[-1].append(token)
    return [clause for clause in clauses if clause]


def _verb_of_phase(phase: str, words: list[Token]) -> Verb:
    """What `Develop: 2 red` means. Explore and Ship each offer two things, so they must say."""
    if phase in _PHASE_VERBS:
        return _PHASE_VERBS[phase]
    if phase == "explore" and any(token.means.mark == "abandon" for token in words):
        return "scout"
    raise Problem(f"orders.{phase}_how")


def _check_for_prose(tokens: list[Token], words: list[Token]) -> None:
    unknown = [token for token in tokens if not token.known]
    if not words:
        raise NotAnOrder("orders.prose")
    # One wrong word in what starts like an order is a slip, which must not be skipped.
    lead = tokens[0].means
    faced = any(token.means.face or token.raw.isdigit() for token in tokens[1:])
    detailed = faced or any(token.tiles or token.means.color for token in tokens[1:])
    if len(unknown) == 1 and ((lead.verb and detailed) or (lead.color and faced)):
        raise unexpected(unknown[0])
    if unknown:
        raise NotAnOrder("orders.prose_word", word=shortened(unknown[0].raw))


def _is_title(words: list[Token]) -> bool:
    """A step's name alone, or with `pass`, orders nothing."""
    lead = words[0].means
    names_a_step = (lead.phase and not lead.verb) or lead.mark == "activator"
    return bool(names_a_step) and all(token.means.mark == "pass" for token in words[1:])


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
            self.end_dice()
            self.seat, self.heading = seat, []
        for sentence in sentences(rest):
            try:
                self._sentence(number, sentence)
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
        self.reading.skipped.append((number, shortened(text)))

    def _sentence(self, number: int, sentence: Sentence) -> None:
        words = plain(sentence.tokens)
        _check_for_prose(sentence.tokens, words)
        lead = words[0].means
        if lead.phase or any(token.means.verb for token in words):
            self.heading = []
        if len(words) == 1 and lead.verb and sentence.text.endswith(":"):
            self.end_dice()
            self.rolling = self.under_roll = lead.verb == "roll"
            self.heading = [] if lead.verb in ("roll", "assign") else words
        elif not _is_title(words):
            for clause in _clauses(self.heading + sentence.tokens):
                self._clause(number, sentence.text, clause)

    def _clause(self, number: int, text: str, tokens: list[Token]) -> None:
        verbs = {token.means.verb for token in tokens if token.means.verb}
        if verbs & {"draw", "extra"}:
            verbs.discard("roll")
        words = [token for token in tokens if not token.means.verb]
        said = plain(tokens) or tokens
        lead = said[0].means
        phase = next((token.means.phase for token in tokens if token.means.verb), None)
        if lead.phase and not lead.verb:
            words.remove(next(token for token in words if token.means == lead))
            phase = phase or lead.phase
            verbs = verbs or {_verb_of_phase(lead.phase, words)}
        if len(verbs) > 1:
            raise Problem("orders.two_verbs")
        verb = next(iter(verbs), None)
        if verb == "assign" and words and words[0].means.color and not words[0].means.face:
            verb, said = None, words
        if verb == "recruit" and any(token.tiles for token in words):
            verb = "place" if said[0].word in ("беру", "взять") else verb
        if verb == "roll":
            self._roll(number, text, words, anew=True)
        elif verb:
            self._add((number,), text, read_orders(verb, phase, words))
        elif lead.mark == "activator":
            self._add_dice(number, text, [read_selection(words)])
        elif any(token.means.color or token.means.mark == "p" for token in said[:2]):
            if self._roll_goes_on(plain(words)):
                self._roll(number, text, words, anew=False)
            else:
                self._add_dice(number, text, read_dice(words))
        else:
            raise NotAnOrder("orders.prose")

    def _roll_goes_on(self, words: list[Token]) -> bool:
        """`white - develop` is a face under the heading `Roll:`, and otherwise where a die goes."""
        placed = any(token.means.mark or token.after_dash for token in words[2:])
        dashed = any(token.after_dash and token.means.face for token in words[1:2])
        return self.rolling and not placed and (self.under_roll or not dashed)

    def _roll(self, number: int, text: str, words: list[Token], anew: bool) -> None:
        dice = [DieLine(color, face) for color, face in read_roll(words)]
        # A roll may go on, a color at a time; one that names several colors is a new one.
        several = len({die.color for die in dice}) > 1
        if any(die.spot for die in self.dice) or (several and anew):
            self.end_dice()
        self._add_dice(number, text, dice)
        self.rolling = True

    def _add_dice(self, number: int, text: str, dice: list[DieLine]) -> None:
        if self.rolling and any(die.spot for die in dice if die.color):
            self.end_dice()
        self.dice += dice
        self.dice_from.append((number, text))
        if len(self.dice) > 2 * MOST_DICE:
            raise Problem("orders.bad_count", word=len(self.dice), limit=MOST_DICE)

    def end_dice(self) -> None:
        dice, sources, self.dice, self.dice_from = self.dice, self.dice_from, [], []
        self.rolling = self.under_roll = False
        if sources:
            lines, text = (sources[0][0], sources[-1][0]), "; ".join(text for _, text in sources)
            try:
                self._add(lines, text, dice_orders(dice))
            except Problem as problem:
                raise AtLine(lines, text, problem, self.seat) from None

    def _add(self, lines: tuple[int, ...], text: str, orders: list[Order]) -> None:
        self.end_dice()
        if len(self.reading.orders) >= MAX_ORDERS:
            raise Problem("orders.many_orders", limit=MAX_ORDERS)
        for order in orders:
            seat = TABLE if order.verb == "extra" else self.seat
            if seat is None:
                raise Problem("orders.whose")
            placed = structs.replace(order, seat=seat, lines=lines, text=shortened(text))
            self.reading.orders.append(placed)


def _recruiting_last(orders: list[Order]) -> list[Order]:
    """Recruiting ends a round, so a seat's lines of it become one, after the recalls."""
    arranged: list[Order | None] = []
    recruits: dict[int, int] = {}
    for order in orders:
        at = recruits.pop(order.seat, -1)
        earlier = arranged[at] if at >= 0 else None
        if earlier and order.verb == "recall":
            arranged[at], order = order, earlier
        elif earlier and order.verb == "recruit" and earlier.dice and order.dice:
            arranged[at] = None
            order = structs.replace(
                order,
                dice=plus(earlier.dice, order.dice),
                lines=(earlier.lines[0], order.lines[-1]),
                text=shortened(f"{earlier.text}; {order.text}"),
            )
        if order.verb == "recruit":
            recruits[order.seat] = len(arranged)
        arranged.append(order)
    return [order for order in arranged if order]


def read_post(
    text: str,
    names: Sequence[str],
    seat: int | None = None,
    *,
    only: bool = False,
    skip_prose: bool = False,
) -> Reading:
    """Read a post, whose lines are `seat`'s until one names another. With `only`, none may."""
    if len(text) > MAX_POST:
        raise Problem("orders.long_post", limit=MAX_POST)
    reader = _Reader(names, seat, only, skip_prose)
    for number, line in enumerate(text.splitlines(), 1):
        reader.line(number, line)
    reader.end_dice()
    return Reading(_recruiting_last(reader.reading.orders), reader.reading.skipped)
