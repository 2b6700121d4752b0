"""The game master's screen. It does what `move`, `undo` and `post` do, to the same file."""

import asyncio
import re
from collections.abc import Callable, Hashable
from contextlib import suppress
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import TextArea

from rftg_tui.forum.commands import Done, enter_post, undo_entry
from rftg_tui.forum.markup import FORMATS, Section, render
from rftg_tui.forum.order_queue import pending_of
from rftg_tui.forum.posts import due_posts, private_message, public_post, referee_sheet
from rftg_tui.forum.report import awaited
from rftg_tui.orders.phrasing import Phrase
from rftg_tui.saves.opening import open_game
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.names import phase_name, player_names
from rftg_tui.text.safe import printable
from rftg_tui.ui.render.keybar import Do
from rftg_tui.ui.render.rows import Row, Span, clip, fit, width_of, wrap
from rftg_tui.ui.render.seats import SeatLine, seat_rows
from rftg_tui.ui.screens.base import Action, BaseScreen
from rftg_tui.ui.screens.dialogs import ChooseScreen
from rftg_tui.ui.widgets.canvas import Canvas
from rftg_tui.ui.widgets.scrolling import Page

_SHEETS = ("post", "private", "seats")
_WIDE = 130
_WATCH_SECONDS = 2


def _rule(width: int, *parts: Span) -> list[Row]:
    row = [span for part in parts for span in (Span("─ ", "frame"), part, Span(" "))]
    return [fit([*row, Span("─" * (width - 1 - width_of(row)), "frame")], width)]


def _section_rows(sections: list[Section], width: int) -> list[Row]:
    rows: list[Row] = []
    for heading, lines in sections:
        rows += wrap(heading, width, role="title") if heading else []
        # A figure stays on the line of its label.
        glued = (re.sub(": (?=[0-9$])", ":\u00a0", line) for line in lines)
        rows += [row for line in glued for row in wrap(line, width, indent=2)] + [[]]
    return rows[:-1]


