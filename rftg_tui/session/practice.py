"""Some puzzles in turn: a person's own mistakes, and then some from the collection.

A miss gets a nudge and a second try. An own mistake that is missed twice goes to the back.
"""

from collections.abc import Sequence
from typing import Final, Literal, TypeAlias

from msgspec import Struct, structs

from rftg_core.coach.findings import Grade
from rftg_core.coach.themes import Theme, theme_of
from rftg_core.moves import Assign, Move
from rftg_tui.game.live import LiveTable
from rftg_tui.game.puzzles import Puzzle
from rftg_tui.game.study import Progress, Study
from rftg_tui.session.question import Question, question_for
from rftg_tui.session.sitting import Sitting
from rftg_tui.text.catalogue import Translator

Result: TypeAlias = Literal["solved", "learned", "missed", "open"]

_IN_A_SET: Final = 10
_GRADES: Final = ((1250, "easy"), (1550, "medium"))


class PuzzleView(Struct, frozen=True):
    number: int
    total: int
    round: int
    step: str
    played: Move | None
    """The mistake that it comes from, unless it is from the collection."""
    again: bool
    result: Result
    theme: Theme | None
    difficulty: int | None
    nudge: str | None
    """What to think about after a first miss, as a key under `practice.nudge`."""

    def heading(self, t: Translator) -> str:
        key = "practice.puzzle_again" if self.again else "practice.puzzle"
        return t(key, n=self.number, all=self.total)

    def task(self, t: Translator) -> str:
        """An own mistake's is followed by the move."""
        if self.nudge:
            return t("practice.second_try", nudge=t(f"practice.nudge.{self.nudge}"))
        if self.difficulty is None:
            return t("practice.you_played")
        grade = next((name for most, name in _GRADES if self.difficulty < most), "hard")
        return t("practice.find", grade=t(f"practice.grade.{grade}"), n=self.difficulty)


class _PuzzleSitting(Sitting):
    def question(self) -> Question:
        """A table's usual default is a bot's move, which would often give the answer away."""
        question = question_for(self.view, self.turn, as_rolled=True)
        if question.task in ("assign", "manage"):
            return question
        return structs.replace(question, default=question.options[:1])


def _nudge_for(puzzle: Puzzle, grade: Grade) -> str:
    theme = puzzle.theme or theme_of(grade)
    match grade.played.move, grade.best.move:
        case Assign(selected=own), Assign(selected=best) if own == best and theme == "selection":
            return "layout"
    return theme


class Practice:
    """Sets `puzzles`; or else a set on `theme`; or else those that are due, and some more."""

    def __init__(
        self, study: Study, puzzles: Sequence[Puzzle] = (), theme: Theme | None = None
    ) -> None:
        self._study = study
        self._theme = theme
        self._puzzles = list(puzzles)
        self.total = len(puzzles) or _IN_A_SET
        self._queue: list[Puzzle] = []
        self._solved: set[str] = set()
        self._missed: set[str] = set()
        self._nudge: str | None = None
        self._rating_before = study.collection.rating

    async def begin(self, progress: Progress | None = None) -> None:
        """It may have to review the latest game first."""
        if not (self._puzzles or self._theme):
            self._puzzles = await self._study.due_puzzles(progress)
        self._queue = list(self._puzzles)
        self._fill()

    def _fill(self) -> None:
        """One at a time, so that each suits the rating as it then is."""
        if not self._queue and len(self._puzzles) < self.total:
            keys = [puzzle.key for puzzle in self._puzzles]
            if puzzle := self._study.collection.next_puzzle(self._theme, keys):
                self._puzzles.append(puzzle)
                self._queue.append(puzzle)
            else:
                self.total = len(self._puzzles)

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
        return _PuzzleSitting(LiveTable(puzzle.table()), [puzzle.seat], hints=False)

    async def answer(self, moves: Sequence[Move]) -> Grade | None:
        """None after a first miss, when the puzzle stays and has a nudge."""
        puzzle = self._queue[0]
        grade = await self._study.grade(puzzle.record, moves)
        is_second_try = self._nudge is not None
        # Only the first try is rated: of two choices, the second is no feat.
        if puzzle.played is None and not is_second_try:
            self._study.collection.answer(puzzle, grade.sound)
        if not (grade.sound or is_second_try):
            self._nudge = _nudge_for(puzzle, grade)
            self._missed.add(puzzle.key)
            self._study.book.answer(puzzle, solved=False)
            return None
        if grade.sound:
            self._solved.add(puzzle.key)
            self._study.book.answer(puzzle, solved=True)
        elif puzzle.played:
            self._queue.append(puzzle)
        self.skip()
        return grade

    def skip(self) -> None:
        """Go on to the next puzzle. Unless this one was answered, it stays due for another time."""
        self._nudge = None
        self._queue.pop(0)
        self._fill()

    def results(self) -> list[PuzzleView]:
        return [self._view_of(puzzle) for puzzle in self._puzzles]

    def _view_of(self, puzzle: Puzzle) -> PuzzleView:
        missed = puzzle.key in self._missed
        result: Result = "missed" if missed else "open"
        if puzzle.key in self._solved:
            result = "learned" if missed else "solved"
        nudge = self._nudge if self._queue and puzzle is self._queue[0] else None
        return PuzzleView(
            number=self._puzzles.index(puzzle) + 1,
            total=self.total,
            round=puzzle.record.state.round,
            step=puzzle.record.state.step,
            played=puzzle.played,
            again=(missed or puzzle.missed) and not nudge,
            result=result,
            theme=puzzle.theme,
            difficulty=puzzle.difficulty,
            nudge=nudge,
        )

    def outcome_lines(self, t: Translator) -> list[str]:
        """How it has gone, and what is still to come."""
        key = "practice.score" if self.solved else "practice.no_score"
        lines = [t(key, n=self.solved, all=self.total, first=len(self._solved - self._missed))]
        if (rating := self._study.collection.rating) is not None:
            lines.append(t("practice.rating", n=rating))
            if self._rating_before not in (None, rating):
                lines[-1] += " " + t("practice.rating_before", n=self._rating_before)
        own = [puzzle for puzzle in self._puzzles if puzzle.played]
        if left := sum(puzzle.key not in self._solved for puzzle in own):
            lines.append(t("practice.left", n=left))
        if waiting := self._study.book.waiting():
            lines.append(t("practice.later", n=waiting))
        return lines if own else [*lines, t("practice.about")]
