"""A table in an event loop: bots think elsewhere, and people's moves wait their turn."""

import asyncio
import logging
from collections.abc import Sequence
from concurrent.futures import Executor

from rftg_core import bots
from rftg_core.errors import IllegalMove
from rftg_core.moves import Move
from rftg_tui.game.defaults import default_move
from rftg_tui.game.table import BotTurn, Table

_log = logging.getLogger(__name__)


class LiveTable:
    """Screens follow `table.listeners` and answer through `submit`."""

    def __init__(self, table: Table, executor: Executor | None = None) -> None:
        self.table = table
        self.executor = executor
        """Where bots think; by default, in the loop's threads."""
        self._bots: asyncio.Task[None] | None = None

    def start(self) -> None:
        if self._wake not in self.table.listeners:
            self.table.listeners.append(self._wake)
        self.table.advance()

    def stop(self) -> None:
        if self._wake in self.table.listeners:
            self.table.listeners.remove(self._wake)
        if self._bots:
            self._bots.cancel()
            self._bots = None

    def _wake(self) -> None:
        if (self._bots is None or self._bots.done()) and self.table.bot_turn():
            self._bots = asyncio.create_task(self._run_bots())

    async def _run_bots(self) -> None:
        while turn := self.table.bot_turn():
            version = self.table.version
            move = await self._think(turn)
            if version == self.table.version:
                self.table.play(move)

    async def _think(self, turn: BotTurn) -> Move:
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self.executor, bots.decide, *turn)
        except Exception:
            # A dead worker process must not leave the people at the table waiting forever.
            _log.exception("a bot failed to decide")
            return default_move(turn.view)

    async def settled(self) -> None:
        """Wait until no bot is to move."""
        while self._bots and not self._bots.done():
            await asyncio.wait([self._bots])

    async def submit(self, seat: int, turn: object, moves: Sequence[Move]) -> None:
        """Play a person's answer to the question `turn`, which `Table.turn` gave."""
        await self.settled()
        if any(move.seat != seat for move in moves):
            raise IllegalMove("not_your_seat")
        if turn != self.table.turn(seat):
            raise IllegalMove("too_late")
        self.table.play(*moves)
