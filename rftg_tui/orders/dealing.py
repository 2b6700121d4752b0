"""A deal, written as one order or as its four rolls."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rftg_core.tiles import HOME_WORLDS
from rftg_tui.orders.order import Order
from rftg_tui.orders.throws import DEAL_DIE, TILE_DIE
from rftg_tui.orders.tokens import Token, unexpected
from rftg_tui.text.catalogue import Problem

_SLOTS = ("faction", "home", "tile", "tile")
_SIDES = {"faction": DEAL_DIE, "home": DEAL_DIE, "tile": TILE_DIE}
_HOMES = {world.id for world in HOME_WORLDS}


def _label(token: Token) -> str | None:
    return token.means.hint if token.means.hint in _SIDES else None


def is_of_a_deal(tokens: Sequence[Token]) -> bool:
    """Whether a sentence gives a roll of a deal, when a deal is due."""
    deals = any(token.means.verb in ("deal", "draw") or _label(token) for token in tokens)
    return deals and any(token.means.number is not None for token in tokens)


@dataclass
class DealNotes:
    rolls: list[tuple[str | None, Token]] = field(default_factory=list)
    """Each number or home world, with what it is said to be for."""
    sources: list[tuple[int, str]] = field(default_factory=list)

    @property
    def is_complete(self) -> bool:
        return len(self.rolls) >= len(_SLOTS)

    def add(self, tokens: Sequence[Token]) -> None:
        values = [token for token in tokens if token.means.number is not None or token.tiles]
        thrown = any(token.sides for token in tokens)
        # A dice roller's comment may say anything, such as `tile 1`.
        values = [token for token in values if token.sides] if thrown else values
        for token in tokens:
            little = token.means.mark in ("filler", "for", "and") or token.means.hint == "and"
            talk = thrown and any(
                sign in t.gap for t in tokens if t.start <= token.start for sign in '"«“('
            )
            chance = token.means.verb in ("deal", "draw", "roll") or token.means.zone == "settlers"
            ordinal = thrown and token.raw in ("1", "2")
            if not (token in values or ordinal or _label(token) or little or chance or talk):
                raise unexpected(token)
        labels = [token for token in tokens if _label(token)]
        labels_first = bool(labels and values) and labels[0].start < values[0].start
        used: list[Token] = []
        for value in values:
            before = [label for label in labels if label.start < value.start]
            after = [label for label in labels if label.start > value.start]
            label = next(iter(before[-1:] if labels_first else after), None)
            # `faction 4 8 17 52` labels only the first of its numbers.
            fresh = label and (label not in used or _label(label) == "tile")
            self.rolls.append((_label(label) if label and fresh else None, value))
            used += [label] if label else []

    def order(self) -> Order:
        slots: dict[int, Token] = {}
        # What has a label takes its place first. The rest fill the others in their order.
        for label, token in sorted(self.rolls, key=lambda roll: roll[0] is None):
            fitting = [
                at
                for at, slot in enumerate(_SLOTS)
                if at not in slots and token.sides in (None, _SIDES[slot])
                if not token.tiles or slot == "home"
            ]
            fitting = [at for at in fitting if label in (None, _SLOTS[at])]
            if not fitting:
                raise Problem("orders.deal_form")
            slots[fitting[0]] = token
        if len(slots) != len(_SLOTS):
            raise Problem("orders.deal_form")
        tokens = [slots[at] for at in range(len(_SLOTS))]
        numbers = tuple(token.means.number for token in tokens if token.means.number is not None)
        homes = tuple(
            tuple(t for t in token.tiles if t in _HOMES) or token.tiles
            for token in tokens
            if token.tiles
        )
        return Order("deal", numbers=numbers, tiles=homes)
