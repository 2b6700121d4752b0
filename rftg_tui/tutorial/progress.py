"""Which lessons a person has finished."""

from rftg_tui.settings.preferences import Settings
from rftg_tui.tutorial.lessons import Lesson
from rftg_tui.tutorial.strategy import LESSONS


def first_unfinished(settings: Settings) -> int:
    """The number of the lesson to take next; past the last if all are finished."""
    waiting = (n for n, lesson in enumerate(LESSONS) if lesson.name not in settings.lessons_done)
    return next(waiting, len(LESSONS))


def mark_finished(settings: Settings, lesson: Lesson) -> None:
    if lesson.name not in settings.lessons_done:
        settings.lessons_done = [*settings.lessons_done, lesson.name]
