"""What the lessons' words claim is true of their tables."""

from rftg_tui.session.course import Course
from rftg_tui.tutorial.strategy import LESSONS
from tests.session.sittings import table_of


def state_at(lesson_name, step_name):
    lesson = next(lesson for lesson in LESSONS if lesson.name == lesson_name)
    course = Course(lesson, ["Vega", "Rigel"])
    while course.step.name != step_name:
        table_of(course).play(*course.solution)
        assert course.next_step()
    return table_of(course).state


def test_the_good_stays_on_its_world():
    assert state_at("produce", "made").players[0].goods == (("mining-world", "brown"),)


def test_the_first_lesson_opens_on_rolled_dice_and_not_on_odds():
    assert state_at("assign", "goal").players[0].task == "assign"


def test_the_spare_die_is_explained_before_it_is_rolled():
    state = state_at("assign", "spare")
    assert (state.step, state.active) == ("extra", ("settle", "produce"))


def test_the_cheap_sides_start():
    learner = state_at("start", "started").players[0]
    assert (learner.developments, learner.worlds) == (("public-works",), ("gem-world",))


def test_the_last_round_is_won():
    assert state_at("end", "score").winners == (0,)


def test_the_rival_does_what_its_row_foretold():
    learner, rival = state_at("build", "built").players
    assert "public-works" in rival.influence and "export-duties" in learner.influence
    assert len(learner.settlers) == 2
