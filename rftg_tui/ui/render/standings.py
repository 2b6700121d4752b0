"""The final standings, each score broken down by source."""

from collections.abc import Sequence
from itertools import accumulate, pairwise

from rftg_core.bots import style_of
from rftg_core.scoring import breakdown, score, tie_break
from rftg_core.state import Board, Player
from rftg_tui.game.table import Table
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import listed, player_names, tile_name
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


def winners_row(t: Translator, board: Board, ranks: Sequence[int]) -> Row:
    names = [name for name, rank in zip(player_names(board), ranks, strict=True) if rank == 1]
    key = "end.shared" if names[1:] else "end.winner"
    best = board.players[ranks.index(1)]
    level = [p for p in board.players if ranks[p.seat] > 1 and score(p) == score(best)]
    second = max(map(tie_break, level), default=0)
    if level and not names[1:] and tie_break(best) > second:
        key = "end.by_tie_break"
    text = t(key, names=listed(t, names), first=tie_break(best), second=second)
    return [Span(f"  ★ {text} ★  ", "alert")]


def seat_tags(t: Translator, table: Table) -> list[str]:
    """Each bot's level, and once the game is over, its style."""
    tags = []
    for seat, kind in enumerate(table.seats):
        words = [] if kind == "human" else [t(f"names.seat.{kind}")]
        if kind != "human" and table.over and (style := style_of(kind, table.state, seat)):
            words.append(t(f"names.style.{style}"))
        tags.append(", ".join(words))
    return tags


def _bar(parts: Sequence[int], best: int, width: int) -> Row:
    """A score as a bar, in a color for each source."""
    ends = [round(total * width / best) for total in accumulate(parts, initial=0)]
    return [
        Span("▄" * (end - start), role)
        for (start, end), role in zip(pairwise(ends), _COLUMNS.values(), strict=True)
    ]


def _notes(t: Translator, board: Board, order: Sequence[Player], width: int) -> list[Row]:
    """Where each player's bonuses came from, and what breaks a tie."""
    names, scores = player_names(board), [score(player) for player in board.players]
    notes: list[Row] = []
    for player in order:
        sources = [f"{tile_name(t, tile)} +{vp}" for tile, vp in breakdown(player).bonuses]
        if board.step == "over" and scores.count(scores[player.seat]) > 1:
            sources.append(t("end.tie_break", n=tie_break(player)))
        if sources:
            name = Span(names[player.seat], f"seat-{player.seat}")
            notes.append([name, Span(f": {', '.join(sources)}. ", "dim")])
    apart = [row for note in notes for row in wrap(note, width, indent=2)]
    if len(order) + len(apart) <= _MOST_ROWS:
        return apart
    return wrap([span for note in notes for span in note], width)


def standings_rows(
    t: Translator, board: Board, ranks: Sequence[int], width: int, tags: Sequence[str]
) -> list[Row]:
    """`tags` say who plays each seat. Spare width goes to a bar for each score."""
    order = sorted(board.players, key=lambda player: ranks[player.seat])
    names, tag_width = player_names(board), max(map(cells, tags)) + 1
    headings = [t(f"end.{column}") for column in (*_COLUMNS, "total")]
    if sum(map(cells, headings)) + tag_width + max(map(cells, names)) + 14 > width:
        headings = [t(f"end.short.{column}") for column in (*_COLUMNS, "total")]
    widths = [max(3, cells(heading)) + 2 for heading in headings]
    room = width - sum(widths) - tag_width - 3
    name_width = min(max(map(cells, names)) + 1, room)
    bar_width = room - name_width - 2 if room - name_width >= _LEAST_BAR else 0
    left = 3 + room + tag_width - (bar_width and bar_width + 2)
    roles = [*_COLUMNS.values(), "dim"] if bar_width else ["dim"] * len(headings)
    rows = [[Span(" " * left), *map(Span, map(str.rjust, headings, widths), roles)]]
    best = max(1, *map(score, order))
    for player in order:
        seat, parts = player.seat, breakdown(player)
        figures = (parts.vp, parts.developments, parts.worlds, sum(vp for _, vp in parts.bonuses))
        who = [
            Span(f"{ranks[seat]}. ", "dim"),
            *fit([Span(names[seat], f"seat-{seat} bold")], name_width),
            Span(f" {tags[seat]}", "dim"),
        ]
        row = [
            *fit(who, left),
            *(Span(str(n).rjust(wide)) for n, wide in zip(figures, widths, strict=False)),
            Span(str(parts.total).rjust(widths[-1]), "bold"),
        ]
        rows.append([*row, Span("  "), *_bar(figures, best, bar_width)] if bar_width else row)
    return rows + _notes(t, board, order, width)
