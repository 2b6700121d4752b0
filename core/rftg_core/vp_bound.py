"""An upper bound on the VP that a player can earn in one round, whatever the dice show."""

from collections.abc import Iterator
from copy import copy
from functools import lru_cache
from typing import Final

from rftg_core.dice import Color, Dice
from rftg_core.holdings import add_square
from rftg_core.phases import produce, ship
from rftg_core.phases.build import cost
from rftg_core.powers import (
    ConsumeBonus,
    Discount,
    ExtraGood,
    ExtraWorkers,
    PhaseIncome,
    Power,
    Powers,
)
from rftg_core.state import Player
from rftg_core.tiles import TILES, Square


def _helps_shipping(power: Power) -> bool:
    match power:
        case ConsumeBonus() | PhaseIncome():
            return power.vp > 0
        case ExtraWorkers():
            return power.phase == "ship"
        case Discount():
            return power.worlds != ("gray",)
    return isinstance(power, ExtraGood)


def _brings_good(world: Square) -> bool:
    return bool(world.gift and world.gift.good)


_SHIPPING_AIDS: Final = sorted(
    (square for square, _ in TILES.values() if any(map(_helps_shipping, square.powers))),
    # Discounts come first, since they make the other developments cheaper.
    key=lambda square: not isinstance(square.powers[0], Discount),
)
_CHEAPEST_WORLDS: Final = {
    (world.color, _brings_good(world)): world
    for _, world in sorted(TILES.values(), key=lambda sides: -sides[1].cost)
    if produce.holds_goods(world.id)
}.values()
"""Of each color, with a good as its gift and without."""


def extra_workers(player: Player, phase: str) -> Dice:
    powers = player.powers.extra_workers
    return tuple(color for power in powers if power.phase == phase for color in power.colors)


@lru_cache(maxsize=4096)
def _matching(dice: Dice, world: str) -> Color:
    """The die among these that pays the most on a world."""
    return next((color for color in dice if ship.matches(color, world)), "white")


def _best_use(player: Player, dice: Dice, count: int, settling: bool) -> int:
    """The VP from `count` of the dice, each taken to show whichever face and color suits best."""
    extras = extra_workers(player, "ship")

    def pays(world: str, good: Color) -> int:
        shipper = _matching(dice + extras, world)
        return sum(vp for _, _, vp in ship.consume_income(player, shipper, world, good))

    # Each offer is a good: the dice that it takes besides its shipper, and the VP that it pays.
    offers = [(0, pays(world, good)) for world, good in player.goods]
    offers += [(1, pays(world, _matching(dice, world))) for world in produce.vacancies(player)]
    shipments, budget = count + len(extras), count + len(extras)
    if settling:
        budget += len(player.settlers)
        for world in _CHEAPEST_WORLDS:
            made = pays(world.id, _matching(dice, world.id))
            needed = cost(player, world)
            offer = (
                (needed, pays(world.id, "purple")) if _brings_good(world) else (needed + 1, made)
            )
            offers += [offer] * (budget // (offer[0] + 1))
            if produce.capacity(player) > 1:
                offers += [(1, made)] * (budget // (needed + 2))
    best = [0] * (budget + 1)
    for price, vp in offers:
        for spent in range(budget, price, -1):
            best[spent] = max(best[spent], best[spent - price - 1] + vp)
    shipped = min(best[budget], shipments * max((vp for _, vp in offers), default=0))
    return shipped + sum(power.vp for power in player.powers.phase_income)


def plausible_vp(player: Player, dice: Dice) -> int:
    """Not a bound: the most from finished tiles, with half of the dice or one for each good."""
    count = max((len(dice) + 1) // 2, min(len(dice), len(player.goods)))
    return _best_use(player, dice, count, settling=False)


def _developed(player: Player, dice: int, first: int = 0) -> Iterator[tuple[Player, int]]:
    """The player with each set of aids to shipping that the dice can build, and the dice left."""
    yield player, dice
    for index, square in enumerate(_SHIPPING_AIDS[first:], first + 1):
        if square.id not in player.influence and (left := dice - cost(player, square)) >= 0:
            richer = copy(player)
            add_square(richer, square)
            yield from _developed(richer, left, index)


def most_vp(player: Player, dice: Dice) -> int:
    """The bound. It allows for any tiles being drawn and finished first."""
    waiting = player.developers, player.settlers
    return _most_vp(player.influence, player.powers, player.goods, *waiting, dice)


@lru_cache(maxsize=1024)
def _most_vp(
    influence: tuple[str, ...],
    powers: Powers,
    goods: tuple[tuple[str, Color], ...],
    developers: Dice,
    settlers: Dice,
    dice: Dice,
) -> int:
    """Cached, because everyone at a table asks about the same players."""
    player = Player(0, "", influence=influence, powers=powers, goods=goods)
    player.developers, player.settlers = developers, settlers
    return max(
        _best_use(richer, dice, min(left, len(dice)), settling=True)
        for richer, left in _developed(player, len(dice + player.developers))
    )
