"""The moves worth weighing at a decision other than the layout: all of them, unless too many."""

from itertools import combinations, islice
from typing import Final

from rftg_core.bots.heuristics import habits
from rftg_core.engine import legal_moves
from rftg_core.moves import Move, Place, Scout, Stock
from rftg_core.phases import manage
from rftg_core.phases.explore import scout_draws
from rftg_core.state import Board, Player
from rftg_core.tiles import SQUARES

_MOST_MOVES: Final = 36
_TILES_COMBINED: Final = 4


def abandonments(player: Player) -> list[tuple[str, ...]]:
    """Sets of tiles to abandon, the empty one first."""
    stacks = (player.developments, player.worlds)
    by_depth = sorted((depth, tile) for stack in stacks for depth, tile in enumerate(stack))
    tiles = [tile for _, tile in by_depth]
    near, deep = tiles[:_TILES_COMBINED], tuple(tiles[_TILES_COMBINED:])
    sets = [chosen for size in range(len(near) + 1) for chosen in combinations(near, size)]
    return sets + [chosen + deep for chosen in sets if deep]


def _explorations(board: Board, player: Player) -> list[Move]:
    scout = habits.explorer(player, scouting=True)
    found: list[Move] = [Stock(player.seat, habits.explorer(player, scouting=False))]
    for tiles in abandonments(player):
        if scout_draws(board, len(tiles)):
            found.append(Scout(player.seat, scout, tiles))
    return found


def options(board: Board, player: Player) -> list[Move]:
    """The habitual move is always among them."""
    if player.task == "explore" and (player.explore or player.extras):
        return _explorations(board, player)
    legal = legal_moves(board, player.seat)
    if player.task == "place":
        planned = player.hand[:_TILES_COMBINED]
        return [m for m in legal if isinstance(m, Place) and SQUARES[m.tile].number in planned]
    sure: list[Move] = []
    if player.task in habits.ROUTINE_TASKS:
        sure = [habits.routine(board, player)]
    elif player.task == "ship":
        sure = [habits.consumption(player), habits.sale(player)]
    elif player.task == "manage":
        sure = [habits.management(player), *manage.recalls(player)]
    return list(dict.fromkeys((*sure, *islice(legal, _MOST_MOVES))))
