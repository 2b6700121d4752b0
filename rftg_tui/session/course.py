"""One lesson being taken."""

from collections.abc import Sequence

import msgspec

from rftg_core.moves import Move
from rftg_core.notation import parse_move
from rftg_core.position import Position
from rftg_core.record import Record
from rftg_tui.game.live import LiveTable
from rftg_tui.game.table import Options, Table
from rftg_tui.session.sitting import Sitting
from rftg_tui.tutorial.lessons import RIVAL, Lesson, LessonStep


def _start(lesson: Lesson, names: list[str]) -> Position | list[str]:
    if lesson.learner is None:
        return names
    sides = lesson.learner, RIVAL | (lesson.rival or {})
    players = [{**zones, "name": name} for zones, name in zip(sides, names, strict=True)]
    return msgspec.convert({"players": players}, Position)


class Course:
    """The learner has seat 0. Chance and the rival follow the lesson's script."""

    def __init__(self, lesson: Lesson, names: list[str]) -> None:
        self.lesson = lesson
        record = Record(_start(lesson, names))
        self._table = Table(record, ("human", "human"), None, Options(dice="manual"))
        self.sitting = Sitting(LiveTable(self._table), [0], hints=False)
        self.index = -1
        self.solution: list[Move] = []
        """The moves that the step still wants."""
        self.next_step()

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.index]

    def passes(self, moves: list[Move]) -> bool:
        """Whether the moves solve the step, or begin to."""
        begun = moves == self.solution[: len(moves)]
        return begun or bool(self.step.accepts and self.step.accepts(moves))

    def played(self, moves: Sequence[Move]) -> None:
        del self.solution[: len(moves)]
        self._table.seal()

    def next_step(self) -> bool:
        """Go on, and say whether there was a step to go on to."""
        if self.index + 1 == len(self.lesson.steps):
            return False
        self.index += 1
        self.solution = [parse_move(text, 0) for text in self.step.solution]
        self._table.seal()
        self._table.play(*map(parse_move, self.step.script))
        return True
