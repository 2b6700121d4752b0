"""A tile as a line, or as a card with a band in its color."""

from collections.abc import Sequence
from functools import lru_cache

from rftg_core.endgame import bonus_worth
from rftg_core.state import Player
from rftg_core.tiles import SQUARES
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import tile_name
from rftg_tui.text.signs import SHAPES
from rftg_tui.text.tiles import tile_brief, tile_text
from rftg_tui.ui.render.chips import badge, kind_of, shortened
from rftg_tui.ui.render.parts import FramedPart
from rftg_tui.ui.render.rows import (
    Row,
    Span,
    cells,
    first_within,
    fit,
    indented,
    over,
    painted,
    spread,
    styled,
    width_of,
    wrap,
)
from rftg_tui.ui.render.scene import Tile


def worth_row(t: Translator, player: Player, tile: str, room: int) -> Row:
    """What a tile's end bonus is worth now, with its unit if the name leaves `room` for it."""
    if (worth := bonus_worth(player, tile)) is None:
        return []
    text = f" +{t('names.vp', n=worth)}"
    return [Span(text if cells(tile_name(t, tile) + text) <= room else f" +{worth}", "vp")]


def line_width(t: Translator, player: Player, tile: str) -> int:
    """The cells that a tile's line needs to show all of a name."""
    return 5 + cells(tile_name(t, tile)) + width_of(worth_row(t, player, tile, 0))


def band(
    t: Translator, player: Player, tile: str, width: int, state: str, mark: str = ""
) -> list[Row]:
    """A card's top row, or two if its name is long. `state` is a role for the name."""
    tail = [Span(span.text, "bold") for span in worth_row(t, player, tile, width - 6)]
    if mark:
        tail.append(Span(f" {mark}", "bold"))
    kind = kind_of(tile)
    name = tile_name(t, tile)
    room = width - width_of(tail)
    corner = f"{SHAPES[SQUARES[tile].color]}{SQUARES[tile].cost}"
    if cells(name) + 5 <= room or cells(name) + 3 > room:
        corner = f" {corner} "
    if tail and cells(name) + 6 <= room:
        tail.append(Span(" "))
        room -= 1
    rows = []
    for line in wrap(name, room - len(corner) - 1, role="bold"):
        rest = spread([Span(" "), *line], tail, width - len(corner))
        row = [Span(corner, f"badge-{kind} bold"), *styled(over(rest, f"band-{kind}"), state)]
        rows.append(styled(row, hit=Tile(tile)))
        corner = " " * len(corner)
        tail = []
    return rows


def card_body(tile: str, rows: list[Row], width: int, surface: str = "raised") -> list[Row]:
    return [painted(fit(row, width), surface, Tile(tile)) for row in rows]


@lru_cache(maxsize=1024)
def text_rows(t: Translator, tile: str, width: int, height: int) -> list[Row]:
    """What a square does: in full if that fits, or else in brief."""
    full = tile_text(t, tile)
    brief = tile_brief(t, tile)
    forms = ((full, width - 2), (full, width - 1), (brief, width - 1))
    rows = first_within(height, (wrap(text, room, role="dim") for text, room in forms))
    return indented(rows[: max(0, height)])


class TilesPart(FramedPart):
    """A zone with tiles of the owner's."""

    def _state(self, tile: str) -> str:
        """The role of a tile's name, where something is happening to it."""
        struck = "strike" if self.scene.marks.get(Tile(tile)) == "✗" else ""
        if tile in self.scene.motion.flashing:
            return "alert"
        return f"lit {struck}" if Tile(tile) in self.scene.cursor else struck

    def line(self, tile: str, width: int, tail: Sequence[Span] = ()) -> Row:
        """A tile's mark, shape, cost, name and bonus, with `tail` at the right."""
        room = width - 5 - width_of(tail)
        worth = worth_row(self.t, self.scene.owner, tile, room)
        name = Span(shortened(tile_name(self.t, tile), room - width_of(worth)), self._state(tile))
        mark = Span(self.scene.marks.get(Tile(tile), " "), "bad")
        label = styled([mark, *badge(tile), name, *worth], hit=Tile(tile))
        return [*fit(label, width - width_of(tail)), *tail]

    def card_top(self, tile: str, width: int) -> list[Row]:
        mark = self.scene.marks.get(Tile(tile), "")
        return band(self.t, self.scene.owner, tile, width, self._state(tile), mark)
