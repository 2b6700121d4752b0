"""The saved games: a list with a preview, from which one is opened, renamed or deleted."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.app import ComposeResult

from rftg_core.view import REFEREE, WATCHER
from rftg_tui.game.table import Table
from rftg_tui.record.results import read_record
from rftg_tui.record.saving import RecordedSave
from rftg_tui.saves.listing import (
    SaveSummary,
    delete_save,
    in_saves_folder,
    list_saves,
    rename_save,
)
from rftg_tui.saves.opening import Opened, open_game, warning_lines
from rftg_tui.saves.study import home_study
from rftg_tui.system import folders
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.problems import file_name
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Row, paragraphs
from rftg_tui.ui.render.saves import preview_rows, summary_cells
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.screens.dialogs import AskScreen, ChooseScreen
from rftg_tui.ui.screens.local import LocalTableScreen
from rftg_tui.ui.screens.replay import ReplayScreen
from rftg_tui.ui.widgets.tables import RowTable, TableColumn, TableRow
from rftg_tui.ui.widgets.text import Panel, StyledText

_LEAST_PREVIEW = 13
_ROOMY = 130


class LocalReplayScreen(ReplayScreen):
    """A replay from which a game is played on under a new name in the saves folder."""

    def __init__(self, table: Table, seat: int, at: int | None = None) -> None:
        super().__init__(table, seat, at, self._start, home_study())

    def _start(self, table: Table) -> None:
        save = RecordedSave.create(table)
        if save.saved:
            self.rftg.tell(self.t("replay.branched", file=file_name(save.path.name)))
        self.app.push_screen(LocalTableScreen(save))


def _try_opening(path: Path) -> Opened | Problem:
    try:
        return open_game(path, salvage=True, source=path.name)
    except Problem as problem:
        return problem


class SavesScreen(BaseScreen[None]):
    def __init__(self) -> None:
        super().__init__()
        self.saves = list_saves()
        self._list = RowTable(self._columns, self._rows)
        self._list_panel = Panel(self._list)
        self._preview = StyledText(self._preview_rows)
        self._preview_panel = Panel(self._preview, title=self._current_name)
        self._previewed: tuple[SaveSummary, Opened | Problem] | None = None
        self._renamed: Path | None = None

    @property
    def current(self) -> SaveSummary:
        return self.saves[min(self._list.cursor_row, len(self.saves) - 1)]

    def heading(self) -> str:
        return self.t("saves.title")

    def status(self) -> str:
        return f"{self._list.cursor_row + 1}/{len(self.saves)}" if self.saves else ""

    def _current_name(self) -> str:
        return file_name(self.current.path.name) if self.saves else ""

    def body(self) -> ComposeResult:
        yield self._list_panel
        yield self._preview_panel

    def on_screen_resume(self) -> None:
        self._reload()

    def _reload(self) -> None:
        self.saves = list_saves()
        self.on_resize()
        self._list.redraw()
        self._list.point_at(self._renamed)
        self._renamed = None
        self.redraw()

    def on_resize(self) -> None:
        room = self.app.size.height - 2
        most = max(4, min(room - _LEAST_PREVIEW, room // 2))
        self._list_panel.display = bool(self.saves)
        self._list_panel.styles.height = min(len(self.saves) + 3, most)

    def _columns(self) -> list[TableColumn]:
        t = self.t
        return [
            TableColumn(t("saves.column.name"), stretch=True),
            TableColumn(t("saves.column.players"), stretch=self.app.size.width > _ROOMY),
            TableColumn(t("saves.column.round"), right=True),
            TableColumn(t("saves.column.date"), right=True),
        ]

    def _rows(self) -> list[TableRow]:
        width = self.app.size.width
        return [TableRow(summary_cells(self.t, one, width), one.path) for one in self.saves]

    def _preview_rows(self, width: int) -> list[Row]:
        if not self.saves:
            text = self.t("saves.none", folder=file_name(folders.saves_folder()))
            return paragraphs(text, width, "dim")
        if not self._previewed or self._previewed[0] != self.current:
            self._previewed = self.current, _try_opening(self.current.path)
        return preview_rows(self.t, self._previewed[1], width, self._preview.size.height)

    def actions(self) -> list[Action]:
        t = self.t
        about_one = [
            Action("open", t("saves.keys.open"), self.on_data_table_row_selected, "enter", rank=0),
            Action("replay", t("saves.keys.replay"), partial(self._with_game, self._replay), "p"),
            Action("rename", t("saves.keys.rename"), self._ask_name, "r"),
            Action("delete", t("saves.keys.delete"), self._ask_to_delete, "d delete"),
        ]
        return [*(about_one if self.saves else ()), self.back_action()._replace(key="escape q")]

    def on_data_table_row_highlighted(self) -> None:
        for widget in (self.title_bar, self._preview_panel, self._preview):
            widget.redraw()

    def on_data_table_row_selected(self) -> None:
        if self.saves and self.is_active:
            self._with_game(self._offer)

    def _with_game(self, use: Callable[[Opened], None]) -> None:
        opened = _try_opening(self.current.path)
        if isinstance(opened, Problem):
            self.rftg.tell(opened.describe(self.t), "error")
        else:
            use(opened)

    def _confirm(self, text: str, answers: list[str], yes: int, then: Callable[[], None]) -> None:
        question = ChooseScreen(file_name(self.current.path.name), text, answers)
        self.app.push_screen(question, lambda answer: then() if answer == yes else None)

    def _offer(self, opened: Opened) -> None:
        t = self.t
        if opened.damage:
            answers = [t("saves.recover", n=opened.damage.intact), t("saves.cancel")]
            self._confirm(opened.damage.where.describe(t), answers, 0, partial(self._open, opened))
        else:
            self._open(opened)

    def _open(self, opened: Opened) -> None:
        for line in warning_lines(opened, self.t, discreet=True):
            self.rftg.tell(line, "warning")
        save = RecordedSave.resume(opened)
        if save.copied and save.saved:
            self.rftg.tell(self.t("cmd_load.copied", file=file_name(save.path.name)))
        if save.table.options.dice == "auto":
            self.app.push_screen(LocalTableScreen(save))
        elif save.problem:
            self.rftg.tell(save.problem.describe(self.t), "error")
        else:
            from rftg_tui.ui.screens.gm import GmScreen

            self.app.push_screen(GmScreen(save.path))

    def _replay(self, opened: Opened) -> None:
        """A game still going on opens without its secrets; they are a key away."""
        table = opened.table
        own = table.people[0] if len(table.people) == 1 else WATCHER
        self.app.push_screen(LocalReplayScreen(table, REFEREE if table.over else own))

    def _ask_name(self) -> None:
        path, t = self.current.path, self.t

        def rename(name: str) -> str | None:
            try:
                self._renamed = rename_save(path, name)
            except Problem as problem:
                return problem.describe(t)
            return None

        heading, stem = file_name(path.name), file_name(path.stem)
        self.app.push_screen(AskScreen(heading, t("saves.new_name"), stem, check=rename))

    def _ask_to_delete(self) -> None:
        path, t = self.current.path, self.t

        def delete() -> None:
            # The save may be all that is left of a game that missed the record.
            read_record()
            try:
                delete_save(path)
            except Problem as problem:
                self.rftg.tell(problem.describe(t), "error")
            self._reload()

        text = t(
            "saves.really_delete", file=file_name(path.name if in_saves_folder(path) else path)
        )
        self._confirm(text, [t("saves.keep"), t("saves.delete")], 1, delete)
