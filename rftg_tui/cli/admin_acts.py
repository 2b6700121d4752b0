"""What `rftg host` does to put a result or the chat right."""

import time

from rftg_tui.cli.admin import Admin
from rftg_tui.club.contests.ratings import Ratings
from rftg_tui.club.games.listing import Listing
from rftg_tui.club.games.tables import Tables
from rftg_tui.club.host.acts import Act, read_acts, write_act
from rftg_tui.club.members.people import skeleton
from rftg_tui.club.messages.chat import message_numbered, read_messages
from rftg_tui.club.timekeeper import Timekeeper
from rftg_tui.text.catalogue import Problem
from rftg_tui.text.columns import columns
from rftg_tui.text.safe import printable
from rftg_tui.text.times import when


def _places(listing: Listing, order: list[str]) -> list[int]:
    """By seat, from the names in their order. `Ann=Bo` share a place."""
    seats = {skeleton(seat.name): number for number, seat in enumerate(listing.seats)}
    groups = [[seats.get(skeleton(name), -1) for name in word.split("=")] for word in order]
    if sorted(seat for group in groups for seat in group) != list(range(len(listing.seats))):
        raise Problem("cmd_host.name_all", names=" ".join(seat.name for seat in listing.seats))
    places = [0] * len(listing.seats)
    place = 1
    for group in groups:
        for seat in group:
            places[seat] = place
        place += len(group)
    return places


class AdminActs:
    """Each public method returns what to print."""

    def __init__(self, admin: Admin, reason: str) -> None:
        self.t = admin.t
        self._admin = admin
        self._db = admin.database
        self._reason = printable(reason).strip()
        self._tables = Tables(self._db, Timekeeper())

    def _finished(self, table: int) -> Listing:
        listing = self._tables.get(table)
        if listing is None:
            raise Problem("cmd_host.no_table", table=table)
        if listing.status not in ("over", "annulled") or listing.fault:
            raise Problem("cmd_host.no_result", table=table)
        return listing

    def _carry_out(self, act: Act) -> str:
        act.reason = self._reason
        try:
            write_act(self._admin.folder, act)
        except OSError as error:
            folder = self._admin.folder.path
            raise Problem("cmd_serve.bad_folder", folder=folder, cause=error.strerror) from error
        if self._admin.ask_server("acts"):
            return self.t(f"cmd_host.done.{act.kind}", n=act.number, who=act.who)
        return self.t("cmd_host.at_next_start")

    def annul(self, table: int) -> str:
        act = Act(1, time.time(), "annul", table, who="")
        # The ratings of a table that has been removed can still be taken back.
        if self._tables.get(table) or not Ratings(self._db, Timekeeper()).has(table):
            listing = self._finished(table)
            act.game = listing.game
            act.who = " ".join(seat.name for seat in listing.seats)
        return self._carry_out(act)

    def correct(self, table: int, order: list[str]) -> str:
        listing = self._finished(table)
        who = printable(" ".join(order))
        places = _places(listing, order)
        return self._carry_out(
            Act(1, time.time(), "correct", table, who, game=listing.game, places=places)
        )

    def delete(self, number: int) -> str:
        message = message_numbered(self._db, number)
        if message is None:
            raise Problem("cmd_host.no_message", n=number)
        author = message.name or self.t("club.host")
        return self._carry_out(Act(1, time.time(), "delete", number, author, said=message.at))

    def _listed(self, name: str, rows: list[list[str]]) -> str:
        heads = self.t(f"cmd_host.{name}.heads").split("|")
        return "\n".join(columns([heads, *rows])) if rows else self.t(f"cmd_host.{name}.none")

    def chat(self, table: int | None) -> str:
        if table is not None and self._tables.get(table) is None:
            raise Problem("cmd_host.no_table", table=table)
        rows = [
            [str(one.id), when(one.at), one.name or self.t("club.host"), one.text]
            for one in read_messages(self._db, table)
        ]
        return self._listed("messages", rows)

    def log(self) -> str:
        rows = []
        for act in read_acts(self._admin.folder):
            what = self.t(f"cmd_host.acts.{act.kind}", n=act.number)
            rows.append([when(act.at), what, printable(act.who), printable(act.reason)])
        return self._listed("acts", rows)
