"""One person's rating over time, their finished games and how they fare against each rival."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal

from rftg_tui.session.club_views import FIRST_RATING, ProfileGame, ProfileView
from rftg_tui.session.wording import rating_text, result_note
from rftg_tui.text.times import day, when
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.record import history_rows
from rftg_tui.ui.render.rows import Row, Span, fit, paragraphs, sized, spread, styled
from rftg_tui.ui.screens.club.base import ListsScreen
from rftg_tui.ui.screens.club.new_table import NewTableDialog
from rftg_tui.ui.screens.club.rows import aligned, change_span
from rftg_tui.ui.widgets.canvas import Canvas
from rftg_tui.ui.widgets.lists import Item, RowList
from rftg_tui.ui.widgets.text import StyledText, TextPage

_RIVALS_LISTED = 50


class ProfileScreen(ListsScreen):
    AUTO_FOCUS = "RowList"

    def __init__(self, profile: ProfileView) -> None:
        super().__init__()
        self._profile = profile
        self._is_muted = profile.is_muted
        self._games = RowList(self._game_items)
        self._rivals = RowList(self._rival_items)

    def heading(self) -> str:
        return self._profile.member.name

    def status(self) -> str:
        if ends := self._profile.holiday_ends:
            return self.t("visit.profile.holiday", until=when(ends))
        return self.t("visit.profile.here" if self._profile.is_here else "visit.profile.away")

    def _titles(self, width: int) -> list[Row]:
        titles = self.t("club.profile.titles", leagues=", ".join(self._profile.titles))
        return paragraphs(f"★ {titles}", width, "vp bold")

    def body(self) -> ComposeResult:
        if self._profile.titles:
            yield StyledText(self._titles, classes="help club-help")
        yield Horizontal(
            self.panel(Canvas(self._chart), "visit.profile.history", id="profile-chart"),
            self.panel(TextPage(self._figures), "visit.profile.figures").add_class("-aside"),
            id="profile-top",
        )
        yield Horizontal(
            self.panel(self._games, "visit.profile.games"),
            self.panel(self._rivals, "visit.profile.rivals").add_class("-aside", "-spare"),
            classes="sheet",
        )

    def _chart(self, width: int, height: int) -> list[Row]:
        if rating := self._profile.rating:
            rows = history_rows(
                [FIRST_RATING, *rating.history], width, height, self.rftg.active_theme.ascii
            )
        else:
            lines = paragraphs(self.t("visit.profile.unrated"), width - 2, "dim")
            rows = [[Span(" "), *row] for row in lines]
        return [styled(fit(row, width), "stripe") for row in sized(rows, height)]

    def _figures(self, width: int) -> list[Row]:
        rating = self._profile.rating
        record = self._profile.record
        figures = {
            "rating": rating_text(rating) if rating else "—",
            "rated": rating.games if rating else 0,
            "played": record.games,
            "wins": record.wins,
            "resigned": record.resigned,
            "best": record.best,
            "average": f"{record.average:.1f}",
        }
        return [
            spread(
                [Span(self.t(f"visit.profile.{name}"), "dim")], [Span(str(value), "bold")], width
            )
            for name, value in figures.items()
        ]

    def _game_cells(self, game: ProfileGame) -> list[Row]:
        listing = game.listing
        person = self._profile.member.id
        seat = listing.seats[listing.seat_of(person) or 0]
        place = result_note(self.t, seat) or f"{seat.rank}/{len(listing.seats)}"
        return [
            [Span(day(listing.ended or listing.changed), "dim")],
            [Span(place, "good bold" if seat.rank == 1 and not seat.resigned else "")],
            [Span(f"{seat.score:>2}", "bold")],
            self.rows().players(listing, without=person),
            [change_span(game.change)],
        ]

    def _game_items(self, width: int) -> list[Item]:
        games = {game.listing.id: self._game_cells(game) for game in self._profile.games}
        return aligned(games, width, 3) or self.hint("visit.profile.no_games", width)

    def _rival_items(self, width: int) -> list[Item]:
        items = []
        for rival in self._profile.rivals[:_RIVALS_LISTED]:
            tally = [
                Span(f" {rival.wins}", "good"),
                Span("–", "dim"),
                Span(str(rival.losses), "bad"),
            ]
            if rival.draws:
                tally.append(Span(f" ={rival.draws}", "dim"))
            items.append(Item(spread([Span(rival.name)], tally, width), rival.name))
        return items or self.hint("visit.profile.no_rivals", width)

    def actions(self) -> list[Action]:
        t = self.t
        actions = self.list_actions()
        if self._profile.member.id != self.me.id:
            mute = t("visit.chat.unmute" if self._is_muted else "visit.chat.mute")
            challenge = self.app.opening(partial(NewTableDialog, self._profile.member.name))
            actions += [
                Action("challenge", t("visit.profile.challenge"), challenge, key="c"),
                Action("mute", mute, self._toggle_mute, key="m"),
            ]
        return [*actions, self.back_action()]

    async def open_profile(self, name: str) -> None:
        # In this one's place, so that going from rival to rival piles up no screens.
        self.close()
        await self.app.do("profile", name)

    async def _toggle_mute(self) -> None:
        name = self._profile.member.name
        await self.app.do("unmute" if self._is_muted else "mute", name)
        self._is_muted = self.visit.view.whom_to_mute([]).get(name, False)
        self.key_line.redraw()
