"""Line mode: the whole game as text that only ever appends."""

import os
import sys
from argparse import Namespace


def wanted(args: Namespace) -> bool:
    """Whether to play in line mode: it was asked for, or a full screen cannot work here."""
    on_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return getattr(args, "plain", False) or not on_terminal or os.environ.get("TERM") == "dumb"
