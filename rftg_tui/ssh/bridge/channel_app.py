"""An app that shares its process with others, and must do nothing to its neighbours."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, cast
from weakref import WeakSet

from rich.color import ColorSystem
from textual.dom import DOMNode
from textual.widget import Widget

from rftg_tui.session.commands.command import Place
from rftg_tui.session.visit import Visit
from rftg_tui.settings.preferences import Settings, language_of
from rftg_tui.ssh.bridge.driver import ChannelDriver
from rftg_tui.ssh.transport.channel import SshChannel
from rftg_tui.system.terminal import terminal_from
from rftg_tui.text.catalogue import Problem
from rftg_tui.ui.club_app import VisitorApp

_log = logging.getLogger(__name__)


def take_apart(nodes: Iterable[DOMNode]) -> None:
    """Break the cycles of an app that has ended, so that it is freed without a collection."""
    ended = list(nodes)
    if any(node.is_running for node in ended):
        return
    while ended:
        attributes = vars(ended.pop())
        # Scroll bars, and the nodes that stand for styles, are never registered with the app.
        ended += [value for value in attributes.values() if isinstance(value, DOMNode)]
        ended += [styles.node for styles in attributes.get("_component_styles", {}).values()]
        attributes.clear()


class ChannelApp(VisitorApp):
    def __init__(self, channel: SshChannel, visit: Visit, place: Place | None) -> None:
        self.channel = channel
        self.nodes: WeakSet[DOMNode] = WeakSet()
        """The app, and every screen and widget of it that is still in memory."""
        # Many clients send no locale, and nearly all of those show UTF-8.
        terminal = terminal_from(channel.environment, unicode_by_default=True)
        super().__init__(visit, place, terminal, language_of(Settings(), channel.environment))

    def on_behalf(self, callback: Callable[[], object]) -> None:
        """Run this app's code from anywhere. Textual finds `self.app` in the caller's context,
        which may be another person's, and a failure here must end this session alone."""
        with self._context():
            try:
                callback()
            except Exception as error:
                self._handle_exception(error)

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print the traceback with its locals, which hold the game's secrets."""
        _log.error("the app of %s failed", self.visit.view.me().name, exc_info=error)
        self.channel.end(Problem("ssh.crashed"))
        self._close_messages_no_wait()

    def _register_child(self, parent: DOMNode, child: Widget, *place: Any, **named: Any) -> None:
        self.nodes.update((self, child))
        super()._register_child(parent, child, *place, **named)

    def _set_pointer_shape(self, shape: str) -> None:
        """Its sequence ends in a bell, which a terminal that does not know it would ring."""

    def _print_error_renderables(self) -> None:
        self._exit_renderables.clear()

    async def _run_on_channel(self) -> None:
        """As `run_async`, which would also replace the loop's task factory."""
        self.driver_class = cast(Any, partial(ChannelDriver, channel=self.channel))
        # Rich keeps each style's escape codes for the whole process, whatever the depth they were
        # made for. So every app draws in true color, and its driver reduces that.
        self.console._color_system = ColorSystem.TRUECOLOR
        self._loop = asyncio.get_running_loop()

        def ready() -> None:
            self.call_after_refresh(cast(ChannelDriver, self._driver).start_input)

        with self._context():
            try:
                await self._process_messages(ready_callback=ready)
            finally:
                await self._shutdown()

    async def run_until_ended(self) -> None:
        """Run until the person quits or the session ends."""
        try:
            await self.channel.until_ended(self._run_on_channel(), self.exit)
        finally:
            self.visit.on_news = None
            self.visit.leave_table(on_purpose=not self.channel.ended.is_set())
            if self._driver:
                self._driver.stop_application_mode()
