"""A player between two rounds, as the row of small numbers that the network reads.

A row is bytes joined from cached pieces, because building arrays from lists would cost more than
the network itself. Tiles in hand stand for draws that are not yet known.
"""

from functools import lru_cache
from typing import Final

from rftg_core import income
from rftg_core.dice import COLORS, PHASES, Color, Dice, plus
from rftg_core.phases.build import cost
from rftg_core.phases.produce import holds_goods
from rftg_core.phases.ship import PRICES, matches
from rftg_core.powers import WORLD_COLORS, Reassign
from rftg_core.scoring import bonus_vp
from rftg_core.state import HIDDEN, MAX_CREDITS, SQUARES_TO_END, Board, Player
from rftg_core.tiles import SQUARES, Bonus, Gift, Square

SCORE, VP, SQUARE_COUNT, TIE_BREAK, DEVELOPED, SHIPS = range(6)
"""The first columns of a row. `SHIPS` is left at 0; it is 1 for a player in a shipper's style."""

_DEVELOPMENTS: Final = [s for s in SQUARES.values() if s.side == "development"]
_BUILDABLE: Final = [square.id for square in _DEVELOPMENTS if square.number]
_cached = lru_cache(maxsize=1 << 12)


@_cached
def _steps(count: int, most: int) -> bytes:
    """A count as so many ones, which lets each further one have a worth of its own."""
    return bytes([count > step for step in range(most)])


def _small(*numbers: int) -> bytes:
    try:
        return bytes(numbers)
    except ValueError:
        return bytes([min(number, 255) for number in numbers])


@_cached
def _dice(dice: Dice, skip: int, most: int) -> bytes:
    return _small(*map(dice.count, COLORS)) + _steps(len(dice) - skip, most)


@_cached
def _influence(influence: tuple[str, ...]) -> tuple[bytes, int, int, list[Bonus]]:
    """The piece, the points of developments and of worlds, and the end bonuses."""
    squares = [SQUARES[tile] for tile in influence]
    colors = [square.color for square in squares]
    moves = [power for s in squares for power in s.powers if isinstance(power, Reassign)]
    piece = (
        bytes([square.id in influence for square in _DEVELOPMENTS])
        + _small(*map(colors.count, (None, *WORLD_COLORS)))
        + _steps(len(squares) - 3, SQUARES_TO_END - 4)
        + _steps(sum(map(holds_goods, influence)), 4)
        + _steps(sum([square.reassigns for square in squares]), 3)
        + _small(sum([power.dice for power in moves]))
    )
    developed = sum([s.cost for s in squares if s.side == "development"])
    settled = sum([s.cost for s in squares if s.side == "world"])
    return piece, developed, settled, [s.bonus for s in squares if s.bonus]


@_cached
def _developments(stack: tuple[str, ...]) -> tuple[bytes, list[Square]]:
    """The piece, and the tiles that have a bonus."""
    known = [SQUARES[tile] for tile in stack if tile != HIDDEN]
    piece = bytes([tile in stack[:1] for tile in _BUILDABLE])
    piece += bytes([tile in stack[1:3] for tile in _BUILDABLE])
    for depth in range(2):
        square = known[depth] if depth < len(known) else None
        piece += _steps(square.cost if square else 0, 6) + _small(bool(square and square.reassigns))
    return piece + _steps(len(stack), 4), [square for square in known[:3] if square.bonus]


@_cached
def _world(tile: str) -> bytes:
    square = SQUARES.get(tile)
    gift = (square and square.gift) or Gift()
    return (
        _steps(square.cost if square else 0, 6)
        + bytes([bool(square and square.color == color) for color in WORLD_COLORS])
        + _small(*map(gift.dice.count, COLORS))
        + _small(len(gift.pool), len(gift.population), bool(gift.good))
        + _small(gift.credits, gift.remove_die)
    )


@_cached
def _worlds(stack: tuple[str, ...]) -> bytes:
    first, second, third = (*stack, HIDDEN, HIDDEN, HIDDEN)[:3]
    return _world(first) + _world(second) + _world(third)[:6] + _steps(len(stack), 4)


@_cached
def _goods(goods: tuple[tuple[str, Color], ...]) -> tuple[bytes, Dice]:
    shades = [SQUARES[world].color for world, _ in goods]
    dice = tuple([color for _, color in goods])
    matched = sum([matches(color, world) for world, color in goods])
    dearest = max([PRICES[shade] for shade in shades], default=0)
    piece = _small(*map(shades.count, WORLD_COLORS[1:]), matched, dearest) + _steps(len(goods), 4)
    return piece, dice


@_cached
def _prospects(
    influence: tuple[str, ...], goods: tuple[tuple[str, Color], ...], free: Dice
) -> bytes:
    """How well the dice that can be rolled suit the worlds to fill and the goods to ship."""
    stocked = [world for world, _ in goods]
    empty = [SQUARES[t].color for t in influence if holds_goods(t) and t not in stocked]
    full = [SQUARES[world].color for world in stocked]
    return _steps(len(empty), 3) + _small(
        max([PRICES[shade] for shade in empty], default=0),
        sum([shade in free for shade in empty]),
        sum([shade in free or "purple" in free for shade in full]),
    )


@_cached
def _site(needed: int, waiting: int) -> bytes:
    missing = needed - waiting
    return _steps(missing, 6) + _steps(waiting, 5) + _small(needed > 0 and missing <= 0, needed)


def _incomes(board: Board, player: Player) -> bytes:
    paid = [0] * len(PHASES)
    for power in player.powers.phase_income:
        count = income.times(board, player, power.per)
        paid[PHASES.index(power.phase)] += count * (power.credits + 2 * power.vp)
    return _small(*paid)


def encode(board: Board, player: Player) -> bytes:
    influence, developed, settled, bonuses = _influence(player.influence)
    developments, promising = _developments(player.developments)
    goods, loaded = _goods(player.goods)
    for bonus in bonuses:
        developed += bonus_vp(player, bonus)
    promised = [0, 0]
    for square in promising:
        deep = square.id != player.developments[0]
        promised[deep] += bonus_vp(player, square.bonus) if square.bonus else 0
    # Dice still under a phase count as in the pool: a rival may be judged in mid-round.
    working = player.explore + player.develop + player.settle + player.produce + player.ship
    pool = plus(player.pool, working) if working else player.pool
    free = plus(pool, player.population)
    tops = [cost(player, SQUARES[s[0]]) if s else 0 for s in (player.developments, player.worlds)]
    pieces = (
        _small(
            player.vp + developed + settled,
            player.vp,
            len(player.influence),
            len(pool) + player.credits,
            developed,
            0,
            *promised,
        ),
        influence,
        developments,
        _worlds(player.worlds),
        _site(tops[0], len(player.developers)),
        _site(tops[1], len(player.settlers)),
        goods,
        _prospects(player.influence, player.goods, free),
        _incomes(board, player),
        _dice(pool, 1, 11),
        _dice(player.population, 0, 7),
        _dice(plus(free, player.developers + player.settlers + loaded), 5, 9),
        _steps(player.credits - 1, MAX_CREDITS - 1),
        _steps(len(player.hand), 5),
    )
    return b"".join(pieces)
