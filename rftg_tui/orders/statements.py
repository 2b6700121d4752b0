"""Words without conditions or corrections, read as headings, lines about dice, or orders."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from msgspec import structs

from rftg_core.dice import distinct
from rftg_core.phases.explore import STOCK_CREDITS
from rftg_tui.orders.clauses import clauses, verb_in, verbs_in
from rftg_tui.orders.collecting import Collector
from rftg_tui.orders.corrections import sense_of, without_declined_options
from rftg_tui.orders.dice_lines import DieLine, face_of, read_dice, read_roll, without_rest
from rftg_tui.orders.grammar import IMPLIED_SCOUT, read_orders, read_withdrawal
from rftg_tui.orders.order import STEPS, Order
from rftg_tui.orders.phase_lines import Row, is_layout, read_row
from rftg_tui.orders.refusing import NotAnOrder, at_line
from rftg_tui.orders.throws import FACE_DIE
from rftg_tui.orders.tokens import Token, is_amount, marked, plain
from rftg_tui.orders.vocabulary import Meaning
from rftg_tui.text.catalogue import Problem

_OF_A_LAYOUT = ("activator", "dictator", "move", "aside")


def _is_about_faces(words: Sequence[Token]) -> bool:
    faces = [t for t in words if t.means.face and not t.means.color and t.raw != t.word[:1]]
    return bool(faces) or marked(words, *_OF_A_LAYOUT) or any(t.sides == FACE_DIE for t in words)


def _without_step(tokens: list[Token]) -> list[Token]:
    """The words after a heading such as `Round 4:`."""
    words = plain(tokens)
    if not marked(words[:1], "step") or marked(words, "cancel"):
        return tokens
    numbered = len(words) > 1 and words[1].means.number is not None and not words[1].after_label
    last = words[1 if numbered else 0]
    return [token for token in tokens if token.start > last.start]


def _with_selection(tokens: list[Token]) -> list[Token]:
    """`Choose` places a tile, but before a phase it selects that."""
    if len(tokens) > 1 and tokens[0].means.hint == "choose" and tokens[1].means.phase:
        return [replace(tokens[0], means=Meaning(mark="activator")), *tokens[1:]]
    return tokens


class StatementReader:
    def __init__(self, found: Collector) -> None:
        self.found = found
        self._heading: list[Token] = []
        """A verb or a phase on a line of its own, which the lines under it share."""
        self._bare: tuple[int, str] | None = None
        """The heading's line, if it had no colon and so is an order unless lines come under it."""
        self._rows: list[Row] = []
        """A phase a line, until it is clear whether they are a layout."""
        self._under: str | None = None
        """The heading `Roll:` or `Assign:`, while it lasts."""
        self._verb: list[Token] = []
        """The last clause's verb, for an `otherwise` or a correction that leaves it out."""

    @property
    def has_heading(self) -> bool:
        return bool(self._heading)

    @property
    def is_pending(self) -> bool:
        return bool(self._bare or self._rows)

    def end(self, last: bool = False) -> None:
        """Nothing that follows belongs under a heading above it."""
        self._end_heading(last)
        self._end_rows()

    def leave_blank(self, number: int) -> None:
        """A dash stands under a heading."""
        if self._heading:
            self._bare = None
            heading = [replace(self._heading[0], blank=True)]
            self._clauses(number, f"{heading[0].raw}: -", heading)

    def read(self, number: int, text: str, tokens: list[Token], goes_on: bool = False) -> None:
        """With `goes_on`, words that have no verb take that of the order before them."""
        tokens, as_rolled = without_rest(without_declined_options(_without_step(tokens)))
        tokens = _with_selection(tokens)
        words = plain(tokens)
        own_verb = verbs_in(words) or (words and words[0].means.phase)
        scouts = verbs_in(self._heading) == {"scout"} and verbs_in(words) & {"draw"}
        if self._heading and words and not (own_verb or _is_about_faces(words)):
            self._bare = None
            self._clauses(number, text, self._heading + tokens, listed=True)
        elif scouts and not self._bare:
            self._clauses(number, text, self._heading + tokens)
            self._heading = []
        elif goes_on and self._verb and words and not (own_verb or _is_about_faces(words)):
            self._clauses(number, text, self._verb + tokens)
        else:
            self._end_heading()
            if len(words) == 1 and words[0].means.phase and (goes_on or len(tokens) > 2):
                raise NotAnOrder("orders.prose")
            self._statement(number, text, tokens, as_rolled)

    def _statement(self, number: int, text: str, tokens: list[Token], as_rolled: bool) -> None:
        words = plain(tokens)
        if len(words) == 1 and self._starts_heading(number, text, words[0], tokens[-1]):
            pass
        elif not self.found.when and (dice := read_row(words)):
            if {die.spot for row in self._rows for die in row.dice} & {die.spot for die in dice}:
                self._end_rows()
                self.found.flush()
            self._rows.append(Row(number, text, tokens, dice))
        elif words and words[0].means.phase and len(words) <= 2 and sense_of(words).negated:
            self._clauses(number, text, tokens)
        else:
            self._end_rows(selected=as_rolled or marked(words[:1], "activator"))
            if words:
                self._clauses(number, text, tokens)
        if as_rolled:
            self._end_rows(selected=True)
            self.found.note_dice(number, text, [])
            self.found.dice.as_rolled = True

    def _starts_heading(self, number: int, text: str, word: Token, last: Token) -> bool:
        means, tail = word.means, last.tail.strip()
        if word.blank and means.phase:
            return False
        if means.mark == "activator" or (means.phase and not means.verb):
            if means.phase in ("explore", "produce", "ship") and tail == ":":
                self._heading = [word]
            return True
        if not means.verb or word.blank or tail not in (":", ""):
            return False
        self._end_rows()
        if means.verb in ("roll", "assign"):
            if means.verb == "roll" and self.found.dice.lines:
                self.found.flush()
            self._under = means.verb
        else:
            self._heading, self._bare = [word], None if tail else (number, text)
        return True

    def _end_heading(self, last: bool = False) -> None:
        heading, bare, self._heading, self._bare = self._heading, self._bare, [], None
        if bare:
            with at_line(*bare, self.found.seat):
                # In a post of several lines, a bare `Recall` may be a heading left empty.
                if heading[0].means.verb == "recall" and (self.found.has_orders or not last):
                    raise Problem("orders.recall_what")
                self._clauses(*bare, heading)

    def _end_rows(self, selected: bool = False) -> None:
        rows, self._rows = self._rows, []
        layout = rows and (selected or self._under == "assign" or is_layout(rows, self.found.dice))
        for row in rows:
            with at_line(row.number, row.text, self.found.seat):
                if layout:
                    self.found.note_dice(row.number, row.text, row.dice)
                else:
                    self._clauses(row.number, row.text, row.tokens)
        if rows:
            self._under = None

    def _clauses(self, number: int, text: str, tokens: list[Token], listed: bool = False) -> None:
        for clause in clauses(tokens):
            clause, negated, corrects = sense_of(clause)
            if corrects:
                self.found.correct("rather", number, text, alone=False)
            if negated:
                self._withdrawal(number, text, clause, marked(tokens, "cancel"))
            elif plain(clause):
                self._clause(number, text, clause, listed)

    def _withdrawal(self, number: int, text: str, tokens: list[Token], cancels: bool) -> None:
        orders = read_withdrawal(tokens, cancels)
        if cancels or verbs_in(tokens) or self.found.is_correcting:
            self.found.add(number, text, orders)
        else:
            # `Ship: none` also stands in a layout, so it takes back nothing of this post.
            self.found.disown(number, text, orders)

    def _clause(self, number: int, text: str, tokens: list[Token], listed: bool) -> None:
        said = plain(tokens)
        lead, verb = said[0].means, None
        words = [token for token in tokens if not token.means.verb]
        if not (marked(said, *_OF_A_LAYOUT) and verbs_in(said) <= {"place"}):
            verb = verb_in(tokens, said[0])
        phase = next((token.means.phase for token in tokens if token.means.verb), None)
        if verb and lead.phase and not lead.verb:
            words.remove(next(token for token in words if token.means == lead))
            phase = phase or lead.phase
        dice_first = any(word.means.color and not word.means.face for word in plain(words)[:1])
        to_phase = any(word.means.phase and word.after_dash for word in said)
        if (verb == "assign" and dice_first) or (verb == "place" and to_phase):
            verb = None
        if verb == "assign" and marked(words[2:], "activator") and (dice := read_row(plain(words))):
            self.found.note_dice(number, text, dice)
        elif verb in (None, "roll"):
            self._dice(number, text, words, said_roll=verb == "roll")
        elif not (verb == "stock" and self._is_no_stock(number, text, tokens)):
            if verb == "recall" and not plain(words) and (self.found.has_orders or tokens[-1].tail):
                raise Problem("orders.recall_what")
            orders = read_orders(verb, phase, words)
            if verb == "draw" and lead.phase == "explore":
                orders.insert(0, IMPLIED_SCOUT)
            if verb == "scout" and not any(token.means.verb for token in tokens):
                orders[0] = structs.replace(orders[0], intent="abandon")
            if listed and verb == "recruit" and self._adds_to_recruit(orders[0]):
                orders[0] = structs.replace(orders[0], intent="also")
            self.found.add(number, text, orders)
            self._verb = (
                [] if verb == "scout" else [t for t in said if t.means.verb or t.means.phase][:1]
            )
            self._under = None

    def _adds_to_recruit(self, order: Order) -> bool:
        last = self.found.last
        return bool(last and last.verb == "recruit" and last.lines[0] > 0 and order.dice)

    def _is_no_stock(self, number: int, text: str, tokens: list[Token]) -> bool:
        """An amount may instead say what the order before it paid, or what the player has."""
        words, last = plain(tokens), self.found.last
        amounts = [word for at, word in enumerate(words) if is_amount(words, at)]
        if len(amounts) != 1 or any(word.means.color or word.means.phase for word in words):
            return False
        amount = amounts[0].means.number or 0
        if words[0].means.verb == "stock":
            if len(words) == 3 and words[1].gap.strip() in (":", "="):
                self._check_not_wealth(amount)
            return False
        if last is None or last.verb not in ("stock", "trade", "consume") or last.withdraws:
            if last and not marked(words, "take") and last.stage not in ("assign", "explore"):
                raise NotAnOrder("orders.bookkeeping")
            return False
        if (last.lines == (number,) and last.text == text) or not marked(words, "take"):
            if last.credits is not None:
                return False
            self.found.restate_last(credits=amount)
            return True
        if last.verb == "trade" and amount > STOCK_CREDITS:
            raise Problem("orders.unclear_amount")
        return False

    def _check_not_wealth(self, amount: int) -> None:
        """«Богатство: 4Кр» is an order to stock, or else how the Russian rules state credits."""
        board, last = self.found.board, self.found.last
        late = STEPS.index(last.stage if last else board.step) > STEPS.index("explore")
        if late or amount % STOCK_CREDITS:
            raise NotAnOrder("orders.bookkeeping")
        if amount == board.players[self.found.known.seat].credits or (
            last and last.verb == "stock"
        ):
            raise Problem("orders.unclear_amount")

    def _dice(self, number: int, text: str, words: list[Token], said_roll: bool) -> None:
        said, found = plain(words), self.found
        if said and all(token.means.number is not None for token in said):
            self._bare_numbers(number, text, said, said_roll)
            return
        named = any(
            t.means.color or t.means.mark in ("p", "s") or t.means.face == "wild" for t in said[:2]
        )
        if not (named or said_roll or marked(said, *_OF_A_LAYOUT)):
            raise NotAnOrder("orders.prose")
        placed = any(token.means.mark or token.after_dash for token in said[2:])
        dashed = any(token.after_dash and token.means.face for token in said[1:2])
        listed = any(
            first.raw.isdigit() and second.raw.isdigit() for first, second in pairwise(said)
        )
        rolling = self._under == "roll" or (found.dice.roll and not found.dice.lines)
        thrown = any(token.sides for token in said)
        is_roll = (
            (rolling or listed or thrown) and not placed and (self._under == "roll" or not dashed)
        )
        if marked(said, *_OF_A_LAYOUT) or not (is_roll or (said_roll and not (thrown and placed))):
            found.note_dice(number, text, read_dice(words))
            self._under = None
            return
        dice = [DieLine(color, face) for color, face in read_roll(words)]
        # A roll may go on, a color at a time; one that names several colors is a new one.
        anew = said_roll and not thrown and len({die.color for die in dice}) > 1
        if anew or (said_roll and not thrown and any(die.spot for die in found.dice.lines)):
            found.flush()
        # A die a line may leave some dice on their faces, between others that it moves.
        among_lines = (not said_roll and not rolling and len(dice) == 1) or bool(found.dice.lines)
        found.note_dice(number, text, dice, rolled=not among_lines)

    def _bare_numbers(self, number: int, text: str, said: list[Token], said_roll: bool) -> None:
        """Numbers with no color are a scout's rolls, or the roll of a pool of one color."""
        found, known = self.found, self.found.known
        draws = found.board.players[known.seat].task == "draw"
        if (found.last and found.last.verb in ("scout", "draw")) or (draws and said_roll):
            if not said_roll and any((token.means.number or 0) <= FACE_DIE for token in said):
                raise Problem("orders.draw_form")
            found.add(number, text, read_orders("draw", None, said))
        elif len(distinct(known.pool)) == 1 and (said_roll or said[0].sides or len(said) > 1):
            dice = [DieLine(known.pool[0], face_of(known.pool[0], token)) for token in said]
            found.note_dice(number, text, dice, rolled=True)
        elif said_roll or said[0].sides or len(said) > 1:
            raise Problem("orders.roll_needs_colors")
        else:
            raise NotAnOrder("orders.prose")
