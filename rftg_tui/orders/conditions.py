"""`If Develop is active, ..., otherwise ...`: a condition says only which phases are active."""

from collections.abc import Sequence
from typing import NamedTuple

from rftg_core.dice import Phase
from rftg_tui.orders.dice_lines import phase_of
from rftg_tui.orders.order import Condition
from rftg_tui.orders.tokens import marked, split_before
from rftg_tui.orders.vocabulary import Word
from rftg_tui.text.catalogue import Problem

_NEGATIONS = ("not", "none")
_OPENERS = ("if", "unless")


class Branch(NamedTuple):
    condition: Condition | None
    words: list[Word]
    otherwise: bool
    """Whether it counts only if the branches before it do not."""


def _joins_terms(word: Word) -> bool:
    return word.mark == "or" or "&" in word.gap


def _length(words: Sequence[Word]) -> int:
    """How many of the words after `if` are the condition's."""
    has_phase = False
    for at, word in enumerate(words):
        has_phase = has_phase and not _joins_terms(word)
        set_off = any(sign in word.gap.replace(",&", "") for sign in ",:-")
        is_phase = word.face is not None and not word.verb
        belongs = word.mark in ("occurs", "or", *_NEGATIONS) or (is_phase and not has_phase)
        if not belongs or (at and set_off and not _joins_terms(word)):
            return at
        has_phase = has_phase or is_phase
    return len(words)


def _condition(words: Sequence[Word]) -> Condition:
    terms = split_before(words, (at for at, word in enumerate(words) if _joins_terms(word)))
    active: list[Phase] = []
    idle: list[Phase] = []
    for term in terms:
        phases = [phase_of(word) for word in term if word.face]
        negations = sum(word.mark in _NEGATIONS for word in term)
        if len(phases) != 1 or negations > 1:
            raise Problem("orders.condition")
        (idle if negations else active).append(phases[0])
    joints = {term[0].mark == "or" for term in terms[1:]}
    # In `no Develop or Settle`, it is unclear how far the negation reaches.
    has_bare_term = not all(marked(term, "occurs", *_NEGATIONS) for term in terms)
    if not terms or len(joints) > 1 or (idle and has_bare_term):
        raise Problem("orders.condition")
    return Condition(tuple(active), tuple(idle), either=True in joints)


def _branch(words: list[Word], otherwise: bool) -> Branch:
    """Its condition stands before all its other words, or after them all."""
    openers = [at for at, word in enumerate(words) if word.mark in _OPENERS]
    if not openers:
        return Branch(None, words, otherwise)
    start = openers[0]
    end = start + 1 + _length(words[start + 1 :])
    condition = _condition(words[start + 1 : end])
    if words[start].mark == "unless":
        condition = condition.negated()
    after = words[end + 1 :] if marked(words[end : end + 1], "then") else words[end:]
    if len(openers) > 1 or (start and after):
        raise Problem("orders.condition_reach")
    return Branch(condition, words[:start] or after, otherwise)


def branches(words: Sequence[Word]) -> list[Branch]:
    openers = ("else", *_OPENERS) if words[0].mark in _OPENERS else ("else",)
    starts = [
        at
        for at, word in enumerate(words)
        if word.mark == "else" or (word.mark in openers and "&" in word.gap)
    ]
    runs = split_before(words, starts)
    return [
        _branch(run[1:], otherwise=True) if run[0].mark == "else" else _branch(run, otherwise=False)
        for run in runs
    ]


class Scope:
    """The conditions that hold for a post's lines as they are read.

    A condition covers the rest of its sentence. One that ends its line with a colon covers the
    lines under it: while they are indented, or else up to a blank line.
    """

    def __init__(self) -> None:
        self._failed: tuple[Condition, ...] = ()
        """What must hold for an `otherwise` at this point."""
        self._block: tuple[Condition, ...] = ()
        self._indented: bool | None = None

    def begin_line(self, blank: bool, indented: bool) -> None:
        if self._indented is None and not blank:
            self._indented = indented
        if self._indented is not None and (blank or (self._indented and not indented)):
            self._block = ()

    def conditions_of(self, branch: Branch) -> tuple[Condition, ...]:
        """All that must hold for the orders of the next branch."""
        if not (branch.condition or branch.otherwise):
            if not self._block:
                self._failed = ()
            return self._block
        if branch.otherwise and not self._failed:
            raise Problem("orders.bare_otherwise")
        if self._block and self._indented and not branch.otherwise:
            raise Problem("orders.condition_reach")
        earlier = self._failed if branch.otherwise else ()
        when = (*earlier, branch.condition) if branch.condition else earlier
        self._failed = (*earlier, branch.condition.negated()) if branch.condition else ()
        opens_block = [word.mark for word in branch.words] == ["colon"]
        if not (branch.words or opens_block):
            raise Problem("orders.condition_reach")
        self._block = when if opens_block else ()
        self._indented = None
        return when
