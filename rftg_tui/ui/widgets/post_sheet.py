"""The game master's outgoing text: a public post, a private message, or every seat's secrets."""

from collections.abc import Callable
from typing import get_args

from rftg_tui.forum.markup import Section, render
from rftg_tui.session.game_master import GameMaster, Sheet
from rftg_tui.ui.context import context_of
from rftg_tui.ui.render.rows import Row, Span
from rftg_tui.ui.render.seats import section_rows
from rftg_tui.ui.widgets.text import Panel, TextPage

_SHEETS: tuple[Sheet, ...] = get_args(Sheet)


class PostSheet(Panel):
    def __init__(self, game: GameMaster, seat: Callable[[], int | None]) -> None:
        self.page = TextPage(lambda width: section_rows(self._sections(), width))
        self.page.can_focus = False
        super().__init__(self.page, title=self._heading, note=self._keys, id="gm-sheet")
        self._game = game
        self._seat = seat
        self._sheet: Sheet = "post"
        self._post = self._count() - 1

    def _count(self) -> int:
        return self._game.look().posts

    def _heading(self) -> str:
        return context_of(self).t(f"gm.sheet.{self._sheet}")

    def _keys(self) -> Row:
        count = self._count() if self._sheet == "post" else 0
        turning = f"^b {self._post + 1}/{count} ^n  " if count else ""
        return [Span(f"{turning}^f {self._game.look().format}", "dim")]

    def _sections(self) -> list[Section]:
        return self._game.sheet(context_of(self).t, self._sheet, self._post, self._seat())

    @property
    def text(self) -> str:
        """What is shown, in the chosen markup."""
        return render(self._sections(), self._game.look().format)

    def _show(self) -> None:
        self.page.scroll_home(animate=False, immediate=True)
        self.page.redraw()
        self.redraw()

    def show_first_after(self, known: int) -> None:
        """One entry can make two posts due, and the earlier is to be sent first."""
        if self._count() > known:
            self._sheet = "post"
        self._post = min(known, self._count() - 1)
        self._show()

    def turn(self, by: int) -> None:
        self._sheet = "post"
        self._post = (self._post + by) % max(1, self._count())
        self._show()

    def next_sheet(self) -> None:
        self._sheet = _SHEETS[(_SHEETS.index(self._sheet) + 1) % len(_SHEETS)]
        self._show()
