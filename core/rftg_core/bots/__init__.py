"""Computer players. A bot sees its seat's view and nothing else."""

from importlib import import_module
from random import Random
from typing import Final, Literal, Protocol, TypeAlias, get_args

from rftg_core.moves import Move
from rftg_core.view import View

__all__ = ["LEVELS", "Bot", "Level", "decide", "make_bot"]

Level: TypeAlias = Literal["random", "easy", "normal", "hard", "expert"]
LEVELS: Final[tuple[Level, ...]] = get_args(Level)


class Bot(Protocol):
    def choose(self, view: View, rng: Random) -> Move:
        """A legal decision for `view.seat`, using no randomness but `rng`."""


def make_bot(level: Level) -> Bot:
    if level not in LEVELS:
        raise ValueError(f"unknown level {level!r}; the levels are {', '.join(LEVELS)}")
    # Imported on demand, because the learned levels load numpy.
    bot: Bot = getattr(import_module(f"rftg_core.bots.{level}"), f"{level.title()}Bot")()
    return bot


def decide(level: Level, view: View, seed: int) -> Move:
    """One decision. The same arguments give the same move, in any process."""
    return make_bot(level).choose(view, Random(seed))
