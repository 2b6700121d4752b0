"""A sentence cut into clauses, each of which gives orders, cancels some, or is a heading."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rftg_core.dice import PHASES, Phase
from rftg_tui.orders.dice_lines import LAYOUT_MARKS, is_row
from rftg_tui.orders.order import VERBS_OF, Order, Verb
from rftg_tui.orders.refusing import NotAnOrder
from rftg_tui.orders.tokens import attached, between_commas, marked, split_before, unexpected
from rftg_tui.orders.vocabulary import Word
from rftg_tui.text.catalogue import Problem

_IMPLIED: dict[Phase | None, Verb] = {"develop": "build", "settle": "build", "produce": "produce"}


class Clause(NamedTuple):
    verb: Verb | None
    phase: Phase | None
    """The phase that it stands under."""
    words: list[Word]
    """Its other words."""

    @property
    def is_heading(self) -> bool:
        return all(word.mark in ("colon", "heading") for word in self.words) and (
            marked(self.words, "colon") or not self.verb
        )

    @property
    def is_empty(self) -> bool:
        """Whether it orders nothing, as `Recall: -`, `Recall: 0` and `no recall` do."""
        details = [word for word in self.words if word.mark != "abandon"]
        return len(details) == 1 and (details[0].mark == "none" or details[0].number == 0)

    @property
    def action(self) -> Verb:
        """Its verb, or the one that its phase or its words leave no doubt of."""
        verb = self.verb or _IMPLIED.get(self.phase)
        if verb:
            return verb
        if marked(self.words, "abandon"):
            return "scout"
        names_a_side = any(word.zone in ("developers", "settlers") for word in self.words)
        takes_from = any(word.link in ("from", "with") for word in self.words)
        if names_a_side and self.phase != "ship" and not takes_from:
            return "place"
        if self.phase:
            raise Problem(f"orders.{self.phase}_how")
        if marked(self.words, "p", "s"):
            raise unexpected(next(word for word in self.words if word.mark in ("p", "s")))
        raise NotAnOrder("orders.prose")


def _label(words: Sequence[Word]) -> Phase | None:
    """The phase that the words begin with. A letter is one only before a colon or a dash."""
    first = words[0]
    following = attached(words, 0)
    set_off = ":" in following.gap or following.after_dash or following.mark in ("colon", "none")
    # In `Phase: Develop`, it is an answer and no label.
    is_an_answer = len(words) == 1 and ":" in first.gap
    if first.verb or first.link or is_an_answer or not (first.phase or set_off):
        return None
    return first.as_phase


def _has_action(words: Sequence[Word]) -> bool:
    return any(word.verb for word in words) or _label(words) in _IMPLIED


def _begins_clause(clause: Sequence[Word], segment: Sequence[Word]) -> bool:
    verbs = {word.verb for word in clause}
    if marked(segment, "abandon") and not any(word.verb for word in segment):
        return "scout" not in verbs
    if not (_has_action(segment) or _label(segment)):
        return False
    return _has_action(clause) or marked(clause, "abandon", "none")


def _clause(words: list[Word]) -> Clause:
    phase = _label(words)
    verbs = [word for word in words if word.verb]
    others = [word for word in (words[1:] if phase else words) if not word.verb]
    if len({word.verb for word in verbs}) > 1:
        raise Problem("orders.two_verbs")
    verb = verbs[0] if verbs else Word()
    if verb.link == "as":
        raise unexpected(verb)
    # Tiles and credits are taken too, so this word recruits only dice that it counts by color.
    counts_colors = any(a.number is not None and b.color for a, b in pairwise(others))
    from_population = any(word.zone == "population" for word in others)
    if verb.mark == "take" and not (counts_colors or from_population):
        raise Problem("orders.take_what")
    if phase and verb.verb and verb.verb not in VERBS_OF[phase]:
        raise unexpected(verb)
    return Clause(verb.verb, verb.phase or phase, others)


def clauses(words: Sequence[Word]) -> list[Clause]:
    # The spare die is thrown as any other.
    if any(word.verb == "extra" for word in words):
        words = [word for word in words if word.verb != "roll"]
    runs: list[list[Word]] = []
    for segment in between_commas(words):
        # A tile's roll needs no comma before it.
        draws = (at for at, word in enumerate(segment) if word.verb == "draw" and word.sides)
        for part in split_before(segment, draws):
            if runs and not _begins_clause(runs[-1], part):
                runs[-1] += part
                continue
            # In `stock white, red and blue scout`, red could go either way.
            if runs and "&" in part[0].gap and part[0].color and len(between_commas(runs[-1])) > 1:
                raise Problem("orders.one_a_line")
            runs.append(part)
    found = [_clause(run) for run in runs]
    # In `Develop, trade Gem World`, the phase might be meant as a condition.
    if any(clause.is_heading for clause in found[:-1]):
        raise Problem("orders.condition")
    return found


def orders_like(verb: Verb | None, phase: Phase | None) -> list[Order]:
    """A bare order of each kind that this verb, or else this phase, stands for."""
    if verb in VERBS_OF["setup"] + VERBS_OF["assign"] + VERBS_OF["extra"]:
        raise Problem("orders.cannot_cancel")
    if verb:
        verbs: Sequence[Verb] = ("scout", "draw", "place") if verb == "scout" else (verb,)
    elif phase:
        verbs = VERBS_OF[phase]
    else:
        raise Problem("orders.cancel_what")
    # An order to draw is not complete without a roll.
    return [Order(each, phase=phase, numbers=(1,) if each == "draw" else ()) for each in verbs]


def cancelled(words: Sequence[Word]) -> list[Order]:
    """Bare orders for all that `cancel` and these words name."""
    if not words:
        raise Problem("orders.cancel_what")
    like = []
    for word in words:
        if word.mark == "all":
            like += [order for phase in PHASES for order in orders_like(None, phase)]
        if word.mark == "all" or word.verb == "recruit":
            like += map(Order, VERBS_OF["manage"])
        else:
            like += orders_like(word.verb, word.phase or word.as_phase)
    return like


def dice_part(words: Sequence[Word]) -> int:
    """How many of a sentence's first words are about the roll and the layout."""
    length = 0
    for segment in between_commas(words):
        if any(word.verb not in (None, "roll") or word.tiles or word.zone for word in segment):
            break
        length += len(segment)
    part = words[:length]
    if marked(part, *LAYOUT_MARKS) or any(word.verb == "roll" for word in part):
        return length
    if is_row(words):
        return length if length == len(words) and not marked(words, "keep") else 0
    has_dice = any(word.color or word.face == "wild" for word in part)
    shows_faces = any(word.face or word.number is not None for word in part[1:])
    only_numbers = length > 1 and all(word.number is not None for word in words)
    return length if (has_dice and shows_faces) or only_numbers else 0
