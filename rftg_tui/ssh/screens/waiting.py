"""A table that is waiting for its seats to be filled."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from rftg_core.bots import LADDER, Level
from rftg_tui.club.games.listing import TableSeat
from rftg_tui.club.wording import kind_of, player_kind, progress
from rftg_tui.ssh.screens.base import ClubScreen, app_of
from rftg_tui.ssh.screens.chat import ChatPanel
from rftg_tui.ssh.table_visit import TableVisit
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Row, Span, paragraphs, wrap
from rftg_tui.ui.screens.dialogs import ChooseScreen
from rftg_tui.ui.widgets.lists import RowList
from rftg_tui.ui.widgets.text import Panel, StyledText

_FIRST_OFFERED = LADDER.index("level3")


class WaitingScreen(ClubScreen):
    def __init__(self, visit: TableVisit, typing: bool) -> None:
        super().__init__()
        self._visit = visit
        self._room = visit.room
        free = visit.room.listing.free_seats
        self._seats = RowList(self._seat_rows, index=free[0] if free else 0)
        self.chat = ChatPanel(app_of(self), visit.room, typing)

    @property
    def _may_seat_bots(self) -> bool:
        return self._room.listing.owner == self.me.id and not self._room.listing.rated

    @property
    def typing(self) -> bool:
        return self.chat.typing

    def heading(self) -> str:
        return self.t("ssh.waiting.heading", table=self._room.listing.id)

    def status(self) -> str:
        hints = self.t("ssh.waiting.hints" if self._room.listing.hints else "ssh.waiting.no_hints")
        return f"{kind_of(self.t, self._room.listing)} · {hints}"

    def body(self) -> ComposeResult:
        yield Horizontal(
            Panel(
                self._seats,
                title=lambda: self.t("ssh.waiting.seats"),
                note=lambda: [Span(progress(self.t, self._room.listing), "dim")],
            ),
            Panel(StyledText(self._about), title=lambda: self.t("ssh.waiting.way_in")),
            id="gathering",
        )
        yield self.buttons()
        yield self.chat

    def _seat_rows(self, width: int) -> list[Row]:
        def note(seat: TableSeat) -> str:
            elsewhere = seat.playing and seat.person not in self._room.present
            return self.t("ssh.seat.elsewhere") if elsewhere else ""

        return [self.rows().seat(seat, note(seat)) for seat in self._room.listing.seats]

    def _about(self, width: int) -> list[Row]:
        listing = self._room.listing
        if missing := self._visit.missing:
            return paragraphs(
                self.t("ssh.waiting.missing", names=", ".join(missing)), width, "warn"
            )
        if listing.invitation:
            label = "ssh.waiting.invitation"
        else:
            label = "ssh.waiting.command" if listing.free_seats else "ssh.waiting.reserved"
        return [
            *wrap(self.t(label), width),
            [Span(listing.invitation or f"ssh -t … join {listing.id}", "warn bold")],
            [],
            *paragraphs(self.t("ssh.waiting.about"), width, "dim"),
        ]

    def offers(self) -> list[Action]:
        t, app, lobby = self.t, self.club_app, self.club.lobby
        meanwhile = partial(app.enter, lambda: lobby.quick_game(self.me, []))
        fill = partial(app.attempt, lambda: lobby.fill_with_bots(self.me, self._room))
        offers = [
            Action("meanwhile", t("ssh.waiting.meanwhile"), meanwhile, "m", None),
            Action("stand", t("ssh.waiting.stand"), self._stand, "x", None),
        ]
        if self._may_seat_bots:
            offers.insert(0, Action("fill", t("ssh.waiting.fill"), fill, "b", None))
        return offers

    def actions(self) -> list[Action]:
        t, to_seats = self.t, partial(self.set_focus, self._seats)
        if self.chat.typing:
            return self.chat.actions(Action("back", t("ui.back"), to_seats, "escape", rank=0))
        rank = 1 if self._may_seat_bots else None
        return [
            Action("seat", t("ssh.waiting.change"), self._choose_player, "enter", rank),
            *self.offers(),
            Action("chat", t("ssh.chat.open"), self.chat.start_typing, "c"),
            self.chat.mute_action(),
            Action("quit", t("ssh.table.lobby"), partial(self.club_app.go_to, None), "escape", 0),
        ]

    def on_descendant_focus(self) -> None:
        self.key_line.redraw()

    def room_changed(self) -> None:
        if self.is_mounted:
            self.chat.catch_up()
            self.redraw()

    def on_option_list_option_selected(self) -> None:
        self._choose_player()

    def _choose_player(self) -> None:
        number, app = self._seats.index, self.club_app
        if not self._may_seat_bots or self._room.listing.seats[number].playing:
            return
        options: list[Level | None] = [*LADDER, None]

        def chosen(index: int | None) -> None:
            if index is not None:
                set_bots = self.club.lobby.set_bots
                app.attempt(lambda: set_bots(self.me, self._room, [number], options[index]))

        answers = [player_kind(self.t, TableSeat(bot=level)) for level in options]
        heading, text = self.t("ssh.seat.number", n=number + 1), self.t("ssh.waiting.who")
        app.push_screen(ChooseScreen(heading, text, answers, _FIRST_OFFERED), chosen)

    def _stand(self) -> None:
        app, room = self.club_app, self._room
        app.go_to(None)
        app.attempt(lambda: app.club.lobby.leave(app.person, room.listing.id))
