"""How near the end of the game is, and what can still change its result.

Everything here is answered from a view as well as from a state.
"""

from copy import copy
from itertools import product
from typing import Final, Literal, NamedTuple, TypeAlias

from rftg_core import scoring
from rftg_core.dice import PHASES, Color, Dice, plus
from rftg_core.holdings import take_die
from rftg_core.moves import Recall
from rftg_core.phases import manage
from rftg_core.phases.build import cost
from rftg_core.state import HIDDEN, SQUARES_TO_END, Board, Player
from rftg_core.tiles import SQUARES
from rftg_core.vp_bound import extra_workers, most_vp, plausible_vp

Certainty: TypeAlias = Literal["remote", "possible", "plausible", "certain"]
_CHEAP_TILE: Final = 2
_USUAL_TILE: Final = 3
"""The dice that a hidden tile is taken to need. A drawn one needs a scout too."""
_MOST_TILES_A_ROUND: Final = 3
_USUAL_SHIPPING: Final = 0.6
"""Of what everyone could earn. With these, bots' games end after half of the warnings."""


class LastRound(NamedTuple):
    """Why the game can end with this round."""

    certainty: Certainty
    """`plausible` in an ordinary round, `possible` in a very good one, and else `remote`."""
    builders: tuple[int, ...]
    """The seats that have, or can reach, the last square."""
    vp_pool: bool
    """Whether the VP pool has run out, or can."""

    @property
    def is_plausible(self) -> bool:
        return self.certainty in ("plausible", "certain")


def last_round(board: Board) -> LastRound | None:
    """None only when no rolls, draws and moves can end the game with this round."""
    players = board.players
    if scoring.ending(board):
        full = tuple(p.seat for p in players if len(p.influence) >= SQUARES_TO_END)
        return LastRound("certain", full, not board.vp_pool)
    if board.step in ("setup", "manage"):
        return None
    shipped = sum(plausible_vp(p, _dice_to_work(board, p)) for p in players)
    near = [p for p in players if len(p.influence) + _MOST_TILES_A_ROUND >= SQUARES_TO_END]
    builders = tuple(p.seat for p in near if _can_fill_from_stacks(board, p, _USUAL_TILE))
    drained = _USUAL_SHIPPING * shipped >= board.vp_pool
    if builders or drained:
        return LastRound("plausible", builders, drained)
    builders = tuple(p.seat for p in players if _can_fill_from_stacks(board, p, _CHEAP_TILE))
    drained = shipped >= board.vp_pool
    if builders or drained:
        return LastRound("possible", builders, drained)
    builders = tuple(p.seat for p in players if _can_fill_with_luck(board, p))
    drained = sum(most_vp(p, _dice_to_work(board, p)) for p in players) >= board.vp_pool
    return LastRound("remote", builders, drained) if builders or drained else None


def _dice_to_work(board: Board, player: Player) -> Dice:
    if board.step in PHASES:
        return tuple(color for phase in PHASES for color in player.dice_in(phase))
    return player.pool


def _can_fill_from_stacks(board: Board, player: Player, unknown: int) -> bool:
    missing = SQUARES_TO_END - len(player.influence)

    def dice_for(count: int, stack: tuple[str, ...], waiting: Dice) -> int:
        stacked = [unknown if t == HIDDEN else cost(player, SQUARES[t]) for t in stack]
        drawn = max(0, count - len(stack))
        building = sum(stacked[:count]) + drawn * unknown
        return drawn + max(0, building - len(waiting))

    return len(_dice_to_work(board, player)) >= min(
        dice_for(count, player.developments, player.developers)
        + dice_for(missing - count, player.worlds, player.settlers)
        for count in range(missing + 1)
    )


def _can_fill_with_luck(board: Board, player: Player) -> bool:
    """A scout can trade both stacks for tiles that cost one die each, and adds one tile."""
    missing = SQUARES_TO_END - len(player.influence)
    held = len(player.developments + player.worlds) + len(player.hand) + player.to_draw
    free = len(extra_workers(player, "explore")) + len(player.powers.extra_tile)
    scouts = max(0, missing - held - free)
    builders = len(_dice_to_work(board, player)) - scouts
    return builders >= 0 and builders + len(player.developers + player.settlers) >= missing


def bonus_worth(player: Player, tile: str) -> int | None:
    """A tile's end bonus as things stand; None if it has none.

    A tile that is not yet finished is counted as if it were.
    """
    if tile == HIDDEN or (bonus := SQUARES[tile].bonus) is None:
        return None
    if tile not in player.influence:
        player = copy(player)
        player.influence += (tile,)
    return scoring.bonus_vp(player, bonus)


def only_choice_is_recall(player: Player) -> bool:
    """Whether a Manage has one way to recruit, and needs no recall before it."""
    count = manage.recruit_count(player)
    one_way = count in (0, len(player.population)) or len(set(player.population)) == 1
    return one_way and bool(count or player.pool)


def last_results(player: Player) -> dict[tuple[int, int], list[Recall]]:
    """Each score and tie-break that a player can end with, and its recalls, the fewest first."""
    if player.task != "manage":
        return {(scoring.score(player), scoring.tie_break(player)): []}
    results: dict[tuple[int, int], list[Recall]] = {}
    places: list[tuple[str, Color]] = [
        *(("developers", color) for color in player.developers),
        *(("settlers", color) for color in player.settlers),
    ]
    count = manage.recruit_count(player)
    for goods, builders in product(range(len(player.goods) + 1), range(len(places) + 1)):
        after, recalled = copy(player), [*places[:builders], *player.goods[:goods]]
        for zone, color in recalled:
            take_die(after, zone, color)
            after.pool = plus(after.pool, (color,))
        if after.pool or count:
            tie_break = len(after.pool) + count + max(1, player.credits - count)
            recalls = [Recall(player.seat, zone, color) for zone, color in recalled]
            results.setdefault((scoring.score(after), tie_break), recalls)
    return results


def manage_can_change_result(board: Board, seat: int) -> bool:
    """False in the last round's Manage, if the seat's place is the same whatever it does."""
    if not scoring.ending(board):
        return True
    own = last_results(board.players[seat])
    low, high = min(own), max(own)
    rivals = (result for rival in scoring.rivals_of(board, seat) for result in last_results(rival))
    return low != high and any(low <= result <= high for result in rivals)


def best_last_recalls(player: Player) -> list[Recall]:
    """The recalls that give the best score and tie-break, in the last round's Manage."""
    results = last_results(player)
    return results[max(results)]
