"""The deal of the day at home: a calendar, the day's result, and the expert's game beside yours."""

from collections.abc import Callable, Hashable
from datetime import date, timedelta
from functools import partial
from pathlib import Path

from textual import work
from textual.app import ComposeResult
from textual.containers import Container

from rftg_tui.session import daily, daily_words
from rftg_tui.session.daily_views import DayView
from rftg_tui.session.home import HomeSitting
from rftg_tui.session.replay import Replay
from rftg_tui.text.columns import columns
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.calendar import month_name, month_rows
from rftg_tui.ui.render.rows import Row, Span, fit, paragraphs, styled
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.screens.replay import ReplayScreen
from rftg_tui.ui.widgets.canvas import Canvas
from rftg_tui.ui.widgets.text import Panel, TextPage

_STEPS = {"left": -1, "right": 1, "up": -7, "down": 7, "pageup": -28, "pagedown": 28}
_FIRST_DAY = date(2000, 1, 1)


class BesideScreen(ReplayScreen):
    """Two games of one deal. The table shows one, and the lines under it this round of both."""

    def __init__(self, games: tuple[Replay, Replay], view: DayView) -> None:
        super().__init__(games[1])
        self._games = games
        self._day = view
        self._both = Canvas(self._draw_both, height=2)

    def body(self) -> ComposeResult:
        yield from super().body()
        yield self._both

    def seek(self, count: int) -> None:
        super().seek(count)
        self._both.redraw()

    def _draw_both(self, width: int, height: int) -> list[Row]:
        at = self.view.round - 1
        names = (self.t("daily.yours"), self.t("daily.experts"))
        rows = []
        for game, name, rounds in zip(
            self._games, names, (self._day.rounds, self._day.par_rounds), strict=True
        ):
            phase, score = daily_words.round_words(self.t, rounds[at] if at < len(rounds) else None)
            role = "accent bold" if game is self.replay else "dim"
            row = [Span(f" {'▸' if game is self.replay else ' '} {name:8}", role)]
            row += [Span(f"★ {phase:14}{score}" if phase else "")]
            rows.append(styled(fit(row, width), "stripe"))
        return rows

    def actions(self) -> list[Action]:
        other = Action("other", self.t("daily.keys.other"), self._switch, key="tab x", rank=0)
        return [other, *super().actions()]

    def _switch(self) -> None:
        number = self.view.round
        self.replay = self._games[self.replay is self._games[0]]
        self.timeline = self.replay.timeline()
        self.seek(self.timeline.rounds.get(number, self.timeline.length))


class DailyScreen(BaseScreen[None]):
    """A game that is begun here is saved as `path`, if one is given."""

    AUTO_FOCUS = ""

    def __init__(
        self,
        table_screen: Callable[[HomeSitting], BaseScreen[None]],
        day: date | None,
        path: Path | None,
    ) -> None:
        super().__init__()
        self._table_screen = table_screen
        self.day = day or date.today()
        self.view: DayView | None = None
        self._path = path
        self._leads = daily.leads()
        self._calendar = Canvas(self._draw_calendar)

    def heading(self) -> str:
        return self.t("daily.title")

    def in_lines(self) -> list[str]:
        return ["daily", "--date", self.day.isoformat()]

    def body(self) -> ComposeResult:
        yield Container(
            Panel(self._calendar, title=lambda: month_name(self.t, self.day), id="calendar"),
            Panel(TextPage(self._day_rows), title=lambda: self.day.isoformat()),
            id="days",
        )

    def on_screen_resume(self) -> None:
        self._leads = daily.leads()
        self._go_to(self.day)

    def _go_to(self, day: date) -> None:
        self.day = max(_FIRST_DAY, min(day, date.today()))
        self._look()

    @work(exclusive=True)
    async def _look(self) -> None:
        """The par is worked out only once there is a result to set beside it."""
        self.view = await daily.day_view(self.day)
        self.redraw()
        if self.view.rounds and self.view.par is None:
            self.view = await daily.day_view(self.day, with_par=True)
            self.redraw()

    def _draw_calendar(self, width: int, height: int) -> list[Row]:
        rows = month_rows(self.t, self.day, date.today(), self._leads)
        return [*rows, [], *paragraphs(self.t("daily.legend"), width, "dim")][:height]

    def _day_rows(self, width: int) -> list[Row]:
        t = self.t
        view = self.view
        if view is None:
            return []
        lines = [daily_words.heading(t, view), *daily_words.standing_lines(t, view)]
        if view.rounds and view.par is None:
            lines.append(t("daily.working"))
        rows = paragraphs("\n".join(lines), width)
        if line := daily_words.share_line(t, view):
            rows += [[], *paragraphs(line, width, "accent")]
        rounds = daily_words.round_rows(t, view)
        if any(len(line) > width for line in columns(rounds)):
            rounds = daily_words.round_rows(t, view, short=True)
        return [*rows, [], *([Span(line)] for line in columns(rounds))]

    def actions(self) -> list[Action]:
        t = self.t
        status = self.view.status if self.view else "open"
        label = t(f"daily.keys.{status if status in ('open', 'playing') else 'again'}")
        actions = [Action("play", label, self._play, key="enter", rank=0)]
        if self.view and self.view.par_rounds:
            actions.append(Action("compare", t("daily.keys.compare"), self._compare, key="e"))
        if line := self.view and daily_words.share_line(t, self.view):
            copy = partial(self.app.copy_to_clipboard, line)
            actions.append(Action("share", t("daily.keys.share"), copy, key="c"))
        for key, days in _STEPS.items():
            step = partial(self._go_to, self.day + timedelta(days))
            rank = 2 if key == "left" else None
            shown_as = "←→" if key == "left" else ""
            title = t(f"daily.step.{key}")
            actions.append(Action(key, t("daily.keys.day"), step, key, rank, shown_as, title))
        return [*actions, self.back_action("q")]

    def clicked(self, hit: Hashable) -> None:
        if isinstance(hit, date):
            self._go_to(hit)

    def _play(self) -> None:
        with self.telling_problems():
            sitting = daily.play_day(self.t, self.rftg.settings, self.day, self._path)
            self._path = None
            if sitting.hints:
                self.rftg.tell(self.t("daily.practice"))
            self.app.push_screen(self._table_screen(sitting))

    async def _compare(self) -> None:
        if self.view:
            self.app.push_screen(BesideScreen(await daily.both_games(self.t, self.day), self.view))
