"""What `rftg host` does. It changes the database, and asks a running server to follow."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from rftg_tui.club.contests.leagues import Seats
from rftg_tui.club.games.listing import Listing
from rftg_tui.club.host.acts import Act, read_acts, read_places, write_act
from rftg_tui.club.host.address import as_user
from rftg_tui.club.host.requests import RequestKind
from rftg_tui.club.members.bans import as_network
from rftg_tui.club.members.people import Person, tidy
from rftg_tui.club.members.presence import read_sessions
from rftg_tui.club.messages.chat import MAX_CHAT, announce, message_numbered, read_messages
from rftg_tui.club.storage.database import FILE_NAME, Database, StorageError, database_problem
from rftg_tui.club.storage.folder import DataFolder
from rftg_tui.club.stores import Stores
from rftg_tui.club.timekeeper import DAY, MINUTE, Timekeeper
from rftg_tui.session.reports import league_lines, leagues_lines
from rftg_tui.session.viewer import league_view, leagues_view
from rftg_tui.session.wording import kind_of, league_line, progress, seated
from rftg_tui.system.reading import decode_text
from rftg_tui.text.catalogue import Problem, Translator, words
from rftg_tui.text.columns import columns
from rftg_tui.text.safe import printable, shown
from rftg_tui.text.times import when

_ANSWER_SECONDS = 10
_FINGERPRINT = r"SHA256:[A-Za-z0-9+/]{43}"


def fingerprint_of(given: str) -> str:
    """From a fingerprint, a public key as OpenSSH writes it, or a file that holds one."""
    if re.fullmatch(_FINGERPRINT, given.strip()):
        return given.strip()
    text = given
    with suppress(OSError, ValueError, RuntimeError), Path(given).expanduser().open("rb") as file:
        text = decode_text(file.read(20_000))
    found = re.findall(r"(?:^|\s)((?:ssh|ecdsa|sk)-\S+)\s+(AAAA\S+)", text)
    if len(found) == 1:
        # Only this command needs it, and it is slow to import.
        import asyncssh

        with suppress(ValueError):
            return asyncssh.import_public_key(" ".join(found[0])).get_fingerprint()
    raise Problem("cmd_host.not_a_key", key=shown(given, 60))


class Admin(Stores):
    """Each public method is an action, and returns what to print."""

    def __init__(self, folder: DataFolder, db: Database, t: Translator) -> None:
        super().__init__(folder, db, Timekeeper())
        self.address = printable(str(db.fact("address") or t.at))
        self.web_address = str(db.fact("web_address") or "")
        self.t = words(t.language, self.address)

    def _section(self, name: str, rows: list[list[str]], count: int | None = None) -> str:
        title = self.t(f"cmd_host.{name}.title", n=len(rows) if count is None else count)
        heads = self.t(f"cmd_host.{name}.heads").split("|")
        return "\n".join([title, *columns([heads, *rows])]) if rows else title

    def _list_sessions(self) -> str:
        if not self.folder.in_use():
            return self.t("cmd_host.not_running")
        sessions = read_sessions(self.folder.sessions)
        return self._section("sessions", [[name, at, when(since)] for name, at, since in sessions])

    def _list_tables(self) -> str:
        t = self.t
        everything = self.tables.everything()
        sound = [table for table in everything if table.unfinished and not table.fault]
        rows = [
            [str(one.id), progress(t, one), kind_of(t, one), when(one.changed), seated(t, one)]
            for one in sorted(sound, key=lambda table: table.status)
        ]
        faults = [[str(one.id), seated(t, one), one.fault] for one in everything if one.fault]
        aside = [self._section("set_aside", faults)] if faults else []
        return "\n\n".join([self._section("tables", rows), *aside])

    def _list_players(self) -> str:
        everyone = self.people.everyone()
        silenced = self.people.silenced()
        rows = []
        for person, seen in everyone:
            first, *more = self.people.fingerprints(person.id) or [self.t("club.guest")]
            muted = self.t("cmd_host.is_muted") if person.id in silenced else ""
            rows.append([person.nickname, when(seen), printable(first), muted])
            rows += [["", "", printable(key), ""] for key in more]
        return self._section("players", rows, len(everyone))

    def _list_bans(self) -> str:
        def name(ban: str) -> str:
            guest = re.fullmatch(r"guest:([0-9]{1,12})", ban)
            person = self.people.with_id(int(guest[1])) if guest else self.people.with_key(ban)
            return person.nickname if person else ""

        return self._section("bans", [[printable(ban), name(ban)] for ban in self.bans.all()])

    def _list_invitations(self) -> str:
        rows = []
        for one in self.invitations.all():
            if person := self.people.with_id(one.person or 0):
                rows.append([str(one.id), one.name, person.nickname, ""])
            else:
                rows.append([str(one.id), one.name, "", when(one.expires)])
        return self._section("invitations", rows)

    def lists(self, wanted: str | None) -> str:
        lists = {
            "sessions": self._list_sessions,
            "tables": self._list_tables,
            "players": self._list_players,
            "bans": self._list_bans,
            "invitations": self._list_invitations,
        }
        return "\n\n".join(make() for name, make in lists.items() if wanted in (name, None))

    def _table(self, table: int) -> Listing:
        if listing := self.tables.get(table):
            return listing
        raise Problem("cmd_host.no_table", table=table)

    def _person(self, who: str) -> Person:
        if person := self.people.named(who) or self.people.with_key(printable(who)):
            return person
        raise Problem("cmd_host.nobody", who=printable(who))

    def _targets(self, who: str) -> list[str]:
        if re.fullmatch(rf"{_FINGERPRINT}|guest:[0-9]+", who):
            return [who]
        network = as_network(who)
        return [network] if network else self.bans.targets_of(self._person(who))

    def _ask_server(self, kind: RequestKind, target: int = 0) -> bool:
        """Whether it has been done, rather than left for the server's next start."""
        number = self.requests.add(kind, target)
        deadline = time.monotonic() + _ANSWER_SECONDS
        while any(request.id == number for request in self.requests.waiting()):
            if not self.folder.in_use():
                return False
            if time.monotonic() > deadline:
                raise Problem("cmd_host.no_answer")
            time.sleep(0.05)
        return True

    def ban(self, who: str) -> str:
        self.bans.add(self._targets(who))
        self._ask_server("enforce_bans")
        return self.t("cmd_host.banned", who=printable(who))

    def unban(self, who: str) -> str:
        targets = self._targets(who)
        if not set(targets) & set(self.bans.all()):
            raise Problem("cmd_host.not_banned", who=printable(who))
        self.bans.lift(targets)
        self._ask_server("enforce_bans")
        return self.t("cmd_host.unbanned", who=printable(who))

    def _leave_to_server(self, kind: RequestKind, target: int, done: str) -> str:
        return done if self._ask_server(kind, target) else self.t("cmd_host.at_next_start")

    def remove(self, who: str | None, table: int) -> str:
        """A player, or else a table."""
        if who is None:
            done = self.t("cmd_host.table_removed", table=table)
            return self._leave_to_server("remove_table", self._table(table).id, done)
        person = self._person(who)
        done = self.t("cmd_host.removed", who=person.nickname)
        return self._leave_to_server("remove_person", person.id, done)

    def mute(self, who: str, muted: bool) -> str:
        person = self._person(who)
        self.people.set_silenced(person, muted)
        self._ask_server("enforce_bans")
        return self.t("cmd_host.muted" if muted else "cmd_host.unmuted", who=person.nickname)

    def rename(self, who: str, name: str) -> str:
        person = self._person(who)
        old = person.nickname
        self.people.rename(person, name, first=True)
        self._ask_server("refresh", person.id)
        return self.t("cmd_host.renamed", who=old, name=person.nickname)

    def pause(self, paused: bool) -> str:
        self.db.set_fact("paused", paused)
        self._ask_server("refresh")
        return self.t("cmd_host.paused" if paused else "cmd_host.resumed")

    def announce(self, typed: str) -> str:
        text = printable(typed).strip()
        if len(text) > MAX_CHAT:
            raise Problem("cmd_host.too_long", limit=MAX_CHAT)
        announce(self.db, text, self.now())
        self._ask_server("announce")
        return self.t("cmd_host.announced" if text else "cmd_host.announcement_cleared")

    def open_league(
        self, name: str, rounds: int, clock: int, seats: Seats, starts: float, days_between: int
    ) -> str:
        league = self.leagues.open(name, rounds, clock, seats, starts, days_between * DAY)
        self._ask_server("league", league.id)
        return f"{league_line(self.t, league, self.now())}\n{self.t('cmd_host.league_opened')}"

    def start_league(self) -> str:
        league = self.leagues.start()
        done = self.t("cmd_host.league_started", name=league.name)
        return self._leave_to_server("refresh", 0, done)

    def end_league(self) -> str:
        league = self.leagues.end()
        self._ask_server("league", league.id)
        return self.t("cmd_host.league_ended", name=league.name)

    def show_league(self, number: int | None) -> str:
        view = league_view(self.leagues, self.now(), number=number)
        return "\n".join(league_lines(self.t, view))

    def list_leagues(self) -> str:
        return "\n".join(leagues_lines(self.t, leagues_view(self.leagues)))

    def attach(self, who: str, key: str) -> str:
        fingerprint = fingerprint_of(key)
        person = self.keys.attach(self._person(who), fingerprint)
        self._ask_server("refresh", person.id)
        done = self.t("cmd_host.attached", who=person.nickname, key=fingerprint)
        return "\n".join([done, *self._admit(person)])

    def _admit(self, person: Person) -> list[str]:
        """A private club's file may list only the key that is lost."""
        if self.folder.last_key_file() is None or self.invitations.admit(person):
            return []
        number = self.invitations.grant(person)
        return [self.t("cmd_host.admitted", who=person.nickname, n=number)]

    def merge(self, who: str, into: str) -> str:
        gone = self._person(who)
        kept = self._person(into)
        if gone.id == kept.id:
            raise Problem("cmd_host.same_player", who=kept.nickname)
        self.keys.merge(gone, into=kept)
        self._ask_server("refresh", kept.id)
        return self.t("cmd_host.merged", who=gone.nickname, name=kept.nickname)

    def detach(self, who: str, key: str) -> str:
        person = self._person(who)
        removed = self.keys.remove(person, key if key.isdecimal() else fingerprint_of(key))
        self._ask_server("refresh", person.id)
        lines = [self.t("cmd_host.detached", who=person.nickname, key=removed)]
        if self._is_listed(removed):
            lines += self._admit(person)
            lines.append(self.t("cmd_host.still_listed", file=self.folder.last_key_file()))
        return "\n".join(lines)

    def _is_listed(self, fingerprint: str) -> bool:
        from rftg_tui.ssh.transport.authorized_keys import AuthorizedKeys

        keys = self.folder.last_key_file()
        with suppress(Problem):
            return bool(keys and AuthorizedKeys(keys).with_fingerprints([fingerprint]))
        return False

    def link(self, who: str) -> str:
        """It lasts a day, since it has yet to reach the player. A script reads the code alone."""
        person = self._person(who)
        code = self.keys.new_code(person, DAY // MINUTE)
        is_private = self.folder.last_key_file() is not None
        command = as_user(self.address, code) if is_private else f"{self.address} link {code}"
        lines = [*self._admit(person), self.t("cmd_host.link_how", command=command)]
        if url := self.web_link(f"link/{code}"):
            lines.append(self.t("commands.in_browser", url=url))
        print(*lines, sep="\n", file=sys.stderr)
        return code

    def recover(self, who: str) -> str:
        guest = self._person(who)
        if not guest.is_guest:
            raise Problem("cmd_host.not_a_guest", who=guest.nickname)
        at = as_user(self.address, self.people.new_guest_code(guest))
        return self.t("cmd_host.recovered", who=guest.nickname, at=at)

    def invite(self, name: str, days: int) -> str:
        invitation, code = self.invitations.make(tidy(name), days)
        at = as_user(self.address, code)
        told = self.t("cmd_host.invited", n=invitation.id, until=when(invitation.expires), at=at)
        if url := self.web_link(f"invite/{code}"):
            told += "\n" + self.t("commands.in_browser", url=url)
        return told

    def revoke(self, number: int) -> str:
        invitation = next((one for one in self.invitations.all() if one.id == number), None)
        if invitation is None:
            raise Problem("cmd_host.no_invitation", n=number)
        self.invitations.revoke(invitation)
        if invitation.person:
            self._ask_server("disconnect", invitation.person)
        return self.t("cmd_host.revoked", n=number)

    def _finished(self, table: int) -> Listing:
        listing = self._table(table)
        if listing.status not in ("over", "annulled") or listing.fault:
            raise Problem("cmd_host.no_result", table=table)
        return listing

    def _carry_out(self, act: Act, reason: str) -> str:
        act.reason = printable(reason).strip()
        write_act(self.folder, act)
        done = self.t(f"cmd_host.done.{act.kind}", n=act.number, who=act.who)
        return self._leave_to_server("acts", 0, done)

    def annul(self, table: int, reason: str) -> str:
        act = Act(1, self.now(), "annul", table, who="")
        # The ratings of a table that has been removed can still be taken back.
        if self.tables.get(table) or not self.ratings.has(table):
            listing = self._finished(table)
            act.game = listing.game
            act.who = " ".join(seat.name for seat in listing.seats)
        return self._carry_out(act, reason)

    def correct(self, table: int, order: list[str], reason: str) -> str:
        listing = self._finished(table)
        who = printable(" ".join(order))
        places = read_places(listing, order)
        act = Act(1, self.now(), "correct", table, who, game=listing.game, places=places)
        return self._carry_out(act, reason)

    def delete(self, number: int, reason: str) -> str:
        message = message_numbered(self.db, number)
        if message is None:
            raise Problem("cmd_host.no_message", n=number)
        author = message.name or self.t("club.host")
        act = Act(1, self.now(), "delete", number, author, said=message.at)
        return self._carry_out(act, reason)

    def _listed(self, name: str, rows: list[list[str]]) -> str:
        heads = self.t(f"cmd_host.{name}.heads").split("|")
        return "\n".join(columns([heads, *rows])) if rows else self.t(f"cmd_host.{name}.none")

    def chat(self, table: int | None) -> str:
        if table is not None:
            self._table(table)
        rows = [
            [str(one.id), when(one.at), one.name or self.t("club.host"), one.text]
            for one in read_messages(self.db, table)
        ]
        return self._listed("messages", rows)

    def log(self) -> str:
        rows = []
        for act in read_acts(self.folder):
            what = self.t(f"cmd_host.acts.{act.kind}", n=act.number)
            rows.append([when(act.at), what, printable(act.who), printable(act.reason)])
        return self._listed("acts", rows)


@contextmanager
def opened_admin(folder: DataFolder, t: Translator) -> Iterator[Admin]:
    check_folder(folder)
    try:
        with folder.reporting(), closing(Database(folder.path)) as database:
            yield Admin(folder, database, t)
    except StorageError as error:
        raise database_problem(folder.path / FILE_NAME, error.cause) from error


def check_folder(folder: DataFolder) -> None:
    with folder.reporting():
        if not (folder.path / FILE_NAME).is_file():
            raise Problem("cmd_host.no_server", folder=folder.path)
