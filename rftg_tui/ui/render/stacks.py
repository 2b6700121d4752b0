"""The construction zone: two stacks side by side, and the tiles in hand under them."""

from functools import lru_cache

from rftg_core.phases.build import cost
from rftg_core.powers import Side
from rftg_core.state import HIDDEN
from rftg_core.tiles import SQUARES, TILES
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.tiles import tile_brief, tile_text
from rftg_tui.ui.render.chips import chip_rows, tile_label
from rftg_tui.ui.render.rows import (
    Row,
    Span,
    beside,
    fit,
    sized,
    spread,
    styled,
    width_of,
    window,
    wrap,
)
from rftg_tui.ui.render.scene import Scene, Tile

_WAITING: dict[Side, str] = {"development": "developers", "world": "settlers"}


def tile_row(t: Translator, scene: Scene, tile: str, width: int, tail: Row | None = None) -> Row:
    """A square's name with the cursor and its mark, and `tail` at the right."""
    hit = Tile(tile)
    mark, here = scene.marks.get(hit, ""), hit in scene.cursor
    lead = Span(mark or "▸" * here or " ", {"✗": "bad", "✓": "good"}.get(mark, "title"))
    room = width - 1 - width_of(tail or [])
    label = tile_label(t, tile, room, "dim strike" if mark == "✗" else "")
    name = fit([lead, *label], width - width_of(tail or []))
    return styled(styled(name, "cursor" * here) + (tail or []), hit=hit)


@lru_cache(maxsize=512)
def text_rows(t: Translator, tile: str, width: int, height: int) -> list[Row]:
    """What a square does: in full if that fits, or else in brief."""
    rows = wrap(tile_text(t, tile), width - 4, role="dim")
    if len(rows) > height:
        rows = wrap(tile_brief(t, tile), width - 3, role="dim")[: max(0, height)]
    return [styled([Span("   "), *row], hit=Tile(tile)) for row in rows]


def _progress(t: Translator, scene: Scene, side: Side, width: int, hidden: int) -> Row:
    stack, chips = scene.player.stack(side), scene.chips(_WAITING[side])
    missing = cost(scene.player, SQUARES[stack[0]]) - len(chips) if stack else 0
    slots = [Span(" □" * missing, "dim")]
    more = [Span(f"+{hidden} ", "dim", Tile(stack[1]))] if hidden else []
    dice = chip_rows(t, chips, width - width_of(slots + more), 1)
    return spread([*(dice[0] if dice else []), *slots], more, width)


def _stack(t: Translator, scene: Scene, side: Side, width: int, height: int) -> list[Row]:
    stack = scene.player.stack(side)
    if not stack:
        empty = [Span(f" {t(f'table.stacks.no_{side}')}", "dim")]
        return [empty, _progress(t, scene, side, width, 0)]
    buried = [tile for tile in stack[1:] if tile != HIDDEN]
    spare = height - 2
    listed = len(buried) if scene.unfolded else min(1, len(buried))
    text = text_rows(t, stack[0], width, spare - listed) if spare - listed > 1 else []
    focus = next((n for n, tile in enumerate(buried) if Tile(tile) in scene.cursor), 0)
    shown = [buried[index] for index in window(len(buried), spare - len(text), focus)]
    return [
        tile_row(t, scene, stack[0], width),
        _progress(t, scene, side, width, len(stack) - 1 - len(shown)),
        *text,
        *(tile_row(t, scene, tile, width) for tile in shown),
    ]


def _hand(t: Translator, scene: Scene, widths: tuple[int, int], height: int) -> list[Row]:
    hand = [TILES[number] for number in scene.player.hand if number]
    rule = t("table.stacks.hand", n=len(scene.player.hand))
    held = [n for n, sides in enumerate(hand) if any(Tile(s.id) in scene.cursor for s in sides)]
    rows = [[Span(f"┄┄ {rule} ".ljust(sum(widths), "┄"), "dim")]]
    for index in window(len(hand), height - 1, held[0] if held else 0):
        sides = zip(hand[index], widths, strict=True)
        rows.append([span for side, width in sides for span in tile_row(t, scene, side.id, width)])
    return rows


def _hand_height(scene: Scene) -> int:
    hand = scene.player.hand
    return 1 + sum(map(bool, hand)) if hand else 0


def _stacks_height(scene: Scene) -> int:
    player = scene.player
    tallest = max(len(player.developments), len(player.worlds))
    if player.task == "start" and not tallest:
        return 0
    opened = scene.unfolded and HIDDEN not in player.developments + player.worlds
    return max(2, 1 + tallest) if opened else 2


def construction_height(scene: Scene) -> int:
    return max(2, _stacks_height(scene) + _hand_height(scene))


def construction_rows(t: Translator, scene: Scene, width: int, height: int) -> list[Row]:
    widths = (width // 2, width - width // 2)
    least = min(2, _stacks_height(scene))
    hand = min(_hand_height(scene), max(2, height - least))
    above = height - hand if least else 0
    columns = [_stack(t, scene, side, w, above) for side, w in zip(_WAITING, widths, strict=True)]
    rows = beside(columns, widths)[:above]
    return sized(rows, above) + _hand(t, scene, widths, hand) if hand else rows
