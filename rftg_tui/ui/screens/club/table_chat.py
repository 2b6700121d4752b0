"""The chat's place beside a game: a column if there is room, and otherwise a strip below."""

from textual.containers import Container

from rftg_tui.session.club_views import ChatMessage
from rftg_tui.ui.screens.base import BaseScreen
from rftg_tui.ui.screens.club.chat import ChatPanel

_WIDE = 192
"""From here the board keeps the 160 columns in which it shows everything."""
_LOW_AND_WIDE = (116, 28)
_TALL = 36


class TableChat(Container):
    """It takes no room, and costs no widgets, until something is said or typed."""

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
