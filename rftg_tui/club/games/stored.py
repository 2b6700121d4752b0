"""A table that many share, and whose listeners hear only of what is on disk."""

import asyncio
import hashlib
import logging
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from rftg_core.errors import IllegalMove
from rftg_core.moves import Move
from rftg_core.resigning import Resignation
from rftg_tui.club.listeners import call_each
from rftg_tui.club.storage.folder import DataFolder
from rftg_tui.club.workers import Workers
from rftg_tui.game.daily import day_of
from rftg_tui.game.live import LiveTable
from rftg_tui.game.table import BotTurn, Table
from rftg_tui.saves.format import encode
from rftg_tui.system.reading import read_file
from rftg_tui.system.storage import write_atomically

_WRITERS = ThreadPoolExecutor(8, "saving")
_log = logging.getLogger(__name__)


def game_id(table: Table) -> str:
    """Tells one game from another, and gives nothing of its seed away."""
    # Everyone's attempt at a deal of the day has the same seed.
    player = f" {table.record.names[0]}" if day_of(table) else ""
    return hashlib.sha256(f"game {table.seed}{player}".encode(errors="replace")).hexdigest()[:32]


class _History(NamedTuple):
    moves: list[Move]
    resignations: tuple[Resignation, ...]


def _history(table: Table) -> _History:
    return _History(table.record.moves, table.record.resignations)


class StoredTable(Table):
    """At home a game goes on when it cannot be saved. Here such a move is taken back."""

    def __init__(self, game: Table, folder: DataFolder, number: int) -> None:
        super().__init__(game.record, game.seats, game.seed, game.options)
        self.take_notes_from(game)
        self.path = folder.save(number)
        self._folder = folder
        self.unwritable = False
        self.retired = False
        self._shown = _history(self)
        self._on_disk: _History | None = self._shown
        self._writing: Future[None] | None = None

    def _finish_writing(self) -> None:
        if self._writing:
            wait([self._writing])

    def retire(self) -> None:
        """From now on the file may belong to another copy of the game, or be removed."""
        self.retired = True
        self._finish_writing()

    def _write(self, data: bytes) -> None:
        """Whatever else has been put in this game's place is kept."""
        with suppress(FileNotFoundError):
            if f'"{self.seed}"'.encode() not in read_file(self.path):
                self._folder.set_aside(self.path, "it is not the game at this table")
        write_atomically(self.path, data)

    def write(self) -> None:
        self._finish_writing()
        self._on_disk = None
        self._write(encode(self))
        self._on_disk = _history(self)

    async def write_ahead(self, moves: Sequence[Move]) -> None:
        """Store the game as it will be after these moves, without holding up the server.

        This only saves time: whatever is not on disk when it is played, `changed` writes there.
        """
        if self.retired or (self._writing and not self._writing.done()):
            return
        rehearsal = Table(self.record.copy(), self.seats, self.seed, self.options)
        rehearsal.take_notes_from(self)
        rehearsal.stand_ins = self.stand_ins
        rehearsal.confirming = self.confirming
        rehearsal.plans = self.plans
        rehearsal.skipping_recalls = self.skipping_recalls
        rehearsal.skipping_idle_manage = self.skipping_idle_manage
        rehearsal.play(*moves)
        data = encode(rehearsal)
        outcome = _history(rehearsal)
        version = self.version
        self._on_disk = None
        self._writing = _WRITERS.submit(self._write, data)
        with suppress(OSError):
            await asyncio.wrap_future(self._writing)
            if version == self.version:
                self._on_disk = outcome

    def changed(self) -> None:
        if self.retired:
            return
        try:
            if _history(self) != self._on_disk:
                self.write()
            self._shown = _history(self)
            self.unwritable = False
        except OSError as error:
            if not self.unwritable:
                _log.error("cannot write %s: %s", self.path, error.strerror)
            self.unwritable = True
            self._take_back()
        self.version += 1
        call_each(self.listeners)

    def _take_back(self) -> None:
        pairs = zip(self.record.moves, self._shown.moves, strict=False)
        shared = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        self.record.resignations = self._shown.resignations
        self.record.rewind(shared)
        self.stood_in = {index for index in self.stood_in if index < shared}
        for move in self._shown.moves[shared:]:
            self.record.play(move)
        self._end_if_decided()


class StoredLiveTable(LiveTable):
    table: StoredTable

    def __init__(self, table: StoredTable, workers: Workers) -> None:
        super().__init__(table, workers.moves)
        self._one_at_a_time = asyncio.Lock()

    async def _think(self, turn: BotTurn) -> Move:
        version = self.table.version
        move = await super()._think(turn)
        if version == self.table.version:
            await self.table.write_ahead([move])
        return move

    async def submit(self, seat: int, turn: object, moves: Sequence[Move]) -> None:
        async with self._one_at_a_time:
            await self.settled()
            if self.table.retired:
                raise IllegalMove("too_late")
            if turn == self.table.turn(seat) and all(move.seat == seat for move in moves):
                await self.table.write_ahead(moves)
            await super().submit(seat, turn, moves)
