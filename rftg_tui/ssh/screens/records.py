"""Each player's record on this server, and the way to their finished games."""

from functools import partial

from textual.app import ComposeResult

from rftg_tui.club.profiles import PlayerRecord
from rftg_tui.ssh.screens.base import ServerScreen
from rftg_tui.ssh.screens.entries import Entries, Entry
from rftg_tui.ssh.screens.listings import listing_row
from rftg_tui.text.columns import columns
from rftg_tui.ui.render.rows import Row, Span
from rftg_tui.ui.screens.base import Action
from rftg_tui.ui.widgets.canvas import Canvas

_PLAYERS_LISTED = 500
_GAMES_LISTED = 100


class _ListScreen(ServerScreen):
    def __init__(self) -> None:
        super().__init__()
        self._entries = Entries()
        self._head: Row = []

    def body(self) -> ComposeResult:
        yield Canvas(lambda *_: [[], [Span("  "), *self._head]], height=2)
        yield self._entries

    def actions(self) -> list[Action]:
        choose = Action("choose", self.t("ssh.records.open"), self._entries.choose, "enter")
        return [choose, self.back_action()]

    def on_mount(self) -> None:
        self.redraw()

    def on_choices_chosen(self) -> None:
        self._entries.choose()


class RecordsScreen(_ListScreen):
    def heading(self) -> str:
        return self.t("ssh.records.heading")

    def redraw(self) -> None:
        me = self.visitor.person.id
        everyone = self.visitor.session.club.profiles.records()
        shown = sorted(everyone, key=lambda standing: standing.person != me)[:_PLAYERS_LISTED]
        cells = [
            [
                one.nickname,
                *map(str, (one.games, one.wins, one.resigned, one.best)),
                f"{one.average:.1f}",
            ]
            for one in shown
        ]
        head, *lines = columns([self.t("ssh.records.heads").split("|"), *cells])
        self._head = [Span(head, "title") if lines else Span(self.t("ssh.records.none"), "dim")]
        self._entries.show(
            [
                Entry(
                    [Span(line, "accent" * (one.person == me))],
                    one.person,
                    partial(self._open, one),
                )
                for line, one in zip(lines, shown, strict=True)
            ]
        )
        super().redraw()

    def _open(self, standing: PlayerRecord) -> None:
        self.app.push_screen(GamesScreen(standing))


class GamesScreen(_ListScreen):
    def __init__(self, standing: PlayerRecord) -> None:
        super().__init__()
        self._standing = standing

    def heading(self) -> str:
        return self.t("ssh.records.games_of", name=self._standing.nickname)

    def redraw(self) -> None:
        app, player = self.visitor, self._standing.person
        self._head = [Span(self.t("ssh.records.about_games"), "dim")]
        self._entries.show(
            [
                Entry(
                    listing_row(self.t, game, player, app.size.width - 3),
                    game.id,
                    partial(app.go_to, game.id),
                )
                for game in app.lobby.tables.finished_of(player, _GAMES_LISTED)
                if game.invitation is None or app.person.id in game.people
            ]
        )
        super().redraw()
