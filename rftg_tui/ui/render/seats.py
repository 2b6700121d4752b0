"""Every seat in one line each, for a game master."""

from collections.abc import Sequence
from typing import NamedTuple

from rftg_core.scoring import score
from rftg_core.state import Board, Player
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import player_names
from rftg_tui.ui.render.chips import dice_tokens, with_chips
from rftg_tui.ui.render.rows import Row, Span, beside, cells, fit, styled

_FIGURES = ("kept", "credits", "vp", "score")


class SeatLine(NamedTuple):
    """A click on a seat's line."""

    seat: int


def _cells(t: Translator, board: Board, player: Player, name: Row, kept: int) -> list[Row]:
    awaited = player.seat in board.awaiting
    state = Span(t(f"forum.task.{player.task}"), "warn") if awaited else Span("✓", "good")
    dice = [
        with_chips(t, dice_tokens(zone), flat=True) for zone in (player.pool, player.population)
    ]
    figures = (kept or "", player.credits, player.vp, score(player))
    return [name, [state], *dice, *([Span(str(figure))] for figure in figures)]


def seat_rows(
    t: Translator, board: Board, kept: Sequence[int], chosen: int | None, width: int
) -> list[Row]:
    """A heading and a line for each seat. `kept` counts each one's kept orders."""
    names = player_names(board)
    figures = [max(2, cells(t(f"gm.column.{name}"))) for name in _FIGURES]
    name_width = min(max(8, *(cells(name) + 4 for name in names)), width // 6 + 1)
    dice_width = min(30, (width - name_width - sum(figures) - 30) // 2)
    widths = [name_width, 22, dice_width, dice_width, *figures]
    titles = ("name", "awaited", "pool", "population", *_FIGURES)
    lines = [[[Span(t(f"gm.column.{title}"), "dim")] for title in titles]]
    lines[0][0].insert(0, Span(" "))
    for player in board.players:
        seat = player.seat
        name = [Span("▸" if seat == chosen else " ", "title"), Span(f"{seat + 1} ", "dim")]
        name.append(Span(names[seat], f"bold seat-{seat}"))
        lines.append(_cells(t, board, player, name, kept[seat]))
    rows = []
    for seat, line in enumerate(lines, -1):
        right = [fit(cell, size, "right") for cell, size in zip(line[4:], figures, strict=True)]
        row = beside([[cell] for cell in (*line[:4], *right)], widths, 1)[0]
        rows.append(styled(row, "cursor" * (seat == chosen), SeatLine(seat)) if seat >= 0 else row)
    return rows
