"""A table that many share, and whose listeners hear only of what is on disk."""

import logging
from collections.abc import Callable
from pathlib import Path

from rftg_tui.saves.format import encode
from rftg_tui.storage import write_atomically
from rftg_tui.table import Table

_log = logging.getLogger(__name__)


def tell(listeners: list[Callable[[], None]]) -> None:
    """Call each listener. One that fails must not keep the news from the others."""
    for listener in list(listeners):
        try:
            if listener in listeners:
                listener()
        except Exception:
            _log.exception("a listener failed")


class StoredTable(Table):
    """At home a game goes on when it cannot be saved. Here such a move is taken back."""

    def __init__(self, game: Table, path: Path) -> None:
        super().__init__(game.record, game.seats, game.seed, game.options)
        self.path = path
        self.unwritable = False
        self.retired = False
        """Its file may now belong to another copy of the game, or have been removed."""
        self._on_disk = list(self.record.entries)

    def write(self) -> None:
        write_atomically(self.path, encode(self))
        self._on_disk = list(self.record.entries)

    def changed(self) -> None:
        if self.retired:
            return
        if self.record.entries != self._on_disk:
            try:
                self.write()
                self.unwritable = False
            except OSError as error:
                _log.error("cannot write %s: %s", self.path, error.strerror)
                self.unwritable = True
                self._restore()
        self.version += 1
        tell(self.listeners)

    def _restore(self) -> None:
        pairs = zip(self.record.entries, self._on_disk, strict=False)
        shared = sum(entry is stored for entry, stored in pairs)
        self.record.rewind(shared)
        for entry in self._on_disk[shared:]:
            self.record.play(entry.move)
        self._on_disk = list(self.record.entries)
