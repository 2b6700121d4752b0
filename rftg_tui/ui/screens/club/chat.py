"""Chat, as a panel of the lobby, of a waiting table or of a game."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult
from textual.containers import Container

from rftg_tui.session.club_views import ChatMessage
from rftg_tui.session.table_visit import TableVisit
from rftg_tui.text.times import chat_time, zone_name
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Row, Span, fit, wrap
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.screens.club.base import ClubApp
from rftg_tui.ui.screens.club.rows import color_of
from rftg_tui.ui.widgets.controls import TextField
from rftg_tui.ui.widgets.text import Panel, TextPage

_MAX_DRAFT = 1000
"""More than a message may have, so that a long paste is refused and not cut."""
_WIDE = 192
"""From here the board keeps the 160 columns in which it shows everything."""
_LOW_AND_WIDE = (116, 28)
_TALL = 36


class ChatPanel(Panel):
    """With `typing`, it takes the keys from the start, as the chat of the screen before had."""

    def __init__(self, app: ClubApp, table: TableVisit | None, typing: bool = False) -> None:
        super().__init__(title=self._heading, note=self._zone, id="chat")
        self._club_app = app
        self._table = table
        self._starts_typing = typing
        self._look = table.chat if table else app.visit.view.chat
        self._chat = self._look()
        self._page = TextPage(self._lines, at_end=True)
        self._page.can_focus = False
        self._table_id = table.id if table else None
        self._field = TextField(
            app.drafts.get(self._table_id, ""),
            placeholder=lambda: app.t("visit.chat.placeholder"),
            limit=_MAX_DRAFT,
        )
        self.one_line = False
        """Only the last message is shown, as much of it as fits."""

    def compose(self) -> ComposeResult:
        yield self._page
        yield self._field

    def on_mount(self) -> None:
        self.watch(self._field, "value", self._keep_draft, init=False)
        if self._starts_typing:
            self.start_typing()

    def _keep_draft(self, text: str) -> None:
        """What is typed outlives the screen that it was typed on."""
        self._club_app.drafts[self._table_id] = text

    @property
    def messages(self) -> list[ChatMessage]:
        return self._chat.messages

    def _heading(self) -> str:
        table = self._table.view if self._table else None
        watching = table and table.person not in table.listing.people
        return self._club_app.t("visit.chat.watchers" if watching else "visit.chat.heading")

    def _zone(self) -> Row:
        return [Span(zone_name(self._chat.now), "dim")]

    def message_row(self, message: ChatMessage) -> Row:
        app = self._club_app
        # A single line has no frame to name the zone in.
        moment = "" if self.one_line else chat_time(message.at, self._chat.now)
        row = [Span(f"{moment} ", "dim")] if moment else []
        if message.channel == "host":
            return [*row, Span(app.t("club.said.host", text=message.text), "warn")]
        if message.channel == "watchers":
            row.append(Span(f"{app.t('visit.chat.watcher')} ", "dim"))
        seat = self._table.view.listing.seat_of(message.person) if self._table else None
        color = color_of(message.person if seat is None else seat)
        return [*row, Span(f"{message.name}:", color), Span(f" {message.text}")]

    def _lines(self, width: int) -> list[Row]:
        if self.one_line:
            return [fit(self.message_row(message), width) for message in self.messages[-1:]]
        height = self._page.size.height
        whole = self._page.text.has_class("-whole")
        shown = self.messages if whole else self.messages[-max(1, height) :]
        rows = [row for one in shown for row in wrap(self.message_row(one), width, indent=2)]
        rows = rows or wrap(self._club_app.t("visit.chat.empty"), width, role="dim")
        rows = [*([] for _ in range(height - len(rows))), *rows]
        return rows if whole else rows[-max(1, height) :]

    def catch_up(self) -> list[ChatMessage]:
        """Show what has been said since the last time, and return it."""
        before = self._chat
        self._chat = self._look()
        if before.messages != self.messages:
            self._page.redraw()
        return [message for message in self.messages if message.id > before.last_id]

    @property
    def typing(self) -> bool:
        if not (self.is_mounted and self.is_attached):
            return self._starts_typing
        return self.screen.focused is self._field

    def start_typing(self) -> None:
        self.screen.set_focus(self._field, scroll_visible=False)
        self._field.cursor_position = len(self._field.value)

    def _show_whole(self, whole: bool) -> None:
        """Only what fits is drawn until someone may scroll: a text that grows costs a layout."""
        if whole != self._page.text.has_class("-whole"):
            self._page.text.set_class(whole, "-whole")
            self._page.redraw()
            self._page.anchor()

    def on_descendant_focus(self) -> None:
        self._show_whole(True)

    def on_descendant_blur(self) -> None:
        self._show_whole(False)

    def on_mouse_scroll_up(self) -> None:
        self._show_whole(True)

    def redraw(self) -> None:
        self.catch_up()
        super().redraw()

    def on_resize(self) -> None:
        self.call_after_refresh(self.redraw_messages)

    def redraw_messages(self) -> None:
        self._page.redraw()

    def actions(self, leave: Callable[[], object], label_key: str = "ui.back") -> list[Action]:
        """The screen's keys while someone types. `leave` takes the focus elsewhere."""
        t = self._club_app.t
        page = self._page
        return [
            Action("send", t("visit.chat.send"), partial(self._send, leave), key="enter", rank=0),
            Action("back", t(label_key), leave, key="escape", rank=0),
            Action("older", t("ui.scroll"), page.action_scroll_up, key="up", shown_as="↑↓"),
            Action("newer", t("visit.chat.newer"), page.action_scroll_down, key="down", rank=None),
            self.mute_action()._replace(key="ctrl+o", rank=2),
        ]

    async def _send(self, leave: Callable[[], object]) -> None:
        if not self._field.value.strip():
            leave()
            return
        with self._club_app.warning_of_refusals():
            await self._club_app.visit.run("say", self._field.value)
            self._field.clear()
            self.catch_up()
            self._page.anchor()

    def mute_action(self) -> Action:
        return Action(
            "mute", self._club_app.t("visit.chat.mute"), self._ask_whom_to_mute, rank=None
        )

    def _ask_whom_to_mute(self) -> None:
        app = self._club_app
        t = app.t
        near = [message.person for message in reversed(self.messages)]
        if self._table:
            near += [*self._table.view.listing.people, *self._table.view.present]
        answers: dict[str, tuple[str, ...]] = {}
        for name, is_muted in app.visit.view.whom_to_mute(near).items():
            command = "unmute" if is_muted else "mute"
            answers[t(f"visit.chat.{command}_one", name=name)] = (command, name)
        if answers:
            app.choose(t("visit.chat.mute_title"), t("visit.chat.about_mute"), answers)
        else:
            app.tell(t("visit.chat.nobody"))


