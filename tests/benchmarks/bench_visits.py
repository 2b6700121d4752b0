"""How often each player has to come to a slow game, with the suggested plans and without."""

import asyncio
import os
import sys
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parents[2]))

from tests.club.clubs import ClubUnderTest
from tests.session.club.visits import visits_to_finish

GAMES = 10


async def main(folder):
    os.fsync = lambda file: None
    club = ClubUnderTest(folder)
    club.start()
    for players in (2, 4):
        for plans in (False, True):
            games = [await visits_to_finish(club, players, plans) for _ in range(GAMES)]
            visits = fmean(fmean(each) for each, _ in games)
            rounds = fmean(rounds for _, rounds in games)
            figures = f"{visits:.1f} visits in {rounds:.1f} rounds, {visits / rounds:.2f} a round"
            print(f"{players} players, {'with' if plans else 'without'} plans: {figures}")
    club.stop()


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
