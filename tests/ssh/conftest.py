import logging
import os
import warnings

import pytest

with warnings.catch_warnings(action="ignore"):
    from rftg_tui.club.database import Database
    from rftg_tui.club.limits import Limits
    from rftg_tui.club.lobby import Lobby
    from rftg_tui.ssh.server import Server
    from rftg_tui.text.catalogue import words


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A data folder. Waiting for the disk would be most of the time that a game takes."""
    monkeypatch.setattr(os, "fsync", lambda file: None)
    (tmp_path / "data").mkdir()
    return tmp_path / "data"


@pytest.fixture
def errors(caplog):
    """What the server logs as errors. A test that expects some must clear them."""
    logged = []
    handler = logging.Handler(logging.ERROR)
    handler.emit = lambda record: logged.append(handler.format(record))
    logging.getLogger().addHandler(handler)
    yield logged
    logging.getLogger().removeHandler(handler)
    assert not logged


@pytest.fixture
async def serve(folder, errors):
    """Starts a server in this process, with the limits given."""
    servers = []

    async def start(authorized_keys=None, **limits):
        servers.append(Server(folder, Limits(**limits), words("en"), None, authorized_keys))
        await servers[-1].start("127.0.0.1", 0)
        return servers[-1]

    yield start
    for server in servers:
        await server.stop()


@pytest.fixture
async def server(serve):
    return await serve()


@pytest.fixture
async def lobby(folder, errors):
    database = Database(folder)
    lobby = Lobby(folder, database, Limits(), None)
    yield lobby
    lobby.close()
    database.close()
