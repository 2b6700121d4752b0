"""What powers pay at the end of a phase."""

from rftg_core.dice import Phase
from rftg_core.events import Event
from rftg_core.holdings import earn_credits, earn_vp
from rftg_core.powers import Per
from rftg_core.state import Board, Player
from rftg_core.tiles import SQUARES


def _developments(player: Player) -> int:
    return sum([SQUARES[tile].side == "development" for tile in player.influence])


def _costliest_world(player: Player) -> int:
    squares = (SQUARES[tile] for tile in player.influence)
    return max((square.cost for square in squares if square.side == "world"), default=-1)


def times(board: Board, player: Player, per: Per | None) -> int:
    """How many times a `phase_income` power would pay now."""
    match per:
        case None:
            return 1
        case "scouted_with_yellow":
            return int("yellow" in player.scouted_with)
        case "goods_on_brown_worlds":
            return sum([SQUARES[world].color == "brown" for world, _ in player.goods])
        case "goods_on_blue_worlds":
            return sum([SQUARES[world].color == "blue" for world, _ in player.goods])
        case "green_goods":
            return sum([color == "green" for _, color in player.goods])
        case "blue_in_population":
            return player.population.count("blue")
        case "red_pairs_in_population":
            return (player.population.count("red") + 1) // 2
        case "sole_most_developments" | "sole_costliest_world":
            measure = _developments if per == "sole_most_developments" else _costliest_world
            own = measure(player)
            rivals = (rival for rival in board.players if rival.seat != player.seat)
            return int(all(measure(rival) < own for rival in rivals))


def pay(board: Board, player: Player, phase: Phase, events: list[Event]) -> None:
    for power in player.powers.phase_income:
        if power.phase == phase and (count := times(board, player, power.per)):
            if power.credits:
                earn_credits(player, power.credits * count, power.tile, events)
            if power.vp:
                earn_vp(player, power.vp * count, power.tile, events)
