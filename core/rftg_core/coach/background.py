"""What a reason rests on: the follow-ups it assumes, a power, and the tiles worth digging for."""

from collections import defaultdict
from math import fsum, inf, isclose
from typing import Final, Literal, NamedTuple

from msgspec import structs

from rftg_core.bots.search.follow_ups import view_after
from rftg_core.bots.search.judge import Judge
from rftg_core.bots.search.lookahead import NARROW
from rftg_core.bots.search.network import shipped_network
from rftg_core.bots.search.tally import Future
from rftg_core.bots.search.weighing import Weighed, line_ends, placings
from rftg_core.bots.search.work import Workload
from rftg_core.coach.findings import FollowUp
from rftg_core.coach.round_facts import tile_numbers, tiles_drawn
from rftg_core.dice import Phase
from rftg_core.errors import IllegalMove
from rftg_core.moves import Assign, Move, Place, Scout
from rftg_core.powers import Powers
from rftg_core.state import Player
from rftg_core.tiles import SQUARES, TILES
from rftg_core.view import View

_OFTEN: Final = 0.15
_LEAST_OF_A_POWER: Final = 0.15
"""In points."""
_SHARE_OF_A_POWER: Final = 0.2
_USUAL: Final = 6
_DUG_FOR: Final = 3


def _follow_up_in(start: Player, future: Future, may_ship: bool) -> FollowUp:
    end = future.players[start.seat]
    kept = tile_numbers(end)
    stacked = (*start.developments, *start.worlds)
    abandon = tuple(tile for tile in stacked if SQUARES[tile].number not in kept)
    scouts = len(end.scouted_with) > len(start.scouted_with)
    ships: Literal["trade", "consume"] | None = None
    if may_ship and "ship" in future.active and start.goods:
        ships = "consume" if end.vp > start.vp else "trade"
    return FollowUp(tiles_drawn(start, end) if scouts else 0, abandon, ships)


def follow_up(view: View, option: Weighed) -> FollowUp:
    """The commonest in the search's futures. A layout's own facts tell of its scouts' draws."""
    move = option.move
    made = placings(option.line) or (move,)
    start = view.me if isinstance(move, Assign) else view_after(view, *made).me
    may_ship = bool(move.under("ship") if isinstance(move, Assign) else start.ship)
    shares: defaultdict[FollowUp, float] = defaultdict(float)
    for future in option.futures():
        found = _follow_up_in(start, future, may_ship)
        if isinstance(move, Assign) and not found.abandon:
            found = structs.replace(found, draws=0)
        shares[found] += future.share
    often = [found for found in shares if found != FollowUp() and shares[found] >= _OFTEN]
    return max(often, key=lambda found: (bool(found.abandon), shares[found]), default=FollowUp())


def _usual_phases(option: Weighed) -> dict[tuple[Phase, ...], float]:
    shares: defaultdict[tuple[Phase, ...], float] = defaultdict(float)
    for future in option.futures():
        shares[future.active] += future.share
    usual = sorted(shares, key=lambda active: -shares[active])[:_USUAL]
    return {active: shares[active] / fsum(map(shares.__getitem__, usual)) for active in usual}


class _Worth(NamedTuple):
    points: float
    """As the network judges the ends of the round."""
    holdings: float
    """A count of the credits, dice, goods, VP, squares and scouts at those ends."""


def _holdings(end: Player) -> int:
    things = (end.pool, end.goods, end.influence, end.scouted_with)
    return end.credits + end.vp + sum(map(len, things))


def _worth(
    judge: Judge, player: Player, option: Weighed, phases: dict[tuple[Phase, ...], float]
) -> _Worth | None:
    """None if the player could not make the move."""
    try:
        if isinstance(option.move, Assign):
            works = [Workload(player).of(option.move, active) for active in phases]
            groups = [judge.ahead.from_reveal(player, work) for work in works]
        else:
            groups = [line_ends(judge.ahead, player, option.line)]
    except IllegalMove:
        return None
    pairs = list(zip(phases.values(), judge.best(groups), strict=True))
    return _Worth(
        fsum(share * margin for share, (margin, _) in pairs),
        fsum(share * _holdings(end) for share, (_, end) in pairs),
    )


def deciding_power(view: View, better: Weighed, worse: Weighed) -> str:
    """The tile without whose power the better move would lose the most of its advantage.

    A power that changes nothing between the moves in this round is not named: the network's
    judgment shifts a little with any power, and a player could not see why.
    """
    me = view.me
    tiles = [tile for tile in me.influence if SQUARES[tile].powers and not SQUARES[tile].reassigns]
    if not tiles:
        return ""
    judge = Judge(shipped_network(), view, me)
    options = [(option, _usual_phases(option)) for option in (better, worse)]

    def advantage(without: str) -> _Worth | None:
        powers = [power for t in me.influence if t != without for power in SQUARES[t].powers]
        player = structs.replace(me, powers=Powers().plus(tuple(powers)))
        first, second = (_worth(judge, player, *option) for option in options)
        if second is None:
            return None
        if first is None:
            return _Worth(0.0, inf)
        return _Worth(first.points - second.points, first.holdings - second.holdings)

    whole, holdings = advantage("") or (0.0, 0.0)
    shares = {
        tile: whole - left.points
        for tile in tiles
        if (left := advantage(tile)) and not isclose(left.holdings, holdings, abs_tol=1e-6)
    }
    tile = max(shares, key=shares.__getitem__, default="")
    is_named = tile and shares[tile] >= max(_LEAST_OF_A_POWER, _SHARE_OF_A_POWER * whole)
    return tile if is_named else ""


def digging_for(view: View, move: Move, other: Move) -> tuple[str, ...]:
    """For a scout that abandons what the other move keeps."""
    also_abandoned = other.abandon if isinstance(other, Scout) else ()
    if not isinstance(move, Scout) or {*move.abandon} <= {*also_abandoned}:
        return ()
    after = view_after(view, move)
    judge = Judge(shipped_network(), after, after.me, NARROW)
    squares = [square for number in view.unseen_tiles() for square in TILES[number]]
    groups = []
    for square in squares:
        player = structs.replace(after.me, hand=(square.number, *after.me.hand[1:]))
        groups.append(judge.ahead.from_now(player, Place(view.seat, square.id)))
    if not groups:
        return ()
    worths = {square.id: best[0] for square, best in zip(squares, judge.best(groups), strict=True)}
    return tuple(sorted(worths, key=lambda tile: -worths[tile])[:_DUG_FOR])
