"""A post read as orders. What is no order is refused, or left out if it can change none."""

import re
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from msgspec import structs

from rftg_core.dice import PHASES
from rftg_core.state import Board
from rftg_core.tiles import TILES
from rftg_tui.orders.addressing import addressed
from rftg_tui.orders.arranging import arranged
from rftg_tui.orders.chatter import casts_doubt, is_harmless
from rftg_tui.orders.clauses import check_for_prose, clauses, verbs_in
from rftg_tui.orders.collecting import MAX_ORDERS, Collector
from rftg_tui.orders.conditions import branches, is_condition, with_implied_openers
from rftg_tui.orders.corrections import passages
from rftg_tui.orders.dealing import is_of_a_deal
from rftg_tui.orders.grammar import IMPLIED_SCOUT
from rftg_tui.orders.order import Order
from rftg_tui.orders.post_lines import PostLine, post_lines
from rftg_tui.orders.prose import Setting, is_bookkeeping, telling_word
from rftg_tui.orders.refusing import AtLine, NotAnOrder, at_line, shortened
from rftg_tui.orders.scopes import ConditionScopes
from rftg_tui.orders.statements import StatementReader
from rftg_tui.orders.throws import TILE_DIE, with_throws_read
from rftg_tui.orders.tokens import Sentence, Token, marked, plain, sentences
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.lookup import folded
from rftg_tui.text.safe import shown

MAX_POST = 500_000
MAX_LINE = 1000
_LONGEST_REMARK = 10 * MAX_LINE
_DASH_ALONE = re.compile(r"\s*[-‐‑‒–—―−]\s*")


class Reading(NamedTuple):
    orders: list[Order]
    skipped: list[tuple[int, str]]
    """The text that was left out, with its line numbers."""
    replaced: list[Order]
    """Layouts that the post itself corrects."""


def _words_of(name: str) -> list[str]:
    return re.findall(r"[^\W\d_]+|[0-9]+", folded(name))


