"""Setting up a table."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from textual.app import ComposeResult

from rftg_core.bots import LEVELS, Level
from rftg_core.state import MAX_PLAYERS, MIN_PLAYERS
from rftg_tui.render.rows import Row, Span, fit, paragraphs
from rftg_tui.screens.base import Action
from rftg_tui.ssh.screens.base import ServerScreen
from rftg_tui.ssh.screens.entries import Entries, Entry
from rftg_tui.ssh.tables import Seat
from rftg_tui.ssh.wording import clock_words, sitter
from rftg_tui.widgets.canvas import Canvas

_T = TypeVar("_T")
_CLOCKS = (15, 30, 60, 120, 300, 0)
_SITTERS: tuple[Level | None, ...] = (None, *LEVELS)


def _next(options: Sequence[_T], current: _T, by: int) -> _T:
    return options[(options.index(current) + by) % len(options)]


class NewTableScreen(ServerScreen):
    def __init__(self) -> None:
        super().__init__()
        self._entries = Entries()
        self._count = 2
        self._others: list[Level | None] = [None] * (MAX_PLAYERS - 1)
        self._clock = 120
        self._private = False
        self._with_hints = False

    def heading(self) -> str:
        return self.t("ssh.lobby.new_title")

    def body(self) -> ComposeResult:
        yield Canvas(height=1)
        yield self._entries
        yield Canvas(self._draw_notes, height=7)

    def actions(self) -> list[Action]:
        t = self.t
        return [
            Action("create", t("ssh.new.create"), self._create, "enter", rank=0),
            Action(
                "next", t("ssh.new.change"), partial(self._change, 1), "right space", shown_as="←→"
            ),
            Action("previous", t("ssh.new.change_back"), partial(self._change, -1), "left", None),
            self.back_action(),
        ]

    def on_mount(self) -> None:
        self.redraw()

    def on_choices_chosen(self) -> None:
        self._entries.choose()

    def _field(self, key: str | int, label: str, value: str) -> Entry:
        row = [*fit([Span(label)], 18), Span("◂ ", "dim"), Span(value, "bold"), Span(" ▸", "dim")]
        return Entry(row, key, partial(self._change, 1))

    def redraw(self) -> None:
        t = self.t
        me = [*fit([Span(t("ssh.seat.number", n=1))], 20), Span(self.visitor.person.nickname)]
        seats = [
            self._field(index, t("ssh.seat.number", n=index + 2), sitter(t, Seat(bot=level)))
            for index, level in enumerate(self._others[: self._count - 1])
        ]
        access = t("ssh.new.private" if self._private else "ssh.new.public")
        hints = t("ssh.new.allowed" if self._with_hints else "ssh.new.off")
        self._entries.show(
            [
                self._field("count", t("ssh.new.players"), str(self._count)),
                Entry(me),
                *seats,
                Entry([]),
                self._field("clock", t("ssh.new.pace"), clock_words(t, self._clock)),
                self._field("private", t("ssh.new.access"), access),
                self._field("hints", t("ssh.new.hints"), hints),
                Entry([]),
                Entry([Span(t("ssh.new.create_title"), "accent")], "create", self._create),
            ]
        )
        super().redraw()

    def _draw_notes(self, width: int, height: int) -> list[Row]:
        pace = self.t("ssh.new.about_live" if self._clock else "ssh.new.about_slow")
        access = self.t("ssh.new.about_private" if self._private else "ssh.new.about_public")
        text = f"{pace}\n{access}\n{self.t('ssh.new.about_start')}"
        return [[Span("  "), *row] for row in paragraphs(text, width - 4, "dim")]

    def _change(self, by: int) -> None:
        match self._entries.current.key:
            case int(index):
                self._others[index] = _next(_SITTERS, self._others[index], by)
            case "count":
                self._count = _next(range(MIN_PLAYERS, MAX_PLAYERS + 1), self._count, by)
            case "clock":
                self._clock = _next(_CLOCKS, self._clock, by)
            case "private":
                self._private = not self._private
            case "hints":
                self._with_hints = not self._with_hints
        self.redraw()

    def _create(self) -> None:
        app, others = self.visitor, self._others[: self._count - 1]
        self.go_to(
            lambda: app.hall.create(
                app.person, others, self._private, self._clock, self._with_hints
            )
        )
