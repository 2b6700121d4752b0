"""The save of a game at this machine's own table, which enters the record when it ends."""

import time
from pathlib import Path

from rftg_tui.game.table import Table
from rftg_tui.record.results import ended_at, enter_result, unmark
from rftg_tui.saves.autosave import SaveFile
from rftg_tui.saves.opening import Opened
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.problems import cause_of


class RecordedSave(SaveFile):
    def __init__(self, table: Table, path: Path, opened: Opened | None) -> None:
        super().__init__(table, path, opened)
        self._was_over = table.over
        self._not_entered: Problem | None = None

    def write(self) -> None:
        table = self.table
        if table.over and not self._was_over and table.people and table.options.dice == "auto":
            self._was_over = True
            self.kept.update(ended=time.time(), unrecorded=True)
        super().write()
        if table.over and self.kept.get("unrecorded") is True:
            self._enter()

    def _enter(self) -> None:
        try:
            enter_result(self.table, ended_at(self.kept, self.path))
        except OSError as error:
            if self._not_entered is None:
                self._not_entered = Problem("record.not_entered", cause=cause_of(error))
            if self.saved:
                self.problem = self._not_entered
        else:
            unmark(self.kept)
            super().write()
