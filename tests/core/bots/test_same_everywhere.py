"""A seed gives the same game whatever the processor, the BLAS kernel or the version of Python."""

import builtins
import os
import subprocess
import sys
from itertools import islice
from pathlib import Path

import numpy as np

from rftg_core.bots import decide
from rftg_core.bots.search.network import Network, as_rows, shipped_network
from tests.core.bots.tables import decisions, new_record, played

GAME = """
from tests.core.bots.tables import played
print([entry.move for entry in played(("hard", "level5", "hard"), 1).entries])
"""


def test_another_blas_kernel_plays_the_same_game():
    env = {**os.environ, "OPENBLAS_CORETYPE": "Nehalem"}
    root = Path(__file__).parents[3]
    other = subprocess.check_output([sys.executable, "-c", GAME], env=env, cwd=root, text=True)
    here = played(("hard", "level5", "hard"), 1)
    assert other.strip() == str([entry.move for entry in here.entries])


def test_the_order_of_the_networks_sums_changes_no_bit():
    network = shipped_network()
    weights, rng = network.weights, np.random.default_rng(1)
    first, second = (rng.permutation(size) for size in weights.from_own.shape)
    shuffled = weights._replace(
        from_row=weights.from_row[:, first],
        from_clock=weights.from_clock[:, first],
        from_own=weights.from_own[first][:, second],
        from_all=weights.from_all[first][:, second],
        bias=weights.bias[second],
        to_outputs=weights.to_outputs[second],
    )
    views = [view for view, _ in decisions(new_record(3), ["normal"] * 3, 1)]
    rows = [network.encode(view, player) for view in views for player in view.players]
    positions = np.arange(len(rows)).reshape(-1, 3)
    one, other = network.judge(rows, positions), Network(shuffled).judge(rows, positions)
    assert all(map(np.array_equal, one, other))


def test_no_input_can_make_the_first_layer_round_in_single_precision():
    network = shipped_network()
    state = played(("normal", "normal"), 1).state
    seen = as_rows([network.encode(state, player) for player in state.players]).max(0)
    generous = np.minimum(10.0 * seen + 10, 255)
    assert (generous @ abs(network.weights.from_row)).max() * 4096 < 2**24


def test_no_bot_adds_floats_with_the_sum_that_python_3_12_changed(monkeypatch):
    plain_sum = sum

    def whole_sum(items, start=0):
        items = list(items)
        assert not any(isinstance(item, float) for item in items)
        return plain_sum(items, start)

    views = [view for view, _ in islice(decisions(new_record(2), ["normal"] * 2, 4), 0, None, 3)]
    shipped_network()
    monkeypatch.setattr(builtins, "sum", whole_sum)
    for level in ("easy", "normal", "level3"):
        for view in views:
            decide(level, view, 1)
    for view in views[:6]:
        decide("expert", view, 1)
