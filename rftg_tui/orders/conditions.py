"""`If Develop is active, ..., otherwise ...`."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from rftg_core.dice import PHASES, Phase
from rftg_tui.orders.order import Condition
from rftg_tui.orders.tokens import Token, marked, plain
from rftg_tui.orders.vocabulary import Meaning
from rftg_tui.text.catalogue import Problem

_OPENERS = ("if", "unless", "else")


class Branch(NamedTuple):
    """Words that count under a condition. With no words, the lines that follow do."""

    tokens: list[Token]
    condition: Condition | None = None
    otherwise: bool = False
    """Whether it also needs the conditions before it to fail."""
    affirms: bool = False
    """Whether it says `if it is`, which is an otherwise only after `if it is not`."""


def _phase(token: Token) -> Phase | None:
    lettered = token.raw.isupper() or len(token.raw) > 1
    named = token.means.face if lettered and not token.means.verb else None
    return next((phase for phase in PHASES if phase == named), None)


def _joins(token: Token) -> bool:
    return token.means.mark in ("and", "or", "but") or (
        token.means.hint == "and" and not _phase(token)
    )


def _is_little(token: Token) -> bool:
    little = token.means.mark in ("filler", "not", "nobody") or token.means.hint == "both"
    return little or _joins(token)


def is_condition(tokens: Sequence[Token]) -> bool:
    """Whether the words name a phase, and say no more than that it is active or is not."""
    phases = [token for token in tokens if token.means.phase and not token.means.verb]
    return bool(phases) and all(token in phases or _is_little(token) for token in tokens)


def _implied_opener(part: list[Token], rest: list[Token], answers: bool) -> str | None:
    """The `if` or the `else` that is left unsaid before a part of a sentence."""
    stop = rest[0].gap if rest else part[-1].tail
    leads_on = bool(stop.strip(" ,.!)")) or any(token.means.hint == "then" for token in rest[:1])
    occurs = any(token.means.hint == "occurs" for token in part)
    denies = marked(part, "not", "nobody")
    orders = any(token.means.verb for token in rest)
    if not (orders or (not rest and ":" in stop)):
        return None
    if is_condition(part):
        return "if" if occurs or (denies and leads_on) else None
    if not (answers and all(map(_is_little, part))):
        return None
    if denies and (occurs or leads_on):
        return "else"
    if denies and marked(part[:1], "but"):
        raise Problem("orders.condition_reach")
    return "if" if occurs else None


def with_implied_openers(tokens: list[Token], answers: bool) -> list[Token]:
    """«Будет Развитие — ..., нет — ...» with its `if` and its `else` put in.

    With `answers`, the sentence follows a condition, and may be its otherwise.
    """
    stops = [
        at
        for at, token in enumerate(tokens)
        if at and (token.after_comma or token.after_label or token.means.hint == "then")
    ]
    words: list[Token] = []
    in_condition = False
    for start, end in pairwise([0, *stops, len(tokens)]):
        part = tokens[start:end]
        begins = not in_condition and (start == 0 or part[0].after_comma)
        opener = _implied_opener(part, tokens[end:], answers) if begins else None
        if opener:
            words.append(replace(part[0], means=Meaning(mark=opener)))
        said = opener == "if" or marked(part, "if", "unless")
        in_condition = (said or in_condition) and not any(token.means.verb for token in part)
        answers = answers or said
        if opener == "if":
            words += [replace(part[0], gap=" "), *part[1:]]
        elif not opener:
            words += part
        elif end == len(tokens):
            words[-1].tail = part[-1].tail
    return words


def _length(tokens: Sequence[Token]) -> int:
    """How many of the words after `if` are the condition."""
    for at, token in enumerate(tokens):
        following = tokens[at + 1 : at + 2]
        named = any(map(_phase, tokens[:at]))
        selects = token.means.mark == "activator" and not token.gap.strip()
        if token.means.hint == "then" or not (_is_little(token) or selects or _phase(token)):
            return at
        # In `if Develop, Settle or Ship`, the comma does not end it.
        listed = _phase(token) and following and (_joins(following[0]) or following[0].after_comma)
        more = any(map(_phase, [word for word in tokens[at:] if not _is_little(word)][:1]))
        goes_on = token.after_comma and (
            listed or (more and _joins(token)) or token.means.hint == "nor"
        )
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
    if words and words[0].after_comma and _joins(words[0]):
        del words[0]
    return [replace(words[0], gap=" "), *words[1:]] if plain(words) else []


def _branch(opener: Token, tokens: Sequence[Token]) -> Branch:
    if opener.means.mark == "else":
        return Branch(_body(tokens), otherwise=True)
    length = _length(tokens)
    words, body = tokens[:length], _body(tokens[length:])
    denies = marked(words, "not", "nobody") or (opener.means.mark == "unless" and not words)
    if denies and not any(map(_phase, words)):
        return Branch(body, otherwise=True)
    if not any(map(_phase, words)) and any(word.means.hint == "occurs" for word in words):
        return Branch(body, otherwise=True, affirms=True)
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
    announces = tokens[-1].tail.strip(" .") or tokens[-1].means.hint == "then"
    trails = not (
        found[-1].tokens or found[0].otherwise or announces or _joins(tokens[cuts[0] - 1])
    )
    if head and len(found) == 2 and found[0].tokens and trails:
        # `Trade if ..., consume if not` has each order before its condition.
        bodies = (head, found[0].tokens)
        if any(sum(bool(token.means.verb) for token in body) != 1 for body in bodies):
            raise Problem("orders.condition_reach")
        return [branch._replace(tokens=body) for branch, body in zip(found, bodies, strict=True)]
    if len(plain(head)) == 1 and head[-1].tail.strip(" ,") and found[0].tokens:
        # `Ship: if ...` is a heading of all the branches.
        found = [branch._replace(tokens=head + branch.tokens) for branch in found]
    elif head and not found[0].tokens and not found[0].otherwise:
        if sum(bool(token.means.verb) for token in head) > 1:
            raise Problem("orders.condition_reach")
        found[0] = found[0]._replace(tokens=head)
    elif head and (_joins(tokens[cuts[0] - 1]) or found[0].otherwise or "(" in tokens[cuts[0]].gap):
        found.insert(0, Branch(head))
    elif head:
        raise Problem("orders.condition_reach")
    if not all(branch.tokens for branch in found[:-1]) or not (
        found[-1].tokens or announces or found[-1].otherwise
    ):
        raise Problem("orders.condition_reach")
    return found
