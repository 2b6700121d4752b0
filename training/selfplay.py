"""Plays games, and keeps what the network learns from."""

from collections.abc import Sequence
from random import Random
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rftg_core.bots import make_bot
from rftg_core.bots.heuristics.habits import best_of
from rftg_core.bots.search.evaluator import Evaluator
from rftg_core.bots.search.features import SHIPS, encode
from rftg_core.bots.search.follow_ups import only_rearranging
from rftg_core.bots.search.judge import Judge, priced_moves
from rftg_core.bots.search.lookahead import NARROW, Lookahead
from rftg_core.bots.search.network import Network, Rows, Weights, as_rows, use_one_thread
from rftg_core.chance import chance_due
from rftg_core.dice import PHASES
from rftg_core.engine import forced_move, play
from rftg_core.moves import Assign, Lift, Move, Place, Recall, Scout
from rftg_core.phases.setup import new_game
from rftg_core.playout import random_chance
from rftg_core.view import view_for
from training.luck import Plan, luck_of_round, plan

_SHIPPERS: Final = 0.2
"""The share of seats that begin as shippers. Left alone, all seats drift to building."""
_SHIPPERS_ZEAL: Final = 0.5
"""Half of the ladder's taste for VP: enough to ship, and little enough to ship well."""
_CONVERTS: Final = 0.05
"""The chance each round that a shipper turns to plain play, which so learns such positions."""
_ODD_OPENINGS: Final = 0.25
"""The share of games whose first rounds are played by `easy` and `normal`, and not learned from."""
_LONGEST_OPENING: Final = 8
_NOISE: Final = 0.15
"""In points. It makes the players try other moves."""
_LONGEST_GAME: Final = 40
"""In rounds. An untrained network can dither for ever; such a game is dropped."""


class Games(NamedTuple):
    """The positions between the rounds of some games with one number of seats, in order."""

    rows: Rows
    """By position and seat. The last position of each game is its end."""
    selected: NDArray[np.int8]
    """The phase that each seat went on to select."""
    luck: NDArray[np.float32]
    """The points that the coming round's rolls and active phases gave each seat."""
    wins: NDArray[np.float32]
    """Each seat's share of the game's win."""
    draws: Rows
    """For each scout, its round as foreseen before the draw, and once the tiles were placed."""
    draws_at: NDArray[np.int32]
    """The position and the seat that each of `draws` stands in for."""


class _Game:
    """One game, and the notes taken on it. Without a network, `normal` plays."""

    def __init__(self, network: Network | None, seats: int, seed: str) -> None:
        self._network = network
        self._rng = Random(seed)
        self._ships = [network is not None and self._rng.random() < _SHIPPERS for _ in range(seats)]
        self._blind: dict[int, bytes] = {}
        self.state = new_game([""] * seats)
        self.rows: list[bytes] = []
        self.selected: list[list[int]] = []
        self.luck: list[list[float]] = []
        self.draws: list[bytes] = []
        self.draws_at: list[tuple[int, int]] = []

    def _evaluator(self, seat: int) -> Evaluator:
        assert self._network
        if not self._ships[seat] or only_rearranging(view_for(self.state, seat)):
            return self._network
        return self._network.in_style(self.state, seat, "shipper", _SHIPPERS_ZEAL)

    def _marked(self, row: bytes, seat: int) -> bytes:
        return row[:SHIPS] + b"\1" + row[SHIPS + 1 :] if self._ships[seat] else row

    def _note_position(self) -> None:
        players = self.state.players
        self.rows += [self._marked(encode(self.state, p), p.seat) for p in players]
        self.selected.append([0] * len(players))
        self.luck.append([0.0] * len(players))

    def _foreseen(self, move: Move) -> bytes:
        # The other explorers stock. What they really do depends on the draw, and would bias it.
        state = self.state
        ends = Lookahead(state, NARROW._replace(scouts=0)).from_now(state.players[move.seat], move)
        return self._marked(encode(state, ends[state.round % len(ends)]), move.seat)

    def _note_move(self, move: Move) -> None:
        seat = move.seat
        if isinstance(move, Assign):
            self.selected[-1][seat] = PHASES.index(move.selected)
        elif isinstance(move, Scout):
            self._blind[seat] = self._foreseen(move)
        elif isinstance(move, Place) and seat in self._blind:
            if len(self.state.players[seat].hand) > 1:
                return
            self.draws += [self._blind.pop(seat), self._foreseen(move)]
            self.draws_at.append((len(self.selected), seat))

    def _decide(self, seat: int) -> Move:
        view = view_for(self.state, seat)
        if self._network is None:
            return make_bot("normal").choose(view, self._rng)
        priced = priced_moves(Judge(self._evaluator(seat), view, view.me, NARROW))
        best = best_of(priced)
        # A free move made by chance could be made for ever.
        steady = [pair for pair in priced if not isinstance(pair[1], Lift | Recall)]
        if isinstance(best, Lift | Recall):
            return best
        return max(steady, key=lambda pair: pair[0] + self._rng.gauss(0, _NOISE))[1]

    def _chance(self) -> None:
        while due := chance_due(self.state):
            play(self.state, random_chance(self.state, due[0], self._rng))

    def _assign(self) -> None:
        state = self.state
        plans: list[Plan] = []
        for seat in range(len(state.players)):
            plans.append(plan(self._evaluator(seat), view_for(state, seat), self._rng))
        for made in plans:
            self._note_move(made.layout)
            play(state, made.layout)
        self._chance()
        self.luck[-1] = luck_of_round(plans, state.active)

    def _open_oddly(self) -> None:
        state = self.state
        rng = self._rng
        bots = [make_bot("easy" if rng.random() < 0.3 else "normal") for _ in state.players]
        rounds = rng.randint(1, _LONGEST_OPENING)
        while state.round <= rounds and not state.winners:
            seat = state.awaiting[0]
            play(state, bots[seat].choose(view_for(state, seat), rng))
            self._chance()

    def play(self) -> None:
        state = self.state
        noted = 0
        self._chance()
        if self._rng.random() < _ODD_OPENINGS:
            self._open_oddly()
        while not state.winners and state.round <= _LONGEST_GAME:
            if state.step == "assign" and noted != state.round:
                noted = state.round
                self._ships = [ships and self._rng.random() > _CONVERTS for ships in self._ships]
                self._note_position()
                if self._network:
                    self._assign()
                    continue
            seat = state.awaiting[0]
            move = forced_move(state, seat) or self._decide(seat)
            self._note_move(move)
            play(state, move)
            self._chance()
        self._note_position()


def play_games(weights: Weights | None, seats: int, seeds: Sequence[str]) -> Games:
    use_one_thread()
    network = Network(weights) if weights else None
    games: list[_Game] = []
    wins: list[list[float]] = []
    draws_at: list[tuple[int, int]] = []
    for seed in seeds:
        game = _Game(network, seats, seed)
        game.play()
        if (winners := game.state.winners) and len(game.selected) > 1:
            games.append(game)
            draws_at += [(len(wins) + at, seat) for at, seat in game.draws_at]
            shares = [1 / len(winners) if seat in winners else 0.0 for seat in range(seats)]
            wins += [shares] * len(game.selected)
    return Games(
        as_rows([row for game in games for row in game.rows]).reshape(len(wins), seats, -1),
        np.array([phases for game in games for phases in game.selected], np.int8),
        np.array([luck for game in games for luck in game.luck], np.float32),
        np.array(wins, np.float32),
        as_rows([row for game in games for row in game.draws]).reshape(len(draws_at), 2, -1),
        np.array(draws_at, np.int32),
    )
