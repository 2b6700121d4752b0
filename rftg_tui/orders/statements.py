"""Words without conditions or corrections, read as headings, lines about dice, or orders."""

from msgspec import structs
from msgspec.structs import replace

from rftg_tui.orders.clauses import clauses, verb_in, verbs_in
from rftg_tui.orders.collecting import Collector
from rftg_tui.orders.corrections import sense_of, without_declined_options
from rftg_tui.orders.dice_lines import without_rest
from rftg_tui.orders.gains import note_as_pay
from rftg_tui.orders.grammar import IMPLIED_SCOUT, read_orders, read_withdrawal
from rftg_tui.orders.phase_lines import Row, is_layout, read_row
from rftg_tui.orders.refusing import NotAnOrder, at_line
from rftg_tui.orders.rolls import LAYOUT_MARKS, is_about_faces, note_dice
from rftg_tui.orders.tokens import Token, marked, plain
from rftg_tui.orders.vocabulary import Meaning
from rftg_tui.text.catalogue import Problem

_PHASE_OF = {
    "stock": "explore",
    "scout": "explore",
    "produce": "produce",
    "trade": "ship",
    "consume": "ship",
}


def _without_verbs(tokens: list[Token]) -> list[Token]:
    """In «двумя беру кредиты», the number must not come to stand before the credits."""
    words: list[Token] = []
    for at, token in enumerate(tokens):
        parted = words and tokens[at - 1].means.verb and words[-1].means.number is not None
        if not token.means.verb:
            pays = parted and marked([token], "credits", "vp")
            words.append(replace(token, gap=", ") if pays else token)
    return words


def _without_own_phase(words: list[Token], verb: str) -> list[Token]:
    """The words without the name of the verb's phase. Another's could be meant as a condition."""
    if verb not in _PHASE_OF or marked(words, "abandon"):
        return words
    if any(word.means.phase not in (None, _PHASE_OF[verb]) for word in words):
        raise Problem("orders.condition")
    return [word for word in words if not word.means.phase]


def _without_step(tokens: list[Token]) -> list[Token]:
    """The words after a heading such as `Round 4:`."""
    words = plain(tokens)
    if not marked(words[:1], "step") or marked(words, "cancel"):
        return tokens
    numbered = len(words) > 1 and words[1].means.number is not None and not words[1].after_label
    last = words[1 if numbered else 0]
    return [token for token in tokens if token.start > last.start]


def _with_selection(tokens: list[Token], may_select: bool) -> list[Token]:
    """`Choose` before a phase selects it. With `may_select`, so does a phase that stands alone."""
    at = next((at for at, token in enumerate(tokens) if token.means.phase), None)
    if at is None or plain(t for t in tokens[:at] if t.means.hint != "choose"):
        return tokens
    chooses = any(token.means.hint == "choose" for token in tokens[:at])
    alone = at == len(tokens) - 1 and ":" not in tokens[at].tail and not tokens[at].blank
    if chooses or (may_select and alone):
        return [replace(tokens[0], means=Meaning(mark="activator"), gap=""), *tokens[at:]]
    return tokens


