"""The game master's screen. It does what the shell's forum commands do, to the same file."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.widgets import DataTable

from rftg_tui.forum.entering import Post
from rftg_tui.forum.journal import EntryView
from rftg_tui.forum.markup import FORMATS
from rftg_tui.forum.report import PostRefused
from rftg_tui.game.ledger import Handover
from rftg_tui.session.game_master import GameMaster
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.names import phase_name, player_names
from rftg_tui.text.safe import printable
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Row, Span, clip
from rftg_tui.ui.render.seats import FIGURE_COLUMNS, TEXT_COLUMNS, seat_cells, section_rows
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.screens.dialogs import ChooseScreen
from rftg_tui.ui.screens.gm_box import PostBox
from rftg_tui.ui.screens.gm_dialogs import EntriesDialog, MessagesDialog, TalkDialog, ask_handover
from rftg_tui.ui.widgets.post_sheet import PostSheet
from rftg_tui.ui.widgets.report_panel import ReportPanel
from rftg_tui.ui.widgets.tables import RowTable, TableColumn, TableRow
from rftg_tui.ui.widgets.text import Panel, TextPage

_WATCH_SECONDS = 2


class _Amending(NamedTuple):
    number: int
    set_aside: str
    """What was in the box before."""


class GmScreen(BaseScreen[None]):
    LEAST_SIZE = (80, 23)
    AUTO_FOCUS = "TextArea"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (140, "-wide")]

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._game = GameMaster(path)
        self._shown = self._game.look()
        self._seat: int | None = None
        self._refused: PostRefused | None = None
        self._amending: _Amending | None = None
        self._box = PostBox()
        self._seats = RowTable(self._seat_columns, self._seat_rows, id="gm-seats")
        self._report = ReportPanel(self._game.awaited, self._talk_note)
        self._sheet = PostSheet(self._game, lambda: self._seat)

    def heading(self) -> str:
        return self.t("gm.title", file=clip(printable(self._game.path.name), 24))

    def status(self) -> str:
        view = self._shown.view
        step = phase_name(self.t, view.step)
        return self.t("gm.status", round=view.round, step=step, vp=view.vp_pool)

    def body(self) -> ComposeResult:
        secrets = TextPage(lambda width: section_rows(self._game.sheet(self.t, "seats"), width))
        for widget in (self._seats, secrets):
            widget.can_focus = False
        yield self._seats
        with Horizontal(classes="sheet"):
            with Vertical(id="gm-entry"):
                yield Panel(self._box, title=self._box_title, id="gm-box")
                yield self._report
            yield self._sheet
            yield Panel(secrets, title=lambda: self.t("gm.sheet.seats"), id="gm-secrets")

    def on_mount(self) -> None:
        self.set_interval(_WATCH_SECONDS, self.reload)
        self.redraw()

    def redraw(self) -> None:
        self._box.placeholder = self.t("gm.dropping" if self._amending else "gm.placeholder")
        super().redraw()

    def _seat_columns(self) -> list[TableColumn]:
        texts = [TableColumn(self.t(f"gm.column.{name}"), stretch=True) for name in TEXT_COLUMNS]
        return texts + [
            TableColumn(self.t(f"gm.column.{name}"), right=True) for name in FIGURE_COLUMNS
        ]

    def _seat_rows(self) -> list[TableRow]:
        return [
            TableRow(seat_cells(self.t, self._shown, player, player.seat == self._seat))
            for player in self._shown.view.players
        ]

    def _box_title(self) -> str:
        names = player_names(self._shown.view)
        who = self.t("gm.anyone") if self._seat is None else names[self._seat]
        if self._amending:
            return self.t("gm.amending", n=self._amending.number, name=who)
        return self.t("gm.from", name=who)

    def _talk_note(self) -> Row:
        return [Span(f"^o {self.t('gm.talk.count', n=len(self._box.talk))}", "dim")]

    def actions(self) -> list[Action]:
        t = self.t
        sheet = self._sheet
        return [
            Action("enter", t("gm.keys.enter"), self._enter, "ctrl+s f5", rank=0),
            Action("seat", t("gm.keys.seat"), self._next_seat, "tab"),
            Action("due", t("gm.keys.due"), self._show_due, "ctrl+d f9", rank=0),
            Action("talk", t("gm.keys.talk"), self._tick_talk, "ctrl+o", rank=1),
            Action("take_back", t("gm.keys.undo"), self._ask_to_undo, "ctrl+z f8", rank=2),
            Action("copy", t("gm.keys.copy"), self._copy, "ctrl+y f6", rank=2),
            Action("sheet", t("gm.keys.sheet"), sheet.next_sheet, "ctrl+l f7"),
            Action("entries", t("gm.keys.entries"), self._list_entries, "ctrl+g f3", rank=2),
            Action("handover", t("gm.keys.handover"), self._ask_handover, "ctrl+t f4", rank=3),
            Action("earlier", t("gm.keys.earlier"), lambda: sheet.turn(-1), "ctrl+b", rank=5),
            Action("later", t("gm.keys.later"), lambda: sheet.turn(1), "ctrl+n", rank=5),
            Action("format", t("gm.keys.format"), self._next_format, "ctrl+f", rank=5),
            Action("report", t("gm.keys.report"), self._report.turn_page, "ctrl+r", rank=4),
            Action("post_up", t("gm.keys.post_up"), sheet.page.action_page_up, "pageup", None),
            Action(
                "post_down", t("gm.keys.post_down"), sheet.page.action_page_down, "pagedown", None
            ),
            self.back_action()._replace(run=self._leave),
        ]

    def on_data_table_row_highlighted(self) -> None:
        if self._seats.mouse_hover and self._seats.hover_row == self._seats.cursor_row:
            self._choose_seat(self._seats.cursor_row)

    def on_data_table_row_selected(self, event: DataTable.RowSelected) -> None:
        self._choose_seat(event.cursor_row)

    def _choose_seat(self, seat: int | None) -> None:
        self._seat = seat
        self._changed()

    def _next_seat(self) -> None:
        seats = [None, *self._shown.people]
        at = seats.index(self._seat) + 1 if self._seat in seats else 0
        self._choose_seat(seats[at % len(seats)])

    @property
    def _refusal(self) -> PostRefused | None:
        """Why the post that is in the box is refused, if it is."""
        return self._refused if self._box.text == self._box.refused_text else None

    def _tick_talk(self) -> None:
        def ticked(numbers: frozenset[int] | None) -> None:
            if numbers is not None:
                self._box.tick(numbers)
                self._changed()

        if not self._box.text.strip():
            self.rftg.tell(self.t("gm.talk.no_post"))
            return
        refused = self._refusal.lines if self._refusal else set()
        self.app.push_screen(TalkDialog(self._box.document.lines, self._box.talk, refused), ticked)

    def _show_due(self) -> None:
        """The answer to the last post comes first."""
        refusal = self._refusal
        answers = refusal.messages(self.t) if refusal else self._game.receipts(self.t)
        messages = answers + self._game.all_due(self.t)
        self.app.push_screen(MessagesDialog(messages, self._shown.format))

    async def _next_format(self) -> None:
        following = FORMATS[(FORMATS.index(self._shown.format) + 1) % len(FORMATS)]
        try:
            await self._game.choose_format(following)
        except Problem as problem:
            self._report.tell(problem, refused=True)
        self._follow_game()

    def _copy(self) -> None:
        self.app.copy_to_clipboard(self._sheet.text)
        self.rftg.tell(self.t("gm.copied", format=self._shown.format))

    def on_text_area_changed(self) -> None:
        self._box.make_harmless()
        self._changed()

    def _job(self, save: bool) -> Callable[[], Awaitable[Problem]]:
        """What entering the box would do, as it stands now."""
        label = None if self._seat is None else str(self._seat + 1)
        post = Post(self._box.text, label, self._box.talk)
        if self._amending:
            replacement = post if post.text.strip() else None
            return partial(self._game.amend, self._amending.number, replacement, save)
        return partial(self._enter_noting_refusal, post, save)

    async def _enter_noting_refusal(self, post: Post, save: bool) -> Problem:
        try:
            told = await self._game.enter(post, save)
        except PostRefused as refused:
            self._refused = refused
            self._box.refused_text = post.text
            raise
        self._box.refused_text = None
        return told

    def _changed(self) -> None:
        waiting = self._amending or self._box.text.strip()
        self._report.preview(self._job(save=False) if waiting else None)
        self.redraw()

    async def _enter(self) -> None:
        if self._amending:
            self._confirm("amend", self._save_box)
        else:
            await self._save_box()

    async def _save_box(self) -> None:
        text = self._box.text
        if await self._do(self._job(save=True)):
            # Whatever was pasted while the bots thought is the next post.
            self._box.text = self._box.text.removeprefix(text)
            self._box.tick(frozenset())
            self._stop_amending()

    def _list_entries(self) -> None:
        def chosen(entry: EntryView | None) -> None:
            if entry:
                set_aside = self._amending.set_aside if self._amending else self._box.text
                self._amending = _Amending(entry.number, set_aside)
                self._box.text = entry.post.text
                self._box.tick(entry.post.talk)
                self._choose_seat(entry.seat)

        if entries := self._game.entries(self.t):
            self.app.push_screen(EntriesDialog(entries), chosen)
        else:
            self.rftg.tell(self.t("forum.entries.none"))

    def _stop_amending(self) -> None:
        if self._amending:
            self._box.text = self._amending.set_aside
            self._amending = None
        self._choose_seat(None)

    def _ask_handover(self) -> None:
        def hand_over(to: Handover) -> None:
            self.call_later(self._do, partial(self._game.hand_over, to))

        if self._seat is None:
            self.rftg.tell(self.t("gm.choose_seat"))
        else:
            ask_handover(self.app, self.t, self._shown, self._seat, hand_over)

    def _confirm(self, question: str, then: Callable[[], object]) -> None:
        t = self.t
        answers = [t(f"gm.{question}.yes"), t("gm.cancel")]

        def answered(answer: int | None) -> None:
            if answer == 0:
                self.call_later(then)

        text = t(f"gm.{question}.question")
        self.app.push_screen(ChooseScreen(self.heading(), text, answers), answered)

    def _ask_to_undo(self) -> None:
        self._confirm("undo", partial(self._do, self._game.undo))

    def _leave(self) -> None:
        if self._amending:
            self._stop_amending()
        elif self._box.text.strip():
            self._confirm("leave", self.close)
        else:
            self.close()

    def may_exit(self) -> bool:
        if not (self._box.text.strip() or self._amending):
            return True
        if not isinstance(self.app.screen, ChooseScreen):
            self._confirm("leave", self.app.exit)
        return False

    async def _do(self, job: Callable[[], Awaitable[Problem]]) -> bool:
        known = self._shown.posts
        try:
            self._report.tell(await job())
        except Problem as problem:
            why = problem.in_brief if isinstance(problem, PostRefused) else problem
            self._report.tell(why, refused=True)
            return False
        self._sheet.show_first_after(known)
        self._follow_game()
        return True

    def _follow_game(self) -> None:
        self._shown = self._game.look()
        if self._seat not in self._shown.people:
            self._seat = None
        self._changed()

    def reload(self) -> None:
        try:
            if self._game.reload():
                self._report.tell(self._game.awaited)
                self._sheet.show_first_after(self._game.look().posts)
                self._follow_game()
        except Problem as problem:
            self._report.tell(problem, refused=True)
