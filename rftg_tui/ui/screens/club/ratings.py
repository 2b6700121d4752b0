"""The leaderboard, and everyone's record in all games."""

from collections.abc import Sequence
from functools import cached_property, partial

from textual.app import ComposeResult

from rftg_tui.session.club_views import ABSENT_DAYS, PlayerRecord, Rating, RatingsView
from rftg_tui.session.wording import rating_text
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Row, Span, paragraphs
from rftg_tui.ui.screens.club.base import CommandDialog, ListsScreen
from rftg_tui.ui.screens.club.rows import change_span, sparkline
from rftg_tui.ui.widgets.tables import RowTable, TableColumn, TableRow
from rftg_tui.ui.widgets.text import Panel, StyledText

_PAGE = 30
"""A table of two thousand rows would hold up the whole server while it is made."""


class RatingsScreen(ListsScreen):
    def __init__(self, view: RatingsView) -> None:
        super().__init__()
        self._ratings = view.ratings
        self._rated = True
        self._first = 0
        self._table = RowTable(self._columns, self._page)

    @cached_property
    def _records(self) -> list[PlayerRecord]:
        return self.visit.view.records()

    @property
    def _everyone(self) -> Sequence[Rating | PlayerRecord]:
        return self._ratings if self._rated else self._records

    def heading(self) -> str:
        return self.t("visit.lobby.ratings")

    def status(self) -> str:
        ranked = [one for one in self._ratings if one.standing == "ranked"]
        people = [one.person for one in (ranked if self._rated else self._records)]
        if self.me.id not in people:
            return ""
        return self.t("visit.ratings.my_place", place=people.index(self.me.id) + 1, n=len(people))

    def body(self) -> ComposeResult:
        yield Panel(self._table, title=self._title, note=self._range)
        yield StyledText(self._help, classes="help club-help")

    def _title(self) -> str:
        return self.t("visit.ratings.rated" if self._rated else "visit.ratings.all")

    def _range(self) -> Row:
        total = len(self._everyone)
        shown = f"{self._first + 1}–{min(total, self._first + _PAGE)} / {total}"
        return [Span(shown, "dim")] if total > _PAGE else []

    def _help(self, width: int) -> list[Row]:
        key = "visit.ratings.about_rated" if self._rated else "visit.ratings.about_all"
        return paragraphs(self.t(key, n=ABSENT_DAYS), width)

    def _columns(self) -> list[TableColumn]:
        key = "visit.ratings.rated_heads" if self._rated else "visit.ratings.all_heads"
        name, *figures = self.t(key).split("|")
        columns = [
            TableColumn("", True),
            TableColumn(name, stretch=True),
            *(TableColumn(heading, True, spare=n > 0) for n, heading in enumerate(figures)),
        ]
        return [*columns, TableColumn(" " * 20, spare=True)] if self._rated else columns

    def _page(self) -> list[TableRow]:
        shown = self._everyone[self._first : self._first + _PAGE]
        rows = []
        standing = "ranked"
        for place, one in enumerate(shown, self._first + 1):
            if isinstance(one, Rating) and one.standing != standing:
                standing = one.standing
                heading = [Span(self.t(f"visit.ratings.apart.{standing}"), "title")]
                rows.append(TableRow([[], heading, [], [], [], []]))
            rows.append(self._row(str(place) if standing == "ranked" else "", one))
        return rows

    def _row(self, place: str, one: Rating | PlayerRecord) -> TableRow:
        role = "accent bold" if one.person == self.me.id else ""
        if isinstance(one, Rating):
            spans = [Span(one.name, role), Span(f"{rating_text(one):<5}", "bold")]
            spans += [change_span(one.change), Span(str(one.games)), sparkline(one.history, 20)]
        else:
            figures = (one.games, one.wins, one.resigned, one.best, f"{one.average:.1f}")
            spans = [Span(one.name, role), *(Span(str(figure)) for figure in figures)]
        return TableRow([[span] for span in (Span(place, "dim"), *spans)], one.name)

    def actions(self) -> list[Action]:
        t = self.t
        rank = 1 if len(self._everyone) > _PAGE else None
        other = t("visit.ratings.to_all" if self._rated else "visit.ratings.to_rated")
        forward = partial(self._turn, _PAGE)
        back = partial(self._turn, -_PAGE)
        find = partial(CommandDialog, self.heading(), t("visit.ratings.ask_name"), "profile")
        return [
            Action("open", t("visit.ratings.profile"), self.open_chosen, key="enter"),
            Action("switch", other, self._switch, key="tab"),
            Action("next", t("visit.ratings.page"), forward, key="right", rank=rank, shown_as="←→"),
            Action("previous", t("visit.ratings.back_page"), back, key="left", rank=None),
            Action("find", t("visit.ratings.find"), self.app.opening(find), key="f /"),
            self.back_action(),
        ]

    def _switch(self) -> None:
        self._rated = not self._rated
        self._first = 0
        self.redraw()

    def _turn(self, by: int) -> None:
        if 0 <= self._first + by < len(self._everyone):
            self._first += by
            self.redraw()
