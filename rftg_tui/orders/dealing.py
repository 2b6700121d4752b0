"""A deal, written as one order or as its four rolls."""

from collections.abc import Sequence

from rftg_core.tiles import HOME_WORLDS
from rftg_tui.orders.order import Order
from rftg_tui.orders.throws import DEAL_DIE, TILE_DIE
from rftg_tui.orders.tokens import marked, unexpected
from rftg_tui.orders.vocabulary import Word
from rftg_tui.text.catalogue import Problem

SLOTS = ("faction", "home", "tile", "tile")
_SIDES = {"faction": DEAL_DIE, "home": DEAL_DIE, "tile": TILE_DIE}
_HOMES = {world.id for world in HOME_WORLDS}


def is_of_a_deal(words: Sequence[Word], deal_is_due: bool) -> bool:
    if any(word.verb == "deal" for word in words) or marked(words, "faction", "home"):
        return True
    about_tiles = any(word.verb == "draw" or word.mark == "tile" for word in words)
    return deal_is_due and about_tiles and all(word.verb in (None, "draw") for word in words)


def read_deal_rolls(words: Sequence[Word]) -> list[Word]:
    """Numbers, or a home world's name, each with its label as its mark.

    Labels stand either all before their numbers, or all after them.
    """
    thrown = any(word.sides for word in words)
    said = []
    for at, word in enumerate(words):
        # A dice roller's comment may count the tiles: "tile 1".
        is_ordinal = thrown and word.raw in ("1", "2") and not word.sides
        if word.verb in ("deal", "draw", "roll") or (is_ordinal and words[at - 1].mark == "tile"):
            continue
        if word.number is None and not word.tiles and word.mark not in SLOTS:
            raise unexpected(word)
        said.append(word)
    labels_follow = bool(said) and said[0].mark is None and said[-1].mark is not None
    rolls = []
    label = None
    for word in reversed(said) if labels_follow else said:
        if word.mark:
            label = word.mark
        else:
            rolls.append(word._replace(mark=label))
            # `faction 4 8 17 52` labels only one of its numbers.
            label = label if label == "tile" else None
    return rolls[::-1] if labels_follow else rolls


def _fits(roll: Word, slot: str) -> bool:
    right_die = roll.sides in (None, _SIDES[slot])
    return right_die and roll.mark in (None, slot) and (slot == "home" or not roll.tiles)


def deal_order(rolls: Sequence[Word]) -> Order:
    """What has a label takes its place first. The rest fill the others in their order."""
    filled: dict[int, Word] = {}
    for roll in sorted(rolls, key=lambda roll: roll.mark is None):
        free = [at for at, slot in enumerate(SLOTS) if at not in filled and _fits(roll, slot)]
        if not free:
            raise Problem("orders.deal_form")
        filled[free[0]] = roll
    if len(filled) != len(SLOTS):
        raise Problem("orders.deal_form")
    values = [filled[at] for at in range(len(SLOTS))]
    numbers = tuple(word.number for word in values if word.number is not None)
    named = values[SLOTS.index("home")].tiles
    homes = tuple(tile for tile in named if tile in _HOMES) or named
    return Order("deal", numbers=numbers, tiles=(homes,) if homes else ())
