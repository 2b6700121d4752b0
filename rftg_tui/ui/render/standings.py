"""The final standings, each score broken down by source."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from rftg_core.bots import style_of, with_style
from rftg_core.scoring import is_tied, own_breakdown, own_score, ranks, tie_break
from rftg_core.state import Board, Player
from rftg_tui.game.seats import PlayerKind
from rftg_tui.session.table_view import Standings
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.levels import level_name
from rftg_tui.text.names import departure_note, player_names, tile_name, winners_text
from rftg_tui.ui.render.chart import chart
from rftg_tui.ui.render.rows import Row, Span, cells, fit, wrap

_COLUMNS = {
    "vp": "world-green",
    "developments": "world-blue",
    "worlds": "world-yellow",
    "bonuses": "seat-3",
}
_LEAST_BAR = 10
# Longer notes run on, to leave the chart its room.
_MOST_ROWS = 6


def winners_row(t: Translator, board: Board) -> Row:
    if not board.winners:
        return [Span(f"  {t('names.no_winner')}  ", "alert")]
    return [Span(f"  ★ {winners_text(t, board)} ★  ", "alert")]


def seat_notes(t: Translator, seats: Sequence[PlayerKind], board: Board) -> list[str]:
    """Each bot's level, and a word on each person who has resigned."""
    return [
        departure_note(t, player) if kind == "human" else level_name(t, kind)
        for kind, player in zip(seats, board.players, strict=True)
    ]


def seat_tags(t: Translator, standings: Standings) -> list[str]:
    """The seats' notes, and once the game is over, each bot's style."""
    view = standings.view
    tags = seat_notes(t, standings.kinds, view)
    for seat, kind in enumerate(standings.kinds):
        if kind != "human" and view.step == "over":
            tags[seat] = level_name(t, with_style(kind, style_of(kind, view, seat)))
    return tags


def score_chart(
    standings: Standings, width: int, height: int, marker: int | None = None
) -> list[Row]:
    """Scores at the end of each round, and as they stand in an unfinished one."""
    view = standings.view
    points = standings.scores
    if view.step != "over":
        points = [*points, [own_score(player) for player in view.players]]
    first = view.round - len(points) + 1
    return chart(points, player_names(view), width, height, first=first, marker=marker)


def _bar(parts: Sequence[int], best: int, width: int) -> Row:
    """A score as a bar, in a color for each source."""
    ends = [round(total * width / best) for total in accumulate(parts, initial=0)]
    return [
        Span("▄" * (end - start), role)
        for (start, end), role in zip(pairwise(ends), _COLUMNS.values(), strict=True)
    ]


def _notes(t: Translator, board: Board, order: Sequence[Player], width: int) -> list[Row]:
    """Where each player's bonuses came from, and what breaks a tie."""
    names = player_names(board)
    notes: list[Row] = []
    for player in order:
        sources = [f"{tile_name(t, tile)} +{vp}" for tile, vp in own_breakdown(player).bonuses]
        if board.step == "over" and is_tied(board, player):
            sources.append(t("end.tie_break", n=tie_break(player)))
        if sources:
            name = Span(names[player.seat], f"seat-{player.seat}")
            notes.append([name, Span(f": {', '.join(sources)}. ", "dim")])
    apart = [row for note in notes for row in wrap(note, width, indent=2)]
    if len(order) + len(apart) <= _MOST_ROWS:
        return apart
    return wrap([span for note in notes for span in note], width)


def standings_rows(t: Translator, board: Board, width: int, tags: Sequence[str]) -> list[Row]:
    """`tags` say who plays each seat. Spare width goes to a bar for each score."""
    places = ranks(board)
    order = sorted(board.players, key=lambda player: places[player.seat])
    names = player_names(board)
    tag_width = max(map(cells, tags)) + 1
    headings = [t(f"end.{column}") for column in (*_COLUMNS, "total")]
    if sum(map(cells, headings)) + tag_width + max(map(cells, names)) + 14 > width:
        headings = [t(f"end.short.{column}") for column in (*_COLUMNS, "total")]
    widths = [max(3, cells(heading)) + 2 for heading in headings]
    if sum(widths) + tag_width + max(map(cells, names)) + 4 > width:
        widths = [max(2, cells(heading)) + 1 for heading in headings]
        tags = [""] * len(tags)
        tag_width = 0
    room = width - sum(widths) - tag_width - 3
    name_width = min(max(map(cells, names)) + 1, room)
    bar_width = room - name_width - 2 if room - name_width >= _LEAST_BAR else 0
    left = 3 + room + tag_width - (bar_width and bar_width + 2)
    roles = [*_COLUMNS.values(), "dim"] if bar_width else ["dim"] * len(headings)
    rows = [[Span(" " * left), *map(Span, map(str.rjust, headings, widths), roles)]]
    best = max(1, *map(own_score, order))
    for player in order:
        seat = player.seat
        parts = own_breakdown(player)
        figures = (parts.vp, parts.developments, parts.worlds, sum(vp for _, vp in parts.bonuses))
        who = [
            Span(f"{places[seat]}. ", "dim"),
            *fit([Span(names[seat], f"seat-{seat} bold")], name_width),
            Span(f" {tags[seat]}".rstrip(), "dim"),
        ]
        row = [
            *fit(who, left),
            *(Span(str(n).rjust(wide)) for n, wide in zip(figures, widths, strict=False)),
            Span(str(parts.total).rjust(widths[-1]), "bold"),
        ]
        rows.append([*row, Span("  "), *_bar(figures, best, bar_width)] if bar_width else row)
    return rows + _notes(t, board, order, width)
