import pytest

from rftg_tui.club.host.config import ClubConfig
from rftg_tui.club.host.limits import Limits
from rftg_tui.club.host.web_config import WebConfig
from rftg_tui.web.door import WebDoor
from tests.ssh.conftest import folder, serve  # noqa: F401
from tests.web.phones import Phone


class Site:
    def __init__(self, server):
        self.server, self.club, self.phones = server, server.club, []
        self.door = WebDoor(server.club, server.is_sponsored)

    def phone(self, **headers):
        self.phones.append(Phone(f"http://127.0.0.1:{self.door.port}", **headers))
        return self.phones[-1]

    async def member(self, name, path="/", **headers):
        return await self.phone(**headers).enter(name, path)

    def table(self, number=1):
        return self.club.lobby.room(number).live.table


@pytest.fixture
async def host(serve):  # noqa: F811
    """Starts a club with both doors."""
    sites = []

    async def start(authorized_keys=None, web=None, time=None, **limits):
        limits = Limits(**{"input_rate": 10_000, **limits})
        config = ClubConfig("Orion Arm", limits=limits, web=web or WebConfig(0))
        sites.append(Site(await serve(authorized_keys, config, time)))
        await sites[-1].door.start("127.0.0.1")
        return sites[-1]

    yield start
    for site in sites:
        for phone in site.phones:
            await phone.session.close()
        await site.door.stop()


@pytest.fixture
async def site(host):
    return await host()
