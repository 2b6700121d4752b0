"""The lobby: who is here, my games, and the tables to join or watch."""

from collections.abc import Callable
from functools import partial

from textual.app import ComposeResult

from rftg_core.bots import Level
from rftg_tui.club import codes
from rftg_tui.club.listing import Listing
from rftg_tui.club.lobby import LISTED
from rftg_tui.ssh.screens.base import ServerScreen
from rftg_tui.ssh.screens.entries import Entries, Entry
from rftg_tui.ssh.screens.listings import heading_row, listing_row
from rftg_tui.ssh.screens.new_table import NewTableScreen
from rftg_tui.ssh.screens.records import RecordsScreen
from rftg_tui.text.catalogue import Problem
from rftg_tui.ui.render.rows import Row, Span, fit, wrap
from rftg_tui.ui.screens.base import Action
from rftg_tui.ui.screens.dialogs import AskScreen
from rftg_tui.ui.widgets.canvas import Canvas

_FINISHED_LISTED = 5
_REFRESHES_A_SECOND = 10
"""For all the lobbies of a server together."""


class LobbyScreen(ServerScreen):
    def __init__(self) -> None:
        super().__init__()
        self._entries = Entries()
        self._refresh_due = False
        self._listener = partial(self.visitor.on_behalf, self._hall_changed)

    def heading(self) -> str:
        return self.t("ssh.lobby.heading")

    def status(self) -> str:
        return self.visitor.person.nickname

    def body(self) -> ComposeResult:
        yield Canvas(self._draw_people, height=4 if self.visitor.session.login.guest_code else 3)
        yield self._entries

    def _draw_people(self, width: int, height: int) -> list[Row]:
        session = self.visitor.session
        here = [one.nickname for one in session.club.presence.here()]
        people = [Span(self.t("ssh.lobby.here", n=len(here)), "dim"), Span(f" {', '.join(here)}")]
        first, *more = wrap(people, width - 4)
        rows = [first, fit([span for row in more[:2] for span in row], width - 4)]
        if code := session.login.guest_code:
            rows.insert(0, [Span(self.t("ssh.lobby.guest_code"), "dim"), Span(f" {code}", "warn")])
        return [[], *([Span("  "), *row] for row in rows)]

    def _openings(self) -> list[Action]:
        t, learn = self.t, self.t("menu.tutorial")
        return [
            Action("play", t("ssh.lobby.play"), self._play, "p", title=t("ssh.lobby.play_title")),
            Action("new", t("ssh.lobby.new"), self._new, "n", title=t("ssh.lobby.new_title")),
            Action("code", t("ssh.lobby.code"), self._code, "c", title=t("ssh.lobby.code_title")),
            Action("tutorial", learn, self._tutorial, "l", None, title=learn),
        ]

    def actions(self) -> list[Action]:
        t, app = self.t, self.visitor
        return [
            Action("choose", t("ui.choose"), self._entries.choose, "enter", rank=None),
            *self._openings(),
            Action("records", t("ssh.lobby.records"), self._records, "r", rank=2),
            Action("tiles", t("ssh.lobby.tiles"), self._tiles, rank=None),
            Action("help", t("ssh.lobby.rules"), self._rules, rank=2),
            Action("settings", t("ui.settings"), app.open_settings),
            Action("quit", t("ssh.lobby.quit"), app.exit, rank=0),
        ]

    def on_mount(self) -> None:
        self.visitor.lobby.listeners.append(self._listener)
        self.redraw()

    def on_unmount(self) -> None:
        self.visitor.lobby.listeners.remove(self._listener)

    def on_screen_resume(self) -> None:
        self.redraw()

    def on_resize(self) -> None:
        self.redraw()

    def on_choices_chosen(self) -> None:
        if self.app.screen is self:
            self._entries.choose()

    def _hall_changed(self) -> None:
        if not self._refresh_due:
            self._refresh_due = True
            lobbies = len(self.visitor.lobby.listeners)
            self.call_later(self.set_timer, 0.3 + lobbies / _REFRESHES_A_SECOND, self._catch_up)

    def _catch_up(self) -> None:
        if self.is_current:
            self.redraw()

    def redraw(self) -> None:
        self._refresh_due = False
        self._entries.show(self._listed())
        super().redraw()

    def _listed(self) -> list[Entry]:
        t, tables, me = self.t, self.visitor.lobby.tables, self.visitor.person.id
        mine = sorted(tables.unfinished_of(me), key=lambda listing: not listing.awaits(me))
        menu = [Entry([Span(a.title)], a.name, a.run) for a in self._openings()]
        entries = self._section("mine", mine)[1:]
        entries += [Entry([]), *menu] if entries else menu
        for name in ("open", "playing"):
            others = [one for one in tables.public(name, LISTED) if me not in one.people]
            entries += self._section(name, others)
            if name == "open" and not others:
                entries += [Entry([]), Entry([Span(t("ssh.lobby.none_open"), "dim")])]
        return entries + self._section("over", tables.public("over", _FINISHED_LISTED))

    def _section(self, name: str, listings: list[Listing]) -> list[Entry]:
        me, width = self.visitor.person.id, self.app.size.width - 3
        entries = [
            Entry(listing_row(self.t, one, me, width), (name, one.id), self._opener(str(one.id)))
            for one in listings
        ]
        heading = Entry(heading_row(self.t(f"ssh.lobby.section.{name}")))
        return [Entry([]), heading, *entries] if entries else []

    def _opener(self, wanted: str) -> Callable[[], None]:
        app = self.visitor
        return partial(self.go_to, lambda: app.lobby.approach(app.person, wanted))

    def _play(self, *levels: Level) -> None:
        self.go_to(lambda: self.visitor.lobby.quick_game(self.visitor.person, levels))

    def _new(self) -> None:
        self.app.push_screen(NewTableScreen())

    def _records(self) -> None:
        self.app.push_screen(RecordsScreen())

    def _rules(self) -> None:
        from rftg_tui.ui.screens.rules import RulesScreen

        self.app.push_screen(RulesScreen())

    def _tiles(self) -> None:
        from rftg_tui.ui.screens.tiles import TilesScreen

        self.app.push_screen(TilesScreen())

    def _tutorial(self) -> None:
        from rftg_tui.ui.screens.tutorial import TutorialScreen

        self.app.push_screen(TutorialScreen(partial(self._play, "easy")))

    def _code(self) -> None:
        guest = self.visitor.person.is_guest
        question = self.t("ssh.lobby.ask_guest_code" if guest else "ssh.lobby.ask_code")
        ask = AskScreen(self.t("ssh.lobby.code_title"), question, limit=40, check=self._fault_in)
        self.app.push_screen(ask, self._use_code)

    def _fault_in(self, typed: str) -> str | None:
        app = self.visitor
        try:
            if codes.is_guest_code(typed) and app.person.is_guest:
                app.session.login.guest_with(typed)
            elif typed:
                app.lobby.find(app.person, typed)
        except Problem as problem:
            return problem.describe(self.t)
        return None

    def _use_code(self, typed: str | None) -> None:
        if typed and codes.is_guest_code(typed):
            self.visitor.session.returning_as = typed
            self.app.exit()
        elif typed:
            self._opener(typed)()
