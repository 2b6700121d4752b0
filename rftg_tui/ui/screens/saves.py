"""The saved games: a list with a preview, from which one is opened, renamed or deleted."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.app import ComposeResult

from rftg_core.view import REFEREE, WATCHER
from rftg_tui.game.table import Table
from rftg_tui.saves.autosave import SaveFile
from rftg_tui.saves.listing import Summary, delete_save, list_saves, rename_save
from rftg_tui.saves.opening import Opened, open_game, warning_lines
from rftg_tui.system import storage
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.problems import file_name
from rftg_tui.ui.render.frame import framed
from rftg_tui.ui.render.rows import Row, Span, paragraphs
from rftg_tui.ui.render.saves import list_heading, preview_rows, summary_row
from rftg_tui.ui.screens.base import Action, BaseScreen
from rftg_tui.ui.screens.dialogs import AskScreen, ChooseScreen
from rftg_tui.ui.screens.local import LocalTableScreen
from rftg_tui.ui.screens.replay import ReplayScreen
from rftg_tui.ui.widgets.canvas import Canvas
from rftg_tui.ui.widgets.scrolling import Choices

_LEAST_PREVIEW = 12


class LocalReplayScreen(ReplayScreen):
    """A replay from which a game is played on under a new name in the saves folder."""

    def __init__(self, table: Table, seat: int, at: int | None = None) -> None:
        super().__init__(table, seat, at, self._start)

    def _start(self, table: Table) -> None:
        save = SaveFile.create(table)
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
        self.saves: list[Summary] = []
        self._list = Choices(self._items, preview=True)
        self._rows: tuple[object, list[Row]] = (None, [])
        self._previewed: tuple[Summary, Opened | Problem] | None = None
        self._renamed: Path | None = None

    @property
    def current(self) -> Summary:
        return self.saves[self._list.index]

    def heading(self) -> str:
        return self.t("saves.title")

    def status(self) -> str:
        return f"{self._list.index + 1}/{len(self.saves)}" if self.saves else ""

    def body(self) -> ComposeResult:
        yield Canvas(self._draw_heading, height=1)
        yield self._list
        yield Canvas(self._draw_preview)

    def on_screen_resume(self) -> None:
        self._reload()

    def _reload(self) -> None:
        wanted = self._renamed or (self.current.path if self.saves else None)
        self.saves, self._rows, self._renamed = list_saves(), (None, []), None
        paths = [summary.path for summary in self.saves]
        nearest = max(0, min(self._list.index, len(paths) - 1))
        self._list.index = paths.index(wanted) if wanted in paths else nearest
        self.on_resize()
        self.redraw()

    def on_resize(self) -> None:
        room = self.app.size.height - 3
        most = max(1, min(room - _LEAST_PREVIEW, room // 2))
        self._list.styles.height = min(len(self.saves), most)

    def _items(self, width: int) -> list[Row]:
        if self._rows[0] != (width, self.t):
            self._rows = (width, self.t), [summary_row(self.t, s, width) for s in self.saves]
        return self._rows[1]

    def _draw_heading(self, width: int, height: int) -> list[Row]:
        return [[Span("  "), *list_heading(self.t, width - 3)]] if self.saves else []

    def _draw_preview(self, width: int, height: int) -> list[Row]:
        if not self.saves:
            text = self.t("saves.none", folder=file_name(storage.saves_folder()))
            return [[Span("  "), *row] for row in paragraphs(text, width - 4, "dim")]
        if not self._previewed or self._previewed[0] != self.current:
            self._previewed = self.current, _try_opening(self.current.path)
        rows = preview_rows(self.t, self._previewed[1], width - 2, height - 2)
        return framed(rows, width, height, file_name(self.current.path.name))

    def actions(self) -> list[Action]:
        t = self.t
        about_one = [
            Action("open", t("saves.keys.open"), self.on_choices_chosen, "enter", rank=0),
            Action("replay", t("saves.keys.replay"), partial(self._with_game, self._replay), "p"),
            Action("rename", t("saves.keys.rename"), self._ask_name, "r"),
            Action("delete", t("saves.keys.delete"), self._ask_to_delete, "d delete"),
        ]
        return [*(about_one if self.saves else ()), self.back_action()._replace(key="escape q")]

    def on_choices_moved(self) -> None:
        self.redraw()

    def on_choices_chosen(self) -> None:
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
        save = SaveFile.resume(opened)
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
            try:
                delete_save(path)
            except Problem as problem:
                self.rftg.tell(problem.describe(t), "error")
            self._reload()

        text = t("saves.really_delete", file=file_name(path))
        self._confirm(text, [t("saves.keep"), t("saves.delete")], 1, delete)
