"""Start-up, repaint and idle cost in a real pseudo-terminal, against a one-label Textual app."""

import fcntl
import os
import pty
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path
from random import Random

import psutil

RFTG = str(Path(sys.executable).with_name("rftg"))
ONE_LABEL = """
from textual.app import App
from textual.widgets import Label

class OneLabel(App):
    presses = 0

    def compose(self):
        yield Label("New game")

    def on_key(self):
        self.presses += 1
        self.query_one(Label).update(f"pressed {self.presses}")

OneLabel().run()
"""
STARTS, KEYS = 15, 200


class Program:
    def __init__(self, command, home):
        self.terminal, far_end = pty.openpty()
        fcntl.ioctl(far_end, termios.TIOCSWINSZ, struct.pack("HHHH", 40, 140, 0, 0))
        environment = {"TERM": "xterm-256color", "LANG": "C.UTF-8", "RFTG_HOME": home}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command, stdin=far_end, stdout=far_end, stderr=far_end, env=environment
        )
        os.close(far_end)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        os.close(self.terminal)

    def read(self, patience):
        ready = select.select([self.terminal], [], [], patience)[0]
        return os.read(self.terminal, 1 << 16) if ready else b""

    def seconds_until(self, text):
        seen = b""
        while text.encode() not in seen:
            more = self.read(30)
            assert more, f"never saw {text!r}"
            seen += more
        return time.perf_counter() - self.started

    def press(self, key, quiet=0.06):
        """Seconds from the key to the last byte of its repaint; None if nothing changed."""
        start, end = time.perf_counter(), None
        os.write(self.terminal, key)
        while self.read(quiet if end else 0.3):
            end = time.perf_counter()
        return end and end - start


def start_up(command, home):
    with Program(command, home) as program:
        return program.seconds_until("New game")


def repaints(program, keys):
    rng, times = Random(1), []
    while len(times) < KEYS:
        time.sleep(rng.random() / 60)
        if seconds := program.press(rng.choice(keys)):
            times.append(seconds * 1000)
    return statistics.median(times), statistics.quantiles(times, n=20)[-1]


def main():
    with tempfile.TemporaryDirectory() as home:
        label = [sys.executable, "-c", ONE_LABEL]
        game = [RFTG, "play", "--human", "Vega", "--bot", *["normal"] * 4, "--seed", "5"]
        Path(home, "settings.toml").write_text('pace = "instant"\n')
        with Program(label, home) as program:
            program.seconds_until("New game")
            base = repaints(program, [b"a"])
        with Program(game, home) as program:
            program.seconds_until("Start with these two")
            for _ in range(40):
                program.press(b"\r")
            screen = b""
            while b"Assign your dice" not in screen:
                os.write(program.terminal, b"\r")
                screen = b"".join(iter(lambda: program.read(0.3), b""))
            ours = repaints(program, [b"\x1b[C", b"\x1b[D", b"1", b"2", b"3", b"4", b"5", b" "])
            used = psutil.Process(program.process.pid).cpu_times
            before = sum(used()[:2])
            time.sleep(10)
            idle = (sum(used()[:2]) - before) / 10
        pairs = [(start_up(label, home), start_up([RFTG], home)) for _ in range(STARTS)]
    theirs, menu = (statistics.median(times) * 1000 for times in zip(*pairs, strict=True))
    print(
        f"start-up, median of {STARTS}: menu {menu:.0f} ms, one label {theirs:.0f} ms,"
        f" {menu / theirs:.2f}x"
    )
    print(f"key to repaint at 140x40, {KEYS} keys while assigning at a five-player table:")
    for name, mine, plain in zip(("median", "95th percentile"), ours, base, strict=True):
        print(f"  {name}: table {mine:.1f} ms, one label {plain:.1f} ms, {mine / plain:.2f}x")
    print(f"idle table: {idle:.2%} of a core")


if __name__ == "__main__":
    main()
