"""The tutorial's lessons, at the same table."""

from aiohttp import web

from rftg_core.errors import IllegalMove
from rftg_tui.game.seats import seat_names
from rftg_tui.session.course import Course
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.coaching import answer_words
from rftg_tui.text.refusals import explain
from rftg_tui.tutorial.progress import mark_finished
from rftg_tui.tutorial.strategy import LESSONS
from rftg_tui.web.browsers import Coaching, Flash, Stay
from rftg_tui.web.pages.call import Call, Route, see
from rftg_tui.web.pages.choices import answer_in, token_of
from rftg_tui.web.pages.game import check_is_current, game_values


def _course(call: Call, stay: Stay) -> tuple[int, Course]:
    number = call.number("lesson") or 0
    if not 1 <= number <= len(LESSONS):
        raise web.HTTPNotFound
    if number not in stay.lessons:
        names = seat_names(stay.visit.settings.t, [stay.visit.view.me().name, ""])
        stay.lessons = {number: Course(LESSONS[number - 1], names)}
    return number, stay.lessons[number]


def _words(t: Translator, course: Course) -> str:
    """The app's words name its keys, and line mode's may name its commands."""
    key = f"tutorial.{course.lesson.name}.{course.step.name}"
    return t(next(filter(t.has, (f"{key}_web", f"{key}_plain", key))))


async def _lessons(call: Call) -> web.Response:
    stay = call.stay()
    done = stay.visit.settings.current.lessons_done
    return call.show(stay, "lessons.html", lessons=LESSONS, done=done)


async def _lesson(call: Call) -> web.Response:
    stay = call.stay()
    t = stay.visit.settings.t
    number, course = _course(call, stay)
    sitting = course.sitting
    question = sitting.question() if course.solution else None
    return call.show(
        stay,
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
    try:
        sitting.check(answer)
    except IllegalMove as refusal:
        raise Problem("web.refused.move", why=explain(t, refusal)) from None
    if not course.passes(answer):
        raise Problem("tutorial.plain.wrong", move=answer_words(t, course.solution))
    await sitting.answer(sitting.turn, answer)
    course.played(answer)


async def _act(call: Call) -> web.Response:
    stay = call.stay()
    settings = stay.visit.settings
    number, course = _course(call, stay)
    try:
        if course.solution:
            await _answer(call, settings.t, course)
        elif call.number("step") != course.index:
            return see(call.request.path)
        if course.solution or course.next_step():
            return see(call.request.path)
        mark_finished(settings.current, course.lesson)
        settings.store()
    except Problem as problem:
        call.browser.flash = Flash(problem)
        return see(call.request.path + call.draft_query())
    del stay.lessons[number]
    return see(f"/lesson/{number + 1}" if number < len(LESSONS) else "/lessons")


PAGES: tuple[Route, ...] = (
    ("GET", "/lessons", _lessons),
    ("GET", "/lesson/{lesson}", _lesson),
    ("POST", "/lesson/{lesson}", _act),
)
