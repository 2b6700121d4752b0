import os
import warnings

import pytest

with warnings.catch_warnings(action="ignore"):
    from rftg_tui.club.club import Club
    from rftg_tui.club.host.config import ClubConfig
    from rftg_tui.club.host.limits import Limits
    from rftg_tui.club.storage.folder import DataFolder
    from rftg_tui.club.workers import Workers
    from rftg_tui.ssh.server import Server
    from rftg_tui.text.catalogue import words


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A data folder. Waiting for the disk would be most of the time that a game takes."""
    monkeypatch.setattr(os, "fsync", lambda file: None)
    (tmp_path / "data").mkdir()
    return tmp_path / "data"


@pytest.fixture
async def serve(folder, errors):
    """Starts a server in this process, with the limits given."""
    servers, workers = [], Workers(0)

    async def start(authorized_keys=None, config=None, time=None, **limits):
        club = Club(
            DataFolder(folder), config or ClubConfig(limits=Limits(**limits)), workers, time
        )
        servers.append(Server(club, words("en"), authorized_keys))
        await servers[-1].start("127.0.0.1", 0)
        return servers[-1]

    yield start
    for server in servers:
        await server.stop()
    workers.close()


@pytest.fixture
async def server(serve):
    return await serve()


@pytest.fixture
async def lobby(server):
    return server.lobby
