import re

import asyncssh
import pytest

from rftg_tui.club.members.people import tidy
from rftg_tui.text.catalogue import Problem
from tests.ssh.clients import connect, key_of, run, visit
from tests.ssh.tables import person, seat

GUEST_CODE = r"guest(-\w{4}){4}"


async def nickname(server, login, key="own"):
    return (await run(server.port, login, "games", key)).stdout.split()[0]


async def test_a_key_is_an_identity_and_its_first_login_name_its_nickname(server):
    assert await nickname(server, "Vega") == "Vega"
    assert await nickname(server, "someone-else", key_of("Vega")) == "Vega"


@pytest.mark.parametrize("login", ["Vega", "vega", "Vеga"])
async def test_another_key_gets_neither_the_nickname_nor_its_seats(server, login):
    seat(server.lobby, "Vega", bots=["easy"])
    assert "your move" in (await run(server.port, "Vega", "games")).stdout
    assert re.fullmatch("[Vv].ga2", await nickname(server, login, key_of("stranger")))


async def test_a_key_that_is_offered_but_not_signed_for_is_no_identity(server):
    seat(server.lobby, "Vega", bots=["easy"])
    (mismatched,) = asyncssh.load_keypairs([key_of("stranger")])
    mismatched.public_data = key_of("Vega").public_data
    assert "new guest with no games" in (await run(server.port, "Vega", "games", mismatched)).stdout


async def test_a_guest_gets_back_in_with_the_code_as_login_name(server, folder):
    first = await run(server.port, "kim", "plain", key=None, stdin=asyncssh.DEVNULL)
    code = re.search(GUEST_CODE, first.stdout)[0]
    assert "kim~1" in (await run(server.port, code.upper(), "games", key=None)).stdout
    assert "no games" in (await run(server.port, "kim", "games", key=None)).stdout
    assert not any(code.encode() in file.read_bytes() for file in folder.glob("server.db*"))
    wrong = await run(server.port, "guest-aaaa-aaaa-aaaa-aaaa", "games", key=None)
    assert (wrong.exit_status, wrong.stdout) == (1, "")
    assert "No guest has that code" in wrong.stderr


async def test_a_guest_gets_back_in_with_the_code_in_the_lobby(server):
    first = await visit(server.port, "kim", key=None)
    code = (await first.sees(GUEST_CODE))[0]
    again = await visit(server.port, "kim", key=None)
    await again.sees(r"(?s)kim~2.*Here now")
    await again.does("j", "your guest code")
    await again.does(code + "\r", r"(?s)kim~1.*Here now")


async def test_a_first_nickname_stays_its_owners_after_a_change(lobby):
    ann, bo = person(lobby, "Ann"), person(lobby, "Bo")
    lobby.people.rename(ann, "Анна")
    for wanted in ("ann", "АННА", "\x1b"):
        with pytest.raises(Problem):
            lobby.people.rename(bo, wanted)
    lobby.people.rename(ann, "Ann")
    assert person(lobby, "Ann").nickname == "Ann"


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ("[red]x[/]", "redx"),
        ("a\x1b[2Jb\u202e", "a2Jb"),
        ("Ann~1", "Ann1"),
        ("--table", "table"),
        ("星 の", "星_の"),
        ("x" * 99, "x" * 20),
    ],
)
def test_a_nickname_is_plain_text(given, kept):
    assert tidy(given) == kept


async def test_a_private_server_admits_only_the_keys_now_in_its_file(serve, tmp_path):
    listed = tmp_path / "keys"
    listed.write_bytes(
        b"\xef\xbb\xbf# friends\r\nnot a key\r\n" + key_of("Ann").export_public_key()
    )
    server = await serve(listed)
    assert await nickname(server, "Ann") == "Ann"
    for key in (key_of("Bo"), None):
        with pytest.raises(asyncssh.PermissionDenied):
            await connect(server.port, "Ann", key)
    listed.write_bytes(key_of("Bo").export_public_key())
    assert await nickname(server, "Bo") == "Bo"
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(server.port, "Ann")
