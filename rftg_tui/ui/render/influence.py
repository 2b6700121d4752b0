"""The influence zone: twelve places for cards, or a line a square where there is no room."""

from typing import Final

from rftg_core.phases.produce import capacity, holds_goods
from rftg_core.phases.ship import trade_income
from rftg_core.state import SQUARES_TO_END
from rftg_core.tiles import SQUARES
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.tiles import tile_brief, tile_text
from rftg_tui.ui.render.cards import (
    card_body,
    card_top,
    line_width,
    text_rows,
    tile_line,
)
from rftg_tui.ui.render.chips import chip_row
from rftg_tui.ui.render.rows import (
    Row,
    Span,
    beside,
    cells,
    first_fitting,
    fit,
    sized,
    spread,
    styled,
    width_of,
    window,
    worded,
    wrap,
)
from rftg_tui.ui.render.scene import Die, Scene, Tile

_CARD_WIDTH: Final = 27
_TALLEST_CARD: Final = 5


def in_shown_order(influence: tuple[str, ...]) -> list[str]:
    """Developments, then the worlds that hold goods, then the gray ones."""
    return sorted(influence, key=lambda tile: (SQUARES[tile].side, SQUARES[tile].color == "gray"))


def tiles_in_question(scene: Scene) -> list[str]:
    """In a compact table, only the worlds that the question is about, if it is about any."""
    tiles = in_shown_order(scene.owner.influence)
    about = {
        h.zone if isinstance(h, Die) else h.id for h in scene.clickable if isinstance(h, Die | Tile)
    }
    return ([tile for tile in tiles if tile in about] if scene.compact else []) or tiles


def _goods(t: Translator, scene: Scene, tile: str, tight: bool = False) -> Row:
    goods = scene.chips(tile)[:3]
    row = chip_row(t, goods, tight)
    return row if not goods or goods[-1].cursor else [*row, Span(" ")]


def _places(t: Translator, scene: Scene, tile: str, tight: bool = False) -> Row:
    """A world's goods, or a box if it could hold one."""
    return _goods(t, scene, tile, tight) or ([Span(" □ ", "dim")] if holds_goods(tile) else [])


def _price(t: Translator, scene: Scene, tile: str, width: int) -> Span:
    price = sum(credits for _, credits in trade_income(scene.owner, tile))
    wordings = worded(t, "table.card.price", width, n=price), t("names.credits", n=price)
    return Span(first_fitting(width, *wordings), "dim")


def _body(t: Translator, scene: Scene, tile: str, width: int, height: int) -> list[Row]:
    if height < 1 or SQUARES[tile].color == "gray":
        return []
    if not holds_goods(tile):
        return text_rows(t, tile, width, height)
    free = capacity(scene.owner) - len(scene.owner.dice_in(tile))
    goods = [*_goods(t, scene, tile), Span(" □ " * free, "dim")]
    price = [Span(" "), _price(t, scene, tile, width - width_of(goods) - 1)]
    return [spread(price, goods, width)]


def _empty_place(t: Translator, number: int, width: int, height: int) -> list[Row]:
    last = number == SQUARES_TO_END
    label = Span(f" {t('table.card.last', n=number) if last else number} ", "dim")
    if height < 3:
        dashes = Span("╌" * (width - 2 - cells(label.text)), "frame")
        return [[Span("╌╌", "frame"), label, dashes]]
    edge = "╌" * (width - 2)
    side = Span("┆", "frame")
    middle = [[side, *fit(row, width - 2), side] for row in sized([[label]], height - 2)]
    return [[Span(f"╭{edge}╮", "frame")], *middle, [Span(f"╰{edge}╯", "frame")]]


def _card_heights(least: list[int], wanted: list[int], height: int) -> tuple[list[int], int] | None:
    """The height of each line of cards and the gap between them; None if they do not fit."""
    heights = list(least)
    if (spare := height - sum(heights)) < 0:
        return None
    for line in sorted(range(len(wanted)), key=wanted.__getitem__):
        if (more := wanted[line] - heights[line]) <= spare:
            heights[line] = wanted[line]
            spare = spare - more
    gap = 1 if spare >= len(heights) - 1 else 0
    spare -= gap * (len(heights) - 1)
    while spare > 0 and min(heights) < _TALLEST_CARD:
        low = min(heights)
        if heights.count(low) > spare:
            break
        spare -= heights.count(low)
        heights = [max(high, low + 1) for high in heights]
    return heights, gap


