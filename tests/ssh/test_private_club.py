"""A club that was private stays so until the host opens it."""

import asyncssh
import pytest

from rftg_tui.cli import main
from tests.ssh.clients import ServerProcess, connect, key_of


async def admitted(folder, *options):
    """Which of a friend and a stranger get in, once the server has started with these options."""
    server, names = ServerProcess(folder, "--bot-workers", "1", *options), []
    await server.start()
    try:
        for name in ("friend", "stranger"):
            try:
                (await connect(server.port, name)).close()
            except asyncssh.PermissionDenied:
                continue
            names.append(name)
    finally:
        await server.kill()
    return names


@pytest.fixture
def friends(folder):
    key_of("friend").write_public_key(folder / "friends.pub")
    (folder / "club.toml").write_text("authorized-keys = 'friends.pub'")


async def test_it_outlasts_its_setting_and_its_database(folder, friends):
    assert await admitted(folder) == ["friend"]
    for path in [folder / "club.toml", *folder.glob("server.db*")]:
        path.unlink()
    assert await admitted(folder) == ["friend"]
    assert await admitted(folder, "--public") == ["friend", "stranger"]
    assert not (folder / "private").exists()


def test_it_is_not_opened_against_the_clubs_file(folder, friends, capsys):
    assert main(["serve", "--data", str(folder), "--public"]) == 1
    assert "keeps the club private" in capsys.readouterr().err
