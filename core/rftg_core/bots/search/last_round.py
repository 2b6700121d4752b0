"""Finds the moves that win or lose for certain, by trying every way to play out a round.

The search makes small choices by habit and guesses at the rivals', which is not good enough when
one point or the tie-break decides. Once the layouts are revealed, nothing that a player does
changes another's score, so each one's ways are tried alone.
"""

from collections.abc import Iterable
from enum import IntEnum
from itertools import islice, takewhile
from typing import Final, NamedTuple, TypeAlias

from msgspec import structs

from rftg_core.bots.search.options import options
from rftg_core.dice import Phase
from rftg_core.endgame import last_results, last_round
from rftg_core.engine import HANDLERS, STEP_STARTS, end_phase, legal_moves
from rftg_core.events import Event, Returned
from rftg_core.moves import Lift, Move, Scout
from rftg_core.state import (
    HIDDEN,
    SQUARES_TO_END,
    VP_PER_PLAYER,
    Player,
    State,
    Step,
    copy_player,
)
from rftg_core.view import View

_Result: TypeAlias = tuple[int, int]
"""A score and a tie-break."""

_MOST_MOVES: Final = 800
"""For one player. What lies beyond them counts as unknown."""
_MOST_LIFTS: Final = 2
_WORST: Final = (0, 0)
_UNBOUNDED: Final = (1 << 30, 0)


class Verdict(IntEnum):
    LOST = -2
    """Whatever anyone does."""
    LOSING = -1
    """Unless a rival misses its win."""
    OPEN = 0
    WON = 1


class _End(NamedTuple):
    """What is certain of one way to play."""

    lowest: _Result
    highest: _Result
    vp: int
    last_square: bool


def _unknown(player: Player) -> set[_End]:
    return {_End(_WORST, _UNBOUNDED, player.vp, len(player.influence) >= SQUARES_TO_END)}


class _Ways:
    """Every way in which one player can end the round."""

    def __init__(self, view: View, seat: int) -> None:
        self._board = State([*view.players], view.round, view.step, view.active, view.in_bag)
        self._board.explore_closed = view.explore_closed
        self._view = view
        self._known: dict[tuple[object, ...], set[_End]] = {}
        self._moves_left = _MOST_MOVES
        player = self.player = copy_player(view.players[seat])
        self._hidden_under: dict[Phase | None, bool] = {
            "develop": HIDDEN in player.developments,
            "settle": HIDDEN in player.worlds,
        }
        player.developments = tuple(takewhile(HIDDEN.__ne__, player.developments))
        player.worlds = tuple(takewhile(HIDDEN.__ne__, player.worlds))

    @property
    def is_spent(self) -> bool:
        return self._moves_left < 0

    def after(self, player: Player, step: Step, move: Move, lifts: int) -> set[_End]:
        self._moves_left -= 1
        if self.is_spent:
            return _unknown(player)
        player = copy_player(player)
        events: list[Event] = []
        self._board.step = step
        self._board.abandoned = self._view.abandoned
        HANDLERS[type(move)](self._board, player, move, events)
        self._board.drawing = None
        return self._with_unseen_tiles(self.ends(player, step, lifts), player, events)

    def ends(self, player: Player, step: Step, lifts: int = 0) -> set[_End]:
        key = (step, lifts, *structs.astuple(structs.replace(player, powers=None)))
        if key not in self._known:
            self._known[key] = self._ends(copy_player(player), step, lifts)
        return self._known[key]

    def _ends(self, player: Player, step: Step, lifts: int) -> set[_End]:
        if step == "manage":
            return self._final(player)
        if player.to_draw or 0 in player.hand:
            if player.powers.scout_on_top or player.powers.rearrange:
                return {end._replace(highest=_UNBOUNDED) for end in self._drawn(player, step)}
            return self._drawn(player, step)
        if not player.task:
            return self._next_step(player, step)
        self._board.step = step
        self._board.abandoned = self._view.abandoned
        self._board.players[player.seat] = player
        ends: set[_End] = set()
        for move in list(self._moves(player)):
            if not isinstance(move, Lift):
                ends |= self.after(player, step, move, lifts)
            elif lifts:
                ends |= self.after(player, step, move, lifts - 1)
        return ends

    def _moves(self, player: Player) -> Iterable[Move]:
        if player.task != "explore" or not (player.explore or player.extras):
            return legal_moves(self._board, player.seat)
        # What a second scout could abandon, the first could have.
        found = options(self._board, player)
        if player.drawn > self.player.drawn:
            return [move for move in found if not (isinstance(move, Scout) and move.abandon)]
        return found

    def _drawn(self, player: Player, step: Step) -> set[_End]:
        """Tiles that are not yet seen go under the stacks."""
        player.to_draw = 0
        player.hand = ()
        player.drawn = self.player.drawn + 1
        more = player.explore or player.extras or player.powers.rearrange
        player.task = "explore" if more and not self._board.explore_closed else None
        return self.ends(player, step)

    def _next_step(self, player: Player, step: Step) -> set[_End]:
        board = self._board
        assert step in board.active
        if step == "explore" and player.powers.extra_tile and not board.explore_closed:
            player.drawn = self.player.drawn + 1
        events: list[Event] = []
        end_phase(board, player, step, events)
        later: tuple[Step, ...] = (*board.active, "manage")
        following = board.step = later[later.index(step) + 1]
        STEP_STARTS[following](board, player, events)
        return self._with_unseen_tiles(self.ends(player, following), player, events)

    def _with_unseen_tiles(self, ends: set[_End], player: Player, events: list[Event]) -> set[_End]:
        """Dice that seemed to find their stack empty may finish a tile that cannot be seen."""
        drew = player.drawn > self.player.drawn
        idle = [e.phase for e in events if isinstance(e, Returned) and e.why == "no_tile"]
        if not any(drew or self._hidden_under[phase] for phase in idle):
            return ends
        return {end._replace(lowest=(end.lowest[0], 0), highest=_UNBOUNDED) for end in ends}

    def _final(self, player: Player) -> set[_End]:
        # A prize for leading the rivals is paid in credits, and depends on what they finish.
        prizes = [p for p in player.powers.phase_income if p.per and p.per.startswith("sole_")]
        doubt = sum([p.credits for p in prizes if p.phase in self._board.active])
        if self._view.step == "manage":
            doubt = 0
        last_square = len(player.influence) >= SQUARES_TO_END
        return {
            _End((score, tie - doubt), (score, tie + doubt), player.vp, last_square)
            for score, tie in last_results(player)
        }


