"""A paste is never keys, at any size."""

import random
from itertools import pairwise

import pytest

from rftg_tui.ssh.transport.paste import END, MAX_PASTE, START, Paste, PasteSplitter
from tests.ssh.clients import until, visit
from tests.ssh.tables import chat_at, seat

CLIPBOARD = "10.25,33.10,42.00\r1\r\rsay c hello\r\x1b[A\x03\x04\x11q"


def test_input_is_parted_alike_wherever_the_packets_end():
    rng = random.Random(1)
    pieces = ["a", "\r", "\x1b", "\x1b[A", "\x1b[2~", "\x1b[20~", "\x1b\x1b", "ы"]
    for _ in range(3000):
        keys = ["".join(rng.choices(pieces, k=rng.randrange(3))) for _ in range(3)]
        pastes = ["".join(rng.choices([*pieces, START], k=rng.randrange(4))) for _ in range(2)]
        text = f"{keys[0]}{START}{pastes[0]}{END}{keys[1]}{START}{pastes[1]}{END}{keys[2]}"
        cuts = sorted({0, len(text), *rng.choices(range(len(text)), k=rng.randrange(20))})
        splitter = PasteSplitter()
        found = [piece for a, b in pairwise(cuts) for piece in splitter.feed(text[a:b])]
        assert [piece.text for piece in found if isinstance(piece, Paste)] == pastes
        typed = "".join("|" if isinstance(piece, Paste) else piece for piece in found).split("|")
        # An Esc at the end of a packet is passed on before it is known to begin a paste.
        assert all(got in (sent, sent + "\x1b") for got, sent in zip(typed, keys, strict=True))
        assert typed[2] == keys[2]


def test_only_the_beginning_of_a_long_paste_is_kept():
    assert PasteSplitter().feed(f"{START}{'x' * 99999}{END}y") == [Paste("x" * MAX_PASTE), "y"]


@pytest.mark.parametrize("size", [40, 12_000, 600_000])
async def test_a_paste_makes_no_move_in_the_app(server, size):
    seat(server.lobby, "Ann", "Bo")
    ann = await visit(server.port, "Ann", "join 1")
    await ann.sees("Active pool")
    room = server.lobby.room(1)
    moves = len(room.live.table.record)
    ann.press(START, CLIPBOARD * (size // len(CLIPBOARD)), END)
    await ann.does("x", "If you resign")
    assert (len(room.live.table.record), chat_at(server, 1)) == (moves, [])


@pytest.mark.parametrize("size", [40, 12_000, 600_000])
async def test_a_paste_enters_no_line_in_line_mode(server, size):
    seat(server.lobby, "Ann", "Bo")
    ann = await visit(server.port, "Ann", "plain 1")
    await ann.reads("1. ")
    room = server.lobby.room(1)
    moves = len(room.live.table.record)
    ann.press(START, CLIPBOARD * (size // len(CLIPBOARD)), END, "\x15say done\r")
    await until(lambda: chat_at(server, 1), lambda: ann.raw[-500:])
    assert (len(room.live.table.record), [said.text for said in chat_at(server, 1)]) == (
        moves,
        ["done"],
    )


async def test_a_sequence_for_a_key_that_cannot_exist_is_ignored(server):
    seat(server.lobby, "Ann", "Bo")
    ann = await visit(server.port, "Ann", "join 1")
    await ann.sees("Active pool")
    ann.press("\x1b[99999999999u")
    await ann.does("x", "If you resign")
