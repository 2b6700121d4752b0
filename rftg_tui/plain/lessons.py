"""The tutorial in line mode: the same lessons, with each answer's default set to the right one."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from rftg_core.moves import Move
from rftg_tui.plain import readout
from rftg_tui.plain.console import Console
from rftg_tui.plain.dialog import StartOver
from rftg_tui.plain.game import Left, LineGame, Moved
from rftg_tui.session.course import Course
from rftg_tui.session.question import Question
from rftg_tui.settings.preferences import Settings
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.moves import describe_move
from rftg_tui.text.names import listed
from rftg_tui.tutorial.lessons import RULES_LESSONS
from rftg_tui.tutorial.progress import first_unfinished, mark_finished
from rftg_tui.tutorial.strategy import LESSONS


class _Jump(Exception):
    def __init__(self, number: int) -> None:
        self.number = number


class _LineLesson(LineGame):
    def __init__(self, number: int, names: list[str], console: Console) -> None:
        self.number = number
        self.course = Course(LESSONS[number], names)
        commands = dict.fromkeys(console.t("tutorial.plain.command").split(), self._jump)
        about = console.t("tutorial.plain.command_help")
        super().__init__(self.course.sitting, console, commands=commands, commands_help=about)

    async def _jump(self, rest: str) -> None:
        named = rest.strip() in map(str, range(1, len(LESSONS) + 1))
        raise _Jump(int(rest) - 1 if named else self.number + 1)

    async def suggestion(self, question: Question) -> tuple[Move, str]:
        return self.course.solution[0], self.t("tutorial.plain.solution")

    async def submit(self, moves: Sequence[Move]) -> None:
        if not self.course.step.solution:
            self.console.say(self.t("tutorial.plain.nothing_asked"))
        elif self.course.passes(list(moves)):
            await super().submit(moves)
            self.course.played(moves)
        else:
            wanted = listed(self.t, (describe_move(self.t, move) for move in self.course.solution))
            self.console.say(self.t("tutorial.plain.wrong", move=wanted), self._words())

    def _words(self) -> str:
        name = f"{self.course.lesson.name}.{self.course.step.name}"
        own = f"tutorial.{name}_plain"
        return self.t(own if self.t.has(own) else f"tutorial.{name}")

    async def take(self) -> None:
        t = self.t
        course = self.course
        title = t(f"tutorial.{course.lesson.name}.title")
        self.console.say(
            "", f"{t('tutorial.lesson', n=self.number + 1, all=len(LESSONS))}: {title}"
        )
        self.console.say(*readout.empire(t, self.view, self.view.me))
        while True:
            self.tell_news()
            self.console.say("", self._words())
            if not course.step.solution:
                with suppress(StartOver, Moved):
                    await self.pause(t("tutorial.plain.go_on"))
            while course.solution:
                await self.step()
            if not course.next_step():
                return


async def take_lessons(
    names: list[str], console: Console, settings: Settings, store: Callable[[], None]
) -> bool:
    """Whether the learner has just finished the rules. `store` keeps changed `settings`."""
    console.say(console.t("tutorial.intro"), console.t("tutorial.plain.intro"))
    number = first_unfinished(settings) % len(LESSONS)
    if number:
        console.say(console.t("tutorial.plain.resumed", n=number + 1))
    while number < len(LESSONS):
        taken = number
        try:
            await _LineLesson(number, names, console).take()
        except _Jump as jump:
            number = jump.number
        except Left:
            return False
        else:
            mark_finished(settings, LESSONS[number])
            number += 1
            try:
                store()
            except Problem as problem:
                console.say(problem.describe(console.t))
        if number == taken + 1 == len(RULES_LESSONS):
            console.say("", console.t("tutorial.done"), console.t("tutorial.plain.first_game"), "")
            return True
    console.say("", console.t("tutorial.strategy_done"))
    return False
