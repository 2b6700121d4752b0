"""Textual over an SSH channel. All of the server's use of Textual's private API is here.

Textual assumes one app a process, so this also undoes what an app would do to its neighbours.
"""

import asyncio
import logging
import re
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext
from functools import lru_cache
from typing import TYPE_CHECKING, Any, cast

import textual.app
from rich.color import Color, ColorSystem
from rich.console import COLOR_SYSTEMS
from textual import constants, events
from textual._styles_cache import StylesCache
from textual._xterm_parser import XTermParser
from textual.css.stylesheet import Stylesheet
from textual.dom import DOMNode
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from rftg_tui.club.limits import Allowance
from rftg_tui.ssh.session import Session
from rftg_tui.text.catalogue import Problem
from rftg_tui.ui.app import RftgApp

if TYPE_CHECKING:
    from textual.css.model import RuleSet

# The other screen, no cursor, no wrapping, the mouse while a button is down, bracketed paste.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1002h\x1b[?1006h\x1b[?2004h"
_LEAVE = "\x1b[?2004l\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"
_TRUE_COLOR = re.compile(r"(?<=[\[;])[34]8;2;\d+;\d+;\d+(?=[;m])")
_STYLE = re.compile(r"\x1b\[[0-9;]+m")
_MAX_SEQUENCE = 4096
_MAX_QUEUE = 500
_HOPS = 4
"""Turns of the loop in which an event gets from the app to the screen that acts on it."""
_LONGEST_REST = 0.25
_RESIZE_SECONDS = 0.1
_log = logging.getLogger(__name__)

# Overlapping apps would each put back another's capture, and keep the streams captured for good.
vars(textual.app).update(redirect_stdout=nullcontext, redirect_stderr=nullcontext)

_parse_rules = Stylesheet._parse_rules
_parsed: dict[object, list["RuleSet"]] = {}


def _parse_rules_once(sheet: Stylesheet, *args: Any, **kwargs: Any) -> list["RuleSet"]:
    """Parsing the same few stylesheets is most of the time that an app takes to start."""
    key = (tuple(sheet._variables.items()), args, tuple(kwargs.items()))
    if key not in _parsed:
        _parsed[key] = _parse_rules(sheet, *args, **kwargs)
    return _parsed[key]


cast(Any, Stylesheet)._parse_rules = _parse_rules_once


# These are cached for the process by instance, which keeps hundreds of ended apps in memory.
for _owner, _name in ((XTermParser, "_parse_extended_key"), (StylesCache, "get_inner_outer")):
    setattr(_owner, _name, getattr(_owner, _name).__wrapped__)


_divide = Strip.divide


def _divide_without_cycle(strip: Strip, cuts: Iterable[int]) -> Sequence[Strip]:
    """An uncut row would cache itself, and then only a full garbage collection could free it."""
    cuts = list(cuts)
    return [strip] if cuts == [strip.cell_length] else _divide(strip, cuts)


cast(Any, Strip).divide = _divide_without_cycle


@lru_cache(maxsize=4096)
def _reduced(style: str, system: ColorSystem) -> str:
    def nearest(found: re.Match[str]) -> str:
        layer, _, *rgb = map(int, found[0].split(";"))
        color = Color.from_rgb(*rgb).downgrade(system)
        return ";".join(color.get_ansi_codes(foreground=layer == 38))

    return _TRUE_COLOR.sub(nearest, style)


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


