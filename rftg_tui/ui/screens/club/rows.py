"""Tables, people and ratings as rows of a list."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from rftg_tui.session.club_views import Here, Listing, Rating, TableSeat
from rftg_tui.session.wording import (
    kind_of,
    pace_words,
    player_kind,
    progress,
    rating_text,
    result_note,
    terms_of,
    time_left,
)
from rftg_tui.text.catalogue import Translator
from rftg_tui.ui.render.rows import Row, Span, fit, spread, width_of
from rftg_tui.ui.render.theme import SEATS
from rftg_tui.ui.widgets.lists import Item

_GAP = 2
_WIDE = 64
"""From this width, a list has room for the numbers of other people's tables."""
_NARROW = 48
_BARS = "▁▂▃▄▅▆▇"
_FLAT_RANGE = 40
"""A rating that has moved less than this is not drawn as if it had swung."""
_ACTIVITY_ROLES = {"you": "accent", "playing": "warn", "watching": "warn"}
_Key = TypeVar("_Key", bound=Hashable)


def aligned(
    lines: Mapping[_Key, Sequence[Row]], width: int, main: int, spare: Sequence[int] = ()
) -> list[Item]:
    """An item for each key. The cells before `main` stand in columns, and later ones at the right.

    A line whose main cell would be clipped first drops its `spare` cells, in that order. In a
    narrow list, those that still do not fit go on a second line.
    """
    widths = [max((width_of(line[n]) for line in lines.values()), default=0) for n in range(main)]
    items = []
    for key, line in lines.items():
        left = [span for n, wide in enumerate(widths) if wide for span in fit(line[n], wide + _GAP)]
        left += line[main]
        after = {n: [Span(" " * _GAP), *cell] for n, cell in enumerate(line) if n > main and cell}
        for column in spare:
            if width_of(left) + sum(map(width_of, after.values())) > width:
                after.pop(column, None)
        right = [span for cell in after.values() for span in cell]
        if width < _NARROW and spare and width_of(left + right) > width:
            items.append(Item([*fit(left, width), Span("\n"), *fit(right, width)], key))
        else:
            items.append(Item(spread(left, right, width), key))
    return items


def color_of(person: int) -> str:
    return SEATS[person % len(SEATS)]


def change_span(change: int | None) -> Span:
    if not change:
        return Span("" if change is None else "0", "dim")
    return Span(f"+{change}", "good") if change > 0 else Span(f"−{-change}", "bad")


