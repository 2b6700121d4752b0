"""One seat's game, decision by decision, with its skill and its luck. It touches no files."""

import time
from collections.abc import Callable, Hashable
from functools import partial
from typing import Final, TypeAlias

from textual import work
from textual.app import ComposeResult
from textual.containers import Container, Horizontal

from rftg_core.coach.findings import Decision, Grade
from rftg_core.coach.review import Review
from rftg_tui.session.practice import Practice
from rftg_tui.session.replay import Replay
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.names import player_names
from rftg_tui.text.reviews import story_lines, summary_lines, when
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render import review as parts
from rftg_tui.ui.render.chart import chart
from rftg_tui.ui.render.chips import gauge
from rftg_tui.ui.render.rows import Row, Span, fit, over, paragraphs, sized, wrap
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.screens.dialogs import PageScreen
from rftg_tui.ui.screens.practice import PracticeScreen
from rftg_tui.ui.widgets.canvas import Canvas
from rftg_tui.ui.widgets.tables import RowTable, TableColumn, TableRow
from rftg_tui.ui.widgets.text import Panel, StyledText

OpenMoment: TypeAlias = Callable[[int, int, Grade | None], object]
"""Shows a moment in a replay. It is given a seat, a count of moves and any grade there."""

_ROOMY: Final = (120, 32)
_SECONDS_BETWEEN_PAINTS: Final = 0.3


