"""The lobby: my games, the tables to join or watch, the chat, who is here and the leaders."""

import random
from collections.abc import Callable, Hashable
from contextlib import ExitStack
from functools import partial
from itertools import groupby

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from rftg_tui.session.wording import club_name, league_line, rating_text
from rftg_tui.text.times import when
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.keybar import Do, tab_row
from rftg_tui.ui.render.rows import Row, Span, fit, spread, wrap
from rftg_tui.ui.screens.club import lobby_actions
from rftg_tui.ui.screens.club.base import ListsScreen
from rftg_tui.ui.screens.club.chat import ChatPanel
from rftg_tui.ui.screens.club.rows import aligned, change_span
from rftg_tui.ui.widgets.canvas import Canvas
from rftg_tui.ui.widgets.lists import Item, RowList
from rftg_tui.ui.widgets.text import StyledText

_TABS = ("games", "people", "chat")
_ROOMY_HEIGHT = 30
_SHOWN_UNFOCUSED = 24
"""Rows of a list that nobody is scrolling: more than a screen shows."""
_CHAT_REFRESHES = 25
_FULL_REFRESHES = 6
"""In a second, for all the lobbies of a server together."""
_CLOCK_SECONDS = 60


def _heading(text: str) -> Item:
    return Item([Span(text, "title")], disabled=True)


def _clipped(text: str, role: str, width: int, height: int) -> list[Row]:
    rows = wrap(text, width, role=role)
    rest = " ".join("".join(span.text for span in row).strip() for row in rows[height - 1 :])
    return [*rows[: height - 1], fit([Span(rest, role)], width)] if len(rows) > height else rows


class _Columns(Horizontal):
    """It is wholly covered, as a column and the screen are, so there is nothing to draw."""

    BLANK = True


class _Column(Vertical):
    BLANK = True


