"""The influence zone: twelve places for cards, or a line a square where there is no room."""

from collections.abc import Hashable, Iterable
from typing import Final

from rftg_core.phases.produce import capacity, holds_goods
from rftg_core.phases.ship import trade_price
from rftg_core.scoring import own_breakdown
from rftg_core.state import SQUARES_TO_END
from rftg_core.tiles import SQUARES
from rftg_tui.text.tiles import tile_brief, tile_text
from rftg_tui.ui.render.cards import TilesPart, card_body, line_width, text_rows
from rftg_tui.ui.render.chips import chip_row
from rftg_tui.ui.render.rows import (
    Row,
    Span,
    beside,
    cells,
    first_fitting,
    fit,
    indented,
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


def _squares(hits: Iterable[Hashable]) -> set[str]:
    """The squares that these are, or that they lie on."""
    return {h.zone if isinstance(h, Die) else h.id for h in hits if isinstance(h, Die | Tile)}


def tiles_in_question(scene: Scene) -> list[str]:
    """In a compact table, only the worlds that the question is about, if it is about any."""
    tiles = in_shown_order(scene.owner.influence)
    about = _squares(scene.clickable if scene.compact else ())
    return [tile for tile in tiles if tile in about] or tiles


def _card_heights(least: list[int], wanted: list[int], height: int) -> tuple[list[int], int]:
    """The height of each line of cards, and the gap between them."""
    heights = list(least)
    for line in sorted(range(len(wanted)), key=wanted.__getitem__):
        if wanted[line] - heights[line] <= height - sum(heights):
            heights[line] = wanted[line]
    gaps = len(heights) - 1 if sum(heights) + len(heights) - 1 <= height else 0
    for floor in range(2, _TALLEST_CARD + 1):
        raised = [max(high, floor) for high in heights]
        if sum(raised) + gaps <= height:
            heights = raised
    return heights, 1 if gaps else 0


class InfluencePart(TilesPart):
    PLACE = "influence"

    def holds(self) -> object:
        scene = self.scene
        flashing = scene.motion.flashing.intersection(scene.owner.influence)
        return scene.owner, flashing, scene.compact and tiles_in_question(scene)

    def title(self) -> str:
        return f"{super().title()} {len(self.scene.owner.influence)}/{SQUARES_TO_END}"

    def note(self, room: int) -> Row:
        """The score by source, or as much of it as fits."""
        t = self.t
        parts = own_breakdown(self.scene.owner)
        earned = t("names.vp", n=parts.vp)
        sources = [earned, t("table.score.tiles", n=parts.developments + parts.worlds)]
        if parts.bonuses:
            sources.append(t("table.score.bonuses", n=sum(vp for _, vp in parts.bonuses)))
        total = [Span(str(parts.total), "bold"), Span(f" = {' + '.join(sources)}", "dim")]
        named = [self.scene.name(self.scene.owner.seat), Span(" "), *total]
        brief = [Span(t("table.score.earned", n=parts.vp), "dim")]
        return next((form for form in (named, total, brief) if width_of(form) <= room), [])

    def content(self, width: int, height: int) -> list[Row]:
        tiles = tiles_in_question(self.scene)
        if not self.scene.compact and (cards := self._cards(tiles, width, height)):
            return cards
        if len(tiles) > height:
            return self._mixed(tiles, width, height) or self._two_columns(tiles, width, height)
        rows = self._with_texts(tiles, width, height - 1)
        if len(rows) < height and (left := SQUARES_TO_END - len(self.scene.owner.influence)) > 0:
            places = Span(f" {'╌ ' * left}", "frame")
            label = worded(self.t, "table.card.left", width - cells(places.text), n=left)
            rows = [*sized(rows, height - 1), [places, Span(label, "dim")]]
        return rows

    def _goods(self, tile: str, tight: bool = False) -> Row:
        goods = self.scene.chips(tile)[:3]
        row = chip_row(self.t, goods, tight)
        return row if not goods or goods[-1].cursor else [*row, Span(" ")]

    def _places(self, tile: str) -> Row:
        """A world's goods, or a box if it could hold one."""
        return self._goods(tile) or ([Span(" □ ", "dim")] if holds_goods(tile) else [])

    def _price(self, tile: str, width: int) -> Span:
        price = trade_price(self.scene.owner, tile)
        told = worded(self.t, "table.card.price", width, n=price)
        return Span(first_fitting(width, told, self.t("names.credits", n=price)), "dim")

    def _body(self, tile: str, width: int, height: int) -> list[Row]:
        if height < 1 or SQUARES[tile].color == "gray":
            return []
        if not holds_goods(tile):
            return text_rows(self.t, tile, width, height)
        free = capacity(self.scene.owner) - len(self.scene.owner.dice_in(tile))
        goods = [*self._goods(tile), Span(" □ " * free, "dim")]
        price = [Span(" "), self._price(tile, width - width_of(goods) - 1)]
        return [spread(price, goods, width)]

    def _empty_place(self, number: int, width: int, height: int) -> list[Row]:
        last = number == SQUARES_TO_END
        label = Span(f" {self.t('table.card.last', n=number) if last else number} ", "dim")
        if height < 3:
            dashes = Span("╌" * (width - 2 - cells(label.text)), "frame")
            return [[Span("╌╌", "frame"), label, dashes]]
        edge = "╌" * (width - 2)
        side = Span("┆", "frame")
        middle = [[side, *fit(row, width - 2), side] for row in sized([[label]], height - 2)]
        return [[Span(f"╭{edge}╮", "frame")], *middle, [Span(f"╰{edge}╯", "frame")]]

    def _cards(self, tiles: list[str], width: int, height: int) -> list[Row]:
        """No rows, if cards do not fit."""
        across = max(1, min(4, (width - 1) // (_CARD_WIDTH + 1)))
        wide = (width - 1) // across - 1
        places = range(max(SQUARES_TO_END, len(tiles)))
        lines = [places[first : first + across] for first in places[::across]]
        tops = {tile: self.card_top(tile, wide) for tile in tiles}

        def heights(text: int) -> list[int]:
            tall = [len(tops[tile]) + len(self._body(tile, wide, text)) for tile in tiles]
            return [max(tall[line.start : line.stop], default=1) for line in lines]

        def place(number: int, high: int) -> list[Row]:
            if number >= len(tiles):
                return self._empty_place(number + 1, wide, high)
            tile = tiles[number]
            room = high - len(tops[tile])
            return tops[tile] + card_body(tile, sized(self._body(tile, wide, room), room), wide)

        if across < 2 or sum(least := heights(1)) > height:
            return []
        shares, gap = _card_heights(least, heights(_TALLEST_CARD - 1), height)
        rows: list[Row] = []
        for line, high in zip(lines, shares, strict=True):
            joined = beside([place(number, high) for number in line], [wide] * len(line), 1)
            rows += sized(indented(joined), high + gap)
        return rows

    def _line_width(self, tile: str) -> int:
        return line_width(self.t, self.scene.owner, tile) + max(1, width_of(self._places(tile)))

    def _tail(self, tile: str, width: int, room: int) -> Row:
        """What follows a name. Notes stand in the `room` that the column's longest name leaves."""
        if holds_goods(tile) and room > 8:
            goods = self._goods(tile) or [Span("  □", "dim")]
            goods = fit(goods, max(5, width_of(goods)))
            return fit([*goods, self._price(tile, room - width_of(goods))], room)
        spare = width - self._line_width(tile)
        brief = f" {tile_brief(self.t, tile)}"
        if not SQUARES[tile].color and cells(brief) <= max(room - 1, spare - 4):
            return fit([Span(brief, "dim")], max(room, cells(brief)))
        return self._goods(tile, tight=True) if spare < 0 else self._places(tile)

    def _column(self, tiles: list[str], width: int) -> list[Row]:
        names = max((line_width(self.t, self.scene.owner, tile) for tile in tiles), default=0)
        return [self.line(tile, width, self._tail(tile, width, width - names)) for tile in tiles]

    def _mixed(self, tiles: list[str], width: int, height: int) -> list[Row]:
        """As few squares as possible share rows: the last ones, or else the shortest.

        No rows, if a name would have to be shortened even so.
        """
        sharing = 2 * (len(tiles) - height)
        if sharing > len(tiles):
            return []
        widths = {tile: self._line_width(tile) for tile in tiles}
        shortest = sorted(tiles, key=widths.__getitem__)[:sharing]
        for paired in (tiles[-sharing:], shortest[::-1]):
            halves = paired[: sharing // 2], paired[sharing // 2 :]
            left, right = (max(widths[tile] for tile in half) for half in halves)
            if left + right <= width:
                wide = left + (width - left - right) // 2
                sizes = wide, width - wide
                columns = [
                    [self.line(tile, size, self._places(tile)) for tile in tiles if tile in half]
                    for half, size in zip(halves, sizes, strict=True)
                ]
                alone = [tile for tile in tiles if tile not in paired]
                return self._column(alone, width) + beside(columns, sizes)
        return []

    def _two_columns(self, tiles: list[str], width: int, height: int) -> list[Row]:
        pointed = _squares(self.scene.cursor)
        focus = next((index for index, tile in enumerate(tiles) if tile in pointed), 0)
        places = 2 * height - 1 if len(tiles) > 2 * height else len(tiles)
        shown = [tiles[index] for index in window(len(tiles), places, focus)]
        developments = sum(SQUARES[tile].side == "development" for tile in shown)
        split = height if tiles[places:] else max(len(shown) - height, min(developments, height), 1)
        halves = shown[:split], shown[split:]
        left, right = (max(map(self._line_width, half), default=0) for half in halves)
        wide = max(width // 3, min(2 * width // 3, left + (width - left - right) // 2))
        columns = [self._column(halves[0], wide - 1), self._column(halves[1], width - wide)]
        if tiles[places:]:
            columns[1].append([Span(f" {self.t('table.more', n=len(tiles) - places)}", "dim")])
        return beside(columns, (wide, width - wide))

    def _with_texts(self, tiles: list[str], width: int, height: int) -> list[Row]:
        """A line a square. Spare rows go to developments' texts, those with no brief first."""
        lines = dict(zip(tiles, self._column(tiles, width), strict=True))
        blocks = {tile: [line] for tile, line in lines.items()}
        spare = height - len(tiles)

        def is_reminded(tile: str) -> bool:
            brief = tile_brief(self.t, tile)
            return not brief.endswith("…") and any(brief in span.text for span in lines[tile])

        for tile in sorted((tile for tile in tiles if not SQUARES[tile].color), key=is_reminded):
            text = wrap(tile_text(self.t, tile), width - 6, role="dim")
            if len(text) <= spare:
                told = [styled(row, hit=Tile(tile)) for row in indented(text, 5)]
                blocks[tile] = [self.line(tile, width), *told]
                spare -= len(text)
        return [row for block in blocks.values() for row in block]
