"""The game master's report of the last entry, or the preview of the next."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeAlias

from rftg_tui.forum.report import PostRefused
from rftg_tui.text.catalogue import Problem
from rftg_tui.ui.context import context_of
from rftg_tui.ui.render.rows import Row, wrap
from rftg_tui.ui.widgets.text import Panel, TextPage

_DryRun: TypeAlias = Callable[[], Awaitable[Problem]]


class _Told(NamedTuple):
    words: Problem
    refused: bool = False


async def _tried(dry_run: _DryRun) -> _Told:
    try:
        return _Told(await dry_run())
    except Problem as problem:
        # "Nothing was entered" would be no news.
        return _Told(problem.in_brief if isinstance(problem, PostRefused) else problem, True)


class ReportPanel(Panel):
    def __init__(self, words: Problem, note: Callable[[], Row]) -> None:
        self._page = TextPage(self._rows)
        self._page.can_focus = False
        super().__init__(self._page, title=self._heading, note=note)
        self._told = _Told(words)
        self._preview: _Told | None = None
        self._wanted: _DryRun | None = None
        self._working = False

    def _heading(self) -> str:
        return context_of(self).t("gm.preview" if self._preview else "gm.report")

    def _rows(self, width: int) -> list[Row]:
        told = self._preview or self._told
        lines = told.words.describe(context_of(self).t).split("\n")
        return [
            row for line in lines for row in wrap(line, width, 2, "bad" if told.refused else "")
        ]

    def _show(self) -> None:
        self._page.redraw()
        self.redraw()
        # A report ends with what is due, and anything else is read from its beginning.
        if self._preview or self._told.refused:
            self._page.scroll_home(animate=False)
        else:
            self._page.scroll_end(animate=False)

    def tell(self, words: Problem, refused: bool = False) -> None:
        self._told = _Told(words, refused)
        self._preview = None
        self._wanted = None
        self._show()

    def preview(self, dry_run: _DryRun | None) -> None:
        """Show what a dry run tells, or with None the last report again."""
        self._wanted = dry_run
        if dry_run is None and self._preview:
            self._preview = None
            self._show()
        elif dry_run and not self._working:
            self._working = True
            self.run_worker(self._keep_fresh())

    async def _keep_fresh(self) -> None:
        """One dry run at a time, and another if the post has changed meanwhile."""
        while dry_run := self._wanted:
            told = await _tried(dry_run)
            if self._wanted is dry_run:
                self._preview = told
                self._wanted = None
                self._show()
        self._working = False

    def turn_page(self) -> None:
        page = self._page
        at_end = page.scroll_y >= page.max_scroll_y
        page.scroll_to(y=0 if at_end else page.scroll_y + page.size.height, animate=False)
