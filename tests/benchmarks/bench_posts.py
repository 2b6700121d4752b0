"""The CPU time that `rftg move` takes to read or refuse a post at the size limit."""

import os
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from rftg_core import SQUARES
from rftg_tui.orders.reading import MAX_LINE, MAX_POST, MAX_READ, MAX_READ_LINES
from rftg_tui.text.catalogue import words
from rftg_tui.text.names import tile_name

LIMIT_SECONDS = 2
rng = Random(1)


def rftg(*arguments, post=""):
    command = [sys.executable, "-m", "rftg_tui", *map(str, arguments)]
    return subprocess.run(command, input=post, capture_output=True, encoding="utf-8")


def cpu_seconds():
    return os.times().children_user + os.times().children_system


def repeated(piece, size=MAX_POST):
    most = size if size > MAX_READ else MAX_READ_LINES // (piece.count("\n") or 1)
    return piece * min(most, size // len(piece))


def lines_of(word, size):
    lines = []
    while sum(map(len, lines)) < size - MAX_LINE:
        lines.append(" ".join(word() for _ in range(MAX_LINE // 4))[: MAX_LINE - 1] + "\n")
    return "".join(lines)


def posts(form):
    def new_word():
        return "".join(rng.choices("абвгдежзиклмнопрстуфхцчшыэюя", k=7))

    def tile():
        return tile_name(words("ru"), rng.choice(list(SQUARES)))

    room = MAX_POST - len(form)
    yield "talk around a form", lines_of(new_word, room) + form
    yield "short lines around a form", repeated("a\n", room) + form
    yield "forms", repeated(form)
    yield "one long answer", form.replace("Recall:", "Recall: " + repeated("white ", room - 9))
    for sign in ("{", "[quote ", "<p ", "> ", "= ", "&", "FORM ", "Recall ", "\ufdfa"):
        yield f"{sign!r} in a form", form.replace("Recall:", repeated(sign, room) + "Recall:")
    for size in (MAX_POST, MAX_READ, MAX_READ_LINES):
        yield f"new words, {size}", lines_of(new_word, size)
        yield f"tiles, {size}", lines_of(tile, size)
        for line in ("stock white\n", "1W " * 300 + "\n", "white 1\n", "Ship:\n", "\n", "[s]"):
            yield f"{line[:12]!r}, {size}", repeated(line, size)
        yield f"rounds, {size}", repeated("select ship\nrecruit\n", size)
        yield f"cancellations, {size}", repeated("cancel all\n", size)
        yield f"seats, {size}", repeated("1: select ship\n2: select ship\n1: done\n", size)


def main():
    with TemporaryDirectory() as folder:
        save = Path(folder, "game.json")
        rftg("new", save, "--human", "A", "B", "C", "--dice", "auto", "--seed", 1)
        for seat in "ABC":
            rftg("move", save, post=rftg("post", save, "--seat", seat, "--form").stdout)
        times = []
        for name, post in posts(rftg("post", save, "--seat", "A", "--form").stdout):
            start = cpu_seconds()
            done = rftg("move", save, "--seat", "A", "--dry-run", post=post)
            times.append(cpu_seconds() - start)
            assert "Traceback" not in done.stderr, done.stderr
            print(f"{name:32}{times[-1]:6.2f} s  {'refused' if done.returncode else 'read'}")
    return max(times) < LIMIT_SECONDS


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
