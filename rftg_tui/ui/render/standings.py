"""The final standings, each score broken down by source."""

from collections.abc import Sequence

from rftg_core.scoring import breakdown, score, tie_break
from rftg_core.state import Board
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import listed, player_names, tile_name
from rftg_tui.ui.render.rows import Row, Span, cells, fit, wrap

_COLUMNS = ("vp", "developments", "worlds", "bonuses", "total")
# Longer notes run on, to leave the chart its room.
_NOTE_ROWS = 3


def winners_row(t: Translator, board: Board, ranks: Sequence[int]) -> Row:
    names = [name for name, rank in zip(player_names(board), ranks, strict=True) if rank == 1]
    key = "end.shared" if names[1:] else "end.winner"
    best = board.players[ranks.index(1)]
    level = [p for p in board.players if ranks[p.seat] > 1 and score(p) == score(best)]
    second = max(map(tie_break, level), default=0)
    if level and not names[1:] and tie_break(best) > second:
        key = "end.by_tie_break"
    text = t(key, names=listed(t, names), first=tie_break(best), second=second)
    return [Span(f"★ {text} ★", "warn bold")]


def standings_rows(t: Translator, board: Board, ranks: Sequence[int], width: int) -> list[Row]:
    headings = [t(f"end.{column}") for column in _COLUMNS]
    widths = [cells(heading) + 2 for heading in headings]
    names = player_names(board)
    name_width = min(max(12, *map(cells, names)), width - sum(widths) - 3)
    rows = [[Span(" " * (name_width + 3) + "".join(f"  {name}" for name in headings), "dim")]]
    notes: list[Row] = []
    scores = [score(player) for player in board.players]
    for player in sorted(board.players, key=lambda player: ranks[player.seat]):
        seat, parts = player.seat, breakdown(player)
        figures = (parts.vp, parts.developments, parts.worlds, sum(vp for _, vp in parts.bonuses))
        name = Span(names[seat], f"seat-{seat} bold")
        rows.append(
            [
                Span(f"{ranks[seat]}. ", "dim"),
                *fit([name], name_width),
                *(Span(str(n).rjust(wide)) for n, wide in zip(figures, widths, strict=False)),
                Span(str(parts.total).rjust(widths[-1]), "vp bold"),
            ]
        )
        sources = [f"{tile_name(t, tile)} +{vp}" for tile, vp in parts.bonuses]
        if board.step == "over" and scores.count(scores[seat]) > 1:
            sources.append(t("end.tie_break", n=tie_break(player)))
        if sources:
            notes.append([name, Span(f": {', '.join(sources)}. ", "dim")])
    apart = [row for note in notes for row in wrap(note, width, indent=2)]
    if len(apart) <= _NOTE_ROWS:
        return rows + apart
    return rows + wrap([span for note in notes for span in note], width)
