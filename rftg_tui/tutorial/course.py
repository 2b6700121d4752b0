"""One lesson being taken."""

import msgspec

from rftg_core.moves import Move
from rftg_core.notation import parse_move
from rftg_core.position import Position
from rftg_core.record import Record
from rftg_tui.table import Options, Table
from rftg_tui.tutorial.lessons import RIVAL, Lesson, Step


class Course:
    """The learner has seat 0. Chance and the rival follow the lesson's script."""

    def __init__(self, lesson: Lesson, names: list[str]) -> None:
        self.lesson = lesson
        players = [
            {**zones, "name": name}
            for zones, name in zip((lesson.learner, RIVAL), names, strict=True)
        ]
        record = Record(msgspec.convert({"players": players}, Position))
        self.table = Table(record, ("human", "human"), None, Options(dice="manual"))
        self.index = -1
        self.next_step()

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.index]

    @property
    def solution(self) -> list[Move]:
        return [parse_move(text, 0) for text in self.step.solution]

    def passes(self, moves: list[Move]) -> bool:
        return moves == self.solution or bool(self.step.accepts and self.step.accepts(moves))

    def next_step(self) -> bool:
        """Go on, and say whether there was a step to go on to."""
        if self.index + 1 == len(self.lesson.steps):
            return False
        self.index += 1
        self.table.seal()
        self.table.play(*map(parse_move, self.step.script))
        return True
