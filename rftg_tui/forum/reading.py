"""A post read as orders: whose they are, and which lines are prose."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import structs

from rftg_core.moves import TABLE
from rftg_tui.forum.dice_lines import (
    DieLine,
    dice_orders,
    plain,
    read_dice,
    read_roll,
    read_selection,
)
from rftg_tui.forum.grammar import read_orders
from rftg_tui.forum.orders import Order, Verb
from rftg_tui.forum.tile_names import fold
from rftg_tui.forum.tokens import Sentence, Token, sentences, unexpected
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.safe import printable

MAX_POST = 500_000
MAX_LINE = 4000
_SHOWN = 120
_MARKUP = re.compile(
    r"\[/?(?:b|i|u|list|li|\*|spoiler|hide|private|code|color|size|font|center)(?:=[^\]]{0,40})?\]"
    r"|\*\*(?=\w)|(?<=[\w)])\*\*|```|[\u200b-\u200f\u2060\ufeff\u00ad\ufe0f]",
    re.IGNORECASE,
)
_BULLETS = re.compile(r"^(?:\s*(?:\(?[0-9]{1,3}[.)]|[-‐‑‒–—―−•·●▪◦‣*+#]))*\s*")
_SEAT_NUMBER = re.compile(r"(?:(?:игрок|player|seat)\s*№?)?\s*([0-9]{1,4})")
_PHASE_VERBS: dict[str, Verb] = {"develop": "build", "settle": "build", "produce": "produce"}


class NotAnOrder(Problem):
    """Text that does not even look like an order."""


class AtLine(Problem):
    """A post is refused because of one of its lines."""

    def __init__(self, line: int, text: str, cause: Problem, seat: int | None = None) -> None:
        super().__init__("orders.at_line", line=line, text=shortened(text), cause=cause)
        self.line, self.text, self.cause, self.seat = line, text, cause, seat


class Reading(NamedTuple):
    orders: list[Order]
    skipped: list[tuple[int, str]]
    """The prose that was left out, with its line numbers."""


def shortened(text: str) -> str:
    return printable(text if len(text) <= _SHOWN else f"{text[: _SHOWN - 3]}...")


def find_seat(label: str, names: Sequence[str]) -> int | None:
    """The seat with this number or name. A number in range wins over a name made of digits."""
    wanted = fold(unicodedata.normalize("NFKC", label)).strip()
    numbered = _SEAT_NUMBER.fullmatch(wanted)
    if numbered and wanted == numbered[1] and 1 <= int(wanted) <= len(names):
        return int(wanted) - 1
    folded = [fold(unicodedata.normalize("NFKC", name)).strip() for name in names]
    named = [seat for seat, name in enumerate(names) if name == label]
    named = named or [seat for seat, name in enumerate(folded) if name == wanted]
    if len(named) > 1:
        raise Problem("orders.shared_name", name=printable(label))
    if numbered and not named and not 1 <= int(numbered[1]) <= len(names):
        raise Problem("orders.no_such_seat", label=printable(label), n=len(names))
    return named[0] if named else int(numbered[1]) - 1 if numbered else None


def _bare(text: str) -> str:
    unmarked = _MARKUP.sub("", text).replace("№", " ")
    return _BULLETS.sub("", unicodedata.normalize("NFKC", unmarked))


def _clauses(tokens: list[Token]) -> list[list[Token]]:
    """A sentence cut wherever another verb takes over."""
    clauses: list[list[Token]] = [[]]
    for token in tokens:
        clause = clauses[-1]
        verbs = {earlier.means.verb for earlier in clause} - {None}
        joined = clause and (clause[-1].word == "и" or clause[-1].means.mark == "and")
        apart = token.after_comma or joined or (token.means.verb == "draw" and "scout" in verbs)
        if token.means.verb and apart and (verbs or any(t.means.color for t in clause)):
            clauses.append([])
            if joined and "roll" not in verbs:
                clause.pop()
        clauses[-1].append(token)
    return clauses


class _Reader:
    def __init__(self, names: Sequence[str], seat: int | None, only: bool, skip: bool) -> None:
        self.names, self.seat, self.only, self.skip_prose = names, seat, only, skip
        self.reading = Reading([], [])
        self.dice: list[DieLine] = []
        """A die a line, until something else comes."""
        self.dice_from: list[tuple[int, str]] = []
        self.rolling = False
        """Whether those came with `roll`, so that a layout is going to name them again."""
        self.heading: list[Token] = []
        """A verb on a line of its own with a colon, which the lines under it share."""
        self.quoting = 0

    def line(self, number: int, raw: str) -> None:
        if len(raw) > MAX_LINE:
            raise AtLine(number, raw, Problem("orders.long_line", limit=MAX_LINE))
        self.quoting += len(re.findall(r"(?i)\[quote\b", raw))
        quoted = self.quoting or raw.lstrip().startswith(">")
        self.quoting = max(0, self.quoting - raw.lower().count("[/quote]"))
        try:
            if quoted:
                self._prose(number, raw.strip(), NotAnOrder("orders.quotation"))
                return
            found = sentences(self._addressed(raw))
        except AtLine:
            raise
        except Problem as problem:
            raise AtLine(number, raw.strip(), problem) from None
        for sentence in found:
            try:
                self._sentence(number, sentence)
            except AtLine:
                raise
            except NotAnOrder as prose:
                self._prose(number, sentence.text, prose)
            except Problem as problem:
                raise AtLine(number, sentence.text, problem, self.seat) from None

    def _prose(self, number: int, text: str, why: NotAnOrder) -> None:
        if not self.skip_prose:
            raise AtLine(number, text, why, self.seat)
        if text.strip("> "):
            self.reading.skipped.append((number, shortened(text)))

    def _addressed(self, raw: str) -> str:
        """The line without its markup, its bullet and the seat that it names."""
        line = _bare(raw)
        for text in (raw.strip(), line):
            for colon in list(re.finditer(":", text))[:3]:
                label = text[: colon.start()]
                if (seat := find_seat(label, self.names)) is not None:
                    self._turn_to(seat)
                elif fold(label).strip() not in ("table", "стол"):
                    continue
                return _bare(text[colon.end() :])
        return line

    def _turn_to(self, seat: int) -> None:
        if seat != self.seat:
            if self.only:
                raise Problem("orders.other_seat", name=printable(self.names[seat]))
            self.end_dice()
            self.seat, self.heading = seat, []

    def _sentence(self, number: int, sentence: Sentence) -> None:
        tokens = sentence.tokens
        words = plain(tokens)
        unknown = [token for token in tokens if not token.known]
        if unknown or not words:
            # One wrong word in what starts like an order is a slip, which must not be skipped.
            lead = words[0].means if words else None
            if len(unknown) == 1 and lead and (lead.verb or (lead.color and len(words) > 2)):
                raise unexpected(unknown[0])
            if unknown:
                raise NotAnOrder("orders.prose_word", word=shortened(unknown[0].raw))
            raise NotAnOrder("orders.prose")
        named = words[0].means
        if (
            len(words) == 1
            and (named.verb or named.mark == "activator")
            and sentence.text[-1] == ":"
        ):
            self.heading = words if named.verb not in ("assign", "roll") else []
            return
        if named.phase and not named.verb and all(t.means.mark == "pass" for t in words[1:]):
            self.heading = []
            return
        if any(t.means.verb for t in words) or named.phase:
            self.heading = []
        for clause in _clauses(self.heading + tokens):
            self._clause(number, sentence.text, clause)

    def _clause(self, number: int, text: str, tokens: list[Token]) -> None:
        verbs = {token.means.verb for token in tokens if token.means.verb}
        if verbs & {"draw", "extra"}:
            verbs.discard("roll")
        words = [token for token in tokens if not token.means.verb]
        said = plain(tokens)
        lead = said[0] if said else tokens[0]
        phase = next((token.means.phase for token in tokens if token.means.verb), None)
        if lead.means.phase and not lead.means.verb:
            words.remove(next(token for token in words if token.start == lead.start))
            phase = phase or lead.means.phase
            verbs = verbs or {_verb_of_phase(lead.means.phase, words)}
        if len(verbs) > 1:
            raise Problem("orders.two_verbs")
        verb = next(iter(verbs), None)
        if verb == "roll":
            self._roll(number, text, words)
        elif verb:
            self._add(number, text, read_orders(verb, phase, words))
        elif lead.means.mark == "activator":
            self._add_dice(number, text, [read_selection(words)])
        elif any(token.means.color or token.means.mark == "p" for token in said[:2]):
            self._add_dice(number, text, read_dice(words))
        else:
            raise NotAnOrder("orders.prose")

    def _roll(self, number: int, text: str, words: list[Token]) -> None:
        dice = [DieLine(color, face) for color, face in read_roll(words)]
        if any(die.spot for die in self.dice) or len({die.color for die in dice}) > 1:
            self.end_dice()
        self._add_dice(number, text, dice)
        self.rolling = True

    def _add_dice(self, number: int, text: str, dice: list[DieLine]) -> None:
        if self.rolling and any(die.spot for die in dice if die.color):
            self.end_dice()
        self.dice += dice
        self.dice_from.append((number, text))

    def end_dice(self) -> None:
        dice, sources, self.dice, self.dice_from = self.dice, self.dice_from, [], []
        self.rolling = False
        if sources:
            text = "; ".join(text for _, text in sources)
            try:
                self._add(sources[0][0], text, dice_orders(dice))
            except Problem as problem:
                raise AtLine(sources[0][0], text, problem, self.seat) from None

    def _add(self, number: int, text: str, orders: list[Order]) -> None:
        self.end_dice()
        for order in orders:
            seat = TABLE if order.verb == "extra" else self.seat
            if seat is None:
                raise Problem("orders.whose")
            self.reading.orders.append(
                structs.replace(order, seat=seat, line=number, text=shortened(text))
            )


def _verb_of_phase(phase: str, words: list[Token]) -> Verb:
    """What `Develop: 2 red` means. Explore and Ship each offer two things, so they must say."""
    if phase in _PHASE_VERBS:
        return _PHASE_VERBS[phase]
    if phase == "explore" and any(token.means.mark == "abandon" for token in words):
        return "scout"
    raise Problem(f"orders.{phase}_how")


def _recalls_first(orders: list[Order]) -> list[Order]:
    """Recruiting ends a round, so each `recruit` goes after the recalls that follow it."""
    recruits: dict[int, int] = {}
    for at, order in enumerate(orders):
        if order.verb == "recall" and order.seat in recruits:
            earlier = recruits[order.seat]
            orders[earlier], orders[at] = order, orders[earlier]
        if orders[at].verb == "recruit":
            recruits[order.seat] = at
        else:
            recruits.pop(order.seat, None)
    return orders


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
    return Reading(_recalls_first(reader.reading.orders), reader.reading.skipped)
