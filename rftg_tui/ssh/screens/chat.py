"""A table's chat."""

from textual.app import ComposeResult
from textual.widgets import Input

from rftg_tui.club.chat import MAX_CHAT, ChatMessage
from rftg_tui.ssh.screens.base import ServerScreen
from rftg_tui.ssh.table_visit import TableVisit
from rftg_tui.text.catalogue import Problem
from rftg_tui.ui.render.rows import Row, Span, wrap
from rftg_tui.ui.screens.base import Action
from rftg_tui.ui.screens.dialogs import ChooseScreen
from rftg_tui.ui.widgets.scrolling import Page


def said_row(said: ChatMessage) -> Row:
    """The mark sets what people type apart from what the game reports."""
    return [Span(f"» {said.name}: ", "accent"), Span(said.text)]


def chat_rows(visit: TableVisit, width: int) -> list[Row]:
    return [row for said in visit.chat for row in wrap(said_row(said), width, indent=4)]


class ChatScreen(ServerScreen):
    def __init__(self, visit: TableVisit) -> None:
        super().__init__()
        self._visit = visit
        self._page = Page(self._lines, at_end=True)
        self._input = Input(max_length=MAX_CHAT, compact=True)
        self._input.cursor_blink = False
        self._input.styles.margin = (1, 1)
        self._last = visit.chat

    def heading(self) -> str:
        return self.t("ssh.chat.heading", table=self._visit.room.listing.id)

    def status(self) -> str:
        awaited = self._visit.room.listing.awaits(self._visit.person.id)
        return f"★ {self.t('club.mine.your_move')}" if awaited else ""

    def body(self) -> ComposeResult:
        self._input.placeholder = self.t("ssh.chat.placeholder")
        yield self._page
        yield self._input

    def _lines(self, width: int) -> list[Row]:
        return chat_rows(self._visit, width) or [[Span(self.t("ssh.chat.empty"), "dim")]]

    def actions(self) -> list[Action]:
        return [
            Action("send", self.t("ssh.chat.send"), self.on_input_submitted, "enter"),
            Action(
                "mute", self.t("ssh.chat.mute"), lambda: ask_whom_to_mute(self, self._visit), "tab"
            ),
            self.back_action(),
        ]

    def room_changed(self) -> None:
        if self._last != self._visit.chat:
            self._last = self._visit.chat
            self._page.top = 10**9
        self.redraw()

    def on_input_submitted(self) -> None:
        if not self._input.value.strip():
            self.close()
            return
        try:
            self._visit.say(self._input.value)
            self._input.clear()
        except Problem as problem:
            self.visitor.warn(problem)


def ask_whom_to_mute(screen: ServerScreen, visit: TableVisit) -> None:
    t, others = screen.t, visit.others()
    if not others:
        screen.visitor.tell(t("ssh.chat.nobody"))
        return

    def toggle(index: int | None) -> None:
        if index is not None:
            other = list(others)[index]
            visit.set_muted(other, other not in visit.muted)
            screen.redraw()

    answers = [
        t("ssh.chat.unmute_one" if other in visit.muted else "ssh.chat.mute_one", name=name)
        for other, name in others.items()
    ]
    question = ChooseScreen(t("ssh.chat.mute_title"), t("ssh.chat.about_mute"), answers)
    screen.app.push_screen(question, toggle)