def sparkline(history: Sequence[int], length: int) -> Span:
    shown = history[-length:]
    low = min(shown, default=0)
    span = max(max(shown, default=0) - low, _FLAT_RANGE)
    return Span("".join(_BARS[(value - low) * (len(_BARS) - 1) // span] for value in shown), "dim")


def _joined(rows: Sequence[Row]) -> Row:
    return [span for row in rows for span in (Span(", ", "dim"), *row)][1:]


class LobbyRows(NamedTuple):
    """The rows as one person sees them, at one moment."""

    t: Translator
    me: int
    now: float
    ascii: bool
    ratings: Mapping[int, Rating]

    def _dot(self, role: str, filled: bool = True) -> Span:
        return Span(("*" if self.ascii else "●") if filled else "○", role)

    def _number(self, listing: Listing, width: int) -> Row:
        return [Span(f"#{listing.id}", "dim")] if width >= _WIDE else []

    def _seats(self, listing: Listing) -> Row:
        return [
            self._dot(color_of(seat.person) if seat.person else "dim", seat.taken)
            for seat in listing.seats
        ]

    def _name(self, listing: Listing, seat: TableSeat) -> Row:
        """With its score in a game, and with its rating before one."""
        if listing.status == "open":
            rating = self.ratings.get(seat.person or 0)
            note = rating_text(rating) if rating else ""
        else:
            note = result_note(self.t, seat) or str(seat.score)
        name = Span(seat.name, "bold" if seat.rank == 1 else "")
        return [name, Span(f" {note}", "dim")] if note else [name]

    def players(self, listing: Listing, without: int | None = None) -> Row:
        seats = sorted(listing.seats, key=lambda seat: seat.rank)
        names = [self._name(listing, s) for s in seats if s.person not in (None, without)]
        if bots := sum(seat.bot is not None for seat in seats):
            names.append([Span(self.t("club.table.bots", n=bots))])
        return _joined(names) or [Span(self.t("visit.lobby.nobody_yet"), "dim")]

    def _state(self, listing: Listing) -> Row:
        t = self.t
        if listing.fault:
            return [self._dot("bad"), Span(f" {progress(t, listing)}", "bad")]
        if listing.invites(self.me) or listing.awaits(self.me):
            text = t(
                "visit.lobby.challenged" if listing.invites(self.me) else "club.mine.your_move"
            )
            return [self._dot("warn"), Span(f" {text}", "warn bold")]
        text = t("visit.lobby.their_move" if listing.plays(self.me) else "club.mine.resigned")
        if listing.is_ready_for(self.me):
            return [self._dot("warn"), Span(f" {t('visit.lobby.ready')}", "warn")]
        if listing.status == "open":
            text = t("visit.lobby.gathering")
        return [self._dot("dim", filled=False), Span(f" {text}", "dim")]

    def time(self, listing: Listing) -> str:
        """A live table may have a day for its player to come, and then only its clock."""
        left = time_left(self.t, listing, self.me, self.now)
        return f"{pace_words(self.t, listing.clock)} · {left}" if left and listing.is_live else left

    def my_game(self, listing: Listing, unread: int) -> list[Row]:
        t = self.t
        seat = listing.seats[listing.seat_of(self.me) or 0]
        left = self.time(listing)
        playing = listing.status == "playing" and not listing.fault
        score = [Span(t("visit.lobby.my_score"), "dim"), Span(f" {seat.score}", "bold")]
        return [
            self._state(listing),
            [Span(f"#{listing.id}", "dim")],
            self.players(listing, without=self.me),
            [Span(t("visit.lobby.unread", n=unread), "accent bold")] if unread else [],
            score if playing else [],
            [Span(progress(t, listing), "dim")] if playing else self._seats(listing),
            [Span(left or terms_of(t, listing), "warn" if left and seat.awaited else "dim")],
        ]

    def table(self, listing: Listing, width: int) -> list[Row]:
        t = self.t
        is_open = listing.status == "open"
        return [
            [Span(t(f"visit.lobby.verb.{listing.status}"), "good bold" if is_open else "dim")],
            self._number(listing, width),
            self._seats(listing),
            self.players(listing),
            [Span(kind_of(t, listing))] if is_open else [],
            [Span(progress(t, listing), "dim")] if listing.status == "playing" else [],
        ]

    def here(self, one: Here, width: int) -> Row:
        name = [self._dot(_ACTIVITY_ROLES.get(one.activity, "good")), Span(f" {one.name}")]
        doing = "" if one.activity == "lobby" else f" {self.t(f'visit.lobby.doing.{one.activity}')}"
        return spread(name, [Span(doing, "dim")], width)

    def leader(self, place: int, rating: Rating, width: int) -> Row:
        role = "accent bold" if rating.person == self.me else ""
        figures = [Span(f" {rating_text(rating):<5}", role)]
        if width >= 26 and not self.ascii:
            figures += [Span(" "), *fit([sparkline(rating.history, width // 4)], width // 4)]
        number = place if rating.standing == "ranked" else ""
        return spread([Span(f"{number:>2} ", "dim"), Span(rating.name, role)], figures, width)

    def seat(self, seat: TableSeat, note: str) -> Row:
        rating = self.ratings.get(seat.person or 0)
        return [
            self._dot(color_of(seat.person) if seat.person else "dim", seat.taken),
            Span(f" {player_kind(self.t, seat)}", "bold" if seat.taken else "dim"),
            Span(f" {rating_text(rating)}" if rating else "", "dim"),
            Span(f" · {note}" if note else "", "dim"),
        ]
