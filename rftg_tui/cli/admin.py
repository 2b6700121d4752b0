"""What `rftg host` does. It changes the database, and asks a running server to follow."""

import re
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from rftg_tui.club.contests.leagues import Leagues, Seats
from rftg_tui.club.games.tables import Tables
from rftg_tui.club.host.requests import HostRequests, RequestKind
from rftg_tui.club.members.bans import Bans, as_network
from rftg_tui.club.members.invitations import Invitations
from rftg_tui.club.members.people import People, Person
from rftg_tui.club.members.presence import read_sessions
from rftg_tui.club.messages.chat import MAX_CHAT, ChatMessage, add_message
from rftg_tui.club.storage.database import (
    FILE_NAME,
    Database,
    StorageError,
    database_problem,
)
from rftg_tui.club.storage.folder import DataFolder
from rftg_tui.club.timekeeper import DAY, Timekeeper
from rftg_tui.session.reports import league_lines, leagues_lines
from rftg_tui.session.viewer import league_view, leagues_view
from rftg_tui.session.wording import kind_of, league_line, progress, seated
from rftg_tui.text.catalogue import Problem, Translator, words
from rftg_tui.text.columns import columns
from rftg_tui.text.safe import printable
from rftg_tui.text.times import when

_ANSWER_SECONDS = 10
FINGERPRINT = r"SHA256:[A-Za-z0-9+/]{43}"


