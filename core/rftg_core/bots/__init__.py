"""Computer players. A bot sees its seat's view and nothing else."""

from random import Random
from typing import Protocol

from rftg_core.bots.heuristics.styles import Style, style_in
from rftg_core.bots.levels import LADDER, LEVELS, RATINGS, RUNGS, Level
from rftg_core.moves import Move
from rftg_core.state import Board
from rftg_core.view import View

__all__ = ["LADDER", "LEVELS", "RATINGS", "Bot", "Level", "Style", "decide", "make_bot", "style_of"]


class Bot(Protocol):
    def choose(self, view: View, rng: Random) -> Move:
        """A legal decision for `view.seat`, using no randomness but `rng`."""


def make_bot(level: Level) -> Bot:
    if level not in LEVELS:
        raise ValueError(f"unknown level {level!r}; the levels are {', '.join(LEVELS)}")
    # Each level is imported on demand: the learned ones load numpy, which is slow to start.
    if level == "random":
        from rftg_core.bots.random import RandomBot

        return RandomBot()
    if level in ("easy", "normal"):
        from rftg_core.bots.easy import EasyBot
        from rftg_core.bots.normal import NormalBot

        return EasyBot() if level == "easy" else NormalBot()
    from rftg_core.bots.expert import ExpertBot
    from rftg_core.bots.hard import HardBot
    from rftg_core.bots.ladder import LadderBot
    from rftg_core.bots.search.network import shipped_network

    if level in RUNGS:
        return LadderBot(shipped_network(), RUNGS[level])
    return HardBot(shipped_network()) if level == "hard" else ExpertBot(shipped_network())


def decide(level: Level, view: View, seed: int) -> Move:
    """One decision. The same arguments give the same move, in any process."""
    return make_bot(level).choose(view, Random(seed))


def style_of(level: Level, board: Board, seat: int) -> Style | None:
    """The style of a level in this seat, given a state or any view after the deal.

    None for the levels that have no style: `level10`, and those that are not on the ladder.
    """
    return style_in(board, seat, RUNGS[level].shipping) if level in RUNGS else None
