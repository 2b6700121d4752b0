"""Computer players. A bot sees its seat's view and nothing else."""

from random import Random
from typing import Protocol

from rftg_core.bots.heuristics.styles import STYLES, Style
from rftg_core.bots.levels import (
    LADDER,
    LEVELS,
    PLAIN_LEVELS,
    RATINGS,
    RUNGS,
    Level,
    chosen_style,
    plain_level,
    style_of,
    with_style,
)
from rftg_core.moves import Move
from rftg_core.view import View

__all__ = [
    "LADDER",
    "LEVELS",
    "PLAIN_LEVELS",
    "RATINGS",
    "STYLES",
    "Bot",
    "Level",
    "Style",
    "chosen_style",
    "decide",
    "make_bot",
    "plain_level",
    "style_of",
    "with_style",
]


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
    from rftg_core.bots.learned import ExpertBot, HardBot, LadderBot
    from rftg_core.bots.search.network import ladder_network, shipped_network

    if plain_level(level) in RUNGS:
        return LadderBot(level)
    return HardBot(ladder_network()) if level == "hard" else ExpertBot(shipped_network())


def decide(level: Level, view: View, seed: int) -> Move:
    """One decision. The same arguments give the same move, in any process."""
    return make_bot(level).choose(view, Random(seed))
