"""Alternates self-play and fitting. Each generation is stored, so a run can be resumed."""

import argparse
import io
import time
from concurrent.futures import Executor, ProcessPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rftg_tui.system.storage import write_atomically
from rftg_core.bots.search.network import Network, use_one_thread
from training.fitting import Learner, leads
from training.selfplay import STYLES, Games, play_games

_TABLES = (5, 4, 3, 3, 2, 2, 2, 2, 2, 2)
"""A generation's games are split evenly among tables of these sizes."""
_WINDOW = 40
"""How many generations of games are learned from."""
_STEPS = 1500
_NOISE = 0.1
_NETWORKS = ("weights", "average", "momentum", "variance")


def _write(path: Path, arrays: dict[str, Any]) -> None:
    archive = io.BytesIO()
    np.savez_compressed(archive, **arrays)
    write_atomically(path, archive.getvalue())


def _read(path: Path) -> dict[str, NDArray[Any]]:
    with np.load(path, allow_pickle=False) as archive:
        return dict(archive)


def _flat(parts: dict[str, Network] | dict[str, Games]) -> dict[str, NDArray[Any]]:
    return {
        f"{key}.{name}": array
        for key, part in parts.items()
        for name, array in part._asdict().items()
    }


class Run:
    """A folder with the learner, the games of the latest generations, and `weights.npz`."""

    def __init__(self, folder: Path, seed: int, games: int) -> None:
        self.folder, self.seed, self.games = folder, seed, games
        folder.mkdir(parents=True, exist_ok=True)
        self.done = 0
        self.learner: Learner | None = None
        if (folder / "learner.npz").exists():
            stored = _read(folder / "learner.npz")
            weights, average, momentum, variance = (
                Network(*(stored[f"{key}.{name}"] for name in Network._fields)) for key in _NETWORKS
            )
            self.learner = Learner(weights, average, momentum, variance, stored["scale"])
            self.done = int(stored["done"])
        self._window = {n: self._stored_games(n) for n in self._recent(self.done - 1)}

    def _recent(self, generation: int) -> range:
        """Early games are weak, so the oldest fifth is always dropped."""
        return range(max(generation // 5, generation + 1 - _WINDOW, 0), generation + 1)

    def _path(self, generation: int) -> Path:
        return self.folder / f"games-{generation:03}.npz"

    def _stored_games(self, generation: int) -> list[Games]:
        stored = _read(self._path(generation))
        return [
            Games(*(stored[f"{table}.{name}"] for name in Games._fields))
            for table in range(len(_TABLES))
        ]

    def _play(self, pool: Executor) -> list[Games]:
        network = self.learner.average if self.learner else None
        count = max(1, self.games // len(_TABLES))
        jobs = []
        for table, seats in enumerate(_TABLES):
            seeds = [f"training|{self.seed}|{self.done}|{table}|{game}" for game in range(count)]
            jobs.append(pool.submit(play_games, network, _NOISE, seats, seeds))
        return [job.result() for job in jobs]

    def generation(self, pool: Executor) -> str:
        """Play, fit and store one more, and say how it went."""
        rng = np.random.default_rng([self.seed, self.done])
        played = self._window[self.done] = self._play(pool)
        _write(self._path(self.done), _flat({str(n): games for n, games in enumerate(played)}))
        stale = [number for number in self._window if number not in self._recent(self.done)]
        for number in stale:
            del self._window[number]
        learner = self.learner = self.learner or Learner.fresh(played[-1].rows, rng)
        games = [games for tables in self._window.values() for games in tables]
        before = learner.error(played)
        # Each pass renews the targets, which carries the results back a few more rounds.
        passes = max(2, 10 - 2 * self.done)
        for _ in range(passes):
            learner.fit(games, _STEPS // passes, rng)
        after = learner.error(played)
        self.done += 1
        _write(self.folder / "weights.npz", learner.average._asdict())
        stored = _flat({key: getattr(learner, key) for key in _NETWORKS})
        _write(self.folder / "learner.npz", {**stored, "scale": learner.scale, "done": self.done})
        for number in stale:
            self._path(number).unlink()
        ahead = (f"{style} {lead:+.2f}" for style, lead in zip(STYLES, leads(played), strict=True))
        return f"points a round {', '.join(ahead)}; error {before:.2f}, once fitted {after:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser("python -m training", description=__doc__)
    parser.add_argument("folder", type=Path, help="where the run is kept; name it again to resume")
    parser.add_argument("--generations", type=int, default=40, help="how many in all (%(default)s)")
    parser.add_argument("--games", type=int, default=600, help="in each one (%(default)s)")
    parser.add_argument("--jobs", type=int, help="processes that play (one for each core)")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    use_one_thread()
    run = Run(args.folder, args.seed, args.games)
    with ProcessPoolExecutor(args.jobs) as pool:
        while run.done < args.generations:
            started = time.monotonic()
            summary = run.generation(pool)
            took = time.monotonic() - started
            print(f"generation {run.done}: {summary}, {took:.0f} s", flush=True)


if __name__ == "__main__":
    main()
