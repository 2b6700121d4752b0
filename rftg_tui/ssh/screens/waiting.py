"""A table that is waiting for its seats to be filled."""

from functools import partial

from textual.app import ComposeResult

from rftg_core.bots import LEVELS, Level
from rftg_tui.club.listing import TableSeat
from rftg_tui.club.wording import kind_of, player_kind
from rftg_tui.ssh.screens.base import ServerScreen
from rftg_tui.ssh.screens.chat import ChatScreen, chat_rows
from rftg_tui.ssh.screens.entries import Entries, Entry
from rftg_tui.ssh.table_visit import TableVisit
from rftg_tui.ui.render.rows import Row, Span, fit, paragraphs
from rftg_tui.ui.screens.base import Action
from rftg_tui.ui.screens.dialogs import ChooseScreen
from rftg_tui.ui.widgets.canvas import Canvas


class WaitingScreen(ServerScreen):
    def __init__(self, visit: TableVisit) -> None:
        super().__init__()
        self._visit, self._room = visit, visit.room
        self._entries = Entries()
        self._entries.styles.height = len(visit.room.listing.seats) + 1

    @property
    def _is_owner(self) -> bool:
        return self._room.listing.owner == self._visit.person.id

    def heading(self) -> str:
        return self.t("ssh.waiting.heading", table=self._room.listing.id)

    def status(self) -> str:
        hints = self.t("ssh.waiting.hints" if self._room.listing.hints else "ssh.waiting.no_hints")
        return f"{kind_of(self.t, self._room.listing)} · {hints}"

    def body(self) -> ComposeResult:
        yield Canvas(self._draw_about, height=6)
        yield self._entries
        yield Canvas(self._draw_chat)

    def _draw_about(self, width: int, height: int) -> list[Row]:
        listing = self._room.listing
        label = self.t("ssh.waiting.invitation" if listing.invitation else "ssh.waiting.command")
        way_in = listing.invitation or f"ssh -t … join {listing.id}"
        rows = [
            [Span(f"{label} "), Span(way_in, "warn bold")],
            *paragraphs(self.t("ssh.waiting.about"), width - 4, "dim"),
        ]
        return [[], *([Span("  "), *row] for row in rows)]

    def _draw_chat(self, width: int, height: int) -> list[Row]:
        return [[Span("  "), *row] for row in chat_rows(self._visit, width - 4)[-height:]]

    def actions(self) -> list[Action]:
        t, app = self.t, self.visitor
        fill = Action("fill", t("ssh.waiting.fill"), self._fill, "b")
        return [
            *([fill] if self._is_owner else []),
            Action(
                "chat", t("ssh.chat.open"), lambda: app.push_screen(ChatScreen(self._visit)), "c"
            ),
            Action("stand", t("ssh.waiting.stand"), self._stand, "x"),
            Action("quit", t("ssh.table.lobby"), app.go_to_lobby, "escape", rank=0),
        ]

    def on_mount(self) -> None:
        self.redraw()

    def room_changed(self) -> None:
        self.redraw()

    def on_choices_chosen(self) -> None:
        self._entries.choose()

    def redraw(self) -> None:
        self._entries.show([self._entry(*pair) for pair in enumerate(self._room.listing.seats)])
        super().redraw()

    def _entry(self, number: int, seat: TableSeat) -> Entry:
        label = fit([Span(self.t("ssh.seat.number", n=number + 1), "dim")], 10)
        row = [*label, Span(player_kind(self.t, seat), "bold" if seat.taken else "dim")]
        if seat.person and seat.taken and seat.person not in self._room.present:
            row.append(Span(f" · {self.t('ssh.seat.elsewhere')}", "dim"))
        changeable = self._is_owner and not (seat.person and seat.taken)
        return Entry(row, number, partial(self._choose_sitter, number) if changeable else None)

    def _set_bots(self, seats: list[int], level: Level | None) -> None:
        visit = self._visit
        self.visitor.attempt(lambda: visit.lobby.set_bots(visit.person, visit.room, seats, level))

    def _choose_sitter(self, number: int) -> None:
        options: list[Level | None] = [*LEVELS, None]

        def chosen(index: int | None) -> None:
            if index is not None:
                self._set_bots([number], options[index])

        answers = [player_kind(self.t, TableSeat(bot=level)) for level in options]
        heading = self.t("ssh.seat.number", n=number + 1)
        usual = options.index("normal")
        question = ChooseScreen(heading, self.t("ssh.waiting.who"), answers, default=usual)
        self.app.push_screen(question, chosen)

    def _fill(self) -> None:
        seats = self._room.listing.seats
        self._set_bots([number for number, seat in enumerate(seats) if not seat.taken], "normal")

    def _stand(self) -> None:
        app, visit = self.visitor, self._visit
        app.go_to_lobby()
        app.attempt(lambda: visit.lobby.give_up(visit.person, visit.room))
