"""Dice rollers' output, such as `3d6 (white) = 1 + 3 + 4 = 8`, checked and put as plain words."""

from collections.abc import Sequence

from msgspec.structs import replace

from rftg_core.tiles import FACTIONS, TILES
from rftg_tui.orders.tokens import Token, is_amount, marked, plain
from rftg_tui.orders.vocabulary import Meaning
from rftg_tui.text.catalogue import Problem

FACE_DIE, DEAL_DIE, TILE_DIE = 6, len(FACTIONS), len(TILES)
_MEANS = {
    FACE_DIE: Meaning(mark="filler"),
    DEAL_DIE: Meaning(verb="deal"),
    TILE_DIE: Meaning(verb="draw"),
}


def _is_result(tokens: Sequence[Token], at: int) -> bool:
    """Whether the word is a number that neither counts dice, as in `1W`, nor is an amount."""
    counts = any(t.means.color and not t.gap for t in tokens[at + 1 : at + 2])
    is_number = tokens[at].means.number is not None and tokens[at].sides is None
    return is_number and not counts and not is_amount(tokens, at)


def _results(tokens: Sequence[Token], throw: int) -> list[int]:
    """Where a throw's numbers are: the first run of them after it, or else the one before it."""
    found: list[int] = []
    for at in range(throw + 1, len(tokens)):
        means = tokens[at].means
        joins = means.mark in ("and", "total") or means.hint == "and"
        if _is_result(tokens, at):
            found.append(at)
        elif means.mark == "throw" or (found and not joins):
            break
    before = next((at for at in range(throw - 1, -1, -1) if tokens[at].means.mark != "for"), None)
    return found or ([before] if before is not None and _is_result(tokens, before) else [])


def _sum_among(throw: Token, results: Sequence[Token], tokens: Sequence[Token]) -> Token | None:
    """The number that is the sum of the others, once the count and the sum are seen to be right."""
    values = [token.means.number or 0 for token in results]
    last = results[-1]
    stated = "=" in last.gap or marked(tokens[: tokens.index(last)][-1:], "total")
    summed = len(values) > 1 and (stated or len(values) - 1 == throw.thrown)
    if throw.thrown not in (None, len(values) - summed):
        raise Problem("orders.throw_count", throw=throw.raw, n=throw.thrown)
    if not summed:
        return None
    if values[-1] == sum(values[:-1]):
        return last
    if values[0] == sum(values[1:]) and not stated:
        return results[0]
    raise Problem("orders.throw_sum", n=sum(values[:-1]), stated=values[-1])


def _colors_first(tokens: list[Token]) -> list[Token]:
    """`1d6: 4 - "white"` as `white 4`. A color that follows its numbers is moved before them."""
    colors = [at for at, token in enumerate(tokens) if token.means.color]
    numbers = [at for at, t in enumerate(tokens) if t.sides == FACE_DIE and t.means.number]
    apart = colors and numbers and (colors[-1] < numbers[0] or numbers[-1] < colors[0])
    if apart and len(colors) == len(numbers) == len(plain(tokens)) / 2 > 1:
        # `2d6 (white, red) = 1, 5` gives each color a number, in order.
        pairs = zip(colors, numbers, strict=True)
        return [word for c, n in pairs for word in (replace(tokens[c], gap=", "), tokens[n])]
    if not (colors and numbers and numbers[0] < colors[0]):
        return tokens
    arranged: list[Token] = []
    waiting: list[Token] = []
    for at, token in enumerate(tokens):
        if at in numbers:
            waiting.append(replace(token, gap=" "))
        elif waiting and token.means.color:
            arranged += [replace(token, gap=", "), *waiting]
            waiting = []
        else:
            arranged.append(token)
    return arranged + waiting


def with_throws_read(tokens: list[Token]) -> list[Token]:
    """The words, with each throw as the verb that it stands for, and without its sum."""
    tokens = [replace(token) for token in tokens]
    sums = []
    throws = [at for at, token in enumerate(tokens) if token.means.mark == "throw"]
    for at in throws:
        throw = tokens[at]
        if throw.sides not in _MEANS:
            raise Problem("orders.throw_size", throw=throw.raw)
        results = [tokens[place] for place in _results(tokens, at)]
        if results and results[0].gap.strip() == "+":
            raise Problem("orders.throw_size", throw=f"{throw.raw}+{results[0].raw}")
        if results and (total := _sum_among(throw, results, tokens)):
            sums.append(total)
            results.remove(total)
        for result in results:
            if not 1 <= (result.means.number or 0) <= throw.sides:
                raise Problem("orders.throw_range", throw=throw.raw, word=result.raw)
            result.sides, result.gap = throw.sides, " "
    for at in throws:
        tokens[at].means = _MEANS[tokens[at].sides or 0]
    if not throws:
        return tokens
    return _colors_first([t for t in tokens if t not in sums and t.means.mark != "total"])
