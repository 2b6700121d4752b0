"""A rival's tiles by name, in as much detail as there is room for."""

from functools import lru_cache
from typing import Final, NamedTuple

from rftg_core.endgame import bonus_worth
from rftg_core.phases.build import side_of
from rftg_core.state import Player
from rftg_core.tiles import SQUARES
from rftg_tui.text.catalogue import Translator
from rftg_tui.text.names import tile_name
from rftg_tui.text.tiles import phases_of
from rftg_tui.ui.render.cards import text_rows
from rftg_tui.ui.render.chips import badge, shortened
from rftg_tui.ui.render.rows import (
    Row,
    Span,
    cells,
    packed,
    styled,
    width_of,
    wrap,
)
from rftg_tui.ui.render.scene import Tile

_BARE: Final = 16
"""Up to this width, a name needs all of the room."""
_DOT: Final = Span(" · ", "frame")


class NamedTile(NamedTuple):
    """A tile by name: built, or on top of a stack."""

    tile: str
    top: bool
    worth: int | None


def named_tiles(player: Player, phase: str | None) -> tuple[NamedTile, ...]:
    """The top tile that a phase builds, and the developments that act in it, or else in none."""
    tops = player.stack(side_of(phase))[:1] if phase in ("develop", "settle") else ()
    built = [
        tile
        for tile in player.influence
        if SQUARES[tile].side == "development"
        and (phase in phases_of(tile) if phase else SQUARES[tile].reassigns or not phases_of(tile))
    ]
    built.sort(key=lambda tile: SQUARES[tile].bonus is None)
    return tuple(
        NamedTile(tile, tile in tops, bonus_worth(player, tile)) for tile in (*tops, *built)
    )


def _label(
    t: Translator, named: NamedTile, width: int = 99, bright: bool = False, badged: bool = True
) -> Row:
    lead = badge(named.tile) if named.top and badged else []
    worth = [] if named.worth is None else [Span(f" +{named.worth}", "vp")]
    name = shortened(tile_name(t, named.tile), width - width_of(lead + worth))
    return styled(
        [*lead, Span(name, "" if named.top or bright else "dim"), *worth], hit=Tile(named.tile)
    )


@lru_cache(maxsize=2048)
def listed_rows(t: Translator, tiles: tuple[NamedTile, ...], width: int, height: int) -> list[Row]:
    """As many of the tiles as fit, and a count of the rest. No word is broken between rows."""

    def label(named: NamedTile, room: int) -> Row:
        is_chopped = max(map(cells, tile_name(t, named.tile).split())) > width - 2
        return _label(t, named, min(room, width) if is_chopped else room, badged=width > _BARE)

    for room in (99, width):
        if len(rows := packed([label(named, room) for named in tiles], width, _DOT)) <= height:
            return rows
    if height < 1:
        return []
    for count in range(len(tiles) - 1, 0, -1):
        more = Span(f" …{len(tiles) - count}", "dim")
        labels = [label(named, width) for named in tiles[: count - 1]]
        labels.append([*label(tiles[count - 1], width - cells(more.text)), more])
        if len(rows := packed(labels, width, _DOT)) <= height:
            break
    return rows


def explained_rows(
    t: Translator, tiles: tuple[NamedTile, ...], width: int, height: int
) -> list[Row]:
    """The tiles with what each does, as fully as there is room for; else only their names."""
    for most in (4, 1):
        rows = [
            row
            for named in tiles
            for row in (
                *wrap(_label(t, named, bright=True), width, 2),
                *text_rows(t, named.tile, width, most),
            )
        ]
        if len(rows) <= height:
            return rows
    return listed_rows(t, tiles, width, height)
