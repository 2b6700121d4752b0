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
from rftg_tui.ui.render.rows import (
    Row,
    Span,
    cells,
    first_within,
    fit,
    indented,
    over,
    sized,
    spread,
    styled,
    width_of,
    wrap,
)
from rftg_tui.ui.render.scene import Scene, Tile


def worth_row(t: Translator, player: Player, tile: str, room: int) -> Row:
    """What a tile's end bonus is worth now, with its unit if the name leaves `room` for it."""
    if (worth := bonus_worth(player, tile)) is None:
        return []
    text = f" +{t('names.vp', n=worth)}"
    return [Span(text if cells(tile_name(t, tile) + text) <= room else f" +{worth}", "vp")]


def line_width(t: Translator, player: Player, tile: str) -> int:
    """The cells that `tile_line` needs to show all of a name."""
    return 5 + cells(tile_name(t, tile)) + width_of(worth_row(t, player, tile, 0))


def _state(scene: Scene, tile: str) -> str:
    """The role of a tile's name, where something is happening to it."""
    hit = Tile(tile)
    struck = " strike" if scene.marks.get(hit) == "✗" else ""
    if tile in scene.motion.flashing:
        return "alert"
    return f"lit{struck}" if hit in scene.cursor else struck.strip()


def tile_line(t: Translator, scene: Scene, tile: str, width: int, tail: Row | None = None) -> Row:
    """A tile's mark, shape, cost, name and bonus, with `tail` at the right."""
    room = width - 5 - width_of(tail or [])
    worth = worth_row(t, scene.owner, tile, room)
    name = Span(shortened(tile_name(t, tile), room - width_of(worth)), _state(scene, tile))
    mark = Span(scene.marks.get(Tile(tile), " "), "bad")
    label = styled([mark, *badge(tile), name, *worth], hit=Tile(tile))
    return fit(label, width - width_of(tail or [])) + (tail or [])


def band(
    t: Translator, tile: str, width: int, state: str = "", tail: Sequence[Span] = ()
) -> list[Row]:
    """A card's top row, or two if its name is long. `state` is a role for the name."""
    square = SQUARES[tile]
    kind = kind_of(tile)
    name = tile_name(t, tile)
    room = width - width_of(tail)
    corner = f"{SHAPES[square.color]}{square.cost}"
    if cells(name) + 5 <= room or cells(name) + 3 > room:
        corner = f" {corner} "
    if tail and cells(name) + 6 <= room:
        tail = [*tail, Span(" ")]
        room = room - 1
    rows = []
    for line in wrap(name, room - len(corner) - 1, role="bold"):
        rest = spread([Span(" "), *line], list(tail), width - len(corner))
        row = [Span(corner, f"badge-{kind} bold"), *styled(over(rest, f"band-{kind}"), state)]
        rows.append(styled(row, hit=Tile(tile)))
        corner = " " * len(corner)
        tail = ()
    return rows


def card_top(t: Translator, scene: Scene, tile: str, width: int) -> list[Row]:
    """The band of a card in one of the owner's zones."""
    worth = worth_row(t, scene.owner, tile, width - 6)
    tail = [Span(span.text, "bold") for span in worth]
    tail += [Span(f" {mark}", "bold")] if (mark := scene.marks.get(Tile(tile))) else []
    return band(t, tile, width, _state(scene, tile), tail)


def card_body(
    tile: str, rows: list[Row], width: int, height: int | None = None, surface: str = "raised"
) -> list[Row]:
    rows = rows if height is None else sized(rows, height)
    return [styled(over(fit(row, width), surface), hit=Tile(tile)) for row in rows]


@lru_cache(maxsize=1024)
def text_rows(t: Translator, tile: str, width: int, height: int) -> list[Row]:
    """What a square does: in full if that fits, or else in brief."""
    full = tile_text(t, tile)
    brief = tile_brief(t, tile)
    forms = ((full, width - 2), (full, width - 1), (brief, width - 1))
    rows = first_within(height, (wrap(text, room, role="dim") for text, room in forms))
    return indented(rows[: max(0, height)])
