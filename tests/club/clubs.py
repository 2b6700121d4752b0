"""A club with no SSH around it, and time that passes only when a test says so."""

import asyncio
import base64
import hashlib
from dataclasses import dataclass

import pytest

from rftg_core import bots
from rftg_tui.club.club import Club
from rftg_tui.club.games.options import TableOptions
from rftg_tui.club.host.config import ClubConfig
from rftg_tui.club.storage.folder import DataFolder
from rftg_tui.club.timekeeper import Timekeeper
from rftg_tui.club.workers import Workers
from rftg_tui.session.viewer import Viewer
from rftg_tui.text.catalogue import Problem, words

HOME = "127.0.0.1"
en = words("en")


@dataclass
class FakeAlarm:
    at: float
    callback: object

    def cancel(self):
        self.callback = None


class FakeTime(Timekeeper):
    def __init__(self):
        self.elapsed, self.epoch, self._alarms = 0.0, 1_800_000_000.0, []

    def now(self):
        return self.epoch + self.elapsed

    def monotonic(self):
        return self.elapsed

    def call_later(self, seconds, callback):
        self._alarms.append(FakeAlarm(self.elapsed + seconds, callback))
        return self._alarms[-1]

    def advance(self, seconds):
        self.elapsed += seconds
        due = [alarm for alarm in self._alarms if alarm.at <= self.elapsed]
        self._alarms = [alarm for alarm in self._alarms if alarm.at > self.elapsed]
        for alarm in due:
            if alarm.callback:
                alarm.callback()


def key(name):
    return "SHA256:" + base64.b64encode(hashlib.sha256(name.encode()).digest()).decode()[:43]


def refusal(action, *arguments):
    with pytest.raises(Problem) as caught:
        action(*arguments)
    assert caught.value.describe(en) != caught.value.describe(words("ru"))
    return caught.value.key.rpartition(".")[2]


def gather(room):
    """Everyone comes to a live table for long enough that it starts."""
    for person in (missing := room.missing):
        room.present.append(person)
    room.start_if_full()
    for person in missing:
        room.leave(person)


def assigning(table):
    return table.state.step == "assign" and len(table.state.awaiting) == len(table.seats)


def decide(room, seat):
    table = room.live.table
    table.play(bots.decide("easy", table.view(seat), 0))


def play_until(room, condition=lambda table: table.over):
    table = room.live.table
    while not condition(table):
        decide(room, table.state.awaiting[0])


class ClubUnderTest:
    """Stands for the club of one data folder, through restarts."""

    def __init__(self, path):
        path.mkdir(exist_ok=True)
        self.folder, self.time, self.workers = DataFolder(path), FakeTime(), Workers(0)
        self.config, self.running = ClubConfig(), None

    def __getattr__(self, name):
        return getattr(self.running, name)

    def start(self):
        self.running = Club(self.folder, self.config, self.workers, self.time)
        self.running.start()

    def stop(self):
        if self.running:
            self.running.close()
        self.running = None

    def kill(self):
        """Nothing more is written, as after `kill -9`."""
        self.running.db.close()
        self.running.notices.close()
        for room in self.lobby.rooms.loaded.values():
            room.close()
        self.running = None

    def restart(self, after=0):
        self.stop()
        self.time.advance(after)
        self.start()

    async def settle(self):
        """Until no bot is thinking, no notice is on its way, and idle tables have left memory."""
        for room in list(self.lobby.rooms.loaded.values()):
            if room.live:
                await room.live.settled()
        await asyncio.gather(*self.notices.sending.values())
        await asyncio.sleep(0)

    async def pass_time(self, seconds):
        self.time.advance(seconds)
        self.do_chores()
        await self.settle()

    def person(self, name):
        return self.identify(name, key(name), HOME).person

    def view(self, person):
        return Viewer(self.running, person)

    def guest(self, name):
        return self.identify(name, None, HOME)

    def connect(self, name):
        """A session, which keeps what it is told and why it was ended."""
        visitor = self.presence.arrive(self.person(name), HOME, key(name), None)
        visitor.told, visitor.ended = [], []
        visitor.hear = lambda news: visitor.told.append(news.describe(en))
        visitor.end = lambda why: visitor.ended.append(why.describe(en))
        return visitor

    def seat(self, *names, bots=(), clock=0, **options):
        """A running table. Unless someone enters, it leaves memory at the loop's next turn."""
        first, *others = map(self.person, names)
        room = self.lobby.create(
            first, TableOptions([*[None] * len(others), *bots], clock, **options)
        )
        for other in others:
            self.lobby.join(other, room)
        gather(room)
        return room

    def declare(self, table, *order):
        """End a game with these people in this order, without playing it."""
        self.lobby.rooms.unload(table)
        listing = self.tables.get(table)
        listing.status, listing.ended = "over", self.now()
        for seat in listing.seats:
            seat.rank, seat.awaited = order.index(seat.name) + 1, False
        self.lobby.rooms.store(listing, flush=False)
