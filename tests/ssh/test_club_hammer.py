from rftg_tui.club.config import ClubConfig
from tests.ssh.hammer import LIMITS, hammer, unexpected


async def test_random_input_from_several_people_breaks_nothing(serve, errors):
    server = await serve(config=ClubConfig(limits=LIMITS))
    assert await hammer(server, seed=1, pokes=150) > 20_000
    errors[:] = unexpected(errors)