class StatementReader:
    def __init__(self, found: Collector) -> None:
        self.found = found
        self._heading: list[Token] = []
        """A verb or a phase on a line of its own, which the lines under it share."""
        self._unused: tuple[int, str] | None = None
        """The heading's line, until something comes under it."""
        self._bare = False
        """Whether the heading has no colon, and so is an order if nothing comes under it."""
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
            self._unused, self._bare = None, False
            heading = [replace(self._heading[0], blank=True)]
            self._clauses(number, f"{heading[0].raw}: -", heading)

    def read(self, number: int, text: str, tokens: list[Token], goes_on: bool = False) -> None:
        """With `goes_on`, words that have no verb take that of the order before them."""
        tokens, as_rolled = without_rest(without_declined_options(_without_step(tokens)))
        last = self.found.last
        labelled = bool(self.found.dice.sources and tokens[1:] and tokens[-1].after_label)
        corrects_layout = goes_on and last is not None and last.verb == "assign"
        tokens = _with_selection(tokens, labelled or corrects_layout)
        words = plain(tokens)
        own_verb = verbs_in(words) or (words and words[0].means.phase)
        needs_verb = words and not (own_verb or is_about_faces(words))
        scouts = verbs_in(self._heading) == {"scout"} and verbs_in(words) & {"draw"}
        if self._heading and (needs_verb or (scouts and self._unused and not self._bare)):
            listed, self._unused, self._bare = not self._unused, None, False
            self._clauses(number, text, self._heading + tokens, listed)
            self._heading = [] if scouts else self._heading
        elif goes_on and self._verb and needs_verb:
            self._clauses(number, text, self._verb + tokens)
        else:
            self._end_heading()
            wordy = len(tokens) > 2 or any(token.means.hint == "occurs" for token in tokens)
            if len(words) == 1 and words[0].means.phase and (goes_on or wordy):
                raise NotAnOrder("orders.prose")
            self._statement(number, text, tokens, as_rolled)

    def _statement(self, number: int, text: str, tokens: list[Token], as_rolled: bool) -> None:
        words = plain(tokens)
        if (
            len(words) == 1
            and not as_rolled
            and self._starts_heading(number, text, words[0], tokens[-1])
        ):
            return
        if not self.found.when and (dice := read_row(words)):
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
                self._heading, self._unused = [word], (number, text)
            return True
        if not means.verb or word.blank or tail not in (":", ""):
            return False
        self._end_rows()
        if means.verb in ("roll", "assign"):
            if means.verb == "roll" and self.found.dice.lines:
                self.found.flush()
            self._under = means.verb
        else:
            self._heading, self._unused, self._bare = [word], (number, text), not tail
        return True

    def _end_heading(self, last: bool = False) -> None:
        heading, unused, bare = self._heading, self._unused, self._bare
        self._heading, self._unused, self._bare = [], None, False
        if not (unused and heading[0].means.verb):
            return
        with at_line(*unused, self.found.seat):
            if not bare:
                if heading[0].means.verb in ("stock", "scout", "trade", "consume", "recall"):
                    self.found.disown(*unused, read_withdrawal(heading, cancels=False))
            elif heading[0].means.verb == "recall" and not last:
                # In a post of several lines, a bare `Recall` may be a heading left empty.
                raise Problem("orders.recall_what")
            else:
                self._clauses(*unused, heading)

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
        """`listed` is for a line of a list that has begun, which adds to those above it."""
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
        words = _without_verbs(tokens)
        if not (marked(said, *LAYOUT_MARKS) and verbs_in(said) <= {"place"}):
            verb = verb_in(tokens, said[0])
        phase = next((token.means.phase for token in tokens if token.means.verb), None)
        words = _without_own_phase(words, verb) if verb else words
        if verb and lead.phase and not lead.verb:
            if verb in ("recall", "recruit") and not marked(said, "take"):
                raise Problem("orders.condition")
            words = [token for token in words if token.start != said[0].start]
            phase = phase or lead.phase
        dice_first = any(word.means.color and not word.means.face for word in plain(words)[:1])
        to_phase = any(word.means.phase and word.after_dash for word in said)
        if (verb == "assign" and dice_first) or (verb == "place" and to_phase):
            verb = None
        if verb == "assign" and marked(words[2:], "activator") and (dice := read_row(plain(words))):
            self.found.note_dice(number, text, dice)
        elif verb in (None, "roll"):
            rolled = note_dice(
                self.found, number, text, words, verb == "roll", self._under == "roll"
            )
            self._under = self._under if rolled else None
        elif not (verb == "stock" and note_as_pay(self.found, number, text, tokens)):
            if verb == "recall" and not plain(words) and (self.found.has_orders or tokens[-1].tail):
                raise Problem("orders.recall_what")
            orders = read_orders(verb, phase, words)
            if verb == "draw" and lead.phase == "explore":
                orders.insert(0, IMPLIED_SCOUT)
            elif verb == "scout" and not any(token.means.verb for token in tokens):
                orders[0] = structs.replace(orders[0], intent="abandon")
            elif verb == "recruit" and listed:
                orders[0] = structs.replace(orders[0], intent="also")
            self.found.add(number, text, orders)
            # A scout's words do not carry over, since they would lose what it abandons.
            verbs = [token for token in said if token.means.verb or token.means.phase]
            self._verb, self._under = [] if verb == "scout" else verbs[:1], None
