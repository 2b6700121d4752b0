"""A private server reads `authorized_keys` as sshd does, or refuses the line and says why."""

import asyncio
import logging
import random
import shutil
import time

import asyncssh
import pytest

from rftg_tui.ssh.transport.authorized_keys import AuthorizedKeys
from rftg_tui.ssh.transport.key_options import read_key_line
from tests.ssh.clients import PATIENCE, connect, key_of, run


def line(name, options=""):
    return f"{options} {key_of(name).export_public_key().decode().strip()} a comment\n"


@pytest.fixture
def listed(tmp_path):
    def write(*lines):
        (tmp_path / "keys").write_text("".join([*lines, line("somebody")]))
        return tmp_path / "keys"

    return write


def certified(name="Ann", by="CA", **options):
    key = key_of(name)
    return key, key_of(by).generate_user_certificate(key, name, **options)


async def gets_in(server, key, login="Ann"):
    try:
        (await connect(server.port, login, key)).close()
    except asyncssh.PermissionDenied:
        return False
    return True


@pytest.mark.parametrize(
    ("options", "admitted"),
    [
        ("", True),
        ('expiry-time="20200101"', False),
        ('Expiry-Time="29990101Z"', True),
        ('expiry-time="299901011200",expiry-time="20200101120000"', False),
        ('FROM="192.0.2.1"', False),
        ('From="192.0.2.1,127.0.0.0/8"', True),
        ('from="127.0.0.?"', True),
        ('from="*,!127.0.0.1"', False),
        ('from="!192.0.2.1"', False),
        ('from="localhost"', False),
        ('restrict,NO-X11-forwarding,permitopen="a:1",environment="A=b \\" c,d"', True),
        ("cert-authority", False),
        ("CERT-AUTHORITY", False),
    ],
)
def test_options_are_honored(listed, options, admitted):
    keys = AuthorizedKeys(listed(line("Ann", options)))
    assert bool(keys.admitting(key_of("Ann"), "Ann", "127.0.0.1")) == admitted


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("no-such-option", "no-such-option is not supported"),
        ("verify-required", "verify-required is not supported"),
        ('expiry-time="soon"', "is not YYYYMMDD"),
        ('expiry-time="29991301"', "month"),
        ("from=127.0.0.1", "malformed"),
        ('from="127.0.0.1', "malformed"),
        ('from="127.0.0.1/8"', "host bits"),
        ('from="*",from="*"', "repeated"),
        ('principals="Ann"', "needs cert-authority"),
        ("no-pty from", "malformed"),
    ],
)
def test_a_line_that_cannot_be_honored_is_refused_with_its_reason(listed, caplog, options, reason):
    with caplog.at_level(logging.WARNING):
        keys = AuthorizedKeys(listed(line("Ann", options)))
    assert keys.admitting(key_of("Ann"), "Ann", "127.0.0.1") is None
    assert "line 1 is refused" in caplog.text
    assert reason in caplog.text


def test_a_later_line_may_admit_what_an_earlier_one_does_not(listed):
    keys = AuthorizedKeys(listed(line("Ann", 'from="192.0.2.1"'), line("Ann", "no-touch-required")))
    assert keys.admitting(key_of("Ann"), "Ann", "192.0.2.1").touch
    assert not keys.admitting(key_of("Ann"), "Ann", "127.0.0.1").touch


def test_mutated_lines_are_read_or_refused():
    rng = random.Random(1)
    whole = line("Ann", 'cert-authority,from="10.0.0.0/8,!a*",expiry-time="20300101Z"')
    read = 0
    for _ in range(2000):
        at = rng.randrange(len(whole))
        text = whole[:at] + rng.choice(["", *'",= \\/!0é\0']) + whole[at + rng.randrange(3) :]
        try:
            read += read_key_line(text).authority
        except ValueError:
            continue
    assert 0 < read < 2000


async def test_a_certificate_gets_in_as_its_own_key(serve, listed):
    server = await serve(listed(line("CA", "cert-authority")))
    for name in ("Ann", "Bo"):
        said = await run(server.port, name, "games", certified(name, principals=[name]))
        assert name in said.stdout
        assert server.lobby.people.with_key(key_of(name).get_fingerprint()).nickname == name
    for key in (
        key_of("CA"),
        certified(by="another"),
        certified(principals=["Bo"]),
        certified(valid_before=int(time.time()) - 60),
        certified(source_address=["192.0.2.0/24"]),
    ):
        assert not await gets_in(server, key)