class TableChat(Container):
    """The chat's place beside a game: a column if there is room, and otherwise a strip below.

    It takes no room, and costs no widgets, until something is said or typed.
    """

    def __init__(self, panel: ChatPanel) -> None:
        super().__init__(id="table-chat")
        self._panel = panel
        self._arranged_for = self.app.size
        self.display = False

    async def on_mount(self) -> None:
        self.screen.screen_layout_refresh_signal.subscribe(self, self._follow_size)
        await self._arrange()

    async def _arrange(self, will_type: bool = False) -> None:
        typing = will_type or self._panel.typing
        width, height = self.app.size
        wanted = typing or bool(self._panel.messages)
        self.display = wanted
        self._arranged_for = self.app.size
        if width >= _WIDE or (width >= _LOW_AND_WIDE[0] and height < _LOW_AND_WIDE[1]):
            shape = "-column"
        else:
            shape = "-below" if typing or height >= _TALL else "-line"
        if not self.has_class(shape):
            self.set_classes(shape)
            self._panel.one_line = shape == "-line"
            self._panel.redraw_messages()
        self.screen.set_class(wanted and shape == "-below", "-chat-below")
        if wanted and not self.children:
            await self.mount(self._panel)

    async def _follow_size(self, screen: object) -> None:
        if self._arranged_for != self.app.size:
            await self._arrange()

    def catch_up(self) -> list[ChatMessage]:
        if fresh := self._panel.catch_up():
            self.call_later(self._arrange)
        return fresh

    async def start_typing(self) -> None:
        await self._arrange(will_type=True)
        self._panel.start_typing()
        self._redraw_screen()

    def on_descendant_focus(self) -> None:
        self._redraw_screen()

    async def on_descendant_blur(self) -> None:
        await self._arrange()
        self._redraw_screen()

    async def on_click(self) -> None:
        if not self.screen.selections:
            await self.start_typing()

    def _redraw_screen(self) -> None:
        if isinstance(self.screen, BaseScreen):
            self.screen.redraw()
