import pytest

from tests.tui.hammer import STARTS, hammer


@pytest.mark.parametrize("start", STARTS)
async def test_random_input_breaks_nothing_and_loses_no_move(start):
    assert await hammer(start, seed=1, pokes=80) > 5
