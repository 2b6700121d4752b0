"""How long a form takes to open in a pseudo-terminal: until it shows, and until it is still."""

import os
import statistics
import sys
import tempfile
import time

from bench_feel import RFTG, Program


def opening(program, key, word):
    started = time.perf_counter()
    os.write(program.terminal, key)
    drawn, shown = b"", None
    while chunk := program.read(0.5 if shown else 10):
        drawn += chunk
        still = time.perf_counter() - started
        shown = shown or (still if word in drawn else None)
    os.write(program.terminal, b"\x1b")
    while program.read(0.5):
        pass
    return shown, still


with tempfile.TemporaryDirectory() as home, Program(sys.argv[1:] or [RFTG], home) as program:
    while program.read(2):
        pass
    for name, key, word in (("new game", b"n", b"Faction"), ("settings", b"o", b"Theme")):
        shown, still = zip(*(opening(program, key, word) for _ in range(7)), strict=True)
        medians = map(statistics.median, (shown, still))
        print("{}: shown in {:.3f} s, still in {:.3f} s".format(name, *medians))
