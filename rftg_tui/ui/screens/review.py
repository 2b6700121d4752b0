"""Where a game turned: everyone's chance of winning by round, and one seat's costliest moves."""

import asyncio
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, Executor
from typing import TYPE_CHECKING, Final

from textual.app import ComposeResult

from rftg_tui.game.table import Table
from rftg_tui.game.timeline import reviewed
from rftg_tui.text.names import phase_name, player_names
from rftg_tui.ui.render.bars import sentence
from rftg_tui.ui.render.chart import chart
from rftg_tui.ui.render.frame import framed
from rftg_tui.ui.render.replay import mistake_rows, move_words
from rftg_tui.ui.render.rows import Row, Span, cells, fit
from rftg_tui.ui.screens.base import Action, BaseScreen
from rftg_tui.ui.screens.replay import ReplayScreen
from rftg_tui.ui.widgets.canvas import Canvas
from rftg_tui.ui.widgets.scrolling import Choices

if TYPE_CHECKING:
    from rftg_core.coach.advice import Mistake, Review

_LONGEST_GAME: Final = 5000
"""Moves. Real games have under a thousand, and the thinking cannot be interrupted."""


class ReviewScreen(BaseScreen[None]):
    """A jump opens a replay, or goes back to the `replay` that opened this."""

    def __init__(
        self,
        table: Table,
        seat: int,
        executor: Executor | None = None,
        play_on: Callable[[Table], None] | None = None,
        replay: ReplayScreen | None = None,
    ) -> None:
        super().__init__()
        self.table, self.seat = table, max(0, seat)
        self._executor, self._play_on, self._replay = executor, play_on, replay
        self._finished: dict[int, Review] = replay.reviews if replay else {}
        self._review: Review | None = None
        self._note = "thinking"
        self._list = Choices(self._items, preview=True, height=5)

    @property
    def mistakes(self) -> "list[Mistake]":
        return self._review.mistakes if self._review else []

    @property
    def _mistake(self) -> "Mistake | None":
        return self.mistakes[self._list.index] if self.mistakes else None

    def heading(self) -> str:
        return self.t("review.title")

    def status(self) -> str:
        return player_names(self.table.state)[self.seat]

    def body(self) -> ComposeResult:
        yield Canvas(self._draw_chart)
        yield Canvas(self._draw_heading, height=1)
        yield self._list
        yield Canvas(self._draw_detail, height=4)

    def on_mount(self) -> None:
        self._begin()

    def _begin(self) -> None:
        self._list.index = 0
        if len(self.table.record) > _LONGEST_GAME:
            self._show(None, "too_long")
        else:
            self._show(None, "thinking")
            self.run_worker(self._think(self.seat), exclusive=True)

    async def _think(self, seat: int) -> None:
        run, record = asyncio.get_running_loop().run_in_executor, self.table.record
        try:
            if seat not in self._finished:
                self._show(await run(self._executor, reviewed, record, seat, False), "thinking")
                self._finished[seat] = await run(self._executor, reviewed, record, seat, True)
        except BrokenExecutor:
            self._show(self._review, "failed")
        else:
            self._show(self._finished[seat], "flawless")

    def _show(self, review: "Review | None", note: str) -> None:
        self._review, self._note = review, note
        self.redraw()

    def _draw_chart(self, width: int, height: int) -> list[Row]:
        rounds, lines = self._review.rounds if self._review else [], []
        if rounds:
            lines = chart(
                [[100 * chance for chance in start.chances] for start in rounds],
                player_names(self.table.state),
                width - 2,
                height - 2,
                first=rounds[0].round,
                top=100,
                unit="%",
                last=self.t("review.end") if self.table.over else "",
                marker=self._mistake.round if self._mistake else None,
            )
        return framed(lines, width, height, self.t(f"review.chart{'_over' * self.table.over}"))

    def _draw_heading(self, width: int, height: int) -> list[Row]:
        if not self.mistakes:
            return sentence(self.t, self.t(f"review.{self._note}"), width, "dim")
        return [[Span(f" {self.t('review.costliest', name=self.status())}", "bold")]]

    def _items(self, width: int) -> list[Row]:
        t = self.t
        whens = [t("review.when", n=m.round, step=phase_name(t, m.step)) for m in self.mistakes]
        wide = max(map(cells, whens), default=0) + 2
        return [
            [
                Span(f"−{mistake.loss:.1%} ".rjust(7), "bad"),
                *fit([Span(when)], wide),
                *move_words(t, mistake.played),
            ]
            for mistake, when in zip(self.mistakes, whens, strict=True)
        ]

    def _draw_detail(self, width: int, height: int) -> list[Row]:
        rows = mistake_rows(self.t, self._mistake, width) if self._mistake else []
        return [[Span("─" * width, "frame")]] * (0 < len(rows) < height) + rows

    def actions(self) -> list[Action]:
        t = self.t
        jump = Action("jump", t("review.keys.jump"), self.on_choices_chosen, "enter", rank=0)
        return [
            *[jump] * bool(self.mistakes),
            Action("rivals", t("review.keys.player"), self._next_seat, "tab"),
            self.back_action()._replace(key="escape q"),
        ]

    def _next_seat(self) -> None:
        self.seat = (self.seat + 1) % len(self.table.seats)
        self._begin()

    def on_choices_moved(self) -> None:
        self.redraw()

    def on_choices_chosen(self) -> None:
        if mistake := self._mistake:
            self._jump(mistake.index, mistake)

    def clicked(self, hit: Hashable) -> None:
        for start in self._review.rounds if self._review else ():
            if hit == ("round", start.round):
                self._jump(start.index)

    def _jump(self, count: int, mistake: "Mistake | None" = None) -> None:
        replay = self._replay or ReplayScreen(
            self.table, self.seat, count, self._play_on, self._executor
        )
        replay.mistake, replay.reviews = mistake, self._finished
        if self._replay:
            replay.timeline.at = count
            replay.see_as(self.seat)
            self.close()
        else:
            self.app.push_screen(replay)
