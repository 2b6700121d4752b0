"""Tokens, invitations, links, proxies and limits."""

import asyncio
import logging
import re
from random import Random

import pytest

from rftg_tui.cli import main
from rftg_tui.club.host.config import parse_config
from rftg_tui.club.host.web_config import WebConfig
from rftg_tui.text.catalogue import Problem
from tests.ssh.clients import PATIENCE, key_of, run

BEHIND_PROXY = WebConfig(0, "https://club.example.org", ("127.0.0.1/32",))
FORWARDED = {"X_Forwarded_For": "203.0.113.9", "X_Forwarded_Proto": "https"}


def names(site):
    return [person.nickname for person, _ in site.club.people.everyone()]


async def test_the_token_is_in_a_guarded_cookie_and_nowhere_else(site, folder, caplog):
    caplog.set_level(logging.DEBUG)
    ann = await site.member("Ann")
    token = ann.cookie.partition("=")[2]
    assert len(token) >= 43 and "HttpOnly" in ann.set_cookie and "SameSite=Lax" in ann.set_cookie
    assert "default-src 'none'" in ann.answer["Content-Security-Policy"]
    assert ann.answer["Cache-Control"] == "no-store"
    await ann.request("POST", "/do", [("w", "new rated")])
    assert "rated" in ann.text.lower() and ann.url.endswith("/table/1")
    stored = b"".join(path.read_bytes() for path in folder.rglob("*") if path.is_file())
    assert token.encode() not in stored and token not in caplog.text + ann.html


async def test_a_sign_in_sent_twice_makes_one_person_and_a_taken_name_none(site):
    ann = await site.phone().open("/")
    enter = ann.page.buttons[0]
    await asyncio.gather(ann.tap(enter, "Ann"), ann.tap(enter, "Ann"))
    assert "is taken" in (await site.member("ann")).text
    assert (await site.member("  ")).status == 422
    assert names(site) == ["Ann"]


@pytest.mark.parametrize("origin", ["https://example.org", "null", "", "http://127.0.0.1:1"])
async def test_a_form_from_elsewhere_does_nothing(site, origin):
    ann = await site.member("Ann")
    await ann.request("POST", "/do", [("w", "name Eve")], Origin=origin)
    assert ann.status == 403 and names(site) == ["Ann"]


@pytest.mark.parametrize("back", ["//example.org", "https://example.org", "/\\example.org"])
async def test_a_form_leads_back_only_to_the_club(site, back):
    ann = await site.member("Ann")
    await ann.request("POST", "/do", [("w", "name Anna"), ("back", back)])
    assert ann.url == f"{ann.site}/"


async def test_a_browser_and_a_key_are_linked_either_way_and_removed_alike(site):
    said = await run(site.server.port, "Ann", "link")
    assert "█" in said.stderr
    phone = await site.phone().open(re.search(r"http://\S+", said.stderr)[0])
    await phone.tap("Link this browser")
    assert "Ann" in phone.text and names(site) == ["Ann"]
    await (await phone.open("/you")).tap("Add a device")
    code = re.search(r"/link/([\w-]+)", phone.text)[1]
    assert "<svg" in phone.html
    await run(site.server.port, "laptop", f"link {code}")
    assert (await run(site.server.port, "laptop", "keys")).stdout.count("BROWSER:") == 1
    used = await site.phone().open(f"/link/{code}")
    assert "wrong, used or expired" in (await used.tap("Link this browser")).text
    await run(site.server.port, "Ann", "keys remove 2")
    assert "Pick a name" in (await phone.open("/you")).text and names(site) == ["Ann"]


async def test_a_private_club_takes_the_hosts_invitation_once_and_a_preview_never(
    host, tmp_path, folder, capsys
):
    keys = tmp_path / "authorized_keys"
    keys.write_bytes(key_of("Ann").export_public_key())
    site = await host(keys)
    stranger = await site.phone().open("/")
    assert "private" in (await stranger.tap("Enter the club", "Eve", "")).text
    assert main(["host", "--data", str(folder), "invite"]) == 0
    link = re.search(r"http://\S+", capsys.readouterr().out)[0]
    for _ in range(3):
        assert (await site.phone().open(link)).status == 200
    late = await site.phone().open(link)
    bo = await site.member("Bo", link)
    assert "Play now" in bo.text and (await late.tap("Enter the club", "Cy")).status == 422
    assert "is used, expired or revoked" in (await site.phone().open(link)).text
    assert names(site) == ["Bo"]
    said = await run(site.server.port, "Ann", "link")
    ann = await site.phone().open(re.search(r"http://\S+", said.stderr)[0])
    assert "Play now" in (await ann.tap("Link this browser")).text
    keys.write_bytes(b"\n" + key_of("Cy").export_public_key())
    site.club.invitations.revoke(site.club.invitations.all()[0])
    for phone in (ann, bo):
        assert "Play now" not in (await phone.open("/")).text
    keys.write_bytes(key_of("Ann").export_public_key())
    assert "Play now" in (await ann.open("/")).text


