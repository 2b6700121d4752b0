"""What every worker process does first."""

import multiprocessing
import os
import signal
import threading
from multiprocessing.process import BaseProcess


def _exit_after(parent: BaseProcess) -> None:
    parent.join()
    os._exit(1)


def serve_parent() -> None:
    """Leave Ctrl+C to the parent, and end when it does, even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # A forked worker inherits the parent's handler, and must simply die when it is terminated.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_exit_after, args=(parent,), daemon=True).start()
