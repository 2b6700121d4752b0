"""Some puzzles in turn. One that is missed goes to the back, until it is solved."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from rftg_core.coach.findings import Grade
from rftg_core.moves import Move
from rftg_tui.game.live import LiveTable
from rftg_tui.game.puzzles import Puzzle
from rftg_tui.game.study import Progress, Study
from rftg_tui.session.sitting import Sitting
from rftg_tui.text.catalogue import Translator

Result: TypeAlias = Literal["solved", "learned", "missed", "open"]


class PuzzleView(Struct, frozen=True):
    number: int
    total: int
    round: int
    step: str
    played: Move
    """The mistake that it comes from."""
    again: bool
    result: Result

    def heading(self, t: Translator) -> str:
        key = "practice.puzzle_again" if self.again else "practice.puzzle"
        return t(key, n=self.number, all=self.total)


class Practice:
    """Sets `puzzles`, or else those that are due."""

    def __init__(self, study: Study, puzzles: Sequence[Puzzle] = ()) -> None:
        self._study = study
        self._puzzles = list(puzzles)
        self._queue: list[Puzzle] = []
        self._solved: set[str] = set()
        self._missed: set[str] = set()

    async def begin(self, progress: Progress | None = None) -> None:
        """It may have to review the latest games first."""
        self._puzzles = self._puzzles or await self._study.due_puzzles(progress)
        self._queue = list(self._puzzles)

    @property
    def total(self) -> int:
        return len(self._puzzles)

    @property
    def solved(self) -> int:
        return len(self._solved)

    @property
    def finished(self) -> bool:
        return not self._queue

    @property
    def current(self) -> PuzzleView:
        return self._view_of(self._queue[0])

    def sitting(self) -> Sitting:
        """The current puzzle's table. The answer is given to `answer`, and is not played."""
        puzzle = self._queue[0]
        return Sitting(LiveTable(puzzle.table()), [puzzle.played.seat], hints=False)

    async def answer(self, moves: Sequence[Move]) -> Grade:
        puzzle = self._queue[0]
        grade = await self._study.grade(puzzle.record, moves)
        self._queue.pop(0)
        self._study.book.answer(puzzle, grade.sound)
        if grade.sound:
            self._solved.add(puzzle.key)
        else:
            self._missed.add(puzzle.key)
            self._queue.append(puzzle)
        return grade

    def skip(self) -> None:
        """It stays due, for another time."""
        self._queue.pop(0)

    def results(self) -> list[PuzzleView]:
        return [self._view_of(puzzle) for puzzle in self._puzzles]

    def _view_of(self, puzzle: Puzzle) -> PuzzleView:
        missed = puzzle.key in self._missed
        result: Result = "missed" if missed else "open"
        if puzzle.key in self._solved:
            result = "learned" if missed else "solved"
        return PuzzleView(
            number=self._puzzles.index(puzzle) + 1,
            total=self.total,
            round=puzzle.record.state.round,
            step=puzzle.record.state.step,
            played=puzzle.played,
            again=missed or puzzle.missed,
            result=result,
        )

    def outcome_lines(self, t: Translator) -> list[str]:
        """How it has gone, and what is still to come."""
        if self.total:
            key = "practice.score" if self.solved else "practice.no_score"
            at_first_try = len(self._solved - self._missed)
            lines = [t(key, n=self.solved, all=self.total, first=at_first_try)]
        else:
            lines = [t("practice.none_due"), t("practice.about")]
        if left := self.total - self.solved:
            lines.append(t("practice.left", n=left))
        if waiting := self._study.book.waiting():
            lines.append(t("practice.later", n=waiting))
        return lines
