"""A recorded game on the table's own widgets, with a timeline. It touches no files."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Final, TypeAlias

from textual.app import ComposeResult

from rftg_core.coach.findings import Grade
from rftg_core.scoring import own_score
from rftg_core.view import REFEREE, WATCHER, View
from rftg_tui.game.timeline import Stride
from rftg_tui.session.replay import Replay
from rftg_tui.text.names import player_names
from rftg_tui.ui.actions import Action
from rftg_tui.ui.prompts.asides import Browse
from rftg_tui.ui.prompts.controls import Key
from rftg_tui.ui.render.bars import title_row
from rftg_tui.ui.render.chips import dice_tokens
from rftg_tui.ui.render.frame import framed
from rftg_tui.ui.render.keybar import READ_ON_KEY, Do
from rftg_tui.ui.render.log import log_rows
from rftg_tui.ui.render.replay import Seek, last_move_row, timeline_row
from rftg_tui.ui.render.review import grade_rows
from rftg_tui.ui.render.rows import Row, Span, cells, clip, fit, sized, styled, wrap
from rftg_tui.ui.render.scene import Scene, Seat, Tile
from rftg_tui.ui.render.standings import score_chart, seat_notes
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.screens.dialogs import PageScreen, ask_to_unseal
from rftg_tui.ui.screens.review import ReviewScreen
from rftg_tui.ui.widgets.board import ZonedBoard
from rftg_tui.ui.widgets.canvas import Canvas

_STRIDES: Final[dict[Stride, tuple[str, str, str]]] = {
    "move": ("left", "right space", "←→"),
    "phase": ("up shift+left", "down shift+right", "↑↓"),
    "round": ("[ pageup", "] pagedown", "[]"),
    "game": ("home", "end", ""),
}
_CHART_ROWS: Final = 12
_ROOM_FOR_BOTH: Final = 24 + _CHART_ROWS
_ROOM_TO_SPARE: Final = 44 + _CHART_ROWS


PlayOn: TypeAlias = Callable[[int, int], None]
"""Starts a new game after so many moves. In a game of bots, a person takes over the seat."""


class ReplayScreen(BaseScreen[None]):
    """Shows what `seat` knew after `at` moves."""

    def __init__(
        self,
        replay: Replay,
        seat: int = REFEREE,
        at: int | None = None,
        play_on: PlayOn | None = None,
    ) -> None:
        super().__init__()
        self.replay = replay
        self.play_on = play_on
        self.timeline = replay.timeline()
        self.timeline.at = min(self.timeline.rounds.values(), default=0) if at is None else at
        self.viewer = seat
        self.seat = seat if seat >= 0 else next(iter(replay.people), 0)
        """Whose zones are shown."""
        self.graded: tuple[int, Grade | None] = (0, None)
        """A count of moves and the next one's grade, shown while the replay stands there."""
        self.board = ZonedBoard()
        self._chart = Canvas(self._draw_chart)
        self._timeline_bar = Canvas(self._draw_timeline, height=1)
        self._chart_wanted: bool | None = None
        self._browse: Browse | None = None
        self._shown = replay.look(seat, self.timeline.at)
        self._scene = Scene(self.view, self.seat)

    @property
    def view(self) -> View:
        return self._shown.view

    def body(self) -> ComposeResult:
        yield self.board
        yield self._chart
        yield self._timeline_bar

    def on_mount(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self._paint()

    def redraw(self) -> None:
        self.seek(self.timeline.at)
        super().redraw()

    def seek(self, count: int) -> None:
        self.timeline.at = count
        self._browse = None
        self._shown = self.replay.look(self.viewer, count)
        self._paint()

    def _needs_unsealing(self, then: Callable[[], None]) -> bool:
        """Whether the game is sealed, in which case the reader is asked before `then` is done."""

        def agreed() -> None:
            with self.telling_problems():
                if done := self.replay.unseal():
                    self.rftg.tell(done.describe(self.t))
                then()

        if price := self.replay.price_of_secrets:
            ask_to_unseal(self, price.describe(self.t), agreed)
        return price is not None

    def see_as(self, viewer: int) -> None:
        is_open = viewer == WATCHER or viewer in self.replay.people
        if not is_open and self._needs_unsealing(partial(self.see_as, viewer)):
            return
        self.viewer = viewer
        self.seat = viewer if viewer >= 0 else self.seat
        self.redraw()

    @property
    def _chart_shown(self) -> bool:
        roomy = self.app.size.height >= _ROOM_TO_SPARE
        return roomy if self._chart_wanted is None else self._chart_wanted

    def _paint(self) -> None:
        t = self.t
        tags = seat_notes(t, self._shown.kinds, self.view)
        scene = Scene(self.view, self.seat, self._shown.rounds, self._move_rows, tags=tags)
        scene.seats = self._shown.kinds
        scene.compact = self.is_compact
        self._scene = scene
        if self._browse:
            self._browse.dress(scene)
        else:
            scene.ask_height = max(2, len(self._move_rows(self.app.size.width - 4)))
        both = self.app.size.height >= _ROOM_FOR_BOTH
        self._chart.display = self._chart_shown
        self._chart.styles.height = _CHART_ROWS if both else "1fr"
        self.board.display = both or not self._chart_shown
        self.board.show(scene)
        for canvas in (self.title_bar, self._chart, self._timeline_bar, self.key_line):
            canvas.redraw()

    def title_row(self, width: int) -> Row:
        return title_row(self.t, self._scene, width)

    @property
    def _grade(self) -> Grade | None:
        count, grade = self.graded
        here = grade and (count, grade.played.move.seat) == (self.timeline.at, self.viewer)
        return grade if here else None

    def _viewer_words(self, viewer: int) -> str:
        if viewer >= 0:
            return self.t("replay.as_seat", name=clip(player_names(self.view)[viewer], 14))
        return self.t("replay.open" if viewer == REFEREE else "replay.public")

    def _draw_timeline(self, width: int, height: int) -> list[Row]:
        timeline = self.timeline
        count = f" {timeline.at:{len(str(timeline.length))}}/{timeline.length} "
        eyes = self._viewer_words(self.viewer)
        line = timeline_row(timeline, max(6, width - cells(count + eyes) - 5))
        button = [Span(" s ", "key", Do("eyes")), Span(eyes, "warn", Do("eyes"))]
        return [styled(fit([Span(" "), *line, Span(count, "bold"), *button], width), "stripe")]

    def _move_rows(self, width: int) -> list[Row]:
        """The grade of the move to come, or else the move just played."""
        if grade := self._grade:
            told = grade_rows(self.t, grade, player_names(self.view), width - 2)
        else:
            last = self.replay.last_move(self.viewer, self.timeline.at)
            told = wrap(last_move_row(self.t, last, player_names(self.view)), width - 2, indent=2)
        return [[Span(" "), *row] for row in told]

    def _draw_chart(self, width: int, height: int) -> list[Row]:
        foot = [] if self.board.display else sized(self._move_rows(width), 2)
        room = height - len(foot)
        view = self.view
        lines = score_chart(self.replay.standings, width - 2, room - 2, view.round)
        now = [Span(f" {own_score(p)}", f"seat-{p.seat} bold") for p in view.players]
        note = [Span(self.t("replay.scores_now"), "dim"), *now]
        return framed(lines, width, room, self.t("replay.chart"), note) + foot

    def _step(self, stride: Stride, forward: bool) -> None:
        if self._browse and stride == "phase":
            self._browse.press(Key.DOWN if forward else Key.UP)
            self._paint()
        else:
            self.seek(self.timeline.next_stop(stride, forward))

    def _steps(self) -> list[Action]:
        t = self.t
        actions = []
        for stride, (back, on, shown_as) in _STRIDES.items():
            label = t(f"replay.keys.{'tile' if self._browse and stride == 'phase' else stride}")
            later = t(f"replay.later.{stride}")
            earlier = t(f"replay.earlier.{stride}")
            forward = partial(self._step, stride, forward=True)
            backward = partial(self._step, stride, forward=False)
            actions += [
                Action(
                    f"on_{stride}",
                    label,
                    forward,
                    key=on,
                    rank=0 if shown_as else None,
                    shown_as=shown_as,
                    title=later,
                ),
                Action(f"back_{stride}", earlier, backward, key=back, rank=None),
            ]
        return actions

    def actions(self) -> list[Action]:
        t = self.t
        seats = range(len(self.view.players))
        viewers = [REFEREE, *seats, WATCHER]
        following = viewers[(viewers.index(self.viewer) + 1) % len(viewers)]
        numbered = zip(viewers, ["0", *(str(seat + 1) for seat in seats), "9"], strict=True)
        may_branch = self.play_on and self.view.step != "over"
        play_on = [Action("play_on", t("replay.keys.play_on"), self._play_on, key="p")]
        return [
            *self._steps(),
            Action("eyes", t("replay.keys.eyes"), partial(self.see_as, following), key="s", rank=2),
            Action("chart", t("replay.keys.chart"), self._toggle_chart, key="c"),
            Action("review", t("replay.keys.review"), self._review, key="a"),
            *(play_on if may_branch else []),
            Action("rivals", t("replay.keys.zones"), self._next_zones, rank=2),
            Action("inspect", t("replay.keys.tiles"), self._toggle_browse, rank=2),
            Action("read_on", t("table.keys.read_on"), self.board.read_on, READ_ON_KEY, rank=None),
            Action("log", t("table.log"), self._show_log, rank=None),
            Action("help", t("replay.keys.help"), self._show_help, key="f1", rank=0),
            *(
                Action(
                    f"as_{key}", self._viewer_words(v), partial(self.see_as, v), key=key, rank=None
                )
                for v, key in numbered
            ),
            Action("back", t("ui.back"), self._back, key="escape q", rank=0),
        ]

    def _back(self) -> None:
        if self._browse:
            self._toggle_browse()
        else:
            self.close()

    def _toggle_chart(self) -> None:
        self._chart_wanted = not self._chart_shown
        self._paint()

    def _toggle_browse(self) -> None:
        self._browse = None if self._browse else Browse(self.t, self.view, self.seat)
        self._paint()

    def _show_zones(self, seat: int) -> None:
        self.seat = seat
        self._browse = self._browse and Browse(self.t, self.view, seat)
        self._paint()

    def _next_zones(self) -> None:
        self._show_zones((self.seat + 1) % len(self.view.players))

    def clicked(self, hit: Hashable) -> None:
        match hit:
            case Do("table"):
                self._browse = None
                self._paint()
            case Seek(place=place):
                self.seek(place)
            case Seat(seat=seat):
                self._show_zones(seat)
            case Tile():
                browsers = (
                    Browse(self.t, self.view, seat) for seat in range(len(self.view.players))
                )
                self._browse = next((b for b in browsers if b.down.point(hit)), None)
                self.seat = self._browse.seat if self._browse else self.seat
                self._paint()
            case ("round", int(number)):
                self.seek(self.timeline.rounds.get(number, self.timeline.length))

    def on_canvas_dragged(self, message: Canvas.Dragged) -> None:
        self.clicked(message.target)

    def _show_log(self) -> None:
        def lines(width: int) -> list[Row]:
            told = self.replay.log(self.t, self.viewer, self.timeline.at, dice_tokens)
            return log_rows(self.t, told, width, self.viewer)

        self.app.push_screen(PageScreen(self.t("table.log"), lines, at_end=True))

    def _show_help(self) -> None:
        def lines(width: int) -> list[Row]:
            keys = {name: self.rftg.key_for(name) for name in ("rivals", "inspect", "log")}
            rows: list[Row] = [[]]
            for line in self.t("replay.help", **keys).splitlines():
                key, _, text = line.partition(": ")
                rows += wrap([Span(f"{key:18}", "key"), Span(text)], width, indent=18)
            return rows

        self.app.push_screen(PageScreen(self.t("replay.title"), lines))

    def _review(self) -> None:
        if not self._needs_unsealing(self._review):
            self.app.push_screen(ReviewScreen(self.replay, self.seat, self._show_graded, own=False))

    def _show_graded(self, seat: int, count: int, grade: Grade | None) -> None:
        """The review that was opened from here leads back here."""
        self.timeline.at = count
        self.graded = (count, grade)
        self.see_as(seat)
        self.app.pop_screen()

    def _play_on(self) -> None:
        # A game that is played on from here has the same dice to come.
        if self.play_on and not self._needs_unsealing(self._play_on):
            self.play_on(self.timeline.at, self.seat)


def review_screen(replay: Replay, seat: int, play_on: PlayOn | None = None) -> ReviewScreen:
    """A review whose moments open in a replay."""

    def open_moment(viewer: int, count: int, grade: Grade | None) -> None:
        screen = ReplayScreen(replay, viewer, count, play_on)
        screen.graded = count, grade
        screen.app.push_screen(screen)

    return ReviewScreen(replay, seat, open_moment, own=seat in replay.people)
