"""The table's title bar, and the pieces of the question under it."""

from collections.abc import Sequence
from functools import lru_cache

from rftg_core.scoring import ending, score
from rftg_core.state import VP_PER_PLAYER
from rftg_core.tiles import SQUARES
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import phase_name, tile_name
from rftg_tui.text.tiles import tile_kind, tile_text
from rftg_tui.ui.render.chips import SHAPES, with_chips
from rftg_tui.ui.render.rows import Row, Span, clip, spread, styled, width_of, wrap
from rftg_tui.ui.render.scene import Button, Scene, Tile


def title_row(t: Translator, scene: Scene, width: int, status: str = "") -> Row:
    view, player = scene.view, scene.player
    last = view.step != "over" and ending(view)
    when = t("table.last_round" if last else "table.round", n=view.round)
    left = [Span(f" {when}", "warn bold" if last else "title")]
    step = [Span(f" · {phase_name(t, view.step)}", "title")]
    pool = t("table.vp_pool", left=view.vp_pool, all=VP_PER_PLAYER * len(view.players))
    rest = [Span(f"  {pool}", "dim"), Span(f"  {status}" if status else "", "warn")]
    figures = [
        Span(f" · {t('names.vp', n=player.vp)}", "vp"),
        Span(f" · {t('table.score', n=score(player))} ", "bold"),
    ]
    if width_of(left + step + rest + figures) + 6 > width:
        step = []
    name = clip(scene.names[scene.seat], max(4, width - width_of(left + step + rest + figures) - 2))
    right = [Span(name, f"seat-{scene.seat} bold"), *figures]
    return styled(spread(left + step + rest, right, width), "bar")


def sentence(t: Translator, text: str, width: int, role: str = "") -> list[Row]:
    """Text that may hold dice, wrapped under the table."""
    return [[Span(" "), *row] for row in wrap(with_chips(t, text, role), width - 2)]


@lru_cache(maxsize=512)
def tile_rows(t: Translator, tile: str, width: int) -> list[Row]:
    """A square's full text."""
    square = SQUARES.get(tile)
    if square is None:
        return sentence(t, t("table.hidden_tile"), width, "dim")
    shape = Span(f"{SHAPES[square.color]} ", f"world-{square.color}")
    row = [
        Span(tile_name(t, tile), "bold"),
        Span(f" · {tile_kind(t, tile)} · ", "dim"),
        Span(tile_text(t, tile)),
    ]
    return [
        styled(line, hit=Tile(tile)) for line in wrap([Span(" "), shape, *row], width, indent=1)
    ]


def button_rows(t: Translator, labels: Sequence[str], chosen: int, width: int) -> list[Row]:
    rows: list[Row] = []
    for index, label in enumerate(labels):
        lit = index == chosen
        number = Span(f"{'▸' if lit else ' '}{index + 1} ", "lit" if lit else "key bar")
        text = with_chips(t, f"{label} ", "lit" if lit else "bar")
        button = [Span(" "), *styled([number, *text], hit=Button(index))]
        if not rows or width_of(rows[-1] + button) > width:
            rows.append([])
        rows[-1] += button
    return rows
