"""Plays games, and keeps what the network learns from."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rftg_core import chance_due, forced_move, new_game, play, view_for
from rftg_core.bots import Bot
from rftg_core.bots.hard import HardBot
from rftg_core.bots.normal import NormalBot
from rftg_core.bots.search.evaluator import Outlook
from rftg_core.bots.search.features import VP, encode
from rftg_core.bots.search.lookahead import NARROW, Lookahead
from rftg_core.bots.search.network import Network, Rows, as_rows, use_one_thread
from rftg_core.dice import PHASES
from rftg_core.moves import Assign, Move, Place, Scout
from rftg_core.playout import random_chance
from rftg_core.state import State

STYLES = ("plain", "shipper", "normal")
_STYLE_SHARES = (5, 3, 2)
"""Left alone, all seats drift to one way of playing, and learn nothing about meeting another."""
_VP_BIAS = 0.7
_LONGEST_GAME = 40
"""In rounds. An untrained network can dither for ever; such a game is dropped."""


class Games(NamedTuple):
    """The positions between the rounds of some games with one number of seats, in order."""

    rows: Rows
    """By position and seat. The last position of each game is its end."""
    selected: NDArray[np.int8]
    """The phase that each seat went on to select."""
    styles: NDArray[np.int8]
    wins: NDArray[np.float32]
    """Each seat's share of the game's win."""
    draws: Rows
    """For each scout, its round as foreseen before the draw, and once the tiles were placed."""
    draws_at: NDArray[np.int32]
    """The position and the seat that each of `draws` stands in for."""


class _Shipper(Network):
    """The network, with a liking for VP."""

    def outlook(self, rows: Rows, positions: NDArray[np.intp]) -> Outlook:
        outlook = super().outlook(rows, positions)
        bias = rows[positions, VP].astype(np.float32) * np.float32(_VP_BIAS)
        return outlook._replace(points=outlook.points + bias)


class _Notes:
    def __init__(self) -> None:
        self.rows: list[bytes] = []
        self.selected: list[list[int]] = []
        self.draws: list[bytes] = []
        self.draws_at: list[tuple[int, int]] = []
        self._blind: dict[int, bytes] = {}

    def _foreseen(self, state: State, move: Move) -> bytes:
        # The other explorers stock. What they really do depends on the draw, and would bias it.
        ahead = Lookahead(state, NARROW._replace(scouts=0))
        ends = ahead.from_now(state.players[move.seat], move)
        return encode(state, ends[state.round % len(ends)])

    def before(self, state: State, move: Move) -> None:
        seat = move.seat
        if isinstance(move, Assign):
            self.selected[-1][seat] = PHASES.index(move.selected)
        elif isinstance(move, Scout):
            self._blind[seat] = self._foreseen(state, move)
        elif isinstance(move, Place) and len(state.players[seat].hand) == 1 and seat in self._blind:
            self.draws += [self._blind.pop(seat), self._foreseen(state, move)]
            self.draws_at.append((len(self.selected), seat))

    def between_rounds(self, state: State) -> None:
        self.rows += [encode(state, player) for player in state.players]
        self.selected.append([0] * len(state.players))


def _play_game(bots: Sequence[Bot], rng: Random) -> tuple[_Notes, State]:
    state, notes, noted = new_game([""] * len(bots)), _Notes(), 0
    while state.step != "over" and state.round <= _LONGEST_GAME:
        if state.step == "assign" and noted != state.round:
            notes.between_rounds(state)
            noted = state.round
        if due := chance_due(state):
            play(state, random_chance(state, due[0], rng))
            continue
        seat = state.awaiting[0]
        move = forced_move(state, seat) or bots[seat].choose(view_for(state, seat), rng)
        notes.before(state, move)
        play(state, move)
    notes.between_rounds(state)
    return notes, state


def play_games(network: Network | None, noise: float, seats: int, seeds: Sequence[str]) -> Games:
    """Games among a mix of the styles, or of `normal` alone while there is no network yet."""
    use_one_thread()
    bots: list[Bot] = [NormalBot()] * len(STYLES)
    if network:
        bots[:2] = HardBot(network, noise), HardBot(_Shipper(*network), noise)
    every = _Notes()
    styles: list[list[int]] = []
    wins: list[list[float]] = []
    for seed in seeds:
        rng = Random(seed)
        seated = rng.choices(range(len(STYLES)), _STYLE_SHARES, k=seats)
        notes, state = _play_game([bots[style] for style in seated], rng)
        if state.winners:
            shares = [(seat in state.winners) / len(state.winners) for seat in range(seats)]
            every.draws_at += [(len(wins) + at, seat) for at, seat in notes.draws_at]
            every.draws += notes.draws
            every.rows += notes.rows
            every.selected += notes.selected
            styles += [seated] * len(notes.selected)
            wins += [shares] * len(notes.selected)
    return Games(
        as_rows(every.rows).reshape(len(wins), seats, -1),
        np.array(every.selected, np.int8),
        np.array(styles, np.int8),
        np.array(wins, np.float32),
        as_rows(every.draws).reshape(len(every.draws_at), 2, -1),
        np.array(every.draws_at, np.int32),
    )
