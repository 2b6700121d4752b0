"""The league: its standings and its tables, and signing up."""

from textual.app import ComposeResult

from rftg_tui.session.club_views import LeagueRow, LeagueView, Listing
from rftg_tui.session.wording import league_line, progress
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Row, Span, paragraphs
from rftg_tui.ui.screens.club.base import ListsScreen
from rftg_tui.ui.screens.club.rows import aligned
from rftg_tui.ui.screens.dialogs import ChooseScreen
from rftg_tui.ui.widgets.lists import Item, RowList
from rftg_tui.ui.widgets.tables import RowTable, TableColumn, TableRow
from rftg_tui.ui.widgets.text import StyledText

_REFRESH_SECONDS = 5


class LeagueScreen(ListsScreen):
    def __init__(self, view: LeagueView) -> None:
        super().__init__()
        self._standings = RowTable(self._columns, self._standing_rows)
        self._tables = RowList(self._table_items)
        self._view = view
        self._number = view.league.id if view.league else None

    def redraw(self) -> None:
        self._view = self.visit.view.league(self._number)
        super().redraw()

    def on_mount(self) -> None:
        self.set_interval(_REFRESH_SECONDS, self.redraw)

    def heading(self) -> str:
        return self._view.league.name if self._view.league else self.t("visit.lobby.league")

    def status(self) -> str:
        return self.t("visit.league.entered") if self._view.entered else ""

    def body(self) -> ComposeResult:
        yield StyledText(self._about, classes="help club-help")
        yield self.panel(self._standings, "visit.league.standings")
        yield self.panel(self._tables, "visit.lobby.tables")

    def _about(self, width: int) -> list[Row]:
        if self._view.league is None:
            return paragraphs(self.t("visit.league.none"), width, "text")
        line = paragraphs(
            league_line(self.t, self._view.league, self._view.now), width, "text bold"
        )
        return line + paragraphs(self.t("visit.league.about"), width)

    def _columns(self) -> list[TableColumn]:
        name, *figures = self.t("visit.league.heads").split("|")
        return [
            TableColumn("", True),
            TableColumn(name, stretch=True),
            *(TableColumn(h, True) for h in figures),
        ]

    def _standing(self, row: LeagueRow) -> TableRow:
        name = [Span(row.name, "accent bold" if row.person == self.me.id else "")]
        if row.withdrawn:
            name.append(Span(f" · {self.t('visit.league.withdrawn')}", "dim"))
        figures = [[Span(str(row.points), "bold")], [Span(str(row.games))], [Span(str(row.wins))]]
        return TableRow([[Span(str(row.place), "dim")], name, *figures], row.name)

    def _standing_rows(self) -> list[TableRow]:
        return list(map(self._standing, self._view.standings))

    def _table_cells(self, listing: Listing) -> list[Row]:
        t = self.t
        mine = listing.awaits(self.me.id)
        state = t("club.mine.your_move") if mine else progress(t, listing)
        return [
            [Span(t("visit.league.round", n=listing.league_round), "dim")],
            [Span(f"#{listing.id}", "dim")],
            self.rows().players(listing),
            [Span(state, "warn bold" if mine else "dim")],
            [Span(self.rows().time(listing), "dim")],
        ]

    def _table_items(self, width: int) -> list[Item]:
        games = sorted(self._view.tables, key=lambda listing: -listing.league_round)
        items = aligned({one.id: self._table_cells(one) for one in games}, width, 2, spare=(4,))
        return items or self.hint("visit.league.no_tables", width)

    def actions(self) -> list[Action]:
        t = self.t
        actions = [
            *self.list_actions(),
            Action("leagues", t("visit.league.others"), self._choose_league, key="l"),
            self.back_action(),
        ]
        if self._view.league is None or self._view.league.status == "over":
            return actions
        if self._view.entered:
            withdraw = self.app.doing("league", "leave")
            return [Action("withdraw", t("visit.league.withdraw"), withdraw, key="x"), *actions]
        join = self.app.doing("league", "join")
        return [Action("join", t("visit.league.join"), join, key="j", rank=0), *actions]

    def _choose_league(self) -> None:
        leagues = self.visit.view.leagues().leagues

        def chosen(index: int | None) -> None:
            if index is not None:
                self._number = leagues[index][0].id
                self.redraw()

        labels = [" · ".join([league.name, *winners]) for league, winners in leagues]
        if labels:
            self.app.push_screen(ChooseScreen(self.t("visit.league.all"), "", labels), chosen)
