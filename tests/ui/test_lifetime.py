import os
import select
import signal
import subprocess
import sys

import pytest

pty = pytest.importorskip("pty")
termios = pytest.importorskip("termios")
PATIENCE = 60


def read_until(terminal, wanted):
    seen = b""
    while wanted not in seen:
        assert select.select([terminal], [], [], PATIENCE)[0], seen
        seen += os.read(terminal, 1 << 16)
    return seen


@pytest.fixture
def menu():
    """The program on a terminal that is not its controlling one, so that no SIGHUP comes."""
    near, far = pty.openpty()
    termios.tcsetwinsize(far, (24, 80))
    process = subprocess.Popen(
        [sys.executable, "-m", "rftg_tui"],
        **dict.fromkeys(("stdin", "stdout", "stderr"), far),
        env=os.environ | {"TERM": "xterm-256color"},
        start_new_session=True,
    )
    read_until(near, b"New game")
    yield process, near, far
    process.kill()
    process.wait()
    os.close(far)


def test_sigterm_restores_the_terminal(menu):
    process, near, far = menu
    assert not termios.tcgetattr(far)[3] & termios.ECHO
    process.terminate()
    read_until(near, b"\x1b[?1049l")
    assert process.wait(PATIENCE) == 128 + signal.SIGTERM
    assert termios.tcgetattr(far)[3] & termios.ECHO
    os.close(near)


def test_the_game_ends_when_its_terminal_goes_without_a_sighup(menu):
    process, near, _ = menu
    os.close(near)
    assert process.wait(PATIENCE) == 128 + signal.SIGHUP
