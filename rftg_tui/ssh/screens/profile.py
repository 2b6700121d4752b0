"""One person's rating over time, their finished games and how they fare against each rival."""

from itertools import pairwise

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widgets import OptionList

from rftg_tui.club.contests.ratings import FIRST_RATING
from rftg_tui.club.members.people import Person
from rftg_tui.club.members.profiles import ProfileGame
from rftg_tui.club.reports import rating_text
from rftg_tui.club.wording import result_note
from rftg_tui.ssh.screens.base import ClubApp, ClubScreen
from rftg_tui.ssh.screens.new_table import NewTableDialog
from rftg_tui.ssh.screens.rows import aligned, change_span
from rftg_tui.text.times import day
from rftg_tui.ui.actions import Action
from rftg_tui.ui.render.rows import Row, Span, fit, paragraphs, sized, spread, styled
from rftg_tui.ui.widgets.canvas import Canvas
from rftg_tui.ui.widgets.lists import Item, RowList
from rftg_tui.ui.widgets.text import StyledText

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_AXIS = 6
_RIVALS_LISTED = 50


def open_profile(app: ClubApp, person: int) -> None:
    if found := app.club.people.with_id(person):
        app.push_screen(ProfileScreen(found))


def history_rows(history: list[int], width: int, height: int, ascii_only: bool) -> list[Row]:
    """A bar for the rating after each game, in the color of that game's gain or loss."""
    values = [FIRST_RATING, *history][-max(2, width - _AXIS - 1) :]
    low, high = min(values) // 50 * 50 - 50, -(-max(values) // 50) * 50
    thick = max(1, min(4, (width - _AXIS - 1) // len(values)))
    roles = ["dim", *("good" if b >= a else "bad" for a, b in pairwise(values))]
    rows = []
    for level in reversed(range(height)):
        label = {height - 1: str(high), 0: str(low)}.get(level, "")
        row = [Span(f"{label:>{_AXIS - 1}} ", "dim")]
        for value, role in zip(values, roles, strict=True):
            eighths = round((value - low) / (high - low) * height * 8) - 8 * level
            cell = _EIGHTHS[max(0, min(8, eighths))]
            if ascii_only:
                cell = "#" if eighths >= 4 else " "
            row.append(Span((cell * max(1, thick - 1)).ljust(thick), role))
        rows.append(row)
    return rows


class ProfileScreen(ClubScreen):
    def __init__(self, person: Person) -> None:
        super().__init__()
        self._profile = self.club.profile(self.me, person)
        self._games = RowList(self._game_items)
        self._rivals = RowList(self._rival_items)

    def heading(self) -> str:
        return self._profile.person.nickname

    def status(self) -> str:
        here = self._profile.person.id in self.club.presence.people()
        return self.t("ssh.profile.here" if here else "ssh.profile.away")

    def body(self) -> ComposeResult:
        yield Horizontal(
            self.panel(Canvas(self._chart), "ssh.profile.history"),
            self.panel(StyledText(self._figures), "ssh.profile.figures").add_class("-aside"),
            id="profile-top",
        )
        yield Horizontal(
            self.panel(self._games, "ssh.profile.games"),
            self.panel(self._rivals, "ssh.profile.rivals").add_class("-aside"),
            classes="sheet",
        )

    def _chart(self, width: int, height: int) -> list[Row]:
        if rating := self._profile.rating:
            rows = history_rows(rating.history, width, height, self.rftg.active_theme.ascii)
        else:
            lines = paragraphs(self.t("ssh.profile.unrated"), width - 2, "dim")
            rows = [[Span(" "), *row] for row in lines]
        return [styled(fit(row, width), "stripe") for row in sized(rows, height)]

    def _figures(self, width: int) -> list[Row]:
        rating, record = self._profile.rating, self._profile.record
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
            spread([Span(self.t(f"ssh.profile.{name}"), "dim")], [Span(str(value), "bold")], width)
            for name, value in figures.items()
        ]

    def _game_cells(self, game: ProfileGame) -> list[Row]:
        listing, person = game.listing, self._profile.person.id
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
        games = self._profile.games
        rows = aligned([self._game_cells(game) for game in games], width, 3)
        items = [Item(row, game.listing.id) for row, game in zip(rows, games, strict=True)]
        return items or self.hint("ssh.profile.no_games", width)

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
            items.append(Item(spread([Span(rival.name)], tally, width), rival.person))
        return items or self.hint("ssh.profile.no_rivals", width)

    def actions(self) -> list[Action]:
        t, person = self.t, self._profile.person
        actions = [
            Action("open", t("ssh.lobby.open"), self._open, "enter"),
            Action("panel", t("ssh.lobby.panel"), self.focus_next, "tab"),
        ]
        if person.id != self.me.id:
            muted = person.id in self.club.people.muted_by(self.me)
            mute = t("ssh.chat.unmute" if muted else "ssh.chat.mute")
            actions += [
                Action("challenge", t("ssh.profile.challenge"), self._challenge, "c"),
                Action("mute", mute, lambda: self._set_muted(not muted), "m"),
            ]
        return [*actions, self.back_action()]

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self.set_focus(event.option_list)
        self._open()

    def _open(self) -> None:
        if self.focused is self._games and isinstance(table := self._games.key, int):
            self.club_app.go_to(table)
        elif self.focused is self._rivals and isinstance(rival := self._rivals.key, int):
            # In this one's place, so that going from rival to rival piles up no screens.
            self.close()
            open_profile(self.club_app, rival)

    def _challenge(self) -> None:
        self.app.push_screen(NewTableDialog(self._profile.person.nickname))

    def _set_muted(self, muted: bool) -> None:
        people, other = self.club.people, self._profile.person.id
        self.club_app.attempt(lambda: people.set_muted(self.me, other, muted))
        self.club_app.redraw_screens()
