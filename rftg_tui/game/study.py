"""Where one person's reviews are worked out and kept, and their puzzles. It touches no file."""

import asyncio
from collections.abc import Callable, Iterable, MutableMapping, Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import suppress
from itertools import islice
from typing import Final, NamedTuple, TypeAlias, TypeVar

from rftg_core import coach
from rftg_core.coach.account import Finding
from rftg_core.coach.findings import Grade
from rftg_core.coach.review import Review, review_of
from rftg_core.coach.steps import past_rounds, review_steps
from rftg_core.moves import Move
from rftg_core.record import Record
from rftg_core.view import view_for
from rftg_tui.game.collection import PuzzleCollection
from rftg_tui.game.puzzles import Puzzle, PuzzleBook, mistakes
from rftg_tui.game.stored_review import decode_review, encode_review, moment_key
from rftg_tui.game.table import Table
from rftg_tui.text.catalogue import Problem

Progress: TypeAlias = Callable[[Review, float], None]
"""Is given the review so far, and the share of the work that is done."""

_Result = TypeVar("_Result")
_LONGEST_GAME: Final = 10_000
"""Moves. Real games have under a thousand."""


class Study:
    def __init__(
        self,
        executor: Executor | None = None,
        reviews: MutableMapping[str, bytes] | None = None,
        puzzles: MutableMapping[str, bytes] | None = None,
        own_games: Callable[[], Iterable[tuple[Table, int]]] = tuple,
    ) -> None:
        """`own_games` gives the person's latest finished games, the newest first, with the seat."""
        self._executor = executor
        self._reviews = {} if reviews is None else reviews
        self._own_games = own_games
        puzzles = {} if puzzles is None else puzzles
        self.book = PuzzleBook(puzzles)
        self.collection = PuzzleCollection(puzzles)

    async def _think(self, work: Callable[..., _Result], *arguments: object) -> _Result:
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._executor, work, *arguments)
        except BrokenExecutor:
            raise Problem("review.failed") from None

    def kept_review(self, table: Table, seat: int) -> Review | None:
        record = table.record
        return decode_review(self._reviews.get(moment_key(record, len(record), seat), b""))

    async def review(self, table: Table, seat: int, progress: Progress | None = None) -> Review:
        """One small step at a time, so that other work can come between. It can be cancelled."""
        record = table.record
        if len(record) > _LONGEST_GAME:
            raise Problem("review.too_long")
        if kept := self.kept_review(table, seat):
            return kept
        steps = review_steps(record, seat)
        findings: list[Finding] = []
        for step in steps:
            findings.append(await self._think(step))
            if progress:
                progress(review_of(seat, findings), len(findings) / len(steps))
        review = review_of(seat, findings)
        with suppress(OSError):
            self._reviews[moment_key(record, len(record), seat)] = encode_review(review)
        return review

    def collect(self, table: Table, review: Review) -> list[Puzzle]:
        """Put the person's own mistakes in a game into the book."""
        return self.book.add(table.record, mistakes(table, review))

    async def due_puzzles(self, progress: Progress | None = None) -> list[Puzzle]:
        """When none are due, the person's latest game is searched for more."""
        if not self.book.due():
            for table, seat in islice(self._own_games(), 1):
                self.collect(table, await self.review(table, seat, progress))
        return self.book.due()

    async def grade(self, record: Record, moves: Sequence[Move]) -> Grade:
        view = view_for(record.state, moves[0].seat)
        return await self._think(coach.grade, view, moves, past_rounds(record))


class PuzzleSet(NamedTuple):
    """Some puzzles of a study's book, to be practiced."""

    study: Study
    puzzles: list[Puzzle]
