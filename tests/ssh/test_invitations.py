"""The ways into a private club that need no key passed by hand, and a guest's way back."""

import asyncio
import re

import asyncssh
import pytest

from rftg_tui.cli import main
from rftg_tui.club.host.config import ClubConfig
from rftg_tui.club.storage.folder import DataFolder
from rftg_tui.club.timekeeper import DAY
from tests.club.clubs import FakeTime
from tests.ssh.clients import key_of, run


@pytest.fixture
async def private(serve, folder):
    key_of("Ann").write_public_key(folder / "friends.pub")
    return await serve(folder / "friends.pub", ClubConfig(address="club.example.org:22"))


@pytest.fixture
def host(folder, capsys):
    async def command(*words):
        assert await asyncio.to_thread(main, ["host", *words, "--data", str(folder)]) == 0
        return capsys.readouterr().out

    return command


def login_in(text):
    return re.search(r"ssh (?:-p \d+ )?(\S+)@", text)[1]


async def name_of(server, login, key):
    """Who comes in with this login name and key, if anyone."""
    try:
        said = await run(server.port, login, "name", key and key_of(key))
    except asyncssh.PermissionDenied:
        return None
    return said.stdout.removeprefix("Your nickname is ").removesuffix(".\n")


async def test_an_invitation_admits_one_person_until_it_is_revoked(private, host):
    said = await host("invite", "Vega")
    assert said.endswith("@club.example.org\n")
    code = login_in(said)
    assert await name_of(private, "vega", "Vega") is None
    assert await name_of(private, "Ann", "Ann") == await name_of(private, code, "Ann") == "Ann"
    for login in (code, code, "anything"):
        assert await name_of(private, login, "Vega") == "Vega"
    assert await name_of(private, code, "Eve") is await name_of(private, code, None) is None
    await host("revoke", "1")
    assert await name_of(private, "vega", "Vega") is None


async def test_an_expired_or_revoked_invitation_admits_nobody(serve, folder):
    key_of("Ann").write_public_key(folder / "friends.pub")
    server = await serve(folder / "friends.pub", time=FakeTime())
    invitations = server.club.invitations
    revoked, first = invitations.make("", 7)
    second = invitations.make("", 1)[1]
    invitations.revoke(revoked)
    server.club.time.advance(2 * DAY)
    assert [await name_of(server, code, "Eve") for code in (first, second)] == [None, None]


async def test_someone_with_no_key_is_invited_and_is_told_the_way_back(private, host):
    first = await run(private.port, login_in(await host("invite", "Kim")), "name", None)
    assert "Kim~" in first.stdout
    assert await name_of(private, login_in(first.stderr), None) == "Kim~1"
    recovered = login_in(await host("recover", "Kim~1"))
    assert await name_of(private, login_in(first.stderr), None) is None
    assert await name_of(private, recovered, None) == "Kim~1"


async def test_a_linked_device_gets_in_only_while_its_owner_is_listed(private, folder):
    linking = await run(private.port, "Ann", "link")
    code = login_in(linking.stderr)
    assert linking.stdout == f"{code}\n" and await name_of(private, code, None) is None
    assert await name_of(private, code, "Phone") == await name_of(private, "x", "Phone") == "Ann"
    assert await name_of(private, code, "Eve") is None
    key_of("Bo").write_public_key(folder / "friends.pub")
    assert await name_of(private, "x", "Phone") is None


async def test_a_guest_reads_the_way_back_on_leaving_and_every_line_has_the_address(server):
    visit = await run(server.port, "kim", "plain lobby", None, input="invite\ntables\nquit\n")
    assert f"ssh -t -p {server.port} 127.0.0.1 join " in visit.stdout
    assert "..." not in visit.stdout
    again = await run(server.port, login_in(visit.stderr), "name", None)
    assert "kim~1" in again.stdout and not again.stderr


async def test_a_member_whose_listed_key_is_lost_is_not_locked_out(private, host, folder, caplog):
    DataFolder(folder).remember_key_file(folder / "friends.pub")
    linking = await run(private.port, "Ann", "link")
    assert await name_of(private, login_in(linking.stderr), "Phone") == "Ann"
    refused = await run(private.port, "x", "keys remove 1", key_of("Phone"))
    assert "ask the host" in refused.stderr
    said = await host("detach", "Ann", "1")
    assert "invitation 1" in said and "still listed" in said
    key_of("Bo").write_public_key(folder / "friends.pub")
    caplog.clear()
    assert await name_of(private, "x", "Phone") == "Ann" and "not admitted" not in caplog.text
    await host("revoke", "1")
    assert await name_of(private, "x", "Phone") is None
    assert await name_of(private, (await host("link", "Ann")).strip(), "Laptop") == "Ann"
