"""An app that shares its process with others, and must do nothing to its neighbours."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, cast

from rich.color import ColorSystem
from textual.dom import DOMNode
from textual.widget import Widget

from rftg_tui.ssh.bridge.driver import ChannelDriver
from rftg_tui.ssh.transport.session import Session
from rftg_tui.text.catalogue import Problem
from rftg_tui.ui.app import RftgApp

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


class ChannelApp(RftgApp):
    session: Session

    def warn(self, problem: Problem) -> None:
        self.tell(problem.describe(self.t), "warning")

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
        _log.error("the app of %s failed", self.session.person.nickname, exc_info=error)
        self.session.end(Problem("ssh.crashed"))
        self._close_messages_no_wait()

    def _register_child(self, parent: DOMNode, child: Widget, *place: Any, **named: Any) -> None:
        self.session.nodes.update((self, child))
        super()._register_child(parent, child, *place, **named)

    def _set_pointer_shape(self, shape: str) -> None:
        """Its sequence ends in a bell, which a terminal that does not know it would ring."""

    def _print_error_renderables(self) -> None:
        self._exit_renderables.clear()

    async def _run_on_channel(self) -> None:
        """As `run_async`, which would also replace the loop's task factory."""
        self.driver_class = cast(Any, partial(ChannelDriver, session=self.session))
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

    async def run_in_session(self) -> None:
        """Run until the person quits or the session ends."""
        try:
            await self.session.until_ended(self._run_on_channel(), self.exit)
        finally:
            if self._driver:
                self._driver.stop_application_mode()
