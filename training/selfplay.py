"""Plays games, and keeps what the network learns from."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rftg_core import chance_due, forced_move, new_game, play, view_for
from rftg_core.bots import Bot
from rftg_core.bots.features import encode
from rftg_core.bots.hard import HardBot
from rftg_core.bots.lookahead import WIDE, Lookahead
from rftg_core.bots.network import Network, Rows, as_rows, use_one_thread
from rftg_core.bots.normal import NormalBot
from rftg_core.dice import PHASES
from rftg_core.moves import Assign, Move, Scout
from rftg_core.playout import random_chance
from rftg_core.state import Player, State

_LONGEST_GAME = 40
"""In rounds. An untrained network can dither for ever; such a game is dropped."""


class Games(NamedTuple):
    """The positions between the rounds of some games with one number of seats, in order."""

    rows: Rows
    """By position and seat. The last position of each game is its end."""
    selected: NDArray[np.int8]
    """The phase that each seat went on to select."""
    wins: NDArray[np.float32]
    """Each seat's share of the game's win."""
    blind_rows: Rows
    """A scout's round as it was foreseen before the draw: this teaches what a draw is worth."""
    blind_at: NDArray[np.int32]
    """The position and the seat that each of `blind_rows` stands in for."""


class _Notes:
    def __init__(self) -> None:
        self.rows: list[bytes] = []
        self.selected: list[list[int]] = []
        self.blind: list[tuple[bytes, int, int]] = []
        self._foreseen: dict[int, list[Player]] = {}

    def before(self, state: State, move: Move) -> None:
        if isinstance(move, Assign):
            self.selected[-1][move.seat] = PHASES.index(move.selected)
        elif isinstance(move, Scout):
            ahead = Lookahead(state, WIDE._replace(scouts=0))
            self._foreseen[move.seat] = ahead.from_now(state.players[move.seat], move)

    def between_rounds(self, state: State) -> None:
        for seat, ends in self._foreseen.items():
            vp = state.players[seat].vp
            _, truest = min([(abs(end.vp - vp), at) for at, end in enumerate(ends)])
            self.blind.append((encode(state, ends[truest]), len(self.selected), seat))
        self._foreseen.clear()
        self.rows += [encode(state, player) for player in state.players]
        self.selected.append([0] * len(state.players))


def _play_game(bot: Bot, seats: int, rng: Random) -> tuple[_Notes, State]:
    state, notes, noted = new_game([""] * seats), _Notes(), 0
    while state.step != "over" and state.round <= _LONGEST_GAME:
        if state.step == "assign" and noted != state.round:
            notes.between_rounds(state)
            noted = state.round
        if due := chance_due(state):
            play(state, random_chance(state, due[0], rng))
            continue
        seat = state.awaiting[0]
        move = forced_move(state, seat) or bot.choose(view_for(state, seat), rng)
        notes.before(state, move)
        play(state, move)
    notes.between_rounds(state)
    return notes, state


def play_games(network: Network | None, noise: float, seats: int, seeds: Sequence[str]) -> Games:
    """Games of `hard` against itself, or of `normal` while there is no network yet."""
    use_one_thread()
    bot = HardBot(network, noise) if network else NormalBot()
    rows: list[bytes] = []
    selected: list[list[int]] = []
    wins: list[list[float]] = []
    blind: list[tuple[bytes, int, int]] = []
    for seed in seeds:
        notes, state = _play_game(bot, seats, Random(seed))
        if state.winners:
            blind += [(row, len(selected) + at, seat) for row, at, seat in notes.blind]
            shares = [(seat in state.winners) / len(state.winners) for seat in range(seats)]
            wins += [shares] * len(notes.selected)
            rows += notes.rows
            selected += notes.selected
    return Games(
        as_rows(rows).reshape(len(selected), seats, -1),
        np.array(selected, np.int8),
        np.array(wins, np.float32),
        as_rows([row for row, _, _ in blind]),
        np.array([place for _, *place in blind], np.int32),
    )