class LobbyScreen(ListsScreen):
    BLANK = True
    AUTO_FOCUS = ""

    def __init__(self, typing: bool = False) -> None:
        super().__init__()
        self.set_class(self.app.size.height >= _ROOMY_HEIGHT, "-roomy", update=False)
        self._lobby = self.visit.view.lobby()
        self._mine = RowList(self._my_items)
        self._tables = RowList(self._table_items)
        self._here = RowList(self._here_items)
        self._leaders = RowList(self._leader_items)
        self.chat = ChatPanel(self.app, None, typing)
        self._tabs = Canvas(self._draw_tabs, height=1, id="lobby-tabs")
        self._due: set[Callable[[], object]] = set()
        self._while_mounted = ExitStack()

    def compose(self) -> ComposeResult:
        yield StyledText(self._header, id="club-header")
        yield self.buttons(lit="play")
        self._game_panels = [
            self.panel(self._mine, "visit.lobby.my_games", self._waiting_note).add_class("-mine"),
            self.panel(self._tables, "visit.lobby.tables"),
        ]
        self._main = _Column(*self._game_panels, self.chat)
        self._people = _Column(
            self.panel(self._here, "visit.lobby.here", self._head_count),
            self.panel(self._leaders, "visit.lobby.ratings"),
            id="people",
        )
        yield _Columns(self._main, self._people, classes="sheet")
        yield self._tabs
        yield self.footer()
        self._follow_focus()

    def _draw_tabs(self, width: int, height: int) -> list[Row]:
        hits = [*(Do(f"tab_{tab}") for tab in _TABS[:2]), Do("chat"), Do("league"), Do("palette")]
        labels = [self.t(f"visit.lobby.tabs.{tab}") for tab in (*_TABS, "league", "more")]
        return [tab_row(list(zip(labels, hits, strict=True)), _TABS.index(self._tab), width)]

    def _follow_focus(self) -> None:
        """A small window shows the tab that has the focus, and one of the usual size all three."""
        if self.chat.typing:
            self._tab = "chat"
        else:
            self._tab = "people" if self.focused in (self._here, self._leaders) else "games"
        shown = (self._tab,) if self.is_compact else _TABS
        for panel in self._game_panels:
            panel.display = "games" in shown
        self.chat.display = "chat" in shown
        self._people.display = "people" in shown
        self._main.display = shown != ("people",)
        self._tabs.redraw()

    def _next_panel(self) -> None:
        lists = [self._mine, self._tables, self._here, self._leaders]
        if not self.is_compact:
            self.focus_next()
        elif self.focused in lists:
            self.set_focus(lists[(lists.index(self.focused) + 1) % len(lists)])
        else:
            self._focus_games()

    def clicked(self, hit: Hashable) -> None:
        """The tabs work while one is typing, too."""
        if hit == Do("tab_games"):
            self._focus_games()
        elif hit == Do("tab_people"):
            self.set_focus(self._here)
        elif hit == Do("league"):
            self.call_later(self.app.do, "league")

    def _title(self, width: int) -> Row:
        name = club_name(self.t, self._lobby.about)
        if 4 * len(name) < width:
            name = " ".join(name.upper())
        me = [Span(f" {self.me.name}", "accent bold")]
        if rating := self._lobby.rating:
            me += [Span(f"  {rating_text(rating)} ", "bold"), change_span(rating.change)]
        return spread([Span(name, "title")], me, width)

    def _header(self, width: int) -> list[Row]:
        """The club's name, who you are, and what you should know today."""
        t = self.t
        about = self._lobby.about
        height = 2 if self.app.size.height >= _ROOMY_HEIGHT else 1
        rows = [self._title(width)]
        welcome = " ".join(about.welcome).strip()
        if welcome or not about.league:
            rows += _clipped(welcome or t("visit.lobby.welcome"), "dim", width, height)
        if about.league:
            rows += _clipped(league_line(t, about.league, about.now), "dim", width, 1)
        if about.announcement:
            rows += _clipped(t("club.said.host", text=about.announcement), "warn bold", width, 2)
        if about.is_paused:
            rows += _clipped(t("club.paused"), "warn", width, 1)
        elif ends := self._lobby.holiday_ends:
            rows += _clipped(t("visit.holiday.until", until=when(ends)), "warn", width, 1)
        if code := self.visit.guest_code:
            rows.append([Span(f"{t('visit.lobby.guest_code')} ", "dim"), Span(code, "warn")])
        elif other := self.visit.namesake():
            rows += wrap(
                t("visit.lobby.namesake", name=self.me.name, other=other), width, role="warn"
            )
        elif self.visit.is_unsaved:
            rows += wrap(t("visit.unsaved"), width, role="warn")
        return rows

    def _waiting_note(self) -> Row:
        waiting = self._lobby.due
        return [Span(self.t("visit.lobby.wait_for_you", n=waiting), "warn")] if waiting else []

    def _head_count(self) -> Row:
        return [Span(str(len(self._lobby.here)), "dim")]

    def _limit(self, widget: RowList) -> int | None:
        """Rows made before a list has its width would only have to be made again."""
        if not widget.size.width:
            return 0
        return None if self.focused is widget else _SHOWN_UNFOCUSED

    def _my_items(self, width: int) -> list[Item]:
        lobby = self._lobby
        rows = self.rows(lobby.ratings)
        games = {one.id: rows.my_game(one, lobby.unread.get(one.id, 0)) for one in lobby.mine}
        return aligned(games, width, 2, spare=(5, 4)) or self.hint("visit.lobby.no_games", width)

    def _table_items(self, width: int) -> list[Item]:
        lobby = self._lobby
        listed = [*lobby.open, *lobby.playing, *lobby.finished]
        tables = listed[: self._limit(self._tables)]
        rows = self.rows(lobby.ratings)
        lines = aligned({one.id: rows.table(one, width) for one in tables}, width, 3, spare=(5,))
        items = []
        for status, group in groupby(zip(lines, tables, strict=True), lambda pair: pair[1].status):
            items.append(_heading(self.t(f"visit.lobby.group.{status}")))
            items += [line for line, _ in group]
        return items if listed else self.hint("visit.lobby.no_tables", width)

    def _here_items(self, width: int) -> list[Item]:
        rows = self.rows()
        here = self._lobby.here[: self._limit(self._here)]
        return [Item(rows.here(one, width), one.name) for one in here]

    def _leader_items(self, width: int) -> list[Item]:
        if not self._lobby.leaders:
            return self.hint("visit.lobby.no_leaders", width)
        rows = self.rows()
        leaders = self._lobby.leaders[: self._limit(self._leaders)]
        items = []
        for standing, group in groupby(leaders, lambda rating: rating.standing):
            if standing != "ranked":
                items.append(_heading(self.t(f"visit.ratings.apart.{standing}")))
            items += [Item(rows.leader(n, one, width), one.name) for n, one in enumerate(group, 1)]
        return items

    def offers(self) -> list[Action]:
        return lobby_actions.offers(self.app)

    def actions(self) -> list[Action]:
        t = self.t
        if self.chat.typing:
            return self.chat.actions(self._focus_games)
        return [
            Action("open", t("visit.lobby.open"), self.open_chosen, "enter", rank=2),
            Action("panel", t("visit.lobby.panel"), self._next_panel, "tab", rank=2),
            Action("chat", t("visit.chat.open"), self.chat.start_typing, "s"),
            self.chat.mute_action(),
            *(offer._replace(rank=1 if self.is_low else None) for offer in self.offers()),
            *lobby_actions.others(self.app),
        ]

    def _focus_games(self) -> None:
        self.set_focus(self._tables if self._lobby.open and not self._lobby.mine else self._mine)

    def on_mount(self) -> None:
        changed = partial(self.app.on_behalf, self._club_changed)
        self._while_mounted.enter_context(self.visit.watching_lobby(changed))
        self.set_interval(_CLOCK_SECONDS, self._club_changed)
        if not self.chat.typing:
            self._focus_games()

    def on_unmount(self) -> None:
        self._while_mounted.close()

    def on_resize(self) -> None:
        self.set_class(self.app.size.height >= _ROOMY_HEIGHT, "-roomy")
        self._follow_focus()

    def on_screen_resume(self) -> None:
        if self._due:
            self.redraw()

    def on_descendant_focus(self) -> None:
        self._follow_focus()
        if isinstance(self.focused, RowList):
            self.focused.redraw()
        self.key_line.redraw()

    async def open_table(self, table: int) -> None:
        with self.app.warning_of_refusals():
            await lobby_actions.open_table(self.app, table)

    def _club_changed(self) -> None:
        """Every lobby hears of every move, so they catch up by turns, and the chat sooner."""
        lobbies = self.visit.lobbies
        for work, rate in ((self.chat.catch_up, _CHAT_REFRESHES), (self.redraw, _FULL_REFRESHES)):
            if work not in self._due:
                self._due.add(work)
                seconds = 1 / rate + random.uniform(0.5, 1.5) * lobbies / rate
                self.call_later(self.set_timer, seconds, partial(self._catch_up, work))

    def _catch_up(self, work: Callable[[], object]) -> None:
        if self.is_current and work in self._due:
            self._due.discard(work)
            work()

    def redraw(self) -> None:
        self._due.clear()
        self._lobby = self.visit.view.lobby()
        self.chat.catch_up()
        super().redraw()
