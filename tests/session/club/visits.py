"""People at a club, with no front end."""

import pytest

from rftg_core import bots
from rftg_tui.session.caller import Caller
from rftg_tui.session.reports import report_lines
from rftg_tui.session.visit import Visit
from rftg_tui.text.catalogue import Problem
from tests.club.clubs import HOME, en, key


class Member(Visit):
    """Comes with the key that goes by their name, another, or None for a guest's."""

    def __init__(self, club, name, with_key="own"):
        self.ended = []
        self.caller = Caller(HOME, name, with_key and key(name if with_key == "own" else with_key))
        super().__init__(club.running, self.caller, {}, self.ended.append)

    async def does(self, line):
        return await self.run(*line.split(), typed=True)

    async def reads(self, line):
        return "\n".join(await report_lines(en, await self.does(line)))

    async def is_refused(self, line):
        with pytest.raises(Problem) as caught:
            await self.does(line)
        return caught.value.describe(en)

    def sits_at(self, table):
        return self.go_to(table, lambda: None)

    def hears(self):
        return [news.message.describe(en) for news in self.take_news() if news.message]


async def visits_to_finish(club, players, plans):
    """Each player's visits to a slow game, and its rounds. They come in turn, when it calls."""
    members = [Member(club, f"Slow{seat}") for seat in range(players)]
    number = club.seat(*(member.caller.name for member in members)).listing.id
    visits = [0] * players
    while not (table := club.lobby.room(number).live.table).over:
        for seat, member in enumerate(members):
            visits[seat] += seat in table.state.awaiting
            while seat in table.state.awaiting:
                is_layout = table.state.step == "assign"
                if plans and is_layout:
                    await member.does(f"plan {number} on")
                table.play(bots.decide("normal", table.view(seat), 0))
    for member in members:
        member.close()
    return visits, table.state.round
