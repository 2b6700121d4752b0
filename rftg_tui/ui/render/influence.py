"""The influence zone: a line a square, or a card with its text where there is room."""

from rftg_core.phases.ship import PRICES
from rftg_core.tiles import SQUARES
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import color_name, tile_name
from rftg_tui.text.tiles import tile_brief, tile_kind, tile_text
from rftg_tui.ui.render.chips import chip_row
from rftg_tui.ui.render.frame import framed
from rftg_tui.ui.render.rows import (
    Row,
    Span,
    beside,
    cells,
    clip,
    fit,
    sized,
    spread,
    width_of,
    window,
    wrap,
)
from rftg_tui.ui.render.scene import Die, Scene, Tile
from rftg_tui.ui.render.stacks import text_rows, tile_row

_NOTE_WIDTH = 22
_CARD_WIDTH = 36
_BOXED_WIDTH = 28


def _square(t: Translator, scene: Scene, tile: str, width: int, height: int) -> list[Row]:
    color, goods = SQUARES[tile].color, scene.chips(tile)
    tail = chip_row(t, goods[:3], tight=width < 30 and len(goods) > 1)
    if goods and not goods[:3][-1].cursor:
        tail.append(Span(" "))
    if color and width >= _CARD_WIDTH:
        word = [Span(f" {color_name(t, color)}", f"world-{color}")]
        note = word + tail
        room = min(_NOTE_WIDTH + 1, width - 26, width - 5 - cells(tile_name(t, tile)))
        tail = fit(note, max(width_of(note), room))
    elif not color and height == 1 and width >= _CARD_WIDTH:
        room = max(min(_NOTE_WIDTH + 1, width - 26), 0)
        brief = clip(f" {tile_brief(t, tile)}", max(room, width - 5 - cells(tile_name(t, tile))))
        tail = fit([Span(brief, "dim")], max(room, cells(brief)))
    rows = [tile_row(t, scene, tile, width, tail)]
    return rows if color else rows + text_rows(t, tile, width, height - 1)


def _card(t: Translator, scene: Scene, tile: str, width: int, height: int) -> list[Row]:
    square, inner = SQUARES[tile], width - 2
    if square.color:
        kind = [Span(f" {tile_kind(t, tile).rpartition(',')[0]}", f"world-{square.color}")]
        price = PRICES.get(square.color)
        use = t("table.card.price", n=price) if price else t("table.card.no_goods")
        goods = chip_row(t, scene.chips(tile)[:3])
        body = [spread(kind, [*goods, Span(" ")], inner), [Span(f" {use}", "dim")]]
    else:
        text = wrap(tile_text(t, tile), inner - 1, role="dim")
        text = text if len(text) <= height - 2 else wrap(tile_brief(t, tile), inner - 1, role="dim")
        body = [[Span(" "), *row] for row in text]
    rows = framed(body, width, height, hit=Tile(tile))
    name = tile_row(t, scene, tile, min(inner, cells(tile_name(t, tile)) + 6))
    rows[0] = [Span("╭", "frame"), *name, Span("─" * (inner - width_of(name)) + "╮", "frame")]
    return rows


def influence_height(scene: Scene) -> int:
    return -(-len(scene.player.influence) // 2)


def _column(t: Translator, scene: Scene, tiles: list[str], width: int, height: int) -> list[Row]:
    """Worlds have given all they give, so spare rows go to the developments' text."""
    developments = sum(SQUARES[tile].side == "development" for tile in tiles)
    each = 1 + (height - len(tiles)) // max(1, developments)
    return [row for tile in tiles for row in _square(t, scene, tile, width, max(1, each))]


def influence_rows(t: Translator, scene: Scene, width: int, height: int) -> list[Row]:
    tiles = in_shown_order(scene.player.influence)
    roomy = width >= 2 * _CARD_WIDTH
    across = max(1, width // _BOXED_WIDTH)
    if roomy and tiles and (tall := min(7, height // -(-len(tiles) // across))) >= 4:
        cards = [_card(t, scene, tile, width // across, tall) for tile in tiles]
        lines = [cards[first : first + across] for first in range(0, len(cards), across)]
        return [row for line in lines for row in beside(line, [width // across] * len(line))]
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
