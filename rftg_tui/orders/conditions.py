"""`If Develop is active, ..., otherwise ...`."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from rftg_core.dice import PHASES, Phase
from rftg_tui.orders.order import Condition
from rftg_tui.orders.tokens import Token, marked, plain
from rftg_tui.text.catalogue import Problem

_OPENERS = ("if", "unless", "else")


class Branch(NamedTuple):
    """Words that count under a condition. With no words, the lines that follow do."""

    tokens: list[Token]
    condition: Condition | None = None
    otherwise: bool = False
    """Whether it also needs the conditions before it to fail."""


def _phase(token: Token) -> Phase | None:
    lettered = token.raw.isupper() or len(token.raw) > 1
    named = token.means.face if lettered and not token.means.verb else None
    return next((phase for phase in PHASES if phase == named), None)


def _joins(token: Token) -> bool:
    return token.means.mark in ("and", "or", "but") or (
        token.means.hint == "and" and not _phase(token)
    )


def _length(tokens: Sequence[Token]) -> int:
    """How many of the words after `if` are the condition."""
    for at, token in enumerate(tokens):
        following = tokens[at + 1 : at + 2]
        named = any(map(_phase, tokens[:at]))
        little = token.means.mark in ("filler", "not", "nobody") or _joins(token)
        little = little or token.means.hint == "both"
        selects = token.means.mark == "activator" and not token.gap.strip()
        if token.means.hint == "then" or not (little or selects or _phase(token)):
            return at
        # In `if Develop, Settle or Ship`, the comma does not end it.
        listed = _phase(token) and following and (_joins(following[0]) or following[0].after_comma)
        goes_on = token.after_comma and (listed or _joins(token) or token.means.hint == "nor")
        if at and (token.after_comma or token.after_label) and not goes_on:
            return at
        if named and _phase(token) and not token.after_comma:
            between = tokens[max(i for i in range(at) if _phase(tokens[i])) + 1 : at]
            if not any(_joins(word) or word.means.hint == "nor" for word in between):
                return at
    return len(tokens)


def _condition(tokens: Sequence[Token]) -> Condition:
    terms: list[list[Token]] = [[]]
    for token in tokens:
        parts = _joins(token) or token.after_comma or token.means.hint == "nor"
        if parts and any(map(_phase, terms[-1])):
            terms.append([])
        terms[-1].append(token)
    phases = [next(filter(None, map(_phase, term)), None) for term in terms]
    idle = [marked(term, "not", "nobody") for term in terms]
    either = marked(tokens, "or")
    both = any(_joins(token) and token.means.mark != "or" for token in tokens)
    # In `if there is no Develop or Settle`, it is unclear how far the negation reaches.
    bare = [len([t for t in term if not _joins(t)]) == 1 for term in terms]
    shared = len(set(idle)) > 1 and any(bare) and not marked(tokens, "but")
    if None in phases or (either and both) or shared:
        raise Problem("orders.condition")
    pairs = [(phase, no) for phase, no in zip(phases, idle, strict=True) if phase]
    active = tuple(phase for phase, no in pairs if not no)
    return Condition(active, tuple(phase for phase, no in pairs if no), either)


def _body(tokens: Sequence[Token]) -> list[Token]:
    """The words without the conjunction that leads to the next branch."""
    words = list(tokens)
    while words and _joins(words[-1]):
        words.pop()
    return [replace(words[0], gap=" "), *words[1:]] if plain(words) else []


def _branch(opener: Token, tokens: Sequence[Token]) -> Branch:
    if opener.means.mark == "else":
        return Branch(_body(tokens), otherwise=True)
    length = _length(tokens)
    words, body = tokens[:length], _body(tokens[length:])
    if not any(map(_phase, words)) and marked(words, "not", "nobody"):
        return Branch(body, otherwise=True)
    condition = _condition(words)
    return Branch(body, condition.negated() if opener.means.mark == "unless" else condition)


def branches(tokens: list[Token]) -> list[Branch]:
    """A sentence as its branches, in the order in which they are to be tried."""
    cuts = [at for at, token in enumerate(tokens) if token.means.mark in _OPENERS]
    if not cuts:
        return [Branch(tokens)]
    found: list[Branch] = []
    for start, end in pairwise([*cuts, len(tokens)]):
        if end == start + 1 < len(tokens) and tokens[start].means.mark != "else":
            continue
        branch = _branch(tokens[start], tokens[start + 1 : end])
        if found and found[-1] == Branch([], otherwise=True) and branch.condition:
            branch = branch._replace(otherwise=found.pop().otherwise)
        found.append(branch)
    head = _body(tokens[: cuts[0]])
    if len(plain(head)) == 1 and head[-1].tail.strip(" ,") and found[0].tokens:
        # `Ship: if ...` is a heading of all the branches.
        found = [branch._replace(tokens=head + branch.tokens) for branch in found]
    elif head and not found[0].tokens and not found[0].otherwise:
        if sum(bool(token.means.verb) for token in head) > 1:
            raise Problem("orders.condition_reach")
        found[0] = found[0]._replace(tokens=head)
    elif head and (_joins(tokens[cuts[0] - 1]) or found[0].otherwise):
        found.insert(0, Branch(head))
    elif head:
        raise Problem("orders.condition_reach")
    announces = tokens[-1].tail.strip(" .") or tokens[-1].means.hint == "then"
    if not all(branch.tokens for branch in found[:-1]) or not (
        found[-1].tokens or announces or found[-1].otherwise
    ):
        raise Problem("orders.condition_reach")
    return found
