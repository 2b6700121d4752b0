"""Plays one player's round to its end, by the engine's own phases.

Within a round players hardly affect each other, so each can be played ahead alone. The choices
that matter (stock or scout, trade or consume, where a tile goes) branch; habits make the others.
A tile yet to be drawn stays in the hand as 0, unless a guess at the draws lets it be finished.
"""

from collections.abc import Iterator, Sequence
from typing import Final, NamedTuple

from rftg_core import moves
from rftg_core.bots.heuristics import habits
from rftg_core.dice import Dice, Phase, minus, plus
from rftg_core.engine import HANDLERS, STEP_STARTS, end_phase
from rftg_core.events import Event
from rftg_core.moves import Move
from rftg_core.phases import build, explore, manage, setup, ship
from rftg_core.state import Board, Player, State, copy_player
from rftg_core.tiles import SQUARES, TILES


class Breadth(NamedTuple):
    """How far the choices that are left in a round branch."""

    placings: int
    """The other tiles in hand count as unknown until their turn comes."""
    scouts: int
    trades: int


NARROW: Final = Breadth(placings=0, scouts=1, trades=2)
WIDE: Final = Breadth(placings=2, scouts=2, trades=3)
_BUILDING: Final = ("develop", "settle")


class Lookahead:
    def __init__(self, board: Board, breadth: Breadth = WIDE, draws: Sequence[int] = ()) -> None:
        """`draws` is a guess at the next tiles out of the bag."""
        self._breadth, self._draws = breadth, draws
        self.used_draws = False
        """Set whenever the guess at the draws could have mattered."""
        self._board = State(board.players, board.round, board.step, board.active)
        self._board.explore_closed = board.explore_closed
        self._board.in_bag, self._board.abandoned = board.in_bag, board.abandoned
        self._step = board.step
        self._can_draw = bool(explore.scout_draws(board, 0))
        self._events: list[Event] = []

    def from_reveal(
        self, player: Player, work: Sequence[tuple[Phase, Dice]], abandon: tuple[str, ...] = ()
    ) -> list[Player]:
        """The ways a round can end with these phases active and these dice under them."""
        player = copy_player(player)
        player.task = None
        for phase, dice in work:
            setattr(player, phase, dice)
            player.pool = minus(player.pool, dice) or ()
        return self._rest([player], [phase for phase, _ in work], abandon)

    def after(self, player: Player, *played: Move) -> Player:
        """A copy of the player once these moves of the current step are made."""
        player = copy_player(player)
        self._board.step = self._step
        for move in played:
            self._play(player, move)
        return player

    def from_now(self, player: Player, *played: Move) -> list[Player]:
        """The ways a round that is under way can end, after any moves that are given."""
        player = self.after(player, *played)
        step = self._step
        active = self._board.active
        if step == "setup":
            starts = list(setup.starts(self._board, player))
            return [self.from_now(player, start)[0] for start in starts] or [player]
        if step == "manage":
            return [self._manage(player) if player.task else player]
        assert step in active
        return self._rest(self._finish(player, step, ()), active[active.index(step) + 1 :], ())

    def scouted(self, player: Player, abandon: tuple[str, ...]) -> Player:
        """The end of a round in which one die scouts and nothing else happens."""
        player = copy_player(player)
        player.explore, player.pool = player.pool[:1], player.pool[1:]
        self._scout(player, moves.Scout(player.seat, player.explore[0], abandon))
        return self._rest([player], (), ())[0]

    def _play(self, player: Player, move: Move) -> None:
        if isinstance(move, moves.Scout):
            self._scout(player, move)
        else:
            HANDLERS[type(move)](self._board, player, move, self._events)

    def _scout(self, player: Player, move: moves.Scout) -> None:
        """Scout as the engine does, but leave the tiles unknown and the board as it was."""
        board, abandoned = self._board, self._board.abandoned
        owed = player.to_draw
        explore.scout(board, player, move, self._events)
        board.abandoned, board.drawing = abandoned, None
        player.hand += (0,) * (owed + player.to_draw)
        player.to_draw = 0
        player.task = "explore" if player.explore or player.extras else None

    def _rest(
        self, players: list[Player], phases: Sequence[Phase], abandon: tuple[str, ...]
    ) -> list[Player]:
        for phase in phases:
            self._board.step = phase
            begun, players = players, []
            for player in begun:
                self._begin(player, phase)
                players += self._finish(player, phase, abandon)
        self._board.step = "manage"
        for player in players:
            manage.begin(self._board, player, self._events)
            self._manage(player)
        self._events.clear()
        return players

    def _begin(self, player: Player, phase: Phase) -> None:
        if self._draws and phase in _BUILDING and 0 in player.hand:
            self._place_finishable(player, phase)
        if player.hand and phase in _BUILDING and not player.stack(build.side_of(phase)):
            # The dice will wait on one of the tiles that are yet to be drawn.
            zone = "developers" if phase == "develop" else "settlers"
            setattr(player, zone, plus(getattr(player, zone), getattr(player, phase)))
            setattr(player, phase, ())
            player.task = None
        else:
            STEP_STARTS[phase](self._board, player, self._events)

    def _place_finishable(self, player: Player, phase: Phase) -> None:
        """Place the costliest of the guessed tiles that this phase's spare dice can finish."""
        side = build.side_of(phase)
        spare = len(player.waiting(side) + player.dice_in(phase))
        spare -= sum([build.cost(player, SQUARES[tile]) for tile in player.stack(side)])
        if spare <= 0:
            return
        self.used_draws = True
        held = {SQUARES[t].number for t in player.influence + player.developments + player.worlds}
        drawn = [number for number in self._draws if number not in held][: player.hand.count(0)]
        squares = [square for number in drawn for square in TILES[number] if square.side == side]
        for square in sorted(squares, key=lambda square: -square.cost):
            if (needed := build.cost(player, square)) <= spare:
                spare -= needed
                at = player.hand.index(0)
                player.hand = (*player.hand[:at], square.number, *player.hand[at + 1 :])
                explore.place(self._board, player, moves.Place(player.seat, square.id), [])

    def _finish(self, player: Player, phase: Phase, abandon: tuple[str, ...]) -> list[Player]:
        ends = [player]
        if phase == "explore":
            player.hand += (0,) * player.to_draw
            player.to_draw = 0
            # A last tile is always placed: it costs little, and may be built this round.
            placed = self._placings(player, 1 if len(player.hand) == 1 else self._breadth.placings)
            ends = [end for one in placed for end in self._explorings(one, abandon)]
        elif phase == "ship":
            ends = list(self._shippings(player))
        else:
            while player.task:
                self._play(player, habits.routine(self._board, player))
        for end in ends:
            end_phase(self._board, end, phase, self._events)
        return ends

    def _placings(self, player: Player, count: int) -> Iterator[Player]:
        known = [number for number in player.hand if number][:count]
        if not known:
            yield player
        for number in known:
            for square in TILES[number]:
                placed = copy_player(player)
                explore.place(self._board, placed, moves.Place(player.seat, square.id), [])
                yield from self._placings(placed, count - 1)

    def _explorings(self, player: Player, abandon: tuple[str, ...]) -> Iterator[Player]:
        """With no scouts, then one, then two; the other explorers stock."""
        if player.powers.extra_tile and self._can_draw and not self._board.explore_closed:
            player.hand += (0,)
        most = self._breadth.scouts if self._can_draw else 0
        for scouts in range(most + 1):
            more = scouts < most and (player.explore or player.extras)
            end = copy_player(player) if more else player
            while end.explore or end.extras:
                stock = moves.Stock(end.seat, habits.explorer(end, scouting=False))
                explore.stock(self._board, end, stock, self._events)
            yield end
            if not more:
                return
            color = habits.explorer(player, scouting=True)
            self._scout(player, moves.Scout(player.seat, color, () if scouts else abandon))

    def _shippings(self, player: Player) -> Iterator[Player]:
        """With no trades, then one, and so on; the other shippers consume."""
        for trades in range(self._breadth.trades + 1):
            more = trades < self._breadth.trades and player.task
            end = copy_player(player) if more else player
            while end.task:
                ship.consume(self._board, end, habits.consumption(end), self._events)
            yield end
            if not more:
                return
            ship.trade(self._board, player, habits.sale(player), self._events)

    def _manage(self, player: Player) -> Player:
        if not habits.may_recruit(player):
            manage.recall(self._board, player, next(manage.recalls(player)), self._events)
        manage.recruit(self._board, player, habits.recruits(player), self._events)
        return player
