"""People at a club, with no front end."""

import pytest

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
