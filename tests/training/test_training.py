import io
import pkgutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from rftg_core.bots.search.features import SCORE
from rftg_core.bots.search.network import GROWTH, Network, clock, load_network, shipped_network
from training.__main__ import Run
from training.fitting import Learner, Lessons, gradient, lessons
from training.selfplay import STYLES, play_games

EVEN = np.zeros(len(STYLES), np.float32)


@pytest.fixture(scope="module")
def games():
    return play_games(None, 0, 3, ["a", "b"])


def test_the_weights_are_small_and_fit_the_features(games):
    assert len(pkgutil.get_data("rftg_core.bots.search", "weights.npz")) < 1_000_000
    assert len(shipped_network().from_row) == games.rows.shape[2]


def test_weights_that_would_run_code_are_refused():
    archive = io.BytesIO()
    np.savez(archive, **dict.fromkeys(Network._fields, np.array([print], object)))
    with pytest.raises(ValueError, match="pickle"):
        load_network(archive.getvalue())


def test_with_full_memory_a_target_is_its_own_games_result(games):
    ends = np.flatnonzero(clock(games.rows)[1])
    targets = lessons(shipped_network(), games, EVEN, memory=1).points
    for first, end in ((0, ends[0]), (ends[0], ends[1])):
        scores = games.rows[end, :, SCORE].astype(float)
        assert targets[first] == pytest.approx(scores - scores.mean(), abs=0.3)


def test_the_gradient_is_the_slope_of_the_error(games):
    fresh = Learner.fresh(games.rows, np.random.default_rng(1)).weights
    network = Network(*(array.astype(float) for array in fresh))
    # With the other outputs cut off, the error in points is all the loss that the layers feel.
    network.to_outputs[:, GROWTH + 1 :] = 0
    batch = Lessons(*(part[:20] for part in lessons(network, games, EVEN)))
    slopes, error = gradient(network, batch)
    for weights, slope in zip(network[:-1], slopes, strict=False):
        at = np.unravel_index(np.abs(slope).argmax(), slope.shape)
        weights[at] += 1e-6
        assert (gradient(network, batch)[1] - error) / 2e-6 == pytest.approx(slope[at], rel=0.01)
        weights[at] -= 1e-6


def test_an_interrupted_run_ends_with_the_same_weights(tmp_path, monkeypatch):
    def quick_games(network, noise, seats, seeds):
        return play_games(None, noise, seats, seeds)

    monkeypatch.setattr("training.__main__.play_games", quick_games)
    monkeypatch.setattr("training.__main__._TABLES", (2,))
    monkeypatch.setattr("training.__main__._STEPS", 10)
    ends = []
    with ThreadPoolExecutor(1) as pool:
        for name in ("whole", "interrupted"):
            run = Run(tmp_path / name, seed=1, games=4)
            for _ in range(3):
                run.generation(pool)
                if name == "interrupted":
                    run = Run(run.folder, seed=1, games=4)
            ends.append(load_network((run.folder / "weights.npz").read_bytes()))
    assert run.done == 3
    assert all(map(np.array_equal, *ends))
