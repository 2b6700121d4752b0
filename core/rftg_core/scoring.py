"""Scores, the end of the game, and who wins."""

from functools import lru_cache
from math import isqrt
from typing import Literal

from msgspec import Struct

from rftg_core.state import SQUARES_TO_END, Board, Player
from rftg_core.tiles import SQUARES, Bonus, Count


class Breakdown(Struct, frozen=True):
    """A score by source."""

    vp: int
    developments: int
    worlds: int
    bonuses: tuple[tuple[str, int], ...]

    @property
    def total(self) -> int:
        return self.vp + self.developments + self.worlds + sum(vp for _, vp in self.bonuses)


@lru_cache(maxsize=1 << 12)
def _count_squares(influence: tuple[str, ...], count: Count) -> int:
    squares = [SQUARES[tile] for tile in influence]
    match count:
        case "developments":
            return sum(s.side == "development" for s in squares)
        case "development_cost":
            return sum(s.cost for s in squares if s.side == "development")
        case "other_developments":
            return sum(s.side == "development" and not s.reassigns for s in squares)
        case "reassign_development_cost":
            return sum(s.cost for s in squares if s.reassigns)
        case "blue_world_cost":
            return sum(s.cost for s in squares if s.color == "blue")
    return sum(s.color == "brown" for s in squares)


def _count(player: Player, count: Count) -> int:
    match count:
        case "goods":
            return len(player.goods)
        case "dice_colors":
            return len(set(player.all_dice()))
        case "red_dice":
            return player.all_dice().count("red")
        case "vp_triangle":
            return (isqrt(8 * player.vp + 1) - 1) // 2
    return _count_squares(player.influence, count)


def bonus_vp(player: Player, bonus: Bonus) -> int:
    return bonus.vp * -(-_count(player, bonus.count) // bonus.per)


def breakdown(player: Player) -> Breakdown:
    squares = [SQUARES[tile] for tile in player.influence]
    return Breakdown(
        player.vp,
        sum(square.cost for square in squares if square.side == "development"),
        sum(square.cost for square in squares if square.side == "world"),
        tuple((square.id, bonus_vp(player, square.bonus)) for square in squares if square.bonus),
    )


def score(player: Player) -> int:
    """The player's score if the game ended now."""
    return breakdown(player).total


def tie_break(player: Player) -> int:
    return len(player.pool) + player.credits


def ranks(board: Board) -> list[int]:
    """Each seat's place, from 1. Equal places are shared."""
    results = [(score(player), tie_break(player)) for player in board.players]
    return [1 + sum(other > own for other in results) for own in results]


def ending(board: Board) -> Literal["vp_pool", "squares"] | None:
    """Why the game ends with this round, if it does."""
    for player in board.players:
        if len(player.influence) >= SQUARES_TO_END:
            return "squares"
    return None if board.vp_pool else "vp_pool"
