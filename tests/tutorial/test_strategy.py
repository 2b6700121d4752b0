"""What the strategy lessons teach is what the coach finds."""

import pytest

from rftg_core import coach, parse_move
from rftg_tui.session.course import Course
from rftg_tui.tutorial.strategy import STRATEGY_LESSONS

TEMPTING = {
    "riding.ride": "assign settle, develop white white, settle white white white",
    "idle.dictate": "assign explore, explore white, ship white white white",
    "digging.abandon": "stock white",
    "cash.trade": "consume white deserted-alien-outpost white",
    "cash.consume": "trade purple gem-world blue",
    "timing.end": "assign settle, settle white blue, develop white white red brown",
}


@pytest.mark.parametrize("lesson", STRATEGY_LESSONS, ids=lambda lesson: lesson.name)
def test_the_answer_is_sound_and_what_it_warns_of_is_not(lesson):
    course = Course(lesson, ["Vega", "Rigel"])
    asked = set()
    while True:
        if course.solution:
            asked.add(name := f"{lesson.name}.{course.step.name}")
            view, tempting = course.sitting.view, [parse_move(TEMPTING[name], 0)]
            assert coach.grade(view, course.solution).sound, name
            assert not (coach.grade(view, tempting).sound or course.passes(tempting)), name
            course._table.play(*course.solution)
        if not course.next_step():
            break
    assert asked == {name for name in TEMPTING if name.startswith(lesson.name)}
