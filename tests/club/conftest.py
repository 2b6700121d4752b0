import asyncio
import os
from itertools import count

import pytest

from rftg_tui.cli import main
from rftg_tui.club.games import rooms
from tests.club.clubs import ClubUnderTest


@pytest.fixture
async def stopped(tmp_path, monkeypatch, errors):
    """A club that is yet to start. Waiting for the disk would be most of a test's time."""
    monkeypatch.setattr(os, "fsync", lambda file: None)
    monkeypatch.setattr(rooms, "fresh_seed", map("seed {}".format, count()).__next__)
    club = ClubUnderTest(tmp_path / "data")
    yield club
    club.stop()
    club.workers.close()


@pytest.fixture
async def club(stopped):
    stopped.start()
    return stopped


@pytest.fixture
def host(stopped, capsys):
    """Runs `rftg host` beside the club, and gives what it printed if it ended as expected."""

    async def command(*words, status=0, data=stopped.folder.path):
        arguments = ["host", *map(str, words), "--data", str(data)]
        lock = stopped.folder.lock()
        if stopped.running:
            lock.acquire()
        running = asyncio.create_task(asyncio.to_thread(main, arguments))
        while not (await asyncio.wait([running], timeout=0.01))[0]:
            if stopped.running:
                stopped.do_chores()
        lock.release()
        said = "".join(capsys.readouterr())
        assert running.result() == status, said
        return said

    return command