class GmScreen(BaseScreen[None]):
    AUTO_FOCUS = "TextArea"
    DEFAULT_CSS = """
    GmScreen Horizontal { height: 1fr; }
    GmScreen TextArea { height: 1fr; max-height: 14; margin: 0 1; scrollbar-size-vertical: 1; }
    """

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self._changed_at = self._stamp()
        self._table = open_game(path).table
        self._seat: int | None = None
        self._skip_prose = False
        self._sheet = self._format = 0
        self._post = len(due_posts(self._table.record)) - 1
        self._told: Problem = Phrase(lambda t: awaited(t, self._table))
        self._refused = False
        self._box = TextArea(compact=True, highlight_cursor_line=False)
        self._box.cursor_blink = False
        self._report = Page(self._report_rows)
        self._page = Page(lambda width: _section_rows(self._sections(), width))
        self._aside = Vertical(
            Canvas(lambda width, _: _rule(width, Span(self.t("gm.sheet.seats"), "bold")), height=1),
            Page(lambda width: _section_rows(referee_sheet(self.t, self._table), width)),
        )

    def heading(self) -> str:
        return self.t("gm.title", file=clip(printable(self._path.name), 24))

    def status(self) -> str:
        state = self._table.state
        step = phase_name(self.t, state.step)
        return self.t("gm.status", round=state.round, step=step, vp=state.vp_pool)

    def body(self) -> ComposeResult:
        yield Canvas(self._seat_rows, height=len(self._table.seats) + 1)
        with Horizontal():
            with Vertical():
                yield Canvas(self._box_rule, height=1)
                yield self._box
                yield Canvas(self._report_rule, height=1)
                yield self._report
            with Vertical():
                yield Canvas(self._sheet_rule, height=1)
                yield self._page
            yield self._aside

    def on_mount(self) -> None:
        self.set_interval(_WATCH_SECONDS, self.reload)
        self.redraw()

    def on_resize(self) -> None:
        self._aside.display = self.app.size.width >= _WIDE

    def redraw(self) -> None:
        self._box.placeholder = self.t("gm.placeholder")
        super().redraw()

    def _seat_rows(self, width: int, height: int) -> list[Row]:
        kept = [order.seat for order in pending_of(self._table).kept if not order.doubtful]
        counts = [kept.count(seat) for seat in range(len(self._table.seats))]
        return seat_rows(self.t, self._table.state, counts, self._seat, width)

    def _box_rule(self, width: int, height: int) -> list[Row]:
        names = player_names(self._table.state)
        who = self.t("gm.anyone") if self._seat is None else names[self._seat]
        return _rule(width, Span(self.t("gm.from", name=who), "bold", Do("seat")))

    def _report_rule(self, width: int, height: int) -> list[Row]:
        prose = self.t("gm.prose.skipped" if self._skip_prose else "gm.prose.refused")
        title = Span(self.t("gm.report"), "bold")
        return _rule(width, title, Span(f"^o {prose}", "dim", Do("prose")))

    def _sheet_rule(self, width: int, height: int) -> list[Row]:
        t, count = self.t, len(due_posts(self._table.record))
        parts = [Span(t(f"gm.sheet.{_SHEETS[self._sheet]}"), "bold", Do("sheet"))]
        if _SHEETS[self._sheet] == "post" and count:
            parts.append(Span(f"^b {self._post + 1}/{count} ^n", "dim", Do("earlier")))
        return _rule(width, *parts, Span(f"^f {FORMATS[self._format]}", "dim", Do("format")))

    def _report_rows(self, width: int) -> list[Row]:
        role = "bad" if self._refused else ""
        lines = self._told.describe(self.t).split("\n")
        return [row for line in lines for row in wrap(line, width, 2, role)]

    def _sections(self) -> list[Section]:
        t, record, sheet = self.t, self._table.record, _SHEETS[self._sheet]
        if sheet == "seats":
            return referee_sheet(t, self._table)
        if sheet == "post":
            posts = due_posts(record)
            return public_post(t, record, posts[self._post] if posts else None)
        if self._seat is None:
            return [Section("", [t("gm.choose_seat")])]
        return private_message(t, record, self._seat, None)

    def actions(self) -> list[Action]:
        t = self.t
        return [
            Action("enter", t("gm.keys.enter"), self._enter, "ctrl+s f5", rank=0),
            Action("seat", t("gm.keys.seat"), self._next_seat, "tab"),
            Action("take_back", t("gm.keys.undo"), self._ask_to_undo, "ctrl+z f8", rank=0),
            Action("copy", t("gm.keys.copy"), self._copy, "ctrl+y f6", rank=0),
            Action("sheet", t("gm.keys.sheet"), self._next_sheet, "ctrl+l f7"),
            Action("earlier", t("gm.keys.earlier"), lambda: self._turn(-1), "ctrl+b", rank=4),
            Action("later", t("gm.keys.later"), lambda: self._turn(1), "ctrl+n", rank=4),
            Action("format", t("gm.keys.format"), self._next_format, "ctrl+f", rank=4),
            Action("prose", t("gm.keys.prose"), self._toggle_prose, "ctrl+o", rank=4),
            Action("report", t("gm.keys.report"), self._scroll_report, "ctrl+r", rank=4),
            self.back_action()._replace(run=self._leave),
        ]

    async def take_key(self, key: str) -> bool:
        # The other keys that scroll move the cursor in the box.
        if key in ("up", "down", "home", "end"):
            return False
        return await super().take_key(key)

    def scroller(self) -> Page:
        return self._page

    def clicked(self, hit: Hashable) -> None:
        if isinstance(hit, SeatLine):
            self._seat = None if hit.seat == self._seat else hit.seat
            self.redraw()

    def on_text_area_changed(self) -> None:
        harmless = "\n".join(map(printable, self._box.document.lines))
        if harmless != "\n".join(self._box.document.lines):
            self._box.text = harmless

    def _next_seat(self) -> None:
        seats = [None, *self._table.people]
        self._seat = seats[(seats.index(self._seat) + 1) % len(seats) if self._seat in seats else 0]
        self.redraw()

    def _next_sheet(self) -> None:
        self._sheet, self._page.top = (self._sheet + 1) % len(_SHEETS), 0
        self.redraw()

    def _next_format(self) -> None:
        self._format = (self._format + 1) % len(FORMATS)
        self.redraw()

    def _toggle_prose(self) -> None:
        self._skip_prose = not self._skip_prose
        self.redraw()

    def _turn(self, by: int) -> None:
        self._post = (self._post + by) % max(1, len(due_posts(self._table.record)))
        self._sheet = self._page.top = 0
        self.redraw()

    def _scroll_report(self) -> None:
        top = self._report.top
        self._report.take_key("pagedown")
        if self._report.top == top:
            self._report.take_key("home")

    def _copy(self) -> None:
        self.app.copy_to_clipboard(render(self._sections(), FORMATS[self._format]))
        self.rftg.tell(self.t("gm.copied", format=FORMATS[self._format]))

    async def _enter(self) -> None:
        text, label = self._box.text, None if self._seat is None else str(self._seat + 1)
        if await self._do(lambda: enter_post(self._path, text, label, self._skip_prose)):
            # Whatever was pasted while the bots thought is the next post.
            self._box.text = self._box.text.removeprefix(text)
            self._seat = None
            self.redraw()

    def _confirm(self, question: str, then: Callable[[], object]) -> None:
        t = self.t
        answers = [t(f"gm.{question}.yes"), t("gm.cancel")]

        def answered(answer: int | None) -> None:
            if answer == 0:
                self.call_later(then)

        text = t(f"gm.{question}.question")
        self.app.push_screen(ChooseScreen(self.heading(), text, answers), answered)

    def _ask_to_undo(self) -> None:
        self._confirm("undo", lambda: self._do(lambda: undo_entry(self._path)))

    def _leave(self) -> None:
        if self._box.text.strip():
            self._confirm("leave", self.close)
        else:
            self.close()

    async def _do(self, work: Callable[[], Done]) -> bool:
        known = len(due_posts(self._table.record))
        try:
            done = await asyncio.to_thread(work)
        except Problem as problem:
            self._told, self._refused = problem, True
        else:
            self._told, self._refused, self._table = done.told, False, done.opened.table
            self._changed_at = self._stamp()
            # One entry can make two posts due, and the earlier is to be sent first.
            self._post = min(known, len(due_posts(self._table.record)) - 1)
            self._page.top = 0
        self._report.top = 0 if self._refused else 10**9
        self.redraw()
        return not self._refused

    def _stamp(self) -> int:
        with suppress(OSError):
            return self._path.stat().st_mtime_ns
        return 0

    def reload(self) -> None:
        """Follow what the shell's commands do to the file."""
        if self._changed_at != (stamp := self._stamp()):
            self._changed_at = stamp
            try:
                self._table = open_game(self._path).table
            except Problem as problem:
                self._told, self._refused = problem, True
            else:
                self._told, self._refused = Phrase(lambda t: awaited(t, self._table)), False
            self._post = len(due_posts(self._table.record)) - 1
            self._seat = self._seat if self._seat in self._table.people else None
            self.redraw()
