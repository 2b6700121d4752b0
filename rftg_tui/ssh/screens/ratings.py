"""The leaderboard, and everyone's record in all games."""

from collections.abc import Sequence
from functools import cached_property, partial

from textual.app import ComposeResult

from rftg_tui.club.contests.ratings import PROVISIONAL_GAMES, Rating
from rftg_tui.club.members.profiles import PlayerRecord
from rftg_tui.club.reports import rating_text
from rftg_tui.ssh.screens.base import ClubScreen
from rftg_tui.ssh.screens.profile import open_profile
from rftg_tui.ssh.screens.rows import change_span, sparkline
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Row, Span, paragraphs
from rftg_tui.ui.screens.dialogs import AskScreen
from rftg_tui.ui.widgets.tables import RowTable, TableColumn, TableRow
from rftg_tui.ui.widgets.text import Panel, StyledText

_PAGE = 30
"""A table of two thousand rows would hold up the whole server while it is made."""


class RatingsScreen(ClubScreen):
    def __init__(self) -> None:
        super().__init__()
        self._ratings = self.club.ratings.leaderboard()
        self._rated = True
        self._first = 0
        self._table = RowTable(self._columns, self._page)

    @cached_property
    def _records(self) -> list[PlayerRecord]:
        return self.club.profiles.records()

    @property
    def _everyone(self) -> Sequence[Rating | PlayerRecord]:
        return self._ratings if self._rated else self._records

    def heading(self) -> str:
        return self.t("ssh.lobby.ratings")

    def status(self) -> str:
        people = [one.person for one in self._everyone]
        if self.me.id not in people:
            return ""
        return self.t("ssh.ratings.my_place", place=people.index(self.me.id) + 1, n=len(people))

    def body(self) -> ComposeResult:
        yield Panel(self._table, title=self._title, note=self._range)
        yield StyledText(self._help, classes="help club-help")

    def _title(self) -> str:
        return self.t("ssh.ratings.rated" if self._rated else "ssh.ratings.all")

    def _range(self) -> Row:
        total = len(self._everyone)
        shown = f"{self._first + 1}–{min(total, self._first + _PAGE)} / {total}"
        return [Span(shown, "dim")] if total > _PAGE else []

    def _help(self, width: int) -> list[Row]:
        key = "ssh.ratings.about_rated" if self._rated else "ssh.ratings.about_all"
        return paragraphs(self.t(key, n=PROVISIONAL_GAMES), width)

    def _columns(self) -> list[TableColumn]:
        key = "ssh.ratings.rated_heads" if self._rated else "ssh.ratings.all_heads"
        name, *figures = self.t(key).split("|")
        columns = [
            TableColumn("", True),
            TableColumn(name, stretch=True),
            *(TableColumn(h, True) for h in figures),
        ]
        return [*columns, TableColumn(" " * 20)] if self._rated else columns

    def _page(self) -> list[TableRow]:
        shown = self._everyone[self._first : self._first + _PAGE]
        return [self._row(place, one) for place, one in enumerate(shown, self._first + 1)]

    def _row(self, place: int, one: Rating | PlayerRecord) -> TableRow:
        role = "accent bold" if one.person == self.me.id else ""
        if isinstance(one, Rating):
            spans = [Span(one.name, role), Span(f"{rating_text(one):<5}", "bold")]
            spans += [change_span(one.change), Span(str(one.games)), sparkline(one.history, 20)]
        else:
            figures = (one.games, one.wins, one.resigned, one.best, f"{one.average:.1f}")
            spans = [Span(one.nickname, role), *(Span(str(figure)) for figure in figures)]
        return TableRow([[span] for span in (Span(str(place), "dim"), *spans)], one.person)

    def actions(self) -> list[Action]:
        t, rank = self.t, 1 if len(self._everyone) > _PAGE else None
        other = t("ssh.ratings.to_all" if self._rated else "ssh.ratings.to_rated")
        return [
            Action("open", t("ssh.ratings.profile"), self._open, "enter"),
            Action("switch", other, self._switch, "tab"),
            Action("next", t("ssh.ratings.page"), partial(self._turn, _PAGE), "right", rank, "←→"),
            Action(
                "previous", t("ssh.ratings.back_page"), partial(self._turn, -_PAGE), "left", None
            ),
            Action("find", t("ssh.ratings.find"), self._find, "f /"),
            self.back_action(),
        ]

    def on_data_table_row_selected(self) -> None:
        self._open()

    def _open(self) -> None:
        if isinstance(person := self._table.key, int):
            open_profile(self.club_app, person)

    def _switch(self) -> None:
        self._rated, self._first = not self._rated, 0
        self.redraw()

    def _turn(self, by: int) -> None:
        if 0 <= self._first + by < len(self._everyone):
            self._first += by
            self.redraw()

    def _find(self) -> None:
        app, find = self.club_app, self.club.people.find

        def found(name: str | None) -> None:
            if name and (person := app.attempt(lambda: find(name))):
                open_profile(app, person.id)

        def check(name: str) -> str | None:
            return app.fault_in(lambda: name and find(name))

        question = self.t("ssh.ratings.ask_name")
        app.push_screen(AskScreen(self.heading(), question, limit=40, check=check), found)
