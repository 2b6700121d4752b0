"""A forum game as its game master sees it: an open view, the texts to send, and the jobs."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal, TypeAlias

from msgspec import Struct

from rftg_core.view import REFEREE, View
from rftg_tui.forum import commands, posts, private, report
from rftg_tui.forum.commands import CommandResult
from rftg_tui.forum.entering import Post
from rftg_tui.forum.journal import EntryView, entry_views
from rftg_tui.forum.markup import Format, Section
from rftg_tui.forum.receipt import Receipt, ledger_of, pending_of
from rftg_tui.game.ledger import Handover
from rftg_tui.orders.phrasing import Phrase
from rftg_tui.saves.opening import open_game
from rftg_tui.text.catalogue import Problem, Translator

Sheet: TypeAlias = Literal["post", "awaited", "private", "seats"]


class ForumView(Struct, frozen=True):
    view: View
    """With every seat's secrets."""
    people: list[int]
    away: list[int]
    kept: list[int]
    """How many orders are kept for each seat."""
    posts: int
    """How many public posts have become due."""
    format: Format


class GameMaster:
    """Each job works on the file, as the shell's commands do, and gives what to tell of it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.awaited = Phrase(lambda t: report.awaited(t, self._table))
        self._receipt: Receipt | None = None
        self._changed_at = self._stamp()
        self._table = open_game(path).table

    def _stamp(self) -> int:
        with suppress(OSError):
            return self.path.stat().st_mtime_ns
        return 0

    def reload(self) -> bool:
        """Follow what others have done to the file, and say whether they had."""
        stamp = self._stamp()
        if stamp == self._changed_at:
            return False
        self._changed_at = stamp
        self._table = open_game(self.path).table
        self._receipt = None
        return True

    def look(self) -> ForumView:
        table = self._table
        pending = pending_of(table)
        seats = range(len(table.seats))
        return ForumView(
            view=table.view(REFEREE),
            people=table.people,
            away=[bot.seat for bot in pending.stand_ins],
            kept=[sum(order.seat == seat for order in pending.kept) for seat in seats],
            posts=len(posts.due_posts(table.record)),
            format=ledger_of(table).format,
        )

    def entries(self, t: Translator) -> list[EntryView]:
        return entry_views(t, self._table)

    def sheet(
        self, t: Translator, sheet: Sheet, post: int = 0, seat: int | None = None
    ) -> list[Section]:
        """`post` is the index of a public post, and `seat` is whom a private message is for."""
        table = self._table
        if sheet == "seats":
            return private.referee_sheet(t, table)
        if sheet == "awaited":
            return posts.awaited_post(t, table)
        if sheet == "post":
            due = posts.due_posts(table.record)
            return posts.public_posts(t, table, due[post : post + 1] or due[-1:])
        if seat is None:
            return [Section("", [t("gm.choose_seat")])]
        return private.private_message(t, table.record, seat, None)

    def receipts(self, t: Translator) -> list[report.Message]:
        """For the last post that was entered here."""
        return report.receipts(t, self._table, self._receipt) if self._receipt else []

    def all_due(self, t: Translator) -> list[report.Message]:
        return private.all_due(t, self._table)

    async def _run(self, job: Callable[[], CommandResult], save: bool = True) -> Problem:
        done = await asyncio.to_thread(job)
        if save:
            self._table = done.opened.table
            self._receipt = done.receipt
            self._changed_at = self._stamp()
        elif done.receipt and (unread := done.receipt.unread):
            # A preview is read from its top, and these may be a reason not to enter the post.
            return Phrase(
                lambda t: "\n".join([*report.unread_lines(t, unread), done.told.describe(t)])
            )
        return done.told

    async def enter(self, post: Post, save: bool) -> Problem:
        return await self._run(lambda: commands.enter_post(self.path, post, save), save)

    async def amend(self, number: int, post: Post | None, save: bool) -> Problem:
        return await self._run(lambda: commands.amend_entry(self.path, number, post, save), save)

    async def undo(self) -> Problem:
        return await self._run(lambda: commands.undo_entry(self.path))

    async def hand_over(self, to: Handover) -> Problem:
        label = str(to.seat + 1)
        return await self._run(
            lambda: commands.hand_over_seat(
                self.path, label, to.level, to.rounds, to.name, to.resigns
            )
        )

    async def choose_format(self, form: Format) -> None:
        opened = await asyncio.to_thread(commands.choose_format, self.path, form)
        self._table = opened.table
        self._changed_at = self._stamp()
