"""The sums from which a match's figures follow. They add up exactly, in any order."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import exp, fsum, log, sqrt
from typing import Final

from rftg_core.scoring import score
from rftg_core.state import State

WHOLE_WIN: Final = 60
"""Wins are counted in sixtieths, which two to five players can share without rounding."""
_BUCKETS: Final = 100
"""Times are counted in buckets that are 1% wide."""
_Z_95: Final = 1.96
_CAUTION: Final = 1.0
"""Added to both variances that are compared, so that a few deals cannot claim a large gain."""


@dataclass
class Results:
    """Of one bot, faction or home world."""

    games: int = 0
    sixtieths: int = 0
    points: int = 0

    def merge(self, other: "Results") -> None:
        self.games += other.games
        self.sixtieths += other.sixtieths
        self.points += other.points

    @property
    def wins(self) -> float:
        return self.sixtieths / WHOLE_WIN

    @property
    def rate(self) -> float:
        return self.wins / self.games

    def interval(self, spread_factor: float = 1.0) -> tuple[float, float]:
        """Wilson's 95% interval of the win rate, which stays sound near 0 and 1.

        `spread_factor` is the rate's variance, as a multiple of what independent games would give.
        """
        spread = _Z_95**2 * spread_factor / self.games
        middle = (self.rate + spread / 2) / (1 + spread)
        half = sqrt(spread * self.rate * (1 - self.rate) + spread**2 / 4) / (1 + spread)
        return max(0.0, middle - half), min(1.0, middle + half)


@dataclass
class Entrant:
    results: Results = field(default_factory=Results)
    thinking: float = 0.0
    slowest: float = 0.0
    buckets: Counter[int] = field(default_factory=Counter)
    deals: Counter[int] = field(default_factory=Counter)
    """How many deals brought each number of sixtieths."""

    def end_deal(self) -> None:
        earlier = sum(sixtieths * count for sixtieths, count in self.deals.items())
        self.deals[self.results.sixtieths - earlier] += 1

    def paired_factor(self) -> float:
        """The share of the variance that is left when the luck of each deal cancels out."""
        results = self.results
        deals = self.deals.total()
        mean = results.wins / deals
        seen = fsum(count * (won / WHOLE_WIN - mean) ** 2 for won, count in self.deals.items())
        seen *= deals / max(deals - 1, 1)
        independent = results.games * results.rate * (1 - results.rate)
        return min(1.0, (seen + _CAUTION) / (independent + _CAUTION))

    def add_times(self, times: Sequence[float]) -> None:
        self.thinking += sum(times)
        self.slowest = max(self.slowest, max(times))
        self.buckets.update([round(log(time + 1e-9) * _BUCKETS) for time in times])

    def merge(self, other: "Entrant") -> None:
        self.results.merge(other.results)
        self.thinking += other.thinking
        self.slowest = max(self.slowest, other.slowest)
        self.buckets += other.buckets
        self.deals += other.deals

    def time_within(self, share: float) -> float:
        """The time that this share of the decisions did not exceed."""
        left = share * self.buckets.total()
        for bucket in sorted(self.buckets):
            left -= self.buckets[bucket]
            if left <= 0:
                break
        return min(self.slowest, exp(bucket / _BUCKETS))


class MatchTally:
    def __init__(self, bots: int) -> None:
        self.entrants = [Entrant() for _ in range(bots)]
        self.factions: dict[str, Results] = {}
        """By the id of the faction's first square."""
        self.homes: dict[str, Results] = {}
        self.games = self.rounds = self.moves = 0
        self.seconds = 0.0

    def add_game(self, state: State, seating: Sequence[int], moves: int, seconds: float) -> None:
        self.games += 1
        self.rounds += state.round
        self.moves += moves
        self.seconds += seconds
        for player, entrant in zip(state.players, seating, strict=True):
            share = WHOLE_WIN // len(state.winners) if player.seat in state.winners else 0
            result = Results(1, share, score(player))
            faction, _, home = player.influence[:3]
            self.entrants[entrant].results.merge(result)
            self.factions.setdefault(faction, Results()).merge(result)
            self.homes.setdefault(home, Results()).merge(result)

    def end_deal(self) -> None:
        for entrant in self.entrants:
            entrant.end_deal()

    def merge(self, other: "MatchTally") -> None:
        self.games += other.games
        self.rounds += other.rounds
        self.moves += other.moves
        self.seconds += other.seconds
        for own, theirs in zip(self.entrants, other.entrants, strict=True):
            own.merge(theirs)
        for groups, more in ((self.factions, other.factions), (self.homes, other.homes)):
            for key, results in more.items():
                groups.setdefault(key, Results()).merge(results)
