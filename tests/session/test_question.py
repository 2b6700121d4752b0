import pytest

from rftg_core import play
from rftg_core.record import Record
from rftg_tui.game.defaults import default_move
from rftg_tui.game.table import Table
from rftg_tui.session.question import question_for


@pytest.mark.parametrize("seed", "123")
def test_a_batch_answers_its_whole_phase_and_pays_what_it_says(seed):
    table, seen = Table(Record(["a", "b"]), ["human", "easy"], seed), set()
    table.run_bots()
    while not table.over:
        view = table.view(0)
        for batch in question_for(view).batches:
            state = table.state.copy()
            for move in batch.moves:
                play(state, move)
            assert state.players[0].task != view.me.task or view.me.powers.rearrange
            if state.step == view.step:
                after = state.players[0]
                assert (after.credits - view.me.credits, after.vp - view.me.vp) == batch.gain[:2]
            seen.add(batch.kind)
        table.play(default_move(view))
        table.run_bots()
    assert seen
