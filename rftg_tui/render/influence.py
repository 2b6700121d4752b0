"""The influence zone: a line a square, or a card with its text where there is room."""

from rftg_core.tiles import SQUARES
from rftg_tui.render.chips import chip_row
from rftg_tui.render.rows import Row, Span, beside, cells, clip, fit, sized, width_of, window
from rftg_tui.render.scene import Die, Scene, Tile
from rftg_tui.render.stacks import text_rows, tile_row
from rftg_tui.text.catalogue import Words
from rftg_tui.text.names import color_name, tile_name
from rftg_tui.text.tiles import tile_brief

_NOTE_WIDTH = 22
_CARD_WIDTH = 36


def _square(t: Words, scene: Scene, tile: str, width: int, height: int) -> list[Row]:
    color, goods = SQUARES[tile].color, scene.chips(tile)
    tail = chip_row(t, goods[:3], tight=width < 30 and len(goods) > 1)
    if goods and not goods[:3][-1].cursor:
        tail.append(Span(" "))
    if color and width >= _CARD_WIDTH:
        word = [Span(f" {color_name(t, color)}", f"world-{color}")]
        note = word + tail
        tail = fit(note, max(width_of(note), min(_NOTE_WIDTH + 1, width - 26)))
    elif not color and height == 1 and width >= _CARD_WIDTH:
        room = max(min(_NOTE_WIDTH + 1, width - 26), 0)
        brief = clip(f" {tile_brief(t, tile)}", max(room, width - 5 - cells(tile_name(t, tile))))
        tail = fit([Span(brief, "dim")], max(room, cells(brief)))
    rows = [tile_row(t, scene, tile, width, tail)]
    return rows if color else rows + text_rows(t, tile, width, height - 1)


def influence_height(scene: Scene) -> int:
    return -(-len(scene.player.influence) // 2)


def _column(t: Words, scene: Scene, tiles: list[str], width: int, height: int) -> list[Row]:
    """Worlds have given all they give, so spare rows go to the developments' text."""
    developments = sum(SQUARES[tile].side == "development" for tile in tiles)
    each = 1 + (height - len(tiles)) // max(1, developments)
    return [row for tile in tiles for row in _square(t, scene, tile, width, max(1, each))]


def influence_rows(t: Words, scene: Scene, width: int, height: int) -> list[Row]:
    tiles = in_shown_order(scene.player.influence)
    roomy = width >= 2 * _CARD_WIDTH
    if len(tiles) <= height and not roomy:
        return _column(t, scene, tiles, width, height)
    pointed = {
        h.zone if isinstance(h, Die) else h.id for h in scene.cursor if isinstance(h, Die | Tile)
    }
    focus = next((index for index, tile in enumerate(tiles) if tile in pointed), 0)
    overflow = len(tiles) > 2 * height
    shown = [tiles[index] for index in window(len(tiles), 2 * height - overflow, focus)]
    developments = sum(SQUARES[tile].side == "development" for tile in shown)
    split = max(len(shown) - height, min(developments, height))
    widths = (width // 2, width - width // 2)
    left = _column(t, scene, shown[:split], widths[0], height)
    right = _column(t, scene, shown[split:], widths[1], height)
    if overflow:
        left, right = (
            _column(t, scene, part, wide, len(part))
            for part, wide in zip((shown[:height], shown[height:]), widths, strict=True)
        )
        right.append([Span(f" {t('table.more', n=len(tiles) - len(shown))}", "dim")])
    return sized(beside([left, right], widths), height)


def in_shown_order(influence: tuple[str, ...]) -> list[str]:
    return sorted(influence, key=lambda tile: SQUARES[tile].side)
