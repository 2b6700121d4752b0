"""Seats a round of a league: neighbours in the standings together, unless they have met."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from random import Random

MAX_SEATS = 4
_REACH = 24
"""How far apart in the standings two players may be and still change places."""
_TRIES = 12
_REPEAT_COST = 10_000


def best_table_size(players: int, rounds: int) -> int:
    """The largest at which the field still has new rivals for everyone in every round."""
    roomy = (n for n in range(MAX_SEATS, 2, -1) if players >= max(n * n, rounds * (n - 1) + n))
    return next(roomy, 2)


def table_sizes(players: int, size: int) -> list[int]:
    """As even as they can be. Nobody sits out, so an odd field of pairs has one table of three."""
    count = min(-(-players // size), players // 2)
    return [players // count + (index < players % count) for index in range(count)][::-1]


def seat_round(
    ranked: Sequence[int], size: int, earlier: Sequence[Sequence[int]], rng: Random
) -> list[list[int]]:
    """Tables for players in the order of the standings, given the tables of earlier rounds."""
    place = {player: index for index, player in enumerate(ranked)}
    met = Counter(
        pair
        for table in earlier
        for pair in combinations(sorted(place[p] for p in table if p in place), 2)
    )
    sizes = table_sizes(len(ranked), size)

    def cost(table: Sequence[int]) -> int:
        pairs = combinations(sorted(table), 2)
        return sum(_REPEAT_COST * met[a, b] ** 2 + (b - a) ** 2 for a, b in pairs)

    def improved(order: list[int], sizes: list[int]) -> list[list[int]]:
        players = iter(order)
        tables = [[next(players) for _ in range(seats)] for seats in sizes]
        seats = [(table, seat) for table in tables for seat in range(len(table))]
        improving = True
        while improving:
            improving = False
            for index, (one, a) in enumerate(seats):
                for other, b in seats[index + 1 : index + _REACH]:
                    before = cost(one) + cost(other)
                    one[a], other[b] = other[b], one[a]
                    if cost(one) + cost(other) < before:
                        improving = True
                    else:
                        one[a], other[b] = other[b], one[a]
        return tables

    # Swaps alone can get stuck with a repeat in a small field, so it is tried from several starts.
    candidates = [improved(list(range(len(ranked))), sizes)]
    if len(ranked) <= _REACH:
        for _ in range(_TRIES):
            order = rng.sample(range(len(ranked)), len(ranked))
            candidates.append(improved(order, sizes))
    best = min(candidates, key=lambda tables: sum(map(cost, tables)))
    return [[ranked[index] for index in table] for table in sorted(map(sorted, best))]
