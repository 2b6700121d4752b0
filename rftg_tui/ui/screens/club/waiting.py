"""A table that is waiting for its seats to be filled."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from rftg_core.bots import LADDER
from rftg_tui.session.club_views import Listing, TableSeat
from rftg_tui.session.table_visit import TableVisit
from rftg_tui.session.wording import invite_line, kind_of, player_kind, progress
from rftg_tui.text.levels import STYLED_LEVELS
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Row, Span, paragraphs, wrap
from rftg_tui.ui.screens.club.base import ClubScreen
from rftg_tui.ui.screens.club.chat import ChatPanel
from rftg_tui.ui.widgets.lists import RowList
from rftg_tui.ui.widgets.text import StyledText

_FIRST_OFFERED = LADDER.index("level3")


class WaitingScreen(ClubScreen):
    def __init__(self, table: TableVisit, typing: bool) -> None:
        super().__init__()
        self._table = table
        free = self._listing.free_seats
        self._seats = RowList(self._seat_rows, index=free[0] if free else 0)
        self.chat = ChatPanel(self.app, table, typing)

    @property
    def _listing(self) -> Listing:
        return self._table.view.listing

    @property
    def _may_seat_bots(self) -> bool:
        return self._listing.owner == self.me.id and not self._listing.rated

    def heading(self) -> str:
        return self.t("visit.waiting.heading", table=self._listing.id)

    def status(self) -> str:
        hints = self.t("visit.waiting.hints" if self._listing.hints else "visit.waiting.no_hints")
        return f"{kind_of(self.t, self._listing)} · {hints}"

    def body(self) -> ComposeResult:
        yield Horizontal(
            self.panel(self._seats, "visit.waiting.seats", self._progress),
            self.panel(StyledText(self._about), "visit.waiting.way_in"),
            id="gathering",
        )
        yield self.buttons()
        yield self.chat

    def _progress(self) -> Row:
        return [Span(progress(self.t, self._listing), "dim")]

    def _seat_rows(self, width: int) -> list[Row]:
        def note(seat: TableSeat) -> str:
            elsewhere = seat.playing and seat.person not in self._table.view.present
            return self.t("visit.seat.elsewhere") if elsewhere else ""

        return [
            self.rows(self._table.view.ratings).seat(seat, note(seat))
            for seat in self._listing.seats
        ]

    def _about(self, width: int) -> list[Row]:
        listing = self._listing
        if missing := self._table.view.missing:
            return paragraphs(
                self.t("visit.waiting.missing", names=", ".join(missing)), width, "warn"
            )
        label = "visit.waiting.command" if listing.free_seats else "visit.waiting.reserved"
        return [
            *([] if self.is_low else wrap(self.t(label), width)),
            *wrap(invite_line(self.t, listing), width, role="warn bold"),
            [],
            *paragraphs(self.t("visit.waiting.about"), width, "dim"),
        ]

    def offers(self) -> list[Action]:
        t = self.t
        doing = self.app.doing
        fill = Action("fill", t("visit.waiting.fill"), doing("bots"), key="b")
        return [
            *([fill] if self._may_seat_bots else []),
            Action("invite", t("visit.waiting.copy"), doing("invite"), key="i"),
            Action("meanwhile", t("visit.waiting.meanwhile"), doing("play"), key="m"),
            Action("stand", t("visit.waiting.stand"), self._stand, key="x"),
        ]

    def actions(self) -> list[Action]:
        t = self.t
        if self.chat.typing:
            return self.chat.actions(partial(self.set_focus, self._seats))
        rank = 1 if self._may_seat_bots else None
        to_lobby = partial(self.app.go_to, None)
        return [
            Action("seat", t("visit.waiting.change"), self._choose_player, key="enter", rank=rank),
            *(offer._replace(rank=1 if self.is_low else None) for offer in self.offers()),
            Action("chat", t("visit.chat.open"), self.chat.start_typing, key="c"),
            self.chat.mute_action(),
            Action("quit", t("visit.table.lobby"), to_lobby, key="escape", rank=0),
        ]

    def on_descendant_focus(self) -> None:
        self.key_line.redraw()

    def room_changed(self) -> None:
        if self.is_mounted:
            self.redraw()

    def on_option_list_option_selected(self) -> None:
        if self.is_active:
            self._choose_player()

    def _choose_player(self) -> None:
        if not self._may_seat_bots or self._listing.seats[self._seats.index].playing:
            return
        t = self.t
        number = self._seats.index + 1
        command = ("seat", str(self._table.id), str(number))
        answers: dict[str, tuple[str, ...]] = {
            player_kind(t, TableSeat(bot=level)): (*command, level or "open")
            for level in (*LADDER, None, *STYLED_LEVELS)
        }
        heading = t("visit.seat.number", n=number)
        self.app.choose(heading, t("visit.waiting.who"), answers, _FIRST_OFFERED)

    async def _stand(self) -> None:
        self.app.go_to(None)
        await self.app.do("leave", str(self._table.id))
