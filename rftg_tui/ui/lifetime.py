"""Running the app in this process's own terminal, and ending when that terminal does."""

import asyncio
import os
import signal
import threading
from functools import partial
from types import FrameType

from textual.app import App

_CHECK_SECONDS = 0.5
_HUNG_UP = 128 + 1


def _end_with_terminal(finished: threading.Event) -> None:
    """A terminal can go without a SIGHUP, and Textual would then read its end for ever.

    End as SIGHUP would have: every move is already saved, and there is no screen to restore.
    """
    while not finished.wait(_CHECK_SECONDS):
        if not os.isatty(0):
            os._exit(_HUNG_UP)


def run_in_terminal(app: App[None]) -> int:
    """Run the app and give its exit status. SIGTERM lets it restore the terminal."""

    def terminate(number: int, frame: FrameType | None) -> None:
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            raise SystemExit(128 + number) from None
        loop.call_soon_threadsafe(partial(app.exit, return_code=128 + number))

    finished = threading.Event()
    threading.Thread(target=_end_with_terminal, args=[finished], daemon=True).start()
    usual = signal.signal(signal.SIGTERM, terminate)
    try:
        app.run()
    finally:
        finished.set()
        signal.signal(signal.SIGTERM, usual)
    return app.return_code or 0
