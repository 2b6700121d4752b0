"""The save of a game at this machine's own table, which enters the record when it ends."""

from contextlib import suppress
from pathlib import Path

from rftg_tui.game.table import Table
from rftg_tui.record.results import enter_result
from rftg_tui.saves.autosave import SaveFile
from rftg_tui.saves.opening import Opened


class RecordedSave(SaveFile):
    def __init__(self, table: Table, path: Path, opened: Opened | None) -> None:
        super().__init__(table, path, opened)
        self._counted = table.over

    def write(self) -> None:
        super().write()
        table = self.table
        if table.over and not self._counted and table.people and table.options.dice == "auto":
            with suppress(OSError):
                enter_result(table)
                self._counted = True