class _Reader:
    def __init__(
        self, board: Board, seat: int | None, only: bool, skip: bool, keeping: Collection[int]
    ) -> None:
        self.board, self.only, self.skip_prose, self.keeping = board, only, skip, keeping
        self.names = [player.name for player in board.players]
        self.found = Collector(board, seat)
        self.statements = StatementReader(self.found)
        self.scopes = ConditionScopes(self.found, self.statements)
        self.skipped: list[tuple[int, str]] = []
        self._asked: tuple[int, Sentence] | None = None
        """The sentence before this one, with its line, if it was a question."""

    def line(self, line: PostLine) -> None:
        number = line.number
        if line.quoted.strip("> "):
            if not self.skip_prose:
                raise AtLine((number,), line.quoted, NotAnOrder("orders.quotation"))
            self._leave_out(number, line.quoted)
        if len(line.text) > MAX_LINE:
            self._long_line(line)
            return
        with at_line(number, line.text.strip()):
            rest = self._addressed(line.text)
        self.scopes.begin_line(line)
        if line.struck:
            self._leave_out(number, line.struck)
            # `Recall: [s]a good[/s]` must not read as a bare order, nor as a heading.
            rest = f"{rest} -" if rest.rstrip().endswith(":") else rest
            self._strike(number, line.struck)
        if _DASH_ALONE.fullmatch(line.text):
            with at_line(number, line.text.strip()):
                self.statements.leave_blank(number)
        for sentence in sentences(rest):
            with at_line(number, sentence.text, self.found.seat):
                count = len(self.found.orders)
                try:
                    self._sentence(number, sentence)
                except NotAnOrder as why:
                    self._prose(number, sentence, why, read_in_part=len(self.found.orders) > count)

    def end(self, seat: int | None = None) -> None:
        self.statements.end(last=True)
        self.scopes.end()
        self.found.change_seat(seat)

    def _addressed(self, text: str) -> str:
        seat, rest = addressed(text, self.names)
        if seat is not None and seat != self.found.seat:
            if self.only:
                raise Problem("orders.other_seat", name=shortened(self.names[seat]))
            self.end(seat)
        return rest

    def _strike(self, number: int, text: str) -> None:
        """An edited post may strike out an order that is kept from its first version."""
        if self.found.seat in self.keeping:
            with suppress(Problem):
                struck = read_post(text, self.board, self.found.seat, only=True, skip_prose=True)
                orders = [
                    o for o in struck.orders if o.stage in (*PHASES, "manage") and not o.intent
                ]
                self.found.disown(
                    number, text, [structs.replace(o, intent="withdraw") for o in orders]
                )

    def _long_line(self, line: PostLine) -> None:
        too_long = Problem("orders.long_line", limit=MAX_LINE)
        if not self.skip_prose or len(line.text) > _LONGEST_REMARK:
            raise AtLine((line.number,), line.text, too_long)
        setting = self._setting()
        for _, tokens in sentences(line.text):
            if telling_word(tokens, setting) or not is_harmless(tokens, setting):
                raise AtLine((line.number,), line.text, too_long)
        self._leave_out(line.number, line.text)

    def _setting(self) -> Setting:
        seat = self.found.seat
        tiles: set[str] = set()
        for player in self.board.players if seat is None else [self.board.players[seat]]:
            tiles.update(player.influence, player.developments, player.worlds)
            tiles.update(side.id for number in player.hand for side in TILES.get(number, ()))
        rivals = [folded(name) for other, name in enumerate(self.names) if other != seat]
        laid_out = seat is not None and self.board.step == "assign" and self.found.known.layout
        written = self.found.has_orders or self.statements.is_pending
        names = {word for name in self.names for word in _words_of(name)}
        return Setting(tiles, names, rivals, bool(written or laid_out or seat in self.keeping))

    def _prose(self, number: int, sentence: Sentence, why: NotAnOrder, read_in_part: bool) -> None:
        if why.key != "orders.bookkeeping":
            setting = self._setting()
            if word := telling_word(sentence.tokens, setting):
                raise NotAnOrder("orders.telling", cause=why, word=shown(word.raw))
            if read_in_part:
                raise Problem("orders.two_verbs")
            if not is_harmless(sentence.tokens, setting):
                raise NotAnOrder("orders.unsure", cause=why)
        if not self.skip_prose:
            raise why
        self._leave_out(number, sentence.text)

    def _leave_out(self, number: int, text: str) -> None:
        if self.skipped and self.skipped[-1][0] == number:
            text = f"{self.skipped.pop()[1]} {text}"
        self.skipped.append((number, shortened(text)))

    def _sentence(self, number: int, sentence: Sentence) -> None:
        asked, self._asked = self._asked, (number, sentence) if sentence.is_question else None
        if is_bookkeeping(sentence.tokens):
            raise NotAnOrder("orders.bookkeeping")
        if sentence.is_question:
            self._question(number, sentence)
            return
        tokens = self._without_reason(number, sentence)
        if marked(tokens, "throw"):
            tokens = with_throws_read(self._without_thrower(tokens))
        deals = any(token.means.verb == "deal" for token in tokens)
        if (deals or self.found.deal_is_due) and is_of_a_deal(tokens):
            self._deal(number, sentence.text, tokens)
            return
        tokens = self._without_comment(number, sentence.text, tokens)
        check_for_prose(tokens)
        # `Will there be Develop? Then ...` is a condition, and so is a `then` that follows one.
        answers = asked and asked[0] == number and is_condition(asked[1].tokens)
        follows = tokens[0].means.hint == "then" or marked(tokens[-1:], "also")
        if answers or (follows and (asked or self.scopes.is_open)):
            raise Problem("orders.condition_reach")
        tokens = with_implied_openers(tokens, self.scopes.is_open)
        if self.statements.has_heading and marked(tokens, "nobody") and len(tokens) == 1:
            self.statements.leave_blank(number)
            return
        for correction, words in passages(tokens):
            if correction == "rather" and not plain(words) and marked(tokens, "apology"):
                raise NotAnOrder("orders.prose")
            if correction:
                self.statements.end()
                self.found.correct(correction, number, sentence.text, alone=not plain(words))
            if plain(words):
                corrects = correction not in (None, "also") or self.found.awaits_correction
                self.scopes.read(number, sentence.text, branches(words), corrects)

    def _question(self, number: int, sentence: Sentence) -> None:
        """A question orders nothing, but one that holds an order or doubts one is refused."""
        tokens = sentence.tokens
        turns = casts_doubt(tokens) or marked(tokens, "or", "rather", "retract", "edit")
        doubts = self._setting().after_orders and turns
        commas = [at for at, t in enumerate(tokens) if at and (t.after_comma or "(" in t.gap)]
        opening = tokens[: commas[0]] if commas else []
        orders = len(plain(opening)) > 1 and all(token.known for token in opening)
        known = all(token.known for token in tokens)
        if known and any(token.means.color or token.tiles for token in tokens[len(opening) :]):
            orders = False
        several = known and len([c for c in clauses(tokens) if verbs_in(c)]) > 1
        if doubts or several or (orders and telling_word(opening, self._setting())):
            raise Problem("orders.question")
        if not (known or self.skip_prose):
            raise NotAnOrder("orders.prose")
        self._leave_out(number, sentence.text)

    def _without_reason(self, number: int, sentence: Sentence) -> list[Token]:
        """An order may go on with `because ...` or a total, which is left out as prose."""
        tokens = sentence.tokens
        openers = ("because",) if marked(tokens, "throw") else ("because", "total")
        at = next((at for at, token in enumerate(tokens) if token.means.mark in openers), 0)
        reason = tokens[at:]
        simple = not any(token.after_comma or token.means.verb for token in reason[1:])
        turns = marked(reason, "if", "unless", "else", "retract", "edit", "rather", "but", "move")
        if (
            not (at and simple and self.skip_prose)
            or turns
            or casts_doubt(reason)
            or marked(reason, "activator", "abandon")
            or any(token.means.color and len(token.raw) > 1 for token in reason)
            or (verbs_in(tokens) == {"scout"} and any(token.tiles for token in reason))
            or marked(tokens, "dictator", "aside")
        ):
            return tokens
        if all(token.known for token in tokens[:at]) and telling_word(tokens[:at], self._setting()):
            self._leave_out(number, sentence.text[reason[0].start - tokens[0].start :])
            return tokens[:at]
        return tokens

    def _without_thrower(self, tokens: list[Token]) -> list[Token]:
        """A dice roller begins with the name of whoever threw."""
        seat = self.found.seat
        name = ["@", *_words_of(self.names[seat or 0])]
        at = 0
        while seat is not None and tokens[at].word in name and not tokens[at].sides:
            at += 1
        return tokens[at:]

    def _without_comment(self, number: int, text: str, tokens: list[Token]) -> list[Token]:
        """The comment on a tile's roll is no order, though it may tell of a scout not yet given."""
        results = [at for at, t in enumerate(tokens) if t.sides == TILE_DIE and t.means.number]
        comment = tokens[results[-1] + 1 :] if results else []
        if not comment or not re.search('["«“(]', comment[0].gap) or comment[0].tiles:
            return tokens
        if verbs_in(comment) - {"scout"} or any(t.tiles or t.means.zone for t in comment):
            return tokens
        scouts = verbs_in(comment) or any(token.means.phase == "explore" for token in comment)
        if scouts and not marked(comment, "abandon"):
            colors = tuple(t.means.color for t in comment if t.means.color and not t.means.hint)
            self.statements.end()
            self.found.add(number, text, [structs.replace(IMPLIED_SCOUT, dice=colors[:1])])
        return tokens[: results[-1] + 1]

    def _deal(self, number: int, text: str, tokens: list[Token]) -> None:
        self.statements.end()
        self.found.deal.add(tokens)
        self.found.deal.sources.append((number, text))
        if self.found.deal.is_complete:
            self.found.flush()


def read_post(
    text: str,
    board: Board,
    seat: int | None = None,
    *,
    only: bool = False,
    skip_prose: bool = False,
    keeping: Collection[int] = (),
    most_orders: int = MAX_ORDERS,
) -> Reading:
    """Read a post, whose lines are `seat`'s until one names another. With `only`, none may.

    The seats in `keeping` have kept orders, which a remark could take back.
    """
    if len(text) > MAX_POST:
        raise Problem("orders.long_post", limit=MAX_POST)
    reader = _Reader(board, seat, only, skip_prose, keeping)
    reader.found.most_orders = most_orders
    for line in post_lines(text):
        reader.line(line)
    reader.end()
    found = reader.found
    disowned = [order for order in found.disowned if order.seat in keeping]
    return Reading(disowned + arranged(found.orders, board), sorted(reader.skipped), found.replaced)
