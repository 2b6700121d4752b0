import asyncio
import os
import pty
import signal
import subprocess
import sys
import termios
from random import Random

import pyte
import pytest

from rftg_tui.plain.console import Console, Woken
from rftg_tui.plain.editor import MAX_LINE, LineEditor
from rftg_tui.text.catalogue import words

LEFT, UP, DOWN, HOME, DELETE = "\x1b[D", "\x1b[A", "\x1b[B", "\x1b[H", "\x1b[3~"


class Screen:
    def __init__(self, columns=40):
        self.screen, self.sent = pyte.Screen(columns, 60), ""
        self.editor = LineEditor(self.send, lambda: columns)
        self.console = Console(self.editor, words("en"))

    def send(self, text):
        self.sent += text
        pyte.Stream(self.screen).feed(text.replace("\n", "\r\n"))

    @property
    def lines(self):
        return [line.rstrip() for line in self.screen.display if line.strip()]

    async def answer(self, *keys):
        """Each piece is sent once the one before it has been drawn."""
        asking = asyncio.create_task(self.console.ask("> "))
        for piece in keys:
            self.editor.feed(piece)
            for _ in range(4):
                await asyncio.sleep(0)
        return await asking


@pytest.mark.parametrize(
    ("keys", "line"),
    [
        (["stck", LEFT, LEFT, "o"], "stock"),
        (["xsay hi", HOME, DELETE], "say hi"),
        (["счёт 世界", "\x7f", "\x7f", "\x7f"], "счёт"),
        (["stock red", "\x17", "white"], "stock white"),
        (["one two", "\x1bb", "\x0b", "\x01", "\x19"], "twoone"),
        (["\x1b", "1", "\t\x12\x0c\x1b[<0;1;1M"], "1"),
        (["\x1b[200~two\r\nlines\x1b[201~"], "two lines"),
    ],
)
async def test_the_screen_shows_the_line_as_edited_without_an_escape_code(keys, line):
    screen = Screen()
    assert await screen.answer(*keys, "\r") == line
    assert screen.lines == [f"> {line}"]
    assert "\x1b" not in screen.sent


async def test_history_and_lines_typed_ahead():
    screen = Screen()
    screen.editor.feed(f"score\r\n\rlog\r{UP}{UP}\r{UP}{UP}{DOWN}\r\x04")
    answers = [await screen.answer() for _ in range(6)]
    assert answers == ["score", "", "log", "score", "score", None]


async def test_news_leaves_a_half_typed_line_standing_and_repeats_it():
    screen, wake = Screen(), asyncio.Event()
    screen.editor.feed("say he")
    asyncio.get_running_loop().call_soon(wake.set)
    with pytest.raises(Woken):
        await screen.console.ask("> ", wake)
    screen.console.say("Rigel moves.")
    assert await screen.answer("llo\r") == "say hello"
    assert screen.lines == ["> say he", "Rigel moves.", "> say hello"]


async def test_a_line_longer_than_the_screen_is_edited_and_then_shown_whole():
    screen = Screen(20)
    text = "abcdefghij" * 4
    assert await screen.answer(*text, HOME, "!", "\r") == f"!{text}"
    assert "".join(screen.lines) == f"> !{text}"


async def test_a_huge_paste_is_never_keys():
    screen = Screen()
    pieces = ["\x1b[200~", *["1\r" * 2000] * 20, "\x1b[20", "1~", "\r"]
    line = await screen.answer(*pieces)
    assert set(line) == {"1", " "} and len(line) <= MAX_LINE


async def test_random_keys_raise_nothing_and_send_only_text():
    rng, screen = Random(1), Screen(14)
    pieces = [*map(chr, range(5, 128)), *"\x1b[;~" * 9, "世", "\u0301", "\x9b", LEFT, UP, HOME]
    for _ in range(30):
        await screen.answer(*rng.choices(pieces, k=25), "\r\r")
    assert screen.sent.replace("\b", "").replace("\n", "").isprintable()


@pytest.mark.parametrize("how", ["ctrl+c", "sigterm"])
def test_a_game_on_a_terminal_is_edited_and_stopping_it_restores_the_terminal(how):
    ours, theirs = pty.openpty()
    before = termios.tcgetattr(theirs)
    command = [sys.executable, "-m", "rftg_tui", "play", "--plain", "--lang", "en"]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    game = subprocess.Popen(command, env=os.environ | {"TERM": "xterm"}, **streams)

    def read_until(text):
        seen = b""
        while text not in seen:
            seen += os.read(ours, 4096)
        return seen

    try:
        read_until(b"Choose (")
        os.write(ours, f"scre{LEFT}{LEFT}o\r".encode())
        assert b"\x1b" not in read_until(b"Place 1")
        if how == "sigterm":
            game.send_signal(signal.SIGTERM)
        else:
            os.write(ours, b"\x03")
        read_until(b"The game is saved")
        assert game.wait(30) == (143 if how == "sigterm" else 130)
        assert termios.tcgetattr(theirs) == before
    finally:
        game.kill()
        os.close(ours)
        os.close(theirs)