class _Rivals:
    def __init__(self, view: View) -> None:
        self._pool = VP_PER_PLAYER * len(view.players)
        self._ends = [self._ends_of(view, p) for p in view.players if p.seat != view.seat]
        self._least_vp = [min([end.vp for end in ends]) for ends in self._ends]
        self._last_square = any(all(end.last_square for end in ends) for ends in self._ends)
        self._highest = max([end.highest for ends in self._ends for end in ends])
        self._lowest = max([min([end.lowest for end in ends]) for ends in self._ends])

    @staticmethod
    def _ends_of(view: View, rival: Player) -> set[_End]:
        if view.step == "explore" and rival.task and rival.powers.rearrange:
            ends = _unknown(rival)
        else:
            ways = _Ways(view, rival.seat)
            ends = ways.ends(ways.player, view.step)
        if rival.resigned:
            return {end._replace(lowest=_WORST, highest=_WORST) for end in ends}
        return ends

    def verdict(self, own: _End) -> Verdict:
        left = self._pool - own.vp - sum(self._least_vp)
        over = own.last_square or self._last_square or left <= 0
        if over and own.lowest > self._highest:
            return Verdict.WON
        if over and own.highest < self._lowest:
            return Verdict.LOST
        for ends, least in zip(self._ends, self._least_vp, strict=True):
            for end in ends:
                if end.lowest > own.highest and (over or end.last_square or end.vp - least >= left):
                    return Verdict.LOSING
        return Verdict.OPEN


def verdicts(view: View, also: Iterable[Move] = ()) -> dict[Move, Verdict]:
    """Of the seat's moves; none before the reveal, or while the end is far off."""
    ending = last_round(view)
    if view.step == "assign" or ending is None:
        return {}
    may_lift = view.step == "explore" and view.me.powers.rearrange
    if ending.certainty == "remote" and not may_lift:
        return {}
    listed = islice(legal_moves(view, view.seat), _MOST_MOVES)
    moves = dict.fromkeys([*also, *options(view, view.me), *listed])
    rivals = _Rivals(view)
    ways = _Ways(view, view.seat)

    def verdicts_with(lifts: int) -> dict[Move, Verdict]:
        found: dict[Move, Verdict] = {}
        for move in sorted(moves, key=lambda move: isinstance(move, Lift)):
            verdict = max(map(rivals.verdict, ways.after(ways.player, view.step, move, lifts)))
            if isinstance(move, Lift) and ways.is_spent and verdict < Verdict.WON:
                # There is always a lift that was not followed to its end, so that is no hope.
                staying = (found[other] for other in found if not isinstance(other, Lift))
                verdict = min(verdict, max(staying, default=verdict))
            found[move] = verdict
        return {move: found[move] for move in moves}

    # As few lifts as will do, or the seat could lift for ever on its way to a win.
    by_lifts = map(verdicts_with, range(_MOST_LIFTS + 1 if may_lift else 1))
    return max(by_lifts, key=lambda found: max(found.values()))


def soundest_moves(view: View) -> list[Move]:
    """The moves with the best verdict; none if all have the same."""
    found = verdicts(view)
    best = max(found.values(), default=Verdict.OPEN)
    soundest = [move for move in found if found[move] == best]
    return soundest if len(soundest) < len(found) else []
