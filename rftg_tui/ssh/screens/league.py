"""The league: its standings and its tables, and signing up."""

from functools import partial

from textual.app import ComposeResult

from rftg_tui.club.contests.leagues import LeagueRow
from rftg_tui.club.games.listing import Listing
from rftg_tui.club.wording import league_line, progress
from rftg_tui.ssh.screens.base import ClubScreen
from rftg_tui.ssh.screens.profile import open_profile
from rftg_tui.ssh.screens.rows import aligned
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Row, Span, paragraphs
from rftg_tui.ui.widgets.lists import Item, RowList
from rftg_tui.ui.widgets.tables import RowTable, TableColumn, TableRow
from rftg_tui.ui.widgets.text import StyledText

_REFRESH_SECONDS = 5


class LeagueScreen(ClubScreen):
    def __init__(self) -> None:
        super().__init__()
        self._standings = RowTable(self._columns, self._standing_rows)
        self._tables = RowList(self._table_items)
        self._look()

    def _look(self) -> None:
        leagues = self.club.leagues
        self._league = league = leagues.current()
        self._entered = league is not None and leagues.has(league, self.me)
        self._rows = leagues.standings(league) if league else []
        games = leagues.tables(league) if league else []
        self._games = sorted(games, key=lambda listing: -listing.league_round)

    def redraw(self) -> None:
        self._look()
        super().redraw()

    def on_mount(self) -> None:
        self.set_interval(_REFRESH_SECONDS, self.redraw)

    def heading(self) -> str:
        return self._league.name if self._league else self.t("ssh.lobby.league")

    def status(self) -> str:
        return self.t("ssh.league.entered") if self._entered else ""

    def body(self) -> ComposeResult:
        yield StyledText(self._about, classes="help club-help")
        yield self.panel(self._standings, "ssh.league.standings")
        yield self.panel(self._tables, "ssh.lobby.tables")

    def _about(self, width: int) -> list[Row]:
        if self._league is None:
            return paragraphs(self.t("ssh.league.none"), width, "text")
        line = paragraphs(league_line(self.t, self._league, self.club.now()), width, "text bold")
        return line + paragraphs(self.t("ssh.league.about"), width)

    def _columns(self) -> list[TableColumn]:
        name, *figures = self.t("ssh.league.heads").split("|")
        return [
            TableColumn("", True),
            TableColumn(name, stretch=True),
            *(TableColumn(h, True) for h in figures),
        ]

    def _standing(self, row: LeagueRow) -> TableRow:
        name = [Span(row.name, "accent bold" if row.person == self.me.id else "")]
        if row.withdrawn:
            name.append(Span(f" · {self.t('ssh.league.withdrawn')}", "dim"))
        figures = [[Span(str(row.points), "bold")], [Span(str(row.games))], [Span(str(row.wins))]]
        return TableRow([[Span(str(row.place), "dim")], name, *figures], row.person)

    def _standing_rows(self) -> list[TableRow]:
        return list(map(self._standing, self._rows))

    def _table_cells(self, listing: Listing) -> list[Row]:
        t, mine = self.t, listing.awaits(self.me.id)
        state = t("club.mine.your_move") if mine else progress(t, listing)
        return [
            [Span(t("ssh.league.round", n=listing.league_round), "dim")],
            [Span(f"#{listing.id}", "dim")],
            self.rows().players(listing),
            [Span(state, "warn bold" if mine else "dim")],
            [Span(self.rows().time(listing), "dim")],
        ]

    def _table_items(self, width: int) -> list[Item]:
        rows = aligned([self._table_cells(one) for one in self._games], width, 2, spare=(4,))
        items = [Item(row, listing.id) for row, listing in zip(rows, self._games, strict=True)]
        return items or self.hint("ssh.league.no_tables", width)

    def actions(self) -> list[Action]:
        t = self.t
        actions = [
            Action("open", t("ssh.lobby.open"), self._open, "enter"),
            Action("panel", t("ssh.lobby.panel"), self.focus_next, "tab"),
            self.back_action(),
        ]
        if self._league is None or self._league.status == "over":
            return actions
        if self._entered:
            return [Action("withdraw", t("ssh.league.withdraw"), self._withdraw, "x"), *actions]
        return [Action("join", t("ssh.league.join"), self._join, "j", rank=0), *actions]

    def on_data_table_row_selected(self) -> None:
        self._open()

    def on_option_list_option_selected(self) -> None:
        self._open()

    def _open(self) -> None:
        app = self.club_app
        if self.focused is self._standings and isinstance(person := self._standings.key, int):
            open_profile(app, person)
        elif self.focused is self._tables and (table := self._tables.key):
            app.enter(lambda: app.club.lobby.approach(app.person, str(table)))

    def _join(self) -> None:
        self.club_app.attempt(lambda: self.club.leagues.join(self.me))
        self.redraw()

    def _withdraw(self) -> None:
        t, leave = self.t, partial(self.club.leagues.leave, self.me)
        answers = t("ssh.league.stay"), t("ssh.league.withdraw_title")
        self.club_app.confirm(t("ssh.league.withdraw_question"), *answers, leave)
