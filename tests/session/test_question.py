import pytest

from rftg_core import play
from rftg_core.forecast import gain
from rftg_core.record import Record
from rftg_tui.game.defaults import default_move
from rftg_tui.game.table import Table
from rftg_tui.session.question import question_for
from rftg_tui.text.catalogue import words
from rftg_tui.ui.prompts.asking import prompt_for
from rftg_tui.web.pages.choices import groups_of
from tests.plain.driving import against_bot, played
from tests.plain.test_outlook import GOODS


@pytest.mark.parametrize("seed", "123")
def test_a_batch_answers_its_whole_phase_and_pays_what_it_says(seed):
    table, seen = Table(Record(["a", "b"]), ["human", "easy"], seed), set()
    table.run_bots()
    while not table.over:
        view = table.view(0)
        for batch in question_for(view).batches:
            state = table.state.copy()
            for move in batch:
                play(state, move)
            assert state.players[0].task != view.me.task or view.me.powers.rearrange
            if state.step == view.step:
                after = state.players[0]
                paid = (after.credits - view.me.credits, after.vp - view.me.vp)
                assert paid == gain(view, view.me, batch)[:2]
            seen.add(type(batch[0]))
        table.play(default_move(view))
        table.run_bots()
    assert seen


@pytest.mark.parametrize(
    ("phase", "labels"),
    [
        ("ship", ["Trade all: +$1 ($7 lost over the cap)", "Consume all: +4 VP"]),
        ("explore", ["All stock: +$1 ($3 lost over the cap)"]),
    ],
)
async def test_every_front_end_tells_what_a_batch_loses_to_the_cap(phase, labels):
    moves = [f"1: assign {phase}, {phase} white white", "table: extra ship"]
    table = against_bot(f"white:{phase} white:{phase}", *moves, credits=9, **GOODS)
    table.run_bots()
    en = words("en")
    view = table.view(0)
    question = question_for(view)
    in_the_app = [option.label for option in prompt_for(en, view, question).options()]
    on_the_page = [choice.label for choice in groups_of(en, view, question)[0].choices]
    in_lines = await played(table, [])
    assert on_the_page == labels
    assert all(label in in_the_app and label in in_lines for label in labels)
