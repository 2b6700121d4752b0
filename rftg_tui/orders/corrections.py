"""Words that correct or negate: `UPD`, `oops, no`, `not from there`, `instead of`, `no recall`."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from msgspec.structs import replace

from rftg_tui.orders.tokens import Token, marked, plain
from rftg_tui.text.catalogue import Problem

Correction: TypeAlias = Literal["rather", "edit", "retract", "also"]
_STRONGEST_FIRST: tuple[Correction, ...] = ("retract", "also", "edit", "rather")
_OPTIONS = ("bank", "top", "abandon", "dictator", "keep")
_ENDS_A_PART = re.compile("[,/|)]")
_DECLINING = ("not", "nobody", *_OPTIONS)


class Passage(NamedTuple):
    """Words of one sentence, and how they stand to what came before."""

    correction: Correction | None
    tokens: list[Token]


def _correction(tokens: Sequence[Token], at: int, after_marker: bool) -> Correction | None:
    token = tokens[at]
    mark = "rather" if token.means.mark == "apology" else token.means.mark
    if token.means.hint == "no" or (mark == "not" and "," in token.tail):
        led = [before for before in tokens[:at][-1:] if before.means.mark == "but"] or [token]
        opens = after_marker or led[0].after_comma or not plain(tokens[:at])
        alone = (
            at + 1 == len(tokens)
            or token.tail.strip()
            or marked(tokens[at + 1 :][:1], *_STRONGEST_FIRST)
        )
        answers_if = marked(tokens[:at][-1:], "if")
        return "retract" if opens and alone and not answers_if else None
    if (
        mark == "cancel"
        and len(plain(t for t in tokens if t.means.mark not in _STRONGEST_FIRST)) == 1
    ):
        return "retract"
    if mark == "not" and after_marker and (token.tail.strip() or at + 1 == len(tokens)):
        return "retract"
    return next((kind for kind in _STRONGEST_FIRST if kind == mark), None)


def passages(tokens: Sequence[Token]) -> list[Passage]:
    """A sentence cut where a correction begins, without the words that announce it."""
    found: list[tuple[set[Correction], list[Token]]] = [(set(), [])]
    gap, after_marker = "", False
    for at, token in enumerate(tokens):
        kind = _correction(tokens, at, after_marker)
        after_marker = kind is not None
        if (
            kind is None
            and token.raw.isdigit()
            and not token.gap
            and marked(tokens[:at][-1:], "edit")
        ):
            continue
        if kind is None:
            found[-1][1].append(replace(token, gap=gap + token.gap))
            gap = ""
            continue
        last = at + 1 == len(tokens) and ".." not in token.tail
        apart = token.gap.strip() or marked(tokens[:at][-1:], "but")
        if plain(found[-1][1]) and (kind in ("retract", "edit") or not last) and apart:
            found.append((set(), []))
        found[-1][0].add(kind)
        gap += token.gap
    for kinds, words in found[1:]:
        # `Stock white, sorry, red` has no verb of its own, so it cannot be a further order.
        if kinds == {"rather"} and plain(words) and not any(word.means.verb for word in words):
            kinds.add("retract")
    return [
        Passage(next((kind for kind in _STRONGEST_FIRST if kind in kinds), None), words)
        for kinds, words in found
    ]


def _part_end(tokens: Sequence[Token], start: int) -> int:
    """Where the part of a sentence that has the word at `start` ends."""
    for at in range(start + 1, len(tokens)):
        token = tokens[at]
        if token.means.mark == "but" or (token.gap != " " and _ENDS_A_PART.search(token.gap)):
            return at
    return len(tokens)


def _declines(part: Sequence[Token]) -> bool:
    if not all(t.means.mark in _DECLINING or t.means.number == 0 or not plain([t]) for t in part):
        return False
    zero = any(token.means.number == 0 for token in part)
    return marked(part, *_OPTIONS) and (marked(part, "not", "nobody") or zero or part[-1].blank)


def without_declined_options(tokens: list[Token]) -> list[Token]:
    """The words without `no bank`, `abandon: none` and the like, which say only the default."""
    kept: list[Token] = []
    at = 0
    while at < len(tokens):
        may_decline = tokens[at].means.mark in _DECLINING
        part = tokens[at : _part_end(tokens, at)] if may_decline else []
        if part and _declines(part):
            at += len(part)
        else:
            kept.append(tokens[at])
            at += 1
    return kept


def _kinds(tokens: Sequence[Token]) -> set[str]:
    kinds = {"place" for token in tokens if token.tiles or token.means.zone}
    kinds |= {"die" for token in tokens if token.means.color and token.means.hint != "from"}
    return kinds | {"phase" for token in tokens if token.means.phase}


def _negates_the_verb(tokens: Sequence[Token], at: int) -> bool:
    """`do not trade`, or `trading is not needed`."""
    rest = tokens[at + 1 : _part_end(tokens, at)]
    following = next(filter(None, (plain([token]) for token in rest)), [])
    if not following or following[0].means.verb or following[0].means.mark == "abandon":
        return True
    lays_out = marked(tokens, "activator") or any(t.means.face == "wild" for t in tokens)
    selects_another = lays_out and sum(bool(token.means.phase) for token in tokens) > 1
    has_verb = selects_another or any(token.means.verb for token in tokens)
    return bool(following[0].means.phase) and not has_verb


def _parts(tokens: Sequence[Token]) -> list[Sequence[Token]]:
    parts, at = [], 0
    while at < len(tokens):
        parts.append(tokens[at : _part_end(tokens, at)])
        at += len(parts[-1])
    return parts


def _is_ordered(part: Sequence[Token]) -> bool:
    """Whether a part of a clause names dice or a place, and does not itself say no to them."""
    refused = marked(part, "not", "instead", "nobody", "pass", "cancel") or part[-1].blank
    zero = any(token.means.number == 0 for token in part)
    return bool(_kinds(part) - {"phase"}) and not (refused or zero)


class Sense(NamedTuple):
    """A clause without its negations."""

    tokens: list[Token]
    negated: bool
    corrects: bool = False
    """Whether it says `this, not that`."""


def sense_of(clause: list[Token]) -> Sense:
    """What a clause orders, or else says not to do."""
    noes = [at for at, token in enumerate(clause) if token.means.mark in ("not", "instead")]
    whole = [at for at in noes if _negates_the_verb(clause, at)]
    words = plain(clause)
    blank = clause[-1].blank or (marked(words[-1:], "times") and words[-1].after_label)
    numbers = [token.means.number for token in words if token.means.number is not None]
    counts = sum(bool(t.means.color) and t.means.hint != "from" for t in words)
    zero = bool(numbers) and not any(numbers) and counts <= len(numbers)
    empty = blank or zero or marked(clause, "nobody", "pass", "cancel")
    if any("," in clause[at].tail for at in whole if at + 1 < len(clause)):
        raise Problem("orders.negation")
    if (whole or empty) and any(map(_is_ordered, _parts(clause))):
        raise Problem("orders.negation")
    if whole or empty:
        # In «с курорта — нет, его употребляю», the verb is not what is refused.
        later = [part for part in _parts(clause)[1:] if any(token.means.verb for token in part)]
        if later and marked(clause[: clause.index(later[0][0])], "not", "nobody"):
            raise Problem("orders.negation")
        if len(noes) > 1 or (noes and not whole) or marked(clause[1:-1], "but"):
            raise Problem("orders.negation")
        dropped = ("not", "instead", "nobody", "pass", "cancel", "times")
        kept = [t for t in clause if t.means.mark not in dropped and t.means.number != 0]
        return Sense(kept, negated=True)
    excepts = any(token.means.mark == "but" and not token.after_comma for token in clause)
    if excepts and marked(clause, "all") and not noes:
        raise Problem("orders.negation")
    kept = list(clause)
    for at in reversed(noes):
        end = _part_end(clause, at)
        refused, kept = kept[at + 1 : end], kept[:at] + kept[end:]
        # `not from there` must come with `but from here`, or the order could still mean there.
        if not _kinds(refused) or not _kinds(refused) <= _kinds(kept):
            raise Problem("orders.negation")
    return Sense(kept, negated=False, corrects=bool(noes))
