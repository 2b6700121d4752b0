"""The open view of a game, for a replay and a review. It is given only to those who may see all."""

from collections.abc import Sequence

from msgspec import Struct

from rftg_core.coach.findings import Decision
from rftg_core.coach.review import Review
from rftg_core.events import Event
from rftg_core.moves import Move
from rftg_core.view import WATCHER, is_secret
from rftg_tui.game.chronicle import Chronicle
from rftg_tui.game.puzzles import mistakes
from rftg_tui.game.study import Progress, PuzzleSet, Study
from rftg_tui.game.table import Table
from rftg_tui.game.timeline import Timeline
from rftg_tui.session.log import log_lines
from rftg_tui.session.table_view import TableView, standings_of, table_view
from rftg_tui.text.catalogue import Message, Problem, Translator
from rftg_tui.text.events import Line
from rftg_tui.text.moves import DiceText


class LastMove(Struct, frozen=True):
    seat: int
    kind: str
    move: Move | None
    """None if it is a secret from the viewer."""
    departures: list[Event]
    """Any resignations that followed it."""


class Replay:
    """A `viewer` is a seat, `WATCHER` or `REFEREE`, and a moment is a number of `moves` played."""

    def __init__(self, table: Table, study: Study) -> None:
        self.standings = standings_of(table)
        self.people = table.people
        self._study = study
        self._table = table
        self._chronicle = Chronicle(table.record)

    @property
    def price_of_secrets(self) -> Message | None:
        """What must be agreed to with `unseal` before more is seen than `people[0]` knew."""
        return None

    def unseal(self) -> Message | None:
        return None

    def _allowed(self, viewer: int) -> int:
        is_secret_view = viewer != WATCHER and viewer not in self.people
        return self.people[0] if is_secret_view and self.price_of_secrets else viewer

    def timeline(self) -> Timeline:
        return Timeline(self._table.record)

    def look(self, viewer: int, moves: int) -> TableView:
        return table_view(self._table, self._chronicle, self._allowed(viewer), moves)

    def last_move(self, viewer: int, moves: int) -> LastMove | None:
        if not moves:
            return None
        record = self._table.record
        move = record.entries[moves - 1].move
        known = None if is_secret(move, self._allowed(viewer)) else move
        return LastMove(move.seat, type(move).__name__.lower(), known, record.events_after(moves))

    def log(
        self, t: Translator, viewer: int, moves: int, dice: DiceText | None = None
    ) -> list[Line]:
        return log_lines(t, self._table, self._allowed(viewer), range(moves), dice)

    async def review(self, seat: int, progress: Progress | None = None) -> Review:
        if self.price_of_secrets:
            raise Problem("plain.no_hints")
        return await self._study.review(self._table, seat, progress)

    def mistakes(self, review: Review) -> list[Decision]:
        return mistakes(self._table, review)

    def keep_puzzles(self, decisions: Sequence[Decision]) -> PuzzleSet:
        """Put these decisions into the visitor's book of puzzles."""
        return PuzzleSet(self._study, self._study.book.add(self._table.record, decisions))