class ReviewScreen(BaseScreen[None]):
    """With `own`, the reader played `seat`, and its mistakes become their puzzles."""

    def __init__(self, replay: Replay, seat: int, open_moment: OpenMoment, own: bool) -> None:
        super().__init__()
        self._own = seat if own else None
        self._replay = replay
        self._open_moment = open_moment
        self._turn_to(max(0, seat))
        self._painted = 0.0
        self._by_loss = True
        self._list = RowTable(self._columns, self._rows)
        self._chart = Canvas(self._draw_chart)
        self._detail = Panel(
            StyledText(self._detail_rows), title=self._detail_title, note=self._grade, id="grade"
        )

    def _turn_to(self, seat: int) -> None:
        self.seat = seat
        self.review = Review(seat, [], [], [])
        self.done = False
        self._progress = 0.0
        self._problem: Problem | None = None

    def heading(self) -> str:
        return self.t("review.title")

    def status(self) -> str:
        return self._names[self.seat]

    @property
    def _names(self) -> list[str]:
        return player_names(self._replay.standings.view)

    @property
    def _roomy(self) -> bool:
        width, height = self.app.size
        return width >= _ROOMY[0] and height >= _ROOMY[1]

    @property
    def decision(self) -> Decision | None:
        """The one under the cursor, once the review is done."""
        found = (one for one in self.review.decisions if one.count == self._list.key)
        return next(found, None) if self.done else None

    def body(self) -> ComposeResult:
        with Horizontal(id="review-figures"):
            yield Panel(self._chart, title=lambda: self.t("review.chart"), id="review-chart")
            yield Panel(StyledText(self._skill_rows), title=self._skill_title, id="skill")
            yield Panel(StyledText(self._story_rows), title=self._story_title, id="story")
        with Container(id="review-decisions"):
            yield Panel(self._list, title=lambda: self.t("review.decisions"), note=self._order)
            yield self._detail

    def on_mount(self) -> None:
        self._work()

    def on_resize(self) -> None:
        self.set_class(self._roomy, "-roomy")
        self._list.show_header = self._roomy
        self.redraw()

    @work(exclusive=True)
    async def _work(self) -> None:
        try:
            self.review = await self._replay.review(self.seat, self._progressed)
        except Problem as problem:
            self._problem = problem
        else:
            self.done = True
            if self.seat == self._own:
                self._replay.keep_puzzles(self._replay.mistakes(self.review))
        self.redraw()
        self._list.move_cursor(row=0)

    def _progressed(self, review: Review, share: float) -> None:
        self.review = review
        self._progress = share
        if time.monotonic() - self._painted > _SECONDS_BETWEEN_PAINTS:
            self._painted = time.monotonic()
            self.redraw()

    def _draw_chart(self, width: int, height: int) -> list[Row]:
        rounds = self.review.rounds
        decision = self.decision
        ended = rounds and rounds[-1].round > self._replay.standings.view.round
        lines = chart(
            [[100 * chance for chance in start.chances] for start in rounds],
            self._names,
            width,
            height,
            first=rounds[0].round if rounds else 1,
            last=self.t("review.end") if ended else "",
            top=100,
            unit="%",
            marker=decision.round if decision else None,
        )
        return [over(fit(row, width), "stripe") for row in sized(lines, height)]

    def _skill_title(self) -> str:
        return self.t("review.skill" if self._roomy else "review.summary")

    def _skill_rows(self, width: int) -> list[Row]:
        if not self.review.decisions:
            return []
        rows = parts.skill_rows(self.t, self.review, width, self._roomy)
        if self._roomy or not self.done:
            return rows
        return rows + parts.brief_story_rows(self.t, self.review, width)

    def _story_title(self) -> str:
        return self.t("review.story")

    def _story_rows(self, width: int) -> list[Row]:
        return parts.story_rows(self.t, self.review, self._names, width) if self.done else []

    def _tell_story(self) -> None:
        def rows(width: int) -> list[Row]:
            tell = summary_lines if self.is_low else story_lines
            lines = tell(self.t, self.review, self._names)
            return [row for line in lines for row in wrap(line, width, 2)]

        self.app.push_screen(PageScreen(self._story_title, rows).add_class("-brief"))

    def _order(self) -> Row:
        return [Span(self.t("review.by_loss" if self._by_loss else "review.by_time"), "dim")]

    def _columns(self) -> list[TableColumn]:
        t = self.t
        return [
            TableColumn(t("review.column_round") if self._roomy else "", right=True),
            TableColumn(t("review.column_mark")),
            TableColumn(t("review.column_loss") if self._roomy else "", right=True),
            TableColumn(t("review.column_move"), stretch=True),
            TableColumn("", spare=True),
        ]

    def _rows(self) -> list[TableRow]:
        decisions = self.review.decisions
        if self._by_loss:
            decisions = sorted(decisions, key=lambda one: one.grade.gravity, reverse=True)
        return [TableRow(parts.decision_cells(self.t, one), one.count) for one in decisions]

    def _detail_title(self) -> str:
        return when(self.t, self.decision) if self.decision else ""

    def _grade(self) -> Row:
        """The frame's note. In a roomy layout the panel is narrow, and its text has the grade."""
        decision = None if self._roomy else self.decision
        return parts.mark_row(self.t, decision.grade) if decision else []

    def _detail_rows(self, width: int) -> list[Row]:
        t = self.t
        decision = self.decision
        if self._problem:
            return paragraphs(self._problem.describe(t), width, "bad")
        if not self.done:
            working = t("review.working", done=f"{self._progress:.0%}")
            return [[Span(working)], gauge(round(self._progress * width), width, "accent")]
        if decision is None:
            return paragraphs(t("review.no_decisions"), width, "dim")
        rows = parts.grade_rows(t, decision.grade, self._names, width, self._roomy)
        if self._roomy:
            player = self._replay.look(self.seat, decision.count).view.me
            position = parts.position_rows(t, player, decision.grade, width)
            rows = [parts.mark_row(t, decision.grade), *rows, [], *position]
        return rows

    def on_data_table_row_highlighted(self) -> None:
        self._chart.redraw()
        self._detail.redraw()
        self._detail.query_one(StyledText).redraw()
        self._detail.scroll_home(immediate=True)
        self.call_after_refresh(self.key_line.redraw)

    def on_data_table_row_selected(self) -> None:
        if self.decision and self.is_active:
            self._open_moment(self.seat, self.decision.count, self.decision.grade)

    def clicked(self, hit: Hashable) -> None:
        for start in self.review.rounds:
            if hit == ("round", start.round):
                self._open_moment(self.seat, start.count, None)

    def _action(self, name: str, run: Callable[[], None], key: str, rank: int = 1) -> Action:
        label = self.t(f"review.keys.{name}")
        title = self.t(f"review.keys.{name}_title")
        return Action(f"review_{name}", label, run, key=key, rank=rank, title=title)

    def actions(self) -> list[Action]:
        actions = []
        if self.decision:
            actions.append(self._action("jump", self.on_data_table_row_selected, "enter", 0))
        if self.done and (mistakes := self._replay.mistakes(self.review)):
            actions.append(self._action("practice", partial(self._practice, mistakes), "p"))
        if self.done and self.review.swings:
            actions.append(self._action("story", self._tell_story, "t", 0 if self.is_low else 1))
        if self.decision:
            actions.append(self._action("retry", partial(self._practice, [self.decision]), "r", 2))
            actions.append(self._action("sort", self._sort, "s"))
        actions.append(self._action("player", self._next_seat, "tab v"))
        return [*actions, self.back_action("q")]

    def _sort(self) -> None:
        self._by_loss = not self._by_loss
        self.redraw()

    def _next_seat(self) -> None:
        self._turn_to((self.seat + 1) % len(self._names))
        self._work()
        self.redraw()

    def _practice(self, decisions: list[Decision]) -> None:
        kept = self._replay.keep_puzzles(decisions)
        self.app.push_screen(PracticeScreen(Practice(kept.study, kept.puzzles)))
