"""Scores, the end of the game, and who wins."""

from functools import lru_cache
from math import isqrt
from typing import Literal

from rftg_core.state import SQUARES_TO_END, Board, Breakdown, Player
from rftg_core.tiles import SQUARES, Bonus, Count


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


def own_breakdown(player: Player) -> Breakdown:
    """What counts as the player's. Nothing that the seat scores after a resignation does."""
    return player.resigned.score if player.resigned else breakdown(player)


def own_score(player: Player) -> int:
    return own_breakdown(player).total


def tie_break(player: Player) -> int:
    return len(player.pool) + player.credits


def rivals_of(board: Board, seat: int) -> list[Player]:
    """Those who can still beat a seat: the others, unless they have resigned."""
    return [player for player in board.players if player.seat != seat and not player.resigned]


def is_tied(board: Board, player: Player) -> bool:
    """Whether the tie-break bears on this player's place."""
    return not player.resigned and score(player) in map(score, rivals_of(board, player.seat))


def _merit(player: Player) -> tuple[int, ...]:
    if player.resigned:
        return 0, player.resigned.order
    return 1, score(player), tie_break(player)


def ranks(board: Board) -> list[int]:
    """Each seat's place, from 1. Equal places are shared.

    Those who resigned come last, and a later resignation ranks above an earlier one.
    """
    results = [_merit(player) for player in board.players]
    places = [1 + sum(other > own for other in results) for own in results]
    if all(player.resigned for player in board.players):
        # Nobody takes first place by leaving.
        return [max(2, place) for place in places]
    return places


def winners(board: Board) -> tuple[int, ...]:
    """The seats that win if the game ends now: none, if everyone has resigned."""
    return tuple(seat for seat, rank in enumerate(ranks(board)) if rank == 1)


def ending(board: Board) -> Literal["vp_pool", "squares"] | None:
    """Why the game ends with this round, if it does."""
    for player in board.players:
        if len(player.influence) >= SQUARES_TO_END:
            return "squares"
    return None if board.vp_pool else "vp_pool"