class ChannelDriver(Driver):
    """It has no threads and no signal handlers: the session calls it."""

    def __init__(self, app: "ChannelApp", **options: Any) -> None:
        super().__init__(app, **options)
        self._visitor, self._session = app, app.session
        self._colors = COLOR_SYSTEMS[app.terminal.depth]
        self._parser = XTermParser()
        self._unparsed = 0
        self._queue: deque[Message] = deque()
        self._feeding: asyncio.Task[None] | None = None
        self._escape_timer: asyncio.TimerHandle | None = None
        self._resize_timer: asyncio.TimerHandle | None = None
        self._warnings = Allowance(0.2, 1)
        self._size = self._allowed_size()
        self._open = False

    def write(self, data: str) -> None:
        if not self._open:
            return
        if self._colors != ColorSystem.TRUECOLOR:
            data = _STYLE.sub(lambda found: _reduced(found[0], self._colors), data)
        # With no terminal device in between, nothing else turns a line feed into a new line.
        self._session.write(data.replace("\n", "\r\n").encode(errors="replace"))

    def send_message(self, message: Message) -> None:
        self._app.post_message(message)

    def start_application_mode(self) -> None:
        self._open = True
        self.write(_ENTER)
        self._session.on_resize = self._resize_soon
        self._resize()

    def start_input(self) -> None:
        if self._open:
            self._session.read_with(self._read)

    def disable_input(self) -> None:
        self._session.read_with(None)
        self._session.on_resize = None
        for timer in (self._escape_timer, self._resize_timer, self._feeding):
            if timer:
                timer.cancel()

    def stop_application_mode(self) -> None:
        self.disable_input()
        self.write(_LEAVE)
        self._open = False

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """It would start a browser on the server."""

    def deliver_binary(self, *args: Any, **kwargs: Any) -> None:
        """It would write a file on the server."""

    def _allowed_size(self) -> tuple[int, int]:
        (width, height), (widest, tallest) = self._session.size, self._session.limits.size
        return min(width, widest), min(height, tallest)

    def _resize_soon(self) -> None:
        if not self._resize_timer:
            self._resize_timer = self._loop.call_later(_RESIZE_SECONDS, self._resize_if_allowed)

    def _resize_if_allowed(self) -> None:
        self._resize_timer = None
        # A whole new layout costs as much as many keys.
        if self._session.keys.take(self._session.limits.input_rate / 2):
            self._resize()
        else:
            self._resize_soon()

    def _resize(self) -> None:
        self._size = self._allowed_size()
        self.send_message(events.Resize(Size(*self._size), Size(*self._size)))
        if self._size != self._session.size:
            width, height = self._session.limits.size
            self._warn(Problem("ssh.refused.size", width=width, height=height))

    def _warn(self, problem: Problem) -> None:
        if self._warnings.take():
            self._app.call_later(self._visitor.warn, problem)

    def _read(self, text: str) -> None:
        if not text:
            return
        self._unparsed += len(text)
        with self._app._context():
            for message in self._parser.feed(text):
                self._unparsed = 0
                if not self._take(message):
                    self._parser = XTermParser()
                    break
        if self._unparsed > _MAX_SEQUENCE:
            # A paste that never ends would be kept whole.
            self._parser, self._unparsed = XTermParser(), 0
        if self._escape_timer:
            self._escape_timer.cancel()
        if self._parser._timeout_time is not None:
            wait = constants.ESCAPE_DELAY + 0.005
            self._escape_timer = self._loop.call_later(wait, self._escape_timed_out)

    def _escape_timed_out(self) -> None:
        with self._app._context():
            for message in self._parser.tick():
                self._take(message)

    def _take(self, message: Message) -> bool:
        """Pass on keys, the mouse and pastes. A size sent in band would dodge the limit."""
        moved, queue = isinstance(message, events.MouseMove), self._queue
        if moved and queue and isinstance(queue[-1], events.MouseMove):
            queue.pop()
        if len(queue) >= _MAX_QUEUE or not self._session.keys.take(0.1 if moved else 1):
            self._warn(Problem("ssh.refused.input_rate", n=self._session.limits.input_rate))
            return False
        if isinstance(message, events.InputEvent | events.Paste):
            queue.append(message)
            if not self._feeding or self._feeding.done():
                self._feeding = self._loop.create_task(self._feed())
        return True

    async def _feed(self) -> None:
        """An app works through its whole queue without a pause, and every other session would
        wait. So it is given one event at a time, and then rests for as long as that took."""
        while self._queue:
            began = self._loop.time()
            self.process_message(self._queue.popleft())
            for _ in range(_HOPS):
                await asyncio.sleep(0)
            await asyncio.sleep(min(self._loop.time() - began, _LONGEST_REST))


class ChannelApp(RftgApp):
    """An app that shares its process with others."""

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
        self.driver_class = ChannelDriver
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
