import pytest
from textual.pilot import Pilot

from rftg_tui.club.host.config import ClubConfig
from tests.club.clubs import FakeTime
from tests.ssh.clients import arrive, until
from tests.ssh.scenery import furnish
from tests.ui.driving import settle
from tests.ui.snapshot import assert_snapshot


@pytest.mark.parametrize(
    ("name", "language", "size", "keys", "shows"),
    [
        ("lobby", "en", (110, 30), "", "Say something"),
        ("lobby", "ru", (80, 24), "", "Напишите"),
        ("lobby", "en", (44, 32), "", "People"),
        ("lobby", "ru", (40, 15), "", "Люди"),
        ("people", "en", (60, 20), "\t\t", "Here now"),
        ("chat", "en", (120, 15), "s", "quick one"),
        ("profile", "en", (80, 24), "r\r", "Head to head"),
    ],
)
async def test_the_clubs_screens(serve, zone, name, language, size, keys, shows):
    zone("UTC0")
    server = await serve(config=ClubConfig("Orion Arm Club", "Be kind."), time=FakeTime())
    furnish(server.club)
    env = {"LANG": f"{language}_XX.UTF-8", "COLORTERM": "truecolor"}
    vega = await arrive(server, "vega", None, "Winter", size=size, env=env)
    await vega.does(keys, shows)
    (session,) = server.sessions
    app = session.app
    name = f"club-{name}-{language}-{size[0]}x{size[1]}"
    with app._context():
        await settle(Pilot(app))
        assert_snapshot(name, app)


async def test_in_a_tiny_window_enter_goes_on_at_the_same_table_in_lines(server):
    vega = await arrive(server, "vega", "play easy", "One tile", size=(40, 15))
    vega.channel.change_terminal_size(30, 8)
    await vega.sees("line mode")
    vega.press("\r")
    await vega.reads("\x1b[?1049l")
    await until(lambda: "development" in vega.raw.rpartition("\x1b[?1049l")[2], lambda: vega.raw)