async def test_bans_and_mutes_hold(site, folder):
    ann, bo = await site.member("Ann"), await site.member("Bo")
    await (await ann.open("/player/Bo")).tap("Mute")
    await (await bo.open("/chat")).tap("Send", "hello")
    assert "hello" not in (await ann.open("/chat")).text
    assert main(["host", "--data", str(folder), "ban", "Bo"]) == 0
    site.club.do_chores()
    assert (await bo.open("/")).status == 403 and (await bo.open("/events")).status == 403


async def test_behind_a_named_proxy_the_cookie_is_secure_and_the_address_is_the_clients(host):
    site = await host(web=BEHIND_PROXY)
    ann = site.phone(X_Forwarded_For="198.51.100.1, 203.0.113.9", X_Forwarded_Proto="https")
    ann.origin = BEHIND_PROXY.url
    await ann.enter("Ann")
    assert ann.cookie.startswith("__Host-") and "Secure" in ann.set_cookie
    assert [one.address for one in site.club.presence.visitors] == ["203.0.113.9"]


@pytest.mark.parametrize(
    ("web", "headers", "status"),
    [
        (WebConfig(0), FORWARDED, 403),
        (WebConfig(0), {"Host": "club.example.org"}, 403),
        (BEHIND_PROXY, FORWARDED | {"X_Forwarded_Proto": "http"}, 403),
        (WebConfig(0, proxies=("192.0.2.1/32",)), FORWARDED, 403),
        (WebConfig(0, trusted_network=True), {"Host": "club.example.org"}, 200),
    ],
)
async def test_no_sign_in_goes_over_plain_http_unless_the_network_is_trusted(
    host, web, headers, status
):
    phone = await (await host(web=web)).phone(**headers).open("/")
    assert (phone.status, bool(phone.cookie)) == (status, status == 200)


@pytest.mark.parametrize(
    ("host", "text", "starts"),
    [
        ("127.0.0.1", "", True),
        ("all", "", False),
        ("all", "trusted-network = true", True),
        ("127.0.0.1", 'url = "https://a.org"', False),
        ("127.0.0.1", 'url = "http://a.org"\nproxy = "127.0.0.1"', False),
        ("127.0.0.1", 'url = "https://A.org/"\nproxy = "127.0.0.1, ::1"', True),
    ],
)
def test_the_server_does_not_start_where_it_would_refuse_everyone(host, text, starts):
    config = parse_config(f"[web]\nport = 8080\n{text}").web
    if starts:
        config.check(host)
        assert config.port == 8080
    else:
        with pytest.raises(Problem):
            config.check(host)


async def test_sizes_rates_and_sessions_are_limited(host):
    site = await host(per_address=2, input_rate=10)
    ann = await site.member("Ann")
    await site.member("Bo")
    assert (await site.member("Cy")).status == 422 and names(site) == ["Ann", "Bo"]
    assert (await ann.request("POST", "/do", [("w", "x" * 20_000)])).status == 413
    assert 429 in [(await ann.open("/static/icon.svg")).status for _ in range(200)]


async def test_a_visit_that_is_left_ends_and_frees_its_table(site):
    ann = await site.member("Ann")
    await ann.request("POST", "/do", [("w", "play easy")])
    room = site.club.lobby.room(1)
    (browser,) = site.door.admission.browsers.values()
    for stay in browser.stays.values():
        stay.ends = 0
    site.door.admission.sweep()
    assert not (room.present or site.club.presence.visitors or site.club.lobby.listeners)
    assert (await ann.open("/table/1")).answers


async def test_mutated_requests_never_fail(site):
    rng = Random(1)
    ann = await site.member("Ann")
    await ann.request("POST", "/do", [("w", "play easy normal")])
    odd = [
        "",
        "0",
        "-1",
        "99999999999999999999",
        "\x00",
        "²",
        "%",
        "../..",
        "'",
        "\u202e",
        "a" * 900,
        "1-0",
        "#1",
    ]
    pages = ["/table/1", "/table/1", "/you", "/new", "/lesson/1", "/lesson/9", "/table/1/plan"]
    for _ in range(250):
        if not (await ann.open(rng.choice(pages))).page.buttons:
            continue
        button = rng.choice(ann.page.buttons)
        if "Resign" in button.label or "call it off" in button.label:
            continue
        fields = [name for name, *_ in button.form["fields"]] + [
            "die",
            "draft",
            "abandon",
            "recall",
        ]
        await ann.tap(
            button, **{name: [rng.choice(odd)] for name in rng.sample(fields, rng.randrange(3))}
        )
        assert ann.status < 500
    for path in (
        "/table/0",
        "/table/7",
        "/lesson/x",
        "/player/%00",
        "/league?n=9",
        "/review/1",
        "/x",
    ):
        assert (await ann.open(path)).status in (403, 404)


async def test_a_connection_that_never_finishes_a_request_is_dropped_unlogged(host, monkeypatch):
    monkeypatch.setattr("rftg_tui.web.door._REQUEST_SECONDS", 0.01)
    site = await host()
    for sent in (b"GET / HTTP/1.1\r\nHost: loc", b"GET /link/secret \x00\r\n\r\n"):
        reader, writer = await asyncio.open_connection("127.0.0.1", site.door.port)
        writer.write(sent)
        assert b"200" not in await asyncio.wait_for(reader.read(), PATIENCE)
        writer.close()
