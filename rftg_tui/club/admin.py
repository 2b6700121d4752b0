"""What `rftg host` does. It shares only the database with the server."""

import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from filelock import Timeout

from rftg_tui.club.control import HostLink, RequestKind, as_network, ban_target, server_lock
from rftg_tui.club.database import FILE_NAME, Database
from rftg_tui.club.people import People, Person
from rftg_tui.club.tables import Tables
from rftg_tui.club.wording import columns, kind_of, progress, seated, when
from rftg_tui.text.catalogue import Problem, Translator
from rftg_tui.text.safe import printable

_ANSWER_SECONDS = 10


class Admin:
    """Each method returns what to print."""

    def __init__(self, folder: Path, database: Database, t: Translator) -> None:
        self._folder = folder
        self._control = HostLink(database)
        self._people = People(database)
        self._tables = Tables(database)
        self.t = t

    @property
    def _running(self) -> bool:
        try:
            with server_lock(self._folder).acquire(blocking=False):
                return False
        except Timeout:
            return True

    def _section(self, name: str, rows: list[list[str]]) -> str:
        title = self.t(f"cmd_host.{name}.title", n=len(rows))
        heads = self.t(f"cmd_host.{name}.heads").split("|")
        return "\n".join([title, *columns([heads, *rows])]) if rows else title

    def sessions(self) -> str:
        if not self._running:
            return self.t("cmd_host.not_running")
        rows = [[name, address, when(since)] for name, address, since in self._control.sessions()]
        return self._section("sessions", rows)

    def tables(self) -> str:
        listings = [*self._tables.with_status("open"), *self._tables.with_status("playing")]
        t = self.t
        rows = [
            [
                str(table.id),
                progress(t, table),
                kind_of(t, table),
                when(table.changed),
                seated(t, table),
            ]
            for table in listings
        ]
        return self._section("tables", rows)

    def players(self) -> str:
        guest = self.t("club.guest")
        everyone = self._people.everyone()
        rows = [[who.nickname, when(seen), who.fingerprint or guest] for who, seen in everyone]
        return self._section("players", rows)

    def bans(self) -> str:
        names = {ban_target(person): person.nickname for person, _ in self._people.everyone()}
        return self._section("bans", [[ban, names.get(ban, "")] for ban in self._control.bans()])

    def _person(self, who: str) -> Person:
        if person := self._people.named(printable(who)) or self._people.with_key(printable(who)):
            return person
        raise Problem("cmd_host.nobody", who=printable(who))

    def _target(self, who: str) -> str:
        if re.fullmatch(r"SHA256:[A-Za-z0-9+/]{43}|guest:[0-9]+", who):
            return who
        return as_network(who) or ban_target(self._person(who))

    def _order(self, kind: RequestKind, target: int, done: str) -> str:
        number = self._control.order(kind, target)
        deadline = time.monotonic() + _ANSWER_SECONDS
        while any(order.id == number for order in self._control.orders()):
            if not self._running:
                return done if kind == "enforce_bans" else self.t("cmd_host.at_next_start")
            if time.monotonic() > deadline:
                raise Problem("cmd_host.no_answer")
            time.sleep(0.05)
        return done

    def ban(self, who: str) -> str:
        self._control.ban(self._target(who))
        return self._order("enforce_bans", 0, self.t("cmd_host.banned", who=printable(who)))

    def unban(self, who: str) -> str:
        target = self._target(who)
        if target not in self._control.bans():
            raise Problem("cmd_host.not_banned", who=printable(who))
        self._control.unban(target)
        return self.t("cmd_host.unbanned", who=printable(who))

    def remove(self, who: str) -> str:
        person = self._person(who)
        done = self.t("cmd_host.removed", who=person.nickname)
        return self._order("remove_person", person.id, done)

    def remove_table(self, table: int) -> str:
        if self._tables.get(table) is None:
            raise Problem("cmd_host.no_table", table=table)
        return self._order("remove_table", table, self.t("cmd_host.table_removed", table=table))


@contextmanager
def opened_admin(folder: Path, t: Translator) -> Iterator[Admin]:
    try:
        if not (folder / FILE_NAME).is_file():
            raise Problem("cmd_host.no_server", folder=folder)
        with closing(Database(folder)) as database:
            yield Admin(folder, database, t)
    except BrokenPipeError:
        raise
    except (sqlite3.Error, OSError) as error:
        raise Problem("cmd_serve.bad_database", file=folder / FILE_NAME, cause=error) from error
