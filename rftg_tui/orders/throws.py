"""Dice rollers' output, such as `3d6 (white) = 1 + 3 + 4 = 8`, checked and put as plain words."""

from collections.abc import Sequence

from rftg_core.tiles import FACTIONS, TILES
from rftg_tui.orders.order import Verb
from rftg_tui.orders.tokens import marked, split_before
from rftg_tui.orders.vocabulary import Word
from rftg_tui.text.catalogue import Problem

FACE_DIE = 6
DEAL_DIE = len(FACTIONS)
TILE_DIE = len(TILES)
_VERBS: dict[int | None, Verb] = {FACE_DIE: "roll", DEAL_DIE: "deal", TILE_DIE: "draw"}


def _result_places(words: Sequence[Word]) -> list[int]:
    """The first run of numbers after a throw, less one that counts dice, as in `1W`."""
    places: list[int] = []
    for at in range(1, len(words)):
        counts_dice = any(word.color and not word.gap for word in words[at + 1 : at + 2])
        if words[at].number is not None and not counts_dice:
            places.append(at)
        elif places:
            break
    return places


def _without_sum(throw: Word, numbers: list[Word]) -> list[Word]:
    """The results alone, once their count and their sum are seen to be right."""
    count = throw.number
    total = None
    if len(numbers) > 1 and ("=" in numbers[-1].gap or len(numbers) - 1 == count):
        total = numbers.pop(0 if "(" in numbers[1].gap else -1)
    if not numbers or count not in (None, len(numbers)):
        raise Problem("orders.throw_count", throw=throw.raw, n=count or 1)
    added = sum(word.number or 0 for word in numbers)
    if total and total.number != added:
        raise Problem("orders.throw_sum", n=added, stated=total.number)
    return numbers


def _read_throw(words: list[Word]) -> list[Word]:
    """A throw and the words up to the next one. The throw becomes the verb that it stands for."""
    throw = words[0]
    places = _result_places(words)
    has_modifier = places and words[places[0]].gap.strip() == "+"
    if throw.sides not in _VERBS:
        raise Problem("orders.throw_size", throw=throw.raw)
    if has_modifier:
        raise Problem("orders.throw_size", throw=f"{throw.raw}+{words[places[0]].raw}")
    results = []
    for word in _without_sum(throw, [words[at] for at in places]):
        if not 1 <= (word.number or 0) <= (throw.sides or 0):
            raise Problem("orders.throw_range", throw=throw.raw, word=word.raw)
        results.append(word._replace(sides=throw.sides, gap=" "))
    verb = throw._replace(verb=_VERBS[throw.sides], mark=None, number=None)
    return [verb, *words[1 : places[0]], *results, *words[places[-1] + 1 :]]


def _colors_first(words: list[Word]) -> list[Word]:
    """`1d6: 4 - "white"` as `white 4`, and `2d6 (white, red) = 1, 5` as `white 1, red 5`."""
    colors = [word._replace(gap=", ") for word in words if word.color]
    numbers = [word for word in words if word.sides == FACE_DIE and word.number]
    verbs = [word for word in words if word.verb == "roll"]
    if not colors or len(colors + numbers + verbs) < len(words):
        return words
    if len(colors) == len(verbs):
        throws = split_before(words, (at for at, word in enumerate(words) if word.verb))
        results = [[word for word in throw if word.number] for throw in throws]
        results = [each for each in results if each]
    elif len(colors) == len(numbers):
        results = [[number] for number in numbers]
    else:
        return words
    arranged = verbs[:1]
    for color, own in zip(colors, results, strict=True):
        arranged += [color, *own]
    return arranged


def with_throws_read(words: list[Word]) -> list[Word]:
    if not marked(words, "throw"):
        return words
    # A dice roller says "roll" before any throw.
    words = [word for word in words if word.verb != "roll"]
    # Its comment on a tile's roll, such as "scout", is no second order.
    if len(words) > 1 and words[-1].verb == "scout" and words[-1].gap[-1:] in '"«“(':
        words.pop()
    read: list[Word] = []
    for run in split_before(words, (at for at, word in enumerate(words) if word.mark == "throw")):
        read += _read_throw(run) if run[0].mark == "throw" else run
    return _colors_first(read)
