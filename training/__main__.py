"""Alternates self-play and fitting. Each generation is stored, so a run can be resumed."""

import argparse
import io
import time
from concurrent.futures import Executor, ProcessPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rftg_core.bots.search.network import Weights, load_weights, use_one_thread
from rftg_tui.system.storage import write_atomically
from training.fitting import Learner, random_weights
from training.selfplay import Games, play_games

_TABLES = {2: 0.75, 3: 0.05, 4: 0.16, 5: 0.04}
"""The share of a generation's games at each number of seats."""
_WINDOW = 12
"""How many generations of games are learned from."""
_PASSES = 3
"""Each pass renews the targets, which carries the results back a few more rounds."""
_GAMES_A_JOB = 250
_NETWORKS = ("weights", "average", "momentum", "variance")


def _write(path: Path, arrays: dict[str, Any]) -> None:
    archive = io.BytesIO()
    np.savez_compressed(archive, **arrays)
    write_atomically(path, archive.getvalue())


def _read(path: Path) -> dict[str, NDArray[Any]]:
    with np.load(path, allow_pickle=False) as archive:
        return dict(archive)


def _flat(parts: dict[str, Weights] | dict[str, Games]) -> dict[str, NDArray[Any]]:
    return {
        f"{key}.{name}": array
        for key, part in parts.items()
        for name, array in part._asdict().items()
    }


class Run:
    """A folder with the learner, the games of the latest generations, and `weights.npz`."""

    def __init__(self, folder: Path, seed: int, games: int, start: Weights | None = None) -> None:
        self.folder = folder
        self.seed = seed
        self.games = games
        self.start = start
        folder.mkdir(parents=True, exist_ok=True)
        self.done = 0
        self.learner: Learner | None = None
        if (folder / "learner.npz").exists():
            stored = _read(folder / "learner.npz")
            weights, average, momentum, variance = (
                Weights(*(stored[f"{key}.{name}"] for name in Weights._fields)) for key in _NETWORKS
            )
            self.learner = Learner(weights, average, momentum, variance, stored["scale"])
            self.done = int(stored["done"])
        self._window = {n: self._stored_games(n) for n in self._recent(self.done - 1)}

    def _recent(self, generation: int) -> range:
        return range(max(generation + 1 - _WINDOW, 0), generation + 1)

    def _path(self, generation: int) -> Path:
        return self.folder / f"games-{generation:03}.npz"

    def _stored_games(self, generation: int) -> list[Games]:
        stored = _read(self._path(generation))
        jobs = len(stored) // len(Games._fields)
        return [Games(*(stored[f"{job}.{name}"] for name in Games._fields)) for job in range(jobs)]

    def _play(self, pool: Executor) -> list[Games]:
        weights = self.learner.average if self.learner else self.start
        jobs = []
        for seats, share in _TABLES.items():
            count = max(1, round(self.games * share))
            seeds = [f"training|{self.seed}|{self.done}|{seats}|{game}" for game in range(count)]
            for first in range(0, count, _GAMES_A_JOB):
                some = seeds[first : first + _GAMES_A_JOB]
                jobs.append(pool.submit(play_games, weights, seats, some))
        return [job.result() for job in jobs]

    def generation(self, pool: Executor) -> str:
        """Play, fit and store one more, and say how it went."""
        rng = np.random.default_rng([self.seed, self.done])
        played = self._window[self.done] = self._play(pool)
        _write(self._path(self.done), _flat({str(n): games for n, games in enumerate(played)}))
        stale = [number for number in self._window if number not in self._recent(self.done)]
        for number in stale:
            del self._window[number]
        if self.learner is None:
            sample = played[0].rows
            self.learner = Learner.starting(self.start or random_weights(sample, rng), sample)
        learner = self.learner
        games = [games for tables in self._window.values() for games in tables]
        before = learner.error(played)
        for _ in range(_PASSES):
            learner.fit(games, rng)
        after = learner.error(played)
        self.done += 1
        _write(self.folder / "weights.npz", learner.average._asdict())
        stored = _flat({key: getattr(learner, key) for key in _NETWORKS})
        _write(self.folder / "learner.npz", {**stored, "scale": learner.scale, "done": self.done})
        for number in stale:
            self._path(number).unlink()
        return f"error {before:.2f}, once fitted {after:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    parser.add_argument("folder", type=Path, help="where the run is kept; name it again to resume")
    parser.add_argument("--generations", type=int, default=12, help="how many in all (%(default)s)")
    parser.add_argument("--games", type=int, default=8000, help="in each one (%(default)s)")
    parser.add_argument("--jobs", type=int, help="processes that play (one for each core)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--start", type=Path, help="weights to go on from (random ones)")
    args = parser.parse_args()
    use_one_thread()
    run = Run(
        args.folder, args.seed, args.games, args.start and load_weights(args.start.read_bytes())
    )
    with ProcessPoolExecutor(args.jobs) as pool:
        while run.done < args.generations:
            started = time.monotonic()
            summary = run.generation(pool)
            took = time.monotonic() - started
            print(f"generation {run.done}: {summary}, {took:.0f} s", flush=True)


if __name__ == "__main__":
    main()
