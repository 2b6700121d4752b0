"""Counts how strong bots fare with each faction and each side: python -m training.results FILE."""

import argparse
from collections import defaultdict, deque
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import fmean
from typing import Final

import msgspec

from rftg_core.bots.learned import HardBot
from rftg_core.bots.search.network import shipped_network
from rftg_core.events import Placed
from rftg_core.moves import Deal
from rftg_core.record import Record
from rftg_core.tiles import TILES, flipped
from rftg_tui.game.bot_results import BotResults, SideResult
from training.games import decisions

_FEWEST: Final = 100
"""A rate of winning from so many games is known to about ten points."""


def _results(number: int) -> list[tuple[int | str, float]]:
    """Each faction's number and each side that was placed, with its player's share of the win."""
    record = Record(["", ""])
    deque(decisions(record, [HardBot(shipped_network())] * 2, f"results|{number}"), maxlen=0)
    winners = record.state.winners
    events = (event for entry in record.entries for event in entry.events)
    had: list[tuple[int, int | str]] = [(e.seat, e.tile) for e in events if isinstance(e, Placed)]
    had += [(move.seat, move.faction) for move in record.moves if isinstance(move, Deal)]
    return [(what, (seat in winners) / len(winners)) for seat, what in had]


def counted(games: int, jobs: int | None) -> BotResults:
    wins: defaultdict[int | str, list[float]] = defaultdict(list)
    with ProcessPoolExecutor(jobs) as pool:
        for game in pool.map(_results, range(games), chunksize=20):
            for what, share in game:
                wins[what].append(share)
    factions = sorted(what for what in wins if isinstance(what, int))
    sides = {}
    for side in (square.id for tile in TILES.values() for square in tile):
        kept = len(wins[side]) / max(1, len(wins[side]) + len(wins[flipped(side)]))
        won = round(fmean(wins[side]), 2) if len(wins[side]) >= _FEWEST else None
        sides[side] = SideResult(round(kept, 2), won)
    return BotResults(games, {number: round(fmean(wins[number]), 2) for number in factions}, sides)


def main() -> None:
    parser = argparse.ArgumentParser("python -m training.results", description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--jobs", type=int)
    args = parser.parse_args()
    args.file.write_bytes(msgspec.json.encode(counted(args.games, args.jobs)) + b"\n")


if __name__ == "__main__":
    main()
