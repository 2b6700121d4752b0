"""Textual's driver for an SSH channel."""

import asyncio
import re
from collections import deque
from functools import lru_cache
from itertools import repeat
from typing import Any

from rich.color import Color, ColorSystem
from rich.console import COLOR_SYSTEMS
from textual import constants, events
from textual._xterm_parser import XTermParser
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from rftg_tui.club.host.limits import Allowance
from rftg_tui.ssh.transport.channel import SshChannel
from rftg_tui.ssh.transport.paste import Paste
from rftg_tui.text.catalogue import Problem
from rftg_tui.ui.app import RftgApp

# The other screen, no cursor, no wrapping, the mouse while a button is down, bracketed paste.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1002h\x1b[?1006h\x1b[?2004h"
_LEAVE = "\x1b[?2004l\x1b[?1006l\x1b[?1002l\x1b[?1000l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"
_TRUE_COLOR = re.compile(r"(?<=[\[;])[34]8;2;\d+;\d+;\d+(?=[;m])")
_STYLE = re.compile(r"(\x1b\[[0-9;]{6,}m)")
_MAX_QUEUE = 500
_HOPS = 4
"""Turns of the loop in which an event gets from the app to the screen that acts on it."""
_LONGEST_REST = 0.25
_RESIZE_SECONDS = 0.1


@lru_cache(maxsize=4096)
def _reduced(style: str, system: ColorSystem) -> str:
    def nearest(found: re.Match[str]) -> str:
        layer, _, *rgb = map(int, found[0].split(";"))
        color = Color.from_rgb(*rgb).downgrade(system)
        return ";".join(color.get_ansi_codes(foreground=layer == 38))

    return _TRUE_COLOR.sub(nearest, style)


class ChannelDriver(Driver):
    """It has no threads and no signal handlers: the session calls it."""

    def __init__(self, app: RftgApp, channel: SshChannel, **options: Any) -> None:
        super().__init__(app, **options)
        self._visitor = app
        self._channel = channel
        self._colors = COLOR_SYSTEMS[app.terminal.depth]
        self._parser = XTermParser()
        self._queue: deque[Message] = deque()
        self._feeding: asyncio.Task[None] | None = None
        self._escape_timer: asyncio.TimerHandle | None = None
        self._resize_timer: asyncio.TimerHandle | None = None
        self._warnings = Allowance(0.2, 1)
        self._size = channel.allowed_size
        self._open = False

    def write(self, data: str) -> None:
        if not self._open:
            return
        if self._colors != ColorSystem.TRUECOLOR:
            pieces = _STYLE.split(data)
            pieces[1::2] = map(_reduced, pieces[1::2], repeat(self._colors))
            data = "".join(pieces)
        # With no terminal device in between, nothing else turns a line feed into a new line.
        self._channel.write(data.replace("\n", "\r\n").encode(errors="replace"))

    def send_message(self, message: Message) -> None:
        self._app.post_message(message)

    def start_application_mode(self) -> None:
        self._open = True
        self.write(_ENTER)
        self._channel.on_resize = self._resize_soon
        self._resize()

    def start_input(self) -> None:
        if self._open:
            self._channel.read_with(self._read)

    def disable_input(self) -> None:
        self._channel.read_with(None)
        self._channel.on_resize = None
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

    def _resize_soon(self) -> None:
        if not self._resize_timer:
            self._resize_timer = self._loop.call_later(_RESIZE_SECONDS, self._resize_if_allowed)

    def _resize_if_allowed(self) -> None:
        self._resize_timer = None
        # A whole new layout costs as much as many keys.
        if self._channel.keys.take(self._channel.limits.input_rate / 2):
            self._resize()
        else:
            self._resize_soon()

    def _resize(self) -> None:
        self._size = self._channel.allowed_size
        self.send_message(events.Resize(Size(*self._size), Size(*self._size)))
        if self._size != self._channel.size:
            width, height = self._channel.limits.size
            self._warn(Problem("ssh.refused.size", width=width, height=height))

    def _warn(self, problem: Problem) -> None:
        if self._warnings.take():
            self._app.call_later(self._visitor.tell, problem.describe(self._visitor.t), "warning")

    def _read(self, text: str | Paste) -> None:
        with self._app._context():
            if isinstance(text, Paste):
                # The parser may be holding the Esc with which the paste began.
                self._parser = XTermParser()
                self._take(events.Paste(text.text))
            elif text and not self._take_keys(text):
                self._parser = XTermParser()
        if self._escape_timer:
            self._escape_timer.cancel()
        if self._parser._timeout_time is not None:
            wait = constants.ESCAPE_DELAY + 0.005
            self._escape_timer = self._loop.call_later(wait, self._escape_timed_out)

    def _take_keys(self, text: str) -> bool:
        try:
            return all(map(self._take, self._parser.feed(text)))
        except (ValueError, OverflowError):
            # The parser fails on a sequence for a key that cannot exist.
            return False

    def _escape_timed_out(self) -> None:
        with self._app._context():
            for message in self._parser.tick():
                self._take(message)

    def _take(self, message: Message) -> bool:
        """Pass on keys, the mouse and pastes. A size sent in band would dodge the limit."""
        moved = isinstance(message, events.MouseMove)
        queue = self._queue
        if moved and queue and isinstance(queue[-1], events.MouseMove):
            queue.pop()
        if len(queue) >= _MAX_QUEUE or not self._channel.keys.take(0.1 if moved else 1):
            self._warn(Problem("ssh.refused.input_rate", n=self._channel.limits.input_rate))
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