class Admin:
    """Each public method returns what to print."""

    def __init__(self, folder: DataFolder, database: Database, t: Translator) -> None:
        self.t = words(t.language, printable(str(database.fact("address") or t.at)))
        self.folder = folder
        self.database = database
        self._time = Timekeeper()
        self._bans = Bans(database)
        self._requests = HostRequests(database)
        self._people = People(database, self._time)
        self._tables = Tables(database, self._time)
        self._invitations = Invitations(database, self._time)
        self._leagues = Leagues(database, self._tables, self._time)

    def _section(self, name: str, rows: list[list[str]], count: int | None = None) -> str:
        title = self.t(f"cmd_host.{name}.title", n=len(rows) if count is None else count)
        heads = self.t(f"cmd_host.{name}.heads").split("|")
        return "\n".join([title, *columns([heads, *rows])]) if rows else title

    def sessions(self) -> str:
        if not self.folder.in_use():
            return self.t("cmd_host.not_running")
        sessions = read_sessions(self.folder.sessions)
        return self._section("sessions", [[name, at, when(since)] for name, at, since in sessions])

    def tables(self) -> str:
        t = self.t
        everything = self._tables.everything()
        sound = [table for table in everything if table.unfinished and not table.fault]
        rows = [
            [str(one.id), progress(t, one), kind_of(t, one), when(one.changed), seated(t, one)]
            for one in sorted(sound, key=lambda table: table.status)
        ]
        faults = [[str(one.id), seated(t, one), one.fault] for one in everything if one.fault]
        aside = [self._section("set_aside", faults)] if faults else []
        return "\n\n".join([self._section("tables", rows), *aside])

    def players(self) -> str:
        everyone = self._people.everyone()
        silenced = self._people.silenced()
        rows = []
        for person, seen in everyone:
            first, *more = self._people.fingerprints(person.id) or [self.t("club.guest")]
            muted = self.t("cmd_host.is_muted") if person.id in silenced else ""
            rows.append([person.nickname, when(seen), printable(first), muted])
            rows += [["", "", printable(key), ""] for key in more]
        return self._section("players", rows, len(everyone))

    def bans(self) -> str:
        def name(ban: str) -> str:
            guest = re.fullmatch(r"guest:([0-9]{1,12})", ban)
            person = self._people.with_id(int(guest[1])) if guest else self._people.with_key(ban)
            return person.nickname if person else ""

        return self._section("bans", [[printable(ban), name(ban)] for ban in self._bans.all()])

    def person(self, who: str) -> Person:
        if person := self._people.named(who) or self._people.with_key(printable(who)):
            return person
        raise Problem("cmd_host.nobody", who=printable(who))

    def _targets(self, who: str) -> list[str]:
        if re.fullmatch(rf"{FINGERPRINT}|guest:[0-9]+", who):
            return [who]
        network = as_network(who)
        return [network] if network else self._bans.targets_of(self.person(who))

    def ask_server(self, kind: RequestKind, target: int = 0) -> bool:
        """Whether it has been done, rather than left for the server's next start."""
        number = self._requests.add(kind, target)
        deadline = time.monotonic() + _ANSWER_SECONDS
        while any(request.id == number for request in self._requests.waiting()):
            if not self.folder.in_use():
                return False
            if time.monotonic() > deadline:
                raise Problem("cmd_host.no_answer")
            time.sleep(0.05)
        return True

    def ban(self, who: str) -> str:
        self._bans.add(self._targets(who))
        self.ask_server("enforce_bans")
        return self.t("cmd_host.banned", who=printable(who))

    def unban(self, who: str) -> str:
        targets = self._targets(who)
        if not set(targets) & set(self._bans.all()):
            raise Problem("cmd_host.not_banned", who=printable(who))
        self._bans.lift(targets)
        self.ask_server("enforce_bans")
        return self.t("cmd_host.unbanned", who=printable(who))

    def remove(self, who: str) -> str:
        person = self.person(who)
        if self.ask_server("remove_person", person.id):
            return self.t("cmd_host.removed", who=person.nickname)
        return self.t("cmd_host.at_next_start")

    def remove_table(self, table: int) -> str:
        if self._tables.get(table) is None:
            raise Problem("cmd_host.no_table", table=table)
        if self.ask_server("remove_table", table):
            return self.t("cmd_host.table_removed", table=table)
        return self.t("cmd_host.at_next_start")

    def mute(self, who: str, muted: bool) -> str:
        person = self.person(who)
        self._people.set_silenced(person, muted)
        self.ask_server("enforce_bans")
        return self.t("cmd_host.muted" if muted else "cmd_host.unmuted", who=person.nickname)

    def rename(self, who: str, name: str) -> str:
        person = self.person(who)
        old = person.nickname
        self._people.rename(person, name, first=True)
        self.ask_server("refresh", person.id)
        return self.t("cmd_host.renamed", who=old, name=person.nickname)

    def invitations(self) -> str:
        rows = []
        for one in self._invitations.all():
            person = self._people.with_id(one.person or 0)
            rows.append(
                [
                    str(one.id),
                    one.name,
                    person.nickname if person else "",
                    "" if person else when(one.expires),
                ]
            )
        return self._section("invitations", rows)

    def pause(self, paused: bool) -> str:
        self.database.set_fact("paused", paused)
        self.ask_server("refresh")
        return self.t("cmd_host.paused" if paused else "cmd_host.resumed")

    def announce(self, typed: str) -> str:
        text = printable(typed).strip()
        if len(text) > MAX_CHAT:
            raise Problem("cmd_host.too_long", limit=MAX_CHAT)
        with self.database.writing():
            self.database.set_fact("announcement", text)
            if text:
                message = ChatMessage(0, 0, "", text, self._time.now(), 0, "host")
                add_message(self.database, None, message)
        self.ask_server("announce")
        return self.t("cmd_host.announced" if text else "cmd_host.announcement_cleared")

    def open_league(
        self, name: str, rounds: int, clock: int, seats: Seats, starts: float, days_between: int
    ) -> str:
        league = self._leagues.open(name, rounds, clock, seats, starts, days_between * DAY)
        self.ask_server("league", league.id)
        return (
            f"{league_line(self.t, league, self._time.now())}\n{self.t('cmd_host.league_opened')}"
        )

    def start_league(self) -> str:
        league = self._leagues.start()
        if self.ask_server("refresh"):
            return self.t("cmd_host.league_started", name=league.name)
        return self.t("cmd_host.at_next_start")

    def end_league(self) -> str:
        league = self._leagues.end()
        self.ask_server("league", league.id)
        return self.t("cmd_host.league_ended", name=league.name)

    def show_league(self, number: int | None) -> str:
        view = league_view(self._leagues, self._time.now(), number=number)
        return "\n".join(league_lines(self.t, view))

    def leagues(self) -> str:
        return "\n".join(leagues_lines(self.t, leagues_view(self._leagues)))


def check_folder(folder: DataFolder) -> None:
    try:
        found = (folder.path / FILE_NAME).is_file()
    except OSError as error:
        raise Problem("cmd_serve.bad_folder", folder=folder.path, cause=error.strerror) from error
    if not found:
        raise Problem("cmd_host.no_server", folder=folder.path)


@contextmanager
def opened_admin(folder: DataFolder, t: Translator) -> Iterator[Admin]:
    check_folder(folder)
    path = folder.path / FILE_NAME
    try:
        with closing(Database(folder.path)) as database:
            yield Admin(folder, database, t)
    except StorageError as error:
        raise database_problem(path, error.cause) from error
    except PermissionError as error:
        raise Problem("cmd_serve.bad_folder", folder=folder.path, cause=error.strerror) from error