def _cards(t: Translator, scene: Scene, width: int, height: int) -> list[Row] | None:
    tiles = in_shown_order(scene.owner.influence)
    across = max(1, min(4, (width - 1) // (_CARD_WIDTH + 1)))
    wide = (width - 1) // across - 1
    places = range(max(SQUARES_TO_END, len(tiles)))
    lines = [places[first : first + across] for first in places[::across]]
    tops = {tile: card_top(t, scene, tile, wide) for tile in tiles}

    def heights(text: int) -> list[int]:
        tall = [len(tops[tile]) + len(_body(t, scene, tile, wide, text)) for tile in tiles]
        return [max(tall[line.start : line.stop], default=1) for line in lines]

    def place(number: int, high: int) -> list[Row]:
        if number >= len(tiles):
            return _empty_place(t, number + 1, wide, high)
        tile = tiles[number]
        room = high - len(tops[tile])
        return tops[tile] + card_body(tile, _body(t, scene, tile, wide, room), wide, room)

    if across < 2 or not (shares := _card_heights(heights(1), heights(_TALLEST_CARD - 1), height)):
        return None
    rows: list[Row] = []
    for line, high in zip(lines, shares[0], strict=True):
        joined = beside([place(number, high) for number in line], [wide] * len(line), 1)
        rows += sized([[Span(" "), *row] for row in joined], high + shares[1])
    return rows


def _line_width(t: Translator, scene: Scene, tile: str) -> int:
    return line_width(t, scene.owner, tile) + max(1, width_of(_places(t, scene, tile)))


def _line(t: Translator, scene: Scene, tile: str, width: int, names: int) -> Row:
    """`names` is the width of the longest name in the column. Notes follow it if they fit."""
    room = width - names - 1
    if holds_goods(tile) and room >= 8:
        goods = fit(
            _goods(t, scene, tile) or [Span("  □", "dim")], max(5, width_of(_goods(t, scene, tile)))
        )
        tail = [*goods, _price(t, scene, tile, room + 1 - width_of(goods))]
        return tile_line(t, scene, tile, width, fit(tail, room + 1))
    if not SQUARES[tile].color:
        brief = f" {tile_brief(t, tile)}"
        own = width - _line_width(t, scene, tile) - 4
        if cells(brief) <= max(room, own):
            tail = fit([Span(brief, "dim")], max(room + 1, cells(brief)))
            return tile_line(t, scene, tile, width, tail)
    tight = _line_width(t, scene, tile) > width
    return tile_line(
        t, scene, tile, width, _goods(t, scene, tile, True) if tight else _places(t, scene, tile)
    )


def _column(t: Translator, scene: Scene, tiles: list[str], width: int) -> list[Row]:
    names = max((line_width(t, scene.owner, tile) for tile in tiles), default=0)
    return [_line(t, scene, tile, width, names) for tile in tiles]


def _mixed(
    t: Translator, scene: Scene, tiles: list[str], width: int, height: int
) -> list[Row] | None:
    """As few squares as possible share rows: the last ones, or else those with the shortest names.

    None if a name would have to be shortened even so.
    """
    sharing = 2 * (len(tiles) - height)
    if sharing > len(tiles):
        return None
    widths = {tile: _line_width(t, scene, tile) for tile in tiles}
    shortest = sorted(tiles, key=widths.__getitem__)[:sharing]
    for paired in (tiles[-sharing:], shortest[::-1]):
        halves = paired[: sharing // 2], paired[sharing // 2 :]
        left, right = (max(widths[tile] for tile in half) for half in halves)
        if left + right <= width:
            wide = left + (width - left - right) // 2
            sizes = wide, width - wide
            columns = [
                [
                    tile_line(t, scene, tile, size, _places(t, scene, tile))
                    for tile in tiles
                    if tile in half
                ]
                for half, size in zip(halves, sizes, strict=True)
            ]
            alone = [tile for tile in tiles if tile not in paired]
            return _column(t, scene, alone, width) + beside(columns, sizes)
    return None


def _two_columns(
    t: Translator, scene: Scene, tiles: list[str], width: int, height: int
) -> list[Row]:
    pointed = {
        h.zone if isinstance(h, Die) else h.id for h in scene.cursor if isinstance(h, Die | Tile)
    }
    focus = next((index for index, tile in enumerate(tiles) if tile in pointed), 0)
    places = 2 * height - 1 if len(tiles) > 2 * height else len(tiles)
    shown = [tiles[index] for index in window(len(tiles), places, focus)]
    developments = sum(SQUARES[tile].side == "development" for tile in shown)
    split = height if tiles[places:] else max(len(shown) - height, min(developments, height), 1)
    halves = shown[:split], shown[split:]
    left, right = (max((_line_width(t, scene, tile) for tile in h), default=0) for h in halves)
    wide = max(width // 3, min(2 * width // 3, left + (width - left - right) // 2))
    columns = [_column(t, scene, halves[0], wide - 1), _column(t, scene, halves[1], width - wide)]
    if tiles[places:]:
        columns[1].append([Span(f" {t('table.more', n=len(tiles) - places)}", "dim")])
    return beside(columns, (wide, width - wide))


def _with_texts(
    t: Translator, scene: Scene, tiles: list[str], width: int, height: int
) -> list[Row]:
    """A line a square. Spare rows go to developments' whole texts, those with no brief first."""
    lines = dict(zip(tiles, _column(t, scene, tiles, width), strict=True))
    blocks = {tile: [line] for tile, line in lines.items()}
    spare = height - len(tiles)

    def is_reminded(tile: str) -> bool:
        brief = tile_brief(t, tile)
        return not brief.endswith("…") and any(brief in span.text for span in lines[tile])

    for tile in sorted((tile for tile in tiles if not SQUARES[tile].color), key=is_reminded):
        text = wrap(tile_text(t, tile), width - 6, role="dim")
        if len(text) <= spare:
            told = [styled([Span("     "), *row], hit=Tile(tile)) for row in text]
            blocks[tile] = [tile_line(t, scene, tile, width), *told]
            spare = spare - len(text)
    return [row for block in blocks.values() for row in block]


def influence_rows(t: Translator, scene: Scene, width: int, height: int) -> list[Row]:
    if not scene.compact and (cards := _cards(t, scene, width, height)):
        return cards
    tiles = tiles_in_question(scene)
    if len(tiles) > height:
        return _mixed(t, scene, tiles, width, height) or _two_columns(
            t, scene, tiles, width, height
        )
    rows = _with_texts(t, scene, tiles, width, height - 1)
    if len(rows) < height and (left := SQUARES_TO_END - len(scene.owner.influence)) > 0:
        places = Span(f" {'╌ ' * left}", "frame")
        label = worded(t, "table.card.left", width - cells(places.text), n=left)
        rows = [*sized(rows, height - 1), [places, Span(label, "dim")]]
    return rows
