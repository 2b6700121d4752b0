"""The saved games: a list with a preview, from which one is opened, renamed or deleted."""

from functools import partial
from pathlib import Path

from textual.app import ComposeResult

from rftg_tui.record.results import read_record
from rftg_tui.record.sealed import resign_if_sealed
from rftg_tui.saves.listing import (
    SaveSummary,
    delete_save,
    in_saves_folder,
    list_saves,
    rename_save,
)
from rftg_tui.session.home import HomeReplay, OpenedSave
from rftg_tui.system import folders
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.problems import file_name
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Row, paragraphs
from rftg_tui.ui.render.saves import preview_rows, summary_cells
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.screens.dialogs import AskScreen, offer
from rftg_tui.ui.screens.local import LocalTableScreen, resume
from rftg_tui.ui.screens.replay import ReplayScreen
from rftg_tui.ui.widgets.tables import RowTable, TableColumn, TableRow
from rftg_tui.ui.widgets.text import Panel, StyledText

_LEAST_PREVIEW = 13
_ROOMY = 130


class LocalReplayScreen(ReplayScreen):
    """A replay from which a game is played on under a new name in the saves folder."""

    replay: HomeReplay

    def __init__(self, replay: HomeReplay, seat: int, at: int | None = None) -> None:
        super().__init__(replay, seat, at, self._start)

    def _start(self, moves: int, seat: int) -> None:
        sitting = self.replay.play_on(moves, seat)
        if sitting.saved:
            self.rftg.tell(self.t("replay.branched", file=file_name(sitting.path.name)))
        self.app.push_screen(LocalTableScreen(sitting))


def _read(path: Path) -> OpenedSave:
    return OpenedSave.open(path, salvage=True, source=path.name)


def _try_reading(path: Path) -> OpenedSave | Problem:
    try:
        return _read(path)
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
        self._previewed: tuple[SaveSummary, OpenedSave | Problem] | None = None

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
            TableColumn(
                t("saves.column.players"), stretch=self.is_slim or self.app.size.width > _ROOMY
            ),
            TableColumn(t("saves.column.round"), right=True),
            TableColumn(t("saves.column.date"), right=True, spare=True),
        ]

    def _rows(self) -> list[TableRow]:
        width = self.app.size.width
        return [TableRow(summary_cells(self.t, one, width), one.path) for one in self.saves]

    def _preview_rows(self, width: int) -> list[Row]:
        if not self.saves:
            text = self.t("saves.none", folder=file_name(folders.saves_folder()))
            return paragraphs(text, width, "dim")
        if not self._previewed or self._previewed[0] != self.current:
            self._previewed = self.current, _try_reading(self.current.path)
        return preview_rows(self.t, self._previewed[1], width, self._preview.size.height)

    def actions(self) -> list[Action]:
        t = self.t
        about_one = [
            Action("open", t("saves.keys.open"), self._open, key="enter", rank=0),
            Action("replay", t("saves.keys.replay"), self._replay, key="p"),
            Action("rename", t("saves.keys.rename"), self._ask_name, key="r"),
            Action("delete", t("saves.keys.delete"), self._ask_to_delete, key="d delete"),
        ]
        return [*(about_one if self.saves else ()), self.back_action("q")]

    def on_data_table_row_highlighted(self) -> None:
        for widget in (self.title_bar, self._preview_panel, self._preview):
            widget.redraw()

    def on_data_table_row_selected(self) -> None:
        if self.saves and self.is_active:
            self._open()

    def _open(self) -> None:
        t = self.t
        with self.telling_problems():
            opened = _read(self.current.path)
            if opened.damage:
                recover = t("saves.recover", n=opened.damage.intact)
                answers = {recover: partial(resume, self, opened), t("saves.cancel"): None}
                offer(self, self._current_name(), opened.damage.where.describe(t), answers)
            else:
                resume(self, opened)

    def _replay(self) -> None:
        with self.telling_problems():
            opened = _read(self.current.path)
            self.app.push_screen(LocalReplayScreen(opened.replay(), opened.first_viewer))

    def _ask_name(self) -> None:
        path = self.current.path
        t = self.t

        def rename(name: str) -> str | None:
            try:
                renamed = rename_save(path, name)
            except Problem as problem:
                return problem.describe(t)
            self._reload()
            self._list.point_at(renamed)
            return None

        stem = file_name(path.stem)
        self.app.push_screen(
            AskScreen(self._current_name(), t("saves.new_name"), stem, check=rename)
        )

    def _ask_to_delete(self) -> None:
        path = self.current.path
        t = self.t

        def delete() -> None:
            # The save may be all that is left of a game that missed the record.
            read_record()
            with self.telling_problems():
                resign_if_sealed(path)
                delete_save(path)
            self._reload()

        text = t(
            "saves.really_delete", file=file_name(path.name if in_saves_folder(path) else path)
        )
        opened = _try_reading(path)
        is_sealed = isinstance(opened, OpenedSave) and opened.is_sealed
        text += " " + t("record.sealed.delete" if is_sealed else "saves.record_stays")
        offer(self, self._current_name(), text, {t("saves.keep"): None, t("saves.delete"): delete})
