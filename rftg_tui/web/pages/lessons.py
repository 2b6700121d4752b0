"""The tutorial's lessons, at the same table."""

from aiohttp import web

from rftg_tui.game.seats import seat_names
from rftg_tui.session.course import Course
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.coaching import answer_words
from rftg_tui.tutorial.progress import mark_finished
from rftg_tui.tutorial.strategy import LESSONS
from rftg_tui.web.browsers import Coaching
from rftg_tui.web.pages.call import Call, Route, see
from rftg_tui.web.pages.choices import answer_in, token_of
from rftg_tui.web.pages.game import check_is_current, game_values


def _course(call: Call) -> tuple[int, Course]:
    number = call.number("lesson") or 0
    if not 1 <= number <= len(LESSONS):
        raise web.HTTPNotFound
    if number not in call.stay.lessons:
        names = seat_names(call.visit.settings.t, [call.visit.view.me().name, ""])
        call.stay.lessons = {number: Course(LESSONS[number - 1], names)}
    return number, call.stay.lessons[number]


def _words(t: Translator, course: Course) -> str:
    """The app's words name its keys, and line mode's may name its commands."""
    key = f"tutorial.{course.lesson.name}.{course.step.name}"
    return t(next(filter(t.has, (f"{key}_web", f"{key}_plain", key))))


async def _lessons(call: Call) -> web.Response:
    done = call.visit.settings.current.lessons_done
    return call.show("lessons.html", lessons=LESSONS, done=done)


async def _lesson(call: Call) -> web.Response:
    t = call.visit.settings.t
    number, course = _course(call)
    sitting = course.sitting
    question = sitting.question() if course.solution else None
    return call.show(
        "lesson.html",
        url=f"/lesson/{number}",
        number=number,
        total=len(LESSONS),
        course=course,
        can_undo=False,
        words=_words(t, course),
        **game_values(call, t, sitting, Coaching(token_of(sitting)), question),
    )


async def _answer(call: Call, t: Translator, course: Course) -> None:
    sitting = course.sitting
    check_is_current(call, sitting)
    answer = answer_in(call, sitting.seat)
    sitting.check(answer)
    if not course.passes(answer):
        raise Problem("tutorial.plain.wrong", move=answer_words(t, course.solution))
    await sitting.answer(sitting.turn, answer)
    course.played(answer)


async def _act(call: Call) -> web.Response:
    settings = call.visit.settings
    number, course = _course(call)
    with call.flashing_refusals():
        if course.solution:
            await _answer(call, settings.t, course)
        elif call.number("step") != course.index:
            return see(call.request.path)
        if course.solution or course.next_step():
            return see(call.request.path)
        mark_finished(settings.current, course.lesson)
        settings.store()
        del call.stay.lessons[number]
        return see(f"/lesson/{number + 1}" if number < len(LESSONS) else "/lessons")
    return see(call.request.path + call.draft_query())


PAGES: tuple[Route, ...] = (
    ("GET", "/lessons", _lessons),
    ("GET", "/lesson/{lesson}", _lesson),
    ("POST", "/lesson/{lesson}", _act),
)