async def test_principals_on_the_line_replace_the_login_name(serve, listed):
    server = await serve(listed(line("CA", 'cert-authority,principals="club,x*"')))
    assert await gets_in(server, certified(principals=["club"]))
    assert not await gets_in(server, certified(principals=["Ann", "xy"]))
    assert not await gets_in(server, certified())


async def test_a_listed_key_does_not_make_an_authority(serve, listed):
    assert not await gets_in(await serve(listed(line("CA"))), certified())


async def test_a_forced_command_runs_and_restrict_denies_a_terminal(serve, listed):
    server = await serve(listed(line("Ann", 'restrict,command="help"'), line("Bo", "restrict,pty")))
    assert "export ID" in (await run(server.port, "Ann", "games")).stdout
    with pytest.raises(asyncssh.ChannelOpenError):
        await run(server.port, "Ann", "games", term_type="xterm")
    assert (await run(server.port, "Bo", "games", term_type="xterm")).exit_status == 0


@pytest.mark.skipif(not shutil.which("dbclient"), reason="Dropbear is not installed")
async def test_dropbear_connects(server, tmp_path):
    async def output(*command):
        pipe, nothing = asyncio.subprocess.PIPE, asyncio.subprocess.DEVNULL
        process = await asyncio.create_subprocess_exec(
            *command, stdin=nothing, stdout=pipe, stderr=nothing, env={"HOME": str(tmp_path)}
        )
        return (await asyncio.wait_for(process.communicate(), PATIENCE))[0]

    key, address = str(tmp_path / "key"), f"Ann@127.0.0.1/{server.port}"
    await output(shutil.which("dropbearkey"), "-t", "ed25519", "-f", key)
    assert b"Ann" in await output(shutil.which("dbclient"), "-yy", "-i", key, address, "games")


async def test_every_default_key_exchange_stays_on_offer_after_dropbears_guess(server):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    writer.write(b"SSH-2.0-test\r\n")
    await reader.readline()
    # The packet's header and its random cookie.
    await reader.readexactly(22)
    offered = (await reader.readuntil(b"kex-strict")).split(b",")
    writer.close()
    assert offered[0].endswith(b"curve25519-sha256")
    usual = {name for name in asyncssh.kex.get_default_kex_algs() if not name.startswith(b"gss-")}
    assert usual - {b"curve25519-sha256"} <= set(offered)


async def test_a_certificate_and_its_line_must_force_the_same_command(serve, listed):
    server = await serve(listed(line("CA", 'cert-authority,command="help"')))
    assert await gets_in(server, certified(force_command="help"))
    assert not await gets_in(server, certified(force_command="games"))


async def test_a_certificate_that_names_nobody_is_good_for_any_name_unless_the_line_lists_some(
    serve, listed
):
    server = await serve(listed(line("CA", "cert-authority")))
    assert await gets_in(server, certified(), login="Whoever")
    listed(line("CA", 'cert-authority,principals="Ann"'))
    assert not await gets_in(server, certified(), login="Ann")


async def test_the_listed_key_may_come_after_many_others(serve, listed):
    server = await serve(listed(line("Ann")))
    keys = [*(key_of(f"other {number}") for number in range(20)), key_of("Ann")]
    async with await connect(server.port, "Ann", keys) as connection:
        await connection.run("games")
    assert server.lobby.people.named("Ann").fingerprint == key_of("Ann").get_fingerprint()


async def test_a_listed_key_that_is_not_signed_for_opens_no_door_to_the_next(serve, listed):
    server = await serve(listed(line("Ann")))
    (mismatched,) = asyncssh.load_keypairs([key_of("stranger")])
    mismatched.public_data = key_of("Ann").public_data
    assert not await gets_in(server, [mismatched, key_of("stranger")])


async def test_keys_cannot_be_tried_without_end(serve, listed, caplog):
    caplog.set_level(logging.INFO, "rftg_tui")
    server = await serve(listed(line("Ann")))
    keys = [*(key_of(f"other {number}") for number in range(70)), key_of("Ann")]
    with pytest.raises(asyncssh.DisconnectError, match="too much input"):
        await connect(server.port, "Ann", keys)
    assert "is disconnected: ssh.refused.flood" in caplog.text


@pytest.mark.parametrize("between", ["", " "])
@pytest.mark.parametrize("comment", ["", " ann@home"])
def test_two_keys_run_together_are_refused_with_the_reason(listed, caplog, between, comment):
    ann, bo = (key_of(name).export_public_key().decode().strip() for name in ("Ann", "Bo"))
    AuthorizedKeys(listed(f"{ann}{comment}{between}{bo}\n"))
    assert "line 1 is refused: it has two keys run together" in caplog.text
