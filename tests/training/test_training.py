import io
import pkgutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from rftg_core.bots.search.features import SCORE
from rftg_core.bots.search.network import (
    GROWTH,
    Weights,
    clock,
    load_weights,
    shipped_network,
)
from training.__main__ import Run
from training.fitting import gradient, random_weights
from training.layers import forward
from training.lessons import Lessons, lessons
from training.selfplay import play_games


@pytest.fixture(scope="module")
def games():
    return play_games(None, 3, ["a", "b"])


def test_the_weights_are_small_and_fit_the_features(games):
    files = ("weights.npz", "ladder.npz")
    assert sum(len(pkgutil.get_data("rftg_core.bots.search", name)) for name in files) < 2_000_000
    assert len(shipped_network().weights.from_row) == games.rows.shape[2]


def test_weights_that_would_run_code_are_refused():
    archive = io.BytesIO()
    np.savez(archive, **dict.fromkeys(Weights._fields, np.array([print], object)))
    with pytest.raises(ValueError, match="pickle"):
        load_weights(archive.getvalue())


def test_with_full_memory_a_target_is_its_own_games_result(games):
    ends = np.flatnonzero(clock(games.rows)[1])
    without_luck = games._replace(draws=games.draws[:, [0, 0]])
    targets = lessons(shipped_network().weights, without_luck, memory=1).points
    for first, end in ((0, ends[0]), (ends[0], ends[1])):
        scores = games.rows[end, :, SCORE].astype(float)
        assert targets[first] == pytest.approx(scores - scores.mean(), abs=0.3)


def test_the_network_that_is_fitted_is_the_one_that_plays(games):
    network, rows = shipped_network(), games.rows[~clock(games.rows)[1]][:8]
    outlook = network.judge(
        [row.tobytes() for row in rows.reshape(24, -1)], np.arange(24).reshape(8, 3)
    )
    fitted = forward(network.weights, rows).outputs[:, :, GROWTH] + rows[:, :, SCORE]
    assert outlook.points == pytest.approx(fitted, abs=0.01)


def test_luck_averages_zero_and_is_taken_off_the_targets():
    weights = shipped_network().weights
    games = play_games(weights, 2, list("abcdefghijkl"))
    assert games.luck.std() > 0.5
    assert abs(games.luck.mean()) < 3 * games.luck.std() / games.luck.size**0.5
    raw = lessons(weights, games._replace(luck=0 * games.luck), memory=0)
    assert gradient(weights, lessons(weights, games, memory=0))[1] < gradient(weights, raw)[1]


def test_the_gradient_is_the_slope_of_the_error(games):
    fresh = random_weights(games.rows, np.random.default_rng(1))
    network = Weights(*(array.astype(float) for array in fresh))
    # With the other outputs cut off, the error in points is all the loss that the layers feel.
    network.to_outputs[:, GROWTH + 1 :] = 0
    batch = Lessons(*(part[:20] for part in lessons(network, games)))
    slopes, error = gradient(network, batch)
    for weights, slope in zip(network[:-1], slopes, strict=False):
        at = np.unravel_index(np.abs(slope).argmax(), slope.shape)
        weights[at] += 1e-6
        assert (gradient(network, batch)[1] - error) / 2e-6 == pytest.approx(slope[at], rel=0.01)
        weights[at] -= 1e-6


def test_an_interrupted_run_ends_with_the_same_weights(tmp_path, monkeypatch):
    def quick_games(weights, seats, seeds):
        return play_games(None, seats, seeds)

    monkeypatch.setattr("training.__main__.play_games", quick_games)
    monkeypatch.setattr("training.__main__._TABLES", {2: 1})
    ends = []
    with ThreadPoolExecutor(1) as pool:
        for name in ("whole", "interrupted"):
            run = Run(tmp_path / name, seed=1, games=4)
            for _ in range(3):
                run.generation(pool)
                if name == "interrupted":
                    run = Run(run.folder, seed=1, games=4)
            ends.append(load_weights((run.folder / "weights.npz").read_bytes()))
    assert run.done == 3
    assert all(map(np.array_equal, *ends))
