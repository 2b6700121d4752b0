"""Quick answers to the small questions: which dice to spend, keep, load and recruit."""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import product
from operator import itemgetter
from typing import Final, TypeVar

from rftg_core.dice import Color, Dice, distinct, plus
from rftg_core.moves import Build, Consume, Produce, Recall, Recruit, Remove, Trade
from rftg_core.phases import build, manage, produce, ship
from rftg_core.phases.explore import stock_income
from rftg_core.state import MAX_CREDITS, Board, Player
from rftg_core.tiles import SQUARES

_Option = TypeVar("_Option")

DIE_WORTH: Final[dict[Color, float]] = {
    "white": 0.7,
    "blue": 0.85,
    "brown": 0.95,
    "purple": 1.0,
    "red": 1.05,
    "green": 1.1,
    "yellow": 1.3,
}
"""How much a die of each color helps, where an average die is 1."""

ROUTINE_TASKS: Final = ("build", "remove", "produce")
"""Those that only choose among dice."""

_MISSED: Final = {"population": 0.0, "pool": 0.4}
"""How soon a die given up from a zone is missed. Elsewhere it is at work, which is worse."""


@lru_cache(maxsize=1 << 12)
def split(dice: Dice, count: int) -> tuple[Dice, Dice]:
    """The `count` least useful dice, and the others."""
    ranked = tuple(sorted(dice, key=DIE_WORTH.__getitem__))
    return plus(ranked[:count], ()), plus(ranked[count:], ())


def best_of(priced: Iterable[tuple[float, _Option]]) -> _Option:
    """Of options that are worth the same, the first."""
    return max(priced, key=itemgetter(0))[1]


def finest(dice: Dice, count: int) -> Dice:
    return split(dice, len(dice) - count)[1]


def explorer(player: Player, scouting: bool) -> Color:
    """The die to explore with: one that a power pays for, if there is one."""
    dice = player.extras + player.explore
    if scouting:
        paid = any(power.per == "scouted_with_yellow" for power in player.powers.phase_income)
        if paid and "yellow" in dice:
            return "yellow"
    if not player.powers.stock_bonus:
        return dice[0]
    pick = min if scouting else max
    return pick(dice, key=lambda color: len(stock_income(player, color)))


def builders(board: Board, player: Player) -> Build:
    """Spends the best dice, which can be recruited again, and leaves the worst waiting."""
    required, offered, count = build.builder_options(board, player)
    dice = plus(required, finest(offered, count))
    keepable, _, most = build.keep_options(player, build.side_of(board.step), dice)
    return Build(player.seat, dice, finest(keepable, most))


def removal_loss(move: Remove) -> float:
    return DIE_WORTH[move.color] + _MISSED.get(move.zone, 1.0)


def removal(board: Board, player: Player) -> Remove:
    return min(build.removals(board, player), key=removal_loss)


@cache
def production_worth(color: Color, world: str) -> float:
    shade = SQUARES[world].color
    matched = 3.0 if color == shade else 2.0 if color == "purple" else 0.0
    return ship.PRICES[shade] * 0.7 + matched - DIE_WORTH[color]


def production(player: Player) -> Produce:
    """Matches a world's color if it can, and fills the richest world first."""
    pairs = product(produce.vacancies(player), player.produce)
    world, color = max(pairs, key=lambda pair: production_worth(pair[1], pair[0]))
    return Produce(player.seat, color, world)


def routine(board: Board, player: Player) -> Build | Remove | Produce:
    """The move at one of `ROUTINE_TASKS`."""
    if player.task == "build":
        return builders(board, player)
    return removal(board, player) if player.task == "remove" else production(player)


def consumption(player: Player) -> Consume:
    """The shipment that earns the most VP."""
    best, choice = -9.0, Consume(player.seat, "white", "", "white")
    for world, good in player.goods:
        for shipper in distinct(player.extras + player.ship):
            # An extra worker is free, and a purple die is better kept for a later good.
            worth = 0.1 if shipper in player.extras else 0.0
            if shipper == "purple":
                worth -= 0.05
            for _, credits, vp in ship.consume_income(player, shipper, world, good):
                worth += vp + 0.3 * credits
            if worth > best:
                best, choice = worth, Consume(player.seat, shipper, world, good)
    return choice


def sale(player: Player) -> Trade:
    """The trade that earns the most credits for the fewest VP forgone."""
    best, choice = -99.0, Trade(player.seat, "white", "", "white")
    stocked = [SQUARES[world].color for world, _ in player.goods]
    for world, good in player.goods:
        price = ship.trade_price(player, world)
        for shipper in player.extras + player.ship:
            worth = float(min(price, MAX_CREDITS - player.credits))
            if ship.matches(good, world):
                worth -= 1.5
            if shipper == "purple" or shipper in stocked:
                worth -= 0.1
            if worth > best:
                best = worth
                choice = Trade(player.seat, shipper, world, good, bool(player.powers.bank))
    return choice


def recruits(player: Player) -> Recruit:
    return Recruit(player.seat, finest(player.population, manage.recruit_count(player)))


def management(player: Player) -> Recruit | Recall:
    return recruits(player) if may_recruit(player) else next(manage.recalls(player))


def may_recruit(player: Player) -> bool:
    """False when a die must be recalled first, because the pool would stay empty."""
    return bool(player.pool or manage.recruit_count(player))
